//! The shape of a graph, apart from how it is written.

use std::collections::BTreeSet;

use crate::algebra::{DisjointSets, Var};

#[derive(Clone)]
pub struct Adjacency {
    /// In order.
    pub vertices: Vec<Var>,
    pub roles: Vec<Role>,
    /// Ascending.
    pub neighbours: Vec<Vec<usize>>,
}

/// From the vertex that can be counted most freely to the one that cannot be counted at all.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// It is summed, and only edges have it.
    Plain,
    /// It is summed, and another kind of factor has it too.
    Constrained,
    NotSummed,
}

impl Adjacency {
    /// Loops are left out. The vertices may repeat, and include the ends of all edges.
    pub fn new<'a>(
        vertices: impl Iterator<Item = &'a Var>,
        edges: impl Iterator<Item = [&'a Var; 2]>,
        role: impl Fn(&Var) -> Role,
    ) -> Self {
        let vertices: Vec<Var> = vertices.collect::<BTreeSet<_>>().into_iter().cloned().collect();
        let (roles, neighbours) = (vertices.iter().map(role).collect(), vec![Vec::new(); vertices.len()]);
        let mut graph = Self { vertices, roles, neighbours };
        for [a, b] in edges {
            graph.position(a).into_iter().zip(graph.position(b)).for_each(|(a, b)| graph.link([a, b]));
        }
        graph
    }

    pub fn position(&self, vertex: &Var) -> Option<usize> {
        self.vertices.binary_search(vertex).ok()
    }

    pub fn order(&self) -> usize {
        self.vertices.len()
    }

    pub fn size(&self) -> usize {
        self.neighbours.iter().map(Vec::len).sum::<usize>() / 2
    }

    /// How many pairs of vertices have no edge.
    pub fn missing(&self) -> usize {
        pairs(self.order()) - self.size()
    }

    pub fn is_plain(&self) -> bool {
        self.roles.iter().all(|&role| role == Role::Plain)
    }

    pub fn are_joined(&self, [a, b]: [usize; 2]) -> bool {
        self.neighbours[a].binary_search(&b).is_ok()
    }

    /// The edges with a summed end, which comes second and is the later one where both are.
    pub fn contractible_edges(&self) -> Vec<[usize; 2]> {
        let edges = (0..self.order()).flat_map(|a| self.neighbours[a].iter().map(move |&b| [a, b]));
        let is_summed = |vertex: usize| self.roles[vertex] != Role::NotSummed;
        edges.filter(|&[a, b]| is_summed(b) && (a < b || !is_summed(a))).collect()
    }

    fn link(&mut self, [a, b]: [usize; 2]) {
        for [from, to] in [[a, b], [b, a]] {
            if let (true, Err(at)) = (a != b, self.neighbours[from].binary_search(&to)) {
                self.neighbours[from].insert(at, to);
            }
        }
    }

    /// With the edge if it lacks it, and without it if it has it.
    pub fn toggled(&self, [a, b]: [usize; 2]) -> Self {
        let mut graph = self.clone();
        if self.are_joined([a, b]) {
            graph.neighbours[a].retain(|&other| other != b);
            graph.neighbours[b].retain(|&other| other != a);
        } else {
            graph.link([a, b]);
        }
        graph
    }

    pub fn contracted(&self, [kept, gone]: [usize; 2]) -> Self {
        let mut graph = self.clone();
        self.neighbours[gone].iter().for_each(|&other| graph.link([kept, other]));
        graph.roles[kept] = self.roles[kept].max(self.roles[gone]);
        graph.induced(&Vec::from_iter((0..self.order()).filter(|&vertex| vertex != gone)))
    }

    /// The part on these vertices, which ascend.
    pub fn induced(&self, kept: &[usize]) -> Self {
        let renumbered =
            |old: &usize| self.neighbours[*old].iter().filter_map(|v| kept.binary_search(v).ok()).collect();
        Self {
            vertices: kept.iter().map(|&vertex| self.vertices[vertex].clone()).collect(),
            roles: kept.iter().map(|&vertex| self.roles[vertex]).collect(),
            neighbours: kept.iter().map(renumbered).collect(),
        }
    }

    /// The vertices of each connected part, in the order of their first.
    pub fn components(&self) -> Vec<Vec<usize>> {
        let mut sets = DisjointSets::new(self.order());
        for (a, neighbours) in self.neighbours.iter().enumerate() {
            neighbours.iter().for_each(|&b| sets.unite(a, b));
        }
        let mut components = vec![Vec::new(); self.order()];
        (0..self.order()).for_each(|vertex| components[sets.find(vertex)].push(vertex));
        components.retain(|component| !component.is_empty());
        components.sort_unstable();
        components
    }

    pub fn is_cycle(&self) -> bool {
        self.neighbours.iter().all(|near| near.len() == 2) && self.components().len() == 1
    }

    /// Takes away one plain vertex after another whose neighbours are all joined to each other, those with the
    /// fewest first. Gives each with its number of neighbours then. `is_enough` is asked about the vertices and
    /// edges that are left before any vertex goes that has a neighbour.
    pub fn simplicial_order(&self, is_enough: impl Fn(usize, usize) -> bool) -> Vec<(usize, usize)> {
        let mut left = self.neighbours.clone();
        let is_simplicial = |vertex: usize, near: &[usize]| {
            let joins_earlier = |i: usize| near[..i].iter().all(|&other| self.are_joined([near[i], other]));
            self.roles[vertex] == Role::Plain && (1..near.len()).all(joins_earlier)
        };
        let mut ready: BTreeSet<_> =
            (0..self.order()).filter(|&v| is_simplicial(v, &left[v])).map(|v| (left[v].len(), v)).collect();
        let (mut order, mut edges) = (Vec::new(), self.size());
        while let Some((degree, vertex)) = ready.pop_first()
            && (degree == 0 || !is_enough(self.order() - order.len(), edges))
        {
            for other in std::mem::take(&mut left[vertex]) {
                let was_ready = ready.remove(&(left[other].len(), other));
                left[other].retain(|&near| near != vertex);
                if was_ready || is_simplicial(other, &left[other]) {
                    ready.insert((left[other].len(), other));
                }
            }
            order.push((vertex, degree));
            edges -= degree;
        }
        order
    }

    /// What is left when no vertex can be counted directly.
    pub fn core(&self) -> Self {
        let mut is_left = vec![true; self.order()];
        self.simplicial_order(|_, _| false).into_iter().for_each(|(vertex, _)| is_left[vertex] = false);
        self.induced(&Vec::from_iter((0..self.order()).filter(|&vertex| is_left[vertex])))
    }
}

pub fn pairs(vertices: usize) -> usize {
    vertices * vertices.saturating_sub(1) / 2
}
