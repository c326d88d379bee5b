//! First guesses, on the circles that the Newton polygon gives.

use std::f64::consts::TAU;

use num_bigint::BigInt;
use num_traits::Zero;

use super::dyadic::Dyadic;
use super::wide::Wide;
use crate::algebra::{Dense, Result};
use crate::budget::Budget;

/// Keeps the guesses off the axes, which an iteration would never leave.
const TURN: f64 = 0.7;

/// One for each root. The polynomial has no integer root, and a degree of at least 1.
pub fn guesses(poly: &Dense, budget: &Budget) -> Result<Vec<Dyadic>> {
    let (centre, coefficients) = centred(poly, budget)?;
    let centre = Dyadic::integer(centre);
    let mut guesses = Vec::new();
    for side in upper_hull(&coefficients).windows(2) {
        let [(from, left), (to, right)] = [side[0], side[1]];
        let (count, turn) = (to - from, TURN + TAU * from / poly.degree() as f64);
        let on_circle = |i| Wide::polar((left - right) / count, turn + TAU * i as f64 / count);
        guesses.extend((0..count as usize).map(|i| centre.plus(on_circle(i))));
    }
    Ok(guesses)
}

/// 0 or the mean of the roots, whichever they lie closer to, and the coefficients in powers of x less that.
fn centred(poly: &Dense, budget: &Budget) -> Result<(BigInt, Vec<BigInt>)> {
    let (degree, coefficients) = (poly.degree(), poly.coefficients());
    let mean = (-(&coefficients[degree - 1] << 1u8) / (&coefficients[degree] * degree) + 1) >> 1u8;
    let mut precision = 0;
    let value = Dyadic::integer(BigInt::clone(&mean)).value_of(coefficients, &mut precision, budget)?;
    if value.log2() >= Dyadic::integer(coefficients[0].clone()).rounded().log2() {
        return Ok((BigInt::ZERO, coefficients.to_vec()));
    }
    let mut about_mean = coefficients.to_vec();
    for done in 0..degree {
        for power in (done..degree).rev() {
            let carried = &about_mean[power + 1] * &mean;
            budget.spend(1 + carried.bits() as usize / 256)?;
            about_mean[power] += carried;
        }
    }
    Ok((mean, about_mean))
}

/// Of the points (power, log₂ of its coefficient).
fn upper_hull(coefficients: &[BigInt]) -> Vec<(f64, f64)> {
    let mut hull: Vec<(f64, f64)> = Vec::new();
    for (power, coefficient) in coefficients.iter().enumerate().filter(|(_, c)| !c.is_zero()) {
        let (x, y) = (power as f64, Dyadic::integer(coefficient.clone()).rounded().log2());
        while let [.., a, b] = hull[..]
            && (b.1 - a.1) * (x - a.0) <= (y - a.1) * (b.0 - a.0) + 1e-6
        {
            hull.pop();
        }
        hull.push((x, y));
    }
    hull
}
