//! The rules that make an expression no longer. Each looks at one node and says whether it applies there.

use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use super::rewrite::{Found, Monomial, Rewrite, signed_terms};
use super::{Detail, Rule};
use crate::algebra::{Ekd, Expr, Node, Poly, SetFormula, SetOp, Sign, Term};
use crate::budget::Budget;

pub fn is_zero(expr: &Expr) -> bool {
    expr.as_poly().is_some_and(Poly::is_zero)
}

pub fn is_one(expr: &Expr) -> bool {
    expr.as_poly().is_some_and(Poly::is_one)
}

pub fn positions<T>(parts: &[T], wanted: impl Fn(&T) -> bool) -> Vec<usize> {
    (0..parts.len()).filter(|&i| wanted(&parts[i])).collect()
}

/// "work out a set", "empty set" and "lone variable".
pub fn delta(ekd: &Ekd, formula: Option<&SetFormula>) -> Option<Rewrite> {
    if formula.is_some() {
        Some(Rewrite::new(Rule::WorkOutSet, Expr::delta(ekd.clone())).marking(vec![0]))
    } else if ekd.is_zero() {
        Some(Rewrite::new(Rule::EmptySet, Expr::zero()))
    } else {
        ekd.is_one().then(|| Rewrite::new(Rule::LoneVariable, Expr::one()))
    }
}

/// "zero" and "one" in a product.
pub fn trivial_factor(factors: &[Expr]) -> Option<Rewrite> {
    if factors.iter().any(is_zero) {
        return Some(Rewrite::new(Rule::Zero, Expr::zero()));
    }
    let ones = positions(factors, is_one);
    (!ones.is_empty()).then(|| Rewrite::of_factors(Rule::One, factors, ones, None))
}

pub fn multiply_numbers(factors: &[Expr], budget: &Budget) -> Found {
    let numbers = positions(factors, |factor| factor.as_poly().is_some());
    if numbers.len() < 2 {
        return Ok(None);
    }
    let mut polys = factors.iter().filter_map(Expr::as_poly);
    let product = polys.try_fold(Poly::one(), |product, poly| product.times(poly, budget))?;
    Ok(Some(Rewrite::of_factors(Rule::Arithmetic, factors, numbers, Some(Expr::poly(product)))))
}

/// "merge" or "same single value", for the first pair of EKDs that allows it.
pub fn merge_any(factors: &[Expr]) -> Option<Rewrite> {
    let ekds = || factors.iter().enumerate().filter_map(|(i, factor)| Some((i, factor.as_delta()?)));
    ekds().find_map(|(j, later)| {
        ekds().take_while(|&(i, _)| i < j).find_map(|(i, earlier)| {
            let (rule, detail, merged) = merge(earlier, later)?;
            Some(Rewrite::of_factors(rule, factors, vec![i, j], Some(merged)).saying(detail))
        })
    })
}

/// The product of two EKDs as one, with the intersection of their sets still to be worked out.
pub fn merge(a: &Ekd, b: &Ekd) -> Option<(Rule, Detail, Expr)> {
    let (rule, detail) = match a.shared_variable(b) {
        Some(var) => (Rule::Merge, Detail::Shared(var.clone())),
        None if a.has_same_single_value(b) => (Rule::SameSingleValue, Detail::None),
        None => return None,
    };
    let formula = a.set.clone().zip(b.set.clone()).filter(|(ours, theirs)| ours != theirs);
    let formula = formula.map(|(first, other)| SetFormula { first, rest: vec![(SetOp::Intersect, other)] });
    Some((rule, detail, Expr::new(Node::Delta(a.merge(b), formula.map(Box::new)))))
}

/// "zero" in a sum.
pub fn zero_terms(terms: &[(Sign, Expr)]) -> Option<Rewrite> {
    let zeros = positions(terms, |(_, term)| is_zero(term));
    (!zeros.is_empty()).then(|| Rewrite::of_terms(Rule::Zero, terms, zeros, Vec::new()))
}

pub fn remove_brackets(terms: &[(Sign, Expr)]) -> Option<Rewrite> {
    let at = terms.iter().position(|(_, term)| matches!(term.node(), Node::Sum(_)))?;
    let (sign, bracket) = &terms[at];
    Some(Rewrite::of_terms(Rule::RemoveBrackets, terms, vec![at], signed_terms(*sign, bracket)))
}

/// Collects the first term that has any like it. The terms are multiplied out.
pub fn like_terms(terms: &[(Sign, Expr)], budget: &Budget) -> Found {
    let mut kinds: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (i, (_, term)) in terms.iter().enumerate() {
        let ekds = term.factors().iter().filter_map(Expr::as_delta).cloned();
        kinds.entry(Term::product(ekds)).or_default().push(i);
    }
    let Some(alike) = kinds.into_values().filter(|alike| alike.len() > 1).min() else { return Ok(None) };
    let total = collect(alike.iter().map(|&i| &terms[i]), budget)?;
    Ok(Some(Rewrite::of_terms(Rule::LikeTerms, terms, alike, total.into_iter().collect())))
}

/// The total of terms that differ only in their coefficients, unless it is 0.
pub fn collect<'a>(
    alike: impl Iterator<Item = &'a (Sign, Expr)>,
    budget: &Budget,
) -> crate::algebra::Result<Option<(Sign, Expr)>> {
    let mut total: Option<Monomial> = None;
    for (sign, term) in alike {
        let term = Monomial::read(*sign, term, budget)?;
        match &mut total {
            Some(total) => total.coefficient += &term.coefficient,
            None => total = Some(term),
        }
    }
    Ok(total.filter(|total| !total.coefficient.is_zero()).map(Monomial::written))
}

/// A power that needs no multiplying out.
pub fn plain_power(base: &Expr, exponent: &num_bigint::BigInt, budget: &Budget) -> Found {
    Ok(match base.as_poly() {
        Some(poly) => Some(Rewrite::new(Rule::Arithmetic, Expr::poly(poly.pow(exponent, budget)?))),
        None if exponent.is_zero() => Some(Rewrite::new(Rule::Power, Expr::one())),
        None if exponent.is_one() => Some(Rewrite::new(Rule::Power, base.clone())),
        None => base.is_boolean().then(|| Rewrite::new(Rule::RepeatedFactor, base.clone())),
    })
}
