//! One stable sort for every kind of item.
//!
//! The standard library's sorts are compiled again for each closure, which made them a tenth of the program. These
//! sort positions instead, so they are compiled once. An inner loop should still use the library's.

use std::cmp::Ordering;

pub trait Sort<T> {
    fn sort_with(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Works out each key once.
    fn sort_on<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Sort<T> for [T] {
    fn sort_with(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let order = order(self.len(), &|a, b| compare(&self[a], &self[b]));
        permute(order, &mut |a, b| self.swap(a, b));
    }

    fn sort_on<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        let mut keys = Vec::with_capacity(self.len());
        for item in self.iter() {
            keys.push(key(item));
        }
        let order = order(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
        permute(order, &mut |a, b| self.swap(a, b));
    }
}

fn order(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..length).collect();
    positions.sort_by(|&a, &b| compare(a, b));
    positions
}

/// Brings the item at `order[i]` to position i, one cycle at a time.
fn permute(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut here = start;
        while order[here] != start {
            let next = std::mem::replace(&mut order[here], here);
            swap(here, next);
            here = next;
        }
        order[here] = here;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn it_agrees_with_the_stable_sort(mut items in prop::collection::vec((0..5u8, any::<u8>()), 0..40)) {
            let mut by_key = items.clone();
            let mut by_comparison = items.clone();
            items.sort_by_key(|item| item.0);
            by_key.sort_on(|item| item.0);
            by_comparison.sort_with(|a, b| a.0.cmp(&b.0));
            prop_assert_eq!([&by_key, &by_comparison], [&items; 2]);
        }
    }
}
