//! What a call returns where it fails.

use std::fmt;

use crate::algebra::MathError;
use crate::document::Diagnostic;
use crate::session::StoreError;

/// An error says why a call failed. The call has then changed nothing. It displays as one line.
#[derive(Debug, Clone)]
pub struct Error(pub(super) Box<Diagnostic>);

/// A place is where a mistake starts in a text or a file.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// There is no file where the text was given directly.
    pub file: Option<String>,
    /// Lines count from 1.
    pub line: usize,
    /// Columns count characters from 1.
    pub column: usize,
}

impl Error {
    pub(super) fn new(message: impl ToString) -> Self {
        Self::of(Diagnostic::new(message))
    }

    pub(super) fn of(diagnostic: Diagnostic) -> Self {
        Self(diagnostic.into())
    }

    pub(super) fn of_store(error: StoreError) -> Self {
        Self::of(error.diagnostic())
    }

    pub(super) fn of_math(error: MathError) -> Self {
        Self::new(error)
    }

    /// Returns what is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Returns a way to mend it.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// Returns where it is, if it is in a statement or a file.
    pub fn place(&self) -> Option<Place> {
        let label = self.0.labels.first()?;
        Some(Place { file: self.0.file.clone(), line: label.line, column: label.column() })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { file: Some(file), line, .. }) = self.place() {
            write!(f, "{file}:{line}: ")?;
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}
