//! The few shapes that every outcome is laid out in, for the terminal and for exports alike.

use std::sync::Arc;

use super::Derivation;

#[derive(Debug, Clone, PartialEq)]
pub enum Block {
    Heading(String),
    /// A paragraph, which may be wrapped.
    Prose(Vec<Piece>),
    /// One line, exactly as a script asked for it.
    Line(Vec<Piece>),
    Math(Arc<str>),
    /// Expressions that are all equal, one under the other.
    Equalities(Vec<Arc<str>>),
    /// Input for ekd.
    Code(String),
    Table(Table),
    Derivation(Derivation),
}

impl Block {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Prose(vec![Piece::Text(text.into())])
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Piece {
    Text(String),
    Math(String),
    Code(String),
}

impl Piece {
    pub fn as_str(&self) -> &str {
        match self {
            Self::Text(text) | Self::Math(text) | Self::Code(text) => text,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    pub kind: TableKind,
    /// Empty for a table with no header.
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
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
