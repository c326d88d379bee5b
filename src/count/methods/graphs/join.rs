//! A graph whose sides are joined by every possible edge, such as a wheel or a complete bipartite graph.
//!
//! No colour is shared between sides, so the numbers of ways to split each into j independent sets multiply
//! like the coefficients of polynomials.

use num_bigint::BigInt;

use super::skeleton::{Skeleton, colourings};
use crate::algebra::{Domain, Expansion, Poly, Result};
use crate::budget::Budget;
use crate::constraint::Model;
use crate::count::methods::order::PrimalGraph;
use crate::count::methods::plan::{Contest, Plan, Portfolio};

/// Larger graphs are refused, because the change of basis takes cubic time.
const MOST_VERTICES: usize = 1000;

pub fn plan<'a>(part: &'a Model<'a>, contest: Contest, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    // With few colours, one count may be far easier than a side's whole polynomial.
    if part.vars.len() > MOST_VERTICES || part.domain.size().is_some_and(|k| k < part.vars.len().into()) {
        return Ok(None);
    }
    let Some(Skeleton { graph, .. }) = Skeleton::of_differences(part, budget)?.filter(Skeleton::is_whole)
    else {
        return Ok(None);
    };
    let sides = sides(&graph);
    let is_join = sides.len() > 1;
    let run = move || {
        let splits = sides.iter().try_fold(Poly::one(), |product, side| {
            product.times(&splits(&graph, side, contest.portfolio, budget)?, budget)
        })?;
        let chromatic = Poly::from_newton(splits.coefficients("a join")?.to_vec(), |j| j, budget)?;
        Ok(Expansion::constant(part.domain.fix_k(chromatic, budget)?))
    };
    Ok(is_join.then(|| Plan::new("joined sides", 0.0, run)))
}

/// The components of the complement, each ascending.
fn sides(graph: &PrimalGraph) -> Vec<Vec<usize>> {
    let (mut unplaced, mut sides): (Vec<usize>, _) = ((0..graph.len()).collect(), Vec::new());
    while let Some(first) = unplaced.pop() {
        let (mut side, mut next) = (vec![first], 0);
        while let Some(&vertex) = side.get(next) {
            side.extend(unplaced.extract_if(.., |other| !graph.adjacent(vertex, *other)));
            next += 1;
        }
        side.sort_unstable();
        sides.push(side);
    }
    sides
}

/// The coefficient of degree j counts the ways to split the side into j independent sets.
fn splits(graph: &PrimalGraph, side: &[usize], portfolio: &dyn Portfolio, budget: &Budget) -> Result<Poly> {
    let within = |&a: &usize| {
        graph
            .neighbours(a)
            .iter()
            .filter(move |&&b| a < b && side.binary_search(&b).is_ok())
            .map(move |&b| (a, b))
    };
    let model = colourings(side, side.iter().flat_map(within), &Domain::Symbolic);
    let mut rest = portfolio.sum(model, budget)?.as_poly().unwrap_or_default();
    let mut counts: Vec<BigInt> = Vec::new();
    while !rest.is_zero() {
        let (quotient, remainder) = rest.divided(&Poly::k_minus(counts.len()), budget)?;
        counts.push(remainder.number("a join")?);
        rest = quotient;
    }
    Ok(Poly::new(counts))
}
