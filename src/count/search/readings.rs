//! Finds the sums such as `Price(x)` in a comparison, which ask which member of a group has some value.
//!
//! One question settles such a sum, where giving each member a value would take all their orders.

use rustc_hash::FxHashMap;

use crate::constraint::{Atom, Bits, Constraint, IdList, Network, VarId};

/// With fewer members than this, their orders are few.
const FEWEST_HOLDERS: usize = 4;

/// What the members are held against.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Var(VarId),
    Value(usize),
}

pub struct Reading {
    subject: Subject,
    /// These variables are in groups, so that one with the value takes it from many others.
    holders: IdList,
}

/// What a search does next.
#[derive(Clone, Copy)]
pub enum Step {
    /// It gives this variable each of its values.
    Fix(VarId),
    /// It asks whether this variable has this value.
    Ask(VarId, usize),
}

/// Returns the readings in a constraint.
pub fn of<B: Bits>(constraint: &Constraint<B>, network: &Network<B>) -> Vec<Reading> {
    let mut readings: Vec<Reading> = Vec::new();
    if !constraint.has_comparison
        || constraint.scope.iter().all(|&var| network.larger_groups_of[var].is_empty())
    {
        return readings;
    }
    let mut places = FxHashMap::default();
    let mut add = |subject, holder| {
        let place = *places.entry(subject).or_insert(readings.len());
        if place == readings.len() {
            readings.push(Reading { subject, holders: IdList::new() });
        }
        readings[place].holders.push(holder);
    };
    constraint.factor.for_each_inner_atom(&mut |atom| match *atom {
        Atom::Same(a, b) => {
            add(Subject::Var(a), b);
            add(Subject::Var(b), a);
        }
        Atom::Within(var, ref set) if set.is_single() => add(Subject::Value(set.lowest()), var),
        _ => {}
    });
    readings.retain(|Reading { holders, .. }| {
        let is_grouped = |&var: &VarId| !network.larger_groups_of[var].is_empty();
        holders.len() >= FEWEST_HOLDERS && holders.iter().all(is_grouped)
    });
    readings
}

impl Reading {
    /// Returns what brings it nearer to being settled, or `None` where it is.
    pub fn next_step<B: Bits>(&self, domains: &[B]) -> Option<Step> {
        let value = match self.subject {
            Subject::Var(var) if !domains[var].is_single() => return Some(Step::Fix(var)),
            Subject::Var(var) => domains[var].lowest(),
            Subject::Value(value) => value,
        };
        let may_hold = |&&var: &&VarId| domains[var].contains(value) && !domains[var].is_single();
        self.holders.iter().find(may_hold).map(|&var| Step::Ask(var, value))
    }
}
