//! Sorts the parts of input into kinds, for a front end to colour.

use std::ops::Range;

use super::typed::{LexemeAt, statements};
use crate::builtins::LIBRARY;
use crate::lang::Scope;
use crate::syntax::Lexeme;

/// A highlight says what a part of the input is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub enum Highlight {
    /// It is a command, `Print` or `Values`.
    Keyword,
    /// It is δ, however it is spelt.
    Delta,
    /// It is a name that is defined.
    Name,
    /// It is the name of a function.
    Function,
    /// It is a number.
    Number,
    /// It is a string.
    Text,
    /// It is a comment or a semicolon.
    Comment,
    /// It is a character that means nothing here, or a bracket that closes nothing.
    Error,
    /// It is the bracket at the cursor, or its partner.
    Bracket,
}

/// Returns the bytes of each part that is not plain, in order.
pub fn highlight(text: &str, cursor: Option<usize>, scope: &Scope) -> Vec<(Range<usize>, Highlight)> {
    let mut parts = Vec::new();
    let mut done = 0;
    // Between tokens there are only comments, semicolons and spaces.
    let gap = |gap: Range<usize>| (!text[gap.clone()].trim().is_empty()).then_some((gap, Highlight::Comment));
    for tokens in statements(text, scope) {
        let mut kinds: Vec<_> =
            tokens.iter().map(|(lexeme, span)| kind(*lexeme, &text[span.range()], scope)).collect();
        if tokens.iter().any(|(lexeme, _)| *lexeme == Lexeme::Colon) {
            let keywords = kinds.iter_mut().zip(&tokens).filter(|(_, (_, span))| &text[span.range()] == "in");
            for (kind, _) in keywords {
                kind.get_or_insert(Highlight::Keyword);
            }
        }
        mark_brackets(&tokens, cursor, &mut kinds);
        for ((_, span), kind) in tokens.iter().zip(kinds) {
            parts.extend(gap(done..span.start));
            parts.extend(kind.map(|kind| (span.range(), kind)));
            done = span.end;
        }
    }
    parts.extend(gap(done..text.len()));
    parts
}

fn kind(lexeme: Lexeme, word: &str, scope: &Scope) -> Option<Highlight> {
    let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
    Some(match lexeme {
        Lexeme::Command => Highlight::Keyword,
        Lexeme::Name if crate::notation::KEYWORDS.into_iter().any(is) => Highlight::Keyword,
        Lexeme::Delta => Highlight::Delta,
        Lexeme::Name if is("delta") => Highlight::Delta,
        Lexeme::Name if scope.function(word).is_some() => Highlight::Function,
        Lexeme::Name if scope.get(word).is_some() => Highlight::Name,
        Lexeme::Name if LIBRARY.function(word).is_some() => Highlight::Function,
        Lexeme::Int | Lexeme::Superscript => Highlight::Number,
        Lexeme::Text => Highlight::Text,
        Lexeme::Stray => Highlight::Error,
        _ => return None,
    })
}

/// Marks the pair at the cursor, and each bracket that closes nothing or the wrong kind.
fn mark_brackets(tokens: &[LexemeAt], cursor: Option<usize>, kinds: &mut [Option<Highlight>]) {
    let mut open = Vec::new();
    let mut at_cursor = None;
    let touches = |i: usize| cursor.is_some_and(|at| at == tokens[i].1.start || at == tokens[i].1.end);
    for (i, (lexeme, _)) in tokens.iter().enumerate() {
        match lexeme {
            _ if let Some(closer) = lexeme.closer() => open.push((i, closer)),
            _ if lexeme.closes() => match open.pop().filter(|(_, closer)| closer == lexeme) {
                Some((opener, _)) if touches(opener) || touches(i) => {
                    at_cursor = at_cursor.or(Some([opener, i]))
                }
                Some(_) => {}
                None => kinds[i] = Some(Highlight::Error),
            },
            _ => {}
        }
    }
    for i in at_cursor.into_iter().flatten() {
        kinds[i] = Some(Highlight::Bracket);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::{complete::complete, hint::hint};
    use super::*;
    use crate::algebra::testing::seeded;

    #[test]
    fn the_bracket_at_the_cursor_shows_its_partner() {
        let parts = highlight("(a (b) c) }", Some(9), &Scope::default());
        assert_eq!(
            parts,
            [(0..1, Highlight::Bracket), (8..9, Highlight::Bracket), (10..11, Highlight::Error)]
        );
    }

    proptest! {
        #![proptest_config(seeded(500))]
        #[test]
        fn any_text_is_cut_between_characters(text in r#"(:load |:help |:trace |Not|to|[ δσa1(){}`"“\\/*#;:,=\n\u{2028}]){0,12}"#) {
            let scope = Scope::default();
            let parts = highlight(&text, Some(text.len()), &scope);
            assert!(parts.iter().all(|(part, _)| text.get(part.clone()).is_some()));
            assert!(parts.is_sorted_by(|a, b| a.0.end <= b.0.start));
            assert!(text.is_char_boundary(complete(&text, &scope, &|_| Vec::new()).0));
            assert!(hint(&text, &scope).is_none_or(|hint| !hint.contains('\n')));
        }
    }
}
