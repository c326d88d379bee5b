//! The rules that make an expression no longer. Each looks at one node and says whether it applies there.

use num_bigint::BigInt;
use num_traits::{One, Zero};
use rustc_hash::{FxHashMap, FxHashSet};

use super::canonical::key;
use super::detail::Detail;
use super::parts::{Monomial, collect, groups, is_one, is_zero, positions, signed_terms, total};
use super::rewrite::{Rewrite, Rewrites};
use super::rule::Rule;
use crate::algebra::{Ekd, Expr, Node, Result, SetFormula, SetOp, Sign, Term, polynomial, try_map};
use crate::budget::Budget;

/// Applies "work out a set", "empty set" or "lone variable".
pub fn delta(ekd: &Ekd, formula: Option<&SetFormula>) -> Option<Rewrite> {
    if formula.is_some() {
        Some(Rewrite::new(Rule::WorkOutSet, Expr::delta(ekd.clone())).marking(vec![0]))
    } else if ekd.is_zero() {
        Some(Rewrite::new(Rule::EmptySet, Expr::zero()))
    } else {
        ekd.is_one().then(|| Rewrite::new(Rule::LoneVariable, Expr::one()))
    }
}

/// Applies "zero" or "one" in a product.
pub fn trivial_factor(factors: &[Expr]) -> Option<Rewrite> {
    if factors.iter().any(is_zero) {
        return Some(Rewrite::new(Rule::Zero, Expr::zero()));
    }
    let ones = positions(factors, is_one);
    if ones.len() == factors.len() {
        return Some(Rewrite::new(Rule::One, Expr::one()).marking(ones));
    }
    (!ones.is_empty()).then(|| Rewrite::removal(Rule::One, ones))
}

/// Names the rule that multiplies some polynomials, which depends on whether one of them needs brackets.
pub fn multiplying<'a>(factors: impl IntoIterator<Item = &'a Expr>) -> Rule {
    let mut polynomials = factors.into_iter().filter_map(Expr::as_poly);
    if polynomials.any(|poly| poly.terms().nth(1).is_some()) { Rule::MultiplyOut } else { Rule::Arithmetic }
}

/// Makes one polynomial of the `marked` factors, which are polynomials.
pub fn multiply(rule: Rule, factors: &[Expr], marked: Vec<usize>, budget: &Budget) -> Rewrites {
    let product = polynomial(&Expr::product(marked.iter().map(|&i| factors[i].clone())), budget)?;
    Ok(vec![Rewrite::of_children(rule, marked, Expr::poly(product))])
}

/// Drops each factor that is 0 or 1 and has occurred before, and each power of one. EKDs are left to "merge".
pub fn repeated_factors(factors: &[Expr]) -> Option<Rewrite> {
    let mut seen = FxHashSet::default();
    let mut kept = Vec::new();
    let mut marked = Vec::new();
    for (i, factor) in factors.iter().enumerate() {
        let base = match factor.node() {
            Node::Power(base, exponent)
                if base.is_boolean() && !base.is_arithmetic() && *exponent > One::one() =>
            {
                base
            }
            _ => factor,
        };
        let is_plain = matches!(base.node(), Node::Poly(_) | Node::Delta(..));
        let is_repeat = !is_plain && base.is_boolean() && !seen.insert(key(base));
        if is_repeat || base != factor {
            marked.push(i);
        }
        if !is_repeat {
            kept.extend_from_slice(base.factors());
        }
    }
    let children = if factors.len() > 1 { marked.clone() } else { Vec::new() };
    (!marked.is_empty()).then(|| Rewrite::new(Rule::RepeatedFactor, Expr::product(kept)).marking(children))
}

/// Applies "merge" to all EKDs of a product that allow it, or else "same single value".
pub fn merges(factors: &[Expr], budget: &Budget) -> Rewrites {
    let mut factors = factors.to_vec();
    let size: u32 = factors.iter().map(Expr::size).sum();
    let mut rewrites = Vec::new();
    for rule in [Rule::Merge, Rule::SameSingleValue] {
        while let Some(rewrite) = merge_first_pair(rule, &mut factors) {
            budget.spend(size as usize)?;
            rewrites.push(rewrite);
        }
        if !rewrites.is_empty() {
            break;
        }
    }
    Ok(rewrites)
}

/// Merges two EKDs, and leaves 1 in the place of the second, so that the other factors keep their numbers.
fn merge_first_pair(rule: Rule, factors: &mut [Expr]) -> Option<Rewrite> {
    let mut by_variable = FxHashMap::default();
    let mut by_value = FxHashMap::default();
    let mut ekds = factors.iter().enumerate().filter_map(|(i, factor)| Some((i, factor.as_delta()?)));
    let (i, j) = ekds.find_map(|(j, ekd)| {
        let earlier = match rule {
            Rule::Merge => ekd.vars.iter().map(|var| *by_variable.entry(var).or_insert(j)).min()?,
            _ => *by_value.entry(ekd.set.as_ref().filter(|set| set.is_single())?).or_insert(j),
        };
        (earlier < j).then_some((earlier, j))
    })?;
    let Node::Delta(a, ours) = factors[i].node() else { return None };
    let Node::Delta(b, theirs) = factors[j].node() else { return None };
    let formula = intersection([(a, ours.as_deref()), (b, theirs.as_deref())]);
    let merged = Expr::new(Node::Delta(a.merge(b), formula));
    let detail = a.shared_variable(b).cloned().map_or(Detail::None, Detail::Shared);
    factors[i] = merged.clone();
    factors[j] = Expr::one();
    Some(Rewrite::of_children(rule, vec![i, j], merged).saying(detail))
}

/// Returns the sets of two EKDs with `∩` between them, still to be worked out. `None` where there is just one
/// set.
fn intersection(ekds: [(&Ekd, Option<&SetFormula>); 2]) -> Option<Box<SetFormula>> {
    let mut sets = Vec::new();
    for (ekd, formula) in ekds {
        match formula.filter(|formula| formula.rest.iter().all(|(op, _)| *op == SetOp::Intersect)) {
            Some(SetFormula { first, rest }) => {
                sets.extend([first].into_iter().chain(rest.iter().map(|(_, set)| set)))
            }
            None => sets.extend(&ekd.set),
        }
    }
    sets.dedup();
    let (first, rest) = sets.split_first().filter(|(_, rest)| !rest.is_empty())?;
    let rest = rest.iter().map(|&set| (SetOp::Intersect, set.clone())).collect();
    Some(Box::new(SetFormula { first: (*first).clone(), rest }))
}

/// Applies "zero" in a sum.
pub fn zero_terms(terms: &[(Sign, Expr)]) -> Option<Rewrite> {
    let zeros = positions(terms, |(_, term)| is_zero(term));
    (!zeros.is_empty()).then(|| Rewrite::removal(Rule::Zero, zeros))
}

/// Opens every bracket that is a term of the sum.
pub fn remove_brackets(terms: &[(Sign, Expr)]) -> Vec<Rewrite> {
    let brackets = positions(terms, |(_, term)| matches!(term.node(), Node::Sum(_)));
    brackets.into_iter().map(|i| remove_bracket(i, terms[i].0, &terms[i].1)).collect()
}

/// Puts the terms of a bracket, each times `sign`, in the place of term `at`.
pub fn remove_bracket(at: usize, sign: Sign, bracket: &Expr) -> Rewrite {
    Rewrite::of_children(Rule::RemoveBrackets, vec![at], Expr::signed_sum(signed_terms(sign, bracket)))
}

/// Collects every term that has any like it. The terms are multiplied out.
pub fn like_terms(terms: &[(Sign, Expr)], budget: &Budget) -> Rewrites {
    // Polynomials alone become one, with its signs inside. Of plain numbers, that is arithmetic.
    if terms.len() > 1 && terms.iter().all(|(_, term)| term.as_poly().is_some()) {
        let has_k = terms.iter().filter_map(|(_, term)| term.as_poly()).any(|poly| poly.degree() > 0);
        let rule = if has_k { Rule::LikeTerms } else { Rule::Arithmetic };
        return Ok(vec![Rewrite::of_children(rule, (0..terms.len()).collect(), Expr::poly(total(terms)))]);
    }
    let ekds =
        |(_, term): &(Sign, Expr)| Term::product(term.factors().iter().filter_map(Expr::as_delta).cloned());
    let mut rewrites = Vec::new();
    for group in groups(terms.iter().map(ekds).enumerate()) {
        let alike = try_map(&group, |&i| Monomial::read(terms[i].0, &terms[i].1, budget))?;
        rewrites.push(Rewrite::of_terms(Rule::LikeTerms, group, collect(alike)));
    }
    Ok(rewrites)
}

/// Works out a power that needs no multiplying out.
pub fn plain_power(base: &Expr, exponent: &BigInt, budget: &Budget) -> Result<Option<Rewrite>> {
    Ok(match base.as_poly() {
        Some(poly) => Some(Rewrite::new(multiplying([base]), Expr::poly(poly.pow(exponent, budget)?))),
        None if exponent.is_zero() => Some(Rewrite::new(Rule::Power, Expr::one())),
        None if exponent.is_one() => Some(Rewrite::new(Rule::Power, base.clone())),
        None => base.is_boolean().then(|| Rewrite::new(Rule::RepeatedFactor, base.clone())),
    })
}
