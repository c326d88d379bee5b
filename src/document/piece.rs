use std::borrow::Cow;

use super::math::Math;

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
