//! Spanning trees, by Kirchhoff's theorem: the determinant of the Laplacian, less one vertex of each part.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::methods::PrimalGraph;
use crate::algebra::{Limit, MathError, Result};
use crate::budget::Budget;
use crate::graph::Graph;

/// A row of a symmetric matrix, from the diagonal on.
#[derive(Clone, Default)]
struct Row {
    entries: BTreeMap<usize, BigInt>,
    /// The row has met this many pivots. Those with no entry in its column only scale it, which can wait.
    age: usize,
}

/// Returns the product of the components' numbers of spanning trees.
pub fn spanning_forests(graph: &Graph, budget: &Budget) -> Result<BigInt> {
    let vertices = graph.order();
    let scopes: Vec<&[usize]> = graph.edges.iter().map(|edge| &edge[..]).collect();
    let primal = PrimalGraph::new(vertices, &scopes, budget)?.ok_or(MathError::TooLarge(Limit::PAIRS))?;
    let mut places = vec![0; vertices];
    for (place, vertex) in primal.fewest_neighbours_first(vertices, budget)?.into_iter().enumerate() {
        places[vertex] = place;
    }
    let mut rows = vec![Row::default(); vertices];
    for [a, b] in graph.edges.iter().map(|edge| edge.map(|end| places[end])).filter(|[a, b]| a != b) {
        for (row, column, n) in [(a, a, 1), (b, b, 1), (a.min(b), a.max(b), -1)] {
            *rows[row].entries.entry(column).or_default() += n;
        }
    }
    // In Bareiss's elimination each pivot is a minor, and each division is exact.
    let mut minors = vec![BigInt::one()];
    for at in 0..vertices {
        let mut top = std::mem::take(&mut rows[at]);
        top.catch_up(&minors, budget)?;
        // A part's last vertex is left with 0.
        let Some(pivot) = top.entries.remove(&at).filter(|pivot| !pivot.is_zero()) else { continue };
        Limit::DIGITS.check(pivot.bits() * 3 / 10)?;
        for (&i, times) in &top.entries {
            let row = &mut rows[i];
            row.catch_up(&minors, budget)?;
            for entry in row.entries.values_mut() {
                *entry *= &pivot;
            }
            for (&column, above) in top.entries.range(i..) {
                budget.spend(ticks(&pivot))?;
                *row.entries.entry(column).or_default() -= times * above;
            }
            for entry in row.entries.values_mut() {
                *entry /= &minors[row.age];
            }
            row.age += 1;
        }
        minors.push(pivot);
    }
    Ok(minors.pop().unwrap_or_default())
}

impl Row {
    fn catch_up(&mut self, minors: &[BigInt], budget: &Budget) -> Result<()> {
        let now = minors.len() - 1;
        for entry in self.entries.values_mut() {
            budget.spend(ticks(&minors[now]))?;
            if self.age < now {
                *entry = &*entry * &minors[now] / &minors[self.age];
            }
        }
        self.age = now;
        Ok(())
    }
}

/// Returns the cost of a product or a quotient of numbers as long as this.
fn ticks(n: &BigInt) -> usize {
    (1 + n.bits() as usize / 256).saturating_pow(2)
}
