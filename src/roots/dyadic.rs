//! Exact complex numbers whose denominator is a power of two.

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::wide::Wide;
use crate::algebra::Result;
use crate::budget::Budget;

/// A little more than an `f64` holds.
const BITS_KEPT: i64 = 60;

/// (re + im i) 2^exponent
#[derive(Debug, Clone)]
pub struct Dyadic {
    pub re: BigInt,
    pub im: BigInt,
    pub exponent: i64,
}

/// n 2^by, rounded down.
pub fn shifted(n: &BigInt, by: i64) -> BigInt {
    if by < 0 { n >> by.unsigned_abs() } else { n << by.unsigned_abs() }
}

impl Dyadic {
    pub fn integer(re: BigInt) -> Self {
        Self { re, im: BigInt::ZERO, exponent: 0 }
    }

    pub fn bits(&self) -> i64 {
        self.re.bits().max(self.im.bits()) as i64
    }

    fn in_units(&self, exponent: i64) -> [BigInt; 2] {
        [&self.re, &self.im].map(|part| shifted(part, self.exponent - exponent))
    }

    pub fn rounded(&self) -> Wide {
        let exponent = self.exponent + self.bits() - BITS_KEPT;
        let [re, im] = self.in_units(exponent).map(|part| part.to_f64().unwrap_or_default());
        Wide::new(re, im, exponent)
    }

    /// Rounded only after the subtraction, so it is as precise for close points as for far ones.
    pub fn minus(&self, other: &Self) -> Wide {
        let exponent = self.exponent.min(other.exponent);
        let ([re, im], [other_re, other_im]) = (self.in_units(exponent), other.in_units(exponent));
        Self { re: re - other_re, im: im - other_im, exponent }.rounded()
    }

    /// The sum, to the precision of the step.
    pub fn plus(&self, step: Wide) -> Self {
        if step.is_zero() {
            return self.clone();
        }
        let exponent = step.log2() as i64 - BITS_KEPT;
        let ([re, im], [right, up]) = (self.in_units(exponent), step.in_units(exponent));
        Self { re: re + right as i64, im: im + up as i64, exponent }
    }

    /// The polynomial's value here, to the full precision of a [`Wide`].
    ///
    /// Horner's rule keeps `precision` bits after the point, which grows until the error cannot matter.
    pub fn value_of(&self, coefficients: &[BigInt], precision: &mut i64, budget: &Budget) -> Result<Wide> {
        let steps = coefficients.len() as i64;
        let exact_from = steps * (-self.exponent).max(0);
        // Each step is out by under 2 units, and each later one multiplies that by this point.
        let growth = steps as f64 * self.rounded().log2().max(0.0);
        let error_bits = ((2 * steps) as f64).log2() + growth;
        let needed = error_bits.ceil() as i64 + BITS_KEPT;
        loop {
            let value = self.horner(coefficients, (*precision).min(exact_from), budget)?;
            if *precision >= exact_from || value.bits() > needed {
                // The next value asked for here is smaller, as the point closes in on its root.
                *precision = (needed + 2 * BITS_KEPT - value.bits() - value.exponent).max(BITS_KEPT);
                return Ok(value.rounded());
            }
            *precision *= 2;
        }
    }

    fn horner(&self, coefficients: &[BigInt], precision: i64, budget: &Budget) -> Result<Self> {
        let mut total = Self { re: BigInt::ZERO, im: BigInt::ZERO, exponent: -precision };
        for coefficient in coefficients.iter().rev() {
            budget
                .spend(((total.bits() / 512 + 1) as usize).saturating_mul((self.bits() / 64 + 1) as usize))?;
            let re = &total.re * &self.re - &total.im * &self.im;
            let im = &total.re * &self.im + &total.im * &self.re;
            [total.re, total.im] = [re, im].map(|part| shifted(&part, self.exponent));
            if !coefficient.is_zero() {
                total.re += shifted(coefficient, precision);
            }
        }
        Ok(total)
    }
}
