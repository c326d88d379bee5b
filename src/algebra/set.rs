//! Finite sets of values, kept as ranges so that `{1..10^11}` costs no more than `{1}`.

use std::sync::Arc;

use smallvec::SmallVec;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ValueSet {
    /// The numbers are kept as inclusive ranges that ascend and never touch.
    ranges: SmallVec<[(i64, i64); 1]>,
    /// These values are known only by name, and they ascend. Each differs from all others.
    symbols: Vec<Arc<str>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum SetOp {
    Intersect,
    Unite,
    Subtract,
}

/// A set formula is a list of sets that are joined by operators and not yet worked out. It reads from left to right.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct SetFormula {
    pub first: ValueSet,
    pub rest: Vec<(SetOp, ValueSet)>,
}

impl SetFormula {
    pub fn work_out(&self) -> ValueSet {
        self.rest.iter().fold(self.first.clone(), |set, (op, other)| match op {
            SetOp::Intersect => set.intersect(other),
            SetOp::Unite => set.unite(other),
            SetOp::Subtract => set.subtract(other),
        })
    }
}

impl ValueSet {
    /// Makes a set. The ranges are inclusive, and may overlap or be empty.
    pub fn new(ranges: impl IntoIterator<Item = (i64, i64)>, mut symbols: Vec<Arc<str>>) -> Self {
        let mut ranges: SmallVec<[(i64, i64); 1]> =
            ranges.into_iter().filter(|(low, high)| low <= high).collect();
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1.saturating_add(1);
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        symbols.sort_unstable();
        symbols.dedup();
        Self { ranges, symbols }
    }

    pub fn range(low: i64, high: i64) -> Self {
        Self::new([(low, high)], Vec::new())
    }

    pub fn of(values: impl IntoIterator<Item = i64>) -> Self {
        Self::new(values.into_iter().map(|value| (value, value)), Vec::new())
    }

    pub fn ranges(&self) -> &[(i64, i64)] {
        &self.ranges
    }

    pub fn symbols(&self) -> &[Arc<str>] {
        &self.symbols
    }

    /// Returns the numbers in the set, ascending. There may be very many.
    pub fn ints(&self) -> impl Iterator<Item = i64> + '_ {
        self.ranges.iter().flat_map(|&(low, high)| low..=high)
    }

    pub fn len(&self) -> u128 {
        let numbers: u128 = self.ranges.iter().map(|&(low, high)| u128::from(high.abs_diff(low)) + 1).sum();
        numbers + self.symbols.len() as u128
    }

    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty() && self.symbols.is_empty()
    }

    pub fn is_single(&self) -> bool {
        self.len() == 1
    }

    pub fn contains(&self, value: i64) -> bool {
        let at = self.ranges.partition_point(|&(_, high)| high < value);
        self.ranges.get(at).is_some_and(|&(low, _)| low <= value)
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.subtract(other).is_empty()
    }

    pub fn intersect(&self, other: &Self) -> Self {
        let mut ranges = SmallVec::new();
        let mut left = self.ranges();
        let mut right = other.ranges();
        while let ([a, left_rest @ ..], [b, right_rest @ ..]) = (left, right) {
            let low = a.0.max(b.0);
            let high = a.1.min(b.1);
            if low <= high {
                ranges.push((low, high));
            }
            if a.1 < b.1 { left = left_rest } else { right = right_rest }
        }
        Self { ranges, symbols: self.symbols_where(other, true) }
    }

    pub fn unite(&self, other: &Self) -> Self {
        let ranges = self.ranges.iter().chain(&other.ranges).copied();
        Self::new(ranges, [self.symbols(), other.symbols()].concat())
    }

    pub fn subtract(&self, other: &Self) -> Self {
        Self { symbols: self.symbols_where(other, false), ..self.intersect(&other.gaps()) }
    }

    fn symbols_where(&self, other: &Self, inside: bool) -> Vec<Arc<str>> {
        let kept = self.symbols.iter().filter(|name| other.symbols.binary_search(name).is_ok() == inside);
        kept.cloned().collect()
    }

    /// Returns all numbers that are not in the set.
    fn gaps(&self) -> Self {
        let starts = [Some(i64::MIN)].into_iter().chain(self.ranges.iter().map(|r| r.1.checked_add(1)));
        let ends = self.ranges.iter().map(|r| r.0.checked_sub(1)).chain([Some(i64::MAX)]);
        Self::new(starts.zip(ends).filter_map(|(low, high)| low.zip(high)), Vec::new())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::algebra::testing::seeded;

    proptest! {
        #![proptest_config(seeded(256))]
        #[test]
        fn operators_agree_with_plain_sets(
            a in prop::collection::btree_set(-3i64..9, 0..9),
            b in prop::collection::btree_set(-3i64..9, 0..9),
        ) {
            let ranged = |set: &BTreeSet<i64>| ValueSet::of(set.iter().copied());
            prop_assert_eq!(ranged(&a).intersect(&ranged(&b)), ranged(&(&a & &b)));
            prop_assert_eq!(ranged(&a).unite(&ranged(&b)), ranged(&(&a | &b)));
            prop_assert_eq!(ranged(&a).subtract(&ranged(&b)), ranged(&(&a - &b)));
            prop_assert_eq!(ranged(&a).len(), a.len() as u128);
            prop_assert_eq!(ranged(&a).contains(4), a.contains(&4));
        }
    }
}
