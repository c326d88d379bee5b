//! Interval arithmetic. An operation gives `None` where its result does not fit.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::algebra::Comparison;

/// The least and the most that a number can be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bounds {
    pub low: i128,
    pub high: i128,
}

impl Bounds {
    pub fn point(n: impl Into<i128>) -> Self {
        let n = n.into();
        Self { low: n, high: n }
    }

    pub fn of(n: &BigInt) -> Option<Self> {
        n.to_i128().map(Self::point)
    }

    pub fn as_point(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn plus(self, other: Self) -> Option<Self> {
        Some(Self { low: self.low.checked_add(other.low)?, high: self.high.checked_add(other.high)? })
    }

    pub fn minus(self, other: Self) -> Option<Self> {
        Some(Self { low: self.low.checked_sub(other.high)?, high: self.high.checked_sub(other.low)? })
    }

    /// Returns what a sum would be without one of the parts that were added to make it.
    pub fn without(self, part: Self) -> Option<Self> {
        Some(Self { low: self.low.checked_sub(part.low)?, high: self.high.checked_sub(part.high)? })
    }

    pub fn times(self, other: Self) -> Option<Self> {
        let a = self.scaled(other.low)?;
        let b = self.scaled(other.high)?;
        Some(Self { low: a.low.min(b.low), high: a.high.max(b.high) })
    }

    pub fn scaled(self, by: i128) -> Option<Self> {
        if by == 1 {
            return Some(self);
        }
        let a = self.low.checked_mul(by)?;
        let b = self.high.checked_mul(by)?;
        Some(Self { low: a.min(b), high: a.max(b) })
    }

    pub fn abs(self) -> Option<Self> {
        let opposite = self.scaled(-1)?;
        Some(Self { low: self.low.max(opposite.low).max(0), high: self.high.max(opposite.high) })
    }

    pub fn pow(self, exponent: u32) -> Option<Self> {
        let base = if exponent.is_multiple_of(2) { self.abs()? } else { self };
        Some(Self { low: base.low.checked_pow(exponent)?, high: base.high.checked_pow(exponent)? })
    }

    /// Returns the bounds of the remainder. The modulus is positive.
    pub fn modulo(self, modulus: i128) -> Self {
        match self.low.div_euclid(modulus) == self.high.div_euclid(modulus) {
            true => Self { low: self.low.rem_euclid(modulus), high: self.high.rem_euclid(modulus) },
            false => Self { low: 0, high: modulus - 1 },
        }
    }

    /// Tells whether the number compares so with 0, if that is the same wherever it lies.
    pub fn verdict(self, how: Comparison) -> Option<bool> {
        let first = self.low.cmp(&0);
        let last = self.high.cmp(&0);
        let truth = how.holds(first);
        let passes_zero = first.is_lt() && last.is_gt();
        (how.holds(last) == truth && (!passes_zero || how.holds(Ordering::Equal) == truth)).then_some(truth)
    }
}
