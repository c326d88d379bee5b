//! Derivations as data: each step is one named rule applied at one marked place.
//!
//! Rules propose a [`Rewrite`](rewrite::Rewrite), a method decides which comes next, and the
//! [`Board`](board::Board) applies it and keeps the steps that were asked for.

mod board;
mod contraction;
mod factorwise;
mod multiply;
mod rewrite;
mod rule;
mod simplify;
mod subsets;
mod summation;
mod sweep;
#[cfg(test)]
mod tests;
mod tidy;

use num_bigint::BigInt;

pub use contraction::trace_contraction;
pub use factorwise::expand_steps;
pub use multiply::trace;
pub use rewrite::flatten;
pub use rule::{Detail, Rule};
pub use simplify::{simplify, trace_simplify};
pub use subsets::trace_subsets;

use crate::algebra::{Expr, Place};

/// Which steps to keep.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Window {
    /// The number of the first, counting from 1.
    pub from: usize,
    pub steps: usize,
}

impl Window {
    pub const ALL: Self = Self { from: 1, steps: usize::MAX };
}

#[derive(Debug, Clone)]
pub struct Step {
    pub rule: Rule,
    pub detail: Detail,
    /// In `before`.
    pub place: Place,
    pub before: Expr,
    pub after: Expr,
    /// How many steps were left out just before this one.
    pub skipped: usize,
}

#[derive(Debug, Clone)]
pub struct Derivation {
    pub steps: Vec<Step>,
    pub result: Expr,
    pub omitted: Omitted,
    /// Empty except for inclusion and exclusion.
    pub table: Vec<SubsetRow>,
}

/// What lies between the last step that was kept, or the start, and the result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Omitted {
    Nothing,
    /// This many steps, which another window would show.
    Steps(usize),
    /// More than this many steps, which another window would show.
    MoreThan(usize),
    /// This many steps, perhaps 0, and then lines too long to show in any window.
    TooLong(usize),
}

/// What all subsets of one size contribute to a sum.
#[derive(Debug, Clone)]
pub struct SubsetRow {
    pub size: usize,
    pub subsets: BigInt,
    /// With its sign.
    pub contribution: Expr,
}
