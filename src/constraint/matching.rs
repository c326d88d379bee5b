//! Whether the members of a group can all take different values, by augmenting paths.

use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::domains::Domains;
use super::ids::VarId;
use crate::algebra::Result;
use crate::budget::Budget;

/// A value for each member, as last found. Most of it still fits after a choice, and all of it after going back.
#[derive(Default)]
pub struct Matching(Vec<Option<usize>>);

impl Matching {
    /// Repairs the matching. Returns false where Hall's condition fails: some members have too few values among
    /// them.
    pub fn mend<B: Bits>(&mut self, vars: &[VarId], domains: &Domains<B>, budget: &Budget) -> Result<bool> {
        self.0.resize(vars.len(), None);
        for (held, &var) in self.0.iter_mut().zip(vars) {
            held.take_if(|value| !domains.of[var].contains(*value));
        }
        if !self.0.contains(&None) {
            return Ok(true);
        }
        let mut holders: FxHashMap<usize, usize> =
            self.0.iter().zip(0..).filter_map(|(held, member)| Some(((*held)?, member))).collect();
        let mut taken = domains.none();
        for &value in holders.keys() {
            taken.flip(value);
        }
        for start in 0..vars.len() {
            // Each member that may have to move, with the place in this list of the one that wants its value.
            let mut movers = vec![(start, 0)];
            let mut wanted = domains.none();
            let mut next = 0;
            while self.0[start].is_none() {
                let Some(&(member, _)) = movers.get(next) else { return Ok(false) };
                budget.spend(1 + taken.words().len())?;
                let new = domains.of[vars[member]].clone().minus(&wanted);
                let mut free = new.clone().minus(&taken).values().next();
                if free.is_none() {
                    movers.extend(new.values().filter_map(|value| Some((*holders.get(&value)?, next))));
                    wanted = wanted.or(&new);
                    next += 1;
                }
                if let Some(value) = free {
                    taken.flip(value);
                }
                while let Some(value) = free {
                    let (member, wanting) = movers[next];
                    holders.insert(value, member);
                    free = self.0[member].replace(value);
                    next = wanting;
                }
            }
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::algebra::testing::seeded;
    use crate::constraint::ValueList;

    fn sparse_domains() -> impl Strategy<Value = Vec<u64>> {
        prop::collection::vec(
            (0..256u64, 0..256u64, 0..8u32).prop_map(|(a, b, value)| a & b | 1u64 << value),
            7,
        )
    }

    proptest! {
            #![proptest_config(seeded(300))]
            #[test]
            fn it_agrees_with_halls_theorem(changes in prop::collection::vec(sparse_domains(), 6)) {
    let mut matching = Matching::default();
    let vars = Vec::from_iter(0..7);
                for of in changes {
                    let values = |some: u64| some.values().fold(0u64, |all, var| all | of[var]);
                    let wanted = (1..128u64).all(|some| values(some).count_ones() >= some.count_ones());
                    let domains = Domains { of, scale: ValueList::new((1..=8).collect()) };
                    prop_assert_eq!(matching.mend(&vars, &domains, &Budget::unlimited()), Ok(wanted));
                }
            }
        }
}
