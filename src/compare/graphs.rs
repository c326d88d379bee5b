//! The graphs in a line, and the rules that lead from one graph to others.

use std::collections::BTreeSet;

use crate::algebra::{Domain, Expr, Node, Operand, Poly, Result, Var};
use crate::budget::Budget;
use crate::count;
use crate::derive::{Rule, WalkList};

/// Nobody deletes and contracts a larger graph by hand.
const MOST_VERTICES: usize = 16;

pub struct Graph {
    pub walks: WalkList,
    vertices: Vec<Var>,
    edges: BTreeSet<[Var; 2]>,
}

/// The two graphs that one pair of vertices splits a graph into.
pub struct Split {
    pub rule: Rule,
    pub graphs: [Graph; 2],
}

impl Graph {
    fn new(walks: WalkList) -> Self {
        let vertices = Vec::from_iter(walks.vertices().cloned().collect::<BTreeSet<_>>());
        let edges = walks.edges().map(|[a, b]| [a.min(b).clone(), a.max(b).clone()]).collect();
        Self { walks, vertices, edges }
    }

    pub fn all_in(expr: &Expr) -> Vec<Self> {
        let mut found = Vec::new();
        expr.walk(&mut |part| {
            if let Node::Chromatic(walks) = part.node() {
                found.push(Self::new(WalkList(walks.clone())));
            }
        });
        found
    }

    pub fn polynomial(&self, budget: &Budget) -> Result<Poly> {
        let differ =
            |[a, b]: &[Var; 2]| Expr::same(&Operand::Var(a.clone()), &Operand::Var(b.clone())).complement();
        let product = Expr::product(self.edges.iter().map(differ));
        Ok(count::sum(&product, &self.vertices, &Domain::Symbolic, budget)?.as_poly().unwrap_or_default())
    }

    /// Those at an edge come first.
    pub fn splits(&self) -> Vec<Split> {
        let vertices = if self.vertices.len() <= MOST_VERTICES { &self.vertices[..] } else { &[] };
        let pairs =
            vertices.iter().enumerate().flat_map(|(i, a)| vertices[i + 1..].iter().map(move |b| [a, b]));
        let split = |pair: [&Var; 2]| {
            let (rule, other) = match self.joins(pair) {
                true => (Rule::DeleteAndContract, self.walks.without_edge(pair)),
                false => (Rule::AddAndContract, self.walks.with_edge(pair)),
            };
            Split { rule, graphs: [other, self.walks.contracted(pair)].map(Self::new) }
        };
        let mut splits: Vec<Split> = pairs.map(split).collect();
        splits.sort_by_key(|split| split.rule != Rule::DeleteAndContract);
        splits
    }

    fn joins(&self, [a, b]: [&Var; 2]) -> bool {
        self.edges.contains(&[a.min(b).clone(), a.max(b).clone()])
    }

    fn is_same(&self, other: &Self) -> bool {
        (&self.vertices, &self.edges) == (&other.vertices, &other.edges)
    }

    /// The rule that gives its polynomial at once.
    fn short_cut(&self, budget: &Budget) -> Result<Option<Rule>> {
        let (n, m) = (self.vertices.len(), self.edges.len());
        let is_connected =
            self.polynomial(budget)?.coefficients("a graph")?.get(1).is_some_and(|c| *c != 0.into());
        let degree = |vertex| self.edges.iter().filter(|edge| edge.contains(vertex)).count();
        Ok(match m {
            0 => Some(Rule::NoNeighbours),
            _ if !is_connected => None,
            _ if m + 1 == n => Some(Rule::Tree),
            _ if 2 * m == n * (n - 1) => Some(Rule::CompleteGraph),
            _ => self.vertices.iter().all(|vertex| degree(vertex) == 2).then_some(Rule::Cycle),
        })
    }

    /// The rule that takes vertices off it, one after another, and leaves `rest`.
    fn peeling(&self, rest: &Self) -> Option<Rule> {
        let stays = |vertex: &Var| rest.vertices.contains(vertex);
        if self.vertices.len() > MOST_VERTICES || !Self::new(self.walks.induced(stays)).is_same(rest) {
            return None;
        }
        let (mut left, mut most) = (Vec::from_iter(&self.vertices), None);
        while left.len() > rest.vertices.len() {
            let (at, neighbours) =
                left.iter().enumerate().filter(|(_, v)| !stays(v)).find_map(|(at, &vertex)| {
                    let near: Vec<&Var> =
                        left.iter().copied().filter(|other| self.joins([vertex, other])).collect();
                    near.iter()
                        .all(|a| near.iter().all(|b| a == b || self.joins([a, b])))
                        .then_some((at, near.len()))
                })?;
            left.remove(at);
            most = most.max(Some(neighbours));
        }
        most.map(|most| [Rule::NoNeighbours, Rule::OneNeighbour, Rule::NeighboursDiffer][most.min(2)])
    }
}

/// The one rule that turns the graphs of a line into those of the next.
pub fn rule(mut before: Vec<Graph>, after: Vec<Graph>, budget: &Budget) -> Result<Option<Rule>> {
    let polynomials =
        |graphs: &[Graph]| graphs.iter().map(|g| g.polynomial(budget)).collect::<Result<Vec<_>>>();
    let (all_after, mut new) = (polynomials(&after)?, Vec::new());
    for graph in after {
        match before.iter().position(|old| old.is_same(&graph)) {
            Some(at) => drop(before.remove(at)),
            None => new.push(graph),
        }
    }
    let (mut made, mut rules) = (polynomials(&new)?, Vec::new());
    for (i, old) in before.iter().enumerate() {
        rules.push(match new.len() {
            _ if all_after.contains(&old.polynomial(budget)?) => Some(Rule::SameGraph),
            0 => old.short_cut(budget)?,
            n if n == before.len() => old.peeling(&new[i]),
            _ if before.len() == 1 && are_parts(&new, old) => Some(Rule::SeparateParts),
            n if n == 2 * before.len() => split_into(old, &mut made, budget)?,
            _ => None,
        });
    }
    rules.dedup();
    Ok(if let [only] = rules[..] { only } else { None })
}

fn are_parts(parts: &[Graph], whole: &Graph) -> bool {
    let edges: BTreeSet<_> = parts.iter().flat_map(|part| part.edges.iter().cloned()).collect();
    edges == whole.edges
        && parts.iter().map(|part| part.vertices.len()).sum::<usize>() == whole.vertices.len()
}

/// Takes the two polynomials of a split out of `made`, where both are there.
fn split_into(graph: &Graph, made: &mut Vec<Poly>, budget: &Budget) -> Result<Option<Rule>> {
    for Split { rule, graphs: [first, second] } in graph.splits() {
        let pair = [first.polynomial(budget)?, second.polynomial(budget)?];
        if pair.iter().all(|poly| made.contains(poly)) {
            for poly in &pair {
                if let Some(at) = made.iter().position(|other| other == poly) {
                    made.remove(at);
                }
            }
            return Ok(Some(rule));
        }
    }
    Ok(None)
}
