//! Counts comparisons of sums and differences, by keeping only the running totals from one variable to the next.
//!
//! It suits a part in which each term of each sum, and each other factor, has one variable.

use std::borrow::Cow;
use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{One, ToPrimitive};
use rustc_hash::FxHashMap;

use super::plan::{Context, Plan};
use super::runs::{Moves, Run, Totals, runs};
use crate::algebra::{Comparison, Expansion, Poly, Result};
use crate::budget::Budget;
use crate::constraint::{Addend, Atom, Factor, IdList, Model, Total};

const COST_OF_A_MOVE: f64 = 60.0;
/// A shorter `Or` does the other methods no harm.
const FEWEST_CASES: usize = 4;
/// The most numbers in the tables of all variables together.
const MOST_ENTRIES: usize = 4_000_000;
/// More variables than this are taken as they come.
const MOST_ORDERED: usize = 300;

/// What a sum, or its remainder, must come to.
struct Goal<'a> {
    sum: Cow<'a, Total<Factor>>,
    modulus: Option<i128>,
    how: Comparison,
    /// It must compare so with one of these.
    numbers: Vec<i128>,
    /// The sum's constant.
    start: i128,
}

impl<'a> Goal<'a> {
    fn of(factor: &'a Factor) -> Option<Self> {
        let equals = |sum, numbers| Self {
            sum: Cow::Owned(sum),
            modulus: None,
            how: Comparison::Equal,
            numbers,
            start: 0,
        };
        let how_many =
            |cases: &[Factor]| Total::sum(cases.iter().map(|case| Total::of(Addend::Truth(case.clone()))));
        let difference =
            |a, b| Total::sum([Total::of(Addend::Value(a)), Total::of(Addend::Value(b)).negated()]);
        let small = |n: &BigInt| n.to_i64().map(i128::from);
        Some(match factor {
            Factor::Atom(Atom::Compare(how, total)) => {
                let (how, constant) = (*how, small(&total.constant)?);
                let (sum, modulus, how, number) = match &total.terms[..] {
                    [(sign, Addend::Mod(sum, modulus))] if sign.is_one() => {
                        (sum, Some(small(modulus)?), how, -constant)
                    }
                    [(sign, Addend::Mod(sum, modulus))] if sign.magnitude().is_one() => {
                        (sum, Some(small(modulus)?), how.mirrored(), constant)
                    }
                    _ => (&**total, None, how, 0),
                };
                Self {
                    sum: Cow::Borrowed(sum),
                    modulus,
                    how,
                    numbers: vec![number],
                    start: small(&sum.constant)?,
                }
            }
            Factor::Atom(Atom::Before(a, b)) => {
                Self { how: Comparison::Less, ..equals(difference(*a, *b), vec![0]) }
            }
            Factor::Not(inner) if let Factor::Atom(Atom::Before(a, b)) = **inner => {
                Self { how: Comparison::AtLeast, ..equals(difference(a, b), vec![0]) }
            }
            Factor::One(cases) => equals(how_many(cases), vec![1]),
            Factor::Any(cases)
                if cases.len() >= FEWEST_CASES && cases.iter().all(|case| case.scope().len() == 1) =>
            {
                Self { how: Comparison::AtLeast, ..equals(how_many(cases), vec![1]) }
            }
            // `Offset`, `NextTo` and `Apart` say what the difference of two variables may be.
            _ => {
                let [low, high] = factor.scope()[..] else { return None };
                let distance = |case: &Factor| match *case {
                    Factor::Atom(Atom::Offset(from, _, by)) => {
                        Some(if from == low { i128::from(by) } else { -i128::from(by) })
                    }
                    _ => None,
                };
                let cases =
                    if let Factor::Any(cases) = factor { &cases[..] } else { std::slice::from_ref(factor) };
                equals(difference(high, low), cases.iter().map(distance).collect::<Option<_>>()?)
            }
        })
    }

    fn reduced(&self, total: i128) -> i128 {
        self.modulus.map_or(total, |modulus| total.rem_euclid(modulus))
    }

    fn is_met_by(&self, total: i128) -> bool {
        self.numbers.iter().any(|number| self.how.holds(total.cmp(number)))
    }

    /// Tells whether every total within its last window meets it.
    fn is_convex(&self) -> bool {
        self.modulus.is_none() && self.numbers.len() == 1 && self.how != Comparison::Unequal
    }

    /// The running totals from which it can be met, if the later variables add from `least` to `most`.
    fn window(&self, [least, most]: [i128; 2]) -> [i128; 2] {
        let end = |side, number: Option<&i128>| {
            number.copied().filter(|_| self.modulus.is_none() && !self.how.holds(side))
        };
        let margin = i128::from(!self.how.holds(Ordering::Equal));
        let low = end(Ordering::Less, self.numbers.iter().min()).map_or(i128::MIN, |low| low - most + margin);
        let high = end(Ordering::Greater, self.numbers.iter().max());
        [low, high.map_or(i128::MAX, |high| high - least - margin)]
    }

    /// Likewise the totals beyond which it is sure to be met, so that all those are one.
    fn enough(&self, [least, most]: [i128; 2]) -> [i128; 2] {
        let margin = i128::from(!self.how.holds(Ordering::Equal));
        let end = |side| self.numbers.first().filter(|_| self.modulus.is_none() && self.how.holds(side));
        let low = end(Ordering::Less).map_or(i128::MIN, |number| number - most - margin);
        [low, end(Ordering::Greater).map_or(i128::MAX, |number| number - least + margin)]
    }
}

/// What one variable's turn does to each sum.
struct Turn {
    /// The least and the most that it adds.
    adds: Vec<[i128; 2]>,
    windows: Vec<[i128; 2]>,
    enough: Vec<[i128; 2]>,
    /// Whether it is the last to change the sum, which is then judged and forgotten.
    ends: Vec<bool>,
    /// The first sum that it changes, by which its moves are sorted.
    lead: usize,
    /// Its long runs of moves, and the moves that are in none.
    runs: Vec<Run>,
    others: Moves,
}

impl Turn {
    fn merged(&self, at: usize, total: i128) -> i128 {
        total.clamp(self.enough[at][0], self.enough[at][1])
    }
}

fn turns(goals: &[Goal], moves: &[Moves]) -> Vec<Turn> {
    let (mut to_come, mut turns) = (vec![[0, 0]; goals.len()], Vec::new());
    let mut is_changed_later = vec![false; goals.len()];
    for (var, own) in moves.iter().enumerate().rev() {
        let adds: Vec<[i128; 2]> = (0..goals.len()).map(|at| reach(own, at)).collect();
        let (runs, others) = runs(own);
        let mut turn = Turn {
            runs,
            others,
            lead: adds.iter().position(|&ends| ends != [0, 0]).unwrap_or(0),
            windows: Vec::new(),
            enough: Vec::new(),
            ends: Vec::new(),
            adds,
        };
        for (at, goal) in goals.iter().enumerate() {
            let changes = turn.adds[at] != [0, 0] || var == 0;
            let is_over = !changes && !is_changed_later[at];
            turn.windows.push(if is_over { [i128::MIN, i128::MAX] } else { goal.window(to_come[at]) });
            turn.enough.push(if is_over { [i128::MIN, i128::MAX] } else { goal.enough(to_come[at]) });
            turn.ends.push(changes && !is_changed_later[at]);
            is_changed_later[at] |= changes;
            to_come[at] = [0, 1].map(|end| to_come[at][end] + turn.adds[at][end]);
        }
        turns.push(turn);
    }
    turns.reverse();
    turns
}

pub fn plan<'a>(part: &'a Model<'a>, _: Context, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    if !part.is_closed() || !part.is_boolean() {
        return Ok(None);
    }
    let (alone, sums): (Vec<_>, Vec<_>) = part.factors.iter().partition(|factor| factor.scope().len() == 1);
    let Some(goals) =
        sums.into_iter().map(Goal::of).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
    else {
        return Ok(None);
    };
    let Some(moves) = moves(part, &goals, &alone, budget)? else { return Ok(None) };
    let (turns, mut spans) =
        (turns(&goals, &moves), Vec::from_iter(goals.iter().map(|goal| [goal.start; 2])));
    let width = |[low, high]: [i128; 2]| (high as f64 - low as f64 + 1.0).max(1.0);
    let (mut states, mut cost) = (1.0, 0.0);
    for (turn, own) in turns.iter().zip(&moves) {
        let most = width(turn.windows[turn.lead]);
        let before = states;
        for (at, span) in spans.iter_mut().enumerate() {
            let ([least, most], [low, high]) = (turn.adds[at], turn.windows[at]);
            *span = match goals[at].modulus {
                _ if turn.ends[at] => [0, 0],
                Some(modulus) if [least, most] != [0, 0] => [1, modulus],
                _ => [low.max(span[0] + least), high.min(span[1] + most)].map(|total| turn.merged(at, total)),
            };
        }
        states = f64::min(states * most.min(own.len() as f64), spans.iter().copied().map(width).product());
        let moves =
            before * most.min(turn.others.len() as f64) + turn.runs.len() as f64 * (4.0 * before + states);
        cost += COST_OF_A_MOVE * goals.len().div_ceil(4) as f64 * moves;
    }
    let run = move || Ok(Expansion::constant(Poly::int(count(&goals, &turns, budget)?)));
    Ok(cost.is_finite().then(|| Plan::new("running totals", cost, run)))
}

/// The moves of each variable. `None` if a term has several variables, or the numbers are too large or too many.
fn moves(part: &Model, goals: &[Goal], alone: &[&Factor], budget: &Budget) -> Result<Option<Vec<Moves>>> {
    let Ok(values) = part.domain.listed(Comparison::NAME) else { return Ok(None) };
    if values.len().saturating_mul(part.vars.len()).saturating_mul(goals.len()) > MOST_ENTRIES {
        return Ok(None);
    }
    let mut shares = vec![vec![Total::number(BigInt::ZERO); goals.len()]; part.vars.len()];
    for (at, goal) in goals.iter().enumerate() {
        for term in &goal.sum.terms {
            let mut vars = IdList::new();
            term.1.push_variables(&mut vars);
            vars.dedup();
            let [var] = vars[..] else { return Ok(None) };
            shares[var][at].terms.push(term.clone());
        }
    }
    let mut conditions = vec![Vec::new(); part.vars.len()];
    alone.iter().for_each(|&factor| conditions[factor.scope()[0]].push(factor.clone()));
    let mut all = Vec::new();
    for (shares, conditions) in shares.iter().zip(conditions) {
        let (condition, mut own) = (Factor::all(conditions), FxHashMap::<Totals, u32>::default());
        let size: usize = shares.iter().flat_map(|share| &share.terms).map(|(_, term)| term.size()).sum();
        for &value in &values {
            budget.spend(size + condition.size())?;
            let test = |atom: &Atom| atom.holds_where(|_| value);
            if condition.holds(&test, budget)? {
                let added = shares.iter().map(|share| share.at(&|_| value, &test).to_i64().map(i128::from));
                let Some(added) = added.collect() else { return Ok(None) };
                *own.entry(added).or_default() += 1;
            }
        }
        let mut own = Moves::from_iter(own);
        own.sort_unstable();
        all.push(own);
    }
    Ok(Some(in_good_order(all, goals.len())))
}

/// Orders the variables so that few sums are begun and not yet finished, as along a chain.
fn in_good_order(all: Vec<Moves>, goals: usize) -> Vec<Moves> {
    if goals == 1 || all.len() > MOST_ORDERED {
        return all;
    }
    let changed = |own: Moves| (Vec::from_iter((0..goals).filter(|&at| reach(&own, at) != [0, 0])), own);
    let mut waiting = Vec::from_iter(all.into_iter().map(changed));
    let mut is_begun = vec![false; goals];
    let mut to_come = vec![0; goals];
    for &at in waiting.iter().flat_map(|(sums, _)| sums) {
        to_come[at] += 1;
    }
    let mut order = Vec::new();
    loop {
        let change = |&at: &usize| i32::from(!is_begun[at]) - i32::from(to_come[at] == 1);
        let best = (0..waiting.len()).min_by_key(|&var| waiting[var].0.iter().map(change).sum::<i32>());
        let Some((sums, own)) = best.map(|var| waiting.remove(var)) else { return order };
        for at in sums {
            is_begun[at] = true;
            to_come[at] -= 1;
        }
        order.push(own);
    }
}

/// The least and the most that some moves add to one of the sums.
fn reach(moves: &Moves, at: usize) -> [i128; 2] {
    let added = || moves.iter().map(|(added, _)| added[at]);
    [added().min(), added().max()].map(Option::unwrap_or_default)
}

fn count(goals: &[Goal], turns: &[Turn], budget: &Budget) -> Result<BigInt> {
    let start = goals.iter().map(|goal| goal.start).collect();
    let mut ways = FxHashMap::<Totals, BigInt>::from_iter([(start, BigInt::one())]);
    for (done, turn @ Turn { windows, ends, lead, others, .. }) in turns.iter().enumerate() {
        budget.progress("adding up", done as u64, turns.len() as u64);
        let before = std::mem::take(&mut ways);
        let mut add = |next: Option<Totals>, so_far: &BigInt, copies: u32| -> Result<()> {
            budget.spend(goals.len() + so_far.bits() as usize / 256)?;
            let Some(next) = next else { return Ok(()) };
            if ways.len() == ways.capacity() {
                budget.reserve(2 * ways.len() * size_of::<(Totals, BigInt)>())?;
            }
            let entry = ways.entry(next).or_default();
            if copies == 1 {
                *entry += so_far
            } else {
                *entry += so_far * copies
            }
            Ok(())
        };
        let kept = |at: usize, total: i128| match goals[at].reduced(total) {
            total if ends[at] => goals[at].is_met_by(total).then_some(0),
            total => (windows[at][0]..=windows[at][1]).contains(&total).then(|| turn.merged(at, total)),
        };
        let judged = Vec::from_iter(goals.iter().zip(ends).map(|(goal, &ends)| ends && goal.is_convex()));
        for run in &turn.runs {
            run.spread(&before, windows, &judged, budget, &mut |totals, so_far| {
                let next = (0..goals.len()).map(|at| if judged[at] { Some(0) } else { kept(at, totals[at]) });
                add(next.collect(), so_far, run.copies)
            })?;
        }
        for (totals, so_far) in &before {
            budget.tick()?;
            let from = others.partition_point(|(added, _)| totals[*lead] + added[*lead] < windows[*lead][0]);
            let to = others.partition_point(|(added, _)| totals[*lead] + added[*lead] <= windows[*lead][1]);
            for (added, copies) in &others[from..to.max(from)] {
                add((0..goals.len()).map(|at| kept(at, totals[at] + added[at])).collect(), so_far, *copies)?;
            }
        }
    }
    Ok(ways.into_values().sum())
}
