use std::io;
use std::path::{Path, PathBuf};

use super::wire::Unreadable;
use crate::budget::Stop;
use crate::document::Diagnostic;

#[derive(Debug, thiserror::Error)]
#[error("cannot {verb} {path}: {cause}")]
pub struct FileError {
    pub verb: &'static str,
    pub path: PathBuf,
    pub cause: io::Error,
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Stopped(#[from] Stop),
    #[error("{0} is not a saved session")]
    NotASession(PathBuf),
    #[error("{0} is a saved session")]
    IsASession(PathBuf),
    #[error("{0} is not a file")]
    NotAFile(PathBuf),
    #[error("{0} is read-only")]
    ReadOnly(PathBuf),
    #[error("{path} has format version {version}, and this ekd reads versions up to {newest}")]
    Newer { path: PathBuf, version: u32, newest: u32 },
    #[error("{0} is damaged, and nothing in it can be read")]
    Ruined(PathBuf),
    #[error("{0} is open in another ekd")]
    Busy(PathBuf),
    #[error("there is no session to resume")]
    NothingToResume,
}

impl StoreError {
    pub fn diagnostic(&self) -> Diagnostic {
        Diagnostic::new(self).with_hint(match self {
            Self::File(FileError { cause, .. }) if cause.kind() == io::ErrorKind::StorageFull => {
                "nothing was changed. Free some space, or  :save  to another disk"
            }
            Self::File(_) => "nothing was changed. Check the name, the folder and its permissions",
            Self::Stopped(Stop::OutOfTime(_)) => "nothing was changed. Allow more with  --timeout",
            Self::Stopped(Stop::OutOfMemory(_)) => "nothing was changed. Allow more with  --memory",
            Self::Stopped(_) => "nothing was changed",
            Self::NotASession(_) => {
                "it was left as it is. A script is run with  :run  and a session ends in .ekds"
            }
            Self::IsASession(_) | Self::NotAFile(_) => "it was left as it is. Choose another name",
            Self::ReadOnly(_) => {
                "it was left as it is. Make it writable or use another name. A session can still be read with  :load"
            }
            Self::Newer { .. } => "it was left as it is. Open it with a newer ekd",
            Self::Ruined(_) => "it was left as it is. Use another copy",
            Self::NothingToResume => "start one by running ekd with no arguments",
            Self::Busy(_) => "quit that one first, or use another file",
        })
    }
}

impl From<StoreError> for Diagnostic {
    fn from(error: StoreError) -> Self {
        error.diagnostic()
    }
}

/// Names the file and the deed in an error.
pub fn failed<E: Into<Unreadable>>(verb: &'static str, path: &Path) -> impl FnOnce(E) -> StoreError {
    move |error| {
        let cause = match error.into() {
            Unreadable::Stopped(stop) => return stop.into(),
            Unreadable::Io(cause) => cause,
            Unreadable::Damaged => io::Error::other("a result was lost from the file that held it"),
        };
        FileError { verb, path: path.into(), cause }.into()
    }
}
