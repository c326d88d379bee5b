//! Counts how often each kind of weight is taken, so that the rows of a count hold only whole numbers.
//!
//! An item is worth one polynomial where it is left, and another where it is taken. Items with the same two are one
//! kind. How many of each kind are taken are the digits of a power of t, and the polynomials are put in afterwards.

use std::collections::BTreeMap;

use crate::algebra::{Poly, Result};
use crate::budget::Budget;
use crate::sorting::Sort;

/// The most powers of t in a row.
const MOST_LAYERS: u32 = 1 << 24;

/// What an item is worth where it is left, and where it is taken.
pub type Worths = [Poly; 2];

#[derive(Default)]
pub struct Kinds {
    /// Each kind has the number of its items. The commonest is the highest digit, so that rows grow little by little.
    kinds: Vec<(Worths, usize)>,
}

impl Kinds {
    /// Sorts the items into kinds. Those that are always worth 1 need none. Returns `None` if there are too many.
    pub fn of<'a>(items: impl Iterator<Item = &'a Worths>) -> Option<Self> {
        let mut kinds: Vec<(Worths, usize)> = Vec::new();
        for item in items.filter(|item| !item.iter().all(Poly::is_one)) {
            match kinds.iter().position(|(kind, _)| kind == item) {
                Some(at) => kinds[at].1 += 1,
                None if 1 << kinds.len() >= MOST_LAYERS => return None,
                None => kinds.push((item.clone(), 1)),
            }
        }
        kinds.sort_on(|(_, count)| *count);
        Some(Self { kinds }).filter(|kinds| kinds.layers() <= f64::from(MOST_LAYERS))
    }

    /// Returns the power of t by which taking such an item multiplies.
    pub fn rise(&self, item: &Worths) -> u32 {
        let at = self.kinds.iter().position(|(kind, _)| kind == item);
        at.map_or(0, |at| self.kinds[..at].iter().map(|(_, count)| *count as u32 + 1).product())
    }

    /// Returns how many items each kind has.
    pub fn counts(&self) -> impl Iterator<Item = usize> {
        self.kinds.iter().map(|(_, count)| *count)
    }

    /// Returns how many powers of t can arise.
    pub fn layers(&self) -> f64 {
        self.counts().map(|count| count as f64 + 1.0).product()
    }

    /// Returns the total of these coefficients of the powers of t, with what each power stands for.
    pub fn put_into(&self, mut layers: Vec<Poly>, budget: &Budget) -> Result<Poly> {
        for (worths, count) in &self.kinds {
            let totals = layers.chunks(count + 1).map(|digit| total(digit, worths, *count, budget));
            layers = totals.collect::<Result<_>>()?;
        }
        Ok(layers.pop().unwrap_or_default())
    }
}

/// Returns the sum of cᵢ takenⁱ leftᵐ⁻ⁱ, for m items.
pub fn total(c: &[Poly], [left, taken]: &Worths, m: usize, budget: &Budget) -> Result<Poly> {
    let mut terms = BTreeMap::new();
    for (i, coefficient) in c.iter().enumerate().filter(|(_, c)| !c.is_zero()) {
        terms.insert(i, left.pow(&(m - i).into(), budget)?.times(coefficient, budget)?);
    }
    Poly::series(terms, taken, budget)
}
