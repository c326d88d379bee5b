//! Builds the math trees of quotients, square roots and decimals.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::Signed;

use super::printer::Printer;
use super::tree::{Binding, Call, Math, Operator, Summand};
use crate::algebra::{Expr, Fraction, Poly, Result, Sign, Surd};

impl Math {
    /// Returns one over the other. A lone minus sign goes in front of the whole.
    pub fn quotient(numerator: Self, denominator: Self) -> Self {
        if let Self::Sum(terms) = &numerator
            && let [Summand { sign: Sign::Minus, math, .. }] = &terms[..]
        {
            return Self::sum([(Sign::Minus, Self::quotient(math.clone(), denominator))]);
        }
        Self::infix(numerator.held_as(Binding::Product), Operator::Over, denominator.held_as(Binding::Factor))
    }

    /// Tells whether it is a whole number, a decimal or a fraction of whole numbers, with any sign.
    pub fn is_number(&self) -> bool {
        match self {
            Self::Sum(terms) => matches!(&terms[..], [only] if only.math.is_number()),
            Self::Chain(chain) => {
                matches!(
                    (&chain.first, &chain.rest[..]),
                    (Self::Number(_), [(Operator::Over, Self::Number(_))])
                )
            }
            other => matches!(other, Self::Number(_)),
        }
    }

    /// Returns a square root. `function` is how its call is spelt.
    pub fn root(function: &str, radicand: Self) -> Self {
        Self::Root(Arc::new(Call { function: function.into(), arguments: vec![radicand] }))
    }

    /// Returns the number `digits / 10^places`, with that many places after its point.
    pub fn decimal(digits: &BigInt, places: u32) -> Self {
        let mut text = digits.magnitude().to_string();
        let places = places as usize;
        if places > 0 {
            text.insert_str(0, &"0".repeat((places + 1).saturating_sub(text.len())));
            text.insert(text.len() - places, '.');
        }
        let size = Self::Number(text.into());
        if digits.is_negative() { Self::sum([(Sign::Minus, size)]) } else { size }
    }
}

impl Printer<'_> {
    pub fn polynomial(&self, poly: &Poly) -> Result<Math> {
        self.math(&Expr::poly(poly.clone()))
    }

    pub fn fraction(&self, fraction: &Fraction) -> Result<Math> {
        self.over(self.polynomial(fraction.numerator())?, fraction.denominator())
    }

    /// Writes `(a + b Sqrt(m)) / d`.
    pub fn surd(&self, surd: &Surd) -> Result<Math> {
        let Some(radical) = surd.radical() else { return self.fraction(surd.rational()) };
        let [a, b, denominator] = surd.over_one_denominator(self.budget)?;
        let root = Math::root(&self.function("Sqrt"), Math::integer(&radical.radicand));
        let (sign, size) = if b.leads_negative() { (Sign::Minus, -b) } else { (Sign::Plus, b) };
        let multiple = match size.is_one() {
            true => root,
            false => Math::Product([self.polynomial(&size)?.held_as(Binding::Product), root].into()),
        };
        let mut terms = match self.polynomial(&a)? {
            _ if a.is_zero() => Vec::new(),
            Math::Sum(terms) => terms.iter().map(|term| (term.sign, term.math.clone())).collect(),
            only => vec![(Sign::Plus, only)],
        };
        let numerator = if terms.is_empty() && sign == Sign::Plus {
            multiple
        } else {
            terms.push((sign, multiple));
            Math::sum(terms)
        };
        self.over(numerator, &denominator)
    }

    pub fn over(&self, numerator: Math, denominator: &Poly) -> Result<Math> {
        if denominator.is_one() {
            return Ok(numerator);
        }
        Ok(Math::quotient(numerator, self.polynomial(denominator)?))
    }
}
