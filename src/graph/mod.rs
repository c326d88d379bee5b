//! Graphs: the named families, operations on them, and the files that other tools read and write.

mod builder;
mod colouring;
mod error;
mod families;
mod format;
mod formats;
mod operations;
mod product;
mod writers;

pub use error::{Ambiguity, Error, FormatError};
pub use families::Family;
pub use format::Format;
pub use formats::{Bookmark, Collection, File, read_all, read_graph6};
pub use product::NoGraph;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::algebra::{Ekd, Expr, Limit, Result, Var};
use crate::budget::Budget;

/// Roughly what the factor `1 - δ a b` takes in memory.
const BYTES_PER_FACTOR: usize = 400;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Graph {
    /// All different.
    pub vertices: Vec<Var>,
    /// Each once, as places in `vertices`.
    pub edges: Vec<[usize; 2]>,
}

impl Graph {
    /// The vertices and edges in the order in which the walks first meet them.
    pub fn of_walks(walks: &[Vec<Var>], budget: &Budget) -> Result<Self> {
        let mut graph = Self { vertices: Vec::new(), edges: Vec::new() };
        let (mut places, mut joined) = (FxHashMap::default(), FxHashSet::default());
        for walk in walks {
            let mut previous: Option<usize> = None;
            for vertex in walk {
                budget.tick()?;
                let place = *places.entry(vertex).or_insert_with(|| {
                    graph.vertices.push(vertex.clone());
                    graph.vertices.len() - 1
                });
                let edge = previous.replace(place).map(|from| [from.min(place), from.max(place)]);
                graph.edges.extend(edge.filter(|&edge| joined.insert(edge)));
            }
        }
        Limit::EDGES.check(graph.edges.len())?;
        Ok(graph)
    }

    /// Returns the same graph with its vertices in order. The edges keep theirs.
    pub fn sorted(mut self) -> Self {
        if self.vertices.is_sorted() {
            return self;
        }
        let unsorted = self.vertices.clone();
        self.vertices.sort_unstable();
        for end in self.edges.iter_mut().flatten() {
            *end = self.vertices.partition_point(|vertex| *vertex < unsorted[*end]);
        }
        self
    }

    pub fn edges(&self) -> impl Iterator<Item = [Var; 2]> {
        self.edges.iter().map(|edge| edge.map(|end| self.vertices[end].clone()))
    }

    /// The product of `1 - δ` over the edges.
    pub fn product(&self, budget: &Budget) -> Result<Expr> {
        if self.edges.iter().any(|[a, b]| a == b) {
            return Ok(Expr::zero());
        }
        budget.reserve(self.edges.len() * BYTES_PER_FACTOR)?;
        let mut factors = Vec::with_capacity(self.edges.len());
        for edge in &self.edges {
            budget.tick()?;
            let [a, b] = edge.map(|end| &self.vertices[end]);
            factors.push(Expr::delta(Ekd::new([a.min(b).clone(), a.max(b).clone()], None)).complement());
        }
        Ok(Expr::product(factors))
    }
}
