//! Multiplying out in large steps, one for each factor, and summing what that leaves.

use num_traits::ToPrimitive;

use super::detail::Detail;
use super::multiply::{self, multiply_out, unfold_call};
use super::parts::{part_at, positions};
use super::rewrite::{Rewrite, Rewrites};
use super::rule::Rule;
use super::trace::{Grain, Trace, Window};
use super::tracer::Tracer;
use super::written::gathered;
use super::{summation, tidy};
use crate::algebra::{Connective, Domain, Expansion, Expr, Node, Result, expand, try_map};
use crate::budget::Budget;

/// So many of the waiting factors are tried, to see which keeps the result shortest.
const MOST_TRIED: usize = 64;
/// A higher power is multiplied out in one step.
const HIGHEST_WRITTEN_OUT: usize = 6;

/// Multiplies out so that each line is the result so far, times the factors that still wait.
pub fn expand_steps(expr: &Expr, domain: &Domain, window: Window, budget: &Budget) -> Result<Trace> {
    let mut tracer = Tracer::new(expr, domain, window, budget)?;
    by_factors(&mut tracer, &[], domain)?;
    tracer.finish()
}

/// Multiplies out under the sum, rule by rule where that is short, and then sums all terms at once.
pub fn trace_sum(expr: &Expr, domain: &Domain, window: Window, budget: &Budget) -> Result<Trace> {
    let mut tracer = Tracer::new(expr, domain, window, budget)?;
    open_sum(&mut tracer)?;
    carry_out_sum(tracer)
}

/// Writes a chromatic polynomial as its sum, and puts in the number for k.
pub fn open_sum(tracer: &mut Tracer) -> Result<()> {
    let domain = tracer.domain;
    let budget = tracer.budget;
    tracer.work(|line| match line.node() {
        Node::Chromatic(_) => unfold_call(line, domain, budget),
        Node::SumOver(body, _, over) => summation::value_of_k(body, over, budget),
        _ => Ok(None),
    })
}

pub fn carry_out_sum(mut tracer: Tracer) -> Result<Trace> {
    if let Node::SumOver(body, vars, over) = tracer.line().node().clone() {
        if multiply::is_soon_done(&body, &over, tracer.budget)? {
            multiply_out(&mut tracer, &[0], 0)?;
        } else {
            by_factors(&mut tracer, &[0], &over)?;
        }
        if let Some(body) = part_at(tracer.line(), &[0]).filter(|_| tracer.is_open()) {
            let (all_at_once, multiplied) = summation::sum_each_term(body, &vars, &over, tracer.budget)?;
            if gathered(&all_at_once.apply(tracer.line())) == gathered(&multiplied) {
                tracer.apply_opening(all_at_once, sum_one_by_one)?;
            } else if tracer.grain() == Grain::Fine {
                sum_one_by_one(&mut tracer)?;
            } else {
                tracer.apply(all_at_once)?;
                tracer.apply(Rewrite::new(Rule::Multiply, multiplied))?;
            }
        }
    }
    multiply_out(&mut tracer, &[], 0)?;
    tracer.finish()
}

/// Sums one variable of one term at a time.
fn sum_one_by_one(tracer: &mut Tracer) -> Result<()> {
    let domain = tracer.domain;
    let budget = tracer.budget;
    tracer.work(|line| {
        let is_sum = |at: &[usize]| matches!(part_at(line, at).map(Expr::node), Some(Node::SumOver(..)));
        Ok(multiply::due(line, domain, budget)?.into_iter().find(|rewrite| is_sum(&rewrite.place.path)))
    })
}

/// Drops repeated factors from the part at `path`, and unfolds the calls in it that `wanted` picks.
pub fn prepare(tracer: &mut Tracer, path: &[usize], domain: &Domain, wanted: Unfolding) -> Result<()> {
    while tracer.is_open()
        && let Some(part) = part_at(tracer.line(), path)
    {
        let rewrites = match tidy::repeated_factors(part.factors()) {
            Some(rewrite) => vec![rewrite],
            None => unfoldings(part, wanted, domain, tracer.budget)?,
        };
        if rewrites.is_empty() {
            break;
        }
        tracer.apply_all(rewrites.into_iter().map(|rewrite| rewrite.below(path)).collect())?;
    }
    Ok(())
}

/// The calls that are to be unfolded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unfolding {
    None,
    /// Each `Distinct` or `And` among the factors, which only hides more of them.
    Products,
    All,
}

fn unfoldings(expr: &Expr, wanted: Unfolding, domain: &Domain, budget: &Budget) -> Rewrites {
    let mut found = Vec::new();
    match (expr.node(), wanted) {
        (Node::Product(_), Unfolding::Products)
        | (Node::Product(_) | Node::Sum(_) | Node::Power(..), Unfolding::All) => {
            for (i, child) in expr.node().children().enumerate() {
                for rewrite in unfoldings(child, wanted, domain, budget)? {
                    found.push(rewrite.inside(i));
                }
            }
        }
        (Node::Distinct(_) | Node::Logic(Connective::And, _), Unfolding::Products) | (_, Unfolding::All) => {
            found.extend(unfold_call(expr, domain, budget)?);
        }
        _ => {}
    }
    Ok(found)
}

/// Multiplies out the part at `path`, taking next whichever factor keeps the result shortest.
fn by_factors(tracer: &mut Tracer, path: &[usize], domain: &Domain) -> Result<()> {
    prepare(tracer, path, domain, Unfolding::All)?;
    let powers = part_at(tracer.line(), path).map(written_out_powers).unwrap_or_default();
    tracer.apply_all(powers.into_iter().map(|rewrite| rewrite.below(path)).collect())?;
    let Some(mut part) = part_at(tracer.line(), path).filter(|_| tracer.is_open()).cloned() else {
        return Ok(());
    };
    let budget = tracer.budget;
    let mut waiting = try_map(part.factors(), |factor| expand(factor, domain, budget))?;
    let mut is_taken = vec![false; waiting.len()];
    let mut product = expand(&Expr::one(), domain, budget)?;
    while tracer.is_open() && !waiting.is_empty() {
        let (choice, longer) = shortest(&product, &waiting, budget)?;
        waiting.remove(choice);
        product = longer;
        let chosen = positions(&is_taken, |taken| !taken)[choice];
        is_taken[chosen] = true;
        if product.len() == 0 {
            is_taken.fill(true);
            waiting.clear();
        }
        let marked = positions(&is_taken, |&taken| taken);
        let mut taken = Vec::new();
        let mut others = Vec::new();
        for (factor, &is_taken) in part.factors().iter().zip(&is_taken) {
            if is_taken {
                taken.push(factor.clone());
            } else {
                others.push(factor.clone());
            }
        }
        if multiply::due(&Expr::product(taken.iter().cloned()), domain, budget)?.is_empty() {
            continue;
        }
        let so_far = product.to_expr(budget)?;
        let is_in_order = product.len() == 0 || marked.last() == Some(&(marked.len() - 1));
        let detail = if is_in_order { Detail::None } else { Detail::Words("these keep the result shortest") };
        let with_others = |leading: &[Expr]| Expr::product(leading.iter().chain(&others).cloned());
        let marked = if is_taken.len() > 1 { marked } else { Vec::new() };
        part = with_others(so_far.factors());
        let rewrite = Rewrite::new(Rule::MultiplyOut, part.clone()).marking(marked).saying(detail);
        tracer.apply_opening(rewrite.below(path), |fine| {
            fine.apply(Rewrite::new(Rule::PutInOrder, with_others(&taken)).below(path))?;
            multiply_out(fine, path, others.len())
        })?;
        is_taken = (0..part.factors().len()).map(|i| i < so_far.factors().len()).collect();
    }
    Ok(())
}

/// Writes each low power of a bracket as so many factors, which then get a step each.
fn written_out_powers(product: &Expr) -> Vec<Rewrite> {
    let factors = product.factors();
    let written_out = |(i, factor): (usize, &Expr)| {
        let Node::Power(base, exponent) = factor.node() else { return None };
        let is_bracket = matches!(base.node(), Node::Sum(_)) && !base.is_arithmetic();
        let times =
            exponent.to_usize().filter(|times| is_bracket && (2..=HIGHEST_WRITTEN_OUT).contains(times))?;
        let rewrite = Rewrite::new(Rule::Power, Expr::product(vec![base.clone(); times]));
        Some(if factors.len() > 1 { rewrite.inside(i) } else { rewrite })
    };
    factors.iter().enumerate().filter_map(written_out).collect()
}

/// Returns the earliest of the factors that give the fewest terms, and the product with it.
fn shortest(product: &Expansion, waiting: &[Expansion], budget: &Budget) -> Result<(usize, Expansion)> {
    // One term can only merge with the terms so far or remove them.
    if let Some(i) = waiting.iter().position(|factor| factor.len() <= 1 && factor.as_poly().is_none()) {
        return Ok((i, product.times(&waiting[i], budget)?));
    }
    let mut best = (0, product.times(&waiting[0], budget)?);
    for (i, factor) in waiting.iter().enumerate().take(MOST_TRIED).skip(1) {
        let longer = product.times(factor, budget)?;
        if longer.len() < best.1.len() {
            best = (i, longer);
        }
    }
    Ok(best)
}
