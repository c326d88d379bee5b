//! New graphs from old. Each takes graphs with no loop, and refuses a result that is too large before making it.

use rustc_hash::FxHashSet;

use super::Graph;
use super::product::pairs;
use crate::algebra::{Limit, Result, Var};
use crate::budget::Budget;

impl Graph {
    pub fn place_of(&self, vertex: &Var) -> Option<usize> {
        self.vertices.iter().position(|other| other == vertex)
    }

    pub fn joins(&self, [a, b]: [usize; 2]) -> bool {
        self.edges.iter().any(|&edge| edge == [a, b] || edge == [b, a])
    }

    pub fn without_edge(mut self, [a, b]: [usize; 2]) -> Self {
        self.edges.retain(|&edge| edge != [a, b] && edge != [b, a]);
        self
    }

    pub fn without_vertex(mut self, gone: usize) -> Self {
        self.vertices.remove(gone);
        self.edges.retain(|edge| !edge.contains(&gone));
        self.edges.iter_mut().flatten().for_each(|end| *end -= usize::from(*end > gone));
        self
    }

    /// `kept` takes over the edges of `gone`.
    pub fn contracted(mut self, [kept, gone]: [usize; 2]) -> Self {
        let mut neighbours: FxHashSet<usize> =
            self.edges.iter().filter(|edge| edge.contains(&kept)).flatten().copied().collect();
        neighbours.insert(kept);
        for edge in self.edges.iter_mut().filter(|edge| edge.contains(&gone)) {
            let other = edge[0] + edge[1] - gone;
            if !neighbours.contains(&other) {
                *edge = [kept, other];
            }
        }
        self.without_vertex(gone)
    }

    pub fn complement(self, budget: &Budget) -> Result<Self> {
        let order = self.vertices.len();
        Limit::EDGES.check(pairs(order) - self.edges.len() as u64)?;
        let mut edges = Vec::new();
        for (a, neighbours) in self.neighbours().iter().enumerate() {
            budget.spend(order - a)?;
            edges.extend((a + 1..order).filter(|b| neighbours.binary_search(b).is_err()).map(|b| [a, b]));
        }
        Ok(Self { edges, ..self })
    }

    /// σi is the i-th edge, in the order of the earlier ends and then the later.
    pub fn line_graph(mut self, budget: &Budget) -> Result<Self> {
        self.edges.iter_mut().for_each(|edge| edge.sort_unstable());
        self.edges.sort_unstable();
        let mut meeting = vec![Vec::new(); self.vertices.len()];
        for (i, edge) in self.edges.iter().enumerate() {
            edge.iter().for_each(|&end| meeting[end].push(i));
        }
        Limit::EDGES.check(meeting.iter().map(|edges| pairs(edges.len())).sum::<u64>())?;
        let mut edges = Vec::new();
        for group in &meeting {
            budget.spend(group.len().pow(2))?;
            edges
                .extend(group.iter().enumerate().flat_map(|(i, &b)| group[..i].iter().map(move |&a| [a, b])));
        }
        Self::numbered(self.edges.len(), edges)
    }

    /// The two side by side.
    ///
    /// A vertex of `other` whose name is taken becomes the next σ after all that stay. If one σ must move, they all
    /// do, so that they keep their order.
    pub fn union(mut self, mut other: Self) -> Result<Self> {
        Limit::VARIABLES.check(self.vertices.len() + other.vertices.len())?;
        Limit::EDGES.check(self.edges.len() + other.edges.len())?;
        let number = |vertex: &Var| if let Var::Sigma(n) = vertex { Some(*n) } else { None };
        let ours: FxHashSet<&Var> = self.vertices.iter().collect();
        let sigmas_move =
            other.vertices.iter().any(|vertex| number(vertex).is_some() && ours.contains(vertex));
        let moves = |vertex: &Var| if number(vertex).is_some() { sigmas_move } else { ours.contains(vertex) };
        let staying = self.vertices.iter().chain(other.vertices.iter().filter(|vertex| !moves(vertex)));
        let taken: FxHashSet<u64> = staying.filter_map(number).collect();
        let last = taken.iter().copied().max().unwrap_or(0);
        let free = (last..=u64::MAX).skip(1).chain(1..).filter(|n| !taken.contains(n));
        for (vertex, n) in other.vertices.iter_mut().filter(|vertex| moves(vertex)).zip(free) {
            *vertex = Var::Sigma(n);
        }
        let offset = self.vertices.len();
        self.edges.extend(other.edges.iter().map(|edge| edge.map(|end| end + offset)));
        self.vertices.append(&mut other.vertices);
        Ok(self)
    }

    /// The union, with every edge from one to the other.
    pub fn join(self, other: Self) -> Result<Self> {
        let (m, n) = (self.vertices.len(), other.vertices.len());
        Limit::EDGES.check(m as u64 * n as u64 + (self.edges.len() + other.edges.len()) as u64)?;
        let mut both = self.union(other)?;
        both.edges.extend((0..m).flat_map(|a| (m..m + n).map(move |b| [a, b])));
        Ok(both)
    }

    /// The Cartesian product, numbered row by row. Each vertex of `self` has a row, which is a copy of `other`.
    pub fn cartesian(self, other: Self) -> Result<Self> {
        let (m, n) = (self.vertices.len(), other.vertices.len());
        Limit::VARIABLES.check(m as u64 * n as u64)?;
        Limit::EDGES.check(m as u64 * other.edges.len() as u64 + n as u64 * self.edges.len() as u64)?;
        let across = (0..m).flat_map(|row| other.edges.iter().map(move |edge| edge.map(|end| row * n + end)));
        let down =
            (0..n).flat_map(|column| self.edges.iter().map(move |edge| edge.map(|end| end * n + column)));
        Self::numbered(m * n, across.chain(down).collect())
    }

    /// On σ1, σ2, …, with the edges in order.
    fn numbered(order: usize, mut edges: Vec<[usize; 2]>) -> Result<Self> {
        Limit::VARIABLES.check(order)?;
        edges.sort_unstable();
        Ok(Self { vertices: (1..=order as u64).map(Var::Sigma).collect(), edges })
    }

    /// Of each vertex, ascending.
    pub fn neighbours(&self) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); self.vertices.len()];
        for &[a, b] in &self.edges {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        neighbours.iter_mut().for_each(|list| list.sort_unstable());
        neighbours
    }
}
