//! A session: the names in force, and the log of statements that made them.
//!
//! It does no I/O and has no clock. A front end passes in [`Files`], a [`Journal`], a monitor and a [`Host`].

mod binding;
mod claims;
mod continuation;
mod corrections;
mod definitions;
mod draft;
mod editing;
mod exporting;
mod files;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod host;
mod lesson;
mod listing;
mod log;
mod numbers;
mod pipe;
mod recording;
mod replay;
mod replies;
mod requests;
mod run;
mod saving;
mod scene;
mod state;
mod store;
mod surroundings;
#[cfg(test)]
pub mod testing;

pub use draft::{Draft, Step};
#[cfg(all(unix, feature = "files"))]
pub use files::Stamp;
pub use files::{FileKind, Files, Journal, Writing, names_for_copy};
pub use host::{Host, TUTORIAL_IS_ELSEWHERE};
pub use lesson::{Attempt, Ruling};
pub use replay::Replay;
pub use run::{Script, Status};
pub use scene::{Scene, Scenes};
pub use state::Session;
pub use store::{
    Batch, ByteSource, Entry, FileError, HEADER_SIZE, MAGIC, Role, StoreError, Unreadable, check_header,
    failed, header, unless_lost,
};
