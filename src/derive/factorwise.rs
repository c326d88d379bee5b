//! Multiplying out in large steps: one for each factor.

use super::board::Board;
use super::multiply::unfold_call;
use super::rewrite::{Found, Rewrite};
use super::{Derivation, Detail, Rule, Window};
use crate::algebra::{Domain, Expr, Node, Result, expand};
use crate::budget::Budget;

/// Each line is the result so far, times the factors that still wait.
pub fn expand_steps(expr: &Expr, domain: &Domain, window: Window, budget: &Budget) -> Result<Derivation> {
    let mut board = Board::new(expr, domain, window, budget)?;
    board.work(|line| match line.node() {
        Node::Product(_) => unfold_distinct(line, domain, budget),
        _ => unfold_call(line, domain, budget),
    })?;
    let factors = board.line().factors().to_vec();
    let mut product = expand(&Expr::one(), domain, budget)?;
    for (i, factor) in factors.iter().enumerate() {
        if !board.is_open() {
            break;
        }
        product = product.times(&expand(factor, domain, budget)?, budget)?;
        let line = board.line().factors();
        let marked: Vec<_> = (0..line.len() - (factors.len() - 1 - i)).collect();
        let so_far = product.to_expr(budget)?;
        if so_far != Expr::product(line[..marked.len()].iter().cloned()) {
            let rewrite = match factors.len() {
                1 => Rewrite::new(Rule::MultiplyOut, so_far),
                of => Rewrite::of_factors(Rule::MultiplyOut, line, marked, Some(so_far))
                    .saying(Detail::Factor { number: i + 1, of }),
            };
            board.apply(rewrite)?;
        }
    }
    board.finish()
}

/// Unfolds the first `Distinct` among the factors.
pub fn unfold_distinct(product: &Expr, domain: &Domain, budget: &Budget) -> Found {
    let factors = product.factors();
    let Some(at) = factors.iter().position(|factor| matches!(factor.node(), Node::Distinct(_))) else {
        return Ok(None);
    };
    let rewrite = unfold_call(&factors[at], domain, budget)?;
    Ok(rewrite.map(|rewrite| if factors.len() > 1 { rewrite.inside(at) } else { rewrite }))
}
