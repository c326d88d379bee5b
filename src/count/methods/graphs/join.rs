//! A graph whose sides are joined by every possible edge, such as a wheel or a complete bipartite graph.
//!
//! No colour is shared between sides, so the numbers of ways to split each into j independent sets multiply
//! like the coefficients of polynomials.
//!
//! Where a few edges between the sides are missing, each is added and contracted in turn: two vertices either differ
//! or are one.

use num_bigint::BigInt;

use super::skeleton::{Skeleton, colourings};
use crate::algebra::{Domain, Expansion, Poly, Result, Sign};
use crate::budget::Budget;
use crate::constraint::{Factor, Model};
use crate::count::methods::order::PrimalGraph;
use crate::count::methods::plan::{Context, Plan, Portfolio};

const NAME: &str = "joined sides";
/// Larger graphs are refused, because the change of basis takes cubic time.
const MOST_VERTICES: usize = 1000;
/// The most edges that may be missing between the sides, and the fewest vertices for which that is worth a look.
const MOST_MISSING: usize = 12;
const FEWEST_VERTICES: usize = 16;
const COST_OF_A_PAIR: f64 = 2000.0;

pub fn plan<'a>(part: &'a Model<'a>, context: Context, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    // With few colours, one count may be far easier than a side's whole polynomial.
    if part.vars.len() > MOST_VERTICES || part.domain.size().is_some_and(|k| k < part.vars.len().into()) {
        return Ok(None);
    }
    let Some(Skeleton { graph, .. }) = Skeleton::of_differences(part, budget)?.filter(Skeleton::is_whole)
    else {
        return Ok(None);
    };
    let sides = sides(&graph, &[]);
    if sides.len() == 1 {
        return Ok(nearly_joined(part, &graph, context.portfolio, budget));
    }
    let run = move || {
        let splits = sides.iter().try_fold(Poly::one(), |product, side| {
            product.times(&splits(&graph, side, context.portfolio, budget)?, budget)
        })?;
        let chromatic = Poly::from_newton(splits.coefficients("a join")?.to_vec(), |j| j, budget)?;
        Ok(Expansion::constant(part.domain.fix_k(chromatic, budget)?))
    };
    Ok(Some(Plan::new(NAME, 0.0, run)))
}

fn nearly_joined<'a>(
    part: &'a Model<'a>,
    graph: &PrimalGraph,
    portfolio: &'static dyn Portfolio,
    budget: &'a Budget,
) -> Option<Plan<'a>> {
    let n = Some(graph.len()).filter(|&n| n >= FEWEST_VERTICES && 8 * graph.edges() >= n * n)?;
    // Two vertices of one side have many others that neither is joined to, and two of different sides have few.
    let strangers = |a, b| {
        (0..n).filter(|&c| c != a && c != b && !graph.adjacent(a, c) && !graph.adjacent(b, c)).take(3).count()
    };
    let pairs = (0..n).flat_map(|b| (0..b).map(move |a| (a, b))).filter(|&(a, b)| !graph.adjacent(a, b));
    let missing: Vec<_> = pairs.filter(|&(a, b)| strangers(a, b) < 3).take(MOST_MISSING + 1).collect();
    let sides = sides(graph, &missing);
    let is_across =
        |&&(a, b): &&(usize, usize)| !sides.iter().any(|side| side.contains(&a) && side.contains(&b));
    let across: Vec<_> = missing.iter().filter(is_across).filter(|_| missing.len() <= MOST_MISSING).collect();
    let (&&(a, b), cases) = (across.first()?, (across.len() as f64).exp2());
    let run = move || {
        let with =
            |factor| portfolio.sum(part.with_factors(part.factors.iter().cloned().chain([factor])), budget);
        let mut total = with(Factor::same(a, b).negated())?;
        total.add_all(Sign::Plus, with(Factor::same(a, b))?, budget)?;
        Ok(total)
    };
    Some(Plan::new(NAME, cases * COST_OF_A_PAIR * (n * n) as f64, run))
}

/// The components of the complement, each ascending, once the `added` edges are there too.
fn sides(graph: &PrimalGraph, added: &[(usize, usize)]) -> Vec<Vec<usize>> {
    let (mut unplaced, mut sides): (Vec<usize>, _) = ((0..graph.len()).collect(), Vec::new());
    while let Some(first) = unplaced.pop() {
        let (mut side, mut next) = (vec![first], 0);
        while let Some(&vertex) = side.get(next) {
            side.extend(unplaced.extract_if(.., |&mut other| {
                !graph.adjacent(vertex, other) && !added.contains(&(vertex.min(other), vertex.max(other)))
            }));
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
