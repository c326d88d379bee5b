//! The Tutte polynomial, from the sum of the Potts model.
//!
//! The sum of Π (1 + v δ) is Σ kᶜ vᵉ over the sets of e edges that leave c parts. Tutte's is the sum of
//! (x - 1)^(c - least c) (y - 1)^(e + c - n) over the same sets, for n vertices.

use std::collections::BTreeMap;

use num_traits::Signed;

use super::methods;
use super::trees::spanning_forests;
use crate::algebra::{Domain, Poly, Result, Sign, Symbol};
use crate::budget::Budget;
use crate::constraint::{Factor, Model};
use crate::graph::{Graph, pair_count};

/// Returns the Tutte polynomial of a graph, with any two polynomials in place of x and y.
pub fn tutte(graph: &Graph, [mut x, mut y]: [Poly; 2], budget: &Budget) -> Result<Poly> {
    x -= &Poly::one();
    y -= &Poly::one();
    if x.is_zero() && y.is_zero() {
        return spanning_forests(graph, budget).map(Poly::int);
    }
    let is_number = y.degree() == 0 && !y.is_zero();
    // The sum at k = (x - 1) (y - 1) is Tutte's but for a factor, and a number for k makes it far cheaper.
    if let Some(k) = x.times(&y, budget)?.as_int().filter(Signed::is_positive) {
        let parts = x.pow(&graph.components().len().into(), budget)?;
        let scale = parts.times(&y.pow(&graph.order().into(), budget)?, budget)?;
        return Ok(potts(graph, &y, &Domain::up_to(k), budget)?.divided(&scale, budget)?.0);
    }
    // A number for v makes the sum cheaper, but v = 0 would lose all the edges.
    let placeholder = Symbol::stand_in("v");
    let mut v = if is_number { y.clone() } else { Poly::symbol(placeholder.clone()) };
    // The sum of a dense graph is found in powers of 1 + v, so there the placeholder stands for that.
    if !is_number && 4 * graph.size() as u64 > pair_count(graph.order()) {
        v -= &Poly::one();
        y += &Poly::one();
    }
    let by_parts = potts(graph, &v, &Domain::Symbolic, budget)?.by_power_of(&Symbol::K);
    let least = graph.components().len();
    let mut by_rank = BTreeMap::new();
    for (parts, sum) in by_parts {
        let by_cycles = sum.divided(&v.pow(&(graph.order() - parts).into(), budget)?, budget)?.0;
        by_rank.insert(parts - least, by_cycles.substituted(&placeholder, &y, budget)?);
    }
    Poly::series(by_rank, &x, budget)
}

/// Returns the sum of Π (1 + v δ) over the edges.
fn potts(graph: &Graph, v: &Poly, domain: &Domain, budget: &Budget) -> Result<Poly> {
    // As `1 - δ`, an edge is open to all the methods for colourings.
    let sign = if v.leads_negative() { Sign::Minus } else { Sign::Plus };
    let size = if v.leads_negative() { -v.clone() } else { v.clone() };
    let weight = |&[a, b]: &[usize; 2]| {
        let joined = Factor::product(vec![Factor::number(size.clone()), Factor::same(a, b)]);
        Factor::sum(vec![(Sign::Plus, Factor::Truth(true)), (sign, joined)])
    };
    let model = Model {
        vars: graph.vertices.clone(),
        summed: graph.order(),
        factors: graph.edges.iter().map(weight).collect(),
        domain,
    };
    Ok(methods::sum(model, budget)?.as_poly().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::algebra::testing::{polynomials, seeded};
    use crate::count::chromatic_polynomial;
    use crate::graph::testing::multigraphs;

    fn rank(graph: &Graph) -> usize {
        graph.order() - graph.components().len()
    }

    fn by_subsets(graph: &Graph, [mut x, mut y]: [Poly; 2], budget: &Budget) -> Result<Poly> {
        x -= &Poly::one();
        y -= &Poly::one();
        let mut sum = Poly::zero();
        for subset in 0..1 << graph.size() {
            let edges = (0..graph.size()).filter(|i| subset >> i & 1 == 1).map(|i| graph.edges[i]);
            let part = Graph::numbered(graph.order(), edges.collect());
            let across = x.pow(&(rank(graph) - rank(&part)).into(), budget)?;
            sum += &across.times(&y.pow(&(part.size() - rank(&part)).into(), budget)?, budget)?;
        }
        Ok(sum)
    }

    fn points() -> impl Strategy<Value = [Poly; 2]> {
        prop::array::uniform2(prop_oneof![(-1..4).prop_map(Poly::int), polynomials()])
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn it_is_the_sum_over_subsets(graph in multigraphs(6, 8), at in points()) {
            let budget = Budget::unlimited();
            for at in [at, [Poly::one(), Poly::one()]] {
                prop_assert_eq!(tutte(&graph, at.clone(), &budget)?, by_subsets(&graph, at, &budget)?);
            }
        }

        #[test]
        fn deletion_and_contraction_hold(graph in multigraphs(8, 16), at in points()) {
            let Some(&[a, b]) = graph.edges.first() else { return Ok(()) };
            let budget = Budget::unlimited();
            let deleted = graph.without_edge([a, b]);
            let contracted = graph.contracted([b, a]);
            let mut wanted = tutte(&contracted, at.clone(), &budget)?;
            if a == b {
                wanted = wanted.times(&at[1], &budget)?;
            } else if rank(&deleted) < rank(&graph) {
                wanted = wanted.times(&at[0], &budget)?;
            } else {
                wanted += &tutte(&deleted, at.clone(), &budget)?;
            }
            prop_assert_eq!(tutte(&graph, at, &budget)?, wanted);

            let mut colourings = chromatic_polynomial(&deleted, &budget)?;
            colourings -= &chromatic_polynomial(&contracted, &budget)?;
            prop_assert_eq!(chromatic_polynomial(&graph, &budget)?, colourings);
        }
    }
}
