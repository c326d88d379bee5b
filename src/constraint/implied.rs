//! Equations that follow from others, and that propagation would not find.
//!
//! A group that uses up every value has a known sum, which is 45 in a sudoku. Taking away the plain sums that lie
//! in it leaves an equation on the few variables that they miss, or that stick out.

use num_bigint::BigInt;

use super::factor::{Atom, Factor};
use super::ids::VarId;
use super::total::{Addend, Total};
use crate::algebra::{Comparison, Result};
use crate::budget::Budget;

/// An equation with more variables says too little to be worth its time.
const MOST_VARIABLES: usize = 6;
/// Groups are tried singly and two at a time, so only this many are.
const MOST_GROUPS: usize = 80;

/// Returns short equations that hold wherever the factors do. `values` are those of the domain.
pub fn implied_sums(factors: &[&Factor], values: &[i64], budget: &Budget) -> Result<Vec<Factor>> {
    let sums: Vec<Total<Factor>> = factors.iter().filter_map(|factor| as_plain_sum(factor)).collect();
    let groups = factors.iter().filter_map(|factor| factor.as_distinct());
    let full: Vec<&[VarId]> =
        groups.filter(|vars| vars.len() == values.len() && !sums.is_empty()).take(MOST_GROUPS).collect();
    let mut regions: Vec<Vec<VarId>> = full.iter().map(|group| group.to_vec()).collect();
    for (at, first) in full.iter().enumerate() {
        budget.spend(at * values.len())?;
        let apart =
            full[..at].iter().filter(|other| other.iter().all(|var| first.binary_search(var).is_err()));
        regions.extend(apart.map(|other| [*first, *other].concat()));
    }
    let of_a_group: BigInt = values.iter().copied().map(BigInt::from).sum();
    let mut implied = Vec::new();
    for mut region in regions {
        region.sort_unstable();
        budget.spend(sums.iter().map(|sum| sum.terms.len()).sum())?;
        let is_outside =
            |term: &Addend<_>| term.as_value().is_some_and(|var| region.binary_search(&var).is_err());
        let outside = |sum: &Total<_>| sum.terms.iter().filter(|(_, term)| is_outside(term)).count();
        let wholly = sums.iter().filter(|sum| outside(sum) == 0).collect::<Vec<_>>();
        let mostly = sums.iter().filter(|sum| 2 * outside(sum) <= sum.terms.len()).collect::<Vec<_>>();
        for inside in [wholly, mostly].into_iter().filter(|inside| !inside.is_empty()) {
            let taken = Total::sum(inside.into_iter().cloned()).negated();
            let all = region.iter().map(|&var| Total::of(Addend::Value(var)));
            let rest = Total::sum(all.chain([taken])).plus(-&of_a_group * (region.len() / values.len()));
            let equation =
                (rest.terms.len() <= MOST_VARIABLES).then(|| Factor::compare(Comparison::Equal, rest));
            implied.extend(equation.filter(|new| !implied.contains(new) && !factors.contains(&new)));
        }
    }
    Ok(implied)
}

/// Returns the total that the factor says is 0, if that is some variables less a number.
fn as_plain_sum(factor: &Factor) -> Option<Total<Factor>> {
    let Factor::Atom(Atom::Compare(Comparison::Equal, total)) = factor else { return None };
    total.is_plain().then(|| total.clone().times(&total.terms[0].0))
}
