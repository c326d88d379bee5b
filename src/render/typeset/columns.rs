//! Fits tables to a page.

use unicode_width::UnicodeWidthStr;

use crate::document::{Piece, Table, TableKind};

/// What a page holds across, in characters of small type.
const PAGE_WIDTH: usize = 96;
/// A cell with more text than this wraps.
const WIDEST_COLUMN: usize = 44;
const PADDING: usize = 3;
/// Room to write in a blank grid.
const NARROWEST_RULED: usize = 12;

/// The text of a cell without its padding. Among figures, a hyphen before the first digit is a minus sign.
pub fn cell(text: &str, kind: TableKind) -> String {
    match text.trim().strip_prefix('-') {
        Some(rest) if kind == TableKind::Figures && rest.starts_with(|c: char| c.is_ascii_digit()) => {
            format!("−{rest}")
        }
        _ => text.trim().into(),
    }
}

/// Of each column, in characters, with its padding.
pub fn widths(table: &Table) -> Vec<usize> {
    let has_blanks =
        table.rows.iter().flatten().any(|cell| matches!(cell, Piece::Text(text) if text.is_empty()));
    let narrowest = if table.kind == TableKind::Ruled && has_blanks { NARROWEST_RULED } else { 0 };
    let mut widths = Vec::new();
    let header: Vec<Piece> = table.header.iter().cloned().map(Piece::Text).collect();
    for row in table.rows.iter().chain([&header]) {
        widths.resize(widths.len().max(row.len()), narrowest);
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = (cell.text().trim().width().min(WIDEST_COLUMN) + PADDING).max(*width);
        }
    }
    widths
}

/// The table in parts that each fit across a page, and each start with its first column.
pub fn parts(table: &Table) -> Vec<Table> {
    let widths = widths(table);
    let Some(&first) = widths.first() else { return Vec::new() };
    let (mut groups, mut columns, mut used) = (Vec::new(), vec![0], first);
    for (column, width) in widths.iter().enumerate().skip(1) {
        if used + width > PAGE_WIDTH {
            groups.push(std::mem::replace(&mut columns, vec![0]));
            used = first;
        }
        columns.push(column);
        used += width;
    }
    groups.push(columns);
    let part = |columns: Vec<usize>| {
        let pick = |row: &Vec<Piece>| -> Vec<Piece> {
            columns.iter().map(|&i| row.get(i).cloned().unwrap_or("".into())).collect()
        };
        let titles = columns.iter().map(|&i| table.header.get(i).cloned().unwrap_or_default());
        let header = if table.header.is_empty() { Vec::new() } else { titles.collect() };
        Table::new(table.kind, header, table.rows.iter().map(pick))
    };
    groups.into_iter().map(part).collect()
}
