//! A session as bytes. `docs/internals/session-format.md` describes the format.
//!
//! `stored` and `shown` hold the stored types. `pack` turns entries into frames, and `reader` and `unpack`
//! turn them back, through `v1` and `v2` for a file of an earlier version.

mod blob;
mod entry;
mod error;
mod frames;
mod history;
mod pack;
mod pack_math;
mod pack_value;
mod reader;
mod shown;
mod stored;
mod unpack;
mod unpack_math;
mod unpack_value;
mod v1;
mod v2;
mod wire;

pub use blob::{Batch, Blob, ByteSource, SMALL, unless_lost};
pub use entry::{Entry, Kept, Release, Role};
pub use error::{FileError, StoreError, failed};
pub use frames::{HEADER_SIZE, MAGIC, check_header, header};
pub use history::{Amendment, History, Revision};
pub use pack::Packer;
pub use reader::{Saved, read, replies};
pub use wire::Unreadable;
