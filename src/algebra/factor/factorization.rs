//! A polynomial as a product.

use std::cmp::Reverse;

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive};

use crate::algebra::{Expr, Node, Poly, Result, Sign};
use crate::budget::Budget;

/// A number times powers of polynomials.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Factorization {
    /// It has the sign of the leading coefficient, and is 0 for 0.
    pub content: BigInt,
    /// Each factor with its multiplicity, in the order of [`factor_rank`]. None is a number, and each has content 1 and
    /// a positive leading coefficient.
    pub factors: Vec<(Poly, usize)>,
}

impl Factorization {
    pub(super) fn one() -> Self {
        Self { content: BigInt::one(), factors: Vec::new() }
    }

    /// Returns the number and the symbols that divide every term, and what is left without them.
    pub(super) fn of_monomial(poly: &Poly, budget: &Budget) -> Result<(Self, Poly)> {
        if let Some(content) = poly.as_int() {
            return Ok((Self { content, factors: Vec::new() }, Poly::one()));
        }
        let common = Poly::common_monomial([poly], budget)?;
        let (powers, content) = common.as_monomial().expect("it is a monomial");
        let factors = powers.factors().iter().map(|(symbol, times)| (Poly::symbol(symbol.clone()), *times));
        let monomial = Self { content: content.clone(), factors: factors.collect() };
        Ok((monomial, poly.divided(&common, budget)?.0))
    }

    /// Multiplies it by a power of a polynomial with content 1 and a positive leading coefficient.
    pub(super) fn include(&mut self, factor: Poly, times: usize) {
        if factor.is_one() {
            return;
        }
        let rank = factor_rank(&factor);
        match self.factors.binary_search_by(|(known, _)| factor_rank(known).cmp(&rank)) {
            Ok(at) => self.factors[at].1 += times,
            Err(at) => self.factors.insert(at, (factor, times)),
        }
    }

    /// Returns how many factors it has, each counted as often as it occurs.
    pub fn count(&self) -> usize {
        self.factors.iter().map(|(_, times)| times).sum()
    }

    /// Reads what [`expr`](Self::expr) writes.
    pub fn of_expr(expr: &Expr) -> Option<Self> {
        let (mut content, product) = match expr.node() {
            Node::Sum(terms) if let [(Sign::Minus, product)] = &terms[..] => (-BigInt::one(), product),
            _ => (BigInt::one(), expr),
        };
        let mut factors = Vec::new();
        for part in product.factors() {
            match part.node() {
                Node::Power(base, times) => factors.push((base.as_poly()?.clone(), times.to_usize()?)),
                Node::Poly(poly) if let Some(number) = poly.as_int() => content *= number,
                _ => factors.push((part.as_poly()?.clone(), 1)),
            }
        }
        Some(Self { content, factors })
    }

    /// Returns the product as it is written.
    pub fn expr(&self) -> Expr {
        if self.factors.is_empty() {
            return Expr::int(self.content.clone());
        }
        let mut parts = Vec::new();
        if !self.content.magnitude().is_one() {
            parts.push(Expr::int(self.content.abs()));
        }
        for (factor, times) in &self.factors {
            let base = Expr::poly(factor.clone());
            parts.push(if *times == 1 { base } else { Expr::new(Node::Power(base, (*times).into())) });
        }
        let sign = if self.content.is_negative() { Sign::Minus } else { Sign::Plus };
        Expr::signed_sum([(sign, Expr::product(parts))])
    }
}

/// Returns where a factor stands among the others: first the symbols, then each `k - n`, each `k + n`, the other linear
/// factors, and the rest by degree.
pub fn factor_rank(factor: &Poly) -> impl Ord + use<> {
    let terms = factor.terms().map(|(powers, n)| (Reverse(powers), n.is_positive(), n.abs()));
    (factor.as_monomial().is_none(), factor.degree(), factor.symbols().len(), terms.collect::<Vec<_>>())
}
