//! What a counting method is asked, and what it answers.

use crate::algebra::{Expansion, Result};
use crate::budget::Budget;
use crate::constraint::Model;

/// A method's offer to sum a part.
pub struct Plan<'a> {
    pub name: &'static str,
    /// The time that it expects to take, very roughly in nanoseconds.
    pub cost: f64,
    pub run: Box<dyn FnOnce() -> Result<Expansion> + 'a>,
}

impl<'a> Plan<'a> {
    pub fn new(name: &'static str, cost: f64, run: impl FnOnce() -> Result<Expansion> + 'a) -> Self {
        Self { name, cost, run: Box::new(run) }
    }
}

/// What a method is told before it plans. Costs are rough nanoseconds, as in a [`Plan`].
#[derive(Clone, Copy)]
pub struct Context {
    /// The cost of the best plan so far.
    pub to_beat: f64,
    /// The most that the method may spend on planning.
    pub effort: f64,
    pub portfolio: &'static dyn Portfolio,
}

impl Context {
    /// How long to plan, given a plan's cost so far: a share of what may be saved. The further behind a plan is,
    /// the less likely it is to win.
    pub fn allowance(self, cost: f64, share: f64) -> f64 {
        let stake = if cost <= self.to_beat { cost } else { self.to_beat * (self.to_beat / cost).cbrt() };
        self.effort.min(share * stake)
    }
}

/// A method's entry point, which gives `None` for a part that the method does not suit.
pub type Planner = for<'a> fn(&'a Model<'a>, Context, &'a Budget) -> Result<Option<Plan<'a>>>;

/// All the methods together, to which a method hands back the pieces that it cuts a part into.
pub trait Portfolio {
    fn sum(&self, model: Model, budget: &Budget) -> Result<Expansion>;

    /// The cost of the cheapest plan for the part, if any beats the context.
    fn cost(&self, part: &Model, context: Context, budget: &Budget) -> Result<Option<f64>>;
}
