//! Chooses splits by how long the rest will be. The first one matters most.

use super::approach::Opening;
use super::ending::ending;
use super::plan::{Advance, Plan, Style};
use super::roles::Role;
use super::split::{Signatures, best_pair, promising_edges, split};
use crate::algebra::Result;
use crate::derive::rule::Rule;

/// With up to so many edges, the whole derivation is tried from each. Larger graphs are judged by their looks.
const MOST_EDGES_PLAYED_OUT: usize = 15;
/// Without its short cuts, a small graph can take thousands of steps.
const MOST_STEPS_PLAYED_OUT: usize = 100;
/// In a derivation that is longer than this, the later splits are played out too.
const SHORT: usize = 20;
/// A later split is played out from so many other edges.
const MOST_LATER_EDGES: usize = 2;

/// Returns a step that any reader would take before splitting a graph.
pub fn plain_shortcut(plan: &Plan) -> Result<Option<Advance>> {
    let is_plain = |advance: &Advance| {
        matches!(advance.rule(), Rule::NoNeighbours | Rule::OneNeighbour | Rule::SeparateParts)
    };
    Ok(plan.next()?.filter(is_plain))
}

/// Splits at the given pair, or else where it finishes soonest. It also sets the plan's style.
pub fn first_split(plan: &mut Plan) -> Result<Option<Advance>> {
    let [sum] = plan.line.open_sums()[..] else { return Ok(None) };
    let shape = sum.shape();
    let graph = &shape.graph;
    let at = |pair| Advance::Substitute(split(sum, graph, pair, plan.over));
    let pairs = match &plan.approach.opening {
        Opening::Free if plan.is_counted_whole(sum, &shape) => return Ok(None),
        Opening::Free => plan.pairs_to_try(sum, &shape),
        Opening::BestEdge => promising_edges(&shape),
        Opening::Pair([a, b]) => match graph.index_of(a).zip(graph.index_of(b)) {
            Some((a, b)) if shape.roles[b] == Role::NotSummed => vec![[b, a]],
            Some((a, b)) => vec![[a, b]],
            None => Vec::new(),
        },
    };
    let shrinks_soon = shape.is_plain() && plan.approach.allows(Rule::NeighboursDiffer);
    let most_edges = if shrinks_soon { MOST_EDGES_PLAYED_OUT } else { MOST_EDGES_PLAYED_OUT / 2 };
    if graph.size() > most_edges {
        let none = Signatures::default();
        return Ok(best_pair(&shape, pairs, &none, &none, plan.budget)?.map(at));
    }
    let mut best = None;
    let mut fewest = usize::MAX;
    // Of two derivations that are equally long, the one that is tried first wins.
    let (edges, missing): (Vec<_>, Vec<_>) = pairs.into_iter().partition(|&pair| graph.has_edge(pair));
    for (pairs, keeps_adding) in [(&edges, false), (&missing, true), (&missing, false)] {
        for is_by_sight in [false, true] {
            let mut tried = Signatures::default();
            for &pair in pairs {
                // A long derivation is not played out again from a pair that looks the same.
                if !tried.insert(shape.toggled(pair).signature()) && fewest >= SHORT {
                    continue;
                }
                let advance = at(pair);
                let mut trial = plan.clone();
                let style = Style { is_by_sight, keeps_adding };
                trial.style = style;
                let steps = steps_after(trial, &advance, fewest)?;
                if steps < fewest {
                    best = Some((advance, style));
                    fewest = steps;
                }
            }
        }
    }
    let Some((advance, style)) = best else { return Ok(None) };
    plan.style = style;
    plan.looks_ahead = (SHORT..MOST_STEPS_PLAYED_OUT).contains(&fewest);
    Ok(Some(advance))
}

/// Returns the step, or a split of the same graph that finishes sooner, if the plan looks ahead.
pub fn looked_ahead(plan: &Plan, advance: Advance) -> Result<Advance> {
    let sum = match &advance {
        Advance::Substitute(found) if plan.looks_ahead && found.rule == Rule::DeleteAndContract => {
            found.old.clone()
        }
        _ => return Ok(advance),
    };
    let shape = sum.shape();
    let mut fewest = steps_after(plan.clone(), &advance, usize::MAX)?;
    let mut best = advance;
    let mut tried = Signatures::default();
    let is_new = |&pair: &[usize; 2]| tried.insert(shape.toggled(pair).signature());
    for pair in promising_edges(&shape).into_iter().filter(is_new).take(MOST_LATER_EDGES) {
        let other = Advance::Substitute(split(&sum, &shape.graph, pair, plan.over));
        let steps = steps_after(plan.clone(), &other, fewest)?;
        if steps < fewest {
            best = other;
            fewest = steps;
        }
    }
    Ok(best)
}

/// Counts the steps that follow, no further than `most` or [`MOST_STEPS_PLAYED_OUT`].
fn steps_after(mut plan: Plan, first: &Advance, most: usize) -> Result<usize> {
    let most = most.min(MOST_STEPS_PLAYED_OUT);
    plan.take(first);
    for steps in 0..most {
        match plan.next()? {
            Some(advance) => plan.take(&advance),
            None => return Ok(steps + ending(&plan.line, plan.budget)?.len()),
        }
    }
    Ok(most)
}
