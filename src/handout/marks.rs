//! Gives each mark of a logic grid a cell of its own.

use unicode_width::UnicodeWidthStr;

use crate::document::{Piece, Table, TableKind};

/// Returns the table with a column for each item, if it is a logic grid.
///
/// A grid is laid out with one cell for a whole category, in which spaces put each mark under its item. Type that
/// is not of fixed width would shift the marks to other items.
pub fn spread(table: &Table) -> Option<Table> {
    let (corner, headings) = table.header.split_first().filter(|_| table.kind == TableKind::Ruled)?;
    let mut header = vec![corner.clone()];
    header.extend(headings.iter().flat_map(|items| items.split_whitespace()).map(String::from));
    let mut rows = Vec::new();
    for row in table.rows.iter().filter(|row| row.iter().any(|cell| !cell.text().is_empty())) {
        let (label, categories) = row.split_first()?;
        let mut cells = vec![label.clone()];
        for (marks, items) in categories.iter().map(Piece::text).zip(headings) {
            if marks.width() != items.width() {
                return None;
            }
            cells.extend(marks.split_whitespace().map(Piece::from));
        }
        if cells.len() != header.len() {
            return None;
        }
        rows.push(cells);
    }
    Some(Table::new(TableKind::Ruled, header, rows))
}
