//! The ways to sum one connected part, and the choice between them.
//!
//! To add a method, write a [`Planner`] in a file of its own and list it in [`METHODS`].

mod cases;
mod choice;
mod classes;
mod frontier;
mod graphs;
mod matrices;
mod order;
mod patterns;
mod permutations;
mod tabulate;
mod tensors;
mod terms;
mod threads;
mod transfer;

pub use terms::estimate as estimate_terms;

use rustc_hash::FxHashMap;

use super::model::Model;
use super::reduce::reduce;
use crate::algebra::{Expansion, Expr, Poly, Result, expand};
use crate::budget::Budget;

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

/// What a method is told before it plans, in a [`Plan`]'s kind of cost.
#[derive(Clone, Copy)]
pub struct Contest {
    pub to_beat: f64,
    /// The most that it may spend on planning.
    pub effort: f64,
}

impl Contest {
    /// How long to plan, given a plan's cost so far: a share of what may be saved. The further behind a plan is,
    /// the less likely it is to win.
    fn allowance(self, cost: f64, share: f64) -> f64 {
        let stake = if cost <= self.to_beat { cost } else { self.to_beat * (self.to_beat / cost).cbrt() };
        self.effort.min(share * stake)
    }
}

/// Gives `None` for a part that the method does not suit.
pub type Planner = for<'a> fn(&'a Model<'a>, Contest, &'a Budget) -> Result<Option<Plan<'a>>>;

pub struct Method {
    pub plan: Planner,
    /// Whether it is worth asking again, with more effort allowed.
    gains_by_effort: bool,
}

/// Those that are quick to plan come first, and the first wins a tie.
pub const METHODS: &[Method] = &[
    Method { plan: terms::plan, gains_by_effort: false },
    Method { plan: graphs::separators::plan, gains_by_effort: false },
    Method { plan: graphs::join::plan, gains_by_effort: false },
    Method { plan: graphs::independent::plan, gains_by_effort: false },
    Method { plan: permutations::seating::plan, gains_by_effort: true },
    Method { plan: permutations::rooks::plan, gains_by_effort: true },
    Method { plan: tensors::plan, gains_by_effort: true },
    Method { plan: graphs::palettes::plan, gains_by_effort: true },
    Method { plan: graphs::sweep::plan, gains_by_effort: true },
    Method { plan: matrices::plan, gains_by_effort: true },
    Method { plan: patterns::plan, gains_by_effort: false },
    Method { plan: cases::plan, gains_by_effort: true },
];

pub fn sum(model: Model, budget: &Budget) -> Result<Expansion> {
    // Methods that take a part to pieces come back here.
    stacker::maybe_grow(256 << 10, 4 << 20, || sum_by(model, &|part| choice::sum_part(part, budget), budget))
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
