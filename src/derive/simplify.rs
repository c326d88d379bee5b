//! Making an expression shorter without multiplying it out.

use super::board::Board;
use super::rewrite::{Found, offer};
use super::{Derivation, Window, tidy};
use crate::algebra::{Domain, Expr, Node, Result};
use crate::budget::Budget;

pub fn simplify(expr: &Expr, domain: &Domain, budget: &Budget) -> Result<Expr> {
    Ok(trace_simplify(expr, domain, Window::ALL, budget)?.result)
}

pub fn trace_simplify(expr: &Expr, domain: &Domain, window: Window, budget: &Budget) -> Result<Derivation> {
    let mut board = Board::new(expr, domain, window, budget)?;
    board.work(next)?;
    let result = board.line().clone();
    board.finish_with(result)
}

fn next(expr: &Expr) -> Found {
    for (i, child) in expr.node().children().enumerate() {
        offer!(next(child)?.map(|rewrite| rewrite.inside(i)));
    }
    Ok(match expr.node() {
        Node::Delta(ekd, formula) => tidy::delta(ekd, formula.as_deref()),
        Node::Product(factors) => tidy::trivial_factor(factors).or_else(|| tidy::merge_any(factors)),
        Node::Sum(terms) => tidy::zero_terms(terms),
        _ => None,
    })
}
