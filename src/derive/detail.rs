//! What a step says after the name of its rule.

use super::grounds::Grounds;
use crate::algebra::{Domain, Fraction, Poly, Var};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Detail {
    None,
    /// The words have their mathematics between dollar signs.
    Words(&'static str),
    Function(&'static str),
    Shared(Var),
    SummedOut(Vec<Var>),
    /// In each pair, the first variable takes the place of the second.
    Renamed(Vec<[Var; 2]>),
    Edges(Vec<[Var; 2]>),
    /// Each list has the vertices of a graph in the order in which they go, each with its number of neighbours
    /// then.
    Choices(Vec<Vec<(Var, usize)>>, Domain),
    Factor {
        number: usize,
        of: usize,
    },
    SubsetSize(usize),
    Grounds(Grounds),
    Root(Fraction),
    /// School methods do not find these factors.
    Unreached(Vec<Poly>),
}

impl Detail {
    /// Returns what one step says for two places.
    pub(super) fn and(self, other: &Self) -> Self {
        match (self, other) {
            (ours, theirs) if ours == *theirs => ours,
            (Self::Edges(ours), Self::Edges(theirs)) => Self::Edges([&ours[..], theirs].concat()),
            (Self::Choices(ours, over), Self::Choices(theirs, _)) => {
                Self::Choices([&ours[..], theirs].concat(), over)
            }
            (Self::Grounds(ours), Self::Grounds(theirs)) => Self::Grounds(ours.and(theirs)),
            _ => Self::None,
        }
    }
}
