//! The files that statements name.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::handle::{Handle, write_batch};
use super::polled::{ImpatientFile, PolledFile};
use super::replacement::{Replacement, keep_copy, make_way};
use crate::budget::{Budget, Stop};
use crate::session::{Batch, ByteSource, Files, Session, StoreError, Writing, failed, unless_lost};

/// Also what stops a read of a device that never ends.
const LARGEST_FILE: u64 = 256 << 20;

/// An empty session whose statements reach the disk.
pub fn session() -> Session {
    Session::with_files(Arc::new(Disk::default()))
}

#[derive(Default)]
struct Disk {
    /// A temporary file with no name, and how much of it is in use.
    shelf: Mutex<Option<(Arc<Handle>, u64)>>,
}

impl Files for Disk {
    fn resolve(&self, folder: &Path, path: &str) -> PathBuf {
        let in_home = path.strip_prefix("~/").zip(std::env::home_dir());
        in_home.map_or_else(|| folder.join(path), |(rest, home)| home.join(rest))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or(path.into())
    }

    fn read(&self, path: &Path, budget: &Budget) -> io::Result<Vec<u8>> {
        read(path, budget)
    }

    /// A file that changed a moment ago has none, since it could change again within one tick of the disk's clock.
    #[cfg(unix)]
    fn stamp(&self, path: &Path) -> Option<crate::session::Stamp> {
        use std::os::unix::fs::MetadataExt;
        let found = path.metadata().ok().filter(|found| found.is_file() && found.len() > 0)?;
        let now = std::time::UNIX_EPOCH.elapsed().ok()?.as_secs();
        let changed = u64::try_from(found.ctime()).ok().filter(|changed| changed + 2 < now)?;
        Some([found.dev(), found.ino(), found.len(), changed, found.ctime_nsec() as u64])
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let name = |entry: io::Result<std::fs::DirEntry>| {
            let entry = entry?;
            Ok(format!("{}{}", entry.file_name().display(), if entry.path().is_dir() { "/" } else { "" }))
        };
        Path::new(".").join(folder).read_dir()?.map(name).collect()
    }

    fn is_special(&self, path: &Path) -> bool {
        path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
    }

    fn open_pipe(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(ImpatientFile::open(path)?))
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        std::fs::create_dir_all(folder)
    }

    fn open(&self, path: &Path) -> Result<Arc<dyn ByteSource>, StoreError> {
        Ok(Arc::new(Handle::open(path)?))
    }

    fn write(&self, path: &Path, writing: &Writing, budget: &Budget) -> Result<Option<PathBuf>, StoreError> {
        let old = make_way(path, writing.kind, None)?.map(Arc::new);
        let new = Replacement::write(path, writing.bytes, budget)?;
        let mut kept = None;
        if let Some(old) = &old
            && old.size().map_err(failed("read", path))? > 0
            && !(writing.is_replaceable)(old.clone())?
        {
            kept = Some(keep_copy(old, path, "displaced")?);
        }
        drop(old);
        new.put_in_place().map_err(failed("write", path))?;
        Ok(kept)
    }

    /// Where the temporary folder has no room, the blobs stay where they are.
    fn shelve(&self, blobs: &Batch, budget: &Budget) -> Result<bool, Stop> {
        let mut shelf = self.shelf.lock().unwrap_or_else(PoisonError::into_inner);
        if shelf.is_none() && blobs.size() > 0 {
            *shelf = tempfile::tempfile().ok().map(|file| (Arc::new(Handle::new(file)), 0));
        }
        if let Some((file, used)) = &mut *shelf
            && unless_lost(write_batch(blobs, *used, budget, |offset, bytes| file.write_at(offset, bytes)))?
                .is_some()
        {
            blobs.settle(file.clone(), *used);
            *used += blobs.size();
            return Ok(true);
        }
        Ok(false)
    }
}

/// The budget can stop it, even while it waits on a pipe.
fn read(path: &Path, budget: &Budget) -> io::Result<Vec<u8>> {
    let file = PolledFile::open(path, budget)?;
    let size = file.size()?;
    let mut bytes = Vec::new();
    if size <= LARGEST_FILE {
        bytes.reserve(size as usize + 1);
        file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    }
    if size.max(bytes.len() as u64) > LARGEST_FILE {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            format!("it is larger than the limit of {} MiB", LARGEST_FILE >> 20),
        ));
    }
    Ok(bytes)
}
