//! Further clues that would cut a puzzle's solutions most.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use num_bigint::BigInt;
use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use super::Puzzle;
use crate::algebra::{Domain, Expr, MathError, Node, Operand, Relation, Result, ValueSet};
use crate::budget::{Budget, Stop};
use crate::solve::Solver;
use crate::sorting::Sort;

/// Solutions with up to this many values in all are listed, and clues are tried on the list.
const MOST_LISTED: usize = 1_000_000;
/// Clues speak of at most this many variables, and this many values of each.
const MOST_TRIED: usize = 64;
/// The steps that counting the clues may take.
const STEPS: u64 = 40_000_000;

/// A clue about variables, which go by their places in the puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ProposedClue {
    Is(usize, i64),
    Same(usize, usize),
    Before(usize, usize),
    NextTo(usize, usize),
    /// The first is one of the other two, which share a rule.
    Either(usize, usize, usize),
    IsNot(usize, i64),
    Differ(usize, usize),
}

pub struct ClueRanking {
    pub solutions: BigInt,
    /// For each variable, this holds the values that it takes in some solution.
    pub possible: Vec<ValueSet>,
    /// The suggested clues, each with the solutions that it would leave, the fewest first.
    pub clues: Vec<(ProposedClue, BigInt)>,
    /// This tells whether every clue of these kinds was tried.
    pub tried_all: bool,
}

impl ProposedClue {
    pub fn expr(self, puzzle: &Puzzle) -> Expr {
        let var = |at: usize| Operand::Var(puzzle.vars[at].clone());
        let related =
            |relation| Expr::new(Node::Relation(relation, self.vars().into_iter().map(var).collect()));
        match self {
            Self::Is(a, value) => Expr::same(&var(a), &Operand::Value(value)),
            Self::Same(a, b) => Expr::same(&var(a), &var(b)),
            Self::Before(..) => related(Relation::Before),
            Self::NextTo(..) => related(Relation::NextTo),
            Self::Either(..) => related(Relation::Either),
            Self::IsNot(a, value) => Self::Is(a, value).expr(puzzle).complement(),
            Self::Differ(a, b) => Self::Same(a, b).expr(puzzle).complement(),
        }
    }

    fn holds(self, at: &[i64]) -> bool {
        match self {
            Self::Is(a, value) => at[a] == value,
            Self::Same(a, b) => at[a] == at[b],
            Self::Before(a, b) => Relation::Before.holds(&[at[a], at[b]]),
            Self::NextTo(a, b) => Relation::NextTo.holds(&[at[a], at[b]]),
            Self::Either(a, x, y) => Relation::Either.holds(&[at[a], at[x], at[y]]),
            Self::IsNot(a, value) => at[a] != value,
            Self::Differ(a, b) => at[a] != at[b],
        }
    }

    fn vars(self) -> Vec<usize> {
        match self {
            Self::Is(a, _) | Self::IsNot(a, _) => vec![a],
            Self::Same(a, b) | Self::Before(a, b) | Self::NextTo(a, b) | Self::Differ(a, b) => vec![a, b],
            Self::Either(a, x, y) => vec![a, x, y],
        }
    }
}

/// Ranks further clues. With an `intended` solution, every clue is true of that.
pub fn suggest(puzzle: &Puzzle, intended: Option<&[i64]>, budget: &Budget) -> Result<ClueRanking> {
    let mut solver = Solver::new(&puzzle.expr(), &puzzle.vars, &puzzle.domain, budget)?;
    let solutions = puzzle.count(budget)?;
    let possible = solver.possible(budget)?;
    if solutions <= BigInt::one() {
        return Ok(ClueRanking { solutions, possible, clues: Vec::new(), tried_all: true });
    }
    let mut listed = Vec::new();
    if &solutions * puzzle.vars.len() <= MOST_LISTED.into() {
        solver.each(budget, |solution| {
            listed.push(solution.to_vec());
            ControlFlow::Continue(())
        })?;
    }
    let left_by = |clue: ProposedClue, budget: &Budget| {
        if listed.is_empty() {
            let mut tighter = puzzle.clone();
            tighter.clues.push(clue.expr(puzzle));
            return tighter.count(budget);
        }
        budget.spend(listed.len() / 4)?;
        Ok(listed.iter().filter(|solution| clue.holds(solution)).count().into())
    };
    let open = OpenVariables::new(puzzle, &possible);
    let mut counted = Vec::new();
    let mut tried_all = open.is_whole;
    let allowance = budget.allowing(STEPS);
    for clue in open.proposals() {
        // The first always cuts something, so it is counted whatever that takes.
        match left_by(clue, if counted.is_empty() { budget } else { &allowance }) {
            Err(MathError::Stopped(Stop::OutOfSteps)) => {
                tried_all = false;
                break;
            }
            left => counted.push((clue, left?)),
        }
    }
    counted.extend(open.derived(&counted, &solutions));
    counted.retain(|(clue, left)| {
        !left.is_zero() && *left < solutions && intended.is_none_or(|at| clue.holds(at))
    });
    Ok(ClueRanking { solutions, possible, clues: varied(&counted), tried_all })
}

/// The open variables that clues may speak of.
struct OpenVariables<'a> {
    possible: &'a [ValueSet],
    /// The open variables. Those with the most values come first, as a clue about them tends to cut most.
    open: Vec<usize>,
    rules_of: FxHashMap<usize, Vec<usize>>,
    /// This tells whether the values have an order that means something.
    is_ordered: bool,
    is_whole: bool,
}

impl<'a> OpenVariables<'a> {
    fn new(puzzle: &Puzzle, possible: &'a [ValueSet]) -> Self {
        let mut open: Vec<usize> = (0..possible.len()).filter(|&var| !possible[var].is_single()).collect();
        open.sort_on(|&var| Reverse(possible[var].len()));
        let is_whole = open.len() <= MOST_TRIED && possible.iter().all(|set| set.len() <= MOST_TRIED as u128);
        open.truncate(MOST_TRIED);
        let rules_of = |var: usize| {
            (0..puzzle.rules.len()).filter(|&rule| puzzle.rules[rule].contains(&puzzle.vars[var])).collect()
        };
        let mut is_ordered = matches!(puzzle.domain, Domain::Scale(_));
        for clue in &puzzle.clues {
            clue.walk(&mut |part| is_ordered |= part.node().is_ordered());
        }
        Self {
            possible,
            rules_of: open.iter().map(|&var| (var, rules_of(var))).collect(),
            open,
            is_ordered,
            is_whole,
        }
    }

    fn share_a_rule(&self, a: usize, b: usize) -> bool {
        self.rules_of[&a].iter().any(|rule| self.rules_of[&b].contains(rule))
    }

    /// Returns the clues that must be counted. Kinds and variables take turns, so that any first few are varied.
    fn proposals(&self) -> Vec<ProposedClue> {
        let open = &self.open;
        let n = self.open.len();
        let nth_values = |nth| {
            open.iter().filter_map(move |&a| Some(ProposedClue::Is(a, self.possible[a].ints().nth(nth)?)))
        };
        let pairs =
            || (1..n).rev().flat_map(|gap| (gap..n).map(move |second| (open[second - gap], open[second])));
        let can_meet = |&(a, b): &(usize, usize)| {
            !self.share_a_rule(a, b) && !self.possible[a].intersect(&self.possible[b]).is_empty()
        };
        let mut kinds: Vec<Vec<ProposedClue>> = vec![
            (0..MOST_TRIED).flat_map(nth_values).collect(),
            pairs().filter(can_meet).map(|(a, b)| ProposedClue::Same(a, b)).collect(),
        ];
        if self.is_ordered {
            kinds.push(
                pairs().flat_map(|(a, b)| [ProposedClue::Before(a, b), ProposedClue::Before(b, a)]).collect(),
            );
            kinds.push(pairs().map(|(a, b)| ProposedClue::NextTo(a, b)).collect());
        }
        let longest = kinds.iter().map(Vec::len).max().unwrap_or(0);
        (0..longest).flat_map(|turn| kinds.iter().filter_map(move |kind| kind.get(turn).copied())).collect()
    }

    /// Returns the clues whose counts follow from those that are known.
    fn derived(&self, counted: &[(ProposedClue, BigInt)], solutions: &BigInt) -> Vec<(ProposedClue, BigInt)> {
        let mut derived = Vec::new();
        let mut partners: FxHashMap<usize, Vec<(usize, &BigInt)>> = FxHashMap::default();
        for (clue, left) in counted.iter().filter(|(_, left)| !left.is_zero()) {
            match *clue {
                ProposedClue::Is(a, value) => derived.push((ProposedClue::IsNot(a, value), solutions - left)),
                ProposedClue::Same(a, b) => {
                    derived.push((ProposedClue::Differ(a, b), solutions - left));
                    for (a, y) in [(a, b), (b, a)] {
                        let earlier = partners.entry(a).or_default();
                        let alternatives = earlier.iter().filter(|(x, _)| self.share_a_rule(*x, y));
                        derived.extend(
                            alternatives.map(|&(x, also)| (ProposedClue::Either(a, x, y), left + also)),
                        );
                        earlier.push((y, left));
                    }
                }
                _ => {}
            }
        }
        derived
    }
}

/// Returns the best of each kind, and two of the plainest kinds. Among equals, a clue about new variables wins.
fn varied(counted: &[(ProposedClue, BigInt)]) -> Vec<(ProposedClue, BigInt)> {
    use ProposedClue::*;
    let kinds = [Is(0, 0), Same(0, 0), Is(0, 0), Same(0, 0), Before(0, 0), NextTo(0, 0), Either(0, 0, 0)];
    let mut chosen: Vec<(ProposedClue, BigInt)> = Vec::new();
    let mut mentioned: Vec<usize> = Vec::new();
    for kind in kinds.iter().chain(&[IsNot(0, 0), Differ(0, 0)]).map(std::mem::discriminant) {
        let is_new = |clue: &ProposedClue| chosen.iter().all(|(earlier, _)| earlier != clue);
        let repeats = |clue: &ProposedClue| clue.vars().iter().filter(|var| mentioned.contains(var)).count();
        let of_kind = counted.iter().filter(|(clue, _)| std::mem::discriminant(clue) == kind && is_new(clue));
        if let Some(best) = of_kind.min_by_key(|(clue, left)| (left, repeats(clue))) {
            mentioned.extend(best.0.vars());
            chosen.push(best.clone());
        }
    }
    chosen.sort_with(|a, b| a.1.cmp(&b.1));
    chosen
}
