//! What a computer gives a session, whatever its front end: a disk, a clock and memory.

pub mod disk;
mod memory;
mod process;

#[cfg(feature = "terminal")]
pub use memory::{STACK, allow_stack};
pub use process::Process;
