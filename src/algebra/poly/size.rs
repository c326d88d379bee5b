//! How large a result will be, and how long it takes.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use crate::algebra::{Limit, Result};
use crate::budget::Budget;

pub fn log2(n: &BigInt) -> f64 {
    n.abs().to_f64().filter(|n| n.is_finite()).map_or(n.bits() as f64, |n| n.max(1.0).log2())
}

pub fn check_bits(bits: f64) -> Result<()> {
    Limit::DIGITS.check((bits * std::f64::consts::LOG10_2) as u64)
}

/// Refuses a polynomial of this degree, with so many terms of so many bits, if it is past a limit.
pub fn check_polynomial(degree: f64, terms: f64, bits: f64, budget: &Budget) -> Result<()> {
    Limit::DEGREE.check(degree as u64)?;
    check_bits(bits)?;
    Limit::POLYNOMIAL_DIGITS.check((terms * bits * std::f64::consts::LOG10_2) as u64)?;
    if degree > 3.0 {
        budget.reserve((terms * bits / 8.0) as usize)?;
    }
    Ok(())
}

pub fn multiplication_ticks(a_bits: u64, b_bits: u64) -> usize {
    (1 + (a_bits / 64 + 1) * (b_bits / 64 + 1) / 32) as usize
}
