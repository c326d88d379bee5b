//! What differs between the front ends that show cells.

use crate::builtins::terminal_keys;
use crate::document::{Block, Outcome};

/// This says how a front end works, for the statements that depend on that. The default can do least.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct FrontEnd {
    /// `:help keys` lists these keys, each with what it does. With none, it lists the terminal's.
    pub keys: &'static [(&'static str, &'static str)],
    /// Whether input goes on past an error.
    pub keeps_going: bool,
    /// Whether it answers [`Event::Edit`](super::Event::Edit). If not, `:edit` asks for the new text.
    pub edits: bool,
    /// Whether it answers [`Event::Tutorial`](super::Event::Tutorial).
    pub tutors: bool,
}

impl FrontEnd {
    /// Returns the front end's keys, where the outcome is the terminal's. A session holds those, so that it replays
    /// alike everywhere.
    pub(super) fn own_keys(&self, outcome: &Outcome) -> Option<Outcome> {
        let Outcome::Message(blocks) = outcome else { return None };
        let is_keys = !self.keys.is_empty()
            && matches!(&blocks[..], [only @ Block::Table(_)] if *only == terminal_keys());
        let rows = self.keys.iter().map(|&(key, about)| vec![key, about]);
        is_keys.then(|| Outcome::Message(vec![Block::list(rows)]))
    }
}
