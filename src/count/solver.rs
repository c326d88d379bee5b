//! Solutions, and the reasons why there are none.

use std::ops::ControlFlow;

use num_bigint::BigInt;
use num_traits::Zero;

use super::formula::{Atom, Formula, Id};
use super::methods;
use super::model::{Compiler, Model, indicators};
use super::search::{self, Search};
use crate::algebra::{Domain, Expr, Result, ValueSet, Var};
use crate::budget::Budget;

/// The solutions of an expression, as the values of some variables.
///
/// The expression's other variables are projected away: they need only have some values that fit.
pub struct Solver {
    search: Box<dyn Search>,
    shown: Vec<Id>,
}

impl Solver {
    pub fn new(expr: &Expr, vars: &[Var], domain: &Domain, budget: &Budget) -> Result<Self> {
        Self::with_clues(expr, &[], vars, domain, budget)
    }

    /// A solver for `expr` times any choice of the `clues`, which start switched off.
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
        Ok(Self { search: search::compile(compiler.vars.len(), values, &factors, &clues, budget)?, shown })
    }

    /// From now on just these clues hold.
    pub fn switch_on(&mut self, clues: &[usize]) {
        self.search.switch_on(clues);
    }

    pub fn is_satisfiable(&mut self, budget: &Budget) -> Result<bool> {
        self.search.is_satisfiable(budget)
    }

    /// Visits the solutions in lexicographic order. True if it came to their end.
    pub fn each(
        &mut self,
        budget: &Budget,
        mut visit: impl FnMut(&[i64]) -> ControlFlow<()>,
    ) -> Result<bool> {
        self.search.each(&self.shown, &mut visit, budget)
    }

    /// The lexicographically first solution, and whether it is the only one.
    pub fn first(&mut self, budget: &Budget) -> Result<Option<(Vec<i64>, bool)>> {
        self.search.first(&self.shown, budget)
    }

    /// For each variable, the values that it takes in some solution.
    pub fn possible(&mut self, budget: &Budget) -> Result<Vec<ValueSet>> {
        self.search.possible(&self.shown, budget)
    }
}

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

/// A value that was tried, and the number of solutions that it leaves.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Trial {
    pub var: Var,
    pub value: i64,
    pub solutions: BigInt,
}

/// Solves by counting: each variable in turn keeps the first value that leaves some solutions.
pub fn trace_search(expr: &Expr, vars: &[Var], domain: &Domain, budget: &Budget) -> Result<Vec<Trial>> {
    let values = domain.listed("solving")?;
    let mut compiler = Compiler::new(domain, budget);
    let ids = compiler.declare(vars)?;
    let factors = indicators(compiler.factors(expr)?)?;
    let mut model = Model { summed: compiler.vars.len(), vars: compiler.vars, factors, domain };
    let mut trials = Vec::new();
    'vars: for (var, id) in vars.iter().zip(ids) {
        for &value in &values {
            model.factors.push(Formula::Atom(Atom::Within(id, ValueSet::of([value]))));
            let count = methods::sum(model.clone(), budget)?;
            let solutions = count.as_poly().and_then(|count| count.as_int()).unwrap_or_default();
            let leaves_some = !solutions.is_zero();
            trials.push(Trial { var: var.clone(), value, solutions });
            if leaves_some {
                continue 'vars;
            }
            model.factors.pop();
        }
        break;
    }
    Ok(trials)
}
