//! A relation of a and b as the set of values that it allows for b - a, so that relations can be compared.

use crate::algebra::{Relation, ValueSet};

pub fn any() -> ValueSet {
    ValueSet::range(i64::MIN, i64::MAX)
}

pub fn zero() -> ValueSet {
    ValueSet::range(0, 0)
}

pub fn positive() -> ValueSet {
    ValueSet::range(1, i64::MAX)
}

pub fn negative() -> ValueSet {
    ValueSet::range(i64::MIN, -1)
}

/// Returns the values that the relation allows for b - a, or `None` if it says more than that.
pub fn differences(relation: Relation) -> Option<ValueSet> {
    let definition = relation.definition();
    // The ends of the range stand for all that lies beyond them.
    let fits = definition.distance.unsigned_abs() < i64::MAX.unsigned_abs();
    (definition.arity == 2 && fits).then(|| relation.partners(0))
}

/// Returns the lesser and the greater of a and b, if the gaps settle that.
pub fn ascending<T>(gaps: &ValueSet, a: T, b: T) -> Option<(T, T)> {
    match (gaps.ranges().first()?.0, gaps.ranges().last()?.1) {
        (1.., _) => Some((a, b)),
        (_, ..0) => Some((b, a)),
        _ => None,
    }
}

/// Returns each `from + gap`, or each `from - gap` when going `back`.
pub fn reached(from: i64, gaps: &ValueSet, back: bool) -> ValueSet {
    let beyond = |end: i64| if end == i64::MIN || end == i64::MAX { i128::from(end) * 4 } else { end.into() };
    let ranges = gaps.ranges().iter().filter_map(|&(low, high)| {
        let (low, high) = if back { (-beyond(high), -beyond(low)) } else { (beyond(low), beyond(high)) };
        let low = (low + i128::from(from)).max(i64::MIN.into());
        let high = (high + i128::from(from)).min(i64::MAX.into());
        Some((low.try_into().ok()?, high.try_into().ok()?))
    });
    ValueSet::new(ranges, Vec::new())
}
