//! A pipe that a statement reads as it comes, in memory that does not grow with it.

use std::io::{self, Read};

/// A session keeps what came through a pipe only up to this size.
const MOST_KEPT: usize = 4 << 20;
const BYTES_AT_ONCE: usize = 64 << 10;

pub struct Pipe {
    source: Box<dyn Read>,
    kept: Vec<u8>,
    /// This many bytes came before those that are kept.
    dropped: u64,
}

impl Pipe {
    pub fn new(source: Box<dyn Read>) -> Self {
        Self { source, kept: Vec::new(), dropped: 0 }
    }

    /// Returns some of the bytes from an offset on, or none at the end. All before the offset must have been read.
    pub fn read_from(&mut self, offset: u64) -> io::Result<Vec<u8>> {
        let start = offset.checked_sub(self.dropped).ok_or_else(already_read)? as usize;
        if start < self.kept.len() {
            return Ok(self.kept[start..].to_vec());
        }
        let mut new = vec![0; BYTES_AT_ONCE];
        let count = self.source.read(&mut new)?;
        new.truncate(count);
        if self.dropped > 0 || self.kept.len() + count > MOST_KEPT {
            self.dropped += (self.kept.len() + count) as u64;
            self.kept = Vec::new();
        } else {
            self.kept.extend(&new);
        }
        Ok(new)
    }

    /// Returns all that has come, if it is kept.
    pub fn whole(&self) -> Option<&[u8]> {
        (self.dropped == 0).then_some(&self.kept)
    }
}

pub fn already_read() -> io::Error {
    io::Error::other("it is a pipe, and what came through it has been read already. Put that in a file")
}
