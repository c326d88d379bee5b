//! Sums and counts of a product as it stands, with nothing multiplied out.
//!
//! [`reduce`] cuts a [`Model`] into independent parts, and each goes to the cheapest of the [`methods`], or to
//! [`search`].

mod agreement;
mod chromatic;
mod equal;
mod methods;
mod reduce;
mod search;
#[cfg(test)]
mod tests;
mod trace;
mod trees;
mod tutte;

pub use agreement::{Agreement, RoleOfK, agreement, at_stand_in, equal, holds_k, with_stand_in};
pub use chromatic::{chromatic_number, chromatic_polynomial};
pub use equal::{Numbered, equal_at_k};
pub use methods::{METHOD_NAMES, colourings};
pub use trace::trace_search;
pub use tutte::tutte;

use crate::algebra::{Domain, Expansion, Expr, Result, Var};
use crate::budget::Budget;
use crate::constraint::Model;

/// How many assignments make a product other than 0, and its sum over them.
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
