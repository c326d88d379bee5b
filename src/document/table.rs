use super::piece::Piece;

#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    pub kind: TableKind,
    /// Empty for a table with no header.
    pub header: Vec<String>,
    pub rows: Vec<Vec<Piece>>,
    /// Where it goes on from another, the widths of that one's columns on a terminal.
    pub least_widths: Vec<usize>,
}

impl Table {
    pub fn new(
        kind: TableKind,
        header: Vec<String>,
        rows: impl IntoIterator<Item = Vec<impl Into<Piece>>>,
    ) -> Self {
        let rows = rows.into_iter().map(|row| row.into_iter().map(Into::into).collect());
        Self { kind, header, rows: rows.collect(), least_widths: Vec::new() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TableKind {
    /// Lines set the header and the first column apart.
    Ruled,
    /// Plain columns of words. The last one wraps.
    List,
    /// The columns after the first are aligned to the right.
    Figures,
    /// Each row stays whole, for a program to read. Columns of numbers are aligned to the right.
    Records,
}
