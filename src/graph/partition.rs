//! An ordered partition of a graph's vertices, which is refined until it is equitable: any two vertices of one cell
//! then have as many edges to each cell. No step depends on how the vertices are numbered.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

use super::multigraph::Graph;
use crate::algebra::Result;
use crate::budget::Budget;

/// A record of a refinement, which is the same wherever an isomorphism maps one partition to the other. An entry is
/// the start of a new cell, and the number of edges that each of its vertices has to the cell that split it off.
pub type Trace = Vec<(usize, usize)>;

/// Returns the far end of each edge at each vertex, ascending.
pub fn adjacency_lists(graph: &Graph) -> Vec<Vec<usize>> {
    let mut lists = vec![Vec::new(); graph.order()];
    for &[a, b] in &graph.edges {
        lists[a].push(b);
        lists[b].push(a);
    }
    for list in &mut lists {
        list.sort_unstable();
    }
    lists
}

/// A cell is a range of positions in `vertices`, and is known by its start.
#[derive(Clone)]
pub struct Partition<'a> {
    pub adjacency: &'a [Vec<usize>],
    pub vertices: Vec<usize>,
    /// This holds the position of each vertex.
    positions: Vec<usize>,
    /// This holds the cell of each vertex.
    cells: Vec<usize>,
    /// This holds the end of each cell.
    ends: Vec<usize>,
    /// This holds the length and the start of each cell that has several vertices.
    open_cells: BTreeSet<(usize, usize)>,
    /// This holds the cells that have been split off, the latest last.
    trail: Vec<usize>,
    /// This holds each vertex's number of edges to the splitting cell, and is all 0 between splits.
    counts: Vec<usize>,
}

impl<'a> Partition<'a> {
    /// Makes the partition with one cell. The graph has at least one vertex.
    pub fn new(adjacency: &'a [Vec<usize>]) -> Self {
        let order = adjacency.len();
        let mut partition = Self {
            adjacency,
            vertices: (0..order).collect(),
            positions: (0..order).collect(),
            cells: vec![0; order],
            ends: vec![0; order],
            open_cells: BTreeSet::new(),
            trail: Vec::new(),
            counts: vec![0; order],
        };
        partition.set_end(0, order);
        partition
    }

    /// Returns a largest cell, unless every vertex has a cell of its own.
    pub fn largest_cell(&self) -> Option<Range<usize>> {
        self.open_cells.last().map(|&(length, start)| start..start + length)
    }

    pub fn cell_of(&self, vertex: usize) -> usize {
        self.cells[vertex]
    }

    pub fn members(&self, cell: usize) -> &[usize] {
        &self.vertices[cell..self.ends[cell]]
    }

    /// Returns the number of splits so far.
    pub fn depth(&self) -> usize {
        self.trail.len()
    }

    /// Joins cells again until only `depth` splits are left.
    pub fn undo(&mut self, depth: usize) {
        for start in self.trail.split_off(depth).into_iter().rev() {
            let end = self.ends[start];
            let earlier = self.cells[self.vertices[start - 1]];
            self.set_end(start, start);
            self.assign(start..end, earlier);
        }
    }

    /// Gives a vertex a cell of its own, and returns that cell.
    pub fn individualize(&mut self, vertex: usize) -> usize {
        let cell = self.cells[vertex];
        let last = self.ends[cell] - 1;
        self.move_to(vertex, last);
        self.split(cell, last);
        last
    }

    /// Splits cells by their edges to `first`, and then to the new cells, until the partition is equitable. Returns
    /// `None` as soon as the trace departs from the `expected` one.
    pub fn refine(
        &mut self,
        first: usize,
        expected: Option<&Trace>,
        budget: &Budget,
    ) -> Result<Option<Trace>> {
        let mut trace = Trace::new();
        let mut queue = VecDeque::from([first]);
        let mut queued = BTreeSet::from([first]);
        while let Some(splitter) = queue.pop_front() {
            if self.open_cells.is_empty() {
                break;
            }
            queued.remove(&splitter);
            let checked = trace.len();
            let touched = self.count_edges_to(splitter, budget)?;
            for members in touched.chunk_by(|a, b| a.cell == b.cell) {
                let cell = members[0].cell;
                let mut parts = self.split_by_count(members, &mut trace);
                // The edges to one part follow from those to the others and to the whole, so the largest is spared.
                if !queued.contains(&cell) {
                    parts.sort_by_key(|&part| self.ends[part] - part);
                    parts.pop();
                }
                for part in parts {
                    if queued.insert(part) {
                        queue.push_back(part);
                    }
                }
            }
            if expected.is_some_and(|expected| !expected[checked..].starts_with(&trace[checked..])) {
                return Ok(None);
            }
        }
        Ok(expected.is_none_or(|expected| expected.len() == trace.len()).then_some(trace))
    }

    /// Returns the vertices that have edges to a cell, sorted by their own cells and then by how many they have.
    fn count_edges_to(&mut self, cell: usize, budget: &Budget) -> Result<Vec<Neighbour>> {
        let mut touched = Vec::new();
        for &member in &self.vertices[cell..self.ends[cell]] {
            budget.spend(1 + self.adjacency[member].len() / 8)?;
            for &vertex in &self.adjacency[member] {
                if self.counts[vertex] == 0 {
                    touched.push(Neighbour { cell: self.cells[vertex], count: 0, vertex });
                }
                self.counts[vertex] += 1;
            }
        }
        for neighbour in &mut touched {
            neighbour.count = std::mem::take(&mut self.counts[neighbour.vertex]);
        }
        touched.sort_unstable_by_key(|neighbour| (neighbour.cell, neighbour.count));
        Ok(touched)
    }

    /// Moves some members of one cell to its end, splits it wherever the count changes, and returns all its parts.
    fn split_by_count(&mut self, members: &[Neighbour], trace: &mut Trace) -> Vec<usize> {
        let cell = members[0].cell;
        let mut start = self.ends[cell];
        let mut parts = vec![cell];
        for run in members.chunk_by(|a, b| a.count == b.count).rev() {
            for member in run {
                start -= 1;
                self.move_to(member.vertex, start);
            }
            trace.push((start, run[0].count));
            if start > cell {
                self.split(cell, start);
                parts.push(start);
            }
        }
        parts
    }

    fn move_to(&mut self, vertex: usize, position: usize) {
        let displaced = self.vertices[position];
        self.vertices.swap(position, self.positions[vertex]);
        self.positions.swap(vertex, displaced);
    }

    /// Makes a new cell of the positions from `start` to the end of a cell.
    fn split(&mut self, cell: usize, start: usize) {
        self.assign(start..self.ends[cell], start);
        self.set_end(cell, start);
        self.trail.push(start);
    }

    /// Makes some positions the last ones of a cell.
    fn assign(&mut self, positions: Range<usize>, cell: usize) {
        self.set_end(cell, positions.end);
        for position in positions {
            self.cells[self.vertices[position]] = cell;
        }
    }

    fn set_end(&mut self, cell: usize, end: usize) {
        if self.ends[cell] > cell + 1 {
            self.open_cells.remove(&(self.ends[cell] - cell, cell));
        }
        self.ends[cell] = end;
        if end > cell + 1 {
            self.open_cells.insert((end - cell, cell));
        }
    }
}

/// A vertex with its cell, and its number of edges to the splitting cell.
struct Neighbour {
    cell: usize,
    count: usize,
    vertex: usize,
}
