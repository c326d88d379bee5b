//! Multiplying out as a person would: from the left, one factor at a time, tidying before going on.

use num_bigint::BigInt;
use num_traits::One;

use super::detail::Detail;
use super::parts::{Monomial, flatten, is_zero, part_at, positions, signed_terms};
use super::rewrite::{Rewrite, Rewrites, apply_all};
use super::rule::Rule;
use super::trace::{Trace, Window};
use super::tracer::Tracer;
use super::{summation, tidy};
use crate::algebra::{Comparison, Domain, Expr, NamedScale, Node, Result, Sign, unfold};
use crate::budget::Budget;

const FEW_STEPS: usize = 7;
/// A line with so many parts fills a few rows.
const SHORT_LINE: u32 = 120;

/// Of the rules that are due, the earliest here goes first. Terms that lag catch up, and then move as one.
const TEACHING_ORDER: [Rule; 17] = [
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
    Rule::MultiplyOut,
    Rule::Zero,
    Rule::RemoveBrackets,
    Rule::LikeTerms,
    Rule::Distribute,
    Rule::SumOut,
];

/// Applies one rule a step, until the expression is multiplied out.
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
        let leading = &part.factors()[..part.factors().len() - waiting];
        let mut next = next(&Expr::product(leading.iter().cloned()), domain, tracer.budget)?;
        if next.is_empty() {
            break;
        }
        if waiting > 0 {
            next = next.into_iter().map(|rewrite| rewrite.in_leading_factors(leading.len())).collect();
        }
        tracer.apply_all(next.into_iter().map(|rewrite| rewrite.below(path)).collect())?;
    }
    Ok(())
}

/// Tells whether a few short steps multiply it out.
pub fn is_soon_done(expr: &Expr, domain: &Domain, budget: &Budget) -> Result<bool> {
    let mut line = expr.clone();
    for _ in 0..=FEW_STEPS {
        if line.size() > SHORT_LINE {
            break;
        }
        let rewrites = next(&line, domain, budget)?;
        if rewrites.is_empty() {
            return Ok(true);
        }
        line = apply_all(&rewrites, &line);
    }
    Ok(false)
}

/// Returns the next rule on the way to a sum of terms, at every place where it is due.
fn next(expr: &Expr, domain: &Domain, budget: &Budget) -> Rewrites {
    let mut due = due(expr, domain, budget)?;
    let first = TEACHING_ORDER.into_iter().find(|&rule| due.iter().any(|rewrite| rewrite.rule == rule));
    due.retain(|rewrite| first.is_none_or(|rule| rewrite.rule == rule));
    Ok(due)
}

/// Returns what can be done next in each part, from the left. No place is inside another.
pub fn due(expr: &Expr, domain: &Domain, budget: &Budget) -> Rewrites {
    budget.tick()?;
    let first = before_children(expr, domain, budget)?;
    if !first.is_empty() {
        return Ok(first);
    }
    let entered = match expr.node() {
        Node::Sum(terms) => positions(terms, |(_, term)| !vanishes(term)),
        Node::Product(factors) => in_turn(factors),
        _ => vec![0],
    };
    let domain = if let Node::SumOver(_, _, over) = expr.node() { over } else { domain };
    let mut inner = Vec::new();
    for (i, child) in expr.node().children().enumerate().filter(|(i, _)| entered.binary_search(i).is_ok()) {
        inner.extend(due(child, domain, budget)?.into_iter().map(|rewrite| rewrite.inside(i)));
    }
    if inner.is_empty() { after_children(expr, budget) } else { Ok(inner) }
}

/// Returns the rule for a part that need not wait for its children.
fn before_children(expr: &Expr, domain: &Domain, budget: &Budget) -> Rewrites {
    Ok(Vec::from_iter(match expr.node() {
        Node::Sum(terms) => return Ok(tidy::remove_brackets(terms)),
        Node::Delta(ekd, formula) => tidy::delta(ekd, formula.as_deref()),
        Node::Product(factors) => tidy::trivial_factor(factors).or_else(|| tidy::repeated_factors(factors)),
        Node::Power(base, exponent) => tidy::plain_power(base, exponent, budget)?,
        Node::SumOver(body, _, over) => summation::value_of_k(body, over, budget)?,
        _ => unfold_call(expr, domain, budget)?,
    }))
}

/// Returns the rule for a part whose children are multiplied out.
fn after_children(expr: &Expr, budget: &Budget) -> Rewrites {
    match expr.node() {
        Node::Sum(terms) => {
            let zeros = positions(terms, |(_, term)| vanishes(term));
            if zeros.is_empty() {
                tidy::like_terms(terms, budget)
            } else {
                Ok(vec![Rewrite::removal(Rule::Zero, zeros)])
            }
        }
        Node::Product(factors) => {
            let numbers = positions(factors, |factor| factor.as_poly().is_some());
            if numbers.len() > 1 {
                return tidy::multiply(tidy::multiplying(factors), factors, numbers, budget);
            }
            let merges = tidy::merges(factors, budget)?;
            if merges.is_empty() { distribute(factors, budget) } else { Ok(merges) }
        }
        Node::Power(base, exponent) => Ok(vec![Rewrite::new(Rule::Power, peel(base, exponent))]),
        Node::SumOver(body, vars, over) => Ok(vec![summation::carry_out(body, vars, over, budget)?]),
        _ => Ok(Vec::new()),
    }
}

fn vanishes(term: &Expr) -> bool {
    term.factors().iter().any(is_zero)
}

fn brackets(factors: &[Expr]) -> Vec<usize> {
    positions(factors, |factor| matches!(factor.node(), Node::Sum(_)))
}

/// Returns the factors up to the second bracket. A later `Distinct` may hide a repeat, and a later EKD may
/// merge.
fn in_turn(factors: &[Expr]) -> Vec<usize> {
    let last = brackets(factors).get(1).copied().unwrap_or(factors.len());
    let is_early = |factor: &Expr| matches!(factor.node(), Node::Distinct(_) | Node::Delta(..));
    (0..factors.len()).filter(|&i| i <= last || is_early(&factors[i])).collect()
}

/// Returns the rule "unfold", if this is a call of a function.
pub fn unfold_call(expr: &Expr, domain: &Domain, budget: &Budget) -> Result<Option<Rewrite>> {
    let name = match expr.node() {
        Node::Distinct(_) => "Distinct",
        Node::Chromatic(_) => "Chromatic",
        Node::Logic(connective, _) => connective.name(),
        Node::Relation(relation, _) => relation.name(),
        Node::Reading(..) => NamedScale::NAME,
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
fn distribute(factors: &[Expr], budget: &Budget) -> Rewrites {
    let reached = match brackets(factors)[..] {
        [] => return Ok(Vec::new()),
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
    Ok(vec![Rewrite::of_children(Rule::Distribute, (0..reached).collect(), sum)])
}
