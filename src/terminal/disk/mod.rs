//! Everything that touches the disk: the files that statements name, journals and autosaves.

mod autosave;
mod files;
mod handle;
mod journal;
mod polled;
mod replacement;

pub use autosave::{Autosaves, state_folder};
pub use files::{resolve, session};
pub use journal::attach;
