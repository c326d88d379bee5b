//! Mapping and sorting for lists that may be very long.

use std::cmp::Ordering;

use crate::budget::{Budget, Stop};

const MOST_SORTED_AT_ONCE: usize = 1 << 17;

/// Maps each item, and stops at the first error. Unlike `collect`, it allocates once and leaves no spare room.
pub fn try_map<'a, A, B, E>(
    items: &'a [A],
    mut change: impl FnMut(&'a A) -> Result<B, E>,
) -> Result<Vec<B>, E> {
    let mut changed = Vec::with_capacity(items.len());
    for item in items {
        changed.push(change(item)?);
    }
    Ok(changed)
}

/// Sorts in pieces, so that the budget is polled between them.
pub fn sort_by<T>(items: &mut [T], order: &impl Fn(&T, &T) -> Ordering, budget: &Budget) -> Result<(), Stop> {
    budget.spend(items.len())?;
    if items.len() <= MOST_SORTED_AT_ONCE {
        items.sort_unstable_by(order);
        return Ok(());
    }
    let (lower, _, higher) = items.select_nth_unstable_by(items.len() / 2, order);
    sort_by(lower, order, budget).and_then(|()| sort_by(higher, order, budget))
}
