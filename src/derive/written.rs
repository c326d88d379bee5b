//! Expressions that differ in their trees, but not to a reader.

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive};

use super::parts::map_children;
use super::trace::LONGEST_LINE;
use crate::algebra::{Expr, Node, Poly, Powers, Sign};

/// Makes one polynomial of whatever is already written as one, such as the sum of `k^2` and `- 3 k`.
pub fn gathered(expr: &Expr) -> Expr {
    let expr = map_children(expr, gathered);
    match expr.node() {
        Node::Power(base, exponent) if let Some(symbol) = base.as_poly().and_then(Poly::as_symbol) => {
            match exponent.to_u32() {
                Some(degree @ 2..=LONGEST_LINE) => {
                    Expr::poly(Poly::monomial(Powers::of(symbol, degree as usize), BigInt::one()))
                }
                _ => expr,
            }
        }
        Node::Product(factors) => gathered_factors(factors),
        Node::Sum(terms) => gathered_terms(terms),
        _ => expr,
    }
}

/// Returns the term, if it is just one with no minus sign.
fn as_monomial(expr: &Expr) -> Option<(Powers, &BigInt)> {
    expr.as_poly()?.as_monomial().filter(|(_, n)| n.is_positive())
}

fn gathered_factors(factors: &[Expr]) -> Expr {
    let mut kept: Vec<Expr> = Vec::new();
    for factor in factors {
        match kept.last().and_then(|last| side_by_side(last, factor)) {
            Some(both) => {
                kept.pop();
                kept.push(Expr::poly(both));
            }
            None => kept.push(factor.clone()),
        }
    }
    Expr::product(kept)
}

/// Returns the product, if that is written just as the two are.
fn side_by_side(left: &Expr, right: &Expr) -> Option<Poly> {
    let (before, n) = as_monomial(left)?;
    let (after, times) = as_monomial(right)?;
    let (next, _) = after.factors().first().filter(|_| times.is_one())?;
    let follows = before.factors().last().map_or(!n.is_one(), |(last, _)| last < next);
    follows.then(|| Poly::monomial(before.times(&after), n.clone()))
}

/// Gathers the first terms of a sum. A later polynomial would be put in brackets.
fn gathered_terms(terms: &[(Sign, Expr)]) -> Expr {
    let mut total = Poly::zero();
    let mut taken = 0;
    for (sign, term) in terms {
        let next = match (taken, sign) {
            (0, Sign::Plus) => term.as_poly().filter(|poly| !poly.is_zero()),
            (0, Sign::Minus) => as_monomial(term).and(term.as_poly()),
            _ => {
                let is_lower =
                    |powers: &Powers| total.terms().next_back().is_some_and(|(last, _)| *powers < last);
                as_monomial(term).filter(|(powers, _)| is_lower(powers)).and(term.as_poly())
            }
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
