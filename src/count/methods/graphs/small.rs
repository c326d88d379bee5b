//! A graph so small that planning would take longer than counting, as in a census of thousands.
//!
//! It is split into independent sets as a [dense one](super::independent) is, but its states fit in a plain array.

use super::independent::for_each_set;
use crate::algebra::{Expansion, Poly, Result};
use crate::budget::Budget;
use crate::constraint::Model;

/// No count is above the Bell number of this, which fits in 32 bits.
const MOST_VERTICES: usize = 12;

/// The model's sum, if it is such a graph and nothing more.
pub fn sum(model: &Model, budget: &Budget) -> Result<Option<Expansion>> {
    let n = model.vars.len();
    if !(1..=MOST_VERTICES).contains(&n) || !model.is_closed() {
        return Ok(None);
    }
    let (all, mut partners) = ((1 << n) - 1, [u64::MAX; MOST_VERTICES]);
    for factor in &model.factors {
        let Some(group) = factor.as_distinct() else { return Ok(None) };
        let members: u64 = group.iter().map(|vertex| 1 << vertex).sum();
        group.iter().for_each(|&vertex| partners[vertex] &= !members);
    }
    // For the vertices that are taken, the ways to split them into j sets. The first vertex is taken first.
    let mut splits = vec![[0u32; MOST_VERTICES + 1]; 1 << n];
    splits[0][0] = 1;
    for taken in std::iter::once(0).chain((1..all).step_by(2)) {
        let (ways, first) = (splits[taken as usize], u64::trailing_ones(taken));
        if ways.iter().fold(0, |any, ways| any | ways) != 0 {
            budget.tick()?;
            let taken = taken | 1 << first;
            for_each_set(&partners, partners[first as usize] & all & !taken, taken, &mut |taken| {
                splits[taken as usize][1..].iter_mut().zip(ways).for_each(|(sum, ways)| *sum += ways);
            });
        }
    }
    let splits = splits[all as usize][..=n].iter().map(|&ways| ways.into()).collect();
    Ok(Some(Expansion::constant(model.domain.fix_k(Poly::from_newton(splits, |j| j, budget)?, budget)?)))
}
