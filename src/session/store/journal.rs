//! A session file that is kept open and grows by one frame for each statement.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pack::Packer;
use super::unpack::Unpacker;
use super::{Saved, StoreError, failed, frames, lock, parse, read_all};
use crate::eval::Computed;
use crate::session::Entry;

/// The operations that can fail or be cut short, so that tests can make each do so.
pub trait Disk: Send {
    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()>;
    fn truncate(&mut self, length: u64) -> io::Result<()>;
    fn sync(&mut self) -> io::Result<()>;
}

impl Disk for File {
    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.seek(SeekFrom::Start(offset))?;
        self.write_all(bytes)
    }

    fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.set_len(length)
    }

    fn sync(&mut self) -> io::Result<()> {
        self.sync_data()
    }
}

pub struct Journal {
    path: PathBuf,
    /// The file, which holds its lock while it is open.
    pub(super) disk: Box<dyn Disk>,
    length: u64,
    /// Whether all of that length is known to be on the disk.
    is_synced: bool,
    packer: Packer,
}

impl Journal {
    pub fn open(path: &Path) -> Result<(Self, Saved), StoreError> {
        let mut options = File::options();
        let file = options
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(failed("open", path))?;
        lock(&file, path)?;
        let (bytes, mut unpacker) = (read_all(&file, path)?, Unpacker::default());
        let (mut saved, length) = if bytes.is_empty() {
            (Saved::default(), frames::HEADER_SIZE)
        } else {
            parse(&bytes, path, &mut unpacker)?
        };
        if let Some(damage) = &mut saved.damage {
            damage.copy = Some(keep_copy(path, &bytes).map_err(failed("keep a copy of", path))?);
        }
        let mut journal = Self {
            path: path.into(),
            disk: Box::new(file),
            length,
            is_synced: true,
            packer: unpacker.into_packer(),
        };
        if saved.damage.is_some() || length != bytes.len() as u64 {
            journal.cut_back().and_then(|()| sync_folder(path)).map_err(failed("write", path))?;
        }
        Ok((journal, saved))
    }

    pub fn is_at(&self, path: &Path) -> bool {
        matches!((self.path.canonicalize(), path.canonicalize()), (Ok(ours), Ok(theirs)) if ours == theirs)
    }

    /// Adds all the entries or none. Those with something to show are on the disk when this returns.
    pub fn append(
        &mut self,
        entries: &[Entry],
        result: Option<&Arc<Computed>>,
        caption: Option<&str>,
    ) -> Result<(), StoreError> {
        let (mark, length) = (self.packer.mark(), self.length);
        let written = self.packer.frames(entries, result, caption).and_then(|bytes| {
            self.disk.write_at(length, &bytes)?;
            (self.length, self.is_synced) = (length + bytes.len() as u64, false);
            if entries.iter().any(|entry| !entry.outcomes.is_empty()) { self.flush() } else { Ok(()) }
        });
        if written.is_err() {
            self.packer.go_back(mark);
            self.length = length;
            // Should this fail too, a reader finds the old state, or the new one whole.
            let _ = self.cut_back();
        }
        written.map_err(failed("save to", &self.path))
    }

    pub fn sync(&mut self) -> Result<(), StoreError> {
        if self.is_synced { Ok(()) } else { self.flush().map_err(failed("save to", &self.path)) }
    }

    /// The header promises only what is already on the disk. It need not get there itself:
    /// whole frames past the promised length are read too.
    fn flush(&mut self) -> io::Result<()> {
        self.disk.sync()?;
        self.disk.write_at(0, &frames::header(self.length))?;
        self.is_synced = true;
        Ok(())
    }

    fn cut_back(&mut self) -> io::Result<()> {
        self.disk.write_at(0, &frames::header(self.length))?;
        self.disk.truncate(self.length)?;
        self.disk.sync()
    }
}

/// A new file survives a power cut only once its folder has been synced.
fn sync_folder(path: &Path) -> io::Result<()> {
    match path.canonicalize()?.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

/// What follows the damage may still be worth something, and is about to be written over.
fn keep_copy(path: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let copy = path.with_added_extension(format!("damaged-{:08x}", crc32fast::hash(bytes)));
    let mut file = File::create(&copy)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(copy)
}
