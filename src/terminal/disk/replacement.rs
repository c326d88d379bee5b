//! Replaces a file whole or not at all, by writing beside it and renaming.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::handle::{Handle, Stamp, sync, write_batch};
use crate::budget::Budget;
use crate::session::{Batch, FileKind, MAGIC, StoreError, check_header, failed};

const PREFIX: &str = ".ekd-";
const SUFFIX: &str = ".partial";
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A file's new content, which is removed again unless it is put in place.
pub struct Replacement {
    pub handle: Handle,
    partial: TempPath,
    target: PathBuf,
}

impl Replacement {
    /// The file takes the mode and the owner of the one that it is for, or else those of any new file.
    pub fn write(path: &Path, bytes: &Batch, budget: &Budget) -> Result<Self, StoreError> {
        let replacement = Self::begin(path).map_err(failed("write", path))?;
        write_batch(bytes, 0, budget, |offset, bytes| replacement.handle.write_at(offset, bytes))
            .map_err(failed("write", path))?;
        replacement.handle.sync().map_err(failed("write", path))?;
        Ok(replacement)
    }

    fn begin(path: &Path) -> io::Result<Self> {
        let target = followed(path)?;
        let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
        sweep(folder);
        let create = |partial: &Path| match Handle::claim(partial, OpenOptions::new().create_new(true)) {
            Ok(handle) if partial.exists() => Ok(handle),
            Err(error) if error.kind() != io::ErrorKind::WouldBlock => Err(error),
            // Another ekd swept it away before it was claimed. This error asks for another name.
            _ => Err(io::ErrorKind::AlreadyExists.into()),
        };
        let (handle, partial) =
            tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, create)?.into_parts();
        if let Ok(old) = target.metadata() {
            // Only root can give a file away, and some file systems have no modes.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                let _ = fchown(&*handle.file(), None, Some(old.gid()));
                let _ = fchown(&*handle.file(), Some(old.uid()), None);
            }
            let _ = handle.file().set_permissions(old.permissions());
        }
        Ok(Self { handle, partial, target })
    }

    /// The new file stays claimed for as long as the handle lives.
    pub fn put_in_place(mut self) -> io::Result<Handle> {
        fs::rename(&self.partial, &self.target)?;
        self.partial.disable_cleanup(true);
        // The new name survives a power cut only once its folder is synced, which not every system can do.
        let _ = self.target.parent().map(|folder| File::open(folder).and_then(|folder| sync(&folder)));
        Ok(self.handle)
    }
}

/// Refuses a file that must not be replaced by one of this kind. `own` is claimed already.
/// Any other session that is there stays claimed for as long as the result lives.
pub fn make_way(path: &Path, kind: FileKind, own: Option<&Stamp>) -> Result<Option<Handle>, StoreError> {
    let metadata = match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        found => found.map_err(failed("write", path))?,
    };
    if !metadata.is_file() {
        return Err(StoreError::NotAFile(path.into()));
    }
    let start = Handle::open(path)?.start().map_err(failed("read", path))?;
    match kind {
        FileKind::Session if !start.is_empty() => _ = check_header(&start, path)?,
        FileKind::Export if start.starts_with(MAGIC) => return Err(StoreError::IsASession(path.into())),
        _ => {}
    }
    if metadata.permissions().readonly() {
        return Err(StoreError::ReadOnly(path.into()));
    }
    if own.zip(Stamp::at(path)).is_some_and(|(own, found)| own.identity == found.identity) {
        return Ok(None);
    }
    Handle::claim(path, &mut OpenOptions::new()).map(Some).map_err(|error| match error.kind() {
        io::ErrorKind::WouldBlock => StoreError::Busy(path.into()),
        io::ErrorKind::PermissionDenied => StoreError::ReadOnly(path.into()),
        _ => failed("write", path)(error),
    })
}

/// Where a path leads through links, whether or not a file is there yet.
pub fn followed(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return Ok(path) };
        match path.read_link() {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok(folder.canonicalize()?.join(name)),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Removes what killed ekds left half written. One that is alive still has its claim.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(_claimed) = Handle::claim(&entry.path(), &mut OpenOptions::new())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
