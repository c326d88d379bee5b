//! Explaining, making and printing puzzles.

mod explain;
mod generate;
mod known;
mod narrator;
mod rows;
mod sheet;
mod workshop;

pub use rows::CHAPTER;
pub use sheet::blank_sheet;
