//! What a session needs of the outside to reach files and to stay saved. It does no I/O of its own.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::store::{Batch, Blob, ByteSource, StoreError, failed};
use crate::budget::{Budget, Stop};
use crate::document::Diagnostic;

/// These are the files that statements name.
pub trait Files: Send + Sync {
    /// Returns a path as a script in `folder` means it.
    fn resolve(&self, folder: &Path, path: &str) -> PathBuf {
        folder.join(path)
    }

    /// Returns a path that is the same for every name of one file.
    fn identity(&self, path: &Path) -> PathBuf {
        path.into()
    }

    fn read(&self, path: &Path, budget: &Budget) -> io::Result<Vec<u8>>;

    /// Returns something that stays the same only while the file does, where that can be told without reading it.
    fn stamp(&self, _path: &Path) -> Option<Stamp> {
        None
    }

    /// Returns the names in a folder, with a `/` after each that is a folder too.
    fn list(&self, _folder: &Path) -> io::Result<Vec<String>> {
        Err(no_files())
    }

    /// Tells whether the path is a pipe or a device.
    fn is_special(&self, _path: &Path) -> bool {
        false
    }

    /// Opens a pipe or a device. A read of it waits only a moment before it fails with `WouldBlock`.
    fn open_pipe(&self, _path: &Path) -> io::Result<Box<dyn Read>> {
        Err(no_files())
    }

    /// Makes a folder and those above it, where they are not there yet.
    fn make_folder(&self, _folder: &Path) -> io::Result<()> {
        Ok(())
    }

    /// Opens a saved session, which may be too large to read whole.
    fn open(&self, path: &Path) -> Result<Arc<dyn ByteSource>, StoreError> {
        Ok(Arc::new(self.read(path, &Budget::unlimited()).map_err(failed("read", path))?))
    }

    /// Writes the file whole, or leaves it as it was. Returns the name under which the old one was kept, if it was.
    fn write(&self, path: &Path, writing: &Writing, budget: &Budget) -> Result<Option<PathBuf>, StoreError>;

    /// Moves large results out of memory, and returns whether there was somewhere to put them.
    fn shelve(&self, _blobs: &Batch, _budget: &Budget) -> Result<bool, Stop> {
        Ok(false)
    }
}

/// A writing is a file's new content.
pub struct Writing<'a> {
    pub kind: FileKind,
    pub bytes: &'a Batch,
    /// Whether nothing is lost with the file that is there. If something is, that file is kept under another name.
    pub is_replaceable: &'a dyn Fn(Arc<dyn ByteSource>) -> Result<bool, StoreError>,
}

/// Returns the names for a copy of a file, such as `lesson.ekds.damaged-1`, in the order in which they are tried.
pub fn names_for_copy(path: &Path, why: &str) -> impl Iterator<Item = PathBuf> {
    (1..).map(move |n: u64| path.with_added_extension(format!("{why}-{n}")))
}

/// Says that a file was replaced, and where it is now.
pub fn displaced(path: &Path, why: &str, kept: &Path) -> Diagnostic {
    Diagnostic::new(format!("the old {} {why}, so it is kept as {}", path.display(), kept.display()))
}

pub type Stamp = [u64; 5];

/// This is the file that was read last, since a script may read one thousands of times.
#[derive(Default)]
pub struct LastRead {
    stamp: Option<Stamp>,
    bytes: Arc<[u8]>,
    /// This is the session's own copy of a file that was read last, with its bytes.
    copy: Option<(Arc<Blob>, Arc<[u8]>)>,
}

impl LastRead {
    /// Returns the bytes of a file that the session holds.
    pub fn read_copy(&mut self, blob: &Arc<Blob>, budget: &Budget) -> io::Result<Arc<[u8]>> {
        if let Some((_, bytes)) = self.copy.as_ref().filter(|(last, _)| Arc::ptr_eq(last, blob)) {
            return Ok(bytes.clone());
        }
        let bytes: Arc<[u8]> = blob.read(budget).map_err(io::Error::other)?.into();
        self.copy = Some((blob.clone(), bytes.clone()));
        Ok(bytes)
    }

    /// Returns the very same bytes as the last time, where the file has not changed.
    pub fn read(&mut self, files: &dyn Files, path: &Path, budget: &Budget) -> io::Result<Arc<[u8]>> {
        let stamp = files.stamp(path);
        if stamp.is_none() || stamp != self.stamp {
            let bytes = files.read(path, budget)?;
            self.stamp = stamp;
            if *bytes != *self.bytes {
                self.bytes = bytes.into();
            }
        }
        Ok(self.bytes.clone())
    }
}

/// A session replaces only a session, and an export never does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Session,
    Export,
}

pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &Path, _: &Budget) -> io::Result<Vec<u8>> {
        Err(no_files())
    }

    fn write(&self, path: &Path, _: &Writing, _: &Budget) -> Result<Option<PathBuf>, StoreError> {
        Err(failed("write", path)(no_files()))
    }
}

fn no_files() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, "there are no files here")
}

/// A journal is handed each statement's bytes before its result is shown.
///
/// The bytes of the last `rewrite`, and those of each `append` since, join up to a session file.
pub trait Journal: Send {
    /// Adds all of the bytes or none. They need not be durable before `sync`, unless `is_answer`.
    fn append(&mut self, frames: &Batch, is_answer: bool, budget: &Budget) -> Result<(), StoreError>;

    /// Starts again from a whole file. The warning says what became of anything that it displaced.
    fn rewrite(&mut self, whole: &Batch, budget: &Budget) -> Result<Option<Diagnostic>, StoreError>;

    fn sync(&mut self) -> Result<(), StoreError> {
        Ok(())
    }

    /// Returns false once what it was handed is no longer where it belongs, so that it must be rewritten.
    fn is_intact(&self) -> bool {
        true
    }

    fn is_at(&self, _path: &Path) -> bool {
        false
    }
}
