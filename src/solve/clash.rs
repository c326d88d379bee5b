//! Why there is no solution: a minimal unsatisfiable subset of the factors.

use super::solver::Solver;
use crate::algebra::{Domain, Expr, Result, unless_out_of_steps};
use crate::budget::Budget;

/// A list of some of the optional factors, ascending.
pub struct Clash {
    pub factors: Vec<usize>,
    /// This tells whether it is known that none can be left out.
    pub is_minimal: bool,
}

/// Returns a minimal set of the `optional` factors that has no solution together with the `fixed` ones. All of them
/// together must have none. Where the steps of the budget run out, it is the smallest such set so far.
pub fn clash(fixed: &[Expr], optional: &[Expr], domain: &Domain, budget: &Budget) -> Result<Clash> {
    // The needed factors clash with the `first` few. The last of the fewest that do is needed too.
    let mut needed = Vec::new();
    let mut first = optional.len();
    let mut shrink = || {
        let mut solver =
            Solver::with_clues(&Expr::product(fixed.iter().cloned()), optional, &[], domain, budget)?;
        let mut stride = 1;
        while first > 0 {
            let fewer = first.saturating_sub(stride);
            solver.switch_on(&needed.iter().copied().chain(0..fewer).collect::<Vec<_>>());
            if !solver.is_satisfiable(budget)? {
                first = fewer;
                stride *= 2;
            } else if first - fewer > 1 {
                stride = (first - fewer) / 2;
            } else {
                needed.push(fewer);
                first = fewer;
                stride = 1;
            }
        }
        Ok(())
    };
    let is_minimal = unless_out_of_steps(shrink())?.is_some();
    Ok(Clash { factors: (0..first).chain(needed.into_iter().rev()).collect(), is_minimal })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::{Operand, Var};

    #[test]
    fn one_that_is_cut_short_still_clashes() {
        let differ = |a: u64, b: u64| {
            Expr::same(&Operand::Var(Var::Sigma(a)), &Operand::Var(Var::Sigma(b))).complement()
        };
        let ring = (0..301).map(|i| differ(i, (i + 1) % 301));
        let edges = Vec::from_iter(ring.chain((400..450).map(|i| differ(i, i + 1))));
        let domain = Domain::up_to(2);
        let found = |steps| clash(&[], &edges, &domain, &Budget::unlimited().allowing(steps)).unwrap();
        let whole = found(u64::MAX);
        let cut = found(20_000);
        assert!(whole.is_minimal && whole.factors == Vec::from_iter(0..301));
        assert!(!cut.is_minimal && cut.factors.starts_with(&whole.factors));
    }
}
