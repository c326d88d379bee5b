//! The Tutte polynomial, from the sum of the Potts model.
//!
//! The sum of Π (1 + v δ) is Σ kᶜ vᵉ over the sets of e edges that leave c parts. Tutte's is the sum of
//! (x - 1)^(c - least c) (y - 1)^(e + c - n) over the same sets, for n vertices.

use std::collections::BTreeMap;

use super::methods;
use super::trees::spanning_forests;
use crate::algebra::{DisjointSets, Domain, Poly, Result, Sign, Symbol, Var};
use crate::budget::Budget;
use crate::constraint::{Factor, Model};

/// At any polynomials. The edges join vertices that are numbered from 0.
pub fn tutte(
    vertices: usize,
    edges: &[[usize; 2]],
    [mut x, mut y]: [Poly; 2],
    budget: &Budget,
) -> Result<Poly> {
    x -= &Poly::one();
    y -= &Poly::one();
    if x.is_zero() && y.is_zero() {
        return spanning_forests(vertices, edges, budget).map(Poly::int);
    }
    // A number for v makes the sum cheaper, but v = 0 would lose all the edges.
    let placeholder = Symbol::Named("v".into());
    let is_number = y.degree() == 0 && !y.is_zero();
    let v = if is_number { y.clone() } else { Poly::symbol(placeholder.clone()) };
    let by_parts = potts(vertices, edges, &v, budget)?.by_power_of(&Symbol::K);
    let least = parts(vertices, edges);
    let mut by_rank = BTreeMap::new();
    for (parts, sum) in by_parts {
        let by_cycles = sum.divided(&v.pow(&(vertices - parts).into(), budget)?, budget)?.0;
        by_rank.insert(parts - least, by_cycles.substituted(&placeholder, &y, budget)?);
    }
    Poly::series(by_rank, &x, budget)
}

fn potts(vertices: usize, edges: &[[usize; 2]], v: &Poly, budget: &Budget) -> Result<Poly> {
    let weight = |&[a, b]: &[usize; 2]| {
        // As `1 - δ`, an edge is open to all the methods for colourings.
        let (sign, size) =
            if v.leads_negative() { (Sign::Minus, -v.clone()) } else { (Sign::Plus, v.clone()) };
        let joined = Factor::product(vec![Factor::number(size), Factor::same(a, b)]);
        Factor::sum(vec![(Sign::Plus, Factor::Truth(true)), (sign, joined)])
    };
    let vars = (0..vertices as u64).map(Var::Sigma).collect();
    let model = Model {
        vars,
        summed: vertices,
        factors: edges.iter().map(weight).collect(),
        domain: &Domain::Symbolic,
    };
    Ok(methods::sum(model, budget)?.as_poly().unwrap_or_default())
}

fn parts(vertices: usize, edges: &[[usize; 2]]) -> usize {
    let mut sets = DisjointSets::new(vertices);
    edges.iter().for_each(|&[a, b]| sets.unite(a, b));
    (0..vertices).filter(|&vertex| sets.find(vertex) == vertex).count()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::algebra::testing::{polynomials, seeded};

    /// By deletion and contraction, which leaves loops and parallel edges.
    fn by_definition(vertices: usize, edges: &[[usize; 2]], at: &[Poly; 2], budget: &Budget) -> Result<Poly> {
        let Some((&[a, b], rest)) = edges.split_first() else { return Ok(Poly::one()) };
        let contracted =
            Vec::from_iter(rest.iter().map(|ends| ends.map(|end| if end == b { a } else { end })));
        let mut sum = by_definition(vertices, &contracted, at, budget)?;
        if a == b || parts(vertices, rest) > parts(vertices, edges) {
            return sum.times(&at[usize::from(a == b)], budget);
        }
        sum += &by_definition(vertices, rest, at, budget)?;
        Ok(sum)
    }

    proptest! {
        #![proptest_config(seeded(60))]
        #[test]
        fn it_agrees_with_deleting_and_contracting(
            edges in prop::sample::subsequence(Vec::from_iter((0..6).flat_map(|a| (0..a).map(move |b| [a, b]))), 0..10),
            at in prop::array::uniform2(prop_oneof![(-1..4).prop_map(Poly::int), polynomials()]),
        ) {
            let budget = Budget::unlimited();
            for at in [at, [Poly::one(), Poly::one()]] {
                prop_assert_eq!(tutte(7, &edges, at.clone(), &budget)?, by_definition(7, &edges, &at, &budget)?);
            }
        }
    }
}
