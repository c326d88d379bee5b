//! Works back from a conclusion to the deductions that it rests on, and puts them in the order to tell them in.
//!
//! Each deduction is told when the next thing to be placed needs it, and is followed by what it settles at once.

use std::collections::{BTreeMap, BTreeSet};

use super::facts::Fact;
use super::grid::{Justification, LogEntry, MarkedGrid};
use super::inference::{Grade, Step};
use super::steps::{EntryBatch, inference, steps};
use super::tally::Summand;
use crate::algebra::members;

/// An account is told over so many times.
const DRAFTS: usize = 3;

/// Returns the entries that give the goals. With no goals, those that give each variable its value, or else deny it
/// those that it cannot have.
fn wanted(grid: &MarkedGrid, goals: &[Fact]) -> Vec<usize> {
    let answer = grid.layout.variables().filter(|_| goals.is_empty()).flat_map(|var| {
        let marked = if grid.is_placed(var) { &grid.marks.yes } else { &grid.marks.no };
        members(marked[var] & grid.layout.values).map(move |value| (var, value))
    });
    answer.chain(goals.iter().map(|goal| (goal.a, goal.b))).filter_map(|(a, b)| grid.cause(a, b)).collect()
}

/// Returns the steps to the goals. The log starts with so many `given` facts.
///
/// In the order of the telling, more is known at some steps than when they were found. So the grid is filled in again
/// in that order, and what then goes without saying drops out.
pub fn steps_to(grid: &MarkedGrid, goals: &[Fact], given: usize) -> Vec<Step> {
    let redraft = |grid: &MarkedGrid| Account::new(grid, wanted(grid, goals), given).0.in_order();
    let mut draft = refilled(grid, &redraft(grid), given);
    for _ in 2..DRAFTS {
        draft = refilled(&draft, &redraft(&draft), given);
    }
    steps(&draft, &redraft(&draft))
}

fn refilled<'a>(grid: &MarkedGrid<'a>, order: &[EntryBatch], given: usize) -> MarkedGrid<'a> {
    let mut again = grid.blank();
    again.conclude_together(
        grid.log[..given].iter().map(|entry| (entry.fact, entry.reason.clone(), entry.grade)),
    );
    for batch in order {
        let found = batch.iter().map(|&(at, _)| {
            let LogEntry { fact, ref reason, grade, .. } = grid.log[at];
            match again.link_for(fact).filter(|_| grade > Grade::Easy) {
                Some(link) => (fact, link, Grade::Easy),
                None => (fact, reason.clone(), grade),
            }
        });
        again.conclude_together(found.collect::<Vec<_>>());
    }
    again
}

/// Returns the steps from the supposition at `start` to the absurdity that ends the log, and the earlier facts they
/// use.
pub fn of_absurdity(grid: &MarkedGrid, start: usize) -> (Vec<Step>, Vec<Fact>) {
    let last = grid.log.len() - 1;
    let contradicted = grid.cause(grid.log[last].fact.a, grid.log[last].fact.b);
    let (mut account, earlier) =
        Account::new(grid, contradicted.into_iter().chain([last]).collect(), start + 1);
    let ending = account.untold.remove(&last).map(|grounds| inference(grid, &[(last, grounds)]));
    let mut steps = steps(grid, &account.in_order());
    steps.extend(ending.map(|ending| Step(vec![ending])));
    (steps, earlier.into_iter().filter(|&at| at != start).map(|at| grid.log[at].fact).collect())
}

struct Account<'a> {
    grid: &'a MarkedGrid<'a>,
    /// The entries of the log, each with its grounds.
    untold: BTreeMap<usize, Vec<usize>>,
}

impl<'a> Account<'a> {
    /// Makes an account of the entries from `first` on that the wanted ones need. Also returns those before it that
    /// they need.
    fn new(grid: &'a MarkedGrid, mut wanted: Vec<usize>, first: usize) -> (Self, Vec<usize>) {
        let mut needed: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        while let Some(at) = wanted.pop() {
            needed.entry(at).or_insert_with(|| {
                let grounds = if at < first { Vec::new() } else { grid.grounds(at) };
                wanted.extend(&grounds);
                grounds
            });
        }
        let untold = needed.split_off(&first);
        (Self { grid, untold }, needed.into_keys().collect())
    }

    fn in_order(mut self) -> Vec<EntryBatch> {
        let mut order = Vec::new();
        while let Some(goal) = self.goal() {
            let needed = self.leading_to(goal);
            while self.untold.contains_key(&goal) {
                let next = self.follows_at_once(&needed).unwrap_or_else(|| self.first_step_to(goal));
                order.push(self.tell(next, &needed));
            }
            while let Some(next) = self.follows_at_once(&BTreeSet::new()) {
                order.push(self.tell(next, &BTreeSet::new()));
            }
        }
        order
    }

    fn places(&self, at: usize) -> bool {
        self.grid.log[at].fact.same && self.grid.log[at].fact.a < self.grid.layout.k()
    }

    fn is_link(&self, at: usize) -> bool {
        matches!(self.grid.log[at].reason, Justification::Link { .. })
    }

    /// Returns the next two things that are found to go together, where that is not simply given.
    fn goal(&self) -> Option<usize> {
        let is_found =
            |at: usize| self.grid.log[at].fact.same && !self.is_link(at) && !self.untold[&at].is_empty();
        self.untold.keys().copied().find(|&at| self.places(at) || is_found(at)).or(self
            .untold
            .keys()
            .next()
            .copied())
    }

    fn leading_to(&self, goal: usize) -> BTreeSet<usize> {
        let mut found = BTreeSet::new();
        let mut waiting = vec![goal];
        while let Some(at) = waiting.pop() {
            waiting.extend(self.untold.get(&at).filter(|_| found.insert(at)).into_iter().flatten());
        }
        found
    }

    fn first_untold_ground(&self, at: usize) -> Option<usize> {
        self.untold[&at].iter().copied().find(|ground| self.untold.contains_key(ground))
    }

    fn first_step_to(&self, goal: usize) -> usize {
        std::iter::successors(Some(goal), |&at| self.first_untold_ground(at)).last().unwrap_or(goal)
    }

    /// Returns the entries whose grounds are told. A link that places nothing waits until it is `needed`.
    fn ready(&self, needed: &BTreeSet<usize>) -> impl Iterator<Item = usize> {
        let is_due = move |at: usize| !self.is_link(at) || self.places(at) || needed.contains(&at);
        self.untold.keys().copied().filter(move |&at| is_due(at) && self.first_untold_ground(at).is_none())
    }

    fn follows_at_once(&self, needed: &BTreeSet<usize>) -> Option<usize> {
        let is_last_left = |&at: &usize| matches!(self.grid.log[at].reason, Justification::LastLeft { .. });
        self.ready(needed).find(|&at| self.is_link(at)).or_else(|| self.ready(needed).find(is_last_left))
    }

    /// Tells an entry, and all that can be said with it.
    fn tell(&mut self, first: usize, needed: &BTreeSet<usize>) -> EntryBatch {
        let alike = Vec::from_iter(self.ready(needed).filter(|&at| at == first || self.are_alike(first, at)));
        alike.iter().filter_map(|at| self.untold.remove_entry(at)).collect()
    }

    fn are_alike(&self, first: usize, other: usize) -> bool {
        use Justification::*;
        let grid = self.grid;
        let first = &self.grid.log[first];
        let other = &self.grid.log[other];
        first.grade == other.grade
            && match (&first.reason, &other.reason) {
                (&Clue(a), &Clue(b)) => {
                    let (clue, table) = grid.tables[a];
                    let (same, too) = grid.tables[b];
                    a == b || (clue == same && table.total.or(too.total).is_none())
                }
                (&Room { tally, term: Some(term) }, &Room { tally: same, term: Some(too) }) => {
                    let counts =
                        |term: usize| matches!(grid.tallies[tally].1.terms[term].1, Summand::Holds(..));
                    tally == same && (term == too || (counts(term) && counts(too)))
                }
                (Link { .. }, Link { .. }) => true,
                (Reserved { takers, taken, .. }, Reserved { takers: same, taken: too, .. }) => {
                    (takers, taken) == (same, too)
                }
                (Claimed { takers, table, .. }, Claimed { takers: same, table: too, .. }) => {
                    (takers, table) == (same, too)
                }
                (Confined { takers, taken, .. }, Confined { takers: same, taken: too, .. }) => {
                    (takers, taken) == (same, too)
                }
                _ => false,
            }
    }
}
