//! What kind of statement an entry was. Those that came with a `:load` have only their text to tell by.

use crate::syntax::{Lexeme, Span, lexemes};

pub enum Typed<'a> {
    Definition {
        equation: &'a str,
        comment: Option<&'a str>,
    },
    /// A lone string.
    Caption(&'a str),
    /// What follows the keyword.
    Values(&'a str),
    Print,
    Note(&'a str),
    /// The name in lower case, and the first argument.
    Command(String, &'a str),
    /// The puzzle and the guess of a `:check`.
    Check(&'a str, &'a str),
    Expression(&'a str),
}

/// The tokens of a statement, without its comments.
pub fn tokens(input: &str) -> Vec<(Lexeme, Span)> {
    let counts = |(lexeme, _): &(Lexeme, Span)| {
        !matches!(lexeme, Lexeme::LineEnd | Lexeme::Comment | Lexeme::BlockComment)
    };
    lexemes(input, 0).filter(counts).collect()
}

/// The first of the tokens that is `wanted` and lies outside all brackets that they open.
pub fn find_outside(tokens: &[(Lexeme, Span)], wanted: Lexeme) -> Option<Span> {
    let mut depth = 0;
    for &(lexeme, span) in tokens {
        match lexeme {
            _ if lexeme == wanted && depth == 0 => return Some(span),
            Lexeme::Open | Lexeme::OpenBrace => depth += 1,
            Lexeme::Close | Lexeme::CloseBrace => depth -= 1,
            _ => {}
        }
    }
    None
}

pub fn classify(input: &str) -> Typed<'_> {
    let tokens = tokens(input);
    let (code, comment) = input.split_at(tokens.last().map_or(0, |(_, span)| span.end));
    let is = |span: &Span, word: &str| input[span.range()].eq_ignore_ascii_case(word);
    match tokens.as_slice() {
        [(Lexeme::Command, name), ..] if is(name, ":note") => Typed::Note(input[name.end..].trim()),
        [(Lexeme::Command, name), rest @ ..]
            if is(name, ":check")
                && let Some(comma) = find_outside(rest, Lexeme::Comma) =>
        {
            let after = &rest[rest.partition_point(|(_, span)| span.start < comma.end)..];
            let end = find_outside(after, Lexeme::Comma).map_or(code.len(), |next| next.start);
            Typed::Check(input[name.end..comma.start].trim(), input[comma.end..end].trim())
        }
        [(Lexeme::Command, name), rest @ ..] => {
            let end = find_outside(rest, Lexeme::Comma).map_or(code.len(), |comma| comma.start);
            Typed::Command(input[name.start + 1..name.end].to_lowercase(), input[name.end..end].trim())
        }
        [_, (Lexeme::Equals, _), ..] => {
            let comment = comment.trim();
            let block = comment.strip_prefix("/*").and_then(|rest| rest.strip_suffix("*/"));
            let words = block.unwrap_or(comment.trim_start_matches(['/', '#'])).trim();
            Typed::Definition { equation: code, comment: Some(words).filter(|words| !words.is_empty()) }
        }
        [(Lexeme::Text, span)] => {
            let mut inside = input[span.range()].chars();
            inside.next();
            inside.next_back();
            Typed::Caption(inside.as_str())
        }
        [(_, first), ..] if is(first, "values") => Typed::Values(code[first.end..].trim()),
        [(_, first), ..] if is(first, "print") => Typed::Print,
        _ => Typed::Expression(code),
    }
}
