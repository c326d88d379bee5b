//! Sums by inclusion and exclusion over the factors `1 - δ`.

use num_bigint::BigInt;

use super::board::{Board, LONGEST_LINE};
use super::factorwise::unfold_distinct;
use super::rewrite::{Rewrite, offer};
use super::summation::{sum_over, value_of_k};
use super::{Derivation, Detail, Rule, SubsetRow, Window, multiply, sweep};
use crate::algebra::{Domain, Expansion, Expr, Node, Result, Sign, Var};
use crate::budget::Budget;

/// One sum for each size of subset, and a table of what they contribute.
pub fn trace_subsets(expr: &Expr, domain: &Domain, window: Window, budget: &Budget) -> Result<Derivation> {
    let mut board = Board::new(expr, domain, window, budget)?;
    let Node::SumOver(body, vars, over) = board.line().node().clone() else {
        return multiply::trace(expr, domain, window, budget);
    };
    let parts = sweep::by_size(&body, &vars, &over, excluded, budget)?;

    board.work(|line| {
        let Node::SumOver(body, ..) = line.node() else { return Ok(None) };
        offer!(value_of_k(body, &over, budget)?);
        Ok(unfold_distinct(body, &over, budget)?.map(|rewrite| rewrite.inside(0)))
    })?;
    if parts.len() > 1 && !vars.is_empty() {
        add_up(&mut board, &parts, budget)?;
    }
    board.work(|line| multiply::next(line, domain, budget))?;

    let (mut total, mut table, mut subsets) = (Expansion::default(), Vec::new(), BigInt::from(1));
    let all = parts.len() - 1;
    for (size, part) in parts.into_iter().enumerate() {
        table.push(SubsetRow { size, subsets: subsets.clone(), contribution: part.to_expr(budget)? });
        subsets = subsets * (all - size) / (size + 1);
        total.add_all(Sign::Plus, part, budget)?;
    }
    Ok(Derivation { table, ..board.finish_with(total.to_expr(budget)?)? })
}

/// The δ of a factor `1 - δ`.
fn excluded(factor: &Expr) -> Option<&Expr> {
    factor.as_complement().filter(|inner| inner.as_delta().is_some())
}

fn sign_of(size: usize) -> Sign {
    if size.is_multiple_of(2) { Sign::Plus } else { Sign::Minus }
}

/// Writes one sum for each size, and then replaces each by its value.
fn add_up(board: &mut Board, parts: &[Expansion], budget: &Budget) -> Result<()> {
    let Node::SumOver(body, vars, over) = board.line().node() else { return Ok(()) };
    if !board.is_open() {
        return Ok(());
    }
    let Some(sums) = sums_by_size(body, vars, over) else {
        board.overflow();
        return Ok(());
    };
    board.apply(Rewrite::new(Rule::IncludeAndExclude, sums))?;
    for (size, part) in parts.iter().enumerate() {
        let (true, Node::Sum(terms)) = (board.is_open(), board.line().node()) else { break };
        let mut unsigned = Expansion::default();
        unsigned.add_all(sign_of(size), part.clone(), budget)?;
        let value = vec![(sign_of(size), unsigned.to_expr(budget)?)];
        let rewrite = Rewrite::of_terms(Rule::AddUpSubsets, terms, vec![size], value);
        board.apply(rewrite.saying(Detail::SubsetSize(size)))?;
    }
    Ok(())
}

/// `None` where there are too many subsets for one line.
fn sums_by_size(body: &Expr, vars: &[Var], over: &Domain) -> Option<Expr> {
    let others: Vec<_> = body.factors().iter().filter(|factor| excluded(factor).is_none()).cloned().collect();
    let deltas: Vec<_> = body.factors().iter().filter_map(excluded).collect();
    if deltas.len() > LONGEST_LINE.ilog2() as usize {
        return None;
    }
    let mut by_size: Vec<Vec<Vec<Expr>>> = vec![vec![Vec::new()]];
    for &delta in deltas.iter().rev() {
        by_size.push(Vec::new());
        for size in (1..by_size.len()).rev() {
            let with = by_size[size - 1].iter().map(|rest| [std::slice::from_ref(delta), rest].concat());
            by_size[size] = with.chain(by_size[size].iter().cloned()).collect();
        }
    }
    Some(Expr::signed_sum(by_size.into_iter().enumerate().map(|(size, subsets)| {
        let chosen = (size > 0).then(|| Expr::sum(subsets.into_iter().map(Expr::product)));
        let factors = others.iter().chain(chosen.iter().flat_map(Expr::factors)).cloned();
        (sign_of(size), sum_over(Expr::product(factors), vars.to_vec(), over))
    })))
}
