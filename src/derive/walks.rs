//! A graph as a person writes it. An edit leaves alone every walk that it does not cut.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::algebra::{Expr, Var};

/// The two variables of `δ a b`, which are the ends of an edge.
pub fn ends(delta: &Expr) -> Option<[&Var; 2]> {
    match &delta.as_delta().filter(|ekd| ekd.set.is_none())?.vars[..] {
        [a, b] if a != b => Some([a, b]),
        _ => None,
    }
}

/// A lone vertex is a walk of one.
#[derive(Debug, Clone, PartialEq)]
pub struct WalkList(pub Vec<Vec<Var>>);

/// A stretch of a walk, with at least one edge.
struct Stretch {
    vertices: Vec<Var>,
    /// Whether it looks for others to join: it was cut, or is a single edge.
    is_loose: bool,
}

impl WalkList {
    /// Follows the edges in their order for as long as they lead on.
    pub fn of<'a>(edges: impl Iterator<Item = [&'a Var; 2]>, vertices: &[Var]) -> Self {
        let edges = edges.map(|[a, b]| vec![a.clone(), b.clone()]);
        Self(edges.chain(vertices.iter().map(|vertex| vec![vertex.clone()])).collect()).simple()
    }

    /// With repeats.
    pub fn vertices(&self) -> impl Iterator<Item = &Var> {
        self.0.iter().flatten()
    }

    pub fn edges(&self) -> impl Iterator<Item = [&Var; 2]> {
        self.placed_edges().map(|(_, edge)| edge)
    }

    /// Each edge, with the position of its first end in the walks laid end to end.
    pub fn placed_edges(&self) -> impl Iterator<Item = (usize, [&Var; 2])> {
        let next = self.0.iter().flat_map(|walk| (1..=walk.len()).map(|i| walk.get(i)));
        self.vertices().zip(next).enumerate().filter_map(|(at, (a, b))| Some((at, [a, b?])))
    }

    /// With each edge once.
    pub fn simple(&self) -> Self {
        self.keeping(|_| true, |_| true)
    }

    pub fn without_edge(&self, [a, b]: [&Var; 2]) -> Self {
        self.keeping(|_| true, |edge| edge != [a, b] && edge != [b, a])
    }

    pub fn with_edge(&self, [a, b]: [&Var; 2]) -> Self {
        Self([&self.0[..], &[vec![a.clone(), b.clone()]]].concat()).simple()
    }

    pub fn contracted(&self, [kept, gone]: [&Var; 2]) -> Self {
        let renamed = |walk: &Vec<Var>| {
            let mut walk: Vec<Var> =
                walk.iter().map(|var| if var == gone { kept } else { var }.clone()).collect();
            walk.dedup();
            walk
        };
        Self(self.0.iter().map(renamed).collect()).simple()
    }

    /// The part of the graph on the vertices that are wanted.
    pub fn induced(&self, is_wanted: impl Fn(&Var) -> bool) -> Self {
        self.keeping(&is_wanted, |[a, b]| is_wanted(a) && is_wanted(b))
    }

    fn keeping(&self, vertex_stays: impl Fn(&Var) -> bool, edge_stays: impl Fn([&Var; 2]) -> bool) -> Self {
        let mut seen = FxHashSet::default();
        let mut stretches = Vec::new();
        for walk in &self.0 {
            let mut stays = |a, b| edge_stays([a, b]) && seen.insert([a.min(b), a.max(b)]);
            let mut runs: Vec<Vec<Var>> = Vec::new();
            for (i, vertex) in walk.iter().enumerate() {
                match runs.last_mut() {
                    Some(run) if stays(&walk[i - 1], vertex) => run.push(vertex.clone()),
                    _ => runs.push(vec![vertex.clone()]),
                }
            }
            let is_loose = runs.len() > 1 || walk.len() == 2;
            if runs.len() > 1
                && is_closed(walk)
                && let Some(last) = runs.pop()
            {
                runs[0].splice(..1, last);
                turn(&mut runs[0]);
            }
            stretches.extend(
                runs.into_iter().filter(|run| run.len() > 1).map(|vertices| Stretch { vertices, is_loose }),
            );
        }
        let mut walks = joined(&stretches);
        let mut written: FxHashSet<&Var> = stretches.iter().flat_map(|stretch| &stretch.vertices).collect();
        let lone = self.vertices().filter(|&vertex| vertex_stays(vertex) && written.insert(vertex));
        walks.extend(lone.map(|vertex| vec![vertex.clone()]));
        Self(walks)
    }
}

fn is_closed(walk: &[Var]) -> bool {
    walk.first() == walk.last()
}

/// Makes each loose stretch as long as it can be, until it closes.
fn joined(stretches: &[Stretch]) -> Vec<Vec<Var>> {
    let open = || stretches.iter().enumerate().filter(|(_, stretch)| !is_closed(&stretch.vertices));
    let mut ending_at: FxHashMap<&Var, VecDeque<usize>> = FxHashMap::default();
    for (i, stretch) in open().filter(|(_, s)| s.is_loose).chain(open().filter(|(_, s)| !s.is_loose)) {
        let ends = stretch.vertices.first().into_iter().chain(stretch.vertices.last());
        ends.for_each(|end| ending_at.entry(end).or_default().push_back(i));
    }
    let mut walks: Vec<Vec<Var>> = stretches.iter().map(|stretch| stretch.vertices.clone()).collect();
    let mut is_used = vec![false; stretches.len()];
    for (i, stretch) in open().filter(|(_, stretch)| stretch.is_loose) {
        if std::mem::replace(&mut is_used[i], true) {
            continue;
        }
        let (mut walk, mut first) = (std::mem::take(&mut walks[i]), i);
        for _both_ends in 0..2 {
            while !is_closed(&walk)
                && let Some(waiting) = ending_at.get_mut(&walk[walk.len() - 1])
                && let Some(next) = std::iter::from_fn(|| waiting.pop_front()).find(|&next| !is_used[next])
            {
                let mut more = std::mem::take(&mut walks[next]);
                if more.first() != walk.last() {
                    more.reverse();
                }
                walk.extend(more.drain(1..));
                (is_used[next], first) = (true, first.min(next));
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
