//! Tells which statements checked other people's work, so that an export can leave that out.

use crate::builtins::LIBRARY;
use crate::lang::Scope;
use crate::session::Entry;
use crate::syntax::{ArgumentShape, Lexeme, Reader};

/// Stands for such a statement, whose file names and comment may name a student.
pub const STAND_IN: &str = ":verify \"…\"";

/// Whether the statement is a `:verify` of files. A typed chain has an `=` or several lines.
pub fn checks_homework(entry: &Entry) -> bool {
    let takes_chain = LIBRARY.command_in(&entry.input).is_some_and(|row| row.shape == ArgumentShape::Chain);
    if !takes_chain {
        return false;
    }
    let clause = Reader::whole(&entry.input).next(&LIBRARY.with(&Scope::default())).unwrap_or_default();
    !matches!(clause.tokens[..], [_, (Lexeme::Raw, chain), ..] if entry.input[chain.range()].contains(['=', '\n']))
}
