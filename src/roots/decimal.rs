//! Numbers as they are shown: whole, or rounded to a fixed count of digits.

use std::cmp::Ordering;
use std::f64::consts::LOG10_2;
use std::fmt;

use num_bigint::BigInt;
use num_traits::{Pow, Signed, Zero};

use super::dyadic::shifted;

const SIGNIFICANT_DIGITS: usize = 10;
/// A number that is this close to halfway between two roundings may be just that, which no interval can show.
const HALFWAY_BITS: u64 = 128;
/// A smaller number is written with an exponent.
const MOST_LEADING_ZEROS: i64 = 4;

/// digits 10^exponent
#[derive(Debug, Clone, PartialEq)]
pub struct Decimal {
    digits: BigInt,
    /// `None` for an exact integer.
    exponent: Option<i64>,
}

fn ten_to(exponent: i64) -> BigInt {
    Pow::pow(BigInt::from(10), exponent.max(0) as u64)
}

impl Decimal {
    pub fn exact(digits: BigInt) -> Self {
        Self { digits, exponent: None }
    }

    pub fn zero() -> Self {
        Self::exact(BigInt::ZERO)
    }

    /// The nearest to n 2^binary, which is not 0. A half goes away from 0.
    fn nearest(n: &BigInt, binary: i64) -> Self {
        let magnitude = ((n.bits() as i64 - 1 + binary) as f64 * LOG10_2).floor() as i64;
        let mut exponent = magnitude - SIGNIFICANT_DIGITS as i64;
        loop {
            let halves = shifted(&(n.abs() * ten_to(-exponent)), binary + 1) / ten_to(exponent);
            let digits: BigInt = (halves + 1) / 2;
            if digits < ten_to(SIGNIFICANT_DIGITS as i64) {
                return Self { digits: digits * n.signum(), exponent: Some(exponent) };
            }
            exponent += 1;
        }
    }

    pub fn is_zero(&self) -> bool {
        self.digits.is_zero()
    }

    pub fn is_negative(&self) -> bool {
        self.digits.is_negative()
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        let lead = self.exponent.unwrap_or(0) - other.exponent.unwrap_or(0);
        (&self.digits * ten_to(lead)).cmp(&(&other.digits * ten_to(-lead)))
    }
}

/// A rounded number always has a point, and keeps its last zeros.
impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(exponent) = self.exponent else { return self.digits.fmt(f) };
        let (sign, digits) = (if self.is_negative() { "-" } else { "" }, self.digits.abs().to_string());
        match exponent + SIGNIFICANT_DIGITS as i64 {
            before if exponent >= 0 || before < -MOST_LEADING_ZEROS => {
                write!(f, "{sign}{}.{}e{}", &digits[..1], &digits[1..], before - 1)
            }
            before @ ..=0 => write!(f, "{sign}0.{}{digits}", "0".repeat(-before as usize)),
            before => write!(f, "{sign}{}.{}", &digits[..before as usize], &digits[before as usize..]),
        }
    }
}

/// (centre ± radius) 2^exponent
pub struct Interval {
    centre: BigInt,
    radius: BigInt,
    exponent: i64,
}

impl Interval {
    /// Around n 2^exponent. With no `log2_radius` it is that one number.
    pub fn around(n: &BigInt, exponent: i64, log2_radius: Option<i64>) -> Self {
        let unit = log2_radius.map_or(exponent, |log2| log2.min(exponent));
        let radius = log2_radius.map_or(BigInt::ZERO, |log2| shifted(&1.into(), log2 - unit));
        Self { centre: shifted(n, exponent - unit), radius, exponent: unit }
    }

    pub fn holds_zero(&self) -> bool {
        self.centre.abs() <= self.radius
    }

    /// What all its numbers round to, if they agree. It does not hold 0.
    pub fn rounded(&self) -> Option<Decimal> {
        let outward = &self.radius * self.centre.signum();
        let [inner, outer] = [&self.centre - &outward, &self.centre + &outward]
            .map(|end| Decimal::nearest(&end, self.exponent));
        (inner == outer || self.centre.bits() > self.radius.bits() + HALFWAY_BITS).then_some(outer)
    }
}
