//! What a step says after the name of its rule.

use super::grounds::Grounds;
use crate::algebra::{Domain, Expr, Fraction, Poly, Result, Var};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Detail {
    None,
    /// The words have their mathematics between dollar signs.
    Words(&'static str),
    Function(&'static str),
    Shared(Var),
    SummedOut(Vec<Var>),
    /// The first variable takes the place of the second.
    Renamed([Var; 2]),
    /// The later of two graphs becomes the earlier where, in each pair, the first name takes the place of the second.
    /// The coefficients come with their total where that is not plain at sight.
    Collected {
        renaming: Vec<[Var; 2]>,
        coefficients: Option<[Expr; 2]>,
    },
    Edge([Var; 2]),
    /// The graph that is split at this edge stands after a minus sign, and its two terms get no brackets.
    EdgeAfterMinus([Var; 2]),
    /// The vertices are in the order in which they are counted, each with the number of colours that it must avoid.
    Choices(Vec<(Var, usize)>, Domain),
    /// These are choices of which some hold only once the vertices before them are gone.
    ChoicesInTurn(Vec<(Var, usize)>, Domain),
    /// The formula is in n and k, between dollar signs, and n is this number.
    Formula(&'static str, usize, Domain),
    SubsetSize(usize),
    Grounds(Grounds),
    /// A polynomial is 0 where this power of k has these values.
    Roots(usize, Vec<Fraction>),
    /// School methods do not find these factors.
    Unreached(Vec<Poly>),
}

impl Detail {
    /// Returns the roots that the factors of the lowest degree show, which may be those of a power of k.
    pub(super) fn roots<'a>(factors: impl Iterator<Item = &'a Poly> + Clone) -> Result<Self> {
        let Some(exponent) = factors.clone().map(Poly::degree).filter(|&degree| degree > 0).min() else {
            return Ok(Self::None);
        };
        let mut roots = Vec::new();
        for factor in factors.filter(|factor| factor.degree() == exponent && !factor.has_symbols()) {
            let in_k = Vec::from_iter(factor.terms().filter(|(powers, _)| powers.degree() > 0));
            if let [(_, leading)] = in_k[..] {
                roots.push(Fraction::root_of_linear(&Poly::new(
                    [factor.constant_term(), leading].map(Clone::clone),
                ))?);
            }
        }
        Ok(if roots.is_empty() { Self::None } else { Self::Roots(exponent, roots) })
    }

    /// Returns what one step says for two places.
    pub(super) fn and(self, other: &Self) -> Self {
        match (self, other) {
            (ours, theirs) if ours == *theirs => ours,
            (Self::Grounds(ours), Self::Grounds(theirs)) => Self::Grounds(ours.and(theirs)),
            _ => Self::None,
        }
    }
}
