//! A plain sum of variables that all differ, as in a cage of a killer sudoku.

use smallvec::SmallVec;

use super::bits::Bits;
use super::bounds::Bounds;
use super::domains::Domains;
use super::ids::{IdList, VarId};
use crate::algebra::Comparison;

/// What the combinations of different values with the right sum allow.
pub struct Combinations<B> {
    /// The variables that are not fixed.
    pub open: IdList,
    /// The values that some combination has.
    pub used: B,
    /// The values that every combination has.
    pub needed: B,
    pub steps: usize,
}

impl<B: Bits> Combinations<B> {
    /// The search gives up after this many steps.
    pub const MOST_STEPS: usize = 600;

    /// Finds the combinations for variables whose sum, less `target`, compares so with 0. Returns `None` where there
    /// are too many.
    pub fn of(vars: &[VarId], how: Comparison, target: i64, domains: &Domains<B>) -> Option<Self> {
        let number = |value: usize| i128::from(domains.scale.numbers[value]);
        let (fixed, open): (IdList, IdList) =
            vars.iter().copied().partition(|&var| domains.of[var].is_single());
        let all = open.iter().fold(domains.none(), |all, &var| all.or(&domains.of[var]));
        let values: SmallVec<[usize; 16]> = all.values().collect();
        let mut sums = SmallVec::from_slice(&[0]);
        for &value in values.iter() {
            sums.push(sums[sums.len() - 1] + number(value));
        }
        let given: i128 = fixed.iter().map(|&var| number(domains.of[var].lowest())).sum();
        let wanted = open.len();
        let steps = values.len();
        let found = Self { open, used: domains.none(), needed: all, steps };
        let mut search = CombinationSearch { domains, how, values, sums, found };
        search.extend(domains.none(), 0, wanted, given - i128::from(target))?;
        Some(search.found)
    }
}

struct CombinationSearch<'a, B> {
    domains: &'a Domains<B>,
    how: Comparison,
    /// The values that an open variable can take, ascending.
    values: SmallVec<[usize; 16]>,
    /// The sum of the first so many of them.
    sums: SmallVec<[i128; 17]>,
    found: Combinations<B>,
}

impl<B: Bits> CombinationSearch<'_, B> {
    /// Adds `wanted` more values to the `chosen`, from the place `from` on.
    fn extend(&mut self, mut chosen: B, from: usize, wanted: usize, sum: i128) -> Option<()> {
        let end = self.values.len();
        if wanted == 0 {
            self.record(chosen, sum);
            return Some(());
        }
        for at in from..(end + 1).saturating_sub(wanted) {
            let low = sum + self.sums[at + wanted] - self.sums[at];
            let high = sum + self.sums[end] - self.sums[end - wanted];
            if (Bounds { low, high }).verdict(self.how) == Some(false) {
                break;
            }
            self.found.steps =
                Some(self.found.steps + 1).filter(|&steps| steps <= Combinations::<B>::MOST_STEPS)?;
            chosen.flip(self.values[at]);
            self.extend(chosen.clone(), at + 1, wanted - 1, sum + self.sums[at + 1] - self.sums[at])?;
            chosen.flip(self.values[at]);
        }
        Some(())
    }

    fn record(&mut self, chosen: B, sum: i128) {
        let Combinations { open, used, needed, .. } = &mut self.found;
        if self.how.holds(sum.cmp(&0)) && open.iter().all(|&var| self.domains.of[var].meets(&chosen)) {
            *used = used.clone().or(&chosen);
            *needed = chosen.and(needed);
        }
    }
}
