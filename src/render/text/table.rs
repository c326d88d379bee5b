//! Tables on the terminal. One that is too wide goes on in further slices, each with the first column.

use super::line::{Line, Style, width};
use super::wrap::{self, fill, words};
use crate::document::math::Written;
use crate::document::{Piece, Table, TableKind};

const MARGIN: usize = 2;
const GAP: usize = 2;
const NARROW: usize = 3;
/// A first column that would leave the others too little room does not widen for its longest cells.
const WIDEST_SHARE: usize = 2;

/// `spelt` gives the text of a cell.
pub fn lines(table: &Table, spelt: impl Fn(&Piece) -> String, columns: usize, ascii: bool) -> Vec<Line> {
    let header: Vec<Piece> = table.header.iter().cloned().map(Piece::Text).collect();
    let cells = [&header].into_iter().filter(|header| !header.is_empty()).chain(&table.rows);
    let cells: Vec<Vec<String>> = cells.map(|row| row.iter().map(&spelt).collect()).collect();
    let rows = || cells.iter();
    let count = rows().map(Vec::len).max().unwrap_or(0);
    let mut widths: Vec<usize> = (0..count)
        .map(|i| rows().filter_map(|row| row.get(i)).map(|cell| width(cell)).max().unwrap_or(0))
        .collect();
    if table.kind == TableKind::List {
        widths.iter_mut().for_each(|width| *width = (*width).min(columns / WIDEST_SHARE));
        let pieces = [&header].into_iter().filter(|header| !header.is_empty()).chain(&table.rows);
        let formula = |row: &[Piece]| match row.last() {
            Some(Piece::Math(math)) => Some(math.written(ascii)),
            _ => None,
        };
        let row = |(i, (row, pieces)): (usize, (&Vec<String>, &Vec<Piece>))| {
            listed(row, formula(pieces), &widths, style(table, i), columns)
        };
        return rows().zip(pieces).enumerate().flat_map(row).collect();
    }
    let gap = gap(table.kind, &widths, columns);
    let mut lines = Vec::new();
    let mut from = 1;
    loop {
        let mut used = MARGIN + widths.first().unwrap_or(&0) + 1;
        let fitting = widths.iter().skip(from).take_while(|&width| {
            used += width + gap;
            used <= columns
        });
        let to = (from + fitting.count().max(1)).min(count);
        for (i, row) in rows().enumerate() {
            let cells: Vec<_> =
                (0..1).chain(from..to).map(|c| (row.get(c).map_or("", |s| s), widths[c])).collect();
            if from > 1 && i > 0 && cells[1..].iter().all(|(cell, _)| cell.is_empty()) {
                continue;
            }
            lines.extend(aligned(table.kind, &cells, gap, style(table, i), columns));
        }
        if to >= count {
            return lines;
        }
        lines.push(Line::default());
        from = to;
    }
}

/// Narrow figures move closer together, if the table then needs no second slice.
fn gap(kind: TableKind, widths: &[usize], columns: usize) -> usize {
    let Some((first, rest)) = widths.split_first() else { return GAP };
    let fits =
        |gap: usize| MARGIN + first + 1 + rest.iter().map(|width| width + gap).sum::<usize>() <= columns;
    let is_narrow = kind == TableKind::Figures && rest.iter().all(|&width| width <= NARROW);
    if is_narrow && !fits(GAP) && fits(1) { 1 } else { GAP }
}

fn style(table: &Table, row: usize) -> Style {
    if row == 0 && !table.header.is_empty() { Style::Strong } else { Style::Plain }
}

/// Where the last cell is a formula, it breaks between its terms, and its later lines are indented.
fn listed(
    row: &[String],
    formula: Option<Written>,
    widths: &[usize],
    style: Style,
    columns: usize,
) -> Vec<Line> {
    let Some((last, others)) = row.split_last() else { return vec![Line::default()] };
    let (mut line, mut column) = (Line::indent(MARGIN), MARGIN);
    for (i, (cell, width)) in others.iter().zip(widths).enumerate() {
        line.push(if i == 0 && style == Style::Plain { Style::Code } else { style }, cell);
        line.push(Style::Plain, " ".repeat(GAP));
        column += width + GAP;
        line.pad_to(column);
    }
    let Some(formula) = formula else { return fill(line, column, columns, words(style, last)) };
    let room = columns.saturating_sub(column);
    let margins = [line].into_iter().chain(std::iter::repeat(Line::indent(column + GAP)));
    let parts = wrap::rows(&formula, room, room.saturating_sub(GAP));
    margins.zip(parts).map(|(margin, part)| margin.then(style, &formula.text[part])).collect()
}

fn aligned(kind: TableKind, cells: &[(&str, usize)], gap: usize, style: Style, columns: usize) -> Vec<Line> {
    let (mut line, mut column) = (Line::indent(MARGIN), MARGIN);
    for (i, &(cell, room)) in cells.iter().enumerate() {
        line.pad_to(if kind == TableKind::Figures && i > 0 { column + room - width(cell) } else { column });
        if kind == TableKind::Ruled && i > 0 && column + width(cell) > columns {
            return fill(line, column, columns, words(style, cell));
        }
        line.push(style, cell);
        column += room + gap;
        if kind == TableKind::Ruled && i == 0 {
            line.pad_to(column - 1);
            line.push(Style::Faint, "│");
            column += 1;
        }
    }
    let mut lines = vec![line];
    if let (TableKind::Ruled, Style::Strong, [(_, first), ..]) = (kind, style, cells) {
        let rest = (column - GAP).min(columns).saturating_sub(MARGIN + first + 2);
        let rule = format!("{}┼{}", "─".repeat(first + 1), "─".repeat(rest));
        lines.push(Line::indent(MARGIN).then(Style::Faint, rule));
    }
    lines
}
