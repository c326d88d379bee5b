//! Why there is no solution: a minimal unsatisfiable subset of the factors.

use super::solver::Solver;
use crate::algebra::{Domain, Expr, Result};
use crate::budget::Budget;

/// A minimal set of the `optional` factors that has no solution together with the `fixed` ones, ascending.
/// It is empty if the fixed ones alone have none, and also if all together have one.
pub fn clash(fixed: &[Expr], optional: &[Expr], domain: &Domain, budget: &Budget) -> Result<Vec<usize>> {
    let mut solver =
        Solver::with_clues(&Expr::product(fixed.iter().cloned()), optional, &[], domain, budget)?;
    let mut clashes = |needed: &[usize], first: usize| {
        solver.switch_on(&needed.iter().copied().chain(0..first).collect::<Vec<_>>());
        solver.is_satisfiable(budget).map(|satisfiable| !satisfiable)
    };
    // The needed factors clash with the `first` few. The last of the fewest that do is needed too.
    let (mut needed, mut first) = (Vec::new(), optional.len());
    if !clashes(&needed, first)? {
        return Ok(needed);
    }
    let mut stride = 1;
    while first > 0 {
        let fewer = first.saturating_sub(stride);
        if clashes(&needed, fewer)? {
            (first, stride) = (fewer, 2 * stride);
        } else if first - fewer > 1 {
            stride = (first - fewer) / 2;
        } else {
            needed.push(fewer);
            (first, stride) = (fewer, 1);
        }
    }
    needed.reverse();
    Ok(needed)
}
