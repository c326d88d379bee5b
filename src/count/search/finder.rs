//! Finds solutions, by branching first on the variables whose constraints fail most.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::ops::{ControlFlow, Range};

use super::Search;
use super::bits::{Bits, Scale};
use super::network::Network;
use super::state::State;
use crate::algebra::{Result, ValueSet};
use crate::budget::Budget;
use crate::count::cliques;
use crate::count::formula::{Formula, Id};

/// How many variables compete for each choice, so that a large easy problem takes linear time.
const WINDOW: usize = 256;
/// The dead ends before the first restart. Each later run may meet twice as many.
const FIRST_RUN: usize = 200;
/// The dead ends after which a search in lexicographic order looks ahead before each step.
const PATIENCE: usize = 16;

/// The value of each variable, by its place in the scale.
type Solution = Vec<usize>;

pub struct Finder<B> {
    pub network: Network<B>,
    pub state: State<B>,
    /// The constraints that always hold come first, and then those of each clue.
    always: usize,
    clues: Vec<Range<usize>>,
    switched_on: Vec<usize>,
    order: Vec<Id>,
}

/// A variable that was given a value, and how to take that back.
struct Choice {
    var: Id,
    value: usize,
    mark: usize,
    /// All variables before this place were fixed.
    place: usize,
}

/// What a solution should be like.
enum Wish<'a, B> {
    Any,
    /// The second to be found. The first is put here.
    Second(&'a OnceCell<Solution>),
    /// With values outside these, where that comes easily.
    Unlike(&'a [B]),
}

impl<B: Bits> Finder<B> {
    pub fn new(
        vars: usize,
        scale: Scale,
        factors: &[Formula],
        clues: &[Vec<Formula>],
        budget: &Budget,
    ) -> Result<Self> {
        let joined = cliques::joined(vars, factors, budget)?;
        let mut formulas: Vec<&Formula> = joined.iter().map(AsRef::as_ref).collect();
        let mut ranges = Vec::new();
        for clue in clues {
            ranges.push(formulas.len()..formulas.len() + clue.len());
            formulas.extend(clue);
        }
        let network = Network::new(vars, &formulas, &scale, budget)?;
        let state = State::new(&network, scale, budget)?;
        let order = if vars > WINDOW { neighbours_together(&network) } else { (0..vars).collect() };
        Ok(Self { network, state, always: joined.len(), clues: ranges, switched_on: Vec::new(), order })
    }

    /// Forgets every choice, even those of a search that was cut short. False on a contradiction.
    pub fn restart(&mut self, budget: &Budget) -> Result<bool> {
        self.state.undo(0);
        if self.state.domains.of.iter().any(B::is_empty) {
            return Ok(false);
        }
        let clues = self.switched_on.iter().filter_map(|&clue| self.clues.get(clue).cloned()).flatten();
        (0..self.always).chain(clues).for_each(|index| self.state.switch_on(&self.network, index));
        self.state.propagate(&self.network, budget)
    }

    /// Whether the present state leads to a solution. `None` if that takes more than `most_work`.
    pub fn probe(&mut self, most_work: u64, budget: &Budget) -> Result<Option<bool>> {
        Ok(self.find_within(&Wish::Any, most_work, budget)?.map(|found| found.is_some()))
    }

    /// A solution that the present state leads to. The state stays as it is.
    fn find(&mut self, wish: &Wish<B>, budget: &Budget) -> Result<Option<Solution>> {
        Ok(self.find_within(wish, u64::MAX, budget)?.flatten())
    }

    fn find_within(
        &mut self,
        wish: &Wish<B>,
        most_work: u64,
        budget: &Budget,
    ) -> Result<Option<Option<Solution>>> {
        let (start, mut dead_ends) = (self.state.mark(), FIRST_RUN);
        while self.state.work <= most_work {
            let outcome = self.run(wish, dead_ends, budget)?;
            self.state.undo(start);
            if let ControlFlow::Break(found) = outcome {
                return Ok(Some(found));
            }
            dead_ends = dead_ends.saturating_mul(2);
            self.order.sort_by_key(|&var| Reverse(self.state.blame[var]));
        }
        Ok(None)
    }

    /// Searches until it knows the answer, or has met so many dead ends.
    fn run(
        &mut self,
        wish: &Wish<B>,
        dead_ends: usize,
        budget: &Budget,
    ) -> Result<ControlFlow<Option<Solution>>> {
        // So many of the choices lead to a solution that was passed over, and so their twins may lead to others.
        let mut fruitful = 0;
        let (mut choices, mut place) = (Vec::new(), 0);
        let mut consistent = true;
        for _ in 0..dead_ends {
            while consistent {
                let Some(var) = self.most_urgent(&mut place, budget)? else {
                    let solution: Solution = self.state.domains.of.iter().map(B::lowest).collect();
                    if matches!(wish, Wish::Second(first) if *first.get_or_init(|| solution.clone()) == solution)
                    {
                        fruitful = choices.len();
                        break;
                    }
                    return Ok(ControlFlow::Break(Some(solution)));
                };
                let domain = &self.state.domains.of[var];
                let value = match wish {
                    Wish::Unlike(seen) => domain.clone().minus(&seen[var]).values().next(),
                    _ => None,
                };
                let value = value.unwrap_or_else(|| domain.lowest());
                choices.push(Choice { var, value, mark: self.state.mark(), place });
                consistent = self.state.choose(&self.network, var, value, budget)?;
            }
            let Some(choice) = choices.pop() else { return Ok(ControlFlow::Break(None)) };
            self.state.undo(choice.mark);
            place = choice.place;
            consistent = if choices.len() < fruitful {
                fruitful = choices.len();
                self.state.refuse(&self.network, choice.var, choice.value, budget)?
            } else {
                let twins = self.state.twins(&self.network, choice.value);
                self.state.exclude(&self.network, choice.var, &twins, budget)?
            };
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The open variable with the fewest values for its blame. Moves `place` past those that are fixed.
    fn most_urgent(&mut self, place: &mut usize, budget: &Budget) -> Result<Option<Id>> {
        *place += self.order[*place..].iter().take_while(|&&var| self.state.is_fixed(var)).count();
        let window = &self.order[*place..self.order.len().min(*place + WINDOW)];
        self.state.spend(1 + window.len() / 4, budget)?;
        let mut best: Option<(Id, u64, u64)> = None;
        for &var in window.iter().filter(|&&var| !self.state.is_fixed(var)) {
            let (size, blame) = (self.state.domains.of[var].len() as u64, self.state.blame[var]);
            if best.is_none_or(|(_, best_size, best_blame)| size * best_blame < best_size * blame) {
                best = Some((var, size, blame));
            }
        }
        Ok(best.map(|(var, ..)| var))
    }

    /// Like [`Finder::probe`], but first tries the last solution that was found.
    fn look_ahead(&mut self, witness: &mut Option<Solution>, budget: &Budget) -> Result<bool> {
        self.state.spend(self.order.len() / 4, budget)?;
        let fits = |known: &Solution| known.iter().zip(&self.state.domains.of).all(|(&v, d)| d.contains(v));
        if witness.as_ref().is_some_and(fits) {
            return Ok(true);
        }
        Ok(self.find(&Wish::Any, budget)?.map(|found| *witness = Some(found)).is_some())
    }

    fn hides_some(&self, shown: &[Id]) -> bool {
        let mut hidden = vec![true; self.order.len()];
        shown.iter().for_each(|&var| hidden[var] = false);
        hidden.contains(&true)
    }
}

impl<B: Bits> Search for Finder<B> {
    fn switch_on(&mut self, clues: &[usize]) {
        self.switched_on = clues.to_vec();
    }

    fn is_satisfiable(&mut self, budget: &Budget) -> Result<bool> {
        Ok(self.restart(budget)? && self.find(&Wish::Any, budget)?.is_some())
    }

    fn first(&mut self, shown: &[Id], budget: &Budget) -> Result<Option<(Vec<i64>, bool)>> {
        let wanted = if self.hides_some(shown) {
            2
        } else {
            let first = OnceCell::new();
            let second = if self.restart(budget)? { self.find(&Wish::Second(&first), budget)? } else { None };
            let Some(found) = first.get() else { return Ok(None) };
            if second.is_none() {
                let numbers = &self.state.domains.scale.numbers;
                return Ok(Some((shown.iter().map(|&var| numbers[found[var]]).collect(), true)));
            }
            1
        };
        let mut solutions = Vec::new();
        let mut keep = |solution: &[i64]| {
            solutions.push(solution.to_vec());
            if solutions.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let is_only = self.each(shown, &mut keep, budget)?;
        Ok(solutions.into_iter().next().map(|first| (first, is_only)))
    }

    fn each(
        &mut self,
        shown: &[Id],
        visit: &mut dyn FnMut(&[i64]) -> ControlFlow<()>,
        budget: &Budget,
    ) -> Result<bool> {
        let hides_some = self.hides_some(shown);
        let (mut choices, mut place, mut dead_ends) = (Vec::new(), 0, 0);
        let (mut witness, mut row) = (None, Vec::new());
        let mut consistent = self.restart(budget)?;
        loop {
            place += shown[place..].iter().take_while(|&&var| self.state.is_fixed(var)).count();
            if consistent && (dead_ends > PATIENCE || hides_some && place == shown.len()) {
                consistent = self.look_ahead(&mut witness, budget)?;
            }
            self.state.spend(1, budget)?;
            if !consistent {
                dead_ends += 1;
            } else if let Some(&var) = shown.get(place) {
                let value = self.state.domains.of[var].lowest();
                choices.push(Choice { var, value, mark: self.state.mark(), place });
                consistent = self.state.choose(&self.network, var, value, budget)?;
                continue;
            } else {
                self.state.spend(shown.len(), budget)?;
                let domains = &self.state.domains;
                row.clear();
                row.extend(shown.iter().map(|&var| domains.scale.numbers[domains.of[var].lowest()]));
                if visit(&row).is_break() {
                    return Ok(false);
                }
                dead_ends = 0;
            }
            let Some(choice) = choices.pop() else { return Ok(true) };
            self.state.undo(choice.mark);
            place = choice.place;
            consistent = self.state.refuse(&self.network, choice.var, choice.value, budget)?;
        }
    }

    fn possible(&mut self, shown: &[Id], budget: &Budget) -> Result<Vec<ValueSet>> {
        let mut seen = vec![self.state.domains.none(); self.order.len()];
        let satisfiable = self.is_satisfiable(budget)?;
        for &var in shown.iter().filter(|_| satisfiable) {
            while let Some(value) = { self.state.domains.of[var].clone().minus(&seen[var]).values().next() } {
                let mark = self.state.mark();
                let consistent = self.state.choose(&self.network, var, value, budget)?;
                let found = if consistent { self.find(&Wish::Unlike(&seen), budget)? } else { None };
                self.state.undo(mark);
                if found.is_none() {
                    let twins = self.state.twins(&self.network, value);
                    self.state.exclude(&self.network, var, &twins, budget)?;
                }
                for (seen, value) in seen.iter_mut().zip(found.unwrap_or_default()) {
                    self.state.spend(1, budget)?;
                    if !seen.contains(value) {
                        *seen = self.state.twins(&self.network, value).or(seen);
                    }
                }
            }
        }
        let set = |&var: &Id| {
            budget.spend(seen[var].len())?;
            Ok(self.state.domains.scale.set(&seen[var]))
        };
        shown.iter().map(set).collect()
    }
}

/// The variables in breadth-first order.
fn neighbours_together<B: Bits>(network: &Network<B>) -> Vec<Id> {
    let (mut listed, mut followed) =
        (vec![false; network.groups_of.len()], vec![false; network.constraints.len()]);
    let (mut order, mut next) = (Vec::with_capacity(listed.len()), 0);
    for start in 0..listed.len() {
        order.extend((!std::mem::replace(&mut listed[start], true)).then_some(start));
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
