//! The files that statements name.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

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

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = std::fs::File::open(path)?;
    let size = file.metadata()?.len();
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
