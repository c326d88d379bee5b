//! The graphs whose count can be written down at once.

use std::cmp::Reverse;

use super::approach::Approach;
use super::combination::{GraphTerm, Substitution};
use super::factored::Factored;
use super::graph_sum::GraphSum;
use super::roles::Shape;
use super::shortcuts::product_of_choices;
use crate::algebra::{Domain, Expr, Node, Result, Sign, Var, expand};
use crate::budget::Budget;
use crate::derive::detail::Detail;
use crate::derive::rule::Rule;
use crate::derive::walks::WalkList;
use crate::graph::Graph;
use crate::sorting::Sort;

/// The choices in a larger complete graph are not listed.
const LARGEST_SPELT_OUT: usize = 5;

/// Returns the first rule that the approach allows and that counts the whole graph.
pub fn counting_rule(sum: &GraphSum, shape: &Shape, approach: &Approach) -> Option<Rule> {
    let graph = &shape.graph;
    match sum {
        GraphSum::Product { .. } => None,
        _ if approach.allows(Rule::Tree) && graph.is_tree() => Some(Rule::Tree),
        _ if approach.allows(Rule::CompleteGraph) && graph.missing_edge_count() == 0 => {
            Some(Rule::CompleteGraph)
        }
        _ if approach.allows(Rule::ColourInOrder) && shape.is_chordal() => Some(Rule::ColourInOrder),
        _ if approach.allows(Rule::Cycle) && graph.order() > 3 && graph.is_cycle() => Some(Rule::Cycle),
        _ => None,
    }
}

/// Counts a graph by a rule that [`counting_rule`] gave. A tree lists the choices of its vertices only where it
/// `is_asked_for`.
pub fn count_whole(walks: &WalkList, rule: Rule, is_asked_for: bool, over: &Domain) -> Substitution {
    let sum = GraphSum::Graph(walks.clone());
    let graph = walks.graph();
    if rule == Rule::Cycle {
        let count = GraphSum::product([cycle_count(graph.order(), over)], Vec::new());
        let detail = Detail::Formula("$(k - 1)^n + (-1)^n (k - 1)$", graph.order(), over.clone());
        return Substitution::new(rule, &sum, vec![GraphTerm::of(Sign::Plus, count)]).saying(detail);
    }
    let order = colouring_order(walks, &graph);
    let count = GraphTerm::new(product_of_choices(&order, over), []);
    let detail = match rule {
        Rule::Tree if !is_asked_for => Detail::Formula("$k (k - 1)^(n - 1)$", graph.order(), over.clone()),
        Rule::CompleteGraph if graph.order() > LARGEST_SPELT_OUT => {
            Detail::Words("each vertex has one choice fewer than the one before")
        }
        _ => Detail::Choices(order, over.clone()),
    };
    Substitution::new(rule, &sum, vec![count]).saying(detail)
}

/// Returns the vertices, each with its number of neighbours before it. The next is always one with the most. In a
/// chordal graph, the neighbours before a vertex are then all joined to each other.
fn colouring_order(walks: &WalkList, graph: &Graph) -> Vec<(Var, usize)> {
    let neighbours = graph.neighbours();
    let mut waiting: Vec<usize> = walks.vertices().filter_map(|vertex| graph.index_of(vertex)).collect();
    // A path is coloured from one end, and any other graph from its busiest vertices.
    if neighbours.iter().any(|list| list.len() > 2) {
        waiting.sort_on(|&vertex| Reverse(neighbours[vertex].len()));
    } else {
        waiting.sort_on(|&vertex| neighbours[vertex].len());
    }
    let mut coloured_neighbours = vec![0; graph.order()];
    let mut order = Vec::new();
    while let Some(&next) = waiting.iter().min_by_key(|&&vertex| Reverse(coloured_neighbours[vertex])) {
        waiting.retain(|&vertex| vertex != next);
        order.push((graph.vertices[next].clone(), coloured_neighbours[next]));
        for &neighbour in &neighbours[next] {
            coloured_neighbours[neighbour] += 1;
        }
    }
    order
}

/// Returns `(k - 1)^exponent`.
pub fn power_of_others(exponent: usize, over: &Domain) -> Expr {
    Expr::product(Factored::choices(1, exponent, over).factors())
}

/// Returns `(k - 1)^n + (-1)^n (k - 1)`, with the sign worked out.
pub fn cycle_count(n: usize, over: &Domain) -> Expr {
    let sign = if n.is_multiple_of(2) { Sign::Plus } else { Sign::Minus };
    Expr::signed_sum([(Sign::Plus, power_of_others(n, over)), (sign, power_of_others(1, over))])
}

/// Takes one step in factoring the count of a cycle, or works it out where k is a number.
pub fn factor_count(sum: &GraphSum, over: &Domain, budget: &Budget) -> Result<Option<Substitution>> {
    let GraphSum::Product { factors, .. } = sum else { return Ok(None) };
    if sum.is_open() || !factors.iter().all(Expr::is_arithmetic) {
        return Ok(None);
    }
    let count = Expr::product(factors.clone());
    let value = expand(&count, over, budget)?.as_poly().unwrap_or_default();
    let left = |rest| [GraphSum::product([rest], Vec::new())];
    let (rule, term) = match count.node() {
        _ if value.degree() == 0 => (Rule::Arithmetic, GraphTerm::new(Factored::of(&value, budget)?, [])),
        Node::Sum(terms) if count == cycle_count(value.degree(), over) => {
            let lower = power_of_others(value.degree() - 1, over);
            let rest = Expr::signed_sum([(Sign::Plus, lower), (terms[1].0, Expr::one())]);
            (Rule::CommonFactor, GraphTerm::new(Factored::choices(1, 1, over), left(rest)))
        }
        Node::Poly(_) => {
            let factored = Factored::of(&value, budget)?;
            let (rule, detail) = factored.found_by()?;
            return Ok(Some(Substitution::new(rule, sum, vec![GraphTerm::new(factored, [])]).saying(detail)));
        }
        _ => (Rule::MultiplyOut, GraphTerm::new(Factored::unit(Sign::Plus), left(Expr::poly(value)))),
    };
    Ok(Some(Substitution::new(rule, sum, vec![term])))
}
