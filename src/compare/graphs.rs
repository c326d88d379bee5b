//! The graphs in a line, and the rules that lead from one graph to others.

use crate::algebra::{Expr, Node, Poly, Result, try_map};
use crate::budget::Budget;
use crate::count::chromatic_polynomial;
use crate::derive::{Rule, WalkList};
use crate::graph::Graph;
use crate::sorting::Sort;

/// Nobody deletes and contracts a larger graph by hand.
const MOST_VERTICES: usize = 16;

/// The two graphs that one pair of vertices splits a graph into.
pub struct Split {
    pub rule: Rule,
    pub graphs: [WalkList; 2],
}

/// Returns the graphs whose chromatic polynomials stand in an expression, as they are written.
pub fn graphs_in(expr: &Expr) -> Vec<WalkList> {
    let mut found = Vec::new();
    expr.walk(&mut |part| {
        if let Node::Chromatic(walks) = part.node() {
            found.push(WalkList(walks.clone()));
        }
    });
    found
}

/// Returns the split at each pair of vertices. Those at an edge come first.
pub fn splits(walks: &WalkList) -> Vec<Split> {
    let graph = walks.graph().simple();
    if graph.order() > MOST_VERTICES {
        return Vec::new();
    }
    let mut splits = Vec::new();
    for a in 0..graph.order() {
        for b in a + 1..graph.order() {
            let (rule, toggled) = match graph.has_edge([a, b]) {
                true => (Rule::DeleteAndContract, graph.without_edge([a, b])),
                false => (Rule::AddAndContract, graph.with_edge([a, b])),
            };
            let renamed = walks.renamed(&graph.vertices[b], &graph.vertices[a]);
            let contracted = renamed.rewritten(&graph.contracted([a, b]).simple());
            splits.push(Split { rule, graphs: [walks.rewritten(&toggled), contracted] });
        }
    }
    splits.sort_on(|split| split.rule != Rule::DeleteAndContract);
    splits
}

/// Returns the one rule that turns the graphs of a line into those of the next.
pub fn rule(line: &Expr, next: &Expr, budget: &Budget) -> Result<Option<Rule>> {
    let mut before = graphs_in(line);
    let after = graphs_in(next);
    let mut new = Vec::new();
    let mut made = Vec::new();
    for walks in &after {
        let graph = normalized(walks);
        if let Some(at) = before.iter().position(|old| normalized(old) == graph) {
            before.remove(at);
        } else {
            made.push(chromatic_polynomial(&graph, budget)?);
            new.push(graph);
        }
    }
    if before.is_empty() && new.is_empty() && has_graph_in_brackets(line) && !has_graph_in_brackets(next) {
        return Ok(Some(Rule::Distribute));
    }
    // A graph that leaves a product of graphs was counted, even if its twin stays.
    let is_counted = new.is_empty() && multiplies_graphs(line);
    let mut rules = Vec::new();
    for (i, walks) in before.iter().enumerate() {
        let old = normalized(walks);
        let maps = try_map(&after, |other| old.isomorphism(&normalized(other), budget))?;
        rules.push(match new.len() {
            0 if is_counted && shortcut(&old).is_some() => shortcut(&old),
            _ if maps.iter().any(Option::is_some) => Some(Rule::SameGraph),
            _ if old.looped_vertex().is_some() => None,
            0 => shortcut(&old),
            n if n == before.len() => peeling(&old, &new[i]),
            _ if before.len() == 1 && are_parts(&new, &old) => Some(Rule::SeparateParts),
            n if n == 2 * before.len() => split_into(walks, &mut made, budget)?,
            _ => None,
        });
    }
    rules.dedup();
    Ok(if let [only] = rules[..] { only } else { None })
}

fn has_graph_in_brackets(line: &Expr) -> bool {
    let is_bracket = |factor: &Expr| matches!(factor.node(), Node::Sum(_)) && !graphs_in(factor).is_empty();
    let mut found = false;
    line.walk(&mut |part| {
        found |= matches!(part.node(), Node::Product(factors) if factors.iter().any(is_bracket))
    });
    found
}

fn multiplies_graphs(line: &Expr) -> bool {
    let is_graph = |factor: &&Expr| matches!(factor.node(), Node::Chromatic(_));
    let mut found = false;
    line.walk(&mut |part| found |= part.factors().iter().filter(is_graph).count() > 1);
    found
}

/// Returns the graph with its edges in order and each once, so that the way it was written makes no difference.
fn normalized(walks: &WalkList) -> Graph {
    let mut graph = walks.graph();
    graph.edges.sort_unstable();
    graph.edges.dedup();
    graph
}

/// Returns the rule that gives a graph's polynomial at once.
fn shortcut(graph: &Graph) -> Option<Rule> {
    match graph.size() {
        0 => Some(Rule::NoNeighbours),
        _ if graph.is_tree() => Some(Rule::Tree),
        _ if graph.missing_edge_count() == 0 => Some(Rule::CompleteGraph),
        _ if graph.is_cycle() => Some(Rule::Cycle),
        _ if graph.simplicial_order(|_| true, |_, _| false).len() == graph.order() => {
            Some(Rule::ColourInOrder)
        }
        _ => None,
    }
}

/// Returns the rule that takes vertices off a graph, one after another, and leaves `rest`.
fn peeling(graph: &Graph, rest: &Graph) -> Option<Rule> {
    let stays = |index: usize| rest.index_of(&graph.vertices[index]).is_some();
    if graph.order() > MOST_VERTICES || graph.induced(stays) != *rest {
        return None;
    }
    let removed = graph.simplicial_order(|index| !stays(index), |_, _| false);
    if removed.len() + rest.order() < graph.order() {
        return None;
    }
    removed.iter().map(|&(_, degree)| degree).max().map(Rule::for_neighbours)
}

fn are_parts(parts: &[Graph], whole: &Graph) -> bool {
    let is_induced =
        |part: &Graph| whole.induced(|index| part.index_of(&whole.vertices[index]).is_some()) == *part;
    parts.iter().all(is_induced)
        && parts.iter().map(Graph::order).sum::<usize>() == whole.order()
        && parts.iter().map(Graph::size).sum::<usize>() == whole.size()
}

/// Takes the two polynomials of a split out of `made`, where both are there.
fn split_into(walks: &WalkList, made: &mut Vec<Poly>, budget: &Budget) -> Result<Option<Rule>> {
    for split in splits(walks) {
        let pair = try_map(&split.graphs, |walks| chromatic_polynomial(&walks.graph(), budget))?;
        if pair.iter().all(|poly| made.contains(poly)) {
            for poly in &pair {
                if let Some(at) = made.iter().position(|other| other == poly) {
                    made.remove(at);
                }
            }
            return Ok(Some(split.rule));
        }
    }
    Ok(None)
}
