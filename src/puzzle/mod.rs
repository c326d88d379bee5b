//! The puzzle workshop. It knows clues by their numbers, and nothing of names.

mod cnf;
mod generate;
mod implication;
mod instance;
mod minimize;
mod reason;
mod suggest;

pub use cnf::cnf;
pub use generate::{
    Generated, LARGEST_SIZE, MOST_CATEGORIES, Phrasing, PuzzleRequest, Random, Scenario, generate,
};
pub use implication::Entailment;
pub use instance::Puzzle;
pub use minimize::minimize;
pub use reason::{Fact, Grade, GridItem, GridLayout, Inference, ItemSet, Reasoning, Technique, explain};
pub use suggest::{ProposedClue, suggest};
