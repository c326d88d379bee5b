//! The weights of a sweep's edges, in a form that fits machine words.
//!
//! An edge is `a A + b B δ`, where a and b are small integers and A and B are any polynomials. The edges with the same
//! A and B are one of the [`Kinds`], and an edge is taken where it gives its δ.

use std::collections::BTreeMap;

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::kinds::Kinds;
use super::multiplier::EdgeWeight;
use super::skeleton::Skeleton;
use crate::algebra::{Poly, Result, unless_too_large};
use crate::budget::Budget;
use crate::constraint::{Atom, Factor};

/// What a factor is worth where its two variables differ, and where they are equal.
pub type PairValues = [Poly; 2];

/// Whether the factor only asks if two variables are equal, or says that some differ.
pub fn is_edge(factor: &Factor) -> bool {
    factor.as_distinct().is_some() || (factor.is_symmetric() && factor.scope().len() == 2)
}

pub struct Weights {
    /// By their ends, the lower first. An edge that is missing here says that its ends differ.
    edges: FxHashMap<[usize; 2], EdgeWeight>,
    pub kinds: Kinds,
    /// The number of edges that the sweep multiplies in, where any has a weight.
    count: usize,
}

impl Weights {
    /// No a or b is above `largest`. `None` where there are too many kinds, or a weight is past a limit.
    pub fn new(skeleton: &Skeleton, largest: i32, budget: &Budget) -> Result<Option<Self>> {
        let Some(pairs) = unless_too_large(pairs(skeleton, budget))? else { return Ok(None) };
        let mut edges = FxHashMap::default();
        let mut items = Vec::new();
        for (ends, [apart, mut joined]) in pairs {
            if ends[0] >= skeleton.plain {
                // The sweep leaves this edge waiting, and only asks whether it separates.
                edges.insert(ends, EdgeWeight { together: (!joined.is_zero()).into(), ..EdgeWeight::DIFFER });
                continue;
            }
            joined -= &apart;
            let (a, apart) = split(apart, largest, budget)?;
            let (b, joined) = split(joined, largest, budget)?;
            edges.insert(ends, EdgeWeight { apart: a, together: a + b, rise: 0 });
            items.push((ends, [apart, joined]));
        }
        let Some(kinds) = Kinds::of(items.iter().map(|(_, item)| item)) else { return Ok(None) };
        for (ends, item) in &items {
            edges.entry(*ends).and_modify(|edge| edge.rise = kinds.rise(item));
        }
        Ok(Some(Self { edges, kinds, count: items.len() }))
    }

    pub fn between(&self, a: usize, b: usize) -> EdgeWeight {
        self.edges.get(&[a.min(b), a.max(b)]).copied().unwrap_or(EdgeWeight::DIFFER)
    }

    pub fn are_numbers(&self) -> bool {
        self.kinds.counts().next().is_none()
    }

    pub fn are_of_one_kind(&self) -> bool {
        self.kinds.counts().eq([self.count])
    }

    /// The share of the edges whose ends must differ.
    pub fn separating_share(&self) -> f64 {
        1.0 - self.edges.values().filter(|edge| !edge.separates()).count() as f64
            / self.edges.len().max(1) as f64
    }
}

/// What each pair of vertices is worth, by all its factors. It is empty where they all say "differ".
pub fn pairs(skeleton: &Skeleton, budget: &Budget) -> Result<BTreeMap<[usize; 2], PairValues>> {
    let mut pairs = BTreeMap::new();
    if skeleton.edges.iter().all(|edge| edge.as_distinct().is_some()) {
        return Ok(pairs);
    }
    for edge in &skeleton.edges {
        let value = |equal: bool| edge.value(&|atom| matches!(atom, Atom::Same(..)) == equal, budget);
        let more = [value(false)?, value(true)?];
        let ends: Vec<usize> = edge.scope().iter().map(|&id| skeleton.vertices[id]).collect();
        for &a in &ends {
            for &b in ends.iter().filter(|&&b| a < b) {
                let [apart, together] = pairs.entry([a, b]).or_insert([Poly::one(), Poly::one()]);
                (*apart, *together) = (apart.times(&more[0], budget)?, together.times(&more[1], budget)?);
            }
        }
    }
    Ok(pairs)
}

/// A small integer and a polynomial whose product is this one.
fn split(poly: Poly, largest: i32, budget: &Budget) -> Result<(i32, Poly)> {
    if poly.is_zero() {
        return Ok((0, Poly::one()));
    }
    let common = Poly::common_monomial([&poly], budget)?;
    let content = common.as_monomial().and_then(|(_, n)| n.to_i32());
    match content.filter(|n| (-largest..=largest).contains(n)) {
        Some(n) => Ok((n, poly.divided(&Poly::int(n), budget)?.0)),
        None => Ok((1, poly)),
    }
}
