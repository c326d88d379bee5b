//! Hands out the values in ascending order, like seats in a row: the subset method of Held and Karp.
//!
//! A state is the set of variables that have a seat, and which of them has the latest. That decides any factor that
//! asks only which of two variables comes first, and whether they are neighbours.

use num_traits::ToPrimitive;

use super::conditions::{Conditions, weight};
use crate::algebra::{Result, members};
use crate::budget::Budget;
use crate::constraint::{Model, VarId};
use crate::count::methods::plan::{Context, Plan};
use crate::count::methods::transfer::{self, Link, Successors};

const NAME: &str = "seating";
const MOST_SEATS: usize = 2000;
/// What the work is expected to cost, in nanoseconds.
const COST_OF_A_MOVE: f64 = 30.0;
const COST_OF_A_BRANCH: f64 = 10.0;

/// A set of variables, with one bit for each.
type GuestSet = u64;
/// The variables that have a seat, and the one in the latest seat if that matters.
type Seating = (GuestSet, Option<u8>);

/// A variable, with the conditions on its seat.
#[derive(Clone, Default)]
struct Guest {
    /// The guest's weight in each seat.
    weights: Vec<i32>,
    /// The guests that must all have an earlier seat.
    after: GuestSet,
    /// What another in an earlier seat adds: the weight where it is the very next seat, and that for any other.
    company: Vec<(VarId, i32, i32)>,
    is_a_neighbour: bool,
}

pub fn plan<'a>(part: &'a Model<'a>, context: Context, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    let count = part.vars.len();
    let seats = part.domain.size().and_then(|k| k.to_usize());
    let Some(seats) =
        seats.filter(|k| (count.max(3)..=MOST_SEATS).contains(k) && count <= GuestSet::BITS as usize)
    else {
        return Ok(None);
    };
    let Some(guests) = guests(part, budget)? else { return Ok(None) };
    let mut branches = (context.effort.min(context.to_beat) / COST_OF_A_BRANCH) as usize;
    let Some(sets) = beginnings(&guests, everyone(&guests), &mut branches, budget)? else { return Ok(None) };
    let latest = 1.0 + guests.iter().filter(|guest| guest.is_a_neighbour).count() as f64 / 2.0;
    let cost = COST_OF_A_MOVE * sets * latest * (seats - count + 1) as f64 * count as f64 / 2.0;
    Ok(Some(Plan::new(NAME, cost, move || {
        let moves = |seat: usize, state, from, next: &mut Successors<Seating>| {
            moves(&guests, seat, state, from, next);
            Ok(budget.spend(count / 8)?)
        };
        transfer::run(NAME, (0, None), seats, moves, budget).map(transfer::total)
    })))
}

/// The part's variables as guests, or `None` where the part is no permutation, or its weights are too large.
fn guests(part: &Model, budget: &Budget) -> Result<Option<Vec<Guest>>> {
    let Some(Conditions { alone, pairs }) = Conditions::of(part, budget)? else { return Ok(None) };
    let values = part.domain.listed(NAME)?;
    let mut guests = vec![Guest::default(); alone.len()];
    for (guest, factors) in guests.iter_mut().zip(&alone) {
        for &value in &values {
            guest.weights.extend(weight(factors, |atom| atom.holds_where(|_| value), budget)?);
        }
    }
    for (&[a, b], factors) in &pairs {
        for (first, second) in [(a, b), (b, a)] {
            let at = |seat: usize| {
                let value = |var| values[if var == first { 0 } else { seat }];
                weight(factors, |atom| atom.holds_where(value), budget)
            };
            match (at(1)?, at(2)?) {
                (Some(1), Some(1)) => {}
                (Some(0), Some(0)) => guests[first].after |= 1 << second,
                (Some(near), Some(far)) => {
                    guests[second].company.push((first, near, far));
                    guests[first].is_a_neighbour |= near != far;
                }
                _ => return Ok(None),
            }
        }
    }
    let ways_in = (guests.len() + 1).pow(2) as f64;
    let fits = |guest: &Guest| {
        guest.weights.len() == values.len() && ways_in * guest.heaviest() <= transfer::HEAVIEST as f64
    };
    Ok(guests.iter().all(fits).then(|| with_implied_order(guests)))
}

/// Adds that one comes after another whose last seat is no later than its own first, and all that follows.
fn with_implied_order(mut guests: Vec<Guest>) -> Vec<Guest> {
    let ends = |guest: &Guest| {
        let is_open = |&weight: &i32| weight != 0;
        (guest.weights.iter().position(is_open), guest.weights.iter().rposition(is_open))
    };
    let ends: Vec<_> = guests.iter().map(ends).collect();
    for (var, guest) in guests.iter_mut().enumerate() {
        let earlier = (0..ends.len()).filter(|&other| other != var && ends[other].1 <= ends[var].0);
        guest.after |= earlier.map(|other| 1 << other).sum::<GuestSet>();
    }
    for middle in 0..guests.len() {
        let earlier = guests[middle].after;
        guests
            .iter_mut()
            .filter(|guest| guest.after >> middle & 1 == 1)
            .for_each(|guest| guest.after |= earlier);
    }
    guests
}

/// How many subsets of `open` can fill the first seats. `None` if finding out takes too many branches.
fn beginnings(
    guests: &[Guest],
    open: GuestSet,
    branches: &mut usize,
    budget: &Budget,
) -> Result<Option<f64>> {
    let Some(var) = members(open).max_by_key(|&var| (guests[var].after & open).count_ones()) else {
        return Ok(Some(1.0));
    };
    let earlier = guests[var].after & open;
    if earlier == 0 {
        return Ok(Some(f64::from(open.count_ones()).exp2()));
    }
    budget.spend(guests.len() / 8)?;
    let Some(left) = branches.checked_sub(open.count_ones() as usize) else { return Ok(None) };
    *branches = left;
    // None comes after it, so a subset either lacks just it, or has it and all before it.
    let without = beginnings(guests, open ^ 1 << var, branches, budget)?;
    let with = beginnings(guests, open & !(earlier | 1 << var), branches, budget)?;
    Ok(without.zip(with).map(|(without, with)| without + with))
}

fn moves(
    guests: &[Guest],
    seat: usize,
    (seated, latest): Seating,
    from: u32,
    next: &mut Successors<Seating>,
) {
    let waiting = everyone(guests) & !seated;
    if seat + (waiting.count_ones() as usize) < guests[0].weights.len() {
        next.add((seated, None), Link { from, constant: 1, linear: 0 });
    }
    for (var, guest) in members(waiting).map(|var| (var, &guests[var])) {
        if guest.after & waiting != 0 {
            continue;
        }
        let company = guest.company.iter().filter(|(other, ..)| seated >> other & 1 == 1);
        let company = company.map(|&(other, near, far)| if latest == Some(other as u8) { near } else { far });
        let constant = guest.weights[seat] * company.product::<i32>();
        if constant != 0 {
            let state = (seated | 1 << var, guest.is_a_neighbour.then_some(var as u8));
            next.add(state, Link { from, constant, linear: 0 });
        }
    }
}

impl Guest {
    /// A bound on the weight of taking a seat.
    fn heaviest(&self) -> f64 {
        let size = |weight: i32| f64::from(weight).abs().max(1.0);
        let company = self.company.iter().map(|&(_, near, far)| size(near).max(size(far)));
        self.weights.iter().copied().map(size).fold(1.0, f64::max) * company.product::<f64>()
    }
}

fn everyone(guests: &[Guest]) -> GuestSet {
    GuestSet::MAX >> (GuestSet::BITS as usize - guests.len())
}
