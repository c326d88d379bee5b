//! From text to statements: `lexer` finds tokens, `reader` finds where each statement ends, `adapter`
//! marks what depends on context, and `grammar` builds the tree.

mod adapter;
mod ast;
mod error;
mod lexer;
mod reader;
mod source;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all)]
    grammar,
    "/syntax/grammar.rs"
);

use lalrpop_util::ParseError;

pub use ast::{Applied, Argument, Call, DEEPEST_TREE, Form, Span, Spanned, Statement, Syntax, Tree};
pub use error::{SyntaxError, SyntaxFault};
pub use lexer::{Lexeme, lexemes};
pub use reader::{ArgumentShape, Clause, Reader};
pub use source::Source;

use crate::budget::Budget;

/// What the parser needs to know of the names in force.
pub trait Vocabulary {
    fn is_defined(&self, name: &str) -> bool;
    /// The usual spelling of the function of that name.
    fn function(&self, name: &str) -> Option<&'static str>;
    fn shape(&self, command: &str) -> ArgumentShape;
}

pub fn parse(
    clause: &Clause,
    text: &str,
    words: &dyn Vocabulary,
    budget: &Budget,
) -> Result<Statement, SyntaxError> {
    let tokens = adapter::adapt(clause, text, words, budget)?;
    let polled = tokens.into_iter().map(|(start, token, end)| match budget.tick() {
        Ok(()) => Ok((start, token, end)),
        Err(stop) => Err(SyntaxFault::Math(stop.into()).at(clause.span)),
    });
    grammar::StatementParser::new().parse(polled).map(|statement| *statement).map_err(|error| match error {
        ParseError::User { error } => error,
        ParseError::UnrecognizedToken { token: (start, _, end), .. }
        | ParseError::ExtraToken { token: (start, _, end) } => {
            SyntaxFault::Unexpected(text[start..end].into()).at(Span { start, end })
        }
        ParseError::UnrecognizedEof { .. } | ParseError::InvalidToken { .. } => {
            let last = clause.tokens.last().map_or(clause.span, |(_, span)| *span);
            SyntaxFault::CutShort(text[last.range()].into()).at(last)
        }
    })
}
