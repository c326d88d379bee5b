//! Bytes that a session keeps but seldom needs. Large ones can lie in a file rather than in memory.

use std::fmt;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::wire::Unreadable;
use crate::budget::{Budget, Stop};

/// A blob of up to this many bytes always stays in memory.
pub const SMALL: u64 = 64 << 10;
/// This many bytes are read or written between two looks at the budget.
const CHUNK: u64 = 1 << 20;
const BYTES_PER_TICK: usize = 64;

/// A source, such as an open file, can be read at any offset.
pub trait ByteSource: Send + Sync {
    fn size(&self) -> io::Result<u64>;
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
}

impl ByteSource for Vec<u8> {
    fn size(&self) -> io::Result<u64> {
        Ok(self.len() as u64)
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let bytes = usize::try_from(offset).ok().and_then(|offset| self.get(offset..)?.get(..buffer.len()));
        buffer.copy_from_slice(bytes.ok_or(io::ErrorKind::UnexpectedEof)?);
        Ok(())
    }
}

pub struct Blob(Mutex<Extent>);

#[derive(Clone)]
struct Extent {
    source: Arc<dyn ByteSource>,
    offset: u64,
    length: u64,
    checksum: u32,
}

impl Blob {
    pub fn new(mut bytes: Vec<u8>) -> Arc<Self> {
        bytes.shrink_to_fit();
        let digest = (bytes.len() as u64, crc32fast::hash(&bytes));
        Self::at(Arc::new(bytes), 0, digest)
    }

    /// Refers to the bytes that should lie there. Each read checks that they do.
    pub fn at(source: Arc<dyn ByteSource>, offset: u64, (length, checksum): (u64, u32)) -> Arc<Self> {
        Arc::new(Self(Mutex::new(Extent { source, offset, length, checksum })))
    }

    /// Returns the length and the checksum.
    pub fn digest(&self) -> (u64, u32) {
        let extent = self.extent();
        (extent.length, extent.checksum)
    }

    pub fn size(&self) -> u64 {
        self.extent().length
    }

    pub fn read(&self, budget: &Budget) -> Result<Vec<u8>, Unreadable> {
        let length = usize::try_from(self.size()).map_err(|_| Unreadable::Damaged)?;
        budget.reserve(length)?;
        let mut bytes = Vec::with_capacity(length);
        self.write_to(&mut bytes, budget).map(|()| bytes)
    }

    pub fn move_to_memory(&self, budget: &Budget) -> Result<(), Unreadable> {
        let copy = Self::new(self.read(budget)?);
        *self.extent() = copy.extent().clone();
        Ok(())
    }

    pub fn verify(&self, budget: &Budget) -> Result<(), Unreadable> {
        self.write_to(&mut io::sink(), budget)
    }

    pub fn is_same_as(&self, other: &Self, budget: &Budget) -> Result<bool, Stop> {
        if std::ptr::eq(self, other) || self.digest() != other.digest() {
            return Ok(std::ptr::eq(self, other));
        }
        let ours = self.extent().clone();
        let theirs = other.extent().clone();
        for start in (0..ours.length).step_by(CHUNK as usize) {
            match (ours.chunk(start), theirs.chunk(start)) {
                (Ok(ours), Ok(theirs)) if ours == theirs => budget.spend(ours.len() / BYTES_PER_TICK)?,
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Empties it if its bytes are no longer where they were, so that the rest can be saved. Tells whether it did.
    pub fn give_up_if_lost(&self, budget: &Budget) -> Result<bool, Stop> {
        let is_lost = self.size() > SMALL && unless_lost(self.verify(budget))?.is_none();
        if is_lost {
            *self.extent() = Self::new(Vec::new()).extent().clone();
        }
        Ok(is_lost)
    }

    fn write_to(&self, out: &mut dyn Write, budget: &Budget) -> Result<(), Unreadable> {
        let extent = self.extent().clone();
        let mut hasher = crc32fast::Hasher::new();
        for start in (0..extent.length).step_by(CHUNK as usize) {
            let chunk = extent.chunk(start)?;
            budget.spend(chunk.len() / BYTES_PER_TICK)?;
            hasher.update(&chunk);
            out.write_all(&chunk)?;
        }
        // A forger would mend the checksum, but a fuzzer cannot.
        if hasher.finalize() == extent.checksum || cfg!(fuzzing) { Ok(()) } else { Err(Unreadable::Damaged) }
    }

    fn extent(&self) -> MutexGuard<'_, Extent> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Extent {
    fn chunk(&self, start: u64) -> io::Result<Vec<u8>> {
        let mut chunk = vec![0; CHUNK.min(self.length - start) as usize];
        self.source.read_at(self.offset + start, &mut chunk).map(|()| chunk)
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", self.size())
    }
}

/// Returns `None` for what could not be read back, where only the budget is a reason to fail.
pub fn unless_lost<T>(read: Result<T, Unreadable>) -> Result<Option<T>, Stop> {
    match read {
        Err(Unreadable::Stopped(stop)) => Err(stop),
        read => Ok(read.ok()),
    }
}

/// A batch holds blobs to be written one after another.
#[derive(Default)]
pub struct Batch(Vec<Arc<Blob>>);

impl Batch {
    pub fn push(&mut self, blob: Arc<Blob>) {
        self.0.push(blob);
    }

    pub fn prepend(&mut self, blob: Arc<Blob>) {
        self.0.insert(0, blob);
    }

    pub fn size(&self) -> u64 {
        self.0.iter().map(|blob| blob.size()).sum()
    }

    pub fn write_to(&self, out: &mut dyn Write, budget: &Budget) -> Result<(), Unreadable> {
        for blob in &self.0 {
            blob.write_to(out, budget)?;
        }
        Ok(())
    }

    /// Says where the batch was written. Its large blobs leave memory, and are read from there when needed.
    pub fn settle(&self, source: Arc<dyn ByteSource>, mut offset: u64) {
        for blob in &self.0 {
            let mut extent = blob.extent();
            if extent.length > SMALL {
                extent.source = source.clone();
                extent.offset = offset;
            }
            offset += extent.length;
        }
    }
}

impl FromIterator<Arc<Blob>> for Batch {
    fn from_iter<I: IntoIterator<Item = Arc<Blob>>>(blobs: I) -> Self {
        Self(blobs.into_iter().collect())
    }
}
