//! Solves a recurrence of order 1, whose coefficient holds n, as a product.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use super::powers::{PowerTerm, shifted};
use super::recurrence::Recurrence;
use crate::algebra::{Fraction, Poly, Powers, Result, Symbol, factorization};
use crate::budget::Budget;

/// Two factorials cancel where they differ in no more than so many factors.
const MOST_CANCELLED: i64 = 12;

/// This is a power times some factorials, each with an exponent that may be negative.
#[derive(Debug, Clone, PartialEq)]
pub struct ProductForm {
    pub power: PowerTerm,
    pub factorials: Vec<(Factorial, i64)>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Factorial {
    /// This is (slope n + offset)!.
    Plain { slope: i64, offset: i64 },
    /// This is the product of n factors, which fall by 1 from the polynomial.
    Falling(Poly),
    /// This is the product of the polynomial's values, from `from` up to n.
    Product { from: u64, factor: Poly },
}

/// Returns the closed form of a recurrence of order 1.
pub fn product_form(recurrence: &Recurrence, budget: &Budget) -> Result<Option<ProductForm>> {
    let ([ratio], [start]) = (&recurrence.coefficients[..], &recurrence.starts[..]) else { return Ok(None) };
    if ratio.is_zero() {
        return Ok(None);
    }
    let n = &recurrence.index;
    let mut factorials = Vec::new();
    for (part, sign) in [(ratio.numerator(), 1), (ratio.denominator(), -1)] {
        for (factor, multiplicity) in factorization(part, budget)?.factors {
            for (factorial, exponent) in factorials_for(&factor, n, recurrence.from) {
                factorials.push((factorial, exponent * sign * multiplicity as i64));
            }
        }
    }
    // What the factorials leave of the ratio and of the first term is a power and its coefficient.
    let mut base = ratio.clone();
    let mut coefficient = start.clone();
    for (factorial, exponent) in &factorials {
        let divide = |whole: &Fraction, part: Poly| {
            whole.over(&Fraction::from(part).pow(&(*exponent).into(), budget)?, budget)
        };
        base = divide(&base, factorial.ratio(n, budget)?)?;
        coefficient = divide(&coefficient, factorial.at(n, recurrence.from, budget)?)?;
    }
    let cancelled = cancel(&mut factorials, n, budget)?;
    let coefficient = coefficient.times(&cancelled, budget)?;
    let power = shifted(coefficient.into(), &base.into(), recurrence.from, budget)?;
    Ok(Some(ProductForm { power, factorials }))
}

/// Returns factorials whose product grows from n - 1 to n by a constant multiple of the factor.
fn factorials_for(factor: &Poly, n: &Symbol, from: u64) -> Vec<(Factorial, i64)> {
    let product = vec![(Factorial::Product { from: from + 1, factor: factor.clone() }, 1)];
    let parts = factor.by_power_of(n);
    let slope = match factor.degree_in(n) {
        0 => return Vec::new(),
        1 => parts[&1].as_int().and_then(|slope| slope.to_i64()).unwrap_or(0),
        _ => return product,
    };
    let rest = parts.get(&0).cloned().unwrap_or_default();
    let rest = if slope < 0 { -rest } else { rest };
    let plain = |slope, offset| Factorial::Plain { slope, offset };
    match (slope.abs(), rest.as_int().map(|offset| offset.to_i32().map(i64::from))) {
        (1, Some(Some(offset))) if from as i64 + offset >= 0 => vec![(plain(1, offset), 1)],
        (2, Some(Some(offset))) if offset.is_odd() && 2 * from as i64 + offset + 1 >= 0 => {
            vec![(plain(2, offset + 1), 1), (plain(1, (offset + 1) / 2), -1)]
        }
        (1, None) if rest.leads_negative() => {
            let mut top = -rest;
            top -= &Poly::one();
            vec![(Factorial::Falling(top), 1)]
        }
        (1, None) => {
            let mut top = rest;
            top += &Poly::symbol(n.clone());
            vec![(Factorial::Falling(top), 1)]
        }
        _ => product,
    }
}

impl Factorial {
    /// Returns slope n + offset.
    pub fn linear(slope: i64, offset: i64, n: &Symbol) -> Poly {
        let mut sum = Poly::monomial(Powers::of(n.clone(), 1), slope.into());
        sum += &Poly::int(offset);
        sum
    }

    /// Returns its value at n over its value at n - 1.
    fn ratio(&self, n: &Symbol, budget: &Budget) -> Result<Poly> {
        match self {
            Self::Plain { slope, offset } => {
                Self::linear(*slope, *offset, n).falling(&(*slope).into(), budget)
            }
            Self::Falling(top) if top.degree_in(n) == 0 => {
                let mut last = top.clone();
                last -= &Self::linear(1, -1, n);
                Ok(last)
            }
            Self::Falling(factor) | Self::Product { factor, .. } => Ok(factor.clone()),
        }
    }

    /// Returns its value at the n of the first term.
    fn at(&self, n: &Symbol, first: u64, budget: &Budget) -> Result<Poly> {
        match self {
            Self::Plain { slope, offset } => {
                let top = BigInt::from(first) * slope + offset;
                Poly::int(top.clone()).falling(&top.abs(), budget)
            }
            Self::Falling(top) => {
                top.substituted(n, &Poly::int(first), budget)?.falling(&first.into(), budget)
            }
            Self::Product { .. } => Ok(Poly::one()),
        }
    }
}

/// Cancels factorials above and below the line that have the same slope, and returns what is left of them.
fn cancel(factorials: &mut Vec<(Factorial, i64)>, n: &Symbol, budget: &Budget) -> Result<Fraction> {
    let mut left = Fraction::int(1);
    for first in 0..factorials.len() {
        for second in 0..factorials.len() {
            let (Factorial::Plain { slope, offset: high }, exponent) = factorials[first] else { break };
            let (Factorial::Plain { slope: other, offset: low }, opposite) = factorials[second] else {
                continue;
            };
            if first == second || slope != other || !(0..=MOST_CANCELLED).contains(&(high - low)) {
                continue;
            }
            let moved = match exponent.signum() == -opposite.signum() {
                _ if high == low => exponent,
                true => exponent.signum() * exponent.abs().min(opposite.abs()),
                false => continue,
            };
            let factors = Factorial::linear(slope, high, n).falling(&(high - low).into(), budget)?;
            left = left.times(&Fraction::from(factors).pow(&moved.into(), budget)?, budget)?;
            factorials[first].1 -= moved;
            factorials[second].1 += moved;
        }
    }
    factorials.retain(|(_, exponent)| *exponent != 0);
    Ok(left)
}
