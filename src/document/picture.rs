//! An expression's graph, ready to be drawn.

use super::math::{Math, Walks};

#[derive(Debug, Default)]
pub struct Picture {
    pub vertices: Vec<Vertex>,
    /// These pairs of vertices must differ. They ascend, and include parallel edges and loops.
    pub edges: Vec<(usize, usize)>,
    pub ties: Vec<Tie>,
    /// The names of the values that colour it.
    pub values: Vec<String>,
}

impl Picture {
    /// Returns its vertices and edges alone.
    pub fn walks(&self) -> Walks {
        let vertex = |at: usize| Math::name(&self.vertices[at].name);
        let lone = (0..self.vertices.len()).map(|at| vec![vertex(at)]);
        let edges = self.edges.iter().map(|&(a, b)| vec![vertex(a), vertex(b)]);
        Walks { function: "Graph".into(), walks: lone.chain(edges).collect() }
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
