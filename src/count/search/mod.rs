//! Counts by backtracking search with propagation, for a domain whose values can be listed.

mod bitboards;
mod counter;
mod limits;
mod readings;
mod residue;

pub use counter::sum;
