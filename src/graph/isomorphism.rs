//! Whether two graphs differ only in the names of their vertices.
//!
//! Components are matched one by one, by individualization and refinement (McKay, 1981). The search pairs a vertex of
//! one graph with each candidate in the other, and refines the two [`Partition`]s until they differ or give a map.
//! A candidate is skipped where an automorphism maps it to one that has failed.

use rustc_hash::FxHashMap;

use super::multigraph::Graph;
use super::partition::{Partition, Trace, adjacency_lists};
use crate::algebra::{DisjointSets, Result};
use crate::budget::{Budget, with_stack};

/// The search looks at no more members of a cell than this for one that can keep its name.
const MOST_NAMES_TRIED: usize = 32;

impl Graph {
    /// Returns the index in `other` of each vertex under an isomorphism, if there is one. It favours maps under which
    /// vertices keep their names.
    pub fn isomorphism(&self, other: &Self, budget: &Budget) -> Result<Option<Vec<usize>>> {
        if self.order() != other.order() || self.size() != other.size() {
            return Ok(None);
        }
        let mut unmatched: FxHashMap<_, Vec<Graph>> = FxHashMap::default();
        for component in other.components() {
            unmatched.entry((component.order(), component.size())).or_default().push(component);
        }
        let mut images = vec![0; self.order()];
        'components: for component in self.components().iter().rev() {
            let candidates = unmatched.entry((component.order(), component.size())).or_default();
            for i in (0..candidates.len()).rev() {
                let Some(map) = connected_isomorphism(component, &candidates[i], budget)? else { continue };
                let matched = candidates.remove(i);
                for (vertex, image) in component.vertices.iter().zip(map) {
                    let index = self.vertices.partition_point(|earlier| earlier < vertex);
                    images[index] =
                        other.vertices.partition_point(|earlier| *earlier < matched.vertices[image]);
                }
                continue 'components;
            }
            return Ok(None);
        }
        Ok(Some(images))
    }
}

fn connected_isomorphism(source: &Graph, target: &Graph, budget: &Budget) -> Result<Option<Vec<usize>>> {
    let source_lists = adjacency_lists(source);
    let target_lists = adjacency_lists(target);
    let mut from = Partition::new(&source_lists);
    let mut onto = Partition::new(&target_lists);
    let trace = from.refine(0, None, budget)?;
    if onto.refine(0, trace.as_ref(), budget)?.is_none() {
        return Ok(None);
    }
    let namesakes: Vec<Option<usize>> =
        source.vertices.iter().map(|vertex| target.index_of(vertex)).collect();
    let mut search = Search { budget, nodes: 0, equivalent: Vec::new() };
    search.extend(&mut from, &mut onto, &|vertex| namesakes[vertex])
}

/// This gives the vertex of the target that has the same name as a vertex of the source.
type Namesake<'a> = &'a dyn Fn(usize) -> Option<usize>;

struct Search<'a> {
    budget: &'a Budget,
    /// The number of nodes that have been visited measures what a failure has cost.
    nodes: u64,
    /// Each pair is a vertex of the target and its image under an automorphism. A pair that is found below a node of
    /// the search holds at that node too.
    equivalent: Vec<[usize; 2]>,
}

impl Search<'_> {
    /// Looks for an isomorphism that maps each cell to the cell in the same position. If there is none, both
    /// partitions are left with the cells that they had.
    fn extend(
        &mut self,
        from: &mut Partition,
        onto: &mut Partition,
        namesake: Namesake,
    ) -> Result<Option<Vec<usize>>> {
        self.nodes += 1;
        let Some(cell) = from.largest_cell() else { return self.checked_map(from, onto) };
        let mut pair = [from.vertices[cell.start], onto.vertices[cell.start]];
        for &vertex in from.vertices[cell.clone()].iter().take(MOST_NAMES_TRIED) {
            if let Some(image) = namesake(vertex).filter(|&image| onto.cell_of(image) == cell.start) {
                pair = [vertex, image];
                break;
            }
        }
        let depth = from.depth();
        let trace = self.fix(from, pair[0])?;
        let found = with_stack(|| self.try_cell(from, onto, pair[1], &trace, namesake))?;
        from.undo(depth);
        Ok(found)
    }

    /// Tries `first`, and then the other members of its cell, as the image of the vertex that was fixed last.
    fn try_cell(
        &mut self,
        from: &mut Partition,
        onto: &mut Partition,
        first: usize,
        trace: &Trace,
        namesake: Namesake,
    ) -> Result<Option<Vec<usize>>> {
        let known = self.equivalent.len();
        let start = self.nodes;
        if let Some(map) = self.try_image(from, onto, first, trace, namesake)? {
            return Ok(Some(map));
        }
        // The failure that cost most is the one that is worth not repeating.
        let mut costliest = first;
        let mut highest_cost = self.nodes - start;
        let mut failed = vec![first];
        let mut orbits = DisjointSets::new(onto.vertices.len());
        let mut has_failed = vec![false; onto.vertices.len()];
        let mut learned = Vec::new();
        self.budget.spend(onto.vertices.len() / 8)?;
        for image in onto.members(onto.cell_of(first)).to_vec() {
            if self.equivalent.len() > known {
                self.budget.spend(failed.len())?;
                for [a, b] in self.equivalent.drain(known..) {
                    if orbits.find(a) != orbits.find(b) {
                        orbits.unite(a, b);
                        learned.push([a, b]);
                    }
                }
                for &vertex in &failed {
                    has_failed[orbits.find(vertex)] = true;
                }
            }
            if image == first || has_failed[orbits.find(image)] {
                continue;
            }
            if highest_cost > 0 && self.finds_automorphism(onto, [costliest, image])? {
                continue;
            }
            let start = self.nodes;
            if let Some(map) = self.try_image(from, onto, image, trace, namesake)? {
                return Ok(Some(map));
            }
            if self.nodes - start > highest_cost {
                costliest = image;
                highest_cost = self.nodes - start;
            }
            failed.push(image);
            has_failed[orbits.find(image)] = true;
        }
        self.equivalent.append(&mut learned);
        Ok(None)
    }

    fn try_image(
        &mut self,
        from: &mut Partition,
        onto: &mut Partition,
        image: usize,
        trace: &Trace,
        namesake: Namesake,
    ) -> Result<Option<Vec<usize>>> {
        let depth = onto.depth();
        let cell = onto.individualize(image);
        let found = match onto.refine(cell, Some(trace), self.budget)? {
            Some(_) => self.extend(from, onto, namesake)?,
            None => None,
        };
        onto.undo(depth);
        Ok(found)
    }

    /// Tells whether an automorphism keeps every cell and maps one vertex to another, and notes the one that it finds.
    fn finds_automorphism(&mut self, partition: &mut Partition, [vertex, image]: [usize; 2]) -> Result<bool> {
        self.budget.spend(partition.vertices.len() / 8)?;
        let mut copy = partition.clone();
        let trace = self.fix(&mut copy, vertex)?;
        let Some(map) = self.try_image(&mut copy, partition, image, &trace, &Some)? else { return Ok(false) };
        for (vertex, image) in map.into_iter().enumerate() {
            if vertex != image {
                self.equivalent.push([vertex, image]);
            }
        }
        Ok(true)
    }

    /// Gives a vertex a cell of its own, and returns the trace of the refinement that follows.
    fn fix(&self, partition: &mut Partition, vertex: usize) -> Result<Trace> {
        let cell = partition.individualize(vertex);
        Ok(partition.refine(cell, None, self.budget)?.unwrap_or_default())
    }

    /// Returns the map between two partitions whose cells are single vertices, if it keeps every edge.
    fn checked_map(&self, from: &Partition, onto: &Partition) -> Result<Option<Vec<usize>>> {
        let map: Vec<usize> =
            (0..from.vertices.len()).map(|vertex| onto.vertices[from.cell_of(vertex)]).collect();
        for (vertex, ends) in from.adjacency.iter().enumerate() {
            self.budget.spend(1 + ends.len() / 8)?;
            let mut images: Vec<usize> = ends.iter().map(|&end| map[end]).collect();
            images.sort_unstable();
            if images != onto.adjacency[map[vertex]] {
                return Ok(None);
            }
        }
        Ok(Some(map))
    }
}
