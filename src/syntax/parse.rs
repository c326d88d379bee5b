use std::sync::Arc;

use lalrpop_util::ParseError;

use super::token::Token;
use super::{
    Clause, Span, Statement, Syntax, SyntaxError, SyntaxErrorKind, Vocabulary, adapter, grammar, lexemes,
};
use crate::budget::Budget;

pub fn parse(
    clause: &Clause,
    text: &str,
    words: &dyn Vocabulary,
    budget: &Budget,
) -> Result<Statement, SyntaxError> {
    parse_bound(clause, text, words, &[], budget)
}

/// Parses a statement as if a binder around it had bound these names.
pub fn parse_bound(
    clause: &Clause,
    text: &str,
    words: &dyn Vocabulary,
    bound: &[Arc<str>],
    budget: &Budget,
) -> Result<Statement, SyntaxError> {
    let tokens = adapter::adapt(clause, text, words, bound, budget)?;
    let polled = tokens.into_iter().map(|(start, token, end)| match budget.tick() {
        Ok(()) => Ok((start, token, end)),
        Err(stop) => Err(SyntaxErrorKind::Math(stop.into()).at(clause.span)),
    });
    grammar::StatementParser::new().parse(polled).map(|statement| *statement).map_err(|error| match error {
        ParseError::User { error } => error,
        ParseError::UnrecognizedToken { token: (_, Token::Defines(_), end), .. }
            if let Some((_, equals)) = clause.tokens.iter().find(|(_, span)| span.start >= end) =>
        {
            SyntaxErrorKind::Unexpected("=".into()).at(*equals)
        }
        ParseError::UnrecognizedToken { token: (start, _, end), .. }
        | ParseError::ExtraToken { token: (start, _, end) } => {
            SyntaxErrorKind::Unexpected(text[start..end].into()).at(Span { start, end })
        }
        ParseError::UnrecognizedEof { .. } | ParseError::InvalidToken { .. } => {
            let last = clause.tokens.last().map_or(clause.span, |(_, span)| *span);
            SyntaxErrorKind::CutShort(text[last.range()].into()).at(last)
        }
    })
}

/// A text that is one expression and nothing else.
pub fn formula(text: &str, words: &dyn Vocabulary, budget: &Budget) -> Option<Syntax> {
    let tokens = lexemes(text, 0).filter(|(lexeme, _)| *lexeme != super::Lexeme::LineEnd).collect();
    let clause = Clause { tokens, span: Span { start: 0, end: text.len() }, ..Clause::default() };
    match parse(&clause, text, words, budget) {
        Ok(Statement::Show(written)) => Some(written),
        _ => None,
    }
}
