//! Classes of values that no factor tells apart.

use num_traits::ToPrimitive;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::algebra::{Domain, Poly, Result, ValueSet};
use crate::budget::Budget;
use crate::constraint::{Atom, Factor, VarId};

pub struct ValueClass {
    /// The class's values, or `None` for the class of those that are in no set.
    pub values: Option<ValueSet>,
    /// The number of its values, which is never 0.
    pub size: Poly,
}

impl ValueClass {
    /// One of its values, which does for all in any test on one variable.
    pub fn example(&self) -> Option<i64> {
        self.values.as_ref()?.ranges().first().map(|range| range.0)
    }

    /// Returns the truth of an atom whose variables have values of these classes. `are_equal` tells whether its two
    /// variables have the same value.
    pub fn test<'a>(atom: &Atom, class_of: impl Fn(VarId) -> &'a Self, are_equal: bool) -> bool {
        match atom {
            Atom::Within(var, set) => class_of(*var).example().is_some_and(|value| set.contains(value)),
            Atom::Same(..) => are_equal,
            Atom::Distinct(_) => !are_equal,
            _ => atom.holds_where(|var| class_of(var).example().unwrap_or_default()),
        }
    }

    /// Returns the product of some factors on one variable, at any of its values.
    pub fn weight(&self, factors: &[Factor], budget: &Budget) -> Result<Poly> {
        let mut product = Poly::one();
        for factor in factors {
            product =
                product.times(&factor.value(&|atom| Self::test(atom, |_| self, true), budget)?, budget)?;
        }
        Ok(product)
    }

    /// Its size, or `most` if that is less.
    pub fn size_up_to(&self, most: usize) -> usize {
        self.size.as_int().and_then(|size| size.to_usize()).map_or(most, |size| size.min(most))
    }
}

pub fn classes<'a>(
    factors: impl Iterator<Item = &'a Factor> + Clone,
    domain: &Domain,
    budget: &Budget,
) -> Result<Vec<ValueClass>> {
    let named = if factors.clone().any(Factor::is_ordered) {
        domain
            .listed("an order function or a comparison")?
            .into_iter()
            .map(|value| ValueSet::of([value]))
            .collect()
    } else {
        let mut sets = FxHashSet::default();
        for factor in factors {
            factor.for_each_atom(&mut |atom| {
                if let Atom::Within(_, set) = atom {
                    sets.insert(set);
                }
            });
        }
        regions(&sets, budget)?
    };
    let mut unnamed = domain.k();
    unnamed -= &Poly::int(named.iter().map(ValueSet::len).sum::<u128>());
    let unnamed = (!unnamed.is_zero()).then_some(ValueClass { values: None, size: unnamed });
    let named =
        named.into_iter().map(|values| ValueClass { size: Poly::int(values.len()), values: Some(values) });
    Ok(unnamed.into_iter().chain(named).collect())
}

/// The regions of the sets' Venn diagram that are not empty, ascending.
fn regions(sets: &FxHashSet<&ValueSet>, budget: &Budget) -> Result<Vec<ValueSet>> {
    let ends = |&(low, high): &(i64, i64)| [i128::from(low), i128::from(high) + 1];
    let mut cuts: Vec<i128> = sets.iter().flat_map(|set| set.ranges()).flat_map(ends).collect();
    cuts.sort_unstable();
    cuts.dedup();
    // The region of the stretch after each cut. Each set moves the stretches that it holds to new ones.
    let mut region_of = vec![0usize; cuts.len()];
    let mut regions = 1;
    for set in sets {
        let mut moved = FxHashMap::default();
        for range in set.ranges() {
            let [from, to] = ends(range).map(|end| cuts.partition_point(|&cut| cut < end));
            budget.spend(to - from)?;
            for region in &mut region_of[from..to] {
                let next = regions + moved.len();
                *region = *moved.entry(*region).or_insert(next);
            }
        }
        regions += moved.len();
    }
    let mut ranges: FxHashMap<usize, Vec<(i64, i64)>> = FxHashMap::default();
    for (stretch, region) in cuts.windows(2).zip(region_of).filter(|&(_, region)| region != 0) {
        ranges.entry(region).or_default().push((stretch[0] as i64, (stretch[1] - 1) as i64));
    }
    let mut regions: Vec<_> = ranges.into_values().map(|ranges| ValueSet::new(ranges, Vec::new())).collect();
    regions.sort_unstable();
    Ok(regions)
}
