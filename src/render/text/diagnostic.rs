//! An error or a warning on the terminal, with its place underlined.

use super::line::{Line, Style, width};
use super::wrap::{fill, words};
use crate::document::{Diagnostic, Label};
use crate::sorting::Sort;

/// `place` is the line and column as the user's file has them.
pub fn lines(
    diagnostic: &Diagnostic,
    place: Option<(usize, usize)>,
    style: Style,
    columns: usize,
) -> Vec<Line> {
    let title = if style == Style::Error { "error: " } else { "warning: " };
    let mut lines = fill(Line::of(style, title), 2, columns, words(Style::Strong, &diagnostic.message));
    let gutter = diagnostic.labels.iter().map(|label| label.line.to_string().len()).max().unwrap_or(1);
    if let (Some(file), Some((line, column))) = (&diagnostic.file, place) {
        let arrow = Line::indent(gutter + 1).then(Style::Faint, "┌─ ");
        lines.push(arrow.then(Style::Plain, format!("{file}:{line}:{column}")));
    }
    let mut labels: Vec<_> = diagnostic.labels.iter().enumerate().collect();
    // A line of a function's definition has no number, and goes above the line that calls it.
    let is_here = |label: &Label| diagnostic.labels[0].source == label.source;
    labels.sort_on(|(_, label)| (label.line, is_here(label), label.range.start));
    for row in labels.chunk_by(|a, b| (a.1.line, &a.1.source) == (b.1.line, &b.1.source)) {
        lines.extend(excerpt(row, style, gutter, columns.saturating_sub(gutter + 3).max(20)));
    }
    let hint = diagnostic.hint.iter().map(|hint| ("= hint: ", hint));
    for (lead, text) in hint.chain(diagnostic.note.iter().map(|note| ("= ", note))) {
        let first = Line::indent(gutter + 1).then(Style::Faint, lead);
        lines.extend(fill(first, gutter + 3, columns, words(Style::Plain, text)));
    }
    lines
}

/// One line of source and the labels under it. Label 0 is the place itself.
fn excerpt(labels: &[(usize, &Label)], style: Style, gutter: usize, room: usize) -> Vec<Line> {
    let Some(&(_, focus)) = labels.iter().min_by_key(|(rank, _)| rank) else { return Vec::new() };
    let source = focus.source.as_str();
    let (from, to) = window(source, focus.range.start, room);
    let lead = if from > 0 { "..." } else { "" };
    let shown = format!("{lead}{}{}", &source[from..to], if to < source.len() { "..." } else { "" });
    let margin = |number: &str| Line::of(Style::Faint, format!("{number:>gutter$} │ "));
    let number = if focus.line == 0 { String::new() } else { focus.line.to_string() };
    let mut lines = vec![margin(&number).then(Style::Plain, shown)];
    let mut under = margin("");
    for &(rank, label) in labels.iter().filter(|(_, label)| (from..=to).contains(&label.range.start)) {
        let column = gutter + 3 + lead.len() + width(&source[from..label.range.start]);
        if under.width() > column {
            lines.push(std::mem::replace(&mut under, margin("")));
        }
        under.pad_to(column);
        let length = width(&source[label.range.start..label.range.end.min(to)]).max(1);
        let (style, mark) = if rank == 0 { (style, "^") } else { (Style::Rule, "─") };
        under.push(style, format!("{} {}", mark.repeat(length), label.text));
    }
    lines.push(under);
    lines
}

/// The bytes of a line to show so that `at` is among them and they fit the room.
fn window(source: &str, at: usize, room: usize) -> (usize, usize) {
    let reach = |chars: &mut dyn Iterator<Item = char>, columns: usize| {
        let mut used = 0;
        let fitting = chars.take_while(|c| {
            used += width(c.encode_utf8(&mut [0; 4]));
            used <= columns
        });
        fitting.map(char::len_utf8).sum::<usize>()
    };
    if reach(&mut source.chars(), room) == source.len() {
        return (0, source.len());
    }
    let from = at - reach(&mut source[..at].chars().rev(), room / 2);
    (from, from + reach(&mut source[from..].chars(), room - 6))
}
