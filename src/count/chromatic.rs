//! The chromatic polynomial of a graph, and its chromatic number. A clique and a greedy colouring bound the number,
//! and the solver tries what lies between.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use super::methods::{colourings, edge_constraints};
use crate::algebra::{Domain, Poly, Result, ValueSet};
use crate::budget::Budget;
use crate::constraint::{Atom, Factor};
use crate::graph::Graph;
use crate::solve::can_hold;
use crate::sorting::Sort;

/// The search for a clique starts from no more vertices than this.
const MOST_SEEDS: usize = 300;

pub fn chromatic_polynomial(graph: &Graph, budget: &Budget) -> Result<Poly> {
    colourings(graph, &Domain::Symbolic, budget)
}

/// Returns the least number of colours with which a graph can be coloured. The graph has no loop.
pub fn chromatic_number(graph: &Graph, budget: &Budget) -> Result<usize> {
    let colourer = Colourer { graph, neighbours: graph.neighbours(), budget };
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

struct Colourer<'a> {
    graph: &'a Graph,
    neighbours: Vec<Vec<usize>>,
    budget: &'a Budget,
}

impl Colourer<'_> {
    /// Returns how many colours Brélaz's DSATUR takes. Next is always the vertex that sees the most colours.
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

    /// Grows a clique from each of the busiest vertices, until one has `most` members.
    fn large_clique(&self, most: usize) -> Result<Vec<usize>> {
        let degree = |vertex: &usize| self.neighbours[*vertex].len();
        let mut seeds: Vec<usize> = (0..self.neighbours.len()).collect();
        seeds.sort_on(|seed| Reverse(degree(seed)));
        let mut best = Vec::new();
        for seed in seeds.into_iter().take(MOST_SEEDS) {
            let mut clique = vec![seed];
            let mut candidates = self.neighbours[seed].clone();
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

    /// Tells whether so many colours will do. The members of the clique get theirs first, which spares the solver
    /// their permutations.
    fn can_colour(&self, colours: usize, clique: &[usize]) -> Result<bool> {
        for part in self.core(colours)?.components() {
            self.budget.spend(part.size())?;
            let members = clique.iter().filter_map(|&member| part.index_of(&self.graph.vertices[member]));
            let mut factors = Vec::new();
            for (member, colour) in members.zip(1..) {
                factors.push(Factor::Atom(Atom::Within(member, ValueSet::of([colour]))));
            }
            factors.extend(edge_constraints(&part));
            if !can_hold(part.order(), (1..=colours as i64).collect(), &factors, self.budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns what is left when each vertex with fewer neighbours than colours has gone. Such a vertex can always be
    /// coloured last.
    fn core(&self, colours: usize) -> Result<Graph> {
        let mut degrees: Vec<usize> = self.neighbours.iter().map(Vec::len).collect();
        let mut easy: Vec<usize> = (0..degrees.len()).filter(|&vertex| degrees[vertex] < colours).collect();
        while let Some(vertex) = easy.pop() {
            self.budget.spend(1 + self.neighbours[vertex].len())?;
            for &other in &self.neighbours[vertex] {
                if degrees[other] == colours {
                    easy.push(other);
                }
                degrees[other] -= 1;
            }
        }
        Ok(self.graph.induced(|vertex| degrees[vertex] >= colours))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::algebra::testing::seeded;
    use crate::graph::testing::multigraphs;

    fn extends(colouring: &mut Vec<usize>, graph: &Graph, colours: usize) -> bool {
        let vertex = colouring.len();
        vertex == graph.order()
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
        fn the_chromatic_number_is_the_least_that_trial_finds(mut graph in multigraphs(12, 100)) {
            graph.edges.retain(|[a, b]| a != b);
            let least = (0..).find(|&colours| extends(&mut Vec::new(), &graph, colours));
            prop_assert_eq!(chromatic_number(&graph, &Budget::unlimited()).ok(), least);
        }
    }
}
