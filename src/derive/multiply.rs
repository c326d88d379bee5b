//! Multiplying out as a person would: from the left, one factor at a time, tidying before going on.

use num_bigint::BigInt;
use num_traits::One;

use super::board::Board;
use super::rewrite::{Found, Monomial, Rewrite, offer, signed_terms};
use super::{Derivation, Detail, Rule, Window, summation, tidy};
use crate::algebra::{Domain, Expr, Node, Result, Sign, unfold};
use crate::budget::Budget;

/// Every rule, one a step, until the expression is multiplied out and its sums are carried out.
pub fn trace(expr: &Expr, domain: &Domain, window: Window, budget: &Budget) -> Result<Derivation> {
    let mut board = Board::new(expr, domain, window, budget)?;
    board.work(|line| next(line, domain, budget))?;
    board.finish()
}

/// The next step towards a sum of terms.
pub fn next(expr: &Expr, domain: &Domain, budget: &Budget) -> Found {
    match expr.node() {
        Node::Poly(_) => Ok(None),
        Node::Delta(ekd, formula) => Ok(tidy::delta(ekd, formula.as_deref())),
        Node::Sum(terms) => {
            offer!(tidy::zero_terms(terms).or_else(|| tidy::remove_brackets(terms)));
            for (i, (_, term)) in terms.iter().enumerate() {
                offer!(next(term, domain, budget)?.map(|rewrite| rewrite.inside(i)));
            }
            tidy::like_terms(terms, budget)
        }
        Node::Product(factors) => in_product(factors, domain, budget),
        Node::Power(base, exponent) => {
            offer!(tidy::plain_power(base, exponent, budget)?);
            offer!(next(base, domain, budget)?.map(|rewrite| rewrite.inside(0)));
            Ok(Some(Rewrite::new(Rule::Power, peel(base, exponent))))
        }
        Node::Distinct(_) | Node::Logic(..) | Node::Relation(..) => unfold_call(expr, domain, budget),
        Node::SumOver(body, vars, over) => {
            offer!(summation::value_of_k(body, over, budget)?);
            offer!(next(body, over, budget)?.map(|rewrite| rewrite.inside(0)));
            summation::carry_out(body, vars, over, budget).map(Some)
        }
    }
}

/// The rule "unfold", if this is a call of a function.
pub fn unfold_call(expr: &Expr, domain: &Domain, budget: &Budget) -> Found {
    let name = match expr.node() {
        Node::Distinct(_) => "Distinct",
        Node::Logic(connective, _) => connective.name(),
        Node::Relation(relation, _) => relation.name(),
        _ => return Ok(None),
    };
    let definition = super::rewrite::flatten(&unfold(expr, domain, budget)?, budget)?;
    Ok(Some(Rewrite::new(Rule::Unfold, definition).saying(Detail::Function(name))))
}

fn peel(base: &Expr, exponent: &BigInt) -> Expr {
    let lower: BigInt = exponent - 1;
    let rest = if lower.is_one() { base.clone() } else { Expr::new(Node::Power(base.clone(), lower)) };
    Expr::product(base.factors().iter().chain(rest.factors()).cloned())
}

/// Works on the factors up to the second bracket. The others wait their turn.
fn in_product(factors: &[Expr], domain: &Domain, budget: &Budget) -> Found {
    offer!(tidy::trivial_factor(factors));
    let mut brackets = Vec::new();
    for (i, factor) in factors.iter().enumerate() {
        offer!(next(factor, domain, budget)?.map(|rewrite| rewrite.inside(i)));
        brackets.extend(matches!(factor.node(), Node::Sum(_)).then_some(i));
        if brackets.len() == 2 {
            break;
        }
    }
    offer!(tidy::multiply_numbers(factors, budget)?);
    let reached = brackets.get(1).copied().unwrap_or(factors.len());
    if tidy::merge_any(&factors[..reached]).is_some() {
        return Ok(tidy::merge_any(factors));
    }
    let marked = match brackets[..] {
        [] => return Ok(None),
        _ if reached == 1 => vec![0, 1],
        _ => (0..reached).collect(),
    };
    let product = distribute(&factors[..marked.len()], budget)?;
    Ok(Some(Rewrite::of_factors(Rule::Distribute, factors, marked, Some(product))))
}

/// Every way to take one term from each factor.
fn distribute(factors: &[Expr], budget: &Budget) -> Result<Expr> {
    let mut products = vec![Monomial::read(Sign::Plus, &Expr::one(), budget)?];
    for factor in factors {
        let earlier = std::mem::take(&mut products);
        for (sign, term) in signed_terms(Sign::Plus, factor) {
            let term = Monomial::read(sign, &term, budget)?;
            for product in &earlier {
                products.push(product.times(&term, budget)?);
            }
        }
    }
    Ok(Expr::signed_sum(products.into_iter().map(Monomial::written)))
}
