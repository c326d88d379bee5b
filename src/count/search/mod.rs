//! Backtracking search with propagation, for a domain whose values can be listed.

mod bits;
mod boards;
mod counter;
mod domains;
mod finder;
mod matching;
mod network;
mod state;

use std::ops::ControlFlow;

pub use counter::sum;

use super::formula::{Formula, Id};
use crate::algebra::{Result, ValueSet};
use crate::budget::Budget;
use bits::{Scale, Wide};
use finder::Finder;

/// Questions about the solutions of one compiled product. Its factors are all 0 or 1.
///
/// An answer speaks of the `shown` variables only. The others need only have some values that fit.
pub trait Search {
    /// From now on, just these of the optional clues hold.
    fn switch_on(&mut self, clues: &[usize]);

    fn is_satisfiable(&mut self, budget: &Budget) -> Result<bool>;

    /// The lexicographically first solution, and whether it is the only one.
    fn first(&mut self, shown: &[Id], budget: &Budget) -> Result<Option<(Vec<i64>, bool)>>;

    /// Visits the solutions in lexicographic order. True if it came to their end.
    fn each(
        &mut self,
        shown: &[Id],
        visit: &mut dyn FnMut(&[i64]) -> ControlFlow<()>,
        budget: &Budget,
    ) -> Result<bool>;

    /// The values that each variable takes in some solution.
    fn possible(&mut self, shown: &[Id], budget: &Budget) -> Result<Vec<ValueSet>>;
}

/// A search in which `factors` always hold. Each of the `clues` is a product too, and starts switched off.
pub fn compile(
    vars: usize,
    values: Vec<i64>,
    factors: &[Formula],
    clues: &[Vec<Formula>],
    budget: &Budget,
) -> Result<Box<dyn Search>> {
    let scale = Scale::new(values);
    Ok(match scale.len() {
        ..=64 => Box::new(Finder::<u64>::new(vars, scale, factors, clues, budget)?),
        _ => Box::new(Finder::<Wide>::new(vars, scale, factors, clues, budget)?),
    })
}
