//! A linear recurrence with its first terms.

use super::linear;
use crate::algebra::{Fraction, Poly, Result, Symbol};
use crate::budget::Budget;

/// This says that a(n) = c₁ a(n - 1) + … + cᵣ a(n - r), wherever n - r is at least `from`.
#[derive(Debug, Clone, PartialEq)]
pub struct Recurrence {
    /// This symbol stands for n in the coefficients.
    pub index: Symbol,
    pub from: u64,
    pub coefficients: Vec<Fraction>,
    /// These are the r terms from a(from) on.
    pub starts: Vec<Fraction>,
}

impl Recurrence {
    pub fn order(&self) -> usize {
        self.coefficients.len()
    }

    /// Tells whether no coefficient holds n.
    pub fn is_constant(&self) -> bool {
        let mut parts = self.coefficients.iter().flat_map(|c| [c.numerator(), c.denominator()]);
        parts.all(|part| part.degree_in(&self.index) == 0)
    }

    /// Returns 1, -c₁, …, -cᵣ. Read from the highest power down, they are the characteristic polynomial.
    pub fn characteristic(&self) -> Vec<Fraction> {
        [Fraction::int(1)].into_iter().chain(self.coefficients.iter().map(|c| -c.clone())).collect()
    }

    /// Returns the numerator and the denominator of Σ a(from + i) xⁱ, each from its lowest power up.
    ///
    /// It is a quotient of polynomials only where the coefficients are constant.
    pub fn generating_function(&self, budget: &Budget) -> Result<Option<[Vec<Poly>; 2]>> {
        if !self.is_constant() {
            return Ok(None);
        }
        let denominator = self.characteristic();
        let mut numerator = Vec::new();
        for power in 0..self.order() {
            let mut total = Fraction::int(0);
            for (c, term) in denominator.iter().zip(self.starts[..=power].iter().rev()) {
                total = total.plus(&c.times(term, budget)?, budget)?;
            }
            numerator.push(total);
        }
        let mut whole = linear::cleared(&[numerator, denominator].concat(), budget)?;
        let below = whole.split_off(self.order());
        Ok(Some([whole, below]))
    }
}
