//! How a bound on the order of a recurrence passes through arithmetic.

/// This is what is known of a number that depends on n, and perhaps on the names of ranges.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Growth {
    /// It is a polynomial of at most this degree.
    Polynomial(u64),
    /// It is a sum of at most so many powers of bases other than 0, each times a polynomial of at most this degree.
    Powers { bases: u64, degree: u64 },
    /// It obeys a recurrence in n with constant coefficients, of at most this order.
    Recurrent(u64),
}

use Growth::{Polynomial, Powers, Recurrent};

impl Growth {
    pub const CONSTANT: Self = Polynomial(0);
    pub const GEOMETRIC: Self = Powers { bases: 1, degree: 0 };

    pub fn order(self) -> u64 {
        match self {
            Polynomial(degree) => degree.saturating_add(1),
            Powers { bases, degree } => bases.saturating_mul(degree.saturating_add(1)),
            Recurrent(order) => order,
        }
    }

    /// Returns how many bases it has, and its degree.
    fn as_powers(self) -> Option<(u64, u64)> {
        match self {
            Polynomial(degree) => Some((1, degree)),
            Powers { bases, degree } => Some((bases, degree)),
            Recurrent(_) => None,
        }
    }

    pub fn plus(self, other: Self) -> Self {
        match (self, other, self.as_powers().zip(other.as_powers())) {
            (Polynomial(a), Polynomial(b), _) => Polynomial(a.max(b)),
            (.., Some((a, b))) => Powers { bases: a.0.saturating_add(b.0), degree: a.1.max(b.1) },
            _ => Recurrent(self.order().saturating_add(other.order())),
        }
    }

    pub fn times(self, other: Self) -> Self {
        match (self, other, self.as_powers().zip(other.as_powers())) {
            (Polynomial(a), Polynomial(b), _) => Polynomial(a.saturating_add(b)),
            (.., Some((a, b))) => Powers { bases: a.0.saturating_mul(b.0), degree: a.1.saturating_add(b.1) },
            _ => Recurrent(self.order().saturating_mul(other.order())),
        }
    }

    pub fn power(self, exponent: u64) -> Self {
        match self {
            Polynomial(degree) => Polynomial(degree.saturating_mul(exponent)),
            Powers { bases, degree } => {
                Powers { bases: monomials(bases, exponent), degree: degree.saturating_mul(exponent) }
            }
            Recurrent(order) => Recurrent(monomials(order, exponent)),
        }
    }

    /// Returns the growth of a polynomial of this degree in it.
    pub fn in_polynomial(self, degree: u64) -> Self {
        self.plus(Self::CONSTANT).power(degree)
    }

    /// Returns the growth of its sum over a range with affine ends, which is a difference of two antidifferences.
    pub fn summed(self) -> Option<Self> {
        match self {
            Polynomial(degree) => Some(Polynomial(degree.saturating_add(1))),
            Powers { bases, degree } => {
                Some(Powers { bases: bases.saturating_mul(2), degree: degree.saturating_add(1) })
            }
            Recurrent(_) => None,
        }
    }
}

/// Returns the number of monomials of a degree in so many unknowns, or the largest number there is.
fn monomials(unknowns: u64, degree: u64) -> u64 {
    let others = unknowns.saturating_sub(1);
    let mut count = 1u64;
    for step in 1..=others.min(degree) {
        let Some(product) = count.checked_mul(others.max(degree).saturating_add(step)) else {
            return u64::MAX;
        };
        count = product / step;
    }
    count
}
