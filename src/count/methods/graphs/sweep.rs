//! Sums a graph's vertices out one at a time in the EKD basis.
//!
//! What has been summed so far is an expansion over the frontier, so a state is a term: which of the frontier's
//! vertices are joined by δ's. A vertex's edges are multiplied in only when it is summed. A term that joins the
//! ends of a waiting `1 - δ` is bound to vanish and is never made, which leaves a grid about 3^n states, not 4^n.
//!
//! An edge may be any factor `A + B δ`, as in the Potts model: see [`Weights`]. Vertices that are not summed, or that
//! other factors speak of, stay on the frontier to the end, and those factors are multiplied in afterwards.

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::multiplier::{Multiplier, PowersOfT};
use super::partition::{Basis, Partition, SLOTS, SweepTurn, Transitions};
use super::skeleton::Skeleton;
use super::weights::{Weights, is_edge};
use crate::algebra::{Ekd, Expansion, Expr, Poly, Result, Term};
use crate::budget::Budget;
use crate::constraint::{Factor, Model};
use crate::count::methods::frontier::{self, Growth};
use crate::count::methods::plan::{Context, Plan, Portfolio};
use crate::count::methods::transfer::{self, Layers, Successors};

const NAME: &str = "sweep";
/// Weights at one vertex, and a number for k, may multiply a row by this much. Larger ones are put in afterwards.
const HEAVIEST: i32 = 1 << 14;
const LARGEST_K: i32 = 1 << 10;
/// What the work is expected to cost, in nanoseconds.
const COST_OF_A_STATE: f64 = 100.0;
const COST_OF_A_STATE_AT_ONE_K: f64 = 40.0;
const COST_OF_A_LANE: f64 = 1.2;
const COST_OF_A_TERM: f64 = 10_000.0;
const COST_OF_A_LAYER: f64 = 2000.0;

/// The growth of the states with the frontier, fitted to lattices and random graphs.
const GROWTH: Growth = Growth { base: 0.04, per_vertex: 4.0, per_edge: 0.72 };

struct Schedule {
    turns: Vec<SweepTurn>,
    /// The vertices on the frontier at the end, with their slots.
    kept: Vec<(usize, usize)>,
}

struct Sweep<'a> {
    part: &'a Model<'a>,
    skeleton: Skeleton<'a>,
    weights: Weights,
}

pub fn plan<'a>(part: &'a Model<'a>, context: Context, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    if part.vars.len() > frontier::MOST_VERTICES {
        return Ok(None);
    }
    let skeleton =
        Skeleton::new(part, is_edge, budget)?.filter(|skeleton| skeleton.ids.len() - skeleton.plain < SLOTS);
    let Some(skeleton) = skeleton else { return Ok(None) };
    let Some(weights) = Weights::new(&skeleton, HEAVIEST, budget)? else { return Ok(None) };
    let growth = Growth { per_edge: GROWTH.per_edge.powf(weights.separating_share()), ..GROWTH };
    let mut sweep = Sweep { part, skeleton, weights };
    let (graph, plain, cost) = (&sweep.skeleton.graph, sweep.skeleton.plain, sweep.cost_of_a_state());
    let Some(order) = frontier::search(graph, plain, &growth, |states| states * cost, context, budget)?
    else {
        return Ok(None);
    };
    let mut found = schedule(&sweep.skeleton, &sweep.weights, &order.vertices);
    if found.is_none()
        && let Some(lighter) = Weights::new(&sweep.skeleton, 1, budget)?
    {
        found = schedule(&sweep.skeleton, &lighter, &order.vertices);
        sweep.weights = lighter;
    }
    let Some(schedule) = found else { return Ok(None) };
    let terms = 3f64.powi(schedule.kept.len() as i32);
    let cost = order.states * sweep.cost_of_a_state()
        + COST_OF_A_TERM * (terms - 1.0)
        + COST_OF_A_LAYER * terms * (sweep.weights.kinds.layers() - 1.0);
    Ok(Some(Plan::new(NAME, cost, move || sweep.sum(&schedule, context.portfolio, budget))))
}

/// `None` where the frontier has too few slots, or weights are too large.
fn schedule(skeleton: &Skeleton, weights: &Weights, order: &[usize]) -> Option<Schedule> {
    let graph = &skeleton.graph;
    let mut slots = frontier::slots(graph, order, SLOTS)?;
    let (mut is_reached, mut rivals, mut turns) = (vec![false; graph.len()], [0u32; SLOTS], Vec::new());
    for &vertex in order {
        let slot = slots[vertex].take()?;
        rivals[slot] = 0;
        rivals.iter_mut().for_each(|rivals| *rivals &= !(1 << slot));
        let waiting = |of| graph.neighbours(of).iter().filter_map(|&other| Some((other, slots[other]?)));
        for (new, own) in waiting(vertex) {
            if !std::mem::replace(&mut is_reached[new], true) {
                let is_rival = |&(other, _): &_| is_reached[other] && weights.between(new, other).separates();
                for (_, rival) in waiting(new).filter(is_rival) {
                    rivals[own] |= 1 << rival;
                    rivals[rival] |= 1 << own;
                }
            }
        }
        let edges =
            Vec::from_iter(waiting(vertex).map(|(other, slot)| (slot, weights.between(vertex, other))));
        if edges.iter().map(|(_, weight)| weight.size()).product::<f64>() > f64::from(HEAVIEST) {
            return None;
        }
        turns.push(SweepTurn { slot, edges, rivals });
    }
    let kept = slots.into_iter().enumerate().filter_map(|(vertex, slot)| Some((vertex, slot?))).collect();
    Some(Schedule { turns, kept })
}

impl Sweep<'_> {
    fn basis(&self) -> Basis {
        match self.part.domain.size().and_then(|k| k.to_i32()).filter(|&k| k <= LARGEST_K) {
            Some(k) => Basis::Number(k),
            None if self.weights.are_of_one_kind() => Basis::Cycles,
            None => Basis::KMinusOne,
        }
    }

    fn cost_of_a_state(&self) -> f64 {
        let (vertices, edges) = (self.skeleton.plain as f64, self.skeleton.graph.edges() as f64);
        let (coefficients, layers) = match self.basis() {
            Basis::Number(_) => (1.0, self.weights.kinds.layers()),
            Basis::KMinusOne => (vertices / 2.0, self.weights.kinds.layers()),
            Basis::Cycles => (vertices / 2.0, (edges - vertices).max(1.0)),
        };
        let lanes = coefficients * (1.0 + layers) / 2.0 * (1.0 + vertices / 80.0);
        let branching = (edges / vertices).max(1.0).powi(2) / 2.0;
        let own =
            if let Basis::Number(_) = self.basis() { COST_OF_A_STATE_AT_ONE_K } else { COST_OF_A_STATE };
        branching * (own + COST_OF_A_LANE * lanes)
    }

    fn sum(&self, schedule: &Schedule, portfolio: &dyn Portfolio, budget: &Budget) -> Result<Expansion> {
        let is_narrow = schedule.turns.iter().all(|turn| turn.slots_needed() <= u64::SLOTS);
        let swept = match (is_narrow, self.weights.are_numbers()) {
            (true, true) => self.swept::<u64, i32>(schedule, budget)?,
            (false, true) => self.swept::<u128, i32>(schedule, budget)?,
            (true, false) => self.swept::<u64, PowersOfT>(schedule, budget)?,
            (false, false) => self.swept::<u128, PowersOfT>(schedule, budget)?,
        };
        let Self { part, skeleton, .. } = self;
        if skeleton.is_whole() {
            return Ok(swept);
        }
        let is_kept = |id: &usize| skeleton.vertices[*id] >= skeleton.plain;
        let waiting = skeleton.edges.iter().filter_map(|&edge| match edge.as_distinct() {
            Some(group) => Some(Factor::distinct(group.iter().copied().filter(is_kept).collect())),
            None => edge.scope().iter().all(is_kept).then(|| edge.clone()),
        });
        let rest =
            waiting.chain(skeleton.others.iter().copied().cloned()).map(|factor| factor.to_expr(&part.vars));
        let over: Vec<_> = (0..part.summed).filter(is_kept).map(|id| part.vars[id].clone()).collect();
        let product = Expr::product(rest.chain([swept.to_expr(budget)?]));
        portfolio.sum(Model::compile(&product, &over, part.domain, budget)?, budget)
    }

    /// The sum over the plain vertices, as an expansion in the others.
    fn swept<P: Partition, W: Multiplier>(&self, schedule: &Schedule, budget: &Budget) -> Result<Expansion> {
        let (Schedule { turns, kept }, basis) = (schedule, self.basis());
        let turns: Vec<Transitions<P, W>> = turns.iter().map(|turn| Transitions::new(turn, basis)).collect();
        let moves = |turn: usize, state, from, next: &mut Successors<P, W::Move>| {
            Ok(budget.spend(turns[turn].add(state, from, next))?)
        };
        let mut swept = Expansion::default();
        for (partition, layers) in transfer::run_in_layers(NAME, P::all_apart(), turns.len(), moves, budget)?
        {
            let var = |vertex: usize| self.part.vars[self.skeleton.ids[vertex]].clone();
            let leader =
                |slot| kept.iter().find(|(_, other)| *other == partition.label(slot)).map(|(v, _)| var(*v));
            let joins = kept
                .iter()
                .map(|&(vertex, slot)| Ekd::new([var(vertex)].into_iter().chain(leader(slot)), None));
            let layers = match basis {
                Basis::Cycles => {
                    let followers = kept.iter().filter(|&&(_, slot)| partition.label(slot) != slot).count();
                    by_edges(layers, self.skeleton.plain + followers).into_iter().map(Poly::new).collect()
                }
                _ => layers
                    .into_iter()
                    .map(|layer| Poly::from_newton(layer, |_| 1, budget))
                    .collect::<Result<_>>()?,
            };
            let coefficient = self.part.domain.fix_k(self.weights.kinds.put_into(layers, budget)?, budget)?;
            swept.extend(Term::product(joins).map(|term| (term, coefficient)));
        }
        Ok(swept)
    }
}

/// Layers by the number of δ's, from those by cycles. With c finished parts, `most_joins - c` δ's closed no cycle.
fn by_edges(by_cycles: Layers, most_joins: usize) -> Layers {
    let mut layers = Layers::new();
    for (cycles, layer) in by_cycles.into_iter().enumerate() {
        for (parts, n) in layer.into_iter().enumerate().filter(|(_, n)| !n.is_zero()) {
            let edges = cycles + most_joins - parts;
            layers.resize(layers.len().max(edges + 1), Vec::new());
            let layer = &mut layers[edges];
            layer.resize(layer.len().max(parts + 1), BigInt::ZERO);
            layer[parts] = n;
        }
    }
    layers
}
