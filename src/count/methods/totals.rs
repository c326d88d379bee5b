//! Counts comparisons of long sums, by keeping only the running totals from one variable to the next.
//!
//! It suits a part in which each term of each sum, and each other factor, has one variable.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{One, ToPrimitive};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::plan::{Contest, Plan};
use crate::algebra::{Comparison, Expansion, Poly, Result};
use crate::budget::Budget;
use crate::constraint::{Atom, Formula, IdList, Model, Term, Total};

const COST_OF_A_MOVE: f64 = 60.0;
/// The most numbers in the tables of all variables together.
const MOST_ENTRIES: usize = 4_000_000;

/// One number for each sum. What a variable adds fits an `i64`, so these cannot overflow.
type Totals = SmallVec<[i128; 2]>;

/// A comparison of a sum, or of its remainder, with a number.
struct Goal<'a> {
    sum: &'a Total<Formula>,
    modulus: Option<i128>,
    how: Comparison,
    number: i128,
    /// The sum's constant.
    start: i128,
}

impl<'a> Goal<'a> {
    fn of(factor: &'a Formula) -> Option<Self> {
        let Formula::Atom(Atom::Compare(how, total)) = factor else { return None };
        let small = |n: &BigInt| n.to_i64().map(i128::from);
        let (how, constant) = (*how, small(&total.constant)?);
        Some(match &total.terms[..] {
            [(sign, Term::Mod(sum, modulus))] if sign.magnitude().is_one() => {
                let (how, number) = if sign.is_one() { (how, -constant) } else { (how.mirrored(), constant) };
                Self { sum, modulus: Some(small(modulus)?), how, number, start: small(&sum.constant)? }
            }
            _ => Self { sum: total, modulus: None, how, number: 0, start: constant },
        })
    }

    fn reduced(&self, total: i128) -> i128 {
        self.modulus.map_or(total, |modulus| total.rem_euclid(modulus))
    }

    /// The running totals from which it can be met, if the later variables add from `least` to `most`.
    fn window(&self, [least, most]: [i128; 2]) -> [i128; 2] {
        let is_open = |side| self.modulus.is_some() || self.how.holds(side);
        let low = if is_open(Ordering::Less) { i128::MIN } else { -most };
        [low, if is_open(Ordering::Greater) { i128::MAX } else { -least }]
    }
}

/// What a variable can add to the sums, ascending, each with the number of its values that do.
type Moves = Vec<(Totals, u32)>;

pub fn plan<'a>(part: &'a Model<'a>, _: Contest, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    if !part.is_closed() || !part.is_boolean() || !part.factors.iter().any(Formula::has_comparison) {
        return Ok(None);
    }
    let (alone, sums): (Vec<_>, Vec<_>) = part.factors.iter().partition(|factor| factor.scope().len() == 1);
    let Some(goals) =
        sums.into_iter().map(Goal::of).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
    else {
        return Ok(None);
    };
    let Some(moves) = moves(part, &goals, &alone, budget)? else { return Ok(None) };
    let (mut states, mut widths, mut cost) = (1.0, vec![1.0; goals.len()], 0.0);
    for (var, own) in moves.iter().enumerate() {
        // An equation leaves the last variable one move.
        let is_forced = var + 1 == moves.len() && goals[0].window([0, 0]) == [0, 0];
        cost += COST_OF_A_MOVE * states * if is_forced { 1.0 } else { own.len() as f64 };
        for (at, width) in widths.iter_mut().enumerate() {
            let [least, most] = reach(own, at);
            *width = goals[at].modulus.map_or(*width + (most - least) as f64, |modulus| modulus as f64);
        }
        states = f64::min(states * own.len() as f64, widths.iter().product());
    }
    let run = move || Ok(Expansion::constant(Poly::int(count(&goals, &moves, budget)?)));
    Ok(cost.is_finite().then(|| Plan::new("running totals", cost, run)))
}

/// The moves of each variable. `None` if a term has several variables, or the numbers are too large or too many.
fn moves(part: &Model, goals: &[Goal], alone: &[&Formula], budget: &Budget) -> Result<Option<Vec<Moves>>> {
    let values = part.domain.listed(Comparison::NAME)?;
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
        let (condition, mut own) = (Formula::all(conditions), FxHashMap::<Totals, u32>::default());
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
    Ok(Some(all))
}

/// The least and the most that some moves add to one of the sums.
fn reach(moves: &Moves, at: usize) -> [i128; 2] {
    let added = || moves.iter().map(|(added, _)| added[at]);
    [added().min(), added().max()].map(Option::unwrap_or_default)
}

fn count(goals: &[Goal], moves: &[Moves], budget: &Budget) -> Result<BigInt> {
    let mut to_come: Vec<[i128; 2]> = (0..goals.len())
        .map(|at| [0, 1].map(|end| moves.iter().map(|own| reach(own, at)[end]).sum()))
        .collect();
    let start = goals.iter().map(|goal| goal.start).collect();
    let mut ways = FxHashMap::<Totals, BigInt>::from_iter([(start, BigInt::one())]);
    for (done, own) in moves.iter().enumerate() {
        budget.progress("adding up", done as u64, moves.len() as u64);
        for (at, ends) in to_come.iter_mut().enumerate() {
            let [least, most] = reach(own, at);
            *ends = [ends[0] - least, ends[1] - most];
        }
        let windows: Vec<_> = goals.iter().zip(&to_come).map(|(goal, &ends)| goal.window(ends)).collect();
        for (totals, so_far) in std::mem::take(&mut ways) {
            let from = own.partition_point(|(added, _)| totals[0] + added[0] < windows[0][0]);
            let to = own.partition_point(|(added, _)| totals[0] + added[0] <= windows[0][1]);
            budget.spend(1 + (to - from) * (goals.len() + so_far.bits() as usize / 256))?;
            for (added, copies) in &own[from..to] {
                let next: Totals =
                    (0..goals.len()).map(|at| goals[at].reduced(totals[at] + added[at])).collect();
                if next.iter().zip(&windows).all(|(total, [low, high])| (low..=high).contains(&total)) {
                    if ways.len() == ways.capacity() {
                        budget.reserve(2 * ways.len() * size_of::<(Totals, BigInt)>())?;
                    }
                    let entry = ways.entry(next).or_default();
                    if *copies == 1 { *entry += &so_far } else { *entry += &so_far * copies }
                }
            }
        }
    }
    let meets = |totals: &Totals| {
        goals.iter().zip(totals).all(|(goal, total)| goal.how.holds(total.cmp(&goal.number)))
    };
    Ok(ways.into_iter().filter(|(totals, _)| meets(totals)).map(|(_, ways)| ways).sum())
}
