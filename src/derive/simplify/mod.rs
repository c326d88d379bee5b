//! Making an expression shorter without multiplying it out, and factoring a polynomial.
//!
//! A [`Law`](laws::Law) proposes rewrites of one node. [`steps`] applies one law a step, and [`bulk`] applies all
//! of them at once to a line that is too long to show.

mod bulk;
mod context;
mod gaps;
mod laws;
mod logic;
mod polynomial;
mod sets;
mod settle;
mod shape;
mod steps;
mod sum;
mod table;
#[cfg(test)]
mod tests;
mod truth;

use self::context::Context;
use self::polynomial::{HIGHEST_WORKED, degree_bound};
use super::detail::Detail;
use super::parts::flatten;
use super::rewrite::Rewrite;
use super::rule::Rule;
use super::trace::{Omitted, Trace, Window};
use super::tracer::Tracer;
use crate::algebra::{
    self, Domain, Expr, Factorization, NamedScale, Node, Poly, Result, expand, factorization,
    school_factorization, unfold_reading,
};
use crate::budget::Budget;

/// The most parts in a line that is simplified step by step, since each step reads the whole line.
const LONGEST_STEPPED: u32 = 1000;

pub fn simplify(expr: &Expr, domain: &Domain, budget: &Budget) -> Result<Expr> {
    Ok(trace_simplify(expr, domain, Window::NONE, budget)?.result)
}

pub fn trace_simplify(expr: &Expr, domain: &Domain, window: Window, budget: &Budget) -> Result<Trace> {
    let line = flatten(expr, budget)?;
    let mut context = Context::new(expr, domain, budget);
    if line.size() > LONGEST_STEPPED {
        let mut result = bulk::simplify(&line, &mut context)?;
        if let Some(opened) = worth_opening(&result, domain, budget)? {
            result = bulk::simplify(&opened, &mut context)?;
        }
        let omitted = if result == line { Omitted::Nothing } else { Omitted::TooLong(0) };
        return Ok(Trace { steps: Vec::new(), result, omitted, subsets: Vec::new(), declined: None });
    }
    let mut tracer = Tracer::new(&line, domain, window, budget)?.never_giving_up();
    context.explains = true;
    steps::take_steps(&mut tracer, &mut context)?;
    if let Some(opened) = worth_opening(tracer.line(), domain, budget)? {
        tracer.apply(Rewrite::new(Rule::Unfold, opened).saying(Detail::Function(NamedScale::NAME)))?;
        steps::take_steps(&mut tracer, &mut context)?;
    }
    let result = tracer.line().clone();
    tracer.finish_with(result)
}

/// Returns the line with each `Price(x)` written out, if some law then applies.
fn worth_opening(line: &Expr, domain: &Domain, budget: &Budget) -> Result<Option<Expr>> {
    fn open(expr: &Expr) -> Expr {
        match expr.node() {
            Node::Reading(scale, of) => unfold_reading(scale, of),
            node if laws::is_entered(expr) => Expr::new(node.map(open)),
            _ => expr.clone(),
        }
    }
    let opened = open(line);
    if opened == *line {
        return Ok(None);
    }
    let opened = flatten(&opened, budget)?;
    Ok((simplify(&opened, domain, budget)? != opened).then_some(opened))
}

/// Leads from an expression whose value is a polynomial in k to the form that [`factorization`] gives it.
pub fn trace_factor(expr: &Expr, domain: &Domain, window: Window, budget: &Budget) -> Result<Trace> {
    let mut tracer = Tracer::new(expr, domain, window, budget)?.ordering_at_once();
    let poly = expand(expr, domain, budget)?.as_poly().unwrap_or_default();
    let complete = factorization(&poly, budget)?;
    let result = complete.expr();
    if !expr.is_arithmetic() {
        tracer.apply(Rewrite::new(Rule::MultiplyOut, Expr::poly(poly)))?;
    }
    let mut context = Context::knowing(None, budget);
    context.factors_fully = true;
    steps::take_steps(&mut tracer, &mut context)?;
    if tracer.is_open() {
        let unreached = unreached(tracer.line(), &complete, budget)?;
        let last = if !unreached.is_empty() {
            Rewrite::new(Rule::Factor, result.clone()).saying(Detail::Unreached(unreached))
        } else if degree_bound(tracer.line()) > HIGHEST_WORKED {
            Rewrite::new(Rule::Factor, result.clone())
        } else {
            Rewrite::new(Rule::PutInOrder, result.clone())
        };
        tracer.apply(last)?;
    }
    tracer.finish_with(result)
}

/// Returns the irreducible factors that school methods leave inside a larger factor of the line.
fn unreached(line: &Expr, complete: &Factorization, budget: &Budget) -> Result<Vec<Poly>> {
    let mut pieces = Vec::new();
    for base in line.bases() {
        let found = school_factorization(&algebra::polynomial(base, budget)?, budget)?;
        pieces.extend(found.factors.into_iter().map(|(piece, _)| piece));
    }
    let mut unreached = Vec::new();
    for (factor, _) in &complete.factors {
        for piece in &pieces {
            if piece != factor && piece.divided_exactly(factor, budget)?.is_some() {
                unreached.push(factor.clone());
                break;
            }
        }
    }
    Ok(unreached)
}
