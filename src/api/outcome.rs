//! What a statement shows.

use std::fmt;

use super::Error;
use crate::budget::Budget;
use crate::document::{self, Ending, Solutions};
use crate::render::{self, Screen, html};

/// The CSS of an exported page, which also sets what [`Outcome::to_html`] gives.
pub const STYLE_SHEET: &str = html::STYLE;

/// One result, warning or error. It displays as the command line prints it.
#[derive(Debug, Clone)]
pub struct Outcome(pub(super) document::Outcome);

impl Outcome {
    /// Whether the statement failed.
    pub fn is_error(&self) -> bool {
        matches!(self.0, document::Outcome::Error(_))
    }

    /// Whether it is a warning, which does not make its statement fail.
    pub fn is_warning(&self) -> bool {
        matches!(self.0, document::Outcome::Warning(_))
    }

    /// Returns the error that it is, if it is one.
    pub fn to_error(&self) -> Option<Error> {
        let document::Outcome::Error(diagnostic) = &self.0 else { return None };
        Some(Error::of(diagnostic.clone()))
    }

    /// Typeset as HTML with MathML, for a page that has [`STYLE_SHEET`]. Users' text in it is escaped.
    ///
    /// The elements and their classes may change between releases.
    pub fn to_html(&self) -> String {
        html::outcome(&self.0, &Budget::unlimited()).unwrap_or_default()
    }

    /// The line that `ekd --json` prints for it, without the line feed.
    ///
    /// A table has a line for each row. Each part of a streamed listing is a whole object, and only the last can be `complete`.
    pub fn to_json(&self) -> String {
        let document::Outcome::Solutions(part) = &self.0 else { return render::json(&self.0) };
        let ending = if part.ending == Ending::Continues { Ending::More } else { part.ending.clone() };
        render::json(&document::Outcome::Solutions(Solutions { shown_before: 0, ending, ..part.clone() }))
    }
}

/// The outcome shows the error with the line that it is in, and its hint.
impl From<Error> for Outcome {
    fn from(error: Error) -> Self {
        Self(document::Outcome::Error(*error.0))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Screen::PIPE.text(Screen::PIPE.lines(&self.0)).trim_end_matches('\n'))
    }
}
