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

/// An expression in pieces of at most `columns` where it can be: terms, else factors, else words.
pub fn expression_pieces(text: &str, columns: usize) -> impl Iterator<Item = &str> {
    let split = move |piece, starts| {
        let too_wide = width(piece) > columns;
        cut(piece, if too_wide { starts } else { |_, _| false })
    };
    let term: Starts = |depth, rest| depth == 0 && (rest.starts_with("+ ") || rest.starts_with("- "));
    let factor: Starts = |depth, rest| depth == 0 && rest.starts_with(['(', 'δ', '*']);
    let word: Starts = |_, _| true;
    split(text, term).flat_map(move |piece| split(piece, factor)).flat_map(move |piece| split(piece, word))
}

/// Given the depth of brackets and the text after a space, whether a piece starts there.
type Starts = fn(usize, &str) -> bool;

fn cut(mut text: &str, starts: Starts) -> impl Iterator<Item = &str> {
    let mut depth = 0usize;
    std::iter::from_fn(move || {
        let mut quoted = false;
        let space = text.char_indices().find(|&(at, c)| {
            match c {
                '`' => quoted = !quoted,
                '(' | '{' if !quoted => depth += 1,
                ')' | '}' if !quoted => depth = depth.saturating_sub(1),
                _ => {}
            }
            c == ' ' && !quoted && starts(depth, &text[at + 1..])
        });
        let (piece, rest) = text.split_at(space.map_or(text.len(), |(at, _)| at + 1));
        text = rest;
        (!piece.is_empty()).then_some(piece)
    })
}
