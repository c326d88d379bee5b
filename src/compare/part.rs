//! A line as it was written.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;

use crate::algebra::{Expr, Node, Sign, Var};

/// A line, or a term or a factor of one.
pub struct Part {
    /// With its sums and graphs not yet worked out.
    pub form: Expr,
    pub value: Expr,
    /// Where it was written.
    pub place: Range<usize>,
    /// The terms of a sum or the factors of a product, in the order of `form`. Anything else has none.
    pub parts: Vec<Part>,
}

impl Part {
    /// Its terms, or else itself.
    pub fn terms(&self) -> Vec<(Sign, &Self)> {
        match self.form.node() {
            Node::Sum(terms) if !self.parts.is_empty() => {
                terms.iter().map(|(sign, _)| *sign).zip(&self.parts).collect()
            }
            _ => vec![(Sign::Plus, self)],
        }
    }

    /// Its factors, or else itself.
    pub fn factors(&self) -> &[Self] {
        let is_product = matches!(self.form.node(), Node::Product(_)) && !self.parts.is_empty();
        if is_product { &self.parts } else { std::slice::from_ref(self) }
    }

    pub fn is_sum(&self) -> bool {
        matches!(self.form.node(), Node::Sum(_)) && !self.parts.is_empty()
    }

    /// Visits this part and then each within it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.parts.iter().for_each(|part| part.walk(visit));
    }
}

/// The same for all expressions that differ only in the order of their terms, factors, variables and edges.
pub fn canonical(expr: &Expr) -> Expr {
    match expr.node() {
        Node::Delta(ekd, set) => {
            let mut ekd = ekd.clone();
            ekd.vars.sort();
            Expr::new(Node::Delta(ekd, set.clone()))
        }
        Node::Sum(terms) => {
            let mut terms: Vec<_> = terms.iter().map(|(sign, term)| (*sign, canonical(term))).collect();
            terms.sort_by_cached_key(|term| FxBuildHasher.hash_one(term));
            Expr::signed_sum(terms)
        }
        Node::Product(factors) => {
            let factors: Vec<Expr> = factors.iter().map(canonical).collect();
            let mut factors: Vec<Expr> = factors.iter().flat_map(Expr::factors).cloned().collect();
            factors.sort_by_cached_key(|factor| FxBuildHasher.hash_one(factor));
            Expr::product(factors)
        }
        Node::Chromatic(walks) => {
            let edge =
                |ends: &[Var]| vec![(&ends[0]).min(&ends[1]).clone(), (&ends[0]).max(&ends[1]).clone()];
            let vertices = walks.iter().flatten().map(|vertex| vec![vertex.clone()]);
            let mut all: Vec<_> =
                walks.iter().flat_map(|walk| walk.windows(2)).map(edge).chain(vertices).collect();
            all.sort();
            all.dedup();
            Expr::new(Node::Chromatic(all))
        }
        node => {
            let Ok(node) = node.try_map(|part| Ok::<_, std::convert::Infallible>(canonical(part)));
            Expr::new(node)
        }
    }
}
