//! The files that statements name, and the journals that keep sessions saved.

mod files;
mod handle;
// Only the prompt keeps a session saved as it goes.
#[cfg(feature = "terminal")]
mod journal;
mod polled;
mod replacement;

pub use files::session;
#[cfg(feature = "terminal")]
pub use {handle::Handle, journal::attach};
