//! Counts the ways to split a small dense graph into j independent sets, each of which takes one colour.
//!
//! In its turn a vertex that is in no set yet starts one, with any later vertices that fit. So a state is the
//! set of later vertices that are already taken.

use super::skeleton::Skeleton;
use crate::algebra::{Expansion, Poly, Result};
use crate::budget::Budget;
use crate::constraint::Model;
use crate::count::methods::order::PrimalGraph;
use crate::count::methods::plan::{Contest, Plan};
use crate::count::methods::transfer::{self, Link, Successors};

const NAME: &str = "independent sets";
/// What the work is expected to cost, in nanoseconds.
const COST_OF_A_MOVE: f64 = 50.0;
/// A vertex in more independent sets than this is in too sparse a graph.
const MOST_SETS: usize = 1 << 14;

/// A set of vertices, with one bit for each.
type VertexSet = u64;

pub fn plan<'a>(part: &'a Model<'a>, contest: Contest, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    if part.vars.len() > VertexSet::BITS as usize {
        return Ok(None);
    }
    let Some(skeleton) = Skeleton::of_differences(part, budget)?.filter(Skeleton::is_whole) else {
        return Ok(None);
    };
    let partners = partners(&skeleton.graph);
    let Some(cost) = estimate(&partners, contest.to_beat) else { return Ok(None) };
    let run = move || {
        let moves = |vertex: usize, taken: VertexSet, from, next: &mut Successors<VertexSet>| {
            if taken >> vertex & 1 == 1 {
                next.add(taken & !(1 << vertex), Link { from, constant: 1, linear: 0 });
            } else {
                for_each_set(&partners, partners[vertex] & !taken, taken, &mut |taken| {
                    next.add(taken, Link { from, constant: 0, linear: 1 });
                });
            }
            Ok(())
        };
        let (_, splits) = transfer::run(NAME, 0, partners.len(), moves, budget)?.pop().unwrap_or_default();
        Ok(Expansion::constant(part.domain.fix_k(Poly::from_newton(splits, |j| j, budget)?, budget)?))
    };
    Ok(Some(Plan::new(NAME, cost, run)))
}

/// For each vertex, the later ones that may share its colour. The order keeps few of them takeable at once.
fn partners(graph: &PrimalGraph) -> Vec<VertexSet> {
    let (mut left, mut order): (Vec<usize>, Vec<usize>) = ((0..graph.len()).collect(), Vec::new());
    let as_set = |vertices: &[usize]| vertices.iter().map(|vertex| 1 << vertex).sum::<VertexSet>();
    let rivals: Vec<VertexSet> = left.iter().map(|&v| as_set(graph.neighbours(v)) | 1 << v).collect();
    let mut takeable: VertexSet = 0;
    while !left.is_empty() {
        let waiting = as_set(&left);
        let fitting = |vertex: usize| waiting & !rivals[vertex];
        let rank = |vertex: usize| {
            [(takeable | fitting(vertex)) & !(1 << vertex), fitting(vertex)].map(VertexSet::count_ones)
        };
        let next = (0..left.len()).min_by_key(|&i| rank(left[i])).unwrap_or(0);
        takeable = (takeable | fitting(left[next])) & !(1 << left[next]);
        order.push(left.swap_remove(next));
    }
    let later = |i: usize| (i + 1..order.len()).map(|j| (!rivals[order[i]] >> order[j] & 1) << j).sum();
    (0..order.len()).map(later).collect()
}

/// Visits `chosen` with each independent subset of `open` added.
fn for_each_set(
    partners: &[VertexSet],
    mut open: VertexSet,
    chosen: VertexSet,
    visit: &mut impl FnMut(VertexSet),
) {
    visit(chosen);
    while open != 0 {
        let vertex = open.trailing_zeros() as usize;
        open &= open - 1;
        for_each_set(partners, open & partners[vertex], chosen | 1 << vertex, visit);
    }
}

/// The states at a turn are at most the choices so far, and at most the subsets of the vertices that can be taken.
fn estimate(partners: &[VertexSet], to_beat: f64) -> Option<f64> {
    let (mut states, mut cost, mut takeable): (f64, f64, VertexSet) = (1.0, 0.0, 0);
    for (vertex, &open) in partners.iter().enumerate() {
        let mut sets_left = MOST_SETS;
        let still_free = free_sets(partners, open, &mut sets_left)?;
        takeable = (takeable | open) & !(1 << vertex);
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
