use smallvec::SmallVec;

use super::{ValueSet, Var};

/// An extended Kronecker delta is 1 where all its variables are equal and their value is in the set.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ekd {
    /// It has at least one variable. They stay as written, in any order and perhaps repeated, until
    /// [`Ekd::tidy`].
    pub vars: SmallVec<[Var; 2]>,
    pub set: Option<ValueSet>,
}

impl Ekd {
    pub fn new(vars: impl IntoIterator<Item = Var>, set: Option<ValueSet>) -> Self {
        Self { vars: vars.into_iter().collect(), set }
    }

    /// Returns the same EKD with its variables sorted and each kept once.
    pub fn tidy(mut self) -> Self {
        self.vars.sort_unstable();
        self.vars.dedup();
        self
    }

    /// Returns the two variables, if this is `δ a b`.
    pub fn as_pair(&self) -> Option<&[Var; 2]> {
        self.vars.as_array().filter(|_| self.set.is_none())
    }

    /// Tells whether the rule "empty set" makes it 0.
    pub fn is_zero(&self) -> bool {
        self.set.as_ref().is_some_and(ValueSet::is_empty)
    }

    /// Tells whether the rule "lone variable" makes it 1.
    pub fn is_one(&self) -> bool {
        self.set.is_none() && self.vars.windows(2).all(|pair| pair[0] == pair[1])
    }

    /// Returns a variable that both have, which lets the rule "merge" apply.
    pub fn shared_variable<'a>(&'a self, other: &Self) -> Option<&'a Var> {
        self.vars.iter().find(|var| other.vars.contains(var))
    }

    /// Tells whether the rule "same single value" applies.
    pub fn has_same_single_value(&self, other: &Self) -> bool {
        self.set.as_ref().is_some_and(ValueSet::is_single) && self.set == other.set
    }

    /// Returns the product of two EKDs that share a variable or a single value.
    pub fn merge(&self, other: &Self) -> Self {
        Self::merge_all(&[self, other])
    }

    /// Applies the rule "merge": the variables are united and the sets intersected.
    pub fn merge_all(ekds: &[&Self]) -> Self {
        let set = ekds.iter().filter_map(|ekd| ekd.set.clone()).reduce(|all, set| all.intersect(&set));
        Self::new(ekds.iter().flat_map(|ekd| ekd.vars.iter().cloned()), set).tidy()
    }
}
