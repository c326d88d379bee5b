//! The laws that join the terms of a sum.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::context::Context;
use super::polynomial::{as_power, is_monomial, is_unbracketed, monomials, power};
use super::shape::{largest_groups, negated, subject, with_set};
use crate::algebra::{Expr, Node, Poly, Result, Sign};
use crate::budget::Budget;
use crate::derive::canonical::key;
use crate::derive::parts::{Monomial, collect, flatten, groups, total};
use crate::derive::rewrite::{Rewrite, Rewrites};
use crate::derive::rule::Rule;
use crate::derive::tidy::remove_bracket;
use crate::sorting::Sort;

/// Taking out a common factor nests the rest one level further, so it stops at this depth in a line.
pub const DEEPEST_BRACKET: usize = 100;
/// The most factors in a term whose complement is looked for.
const LONGEST_PAIRED: usize = 16;

/// Returns the terms of a sum. A negation has none, since it is one condition.
fn terms_of(expr: &Expr) -> &[(Sign, Expr)] {
    match expr.node() {
        Node::Sum(terms) if negated(expr).is_none() => terms,
        _ => &[],
    }
}

/// Reads a term. Only numbers and powers of k go into the coefficient, so that no bracket is multiplied out.
fn read((sign, term): &(Sign, Expr), budget: &Budget) -> Result<Monomial> {
    budget.spend(term.size() as usize)?;
    let (plain, factors): (Vec<_>, _) =
        term.factors().iter().cloned().partition(|f| f.as_poly().is_some_and(is_monomial));
    Ok(Monomial { factors, ..Monomial::read(*sign, &Expr::product(plain), budget)? })
}

fn read_all(terms: &[(Sign, Expr)], budget: &Budget) -> Result<Vec<Monomial>> {
    terms.iter().map(|term| read(term, budget)).collect()
}

fn product_key(factors: &[Expr]) -> Expr {
    key(&Expr::product(factors.to_vec()))
}

/// Opens brackets, but keeps one around a polynomial while it may be a common factor.
pub fn remove_brackets(expr: &Expr, _: &mut Context) -> Rewrites {
    let terms = terms_of(expr);
    let only_polynomials = terms
        .iter()
        .all(|(_, term)| term.as_poly().is_some() || !term.factors().iter().any(Expr::is_arithmetic));
    let open = |(i, (sign, term)): (usize, &(Sign, Expr))| match term.node() {
        Node::Sum(_) => Some(remove_bracket(i, *sign, term)),
        // `-(k - 1)` is a factored form.
        Node::Poly(poly) if terms.len() == 1 && !poly.leads_negative() => None,
        Node::Poly(poly) if only_polynomials && !is_unbracketed(terms, i) => {
            Some(remove_bracket(i, *sign, &monomials(poly)))
        }
        _ => None,
    };
    Ok(terms.iter().enumerate().filter_map(open).collect())
}

pub fn like_terms(expr: &Expr, context: &mut Context) -> Rewrites {
    let terms = terms_of(expr);
    let mut rewrites = Vec::new();
    let plain: Vec<usize> = (0..terms.len()).filter(|&i| is_unbracketed(terms, i)).collect();
    let polys = plain.iter().filter_map(|&i| Some((i, terms[i].1.as_poly()?)));
    let powers = polys.flat_map(|(i, poly)| poly.terms().map(move |(powers, _)| (i, powers)));
    let mut alike = groups(powers).concat();
    alike.sort_unstable();
    alike.dedup();
    if !alike.is_empty() {
        // A whole polynomial is put in order as it is added up.
        let alike = if plain.len() == terms.len() { plain.clone() } else { alike };
        let total = total(alike.iter().map(|&i| &terms[i]));
        rewrites.push(Rewrite::of_terms(
            Rule::LikeTerms,
            alike,
            (!total.is_zero()).then(|| (Sign::Plus, monomials(&total))),
        ));
    }
    let read = read_all(terms, context.budget)?;
    // `k (k - 1) + 2 (k - 1)` is left to "common factor".
    let kind = |i: usize| {
        let powers = read[i].coefficient.terms().next().map(|(powers, _)| powers).unwrap_or_default();
        (product_key(&read[i].factors), terms[i].1.is_arithmetic().then_some(powers))
    };
    for group in groups((0..terms.len()).filter(|i| plain.binary_search(i).is_err()).map(|i| (i, kind(i)))) {
        let total = collect(group.iter().map(|&i| read[i].clone()));
        rewrites.push(Rewrite::of_terms(Rule::LikeTerms, group, total));
    }
    Ok(rewrites)
}

/// Writes `X A + X (1 - A)` as X.
pub fn complement_pair(expr: &Expr, context: &mut Context) -> Rewrites {
    let terms = terms_of(expr);
    if !terms.iter().any(|(_, term)| term.factors().iter().any(|factor| factor.as_complement().is_some())) {
        return Ok(Vec::new());
    }
    let read = read_all(terms, context.budget)?;
    let places: FxHashMap<_, usize> =
        read.iter().map(|term| (&term.coefficient, product_key(&term.factors))).zip(0..).collect();
    let mut is_paired = vec![false; terms.len()];
    let mut rewrites = Vec::new();
    for (i, term) in read.iter().enumerate().filter(|(_, term)| term.factors.len() <= LONGEST_PAIRED) {
        for (at, inner) in
            term.factors.iter().enumerate().filter_map(|(at, factor)| Some((at, factor.as_complement()?)))
        {
            let mut rest = term.clone();
            rest.factors.remove(at);
            let partner =
                places.get(&(&term.coefficient, product_key(&[&rest.factors, inner.factors()].concat())));
            if let Some(&j) = partner.filter(|&&j| !is_paired[i] && !is_paired[j]) {
                is_paired[i] = true;
                is_paired[j] = true;
                rewrites.push(Rewrite::of_terms(
                    Rule::ComplementPair,
                    vec![i.min(j), i.max(j)],
                    Some(rest.written()),
                ));
            }
        }
    }
    Ok(rewrites)
}

/// Adds or subtracts the sets of terms that are one EKD each, with coefficients that differ at most in sign.
pub fn combine_sets(expr: &Expr, context: &mut Context) -> Rewrites {
    let read = read_all(terms_of(expr), context.budget)?;
    let ekd = |i: usize| if let [only] = &read[i].factors[..] { only.as_delta() } else { None };
    let size = |poly: &Poly| if poly.leads_negative() { -poly.clone() } else { poly.clone() };
    let mut rewrites = Vec::new();
    for group in
        groups((0..read.len()).filter_map(|i| Some((i, (subject(ekd(i)?)?, size(&read[i].coefficient))))))
    {
        let sets: Vec<_> = group.iter().filter_map(|&i| Some((i, ekd(i)?, ekd(i)?.set.as_ref()?))).collect();
        for (from, &(first, ekd, start)) in sets.iter().enumerate() {
            let mut set = start.clone();
            let mut sign = first;
            let mut marked = vec![first];
            let mut rule = None;
            for &(i, _, other) in &sets[from + 1..] {
                context.budget.spend(set.ranges().len())?;
                let (joined, new_sign, new_set) = match read[i].coefficient == read[sign].coefficient {
                    true if set.intersect(other).is_empty() => (Rule::JoinSets, sign, set.unite(other)),
                    false if other.is_subset(&set) => (Rule::SubtractSets, sign, set.subtract(other)),
                    false if set.is_subset(other) => (Rule::SubtractSets, i, other.subtract(&set)),
                    _ => continue,
                };
                if *rule.get_or_insert(joined) == joined {
                    sign = new_sign;
                    set = new_set;
                    marked.push(i);
                }
            }
            if let Some(rule) = rule {
                let term = Monomial {
                    coefficient: read[sign].coefficient.clone(),
                    factors: vec![with_set(ekd, Some(set))],
                };
                rewrites.push(Rewrite::of_terms(rule, marked, Some(term.written())));
                break;
            }
        }
    }
    Ok(rewrites)
}

/// Takes out first the factors that most terms have. A number or a power of k alone is worth a bracket only
/// where it divides a whole polynomial.
pub fn common_factor(expr: &Expr, context: &mut Context) -> Rewrites {
    let terms = terms_of(expr);
    let budget = context.budget;
    if terms.len() < 2 || context.depth >= DEEPEST_BRACKET {
        return Ok(Vec::new());
    }
    // The plain terms count as one, since a `k - 1` among them has lost its brackets.
    let (plain, others): (Vec<usize>, Vec<usize>) = (0..terms.len()).partition(|&i| is_unbracketed(terms, i));
    let mut units: Vec<_> = others.into_iter().map(|i| (vec![i], terms[i].clone())).collect();
    match total(plain.iter().map(|&i| &terms[i])) {
        _ if plain.is_empty() => {}
        total if total.leads_negative() => units.push((plain, (Sign::Minus, Expr::poly(-total)))),
        total => units.push((plain, (Sign::Plus, Expr::poly(total)))),
    }
    units.sort_on(|(places, _)| places[0]);
    let read = units.iter().map(|(_, term)| read(term, budget)).collect::<Result<Vec<_>>>()?;
    let bases = read
        .iter()
        .enumerate()
        .flat_map(|(i, term)| term.factors.iter().map(move |f| (i, key(as_power(f).0))));
    let mut groups = largest_groups(bases);
    if expr.is_arithmetic()
        && read.len() > 1
        && Poly::common_monomial(read.iter().map(|term| &term.coefficient), budget)?.degree() > 0
    {
        groups = vec![(0..read.len()).collect()];
    }
    let take_out = |group: Vec<usize>| {
        let (sign, product) = factored(group.iter().map(|&i| read[i].clone()).collect(), budget)?.written();
        let mut marked: Vec<usize> = group.iter().flat_map(|&i| units[i].0.iter().copied()).collect();
        marked.sort_unstable();
        Ok(Rewrite::of_terms(Rule::CommonFactor, marked, Some((sign, flatten(&product, budget)?))))
    };
    groups.into_iter().map(take_out).collect()
}

/// Factors by grouping: in `1 - B - A (1 - B)`, the other terms are the bracket of one.
pub fn common_bracket(expr: &Expr, context: &mut Context) -> Rewrites {
    let terms = terms_of(expr);
    for (i, (sign, term)) in terms.iter().enumerate().filter(|(_, (_, term))| term.factors().len() > 1) {
        for (at, bracket) in term.factors().iter().enumerate() {
            if !matches!(bracket.node(), Node::Sum(inner) if inner.len() > 1 && inner.len() + 1 == terms.len())
            {
                continue;
            }
            context.budget.spend(expr.size() as usize)?;
            if key(bracket) == key(&Expr::signed_sum([&terms[..i], &terms[i + 1..]].concat())) {
                let rest = Expr::product([&term.factors()[..at], &term.factors()[at + 1..]].concat());
                let other = Expr::signed_sum([(Sign::Plus, Expr::one()), (*sign, rest)]);
                return Ok(vec![Rewrite::new(Rule::CommonFactor, Expr::product([other, bracket.clone()]))]);
            }
        }
    }
    Ok(Vec::new())
}

/// Returns what all the terms share, times the sum of the rest.
fn factored(terms: Vec<Monomial>, budget: &Budget) -> Result<Monomial> {
    let exponents = |term: &Monomial| {
        let mut exponents = FxHashMap::<Expr, BigInt>::default();
        for (base, times) in term.factors.iter().map(as_power) {
            *exponents.entry(key(base)).or_default() += times;
        }
        exponents
    };
    let least = |all: FxHashMap<Expr, BigInt>, mut own: FxHashMap<Expr, BigInt>| {
        all.into_iter()
            .filter_map(|(base, times)| own.remove(&base).map(|own| (base, times.min(own))))
            .collect()
    };
    let shared = terms.iter().map(exponents).reduce(least).unwrap_or_default();
    let coefficient = Poly::common_monomial(terms.iter().map(|term| &term.coefficient), budget)?;
    let mut factors = Vec::new();
    let mut rests = Vec::new();
    for term in &terms {
        let mut due = shared.clone();
        let mut rest = Vec::new();
        for (base, times) in term.factors.iter().map(as_power) {
            let due = due.entry(key(base)).or_default();
            let taken = due.clone().min(times.clone());
            *due -= &taken;
            rest.extend(power(base, times - &taken));
            if rests.is_empty() {
                factors.extend(power(base, taken));
            }
        }
        rests.push(
            Monomial { coefficient: term.coefficient.divided(&coefficient, budget)?.0, factors: rest }
                .written(),
        );
    }
    let bracket = Expr::signed_sum(rests);
    let place = if bracket.is_arithmetic() {
        factors.iter().take_while(|f| f.is_arithmetic()).count()
    } else {
        factors.len()
    };
    factors.insert(place, bracket);
    Ok(Monomial { coefficient, factors })
}
