//! Cuts off what hangs on a clique: a simplicial vertex, a block at a cut vertex, or any larger piece.
//!
//! The c vertices of a clique always differ, so whatever their values, a piece behind them has the same number
//! of colourings: its chromatic polynomial over k (k - 1) … (k - c + 1).

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::skeleton::{Skeleton, colourings};
use crate::algebra::{Expansion, Poly, Result};
use crate::budget::Budget;
use crate::constraint::{Factor, IdList, Model};
use crate::count::methods::plan::{Context, Plan, Portfolio};
use crate::count::reduce::product_of_powers;

/// No piece that is wider than this could be summed, so the search for cliques stops there.
const WIDEST: usize = 200;

/// Vertices whose only way to the rest of the graph is through a clique.
struct SeparatedPiece {
    clique: IdList,
    inside: Vec<usize>,
}

pub fn plan<'a>(part: &'a Model<'a>, context: Context, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    let Some(skeleton) = Skeleton::of_differences(part, budget)? else { return Ok(None) };
    let pieces = pieces(&skeleton, budget)?;
    Ok((!pieces.is_empty()).then(|| {
        Plan::new("clique separators", 0.0, move || sum(part, &skeleton, &pieces, context.portfolio, budget))
    }))
}

/// In a tree decomposition, a bag's later vertices separate all that lies below it from the rest.
fn pieces(skeleton: &Skeleton, budget: &Budget) -> Result<Vec<SeparatedPiece>> {
    let (graph, all) = (&skeleton.graph, skeleton.ids.len());
    let (mut below, mut uncut) = (vec![1; all], vec![Vec::new(); all]);
    let mut pieces = Vec::new();
    graph.for_each_bag(&graph.fewest_neighbours_first(skeleton.plain, budget)?, budget, |bag| {
        let ([vertex, clique @ ..], true) = (bag, bag.len() <= WIDEST) else { return ControlFlow::Break(()) };
        let Some(&parent) = clique.first() else { return ControlFlow::Continue(()) };
        let mut inside = std::mem::take(&mut uncut[*vertex]);
        inside.push(*vertex);
        below[parent] += below[*vertex];
        let leaves_something = below[*vertex] + clique.len() < all || !skeleton.is_whole();
        if leaves_something && pairs(clique).all(|(a, b)| graph.adjacent(a, b)) {
            pieces.push(SeparatedPiece { clique: clique.into(), inside });
        } else {
            if inside.len() > uncut[parent].len() {
                std::mem::swap(&mut inside, &mut uncut[parent]);
            }
            uncut[parent].extend(inside);
        }
        ControlFlow::Continue(())
    })?;
    Ok(pieces)
}

fn pairs(vertices: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    vertices.iter().enumerate().flat_map(|(i, &a)| vertices[..i].iter().map(move |&b| (b, a)))
}

fn sum(
    part: &Model,
    skeleton: &Skeleton,
    pieces: &[SeparatedPiece],
    portfolio: &dyn Portfolio,
    budget: &Budget,
) -> Result<Expansion> {
    let mut gone = vec![false; skeleton.ids.len()];
    let mut powers: FxHashMap<Poly, usize> = FxHashMap::default();
    for SeparatedPiece { clique, inside } in pieces {
        let mut edges: Vec<_> = pairs(clique).collect();
        for &vertex in inside {
            gone[vertex] = true;
            edges.extend(
                skeleton.graph.neighbours(vertex).iter().filter(|&&n| !gone[n]).map(|&n| (vertex, n)),
            );
        }
        budget.spend(edges.len())?;
        let mut ways = part.domain.k();
        if inside.len() == 1 {
            ways -= &Poly::int(clique.len());
        } else {
            let mut vertices = [inside, clique.as_slice()].concat();
            vertices.sort_unstable();
            let whole = portfolio
                .sum(colourings(&vertices, edges, part.domain), budget)?
                .as_poly()
                .unwrap_or_default();
            ways = whole.divided(&ways.falling(&clique.len().into(), budget)?, budget)?.0;
        }
        *powers.entry(ways).or_default() += 1;
    }
    let rest = portfolio.sum(remainder(part, skeleton, &gone), budget)?;
    rest.times(&Expansion::constant(product_of_powers(&powers, budget)?), budget)
}

fn remainder<'a>(part: &Model<'a>, skeleton: &Skeleton, gone: &[bool]) -> Model<'a> {
    let kept: Vec<usize> = (0..part.vars.len()).filter(|&id| !gone[skeleton.vertices[id]]).collect();
    let renumbered = |id: usize| kept.partition_point(|&other| other < id);
    let edges = skeleton.edges.iter().map(|edge| {
        let left = edge.scope().into_iter().filter(|&id| !gone[skeleton.vertices[id]]);
        Factor::distinct(left.map(renumbered).collect())
    });
    let others = skeleton.others.iter().map(|factor| factor.renamed(&renumbered));
    Model {
        vars: kept.iter().map(|&id| part.vars[id].clone()).collect(),
        summed: renumbered(part.summed),
        factors: edges.chain(others).filter(|factor| *factor != Factor::Truth(true)).collect(),
        domain: part.domain,
    }
}
