//! From text to statements: `lexer` finds tokens, `reader` finds where each statement ends, `adapter`
//! marks what depends on context, and `grammar` builds the tree.

mod adapter;
mod ambiguity;
mod ast;
mod brackets;
mod error;
mod idioms;
mod lexer;
mod locals;
mod notes;
mod number;
mod numbered;
mod paper;
mod parse;
mod reader;
mod source;
mod span;
#[cfg(test)]
pub mod testing;
mod token;
mod transcribe;
mod vocabulary;
mod working;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all)]
    grammar,
    "/syntax/grammar.rs"
);

pub use ast::{
    Applied, Argument, Binder, Call, DEEPEST_TREE, Form, Qualifier, Spanned, Statement, Syntax, Tree,
};
pub use error::{SyntaxError, SyntaxErrorKind};
pub use lexer::{Lexeme, lexemes, names};
pub use notes::{FormulaError, NoteKind, ProseReader, latex_formula, link, note};
pub use numbered::lies_in_a_range;
pub use paper::{Context, Doubt, Outline, Phrase, Reading, Token, Translation, named_letter};
pub use parse::{formula, parse, parse_bound};
pub use reader::{Clause, Reader};
pub use source::Source;
pub use span::Span;
pub use transcribe::{Layout, NameKind, Transcriber};
pub use vocabulary::{ArgumentShape, NoNames, Vocabulary};
pub use working::{Chain, Mention, Passage, Question, Setting, work};
