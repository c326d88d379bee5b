//! The framing of a session file: a header, and a length and a checksum before each statement's head.

use std::path::Path;

use super::error::StoreError;
use super::shown;
use super::stored::Head;
use super::wire::encode;
use crate::lang::Facts;

/// Like PNG's, it holds the bytes that a transfer as text would mangle.
pub const MAGIC: &[u8; 8] = b"\x89EKDS\r\n\x1a";
pub const VERSION: u32 = 3;
pub const HEADER_SIZE: u64 = 24;
/// A head's length and checksum take this many bytes.
pub const PREFIX_SIZE: usize = 8;

pub struct Header {
    pub version: u32,
    /// The file is promised to be this long, which is how a cut between two frames is noticed.
    /// There is no promise where the header is damaged.
    pub promised: Option<u64>,
}

pub fn header(promised: u64) -> Vec<u8> {
    header_of(VERSION, promised)
}

fn header_of(version: u32, promised: u64) -> Vec<u8> {
    let mut bytes = [&MAGIC[..], &version.to_le_bytes(), &promised.to_le_bytes()].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Reads a header. The version is looked at before the checksum, since a newer one may lay out the rest otherwise.
pub fn check_header(bytes: &[u8], path: &Path) -> Result<Header, StoreError> {
    let rest = bytes.strip_prefix(MAGIC).ok_or_else(|| StoreError::NotASession(path.into()))?;
    let Some((version, rest)) = rest.split_first_chunk() else {
        return Ok(Header { version: VERSION, promised: None });
    };
    let version = u32::from_le_bytes(*version);
    if version > VERSION {
        return Err(StoreError::Newer { path: path.into(), version, newest: VERSION });
    }
    let promised = rest.first_chunk().map(|length| u64::from_le_bytes(*length));
    Ok(Header {
        version,
        promised: promised.filter(|&length| bytes.starts_with(&header_of(version, length))),
    })
}

/// Encodes a head and its facts. They hold only typed text and what is made from it, so their length fits four bytes.
pub fn framed(head: &Head, facts: &Facts) -> Vec<u8> {
    let mut bytes = vec![0; PREFIX_SIZE];
    encode(head, &mut bytes);
    shown::pack_facts(facts, &mut bytes);
    let (prefix, payload) = bytes.split_at_mut(PREFIX_SIZE);
    prefix[..4].copy_from_slice(&(payload.len() as u32).to_le_bytes());
    prefix[4..].copy_from_slice(&crc32fast::hash(payload).to_le_bytes());
    bytes
}

/// Returns the length and the checksum of the head that follows.
pub fn digest([a, b, c, d, checksum @ ..]: [u8; PREFIX_SIZE]) -> (u64, u32) {
    (u32::from_le_bytes([a, b, c, d]).into(), u32::from_le_bytes(checksum))
}
