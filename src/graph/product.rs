//! A graph as an expression: the product of `1 - δ a b` over its edges.

use smallvec::{SmallVec, smallvec};

use super::multigraph::{Graph, edge_between, pair_count};
use crate::algebra::{Connective, Ekd, Expr, Limit, Node, Operand, Result, Var};
use crate::budget::Budget;

/// The factor `1 - δ a b` takes roughly this much memory.
const BYTES_PER_FACTOR: usize = 400;

/// Returns the two ends of a factor that is one edge: `1 - δ a b`, which is also how `a != b` is held, or
/// `Not(δ a b)`. They are equal in a loop.
pub fn edge_ends(factor: &Expr) -> Option<[&Var; 2]> {
    let delta = match factor.node() {
        Node::Logic(Connective::Not, parts) => parts.first()?,
        _ => factor.as_complement()?,
    };
    Some(delta.as_delta()?.as_pair()?.each_ref())
}

/// Some vertices, of which every two are joined by the same number of edges.
pub struct Clique<'a> {
    pub vertices: SmallVec<[&'a Var; 2]>,
    pub multiplicity: u64,
}

/// A product, split into the part that is a graph and the rest. Both keep the written order.
pub struct GraphFactors<'a> {
    /// There is one clique for each edge, each `Distinct` of variables and each `δ a` that only names a vertex.
    pub cliques: Vec<Clique<'a>>,
    pub others: Vec<&'a Expr>,
}

impl<'a> GraphFactors<'a> {
    /// Opens products and `And`. A power repeats the edges of its base.
    pub fn of(product: &'a Expr) -> Self {
        let mut factors = Self { cliques: Vec::new(), others: Vec::new() };
        factors.add(product, 1);
        factors
    }

    fn add(&mut self, factor: &'a Expr, multiplicity: u64) {
        if let Some(ends) = edge_ends(factor) {
            return self.cliques.push(Clique { vertices: ends.into(), multiplicity });
        }
        let clique_count = self.cliques.len();
        let other_count = self.others.len();
        match factor.node() {
            Node::Poly(poly) if poly.is_one() => {}
            Node::Delta(ekd, _) if ekd.is_one() => {
                self.cliques.push(Clique { vertices: smallvec![&ekd.vars[0]], multiplicity });
            }
            Node::Distinct(operands) => match operands.iter().map(Operand::as_var).collect() {
                Some(vertices) => self.cliques.push(Clique { vertices, multiplicity }),
                None => self.others.push(factor),
            },
            Node::Product(parts) | Node::Logic(Connective::And, parts) => {
                for part in parts {
                    self.add(part, multiplicity);
                }
            }
            Node::Power(base, exponent) => {
                self.add(base, multiplicity.saturating_mul(exponent.try_into().unwrap_or(u64::MAX)));
            }
            _ => self.others.push(factor),
        }
        // A power or an `And` that is not wholly a graph stays in one piece.
        if self.others.len() > other_count && !matches!(factor.node(), Node::Product(_)) {
            self.cliques.truncate(clique_count);
            self.others.truncate(other_count);
            self.others.push(factor);
        }
    }

    pub fn edge_count(&self) -> u64 {
        let counts = self.cliques.iter().map(|c| pair_count(c.vertices.len()).saturating_mul(c.multiplicity));
        counts.fold(0, u64::saturating_add)
    }

    /// Returns the graph of the cliques. `vertices` ascend, and include all of theirs.
    pub fn graph(&self, vertices: Vec<Var>, budget: &Budget) -> Result<Graph> {
        Limit::EDGES.check(self.edge_count())?;
        let mut edges = Vec::new();
        for clique in self.cliques.iter().filter(|clique| clique.multiplicity > 0) {
            let index_of = |vertex: &&Var| vertices.partition_point(|other| other < *vertex);
            let indices: SmallVec<[usize; 2]> = clique.vertices.iter().map(index_of).collect();
            for (i, &a) in indices.iter().enumerate() {
                budget.spend(indices.len() - i)?;
                for &b in &indices[i + 1..] {
                    edges.resize(edges.len() + clique.multiplicity as usize, edge_between(a, b));
                }
            }
        }
        Ok(Graph { vertices, edges, places: None })
    }
}

impl Graph {
    /// Returns the product over the edges, in which parallel edges make a power.
    pub fn product(&self, budget: &Budget) -> Result<Expr> {
        budget.reserve(self.size() * BYTES_PER_FACTOR)?;
        let mut factors = Vec::with_capacity(self.size());
        for (edge, multiplicity) in self.multiplicities() {
            budget.tick()?;
            let factor = Expr::delta(Ekd::new(self.ends(edge).map(Var::clone), None)).complement();
            factors.push(match multiplicity {
                1 => factor,
                _ => Expr::new(Node::Power(factor, multiplicity.into())),
            });
        }
        Ok(Expr::product(factors))
    }
}
