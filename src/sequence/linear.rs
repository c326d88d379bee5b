//! Solves linear equations whose coefficients are polynomials.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use crate::algebra::{Fraction, MathError, Poly, Result, try_map};
use crate::budget::Budget;

/// A guess allows the solution's coefficients so many bits more than it expects.
const SPARE_BITS: u64 = 16;

/// Multiplies some fractions by the least polynomial that clears all their denominators.
pub fn cleared(fractions: &[Fraction], budget: &Budget) -> Result<Vec<Poly>> {
    let mut multiple = Fraction::int(1);
    for fraction in fractions.iter().filter(|fraction| fraction.as_poly().is_none()) {
        let left = fraction.times(&multiple, budget)?.denominator().clone();
        multiple = multiple.times(&left.into(), budget)?;
    }
    fractions.iter().map(|fraction| Ok(fraction.times(&multiple, budget)?.numerator().clone())).collect()
}

/// Returns a solution, other than 0, of independent equations that number one less than their unknowns. Its
/// parts share no factor.
///
/// It eliminates by the method of Bareiss, in which every division is exact.
pub fn null_vector(mut rows: Vec<Vec<Poly>>, budget: &Budget) -> Result<Vec<Poly>> {
    let mut free: Vec<usize> = (0..=rows.len()).collect();
    let mut pivots = Vec::new();
    let mut determinant = Poly::one();
    for done in 1..=rows.len() {
        let (above, below) = rows.split_at_mut(done);
        let row = &above[done - 1];
        let Some(place) = free.iter().position(|&column| !row[column].is_zero()) else { break };
        let pivot = free.remove(place);
        for other in below {
            let multiple = std::mem::take(&mut other[pivot]);
            for &column in &free {
                let mut entry = other[column].times(&row[pivot], budget)?;
                entry -= &multiple.times(&row[column], budget)?;
                other[column] = entry.divided(&determinant, budget)?.0;
            }
        }
        determinant = row[pivot].clone();
        pivots.push(pivot);
    }
    let mut solution = vec![Poly::zero(); rows.len() + 1];
    solution[free[0]] = determinant;
    for (row, &pivot) in rows.iter().zip(&pivots).rev() {
        let mut rest = Poly::zero();
        for (entry, known) in row.iter().zip(&solution) {
            rest -= &entry.times(known, budget)?;
        }
        solution[pivot] = rest.divided(&row[pivot], budget)?.0;
    }
    primitive(&solution, budget)
}

/// Guesses the [`null_vector`] of equations in k alone, by solving them at one huge k and reading off the digits.
///
/// The determinants on the way are far larger than the solution, and whole numbers multiply much faster than
/// polynomials. The guess is right where the solution has small coefficients and one of its parts is 1.
pub fn guess_null_vector(rows: &[Vec<Poly>], budget: &Budget) -> Result<Option<Vec<Poly>>> {
    let entries = || rows.iter().flatten();
    let Some(first) = rows.first() else { return Ok(None) };
    if entries().any(Poly::has_symbols) || !entries().any(Poly::holds_k) {
        return Ok(None);
    }
    let bits =
        first.iter().flat_map(Poly::terms).map(|(_, coefficient)| coefficient.bits()).max().unwrap_or(0);
    let base = BigInt::one() << (bits + 2 * rows.len() as u64 + SPARE_BITS);
    let numbers = try_map(rows, |row| try_map(row, |entry| entry.at(&base, budget)));
    let solution = match numbers.and_then(|numbers| null_vector(numbers, budget)) {
        Err(MathError::TooLarge(_)) => return Ok(None),
        solution => solution?,
    };
    Ok(Some(
        solution.iter().map(|number| Poly::new(balanced_digits(number.constant_term(), &base))).collect(),
    ))
}

/// Returns the digits of a number from the lowest up, each at most half the base in size.
fn balanced_digits(number: &BigInt, base: &BigInt) -> Vec<BigInt> {
    let half: BigInt = base / 2;
    let mut digits = Vec::new();
    let mut rest = number.clone();
    while !rest.is_zero() {
        let (higher, digit) = (rest + &half).div_mod_floor(base);
        digits.push(digit - &half);
        rest = higher;
    }
    digits
}

/// Divides polynomials by all that they share.
fn primitive(polys: &[Poly], budget: &Budget) -> Result<Vec<Poly>> {
    let mut shared = Poly::zero();
    for poly in polys.iter().filter(|poly| !poly.is_zero()) {
        if shared.is_zero() {
            shared = poly.clone();
        } else if poly.divided_exactly(&shared, budget)?.is_none() {
            shared = shared.gcd(poly, budget)?;
        }
    }
    polys.iter().map(|poly| Ok(poly.divided(&shared, budget)?.0)).collect()
}
