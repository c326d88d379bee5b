use std::ops::Range;

/// An error or a warning: the cause, the place and the mend.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Diagnostic {
    pub message: String,
    pub file: Option<String>,
    /// The first is the place itself.
    pub labels: Vec<Label>,
    pub hint: Option<String>,
    /// What became of the statement.
    pub note: Option<String>,
}

impl Diagnostic {
    pub fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), ..Self::default() }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    /// From 1. The prompt makes it 0 for a lone line, which is shown with no number.
    pub line: usize,
    /// The whole text of that line.
    pub source: String,
    /// Bytes of `source`.
    pub range: Range<usize>,
    pub text: String,
}

impl Label {
    /// From 1, in characters.
    pub fn column(&self) -> usize {
        self.source[..self.range.start].chars().count() + 1
    }
}
