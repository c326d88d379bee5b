//! Aberth's iteration, on the polynomial written around the guesses b.
//!
//! p(x) is a multiple of (1 + Σ wⱼ / (x - bⱼ)) Π (x - bⱼ), where wⱼ is Weierstrass's correction at bⱼ. In floating
//! point the coefficients of p may say nothing of its roots, but this form says more the better the guesses are.

use super::wide::Wide;
use crate::algebra::Result;
use crate::budget::Budget;

/// After so many, new corrections are worth more than further sweeps.
const MOST_SWEEPS: usize = 40;
/// The bits of a sum that rounding leaves alone.
const SOUND_BITS: f64 = 48.0;

pub struct Secular<'a> {
    /// bᵢ - bⱼ, in row i.
    pub gaps: &'a [Vec<Wide>],
    pub corrections: &'a [Wide],
}

impl Secular<'_> {
    /// How far to move each guess. Only the `open` ones move.
    pub fn moves(&self, open: &[usize], budget: &Budget) -> Result<Vec<Wide>> {
        let (mut moves, mut moving) = (vec![Wide::ZERO; self.corrections.len()], open.to_vec());
        for _ in 0..MOST_SWEEPS {
            for i in std::mem::take(&mut moving) {
                budget.spend(moves.len() / 4 + 1)?;
                let Some(step) = self.step(i, &moves) else { continue };
                moves[i] = moves[i] - step;
                moving.extend((step.log2() > moves[i].log2() - SOUND_BITS).then_some(i));
            }
        }
        Ok(moves)
    }

    /// What to take from the i-th move, or `None` where floating point can tell no more.
    fn step(&self, i: usize, moves: &[Wide]) -> Option<Wide> {
        let (mut sum, mut sizes, mut slope, mut repulsion) = (Wide::ONE, Wide::ONE, Wide::ZERO, Wide::ZERO);
        for j in (0..moves.len()).filter(|&j| j != i) {
            let gap = self.gaps[i][j] + moves[i];
            let inverse = gap.inverse()?;
            let term = self.corrections[j] * inverse;
            (sum, sizes, slope) = (sum + term, sizes + term.rough_size(), slope - term * inverse);
            if !moves[j].is_zero() {
                repulsion = repulsion + inverse - (gap - moves[j]).inverse()?;
            }
        }
        // Times x - bᵢ, the sum has no pole at the guess itself.
        let value = self.corrections[i] + moves[i] * sum;
        let noise = self.corrections[i].rough_size() + moves[i].rough_size() * sizes;
        let divisor = sum + moves[i] * slope + value * repulsion;
        (value.log2() > noise.log2() - SOUND_BITS).then_some(value * divisor.inverse()?)
    }
}
