//! The order in which factors are multiplied out with the least work.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Result;
use crate::budget::Budget;

/// Orders the factors. Each new variable multiplies the number of terms, so the last should be in few factors,
/// and so on backwards. Factors with no variables but `given` ones go first, since they often only remove
/// terms.
pub fn in_good_order<F, V: Eq + Hash>(
    factors: Vec<F>,
    given: &FxHashSet<V>,
    variables: impl Fn(&F) -> Vec<V>,
    budget: &Budget,
) -> Result<Vec<F>> {
    let mut numbers = FxHashMap::default();
    let mut scopes = Vec::new();
    let mut users = Vec::<Vec<usize>>::new();
    for (at, factor) in factors.iter().enumerate() {
        let mut scope = Vec::new();
        for var in variables(factor).into_iter().filter(|var| !given.contains(var)) {
            budget.tick()?;
            let number = *numbers.entry(var).or_insert_with(|| {
                users.push(Vec::new());
                users.len() - 1
            });
            if users[number].last() != Some(&at) {
                users[number].push(at);
                scope.push(number);
            }
        }
        scopes.push(scope);
    }
    let mut uses: Vec<usize> = users.iter().map(Vec::len).collect();
    // Among equals the variable met last is the last, so a product that is written in a good order keeps it.
    let mut rarest: BinaryHeap<_> = uses.iter().map(|&uses| Reverse(uses)).zip(0..).collect();
    let mut waiting: Vec<_> = factors.into_iter().map(Some).collect();
    let mut backwards = Vec::with_capacity(waiting.len());
    while let Some((_, last)) = rarest.pop() {
        for at in std::mem::take::<Vec<usize>>(&mut users[last]).into_iter().rev() {
            budget.spend(1 + scopes[at].len())?;
            backwards.extend(waiting[at].take());
            for var in std::mem::take(&mut scopes[at]) {
                uses[var] -= 1;
                rarest.push((Reverse(uses[var]), var));
            }
        }
    }
    Ok(waiting.into_iter().flatten().chain(backwards.into_iter().rev()).collect())
}
