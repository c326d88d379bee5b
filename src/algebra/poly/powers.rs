//! Symbols, and products of their powers.

use std::cmp::{Ordering, Reverse};
use std::sync::Arc;

use smallvec::SmallVec;

use crate::algebra::variable::name_order;

/// A symbol is what a polynomial is in. k comes first, and then the others by name.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Symbol {
    K,
    Named(Arc<str>),
}

impl Symbol {
    /// Returns a symbol that holds the place of something else for a while. No name can be spelt as it is.
    pub fn stand_in(label: impl std::fmt::Display) -> Self {
        Self::Named(format!("`{label}").into())
    }

    pub fn name(&self) -> &str {
        match self {
            Self::K => "k",
            Self::Named(name) => name,
        }
    }
}

impl Ord for Symbol {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Named(a), Self::Named(b)) if !Arc::ptr_eq(a, b) => name_order(a, b),
            _ => (*other == Self::K).cmp(&(*self == Self::K)),
        }
    }
}

impl PartialOrd for Symbol {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// This is a product such as `k^2 v`. Its symbols are in order, and no exponent is 0.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Powers(SmallVec<[(Symbol, usize); 2]>);

impl Powers {
    pub fn of(symbol: Symbol, exponent: usize) -> Self {
        Self((exponent > 0).then_some((symbol, exponent)).into_iter().collect())
    }

    pub fn factors(&self) -> &[(Symbol, usize)] {
        &self.0
    }

    pub fn degree(&self) -> usize {
        self.0.iter().map(|(_, exponent)| exponent).sum()
    }

    pub fn exponent(&self, symbol: &Symbol) -> usize {
        self.0.iter().find(|(own, _)| own == symbol).map_or(0, |(_, exponent)| *exponent)
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = self.0.clone();
        for (symbol, exponent) in &other.0 {
            match product.binary_search_by(|(own, _)| own.cmp(symbol)) {
                Ok(at) => product[at].1 += exponent,
                Err(at) => product.insert(at, (symbol.clone(), *exponent)),
            }
        }
        Self(product)
    }

    /// Returns the greatest common divisor.
    pub fn shared_with(&self, other: &Self) -> Self {
        self.map(|symbol, exponent| exponent.min(other.exponent(symbol)))
    }

    /// Returns the quotient, with 0 for any exponent that would be negative.
    pub fn without(&self, other: &Self) -> Self {
        self.map(|symbol, exponent| exponent.saturating_sub(other.exponent(symbol)))
    }

    /// Gives each symbol a new exponent.
    pub fn map(&self, new: impl Fn(&Symbol, usize) -> usize) -> Self {
        let all = self.0.iter().map(|(symbol, exponent)| (symbol.clone(), new(symbol, *exponent)));
        Self(all.filter(|(_, exponent)| *exponent > 0).collect())
    }
}

/// Products are ordered by the exponent of k, then by that of the next symbol, and so on.
impl Ord for Powers {
    fn cmp(&self, other: &Self) -> Ordering {
        fn rank((symbol, exponent): &(Symbol, usize)) -> (Reverse<&Symbol>, usize) {
            (Reverse(symbol), *exponent)
        }
        self.0.iter().map(rank).cmp(other.0.iter().map(rank))
    }
}

impl PartialOrd for Powers {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
