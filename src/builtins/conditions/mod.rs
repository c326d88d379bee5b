//! The functions that state a condition, and stay symbolic.

mod functions;
mod rows;
mod without;

pub use rows::CHAPTER;
