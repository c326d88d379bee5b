//! Sums by deletion and contraction. A factor `1 - δ a b` is an edge between its two variables.

use rustc_hash::{FxHashMap, FxHashSet};

use super::board::Board;
use super::factorwise::unfold_distinct;
use super::rewrite::{Found, Rewrite, map_children, offer};
use super::summation::{k_minus, sum_over, value_of_k};
use super::{Derivation, Detail, Rule, Window, multiply, tidy};
use crate::algebra::{Domain, Ekd, Expr, Node, Operand, Result, Sign, Var};
use crate::budget::Budget;

/// Removes one edge a step. What is left when no edge can go is multiplied out and summed term by term.
pub fn trace_contraction(
    expr: &Expr,
    domain: &Domain,
    window: Window,
    budget: &Budget,
) -> Result<Derivation> {
    let mut board = Board::new(expr, domain, window, budget)?;
    board.work(|line| in_first_sum(line, budget))?;
    board.work(|line| {
        offer!(closed_form(line, budget)?);
        multiply::next(line, domain, budget)
    })?;
    board.finish()
}

fn in_first_sum(expr: &Expr, budget: &Budget) -> Found {
    if let Node::SumOver(body, vars, over) = expr.node() {
        return in_sum(body, vars, over, budget);
    }
    for (i, child) in expr.node().children().enumerate() {
        offer!(in_first_sum(child, budget)?.map(|rewrite| rewrite.inside(i)));
    }
    Ok(None)
}

/// Multiplies out the first product such as `k (k - 1)^3`, in one step.
fn closed_form(expr: &Expr, budget: &Budget) -> Found {
    let is_number = |factor: &Expr| match factor.node() {
        Node::Power(base, _) => base.as_poly().is_some(),
        _ => factor.as_poly().is_some(),
    };
    if expr.as_poly().is_none() && expr.factors().iter().all(is_number) {
        let product = crate::algebra::expand(expr, &Domain::Symbolic, budget)?.to_expr(budget)?;
        return Ok(Some(Rewrite::new(Rule::Arithmetic, product)));
    }
    for (i, child) in expr.node().children().enumerate() {
        offer!(closed_form(child, budget)?.map(|rewrite| rewrite.inside(i)));
    }
    Ok(None)
}

fn in_sum(body: &Expr, vars: &[Var], over: &Domain, budget: &Budget) -> Found {
    offer!(value_of_k(body, over, budget)?);
    offer!(unfold_distinct(body, over, budget)?.map(|rewrite| rewrite.inside(0)));
    offer!(repeated_edge(body.factors()).map(|rewrite| rewrite.inside(0)));
    offer!(count_choices(body.factors(), vars, over));
    Ok(delete_and_contract(body, vars, over))
}

/// The two ends, in order.
fn edge(factor: &Expr) -> Option<[&Var; 2]> {
    let ekd = factor.as_complement()?.as_delta().filter(|ekd| ekd.set.is_none())?;
    match &ekd.vars[..] {
        [a, b] if a != b => Some([a.min(b), a.max(b)]),
        _ => None,
    }
}

fn repeated_edge(factors: &[Expr]) -> Option<Rewrite> {
    let mut seen = FxHashSet::default();
    let repeats: Vec<_> =
        (0..factors.len()).filter(|&i| edge(&factors[i]).is_some_and(|ends| !seen.insert(ends))).collect();
    (!repeats.is_empty()).then(|| Rewrite::of_factors(Rule::RepeatedFactor, factors, repeats, None))
}

/// For each variable, the factors that have it.
fn uses(factors: &[Expr]) -> FxHashMap<Var, Vec<usize>> {
    let mut uses: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (i, factor) in factors.iter().enumerate() {
        factor.variables().into_iter().for_each(|var| uses.entry(var).or_default().push(i));
    }
    uses
}

/// Sums out every variable that is on no factor or on just one edge, for as long as there are such.
fn count_choices(factors: &[Expr], vars: &[Var], over: &Domain) -> Option<Rewrite> {
    let uses = uses(factors);
    let mut kept = vec![true; factors.len()];
    let mut left = vars.to_vec();
    let (mut free, mut leaves) = (0u32, 0u32);
    loop {
        let before = left.len();
        left.retain(|var| {
            let mut on = uses.get(var).into_iter().flatten().copied().filter(|&i| kept[i]);
            match (on.next(), on.next()) {
                (None, _) => free += 1,
                (Some(only), None) if edge(&factors[only]).is_some() => {
                    kept[only] = false;
                    leaves += 1;
                }
                _ => return true,
            }
            false
        });
        if left.len() == before {
            break;
        }
    }
    let choices = [(0, free), (1, leaves)].into_iter().filter_map(|(less, count)| match count {
        0 => None,
        1 => Some(k_minus(less, over)),
        _ => Some(Expr::new(Node::Power(k_minus(less, over), count.into()))),
    });
    let rest = Expr::product(factors.iter().zip(kept).filter(|(_, kept)| *kept).map(|(f, _)| f.clone()));
    let rest = sum_over(rest, left, over);
    let product = choices.chain(rest.factors().iter().filter(|factor| !tidy::is_one(factor)).cloned());
    (free + leaves > 0).then(|| Rewrite::new(Rule::CountChoices, Expr::product(product)))
}

/// Takes an edge at the summed variable with the fewest factors, which is the soonest to become a leaf.
fn delete_and_contract(body: &Expr, vars: &[Var], over: &Domain) -> Option<Rewrite> {
    let factors = body.factors();
    let uses = uses(factors);
    let candidates = vars.iter().rev().filter_map(|var| {
        let on = uses.get(var)?;
        let (at, ends) = on.iter().rev().find_map(|&i| Some((i, edge(&factors[i])?)))?;
        Some((on.len(), at, ends.into_iter().find(|&end| end != var)?, var))
    });
    let (_, at, kept, gone) = candidates.min_by_key(|candidate| candidate.0)?;
    let deleted = Expr::product([&factors[..at], &factors[at + 1..]].concat());
    let fewer = vars.iter().filter(|&var| var != gone).cloned().collect();
    let contracted = sum_over(renamed(&deleted, gone, kept), fewer, over);
    let both = [(Sign::Plus, sum_over(deleted, vars.to_vec(), over)), (Sign::Minus, contracted)];
    let rewrite = Rewrite::new(Rule::DeleteAndContract, Expr::signed_sum(both));
    let rewrite = rewrite.saying(Detail::Contracted(kept.clone(), gone.clone()));
    Some(if factors.len() > 1 { rewrite.pointing_at(vec![0, at]) } else { rewrite })
}

fn renamed(expr: &Expr, old: &Var, new: &Var) -> Expr {
    let var = |var: &Var| if var == old { new.clone() } else { var.clone() };
    let operands = |operands: &[Operand]| {
        operands
            .iter()
            .map(|operand| operand.as_var().map(var).map_or(operand.clone(), Operand::Var))
            .collect()
    };
    match expr.node() {
        Node::Delta(ekd, formula) => {
            Expr::new(Node::Delta(Ekd::new(ekd.vars.iter().map(var), ekd.set.clone()), formula.clone()))
        }
        Node::Distinct(all) => Expr::new(Node::Distinct(operands(all))),
        Node::Relation(relation, all) => Expr::new(Node::Relation(*relation, operands(all))),
        _ => map_children(expr, |child| renamed(child, old, new)),
    }
}
