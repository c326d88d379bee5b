//! All complex roots of a polynomial, with digits that are proved.
//!
//! Exact algebra splits it into factors with no repeated root and takes out their linear factors. Guesses at the
//! roots of each factor are then refined until a disc around each is known to hold one root, and is so small that all
//! its points round to the same digits.

mod count;
mod decimal;
mod dyadic;
mod refine;
mod secular;
mod start;
#[cfg(test)]
mod tests;
mod wide;

pub use count::count_roots;
pub use decimal::Decimal;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use crate::algebra::{Dense, Limit, Poly, Result, Symbol, remove_linear_factors, squarefree_parts};
use crate::budget::Budget;
use crate::sorting::Sort;

const PURPOSE: &str = "finding roots";
const SOUGHT: Limit = Limit { most: 2_000, unit: "different roots that are not rational" };

/// A real root, or a root above the real axis, which stands for its conjugate too.
#[derive(Debug, Clone, PartialEq)]
pub struct Root {
    pub re: Decimal,
    pub im: Decimal,
    pub multiplicity: usize,
}

/// The real roots and then the others, each by real part. The coefficients go from the lowest degree up, and the last
/// is not 0.
pub fn roots(coefficients: &[BigInt], budget: &Budget) -> Result<Vec<Root>> {
    let zeros = coefficients.iter().take_while(|c| c.is_zero()).count();
    let exact = |n, multiplicity| Root { re: Decimal::exact(n), im: Decimal::zero(), multiplicity };
    let mut roots = Vec::new();
    if zeros > 0 {
        roots.push(exact(BigInt::ZERO, zeros));
    }
    let poly = Poly::new(coefficients.iter().cloned()).without_monomial(budget)?;
    // Each factor here has no repeated root, and comes with its multiplicity and with whether it is even.
    let mut inexact = Vec::new();
    let mut sought = 0;
    for (mut part, multiplicity) in squarefree_parts(&poly, &Symbol::K, budget)? {
        for linear in remove_linear_factors(&mut part, budget)? {
            match &linear.coefficients(PURPOSE)?[..] {
                [constant, lead] if lead.is_one() => roots.push(exact(-constant, multiplicity)),
                _ => inexact.push((linear, multiplicity, false)),
            }
        }
        sought += part.degree();
        SOUGHT.check(sought)?;
        let even = part.gcd(&mirrored(&part), budget)?;
        inexact.push((part.divided(&even, budget)?.0, multiplicity, false));
        inexact.push((even, multiplicity, true));
    }
    for (factor, multiplicity, is_even) in inexact {
        let dense = Dense::new(factor.coefficients(PURPOSE)?.iter().cloned());
        let found = refine::digits(&dense, is_even, budget)?;
        roots.extend(found.into_iter().map(|[re, im]| Root { re, im, multiplicity }));
    }
    roots.sort_with(|a, b| {
        b.im.is_zero()
            .cmp(&a.im.is_zero())
            .then_with(|| a.re.compare(&b.re))
            .then_with(|| a.im.compare(&b.im))
    });
    Ok(roots)
}

/// Returns the polynomial whose roots are the negatives of this one's.
fn mirrored(poly: &Poly) -> Poly {
    Poly::from_terms(poly.terms().map(|(powers, n)| {
        let coefficient = if powers.degree() % 2 == 1 { -n } else { n.clone() };
        (powers, coefficient)
    }))
}
