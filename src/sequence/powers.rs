//! Solves a recurrence with constant coefficients as a sum of powers.

use std::cmp::Reverse;

use num_bigint::BigInt;
use num_traits::Signed;

use super::linear;
use super::recurrence::Recurrence;
use crate::algebra::{Fraction, MathError, Poly, Powers, Result, Surd, factorization};
use crate::budget::Budget;
use crate::sorting::Sort;

/// This is `coefficient × base^(n + shift)`. The coefficient is a polynomial in n.
#[derive(Debug, Clone, PartialEq)]
pub struct PowerTerm {
    pub coefficient: Surd,
    pub base: Surd,
    pub shift: i64,
}

/// Returns the closed form, where every root of the characteristic polynomial is a fraction or has the same square root.
pub fn sum_of_powers(recurrence: &Recurrence, budget: &Budget) -> Result<Option<Vec<PowerTerm>>> {
    if !recurrence.is_constant() {
        return Ok(None);
    }
    let Some(roots) = roots(recurrence, budget)? else { return Ok(None) };
    match solve(recurrence, &roots, budget) {
        Err(MathError::TwoRoots) => Ok(None),
        solved => solved.map(Some),
    }
}

/// Returns each root with its multiplicity, the one that grows fastest first.
fn roots(recurrence: &Recurrence, budget: &Budget) -> Result<Option<Vec<(Surd, usize)>>> {
    let x = &recurrence.index;
    let mut characteristic = Poly::zero();
    for (power, c) in linear::cleared(&recurrence.characteristic(), budget)?.iter().rev().enumerate() {
        characteristic += &c.times(&Poly::monomial(Powers::of(x.clone(), power), 1.into()), budget)?;
    }
    let mut roots: Vec<(Surd, usize)> = Vec::new();
    for (factor, multiplicity) in factorization(&characteristic, budget)?.factors {
        let parts = factor.by_power_of(x);
        let part = |power| parts.get(&power).cloned().unwrap_or_default();
        match factor.degree_in(x) {
            0 => {}
            1 => roots.push((Fraction::new(-part(0), part(1), budget)?.into(), multiplicity)),
            2 if let Some(pair) = quadratic_roots([part(2), part(1), part(0)], budget)? => {
                roots.extend(pair.map(|root| (root, multiplicity)));
            }
            _ => return Ok(None),
        }
    }
    roots.sort_on(|(root, _)| {
        let numerator = root.rational().numerator();
        let is_one = *root == Fraction::int(1).into();
        let size = numerator.constant_term().abs();
        (is_one, Reverse(numerator.degree()), Reverse(size))
    });
    Ok(Some(roots))
}

/// Returns the two roots of a x² + b x + c, where these are numbers and the roots are real.
fn quadratic_roots(coefficients: [Poly; 3], budget: &Budget) -> Result<Option<[Surd; 2]>> {
    let [Some(a), Some(b), Some(c)] = coefficients.map(|part| part.as_int()) else { return Ok(None) };
    let discriminant: BigInt = &b * &b - 4 * &a * c;
    if discriminant.is_negative() {
        return Ok(None);
    }
    let root = Surd::sqrt(&Fraction::int(discriminant), budget)?;
    let above = Surd::from(Fraction::int(-b));
    let below = Surd::from(Fraction::int(2 * a));
    Ok(Some([
        above.plus(&root, budget)?.over(&below, budget)?,
        above.minus(&root, budget)?.over(&below, budget)?,
    ]))
}

/// Finds the multiple of each nʲ λⁿ, from the highest j down.
///
/// With all but j factors x - λ taken out, the characteristic polynomial gives a recurrence that is obeyed by every
/// part that is still left but that one.
fn solve(recurrence: &Recurrence, roots: &[(Surd, usize)], budget: &Budget) -> Result<Vec<PowerTerm>> {
    let surds = |fractions: &[Fraction]| Vec::from_iter(fractions.iter().cloned().map(Surd::from));
    let mut terms = Vec::new();
    for (root, multiplicity) in roots {
        let mut operator = surds(&recurrence.characteristic());
        let mut rest = surds(&recurrence.starts);
        let mut coefficient = Surd::from(Fraction::int(0));
        for power in (0..*multiplicity).rev() {
            operator = without_root(&operator, root, budget)?;
            let part = first_terms(recurrence, power, root, budget)?;
            let multiple =
                apply(&operator, &rest, budget)?.over(&apply(&operator, &part, budget)?, budget)?;
            for (left, term) in rest.iter_mut().zip(&part).filter(|_| power > 0) {
                *left = left.minus(&multiple.times(term, budget)?, budget)?;
            }
            let monomial = Poly::monomial(Powers::of(recurrence.index.clone(), power), 1.into());
            coefficient =
                coefficient.plus(&multiple.times(&Fraction::from(monomial).into(), budget)?, budget)?;
        }
        terms.push(shifted(coefficient, root, recurrence.from, budget)?);
    }
    Ok(terms)
}

/// Returns nʲ λ^(n - from) at the n of each first term.
fn first_terms(recurrence: &Recurrence, j: usize, root: &Surd, budget: &Budget) -> Result<Vec<Surd>> {
    let mut terms = Vec::new();
    let mut power = Surd::from(Fraction::int(1));
    for n in (recurrence.from..).take(recurrence.order()) {
        terms.push(power.times(&Fraction::int(n).pow(&j.into(), budget)?.into(), budget)?);
        power = power.times(root, budget)?;
    }
    Ok(terms)
}

/// Divides a polynomial, given from its highest power down, by x - `root`.
fn without_root(polynomial: &[Surd], root: &Surd, budget: &Budget) -> Result<Vec<Surd>> {
    let mut quotient = polynomial[..polynomial.len() - 1].to_vec();
    for position in 1..quotient.len() {
        quotient[position] = quotient[position].plus(&quotient[position - 1].times(root, budget)?, budget)?;
    }
    Ok(quotient)
}

/// Returns the polynomial with the i-th term in place of each xⁱ.
fn apply(polynomial: &[Surd], terms: &[Surd], budget: &Budget) -> Result<Surd> {
    let mut total = Surd::from(Fraction::int(0));
    for (c, term) in polynomial.iter().rev().zip(terms) {
        total = total.plus(&c.times(term, budget)?, budget)?;
    }
    Ok(total)
}

/// Writes `coefficient × base^(n - from)` with the exponent n, unless another saves a fraction or a factor.
pub fn shifted(mut coefficient: Surd, base: &Surd, from: u64, budget: &Budget) -> Result<PowerTerm> {
    let mut shift = -(from as i64);
    let whole_base = base.as_fraction().and_then(Fraction::as_poly);
    let can_absorb = whole_base.is_some_and(|base| !base.is_one() && !base.leads_negative());
    while !coefficient.as_fraction().is_some_and(Fraction::is_zero) && (shift < 0 || can_absorb) {
        let divided = coefficient.over(base, budget)?;
        if whole_base.is_some() && divided.rational().denominator() != coefficient.rational().denominator() {
            break;
        }
        coefficient = divided;
        shift += 1;
    }
    Ok(PowerTerm { coefficient, base: base.clone(), shift })
}
