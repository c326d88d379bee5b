//! The bytes of a session file: a header, then one checksummed frame of bincode for each statement.

use std::io;
use std::path::Path;

use super::StoreError;
use super::v1::Frame;

/// Like PNG's, it holds the bytes that a transfer as text would mangle.
pub const MAGIC: &[u8; 8] = b"\x89EKDS\r\n\x1a";
pub const VERSION: u32 = 1;
pub const HEADER_SIZE: u64 = 24;

/// `length` is how long the file is promised to be, which is how a cut between two frames is noticed.
pub fn header(length: u64) -> Vec<u8> {
    let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &length.to_le_bytes()].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// The promised length, or `None` where that part of the header is damaged.
pub fn check_header(bytes: &[u8], path: &Path) -> Result<Option<u64>, StoreError> {
    let rest = bytes.strip_prefix(MAGIC).ok_or_else(|| StoreError::NotASession(path.into()))?;
    let Some((version, rest)) = rest.split_first_chunk() else { return Ok(None) };
    if u32::from_le_bytes(*version) > VERSION {
        return Err(StoreError::Newer(path.into(), u32::from_le_bytes(*version)));
    }
    let length = rest.first_chunk().map(|length| u64::from_le_bytes(*length));
    Ok(length.filter(|&length| bytes.starts_with(&header(length))))
}

pub fn write(frame: &Frame, out: &mut Vec<u8>) -> io::Result<()> {
    let payload =
        bincode::serde::encode_to_vec(frame, bincode::config::standard()).map_err(io::Error::other)?;
    let length =
        u32::try_from(payload.len()).map_err(|_| io::Error::other("one statement takes more than 4 GiB"))?;
    out.extend(length.to_le_bytes());
    out.extend(crc32fast::hash(&payload).to_le_bytes());
    out.extend(payload);
    Ok(())
}

/// Each frame up to the first that is not sound, with the offset where it ends.
pub fn read(bytes: &[u8]) -> impl Iterator<Item = (Frame<'_>, u64)> {
    let mut rest = bytes.get(HEADER_SIZE as usize..).unwrap_or_default();
    std::iter::from_fn(move || {
        let (length, after) = rest.split_first_chunk()?;
        let (checksum, after) = after.split_first_chunk()?;
        let (payload, after) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        // A forger would mend the checksum, but a fuzzer cannot.
        if crc32fast::hash(payload) != u32::from_le_bytes(*checksum) && !cfg!(fuzzing) {
            return None;
        }
        // Strings are borrowed, so a forged length can never ask for more memory than the file has bytes.
        let (frame, used) =
            bincode::serde::borrow_decode_from_slice(payload, bincode::config::standard()).ok()?;
        rest = after;
        (used == payload.len()).then_some((frame, (bytes.len() - rest.len()) as u64))
    })
}
