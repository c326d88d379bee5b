//! Whole numbers in a circuit, for sums whose terms may cancel.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::circuit::{Circuit, FALSE, Literal, TRUE};
use crate::algebra::{Limit, Result};

const BITS: Limit = Limit { most: 10_000, unit: "bits in a sum that is written as CNF" };

/// A number whose bits are literals: in two's complement, the lowest bit first, and just wide enough for its
/// bounds.
#[derive(Clone)]
pub struct BinaryNumber {
    pub bits: Vec<Literal>,
    low: BigInt,
    high: BigInt,
}

impl BinaryNumber {
    pub fn constant(n: BigInt) -> Result<Self> {
        let bits = (0..width(&n, &n)?).map(|at| if n.bit(at as u64) { TRUE } else { FALSE }).collect();
        Ok(Self { bits, low: n.clone(), high: n })
    }

    /// The number that is 1 where the literal is true, and else 0.
    pub fn truth(literal: Literal) -> Self {
        Self { bits: vec![literal, FALSE], low: BigInt::zero(), high: BigInt::one() }
    }

    fn bounded(mut bits: Vec<Literal>, low: BigInt, high: BigInt) -> Self {
        if let Some(sign) = bits.last_mut().filter(|_| !low.is_negative()) {
            *sign = FALSE;
        }
        Self { bits, low, high }
    }

    /// One bit. Beyond the width it is the sign bit.
    fn bit(&self, at: usize) -> Literal {
        self.bits[at.min(self.bits.len() - 1)]
    }
}

fn width(low: &BigInt, high: &BigInt) -> Result<usize> {
    let bits = low.bits().max(high.bits());
    BITS.check(bits).map(|()| bits as usize + 1)
}

impl Circuit<'_> {
    pub fn plus(&mut self, a: &BinaryNumber, b: &BinaryNumber) -> Result<BinaryNumber> {
        let (low, high) = (&a.low + &b.low, &a.high + &b.high);
        let mut bits: Vec<Literal> = (0..width(&low, &high)?).map(|at| a.bit(at)).collect();
        self.add_to(&mut bits, b, TRUE)?;
        Ok(BinaryNumber::bounded(bits, low, high))
    }

    pub fn times(&mut self, a: &BinaryNumber, b: &BinaryNumber) -> Result<BinaryNumber> {
        let mut corners = [&a.low * &b.low, &a.low * &b.high, &a.high * &b.low, &a.high * &b.high];
        corners.sort();
        let [low, _, _, high] = corners;
        let mut bits = vec![FALSE; width(&low, &high)?];
        let rows = |n: &BinaryNumber| (0..bits.len()).filter(|&at| n.bit(at) != FALSE).count();
        let (a, b) = if rows(a) < rows(b) { (b, a) } else { (a, b) };
        for shift in (0..bits.len()).filter(|&at| b.bit(at) != FALSE) {
            self.add_to(&mut bits[shift..], a, b.bit(shift))?;
        }
        Ok(BinaryNumber::bounded(bits, low, high))
    }

    pub fn power(&mut self, base: &BinaryNumber, exponent: &BigInt) -> Result<BinaryNumber> {
        let mut power = BinaryNumber::constant(BigInt::one())?;
        for at in (0..exponent.bits()).rev() {
            power = self.times(&power, &power)?;
            if exponent.bit(at) {
                power = self.times(&power, base)?;
            }
        }
        Ok(power)
    }

    /// Adds the number where `condition` holds, and drops the last carry.
    fn add_to(&mut self, bits: &mut [Literal], number: &BinaryNumber, condition: Literal) -> Result<()> {
        let mut carry = FALSE;
        for (at, bit) in bits.iter_mut().enumerate() {
            let added = self.and(&[number.bit(at), condition])?;
            let half = self.xor(*bit, added)?;
            let carries = [self.and(&[*bit, added])?, self.and(&[half, carry])?];
            (*bit, carry) = (self.xor(half, carry)?, self.or(&carries)?);
        }
        Ok(())
    }
}
