//! Counts by backtracking search with propagation, for a domain whose values can be listed.

mod bitboards;
mod counter;
mod limits;

pub use counter::sum;
