//! Colours a graph's vertices one at a time, at a small k.
//!
//! A state says which colours each vertex of the frontier has lost to its coloured neighbours. Colours that
//! no factor tells apart are kept sorted, so states that differ only in their names are one.

use num_traits::ToPrimitive;

use crate::algebra::Result;
use crate::budget::Budget;
use crate::constraint::{Formula, Model};
use crate::count::methods::frontier::{self, Growth, SlotSet};
use crate::count::methods::order::PrimalGraph;
use crate::count::methods::plan::{Contest, Plan};
use crate::count::methods::transfer::{self, Link, Successors};

const NAME: &str = "palettes";
/// What the work is expected to cost, in nanoseconds.
const COST_OF_A_MOVE: f64 = 20.0;
const COST_OF_A_TURN: f64 = 1000.0;

/// One vertex's turn.
struct ColourTurn {
    slot: SlotSet,
    /// Its neighbours that have no colour yet.
    neighbours: SlotSet,
    /// The colours that it may take, as bits.
    colours: u32,
}

pub fn plan<'a>(part: &'a Model<'a>, contest: Contest, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    match part.domain.size().and_then(|k| k.to_usize()) {
        _ if !part.is_numeric() || part.vars.len() > frontier::MOST_VERTICES => Ok(None),
        Some(3) => plan_for::<3>(part, contest, budget),
        Some(4) => plan_for::<4>(part, contest, budget),
        Some(5) => plan_for::<5>(part, contest, budget),
        _ => Ok(None),
    }
}

fn plan_for<'a, const K: usize>(
    part: &Model,
    contest: Contest,
    budget: &'a Budget,
) -> Result<Option<Plan<'a>>> {
    let Some(columns) = columns(part, budget)? else { return Ok(None) };
    let groups: Vec<_> = part.factors.iter().filter_map(Formula::as_distinct).collect();
    let Some(graph) = PrimalGraph::new(part.vars.len(), &groups, budget)? else { return Ok(None) };
    let renamings: usize = columns.chunk_by(|a, b| a == b).flat_map(|alike| 1..=alike.len()).product();
    let k = K as f64;
    let growth = Growth { base: 1.0 / renamings as f64, per_vertex: k, per_edge: 1.0 - 1.0 / k };
    let cost = |states: f64| COST_OF_A_MOVE * k * states + COST_OF_A_TURN * graph.len() as f64;
    let Some(mut order) = frontier::search(&graph, graph.len(), &growth, cost, contest, budget)? else {
        return Ok(None);
    };
    // Backwards, the order's frontiers are the coloured vertices that decide a state, so they bound the states.
    order.vertices.reverse();
    let Some(turns) = schedule(&graph, &order.vertices, &columns) else { return Ok(None) };
    let like_last: [bool; K] = std::array::from_fn(|c| c > 0 && columns[c] == columns[c - 1]);
    Ok(Some(Plan::new(NAME, cost(order.states), move || {
        let moves = |turn: usize, lost, from, next: &mut Successors<[SlotSet; K]>| {
            turns[turn].moves(lost, from, like_last, next);
            Ok(())
        };
        transfer::run(NAME, [0; K], turns.len(), moves, budget).map(transfer::total)
    })))
}

/// For each colour, the vertices that may take it, with like colours together. It is `None` if some factor is
/// neither an edge nor a condition on one vertex.
fn columns(part: &Model, budget: &Budget) -> Result<Option<Vec<Vec<bool>>>> {
    let values = part.domain.listed(NAME)?;
    let mut columns = vec![vec![true; part.vars.len()]; values.len()];
    for factor in part.factors.iter().filter(|factor| factor.as_distinct().is_none()) {
        let (&[var], true) = (factor.scope().as_slice(), factor.is_boolean()) else { return Ok(None) };
        for (column, &value) in columns.iter_mut().zip(&values) {
            budget.spend(factor.size())?;
            column[var] &= factor.holds(&|atom| atom.holds_where(|_| value), budget)?;
        }
    }
    columns.sort_unstable();
    Ok(Some(columns))
}

/// The turn of each vertex in the order, or `None` where the frontier has too few slots.
fn schedule(graph: &PrimalGraph, order: &[usize], columns: &[Vec<bool>]) -> Option<Vec<ColourTurn>> {
    let mut slots = frontier::slots(graph, order)?;
    let turn = |&vertex: &usize| {
        let slot = std::mem::take(&mut slots[vertex]);
        let neighbours = graph.neighbours(vertex).iter().fold(0, |all, &other| all | slots[other]);
        let colours = columns.iter().rev().fold(0, |bits, column| bits << 1 | u32::from(column[vertex]));
        ColourTurn { slot, neighbours, colours }
    };
    Some(order.iter().map(turn).collect())
}

impl ColourTurn {
    fn moves<const K: usize>(
        &self,
        lost: [SlotSet; K],
        from: u32,
        like_last: [bool; K],
        next: &mut Successors<[SlotSet; K]>,
    ) {
        for colour in (0..K).filter(|&c| self.colours >> c & 1 == 1 && lost[c] & self.slot == 0) {
            let gained = |c| if c == colour { self.neighbours } else { 0 };
            let mut state: [SlotSet; K] = std::array::from_fn(|c| lost[c] & !self.slot | gained(c));
            if state.iter().fold(SlotSet::MAX, |all, lost| all & lost) == 0 {
                sort_alike(&mut state, like_last);
                next.add(state, Link { from, constant: 1, linear: 0 });
            }
        }
    }
}

/// Sorts each run of like colours, by a fixed sequence of swaps that needs no branch to be guessed.
fn sort_alike<const K: usize>(lost: &mut [SlotSet; K], like_last: [bool; K]) {
    for end in (1..K).rev() {
        for c in 1..end + 1 {
            if like_last[c] {
                (lost[c - 1], lost[c]) = (lost[c - 1].min(lost[c]), lost[c - 1].max(lost[c]));
            }
        }
    }
}
