//! The functions that run through ranges, and the arithmetic of indices.

mod arithmetic;
mod rows;
mod table;

pub use rows::CHAPTER;
