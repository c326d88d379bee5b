use std::ops::ControlFlow;

use crate::algebra::{Result, ValueSet};
use crate::budget::Budget;
use crate::constraint::VarId;

/// Questions about the solutions of one compiled product. Its factors are all 0 or 1.
///
/// An answer speaks of the `shown` variables only. The others need only have some values that fit.
pub trait Search {
    /// Makes just these of the optional clues hold from now on.
    fn switch_on(&mut self, clues: &[usize]);

    fn is_satisfiable(&mut self, budget: &Budget) -> Result<bool>;

    /// Returns a solution, and whether it is the only one.
    fn any(&mut self, shown: &[VarId], budget: &Budget) -> Result<Option<(Vec<i64>, bool)>>;

    /// Visits the solutions in lexicographic order. Returns true if it came to their end.
    fn each(
        &mut self,
        shown: &[VarId],
        visit: &mut dyn FnMut(&[i64]) -> ControlFlow<()>,
        budget: &Budget,
    ) -> Result<bool>;

    /// Returns the values that each variable takes in some solution.
    fn possible(&mut self, shown: &[VarId], budget: &Budget) -> Result<Vec<ValueSet>>;
}
