//! Linear algebra modulo one large prime.

use std::hash::{Hash, Hasher};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;
use rustc_hash::FxHasher;

use crate::algebra::{Fraction, Poly, Symbol};

const PRIME: u64 = (1 << 62) - 57;

pub fn times(a: u64, b: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(PRIME)) as u64
}

fn plus(a: u64, b: u64) -> u64 {
    (a + b) % PRIME
}

fn minus(a: u64, b: u64) -> u64 {
    plus(a, PRIME - b)
}

pub fn power(mut base: u64, mut exponent: u64) -> u64 {
    let mut result = 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = times(result, base);
        }
        base = times(base, base);
        exponent /= 2;
    }
    result
}

fn over(a: u64, b: u64) -> u64 {
    times(a, power(b, PRIME - 2))
}

/// Returns the value of a fraction where each symbol is an arbitrary number, which depends only on its name.
pub fn residue(fraction: &Fraction) -> u64 {
    over(value(fraction.numerator()), value(fraction.denominator()))
}

fn value(poly: &Poly) -> u64 {
    let prime = BigInt::from(PRIME);
    let mut total = 0;
    for (powers, coefficient) in poly.terms() {
        let mut term = coefficient.mod_floor(&prime).to_u64().expect("a residue is below the prime");
        for (symbol, exponent) in powers.factors() {
            term = times(term, power(point(symbol), *exponent as u64));
        }
        total = plus(total, term);
    }
    total
}

fn point(symbol: &Symbol) -> u64 {
    let mut hasher = FxHasher::default();
    symbol.name().hash(&mut hasher);
    power(3, hasher.finish())
}

/// This is the shortest recurrence with constant coefficients that some residues obey.
pub struct Shortest {
    pub order: usize,
    /// So many terms come before those that it starts from.
    pub skipped: usize,
}

/// Finds the shortest recurrence by the method of Berlekamp and Massey.
pub fn shortest(terms: &[u64]) -> Shortest {
    let mut current = vec![1];
    let mut previous = vec![1];
    let mut previous_error = 1;
    let mut length = 0;
    let mut gap = 0;
    for n in 0..terms.len() {
        gap += 1;
        let error = current.iter().zip(terms[..=n].iter().rev()).map(|(c, a)| times(*c, *a)).fold(0, plus);
        if error == 0 {
            continue;
        }
        let before = current.clone();
        let scale = over(error, previous_error);
        current.resize(current.len().max(previous.len() + gap), 0);
        for (c, p) in current[gap..].iter_mut().zip(&previous) {
            *c = minus(*c, times(scale, *p));
        }
        if 2 * length <= n {
            length = n + 1 - length;
            previous = before;
            previous_error = error;
            gap = 0;
        }
    }
    let order = current.iter().rposition(|c| *c != 0).unwrap_or(0);
    Shortest { order, skipped: length - order }
}

/// Returns the positions of the rows that are no combination of those before them.
pub fn independent_rows(rows: impl Iterator<Item = Vec<u64>>) -> Vec<usize> {
    let mut basis: Vec<(usize, Vec<u64>)> = Vec::new();
    let mut positions = Vec::new();
    for (position, mut row) in rows.enumerate() {
        for (column, earlier) in &basis {
            let multiple = row[*column];
            for (entry, other) in row.iter_mut().zip(earlier) {
                *entry = minus(times(*entry, earlier[*column]), times(multiple, *other));
            }
        }
        let width = row.len();
        if let Some(column) = row.iter().position(|entry| *entry != 0) {
            basis.push((column, row));
            positions.push(position);
        }
        if basis.len() == width {
            break;
        }
    }
    positions
}
