//! Splits a graph in two at an edge, or at a missing one, and picks the place.

use rustc_hash::FxHashSet;

use super::adjacency::Adjacency;
use super::combination::{GraphTerm, Substitution};
use super::graph_sum::GraphSum;
use super::isomorphism::signature;
use crate::algebra::{Domain, Result, Sign};
use crate::budget::Budget;
use crate::derive::detail::Detail;
use crate::derive::rule::Rule;

/// How many edges are tried, and how many missing ones.
const MOST_TRIED: usize = 24;

/// Signatures of graphs.
pub type Signatures = FxHashSet<u64>;

/// Deletes and contracts the edge, or adds and contracts it where it is missing. Its second end becomes its first.
pub fn split(sum: &GraphSum, graph: &Adjacency, pair: [usize; 2], over: &Domain) -> Substitution {
    let edge = pair.map(|end| &graph.vertices[end]);
    let (rule, sign) = match graph.are_joined(pair) {
        true => (Rule::DeleteAndContract, Sign::Minus),
        false => (Rule::AddAndContract, Sign::Plus),
    };
    let both = vec![GraphTerm::of(Sign::Plus, sum.toggled(edge)), GraphTerm::of(sign, sum.contracted(edge))];
    Substitution::new(rule, sum, both)
        .marking(sum.places_of(edge, over))
        .saying(Detail::Edges(vec![edge.map(Clone::clone)]))
}

/// Edges whose ends have few neighbours come first, since those are the soonest to be counted.
pub fn promising_edges(graph: &Adjacency) -> Vec<[usize; 2]> {
    let mut edges = graph.contractible_edges();
    edges.sort_by_key(|ends| ends.iter().map(|&end| graph.neighbours[end].len()).sum::<usize>());
    edges.truncate(MOST_TRIED);
    edges
}

/// The pairs with no edge, where the graph has at least two thirds of all edges.
pub fn few_missing_edges(graph: &Adjacency) -> Vec<[usize; 2]> {
    if !graph.is_plain() || 2 * graph.missing() > graph.size() {
        return Vec::new();
    }
    let pairs = (0..graph.order()).flat_map(|a| (a + 1..graph.order()).map(move |b| [a, b]));
    pairs.filter(|&pair| !graph.are_joined(pair)).take(MOST_TRIED).collect()
}

/// The first of the pairs that leave the least work. A graph that is `waiting` on the line adds none. One that was
/// `worked` on before is avoided, and never reached by adding an edge, which could go round in circles.
pub fn best_pair(
    graph: &Adjacency,
    pairs: Vec<[usize; 2]>,
    waiting: &Signatures,
    worked: &Signatures,
    budget: &Budget,
) -> Result<Option<[usize; 2]>> {
    let mut scored = Vec::new();
    for pair in pairs {
        budget.spend(16 * (graph.order() + graph.size()))?;
        let cores = [graph.toggled(pair).core(), graph.contracted(pair).core()];
        let signatures = cores.each_ref().map(signature);
        let goes_back = signatures.iter().any(|signature| worked.contains(signature));
        let is_new = [
            !waiting.contains(&signatures[0]),
            !waiting.contains(&signatures[1]) && signatures[1] != signatures[0],
        ];
        let left: u64 =
            cores.iter().zip(is_new).filter(|(_, is_new)| *is_new).map(|(core, _)| work(core)).sum();
        scored.extend((graph.are_joined(pair) || !goes_back).then_some(((goes_back, left), pair)));
    }
    Ok(scored.into_iter().min_by_key(|(score, _)| *score).map(|(_, pair)| pair))
}

/// Roughly the work in a graph that has no vertex to count: it doubles with each edge too many for a tree, or too
/// few for a complete graph.
fn work(core: &Adjacency) -> u64 {
    let of_part = |part: Adjacency| match part.is_plain() {
        true if part.is_cycle() => 1,
        true => 1 << (part.size() + 1 - part.order()).min(part.missing()).min(48),
        false => (1 << part.contractible_edges().len().min(48)) - 1,
    };
    core.components().iter().map(|component| of_part(core.induced(component))).sum()
}
