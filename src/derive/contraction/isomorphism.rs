//! Whether two graphs differ only in the names of their vertices.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::adjacency::Adjacency;
use crate::algebra::{Result, Var};
use crate::budget::Budget;

/// No reader could check a renaming of more vertices, and the search for one may be long.
const MOST_RENAMED: usize = 32;
const ROUNDS: usize = 3;

/// For each vertex, a number that no renaming changes.
fn colours(graph: &Adjacency) -> Vec<u64> {
    let mut colours = Vec::from_iter(graph.neighbours.iter().zip(&graph.roles).map(|(near, role)| {
        let triangles: usize =
            near.iter().map(|&a| near.iter().filter(|&&b| graph.are_joined([a, b])).count()).sum();
        FxBuildHasher.hash_one((role, near.len(), triangles))
    }));
    for _ in 0..ROUNDS {
        let refined = |(near, own): (&Vec<usize>, &u64)| {
            FxBuildHasher.hash_one((own, sorted(near.iter().map(|&other| colours[other]).collect())))
        };
        colours = graph.neighbours.iter().zip(&colours).map(refined).collect();
    }
    colours
}

fn sorted(mut colours: Vec<u64>) -> Vec<u64> {
    colours.sort_unstable();
    colours
}

/// The same for graphs that are isomorphic, and seldom for others.
pub fn signature(graph: &Adjacency) -> u64 {
    FxBuildHasher.hash_one(sorted(colours(graph)))
}

/// How to make `from` into `onto`: each new name with the old one. Vertices keep their names where they can.
pub fn renaming(from: &Adjacency, onto: &Adjacency, budget: &Budget) -> Result<Option<Vec<[Var; 2]>>> {
    if from.vertices == onto.vertices && from.neighbours == onto.neighbours {
        return Ok(Some(Vec::new()));
    }
    if from.order() != onto.order() || from.size() != onto.size() || from.order() > MOST_RENAMED {
        return Ok(None);
    }
    let search = Matcher { from, onto, colours: [from, onto].map(colours), budget };
    let mut images = vec![None; from.order()];
    if !search.extend(&mut images)? {
        return Ok(None);
    }
    let pairs = images.into_iter().flatten().zip(&from.vertices).map(|(new, old)| [&onto.vertices[new], old]);
    Ok(Some(pairs.filter(|[new, old]| new != old).map(|pair| pair.map(Var::clone)).collect()))
}

struct Matcher<'a> {
    from: &'a Adjacency,
    onto: &'a Adjacency,
    colours: [Vec<u64>; 2],
    budget: &'a Budget,
}

impl Matcher<'_> {
    fn extend(&self, images: &mut [Option<usize>]) -> Result<bool> {
        let (from, onto) = (self.from, self.onto);
        self.budget.spend(from.order() * from.order())?;
        // The vertex with the most neighbours placed has the fewest places to try.
        let placed =
            |vertex: usize| from.neighbours[vertex].iter().filter(|&&other| images[other].is_some()).count();
        let namesake = |vertex: usize| onto.position(&from.vertices[vertex]);
        let open = (0..from.order()).rev().filter(|&vertex| images[vertex].is_none());
        let Some(vertex) = open.max_by_key(|&vertex| (placed(vertex), namesake(vertex).is_some())) else {
            return Ok(true);
        };
        let mut candidates =
            Vec::from_iter((0..onto.order()).filter(|&v| self.colours[1][v] == self.colours[0][vertex]));
        candidates.sort_by_key(|&image| {
            (Some(image) != namesake(vertex), from.position(&onto.vertices[image]).is_some())
        });
        for image in candidates {
            let agrees = |(other, its): (usize, &Option<usize>)| {
                its.is_none_or(|its| {
                    its != image && from.are_joined([vertex, other]) == onto.are_joined([image, its])
                })
            };
            if images.iter().enumerate().all(agrees) {
                images[vertex] = Some(image);
                if self.extend(images)? {
                    return Ok(true);
                }
                images[vertex] = None;
            }
        }
        Ok(false)
    }
}
