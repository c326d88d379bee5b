//! The lattice reduction of Lenstra, Lenstra and Lovász, in whole numbers, so that what it proves is exact.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use crate::algebra::Result;
use crate::algebra::poly::multiplication_ticks;
use crate::budget::Budget;

/// Returns short rows that generate every vector of the lattice whose squared length is at most `bound`. The given rows
/// are independent.
pub fn short_rows(rows: Vec<Vec<BigInt>>, bound: &BigInt, budget: &Budget) -> Result<Vec<Vec<BigInt>>> {
    let mut basis = Basis { rows, volumes: vec![BigInt::one()], projections: Vec::new() };
    let mut at = 0;
    while at < basis.rows.len() {
        budget.spend(
            basis.rows.len() * multiplication_ticks(basis.volumes[at].bits(), basis.volumes[at].bits()),
        )?;
        if at == basis.projections.len() {
            basis.orthogonalise_next(budget)?;
        }
        let last = basis.rows.len() - 1;
        // A vector that uses the last row is at least as long as that row's distance from the others.
        if basis.projections.len() > last && basis.volumes[last + 1] > bound * &basis.volumes[last] {
            basis.rows.pop();
            basis.volumes.pop();
            basis.projections.pop();
            // The row that is now last may be too far from the others as well.
            at = at.min(last.saturating_sub(1));
        } else if at > 0 && basis.swap_if_shorter(at) {
            at -= 1;
        } else {
            for earlier in (0..at).rev() {
                basis.shorten(at, earlier);
            }
            at += 1;
        }
    }
    Ok(basis.rows)
}

/// Rows with their Gram–Schmidt coefficients, which are known for the first few.
struct Basis {
    rows: Vec<Vec<BigInt>>,
    /// Item i is the squared volume of the first i rows.
    volumes: Vec<BigInt>,
    /// Item j of item i is the coefficient of row i along the orthogonal part of row j, times `volumes[j + 1]`.
    projections: Vec<Vec<BigInt>>,
}

impl Basis {
    fn orthogonalise_next(&mut self, budget: &Budget) -> Result<()> {
        let next = self.projections.len();
        let mut found: Vec<BigInt> = Vec::new();
        for j in 0..=next {
            budget.spend((j + 1) * multiplication_ticks(self.volumes[j].bits(), self.volumes[j].bits()))?;
            let theirs = self.projections.get(j).unwrap_or(&found);
            let mut product: BigInt = self.rows[next].iter().zip(&self.rows[j]).map(|(a, b)| a * b).sum();
            for i in 0..j {
                product = (&self.volumes[i + 1] * product - &found[i] * &theirs[i]) / &self.volumes[i];
            }
            found.push(product);
        }
        self.volumes.extend(found.pop());
        self.projections.push(found);
        Ok(())
    }

    /// Takes from a row the multiple of an earlier one that leaves the least along it.
    fn shorten(&mut self, at: usize, earlier: usize) {
        let volume = &self.volumes[earlier + 1];
        let twice: BigInt = &self.projections[at][earlier] * 2;
        if twice.magnitude() <= volume.magnitude() {
            return;
        }
        let times = (twice + volume).div_floor(&(volume * 2));
        self.projections[at][earlier] -= &times * volume;
        for table in [&mut self.rows, &mut self.projections] {
            let (before, after) = table.split_at_mut(at);
            for (ours, theirs) in after[0].iter_mut().zip(&before[earlier]) {
                *ours -= &times * theirs;
            }
        }
    }

    /// Swaps a row with the one before it, if that takes a quarter off the squared volume up to there.
    fn swap_if_shorter(&mut self, at: usize) -> bool {
        self.shorten(at, at - 1);
        let along = self.projections[at][at - 1].clone();
        let old = &self.volumes[at];
        let new = (&self.volumes[at - 1] * &self.volumes[at + 1] + &along * &along) / old;
        if &new * 4 >= old * 3 {
            return false;
        }
        self.rows.swap(at, at - 1);
        self.projections.swap(at, at - 1);
        self.projections[at - 1].pop();
        self.projections[at].push(along.clone());
        for later in &mut self.projections[at + 1..] {
            let second = (&self.volumes[at + 1] * &later[at - 1] - &along * &later[at]) / old;
            later[at - 1] = (&new * &later[at] + &along * &second) / &self.volumes[at + 1];
            later[at] = second;
        }
        self.volumes[at] = new;
        true
    }
}
