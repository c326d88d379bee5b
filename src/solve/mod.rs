//! Decides: whether a product has a solution, which solutions it has, and why it has none.

mod backtrack;
mod clash;
mod decision;
mod learner;
mod search;
mod solver;

pub use backtrack::Backtracker;
pub use clash::clash;
pub use solver::{Solver, can_hold};
