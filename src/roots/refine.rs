//! Improves the guesses until they prove the digits of every root.
//!
//! With n guesses b, let wᵢ = p(bᵢ) / (aₙ Π (bᵢ - bⱼ)). The roots are the eigenvalues of diag(b) - w 1ᵀ, so by
//! Gerschgorin's theorem, discs of radius n |wᵢ| about the guesses hold one root each if they do not meet.

use num_bigint::BigInt;

use super::decimal::{Decimal, Interval};
use super::dyadic::Dyadic;
use super::secular::Secular;
use super::start::guesses;
use super::wide::Wide;
use crate::algebra::{Dense, Result};
use crate::budget::Budget;

/// Each disc is 2³ radii from every other guess. Its mirror image in an axis that it touches then meets no other
/// disc, so a root whose mirror image is a root too lies on that axis.
const CLEARANCE_BITS: f64 = 3.0;
/// In units of a point's last bit. Each move is out by so much, so that no symmetry among the guesses lasts.
const JOLT: f64 = 16.0;

/// The real and imaginary parts of each root on or above the real axis.
///
/// The polynomial has no integer or repeated root. Unless it `is_even`, it has none on the imaginary axis either.
pub fn digits(poly: &Dense, is_even: bool, budget: &Budget) -> Result<Vec<[Decimal; 2]>> {
    if poly.degree() == 0 {
        return Ok(Vec::new());
    }
    let mut guesses = Guesses::new(poly, budget)?;
    loop {
        let corrections = guesses.corrections()?;
        let (mut found, mut open) = (Vec::new(), Vec::new());
        for (i, &correction) in corrections.iter().enumerate() {
            match guesses.proved(i, correction, is_even)? {
                Some(parts) => found.push(parts),
                None => open.push(i),
            }
        }
        if open.is_empty() {
            found.retain(|[_, im]| !im.is_negative());
            return Ok(found);
        }
        budget.progress("finding roots", found.len() as u64, corrections.len() as u64);
        let moves = Secular { gaps: &guesses.gaps, corrections: &corrections }.moves(&open, budget)?;
        open.into_iter().try_for_each(|i| guesses.shift(i, moves[i]))?;
    }
}

struct Guesses<'a> {
    coefficients: &'a [BigInt],
    /// All different.
    points: Vec<Dyadic>,
    /// The polynomial at each point, and the bits to start from when it is next worked out there.
    values: Vec<(Wide, i64)>,
    /// Each point less each other.
    gaps: Vec<Vec<Wide>>,
    /// How many jolts have been given, which is also the angle of the next.
    jolts: f64,
    budget: &'a Budget,
}

impl<'a> Guesses<'a> {
    fn new(poly: &'a Dense, budget: &'a Budget) -> Result<Self> {
        let (n, coefficients, points) = (poly.degree(), poly.coefficients(), guesses(poly, budget)?);
        budget.reserve(n * n * size_of::<Wide>())?;
        let (values, gaps) = (vec![(Wide::ZERO, 128); n], vec![vec![Wide::ZERO; n]; n]);
        let mut guesses = Self { coefficients, points, values, gaps, jolts: 0.0, budget };
        (0..n).try_for_each(|i| guesses.shift(i, Wide::ZERO))?;
        Ok(guesses)
    }

    fn shift(&mut self, i: usize, by: Wide) -> Result<()> {
        let mut point = self.points[i].plus(by);
        loop {
            self.jolts += 1.0;
            point.re += (JOLT * self.jolts.cos()) as i64;
            point.im += (JOLT * self.jolts.sin()) as i64;
            let mut is_new = true;
            for j in (0..self.points.len()).filter(|&j| j != i) {
                self.budget.spend(1 + point.bits() as usize / 1024)?;
                let gap = point.minus(&self.points[j]);
                (self.gaps[i][j], self.gaps[j][i]) = (gap, -gap);
                is_new &= !gap.is_zero();
            }
            if is_new {
                break;
            }
        }
        let (value, precision) = &mut self.values[i];
        *value = point.value_of(self.coefficients, precision, self.budget)?;
        self.points[i] = point;
        Ok(())
    }

    /// From the i-th point to each of the others.
    fn gaps_from(&self, i: usize) -> impl Iterator<Item = Wide> {
        self.gaps[i][..i].iter().chain(&self.gaps[i][i + 1..]).copied()
    }

    fn corrections(&self) -> Result<Vec<Wide>> {
        let leading = Dyadic::integer(self.coefficients[self.points.len()].clone()).rounded();
        let correction = |i: usize| {
            self.budget.spend(self.points.len() / 16 + 1)?;
            let divisor = self.gaps_from(i).fold(leading, |product, gap| product * gap);
            Ok(self.values[i].0 * divisor.inverse().unwrap_or(Wide::ONE))
        };
        (0..self.points.len()).map(correction).collect()
    }

    /// The digits of the root at the i-th point, if its disc is small enough. They hold once all discs are.
    fn proved(&self, i: usize, correction: Wide, is_even: bool) -> Result<Option<[Decimal; 2]>> {
        self.budget.spend(self.points.len() / 16 + self.points[i].bits() as usize)?;
        // One more bit covers all the rounding in the correction.
        let log2_radius = (correction.log2() + (self.points.len() as f64).log2() + 1.0).ceil();
        if self.gaps_from(i).any(|gap| gap.log2() <= log2_radius + CLEARANCE_BITS) {
            return Ok(None);
        }
        let Dyadic { re, im, exponent } = &self.points[i];
        let radius = (!correction.is_zero()).then_some(log2_radius as i64);
        let [re, im] = [(re, is_even), (im, true)].map(|(part, may_be_zero)| {
            let interval = Interval::around(part, *exponent, radius);
            if interval.holds_zero() { may_be_zero.then(Decimal::zero) } else { interval.rounded() }
        });
        Ok(re.zip(im).map(Into::into))
    }
}
