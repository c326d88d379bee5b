//! The only module that knows bincode.

use std::io;

use serde::{Deserialize, Serialize};

use crate::budget::Stop;

/// This says why bytes did not give what they should hold.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("damaged")]
    Damaged,
    #[error(transparent)]
    Stopped(#[from] Stop),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub fn encode(value: &impl Serialize, out: &mut Vec<u8>) {
    // The stored types always serialize, and a vector takes every write.
    let _ = bincode::serde::encode_into_std_write(value, out, bincode::config::standard());
}

/// A decoder reads values one after another.
pub struct Decoder<'a>(&'a [u8]);

impl<'a> Decoder<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// Reads a value. A stored type must borrow its text. For a `String`, bincode allocates whatever length a forged
    /// file claims.
    pub fn take<T: Deserialize<'a>>(&mut self) -> Result<T, Unreadable> {
        let (value, used) = bincode::serde::borrow_decode_from_slice(self.0, bincode::config::standard())
            .map_err(|_| Unreadable::Damaged)?;
        self.0 = &self.0[used..];
        Ok(value)
    }

    pub fn is_done(&self) -> bool {
        self.0.is_empty()
    }

    pub fn finish(self) -> Result<(), Unreadable> {
        if self.is_done() { Ok(()) } else { Err(Unreadable::Damaged) }
    }
}

/// Converts every item, or gives `None`.
pub fn all<S, T>(stored: Vec<S>, unpack: impl FnMut(S) -> Option<T>) -> Option<Vec<T>> {
    stored.into_iter().map(unpack).collect()
}
