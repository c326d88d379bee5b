//! The weights of a sweep's edges, in a form that fits machine words.
//!
//! An edge is `a A + b B δ`, where a and b are small integers and A and B are any polynomials. The edges with the same
//! A and B are one kind. The sweep counts how many of each kind give their δ, as the digits of a power of t, and A
//! and B are put in afterwards.

use std::collections::BTreeMap;

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::multiplier::EdgeWeight;
use super::skeleton::Skeleton;
use crate::algebra::{MathError, Poly, Result};
use crate::budget::Budget;
use crate::constraint::{Atom, Factor};
use crate::sorting::Sort;

/// The most powers of t in a row.
const MOST_LAYERS: u32 = 1 << 24;

/// What a factor is worth where its two variables differ, and where they are equal.
type PairValues = [Poly; 2];

/// Whether the factor only asks if two variables are equal, or says that some differ.
pub fn is_edge(factor: &Factor) -> bool {
    factor.as_distinct().is_some() || (factor.is_symmetric() && factor.scope().len() == 2)
}

pub struct Weights {
    /// By their ends, the lower first. An edge that is missing here says that its ends differ.
    edges: FxHashMap<[usize; 2], EdgeWeight>,
    kinds: Vec<EdgeKind>,
    /// The number of edges that the sweep multiplies in, where any has a weight.
    count: usize,
}

struct EdgeKind {
    apart: Poly,
    joined: Poly,
    edges: Vec<[usize; 2]>,
}

impl Weights {
    /// No a or b is above `largest`. `None` where there are too many kinds, or a weight is past a limit.
    pub fn new(skeleton: &Skeleton, largest: i32, budget: &Budget) -> Result<Option<Self>> {
        let pairs = match pairs(skeleton, budget) {
            // Another factor may rule the case out, and another method may never meet it.
            Err(MathError::TooLarge(_)) => return Ok(None),
            pairs => pairs?,
        };
        let mut weights = Self { edges: FxHashMap::default(), kinds: Vec::new(), count: 0 };
        for (ends, [apart, mut joined]) in pairs {
            if ends[0] >= skeleton.plain {
                // The sweep leaves this edge waiting, and only asks whether it separates.
                weights
                    .edges
                    .insert(ends, EdgeWeight { together: (!joined.is_zero()).into(), ..EdgeWeight::DIFFER });
                continue;
            }
            weights.count += 1;
            joined -= &apart;
            let ((a, apart), (b, joined)) = (split(apart, largest, budget)?, split(joined, largest, budget)?);
            weights.edges.insert(ends, EdgeWeight { apart: a, together: a + b, rise: 0 });
            let kinds = &mut weights.kinds;
            match kinds.iter().position(|kind| kind.apart == apart && kind.joined == joined) {
                Some(at) => kinds[at].edges.push(ends),
                None if apart.is_one() && joined.is_one() => {}
                None if 1 << kinds.len() >= MOST_LAYERS => return Ok(None),
                None => kinds.push(EdgeKind { apart, joined, edges: vec![ends] }),
            }
        }
        // The commonest kind is the highest digit, so that rows grow little by little.
        weights.kinds.sort_on(|kind| kind.edges.len());
        if weights.layers() > f64::from(MOST_LAYERS) {
            return Ok(None);
        }
        let mut rise = 1;
        for kind in &weights.kinds {
            for &ends in &kind.edges {
                weights.edges.entry(ends).and_modify(|edge| edge.rise = rise);
            }
            rise *= kind.edges.len() as u32 + 1;
        }
        Ok(Some(weights))
    }

    pub fn between(&self, a: usize, b: usize) -> EdgeWeight {
        self.edges.get(&[a.min(b), a.max(b)]).copied().unwrap_or(EdgeWeight::DIFFER)
    }

    /// The powers of t that can arise.
    pub fn layers(&self) -> f64 {
        self.kinds.iter().map(|kind| kind.edges.len() as f64 + 1.0).product()
    }

    pub fn are_numbers(&self) -> bool {
        self.kinds.is_empty()
    }

    pub fn are_of_one_kind(&self) -> bool {
        matches!(&self.kinds[..], [only] if only.edges.len() == self.count)
    }

    /// The share of the edges whose ends must differ.
    pub fn separating_share(&self) -> f64 {
        1.0 - self.edges.values().filter(|edge| !edge.separates()).count() as f64
            / self.edges.len().max(1) as f64
    }

    /// The total of these coefficients of the powers of t, with what each power stands for.
    pub fn put_into(&self, layers: Vec<Poly>, budget: &Budget) -> Result<Poly> {
        let totals = self.kinds.iter().try_fold(layers, |layers, kind| {
            layers
                .chunks(kind.edges.len() + 1)
                .map(|digit| kind.total(digit, budget))
                .collect::<Result<Vec<_>>>()
        })?;
        Ok(totals.into_iter().next().unwrap_or_else(Poly::zero))
    }
}

impl EdgeKind {
    /// The sum of cᵢ Bⁱ Aᵐ⁻ⁱ, for m edges.
    fn total(&self, c: &[Poly], budget: &Budget) -> Result<Poly> {
        let (mut total, mut joined) = (Poly::zero(), Poly::one());
        for (i, coefficient) in c.iter().enumerate() {
            if i > 0 {
                joined = joined.times(&self.joined, budget)?;
            }
            if !coefficient.is_zero() {
                let apart = self.apart.pow(&(self.edges.len() - i).into(), budget)?;
                total += &apart.times(&joined, budget)?.times(coefficient, budget)?;
            }
        }
        Ok(total)
    }
}

/// What each pair of vertices is worth, by all its factors. It is empty where they all say "differ".
fn pairs(skeleton: &Skeleton, budget: &Budget) -> Result<BTreeMap<[usize; 2], PairValues>> {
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
