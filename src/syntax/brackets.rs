//! Finds stray characters and brackets that do not pair up, which the grammar could only call unexpected.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::ast::DEEPEST;
use super::error::closer;
use super::{Clause, Lexeme, Span, SyntaxError, SyntaxErrorKind};

/// Returns where each bracket opens that has a colon of its own, and so holds a binder.
pub fn check(clause: &Clause, text: &str) -> Result<FxHashSet<usize>, SyntaxError> {
    let (mut open, mut binders) = (SmallVec::<[(Lexeme, Span); 8]>::new(), FxHashSet::default());
    let first_character = |span: Span| text[span.range()].chars().next().unwrap_or_default();
    for &(lexeme, span) in &clause.tokens {
        match lexeme {
            Lexeme::Stray => return Err(SyntaxErrorKind::stray(text, span).at(span)),
            Lexeme::Comparison
                if first_character(span) == '>' && text[..span.start].ends_with(['-', '=']) =>
            {
                return Err(SyntaxErrorKind::Arrow.at(span));
            }
            Lexeme::Colon => binders.extend(open.last().map(|(_, bracket)| bracket.start)),
            _ if lexeme.opens() && open.len() == DEEPEST => {
                return Err(SyntaxErrorKind::TooDeep(DEEPEST).at(span));
            }
            _ if lexeme.opens() => open.push((lexeme, span)),
            _ if lexeme.closes() => match open.pop() {
                None => return Err(SyntaxErrorKind::Unopened(text[span.range()].into()).at(span)),
                Some((opener, _)) if opener.closer() == Some(lexeme) => {}
                Some((_, opened)) => {
                    let (opener, found) = (first_character(opened), first_character(span));
                    let from = clause.body().first().map_or(clause.span, |(_, body)| *body).start;
                    let (before, after) = (&text[from..span.start], &text[span.end..clause.span.end]);
                    let mended = format!("{before}{}{after}", closer(opener));
                    return Err(SyntaxErrorKind::Mismatched { opener, found, opened, mended }.at(span));
                }
            },
            _ => {}
        }
    }
    let Some((_, span)) = open.pop() else { return Ok(binders) };
    let before_name = text[clause.span.end..].trim_start_matches(' ').starts_with(char::is_alphabetic)
        && matches!(clause.tokens.last(), Some((Lexeme::Comma | Lexeme::Open | Lexeme::Colon, _)));
    Err(SyntaxErrorKind::Unclosed { opener: first_character(span), before_name }.at(span))
}
