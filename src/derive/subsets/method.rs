//! The steps: from the sum to one line with a term for each size, and from there to its value.

use super::problem::Sieve;
use super::table::{signed, table};
use crate::algebra::{Domain, Expansion, Expr, Node, Place, Result, Sign, try_map};
use crate::budget::Budget;
use crate::derive::detail::Detail;
use crate::derive::factorwise::{Unfolding, carry_out_sum, open_sum, prepare};
use crate::derive::multiply::multiply_out;
use crate::derive::parts::{is_zero, part_at, positions};
use crate::derive::rewrite::Rewrite;
use crate::derive::rule::Rule;
use crate::derive::summation::sum_over;
use crate::derive::tidy::zero_terms;
use crate::derive::trace::{Declined, Trace, Window};
use crate::derive::tracer::Tracer;

/// With more factors than this, even the fine steps do not write the subsets out.
const MOST_WRITTEN_OUT: usize = 7;

pub fn trace_subsets(expr: &Expr, domain: &Domain, window: Window, budget: &Budget) -> Result<Trace> {
    let mut tracer = Tracer::new(expr, domain, window, budget)?;
    open_sum(&mut tracer)?;
    if let Node::SumOver(_, _, over) = tracer.line().node().clone() {
        prepare(&mut tracer, &[0], &over, Unfolding::None)?;
        if Sieve::of(tracer.line()).is_none() {
            prepare(&mut tracer, &[0], &over, Unfolding::Products)?;
        }
    }
    // Lines too long to show would bring a table too long to read.
    if !tracer.is_open() {
        return tracer.finish();
    }
    let Some(sieve) = Sieve::of(tracer.line()) else {
        return Ok(Trace { declined: Some(Declined::NothingExcluded), ..carry_out_sum(tracer)? });
    };
    let table = table(&sieve, budget)?;
    let expanded = try_map(&table.totals, |total| total.to_expr(budget))?;
    let values = table.written;
    let sizes = Vec::from_iter((sieve.least_size()..values.len()).filter(|&size| !is_zero(&values[size])));
    let line_of = |values: &[Expr]| {
        Expr::signed_sum(sizes.iter().map(|&size| (sieve.sign(size), values[size].clone())))
    };
    let line = line_of(&values);
    let is_product = part_at(tracer.line(), &[0]).is_some_and(|body| body.factors().len() > 1);
    let factors =
        Place { path: vec![0], children: if is_product { sieve.places.clone() } else { Vec::new() } };
    let detail = if sieve.is_union { Detail::Words("a union") } else { Detail::None };
    let step_to = |line| {
        Rewrite::new(Rule::IncludeAndExclude, line).pointing_at(vec![factors.clone()]).saying(detail.clone())
    };
    if sieve.events.len() <= MOST_WRITTEN_OUT {
        tracer.apply_opening(step_to(line), |fine| {
            fine.apply(step_to(sum_for_each_size(&sieve)))?;
            add_up_each_size(fine, &values, sieve.least_size())
        })?;
    } else {
        tracer.apply(step_to(line))?;
    }

    let mut total = Expansion::default();
    for (size, part) in table.totals.iter().enumerate().skip(sieve.least_size()) {
        total.add_all(Sign::Plus, signed(sieve.sign(size), part, budget)?, budget)?;
    }
    if sizes.len() > 1 {
        let products = positions(&sizes, |&size| values[size] != expanded[size]);
        let places = products.into_iter().map(|at| Place { path: vec![at], children: Vec::new() });
        let is_sum =
            |&size: &usize| values[size] == expanded[size] || matches!(values[size].node(), Node::Sum(_));
        let rule = if sizes.iter().all(is_sum) { Rule::Arithmetic } else { Rule::MultiplyOut };
        tracer.apply(Rewrite::new(rule, line_of(&expanded)).pointing_at(places.collect()))?;
    }
    multiply_out(&mut tracer, &[], 0)?;
    Ok(Trace { subsets: table.rows, ..tracer.finish_with(total.to_expr(budget)?)? })
}

fn sum_for_each_size(sieve: &Sieve) -> Expr {
    Expr::signed_sum(sieve.subsets().into_iter().enumerate().skip(sieve.least_size()).map(
        |(size, subsets)| {
            let chosen = Expr::sum(subsets.iter().map(|subset| sieve.product(subset)));
            (sieve.sign(size), sum_over(sieve.within(&chosen), sieve.vars.clone(), &sieve.over))
        },
    ))
}

/// Replaces the sum for each size by its value, which keeps its brackets.
fn add_up_each_size(fine: &mut Tracer, values: &[Expr], least_size: usize) -> Result<()> {
    for (at, value) in values[least_size..].iter().enumerate() {
        if !fine.is_open() {
            break;
        }
        let Node::Sum(terms) = fine.line().node() else { break };
        let mut terms = terms.clone();
        terms[at].1 = value.clone();
        let rewrite = Rewrite::new(Rule::AddUpSubsets, Expr::signed_sum(terms)).marking(vec![at]);
        fine.apply(rewrite.saying(Detail::SubsetSize(least_size + at)))?;
    }
    fine.work(|line| Ok(if let Node::Sum(terms) = line.node() { zero_terms(terms) } else { None }))
}
