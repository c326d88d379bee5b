//! The chromatic number. A clique and a greedy colouring bound it, and the solver tries what lies between.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::Graph;
use crate::algebra::{Result, ValueSet};
use crate::budget::Budget;
use crate::constraint::{Atom, Factor};
use crate::solve::can_hold;

/// The search for a clique starts from no more vertices than this.
const MOST_SEEDS: usize = 300;

impl Graph {
    /// The graph has no loop.
    pub fn chromatic_number(&self, budget: &Budget) -> Result<usize> {
        let colourer = Colourer { neighbours: self.neighbours(), budget };
        let enough = colourer.greedy_colours()?;
        // The greedy colouring never takes a third colour where two would do.
        if enough <= 3 {
            return Ok(enough);
        }
        let clique = colourer.large_clique(enough)?;
        for colours in clique.len().max(3)..enough {
            if colourer.can_colour(colours, &clique)? {
                return Ok(colours);
            }
        }
        Ok(enough)
    }
}

struct Colourer<'a> {
    neighbours: Vec<Vec<usize>>,
    budget: &'a Budget,
}

impl Colourer<'_> {
    /// How many colours Brélaz's DSATUR takes: next is always the vertex that sees the most colours.
    fn greedy_colours(&self) -> Result<usize> {
        let order = self.neighbours.len();
        // The colours that each vertex sees, ascending, until it has its own.
        let mut seen: Vec<Option<SmallVec<[usize; 6]>>> = vec![Some(SmallVec::new()); order];
        let mut waiting: BinaryHeap<_> = (0..order).map(|v| (0, self.neighbours[v].len(), v)).collect();
        let mut used = 0;
        while let Some((.., vertex)) = waiting.pop() {
            self.budget.tick()?;
            let Some(taken) = seen[vertex].take() else { continue };
            let colour = taken.iter().zip(0..).take_while(|(colour, least)| *colour == least).count();
            used = used.max(colour + 1);
            for &other in &self.neighbours[vertex] {
                if let Some(colours) = &mut seen[other]
                    && let Err(at) = colours.binary_search(&colour)
                {
                    colours.insert(at, colour);
                    waiting.push((colours.len(), self.neighbours[other].len(), other));
                }
            }
        }
        Ok(used)
    }

    /// Grows one from each of the busiest vertices, until one has `most` members.
    fn large_clique(&self, most: usize) -> Result<Vec<usize>> {
        let degree = |vertex: &usize| self.neighbours[*vertex].len();
        let mut seeds: Vec<usize> = (0..self.neighbours.len()).collect();
        seeds.sort_by_key(|seed| Reverse(degree(seed)));
        let mut best = Vec::new();
        for seed in seeds.into_iter().take(MOST_SEEDS) {
            let (mut clique, mut candidates) = (vec![seed], self.neighbours[seed].clone());
            while clique.len() + candidates.len() > best.len()
                && let Some(next) = candidates.iter().copied().max_by_key(degree)
            {
                self.budget.spend(candidates.len())?;
                clique.push(next);
                candidates.retain(|other| self.neighbours[next].binary_search(other).is_ok());
            }
            if clique.len() > best.len() {
                best = clique;
            }
            if best.len() == most {
                break;
            }
        }
        Ok(best)
    }

    /// The members of the clique get their colours first, which spares the solver their permutations.
    fn can_colour(&self, colours: usize, clique: &[usize]) -> Result<bool> {
        for part in self.hard_parts(colours)? {
            let ids: FxHashMap<usize, usize> = part.iter().copied().zip(0..).collect();
            let fixed = clique.iter().filter_map(|member| ids.get(member)).zip(1..);
            let mut factors: Vec<Factor> =
                fixed.map(|(&id, colour)| Factor::Atom(Atom::Within(id, ValueSet::of([colour])))).collect();
            for (a, &vertex) in part.iter().enumerate() {
                self.budget.spend(self.neighbours[vertex].len())?;
                let later =
                    self.neighbours[vertex].iter().filter_map(|other| ids.get(other)).filter(|&&b| b > a);
                factors.extend(later.map(|&b| Factor::distinct(smallvec![a, b])));
            }
            if !can_hold(part.len(), (1..=colours as i64).collect(), &factors, self.budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The connected parts that are left when each vertex with fewer neighbours than colours has gone. Such a vertex
    /// can always be coloured last.
    fn hard_parts(&self, colours: usize) -> Result<Vec<Vec<usize>>> {
        let mut degrees: Vec<usize> = self.neighbours.iter().map(Vec::len).collect();
        let mut easy: Vec<usize> = (0..degrees.len()).filter(|&vertex| degrees[vertex] < colours).collect();
        while let Some(vertex) = easy.pop() {
            self.budget.spend(1 + self.neighbours[vertex].len())?;
            for &other in &self.neighbours[vertex] {
                easy.extend((degrees[other] == colours).then_some(other));
                degrees[other] -= 1;
            }
        }
        let mut is_left: Vec<bool> = degrees.iter().map(|&degree| degree >= colours).collect();
        let mut take = |vertex: &usize| std::mem::take(&mut is_left[*vertex]);
        let mut parts = Vec::new();
        for start in 0..degrees.len() {
            let (mut part, mut next) = (Vec::from_iter(Some(start).filter(&mut take)), 0);
            while let Some(&vertex) = part.get(next) {
                self.budget.spend(self.neighbours[vertex].len())?;
                part.extend(self.neighbours[vertex].iter().copied().filter(&mut take));
                next += 1;
            }
            parts.extend((next > 0).then_some(part));
        }
        Ok(parts)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::algebra::Var;
    use crate::algebra::testing::seeded;

    fn extends(colouring: &mut Vec<usize>, graph: &Graph, colours: usize) -> bool {
        let vertex = colouring.len();
        vertex == graph.vertices.len()
            || (0..colours.min(vertex + 1)).any(|colour| {
                colouring.truncate(vertex);
                colouring.push(colour);
                graph.edges.iter().all(|&[a, b]| b != vertex || colouring[a] != colour)
                    && extends(colouring, graph, colours)
            })
    }

    proptest! {
        #![proptest_config(seeded(600))]
        #[test]
        fn it_is_the_least_that_trial_finds(
            order in 0..13usize,
            density in 2..8u8,
            draws in prop::collection::vec(0..10u8, 66),
        ) {
            let pairs = (0..order).flat_map(|b| (0..b).map(move |a| [a, b]));
            let edges = pairs.zip(draws).filter(|(_, draw)| *draw < density).map(|(edge, _)| edge).collect();
            let graph = Graph { vertices: (0..order as u64).map(Var::Sigma).collect(), edges };
            let least = (0..).find(|&colours| extends(&mut Vec::new(), &graph, colours));
            prop_assert_eq!(graph.chromatic_number(&Budget::unlimited()).ok(), least);
        }
    }
}
