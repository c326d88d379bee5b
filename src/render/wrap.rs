//! Breaks text into lines that fit.

use super::markup::{Line, Style, width};

/// Fills lines of at most `columns` with styled words, after `first` and then after `indent` spaces.
/// A word that is too long for any line stays whole.
pub fn fill<'a>(
    first: Line,
    indent: usize,
    columns: usize,
    words: impl IntoIterator<Item = (Style, &'a str)>,
) -> Vec<Line> {
    let (mut used, mut lines, mut line, mut fresh) = (first.width(), Vec::new(), first, true);
    for (style, word) in words {
        let joins_on = word.starts_with([' ', '.', ',', ';']);
        if !fresh && !joins_on && used + width(word.trim_end()) > columns {
            lines.push(std::mem::replace(&mut line, Line::indent(indent)));
            used = indent;
        }
        line.push(style, word);
        (used, fresh) = (used + width(word), false);
    }
    lines.push(line);
    lines
}

/// Each word with the spaces after it.
pub fn words(style: Style, text: &str) -> impl Iterator<Item = (Style, &str)> {
    text.split_inclusive(' ').map(move |word| (style, word))
}

/// Where an expression breaks, best first: at terms, at factors, at the same inside a bracket, and at any space.
const BREAKS: [Starts; 5] = [
    |depth, rest| depth == 0 && starts_term(rest),
    |depth, rest| depth == 0 && starts_factor(rest),
    |depth, rest| depth == 1 && starts_term(rest),
    |depth, rest| depth == 1 && starts_factor(rest),
    |_, _| true,
];

/// An expression in pieces of at most `columns` where it can be.
pub fn expression_pieces(text: &str, columns: usize) -> impl Iterator<Item = &str> {
    let mut pieces = Vec::new();
    split(Piece { text, depth: 0 }, &BREAKS, columns, &mut pieces);
    pieces.into_iter()
}

fn split<'a>(piece: Piece<'a>, breaks: &[Starts], columns: usize, pieces: &mut Vec<&'a str>) {
    match breaks {
        [best, worse @ ..] if width(piece.text) > columns => {
            cut(piece, *best).for_each(|part| split(part, worse, columns, pieces));
        }
        _ => pieces.push(piece.text),
    }
}

#[derive(Clone, Copy)]
struct Piece<'a> {
    text: &'a str,
    /// How many brackets are open where it starts.
    depth: usize,
}

/// Given the depth of brackets and the text after a space, whether a piece starts there.
type Starts = fn(usize, &str) -> bool;

fn starts_term(text: &str) -> bool {
    text.starts_with("+ ") || text.starts_with("- ")
}

fn starts_factor(text: &str) -> bool {
    text.starts_with(['(', 'δ', '*'])
}

fn cut(whole: Piece<'_>, starts: Starts) -> impl Iterator<Item = Piece<'_>> {
    let Piece { mut text, mut depth } = whole;
    std::iter::from_fn(move || {
        let (mut quoted, depth_before) = (false, depth);
        let space = text.char_indices().find(|&(at, c)| {
            match c {
                '`' => quoted = !quoted,
                '(' | '{' if !quoted => depth += 1,
                ')' | '}' if !quoted => depth = depth.saturating_sub(1),
                _ => {}
            }
            let follows_sign = matches!(&text[..at], "+" | "-");
            c == ' ' && !quoted && !follows_sign && starts(depth, &text[at + 1..])
        });
        let (piece, rest) = text.split_at(space.map_or(text.len(), |(at, _)| at + 1));
        text = rest;
        (!piece.is_empty()).then_some(Piece { text: piece, depth: depth_before })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pieces(text: &str, columns: usize) -> Vec<&str> {
        expression_pieces(text, columns).collect()
    }

    #[test]
    fn a_long_factor_breaks_before_its_signs() {
        assert_eq!(
            pieces("k (k - 1) (k^3 - 39 k^2 + 741 k - 9)", 12),
            ["k ", "(k - 1) ", "(k^3 ", "- 39 k^2 ", "+ 741 k ", "- 9)"]
        );
    }

    #[test]
    fn a_long_term_in_a_bracket_breaks_between_its_factors() {
        assert_eq!(
            pieces("(1 + δ a b (1 - δ c e) δ f g)", 14),
            ["(1 ", "+ δ a b ", "(1 - δ c e) ", "δ f g)"]
        );
    }
}
