//! The ways to sum one connected part, and the choice between them.
//!
//! To add a method, write a [`Method`] in a file of its own and list it in [`METHODS`].

mod cases;
mod classes;
mod graphs;
mod order;
mod patterns;
mod tensors;
mod terms;
mod threads;

pub use terms::estimate as estimate_terms;

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::model::Model;
use super::reduce::reduce;
use super::search;
use crate::algebra::{Expansion, Expr, Limit, MathError, Poly, Result, expand};
use crate::budget::{Budget, MethodUsed};

/// A method's offer to sum a part.
pub struct Plan<'a> {
    pub name: &'static str,
    /// The time that it expects to take, very roughly in nanoseconds.
    pub cost: f64,
    pub run: Box<dyn FnOnce() -> Result<Expansion> + 'a>,
}

impl<'a> Plan<'a> {
    fn new(name: &'static str, cost: f64, run: impl FnOnce() -> Result<Expansion> + 'a) -> Self {
        Self { name, cost, run: Box::new(run) }
    }
}

/// Gives `None` for a part that the method does not suit. It is told the cost to beat, so as not to plan for longer.
pub type Method = for<'a> fn(&'a Model<'a>, f64, &'a Budget) -> Result<Option<Plan<'a>>>;

/// Those that are quick to plan come first, and the first wins a tie.
pub const METHODS: &[Method] = &[
    terms::plan,
    graphs::separators::plan,
    graphs::join::plan,
    graphs::independent::plan,
    tensors::plan,
    graphs::palettes::plan,
    graphs::sweep::plan,
    patterns::plan,
    cases::plan,
];

/// A plan is taken without asking for others if it costs this much, and this much more for each variable.
const GOOD_ENOUGH: (f64, f64) = (400_000.0, 3000.0);

/// What a search may cost before any plan is made: this much, and this much more for each atom.
const FIRST_TRY: (f64, f64) = (200_000.0, 500.0);
/// What it may cost besides where groups use up every value, which suits propagation and makes wide tables.
const FIRST_TRY_OF_A_PUZZLE: f64 = 2e8;
/// The share of the best plan's cost that a second search may take.
const SECOND_TRY: f64 = 0.1;

/// What more planning may save, where a plan costs this much so far. The further behind, the less likely it wins.
fn stake(cost: f64, to_beat: f64) -> f64 {
    if cost <= to_beat { cost } else { to_beat * (to_beat / cost).cbrt() }
}

pub fn sum(model: Model, budget: &Budget) -> Result<Expansion> {
    // Methods that take a part to pieces come back here.
    stacker::maybe_grow(256 << 10, 4 << 20, || sum_by(model, &|part| sum_part(part, budget), budget))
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
    let scale = product(&reduced.powers, budget)?;
    let outside = Expr::product(reduced.outside.iter().map(|factor| factor.to_expr(&vars)));
    open.push(Expansion::constant(scale));
    open.iter().try_fold(expand(&outside, domain, budget)?, |product, sum| product.times(sum, budget))
}

fn product(powers: &FxHashMap<Poly, usize>, budget: &Budget) -> Result<Poly> {
    powers.iter().try_fold(Poly::one(), |product, (base, &exponent)| {
        product.times(&base.pow(&exponent.into(), budget)?, budget)
    })
}

fn cheapest<'a>(part: &'a Model<'a>, mut to_beat: f64, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    let mut best = None;
    for method in METHODS {
        if let Some(plan) =
            method(part, to_beat, budget)?.filter(|plan| plan.cost < to_beat || best.is_none())
        {
            to_beat = to_beat.min(plan.cost);
            best = Some(plan);
        }
        if best.is_some() && to_beat <= GOOD_ENOUGH.0 + GOOD_ENOUGH.1 * part.vars.len() as f64 {
            break;
        }
    }
    Ok(best)
}

/// Whether the groups that use up every value have a member for every variable, and k is more than a graph's few.
fn is_puzzle(part: &Model) -> bool {
    let k = part.domain.size().and_then(|k| k.to_usize()).filter(|&k| k > 3);
    let sizes = part.factors.iter().filter_map(|factor| Some(factor.as_distinct()?.len()));
    sizes.filter(|&size| Some(size) == k).sum::<usize>() >= part.vars.len()
}

/// Nothing foretells what a search will cost, so it is tried for a while, before and after planning.
fn sum_part(part: &Model, budget: &Budget) -> Result<Expansion> {
    let head_start = if is_puzzle(part) { FIRST_TRY_OF_A_PUZZLE } else { 0.0 };
    let first_try = FIRST_TRY.0 + FIRST_TRY.1 * part.size() as f64 + head_start;
    let note = |name| budget.methods().push(MethodUsed { name, variables: part.vars.len() });
    if let Some(sum) = search::sum(part, first_try, budget)? {
        note("search");
        return Ok(sum);
    }
    let best = cheapest(part, f64::INFINITY, budget)?;
    let second_try = best.as_ref().map_or(f64::INFINITY, |plan| plan.cost * SECOND_TRY);
    if second_try > first_try
        && let Some(sum) = search::sum(part, second_try, budget)?
    {
        note("search");
        return Ok(sum);
    }
    let plan = best.ok_or(MathError::TooLarge(Limit::PAIRS))?;
    note(plan.name);
    (plan.run)()
}
