//! Help with input that is being typed. Places in it are bytes.

use std::ops::Range;

use super::{Outcome, Session};
use crate::assist::{self, Completion, Highlight};
use crate::session::Script;

impl Session {
    /// False where input stops within a statement, as after an operator or in an open bracket.
    pub fn is_complete(&self, text: &str) -> bool {
        !assist::is_unfinished(text, self.core.scope())
    }

    /// Tells whether Enter starts a new line. It does while input is not complete, until a second empty line.
    pub fn wants_another_line(&self, text: &str) -> bool {
        assist::wants_another_line(text, self.core.scope())
    }

    /// For the input before the cursor: the byte where its last word starts, and what may take that word's place.
    pub fn complete(&self, text: &str) -> (usize, Vec<Completion>) {
        self.core.complete(text)
    }

    /// A reminder to show after the input, such as the arguments of the function that is being called.
    pub fn hint(&self, text: &str) -> Option<String> {
        assist::hint(text, self.core.scope())
    }

    /// The bytes of each part of the input that is not plain, in order. `cursor` is a byte too.
    pub fn highlight(&self, text: &str, cursor: Option<usize>) -> Vec<(Range<usize>, Highlight)> {
        assist::highlight(text, cursor, self.core.scope())
    }

    /// Explains the name at the cursor, or else the call or the command that the cursor is in.
    pub fn help(&self, text: &str, cursor: usize) -> Vec<Outcome> {
        let Some(question) = assist::question(text, cursor, self.core.scope()) else { return Vec::new() };
        let mut shown = Vec::new();
        self.core.as_of(self.core.log().len()).run(&mut Script::text(&question), &mut shown);
        shown.into_iter().map(Outcome).filter(|outcome| !outcome.is_error()).collect()
    }
}
