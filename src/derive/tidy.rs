//! The rules that make an expression no longer. Each looks at one node and says whether it applies there.

use num_traits::{One, Zero};
use rustc_hash::{FxHashMap, FxHashSet};

use super::detail::Detail;
use super::rewrite::{Found, Monomial, Rewrite, signed_terms};
use super::rule::Rule;
use super::written::canonical;
use crate::algebra::{Ekd, Expr, Node, Poly, Result, SetFormula, SetOp, Sign, Term};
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

/// Drops each factor that is 0 or 1 and has occurred before, and each power of one. EKDs are left to "merge".
pub fn repeated_factors(factors: &[Expr]) -> Option<Rewrite> {
    let (mut seen, mut kept, mut marked) = (FxHashSet::default(), Vec::new(), Vec::new());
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
        let is_repeat = !is_plain && base.is_boolean() && !seen.insert(canonical(base));
        marked.extend((is_repeat || base != factor).then_some(i));
        kept.extend(base.factors().iter().filter(|_| !is_repeat).cloned());
    }
    let children = if factors.len() > 1 { marked.clone() } else { Vec::new() };
    (!marked.is_empty()).then(|| Rewrite::new(Rule::RepeatedFactor, Expr::product(kept)).marking(children))
}

/// "merge" for all EKDs of a product that allow it, or else "same single value".
pub fn merges(factors: &[Expr], budget: &Budget) -> Found {
    for rule in [Rule::Merge, Rule::SameSingleValue] {
        let (mut product, mut singles) = (Expr::product(factors.iter().cloned()), Vec::new());
        let (mut origins, mut marked) = (Vec::from_iter(0..factors.len()), Vec::new());
        while let Some(single) = first_merge(rule, product.factors()) {
            budget.spend(product.size() as usize)?;
            marked.extend([origins[single.place.children[0]], origins.remove(single.place.children[1])]);
            product = single.new.clone();
            singles.push(single);
        }
        marked.sort_unstable();
        marked.dedup();
        if !singles.is_empty() {
            return Ok(Rewrite::repeated(singles, marked));
        }
    }
    Ok(None)
}

fn first_merge(rule: Rule, factors: &[Expr]) -> Option<Rewrite> {
    let (mut by_variable, mut by_value) = (FxHashMap::default(), FxHashMap::default());
    let mut ekds = factors.iter().enumerate().filter_map(|(i, factor)| Some((i, factor.as_delta()?)));
    let (i, j) = ekds.find_map(|(j, ekd)| {
        let earlier = match rule {
            Rule::Merge => ekd.vars.iter().map(|var| *by_variable.entry(var).or_insert(j)).min()?,
            _ => *by_value.entry(ekd.set.as_ref().filter(|set| set.is_single())?).or_insert(j),
        };
        (earlier < j).then_some((earlier, j))
    })?;
    let (Node::Delta(a, ours), Node::Delta(b, theirs)) = (factors[i].node(), factors[j].node()) else {
        return None;
    };
    let merged = Node::Delta(a.merge(b), intersection([(a, ours.as_deref()), (b, theirs.as_deref())]));
    let detail = a.shared_variable(b).cloned().map_or(Detail::None, Detail::Shared);
    Some(Rewrite::of_factors(rule, factors, vec![i, j], Some(Expr::new(merged))).saying(detail))
}

/// The sets of two EKDs with `∩` between them, still to be worked out. `None` where there is just one set.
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

/// "zero" in a sum.
pub fn zero_terms(terms: &[(Sign, Expr)]) -> Option<Rewrite> {
    let zeros = positions(terms, |(_, term)| is_zero(term));
    (!zeros.is_empty()).then(|| Rewrite::of_terms(Rule::Zero, terms, zeros, Vec::new()))
}

/// Opens every bracket that is a term of the sum.
pub fn remove_brackets(terms: &[(Sign, Expr)]) -> Option<Rewrite> {
    let marked = positions(terms, |(_, term)| matches!(term.node(), Node::Sum(_)));
    let (mut sum, mut singles) = (terms.to_vec(), Vec::new());
    for &place in &marked {
        let (at, (sign, bracket)) = (place + sum.len() - terms.len(), &terms[place]);
        let opened = signed_terms(*sign, bracket);
        singles.push(Rewrite::of_terms(Rule::RemoveBrackets, &sum, vec![at], opened.clone()));
        sum.splice(at..=at, opened);
    }
    Rewrite::repeated(singles, marked)
}

/// Collects every term that has any like it. The terms are multiplied out.
pub fn like_terms(terms: &[(Sign, Expr)], budget: &Budget) -> Found {
    let mut kinds: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (i, (_, term)) in terms.iter().enumerate() {
        let ekds = term.factors().iter().filter_map(Expr::as_delta).cloned();
        kinds.entry(Term::product(ekds)).or_default().push(i);
    }
    let mut groups: Vec<_> = kinds.into_values().filter(|alike| alike.len() > 1).collect();
    groups.sort_unstable();
    if let [all] = &groups[..]
        && terms.iter().all(|(_, term)| term.as_poly().is_some())
    {
        return add_up(terms, budget).map(|sum| Some(sum.marking(all.clone())));
    }
    let (mut slots, mut singles) = (Vec::from_iter(terms.iter().cloned().map(Some)), Vec::new());
    for alike in &groups {
        budget.spend(terms.len())?;
        let total = collect(alike.iter().map(|&i| &terms[i]), budget)?;
        let places = alike.iter().map(|&i| slots[..i].iter().flatten().count()).collect();
        let sum: Vec<_> = slots.iter().flatten().cloned().collect();
        singles.push(Rewrite::of_terms(Rule::LikeTerms, &sum, places, total.iter().cloned().collect()));
        alike.iter().for_each(|&i| slots[i] = None);
        slots[alike[0]] = total;
    }
    let mut marked = groups.concat();
    marked.sort_unstable();
    Ok(Rewrite::repeated(singles, marked))
}

/// A sum of polynomials as one, with its signs inside. Of plain numbers, that is arithmetic.
fn add_up(terms: &[(Sign, Expr)], budget: &Budget) -> Result<Rewrite> {
    let mut total = Poly::zero();
    for (sign, term) in terms {
        total += &Monomial::read(*sign, term, budget)?.coefficient;
    }
    let has_k = terms.iter().filter_map(|(_, term)| term.as_poly()).any(|poly| poly.degree() > 0);
    Ok(Rewrite::new(if has_k { Rule::LikeTerms } else { Rule::Arithmetic }, Expr::poly(total)))
}

/// The total of terms that differ only in their coefficients, unless it is 0.
pub fn collect<'a>(
    alike: impl Iterator<Item = &'a (Sign, Expr)>,
    budget: &Budget,
) -> Result<Option<(Sign, Expr)>> {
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
