//! What a statement asks of its surroundings, while it runs and when it is done.

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::facts::Facts;
use super::scope::Effect;
use super::value::{Constant, Name, Value};
use crate::budget::Budget;
use crate::document::{Diagnostic, Label, Outcome, Reply};
use crate::notation::NotText;
use crate::syntax::Span;

/// What a statement may ask of its surroundings while it runs.
pub trait World {
    fn read(&mut self, path: &str) -> io::Result<Arc<[u8]>>;
    /// Returns the next bytes of a pipe from an offset, or none at its end. The error `WouldBlock` says that none
    /// have come for a moment.
    fn read_from(&mut self, path: &str, offset: u64) -> io::Result<Vec<u8>> {
        Ok(self.read(path)?.get(offset as usize..).unwrap_or_default().to_vec())
    }
    /// The wanted names in a folder, with a `/` after each that is a folder too. The session keeps only those.
    fn list(&mut self, _folder: &str, _is_wanted: &dyn Fn(&str) -> bool) -> io::Result<Vec<String>> {
        Err(io::ErrorKind::Unsupported.into())
    }
    /// Whether the path is a pipe or a device, which may never end.
    fn is_special(&self, _path: &str) -> bool {
        false
    }
    /// The replies in a file, if it is a saved session. The error says what is wrong with it, as in "is damaged".
    fn replies_in(&self, _bytes: &[u8], _budget: &Budget) -> Option<Result<Vec<Reply>, &'static str>> {
        None
    }
    /// Keeps a file that was read out of the session, along with all that is shown of its text.
    fn withhold(&mut self, _path: &str) {}
    /// Whether the statement is running again, and the session was saved without that file.
    fn was_withheld(&self, _path: &str) -> bool {
        false
    }
    /// Shows one part of a listing that is too long to hold.
    fn stream(&mut self, part: Outcome) -> ControlFlow<()>;
    /// Whether the rows of a table are lined up, and so are better shown several at a time.
    fn aligns_rows(&self) -> bool {
        true
    }
    /// Whether a person is at the prompt, who would like to be told more than a script would.
    fn is_interactive(&self) -> bool;
}

/// Shows the place of bytes that were read as text, and quotes nothing around them.
impl From<NotText> for Diagnostic {
    fn from(error: NotText) -> Self {
        let before = error.column - 1;
        let source = " ".repeat(before) + "\u{fffd}";
        let label = Label { line: error.line, range: before..source.len(), source, text: String::new() };
        Diagnostic { labels: vec![label], ..Diagnostic::new(error).with_hint(NotText::HINT) }
    }
}

/// A world with no files, in which nobody listens.
pub struct Nowhere;

impl World for Nowhere {
    fn read(&mut self, _: &str) -> io::Result<Arc<[u8]>> {
        Err(io::Error::other("no file can be read from here. Give what it holds a name in the session first"))
    }

    fn stream(&mut self, _: Outcome) -> ControlFlow<()> {
        ControlFlow::Break(())
    }

    fn is_interactive(&self) -> bool {
        false
    }
}

/// What a statement that succeeded has to show and wants changed.
#[derive(Default)]
pub struct Done {
    pub facts: Facts,
    pub outcomes: Vec<Outcome>,
    pub effect: Option<Effect>,
    /// This is the value of a new definition, for the scope to cache.
    pub value: Option<(Name, Value)>,
    pub result: Option<Arc<Constant>>,
    pub caption: Option<Arc<str>>,
    pub request: Option<(Request, Span)>,
}

/// A command that concerns the session as a whole.
pub enum Request {
    Export(Arc<str>, Box<Export>),
    /// Texts go into this folder, each under its path within it.
    ExportAll(Arc<str>, Vec<(String, String)>),
    History(Option<usize>),
    Edit(Edit),
    /// Where an edit is next to be undone or redone, that takes the place of the statement's own effect.
    Undo,
    Redo,
    Save(Arc<str>),
    Load(Arc<str>),
    Run(Arc<str>),
    Replay(Arc<str>),
    /// The next part of shortened output, or all of it.
    More {
        all: bool,
    },
    Tutorial,
    Quit,
}

/// An edit changes the statements that `:history` numbers.
pub enum Edit {
    /// Without a text, the user is asked for one.
    Replace(usize, Option<Arc<str>>),
    Drop(usize),
    /// The statement with the first number gets the second.
    Move(usize, usize),
}

/// What `:export` writes.
pub enum Export {
    /// A file that needs nothing more from the session.
    Text(String),
    Script,
    /// The script is divided into the cells of a notebook.
    Jupyter,
    Handout(HandoutFormat, HandoutOptions),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HandoutFormat {
    Markdown,
    Latex,
    Html,
}

/// What a handout shows of each statement.
#[derive(Clone, Copy)]
pub struct HandoutOptions {
    pub input: bool,
    pub answers: bool,
}
