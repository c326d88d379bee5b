//! Constraint propagation: domains are narrowed to a fixed point, and a trail undoes that on backtracking.

use std::collections::VecDeque;

use num_traits::{Signed, ToPrimitive};
use rustc_hash::FxHashMap;

use super::bits::{Bits, ValueList};
use super::bounds::Bounds;
use super::cage::Combinations;
use super::domains::Domains;
use super::factor::{Atom, Factor};
use super::ids::{IdList, VarId};
use super::matching::Matching;
use super::network::{Constraint, Network};
use super::total::Total;
use crate::algebra::{Comparison, Result};
use crate::budget::Budget;

/// A factor with more open variables than this is only checked, since narrowing them takes quadratic time.
const MOST_OPEN: usize = 16;
/// The most looks at one term of a comparison, to narrow one variable.
const MOST_PROBES: usize = 4096;
/// The most visits to a group between two looks for Hall sets.
const LONGEST_PAUSE: u32 = 256;
/// With fewer open members, a group that cannot be filled shows it after a few choices.
const FEWEST_TO_MATCH: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ConstraintStatus {
    Off,
    Live,
    /// The constraint is entailed: it holds whatever the open variables take.
    Settled,
}

/// A change, with what is needed to undo it.
enum TrailEntry<B> {
    Domain(VarId, B),
    Removal(VarId, usize),
    Status(usize, ConstraintStatus),
    Chosen(usize),
}

/// The domains at one node of a search, and the means to narrow and restore them.
pub struct Propagator<B> {
    pub domains: Domains<B>,
    pub status: Vec<ConstraintStatus>,
    /// This holds each variable's weighted degree (wdeg): the number of its constraints, plus the conflicts that they
    /// have had.
    pub weighted_degree: Vec<u64>,
    /// The steps taken so far, which a caller may bound.
    pub work: u64,
    /// The values that no choice has singled out.
    unchosen: B,
    trail: Vec<TrailEntry<B>>,
    newly_fixed: Vec<VarId>,
    queue: VecDeque<usize>,
    queued: Vec<bool>,
    /// For each group, this holds the visits until the next look for Hall sets, and the length of that pause.
    pauses: Vec<(u32, u32)>,
    /// The last matching of each large group, by the group's index.
    matchings: FxHashMap<usize, Matching>,
}

impl<B: Bits> Propagator<B> {
    /// Makes a propagator in which every constraint starts switched off.
    pub fn new(network: &Network<B>, scale: ValueList, budget: &Budget) -> Result<Self> {
        let vars = network.groups_of.len();
        let constraints = network.constraints.len();
        budget.reserve(vars.saturating_mul(scale.len() / 8))?;
        let all = B::range(scale.len(), 0, scale.len());
        let of = (0..vars).map(|_| budget.spend(1 + scale.len() / 512).map(|()| all.clone()));
        Ok(Self {
            domains: Domains { of: of.collect::<std::result::Result<_, _>>()?, scale },
            status: vec![ConstraintStatus::Off; constraints],
            weighted_degree: (0..vars).map(|var| 1 + network.constraints_of(var).count() as u64).collect(),
            work: 0,
            unchosen: all,
            trail: Vec::with_capacity(4 * vars + 2 * constraints),
            newly_fixed: Vec::new(),
            queue: VecDeque::with_capacity(constraints),
            queued: vec![false; constraints],
            pauses: vec![(1, 1); constraints],
            matchings: FxHashMap::default(),
        })
    }

    pub fn is_fixed(&self, var: VarId) -> bool {
        self.domains.of[var].is_single()
    }

    /// Returns a point to which [`Propagator::undo`] can return.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        self.newly_fixed.clear();
        for constraint in self.queue.drain(..) {
            self.queued[constraint] = false;
        }
        for change in self.trail.drain(mark..).rev() {
            match change {
                TrailEntry::Domain(var, old) => self.domains.of[var] = old,
                TrailEntry::Removal(var, value) => self.domains.of[var].flip(value),
                TrailEntry::Status(constraint, old) => self.status[constraint] = old,
                TrailEntry::Chosen(value) => self.unchosen.flip(value),
            }
        }
    }

    #[inline]
    pub fn spend(&mut self, steps: usize, budget: &Budget) -> Result<()> {
        let steps = steps.saturating_mul(1 + self.unchosen.words().len() / 4);
        self.work += steps as u64;
        Ok(budget.spend(steps)?)
    }

    pub fn set_status(&mut self, constraint: usize, status: ConstraintStatus) {
        let old = std::mem::replace(&mut self.status[constraint], status);
        self.trail.push(TrailEntry::Status(constraint, old));
    }

    /// Makes a constraint hold, from the next [`Propagator::propagate`] on.
    pub fn switch_on(&mut self, network: &Network<B>, index: usize) {
        self.set_status(index, ConstraintStatus::Live);
        let constraint = &network.constraints[index];
        if let Some(vars) = constraint.factor.as_distinct() {
            self.newly_fixed.extend(vars.iter().filter(|&&var| self.domains.of[var].is_single()));
        }
        if constraint.factor.is_boolean() {
            self.enqueue(index);
        }
    }

    /// Notes that a choice has set this value apart from its [`Propagator::twins`].
    pub fn single_out(&mut self, value: usize) {
        if self.unchosen.contains(value) {
            self.unchosen.flip(value);
            self.trail.push(TrailEntry::Chosen(value));
        }
    }

    /// Returns the values that can be swapped with this one in any solution, itself included.
    pub fn twins(&self, network: &Network<B>, value: usize) -> B {
        if !self.unchosen.contains(value) {
            return self.domains.single(value);
        }
        let mut twins = self.unchosen.clone();
        for &index in network.asymmetric.iter().filter(|&&index| self.status[index] != ConstraintStatus::Off)
        {
            let constraint = &network.constraints[index];
            if constraint.is_ordered || twins.is_single() {
                return self.domains.single(value);
            }
            for set in &network.sets[constraint.sets.clone()] {
                twins = if set.contains(value) { twins.and(set) } else { twins.minus(set) };
            }
        }
        twins
    }

    /// Gives the variable one of its values, and propagates. Returns false on a contradiction.
    pub fn choose(
        &mut self,
        network: &Network<B>,
        var: VarId,
        value: usize,
        budget: &Budget,
    ) -> Result<bool> {
        self.single_out(value);
        Ok(self.narrow(network, var, self.domains.single(value)) && self.propagate(network, budget)?)
    }

    /// Takes one value from the variable, but not its twins, and propagates. Returns false on a contradiction.
    pub fn refuse(
        &mut self,
        network: &Network<B>,
        var: VarId,
        value: usize,
        budget: &Budget,
    ) -> Result<bool> {
        self.single_out(value);
        Ok(self.remove(network, var, value) && self.propagate(network, budget)?)
    }

    /// Takes values from the variable, and propagates. Returns false on a contradiction.
    pub fn exclude(&mut self, network: &Network<B>, var: VarId, values: &B, budget: &Budget) -> Result<bool> {
        let left = self.domains.of[var].clone().minus(values);
        Ok(self.narrow(network, var, left) && self.propagate(network, budget)?)
    }

    /// Narrows domains until no constraint has more to say. Returns false on a contradiction.
    pub fn propagate(&mut self, network: &Network<B>, budget: &Budget) -> Result<bool> {
        let mut revisions = 0usize;
        let failed = loop {
            if let Some(var) = self.newly_fixed.pop() {
                if let Some(group) = self.take_from_neighbours(network, var, budget)? {
                    break group;
                }
            } else if let Some(index) = self.queue.pop_front() {
                self.queued[index] = false;
                let constraint = &network.constraints[index];
                revisions += usize::from(constraint.is_ordered);
                if constraint.is_ordered && self.goes_in_circles(network, revisions, budget)? {
                    break index;
                }
                self.spend(constraint.size, budget)?;
                let consistent = match &constraint.factor {
                    Factor::Atom(Atom::Distinct(vars)) => self.revise_group(network, index, vars, budget)?,
                    Factor::Atom(Atom::Compare(how, total))
                        if let Some(bounds) = self.domains.total_bounds(total) =>
                    {
                        match bounds.verdict(*how) {
                            Some(holds) => {
                                self.set_status(index, ConstraintStatus::Settled);
                                holds
                            }
                            None => match self.revise_cage(network, constraint, *how, total, budget)? {
                                Some(consistent) => consistent,
                                None => self.revise_terms(network, *how, total, bounds, budget)?,
                            },
                        }
                    }
                    _ => self.revise(network, index, constraint, budget)?,
                };
                if !consistent {
                    break index;
                }
            } else {
                return Ok(true);
            }
        };
        for &var in &network.constraints[failed].scope {
            self.weighted_degree[var] += 1;
        }
        Ok(false)
    }

    fn enqueue(&mut self, constraint: usize) {
        if self.status[constraint] == ConstraintStatus::Live
            && !std::mem::replace(&mut self.queued[constraint], true)
        {
            self.queue.push_back(constraint);
        }
    }

    /// Replaces the variable's domain by a subset of it. Returns false where that is empty.
    #[inline]
    fn narrow(&mut self, network: &Network<B>, var: VarId, domain: B) -> bool {
        if domain.is_empty() {
            return false;
        }
        if domain != self.domains.of[var] {
            let old = std::mem::replace(&mut self.domains.of[var], domain);
            self.trail.push(TrailEntry::Domain(var, old));
            self.announce(network, var);
        }
        true
    }

    /// Removes a value that is in the variable's domain. Returns false where it is the last.
    #[inline]
    fn remove(&mut self, network: &Network<B>, var: VarId, value: usize) -> bool {
        if self.is_fixed(var) {
            return false;
        }
        self.domains.of[var].flip(value);
        self.trail.push(TrailEntry::Removal(var, value));
        self.announce(network, var);
        true
    }

    #[inline]
    fn announce(&mut self, network: &Network<B>, var: VarId) {
        if self.is_fixed(var) {
            self.newly_fixed.push(var);
        }
        for &constraint in &network.watchers_of[var] {
            self.enqueue(constraint);
        }
    }

    /// Takes a fixed variable's value from those that differ from it. Returns the group that fails, if any.
    fn take_from_neighbours(
        &mut self,
        network: &Network<B>,
        var: VarId,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        let value = self.domains.of[var].lowest();
        self.spend(2 * network.pairs_of[var].len(), budget)?;
        for &(other, pair) in &network.pairs_of[var] {
            if self.domains.of[other as usize].contains(value)
                && self.status[pair as usize] == ConstraintStatus::Live
                && !self.remove(network, other as usize, value)
            {
                return Ok(Some(pair as usize));
            }
        }
        for &group in &network.larger_groups_of[var] {
            if self.status[group] != ConstraintStatus::Live {
                continue;
            }
            let members = &network.constraints[group].scope;
            self.spend(members.len(), budget)?;
            for &other in members {
                if self.domains.of[other].contains(value)
                    && other != var
                    && !self.remove(network, other, value)
                {
                    return Ok(Some(group));
                }
            }
        }
        Ok(None)
    }

    fn revise(
        &mut self,
        network: &Network<B>,
        index: usize,
        constraint: &Constraint<B>,
        budget: &Budget,
    ) -> Result<bool> {
        let Constraint { factor, scope, size, .. } = constraint;
        let open = scope.iter().filter(|&&var| !self.is_fixed(var)).count();
        let verdict = match self.domains.truth(factor) {
            None if open == 0 => Some(factor.holds(&|atom| self.domains.test(atom) == Some(true), budget)?),
            verdict => verdict,
        };
        if let Some(holds) = verdict {
            self.set_status(index, ConstraintStatus::Settled);
            return Ok(holds);
        }
        for &var in scope.iter().filter(|_| open <= MOST_OPEN) {
            if !self.is_fixed(var) {
                self.spend(*size, budget)?;
                let support = self.domains.support(factor, true, var);
                if !self.narrow(network, var, support) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Keeps each term of a comparison within what the others leave room for. `bounds` is that of the total.
    fn revise_terms(
        &mut self,
        network: &Network<B>,
        how: Comparison,
        total: &Total<Factor<B>>,
        bounds: Bounds,
        budget: &Budget,
    ) -> Result<bool> {
        // Narrowing waits for the end, since `bounds` must stay the sum of the terms' bounds.
        let mut narrower = Vec::new();
        for (coefficient, term) in &total.terms {
            let share = |domains: &Domains<B>| domains.term_bounds(term)?.scaled(coefficient.to_i128()?);
            let Some(own) = share(&self.domains).filter(|own| own.low < own.high) else { continue };
            let Some(rest) = bounds.without(own) else { continue };
            let fails_at =
                |end| rest.plus(Bounds::point(end)).and_then(|sum| sum.verdict(how)) == Some(false);
            let is_tight = |own: Bounds| {
                fails_at(own.low) || fails_at(own.high) || how == Comparison::Unequal && rest.low == rest.high
            };
            if !is_tight(own) {
                continue;
            }
            let mut vars = IdList::new();
            term.push_variables(&mut vars);
            for var in vars {
                let mut probes = MOST_PROBES;
                let verdict = |domains: &Domains<B>| {
                    let own = share(domains)?;
                    if is_tight(own) { rest.plus(own)?.verdict(how) } else { Some(true) }
                };
                narrower.push((var, self.domains.sift(var, &verdict, &mut probes)));
                self.spend((MOST_PROBES - probes) * (2 + term.size()), budget)?;
            }
        }
        Ok(narrower.into_iter().all(|(var, kept)| self.narrow(network, var, kept.and(&self.domains.of[var]))))
    }

    /// Narrows a sum of variables that all differ by its combinations. Returns `None` if it is no such sum, or has too
    /// many.
    fn revise_cage(
        &mut self,
        network: &Network<B>,
        constraint: &Constraint<B>,
        how: Comparison,
        total: &Total<Factor<B>>,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let is_on = |group: &usize| self.status[*group] != ConstraintStatus::Off;
        let groups: IdList = constraint.enclosing.iter().copied().filter(is_on).collect();
        let Some(constant) = total.constant.to_i64().filter(|&n| n != i64::MIN && !groups.is_empty()) else {
            return Ok(None);
        };
        let (how, target) =
            if total.terms[0].0.is_positive() { (how, -constant) } else { (how.mirrored(), constant) };
        let found = Combinations::of(&constraint.scope, how, target, &self.domains);
        self.spend(found.as_ref().map_or(Combinations::<B>::MOST_STEPS, |found| found.steps), budget)?;
        let Some(Combinations { open, used, needed, .. }) = found else { return Ok(None) };
        let mut others = groups
            .iter()
            .flat_map(|&group| &network.constraints[group].scope)
            .filter(|var| !open.contains(var));
        Ok(Some(
            open.iter().all(|&var| self.narrow(network, var, self.domains.of[var].clone().and(&used)))
                && (needed.is_empty()
                    || others
                        .all(|&var| self.narrow(network, var, self.domains.of[var].clone().minus(&needed)))),
        ))
    }

    fn revise_group(
        &mut self,
        network: &Network<B>,
        index: usize,
        vars: &[VarId],
        budget: &Budget,
    ) -> Result<bool> {
        let mut once = self.domains.none();
        let mut twice = self.domains.none();
        let mut open = 0;
        for domain in vars.iter().map(|&var| &self.domains.of[var]).filter(|domain| !domain.is_single()) {
            twice = twice.or(&once.clone().and(domain));
            once = once.or(domain);
            open += 1;
        }
        let values = once.len();
        if values < open {
            return Ok(false);
        }
        if open >= FEWEST_TO_MATCH
            && !self.matchings.entry(index).or_default().mend(vars, &self.domains, budget)?
        {
            return Ok(false);
        }
        // With no value to spare, one that fits in a single place must go there.
        let lonely = once.minus(&twice);
        if values == open && !lonely.is_empty() {
            return Ok(vars.iter().all(|&var| {
                let own = self.domains.of[var].clone().and(&lonely);
                own.is_empty() || own.is_single() && self.narrow(network, var, own)
            }));
        }
        let (wait, pause) = self.pauses[index];
        if open < 4 || wait > 0 {
            self.pauses[index].0 -= u32::from(open >= 4);
            return Ok(true);
        }
        let before = self.mark();
        let consistent = self.use_hall_sets(network, vars, open, budget)?;
        let pause =
            if consistent && self.mark() == before { LONGEST_PAUSE.min(2 * pause + 1) } else { pause / 4 };
        self.pauses[index] = (pause, pause);
        Ok(consistent)
    }

    /// Applies Hall's rule: where n variables are confined to one's n values, the others cannot have those values.
    fn use_hall_sets(
        &mut self,
        network: &Network<B>,
        vars: &[VarId],
        open: usize,
        budget: &Budget,
    ) -> Result<bool> {
        for &var in vars {
            let values = self.domains.of[var].clone();
            if !(2..open).contains(&values.len()) {
                continue;
            }
            self.spend(vars.len(), budget)?;
            let confined = vars.iter().filter(|&&other| self.domains.of[other].is_subset(&values)).count();
            if confined > values.len() {
                return Ok(false);
            }
            for &other in vars.iter().filter(|_| confined == values.len()) {
                let outside = self.domains.of[other].clone().minus(&values);
                if !outside.is_empty() {
                    self.narrow(network, other, outside);
                }
            }
        }
        Ok(true)
    }
}
