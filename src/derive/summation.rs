//! The rules that carry out a sum whose body is multiplied out.

use num_bigint::BigInt;

use super::detail::Detail;
use super::parts::{Monomial, is_one, is_zero, signed_terms};
use super::rewrite::Rewrite;
use super::rule::Rule;
use super::written::gathered;
use crate::algebra::{Domain, Expansion, Expr, Node, Poly, Result, Sign, Var, expand};
use crate::budget::Budget;

/// Returns the sum of `body` over the variables. Over none, that is `body` itself.
pub fn sum_over(body: Expr, vars: Vec<Var>, over: &Domain) -> Expr {
    if vars.is_empty() { body } else { Expr::new(Node::SumOver(body, vars, Box::new(over.clone()))) }
}

/// Puts the number for k into the body of a sum, so that nothing changes its meaning on leaving the sum.
pub fn value_of_k(body: &Expr, over: &Domain, budget: &Budget) -> Result<Option<Rewrite>> {
    let Some(k) = over.size() else { return Ok(None) };
    Ok(first_k(body, &k, budget)?.map(|rewrite| rewrite.inside(0)))
}

/// Puts the number into the first polynomial that holds k.
fn first_k(expr: &Expr, k: &BigInt, budget: &Budget) -> Result<Option<Rewrite>> {
    if let Some(poly) = expr.as_poly().filter(|poly| poly.holds_k()) {
        return Ok(Some(Rewrite::new(Rule::ValueOfK, Expr::poly(poly.at(k, budget)?))));
    }
    for (i, child) in expr.node().children().enumerate() {
        if let Some(rewrite) = first_k(child, k, budget)? {
            return Ok(Some(rewrite.inside(i)));
        }
    }
    Ok(None)
}

/// Splits a sum of several terms, or sums the first variable out of one term.
pub fn carry_out(body: &Expr, vars: &[Var], over: &Domain, budget: &Budget) -> Result<Rewrite> {
    if is_zero(body) {
        return Ok(Rewrite::new(Rule::Zero, Expr::zero()));
    }
    let Some((var, others)) = vars.split_first() else { return Ok(Rewrite::new(Rule::SumOut, body.clone())) };
    if let Node::Sum(terms) = body.node() {
        let sums = terms.iter().map(|(sign, term)| (*sign, sum_over(term.clone(), vars.to_vec(), over)));
        return Ok(Rewrite::new(Rule::SplitSum, Expr::signed_sum(sums)));
    }
    let Monomial { coefficient, factors } = Monomial::read(Sign::Plus, body, budget)?;
    let term = Expansion::of(factors.iter().filter_map(Expr::as_delta).cloned());
    let term = term.times(&Expansion::constant(coefficient), budget)?;
    let summed = term.sum_over(std::slice::from_ref(var), over, budget)?.to_expr(budget)?;
    let rest = sum_over(summed, others.to_vec(), over);
    Ok(Rewrite::new(Rule::SumOut, rest).saying(Detail::SummedOut(vec![var.clone()])))
}

/// Sums all variables out of all terms at once. Each term's choices stand where the term stood.
///
/// It also returns the line in which those are multiplied.
pub fn sum_each_term(body: &Expr, vars: &[Var], over: &Domain, budget: &Budget) -> Result<(Rewrite, Expr)> {
    if is_zero(body) {
        return Ok((Rewrite::new(Rule::Zero, Expr::zero()), Expr::zero()));
    }
    let mut products = Vec::new();
    let mut values = Vec::new();
    for (sign, term) in signed_terms(Sign::Plus, body) {
        let value = summed(&term, vars, over, budget)?;
        products.push((sign, choices(&term, vars, over, budget)?.unwrap_or_else(|| value.clone())));
        values.push((sign, value));
    }
    let line = Expr::signed_sum(products);
    let rewrite = match body.node() {
        Node::Sum(_) => Rewrite::new(Rule::SumEachTerm, line),
        _ => Rewrite::new(Rule::SumOut, line).saying(Detail::SummedOut(vars.to_vec())),
    };
    Ok((rewrite, Expr::signed_sum(values)))
}

fn summed(term: &Expr, vars: &[Var], over: &Domain, budget: &Budget) -> Result<Expr> {
    expand(term, over, budget)?.sum_over(vars, over, budget)?.to_expr(budget)
}

/// Writes the sum of a term as its coefficient, the sizes of its sets and a power of k, if it is no more than that.
fn choices(term: &Expr, vars: &[Var], over: &Domain, budget: &Budget) -> Result<Option<Expr>> {
    let mut free = vars.len();
    let mut numbers = Vec::new();
    for factor in term.factors() {
        let own = Vec::from_iter(factor.variables().into_iter().filter(|var| vars.contains(var)));
        let count = summed(factor, &own, over, budget)?;
        free -= own.len();
        match (factor.as_delta(), count.as_poly().and_then(Poly::as_int)) {
            (Some(ekd), _) if ekd.set.is_none() && count.is_arithmetic() && !is_one(&count) => free += 1,
            (_, Some(_)) if is_one(&count) => {}
            (_, Some(_)) => numbers.push(count),
            (_, None) => return Ok(None),
        }
    }
    let k = Expr::poly(over.size().map_or_else(Poly::k, Poly::int));
    match free {
        0 => {}
        1 => numbers.push(k),
        _ => numbers.push(Expr::new(Node::Power(k, free.into()))),
    }
    Ok(Some(gathered(&Expr::product(numbers))))
}
