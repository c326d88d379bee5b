//! Sums, counts and solutions.

mod clash;
mod commands;
mod factors;
mod rows;
mod solutions;
mod sums;

pub use factors::Factors;
pub use rows::CHAPTER;
pub use solutions::{HowMany, as_expression};
pub use sums::summed;
