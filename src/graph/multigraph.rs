//! The graph itself, and what can be asked of it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::algebra::{DisjointSets, Var};

/// An edge holds the indices of its two ends, the lower first. They are equal in a loop.
pub type Edge = [usize; 2];

/// Coordinates count to the right and upward, in any unit.
pub type Coordinates = [i32; 2];
/// These say where an author has put each vertex.
pub type Places = Arc<BTreeMap<Var, Coordinates>>;

/// An undirected graph whose vertices are variables. It may have lone vertices, parallel edges and loops.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Graph {
    /// The vertices ascend.
    pub vertices: Vec<Var>,
    /// The edges are in the order in which they were written.
    pub edges: Vec<Edge>,
    /// Only drawings use these. They pass to a graph that is made from this one on the same vertices.
    pub places: Option<Places>,
}

/// Returns the edge between the vertices at two indices.
pub fn edge_between(a: usize, b: usize) -> Edge {
    [a.min(b), a.max(b)]
}

/// Returns the number of pairs among n things.
pub fn pair_count(n: usize) -> u64 {
    n as u64 * (n as u64).saturating_sub(1) / 2
}

impl Graph {
    /// Makes a graph from different vertices in any order, and from pairs of indices into them.
    pub fn new(mut vertices: Vec<Var>, mut edges: Vec<[usize; 2]>) -> Self {
        if !vertices.is_sorted() {
            let mut old_indices: Vec<usize> = (0..vertices.len()).collect();
            old_indices.sort_unstable_by_key(|&index| &vertices[index]);
            let mut new_indices = vec![0; vertices.len()];
            for (new, &old) in old_indices.iter().enumerate() {
                new_indices[old] = new;
            }
            for end in edges.iter_mut().flatten() {
                *end = new_indices[*end];
            }
            vertices = old_indices.iter().map(|&old| vertices[old].clone()).collect();
        }
        for edge in &mut edges {
            *edge = edge_between(edge[0], edge[1]);
        }
        Self { vertices, edges, places: None }
    }

    /// Makes a graph on σ1, σ2, …, with its edges in ascending order.
    pub fn numbered(order: usize, mut edges: Vec<Edge>) -> Self {
        edges.sort_unstable();
        Self { vertices: (1..=order as u64).map(Var::Sigma).collect(), edges, places: None }
    }

    /// Makes the graph that has an edge for each step of each walk. A walk of one vertex adds only that vertex.
    pub fn of_walks<'a>(walks: impl IntoIterator<Item = impl IntoIterator<Item = &'a Var>>) -> Self {
        let mut vertices = Vec::new();
        let mut indices = FxHashMap::default();
        let mut edges = Vec::new();
        for walk in walks {
            let mut previous = None;
            for vertex in walk {
                let index = *indices.entry(vertex).or_insert(vertices.len());
                if index == vertices.len() {
                    vertices.push(vertex.clone());
                }
                if let Some(previous) = previous {
                    edges.push([previous, index]);
                }
                previous = Some(index);
            }
        }
        Self::new(vertices, edges)
    }

    /// Returns the number of vertices.
    pub fn order(&self) -> usize {
        self.vertices.len()
    }

    /// Returns the number of edges.
    pub fn size(&self) -> usize {
        self.edges.len()
    }

    pub fn index_of(&self, vertex: &Var) -> Option<usize> {
        self.vertices.binary_search(vertex).ok()
    }

    /// Returns the vertices at two indices.
    pub fn ends(&self, [a, b]: [usize; 2]) -> [&Var; 2] {
        [&self.vertices[a], &self.vertices[b]]
    }

    pub fn has_edge(&self, [a, b]: [usize; 2]) -> bool {
        self.edges.contains(&edge_between(a, b))
    }

    /// Returns the index of a vertex that has a loop.
    pub fn looped_vertex(&self) -> Option<usize> {
        self.edges.iter().find(|[a, b]| a == b).map(|edge| edge[0])
    }

    /// Returns each edge once, in the order of first occurrence, with the number of times that it occurs.
    pub fn multiplicities(&self) -> Vec<(Edge, usize)> {
        let mut counted = Vec::with_capacity(self.size());
        let mut positions = FxHashMap::with_capacity_and_hasher(self.size(), Default::default());
        for &edge in &self.edges {
            let position = *positions.entry(edge).or_insert(counted.len());
            if position == counted.len() {
                counted.push((edge, 0));
            }
            counted[position].1 += 1;
        }
        counted
    }

    /// Returns the graph without loops, and with one of each set of parallel edges.
    pub fn simple(&self) -> Self {
        let mut seen = FxHashSet::default();
        let mut graph = self.clone();
        graph.edges.retain(|&[a, b]| a != b && seen.insert([a, b]));
        graph
    }

    /// Returns the neighbours of each vertex, ascending and each once. A loop makes a vertex its own neighbour.
    pub fn neighbours(&self) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); self.order()];
        for &[a, b] in &self.edges {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        for list in &mut neighbours {
            list.sort_unstable();
            list.dedup();
        }
        neighbours
    }

    /// Returns the neighbours of one vertex, as [`Self::neighbours`] has them.
    pub fn neighbours_of(&self, index: usize) -> BTreeSet<&Var> {
        let incident = self.edges.iter().filter(|edge| edge.contains(&index));
        incident.map(|&[a, b]| &self.vertices[if a == index { b } else { a }]).collect()
    }

    /// Returns the connected components, in the order of their first vertices.
    pub fn components(&self) -> Vec<Self> {
        let mut sets = DisjointSets::new(self.order());
        for &[a, b] in &self.edges {
            sets.unite(a, b);
        }
        let mut components = Vec::new();
        let mut component_of_root = vec![None; self.order()];
        // Each vertex gets the number of its component, and its index there.
        let mut homes = Vec::with_capacity(self.order());
        for (index, vertex) in self.vertices.iter().enumerate() {
            let number = *component_of_root[sets.find(index)].get_or_insert(components.len());
            if number == components.len() {
                components.push(Self {
                    vertices: Vec::new(),
                    edges: Vec::new(),
                    places: self.places.clone(),
                });
            }
            homes.push((number, components[number].order()));
            components[number].vertices.push(vertex.clone());
        }
        for &[a, b] in &self.edges {
            components[homes[a].0].edges.push([homes[a].1, homes[b].1]);
        }
        components
    }

    pub fn is_tree(&self) -> bool {
        self.size() + 1 == self.order() && self.components().len() == 1
    }

    /// Tells whether a simple graph is a cycle.
    pub fn is_cycle(&self) -> bool {
        self.neighbours().iter().all(|list| list.len() == 2) && self.components().len() == 1
    }

    /// Returns the number of pairs of vertices that have no edge in a simple graph.
    pub fn missing_edge_count(&self) -> usize {
        pair_count(self.order()) as usize - self.size()
    }

    /// Removes simplicial vertices from a simple graph one by one, and returns each with its degree at that time.
    ///
    /// A vertex is simplicial if all its neighbours are joined to each other. The one of lowest degree goes first,
    /// among those that `may_go`. Before a vertex with a neighbour goes, `is_enough` is given the order and the size
    /// of what is left, and may end the removal.
    pub fn simplicial_order(
        &self,
        may_go: impl Fn(usize) -> bool,
        is_enough: impl Fn(usize, usize) -> bool,
    ) -> Vec<(usize, usize)> {
        let mut neighbours = self.neighbours();
        let is_ready = |vertex: usize, neighbours: &[Vec<usize>]| {
            let list = &neighbours[vertex];
            let joins_earlier = |i: usize| list[..i].iter().all(|other| neighbours[list[i]].contains(other));
            may_go(vertex) && (1..list.len()).all(joins_earlier)
        };
        let mut ready = BTreeSet::new();
        for vertex in (0..self.order()).filter(|&vertex| is_ready(vertex, &neighbours)) {
            ready.insert((neighbours[vertex].len(), vertex));
        }
        let mut removed = Vec::new();
        let mut edges_left = self.size();
        while let Some((degree, vertex)) = ready.pop_first() {
            if degree > 0 && is_enough(self.order() - removed.len(), edges_left) {
                break;
            }
            for other in std::mem::take(&mut neighbours[vertex]) {
                let was_ready = ready.remove(&(neighbours[other].len(), other));
                neighbours[other].retain(|&neighbour| neighbour != vertex);
                if was_ready || is_ready(other, &neighbours) {
                    ready.insert((neighbours[other].len(), other));
                }
            }
            removed.push((vertex, degree));
            edges_left -= degree;
        }
        removed
    }
}
