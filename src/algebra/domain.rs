use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Limit, MathError, Poly, Result, ValueSet};
use crate::budget::Budget;

/// A domain holds the values that variables range over.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub enum Domain {
    /// The values are 1..k, for any k from the largest value named upward.
    #[default]
    Symbolic,
    /// The values are 1..k, for this k ≥ 0.
    UpTo(BigInt),
    /// The values are these integers.
    Scale(ValueSet),
}

impl Domain {
    pub fn up_to(k: impl Into<BigInt>) -> Self {
        Self::UpTo(k.into())
    }

    /// Returns k, where it is a number.
    pub fn size(&self) -> Option<BigInt> {
        match self {
            Self::Symbolic => None,
            Self::UpTo(k) => Some(k.clone()),
            Self::Scale(values) => Some(values.len().into()),
        }
    }

    /// Returns the number of values.
    pub fn k(&self) -> Poly {
        self.size().map_or_else(Poly::k, Poly::int)
    }

    /// Returns every number that a variable can take and a set can name.
    pub fn nameable(&self) -> ValueSet {
        match self {
            Self::Symbolic => ValueSet::range(1, i64::MAX),
            Self::UpTo(k) => ValueSet::range(1, k.to_i64().unwrap_or(i64::MAX)),
            Self::Scale(values) => values.clone(),
        }
    }

    /// Returns the polynomial at k, where k is a number.
    pub fn fix_k(&self, poly: Poly, budget: &Budget) -> Result<Poly> {
        match self.size() {
            Some(k) if poly.holds_k() => poly.at(&k, budget),
            _ => Ok(poly),
        }
    }

    /// Returns how many values of the set a variable can take.
    pub fn how_many_of(&self, set: &ValueSet) -> Result<Poly> {
        match set.symbols() {
            [name, ..] => Err(MathError::UnknownValue(name.clone())),
            [] => Ok(Poly::int(set.intersect(&self.nameable()).len())),
        }
    }

    /// Returns the values one by one, ascending. `purpose` says in an error what needed them.
    pub fn listed(&self, purpose: &'static str) -> Result<Vec<i64>> {
        Limit::LISTED_VALUES.check(self.size().ok_or(MathError::NeedsNumber(purpose))?)?;
        Ok(self.nameable().ints().collect())
    }
}
