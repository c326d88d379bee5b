//! What a statement says of itself. The session logs it, so that nothing has to parse the statement again.

use std::sync::Arc;

use crate::document::{Marker, Math, Piece, Reply};
use crate::syntax::{Form, Span, Tree, lexemes};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Facts {
    pub kind: StatementKind,
    /// A reader sees these words in place of the statement. For a definition they are its description.
    pub words: Vec<Piece>,
    pub uses_last_result: bool,
    /// Whether it asks for a simplest form, which a later release may improve on.
    pub simplifies: bool,
    pub file_calls: Vec<FileCall>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub enum StatementKind {
    /// An earlier release ran the statement, and it no longer parses.
    #[default]
    Unparsed,
    /// The equation has the definition as it was typed.
    Definition(Math),
    /// The statement is `Values` or `Symbols`.
    Declaration,
    Expression,
    /// The statement is a lone string, which describes the definition after it.
    Caption,
    /// It is prose where it prints only strings.
    Print {
        is_prose: bool,
    },
    /// The number says how many `#` the heading has.
    Heading(usize),
    Note,
    /// The note is an item of a list, or a paragraph of a quotation.
    Item(Marker),
    /// The statement is a command that asks for a result.
    Question,
    /// The statement checks the working in other people's files.
    Homework,
    /// The statement marks other people's files. It is in no export.
    Marking,
    Exercise,
    /// The entry is no statement, but a reply to an exercise. It is in no export.
    Reply(Arc<Reply>),
    /// The output of this command means nothing without its input.
    Housekeeping,
    /// This command talks to the person at the prompt, and is no part of a lesson.
    Omitted,
}

/// A file call is a call whose first argument is, or may turn out to be, the name of a file of graphs.
#[derive(Debug, Clone, PartialEq)]
pub struct FileCall {
    /// This and the other spans count from the start of the statement.
    pub span: Span,
    pub file: Span,
    /// The name is known where the first argument is a string.
    pub name: Option<Arc<str>>,
    /// This argument chooses one graph of several.
    pub choice: Option<Span>,
    pub format: Option<Span>,
    /// Whether the call gives all the graphs of the file.
    pub is_list: bool,
    /// Whether names are bound around the call, which could hide a vertex.
    pub is_bound: bool,
}

impl StatementKind {
    /// Tells whether the statement is prose for the reader.
    pub fn is_note(&self) -> bool {
        matches!(self, Self::Heading(_) | Self::Note | Self::Item(_))
    }

    /// Tells whether a lesson shows the statement, and not only what it says.
    pub fn shows_input(&self) -> bool {
        !self.is_note() && !matches!(self, Self::Exercise | Self::Reply(_))
    }
}

impl FileCall {
    /// Reads the arguments of a function that can read a file. Returns `None` where they are plainly walks.
    pub fn new<C>(span: Span, arguments: &[Tree<C>], is_list: bool, is_bound: bool) -> Option<Self> {
        let (file, rest) = arguments.split_first().filter(|(_, rest)| rest.len() <= 2)?;
        let name = match &file.form {
            Form::Text(name) => Some(name.clone()),
            Form::Name(_) | Form::Local(_) | Form::Indexed(..) | Form::Call(_) => None,
            _ => return None,
        };
        let (choice, format) = match rest {
            [format] if is_list || matches!(format.form, Form::Text(_)) => (None, Some(format.span)),
            _ => (rest.first().map(|choice| choice.span), rest.get(1).map(|format| format.span)),
        };
        Some(Self { span, file: file.span, name, choice, format, is_list, is_bound })
    }
}

/// Tells whether a text has `_` or `ans` in it, which must be known before it is run.
pub fn uses_last_result(text: &str) -> bool {
    let is_ans = |word: &[u8]| word.eq_ignore_ascii_case(b"ans");
    let may_use = text.contains('_') || text.as_bytes().windows(3).any(is_ans);
    let mut words = lexemes(text, 0).map(|(_, span)| &text[span.range()]);
    may_use && words.any(|word| word == "_" || is_ans(word.as_bytes()))
}
