//! From a line of products in k to one factored polynomial.

use super::combination::{Combination, GraphTerm};
use super::factored::Factored;
use crate::algebra::{Expr, Place, Poly, Result, Sign, try_map};
use crate::budget::Budget;
use crate::derive::rewrite::Rewrite;
use crate::derive::rule::Rule;
use crate::derive::written::gathered;

/// Returns a line with no sums left as a factor and the terms that it multiplies, unless it has other brackets.
pub fn worked_out(line: &Combination) -> Option<(Factored, &[GraphTerm])> {
    let (outer, terms) = match &line.0[..] {
        [GraphTerm { coefficient, sums, brackets }] if let ([], [only]) = (&sums[..], &brackets[..]) => {
            (coefficient.clone(), &only.0[..])
        }
        terms => (Factored::unit(Sign::Plus), terms),
    };
    terms.iter().all(GraphTerm::is_worked_out).then_some((outer, terms))
}

/// Returns the steps for a line that is worked out, and none for any other.
pub fn ending(line: &Combination, budget: &Budget) -> Result<Vec<Rewrite>> {
    let Some((factor, inside)) = worked_out(line) else { return Ok(Vec::new()) };
    let mut outer = factor.with_one_number(budget)?;
    let terms = try_map(inside, |term| term.coefficient.with_one_number(budget))?;
    let mut steps = Vec::new();
    if outer != factor || terms.iter().ne(inside.iter().map(|term| &term.coefficient)) {
        steps.push(Rewrite::new(Rule::Arithmetic, times(&outer, Factored::sum(&terms))));
    }
    if terms.len() < 2 {
        return Ok(steps);
    }

    // What the terms share is taken out, so that less is multiplied out. One `k - 1` is not worth a step of its
    // own where the rest must be factored anyway.
    let mut shared = Factored::shared_by(&terms);
    let mut rest = Factored::total(&terms, &shared, budget)?;
    if shared.degree() == 0 || (shared.degree() == 1 && !is_factored(&rest, budget)?) {
        shared = Factored::unit(Sign::Plus);
        rest = Factored::total(&terms, &shared, budget)?;
    }
    let terms = Vec::from_iter(terms.iter().map(|term| term.without(&shared)));
    if shared.degree() > 0 {
        let before = bracket(&outer);
        outer = outer.times(&shared);
        steps
            .push(Rewrite::new(Rule::CommonFactor, times(&outer, Factored::sum(&terms))).pointing_at(before));
    }
    let in_bracket = |rule, new| Rewrite::new(rule, new).pointing_at(bracket(&outer));
    let adding = if terms.iter().all(|term| term.degree() == 0) { Rule::Arithmetic } else { Rule::LikeTerms };
    let expanded = try_map(&terms, |term| term.multiplied_out(budget))?;
    if gathered(&Factored::sum(&expanded)) != gathered(&Factored::sum(&terms)) {
        steps.push(in_bracket(Rule::MultiplyOut, times(&outer, Factored::sum(&expanded))));
    }
    let factored = Factored::of(&rest, budget)?;
    let result = Factored::sum(&[outer.times(&factored).with_one_number(budget)?]);
    if rest.degree() == 0 && outer.degree() == 0 && !outer.factors().is_empty() {
        steps.push(in_bracket(adding, times(&outer, Expr::poly(rest))));
        steps.push(Rewrite::new(Rule::Multiply, result));
    } else if is_factored(&rest, budget)? {
        steps.push(in_bracket(adding, result));
    } else {
        steps.push(in_bracket(adding, times(&outer, Expr::poly(rest))));
        let (rule, detail) = factored.found_by()?;
        steps.push(in_bracket(rule, result).saying(detail));
    }
    Ok(steps)
}

fn times(outer: &Factored, bracket: Expr) -> Expr {
    Expr::signed_sum([(outer.sign, Expr::product(outer.factors().into_iter().chain([bracket])))])
}

/// Returns the place of the bracket in what [`times`] writes.
fn bracket(outer: &Factored) -> Vec<Place> {
    let mut path = Vec::new();
    if outer.sign == Sign::Minus {
        path.push(0);
    }
    if !outer.factors().is_empty() {
        path.push(outer.factors().len());
    }
    vec![Place { path, children: Vec::new() }]
}

fn is_factored(poly: &Poly, budget: &Budget) -> Result<bool> {
    Ok(poly.degree() == 0 || Factored::of(poly, budget)?.factors() == [Expr::poly(poly.clone())])
}
