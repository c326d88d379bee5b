//! The irreducible factors of a polynomial modulo a prime, by the method of Cantor and Zassenhaus.

use num_bigint::{BigInt, BigUint};

use crate::algebra::poly::{Field, Residues, add_multiple};
use crate::algebra::{Limit, MathError, Result};
use crate::budget::Budget;
use crate::sorting::Sort;

/// One more prime is tried for every so many factors, since each factor adds to the work of putting them together.
const FACTORS_FOR_A_PRIME: usize = 4;

/// The product of all irreducible factors of one degree.
struct EqualDegree {
    product: Residues,
    degree: usize,
}

/// Returns a prime modulo which a square-free polynomial keeps its degree, stays square-free and has few factors, with
/// those factors. Each leads with 1.
pub fn factors_modulo_a_prime(f: &[BigInt], budget: &Budget) -> Result<(Field, Vec<Residues>)> {
    let mut tried: Vec<(usize, Field, Vec<EqualDegree>)> = Vec::new();
    for field in Field::all_from(3) {
        let image = field.monic(&field.image(f, budget)?);
        if image.len() < f.len() || field.gcd(image.clone(), field.derivative(&image), budget)?.len() > 1 {
            continue;
        }
        let parts = by_degree(field, &image, budget)?;
        let count = parts.iter().map(|part| (part.product.len() - 1) / part.degree).sum();
        tried.push((count, field, parts));
        tried.sort_on(|(count, ..)| *count);
        let (fewest, field, parts) = &tried[0];
        if tried.len() >= fewest / FACTORS_FOR_A_PRIME {
            let mut factors = Vec::new();
            for part in parts {
                factors.extend(split(*field, part, budget)?);
            }
            return Ok((*field, factors));
        }
    }
    Err(MathError::TooLarge(Limit::DIGITS))
}

/// Groups the factors by degree. Those whose degree divides d are the factors of x^(p^d) - x.
fn by_degree(field: Field, f: &[u64], budget: &Budget) -> Result<Vec<EqualDegree>> {
    let x = [0, 1];
    // Raising to the power p is linear, and row i of its matrix is x^(p i).
    let x_to_p = power_modulo(field, &x, &field.prime.into(), f, budget)?;
    let mut rows = vec![vec![1]];
    for i in 1..f.len() - 1 {
        rows.push(times_modulo(field, &x_to_p, &rows[i - 1], f, budget)?);
    }
    let mut parts = Vec::new();
    let mut rest = f.to_vec();
    let mut power = x.to_vec();
    let mut degree = 1;
    while 2 * degree < rest.len() {
        let mut sums = vec![0; f.len()];
        for (row, &coefficient) in rows.iter().zip(&power) {
            add_multiple(&mut sums, row, coefficient, budget)?;
        }
        power = field.reduced(sums);
        let product = field.gcd(field.minus(&power, &x), rest.clone(), budget)?;
        if product.len() > 1 {
            rest = field.divided(&rest, &product, budget)?.0;
            parts.push(EqualDegree { product, degree });
        }
        degree += 1;
    }
    if rest.len() > 1 {
        parts.push(EqualDegree { degree: rest.len() - 1, product: rest });
    }
    Ok(parts)
}

/// Parts factors of one degree. Any polynomial is a square modulo about half of them, so one after another is tried.
fn split(field: Field, part: &EqualDegree, budget: &Budget) -> Result<Vec<Residues>> {
    let half_of_the_units = num_traits::pow(BigUint::from(field.prime), part.degree) / 2u8;
    let mut factors = Vec::new();
    let mut open = vec![part.product.clone()];
    let mut number = field.prime;
    while let Some(product) = open.pop() {
        if product.len() - 1 == part.degree {
            factors.push(product);
            continue;
        }
        let digits = (0..=number.ilog(field.prime)).map(|place| number / field.prime.pow(place));
        let trial = field.reduced(digits.collect());
        number += 1;
        let character = power_modulo(field, &trial, &half_of_the_units, &product, budget)?;
        let squares = field.gcd(field.minus(&character, &[1]), product.clone(), budget)?;
        let others = field.divided(&product, &squares, budget)?.0;
        open.extend([squares, others].into_iter().filter(|side| side.len() > 1));
    }
    Ok(factors)
}

fn times_modulo(field: Field, a: &[u64], b: &[u64], modulus: &[u64], budget: &Budget) -> Result<Residues> {
    Ok(field.divided(&field.times(a, b, budget)?, modulus, budget)?.1)
}

fn power_modulo(
    field: Field,
    base: &[u64],
    exponent: &BigUint,
    modulus: &[u64],
    budget: &Budget,
) -> Result<Residues> {
    let mut power = vec![1];
    for bit in (0..exponent.bits()).rev() {
        power = times_modulo(field, &power, &power, modulus, budget)?;
        if exponent.bit(bit) {
            power = times_modulo(field, base, &power, modulus, budget)?;
        }
    }
    Ok(power)
}
