//! Polynomials in one symbol, modulo a small prime.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use crate::algebra::Result;
use crate::budget::Budget;

/// Every prime is below this. A `u64` then holds a sum of as many products of residues as a polynomial has terms, so
/// a sum is reduced only once.
const PRIMES_END: u64 = 1 << 22;

/// How many products of residues make a tick.
const PRODUCTS_IN_A_TICK: usize = 64;

/// The coefficients modulo a prime, from the lowest degree up. The last is never zero.
pub type Residues = Vec<u64>;

/// The integers modulo a prime.
#[derive(Debug, Clone, Copy)]
pub struct Field {
    pub prime: u64,
}

impl Field {
    /// Returns the fields of the primes from `least` up. The least must be 2 or more.
    pub fn all_from(least: u64) -> impl Iterator<Item = Self> {
        let is_prime = |&n: &u64| (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor));
        (least..PRIMES_END).filter(is_prime).map(|prime| Self { prime })
    }

    pub fn residue(self, n: &BigInt) -> u64 {
        let size = (n.magnitude() % self.prime as u32).to_u64().expect("a residue is below the prime");
        if n.is_negative() { (self.prime - size) % self.prime } else { size }
    }

    /// Returns the inverse of a residue that is not 0.
    pub fn inverse(self, n: u64) -> u64 {
        let prime = self.prime as i64;
        (n as i64).extended_gcd(&prime).x.rem_euclid(prime) as u64
    }

    pub fn power(self, base: u64, exponent: usize) -> u64 {
        let mut power = 1;
        for bit in (0..usize::BITS - exponent.leading_zeros()).rev() {
            power = power * power % self.prime;
            if exponent >> bit & 1 == 1 {
                power = power * base % self.prime;
            }
        }
        power
    }

    /// Returns the polynomial with these whole coefficients.
    pub fn image(self, coefficients: &[BigInt], budget: &Budget) -> Result<Residues> {
        let mut image = Vec::with_capacity(coefficients.len());
        for coefficient in coefficients {
            budget.spend(1 + coefficient.bits() as usize / 512)?;
            image.push(self.residue(coefficient));
        }
        Ok(self.reduced(image))
    }

    /// Returns the polynomial with these coefficients, which may be past the prime.
    pub fn reduced(self, mut coefficients: Vec<u64>) -> Residues {
        for coefficient in &mut coefficients {
            *coefficient %= self.prime;
        }
        while coefficients.last() == Some(&0) {
            coefficients.pop();
        }
        coefficients
    }

    pub fn scaled(self, f: &[u64], times: u64) -> Residues {
        self.reduced(f.iter().map(|coefficient| coefficient * times).collect())
    }

    /// Returns the multiple that leads with 1.
    pub fn monic(self, f: &[u64]) -> Residues {
        f.last().map_or_else(Vec::new, |&lead| self.scaled(f, self.inverse(lead)))
    }

    pub fn value(self, f: &[u64], x: u64) -> u64 {
        f.iter().rev().fold(0, |total, coefficient| (total * x + coefficient) % self.prime)
    }

    pub fn derivative(self, f: &[u64]) -> Residues {
        self.reduced(f.iter().zip(0..).skip(1).map(|(coefficient, power)| coefficient * power).collect())
    }

    pub fn minus(self, a: &[u64], b: &[u64]) -> Residues {
        let mut difference = a.to_vec();
        difference.resize(a.len().max(b.len()), 0);
        for (ours, theirs) in difference.iter_mut().zip(b) {
            *ours += self.prime - theirs;
        }
        self.reduced(difference)
    }

    pub fn times(self, a: &[u64], b: &[u64], budget: &Budget) -> Result<Residues> {
        let mut sums = vec![0; a.len() + b.len()];
        for (at, &coefficient) in a.iter().enumerate() {
            add_multiple(&mut sums[at..], b, coefficient, budget)?;
        }
        Ok(self.reduced(sums))
    }

    /// Returns the quotient and the remainder. The divisor is not 0.
    pub fn divided(self, f: &[u64], divisor: &[u64], budget: &Budget) -> Result<(Residues, Residues)> {
        let (lead, lower) = divisor.split_last().expect("the divisor is not 0");
        let inverse = self.inverse(*lead);
        let mut rest = f.to_vec();
        let mut quotient = vec![0; f.len().saturating_sub(lower.len())];
        for (at, digit) in quotient.iter_mut().enumerate().rev() {
            *digit = rest[at + lower.len()] % self.prime * inverse % self.prime;
            add_multiple(&mut rest[at..], lower, (self.prime - *digit) % self.prime, budget)?;
        }
        rest.truncate(lower.len());
        Ok((quotient, self.reduced(rest)))
    }

    /// Returns the greatest common divisor that leads with 1.
    pub fn gcd(self, mut a: Residues, mut b: Residues, budget: &Budget) -> Result<Residues> {
        while !b.is_empty() {
            let remainder = self.divided(&a, &b, budget)?.1;
            a = std::mem::replace(&mut b, remainder);
        }
        Ok(self.monic(&a))
    }

    /// Returns the inverse of `f` modulo a polynomial that has no factor in common with it.
    pub fn inverse_modulo(self, f: &[u64], modulus: &[u64], budget: &Budget) -> Result<Residues> {
        // Each remainder of Euclid's algorithm is `f` times the multiplier beside it.
        let mut earlier = (modulus.to_vec(), Vec::new());
        let mut later = (f.to_vec(), vec![1]);
        while later.0.len() > 1 {
            let (quotient, remainder) = self.divided(&earlier.0, &later.0, budget)?;
            let multiplier = self.minus(&earlier.1, &self.times(&quotient, &later.1, budget)?);
            earlier = std::mem::replace(&mut later, (remainder, multiplier));
        }
        Ok(self.scaled(&later.1, self.inverse(later.0[0])))
    }
}

/// Adds a multiple of `f` to the sums, and leaves them unreduced.
pub fn add_multiple(sums: &mut [u64], f: &[u64], times: u64, budget: &Budget) -> Result<()> {
    if times == 0 {
        return Ok(());
    }
    budget.spend(1 + f.len() / PRODUCTS_IN_A_TICK)?;
    for (sum, coefficient) in sums.iter_mut().zip(f) {
        *sum += times * coefficient;
    }
    Ok(())
}
