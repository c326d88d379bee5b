//! The way in which a person writes a graph. When the graph changes, every walk that is not cut stays as it is.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::parts::positions;
use crate::algebra::Var;
use crate::graph::{Graph, edge_between};

/// A lone vertex is a walk of one.
#[derive(Debug, Clone, PartialEq)]
pub struct WalkList(pub Vec<Vec<Var>>);

/// A stretch of a walk has at least one edge.
struct Stretch {
    vertices: Vec<Var>,
    /// A stretch that was cut joins any other, and a single edge joins any that is loose.
    is_cut: bool,
}

impl Stretch {
    /// Tells whether it looks for others to join.
    fn is_loose(&self) -> bool {
        self.is_cut || self.vertices.len() == 2
    }
}

impl WalkList {
    /// Writes a graph by following its edges in their order for as long as they lead on.
    pub fn of(graph: &Graph) -> Self {
        Self(Vec::new()).rewritten(graph)
    }

    /// Writes first the walks through vertices that follow one another, which are the rows of a grid or the rim of a
    /// wheel.
    pub fn in_runs(graph: &Graph) -> Self {
        let neighbours = graph.neighbours();
        let are_joined = |a: &usize, b: &usize| neighbours[*a].binary_search(b).is_ok();
        let mut indices = Vec::from_iter(0..graph.order());
        if let [hub] = positions(&neighbours, |list| list.len() + 1 == graph.order())[..] {
            indices.remove(hub);
        }
        let mut walks = Vec::new();
        for run in indices.chunk_by(are_joined).filter(|run| run.len() > 2) {
            let back = run.first().filter(|first| are_joined(first, &run[run.len() - 1]));
            walks.push(run.iter().chain(back).map(|&index| graph.vertices[index].clone()).collect());
        }
        Self(walks).rewritten(graph)
    }

    pub fn graph(&self) -> Graph {
        Graph::of_walks(&self.0)
    }

    /// Returns the vertices of the walks laid end to end.
    pub fn vertices(&self) -> impl Iterator<Item = &Var> {
        self.0.iter().flatten()
    }

    /// Returns each edge, with the position of its first end among [`Self::vertices`].
    pub fn placed_edges(&self) -> Vec<(usize, [&Var; 2])> {
        let mut edges = Vec::new();
        let mut start = 0;
        for walk in &self.0 {
            for i in 1..walk.len() {
                edges.push((start + i - 1, [&walk[i - 1], &walk[i]]));
            }
            start += walk.len();
        }
        edges
    }

    /// Returns the same walks with one name for another, and with no vertex twice in a row.
    pub fn renamed(&self, old: &Var, new: &Var) -> Self {
        let mut walks = self.0.clone();
        for walk in &mut walks {
            for vertex in walk.iter_mut().filter(|vertex| *vertex == old) {
                *vertex = new.clone();
            }
            walk.dedup();
        }
        Self(walks)
    }

    /// Writes another graph with as much of these walks as it has. Its further edges come last.
    pub fn rewritten(&self, graph: &Graph) -> Self {
        let mut unwritten: FxHashMap<_, _> = graph.multiplicities().into_iter().collect();
        let mut take_edge = |a: &Var, b: &Var| {
            let Some((a, b)) = graph.index_of(a).zip(graph.index_of(b)) else { return false };
            match unwritten.get_mut(&edge_between(a, b)) {
                None | Some(0) => false,
                Some(count) => {
                    *count -= 1;
                    true
                }
            }
        };
        let mut stretches = Vec::new();
        for walk in &self.0 {
            stretches.extend(cut(walk, &mut take_edge));
        }
        for &edge in &graph.edges {
            stretches.extend(cut(&graph.ends(edge).map(Var::clone), &mut take_edge));
        }
        let mut walks = joined(&stretches);
        let mut written: FxHashSet<&Var> = stretches.iter().flat_map(|stretch| &stretch.vertices).collect();
        for vertex in self.vertices().chain(&graph.vertices) {
            if graph.index_of(vertex).is_some() && written.insert(vertex) {
                walks.push(vec![vertex.clone()]);
            }
        }
        Self(walks)
    }
}

/// Returns the stretches that are left of a walk when it is cut at each step that is not kept.
fn cut(walk: &[Var], mut is_kept: impl FnMut(&Var, &Var) -> bool) -> Vec<Stretch> {
    let mut runs: Vec<Vec<Var>> = Vec::new();
    for (i, vertex) in walk.iter().enumerate() {
        match runs.last_mut() {
            Some(run) if is_kept(&walk[i - 1], vertex) => run.push(vertex.clone()),
            _ => runs.push(vec![vertex.clone()]),
        }
    }
    let is_cut = runs.len() > 1;
    if is_cut
        && is_closed(walk)
        && let Some(last) = runs.pop()
    {
        runs[0].splice(..1, last);
        turn(&mut runs[0]);
    }
    runs.into_iter().filter(|run| run.len() > 1).map(|vertices| Stretch { vertices, is_cut }).collect()
}

fn is_closed(walk: &[Var]) -> bool {
    walk.first() == walk.last()
}

/// Makes each loose stretch as long as it can be, until it closes.
fn joined(stretches: &[Stretch]) -> Vec<Vec<Var>> {
    let open = || stretches.iter().enumerate().filter(|(_, stretch)| !is_closed(&stretch.vertices));
    let mut ending_at: FxHashMap<&Var, VecDeque<usize>> = FxHashMap::default();
    for (i, stretch) in open().filter(|(_, s)| s.is_loose()).chain(open().filter(|(_, s)| !s.is_loose())) {
        for end in [0, stretch.vertices.len() - 1] {
            ending_at.entry(&stretch.vertices[end]).or_default().push_back(i);
        }
    }
    let mut walks: Vec<Vec<Var>> = stretches.iter().map(|stretch| stretch.vertices.clone()).collect();
    let mut is_used = vec![false; stretches.len()];
    for (i, stretch) in open().filter(|(_, stretch)| stretch.is_loose()) {
        if is_used[i] {
            continue;
        }
        is_used[i] = true;
        let mut walk = std::mem::take(&mut walks[i]);
        let mut first = i;
        for _both_ends in 0..2 {
            while !is_closed(&walk)
                && let Some(waiting) = ending_at.get_mut(&walk[walk.len() - 1])
                && let Some(next) = waiting.pop_front_if(|next| stretch.is_cut || stretches[*next].is_loose())
            {
                if is_used[next] {
                    continue;
                }
                let mut more = std::mem::take(&mut walks[next]);
                if more.first() != walk.last() {
                    more.reverse();
                }
                walk.extend(more.drain(1..));
                is_used[next] = true;
                first = first.min(next);
            }
            walk.reverse();
        }
        if walk.len() > stretch.vertices.len() {
            turn(&mut walk);
        }
        walks[first] = walk;
    }
    walks.retain(|walk| !walk.is_empty());
    walks
}

/// Starts a walk at the earliest vertex that it can start at, and sets off towards the earlier neighbour.
fn turn(walk: &mut Vec<Var>) {
    if is_closed(walk) && walk.len() > 1 {
        walk.pop();
        let earliest = (0..walk.len()).min_by_key(|&i| &walk[i]).unwrap_or(0);
        walk.rotate_left(earliest);
        walk.push(walk[0].clone());
    }
    if walk.iter().rev().lt(walk.iter()) {
        walk.reverse();
    }
}
