//! Showing the work.

mod commands;
mod rows;

pub use rows::CHAPTER;
