//! Sums, counts and solutions of a product as it stands.
//!
//! An expression is compiled into a [`model`] of [`formula`]s. For a sum, [`reduce`] cuts the model into
//! independent parts, and each goes to the cheapest of the [`methods`]. Solutions come from [`search`].

mod cliques;
mod equal;
mod formula;
mod methods;
mod model;
mod reduce;
mod search;
mod solver;
#[cfg(test)]
mod tests;

pub use cliques::{Group, all_different_groups};
pub use equal::equal;
pub use formula::{Atom, Formula};
pub use solver::{Solver, clash, trace_search};

use crate::algebra::{Domain, Expansion, Expr, Result, Var};
use crate::budget::Budget;
use model::Model;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tally {
    pub solutions: Expansion,
    pub sum: Expansion,
}

/// Adds up `expr` over all values of the variables `over`. Its other variables remain in the result.
pub fn sum(expr: &Expr, over: &[Var], domain: &Domain, budget: &Budget) -> Result<Expansion> {
    methods::sum(Model::compile(expr, over, domain, budget)?, budget)
}

/// Like [`sum`], with 1 in place of every value that is not 0.
pub fn count(expr: &Expr, over: &[Var], domain: &Domain, budget: &Budget) -> Result<Expansion> {
    methods::sum(Model::compile(expr, over, domain, budget)?.indicator()?, budget)
}

/// Both [`count`] and [`sum`].
pub fn tally(expr: &Expr, over: &[Var], domain: &Domain, budget: &Budget) -> Result<Tally> {
    let model = Model::compile(expr, over, domain, budget)?;
    if model.is_boolean() {
        let sum = methods::sum(model, budget)?;
        return Ok(Tally { solutions: sum.clone(), sum });
    }
    let solutions = methods::sum(model.clone().indicator()?, budget)?;
    let sum = if solutions.len() == 0 { solutions.clone() } else { methods::sum(model, budget)? };
    Ok(Tally { solutions, sum })
}

/// Formulas that all hold just where `expr` is not 0. They number the variables as `vars` does.
pub fn conditions(expr: &Expr, vars: &[Var], domain: &Domain, budget: &Budget) -> Result<Vec<Formula>> {
    Ok(Model::compile(expr, vars, domain, budget)?.indicator()?.factors)
}
