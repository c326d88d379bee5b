//! Writes the plan's steps.

use super::approach::{Approach, Opening, Shortcut};
use super::combination::{Combination, GraphTerm, Substitution};
use super::cycles;
use super::ending::{ending, worked_out};
use super::formulas::cycle_count;
use super::graph_sum::GraphSum;
use super::opening::{first_split, looked_ahead, plain_shortcut};
use super::plan::{Advance, Plan};
use super::roles::{Role, Shape};
use super::shortcuts::{identify, remove, restate};
use super::split::split;
use crate::algebra::{Domain, Expr, Node, Result, Sign, Var, school_factorization};
use crate::budget::Budget;
use crate::derive::detail::Detail;
use crate::derive::factorwise::{Unfolding, carry_out_sum, open_sum, prepare};
use crate::derive::multiply::multiply_out;
use crate::derive::rewrite::Rewrite;
use crate::derive::rule::Rule;
use crate::derive::trace::{Declined, Trace, Window};
use crate::derive::tracer::Tracer;

/// Returns the same sum written with walks, if it counts the colourings of a graph that fits on a line.
pub fn as_graph(sum: &Expr, budget: &Budget) -> Result<Option<Expr>> {
    let Some((sum, over)) = GraphSum::read(sum) else { return Ok(None) };
    Ok(sum.as_graph(budget)?.and_then(|graph| graph.written(&over).pop()))
}

/// The method declines where the sum has no edge, or lacks the pair of vertices to start with.
pub fn trace_contraction(
    expr: &Expr,
    approach: &Approach,
    domain: &Domain,
    window: Window,
    budget: &Budget,
) -> Result<Trace> {
    let mut tracer = Tracer::new(expr, domain, window, budget)?;
    if let Node::SumOver(_, _, over) = tracer.line().node().clone() {
        open_sum(&mut tracer)?;
        prepare(&mut tracer, &[0], &over, Unfolding::Products)?;
    }
    let Some((sum, over)) = GraphSum::read(tracer.line()).filter(|_| tracer.is_open()) else {
        return finish_without_steps(tracer);
    };
    if let Some(declined) = declined(&sum, &approach.opening) {
        return Ok(Trace { declined: Some(declined), ..carry_out_sum(tracer)? });
    }

    let line = Combination(vec![GraphTerm::of(Sign::Plus, sum)]);
    let mut plan = Plan::new(line, approach.clone(), &over, budget);
    let keeps_names = matches!(approach.opening, Opening::Pair(_));
    while let [sum] = plan.line.open_sums()[..]
        && let Some(found) = restate(sum, &over, budget)?.or_else(|| identify(sum).filter(|_| !keeps_names))
    {
        write(&mut tracer, &mut plan, &Advance::Substitute(found))?;
    }
    if let [sum @ GraphSum::Graph(walks)] = plan.line.open_sums()[..]
        && let graph = walks.graph()
        && graph.order() > 3
        && graph.is_cycle()
    {
        let pair = match &approach.opening {
            Opening::Pair([a, b]) => graph.index_of(a).zip(graph.index_of(b)).map(<[usize; 2]>::from),
            _ => None,
        };
        let is_alone = plan.line.0[0].coefficient.written() == (Sign::Plus, Expr::one());
        let counts_paths = approach.allows(Rule::Tree) || approach.allows(Rule::ColourInOrder);
        if is_alone && counts_paths && pair.is_none_or(|pair| graph.has_edge(pair)) {
            let first = pair.map(|pair| Advance::Substitute(split(sum, &graph, pair, &over)));
            return derive_cycle(tracer, plan, graph.order(), first);
        }
        plan.approach.without.push(Shortcut::Cycle);
    }
    while approach.opening == Opening::Free
        && tracer.is_open()
        && let Some(advance) = plain_shortcut(&plan)?
    {
        write(&mut tracer, &mut plan, &advance)?;
    }
    if let Some(advance) = first_split(&mut plan)? {
        write(&mut tracer, &mut plan, &advance)?;
    }
    while tracer.is_open()
        && let Some(advance) = plan.next()?
    {
        let advance = looked_ahead(&plan, advance)?;
        write(&mut tracer, &mut plan, &advance)?;
    }
    finish(tracer, &plan.line)
}

fn declined(sum: &GraphSum, opening: &Opening) -> Option<Declined> {
    let shape = sum.shape();
    match (opening, sum) {
        (Opening::Pair(pair), _) => (!can_split(&shape, pair)).then_some(Declined::NoSuchEdge),
        (_, GraphSum::Graph(_)) => None,
        _ => shape.contractible_edges().is_empty().then_some(Declined::NoEdges),
    }
}

/// Tells whether both are vertices, and at least one is summed.
fn can_split(shape: &Shape, pair: &[Var; 2]) -> bool {
    let roles = pair.each_ref().map(|end| shape.graph.index_of(end).map(|index| shape.roles[index]));
    !roles.contains(&None) && roles != [Some(Role::NotSummed); 2]
}

/// Derives the count of the cycle of n vertices that the line is, and does not assume it for the shorter ones.
fn derive_cycle(mut tracer: Tracer, mut plan: Plan, n: usize, mut first: Option<Advance>) -> Result<Trace> {
    while tracer.is_open()
        && let Some(advance) = first.take().or_else(|| cycles::next(&plan))
    {
        write(&mut tracer, &mut plan, &advance)?;
    }
    if plan.over.size().is_some() {
        return finish(tracer, &plan.line);
    }
    for rewrite in cycles::telescoping(n) {
        tracer.apply(rewrite)?;
    }
    tracer.finish_with(cycle_count(n, plan.over))
}

fn write(tracer: &mut Tracer, plan: &mut Plan, advance: &Advance) -> Result<()> {
    let mut line = plan.line.clone();
    let over = plan.over;
    plan.take(advance);
    match advance {
        Advance::Collect(all) => {
            let rewrite = Rewrite::new(all.rule, plan.line.written(over));
            tracer.apply(rewrite.pointing_at(all.places.clone()).saying(all.detail.clone()))
        }
        Advance::Substitute(whole) => tracer.apply_opening(rewrite(&line, whole, &plan.line, over), |fine| {
            for single in singles(whole, over) {
                if fine.is_open() && line.sums().contains(&&single.old) {
                    let after = line.substituted(&single);
                    fine.apply(rewrite(&line, &single, &after, over))?;
                    line = after;
                }
            }
            Ok(())
        }),
    }
}

fn rewrite(before: &Combination, found: &Substitution, after: &Combination, over: &Domain) -> Rewrite {
    let detail = match &found.detail {
        Detail::Edge(ends) if before.subtracts(&found.old) => Detail::EdgeAfterMinus(ends.clone()),
        detail => detail.clone(),
    };
    Rewrite::new(found.rule, after.written(over)).pointing_at(before.places(found, over)).saying(detail)
}

/// Takes a count of choices one vertex at a time. Any other rule is a single one already.
fn singles(whole: &Substitution, over: &Domain) -> Vec<Substitution> {
    let order = match (&whole.detail, whole.rule) {
        (_, Rule::Tree | Rule::CompleteGraph | Rule::ColourInOrder) => {
            whole.old.shape().countable(|_, _| false)
        }
        (Detail::Choices(order, _) | Detail::ChoicesInTurn(order, _), _) => order.clone(),
        _ => return vec![whole.clone()],
    };
    let mut singles = Vec::new();
    let mut rest = Some(whole.old.clone());
    for vertex in order.chunks(1) {
        let Some(single) = rest.map(|sum| remove(&sum, vertex, over)) else { break };
        rest = single.new[0].sums.first().cloned();
        singles.push(single);
    }
    singles
}

/// A polynomial ends factored. Where variables are left, a sum of several terms is multiplied out.
fn finish(mut tracer: Tracer, line: &Combination) -> Result<Trace> {
    if worked_out(line).is_some() {
        for rewrite in ending(line, tracer.budget)? {
            tracer.apply(rewrite)?;
        }
    } else if line.0.len() > 1 && tracer.is_open() {
        let rewrite = Rewrite::new(Rule::MultiplyOut, tracer.value()?);
        tracer.apply_opening(rewrite, |fine| multiply_out(fine, &[], 0))?;
    }
    if !tracer.is_open() {
        return finish_without_steps(tracer);
    }
    let result = tracer.line().clone();
    tracer.finish_with(result)
}

fn finish_without_steps(tracer: Tracer) -> Result<Trace> {
    let value = tracer.value()?;
    let result = match value.as_poly() {
        Some(poly) => school_factorization(poly, tracer.budget)?.expr(),
        None => value,
    };
    tracer.finish_with(result)
}
