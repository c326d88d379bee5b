//! Sums, counts and solutions.

mod commands;
mod rows;
mod solutions;
mod sums;

pub use rows::CHAPTER;
pub use solutions::{Factors, HowMany, as_expression};
