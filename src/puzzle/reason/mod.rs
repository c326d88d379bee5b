//! Solves a puzzle as a person would: the easiest technique first, on a logic grid.
//!
//! `facts` is what a grid can say, and `grid` holds the marks and their log. `techniques` and `readings` fill it in,
//! from each `clue` as a `table` or a `tally`, and `standstill` gets further where they cannot. `grounds` finds what a
//! mark rests on. That much is enough for `grading`.
//!
//! To explain, `walkthrough` asks again and again which positive fact is the easiest to reach. `proof` works back from
//! it to what was told before, with `fit` for two clues at once, and `steps` drops what the answer does not need and
//! groups the rest.

mod clue;
mod facts;
mod fit;
mod grading;
mod grid;
mod grounds;
mod inference;
mod proof;
mod readings;
mod standstill;
mod steps;
mod table;
mod tally;
mod techniques;
#[cfg(test)]
mod tests;
mod walkthrough;

pub use clue::ReadClue;
pub use facts::{Fact, Grade, GridItem, GridLayout, ItemSet};
pub use fit::Fit;
pub use grading::{Grading, grade, is_solved_by};
pub use inference::{Alias, Inference, Premise, Step, Technique};
pub use tally::{OpenBounds, Summand, Tally};
pub use walkthrough::{Inquiry, Reasoning, explain};
