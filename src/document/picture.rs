//! An expression's graph, ready to be drawn.

use super::math::{Math, Walks};
use crate::graph::Coordinates;

#[derive(Debug, Default)]
pub struct Picture {
    pub vertices: Vec<Vertex>,
    /// These pairs of vertices must differ. They ascend, and include parallel edges and loops.
    pub edges: Vec<(usize, usize)>,
    pub ties: Vec<Tie>,
    /// The names of the values that colour it.
    pub values: Vec<String>,
    /// These are the places that an author gave, for each vertex. There may be none.
    pub places: Vec<Coordinates>,
}

impl Picture {
    /// Returns its vertices and edges alone.
    pub fn walks(&self) -> Walks {
        let lone = (0..self.vertices.len()).map(|at| vec![at]);
        let walks = Vec::from_iter(lone.chain(self.edges.iter().map(|&(a, b)| vec![a, b])));
        let named = |walk: &Vec<usize>| walk.iter().map(|&at| Math::name(&self.vertices[at].name)).collect();
        Walks {
            function: "Graph".into(),
            walks: walks.iter().map(named).collect(),
            places: walks.iter().flatten().filter_map(|&at| self.places.get(at).copied()).collect(),
        }
    }
}

#[derive(Debug)]
pub struct Vertex {
    pub name: String,
    /// Its place in [`Picture::values`].
    pub value: Option<usize>,
}

/// A factor that says something other than "these differ".
#[derive(Debug)]
pub struct Tie {
    pub label: String,
    pub vertices: Vec<usize>,
}
