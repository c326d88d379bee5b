//! The files that statements name.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Also what stops a read of a device that never ends.
const LARGEST_FILE: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
#[error("cannot {verb} {path}: {cause}")]
pub struct FileError {
    pub verb: &'static str,
    pub path: PathBuf,
    pub cause: io::Error,
}

/// A path as a script means it: relative to the script's own folder.
pub fn resolve(folder: &Path, path: &str) -> PathBuf {
    let in_home = path.strip_prefix("~/").zip(std::env::home_dir());
    in_home.map_or_else(|| folder.join(path), |(rest, home)| home.join(rest))
}

/// The budget can stop it, even while it waits on a pipe.
pub fn read(path: &Path, budget: &crate::budget::Budget) -> io::Result<Vec<u8>> {
    let file = super::polled::PolledFile::open(path, budget)?;
    let size = file.size()?;
    let mut bytes = Vec::new();
    if size <= LARGEST_FILE {
        bytes.reserve(size as usize + 1);
        file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    }
    if size.max(bytes.len() as u64) > LARGEST_FILE {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", LARGEST_FILE >> 20)));
    }
    Ok(bytes)
}

/// Replaces the file whole, or leaves it as it was. Through a link, it replaces the file that is pointed to.
pub fn replace(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path.canonicalize().unwrap_or(path.into()))?;
    parts.iter().try_for_each(|part| file.write_all(part))?;
    file.commit()
}
