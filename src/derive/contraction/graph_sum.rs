//! One sum on a line, and the edits that the rules make to it.

use rustc_hash::FxHashSet;

use super::adjacency::{Adjacency, Role};
use crate::algebra::{Domain, Ekd, Expr, Node, Operand, Place, Quantity, Var};
use crate::derive::parts::{is_one, map_children};
use crate::derive::summation::sum_over;
use crate::derive::walks::{WalkList, ends};

#[derive(Debug, Clone, PartialEq)]
pub enum GraphSum {
    /// The colourings of a graph.
    Graph(WalkList),
    /// The sum of any product, as it is written. With nothing to sum over, it is that product.
    Product { factors: Vec<Expr>, summed: Vec<Var> },
}

/// The two ends, if the factor is `1 - δ a b`.
pub fn as_edge(factor: &Expr) -> Option<[&Var; 2]> {
    ends(factor.as_complement()?)
}

fn joins(edge: [&Var; 2], [a, b]: [&Var; 2]) -> bool {
    edge == [a, b] || edge == [b, a]
}

impl GraphSum {
    /// The sum that an expression is, and the values that it is over.
    pub fn read(expr: &Expr) -> Option<(Self, Domain)> {
        match expr.node() {
            Node::Chromatic(walks) => Some((Self::Graph(WalkList(walks.clone())), Domain::Symbolic)),
            Node::SumOver(body, summed, over) => {
                let sum = match body.node() {
                    Node::Chromatic(walks) => Self::Graph(WalkList(walks.clone())),
                    _ => Self::product(body.factors().iter().cloned(), summed.clone()),
                };
                Some((sum, (**over).clone()))
            }
            _ => None,
        }
    }

    pub fn product(factors: impl IntoIterator<Item = Expr>, summed: Vec<Var>) -> Self {
        Self::Product { factors: factors.into_iter().filter(|factor| !is_one(factor)).collect(), summed }
    }

    /// The factors that it adds to its term. A graph with a number for k is its polynomial, summed over nothing.
    pub fn written(&self, over: &Domain) -> Vec<Expr> {
        match self {
            Self::Graph(walks) if walks.0.is_empty() => Vec::new(),
            Self::Graph(walks) => {
                let polynomial = Expr::new(Node::Chromatic(walks.0.clone()));
                let at =
                    |k| Expr::new(Node::SumOver(polynomial.clone(), Vec::new(), Box::new(Domain::UpTo(k))));
                vec![over.size().map_or_else(|| polynomial.clone(), at)]
            }
            Self::Product { factors, summed } if summed.is_empty() => factors.clone(),
            Self::Product { factors, summed } => {
                vec![sum_over(Expr::product(factors.iter().cloned()), summed.clone(), over)]
            }
        }
    }

    /// Whether anything is left to sum.
    pub fn is_open(&self) -> bool {
        match self {
            Self::Graph(walks) => !walks.0.is_empty(),
            Self::Product { summed, .. } => !summed.is_empty(),
        }
    }

    /// The same sum as a graph, if it is a product of edges with all their ends summed.
    pub fn as_graph(&self) -> Option<Self> {
        let Self::Product { factors, summed } = self else { return None };
        let edges = factors.iter().map(as_edge).collect::<Option<Vec<_>>>()?;
        let vertices: FxHashSet<&Var> = summed.iter().collect();
        let is_closed = !summed.is_empty() && edges.iter().flatten().all(|end| vertices.contains(end));
        is_closed.then(|| Self::Graph(WalkList::of(edges.into_iter(), summed)))
    }

    pub fn adjacency(&self) -> Adjacency {
        match self {
            Self::Graph(walks) => Adjacency::new(walks.vertices(), walks.edges(), |_| Role::Plain),
            Self::Product { factors, summed } => {
                let edges = || factors.iter().filter_map(as_edge);
                let others =
                    Expr::product(factors.iter().filter(|factor| as_edge(factor).is_none()).cloned());
                let constrained = others.variables();
                Adjacency::new(summed.iter().chain(edges().flatten()), edges(), |var| {
                    match summed.contains(var) {
                        true if constrained.binary_search(var).is_ok() => Role::Constrained,
                        true => Role::Plain,
                        false => Role::NotSummed,
                    }
                })
            }
        }
    }

    /// With the edge if it lacks it, and without it if it has it. Only a graph ever gains one.
    pub fn toggled(&self, edge: [&Var; 2]) -> Self {
        match self {
            Self::Graph(walks) if walks.edges().any(|ours| joins(ours, edge)) => {
                Self::Graph(walks.without_edge(edge))
            }
            Self::Graph(walks) => Self::Graph(walks.with_edge(edge)),
            Self::Product { factors, summed } => {
                let stays = |factor: &&Expr| as_edge(factor).is_none_or(|ours| !joins(ours, edge));
                Self::product(factors.iter().filter(stays).cloned(), summed.clone())
            }
        }
    }

    /// The second vertex becomes the first. Any edge between them goes, and edges that fall together count once.
    pub fn contracted(&self, [kept, gone]: [&Var; 2]) -> Self {
        match self {
            Self::Graph(walks) => Self::Graph(walks.contracted([kept, gone])),
            Self::Product { factors, summed } => {
                let others =
                    factors.iter().filter(|factor| as_edge(factor).is_none_or(|e| !joins(e, [kept, gone])));
                let mut seen = FxHashSet::default();
                let factors = others.map(|factor| renamed(factor, gone, kept)).filter(|factor| {
                    as_edge(factor).is_none_or(|[a, b]| seen.insert([a.min(b).clone(), a.max(b).clone()]))
                });
                Self::product(factors, summed.iter().filter(|&var| var != gone).cloned().collect())
            }
        }
    }

    /// Without these vertices, which only edges have, and without their edges.
    pub fn without(&self, gone: &FxHashSet<&Var>) -> Self {
        match self {
            Self::Graph(walks) => Self::Graph(walks.induced(|vertex| !gone.contains(vertex))),
            Self::Product { factors, summed } => {
                let stays = |factor: &&Expr| {
                    as_edge(factor).is_none_or(|ends| ends.iter().all(|end| !gone.contains(end)))
                };
                let summed = summed.iter().filter(|var| !gone.contains(var)).cloned().collect();
                Self::product(factors.iter().filter(stays).cloned(), summed)
            }
        }
    }

    /// Where the edge is written, or else its two ends.
    pub fn places_of(&self, edge: [&Var; 2], over: &Domain) -> Vec<Place> {
        match self {
            Self::Graph(walks) => match walks.placed_edges().find(|(_, ours)| joins(*ours, edge)) {
                Some((at, _)) => vec![in_walks(vec![at, at + 1], over)],
                None => {
                    let ends =
                        edge.into_iter().filter_map(|end| walks.vertices().position(|vertex| vertex == end));
                    ends.map(|at| in_walks(vec![at], over)).collect()
                }
            },
            Self::Product { factors, .. } => {
                vec![among(factors, |factor| as_edge(factor).is_some_and(|ours| joins(ours, edge)))]
            }
        }
    }
}

/// Positions in the walks of a graph, seen from the factor that it is written as.
pub fn in_walks(children: Vec<usize>, over: &Domain) -> Place {
    Place { path: Vec::from_iter(over.size().map(|_| 0)), children }
}

/// Some factors under a sum, seen from that sum.
pub fn among(factors: &[Expr], is_meant: impl Fn(&Expr) -> bool) -> Place {
    let children = (0..factors.len()).filter(|&i| factors.len() > 1 && is_meant(&factors[i])).collect();
    Place { path: vec![0], children }
}

fn renamed(expr: &Expr, old: &Var, new: &Var) -> Expr {
    let var = |var: &Var| if var == old { new.clone() } else { var.clone() };
    let operand = |operand: &Operand| operand.as_var().map(var).map_or(operand.clone(), Operand::Var);
    match expr.node() {
        Node::Delta(ekd, formula) if ekd.vars.contains(old) => {
            let ekd = Ekd::new(ekd.vars.iter().map(var), ekd.set.clone()).tidy();
            if ekd.is_one() { Expr::one() } else { Expr::new(Node::Delta(ekd, formula.clone())) }
        }
        Node::Distinct(all) => Expr::new(Node::Distinct(all.iter().map(operand).collect())),
        Node::Relation(relation, all) => {
            Expr::new(Node::Relation(*relation, all.iter().map(operand).collect()))
        }
        Node::Quantity(Quantity::Value(own)) => Expr::value_of(var(own)),
        _ => map_children(expr, |child| renamed(child, old, new)),
    }
}
