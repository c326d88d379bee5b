//! Results without steps. A variable is summed out as soon as its last factor is in, which keeps the
//! expansion small.

use rustc_hash::FxHashMap;

use crate::algebra::{Domain, Expansion, Expr, Node, Poly, Result, Sign, Var, expand, unfold};
use crate::budget::Budget;

pub fn evaluate(expr: &Expr, domain: &Domain, budget: &Budget) -> Result<Expansion> {
    let Node::SumOver(body, vars, over) = expr.node() else { return expand(expr, domain, budget) };
    Ok(by_size(body, vars, over, |_| None, budget)?.swap_remove(0))
}

/// The factors of a product, with each `Distinct` as its pairs.
fn factors(body: &Expr, over: &Domain, budget: &Budget) -> Result<Vec<Expr>> {
    let mut factors = Vec::new();
    for factor in body.factors() {
        match factor.node() {
            Node::Distinct(_) => factors.extend_from_slice(unfold(factor, over, budget)?.factors()),
            _ => factors.push(factor.clone()),
        }
    }
    Ok(factors)
}

/// The sum, in parts. `excluded` picks out factors `1 - x` by giving their x, and part n holds the terms
/// that take `-x` from n of them.
pub fn by_size(
    body: &Expr,
    vars: &[Var],
    over: &Domain,
    excluded: impl Fn(&Expr) -> Option<&Expr>,
    budget: &Budget,
) -> Result<Vec<Expansion>> {
    let mut factors = factors(body, over, budget)?;
    factors.sort_by_cached_key(|factor| factor.variables().pop());
    let mut last_use = FxHashMap::default();
    for (i, factor) in factors.iter().enumerate() {
        budget.spend(factor.size() as usize)?;
        last_use.extend(factor.variables().into_iter().map(|var| (var, i)));
    }
    let mut finished = vec![Vec::new(); factors.len()];
    for var in vars {
        finished[last_use.get(var).copied().unwrap_or(0)].push(var.clone());
    }

    let mut parts = vec![Expansion::constant(Poly::one())];
    for (i, (factor, finished)) in factors.iter().zip(&finished).enumerate() {
        budget.progress("summing", i as u64, factors.len() as u64);
        let choice = excluded(factor);
        let multiplier = expand(choice.unwrap_or(factor), over, budget)?;
        let products =
            parts.iter().map(|part| part.times(&multiplier, budget)).collect::<Result<Vec<_>>>()?;
        if choice.is_some() {
            parts.push(Expansion::default());
            for (part, product) in parts[1..].iter_mut().zip(products) {
                part.add_all(Sign::Minus, product, budget)?;
            }
        } else {
            parts = products;
        }
        for part in &mut parts {
            *part = part.sum_over(finished, over, budget)?;
        }
    }
    Ok(parts)
}
