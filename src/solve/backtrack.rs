//! Finds solutions by backtracking, with the dom/wdeg order of variables and with restarts.
//!
//! Where that takes long, it takes turns with a [`Learner`]. Neither wins everywhere: only backtracking sees that values
//! are interchangeable, or that a group has too few.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::cmp::Reverse;
use std::ops::{ControlFlow, Range};

use super::decision::Decision;
use super::learner::{Learner, Witness};
use super::search::Search;
use crate::algebra::{MathError, Result, ValueSet};
use crate::budget::Budget;
use crate::constraint::{
    Bits, Cnf, Factor, Network, Propagator, ValueList, VarId, implied_sums, with_maximal_groups,
};

/// How many variables compete for each choice, so that a large easy problem takes linear time.
const WINDOW: usize = 256;
/// The dead ends before the first restart. Each later run may meet twice as many.
const FIRST_RUN: usize = 100;
/// A run goes on while it is on course to end within so many times its dead ends.
const REACH: f64 = 16.0;
/// A run that covers less of its tree than this makes little headway.
const LITTLE: f64 = 0.01;
/// The dead ends after which a search in lexicographic order looks ahead before each step.
const PATIENCE: usize = 16;
/// The work on one question after which the learner joins in, for each literal that it must be given.
const WORK_ALONE: u64 = 5;
/// The least work of its first turn after a run with little headway, which settles most questions that suit it.
const FIRST_TURN: u64 = 600_000;

/// After a run, elimination gets one step for so much of its work.
const WORK_OF_AN_ELIMINATION: u64 = 200;

enum Help {
    /// The factors and the clues, which have not been needed as clauses yet.
    Waiting(Vec<Factor>, Vec<Vec<Factor>>),
    Ready(Box<Learner>),
    None,
}

/// A search over one network, which keeps its constraint weights from one question to the next.
pub struct Backtracker<B> {
    pub network: Network<B>,
    pub propagator: Propagator<B>,
    /// The number of constraints that always hold. They come first in the network, and then those of each clue.
    always: usize,
    clues: Vec<Range<usize>>,
    switched_on: Vec<usize>,
    order: Vec<VarId>,
    help: Help,
    /// The domains before any choice and with no clue, once a search has started from there. Clauses need no more.
    root: Option<Vec<B>>,
}

/// Which solution a search is to find.
enum Goal<'a, B> {
    Any,
    /// The second that the search meets. The first is stored in the cell.
    Second(&'a OnceCell<Witness>),
    /// Any solution will do, but values outside these sets are tried first.
    Unlike(&'a [B]),
}

impl<B: Bits> Backtracker<B> {
    pub fn new(
        vars: usize,
        scale: ValueList,
        factors: &[Factor],
        clues: &[Vec<Factor>],
        budget: &Budget,
    ) -> Result<Self> {
        let joined = with_maximal_groups(vars, factors, budget)?;
        let mut factors: Vec<&Factor> = joined.iter().map(AsRef::as_ref).collect();
        let implied = implied_sums(&factors, &scale.numbers, budget)?;
        factors.extend(&implied);
        let always = factors.len();
        let mut ranges = Vec::new();
        for clue in clues {
            ranges.push(factors.len()..factors.len() + clue.len());
            factors.extend(clue);
        }
        let network = Network::new(vars, &factors, &scale, budget)?;
        let propagator = Propagator::new(&network, scale, budget)?;
        let order = if vars > WINDOW { neighbours_together(&network) } else { (0..vars).collect() };
        Ok(Self {
            network,
            propagator,
            always,
            clues: ranges,
            switched_on: Vec::new(),
            order,
            help: Help::None,
            root: None,
        })
    }

    /// Lets a learner help. These are the factors and the clues that it was made with.
    pub fn helped(self, factors: Vec<Factor>, clues: Vec<Vec<Factor>>) -> Self {
        Self { help: Help::Waiting(factors, clues), ..self }
    }

    /// Forgets every choice, even those of a search that was cut short. Returns false on a contradiction.
    pub fn restart(&mut self, budget: &Budget) -> Result<bool> {
        self.propagator.undo(0);
        if self.propagator.domains.of.iter().any(B::is_empty) {
            return Ok(false);
        }
        let clues = self.switched_on.iter().filter_map(|&clue| self.clues.get(clue).cloned()).flatten();
        for index in (0..self.always).chain(clues) {
            self.propagator.switch_on(&self.network, index);
        }
        let is_consistent = self.propagator.propagate(&self.network, budget)?;
        if self.switched_on.is_empty() && self.root.is_none() && matches!(self.help, Help::Waiting(..)) {
            self.root = is_consistent.then(|| self.propagator.domains.of.clone());
        }
        Ok(is_consistent)
    }

    /// Tells whether the present state leads to a solution. Returns `None` if that takes more than `most_work`.
    pub fn probe(&mut self, most_work: u64, budget: &Budget) -> Result<Option<bool>> {
        Ok(self.find_within(&Goal::Any, most_work, budget)?.map(|found| found.is_some()))
    }

    /// Returns a solution that the present state leads to. The state stays as it is.
    fn find(&mut self, goal: &Goal<B>, budget: &Budget) -> Result<Option<Witness>> {
        Ok(self.find_within(goal, u64::MAX, budget)?.flatten())
    }

    fn find_within(
        &mut self,
        goal: &Goal<B>,
        most_work: u64,
        budget: &Budget,
    ) -> Result<Option<Option<Witness>>> {
        let start = self.propagator.mark();
        let first_work = self.propagator.work;
        let mut dead_ends = FIRST_RUN;
        let mut first_turn = FIRST_TURN;
        while self.propagator.work <= most_work {
            let before = self.propagator.work;
            let outcome = self.run(goal, dead_ends, most_work, budget)?;
            self.propagator.undo(start);
            let covered = match outcome {
                ControlFlow::Break(found) => return Ok(Some(found)),
                ControlFlow::Continue(covered) => covered,
            };
            let spent = self.propagator.work - first_work;
            let latest = self.propagator.work - before;
            let steps = (latest / WORK_OF_AN_ELIMINATION) as usize;
            if self.propagator.refutes_comparisons(&self.network, steps, budget)? {
                return Ok(Some(None));
            }
            let turn =
                if covered < LITTLE { latest.max(std::mem::take(&mut first_turn)) } else { latest / 4 };
            if self.is_helped(spent, budget)?
                && let Some(found) = self.learn(goal, turn, budget)?
            {
                return Ok(Some(found));
            }
            dead_ends = dead_ends.saturating_mul(2);
            self.order.sort_by_key(|&var| Reverse(self.propagator.weighted_degree[var]));
        }
        Ok(None)
    }

    /// Writes the clauses once a question has cost about as much as that will.
    fn is_helped(&mut self, spent: u64, budget: &Budget) -> Result<bool> {
        if let Help::Waiting(factors, clues) = &self.help {
            let values = &self.propagator.domains.scale.numbers;
            let literals = self
                .network
                .constraints
                .iter()
                .map(|constraint| constraint.size * values.len())
                .sum::<usize>();
            if spent > WORK_ALONE * literals as u64 {
                let joined = with_maximal_groups(self.order.len(), factors, budget)?;
                let joined: Vec<Factor> = joined.into_iter().map(Cow::into_owned).collect();
                let is_open =
                    |var: VarId, value| self.root.as_ref().is_none_or(|root| root[var].contains(value));
                self.help = match Cnf::new(self.order.len(), values.clone(), &is_open, &joined, clues, budget)
                {
                    Err(MathError::TooLarge(_)) => Help::None,
                    cnf => Help::Ready(Box::new(Learner::new(cnf?, values.len(), budget)?)),
                };
            }
        }
        Ok(matches!(self.help, Help::Ready(_)))
    }

    /// Gives the learner a turn. Returns `None` where it finds no answer within `work`.
    fn learn(&mut self, goal: &Goal<B>, work: u64, budget: &Budget) -> Result<Option<Option<Witness>>> {
        let start = self.propagator.mark();
        let first = if let Goal::Second(first) = goal { Some(first) } else { None };
        let unwanted = first.and_then(|first| first.get());
        let is_open = unwanted.is_some() || self.break_symmetry(budget)?;
        let found = match &mut self.help {
            Help::Ready(learner) if is_open => {
                learner.find(&self.propagator.domains.of, &self.switched_on, unwanted, work, budget)?
            }
            _ => Some(None),
        };
        self.propagator.undo(start);
        Ok(match (found, first.filter(|_| unwanted.is_none())) {
            (Some(Some(solution)), Some(first)) => first.set(solution).ok().and(None),
            (found, _) => found,
        })
    }

    /// Gives a value to each variable whose values are all interchangeable. Returns false on a contradiction.
    fn break_symmetry(&mut self, budget: &Budget) -> Result<bool> {
        while let Some(var) = self.most_urgent(&mut 0, budget)? {
            let value = self.propagator.domains.of[var].lowest();
            let twins = self.propagator.twins(&self.network, value);
            if !self.propagator.domains.of[var].is_subset(&twins) {
                break;
            }
            if !self.propagator.choose(&self.network, var, value, budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Searches until it knows the answer, or has met so many dead ends, or has done too much work. If it
    /// gives up, it tells what share of its tree it has covered.
    fn run(
        &mut self,
        goal: &Goal<B>,
        dead_ends: usize,
        most_work: u64,
        budget: &Budget,
    ) -> Result<ControlFlow<Option<Witness>, f64>> {
        // The first `fruitful` decisions lead to a solution that was passed over, so their twins may lead to
        // others.
        let mut fruitful = 0;
        let mut decisions = Vec::new();
        let mut place = 0;
        let mut consistent = true;
        // These are the shares of the whole tree that are done with, and that lie below the present node.
        let mut covered = 0.0;
        let mut share = 1.0;
        let mut failures = 0;
        while failures < dead_ends || (failures as f64) < REACH * covered * dead_ends as f64 {
            while consistent {
                if self.propagator.work > most_work {
                    return Ok(ControlFlow::Continue(covered));
                }
                let Some(var) = self.most_urgent(&mut place, budget)? else {
                    let solution: Witness = self.propagator.domains.of.iter().map(B::lowest).collect();
                    if matches!(goal, Goal::Second(first) if *first.get_or_init(|| solution.clone()) == solution)
                    {
                        fruitful = decisions.len();
                        break;
                    }
                    return Ok(ControlFlow::Break(Some(solution)));
                };
                let domain = &self.propagator.domains.of[var];
                let value = match goal {
                    Goal::Unlike(seen) => domain.clone().minus(&seen[var]).values().next(),
                    _ => None,
                };
                let decision =
                    Decision::new(&self.propagator, &self.network, var, value, place, failures > 0);
                let own = share / decision.branches(&self.propagator, &self.network) as f64;
                consistent = decision.take(&mut self.propagator, &self.network, budget)?;
                decisions.push((decision, share - own));
                share = own;
            }
            let Some((decision, rest)) = decisions.pop() else { return Ok(ControlFlow::Break(None)) };
            failures += 1;
            covered += share;
            share = rest;
            self.propagator.undo(decision.mark);
            place = decision.place;
            consistent = if decisions.len() < fruitful || decision.is_half {
                fruitful = fruitful.min(decisions.len());
                decision.take_the_rest(&mut self.propagator, &self.network, budget)?
            } else {
                let twins = self.propagator.twins(&self.network, decision.value);
                self.propagator.exclude(&self.network, decision.var, &twins, budget)?
            };
        }
        Ok(ControlFlow::Continue(covered))
    }

    /// Returns the open variable with the least dom/wdeg. Moves `place` past those that are fixed.
    fn most_urgent(&mut self, place: &mut usize, budget: &Budget) -> Result<Option<VarId>> {
        *place += self.order[*place..].iter().take_while(|&&var| self.propagator.is_fixed(var)).count();
        let window = &self.order[*place..self.order.len().min(*place + WINDOW)];
        self.propagator.spend(1 + window.len() / 4, budget)?;
        let mut best: Option<(VarId, u64, u64)> = None;
        // A variable with no more weight than this cannot win, even with only two values.
        let mut hopeless = 0;
        for &var in window {
            let weighted_degree = self.propagator.weighted_degree[var];
            if weighted_degree <= hopeless || self.propagator.is_fixed(var) {
                continue;
            }
            let size = self.propagator.domains.of[var].len() as u64;
            if best.is_none_or(|(_, best_size, best_degree)| size * best_degree < best_size * weighted_degree)
            {
                best = Some((var, size, weighted_degree));
                hopeless = 2 * weighted_degree / size;
            }
        }
        Ok(best.map(|(var, ..)| var))
    }

    /// Does as [`Backtracker::probe`] does, but first tries the last solution that was found.
    fn look_ahead(&mut self, witness: &mut Option<Witness>, budget: &Budget) -> Result<bool> {
        self.propagator.spend(self.order.len() / 4, budget)?;
        let fits =
            |known: &Witness| known.iter().zip(&self.propagator.domains.of).all(|(&v, d)| d.contains(v));
        if witness.as_ref().is_some_and(fits) {
            return Ok(true);
        }
        Ok(self.find(&Goal::Any, budget)?.map(|found| *witness = Some(found)).is_some())
    }

    fn hides_some(&self, shown: &[VarId]) -> bool {
        let mut hidden = vec![true; self.order.len()];
        for &var in shown.iter() {
            hidden[var] = false;
        }
        hidden.contains(&true)
    }
}

impl<B: Bits> Search for Backtracker<B> {
    fn switch_on(&mut self, clues: &[usize]) {
        self.switched_on = clues.to_vec();
    }

    fn is_satisfiable(&mut self, budget: &Budget) -> Result<bool> {
        Ok(self.restart(budget)? && self.find(&Goal::Any, budget)?.is_some())
    }

    fn any(&mut self, shown: &[VarId], budget: &Budget) -> Result<Option<(Vec<i64>, bool)>> {
        if self.hides_some(shown) {
            let mut solutions = Vec::new();
            let mut keep = |solution: &[i64]| {
                solutions.push(solution.to_vec());
                if solutions.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            let is_only = self.each(shown, &mut keep, budget)?;
            return Ok(solutions.into_iter().next().map(|first| (first, is_only)));
        }
        let first = OnceCell::new();
        let second = if self.restart(budget)? { self.find(&Goal::Second(&first), budget)? } else { None };
        let numbers = &self.propagator.domains.scale.numbers;
        Ok(first
            .get()
            .map(|found| (shown.iter().map(|&var| numbers[found[var]]).collect(), second.is_none())))
    }

    fn each(
        &mut self,
        shown: &[VarId],
        visit: &mut dyn FnMut(&[i64]) -> ControlFlow<()>,
        budget: &Budget,
    ) -> Result<bool> {
        let hides_some = self.hides_some(shown);
        let mut decisions = Vec::new();
        let mut place = 0;
        let mut dead_ends = 0;
        let mut witness = None;
        let mut row = Vec::new();
        let mut consistent = self.restart(budget)?;
        loop {
            place += shown[place..].iter().take_while(|&&var| self.propagator.is_fixed(var)).count();
            if consistent && (dead_ends > PATIENCE || hides_some && place == shown.len()) {
                consistent = self.look_ahead(&mut witness, budget)?;
            }
            self.propagator.spend(1, budget)?;
            if !consistent {
                dead_ends += 1;
            } else if let Some(&var) = shown.get(place) {
                let decision =
                    Decision::new(&self.propagator, &self.network, var, None, place, dead_ends > 0);
                consistent = decision.take(&mut self.propagator, &self.network, budget)?;
                decisions.push(decision);
                continue;
            } else {
                self.propagator.spend(shown.len(), budget)?;
                let domains = &self.propagator.domains;
                row.clear();
                row.extend(shown.iter().map(|&var| domains.scale.numbers[domains.of[var].lowest()]));
                if visit(&row).is_break() {
                    return Ok(false);
                }
                dead_ends = 0;
            }
            let Some(decision) = decisions.pop() else { return Ok(true) };
            self.propagator.undo(decision.mark);
            place = decision.place;
            consistent = decision.take_the_rest(&mut self.propagator, &self.network, budget)?;
        }
    }

    fn possible(&mut self, shown: &[VarId], budget: &Budget) -> Result<Vec<ValueSet>> {
        let mut seen = vec![self.propagator.domains.none(); self.order.len()];
        let satisfiable = self.is_satisfiable(budget)?;
        for &var in shown.iter().filter(|_| satisfiable) {
            while let Some(value) =
                { self.propagator.domains.of[var].clone().minus(&seen[var]).values().next() }
            {
                let mark = self.propagator.mark();
                let consistent = self.propagator.choose(&self.network, var, value, budget)?;
                let found = if consistent { self.find(&Goal::Unlike(&seen), budget)? } else { None };
                self.propagator.undo(mark);
                if found.is_none() {
                    let twins = self.propagator.twins(&self.network, value);
                    self.propagator.exclude(&self.network, var, &twins, budget)?;
                }
                for (seen, value) in seen.iter_mut().zip(found.unwrap_or_default()) {
                    self.propagator.spend(1, budget)?;
                    if !seen.contains(value) {
                        *seen = self.propagator.twins(&self.network, value).or(seen);
                    }
                }
            }
        }
        let set = |&var: &VarId| {
            budget.spend(seen[var].len())?;
            Ok(self.propagator.domains.scale.set(&seen[var]))
        };
        shown.iter().map(set).collect()
    }
}

/// Returns the variables in breadth-first order.
fn neighbours_together<B: Bits>(network: &Network<B>) -> Vec<VarId> {
    let mut listed = vec![false; network.groups_of.len()];
    let mut followed = vec![false; network.constraints.len()];
    let mut order = Vec::with_capacity(listed.len());
    let mut next = 0;
    for start in 0..listed.len() {
        if !std::mem::replace(&mut listed[start], true) {
            order.push(start);
        }
        while let Some(&var) = order.get(next) {
            next += 1;
            for index in network.constraints_of(var).filter(|&c| !std::mem::replace(&mut followed[c], true)) {
                let scope = network.constraints[index].scope.iter();
                order.extend(scope.filter(|&&other| !std::mem::replace(&mut listed[other], true)));
            }
        }
    }
    order
}
