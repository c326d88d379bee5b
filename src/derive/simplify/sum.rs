//! Simplifies a sum: first each term, then terms with each other.

use rustc_hash::FxHashMap;

use super::slots::Slots;
use super::{Facts, Site, Work, canonical, denied, groups, subject, with_set};
use crate::algebra::{Ekd, Expr, Node, Poly, Result, Sign};
use crate::derive::rewrite::{Monomial, Rewrite, flatten, signed_terms};
use crate::derive::{Rule, tidy};

/// Taking out a common factor nests the rest one level further, so it stops at this depth in a line.
const DEEPEST_SUM: usize = 100;

pub fn visit(
    work: &mut Work,
    expr: &Expr,
    terms: &[(Sign, Expr)],
    facts: &Facts,
    site: &Site,
) -> Result<Expr> {
    let rewrite = tidy::zero_terms(terms).or_else(|| restate(denied(expr)?, facts));
    if let Some(rewrite) = rewrite {
        return work.rewrite(expr, rewrite, site);
    }
    let steps = work.steps;
    let mut slots = Slots::new(work, expr, site);
    for slot in 0..terms.len() {
        slots.visit(slot, facts)?;
    }
    if denied(expr).is_some() {
        return Ok(slots.expr());
    }
    // Each of these reads terms that the ones before it have left alone.
    let nesting = (site.depth() < DEEPEST_SUM).then_some(common_factors as fn(&mut Slots) -> _);
    for rule in [remove_brackets, like_terms, pair_up].into_iter().chain(nesting) {
        if slots.work.steps == steps {
            rule(&mut slots)?;
        }
    }
    Ok(slots.expr())
}

/// Says `1 - δ` with fewer variables, or as one EKD.
fn restate(ekd: &Ekd, facts: &Facts) -> Option<Rewrite> {
    if facts.value(&Expr::delta(ekd.clone())).is_some() {
        return None;
    }
    if let ([_], Some(set)) = (&ekd.vars[..], &ekd.set) {
        return Some(Rewrite::new(Rule::DeclaredValues, with_set(ekd, Some(facts.declared?.subtract(set)))));
    }
    // The EKD is not known to be 0, so its set and its other known variables agree with this value.
    let value = ekd.vars.iter().find_map(|var| facts.single_value(var))?;
    let open = ekd.vars.iter().filter(|var| facts.single_value(var).is_none()).cloned();
    Some(Rewrite::new(Rule::KnownValue, Expr::delta(Ekd::new(open, Some(value))).complement()))
}

fn remove_brackets(slots: &mut Slots) -> Result<()> {
    for slot in slots.holding(|term| matches!(term.node(), Node::Sum(_))) {
        if let Some((sign, bracket)) = slots.term(slot) {
            let opened = Expr::signed_sum(signed_terms(*sign, bracket));
            slots.replace(Rule::RemoveBrackets, &[slot], Some((Sign::Plus, opened)))?;
        }
    }
    Ok(())
}

/// Each term by its slot, with canonical factors.
fn monomials(slots: &Slots) -> Result<Vec<(usize, Monomial)>> {
    let terms = slots.iter().filter_map(|(slot, _)| Some((slot, slots.term(slot)?)));
    let read = |(slot, (sign, term)): (usize, &(Sign, Expr))| {
        slots.work.budget.spend(term.size() as usize)?;
        Ok((slot, Monomial::read(*sign, &canonical(term), slots.work.budget)?))
    };
    terms.map(read).collect()
}

fn like_terms(slots: &mut Slots) -> Result<()> {
    let mut numbers: FxHashMap<Expr, usize> = FxHashMap::default();
    let keys = monomials(slots)?.into_iter().map(|(slot, term)| {
        let number = |factor| {
            let next = numbers.len();
            *numbers.entry(factor).or_insert(next)
        };
        let mut key: Vec<_> = term.factors.into_iter().map(number).collect();
        key.sort_unstable();
        (slot, key)
    });
    for group in groups(keys) {
        let total = tidy::collect(group.iter().filter_map(|&slot| slots.term(slot)), slots.work.budget)?;
        slots.replace(Rule::LikeTerms, &group, total)?;
    }
    Ok(())
}

/// Joins pairs of terms that each have one factor besides the coefficient.
fn pair_up(slots: &mut Slots) -> Result<()> {
    let mut unpaired: FxHashMap<(Expr, Poly), (usize, Monomial)> = FxHashMap::default();
    for (slot, term) in monomials(slots)? {
        let [only] = &term.factors[..] else { continue };
        let inner = only.as_complement().unwrap_or(only);
        let about = inner.as_delta().and_then(subject).map_or_else(|| inner.clone(), Expr::delta);
        let size = if term.coefficient.leads_negative() {
            -term.coefficient.clone()
        } else {
            term.coefficient.clone()
        };
        let key = (about, size);
        match unpaired.get(&key).and_then(|(first, earlier)| Some((*first, joined(earlier, &term)?))) {
            Some((first, (rule, total))) => {
                unpaired.remove(&key);
                slots.replace(rule, &[first, slot], Some(total.written()))?;
            }
            None => drop(unpaired.insert(key, (slot, term))),
        }
    }
    Ok(())
}

/// The terms have one factor each, about the same thing, and coefficients that differ at most in sign.
fn joined(a: &Monomial, b: &Monomial) -> Option<(Rule, Monomial)> {
    let (x, y) = (a.factors.first()?, b.factors.first()?);
    let same_sign = a.coefficient == b.coefficient;
    let like = |term: &Monomial, factors| Monomial { coefficient: term.coefficient.clone(), factors };
    if same_sign && (x.as_complement() == Some(y) || y.as_complement() == Some(x)) {
        return Some((Rule::ComplementPair, like(a, Vec::new())));
    }
    let ekd = x.as_delta()?;
    let (s, t) = (ekd.set.as_ref()?, y.as_delta()?.set.as_ref()?);
    let (rule, term, set) = match same_sign {
        true if s.intersect(t).is_empty() => (Rule::JoinSets, a, s.unite(t)),
        false if t.is_subset(s) => (Rule::SubtractSets, a, s.subtract(t)),
        false if s.is_subset(t) => (Rule::SubtractSets, b, t.subtract(s)),
        _ => return None,
    };
    Some((rule, like(term, vec![with_set(ekd, Some(set))])))
}

/// Takes out first the factors that most terms have.
fn common_factors(slots: &mut Slots) -> Result<()> {
    let mut terms: FxHashMap<usize, Monomial> = FxHashMap::default();
    let mut holders: FxHashMap<Expr, Vec<usize>> = FxHashMap::default();
    let mut order = Vec::new();
    for (slot, term) in monomials(slots)? {
        for factor in &term.factors {
            let holders = holders.entry(factor.clone()).or_default();
            order.extend(holders.is_empty().then(|| factor.clone()));
            holders.extend((holders.last() != Some(&slot)).then_some(slot));
        }
        terms.insert(slot, term);
    }
    order.sort_by_cached_key(|factor| std::cmp::Reverse(holders.get(factor).map(Vec::len)));
    for factor in order {
        let mut group = holders.remove(&factor).unwrap_or_default();
        group.retain(|slot| terms.contains_key(slot));
        if group.len() > 1 {
            let product = factored(group.iter().filter_map(|slot| terms.remove(slot)).collect());
            let (sign, product) = product.written();
            let product = flatten(&product, slots.work.budget)?;
            slots.replace(Rule::CommonFactor, &group, Some((sign, product)))?;
        }
    }
    Ok(())
}

/// What all the terms share, times the sum of the rest.
fn factored(mut terms: Vec<Monomial>) -> Monomial {
    let tally = |term: &Monomial| {
        let mut tally: FxHashMap<Expr, usize> = FxHashMap::default();
        term.factors.iter().for_each(|factor| *tally.entry(factor.clone()).or_default() += 1);
        tally
    };
    let mut shared = tally(&terms[0]);
    for own in terms[1..].iter().map(tally) {
        shared =
            shared.into_iter().filter_map(|(f, times)| own.get(&f).map(|&n| (f, times.min(n)))).collect();
    }
    let negative = terms[0].coefficient.leads_negative();
    let mut factors = Vec::new();
    for term in terms.iter_mut().rev() {
        let mut left = shared.clone();
        let take = |factor: &mut Expr| {
            left.get_mut(factor).filter(|times| **times > 0).map(|times| *times -= 1).is_some()
        };
        factors = term.factors.extract_if(.., take).collect();
        if negative {
            term.coefficient = -std::mem::take(&mut term.coefficient);
        }
    }
    factors.push(Expr::signed_sum(terms.into_iter().map(Monomial::written)));
    Monomial { coefficient: if negative { -Poly::one() } else { Poly::one() }, factors }
}
