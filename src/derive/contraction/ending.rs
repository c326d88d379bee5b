//! From a line of products in k to one factored polynomial.

use super::combination::Combination;
use super::factored::Factored;
use crate::algebra::{Expr, Node, Place, Poly, Result, Sign, try_map};
use crate::budget::Budget;
use crate::derive::rewrite::Rewrite;
use crate::derive::rule::Rule;

/// The steps for a line with no sums left.
pub fn ending(line: &Combination, budget: &Budget) -> Result<Vec<Rewrite>> {
    let terms = try_map(&line.0, |term| term.coefficient.with_one_number(budget))?;
    let mut steps = Vec::new();
    if terms.iter().ne(line.0.iter().map(|term| &term.coefficient)) {
        steps.push(Rewrite::new(Rule::Arithmetic, written(&terms)));
    }
    let [first, _, ..] = &terms[..] else { return Ok(steps) };

    // What the terms share is taken out, so that less is multiplied out. One `k - 1` is not worth a step of its
    // own where the rest must be factored anyway.
    let mut shared = terms.iter().fold(first.clone(), |shared, term| shared.shared_with(term));
    let mut rest = total(&terms, &shared, budget)?;
    if shared.degree() == 0 || (shared.degree() == 1 && !is_factored(&rest, budget)?) {
        shared = Factored::unit(Sign::Plus);
        rest = total(&terms, &shared, budget)?;
    }
    let times_shared = |bracket: Expr| Expr::product(shared.factors().into_iter().chain([bracket]));
    let path = Vec::from_iter(Some(shared.factors().len()).filter(|&at| at > 0));
    if !path.is_empty() {
        let inside = Vec::from_iter(terms.iter().map(|term| term.without(&shared)));
        steps.push(Rewrite::new(Rule::CommonFactor, times_shared(written(&inside))));
    }
    let in_bracket = |rule, new| {
        Rewrite::new(rule, new).pointing_at(vec![Place { path: path.clone(), children: Vec::new() }])
    };
    let result = written(&[shared.times(&Factored::of(&rest, budget)?).with_one_number(budget)?]);
    if is_factored(&rest, budget)? {
        steps.push(in_bracket(Rule::Arithmetic, result));
    } else {
        steps.extend([
            in_bracket(Rule::Arithmetic, times_shared(Expr::poly(rest))),
            in_bracket(Rule::Factor, result),
        ]);
    }
    Ok(steps)
}

/// The first term keeps its brackets, as in `(k - 1) - 1`, by being a product of one factor.
fn written(terms: &[Factored]) -> Expr {
    let mut terms = Vec::from_iter(terms.iter().map(Factored::written));
    if let [(Sign::Plus, first), _, ..] = &mut terms[..]
        && first.as_poly().is_some_and(|poly| poly.degree() > 0 && poly.as_symbol().is_none())
    {
        *first = Expr::new(Node::Product(vec![first.clone()]));
    }
    Expr::signed_sum(terms)
}

/// The sum of the terms, each without the shared factors.
fn total(terms: &[Factored], shared: &Factored, budget: &Budget) -> Result<Poly> {
    let mut total = Poly::zero();
    for term in terms {
        total += &term.without(shared).value(budget)?;
    }
    Ok(total)
}

fn is_factored(poly: &Poly, budget: &Budget) -> Result<bool> {
    Ok(poly.degree() == 0 || Factored::of(poly, budget)?.factors() == [Expr::poly(poly.clone())])
}
