//! The solver as the rest of the program sees it: expressions go in, and values come out.

use std::ops::ControlFlow;

use super::backtrack::Backtracker;
use super::search::Search;
use crate::algebra::{Domain, Expr, Result, ValueSet, Var};
use crate::budget::Budget;
use crate::constraint::{Compiler, Factor, ValueList, VarId, WideBits, indicators};

/// The solutions of an expression, as the values of some variables.
///
/// The expression's other variables are projected away: they need only have some values that fit.
pub struct Solver {
    search: Box<dyn Search>,
    shown: Vec<VarId>,
}

impl Solver {
    pub fn new(expr: &Expr, vars: &[Var], domain: &Domain, budget: &Budget) -> Result<Self> {
        Self::with_clues(expr, &[], vars, domain, budget)
    }

    /// Makes a solver for `expr` times any choice of the `clues`, which start switched off.
    pub fn with_clues(
        expr: &Expr,
        clues: &[Expr],
        vars: &[Var],
        domain: &Domain,
        budget: &Budget,
    ) -> Result<Self> {
        let values = domain.listed("solving")?;
        let mut compiler = Compiler::new(domain, budget);
        let shown = compiler.declare(vars)?;
        let factors = indicators(compiler.factors(expr)?)?;
        let clues =
            clues.iter().map(|clue| indicators(compiler.factors(clue)?)).collect::<Result<Vec<_>>>()?;
        Ok(Self { search: compile(compiler.vars.len(), values, factors, clues, budget)?, shown })
    }

    /// Makes just these clues hold from now on.
    pub fn switch_on(&mut self, clues: &[usize]) {
        self.search.switch_on(clues);
    }

    pub fn is_satisfiable(&mut self, budget: &Budget) -> Result<bool> {
        self.search.is_satisfiable(budget)
    }

    /// Visits the solutions in lexicographic order. Returns true if it came to their end.
    pub fn each(
        &mut self,
        budget: &Budget,
        mut visit: impl FnMut(&[i64]) -> ControlFlow<()>,
    ) -> Result<bool> {
        self.search.each(&self.shown, &mut visit, budget)
    }

    /// Returns a solution, and whether it is the only one.
    pub fn any(&mut self, budget: &Budget) -> Result<Option<(Vec<i64>, bool)>> {
        self.search.any(&self.shown, budget)
    }

    /// Returns the lexicographically first solution, and whether it is the only one.
    pub fn first(&mut self, budget: &Budget) -> Result<Option<(Vec<i64>, bool)>> {
        Ok(match self.any(budget)? {
            Some((_, false)) => self.least(budget)?.map(|first| (first, false)),
            only => only,
        })
    }

    /// Returns the lexicographically first solution.
    pub fn least(&mut self, budget: &Budget) -> Result<Option<Vec<i64>>> {
        let mut first = None;
        self.each(budget, |solution| {
            first = Some(solution.to_vec());
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    /// Returns for each variable, the values that it takes in some solution.
    pub fn possible(&mut self, budget: &Budget) -> Result<Vec<ValueSet>> {
        self.search.possible(&self.shown, budget)
    }
}

/// Makes a search in which `factors` always hold. Each of the `clues` is a product too, and starts switched off.
fn compile(
    vars: usize,
    values: Vec<i64>,
    factors: Vec<Factor>,
    clues: Vec<Vec<Factor>>,
    budget: &Budget,
) -> Result<Box<dyn Search>> {
    let scale = ValueList::new(values);
    Ok(match scale.len() {
        ..=64 => {
            Box::new(Backtracker::<u64>::new(vars, scale, &factors, &clues, budget)?.helped(factors, clues))
        }
        // Clauses have a literal for each value, and with so many the learner only holds the search up.
        _ => Box::new(Backtracker::<WideBits>::new(vars, scale, &factors, &clues, budget)?),
    })
}

/// Tells whether the factors, which are all 0 or 1, can hold together with these `values` for `vars` variables.
pub fn can_hold(vars: usize, values: Vec<i64>, factors: &[Factor], budget: &Budget) -> Result<bool> {
    compile(vars, values, factors.to_vec(), Vec::new(), budget)?.is_satisfiable(budget)
}
