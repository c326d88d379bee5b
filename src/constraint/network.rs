//! The constraints of a search, which never change once it starts.

use std::ops::Range;

use smallvec::SmallVec;

use super::bits::{Bits, ValueList};
use super::factor::{Atom, Factor};
use super::ids::IdList;
use crate::algebra::{Result, ValueSet};
use crate::budget::Budget;

/// A factor, with what propagation needs to know of it worked out once.
pub struct Constraint<B> {
    /// A factor that is not always 0 or 1 is a weight: it is counted with, and rules nothing out.
    pub factor: Factor<B>,
    pub scope: IdList,
    pub size: usize,
    /// This tells whether it reads a value as a number. A comparison that only adds up conditions does not.
    pub is_ordered: bool,
    pub has_comparison: bool,
    /// For a comparison of a plain sum, this holds the groups that have all its variables.
    pub enclosing: IdList,
    /// Where its sets are in [`Network::sets`].
    pub sets: Range<usize>,
}

/// The constraints, indexed by the variables that they watch.
pub struct Network<B> {
    pub constraints: Vec<Constraint<B>>,
    /// This holds each variable's `Distinct` constraints, which propagate as soon as it is fixed.
    pub groups_of: Vec<IdList>,
    /// The groups of two variables again, each with the other one, and the larger groups. Search reads these the most.
    pub pairs_of: Vec<SmallVec<[(u32, u32); 6]>>,
    pub larger_groups_of: Vec<IdList>,
    /// This holds each variable's watch list: the constraints to revise when it loses a value.
    pub watchers_of: Vec<IdList>,
    pub weights_of: Vec<IdList>,
    pub sets: Vec<B>,
    /// The constraints that tell values apart, by a set or by their order.
    pub asymmetric: Vec<usize>,
}

impl<B: Bits> Network<B> {
    pub fn new(vars: usize, factors: &[&Factor], scale: &ValueList, budget: &Budget) -> Result<Self> {
        let lists = || vec![IdList::new(); vars];
        let mut network = Self {
            constraints: Vec::with_capacity(factors.len()),
            groups_of: lists(),
            pairs_of: vec![SmallVec::new(); vars],
            larger_groups_of: lists(),
            watchers_of: lists(),
            weights_of: lists(),
            sets: Vec::new(),
            asymmetric: Vec::new(),
        };
        for factor in factors {
            budget.spend(factor.size().saturating_mul(1 + scale.len() / 512))?;
            network.add(factor.map(&|var| var, &|set: &ValueSet| scale.bits(set)));
        }
        for index in 0..factors.len() {
            network.constraints[index].enclosing = network.enclosing(&network.constraints[index], budget)?;
        }
        Ok(network)
    }

    fn enclosing(&self, constraint: &Constraint<B>, budget: &Budget) -> Result<IdList> {
        let Factor::Atom(Atom::Compare(_, total)) = &constraint.factor else { return Ok(IdList::new()) };
        let is_plain = total.is_plain();
        let [first, rest @ ..] = &constraint.scope[..] else { return Ok(IdList::new()) };
        budget.spend(self.groups_of[*first].len())?;
        let encloses = |group: &usize| {
            is_plain && rest.iter().all(|&var| self.groups_of[var].binary_search(group).is_ok())
        };
        Ok(self.groups_of[*first].iter().copied().filter(encloses).collect())
    }

    fn add(&mut self, factor: Factor<B>) {
        let index = self.constraints.len();
        let scope = factor.scope();
        let first_set = self.sets.len();
        let is_group = factor.as_distinct().is_some();
        for &var in &scope {
            if is_group {
                self.groups_of[var].push(index);
                match scope[..] {
                    [a, b] => self.pairs_of[var].push(((a + b - var) as u32, index as u32)),
                    _ => self.larger_groups_of[var].push(index),
                }
            }
            if !factor.is_boolean() {
                self.weights_of[var].push(index);
            } else if !is_group || scope.len() > 2 {
                self.watchers_of[var].push(index);
            }
        }
        let mut is_ordered = false;
        factor.for_each_inner_atom(&mut |atom| match atom {
            Atom::Within(_, set) => self.sets.push(set.clone()),
            Atom::Same(..) | Atom::Distinct(_) => {}
            Atom::Before(..) | Atom::Offset(..) => is_ordered = true,
            Atom::Compare(_, total) => total.walk(&mut |term| is_ordered |= term.as_value().is_some()),
        });
        let sets = first_set..self.sets.len();
        if is_ordered || !sets.is_empty() {
            self.asymmetric.push(index);
        }
        self.constraints.push(Constraint {
            size: factor.size(),
            has_comparison: factor.has_comparison(),
            enclosing: IdList::new(),
            factor,
            scope,
            is_ordered,
            sets,
        });
    }

    /// Returns the constraints on a variable. A large group comes twice.
    pub fn constraints_of(&self, var: usize) -> impl Iterator<Item = usize> {
        self.groups_of[var].iter().chain(&self.watchers_of[var]).chain(&self.weights_of[var]).copied()
    }
}
