//! The ways to sum one connected part, and the choice between them.
//!
//! To add a method, write a [`Method`] in a file of its own and list it in [`METHODS`].

mod cases;
mod classes;
mod order;
mod patterns;
mod terms;

pub use terms::estimate as estimate_terms;

use super::model::Model;
use super::reduce::reduce;
use super::search;
use crate::algebra::{Expansion, Expr, Limit, MathError, Poly, Result, expand};
use crate::budget::Budget;

/// A method's offer to sum a part.
pub struct Plan<'a> {
    /// The time that it expects to take, very roughly in nanoseconds.
    pub cost: f64,
    pub run: Box<dyn FnOnce() -> Result<Expansion> + 'a>,
}

/// Gives `None` for a part that the method does not suit.
pub type Method = for<'a> fn(&'a Model<'a>, &'a Budget) -> Result<Option<Plan<'a>>>;

/// The first wins a tie.
pub const METHODS: &[Method] = &[patterns::plan, terms::plan, cases::plan];

/// What a search may cost before any plan is made: this much, and this much more for each atom.
const FIRST_TRY: (f64, f64) = (200_000.0, 500.0);
/// The share of the best plan's cost that a second search may take.
const SECOND_TRY: f64 = 0.25;

pub fn sum(model: Model, budget: &Budget) -> Result<Expansion> {
    sum_by(model, &|part| sum_part(part, budget), budget)
}

/// Reduces the model, and multiplies the sums of its parts.
pub fn sum_by(
    model: Model,
    sum_part: &dyn Fn(&Model) -> Result<Expansion>,
    budget: &Budget,
) -> Result<Expansion> {
    let (vars, domain) = (model.vars.clone(), model.domain);
    let Some(mut reduced) = reduce(model, budget)?.filter(|r| !r.powers.contains_key(&Poly::zero())) else {
        return Ok(Expansion::default());
    };
    let mut open = Vec::new();
    for part in &reduced.parts {
        let sum = sum_part(part)?;
        match sum.as_poly() {
            Some(poly) if poly.is_zero() => return Ok(sum),
            Some(poly) => *reduced.powers.entry(poly).or_default() += 1,
            None => open.push(sum),
        }
    }
    let scale = reduced.powers.iter().try_fold(Poly::one(), |product, (base, &exponent)| {
        product.times(&base.pow(&exponent.into(), budget)?, budget)
    })?;
    let outside = Expr::product(reduced.outside.iter().map(|factor| factor.to_expr(&vars)));
    open.push(Expansion::constant(scale));
    open.iter().try_fold(expand(&outside, domain, budget)?, |product, sum| product.times(sum, budget))
}

/// Nothing foretells what a search will cost, so it is tried for a while, before and after planning.
fn sum_part(part: &Model, budget: &Budget) -> Result<Expansion> {
    let first_try = FIRST_TRY.0 + FIRST_TRY.1 * part.size() as f64;
    if let Some(sum) = search::sum(part, first_try, budget)? {
        return Ok(sum);
    }
    let plans = METHODS.iter().map(|plan| plan(part, budget)).collect::<Result<Vec<_>>>()?;
    let best = plans.into_iter().flatten().min_by(|a, b| a.cost.total_cmp(&b.cost));
    let second_try = best.as_ref().map_or(f64::INFINITY, |plan| plan.cost * SECOND_TRY);
    if second_try > first_try
        && let Some(sum) = search::sum(part, second_try, budget)?
    {
        return Ok(sum);
    }
    (best.ok_or(MathError::TooLarge(Limit::PAIRS))?.run)()
}
