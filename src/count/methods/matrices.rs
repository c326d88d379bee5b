//! Gives the variables their values one at a time, at a small k: the transfer matrices of statistical physics.
//!
//! A state holds the values that factors still wait for. Any factor with small whole numbers will do, and one that
//! is 0 leaves a state unmade, so hard constraints keep the tables short. Where a few values are interchangeable, the
//! states that differ only in their names are one.

use std::rc::Rc;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::frontier::{self, Growth};
use super::order::PrimalGraph;
use super::plan::{Context, Plan};
use super::tabulate;
use super::transfer::{self, Link, Successors};
use crate::algebra::{Result, unless_too_large};
use crate::budget::Budget;
use crate::constraint::{Factor, IdList, Model, VarId};

const NAME: &str = "transfer matrices";
const LARGEST_K: usize = 256;
/// With more values than this, a frontier seldom has them all, and the sweep does better.
const MOST_RENAMED: usize = 5;
const MOST_FACTORS: usize = 200_000;
/// What the work is expected to cost, in nanoseconds.
const COST_OF_A_MOVE: f64 = 15.0;
const COST_OF_RENAMING: f64 = 15.0;
const COST_OF_A_TURN: f64 = 1000.0;

/// The values on the frontier, a few bits for each.
type FrontierValues = u64;

struct TabulatedFactor {
    scope: IdList,
    table: Rc<FactorTable>,
}

struct FactorTable {
    entries: Vec<i32>,
    /// The share of the entries that are not 0.
    density: f64,
    largest: f64,
}

/// One variable's turn.
struct ValueTurn {
    /// The factors of which it is the last variable.
    lookups: Vec<Lookup>,
    /// The bits of the earlier variables that are still needed afterwards.
    kept: FrontierValues,
    /// Where its own value goes, if that is needed.
    shift: Option<u32>,
    /// Where values are interchangeable, the lowest bit of each that the next state holds.
    renamed: Option<FrontierValues>,
}

struct Lookup {
    table: Rc<FactorTable>,
    stride: usize,
    /// For each other variable, where its value lies in a state, and its stride.
    others: SmallVec<[(u32, usize); 2]>,
}

pub fn plan<'a>(part: &'a Model<'a>, context: Context, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    let k = part.domain.size().and_then(|k| k.to_usize()).filter(|k| (2..=LARGEST_K).contains(k));
    let Some(k) = k.filter(|_| part.is_numeric() && part.vars.len() <= frontier::MOST_VERTICES) else {
        return Ok(None);
    };
    let Some(factors) = factors(part, context.effort, budget)? else {
        return Ok(None);
    };
    let scopes: Vec<&[VarId]> = factors.iter().map(|factor| factor.scope.as_slice()).collect();
    let Some(graph) = PrimalGraph::new(part.vars.len(), &scopes, budget)? else { return Ok(None) };
    // What factors of one variable leave open, for each vertex, and what the others do, for each edge.
    let open = |is_lone: bool, among: usize| {
        let some = factors.iter().filter(|factor| (factor.scope.len() == 1) == is_lone);
        (some.map(|factor| factor.table.density.max(1e-9).ln()).sum::<f64>() / among.max(1) as f64).exp()
    };
    let per_vertex = (k as f64 * open(true, graph.len())).max(1.0);
    let is_symmetric = k <= MOST_RENAMED && part.factors.iter().all(Factor::is_symmetric);
    let renamings = if is_symmetric { (1..=k).product() } else { 1 };
    let growth = Growth { base: 1.0 / renamings as f64, per_vertex, per_edge: open(false, graph.edges()) };
    let lookups = 1.0 + factors.len() as f64 / graph.len() as f64 / 8.0;
    let of_a_move = COST_OF_A_MOVE * lookups + if is_symmetric { COST_OF_RENAMING } else { 0.0 };
    let cost = |states: f64| of_a_move * k as f64 * states + COST_OF_A_TURN * graph.len() as f64;
    let Some(order) = frontier::search(&graph, graph.len(), &growth, cost, context, budget)? else {
        return Ok(None);
    };
    let Some(turns) = schedule(&factors, &graph, &order.vertices, k, renamings) else { return Ok(None) };
    Ok(Some(Plan::new(NAME, cost(order.states), move || {
        let moves = |turn: usize, state, from, next: &mut Successors<FrontierValues>| {
            // Each of the commonest values of k gets a copy of the code, with its loops unrolled.
            match k {
                2 => turns[turn].moves(state, from, 2, next),
                3 => turns[turn].moves(state, from, 3, next),
                4 => turns[turn].moves(state, from, 4, next),
                _ => turns[turn].moves(state, from, k, next),
            }
            Ok(budget.spend(k * turns[turn].lookups.len() / 16)?)
        };
        transfer::run(NAME, 0, turns.len(), moves, budget).map(transfer::total)
    })))
}

/// The factors as tables. Those that differ only in their variables share one. `None` where tables cost too
/// much or hold too much.
fn factors(part: &Model, mut allowance: f64, budget: &Budget) -> Result<Option<Vec<TabulatedFactor>>> {
    let values = part.domain.listed(NAME)?;
    let (mut tables, mut factors) = (FxHashMap::<Factor, Rc<FactorTable>>::default(), Vec::new());
    for factor in tabulate::pair_by_pair(&part.factors) {
        budget.spend(factor.size())?;
        let scope = factor.scope();
        let shape = factor.renamed(&|var| scope.partition_point(|&other| other < var));
        if !tables.contains_key(&shape) {
            allowance -= tabulate::cost(&shape, values.len());
            if allowance < 0.0 {
                return Ok(None);
            }
            let entries =
                unless_too_large(tabulate::entries(&shape, &shape.scope(), &values, |_| 0, budget))?;
            let entries = entries.and_then(|entries| entries.iter().map(BigInt::to_i32).collect());
            let Some(entries) = entries else { return Ok(None) };
            tables.insert(shape.clone(), Rc::new(FactorTable::new(entries)));
        }
        factors.push(TabulatedFactor { table: tables[&shape].clone(), scope });
        if factors.len() > MOST_FACTORS {
            return Ok(None);
        }
    }
    Ok(Some(factors))
}

impl FactorTable {
    fn new(entries: Vec<i32>) -> Self {
        let density = entries.iter().filter(|&&entry| entry != 0).count() as f64 / entries.len() as f64;
        let largest = entries.iter().fold(1, |largest, entry| entry.unsigned_abs().max(largest)).into();
        Self { entries, density, largest }
    }
}

fn value_bits(k: usize) -> u32 {
    (k - 1).ilog2() + 1
}

/// The turn of each variable, or `None` where a state has no room for the frontier, or the weights of one turn
/// are too large.
fn schedule(
    factors: &[TabulatedFactor],
    graph: &PrimalGraph,
    order: &[VarId],
    k: usize,
    renamings: usize,
) -> Option<Vec<ValueTurn>> {
    let bits = value_bits(k);
    let slots = frontier::slots(graph, order, (FrontierValues::BITS / bits) as usize)?;
    let shifts: Vec<u32> = slots.into_iter().map(|slot| Some(slot? as u32 * bits)).collect::<Option<_>>()?;
    // Backwards, the order's frontiers are the variables that have a value and a neighbour without one.
    let order = Vec::from_iter(order.iter().rev().copied());
    let mut turn_of = vec![0; order.len()];
    order.iter().enumerate().for_each(|(turn, &var)| turn_of[var] = turn);
    let (mut due, mut needed_until) = (vec![Vec::new(); order.len()], turn_of.clone());
    for factor in factors {
        let last = factor.scope.iter().map(|&var| turn_of[var]).max()?;
        due[last].push(factor);
        factor.scope.iter().for_each(|&var| needed_until[var] = needed_until[var].max(last));
    }
    let field = |shift: u32| ((1 << bits) - 1) << shift;
    let lowest_bits: FrontierValues = (0..FrontierValues::BITS / bits).map(|slot| 1 << (slot * bits)).sum();
    let (mut live, mut turns) = (0 as FrontierValues, Vec::new());
    for (turn, (&var, due)) in order.iter().zip(due).enumerate() {
        let before = live;
        let mut lookups = Vec::new();
        for TabulatedFactor { scope, table } in &due {
            let mut lookup = Lookup { table: table.clone(), stride: 0, others: SmallVec::new() };
            for (&other, stride) in scope.iter().zip((0..).map(|place| k.pow(place))) {
                if other == var {
                    lookup.stride = stride;
                } else {
                    lookup.others.push((shifts[other], stride));
                    live &=
                        if needed_until[other] == turn { !field(shifts[other]) } else { FrontierValues::MAX };
                }
            }
            lookups.push(lookup);
        }
        let ways_in = renamings as f64 * (k as f64).powi(1 + ((before ^ live).count_ones() / bits) as i32);
        if ways_in * due.iter().map(|factor| factor.table.largest).product::<f64>()
            > transfer::HEAVIEST as f64
        {
            return None;
        }
        let shift = (needed_until[var] > turn).then_some(shifts[var]);
        let kept = live;
        live |= shift.map_or(0, field);
        turns.push(ValueTurn {
            lookups,
            kept,
            shift,
            renamed: (renamings > 1).then_some(live & lowest_bits),
        });
    }
    Some(turns)
}

impl ValueTurn {
    #[inline(always)]
    fn moves(&self, state: FrontierValues, from: u32, k: usize, next: &mut Successors<FrontierValues>) {
        let mask = (1 << value_bits(k)) - 1;
        let mut weights: SmallVec<[i32; 8]> = match k {
            ..=8 => SmallVec::from_buf([1; 8]),
            _ => smallvec![1; k],
        };
        let weights = &mut weights[..k];
        for Lookup { table, stride, others } in &self.lookups {
            let start: usize =
                others.iter().map(|(shift, stride)| ((state >> shift) as usize & mask) * stride).sum();
            for (value, weight) in weights.iter_mut().enumerate() {
                *weight *= table.entries[start + value * stride];
            }
        }
        let (shift, weights) = match self.shift {
            Some(shift) => (shift, &*weights),
            None => (0, &[weights.iter().sum()][..]),
        };
        for (&constant, value) in weights.iter().zip(0..).filter(|(weight, _)| **weight != 0) {
            let state = state & self.kept | value << shift;
            let state = self.renamed.map_or(state, |places| renamed(state, places, k));
            next.add(state, Link { from, constant, linear: 0 });
        }
    }
}

/// The state with its values numbered in the order in which they first occur. `places` has the lowest bit of each.
#[inline(always)]
fn renamed(state: FrontierValues, mut places: FrontierValues, k: usize) -> FrontierValues {
    let (bits, mut new) = (value_bits(k), 0);
    for _ in 1..k {
        let first = state.wrapping_shr(places.trailing_zeros()) & ((1 << bits) - 1);
        let differences = state ^ (first * places);
        places &= (0..bits).fold(0, |any, bit| any | differences >> bit);
        // Each value that is still unlike all so far moves up by one.
        new += places;
    }
    new
}
