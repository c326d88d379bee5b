//! Session files. `docs/sessions.md` describes the format.
//!
//! `v1` holds the stored types, `pack` and `unpack` convert to and from them, `frames` is the only
//! module that knows bytes, and `journal` appends to an open file.

mod frames;
mod journal;
mod pack;
mod unpack;
mod v1;

use std::fs::{File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use frames::HEADER_SIZE as EMPTY_SIZE;
pub use frames::MAGIC;
pub use journal::Journal;

use super::requests::counted;
use super::{Entry, FileError, files};
use crate::eval::Computed;
use crate::outcome::Diagnostic;
use pack::Packer;
use unpack::Unpacker;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0} is not a saved session")]
    NotASession(PathBuf),
    #[error("{0} has format version {1}, and this ekd reads versions up to {newest}", newest = frames::VERSION)]
    Newer(PathBuf, u32),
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
            Self::NotASession(_) => {
                "it was left as it is. A script is run with  :run  and a session ends in .ekds"
            }
            Self::Newer(..) => "it was left as it is. Open it with a newer ekd",
            Self::Ruined(_) => "it was left as it is. Use another copy",
            Self::NothingToResume => "start one by running ekd with no arguments",
            Self::Busy(_) => "quit that one first, or use another file",
        })
    }
}

#[derive(Default)]
pub struct Contents {
    pub log: Vec<Entry>,
    pub last_result: Option<Arc<Computed>>,
    pub caption: Option<Arc<str>>,
}

#[derive(Default)]
pub struct Saved {
    pub contents: Contents,
    pub damage: Option<Damage>,
}

pub struct Damage {
    path: PathBuf,
    statements_kept: usize,
    /// Where the damaged file was copied before it was written to again.
    copy: Option<PathBuf>,
}

impl Damage {
    pub fn diagnostic(&self) -> Diagnostic {
        let kept = counted(self.statements_kept, "statement");
        let note =
            self.copy.as_ref().map(|copy| format!("The file as it was is kept as {}.", copy.display()));
        let message =
            format!("{} is damaged or cut short: only its first {kept} could be read", self.path.display());
        Diagnostic { note, ..Diagnostic::new(message).with_hint("type  :history  to see how far it goes") }
    }
}

pub fn read(path: &Path) -> Result<Saved, StoreError> {
    let file = File::open(path).map_err(failed("read", path))?;
    from_bytes(&read_all(&file, path)?, path)
}

/// `path` is only for messages.
pub fn from_bytes(bytes: &[u8], path: &Path) -> Result<Saved, StoreError> {
    Ok(parse(bytes, path, &mut Unpacker::default())?.0)
}

/// Replaces the file whole, or leaves it as it was.
pub fn save(
    path: &Path,
    log: &[Entry],
    result: Option<&Arc<Computed>>,
    caption: Option<&str>,
) -> Result<(), StoreError> {
    let _locked = match File::open(path) {
        Ok(old) => {
            lock(&old, path)?;
            let start = read_header(&old, path)?;
            if !start.is_empty() {
                frames::check_header(&start, path)?;
            }
            Some(old)
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(failed("read", path)(error)),
    };
    let body = Packer::default().frames(log, result, caption).map_err(failed("write", path))?;
    let header = frames::header(frames::HEADER_SIZE + body.len() as u64);
    files::replace(path, &[&header, &body]).map_err(failed("write", path))
}

pub fn is_session(path: &Path) -> bool {
    let start = File::open(path).ok().and_then(|file| read_header(&file, path).ok());
    start.is_some_and(|start| !matches!(frames::check_header(&start, path), Err(StoreError::NotASession(_))))
}

fn failed(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> StoreError {
    move |cause| FileError { verb, path: path.into(), cause }.into()
}

fn lock(file: &File, path: &Path) -> Result<(), StoreError> {
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => StoreError::Busy(path.into()),
        TryLockError::Error(error) => failed("lock", path)(error),
    })
}

fn read_header(file: &File, path: &Path) -> Result<Vec<u8>, StoreError> {
    if !file.metadata().map_err(failed("read", path))?.is_file() {
        return Err(StoreError::NotASession(path.into()));
    }
    let mut bytes = Vec::new();
    file.take(frames::HEADER_SIZE).read_to_end(&mut bytes).map_err(failed("read", path))?;
    Ok(bytes)
}

/// Looks at the header first, so that a large file of another kind is refused quickly.
fn read_all(mut file: &File, path: &Path) -> Result<Vec<u8>, StoreError> {
    let mut bytes = read_header(file, path)?;
    if !bytes.is_empty() {
        frames::check_header(&bytes, path)?;
        file.read_to_end(&mut bytes).map_err(failed("read", path))?;
    }
    Ok(bytes)
}

/// Also returns how many bytes were sound.
fn parse(bytes: &[u8], path: &Path, unpacker: &mut Unpacker) -> Result<(Saved, u64), StoreError> {
    let promised = frames::check_header(bytes, path)?;
    let (mut contents, mut sound) = (Contents::default(), frames::HEADER_SIZE);
    stacker::maybe_grow(crate::eval::STACK_NEEDED, 2 * crate::eval::STACK_NEEDED, || {
        for (frame, end) in frames::read(bytes) {
            if unpacker.frame(frame, &mut contents).is_none() {
                break;
            }
            sound = end;
        }
    });
    // Anything after the promised length is a write that was never finished, so never answered.
    let is_whole = promised.is_some_and(|promised| sound >= promised);
    if !is_whole && contents.log.is_empty() {
        return Err(StoreError::Ruined(path.into()));
    }
    let damage =
        (!is_whole).then(|| Damage { path: path.into(), statements_kept: contents.log.len(), copy: None });
    Ok((Saved { contents, damage }, sound))
}
