//! The ways to sum one connected part, and the choice between them.
//!
//! To add a method, write a [`plan::Planner`] in a file of its own and list it in [`choice::METHODS`].

mod cases;
mod choice;
mod classes;
mod extrapolation;
mod frontier;
mod graphs;
mod interpolation;
mod matrices;
mod order;
mod patterns;
mod permutations;
pub mod plan;
mod runs;
mod substitution;
mod tabulate;
mod tensors;
mod terms;
mod threads;
mod totals;
mod transfer;

#[cfg(test)]
pub use choice::{AllMethods, METHODS};
pub use choice::{METHOD_NAMES, colourings, edge_constraints, sum};
pub use order::PrimalGraph;
pub use terms::estimate as estimate_terms;
