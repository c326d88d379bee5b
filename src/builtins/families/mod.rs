//! The functions that run through ranges, and the arithmetic of indices.

mod rows;
mod table;

pub use rows::CHAPTER;
