//! Puts the steps of a solution into sentences, with the puzzle's own words.

mod arguments;
mod clauses;
mod comparing;
mod knowledge;
mod passage;
mod rivals;
mod speakers;
mod squares;
mod steps;
mod sums;
mod teller;

pub use teller::Narrator;
