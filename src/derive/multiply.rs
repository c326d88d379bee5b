//! Multiplying out as a person would: from the left, one factor at a time, tidying before going on.

use num_bigint::BigInt;
use num_traits::One;

use super::detail::Detail;
use super::rewrite::{Found, Monomial, Rewrite, flatten, offer, part_at, signed_terms};
use super::rule::Rule;
use super::trace::{Trace, Window};
use super::tracer::Tracer;
use super::{summation, tidy};
use crate::algebra::{Comparison, Domain, Expr, Node, Result, Sign, unfold};
use crate::budget::Budget;

/// Of the rules that are due, the earliest here goes first. Terms that lag catch up, and then move as one.
const TEACHING_ORDER: [Rule; 16] = [
    Rule::ValueOfK,
    Rule::RepeatedFactor,
    Rule::Unfold,
    Rule::Power,
    Rule::Merge,
    Rule::WorkOutSet,
    Rule::SameSingleValue,
    Rule::EmptySet,
    Rule::LoneVariable,
    Rule::One,
    Rule::Arithmetic,
    Rule::Zero,
    Rule::RemoveBrackets,
    Rule::LikeTerms,
    Rule::Distribute,
    Rule::SumOut,
];

/// One rule a step, until the expression is multiplied out.
pub fn trace(expr: &Expr, domain: &Domain, window: Window, budget: &Budget) -> Result<Trace> {
    let mut tracer = Tracer::new(expr, domain, window, budget)?;
    multiply_out(&mut tracer, &[], 0)?;
    tracer.finish()
}

/// Multiplies out the part at `path`, apart from its last `waiting` factors.
pub fn multiply_out(tracer: &mut Tracer, path: &[usize], waiting: usize) -> Result<()> {
    while tracer.is_open()
        && let Some(part) = part_at(tracer.line(), path)
    {
        let domain = match tracer.line().node() {
            Node::SumOver(_, _, over) => over,
            _ => tracer.domain,
        };
        let (leading, others) = part.factors().split_at(part.factors().len() - waiting);
        let next = next(&Expr::product(leading.iter().cloned()), domain, tracer.budget)?;
        if next.is_empty() {
            break;
        }
        let placed = next.into_iter().map(|rewrite| rewrite.followed_by(leading.len(), others).below(path));
        tracer.apply_all(placed.collect())?;
    }
    Ok(())
}

/// The next rule on the way to a sum of terms, at every place where it is due.
pub fn next(expr: &Expr, domain: &Domain, budget: &Budget) -> Result<Vec<Rewrite>> {
    let mut due = due(expr, domain, budget)?;
    let first = TEACHING_ORDER.into_iter().find(|&rule| due.iter().any(|rewrite| rewrite.rule == rule));
    due.retain(|rewrite| first.is_none_or(|rule| rewrite.rule == rule));
    Ok(due)
}

/// What can be done next in each part, from the left. No place is inside another.
pub fn due(expr: &Expr, domain: &Domain, budget: &Budget) -> Result<Vec<Rewrite>> {
    budget.tick()?;
    let (first, children) = match expr.node() {
        Node::Poly(_) => (None, Vec::new()),
        Node::Delta(ekd, formula) => (tidy::delta(ekd, formula.as_deref()), Vec::new()),
        Node::Sum(terms) => {
            (tidy::remove_brackets(terms), tidy::positions(terms, |(_, term)| !vanishes(term)))
        }
        Node::Product(factors) => {
            (tidy::trivial_factor(factors).or_else(|| tidy::repeated_factors(factors)), in_turn(factors))
        }
        Node::Power(base, exponent) => (tidy::plain_power(base, exponent, budget)?, vec![0]),
        Node::SumOver(body, _, over) => (summation::value_of_k(body, over, budget)?, vec![0]),
        Node::Distinct(_)
        | Node::Logic(..)
        | Node::Relation(..)
        | Node::Compare(..)
        | Node::Quantity(_)
        | Node::Chromatic(_) => (unfold_call(expr, domain, budget)?, Vec::new()),
    };
    if let Some(rewrite) = first {
        return Ok(vec![rewrite]);
    }
    let domain = if let Node::SumOver(_, _, over) = expr.node() { over } else { domain };
    let mut inner = Vec::new();
    for (i, child) in expr.node().children().enumerate().filter(|(i, _)| children.binary_search(i).is_ok()) {
        inner.extend(due(child, domain, budget)?.into_iter().map(|rewrite| rewrite.inside(i)));
    }
    if inner.is_empty() {
        inner.extend(after_children(expr, budget)?);
    }
    Ok(inner)
}

/// The rule for a part whose children are multiplied out.
fn after_children(expr: &Expr, budget: &Budget) -> Found {
    match expr.node() {
        Node::Sum(terms) => {
            let zeros = tidy::positions(terms, |(_, term)| vanishes(term));
            offer!((!zeros.is_empty()).then(|| Rewrite::of_terms(Rule::Zero, terms, zeros, Vec::new())));
            tidy::like_terms(terms, budget)
        }
        Node::Product(factors) => {
            offer!(tidy::multiply_numbers(factors, budget)?);
            offer!(tidy::merges(factors, budget)?);
            distribute(factors, budget)
        }
        Node::Power(base, exponent) => Ok(Some(Rewrite::new(Rule::Power, peel(base, exponent)))),
        Node::SumOver(body, vars, over) => summation::carry_out(body, vars, over, budget).map(Some),
        _ => Ok(None),
    }
}

fn vanishes(term: &Expr) -> bool {
    term.factors().iter().any(tidy::is_zero)
}

fn brackets(factors: &[Expr]) -> Vec<usize> {
    tidy::positions(factors, |factor| matches!(factor.node(), Node::Sum(_)))
}

/// The factors up to the second bracket. A later `Distinct` may hide a repeat, and a later EKD may merge.
fn in_turn(factors: &[Expr]) -> Vec<usize> {
    let last = brackets(factors).get(1).copied().unwrap_or(factors.len());
    let is_early = |factor: &Expr| matches!(factor.node(), Node::Distinct(_) | Node::Delta(..));
    (0..factors.len()).filter(|&i| i <= last || is_early(&factors[i])).collect()
}

/// The rule "unfold", if this is a call of a function.
pub fn unfold_call(expr: &Expr, domain: &Domain, budget: &Budget) -> Found {
    let name = match expr.node() {
        Node::Distinct(_) => "Distinct",
        Node::Chromatic(_) => "Chromatic",
        Node::Logic(connective, _) => connective.name(),
        Node::Relation(relation, _) => relation.name(),
        Node::Compare(..) | Node::Quantity(_) => Comparison::NAME,
        _ => return Ok(None),
    };
    let definition = flatten(&unfold(expr, domain, budget)?, budget)?;
    Ok(Some(Rewrite::new(Rule::Unfold, definition).saying(Detail::Function(name))))
}

fn peel(base: &Expr, exponent: &BigInt) -> Expr {
    let lower: BigInt = exponent - 1;
    let rest = if lower.is_one() { base.clone() } else { Expr::new(Node::Power(base.clone(), lower)) };
    Expr::product(base.factors().iter().chain(rest.factors()).cloned())
}

/// Opens the first bracket with all that stands before the second, or with the second where nothing else does.
fn distribute(factors: &[Expr], budget: &Budget) -> Found {
    let reached = match brackets(factors)[..] {
        [] => return Ok(None),
        [_] => factors.len(),
        [_, second, ..] => second.max(2),
    };
    let mut products = vec![Monomial::read(Sign::Plus, &Expr::one(), budget)?];
    for factor in &factors[..reached] {
        let earlier = std::mem::take(&mut products);
        for (sign, term) in signed_terms(Sign::Plus, factor) {
            let term = Monomial::read(sign, &term, budget)?;
            for product in &earlier {
                products.push(product.times(&term, budget)?);
            }
        }
    }
    let sum = Expr::signed_sum(products.into_iter().map(Monomial::written));
    Ok(Some(Rewrite::of_factors(Rule::Distribute, factors, (0..reached).collect(), Some(sum))))
}
