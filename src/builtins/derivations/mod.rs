//! Showing the work.

mod commands;
mod details;
mod rows;
mod showing;
mod subsets;
mod sums;

pub use rows::CHAPTER;
