//! How much of what one statement says fits its cell. A page would freeze on a long listing.

use super::events::{MOST_BYTES_OF_HTML, Output};
use crate::document::Outcome;
use crate::render::Screen;

/// This is what an output costs a page however short it is, in bytes of HTML.
const LEAST_COST: usize = 500;

#[derive(Default)]
pub struct Room {
    used: usize,
    /// This is all that was said, as text.
    whole: String,
    /// This is the latest outcome that did not fit. The last of all is shown, since it sums up or says what went wrong.
    held: Option<Outcome>,
    has_gap: bool,
    has_untypeset: bool,
}

impl Room {
    /// Returns what to show for the statement's next outcome.
    pub fn admit(&mut self, outcome: &Outcome) -> Option<Output> {
        let text = plain(outcome);
        self.whole += &text;
        if self.used < MOST_BYTES_OF_HTML {
            return Some(self.output(outcome, &text));
        }
        if self.held.replace(outcome.clone()).is_none() || std::mem::replace(&mut self.has_gap, true) {
            return None;
        }
        let gap = Outcome::message("Part is left out here, since it is too much for a page.");
        Some(self.output(&gap, &plain(&gap)))
    }

    /// Returns what is left to show, and the whole text where less than that was shown.
    pub fn finish(mut self) -> (Option<Output>, Option<String>) {
        let last = self.held.take().map(|outcome| self.output(&outcome, &plain(&outcome)));
        (last, (self.has_gap || self.has_untypeset).then_some(self.whole))
    }

    fn output(&mut self, outcome: &Outcome, text: &str) -> Output {
        let (output, is_typeset) = Output::of(outcome, text);
        self.has_untypeset |= !is_typeset;
        self.used += if is_typeset { output.html.len().max(LEAST_COST) } else { MOST_BYTES_OF_HTML };
        output
    }
}

fn plain(outcome: &Outcome) -> String {
    Screen::PIPE.text(Screen::PIPE.lines(outcome))
}
