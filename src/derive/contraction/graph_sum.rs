//! One sum on a line, and the edits that the rules make to it.

use rustc_hash::FxHashSet;

use super::roles::{Role, Shape};
use crate::algebra::{Domain, Ekd, Expr, Node, Operand, Place, Result, Var};
use crate::budget::Budget;
use crate::derive::parts::is_one;
use crate::derive::summation::sum_over;
use crate::derive::trace::LONGEST_LINE;
use crate::derive::walks::WalkList;
use crate::graph::{Graph, GraphFactors, edge_ends};

#[derive(Debug, Clone, PartialEq)]
pub enum GraphSum {
    /// The colourings of a graph.
    Graph(WalkList),
    /// The sum of any product, as it is written. With nothing to sum over, it is that product.
    Product { factors: Vec<Expr>, summed: Vec<Var> },
}

fn joins(edge: [&Var; 2], [a, b]: [&Var; 2]) -> bool {
    edge == [a, b] || edge == [b, a]
}

fn indices(graph: &Graph, ends: [&Var; 2]) -> [usize; 2] {
    ends.map(|end| graph.vertices.partition_point(|vertex| vertex < end))
}

impl GraphSum {
    /// Returns the sum that an expression is, and the values that it is over.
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

    /// Returns the factors that it adds to its term. A graph with a number for k is its polynomial, summed over nothing.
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

    /// Tells whether anything is left to sum.
    pub fn is_open(&self) -> bool {
        match self {
            Self::Graph(walks) => !walks.0.is_empty(),
            Self::Product { summed, .. } => !summed.is_empty(),
        }
    }

    /// Returns the same sum as a graph, if it is a product of edges with all their ends summed, and fits on a line.
    pub fn as_graph(&self, budget: &Budget) -> Result<Option<Self>> {
        let Self::Product { factors, summed } = self else { return Ok(None) };
        // A `Distinct` is unfolded in a step of its own.
        if factors.iter().any(|factor| matches!(factor.node(), Node::Distinct(_))) {
            return Ok(None);
        }
        let product = Expr::product(factors.iter().cloned());
        let parts = GraphFactors::of(&product);
        if summed.is_empty() || !parts.others.is_empty() || parts.edge_count() > LONGEST_LINE.into() {
            return Ok(None);
        }
        let mut vertices = summed.clone();
        vertices.sort_unstable();
        if product.variables().iter().any(|var| vertices.binary_search(var).is_err()) {
            return Ok(None);
        }
        Ok(Some(Self::Graph(WalkList::in_runs(&parts.graph(vertices, budget)?))))
    }

    pub fn shape(&self) -> Shape {
        let (factors, summed) = match self {
            Self::Graph(walks) => return Shape::new(&walks.graph(), |_| Role::Plain),
            Self::Product { factors, summed } => (factors, summed),
        };
        let mut walks: Vec<Vec<&Var>> = summed.iter().map(|var| vec![var]).collect();
        let mut constrained = Vec::new();
        for factor in factors {
            match edge_ends(factor) {
                Some(ends) => walks.push(ends.to_vec()),
                None => constrained.extend(factor.variables()),
            }
        }
        Shape::new(&Graph::of_walks(walks), |var| match summed.contains(var) {
            true if constrained.contains(var) => Role::Constrained,
            true => Role::Plain,
            false => Role::NotSummed,
        })
    }

    /// Returns the sum with the edge if it lacks it, and without it if it has it.
    pub fn toggled(&self, edge: [&Var; 2]) -> Self {
        match self {
            Self::Graph(walks) => {
                let shape = self.shape();
                Self::Graph(walks.rewritten(&shape.toggled(indices(&shape.graph, edge)).graph))
            }
            Self::Product { factors, summed } => {
                let stays = |factor: &&Expr| edge_ends(factor).is_none_or(|ours| !joins(ours, edge));
                let mut toggled: Vec<Expr> = factors.iter().filter(stays).cloned().collect();
                if toggled.len() == factors.len() {
                    let [a, b] = edge.map(|end| Operand::Var(end.clone()));
                    toggled.push(Expr::same(&a, &b).complement());
                }
                Self::product(toggled, summed.clone())
            }
        }
    }

    /// Returns the sum in which the second vertex has become the first. Any edge between them goes, and
    /// edges that fall together count once.
    pub fn contracted(&self, [kept, gone]: [&Var; 2]) -> Self {
        match self {
            Self::Graph(walks) => {
                let graph = walks.graph();
                let contracted = graph.contracted(indices(&graph, [kept, gone])).simple();
                Self::Graph(walks.renamed(gone, kept).rewritten(&contracted))
            }
            Self::Product { factors, summed } => {
                let others =
                    factors.iter().filter(|factor| edge_ends(factor).is_none_or(|e| !joins(e, [kept, gone])));
                let mut seen = FxHashSet::default();
                let factors = others.map(|factor| renamed(factor, gone, kept)).filter(|factor| {
                    edge_ends(factor).is_none_or(|[a, b]| seen.insert([a.min(b).clone(), a.max(b).clone()]))
                });
                Self::product(factors, summed.iter().filter(|&var| var != gone).cloned().collect())
            }
        }
    }

    /// Returns the sum without these vertices, which only edges have, and without their edges.
    pub fn without(&self, gone: &FxHashSet<&Var>) -> Self {
        match self {
            Self::Graph(walks) => {
                let graph = walks.graph();
                Self::Graph(walks.rewritten(&graph.induced(|index| !gone.contains(&graph.vertices[index]))))
            }
            Self::Product { factors, summed } => {
                let stays = |factor: &&Expr| {
                    edge_ends(factor).is_none_or(|ends| ends.iter().all(|end| !gone.contains(end)))
                };
                let summed = summed.iter().filter(|var| !gone.contains(var)).cloned().collect();
                Self::product(factors.iter().filter(stays).cloned(), summed)
            }
        }
    }

    /// Returns the place of the edge, or else the places of its two ends.
    pub fn places_of(&self, edge: [&Var; 2], over: &Domain) -> Vec<Place> {
        match self {
            Self::Graph(walks) => match walks.placed_edges().into_iter().find(|(_, ours)| joins(*ours, edge))
            {
                Some((at, _)) => vec![in_walks(vec![at, at + 1], over)],
                None => {
                    let first_place = |end| walks.vertices().position(|vertex| vertex == end);
                    let mut ends: Vec<usize> = edge.into_iter().filter_map(first_place).collect();
                    ends.sort_unstable();
                    ends.into_iter().map(|at| in_walks(vec![at], over)).collect()
                }
            },
            Self::Product { factors, .. } => {
                vec![among(factors, |factor| edge_ends(factor).is_some_and(|ours| joins(ours, edge)))]
            }
        }
    }
}

/// Returns the place of some positions in the walks of a graph, seen from the factor that it is written as.
pub fn in_walks(children: Vec<usize>, over: &Domain) -> Place {
    Place { path: Vec::from_iter(over.size().map(|_| 0)), children }
}

/// Returns the place of some factors under a sum, seen from that sum.
pub fn among(factors: &[Expr], is_meant: impl Fn(&Expr) -> bool) -> Place {
    let children = (0..factors.len()).filter(|&i| factors.len() > 1 && is_meant(&factors[i])).collect();
    Place { path: vec![0], children }
}

/// Returns a factor with one variable in place of another. A δ loses its repeats, and may become 1.
fn renamed(factor: &Expr, old: &Var, new: &Var) -> Expr {
    let rename = |var: &Var| if var == old { new.clone() } else { var.clone() };
    match factor.node() {
        Node::Delta(ekd, formula) if ekd.vars.contains(old) => {
            let ekd = Ekd::new(ekd.vars.iter().map(rename), ekd.set.clone()).tidy();
            if ekd.is_one() { Expr::one() } else { Expr::new(Node::Delta(ekd, formula.clone())) }
        }
        node if node.children().next().is_none() => factor.map_variables(&rename),
        node => Expr::new(node.map(|child| renamed(child, old, new))),
    }
}
