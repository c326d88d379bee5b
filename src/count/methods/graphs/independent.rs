//! Counts the ways to split a dense graph into j independent sets, each of which takes one colour.
//!
//! In its turn a vertex that is in no set yet starts one, with any later vertices that fit. So a state is the
//! set of later vertices that are already taken. Those lie on the frontier of the complement.

use super::skeleton::Skeleton;
use crate::algebra::{Expansion, Poly, Result};
use crate::budget::Budget;
use crate::constraint::Model;
use crate::count::methods::frontier::{self, Growth};
use crate::count::methods::order::PrimalGraph;
use crate::count::methods::plan::{Context, Plan};
use crate::count::methods::transfer::{self, Link, Successors};

pub const NAME: &str = "independent sets";
/// What the work is expected to cost, in nanoseconds.
const COST_OF_A_MOVE: f64 = 50.0;
/// A vertex in more independent sets than this is in too sparse a graph.
const MOST_SETS: usize = 1 << 14;
/// A graph needs an edge for so many ordered pairs of its vertices.
const SPARSE: usize = 10;
/// A state is a subset of the frontier. Fitted to random graphs and queens.
const GROWTH: Growth = Growth { base: 1.0, per_vertex: 2.0, per_edge: 0.93 };

/// A set of vertices on the frontier, with a bit for the slot of each.
type VertexSet = u64;

/// One vertex's turn.
struct Turn {
    slot: VertexSet,
    /// The later vertices that may share its colour.
    partners: VertexSet,
    /// For the slot of each of those, its own partners.
    theirs: [VertexSet; VertexSet::BITS as usize],
}

pub fn plan<'a>(part: &'a Model<'a>, context: Context, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    // No vertex can have more later partners than there are slots.
    let (n, slots) = (part.vars.len(), VertexSet::BITS as usize);
    let pairs: usize = part.factors.iter().map(|factor| factor.size() * (factor.size() - 1) / 2).sum();
    if pairs.saturating_add(n * slots) < n.saturating_mul(n) / 2 || pairs / n < n / SPARSE {
        return Ok(None);
    }
    let Some(skeleton) = Skeleton::of_differences(part, budget)?.filter(Skeleton::is_whole) else {
        return Ok(None);
    };
    let Some(complement) = skeleton.graph.complement(budget)? else { return Ok(None) };
    let cost = |states| COST_OF_A_MOVE * states;
    let order = frontier::search(&complement, n, &GROWTH, cost, context, budget)?;
    let Some(turns) = order.and_then(|order| turns(&complement, &order.vertices)) else { return Ok(None) };
    let Some(cost) = estimate(&turns, context.to_beat) else { return Ok(None) };
    let run = move || {
        let moves = |turn: usize, taken: VertexSet, from, next: &mut Successors<VertexSet>| {
            let Turn { slot, partners, theirs } = &turns[turn];
            if taken & slot != 0 {
                next.add(taken ^ slot, Link { from, constant: 1, linear: 0 });
            } else {
                for_each_set(theirs, partners & !taken, taken, &mut |taken| {
                    next.add(taken, Link { from, constant: 0, linear: 1 });
                });
            }
            Ok(())
        };
        let (_, splits) = transfer::run(NAME, 0, turns.len(), moves, budget)?.pop().unwrap_or_default();
        Ok(Expansion::constant(part.domain.fix_k(Poly::from_newton(splits, |j| j, budget)?, budget)?))
    };
    Ok(Some(Plan::new(NAME, cost, run)))
}

/// `None` where there are too few slots for the vertices that can be taken at once.
fn turns(complement: &PrimalGraph, order: &[usize]) -> Option<Vec<Turn>> {
    let mut slots: Vec<VertexSet> = frontier::slot_bits(complement, order)?;
    let turn = |&vertex: &usize| {
        let slot = std::mem::take(&mut slots[vertex]);
        let later = || complement.neighbours(vertex).iter().copied().filter(|&partner| slots[partner] != 0);
        let mut theirs = [0; VertexSet::BITS as usize];
        for partner in later() {
            let shared = later().filter(|&other| complement.adjacent(partner, other));
            theirs[slots[partner].trailing_zeros() as usize] = shared.map(|other| slots[other]).sum();
        }
        Turn { slot, partners: later().map(|partner| slots[partner]).sum(), theirs }
    };
    Some(order.iter().map(turn).collect())
}

/// Visits `chosen` with each independent subset of `open` added.
pub fn for_each_set(
    partners: &[VertexSet],
    mut open: VertexSet,
    chosen: VertexSet,
    visit: &mut impl FnMut(VertexSet),
) {
    visit(chosen);
    while open != 0 {
        let vertex = open.trailing_zeros() as usize;
        open &= open - 1;
        match open & partners[vertex] {
            0 => visit(chosen | 1 << vertex),
            still_open => for_each_set(partners, still_open, chosen | 1 << vertex, visit),
        }
    }
}

/// The states at a turn are at most the choices so far, and at most the subsets of the vertices that can be taken.
fn estimate(turns: &[Turn], to_beat: f64) -> Option<f64> {
    let (mut states, mut cost, mut takeable): (f64, f64, VertexSet) = (1.0, 0.0, 0);
    for Turn { slot, partners, theirs } in turns {
        let mut sets_left = MOST_SETS;
        let still_free = free_sets(theirs, *partners, &mut sets_left)?;
        takeable = (takeable | partners) & !slot;
        cost += COST_OF_A_MOVE * states * still_free;
        states = (states * still_free.powf(NEW)).min(f64::from(takeable.count_ones()).exp2());
        if cost > to_beat {
            return None;
        }
    }
    Some(cost)
}

/// How many independent subsets of `open` are expected to have no vertex taken. `None` if there are too many.
fn free_sets(partners: &[VertexSet], mut open: VertexSet, sets_left: &mut usize) -> Option<f64> {
    *sets_left = sets_left.checked_sub(1)?;
    let mut larger = 0.0;
    while open != 0 {
        let vertex = open.trailing_zeros() as usize;
        open &= open - 1;
        larger += free_sets(partners, open & partners[vertex], sets_left)?;
    }
    Some(1.0 + FREE * larger)
}

/// Fitted to random graphs: the chance that a vertex is not taken, and how far moves lead to new states.
const FREE: f64 = 0.6;
const NEW: f64 = 0.75;
