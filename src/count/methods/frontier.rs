//! Searches for an elimination order of the vertices that keeps the frontier cheap.
//!
//! The frontier is the vertices that are not yet summed but have a neighbour that is. Its states multiply with
//! each vertex, and thin out with each edge among its vertices, since the two ends are never in one block.

use num_traits::PrimInt;
use rustc_hash::FxHashSet;

use super::order::PrimalGraph;
use super::plan::Context;
use crate::algebra::Result;
use crate::budget::Budget;

/// Larger graphs are refused, because each prefix in the beam holds a byte for every vertex.
pub const MOST_VERTICES: usize = 30_000;
/// An order with a frontier wider than this is given up.
const WIDEST: usize = 200;
/// An order with this few states is not worth a second start.
const FEW_STATES: f64 = 2000.0;
/// How many more steps a frontier is assumed to cost, when prefixes are ranked.
const FORESIGHT: f64 = 4.0;
/// Nanoseconds to weigh one move, for each neighbour of its vertex.
const COST_OF_A_MOVE: f64 = 25.0;
/// The search may take this share of what the count is expected to.
const SHARE: f64 = 0.25;
/// A round that gains less than this has stalled, and each such round shrinks the share by as much.
const STALLED: f64 = 0.85;

/// How a frontier's states are expected to multiply.
pub struct Growth {
    pub base: f64,
    pub per_vertex: f64,
    pub per_edge: f64,
}

pub struct EliminationOrder {
    pub vertices: Vec<usize>,
    /// The expected number of states, added up over all steps.
    pub states: f64,
}

/// Orders the vertices below `plain`. The others stay on the frontier once they reach it.
/// `cost` says how many nanoseconds the count takes, given the states. `None` where it is hopeless.
pub fn search(
    graph: &PrimalGraph,
    plain: usize,
    growth: &Growth,
    cost: impl Fn(f64) -> f64,
    context: Context,
    budget: &Budget,
) -> Result<Option<EliminationOrder>> {
    let powers = |first, ratio: f64| std::iter::successors(Some(first), move |power| Some(power * ratio));
    let by_width = powers(growth.base, growth.per_vertex).take(WIDEST + 1).collect();
    let by_edges = powers(1.0, growth.per_edge).take(2 * WIDEST).collect();
    let mut search = BeamSearch { graph, plain, by_width, by_edges, spent: 0.0, budget };
    let Some(mut best) = search.beam(&[], 1)? else { return Ok(None) };
    let (mut width, mut share, mut latest) = (1, SHARE, best.vertices.clone());
    if best.states > FEW_STATES {
        let along_a_side = search.beam(&search.side(&best.vertices), 1)?;
        best = along_a_side.filter(|order| order.states < best.states).unwrap_or(best);
    }
    // An order ends better than it starts, so each is walked backwards, twice, before a wider beam starts anew.
    for round in 1.. {
        if search.spent > context.allowance(cost(best.states), share) {
            break;
        }
        let start = if round % 3 == 0 { Vec::new() } else { search.mirrored(&latest) };
        width *= if start.is_empty() { 3 } else { 1 };
        let Some(order) = search.beam(&start[..start.len() / 2], width)? else { break };
        latest.clone_from(&order.vertices);
        share = if order.states < STALLED * best.states { SHARE } else { share * STALLED };
        if order.states < best.states {
            best = order;
        }
    }
    Ok(Some(best))
}

/// For each vertex that reaches the frontier, a slot that no other has while both are on it. `None` where that takes
/// more than `most`, which is at most 64.
pub fn slots(graph: &PrimalGraph, order: &[usize], most: usize) -> Option<Vec<Option<usize>>> {
    let (mut slots, mut live) = (vec![None; graph.len()], 0u64);
    for &vertex in order {
        for &new in [&vertex].into_iter().chain(graph.neighbours(vertex)) {
            if slots[new].is_none() {
                let slot = Some(live.trailing_ones() as usize).filter(|&slot| slot < most)?;
                (slots[new], live) = (Some(slot), live | 1 << slot);
            }
        }
        live &= !(1 << slots[vertex]?);
    }
    Some(slots)
}

/// The [`slots`] of an order of all the vertices, each as one bit of a word.
pub fn slot_bits<W: PrimInt>(graph: &PrimalGraph, order: &[usize]) -> Option<Vec<W>> {
    slots(graph, order, 8 * size_of::<W>())?.into_iter().map(|slot| Some(W::one() << slot?)).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum VertexStatus {
    Unreached,
    Frontier,
    Summed,
}

/// The start of an elimination order.
#[derive(Clone, Default)]
struct OrderPrefix {
    status: Vec<VertexStatus>,
    frontier: Vec<usize>,
    /// The number of edges among the frontier's vertices.
    edges: usize,
    states: f64,
    /// A hash of the set of summed vertices, which shows when two prefixes have the same set.
    hash: u64,
    /// The index of its last vertex in the search's history, from which the order is read back.
    history: usize,
}

/// A prefix with one more vertex, as a candidate for the next beam.
struct Extension {
    rank: f64,
    prefix: usize,
    vertex: usize,
    edges: usize,
    states: f64,
}

struct BeamSearch<'a> {
    graph: &'a PrimalGraph,
    plain: usize,
    by_width: Vec<f64>,
    by_edges: Vec<f64>,
    spent: f64,
    budget: &'a Budget,
}

impl BeamSearch<'_> {
    fn states(&self, width: usize, edges: usize) -> f64 {
        // Edges beyond a ring's worth mostly forbid what others already do.
        let telling = edges.min(width) + edges.saturating_sub(width) / 4;
        (self.by_width[width.min(WIDEST)] * self.by_edges[telling.min(2 * WIDEST - 1)]).max(1.0)
    }

    /// The best order that begins with `start`, keeping `width` prefixes at each step.
    fn beam(&mut self, start: &[usize], width: usize) -> Result<Option<EliminationOrder>> {
        let mut beam = vec![OrderPrefix {
            status: vec![VertexStatus::Unreached; self.graph.len()],
            ..OrderPrefix::default()
        }];
        let (mut next, mut moves, mut seen) = (Vec::<OrderPrefix>::new(), Vec::new(), FxHashSet::default());
        let mut history = vec![(0, 0)];
        for step in 0..self.plain {
            moves.clear();
            for (index, prefix) in beam.iter_mut().enumerate() {
                self.propose(index, prefix, start.get(step).copied(), &mut moves)?;
            }
            let by_rank = |a: &Extension, b: &Extension| a.rank.total_cmp(&b.rank);
            if moves.len() > 4 * width {
                moves.select_nth_unstable_by(4 * width, by_rank);
                moves.truncate(4 * width);
            }
            moves.sort_unstable_by(by_rank);
            seen.clear();
            let hash = |chosen: &Extension| beam[chosen.prefix].hash ^ mixed(chosen.vertex);
            let mut kept = 0;
            for chosen in moves.iter().filter(|chosen| seen.insert(hash(chosen))).take(width) {
                next.resize_with(next.len().max(kept + 1), OrderPrefix::default);
                let (old, new) = (&beam[chosen.prefix], &mut next[kept]);
                new.status.clone_from(&old.status);
                new.frontier.clone_from(&old.frontier);
                self.sum_out(chosen.vertex, new);
                (new.edges, new.states, new.hash, new.history) =
                    (chosen.edges, chosen.states, hash(chosen), history.len());
                history.push((old.history, chosen.vertex));
                kept += 1;
            }
            self.spent += (kept * (50 + self.graph.len() / 16)) as f64;
            next.truncate(kept);
            std::mem::swap(&mut beam, &mut next);
            if beam[0].frontier.len() > WIDEST {
                return Ok(None);
            }
        }
        let back = std::iter::successors(Some(beam[0].history), |&at| Some(history[at].0)).take(self.plain);
        let mut vertices: Vec<usize> = back.map(|at| history[at].1).collect();
        vertices.reverse();
        Ok(Some(EliminationOrder { vertices, states: beam[0].states }))
    }

    fn propose(
        &mut self,
        index: usize,
        prefix: &mut OrderPrefix,
        forced: Option<usize>,
        moves: &mut Vec<Extension>,
    ) -> Result<()> {
        let first = moves.len();
        let mut offer =
            |vertex| moves.push(Extension { rank: 0.0, prefix: index, vertex, edges: 0, states: 0.0 });
        let plain = || prefix.frontier.iter().copied().filter(|&vertex| vertex < self.plain);
        // A hub would be weighed at every step and never taken, so it waits until it is all that is left.
        let is_ordinary = |vertex: &usize| self.graph.neighbours(*vertex).len() <= WIDEST;
        match forced {
            Some(vertex) => offer(vertex),
            None if plain().any(|vertex| is_ordinary(&vertex)) => plain().filter(is_ordinary).for_each(offer),
            None if plain().next().is_some() => plain().for_each(offer),
            None => (0..self.plain)
                .filter(|&vertex| prefix.status[vertex] == VertexStatus::Unreached)
                .for_each(offer),
        }
        for offered in &mut moves[first..] {
            let degree = self.graph.neighbours(offered.vertex).len();
            self.budget.spend(degree)?;
            self.spent += COST_OF_A_MOVE * degree as f64;
            let (width, edges) = self.after(offered.vertex, prefix);
            let here = self.states(width, edges);
            (offered.edges, offered.states) = (edges, prefix.states + here);
            offered.rank = offered.states + FORESIGHT * here;
        }
        Ok(())
    }

    /// The frontier's vertices and edges, were this vertex summed. `prefix` ends as it began.
    fn after(&self, vertex: usize, prefix: &mut OrderPrefix) -> (usize, usize) {
        let on_frontier = |status: &[VertexStatus], vertex| {
            self.graph
                .neighbours(vertex)
                .iter()
                .filter(|&&other| status[other] == VertexStatus::Frontier)
                .count()
        };
        let (status, mut edges) = (&mut prefix.status, prefix.edges);
        let was = std::mem::replace(&mut status[vertex], VertexStatus::Summed);
        if was == VertexStatus::Frontier {
            edges -= on_frontier(status, vertex);
        }
        let before = prefix.frontier.len();
        for &new in self.graph.neighbours(vertex) {
            if status[new] == VertexStatus::Unreached {
                edges += on_frontier(status, new);
                status[new] = VertexStatus::Frontier;
                prefix.frontier.push(new);
            }
        }
        let width = prefix.frontier.len() - usize::from(was == VertexStatus::Frontier);
        prefix.frontier.drain(before..).for_each(|new| status[new] = VertexStatus::Unreached);
        status[vertex] = was;
        (width, edges)
    }

    fn sum_out(&self, vertex: usize, prefix: &mut OrderPrefix) {
        prefix.status[vertex] = VertexStatus::Summed;
        prefix.frontier.retain(|&other| other != vertex);
        for &new in self.graph.neighbours(vertex) {
            if prefix.status[new] == VertexStatus::Unreached {
                prefix.status[new] = VertexStatus::Frontier;
                prefix.frontier.push(new);
            }
        }
    }

    /// A shortest path from the order's first vertex to another with as few neighbours. In a mesh that is a whole
    /// side, a start that pays too late for the beam to find it.
    fn side(&self, order: &[usize]) -> Vec<usize> {
        let mut reached: Vec<(usize, Option<usize>)> =
            order.iter().take(1).map(|&corner| (corner, None)).collect();
        let mut is_reached: Vec<bool> = (0..self.plain).map(|vertex| order[0] == vertex).collect();
        let mut at = 0;
        while let Some(&(vertex, _)) = reached.get(at) {
            let neighbours = self.graph.neighbours(vertex);
            if at > 0 && neighbours.len() <= self.graph.neighbours(order[0]).len() {
                return std::iter::successors(Some(at), |&at| reached[at].1)
                    .map(|at| reached[at].0)
                    .collect();
            }
            let is_new =
                |new: &&usize| **new < self.plain && !std::mem::replace(&mut is_reached[**new], true);
            reached.extend(neighbours.iter().filter(is_new).map(|&new| (new, Some(at))));
            at += 1;
        }
        Vec::new()
    }

    /// The order that meets the same frontiers backwards: vertices leave in the reverse of how they entered.
    fn mirrored(&self, order: &[usize]) -> Vec<usize> {
        let mut reached = vec![false; self.graph.len()];
        let entering =
            order.iter().flat_map(|vertex| std::iter::once(vertex).chain(self.graph.neighbours(*vertex)));
        let mut entered: Vec<usize> = entering
            .copied()
            .filter(|&new| new < self.plain && !std::mem::replace(&mut reached[new], true))
            .collect();
        entered.reverse();
        entered
    }
}

fn mixed(vertex: usize) -> u64 {
    let spread = (vertex as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread ^ (spread >> 31)).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}
