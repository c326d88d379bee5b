//! All complex roots of a polynomial, with digits that are proved.
//!
//! Exact algebra takes out the integer roots and splits the rest into factors with no repeated root. Guesses at the
//! roots of each factor are then refined until a disc around each is known to hold one root, and is so small that all
//! its points round to the same digits.

mod decimal;
mod dyadic;
mod refine;
mod secular;
mod squarefree;
mod start;
#[cfg(test)]
mod tests;
mod wide;

pub use decimal::Decimal;

use num_bigint::BigInt;
use num_traits::Zero;

use crate::algebra::{Dense, Limit, Result, remove_roots};
use crate::budget::Budget;

const SOUGHT: Limit = Limit { most: 2_000, unit: "roots that are not integers" };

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
    let mut rest = squarefree::primitive(&coefficients[zeros..], budget)?;
    let mut integers = remove_roots(&mut rest, budget)?;
    integers.extend((zeros > 0).then_some((BigInt::ZERO, zeros)));
    let rest = Dense::new(rest);
    SOUGHT.check(rest.degree())?;
    let exact = |(n, multiplicity)| Root { re: Decimal::exact(n), im: Decimal::zero(), multiplicity };
    let mut roots: Vec<Root> = integers.into_iter().map(exact).collect();
    for (factor, multiplicity) in squarefree::factors(&rest, budget)? {
        let (mirrored, lopsided) = squarefree::split_by_symmetry(&factor, budget)?;
        for (part, is_even) in [(mirrored, true), (lopsided, false)] {
            let found = refine::digits(&part, is_even, budget)?;
            roots.extend(found.into_iter().map(|[re, im]| Root { re, im, multiplicity }));
        }
    }
    roots.sort_by(|a, b| {
        b.im.is_zero()
            .cmp(&a.im.is_zero())
            .then_with(|| a.re.compare(&b.re))
            .then_with(|| a.im.compare(&b.im))
    });
    Ok(roots)
}
