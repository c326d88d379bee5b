//! New graphs from old. A result that would be too large is refused before it is made.

use rustc_hash::FxHashSet;

use super::multigraph::{Graph, edge_between, pair_count};
use crate::algebra::{Limit, Result, Var};
use crate::budget::Budget;

impl Graph {
    /// Returns the graph with one more edge between two vertices.
    pub fn with_edge(&self, [a, b]: [usize; 2]) -> Self {
        let mut graph = self.clone();
        graph.edges.push(edge_between(a, b));
        graph
    }

    /// Returns the graph with one edge fewer between two vertices, if they have any.
    pub fn without_edge(&self, [a, b]: [usize; 2]) -> Self {
        let mut graph = self.clone();
        if let Some(last) = graph.edges.iter().rposition(|&edge| edge == edge_between(a, b)) {
            graph.edges.remove(last);
        }
        graph
    }

    /// Returns the subgraph on the vertices whose indices pass a test.
    pub fn induced(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let mut vertices = Vec::new();
        let mut new_indices = vec![None; self.order()];
        for index in (0..self.order()).filter(|&index| is_kept(index)) {
            new_indices[index] = Some(vertices.len());
            vertices.push(self.vertices[index].clone());
        }
        let edges = self.edges.iter().filter_map(|&[a, b]| Some([new_indices[a]?, new_indices[b]?]));
        Self { vertices, edges: edges.collect(), places: self.places.clone() }
    }

    /// Removes one edge between two vertices, and gives all the other edges of `gone` to `kept`. So further edges
    /// between the two become loops, and a loop is simply deleted.
    pub fn contracted(&self, [kept, gone]: [usize; 2]) -> Self {
        let mut graph = self.without_edge([kept, gone]);
        for edge in &mut graph.edges {
            let [a, b] = edge.map(|end| if end == gone { kept } else { end });
            *edge = edge_between(a, b);
        }
        graph.induced(|index| index == kept || index != gone)
    }

    /// Returns the simple graph that joins two different vertices where this one does not.
    pub fn complement(&self, budget: &Budget) -> Result<Self> {
        Limit::EDGES.check(self.simple().missing_edge_count())?;
        let mut edges = Vec::new();
        for (a, neighbours) in self.neighbours().iter().enumerate() {
            budget.spend(self.order() - a)?;
            for b in a + 1..self.order() {
                if neighbours.binary_search(&b).is_err() {
                    edges.push([a, b]);
                }
            }
        }
        Ok(Self { vertices: self.vertices.clone(), edges, places: self.places.clone() })
    }

    /// Returns the simple graph that joins two edges where they share an end. σi is the i-th edge, in the order of
    /// the earlier ends and then the later.
    pub fn line_graph(&self, budget: &Budget) -> Result<Self> {
        let mut old_edges = self.edges.clone();
        old_edges.sort_unstable();
        let mut incident = vec![Vec::new(); self.order()];
        for (i, &[a, b]) in old_edges.iter().enumerate() {
            incident[a].push(i);
            if a != b {
                incident[b].push(i);
            }
        }
        let meetings: u64 = incident.iter().map(|list| pair_count(list.len())).sum();
        // Parallel edges meet at both ends.
        let parallel = old_edges.chunk_by(|a, b| a == b).filter(|run| run[0][0] != run[0][1]);
        let repeats: u64 = parallel.map(|run| pair_count(run.len())).sum();
        Limit::EDGES.check(meetings - repeats)?;
        let mut edges = Vec::new();
        for list in &incident {
            for (i, &later) in list.iter().enumerate() {
                budget.spend(i)?;
                edges.extend(list[..i].iter().map(|&earlier| [earlier, later]));
            }
        }
        let mut graph = Self::numbered(old_edges.len(), edges);
        graph.edges.dedup();
        Ok(graph)
    }

    /// Returns the two graphs side by side.
    pub fn union(&self, other: &Self) -> Result<Self> {
        self.beside(other, Vec::new())
    }

    /// Returns the union, with an edge from each vertex of one graph to each of the other.
    pub fn join(&self, other: &Self) -> Result<Self> {
        Limit::EDGES.check(self.order() as u64 * other.order() as u64)?;
        let mut across = Vec::new();
        for a in 0..self.order() {
            across.extend((0..other.order()).map(|b| [a, self.order() + b]));
        }
        self.beside(other, across)
    }

    /// Returns the union with more edges, in which the vertices of `other` are numbered after those of `self`.
    fn beside(&self, other: &Self, more: Vec<[usize; 2]>) -> Result<Self> {
        Limit::VARIABLES.check(self.order() + other.order())?;
        Limit::EDGES.check(self.size() + other.size() + more.len())?;
        let vertices = [self.vertices.clone(), self.renamed_apart(&other.vertices)].concat();
        let mut edges = self.edges.clone();
        edges.extend(other.edges.iter().map(|edge| edge.map(|end| self.order() + end)));
        edges.extend(more);
        Ok(Self::new(vertices, edges))
    }

    /// Returns names for another graph's vertices. One whose name is taken becomes the next σ after all that stay.
    /// If one σ must move, they all do, so that they keep their order.
    fn renamed_apart(&self, others: &[Var]) -> Vec<Var> {
        let is_taken = |vertex: &Var| self.index_of(vertex).is_some();
        let sigmas_move = others.iter().any(|vertex| matches!(vertex, Var::Sigma(_)) && is_taken(vertex));
        let moves = |vertex: &Var| match vertex {
            Var::Sigma(_) => sigmas_move,
            _ => is_taken(vertex),
        };
        let mut used = FxHashSet::default();
        for vertex in self.vertices.iter().chain(others.iter().filter(|vertex| !moves(vertex))) {
            if let Var::Sigma(number) = vertex {
                used.insert(*number);
            }
        }
        let mut number = used.iter().copied().max().unwrap_or(0);
        let mut renamed = others.to_vec();
        for vertex in renamed.iter_mut().filter(|vertex| moves(vertex)) {
            while number == 0 || !used.insert(number) {
                number = number.wrapping_add(1);
            }
            *vertex = Var::Sigma(number);
        }
        renamed
    }

    /// Returns the Cartesian product, numbered row by row. Each vertex of `self` has a row, which is a copy of
    /// `other`.
    pub fn cartesian(&self, other: &Self) -> Result<Self> {
        let rows = self.order();
        let columns = other.order();
        Limit::VARIABLES.check(rows as u64 * columns as u64)?;
        Limit::EDGES.check(rows as u64 * other.size() as u64 + columns as u64 * self.size() as u64)?;
        let mut edges = Vec::new();
        for row in 0..rows {
            edges.extend(other.edges.iter().map(|edge| edge.map(|end| row * columns + end)));
        }
        for column in 0..columns {
            edges.extend(self.edges.iter().map(|edge| edge.map(|end| end * columns + column)));
        }
        Ok(Self::numbered(rows * columns, edges))
    }
}
