//! An expression's graph, ready to be drawn.

#[derive(Debug, Default)]
pub struct Picture {
    pub vertices: Vec<Vertex>,
    /// Pairs of vertices that must differ.
    pub edges: Vec<(usize, usize)>,
    pub ties: Vec<Tie>,
    /// The names of the values that colour it.
    pub values: Vec<String>,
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
