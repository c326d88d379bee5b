//! Lifts factors modulo a prime to factors modulo a power of it, by Hensel's lemma.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use crate::algebra::poly::{Field, Residues, multiplication_ticks};
use crate::algebra::{Dense, Result};
use crate::budget::Budget;

/// Returns the residue that is nearest to 0.
pub fn least_residue(n: &BigInt, modulus: &BigInt) -> BigInt {
    let residue = n.mod_floor(modulus);
    if &residue * 2 > *modulus { residue - modulus } else { residue }
}

/// The integers modulo a power of a prime. Its polynomials have the coefficients that are nearest to 0.
pub struct Ring {
    pub modulus: BigInt,
}

impl Ring {
    pub fn new(field: Field, exponent: usize) -> Self {
        Self { modulus: num_traits::pow(field.prime.into(), exponent) }
    }

    fn reduced(&self, coefficients: &[BigInt], budget: &Budget) -> Result<Dense> {
        let mut residues = Vec::with_capacity(coefficients.len());
        for coefficient in coefficients {
            budget.spend(multiplication_ticks(coefficient.bits(), self.modulus.bits()))?;
            residues.push(least_residue(coefficient, &self.modulus));
        }
        Ok(Dense::new(residues))
    }

    pub fn times(&self, a: &Dense, b: &Dense, budget: &Budget) -> Result<Dense> {
        self.reduced(a.times(b, budget)?.coefficients(), budget)
    }

    /// Returns the quotient and the remainder. The divisor leads with 1.
    pub fn divided(&self, f: &Dense, divisor: &Dense, budget: &Budget) -> Result<(Dense, Dense)> {
        let lower = &divisor.coefficients()[..divisor.degree()];
        let mut rest = f.coefficients().to_vec();
        let mut quotient = vec![BigInt::ZERO; rest.len().saturating_sub(lower.len())];
        for (at, digit) in quotient.iter_mut().enumerate().rev() {
            *digit = least_residue(&rest[at + lower.len()], &self.modulus);
            for (left, coefficient) in rest[at..].iter_mut().zip(lower) {
                budget.spend(multiplication_ticks(digit.bits(), coefficient.bits()))?;
                *left -= &*digit * coefficient;
            }
        }
        rest.truncate(lower.len());
        Ok((Dense::new(quotient), self.reduced(&rest, budget)?))
    }
}

/// Returns the factors of `f` modulo the prime to this exponent. Each leads with 1, as do those that are given.
pub fn lift(
    f: &Dense,
    factors: &[Residues],
    field: Field,
    exponent: usize,
    budget: &Budget,
) -> Result<Vec<Dense>> {
    let ring = Ring::new(field, exponent);
    let lead = &f.coefficients()[f.degree()];
    // Each round of Newton's method doubles the digits of the inverse that are right.
    let mut inverse = BigInt::from(field.inverse(field.residue(lead)));
    for _ in 0..=exponent.ilog2() {
        budget.spend(multiplication_ticks(ring.modulus.bits(), ring.modulus.bits()))?;
        inverse = &inverse * (2 - lead * &inverse) % &ring.modulus;
    }
    let monic = ring.times(f, &Dense::new([inverse]), budget)?;
    let mut lifted = Vec::new();
    let mut open = vec![(monic, factors)];
    while let Some((product, factors)) = open.pop() {
        if factors.len() == 1 {
            lifted.push(product);
            continue;
        }
        let (left, right) = factors.split_at(factors.len() / 2);
        let mut pair = Pair::new(left, right, field, budget)?;
        pair.lift(&product, field, exponent, budget)?;
        open.extend(pair.factors.into_iter().zip([left, right]));
    }
    Ok(lifted)
}

/// Two factors that lead with 1, and the inverse of each modulo the other.
struct Pair {
    factors: [Dense; 2],
    inverses: [Dense; 2],
}

impl Pair {
    fn new(left: &[Residues], right: &[Residues], field: Field, budget: &Budget) -> Result<Self> {
        let product = |factors: &[Residues]| {
            factors.iter().try_fold(vec![1], |product, factor| field.times(&product, factor, budget))
        };
        let g = product(left)?;
        let h = product(right)?;
        let inverses = [field.inverse_modulo(&g, &h, budget)?, field.inverse_modulo(&h, &g, budget)?];
        let whole = |f: Residues| Dense::new(f.into_iter().map(BigInt::from));
        Ok(Self { factors: [g, h].map(whole), inverses: inverses.map(whole) })
    }

    /// Makes the factors multiply to `f` modulo the prime to this exponent. Each round at most doubles the exponent
    /// that is reached.
    fn lift(&mut self, f: &Dense, field: Field, exponent: usize, budget: &Budget) -> Result<()> {
        let mut reached = 1;
        for halvings in (0..exponent.next_power_of_two().ilog2()).rev() {
            let next = exponent.div_ceil(1 << halvings);
            let step =
                Step { known: Ring::new(field, reached).modulus, gained: Ring::new(field, next - reached) };
            let [g, h] = &self.factors;
            let error = step.error(f, &g.times(h, budget)?, budget)?;
            let for_g = step.correction(&error, &self.inverses[1], g, budget)?;
            let for_h = step.correction(&error, &self.inverses[0], h, budget)?;
            step.apply(&mut self.factors, [for_g, for_h]);
            if halvings > 0 {
                self.lift_inverses(&step, budget)?;
            }
            reached = next;
        }
        Ok(())
    }

    /// Restores s g + t h = 1, for the factors g and h and their inverses s and t.
    fn lift_inverses(&mut self, step: &Step, budget: &Budget) -> Result<()> {
        let [g, h] = &self.factors;
        let [s, t] = &self.inverses;
        let mut sum = s.times(g, budget)?;
        sum.combine(&t.times(h, budget)?, |ours, theirs| *ours += theirs);
        let error = step.error(&Dense::new([BigInt::one()]), &sum, budget)?;
        let for_s = step.correction(&error, s, h, budget)?;
        let for_t = step.correction(&error, t, g, budget)?;
        step.apply(&mut self.inverses, [for_s, for_t]);
        Ok(())
    }
}

/// One round of lifting, from the modulus `known` to its product with that of `gained`.
struct Step {
    known: BigInt,
    gained: Ring,
}

impl Step {
    /// Returns what is missing, in units of the known modulus.
    fn error(&self, wanted: &Dense, found: &Dense, budget: &Budget) -> Result<Dense> {
        let mut missing = wanted.clone();
        missing.combine(found, |ours, theirs| *ours -= theirs);
        for coefficient in &mut missing.0 {
            budget.spend(multiplication_ticks(coefficient.bits(), self.known.bits()))?;
            *coefficient /= &self.known;
        }
        self.gained.reduced(missing.coefficients(), budget)
    }

    /// Returns the error times the inverse, modulo the factor.
    fn correction(&self, error: &Dense, inverse: &Dense, factor: &Dense, budget: &Budget) -> Result<Dense> {
        let error = self.gained.divided(error, factor, budget)?.1;
        Ok(self.gained.divided(&error.times(inverse, budget)?, factor, budget)?.1)
    }

    fn apply(&self, polys: &mut [Dense; 2], corrections: [Dense; 2]) {
        for (poly, correction) in polys.iter_mut().zip(corrections) {
            poly.combine(&correction, |ours, theirs| *ours += theirs * &self.known);
        }
    }
}
