//! Graphs, as other programs get and give them.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Error;
use crate::algebra::{Limit, Var};
use crate::budget::Budget;
use crate::document::{Bare, Printer};
use crate::graph;
use crate::notation::normalize;

/// A graph is undirected. It may have lone vertices, parallel edges and loops.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Graph(pub(super) Arc<graph::Graph>);

/// A vertex is one of ekd's variables.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Vertex {
    /// The number n is σn.
    Number(u64),
    /// A name may be any text.
    Name(String),
}

impl Graph {
    /// Makes a graph from its vertices, and from pairs of indices into them.
    ///
    /// Vertices never merge: one that would read as an earlier one gets its place in the list after its name.
    pub fn new(vertices: &[Vertex], edges: Vec<[usize; 2]>) -> Result<Self, Error> {
        Self::check_size(vertices.len(), edges.len())?;
        if let Some(end) = edges.iter().flatten().find(|&&end| end >= vertices.len()) {
            return Err(Error::new(format!("an edge ends at index {end}, where there is no vertex")));
        }
        let mut taken = FxHashSet::with_capacity_and_hasher(vertices.len(), Default::default());
        let mut variables = Vec::with_capacity(vertices.len());
        for (place, vertex) in vertices.iter().enumerate() {
            let mut variable = vertex.variable();
            while !taken.insert(variable.clone()) {
                variable = Var::named(&format!("{} ({})", name_of(&variable), place + 1));
            }
            variables.push(variable);
        }
        Ok(Self(graph::Graph::new(variables, edges).into()))
    }

    /// Refuses more vertices or edges than a graph may have, so that a reader can stop early.
    pub fn check_size(vertices: usize, edges: usize) -> Result<(), Error> {
        Limit::VARIABLES.check(vertices).and_then(|()| Limit::EDGES.check(edges)).map_err(Error::of_math)
    }

    /// Returns the vertices in ekd's order, which has the numbers first.
    pub fn vertices(&self) -> Vec<Vertex> {
        let vertex = |variable: &Var| match variable {
            Var::Sigma(n) => Vertex::Number(*n),
            other => Vertex::Name(name_of(other)),
        };
        self.0.vertices.iter().map(vertex).collect()
    }

    /// Returns each edge as a pair of indices into [`vertices`](Self::vertices).
    pub fn edges(&self) -> &[[usize; 2]] {
        &self.0.edges
    }
}

impl Vertex {
    /// Returns the variable, with a name that can be typed.
    fn variable(&self) -> Var {
        match self {
            Self::Number(n) => Var::Sigma(*n),
            Self::Name(name) => match normalize(name).replace(char::is_control, " ").trim() {
                "" => Var::named("unnamed"),
                name => Var::named(name),
            },
        }
    }
}

fn name_of(variable: &Var) -> String {
    Printer { naming: &Bare, budget: &Budget::unlimited() }.plain_name(variable)
}
