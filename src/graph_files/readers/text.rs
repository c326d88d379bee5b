//! The lines, fields and names that the readers share.

use std::borrow::Cow;

use crate::graph_files::error::{FormatError, Result};

/// Returns the text of a file, with line feeds for its line ends.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = crate::notation::decode(bytes).map_err(|error| FormatError::NotText.on(error.line))?;
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text })
}

/// The lines that are not blank, trimmed, with their numbers.
pub fn lines(text: &str) -> impl Iterator<Item = (&str, usize)> + Clone {
    text.split('\n').map(trim).zip(1..).filter(|(line, _)| !line.is_empty())
}

/// The same, less those that start with `#` or `%`.
pub fn data_lines(text: &str) -> impl Iterator<Item = (&str, usize)> + Clone {
    lines(text).filter(|(row, _)| !row.starts_with(['#', '%']))
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || crate::notation::is_ignored(c)
}

pub fn line_ends(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub text: &'a str,
    pub is_quoted: bool,
}

/// Words and quoted names, up to a `#` or `%` that stands alone. Separators in a run count as one.
pub fn fields(
    mut rest: &str,
    is_separator: fn(char) -> bool,
    line: usize,
) -> impl Iterator<Item = Result<Field<'_>>> {
    std::iter::from_fn(move || {
        let row =
            std::mem::take(&mut rest).trim_start_matches(|c: char| is_separator(c) || c.is_whitespace());
        let (text, after, is_quoted) = if let Some(quoted) = row.strip_prefix(['"', '“']) {
            let closing = if row.starts_with('"') { '"' } else { '”' };
            let Some((text, after)) = quoted.split_once(closing) else {
                return Some(Err(FormatError::unclosed(&row[..row.len() - quoted.len()]).on(line)));
            };
            (text, after, true)
        } else {
            let (word, after) = row.split_once(is_separator).unwrap_or((row, ""));
            (word.trim_end(), after, false)
        };
        if !is_quoted && matches!(text, "" | "#" | "%") {
            return None;
        }
        rest = after;
        Some(Ok(Field { text, is_quoted }))
    })
}

/// Tells whether a field starts the dictionary in which NetworkX writes an edge's attributes.
pub fn opens_attributes(field: &str) -> bool {
    field == "{}" || field.starts_with("{'") || field.starts_with("{\"")
}

/// The columns that a header names as the two ends of an edge.
pub fn named_columns<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> Option<[usize; 2]> {
    let column = |name| fields.clone().position(|field| field.eq_ignore_ascii_case(name));
    [["source", "target"], ["from", "to"]].into_iter().find_map(|[a, b]| Some([column(a)?, column(b)?]))
}

/// A number, with a decimal point or a decimal comma.
pub fn value(field: &str) -> Option<f64> {
    let has_digit = field.contains(|c: char| c.is_ascii_digit());
    has_digit.then(|| field.parse().or_else(|_| field.replace(',', ".").parse()).ok())?
}

pub fn is_number(field: &str) -> bool {
    value(field).is_some()
}

/// The place, from 0, of a vertex that the file numbers from 1.
pub fn numbered_place(word: &str, order: usize, line: usize) -> Result<usize> {
    let number = word.parse::<usize>().ok().filter(|number| (1..=order).contains(number));
    number.map(|n| n - 1).ok_or_else(|| FormatError::NoSuchVertex { found: word.into(), order }.on(line))
}

/// How many more brackets a field opens than it closes.
pub fn open_brackets(field: &str) -> isize {
    let step = |byte| isize::from(b"([{".contains(&byte)) - isize::from(b")]}".contains(&byte));
    field.bytes().map(step).sum()
}

/// Whether a field is only punctuation, dashes, arrows or the rules of a table.
pub fn is_sign(field: &str) -> bool {
    let is_drawn = |c| matches!(c, '‐'..='…' | '←'..='⇿' | '−' | '∼' | '─'..='╿' | '⟵'..='⟿');
    !field.is_empty() && field.chars().all(|c| c.is_ascii_punctuation() || is_drawn(c))
}

/// Whether a field without quotes stands by itself, and is no piece of some larger notation.
pub fn is_name(field: &str) -> bool {
    const SEPARATORS: [char; 4] = [',', ';', ':', '|'];
    field.bytes().all(|byte| byte.is_ascii_alphanumeric())
        || (open_brackets(field) == 0
            && (field.starts_with(['(', '[', '{']) || !field.contains([',', ';']))
            && !field.starts_with(SEPARATORS)
            && !field.ends_with(SEPARATORS)
            && (!field.starts_with('<') || field.ends_with('>'))
            && !matches!(field, "{}" | "[]" | "()")
            && !["->", "<-", "--", "→", "↔"].iter().any(|arrow| field.contains(arrow)))
}

/// nauty's `Graph 1, order 5.` above each graph that it lists.
pub fn is_nauty_heading(row: &str) -> bool {
    row.strip_prefix("Graph ").and_then(|rest| rest.split_once(", order ")).is_some_and(|(i, _)| is_number(i))
}
