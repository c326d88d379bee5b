//! Methods for the part of a product that is a graph: factors that only ask whether two variables are equal.

pub mod hard_core;
pub mod independent;
pub mod join;
mod kinds;
mod multiplier;
mod partition;
pub mod separators;
mod skeleton;
pub mod small;
pub mod sweep;
#[cfg(test)]
mod tests;
pub mod twins;
mod weights;
