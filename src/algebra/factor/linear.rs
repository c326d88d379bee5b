//! The linear factors of a polynomial in k, which take far less work than the others.
//!
//! A rational root is also a root modulo a prime, and Newton's method lifts it from there.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Zero;

use super::hensel::least_residue;
use crate::algebra::poly::{Field, multiplication_ticks};
use crate::algebra::{Limit, MathError, Poly, Result};
use crate::budget::Budget;

/// Divides a polynomial in k by each of its linear factors, and returns them. It has no repeated factor, content 1, a
/// positive leading coefficient and no root at 0.
pub fn remove_linear_factors(poly: &mut Poly, budget: &Budget) -> Result<Vec<Poly>> {
    let mut f = poly.coefficients("factoring")?.to_vec();
    let (field, roots) = simple_roots(&f, budget)?;
    // A root's numerator divides the constant term, and its denominator divides the leading coefficient.
    let bits = root_bits(&f).min(f[0].bits()) + f[f.len() - 1].bits();
    let mut factors = Vec::new();
    for root in roots {
        factors.extend(remove_root(&mut f, root, field, bits, budget)?);
    }
    *poly = Poly::new(f);
    Ok(factors)
}

/// Returns a prime modulo which the degree stays and no root is repeated, with the roots there.
fn simple_roots(f: &[BigInt], budget: &Budget) -> Result<(Field, Vec<u64>)> {
    // Past twice the degree, the roots of most chromatic polynomials are their own least residues.
    let mut least = (2 * f.len() as u64).min(1000);
    'primes: while let Some(field) = Field::all_from(least).next() {
        least = field.prime + 1 + field.prime / 16;
        let image = field.image(f, budget)?;
        if image.len() < f.len() {
            continue;
        }
        let derivative = field.derivative(&image);
        let mut roots = Vec::new();
        for x in 0..field.prime {
            budget.spend(1 + image.len() / 16)?;
            if field.value(&image, x) == 0 {
                if field.value(&derivative, x) == 0 {
                    continue 'primes;
                }
                roots.push(x);
            }
        }
        return Ok((field, roots));
    }
    Err(MathError::TooLarge(Limit::DIGITS))
}

/// Returns a bound on the bits of the size of any root, by Fujiwara's bound.
pub fn root_bits(f: &[BigInt]) -> u64 {
    let ratios = f.iter().rev().zip(0..).skip(1).map(|(coefficient, i)| coefficient.bits().div_ceil(i));
    ratios.max().unwrap_or(0) + 1
}

/// Divides by the linear factor whose root has this residue, and returns it, if there is one.
fn remove_root(
    f: &mut Vec<BigInt>,
    residue: u64,
    field: Field,
    bits: u64,
    budget: &Budget,
) -> Result<Option<Poly>> {
    let lead = f[f.len() - 1].clone();
    let mut root = BigInt::from(residue);
    let mut modulus = BigInt::from(field.prime);
    let mut inverse_slope: Option<BigInt> = None;
    loop {
        let multiple = least_residue(&(&root * &lead), &modulus);
        let shared = lead.gcd(&(&multiple % &lead));
        let numerator = multiple / &shared;
        let denominator = &lead / shared;
        if let Some(quotient) = divided_by_root(f, &numerator, &denominator, budget)? {
            *f = quotient;
            return Ok(Some(Poly::new([-numerator, denominator])));
        }
        if modulus.bits() > bits + 1 {
            return Ok(None);
        }
        let wider = &modulus * &modulus;
        let mut value = BigInt::ZERO;
        let mut slope = BigInt::ZERO;
        for coefficient in f.iter().rev() {
            budget.spend(multiplication_ticks(wider.bits(), wider.bits().max(coefficient.bits())))?;
            slope = (slope * &root + &value) % &modulus;
            value = (value * &root + coefficient) % &wider;
        }
        // The inverse is refined alongside the root, which spares a long Euclid's algorithm in each round.
        let inverse = match inverse_slope {
            Some(rough) => &rough * (2 - slope * &rough) % &modulus,
            None => field.inverse(field.residue(&slope)).into(),
        };
        root = (root - value * &inverse) % &wider;
        inverse_slope = Some(inverse);
        modulus = wider;
    }
}

/// Divides by `denominator k - numerator`, if that leaves no remainder. From the constant term up, a wrong root fails
/// early.
fn divided_by_root(
    f: &[BigInt],
    numerator: &BigInt,
    denominator: &BigInt,
    budget: &Budget,
) -> Result<Option<Vec<BigInt>>> {
    if numerator.is_zero() {
        return Ok(None);
    }
    let mut quotient = Vec::new();
    let mut carried = BigInt::ZERO;
    for coefficient in &f[..f.len() - 1] {
        budget.spend(multiplication_ticks(coefficient.bits().max(carried.bits()), numerator.bits()))?;
        let (next, remainder) = (carried - coefficient).div_rem(numerator);
        if !remainder.is_zero() {
            return Ok(None);
        }
        carried = &next * denominator;
        quotient.push(next);
    }
    Ok((f.last() == Some(&carried)).then_some(quotient))
}
