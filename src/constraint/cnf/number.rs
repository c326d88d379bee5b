//! Whole numbers in a circuit, for comparisons and for sums whose terms may cancel.

use num_bigint::BigInt;
use num_integer::Integer;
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

    /// Returns the number that is 1 where the literal is true, and else 0.
    pub fn truth(literal: Literal) -> Self {
        Self { bits: vec![literal, FALSE], low: BigInt::zero(), high: BigInt::one() }
    }

    fn bounded(mut bits: Vec<Literal>, low: BigInt, high: BigInt) -> Self {
        if let Some(sign) = bits.last_mut().filter(|_| !low.is_negative()) {
            *sign = FALSE;
        }
        Self { bits, low, high }
    }

    /// Returns the literal that is true where it is negative.
    pub fn sign(&self) -> Literal {
        self.bit(usize::MAX)
    }

    /// Returns one bit. Beyond the width it is the sign bit.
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
        let low = &a.low + &b.low;
        let high = &a.high + &b.high;
        let mut bits: Vec<Literal> = (0..width(&low, &high)?).map(|at| a.bit(at)).collect();
        self.add_to(&mut bits, b, TRUE)?;
        Ok(BinaryNumber::bounded(bits, low, high))
    }

    pub fn times(&mut self, a: &BinaryNumber, b: &BinaryNumber) -> Result<BinaryNumber> {
        let mut corners = [&a.low * &b.low, &a.low * &b.high, &a.high * &b.low, &a.high * &b.high];
        corners.sort_unstable();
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

    /// Returns the number of whichever case occurs. Exactly one does.
    pub fn one_of(&mut self, cases: &[(Literal, BigInt)]) -> Result<BinaryNumber> {
        let numbers = || cases.iter().map(|(_, n)| n);
        let [low, high] = [numbers().min(), numbers().max()].map(|end| end.cloned().unwrap_or_default());
        let having =
            |at: usize| Vec::from_iter(cases.iter().filter(|(_, n)| n.bit(at as u64)).map(|(case, _)| *case));
        let bits = (0..width(&low, &high)?).map(|at| self.or(&having(at))).collect::<Result<_>>()?;
        Ok(BinaryNumber::bounded(bits, low, high))
    }

    pub fn abs(&mut self, n: &BinaryNumber) -> Result<BinaryNumber> {
        let opposite = self.times(n, &BinaryNumber::constant((-1).into())?)?;
        self.unless_negative(n, &opposite, n.low.abs().max(n.high.abs()))
    }

    /// Returns the remainder, by long division.
    pub fn modulo(&mut self, n: &BinaryNumber, modulus: &BigInt) -> Result<BinaryNumber> {
        let mut rest = self.plus(n, &BinaryNumber::constant(-n.low.div_floor(modulus) * modulus)?)?;
        for shift in (0..(&rest.high / modulus).bits()).rev() {
            let multiple: BigInt = modulus << shift;
            let less = self.plus(&rest, &BinaryNumber::constant(-&multiple)?)?;
            rest = self.unless_negative(&less, &rest, multiple - 1)?;
        }
        Ok(rest)
    }

    /// Returns the first number, or the second where the first is negative. Either way it lies from 0 to `high`.
    fn unless_negative(
        &mut self,
        first: &BinaryNumber,
        second: &BinaryNumber,
        high: BigInt,
    ) -> Result<BinaryNumber> {
        let bit = |at| {
            let cases =
                [self.and(&[-first.sign(), first.bit(at)])?, self.and(&[first.sign(), second.bit(at)])?];
            self.or(&cases)
        };
        let bits = (0..width(&high, &high)?).map(bit).collect::<Result<_>>()?;
        Ok(BinaryNumber::bounded(bits, BigInt::zero(), high))
    }

    /// Adds the number where `condition` holds, and drops the last carry.
    fn add_to(&mut self, bits: &mut [Literal], number: &BinaryNumber, condition: Literal) -> Result<()> {
        let mut carry = FALSE;
        for (at, bit) in bits.iter_mut().enumerate() {
            let added = self.and(&[number.bit(at), condition])?;
            let half = self.xor(*bit, added)?;
            let carries = [self.and(&[*bit, added])?, self.and(&[half, carry])?];
            *bit = self.xor(half, carry)?;
            carry = self.or(&carries)?;
        }
        Ok(())
    }
}
