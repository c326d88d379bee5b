use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{DisjointSets, Ekd};

/// A product of EKDs to which no rule applies. Two terms are equal exactly when they are the same function.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Term(Vec<Arc<Ekd>>);

impl Term {
    pub fn one() -> Self {
        Self::default()
    }

    /// The product of any EKDs, or `None` where it is 0.
    pub fn product(ekds: impl IntoIterator<Item = Ekd>) -> Option<Self> {
        let mut ekds: Vec<Ekd> = ekds.into_iter().collect();
        // Merging can leave a single value, but joining by a single value shares no further variable.
        ekds = merged(ekds, |ekd| ekd.vars.iter().cloned().collect());
        ekds = merged(ekds, |ekd| ekd.set.iter().filter(|set| set.is_single()).cloned().collect());
        ekds.retain(|ekd| !ekd.is_one());
        ekds.sort_unstable();
        (!ekds.iter().any(Ekd::is_zero)).then(|| Self(ekds.into_iter().map(Arc::new).collect()))
    }

    /// In the order of their first variables.
    pub fn ekds(&self) -> impl ExactSizeIterator<Item = &Ekd> {
        self.0.iter().map(Arc::as_ref)
    }

    /// The product, or `None` where it is 0.
    pub fn times(&self, other: &Self) -> Option<Self> {
        let mut product = self.clone();
        other.0.iter().try_for_each(|ekd| product.absorb(ekd.clone()))?;
        Some(product)
    }

    fn absorb(&mut self, ekd: Arc<Ekd>) -> Option<()> {
        let mut merged = ekd.clone();
        let shares = |ours: &mut Arc<Ekd>| ekd.vars.iter().any(|var| ours.vars.binary_search(var).is_ok());
        for ours in self.0.extract_if(.., shares) {
            merged = Arc::new(merged.merge(&ours));
        }
        if let Some(at) = self.0.iter().position(|ours| merged.has_same_single_value(ours)) {
            merged = Arc::new(merged.merge(&self.0.remove(at)));
        }
        if merged.is_zero() {
            return None;
        }
        if !merged.is_one() {
            let at = self.0.partition_point(|ours| ours.vars[0] < merged.vars[0]);
            self.0.insert(at, merged);
        }
        Some(())
    }

    /// How many conditions the term sets.
    pub(super) fn rank(&self) -> usize {
        self.ekds().map(|ekd| ekd.vars.len() - 1 + usize::from(ekd.set.is_some())).sum()
    }
}

/// Merges the EKDs that have a key in common, each group at once so that a long product takes linear time.
fn merged<K: Eq + Hash>(ekds: Vec<Ekd>, keys: impl Fn(&Ekd) -> Vec<K>) -> Vec<Ekd> {
    if ekds.len() < 2 {
        return ekds.into_iter().map(Ekd::tidy).collect();
    }
    let (mut groups, mut holders) = (DisjointSets::new(ekds.len()), FxHashMap::default());
    for (i, ekd) in ekds.iter().enumerate() {
        keys(ekd).into_iter().for_each(|key| groups.unite(i, *holders.entry(key).or_insert(i)));
    }
    let mut members = vec![Vec::new(); ekds.len()];
    ekds.iter().enumerate().for_each(|(i, ekd)| members[groups.find(i)].push(ekd));
    members.iter().filter(|group| !group.is_empty()).map(|group| Ekd::merge_all(group)).collect()
}
