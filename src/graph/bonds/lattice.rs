//! The terms of a graph's expansion, and their coefficients.
//!
//! It has one term for each way to split the vertices into connected blocks. The coefficient is a product with
//! one weight for each block: the Möbius function of the graph's lattice of bonds (Whitney, 1932; Rota, 1964).

use super::terms::TermBuilder;
use crate::algebra::{Expr, Result, Var};
use crate::budget::Budget;
use crate::graph::multigraph::Graph;

/// Tables have an entry for each set of vertices.
pub const MOST_VERTICES: usize = 16;

/// A set of vertices, with one bit for each.
type VertexMask = usize;

/// A graph's splits into connected blocks, which are the terms of its expansion.
pub struct BondLattice<'a> {
    /// The Möbius weight of each block, which is 0 unless the block is connected. A term's coefficient is at
    /// most 15!, so nothing overflows.
    weights: Vec<i64>,
    budget: &'a Budget,
}

impl<'a> BondLattice<'a> {
    pub fn new(graph: &Graph, budget: &'a Budget) -> Result<Self> {
        let vertices = graph.order();
        let mut neighbours = vec![0; vertices];
        for &[a, b] in &graph.edges {
            neighbours[a] |= 1 << b;
            neighbours[b] |= 1 << a;
        }
        let mut weights = vec![0; 1 << vertices];
        for block in (1..weights.len()).filter(|&block| is_connected(block, &neighbours)) {
            // A block's weight cancels those of all that are left when an independent set is taken from it.
            weights[block] = match without_lowest(block) {
                0 => 1,
                others => -without_independent_sets(block, others, &neighbours, &weights, budget)?,
            };
        }
        Ok(Self { weights, budget })
    }

    pub fn count_terms(&self) -> Result<u64> {
        self.splits(self.weights.len() - 1, &mut vec![0; self.weights.len()])
    }

    /// Counts the ways to split these vertices into connected blocks. `known` holds those found so far.
    fn splits(&self, vertices: VertexMask, known: &mut [u64]) -> Result<u64> {
        if vertices == 0 || known[vertices] > 0 {
            return Ok(known[vertices].max(1));
        }
        let others = without_lowest(vertices);
        self.budget.spend((1 << others.count_ones()) / 16)?;
        let subsets = std::iter::successors(Some(others), |&subset| Some(subset.checked_sub(1)? & others));
        for left in subsets.filter(|left| self.weights[vertices ^ left] != 0) {
            known[vertices] += self.splits(left, known)?;
        }
        Ok(known[vertices])
    }

    /// Returns the expansion, with these variables for the vertices.
    pub fn written(&self, vars: &[Var]) -> Result<Expr> {
        let mut lister = TermLister { bonds: self, deltas: Vec::new(), terms: TermBuilder::new(vars) };
        lister.term(1, 0, self.weights.len() - 1)?;
        Ok(lister.terms.finish())
    }
}

/// Lists the terms in lexicographic order, which is how those with as many conditions are written.
struct TermLister<'a> {
    bonds: &'a BondLattice<'a>,
    /// These are the places of the δ's of the blocks so far.
    deltas: Vec<u32>,
    terms: TermBuilder<'a>,
}

impl TermLister<'_> {
    /// Notes the term of the blocks so far, and then all that add blocks of `free` vertices.
    fn term(&mut self, coefficient: i64, rank: usize, mut free: VertexMask) -> Result<()> {
        self.terms.push(rank, coefficient, &self.deltas);
        while without_lowest(free) != 0 {
            let leader = free ^ without_lowest(free);
            free ^= leader;
            self.grow(leader, free, coefficient, rank + 1, free)?;
        }
        Ok(())
    }

    /// Tries the block with each nonempty set of `later` vertices added.
    fn grow(
        &mut self,
        block: VertexMask,
        mut later: VertexMask,
        coefficient: i64,
        rank: usize,
        free: VertexMask,
    ) -> Result<()> {
        while later != 0 {
            self.bonds.budget.tick()?;
            let larger = block | later ^ without_lowest(later);
            later = without_lowest(later);
            let weight = self.bonds.weights[larger];
            if weight != 0 {
                self.deltas.push(self.terms.delta(larger));
                self.term(coefficient * weight, rank, free & !larger)?;
                self.deltas.pop();
            }
            self.grow(larger, later, coefficient, rank + 1, free)?;
        }
        Ok(())
    }
}

fn without_lowest(block: VertexMask) -> VertexMask {
    block & block.wrapping_sub(1)
}

fn is_connected(block: VertexMask, neighbours: &[VertexMask]) -> bool {
    let mut unreached = without_lowest(block);
    let mut waiting = block ^ unreached;
    while waiting != 0 && unreached != 0 {
        let new = neighbours[waiting.trailing_zeros() as usize] & unreached;
        waiting = without_lowest(waiting) | new;
        unreached ^= new;
    }
    unreached == 0
}

/// Adds up the weights of the block less each nonempty independent set of `open` vertices.
fn without_independent_sets(
    block: VertexMask,
    mut open: VertexMask,
    neighbours: &[VertexMask],
    weights: &[i64],
    budget: &Budget,
) -> Result<i64> {
    budget.tick()?;
    let mut total = 0;
    while open != 0 {
        let vertex = open.trailing_zeros() as usize;
        open = without_lowest(open);
        let smaller = block ^ 1 << vertex;
        let still_open = open & !neighbours[vertex];
        total += weights[smaller];
        if still_open != 0 {
            total += without_independent_sets(smaller, still_open, neighbours, weights, budget)?;
        }
    }
    Ok(total)
}
