//! Expressions that differ in their trees, but not to a reader.

use num_bigint::BigInt;
use num_traits::{One, ToPrimitive, Zero};

use super::log::LONGEST_LINE;
use super::rewrite::map_children;
use crate::algebra::{Expr, Node, Poly, Sign};

/// The same for all ways to order the variables of its EKDs.
pub fn canonical(expr: &Expr) -> Expr {
    match expr.node() {
        Node::Poly(_) => expr.clone(),
        Node::Delta(ekd, _) => Expr::delta(ekd.clone().tidy()),
        _ => map_children(expr, canonical),
    }
}

/// With one polynomial for whatever is already written as one, such as the sum of `k^2` and `- 3 k`.
pub fn gathered(expr: &Expr) -> Expr {
    if expr.depth() == 1 {
        return expr.clone();
    }
    let expr = map_children(expr, gathered);
    match expr.node() {
        Node::Power(base, exponent) if base.as_poly() == Some(&Poly::k()) => match exponent.to_u32() {
            Some(degree @ 2..=LONGEST_LINE) => Expr::poly(monomial(BigInt::one(), degree as usize)),
            _ => expr,
        },
        Node::Product(factors) => gathered_factors(factors),
        Node::Sum(terms) => gathered_terms(terms),
        _ => expr,
    }
}

fn monomial(coefficient: BigInt, degree: usize) -> Poly {
    Poly::new(std::iter::repeat_n(BigInt::zero(), degree).chain([coefficient]))
}

/// The lowest degree that it has.
fn order(poly: &Poly) -> usize {
    poly.coefficients().iter().take_while(|coefficient| coefficient.is_zero()).count()
}

fn as_monomial(expr: &Expr) -> Option<&Poly> {
    expr.as_poly().filter(|poly| !poly.is_zero() && !poly.leads_negative() && order(poly) == poly.degree())
}

fn gathered_factors(factors: &[Expr]) -> Expr {
    let mut kept: Vec<Expr> = Vec::new();
    for factor in factors {
        let number = kept.last().and_then(as_monomial).and_then(Poly::as_int).filter(|n| !n.is_one());
        let degree = as_monomial(factor).map(Poly::degree).filter(|&degree| degree > 0);
        match number.zip(degree) {
            Some((number, degree)) if factor.as_poly() == Some(&monomial(BigInt::one(), degree)) => {
                kept.pop();
                kept.push(Expr::poly(monomial(number, degree)));
            }
            _ => kept.push(factor.clone()),
        }
    }
    Expr::product(kept)
}

/// Only the first terms of a sum can be one polynomial, since a later one is put in brackets.
fn gathered_terms(terms: &[(Sign, Expr)]) -> Expr {
    let (mut total, mut taken) = (Poly::zero(), 0);
    for (sign, term) in terms {
        let next = match (taken, sign) {
            (0, Sign::Plus) => term.as_poly().filter(|poly| !poly.is_zero()),
            (0, Sign::Minus) => as_monomial(term),
            _ => as_monomial(term).filter(|poly| poly.degree() < order(&total)),
        };
        match (next, sign) {
            (Some(poly), Sign::Plus) => total += poly,
            (Some(poly), Sign::Minus) => total -= poly,
            (None, _) => break,
        }
        taken += 1;
    }
    let first = (taken > 0).then(|| (Sign::Plus, Expr::poly(total)));
    Expr::signed_sum(first.into_iter().chain(terms[taken..].iter().cloned()))
}
