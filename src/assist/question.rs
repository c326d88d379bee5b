//! What a request for help at the cursor is about.

use super::typed::{Current, statements};
use crate::builtins::LIBRARY;
use crate::lang::Scope;
use crate::syntax::{Lexeme, Span};

/// Returns the command that explains the word at the cursor, or else the innermost call or the command around it.
pub fn question(text: &str, cursor: usize, scope: &Scope) -> Option<String> {
    let about = |span: Span| {
        let word = &text[span.range()];
        if scope.get(word.trim_matches('`')).is_some() {
            return Some(format!(":show {word}"));
        }
        let is_topic = word.starts_with([':', 'δ']) || LIBRARY.function(word).is_some();
        is_topic.then(|| format!(":help {word}"))
    };
    let tokens = statements(text, scope).concat();
    let touched = tokens
        .iter()
        .filter(|(lexeme, span)| *lexeme != Lexeme::Raw && (span.start..=span.end).contains(&cursor));
    touched.rev().find_map(|&(_, span)| about(span)).or_else(|| {
        let current = Current::of(text.get(..cursor)?, scope)?;
        let called = current.open_brackets().into_iter().rev().filter_map(|at| at.checked_sub(1));
        let command = current.command().map(|_| 0);
        called.chain(command).find_map(|at| about(current.tokens[at].1))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_word_at_the_cursor_goes_before_the_call_around_it() {
        for (before, after, wanted) in [
            ("Chrom", "atic(G)", Some(":help Chromatic")),
            ("Count(Cycle", "(5), 3)", Some(":help Cycle")),
            ("Count(Cycle(5), ", "3)", Some(":help Count")),
            (":trace a + ", "b", Some(":help :trace")),
            ("1 + ", "2", None),
        ] {
            let asked = question(&[before, after].concat(), before.len(), &Scope::default());
            assert_eq!(asked.as_deref(), wanted, "{before}");
        }
    }
}
