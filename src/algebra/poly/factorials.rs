//! Falling factorials and binomial coefficients.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive};

use super::polynomial::Poly;
use super::size::{check_bits, log2, multiplication_ticks};
use crate::algebra::{Limit, MathError, Result};
use crate::budget::Budget;

impl Poly {
    /// Returns `x (x - 1) … (x - n + 1)`, for n ≥ 0.
    pub fn falling(&self, n: &BigInt, budget: &Budget) -> Result<Self> {
        if self.as_int().is_some_and(|x| !x.is_negative() && x < *n) {
            return Ok(Self::zero());
        }
        let count = n.to_usize().ok_or(MathError::TooLarge(Limit::DIGITS))?;
        // A factor's size is at least n / e, taken over all of them, and x / e too.
        let typical = log2(&self.constant_term().abs().max(n.clone())) - std::f64::consts::LOG2_E;
        if let Some(x) = self.as_int() {
            check_bits(count as f64 * typical)?;
            return product(&x, count, budget).map(Self::int);
        }
        let mut varying = self.clone();
        varying -= &Self::int(self.constant_term().clone());
        varying.check_power(n, typical.max(0.0), budget)?;
        (0..count).try_fold(Self::one(), |product, taken| {
            let mut factor = self.clone();
            factor -= &Self::int(taken);
            factor.times(&product, budget)
        })
    }
}

/// Returns the ways to choose r of x, for any whole numbers. There are none for r < 0.
pub fn binomial(x: &BigInt, r: &BigInt, budget: &Budget) -> Result<BigInt> {
    if r.is_negative() {
        return Ok(BigInt::ZERO);
    }
    if !x.is_negative() {
        return choose(x, r, budget);
    }
    let size = choose(&(r - x - 1), r, budget)?;
    Ok(if r.is_odd() { -size } else { size })
}

/// Multiplies `count` numbers from `top` down. Halving keeps the two sides of each multiplication alike in size.
fn product(top: &BigInt, count: usize, budget: &Budget) -> Result<BigInt> {
    if count < 2 {
        return Ok(if count == 0 { BigInt::one() } else { top.clone() });
    }
    let half = count / 2;
    let a = product(top, half, budget)?;
    let b = product(&(top - half), count - half, budget)?;
    budget.spend(multiplication_ticks(a.bits(), b.bits()))?;
    check_bits((a.bits() + b.bits()) as f64 - 2.0)?;
    Ok(a * b)
}

/// Returns x choose r, for x, r ≥ 0. It goes by runs of factors, so that nothing on the way is much larger than the
/// result.
fn choose(x: &BigInt, r: &BigInt, budget: &Budget) -> Result<BigInt> {
    if x < r {
        return Ok(BigInt::ZERO);
    }
    let r = &(x - r).min(r.clone());
    let count = r.to_usize().ok_or(MathError::TooLarge(Limit::DIGITS))?;
    // The result is at least (x / r)^r, which turns a large r away before its bits are added up.
    let top = log2(x);
    check_bits(count as f64 * (top - log2(r)).max(1.0))?;
    let share = |i: usize| (1.0 - i as f64 / top.exp2()).log2();
    check_bits((0..count).map(|i| top + share(i) - ((i + 1) as f64).log2()).sum())?;
    let run = 1 + 20_000 / (1 + x.bits() as usize);
    let mut ways = BigInt::one();
    for done in (0..count).step_by(run) {
        let more = run.min(count - done);
        let above = product(&(x - done), more, budget)?;
        let below = product(&(done + more).into(), more, budget)?;
        budget.spend(multiplication_ticks(ways.bits(), above.bits()))?;
        ways = ways * above / below;
    }
    Ok(ways)
}
