//! An open file: claiming it against other writers, syncing it, and telling whether a path still leads to it.

use std::fs::{File, Metadata, OpenOptions};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use crate::budget::Budget;
use crate::session::{Batch, ByteSource, HEADER_SIZE, StoreError, Unreadable, failed};

pub const CHUNK: u64 = 1 << 20;

/// The mutex keeps each seek with its read or write.
pub struct Handle(Mutex<File>);

impl Handle {
    pub fn new(file: File) -> Self {
        Self(Mutex::new(file))
    }

    /// Opens a regular file to read, whoever has claimed it.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        // Opening a pipe would wait for a writer.
        if !path.metadata().map_err(failed("read", path))?.is_file() {
            return Err(StoreError::NotASession(path.into()));
        }
        File::open(path).map(Self::new).map_err(failed("read", path))
    }

    /// Opens it for writing, which a lock on NFS needs, and keeps other ekds from writing but not from reading.
    /// It fails with `WouldBlock` where one of them came first.
    pub fn claim(path: &Path, options: &mut OpenOptions) -> io::Result<Self> {
        open_alone(path, options.read(true).write(true)).map(Self::new)
    }

    pub fn file(&self) -> MutexGuard<'_, File> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// As much of a session's header as the file is long enough for.
    pub fn start(&self) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.size()?.min(HEADER_SIZE) as usize];
        self.read_at(0, &mut bytes).map(|()| bytes)
    }

    /// Returns as many bytes from `offset` on as are compared or copied at a time.
    pub fn chunk(&self, offset: u64, end: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; CHUNK.min(end - offset) as usize];
        self.read_at(offset, &mut bytes).map(|()| bytes)
    }

    pub fn write_at(&self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        let mut file = self.file();
        file.seek(SeekFrom::Start(offset))?;
        file.write_all(bytes)
    }

    pub fn sync(&self) -> io::Result<()> {
        sync(&self.file())
    }

    pub fn stamp(&self) -> io::Result<Stamp> {
        self.file().metadata().map(Stamp::of)
    }
}

impl ByteSource for Handle {
    fn size(&self) -> io::Result<u64> {
        Ok(self.file().metadata()?.len())
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut file = self.file();
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(buffer)
    }
}

#[cfg(not(windows))]
fn open_alone(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    let file = options.open(path)?;
    match file.try_lock() {
        Err(std::fs::TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
        // A file system with no locks is no reason to refuse to save.
        _ => Ok(file),
    }
}

/// A lock would stop readers too, so the file is instead shared only for reading and renaming.
#[cfg(windows)]
fn open_alone(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const READ_AND_DELETE: u32 = 0x1 | 0x4;
    const SHARING_VIOLATION: i32 = 32;
    options.share_mode(READ_AND_DELETE).open(path).map_err(|error| match error.raw_os_error() {
        Some(SHARING_VIOLATION) => io::ErrorKind::WouldBlock.into(),
        _ => error,
    })
}

/// Writes a batch from `offset` on, in few calls of `write_at`.
pub fn write_batch(
    batch: &Batch,
    offset: u64,
    budget: &Budget,
    write_at: impl FnMut(u64, &[u8]) -> io::Result<()>,
) -> Result<(), Unreadable> {
    struct Cursor<F>(u64, F);

    impl<F: FnMut(u64, &[u8]) -> io::Result<()>> Write for Cursor<F> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            (self.1)(self.0, bytes)?;
            self.0 += bytes.len() as u64;
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut out = BufWriter::new(Cursor(offset, write_at));
    batch.write_to(&mut out, budget)?;
    Ok(out.flush()?)
}

/// On macOS the standard sync asks the drive to empty its cache, which a network share refuses.
pub fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_data();
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        let refusal = synced.as_ref().err().and_then(Errno::from_io_error);
        if refusal.is_some_and(|errno| {
            [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL].contains(&errno)
        }) {
            return Ok(rustix::fs::fsync(file)?);
        }
    }
    synced
}

/// What changes when a file is replaced, written to or made read-only.
#[derive(PartialEq, Eq)]
pub struct Stamp {
    pub identity: Identity,
    length: u64,
    modified: Option<SystemTime>,
    is_read_only: bool,
}

#[cfg(unix)]
type Identity = (u64, u64);
#[cfg(not(unix))]
type Identity = Option<SystemTime>;

impl Stamp {
    pub fn at(path: &Path) -> Option<Self> {
        path.metadata().ok().map(Self::of)
    }

    fn of(metadata: Metadata) -> Self {
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (metadata.dev(), metadata.ino())
        };
        #[cfg(not(unix))]
        let identity = metadata.created().ok();
        let (length, modified) = (metadata.len(), metadata.modified().ok());
        Self { identity, length, modified, is_read_only: metadata.permissions().readonly() }
    }
}
