//! Replaces a file whole or not at all, by writing beside it and renaming.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempPath;

use super::handle::{CHUNK, Handle, Stamp, sync, write_batch};
use crate::budget::Budget;
use crate::session::{Batch, ByteSource, FileKind, MAGIC, StoreError, check_header, failed, names_for_copy};

const PREFIX: &str = ".ekd-";
const SUFFIX: &str = ".partial";
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A file's new content, which is removed again unless it is put in place.
pub struct Replacement {
    pub handle: Arc<Handle>,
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
        Ok(Self { handle: Arc::new(handle), partial, target })
    }

    /// Renames it over the old file, which must be closed by now: on Windows, FAT and SMB replace no open file.
    /// The new file stays claimed for as long as a copy of its handle lives.
    pub fn put_in_place(mut self) -> io::Result<()> {
        #[cfg(all(test, target_os = "linux"))]
        assert!(!tests::is_open(&self.target), "{} is still open", self.target.display());
        fs::rename(&self.partial, &self.target)?;
        self.partial.disable_cleanup(true);
        // The new name survives a power cut only once its folder is synced, which not every system can do.
        let _ = self.target.parent().map(|folder| File::open(folder).and_then(|folder| sync(&folder)));
        Ok(())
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

/// Copies the file to a new name beside `path`, whole or not at all.
pub fn keep_copy(file: &Handle, path: &Path, why: &str) -> Result<PathBuf, StoreError> {
    let name = names_for_copy(path, why).find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    let copy =
        Handle::claim(&name, OpenOptions::new().create_new(true)).map_err(failed("keep a copy of", path))?;
    let fill = || -> io::Result<()> {
        let size = file.size()?;
        let _ = copy.file().set_permissions(file.file().metadata()?.permissions());
        for offset in (0..size).step_by(CHUNK as usize) {
            copy.write_at(offset, &file.chunk(offset, size)?)?;
        }
        copy.sync()
    };
    if let Err(error) = fill() {
        let _ = fs::remove_file(&name);
        return Err(failed("keep a copy of", path)(error));
    }
    Ok(name)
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

#[cfg(test)]
#[cfg(target_os = "linux")]
mod tests {
    use super::*;
    use crate::session::testing::run;
    use crate::system::disk::{attach, session};

    /// Whether this process holds the file open.
    pub fn is_open(path: &Path) -> bool {
        let mut handles = fs::read_dir("/proc/self/fd").unwrap().flatten();
        handles.any(|handle| handle.path().read_link().is_ok_and(|target| target == path))
    }

    #[test]
    fn no_file_is_open_when_it_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().canonicalize().unwrap().join("f.ekds");
        let name = path.display();
        let large = "Large = Expand(Distinct(σ1..σ8)); Large";
        let saves = format!(":save {name}\n:save {name}\n:load {name}\n:save {name}\n");
        let exports = format!(":export {name}.md\n:export {name}.md\nTerms(Large)");
        assert!(run(&mut session(), &format!("{large}\n{saves}{exports}")).ends_with("\n4140\n"));

        let whole = fs::read(&path).unwrap();
        let version_1 = include_bytes!("../../../tests/formats/v1.ekds");
        for start in [&whole[..], &whole[..whole.len() - 1], version_1, b""] {
            fs::write(&path, start).unwrap();
            let mut open = attach(&session(), &path).unwrap().0;
            assert!(is_open(&path));
            run(&mut open, large);
            // Another program writes into the very file.
            fs::write(&path, fs::read(&path).unwrap()).unwrap();
            File::open(&path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
            assert_eq!(run(&mut open, "Terms(_)"), "4140\n");
        }
    }
}
