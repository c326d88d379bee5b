//! A graph so small that planning would take longer than counting, as in a census of thousands.
//!
//! It is split into independent sets as a [dense one](super::independent) is, but its states fit in a plain array.

use super::independent::for_each_set;
use crate::algebra::{Domain, Expansion, Poly, Result};
use crate::budget::Budget;
use crate::constraint::{Factor, Model, VarId};

/// No count is above the Bell number of this, which fits in 32 bits.
const MOST_VERTICES: usize = 12;

/// The model's sum, if it is such a graph and nothing more.
pub fn sum(model: &Model, budget: &Budget) -> Result<Option<Expansion>> {
    if !model.is_closed() || !model.factors.iter().all(|factor| factor.as_distinct().is_some()) {
        return Ok(None);
    }
    let groups = model.factors.iter().filter_map(Factor::as_distinct);
    Ok(colourings(model.vars.len(), groups, model.domain, budget)?.map(Expansion::constant))
}

/// Returns the colourings of n vertices in which those of each group differ, if n is small.
pub fn colourings<'a>(
    n: usize,
    groups: impl Iterator<Item = &'a [VarId]>,
    domain: &Domain,
    budget: &Budget,
) -> Result<Option<Poly>> {
    if !(1..=MOST_VERTICES).contains(&n) {
        return Ok(None);
    }
    let mut partners = [u64::MAX; MOST_VERTICES];
    for group in groups {
        let members = group.iter().fold(0, |members, vertex| members | 1 << vertex);
        for &vertex in group {
            partners[vertex] &= !members;
        }
    }
    // This is Horner's rule for the sum of each number of splits into j sets times k (k - 1) … (k - j + 1).
    let mut coefficients = [0i64; MOST_VERTICES + 1];
    for (j, &ways) in splits(n, &partners, budget)?.iter().enumerate().take(n).rev() {
        coefficients[0] += i64::from(ways);
        for degree in (0..=n - j).rev() {
            let lower = degree.checked_sub(1).map_or(0, |lower| coefficients[lower]);
            coefficients[degree] = lower - j as i64 * coefficients[degree];
        }
    }
    domain.fix_k(Poly::new(coefficients[..=n].iter().map(|&c| c.into())), budget).map(Some)
}

/// Returns the ways to split the vertices into one independent set, into two, and so on.
fn splits(n: usize, partners: &[u64], budget: &Budget) -> Result<[u32; MOST_VERTICES]> {
    let all = (1 << n) - 1;
    // The first vertex is taken first, so the others tell the sets of taken vertices apart. Few of those arise, and
    // each that does has the place of its row here.
    let mut places = vec![0u16; 1 << (n - 1)];
    let mut rows = Vec::with_capacity(4 * n * n);
    rows.push([0; MOST_VERTICES]);
    let add_set =
        |taken: u64, ways: [u32; MOST_VERTICES], places: &mut [u16], rows: &mut Vec<[u32; MOST_VERTICES]>| {
            let first = taken.trailing_ones();
            let taken = taken | 1 << first;
            for_each_set(partners, partners[first as usize] & all & !taken, taken, &mut |taken| {
                let place = &mut places[taken as usize / 2];
                if *place == 0 {
                    *place = rows.len() as u16;
                    rows.push(ways);
                } else {
                    let row = &mut rows[usize::from(*place)];
                    *row = std::array::from_fn(|j| row[j] + ways[j]);
                }
            });
        };
    add_set(0, std::array::from_fn(|j| u32::from(j == 0)), &mut places, &mut rows);
    for at in 0..places.len() - 1 {
        if places[at] != 0 {
            budget.tick()?;
            let mut ways = [0; MOST_VERTICES];
            ways[1..].copy_from_slice(&rows[usize::from(places[at])][..MOST_VERTICES - 1]);
            add_set(2 * at as u64 + 1, ways, &mut places, &mut rows);
        }
    }
    Ok(rows[usize::from(places[places.len() - 1])])
}
