//! ASCII for ekd's own signs. Letters in users' names and text stay as they are.

use std::ops::Range;

use crate::document::Diagnostic;
use crate::notation::is_name_char;
use crate::sorting::Sort;

/// Signs that take one column either way, so they can be swapped after layout.
pub fn drawing(c: char) -> char {
    match c {
        '─' | '–' | '−' | '—' => '-',
        '│' => '|',
        '┼' | '┌' => '+',
        '∩' => '&',
        '∪' => '|',
        '∖' => '\\',
        '×' | '⋅' | '✗' => 'x',
        '·' => '.',
        '●' => 'O',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '\u{fffd}' => '?',
        _ => c,
    }
}

/// Spells out, in prose or in input, the signs that change the width of a line. `marks` move with their characters.
fn respell(text: &mut String, marks: &mut [Range<usize>]) {
    let mut spelt = String::with_capacity(text.len());
    let mut ends: Vec<&mut usize> =
        marks.iter_mut().flat_map(|mark| [&mut mark.start, &mut mark.end]).collect();
    ends.sort_on(|end| std::cmp::Reverse(**end));
    let mut previous = ' ';
    for (at, c) in text.char_indices() {
        while let Some(end) = ends.pop_if(|end| **end <= at) {
            *end = spelt.len();
        }
        let next = text[at + c.len_utf8()..].chars().next().unwrap_or(' ');
        let starts_word = !is_name_char(previous) && previous != '`';
        match c {
            'δ' if starts_word => spelt.push_str(if is_name_char(next) { "delta " } else { "delta" }),
            'σ' if starts_word && (next.is_numeric() || !is_name_char(next)) => spelt.push('s'),
            '…' => spelt.push_str("..."),
            '✓' => spelt.push_str("ok"),
            '≠' => spelt.push_str("!="),
            '≥' => spelt.push_str(">="),
            '≤' => spelt.push_str("<="),
            '±' => spelt.push_str("+/-"),
            '→' => spelt.push_str("->"),
            _ => spelt.push(c),
        }
        previous = c;
    }
    ends.into_iter().for_each(|end| *end = spelt.len());
    *text = spelt;
}

pub fn text(text: &str) -> String {
    let mut text = text.to_owned();
    plain(&mut text);
    text
}

fn plain(text: &mut String) {
    respell(text, &mut []);
}

pub fn diagnostic(diagnostic: &mut Diagnostic) {
    [&mut diagnostic.message]
        .into_iter()
        .chain(&mut diagnostic.hint)
        .chain(&mut diagnostic.note)
        .for_each(plain);
    for label in &mut diagnostic.labels {
        respell(&mut label.source, std::slice::from_mut(&mut label.range));
        plain(&mut label.text);
    }
}
