//! The front end for a computer with a terminal.

mod autosave;
mod cli;
mod console;
mod prompt;

pub use cli::main;
