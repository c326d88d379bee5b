//! Explaining, making and printing puzzles.

mod explain;
mod generate;
mod narrator;
mod rows;
mod sheet;
mod workshop;

pub use rows::CHAPTER;
