//! The shapes in which rules read and write the parts of an expression.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::algebra::{Connective, Expr, Node, Poly, Result, Sign};
use crate::budget::Budget;

pub fn is_zero(expr: &Expr) -> bool {
    expr.as_poly().is_some_and(Poly::is_zero)
}

pub fn is_one(expr: &Expr) -> bool {
    expr.as_poly().is_some_and(Poly::is_one)
}

pub fn constant(truth: bool) -> Expr {
    Expr::int(u8::from(truth))
}

/// Returns the call, or what it comes to where too few arguments are left.
pub fn call(connective: Connective, parts: Vec<Expr>) -> Expr {
    match &parts[..] {
        [] => constant(connective.holds(&[])),
        [only] if connective != Connective::Not && only.is_boolean() => only.clone(),
        [_] if connective == Connective::Xor => Expr::new(Node::Logic(Connective::Or, parts)),
        _ => Expr::new(Node::Logic(connective, parts)),
    }
}

pub fn positions<T>(parts: &[T], wanted: impl Fn(&T) -> bool) -> Vec<usize> {
    (0..parts.len()).filter(|&i| wanted(&parts[i])).collect()
}

/// Returns the positions that share a key, for each key that several have, in the order of their first.
pub fn groups<K: Hash + Eq>(keyed: impl IntoIterator<Item = (usize, K)>) -> Vec<Vec<usize>> {
    let mut holders = FxHashMap::<K, SmallVec<[usize; 2]>>::default();
    for (i, key) in keyed {
        let group = holders.entry(key).or_default();
        if group.last() != Some(&i) {
            group.push(i);
        }
    }
    let mut groups: Vec<_> =
        holders.into_values().filter(|group| group.len() > 1).map(SmallVec::into_vec).collect();
    groups.sort_unstable();
    groups
}

/// Returns the part at the end of a path, if the expression has one there.
pub fn part_at<'a>(expr: &'a Expr, path: &[usize]) -> Option<&'a Expr> {
    path.iter().try_fold(expr, |part, &at| part.node().children().nth(at))
}

/// Returns the expression with each child changed. One with no children is shared, and not copied.
pub fn map_children(parent: &Expr, change: impl FnMut(&Expr) -> Expr) -> Expr {
    if parent.depth() == 1 {
        return parent.clone();
    }
    Expr::new(parent.node().map(change))
}

/// Returns the total of the terms that are polynomials.
pub fn total<'a>(terms: impl IntoIterator<Item = &'a (Sign, Expr)>) -> Poly {
    let mut total = Poly::zero();
    for (sign, term) in terms {
        match (sign, term.as_poly()) {
            (Sign::Plus, Some(poly)) => total += poly,
            (Sign::Minus, Some(poly)) => total -= poly,
            (_, None) => {}
        }
    }
    total
}

/// Returns the terms of `sign` times a sum. Anything else is one term.
pub fn signed_terms(sign: Sign, expr: &Expr) -> Vec<(Sign, Expr)> {
    match expr.node() {
        Node::Sum(terms) => terms.iter().map(|(own, term)| (sign.times(*own), term.clone())).collect(),
        _ => vec![(sign, expr.clone())],
    }
}

/// Drops the brackets that mean nothing: around a product in a product, or a sum after a plus sign.
pub fn flatten(expr: &Expr, budget: &Budget) -> Result<Expr> {
    budget.tick()?;
    if expr.depth() <= 2 {
        return Ok(expr.clone());
    }
    Ok(match expr.node().try_map(|child| flatten(child, budget))? {
        Node::Product(factors) => Expr::product(factors.iter().flat_map(Expr::factors).cloned()),
        Node::Sum(terms) => Expr::signed_sum(terms.into_iter().flat_map(|(sign, term)| match sign {
            Sign::Plus => signed_terms(sign, &term),
            Sign::Minus => vec![(sign, term)],
        })),
        node => Expr::new(node),
    })
}

/// A term, read as a coefficient with its sign and the other factors.
#[derive(Clone)]
pub struct Monomial {
    pub coefficient: Poly,
    pub factors: Vec<Expr>,
}

impl Monomial {
    pub fn read(sign: Sign, term: &Expr, budget: &Budget) -> Result<Self> {
        let mut coefficient = if sign == Sign::Plus { Poly::one() } else { -Poly::one() };
        let mut factors = Vec::new();
        for factor in term.factors() {
            match factor.as_poly() {
                Some(poly) => coefficient = coefficient.times(poly, budget)?,
                None => factors.push(factor.clone()),
            }
        }
        Ok(Self { coefficient, factors })
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let coefficient = self.coefficient.times(&other.coefficient, budget)?;
        Ok(Self { coefficient, factors: [&self.factors[..], &other.factors].concat() })
    }

    pub fn written(self) -> (Sign, Expr) {
        let (sign, size) = if self.coefficient.leads_negative() {
            (Sign::Minus, -self.coefficient)
        } else {
            (Sign::Plus, self.coefficient)
        };
        let size = (!size.is_one()).then(|| Expr::poly(size));
        (sign, Expr::product(size.into_iter().chain(self.factors)))
    }
}

/// Returns the total of terms that differ only in their coefficients, unless it is 0.
pub fn collect(alike: impl IntoIterator<Item = Monomial>) -> Option<(Sign, Expr)> {
    let mut terms = alike.into_iter();
    let mut total = terms.next()?;
    for term in terms {
        total.coefficient += &term.coefficient;
    }
    (!total.coefficient.is_zero()).then(|| total.written())
}
