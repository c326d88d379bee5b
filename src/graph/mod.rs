//! The graph as a value: its operations, its named families, and the product of `1 - δ` that it stands for.

mod bonds;
mod families;
mod isomorphism;
mod multigraph;
mod operations;
mod partition;
mod product;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

pub use bonds::{count_terms, expanded};
pub use families::Family;
pub use multigraph::{Coordinates, Edge, Graph, Places, edge_between, pair_count};
pub use product::{GraphFactors, edge_ends};
