//! Polynomials with rational coefficients, as other programs get and give them.

use std::collections::BTreeSet;
use std::fmt;
use std::hash::{Hash, Hasher};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::Error;
use crate::algebra::{Fraction, Limit, MathError, Poly, Powers, Symbol};
use crate::budget::Budget;
use crate::document::{Bare, Math, Printer};
use crate::render;

/// A rational number is in its lowest terms, and its denominator is positive.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Rational {
    numerator: BigInt,
    denominator: BigInt,
}

impl Rational {
    /// Divides. It is an error where the denominator is 0.
    pub fn new(numerator: BigInt, denominator: BigInt) -> Result<Self, Error> {
        if denominator.is_zero() {
            return Err(Error::of_math(MathError::DivisionByZero));
        }
        Ok(Self::reduced(numerator, denominator))
    }

    fn reduced(numerator: BigInt, denominator: BigInt) -> Self {
        if denominator.is_one() {
            return numerator.into();
        }
        let shared = numerator.gcd(&denominator) * denominator.signum();
        Self { numerator: numerator / &shared, denominator: denominator / shared }
    }

    /// Returns the numerator.
    pub fn numerator(&self) -> &BigInt {
        &self.numerator
    }

    /// Returns the denominator, which is 1 for a whole number.
    pub fn denominator(&self) -> &BigInt {
        &self.denominator
    }
}

impl From<BigInt> for Rational {
    fn from(numerator: BigInt) -> Self {
        Self { numerator, denominator: BigInt::one() }
    }
}

/// A polynomial has rational coefficients. It displays in ekd's notation.
///
/// It is a polynomial in some symbols, not all of which need occur in it. They have no bearing on equality.
#[derive(Debug, Clone)]
pub struct Polynomial {
    /// Its denominator is a number.
    pub(super) fraction: Fraction,
    pub(super) symbols: BTreeSet<Symbol>,
}

impl Polynomial {
    pub(super) fn of(fraction: Fraction) -> Self {
        Self { symbols: fraction.numerator().symbols(), fraction }
    }

    /// Makes a polynomial from what [`symbols`](Self::symbols) and [`terms`](Self::terms) give.
    pub fn from_terms(symbols: &[String], terms: &[(Vec<usize>, Rational)]) -> Result<Self, Error> {
        let symbols: Vec<Symbol> = symbols.iter().map(|name| symbol(name)).collect();
        let denominator = terms.iter().fold(BigInt::one(), |all, (_, number)| all.lcm(&number.denominator));
        let mut whole_terms = Vec::new();
        for (exponents, number) in terms {
            if exponents.len() != symbols.len() {
                return Err(Error::new("each term needs one exponent for each symbol"));
            }
            let mut powers = Powers::default();
            for (symbol, &exponent) in symbols.iter().zip(exponents) {
                Limit::DEGREE.check(exponent).map_err(Error::of_math)?;
                powers = powers.times(&Powers::of(symbol.clone(), exponent));
            }
            whole_terms.push((powers, &number.numerator * (&denominator / &number.denominator)));
        }
        let fraction =
            Fraction::new(Poly::from_terms(whole_terms), Poly::int(denominator), &Budget::unlimited());
        Ok(Self { fraction: fraction.map_err(Error::of_math)?, symbols: symbols.into_iter().collect() })
    }

    /// Returns the names of its symbols, in ekd's order.
    pub fn symbols(&self) -> Vec<&str> {
        self.symbols.iter().map(Symbol::name).collect()
    }

    /// Returns each term that is not 0, as its exponent of each symbol and its coefficient.
    pub fn terms(&self) -> Vec<(Vec<usize>, Rational)> {
        let exponents = |powers: Powers| self.symbols.iter().map(|symbol| powers.exponent(symbol)).collect();
        let terms = self.fraction.numerator().terms();
        terms.map(|(powers, whole)| (exponents(powers), self.coefficient(whole))).collect()
    }

    /// Returns its coefficients from the lowest degree up, unless it is in several symbols.
    pub fn coefficients(&self) -> Option<Vec<Rational>> {
        let whole = self.fraction.numerator().in_one_symbol().filter(|_| self.symbols.len() <= 1)?;
        Some(whole.iter().map(|whole| self.coefficient(whole)).collect())
    }

    /// Returns the highest degree of a term, which is 0 for any number.
    pub fn degree(&self) -> usize {
        self.fraction.numerator().degree()
    }

    /// Returns it as a number, if no symbol occurs in it.
    pub fn as_number(&self) -> Option<Rational> {
        self.fraction.numerator().as_int().map(|whole| self.coefficient(&whole))
    }

    /// Returns it as LaTeX mathematics, with no dollar signs.
    pub fn to_latex(&self) -> String {
        render::latex::formula(&self.math(), &Budget::unlimited()).unwrap_or_default()
    }

    fn coefficient(&self, whole: &BigInt) -> Rational {
        Rational::reduced(whole.clone(), self.fraction.denominator().constant_term().clone())
    }

    fn math(&self) -> Math {
        let printer = Printer { naming: &Bare, budget: &Budget::unlimited() };
        printer.fraction(&self.fraction).unwrap_or_else(|error| Math::Text(error.to_string().into()))
    }
}

pub(super) fn symbol(name: &str) -> Symbol {
    if name == Symbol::K.name() { Symbol::K } else { Symbol::Named(name.into()) }
}

impl TryFrom<Rational> for Polynomial {
    type Error = Error;

    /// It is an error where the number has more digits than ekd works with.
    fn try_from(number: Rational) -> Result<Self, Error> {
        Self::from_terms(&[], &[(Vec::new(), number)])
    }
}

impl PartialEq for Polynomial {
    fn eq(&self, other: &Self) -> bool {
        self.fraction == other.fraction
    }
}

impl Eq for Polynomial {}

impl Hash for Polynomial {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fraction.hash(state);
    }
}

impl fmt::Display for Polynomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.math().text())
    }
}
