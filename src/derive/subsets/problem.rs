//! A sum, read as a universe from which some cases are excluded.

use crate::algebra::{Connective, Domain, Expr, Node, Sign, Var};
use crate::derive::walks::WalkList;
use crate::graph::Graph;

pub struct Sieve {
    pub universe: Vec<Expr>,
    /// The X of each factor `1 - X`.
    pub excluded: Vec<Expr>,
    /// The positions of those factors in the product.
    pub places: Vec<usize>,
    pub vars: Vec<Var>,
    pub over: Domain,
}

impl Sieve {
    /// Reads a sum with a factor `1 - X`, and nothing else.
    pub fn of(sum: &Expr) -> Option<Self> {
        let Node::SumOver(body, vars, over) = sum.node() else { return None };
        let factors = body.factors();
        let found = factors.iter().enumerate().filter_map(|(i, factor)| Some((i, excluded(factor)?.clone())));
        let (places, cases): (Vec<_>, _) = found.unzip();
        let universe = factors.iter().filter(|factor| excluded(factor).is_none()).cloned().collect();
        (!places.is_empty()).then(|| Self {
            universe,
            excluded: cases,
            places,
            vars: vars.clone(),
            over: (**over).clone(),
        })
    }

    /// Returns the universe, times some more factors.
    pub fn within(&self, more: &Expr) -> Expr {
        let more = more.factors().iter().filter(|&factor| *factor != Expr::one());
        Expr::product(self.universe.iter().chain(more).cloned())
    }

    /// Returns the product of some of the excluded cases.
    pub fn product(&self, subset: &[usize]) -> Expr {
        Expr::product(subset.iter().flat_map(|&i| self.excluded[i].factors()).cloned())
    }

    /// Returns some of the excluded cases as walks, if all the cases are edges.
    pub fn walks(&self, subset: &[usize]) -> Option<Vec<Vec<Var>>> {
        let edges: Vec<_> =
            self.excluded.iter().map(|case| case.as_delta()?.as_pair()).collect::<Option<_>>()?;
        Some(WalkList::of(&Graph::of_walks(subset.iter().map(|&i| edges[i]))).0)
    }

    /// Returns all subsets, by size, each size in lexicographic order.
    pub fn subsets(&self) -> Vec<Vec<Vec<usize>>> {
        let larger = |smaller: &Vec<Vec<usize>>| {
            let mut larger = Vec::new();
            for subset in smaller {
                let later = subset.last().map_or(0, |last| last + 1)..self.excluded.len();
                larger.extend(later.map(|next| [&subset[..], &[next]].concat()));
            }
            (!larger.is_empty()).then_some(larger)
        };
        std::iter::successors(Some(vec![Vec::new()]), larger).collect()
    }
}

/// Returns the X of `1 - X`, or of `Not(X)` where that is the same.
fn excluded(factor: &Expr) -> Option<&Expr> {
    let case = match factor.node() {
        Node::Logic(Connective::Not, parts) => parts.first().filter(|part| part.is_boolean()),
        _ => factor.as_complement(),
    };
    case.filter(|case| !case.is_arithmetic())
}

pub fn sign_of(size: usize) -> Sign {
    if size.is_multiple_of(2) { Sign::Plus } else { Sign::Minus }
}
