//! Writes the plan's steps, beginning with the deletion and contraction of an edge.

use super::combination::{Combination, GraphTerm, Substitution};
use super::ending::ending;
use super::graph_sum::GraphSum;
use super::plan::{Advance, Plan, by_first_rule};
use super::roles::Role;
use super::shortcuts::{identify, remove, restate};
use super::split::{Signatures, best_pair, promising_edges, split};
use crate::algebra::{Domain, Expr, Node, Place, Result, Sign, Var, school_factorization};
use crate::budget::Budget;
use crate::derive::detail::Detail;
use crate::derive::factorwise::{Unfolding, carry_out_sum, open_sum, prepare};
use crate::derive::multiply::multiply_out;
use crate::derive::rewrite::Rewrite;
use crate::derive::rule::Rule;
use crate::derive::trace::{Declined, Trace, Window};
use crate::derive::tracer::Tracer;

/// With up to so many edges, the whole derivation is tried from each. Larger graphs are judged by their looks.
const MOST_EDGES_PLAYED_OUT: usize = 15;

/// Returns the same sum written with walks, if it counts the colourings of a graph that fits on a line.
pub fn as_graph(sum: &Expr, budget: &Budget) -> Result<Option<Expr>> {
    let Some((sum, over)) = GraphSum::read(sum) else { return Ok(None) };
    Ok(sum.as_graph(budget)?.and_then(|graph| graph.written(&over).pop()))
}

/// `edge` is the one to start with. The method declines where that is no edge, or where the sum has none.
pub fn trace_contraction(
    expr: &Expr,
    edge: Option<&[Var; 2]>,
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
    let shape = sum.shape();
    let edges = shape.contractible_edges();
    let is_there = |edge: &[Var; 2]| {
        edges.iter().any(|ends| ends.iter().all(|&end| edge.contains(&shape.graph.vertices[end])))
    };
    if !edge.map_or(!edges.is_empty() || matches!(sum, GraphSum::Graph(_)), is_there) {
        let declined = Some(if edge.is_some() { Declined::NoSuchEdge } else { Declined::NoEdges });
        return Ok(Trace { declined, ..carry_out_sum(tracer)? });
    }

    let mut plan = Plan::new(Combination(vec![GraphTerm::of(Sign::Plus, sum)]), &over, budget);
    while let [sum] = plan.line.open_sums()[..]
        && let Some(advance) = by_first_rule(vec![
            restate(sum, &over, budget)?.or_else(|| identify(sum).filter(|_| edge.is_none())),
        ])
    {
        write(&mut tracer, &mut plan, &advance)?;
    }
    if let Some(advance) = first_split(&plan, edge)? {
        write(&mut tracer, &mut plan, &advance)?;
    }
    while tracer.is_open()
        && let Some(advance) = plan.next()?
    {
        write(&mut tracer, &mut plan, &advance)?;
    }
    finish(tracer, &plan.line)
}

/// Splits at the given edge, or else at the one that finishes soonest.
fn first_split(plan: &Plan, edge: Option<&[Var; 2]>) -> Result<Option<Advance>> {
    let [sum] = plan.line.open_sums()[..] else { return Ok(None) };
    let shape = sum.shape();
    let graph = &shape.graph;
    let at = |pair| Advance::Substitute(vec![split(sum, graph, pair, plan.over)]);
    if let Some([a, b]) = edge {
        let pair = graph.index_of(a).zip(graph.index_of(b));
        return Ok(pair.map(|(a, b)| at(if shape.roles[b] == Role::NotSummed { [b, a] } else { [a, b] })));
    }
    let edges = promising_edges(&shape);
    if graph.size() > MOST_EDGES_PLAYED_OUT || (!shape.is_plain() && graph.size() > MOST_EDGES_PLAYED_OUT / 2)
    {
        let none = Signatures::default();
        return Ok(best_pair(&shape, edges, &none, &none, plan.budget)?.map(at));
    }
    let mut best = None;
    let mut fewest = usize::MAX;
    for advance in edges.into_iter().map(at) {
        let steps = steps_after(plan.clone(), &advance, fewest)?;
        if steps < fewest {
            best = Some(advance);
            fewest = steps;
        }
    }
    Ok(best)
}

/// Counts the steps that follow, no further than `most`.
fn steps_after(mut plan: Plan, first: &Advance, most: usize) -> Result<usize> {
    plan.take(first);
    for steps in 0..most {
        match plan.next()? {
            Some(advance) => plan.take(&advance),
            None => return Ok(steps + ending(&plan.line, plan.budget)?.len()),
        }
    }
    Ok(most)
}

fn write(tracer: &mut Tracer, plan: &mut Plan, advance: &Advance) -> Result<()> {
    let mut line = plan.line.clone();
    let over = plan.over;
    plan.take(advance);
    match advance {
        Advance::Collect(all) => {
            let rewrite = Rewrite::new(all.rule, plan.line.written(over));
            tracer.apply(rewrite.marking(all.terms.clone()).saying(all.detail.clone()))
        }
        Advance::Substitute(all) => tracer.apply_opening(rewrite(&line, all, &plan.line, over), |fine| {
            for single in all.iter().flat_map(|each| singles(each, over)) {
                if fine.is_open() && line.open_sums().contains(&&single.old) {
                    let single = [single];
                    let after = line.substituted(&single);
                    fine.apply(rewrite(&line, &single, &after, over))?;
                    line = after;
                }
            }
            Ok(())
        }),
    }
}

/// There is at least one substitution, and all are by one rule.
fn rewrite(before: &Combination, all: &[Substitution], after: &Combination, over: &Domain) -> Rewrite {
    let detail = all[1..].iter().fold(all[0].detail.clone(), |detail, next| detail.and(&next.detail));
    Rewrite::new(all[0].rule, after.written(over)).pointing_at(before.places(all, over)).saying(detail)
}

/// Takes a count of choices, a tree or a complete graph, one vertex at a time. Any other rule is a single one already.
fn singles(whole: &Substitution, over: &Domain) -> Vec<Substitution> {
    let order = match (&whole.detail, whole.rule) {
        (Detail::Choices(graphs, _), _) => graphs.concat(),
        (_, Rule::Tree | Rule::CompleteGraph) => whole.old.shape().countable(|_, _| false),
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
    if line.0.iter().all(|term| term.sums.is_empty()) {
        for rewrite in ending(line, tracer.budget)? {
            if rewrite.rule != Rule::Arithmetic {
                tracer.apply(rewrite)?;
                continue;
            }
            let Place { path, .. } = rewrite.places().swap_remove(0);
            tracer.apply_opening(rewrite, |fine| multiply_out(fine, &path, 0))?;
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
