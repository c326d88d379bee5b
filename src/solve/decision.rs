//! One fork of a search.

use crate::algebra::Result;
use crate::budget::Budget;
use crate::constraint::{Bits, ConstraintStatus, Network, Propagator, VarId};

/// Once a choice has failed, a variable with more values than this is halved, if a constraint goes by their order.
const MOST_TRIED_IN_TURN: usize = 64;

/// What a variable is given, and how to take that back.
pub struct Decision {
    pub var: VarId,
    pub value: usize,
    /// This tells whether it is given all the values up to that one. None of them has a twin then.
    pub is_half: bool,
    pub mark: usize,
    /// All variables before this place were fixed.
    pub place: usize,
}

impl Decision {
    /// Makes a decision for the `wanted` value, or else the lowest.
    pub fn new<B: Bits>(
        propagator: &Propagator<B>,
        network: &Network<B>,
        var: VarId,
        wanted: Option<usize>,
        place: usize,
        has_failed: bool,
    ) -> Self {
        let domain = &propagator.domains.of[var];
        let is_ordered = |&index: &usize| {
            network.constraints[index].is_ordered && propagator.status[index] == ConstraintStatus::Live
        };
        let is_half = has_failed
            && domain.len() > MOST_TRIED_IN_TURN
            && network.watchers_of[var].iter().any(is_ordered);
        let value = match is_half {
            true => domain.lowest().midpoint(domain.highest()),
            false => wanted.unwrap_or_else(|| domain.lowest()),
        };
        Self { var, value, is_half, mark: propagator.mark(), place }
    }

    /// Returns into about how many branches the search falls here. Values that are twins make one.
    pub fn branches<B: Bits>(&self, propagator: &Propagator<B>, network: &Network<B>) -> usize {
        match self.is_half {
            true => 2,
            false => {
                1 + propagator.domains.of[self.var]
                    .clone()
                    .minus(&propagator.twins(network, self.value))
                    .len()
            }
        }
    }

    /// Takes the decision. Returns false on a contradiction.
    pub fn take<B: Bits>(
        &self,
        propagator: &mut Propagator<B>,
        network: &Network<B>,
        budget: &Budget,
    ) -> Result<bool> {
        let k = propagator.domains.scale.len();
        match self.is_half {
            true => propagator.exclude(network, self.var, &B::range(k, self.value + 1, k), budget),
            false => propagator.choose(network, self.var, self.value, budget),
        }
    }

    /// Goes the other way. Returns false on a contradiction.
    pub fn take_the_rest<B: Bits>(
        &self,
        propagator: &mut Propagator<B>,
        network: &Network<B>,
        budget: &Budget,
    ) -> Result<bool> {
        let k = propagator.domains.scale.len();
        match self.is_half {
            true => propagator.exclude(network, self.var, &B::range(k, 0, self.value + 1), budget),
            false => propagator.refuse(network, self.var, self.value, budget),
        }
    }
}
