//! All that other programs may rely on.

use std::fmt;
use std::path::Path;

use crate::document;
use crate::render::{self, Screen};
use crate::session::{self, Script, StoreError};

/// Named expressions, and the statements that made them.
pub struct Session(session::Session);

impl Default for Session {
    fn default() -> Self {
        #[cfg(feature = "terminal")]
        return Self(crate::terminal::disk::session());
        #[cfg(not(feature = "terminal"))]
        Self(session::Session::default())
    }
}

impl Session {
    /// A session with nothing defined.
    pub fn new() -> Self {
        Self::default()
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

    /// Runs text as a script, and returns what it shows.
    ///
    /// It stops at the first error, which is then the last outcome. Commands such as `:save` and
    /// `:run` reach files here as they do at the prompt.
    pub fn run(&mut self, text: &str) -> Vec<Outcome> {
        let mut shown = Vec::new();
        self.0.run(&mut Script::text(text), &mut shown);
        shown.into_iter().map(Outcome).collect()
    }

    /// Writes the session whole or not at all. It never overwrites a file that is not a session.
    #[cfg(feature = "terminal")]
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.0.save_copy(path.as_ref()).map(drop).map_err(|error| Error(Cause::Store(error)))
    }

    /// The bytes that [`save`](Self::save) would write.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        self.0.to_bytes().map_err(|error| Error(Cause::Store(error)))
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

    /// The line that `ekd --json` prints for it, without the line feed.
    pub fn to_json(&self) -> String {
        render::json(&self.0)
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
