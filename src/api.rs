//! All that other programs may rely on.

use std::fmt;
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::sync::Arc;

use crate::assist::{self, Completion, Highlight};
use crate::budget::{Budget, Limits, Monitor};
use crate::document::{self, Ending, Solutions};
use crate::render::{self, Screen, html};
use crate::session::{self, Host, Script, StoreError};

/// The CSS of an exported page, which also sets what [`Outcome::to_html`] gives.
pub const STYLE_SHEET: &str = html::STYLE;

/// Named expressions, and the statements that made them.
pub struct Session(session::Session);

impl Default for Session {
    fn default() -> Self {
        Self::new()
    }
}

impl Session {
    /// A session with nothing defined.
    pub fn new() -> Self {
        #[cfg(feature = "terminal")]
        return Self(crate::terminal::disk::session());
        #[cfg(not(feature = "terminal"))]
        Self(session::Session::default())
    }

    /// Reads a saved session. Nothing is computed again, and the file is not kept open.
    ///
    /// A damaged file is an error. Running `:load` on it recovers what it can.
    #[cfg(feature = "terminal")]
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::whole(Self::new().0.read(path.as_ref()))
    }

    /// Reads the bytes of a saved session, as [`open`](Self::open) reads its file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::whole(Self::new().0.read_bytes(bytes.into(), Path::new("the data")))
    }

    fn whole(
        read: Result<(session::Session, Option<document::Diagnostic>), StoreError>,
    ) -> Result<Self, Error> {
        match read.map_err(|error| Error(Cause::Store(error)))? {
            (session, None) => Ok(Self(session)),
            (_, Some(damage)) => Err(Error(Cause::Damaged(damage.message))),
        }
    }

    /// Bounds each later statement, and lets `monitor` time it, stop it and follow its progress.
    #[must_use]
    pub fn limited(self, limits: Limits, monitor: Arc<dyn Monitor>) -> Self {
        Self(self.0.limited(limits, monitor))
    }

    /// Runs text as a script, and returns what it shows.
    ///
    /// It stops at the first error, which is then the last outcome. Commands such as `:save` and
    /// `:run` reach files here as they do at the prompt.
    pub fn run(&mut self, text: &str) -> Vec<Outcome> {
        let mut shown = Vec::new();
        self.0.run(&mut Script::text(text), &mut shown);
        shown.into_iter().map(Outcome).collect()
    }

    /// Like [`run`](Self::run), but hands over each outcome as it comes, and a long listing in parts.
    ///
    /// Once `show` breaks, nothing more is run.
    pub fn stream(&mut self, text: &str, show: impl FnMut(Outcome) -> ControlFlow<()>) {
        self.0.run(&mut Script::text(text), &mut Listener(show));
    }

    /// False where input stops within a statement, as after an operator or in an open bracket.
    pub fn is_complete(&self, text: &str) -> bool {
        !assist::is_unfinished(text, self.0.scope())
    }

    /// For the input before the cursor: the byte where its last word starts, and what may take that word's place.
    ///
    /// Names of files are not offered.
    pub fn complete(&self, text: &str) -> (usize, Vec<Completion>) {
        assist::complete(text, self.0.scope(), &|_| Vec::new())
    }

    /// A reminder to show after the input, such as the arguments of the function that is being called.
    pub fn hint(&self, text: &str) -> Option<String> {
        assist::hint(text, self.0.scope())
    }

    /// The bytes of each part of the input that is not plain, in order. `cursor` is a byte too.
    pub fn highlight(&self, text: &str, cursor: Option<usize>) -> Vec<(Range<usize>, Highlight)> {
        assist::highlight(text, cursor, self.0.scope())
    }

    /// Writes the session whole or not at all. It never overwrites a file that is not a session.
    ///
    /// Another session at that path is first kept under another name. The outcomes say so, and name the files
    /// whose text this session carries.
    #[cfg(feature = "terminal")]
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Outcome>, Error> {
        let told = self.0.save_copy(path.as_ref()).map_err(|error| Error(Cause::Store(error)))?;
        Ok(told.into_iter().map(Outcome).collect())
    }

    /// The bytes that [`save`](Self::save) would write.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        self.0.to_bytes().map_err(|error| Error(Cause::Store(error)))
    }
}

struct Listener<F>(F);

impl<F: FnMut(Outcome) -> ControlFlow<()>> Host for Listener<F> {
    fn show(&mut self, outcome: &document::Outcome) -> ControlFlow<()> {
        self.0(Outcome(outcome.clone()))
    }

    fn is_interactive(&self) -> bool {
        false
    }
}

/// One result, warning or error. It displays as the command line prints it.
#[derive(Debug, Clone)]
pub struct Outcome(document::Outcome);

impl Outcome {
    /// Whether the statement failed.
    pub fn is_error(&self) -> bool {
        matches!(self.0, document::Outcome::Error(_))
    }

    /// Whether it is a warning, which does not make its statement fail.
    pub fn is_warning(&self) -> bool {
        matches!(self.0, document::Outcome::Warning(_))
    }

    /// Typeset as HTML with MathML, for a page that has [`STYLE_SHEET`]. Users' text in it is escaped.
    ///
    /// The elements and their classes may change between releases.
    pub fn to_html(&self) -> String {
        html::outcome(&self.0, &Budget::unlimited()).unwrap_or_default()
    }

    /// The line that `ekd --json` prints for it, without the line feed.
    ///
    /// A table has a line for each row. Each part of a streamed listing is a whole object, and only the last can be `complete`.
    pub fn to_json(&self) -> String {
        let document::Outcome::Solutions(part) = &self.0 else { return render::json(&self.0) };
        let ending = if part.ending == Ending::Continues { Ending::More } else { part.ending.clone() };
        render::json(&document::Outcome::Solutions(Solutions { shown_before: 0, ending, ..part.clone() }))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Screen::PIPE.text(Screen::PIPE.lines(&self.0)).trim_end_matches('\n'))
    }
}

/// Why a session could not be opened or saved.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(Cause);

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Store(StoreError),
    #[error("{0}")]
    Damaged(String),
}
