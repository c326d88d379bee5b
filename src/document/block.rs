//! The few shapes that every outcome is laid out in, for the terminal and for exports alike.

use std::borrow::Cow;

use super::derivation::Derivation;
use super::math::Math;

#[derive(Debug, Clone, PartialEq)]
pub enum Block {
    Heading(Vec<Piece>),
    /// A paragraph, which may be wrapped.
    Prose(Vec<Piece>),
    /// One line, exactly as a script asked for it.
    Line(Vec<Piece>),
    Math(Math),
    /// Expressions that are all equal, one under the other.
    Equalities(Vec<Math>),
    /// Input for ekd.
    Code(String),
    Table(Table),
    Derivation(Derivation),
}

impl Block {
    pub fn heading(text: impl Into<String>) -> Self {
        Self::Heading(vec![Piece::Text(text.into())])
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::Prose(vec![Piece::Text(text.into())])
    }

    /// Plain columns with no header.
    pub fn list(rows: impl IntoIterator<Item = Vec<impl Into<Piece>>>) -> Self {
        Self::Table(Table::new(TableKind::List, Vec::new(), rows))
    }
}

/// A run of a paragraph, or a cell of a table.
#[derive(Debug, Clone, PartialEq)]
pub enum Piece {
    Text(String),
    Math(Math),
    /// Something to type.
    Code(String),
}

impl Piece {
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) | Self::Code(text) => text.into(),
            Self::Math(math) => math.text().into(),
        }
    }
}

impl From<String> for Piece {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Piece {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Math> for Piece {
    fn from(math: Math) -> Self {
        Self::Math(math)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    pub kind: TableKind,
    /// Empty for a table with no header.
    pub header: Vec<String>,
    pub rows: Vec<Vec<Piece>>,
}

impl Table {
    pub fn new(
        kind: TableKind,
        header: Vec<String>,
        rows: impl IntoIterator<Item = Vec<impl Into<Piece>>>,
    ) -> Self {
        let rows = rows.into_iter().map(|row| row.into_iter().map(Into::into).collect());
        Self { kind, header, rows: rows.collect() }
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
}
