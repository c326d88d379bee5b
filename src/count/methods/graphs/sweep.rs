//! Sums a graph's vertices out one at a time in the EKD basis.
//!
//! What has been summed so far is an expansion over the frontier, so a state is a term: which of the frontier's
//! vertices are joined by δ's. A vertex's edges are multiplied in only when it is summed. A term that joins the
//! ends of a waiting `1 - δ` is bound to vanish and is never made, which leaves a grid about 3^n states, not 4^n.
//!
//! An edge may be any factor `a + b δ` with small integers. Vertices that are not summed, or that other factors
//! speak of, stay on the frontier to the end, and those factors are multiplied in afterwards.

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::partition::{EdgeWeight, Partition, SLOTS, SweepTurn, Transitions};
use super::skeleton::Skeleton;
use crate::algebra::{Ekd, Expansion, Expr, Poly, Result, Term};
use crate::budget::Budget;
use crate::constraint::{Atom, Formula, Model};
use crate::count::methods::frontier::{self, Growth};
use crate::count::methods::plan::{Contest, Plan, Portfolio};
use crate::count::methods::transfer::{self, Successors};

const NAME: &str = "sweep";
/// Weights at one vertex, and a number for k, may multiply a row by this much. A larger k is put in afterwards.
const HEAVIEST: i32 = 1 << 14;
const LARGEST_K: i32 = 1 << 10;
/// What the work is expected to cost, in nanoseconds.
const COST_OF_A_STATE: f64 = 100.0;
const COST_OF_A_LANE: f64 = 1.2;
const COST_OF_A_TERM: f64 = 10_000.0;

/// The growth of the states with the frontier, fitted to lattices and random graphs.
const GROWTH: Growth = Growth { base: 0.04, per_vertex: 4.0, per_edge: 0.72 };

const DIFFER: EdgeWeight = EdgeWeight { apart: 1, together: 0 };

struct Schedule {
    turns: Vec<SweepTurn>,
    /// The vertices on the frontier at the end, with their slots.
    kept: Vec<(usize, usize)>,
}

pub fn plan<'a>(part: &'a Model<'a>, contest: Contest, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    if part.vars.len() > frontier::MOST_VERTICES {
        return Ok(None);
    }
    let is_edge = |factor: &Formula| factor.as_distinct().is_some() || weight(factor, budget).is_some();
    let skeleton =
        Skeleton::new(part, is_edge, budget)?.filter(|skeleton| skeleton.ids.len() - skeleton.plain < SLOTS);
    let Some(skeleton) = skeleton else { return Ok(None) };
    let k = part.domain.size().and_then(|k| k.to_i32()).filter(|&k| k <= LARGEST_K);
    let vertices = skeleton.plain as f64;
    let lanes = if k.is_some() { 1.0 } else { vertices / 2.0 } * (1.0 + vertices / 80.0);
    let branching = (skeleton.graph.edges() as f64 / vertices).max(1.0).powi(2) / 2.0;
    let cost = |states: f64| states * branching * (COST_OF_A_STATE + COST_OF_A_LANE * lanes);
    let Some(order) = frontier::search(&skeleton.graph, skeleton.plain, &GROWTH, cost, contest, budget)?
    else {
        return Ok(None);
    };
    let Some(schedule) = schedule(&skeleton, &order.vertices, budget) else { return Ok(None) };
    let cost = cost(order.states) + COST_OF_A_TERM * (3f64.powi(schedule.kept.len() as i32) - 1.0);
    Ok(Some(Plan::new(NAME, cost, move || sum(part, &skeleton, &schedule, k, contest.portfolio, budget))))
}

fn weight(factor: &Formula, budget: &Budget) -> Option<EdgeWeight> {
    let mut only_compares = factor.scope().len() == 2;
    factor.for_each_atom(&mut |atom| only_compares &= matches!(atom, Atom::Same(..) | Atom::Distinct(_)));
    let value = |equal: bool| {
        let value = factor.value(&|atom| matches!(atom, Atom::Same(..)) == equal, budget).ok()?;
        value.as_int()?.to_i32().filter(|value| value.unsigned_abs() <= HEAVIEST as u32)
    };
    only_compares.then(|| Some(EdgeWeight { apart: value(false)?, together: value(true)? }))?
}

/// Gives each vertex a slot while it is on the frontier. `None` where they run out, or weights are too large.
fn schedule(skeleton: &Skeleton, order: &[usize], budget: &Budget) -> Option<Schedule> {
    let mut weights: FxHashMap<(usize, usize), EdgeWeight> = FxHashMap::default();
    if skeleton.edges.iter().any(|edge| edge.as_distinct().is_none()) {
        for edge in &skeleton.edges {
            let (more, scope) = (weight(edge, budget).unwrap_or(DIFFER), edge.scope());
            for (a, b) in
                scope.iter().flat_map(|a| scope.iter().map(move |b| (*a, *b))).filter(|(a, b)| a != b)
            {
                let ends = (skeleton.vertices[a], skeleton.vertices[b]);
                let EdgeWeight { apart, together } =
                    weights.entry(ends).or_insert(EdgeWeight { apart: 1, together: 1 });
                (*apart, *together) = (apart.checked_mul(more.apart)?, together.checked_mul(more.together)?);
            }
        }
    }
    let weight = |a: usize, b: usize| weights.get(&(a, b)).copied().unwrap_or(DIFFER);
    let (mut slots, mut summed) = (vec![None::<usize>; skeleton.ids.len()], vec![false; skeleton.ids.len()]);
    let (mut live, mut rivals, mut turns) = (0u32, [0u32; SLOTS], Vec::new());
    for &vertex in order {
        let waiting = || skeleton.graph.neighbours(vertex).iter().copied().filter(|&other| !summed[other]);
        for new in [vertex].into_iter().chain(waiting()) {
            if slots[new].is_none() {
                let slot = Some(live.trailing_ones() as usize).filter(|&slot| slot < SLOTS)?;
                for &other in
                    skeleton.graph.neighbours(new).iter().filter(|&&other| weight(new, other).together == 0)
                {
                    if let Some(rival) = slots[other] {
                        rivals[slot] |= 1u32 << rival;
                        rivals[rival] |= 1 << slot;
                    }
                }
                (slots[new], live) = (Some(slot), live | 1 << slot);
            }
        }
        let edges: Vec<_> =
            waiting().filter_map(|other| Some((slots[other]?, weight(vertex, other)))).collect();
        let size =
            |weight: EdgeWeight| (f64::from(weight.apart).abs() + f64::from(weight.together).abs()).max(1.0);
        let heaviness: f64 = edges.iter().map(|(_, weight)| size(*weight)).product();
        let slot = slots[vertex].take().filter(|_| heaviness <= f64::from(HEAVIEST))?;
        (summed[vertex], live, rivals[slot]) = (true, live & !(1 << slot), 0);
        rivals.iter_mut().for_each(|rivals| *rivals &= live);
        turns.push(SweepTurn { slot, edges, rivals });
    }
    let kept = slots.into_iter().enumerate().filter_map(|(vertex, slot)| Some((vertex, slot?))).collect();
    Some(Schedule { turns, kept })
}

fn sum(
    part: &Model,
    skeleton: &Skeleton,
    schedule: &Schedule,
    k: Option<i32>,
    portfolio: &dyn Portfolio,
    budget: &Budget,
) -> Result<Expansion> {
    let swept = match schedule.turns.iter().all(|turn| turn.slots_needed() <= u64::SLOTS) {
        true => swept::<u64>(part, skeleton, schedule, k, budget)?,
        false => swept::<u128>(part, skeleton, schedule, k, budget)?,
    };
    if skeleton.is_whole() {
        return Ok(swept);
    }
    let is_kept = |id: &usize| skeleton.vertices[*id] >= skeleton.plain;
    let waiting = skeleton.edges.iter().filter_map(|&edge| match edge.as_distinct() {
        Some(group) => Some(Formula::distinct(group.iter().copied().filter(is_kept).collect())),
        None => edge.scope().iter().all(is_kept).then(|| edge.clone()),
    });
    let rest =
        waiting.chain(skeleton.others.iter().copied().cloned()).map(|factor| factor.to_expr(&part.vars));
    let over: Vec<_> = (0..part.summed).filter(is_kept).map(|id| part.vars[id].clone()).collect();
    let product = Expr::product(rest.chain([swept.to_expr(budget)?]));
    portfolio.sum(Model::compile(&product, &over, part.domain, budget)?, budget)
}

/// The sum over the plain vertices, as an expansion in the others.
fn swept<P: Partition>(
    part: &Model,
    skeleton: &Skeleton,
    schedule: &Schedule,
    k: Option<i32>,
    budget: &Budget,
) -> Result<Expansion> {
    let turns: Vec<Transitions<P>> = schedule.turns.iter().map(|turn| Transitions::new(turn, k)).collect();
    let moves = |turn: usize, state, from, next: &mut Successors<P>| {
        Ok(budget.spend(turns[turn].add(state, from, next))?)
    };
    let mut swept = Expansion::default();
    for (partition, coefficients) in transfer::run(NAME, P::all_apart(), turns.len(), moves, budget)? {
        let var = |vertex: usize| part.vars[skeleton.ids[vertex]].clone();
        let leader = |slot| {
            schedule.kept.iter().find(|(_, other)| *other == partition.label(slot)).map(|(v, _)| var(*v))
        };
        let joins = schedule
            .kept
            .iter()
            .map(|&(vertex, slot)| Ekd::new([var(vertex)].into_iter().chain(leader(slot)), None));
        // Rows are in powers of k - 1, whose coefficients are much smaller.
        let coefficient = part.domain.fix_k(Poly::from_newton(coefficients, |_| 1, budget)?, budget)?;
        swept.extend(Term::product(joins).map(|term| (term, coefficient)));
    }
    Ok(swept)
}
