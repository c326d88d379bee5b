//! Counts the real roots in an interval exactly, by halving it until Descartes' rule of signs decides.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use crate::algebra::{
    Fraction, Poly, Result, Surd, Symbol, remove_linear_factors, root_bits, squarefree_parts,
};
use crate::budget::Budget;

const PURPOSE: &str = "counting roots";

/// Returns how many different roots x a polynomial in k has with `above` < x ≤ `up_to`. The polynomial is not 0.
pub fn count_roots(poly: &Poly, above: &Surd, up_to: &Surd, budget: &Budget) -> Result<usize> {
    let range = Range { above, up_to, budget };
    let mut count = 0;
    if poly.constant_term().is_zero() {
        count += usize::from(range.holds(Fraction::int(0))?);
    }
    for (mut part, _) in squarefree_parts(&poly.without_monomial(budget)?, &Symbol::K, budget)? {
        for linear in remove_linear_factors(&mut part, budget)? {
            count += usize::from(range.holds(Fraction::root_of_linear(&linear)?)?);
        }
        count += range.count_irrational(&part)?;
    }
    Ok(count)
}

struct Range<'a> {
    above: &'a Surd,
    up_to: &'a Surd,
    budget: &'a Budget,
}

/// An interval, with a polynomial whose roots lie from 0 to 1 as those that are counted lie from `low` to `high`.
struct Piece {
    low: Surd,
    high: Surd,
    coefficients: Vec<BigInt>,
}

impl Range<'_> {
    fn holds(&self, x: Fraction) -> Result<bool> {
        let x = Surd::from(x);
        Ok(self.is_below(self.above, &x)? && !self.is_below(self.up_to, &x)?)
    }

    fn is_below(&self, a: &Surd, b: &Surd) -> Result<bool> {
        Ok(a.compare(b, self.budget)?.is_lt())
    }

    /// Counts the roots of a polynomial that has no repeated or rational root, so that none is at the end of a piece.
    fn count_irrational(&self, poly: &Poly) -> Result<usize> {
        let budget = self.budget;
        let bound = BigInt::one() << root_bits(&poly.coefficients(PURPOSE)?);
        let low = self.above.floor(budget)?.max(-&bound);
        let high = (self.up_to.floor(budget)? + 1u8).min(bound);
        if low >= high {
            return Ok(0);
        }
        let stretched = poly.substituted(&Symbol::K, &Poly::new([low.clone(), &high - &low]), budget)?;
        let mut open = vec![Piece {
            low: Fraction::int(low).into(),
            high: Fraction::int(high).into(),
            coefficients: stretched.coefficients(PURPOSE)?.to_vec(),
        }];
        let mut count = 0;
        while let Some(piece) = open.pop() {
            if !self.is_below(self.above, &piece.high)? || !self.is_below(&piece.low, self.up_to)? {
                continue;
            }
            match piece.sign_changes(budget)? {
                0 => {}
                1 => {
                    let is_inside = self.is_past_root(self.up_to, &piece, poly)?
                        && !self.is_past_root(self.above, &piece, poly)?;
                    count += usize::from(is_inside);
                }
                _ => open.extend(piece.halves(budget)?),
            }
        }
        Ok(count)
    }

    /// Tells whether x is at or above the only root of the piece.
    fn is_past_root(&self, x: &Surd, piece: &Piece, poly: &Poly) -> Result<bool> {
        if !self.is_below(&piece.low, x)? {
            return Ok(false);
        }
        if !self.is_below(x, &piece.high)? {
            return Ok(true);
        }
        let value = Surd::from(Fraction::from(poly.clone())).substituted(&Symbol::K, x, self.budget)?;
        Ok(value.sign(PURPOSE, self.budget)? != piece.coefficients[0].cmp(&BigInt::ZERO))
    }
}

impl Piece {
    /// Returns a bound on its number of roots, which is exact where it is 0 or 1. The substitution 1 / (x + 1) makes
    /// them the positive roots.
    fn sign_changes(&self, budget: &Budget) -> Result<usize> {
        let moved = shifted_by_one(self.coefficients.iter().rev().cloned().collect(), budget)?;
        let signs = Vec::from_iter(moved.iter().filter(|n| !n.is_zero()).map(Signed::is_negative));
        Ok(signs.windows(2).filter(|pair| pair[0] != pair[1]).count())
    }

    fn halves(self, budget: &Budget) -> Result<[Self; 2]> {
        let middle = self.low.plus(&self.high, budget)?.over(&Fraction::int(2).into(), budget)?;
        let degree = self.coefficients.len() - 1;
        let lower = Vec::from_iter(self.coefficients.into_iter().enumerate().map(|(i, n)| n << (degree - i)));
        let upper = shifted_by_one(lower.clone(), budget)?;
        Ok([
            Self { low: self.low, high: middle.clone(), coefficients: lower },
            Self { low: middle, high: self.high, coefficients: upper },
        ])
    }
}

/// Puts x + 1 in place of x.
fn shifted_by_one(mut coefficients: Vec<BigInt>, budget: &Budget) -> Result<Vec<BigInt>> {
    for done in 1..coefficients.len() {
        for i in (done..coefficients.len()).rev() {
            let (lower, higher) = coefficients.split_at_mut(i);
            budget.spend(1 + higher[0].bits() as usize / 4096)?;
            lower[i - 1] += &higher[0];
        }
    }
    Ok(coefficients)
}
