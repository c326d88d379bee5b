//! Which clues can go without changing the solutions.
//!
//! A false solution breaks some clues, and one of those must stay. So the clues that stay hit every such
//! set. The search branches on the sets that it knows, and asks the solver for another when all are hit.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigInt;

use super::Puzzle;
use super::implication::ImplicationSolver;
use crate::algebra::{DisjointSets, MathError, Result};
use crate::budget::{Budget, Stop, with_stack};
use crate::sorting::Sort;

/// At most this many of the largest removable sets are listed.
const MOST_LISTED: usize = 100;
/// Among this many clues, every choice is tried to find the fewest that must stay.
const MOST_TRIED_IN_FULL: usize = 8;
/// The steps that the search may take where there is no time limit.
const SEARCH_STEPS: u64 = 500_000_000;
/// The steps that all the counts share.
const COUNTING_STEPS: u64 = 40_000_000;

/// What can and cannot be removed. Every list of clues is ascending.
#[derive(Debug, Default)]
pub struct Minimized {
    /// The clues that the others imply, so that each can go alone.
    pub redundant: Vec<usize>,
    /// The clues that go when each is tried in turn.
    pub greedy: Vec<usize>,
    pub largest: Vec<Vec<usize>>,
    /// This tells whether there are further sets as large as those listed.
    pub has_more: bool,
    /// This tells whether the search came to its end, so that no larger set exists.
    pub proved: bool,
    /// The clues that can never go. Each has the number of solutions without it, where that was quick to count.
    pub needed: Vec<(usize, Option<BigInt>)>,
    /// The clues that were not yet tried when time ran out.
    pub untried: Vec<usize>,
    pub solutions: Option<BigInt>,
}

/// Finds the largest sets of clues that can go. The clues in `keep` stay whatever happens. Running out of time
/// is no error.
pub fn minimize(puzzle: &Puzzle, keep: &BTreeSet<usize>, budget: &Budget) -> Result<Minimized> {
    let mut solver = ImplicationSolver::new(puzzle, budget)?;
    let allowance = budget.allowing(if budget.has_time_limit() { u64::MAX } else { SEARCH_STEPS });
    let mut found = Minimized::default();
    let all: Vec<usize> = (0..puzzle.clues.len()).collect();
    let mut staying = all.clone();
    for clue in (0..all.len()).filter(|clue| !keep.contains(clue)) {
        let mut implied = |by: &[usize]| solver.implies(&without(by, &[clue]), clue, &allowance);
        let mut both = || Ok(if implied(&all)? { (true, implied(&staying)?) } else { (false, false) });
        match if found.untried.is_empty() { in_time(both())? } else { None } {
            None => found.untried.push(clue),
            Some((false, _)) => found.needed.push((clue, None)),
            Some((true, goes)) => {
                found.redundant.push(clue);
                if goes {
                    found.greedy.push(clue);
                    staying.retain(|&other| other != clue);
                }
            }
        }
    }
    let mut search = HittingSetSearch {
        solver,
        budget: &allowance,
        spare: &found.redundant,
        staying: without(&all, &found.redundant),
        statuses: vec![ClueStatus::Open; all.len()],
        broken: Vec::new(),
        largest: BTreeSet::from([found.greedy.clone()]),
    };
    found.proved = found.untried.is_empty() && in_time(search.branch())?.is_some();
    found.has_more = search.largest.len() > MOST_LISTED;
    found.largest = search.largest.into_iter().take(MOST_LISTED).collect();
    count_solutions(puzzle, &mut found, budget)?;
    Ok(found)
}

fn count_solutions(puzzle: &Puzzle, found: &mut Minimized, budget: &Budget) -> Result<()> {
    found.solutions = in_time(puzzle.count(&budget.allowing(COUNTING_STEPS)))?;
    let allowance = budget.allowing(COUNTING_STEPS);
    for (clue, solutions) in &mut found.needed {
        let mut looser = puzzle.clone();
        looser.clues.remove(*clue);
        *solutions = in_time(looser.count(&allowance))?;
        if solutions.is_none() {
            break;
        }
    }
    Ok(())
}

/// Returns the result, or `None` where the time or the allowance ran out.
fn in_time<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(MathError::Stopped(Stop::OutOfTime(_) | Stop::OutOfSteps)) => Ok(None),
        other => other.map(Some),
    }
}

/// Returns the clues that are not in `unwanted`, which is ascending.
fn without(clues: &[usize], unwanted: &[usize]) -> Vec<usize> {
    clues.iter().copied().filter(|clue| unwanted.binary_search(clue).is_err()).collect()
}

/// Returns the fewest clues that hit all the sets, if those have few clues between them, and none is empty.
fn fewest_to_hit(sets: &[&[usize]], budget: &Budget) -> Result<Option<usize>> {
    let mut clues = Vec::new();
    let mut masks = vec![0u32; sets.len()];
    for (mask, set) in masks.iter_mut().zip(sets) {
        for clue in *set {
            let place = clues.iter().position(|known| known == clue).unwrap_or(clues.len());
            if place == MOST_TRIED_IN_FULL {
                return Ok(None);
            } else if place == clues.len() {
                clues.push(*clue);
            }
            *mask |= 1 << place;
        }
    }
    budget.spend(1 << clues.len())?;
    let hitting = (0..1u32 << clues.len()).filter(|chosen| masks.iter().all(|mask| mask & chosen != 0));
    Ok(hitting.map(|chosen| chosen.count_ones() as usize).min())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ClueStatus {
    Open,
    Stays,
    Goes,
}

/// A search by branch and bound over the spare clues that stay.
struct HittingSetSearch<'a> {
    solver: ImplicationSolver,
    budget: &'a Budget,
    spare: &'a [usize],
    /// The clues that are not spare, and then those that this branch has chosen.
    staying: Vec<usize>,
    statuses: Vec<ClueStatus>,
    /// For each false solution so far, this holds the clues that it breaks.
    broken: Vec<Vec<usize>>,
    /// The largest removable sets so far. Never empty.
    largest: BTreeSet<Vec<usize>>,
}

impl HittingSetSearch<'_> {
    fn branch(&mut self) -> Result<()> {
        let choices = loop {
            let rest: Vec<usize> =
                self.spare.iter().copied().filter(|&c| self.statuses[c] != ClueStatus::Stays).collect();
            let mut unhit = self.unhit()?;
            if rest.len() < self.size_wanted() + self.lower_bound(&unhit)? {
                return Ok(());
            }
            if !unhit.is_empty() {
                break unhit.swap_remove(0);
            }
            match self.false_solution(&rest)? {
                Some(broken) => self.broken.push(broken),
                None => return self.record(rest),
            }
        };
        for &clue in &choices {
            self.statuses[clue] = ClueStatus::Stays;
            self.staying.push(clue);
            with_stack(|| self.branch())?;
            self.staying.pop();
            self.statuses[clue] = ClueStatus::Goes;
        }
        for &clue in choices.iter() {
            self.statuses[clue] = ClueStatus::Open;
        }
        Ok(())
    }

    fn best_size(&self) -> usize {
        self.largest.first().map_or(0, Vec::len)
    }

    /// Ties are of interest until there are more than can be listed.
    fn size_wanted(&self) -> usize {
        self.best_size() + usize::from(self.largest.len() > MOST_LISTED)
    }

    /// Returns the open clues of each set that is not yet hit, the smallest first.
    fn unhit(&self) -> Result<Vec<Vec<usize>>> {
        self.budget.spend(self.statuses.len() + self.broken.iter().map(Vec::len).sum::<usize>())?;
        let open = |set: &Vec<usize>| {
            set.iter().copied().filter(|&c| self.statuses[c] == ClueStatus::Open).collect()
        };
        let is_unhit = |set: &&Vec<usize>| set.iter().all(|&clue| self.statuses[clue] != ClueStatus::Stays);
        let mut unhit: Vec<Vec<usize>> = self.broken.iter().filter(is_unhit).map(open).collect();
        unhit.sort_on(Vec::len);
        Ok(unhit)
    }

    /// Returns a number of clues that must stay at the least to hit these sets. Each family of sets that is linked by
    /// shared clues needs its own.
    fn lower_bound(&self, sets: &[Vec<usize>]) -> Result<usize> {
        let mut links = DisjointSets::new(self.statuses.len());
        for set in sets {
            for &clue in set {
                links.unite(set[0], clue);
            }
        }
        let mut families = BTreeMap::<Option<usize>, Vec<&[usize]>>::new();
        for set in sets {
            families.entry(set.first().map(|&clue| links.find(clue))).or_default().push(set);
        }
        let mut taken = vec![false; self.statuses.len()];
        let mut bound = 0;
        for family in families.values() {
            if let Some(fewest) = fewest_to_hit(family, self.budget)? {
                bound += fewest;
                continue;
            }
            // Sets that share no clue need one each.
            for set in family {
                if set.iter().all(|&clue| !taken[clue]) {
                    for &clue in *set {
                        taken[clue] = true;
                    }
                    bound += 1;
                }
            }
        }
        Ok(bound)
    }

    /// Returns the clues broken by a false solution that appears when `going` go, and that breaks few.
    fn false_solution(&mut self, going: &[usize]) -> Result<Option<Vec<usize>>> {
        for &clue in going {
            if self.solver.implies(&self.staying, clue, self.budget)? {
                continue;
            }
            let is_near = |other: &usize| self.solver.near(clue).contains(other);
            let (near, far): (Vec<_>, Vec<_>) = without(going, &[clue]).into_iter().partition(is_near);
            let mut holding = self.staying.clone();
            let mut broken = vec![clue];
            let mut waiting = Vec::from_iter([&near[..], &far].into_iter().filter(|some| !some.is_empty()));
            while let Some(some) = waiting.pop() {
                if !self.solver.implies(&[&holding, some].concat(), clue, self.budget)? {
                    holding.extend(some);
                } else if let [only] = some {
                    broken.push(*only);
                } else {
                    let (first, second) = some.split_at(some.len() / 2);
                    waiting.extend([second, first]);
                }
            }
            return Ok(Some(broken));
        }
        Ok(None)
    }

    /// Keeps a new record. It first grows as far as it can, which tightens the bound early.
    fn record(&mut self, mut going: Vec<usize>) -> Result<()> {
        if going.len() > self.best_size() {
            let mut staying = self.staying.clone();
            for clue in without(self.spare, &going) {
                let others = without(&staying, &[clue]);
                if self.solver.implies(&others, clue, self.budget)? {
                    staying = others;
                    going.push(clue);
                }
            }
            going.sort_unstable();
            self.largest.clear();
        }
        self.largest.insert(going);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use num_traits::Zero;
    use proptest::prelude::*;

    use super::*;
    use crate::algebra::testing::{assignments, deltas, seeded, value, variables};
    use crate::algebra::{Domain, Expr, Operand, Var};
    use crate::count::equal;

    proptest! {
            #![proptest_config(seeded(60))]
            #[test]
            fn agrees_with_trying_every_set(
                clues in prop::collection::vec(prop_oneof![1 => deltas(), 2 => deltas().prop_map(Expr::complement)], 0..8),
                keep in prop::collection::btree_set(0..8usize, 0..2),
            ) {
    let vars = variables();
    let domain = Domain::up_to(3);
    let n = clues.len();
                let rows = assignments(&vars, &domain);
                let ruled = rows.iter().filter(|at| vars[..3].iter().map(|v| at[v]).collect::<BTreeSet<_>>().len() == 3);
                let broken: Vec<Vec<usize>> =
                    ruled.map(|at| (0..n).filter(|&c| value(&clues[c], at, &domain).is_zero()).collect()).collect();
                let left = |going: &[usize]| broken.iter().filter(|set| without(set, going).is_empty()).count();
                let can_go = |going: &[usize]| left(going) == left(&[]) && going.iter().all(|c| !keep.contains(c));
                let sets = (0..1 << n).map(|mask| (0..n).filter(|c| mask >> c & 1 == 1).collect::<Vec<_>>());
                let mut largest: Vec<_> = sets.filter(|set| can_go(set)).collect();
                let size = largest.iter().map(Vec::len).max();
                largest.retain(|set| Some(set.len()) == size);
                largest.sort();

                let puzzle = Puzzle { rules: vec![vars[..3].to_vec()], vars, domain, clues };
                let found = minimize(&puzzle, &keep, &Budget::unlimited()).unwrap();
                prop_assert!(found.proved);
                prop_assert_eq!(found.largest, largest);
                prop_assert_eq!(found.redundant, (0..n).filter(|&c| can_go(&[c])).collect::<Vec<_>>());
                for (clue, solutions) in found.needed {
                    prop_assert_eq!(solutions, Some(left(&[clue]).into()));
                }
            }
        }

    #[test]
    fn wherever_the_search_stops_its_best_set_can_go() {
        let var = |i: u64| Operand::Var(Var::Sigma(i % 30));
        let same = (0..30).flat_map(|i| [7 * i + 1, 11 * i + 3].map(|j| Expr::same(&var(i), &var(j))));
        let clues: Vec<Expr> = same.chain((0..30).map(|i| Expr::same(&var(i), &Operand::Value(1)))).collect();
        let vars = (0..30).map(Var::Sigma).collect();
        let puzzle = Puzzle { vars, domain: Domain::up_to(2), rules: Vec::new(), clues };
        let budget = Budget::unlimited();
        let mut was_stopped_while_branching = false;
        for steps in (14..21).map(|power| 1 << power) {
            let found = minimize(&puzzle, &BTreeSet::new(), &budget.allowing(steps)).unwrap();
            let staying = without(&Vec::from_iter(0..puzzle.clues.len()), &found.largest[0]);
            let staying = Expr::product(staying.into_iter().map(|clue| puzzle.clues[clue].clone()));
            assert!(equal(&staying, &puzzle.expr(), &puzzle.domain, &budget).unwrap());
            was_stopped_while_branching |=
                !found.proved && found.untried.is_empty() && !found.greedy.is_empty();
        }
        assert!(was_stopped_while_branching);
    }

    #[test]
    fn many_small_knots_are_proved_one_by_one() {
        let var = |i: u64| Operand::Var(Var::Sigma(i));
        // Any two sides of a triangle of equalities imply the third.
        let clues = (0..90).map(|i| Expr::same(&var(i), &var(i / 3 * 3 + (i + 1) % 3))).collect();
        let puzzle = Puzzle {
            vars: (0..90).map(Var::Sigma).collect(),
            domain: Domain::up_to(3),
            rules: Vec::new(),
            clues,
        };
        let found = minimize(&puzzle, &BTreeSet::new(), &Budget::unlimited().allowing(20_000_000)).unwrap();
        assert!(found.proved && found.has_more);
        assert_eq!(found.largest[0].len(), 30);
    }

    #[test]
    fn the_time_limit_ends_a_search_without_an_error() {
        let stopped = |stop: Stop| in_time::<()>(Err(stop.into()));
        assert_eq!(stopped(Stop::OutOfTime(Default::default())), Ok(None));
        assert!(stopped(Stop::Interrupted).is_err());
    }

    #[test]
    fn a_search_that_is_cut_short_is_not_proved() {
        let clues =
            (0..3000).map(|_| Expr::within(variables()[0].clone(), crate::algebra::ValueSet::of([1])));
        let puzzle =
            Puzzle { vars: variables(), domain: Domain::up_to(2), rules: Vec::new(), clues: clues.collect() };
        let found = minimize(&puzzle, &BTreeSet::new(), &Budget::unlimited().allowing(1_000_000)).unwrap();
        assert!(!found.proved && !found.greedy.is_empty() && !found.untried.is_empty());
        assert_eq!(found.largest, [found.greedy]);
    }
}
