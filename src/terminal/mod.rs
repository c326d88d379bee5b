//! The front end for a computer with a disk and a terminal.

mod cli;
mod console;
pub mod disk;
mod prompt;

pub use cli::main;
