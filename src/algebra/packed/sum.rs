//! Sums of partitions, with coefficients of one word.

use rustc_hash::FxHashMap;

use super::partition::PackedTerm;
use crate::algebra::MathError;
use crate::budget::Budget;

/// The number of terms between two polls of the budget.
const BATCH: usize = 1024;

pub type Attempt<T> = std::result::Result<T, Miss>;

/// Why the packed form gave no result.
pub enum Miss {
    /// The expression does not fit in words, so the general expansion takes over.
    Unfit,
    Failed(MathError),
}

impl<E: Into<MathError>> From<E> for Miss {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// An expansion in which each term occurs once, and no coefficient is 0.
#[derive(Clone, Default)]
pub struct PackedSum(pub Vec<(PackedTerm, i64)>);

/// Collects terms, and adds up the coefficients of like ones.
#[derive(Default)]
pub struct LikeTerms(FxHashMap<PackedTerm, i64>);

impl LikeTerms {
    /// Adds a term. The coefficient is `None` where computing it overflowed.
    #[inline]
    pub fn add(&mut self, term: PackedTerm, coefficient: Option<i64>) -> Attempt<()> {
        let total = self.0.entry(term).or_default();
        *total = coefficient.and_then(|n| total.checked_add(n)).ok_or(Miss::Unfit)?;
        Ok(())
    }

    /// Asks the budget for one more batch, and for the memory if that may make the map double.
    pub fn prepare(&self, terms: usize, budget: &Budget) -> Attempt<()> {
        budget.spend(1 + terms / 8)?;
        if self.0.len() + terms > self.0.capacity() {
            budget.reserve(3 * self.0.len() * size_of::<(PackedTerm, i64)>())?;
        }
        Ok(())
    }

    pub fn drain(&mut self) -> impl Iterator<Item = (PackedTerm, i64)> {
        self.0.drain().filter(|&(_, coefficient)| coefficient != 0)
    }
}

impl PackedSum {
    pub fn constant(n: i64) -> Self {
        Self((n != 0).then_some((PackedTerm::FINEST, n)).into_iter().collect())
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Attempt<Self> {
        let mut product = LikeTerms::default();
        for (b, y) in &other.0 {
            let links: Vec<_> = b.links().collect();
            for batch in self.0.chunks(BATCH) {
                product.prepare(batch.len(), budget)?;
                for &(a, x) in batch {
                    product
                        .add(links.iter().fold(a, |term, &(u, v)| term.joining(u, v)), x.checked_mul(*y))?;
                }
            }
        }
        Ok(Self(product.drain().collect()))
    }

    /// `a` and `b`, if this is `1 - δ a b`.
    pub fn as_edge(&self) -> Option<(usize, usize)> {
        let ([(PackedTerm::FINEST, 1), (delta, -1)] | [(delta, -1), (PackedTerm::FINEST, 1)]) = self.0[..]
        else {
            return None;
        };
        delta.links().next().filter(|_| delta.links().count() == 1)
    }

    /// Multiplies by `1 - δ a b` in place. Terms that join the two vanish and the others stay. The new
    /// terms all join them, so they can be like only one another.
    pub fn separate(&mut self, a: usize, b: usize, joined: &mut LikeTerms, budget: &Budget) -> Attempt<()> {
        self.0.retain(|&(term, _)| term.joining(a, b) != term);
        for batch in self.0.chunks(BATCH) {
            joined.prepare(batch.len(), budget)?;
            for &(term, coefficient) in batch {
                joined.add(term.joining(a, b), coefficient.checked_neg())?;
            }
        }
        self.0.extend(joined.drain());
        Ok(())
    }
}
