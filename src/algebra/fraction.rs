//! Quotients of polynomials, in lowest terms.

use std::cmp::Ordering;
use std::ops::Neg;

use num_bigint::BigInt;
use num_traits::Signed;

use super::{MathError, Poly, Result, Symbol};
use crate::budget::Budget;

/// A fraction's two parts share no factor, and its denominator leads with a positive coefficient. So equal fractions
/// have equal parts.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Fraction {
    numerator: Poly,
    denominator: Poly,
}

impl Fraction {
    pub fn new(numerator: Poly, denominator: Poly, budget: &Budget) -> Result<Self> {
        let [numerator, denominator] = cancel(&numerator, &denominator, budget)?;
        Self::of_coprime(numerator, denominator)
    }

    /// Makes a fraction of two polynomials that are known to share no factor.
    pub fn of_coprime(numerator: Poly, denominator: Poly) -> Result<Self> {
        if denominator.is_zero() {
            Err(MathError::DivisionByZero)
        } else if numerator.is_zero() {
            Ok(Self::int(0))
        } else if denominator.leads_negative() {
            Ok(Self { numerator: -numerator, denominator: -denominator })
        } else {
            Ok(Self { numerator, denominator })
        }
    }

    pub fn int(n: impl Into<BigInt>) -> Self {
        Poly::int(n).into()
    }

    /// Returns the root of a linear polynomial in k with content 1.
    pub fn root_of_linear(linear: &Poly) -> Result<Self> {
        Self::of_coprime(Poly::int(-linear.constant_term()), linear.derivative(&Symbol::K))
    }

    pub fn numerator(&self) -> &Poly {
        &self.numerator
    }

    pub fn denominator(&self) -> &Poly {
        &self.denominator
    }

    pub fn as_poly(&self) -> Option<&Poly> {
        self.denominator.is_one().then_some(&self.numerator)
    }

    /// Returns the numerator and the denominator of a number, or else fails. `purpose` says what needed a number.
    pub fn numbers(&self, purpose: &'static str) -> Result<[BigInt; 2]> {
        let (numerator, denominator) =
            self.numerator.as_int().zip(self.denominator.as_int()).ok_or(MathError::NotANumber(purpose))?;
        Ok([numerator, denominator])
    }

    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    pub fn is_number(&self) -> bool {
        self.numerator.degree() == 0 && self.denominator.degree() == 0
    }

    /// Returns how a number compares with 0.
    pub fn sign(&self, purpose: &'static str) -> Result<Ordering> {
        let [numerator, _] = self.numbers(purpose)?;
        Ok(numerator.cmp(&BigInt::ZERO))
    }

    /// Adds by Henrici's method, in which only the factor that the denominators share is looked for again.
    pub fn plus(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let shared = gcd(&self.denominator, &other.denominator, budget)?;
        let ours = divided(&self.denominator, &shared, budget)?;
        let theirs = divided(&other.denominator, &shared, budget)?;
        let mut sum = self.numerator.times(&theirs, budget)?;
        sum += &other.numerator.times(&ours, budget)?;
        let [numerator, shared] = cancel(&sum, &shared, budget)?;
        Self::of_coprime(numerator, ours.times(&theirs, budget)?.times(&shared, budget)?)
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let [our_numerator, their_denominator] = cancel(&self.numerator, &other.denominator, budget)?;
        let [their_numerator, our_denominator] = cancel(&other.numerator, &self.denominator, budget)?;
        let numerator = our_numerator.times(&their_numerator, budget)?;
        Self::of_coprime(numerator, our_denominator.times(&their_denominator, budget)?)
    }

    pub fn over(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.times(&other.reciprocal()?, budget)
    }

    pub fn reciprocal(&self) -> Result<Self> {
        Self::of_coprime(self.denominator.clone(), self.numerator.clone())
    }

    pub fn pow(&self, exponent: &BigInt, budget: &Budget) -> Result<Self> {
        if exponent.is_negative() {
            return self.reciprocal()?.pow(&exponent.abs(), budget);
        }
        Self::of_coprime(self.numerator.pow(exponent, budget)?, self.denominator.pow(exponent, budget)?)
    }

    /// Returns the greatest common divisor of the numerators over the least common multiple of the denominators.
    pub fn gcd(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let [ours, _] = cancel(&self.denominator, &other.denominator, budget)?;
        Self::of_coprime(
            self.numerator.gcd(&other.numerator, budget)?,
            ours.times(&other.denominator, budget)?,
        )
    }

    /// Returns the remainder of long division in the divisor's first symbol, which the denominator does not have.
    pub fn remainder(&self, divisor: &Poly, budget: &Budget) -> Result<Self> {
        let Some(symbol) = divisor.symbols().pop_first() else { return Ok(Self::int(0)) };
        // Each step divides by the leading coefficient, so that power of it keeps every coefficient whole.
        let steps = (self.numerator.degree_in(&symbol) + 1).saturating_sub(divisor.degree_in(&symbol));
        let scale = divisor.leading_in(&symbol).pow(&steps.into(), budget)?;
        let (_, remainder) = self.numerator.times(&scale, budget)?.divided(divisor, budget)?;
        Self::new(remainder, self.denominator.times(&scale, budget)?, budget)
    }

    pub fn derivative(&self, symbol: &Symbol, budget: &Budget) -> Result<Self> {
        let mut numerator = self.numerator.derivative(symbol).times(&self.denominator, budget)?;
        numerator -= &self.denominator.derivative(symbol).times(&self.numerator, budget)?;
        Self::new(numerator, self.denominator.times(&self.denominator, budget)?, budget)
    }

    /// Puts `x` in place of the symbol.
    pub fn substituted(&self, symbol: &Symbol, x: &Self, budget: &Budget) -> Result<Self> {
        let numerator = value_at(&self.numerator, symbol, x, budget)?;
        numerator.over(&value_at(&self.denominator, symbol, x, budget)?, budget)
    }
}

/// Works out P(p / q) as Σ cᵢ pⁱ qᵈ⁻ⁱ over qᵈ, so that nothing is cancelled until the end.
fn value_at(poly: &Poly, symbol: &Symbol, x: &Fraction, budget: &Budget) -> Result<Fraction> {
    if let Some(x) = x.as_poly() {
        return Ok(poly.substituted(symbol, x, budget)?.into());
    }
    let mut coefficients = poly.by_power_of(symbol);
    let mut scale = Poly::one();
    let mut above = poly.degree_in(symbol);
    let denominator = x.denominator.pow(&above.into(), budget)?;
    for (&exponent, coefficient) in coefficients.iter_mut().rev() {
        scale = scale.times(&x.denominator.pow(&(above - exponent).into(), budget)?, budget)?;
        *coefficient = coefficient.times(&scale, budget)?;
        above = exponent;
    }
    Fraction::new(Poly::series(coefficients, &x.numerator, budget)?, denominator, budget)
}

/// Divides both by their greatest common divisor.
fn cancel(a: &Poly, b: &Poly, budget: &Budget) -> Result<[Poly; 2]> {
    let shared = gcd(a, b, budget)?;
    Ok([divided(a, &shared, budget)?, divided(b, &shared, budget)?])
}

fn gcd(a: &Poly, b: &Poly, budget: &Budget) -> Result<Poly> {
    if a.is_one() || b.is_one() { Ok(Poly::one()) } else { a.gcd(b, budget) }
}

fn divided(multiple: &Poly, divisor: &Poly, budget: &Budget) -> Result<Poly> {
    if divisor.is_one() { Ok(multiple.clone()) } else { Ok(multiple.divided(divisor, budget)?.0) }
}

impl From<Poly> for Fraction {
    fn from(numerator: Poly) -> Self {
        Self { numerator, denominator: Poly::one() }
    }
}

impl Neg for Fraction {
    type Output = Self;

    fn neg(self) -> Self {
        Self { numerator: -self.numerator, ..self }
    }
}
