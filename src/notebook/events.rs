//! What a session tells a front end that shows cells. `web/src/engine/protocol.ts` has the same shapes.

use serde::Serialize;

use super::puzzle::{BlankPuzzle, Offer};
use crate::assist::Highlight;
use crate::budget::Budget;
use crate::document::{Block, Outcome, Piece};
use crate::render::html;
use crate::session::Ruling;

/// A page would freeze on more HTML than about this many ticks write.
const TICKS_FOR_AN_OUTPUT: u64 = 100_000;
pub const MOST_BYTES_OF_HTML: usize = 400_000;
/// This bounds a result that is too large to typeset, or its text.
const MOST_CHARACTERS_SHOWN: usize = 10_000;

/// An event tells a front end what to show or keep. Each statement is one `Begin`, what it shows and writes, and one `End`.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Event {
    /// A statement's cell opens.
    #[non_exhaustive]
    Begin {
        /// This is the statement, or the start of a very long one.
        input: String,
        /// Each part of the input that is not plain has its first byte, its end and its kind.
        colours: Vec<(usize, usize, Highlight)>,
        /// The preamble is the comments on the lines above it, without their signs.
        preamble: String,
        /// What it shows speaks for it, as with a note.
        is_prose: bool,
    },
    /// The statement shows something.
    Output(Output),
    /// The statement defined a name.
    #[non_exhaustive]
    Definition {
        /// This is the name.
        name: String,
        /// This is the definition, typeset.
        html: String,
        /// Whether that includes a drawing of it.
        #[serde(skip)]
        has_picture: bool,
        /// A puzzle has its clues and its empty grid, whose JSON may change between releases.
        puzzle: Option<BlankPuzzle>,
    },
    /// The statement wrote a file in memory, or said more than a cell holds.
    #[non_exhaustive]
    File {
        /// This is the file's name.
        name: String,
        /// This is its content.
        #[serde(skip)]
        bytes: Vec<u8>,
    },
    /// The cell closes.
    #[non_exhaustive]
    End {
        /// The session now holds this many statements.
        statements: usize,
        /// Whether the last of those is this cell's.
        is_held: bool,
        /// Whether it belongs in slides and links.
        is_in_lesson: bool,
        /// The session's file has grown by this.
        #[serde(flatten)]
        saved: Saved,
    },
    /// The session's file has grown outside any cell.
    #[non_exhaustive]
    Saved {
        /// The session now holds this many statements.
        statements: usize,
        /// It has grown by this.
        #[serde(flatten)]
        saved: Saved,
    },
    /// The cells up to `Revised` will replace some earlier ones.
    #[non_exhaustive]
    Revising {
        /// This many statements stay as they are.
        from: usize,
    },
    /// The next cells come from one step of the revision.
    #[non_exhaustive]
    Step {
        /// Steps count from 0.
        index: usize,
    },
    /// The revision has taken effect. Until now nothing of it was saved.
    #[non_exhaustive]
    Revised {
        /// The session now holds this many statements.
        statements: usize,
        /// The session's file has grown by this.
        #[serde(flatten)]
        saved: Saved,
    },
    /// The session holds a reply to an exercise.
    #[non_exhaustive]
    Reply {
        /// The last of so many statements set the exercise.
        statements: usize,
        /// This is what the student typed.
        text: String,
        /// This is what came of it.
        #[serde(flatten)]
        reply: Reply,
    },
    /// `:edit` asks for a statement to be opened.
    #[non_exhaustive]
    Edit {
        /// Statements count from 1.
        statement: usize,
    },
    /// `:tutorial` was run.
    Tutorial,
}

/// This is what a front end has yet to keep of a session that is in memory.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Saved {
    /// Whether the bytes are a whole session file, and not what to append to it.
    pub starts_file: bool,
    /// There are none where nothing has changed.
    #[serde(skip)]
    pub bytes: Vec<u8>,
}

impl Event {
    /// Returns the bytes that it carries, which its JSON leaves out.
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::File { bytes, .. } => bytes,
            Self::End { saved, .. } | Self::Saved { saved, .. } | Self::Revised { saved, .. } => &saved.bytes,
            _ => &[],
        }
    }
}

/// An output is one thing that a cell shows. It is never too large for a page.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Output {
    /// This is what sort of thing it is.
    pub kind: OutputKind,
    /// Whether it is only the user's own text, as `Print` shows a string.
    #[serde(skip)]
    pub is_plain: bool,
    /// It is typeset as by [`Outcome::to_html`](crate::Outcome::to_html).
    pub html: String,
    /// The text is as a terminal shows it, for copying and for reading aloud.
    pub text: String,
    /// A hint finds these pairs of items to go together, or not to.
    marks: Vec<(String, String, bool)>,
    offer: Option<Offer>,
}

/// This says what sort of thing an output is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum OutputKind {
    /// It was computed.
    Result,
    /// It is a note, help or a remark.
    Message,
    /// It is a question, which [`Session::reply`](crate::Session::reply) answers.
    Exercise,
    /// The statement has not failed for it.
    Warning,
    /// The statement failed.
    Error,
}

impl Output {
    /// Makes an output, and says whether it could be typeset. `text` is the outcome as a terminal shows it.
    pub(super) fn of(outcome: &Outcome, text: &str) -> (Self, bool) {
        let kind = match outcome {
            Outcome::Error(_) => OutputKind::Error,
            Outcome::Warning(_) => OutputKind::Warning,
            Outcome::Message(_) => OutputKind::Message,
            Outcome::Exercise(_) => OutputKind::Exercise,
            _ => OutputKind::Result,
        };
        let marks = match outcome {
            Outcome::Explanation(told) if told.is_hint => told.steps.last().map(|step| step.pairs.clone()),
            _ => None,
        };
        let is_text = |piece: &Piece| matches!(piece, Piece::Text(_));
        let is_plain = matches!(outcome, Outcome::Printed { pieces, .. } if pieces.iter().all(is_text));
        let text = shortened(text.trim_end());
        let (html, is_typeset) = match typeset(|budget| html::outcome(outcome, budget).ok()) {
            Some(html) => (html, true),
            None => {
                let said = Block::text("This is too long to typeset, so here is its start as text.");
                let start = Outcome::Message(vec![said, Block::Code(text.clone())]);
                (html::outcome(&start, &Budget::unlimited()).unwrap_or_default(), false)
            }
        };
        (
            Self { kind, is_plain, html, text, marks: marks.unwrap_or_default(), offer: Offer::of(outcome) },
            is_typeset,
        )
    }
}

/// This is what came of a reply to an exercise.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Reply {
    /// This is what it was taken for.
    pub ruling: Ruling,
    /// This is what is said to it.
    pub outputs: Vec<Output>,
}

/// Returns `None` where the HTML would be too much for a page.
pub fn typeset(write: impl FnOnce(&Budget) -> Option<String>) -> Option<String> {
    write(&Budget::unlimited().allowing(TICKS_FOR_AN_OUTPUT)).filter(|html| html.len() <= MOST_BYTES_OF_HTML)
}

pub fn shortened(text: &str) -> String {
    text.char_indices().nth(MOST_CHARACTERS_SHOWN).map_or(text.into(), |(at, _)| format!("{}…", &text[..at]))
}
