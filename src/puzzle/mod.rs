//! The puzzle workshop. It knows clues by their numbers, and nothing of names.

mod generate;
mod implication;
mod instance;
mod minimize;
mod reason;
mod suggest;

pub use generate::{ClueKind, PuzzleRequest, Random, generate};
pub use implication::Entailment;
pub use instance::Puzzle;
pub use minimize::minimize;
pub use reason::{
    Alias, Fact, Fit, Grade, Grading, GridItem, GridLayout, Inference, Inquiry, ItemSet, OpenBounds, Premise,
    Reasoning, Step, Summand, Tally, Technique, explain, grade,
};
pub use suggest::suggest;
