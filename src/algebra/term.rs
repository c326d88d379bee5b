use std::borrow::Cow;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{DisjointSets, Ekd, Var};

/// A term is a product of EKDs to which no rule applies. Two terms are equal exactly when they are the same function.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Term(Vec<SharedEkd>);

/// Many terms hold this EKD. It has a hash and a signature that settle most comparisons without reading it.
#[derive(Debug, Clone, PartialEq, Eq)]
struct SharedEkd {
    hash: u32,
    /// Each variable sets a bit. Two variables may have the same one.
    signature: u32,
    ekd: Arc<Ekd>,
}

impl SharedEkd {
    fn new(ekd: Ekd) -> Self {
        let signature = ekd.vars.iter().fold(0, |bits, var| bits | 1 << (FxBuildHasher.hash_one(var) % 32));
        Self { hash: FxBuildHasher.hash_one(&ekd) as u32, signature, ekd: Arc::new(ekd) }
    }

    fn has(&self, var: &Var) -> bool {
        self.ekd.vars.binary_search(var).is_ok()
    }

    fn meets(&self, other: &Self) -> bool {
        self.signature & other.signature != 0 && other.ekd.vars.iter().any(|var| self.has(var))
    }

    fn implies(&self, other: &Self) -> bool {
        let is_within = |theirs| self.ekd.set.as_ref().is_some_and(|ours| ours.subtract(theirs).is_empty());
        other.signature & !self.signature == 0
            && other.ekd.vars.iter().all(|var| self.has(var))
            && other.ekd.set.as_ref().is_none_or(is_within)
    }
}

impl Hash for SharedEkd {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.hash);
    }
}

impl Term {
    pub fn one() -> Self {
        Self::default()
    }

    /// Returns the product of any EKDs, or `None` where it is 0.
    pub fn product(ekds: impl IntoIterator<Item = Ekd>) -> Option<Self> {
        let mut ekds: Vec<Ekd> = ekds.into_iter().collect();
        // Merging can leave a single value, but joining by a single value shares no further variable.
        ekds = merged(ekds, |ekd| ekd.vars.iter().cloned().collect());
        ekds = merged(ekds, |ekd| ekd.set.iter().filter(|set| set.is_single()).cloned().collect());
        ekds.retain(|ekd| !ekd.is_one());
        ekds.sort_unstable();
        (!ekds.iter().any(Ekd::is_zero)).then(|| Self(ekds.into_iter().map(SharedEkd::new).collect()))
    }

    /// Returns the term's EKDs, in the order of their first variables.
    pub fn ekds(&self) -> impl ExactSizeIterator<Item = &Ekd> + Clone {
        self.0.iter().map(|shared| &*shared.ekd)
    }

    /// Returns the product, or `None` where it is 0.
    pub fn times(&self, other: &Self) -> Option<Self> {
        let mut product = Self(Vec::with_capacity(self.0.len() + other.0.len()));
        product.0.extend_from_slice(&self.0);
        for shared in &other.0 {
            product.absorb(shared)?;
        }
        Some(product)
    }

    /// Tells whether multiplying by `other` changes nothing.
    pub(super) fn implies(&self, other: &Self) -> bool {
        other.0.iter().all(|theirs| self.0.iter().any(|ours| ours.implies(theirs)))
    }

    fn absorb(&mut self, new: &SharedEkd) -> Option<()> {
        let mut merged = Cow::Borrowed(&*new.ekd);
        for ours in self.0.extract_if(.., |ours| ours.meets(new)) {
            merged = Cow::Owned(merged.merge(&ours.ekd));
        }
        if let Some(at) = self.0.iter().position(|ours| merged.has_same_single_value(&ours.ekd)) {
            merged = Cow::Owned(merged.merge(&self.0.remove(at).ekd));
        }
        if merged.is_zero() {
            return None;
        }
        let at = self.0.partition_point(|ours| ours.ekd.vars[0] < merged.vars[0]);
        let merged = match merged {
            Cow::Borrowed(_) => new.clone(),
            Cow::Owned(ekd) => SharedEkd::new(ekd),
        };
        self.0.insert(at, merged);
        Some(())
    }

    /// Returns how many conditions the term sets.
    pub(super) fn rank(&self) -> usize {
        self.ekds().map(|ekd| ekd.vars.len() - 1 + usize::from(ekd.set.is_some())).sum()
    }
}

/// Merges the EKDs that have a key in common, each group at once so that a long product takes linear time.
fn merged<K: Eq + Hash>(ekds: Vec<Ekd>, keys: impl Fn(&Ekd) -> Vec<K>) -> Vec<Ekd> {
    if ekds.len() < 2 {
        return ekds.into_iter().map(Ekd::tidy).collect();
    }
    let mut groups = DisjointSets::new(ekds.len());
    let mut holders = FxHashMap::default();
    for (i, ekd) in ekds.iter().enumerate() {
        for key in keys(ekd) {
            groups.unite(i, *holders.entry(key).or_insert(i));
        }
    }
    let mut members = vec![Vec::new(); ekds.len()];
    for (i, ekd) in ekds.iter().enumerate() {
        members[groups.find(i)].push(ekd);
    }
    members.iter().filter(|group| !group.is_empty()).map(|group| Ekd::merge_all(group)).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::subsequence;

    use super::*;
    use crate::algebra::ValueSet;
    use crate::algebra::testing::seeded;

    // More variables than a signature has bits.
    fn ekds(most: usize) -> impl Strategy<Value = Vec<Ekd>> {
        let set = prop::option::weighted(0.2, subsequence(vec![1, 2, 3], 1..=3).prop_map(ValueSet::of));
        let vars = prop::collection::vec((1..50u64).prop_map(Var::Sigma), 1..=3);
        prop::collection::vec((vars, set).prop_map(|(vars, set)| Ekd::new(vars, set)), 0..most)
    }

    proptest! {
        #![proptest_config(seeded(1000))]
        #[test]
        fn multiplying_two_terms_is_merging_all_their_ekds(ours in ekds(30), theirs in ekds(4)) {
            if let (Some(a), Some(b)) = (Term::product(ours.clone()), Term::product(theirs.clone())) {
                let product = Term::product(ours.into_iter().chain(theirs));
                prop_assert_eq!(a.implies(&b), product.as_ref() == Some(&a));
                prop_assert_eq!(a.times(&b), product);
            }
        }
    }
}
