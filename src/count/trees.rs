//! Spanning trees, by Kirchhoff's theorem: the determinant of the Laplacian, less one vertex of each part.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::methods::PrimalGraph;
use crate::algebra::{Limit, MathError, Result};
use crate::budget::Budget;

/// A row of a symmetric matrix, from the diagonal on.
#[derive(Clone, Default)]
struct Row {
    entries: BTreeMap<usize, BigInt>,
    /// How many pivots it has met. Those with no entry in its column only scale it, which can wait.
    age: usize,
}

/// The product of the parts' numbers of spanning trees. The edges join vertices that are numbered from 0.
pub fn spanning_forests(vertices: usize, edges: &[[usize; 2]], budget: &Budget) -> Result<BigInt> {
    let graph = PrimalGraph::new(vertices, &Vec::from_iter(edges.iter().map(|edge| &edge[..])), budget)?;
    let order = graph.ok_or(MathError::TooLarge(Limit::PAIRS))?.fewest_neighbours_first(vertices, budget)?;
    let (mut places, mut rows) = (vec![0; vertices], vec![Row::default(); vertices]);
    order.iter().enumerate().for_each(|(place, &vertex)| places[vertex] = place);
    for [a, b] in edges.iter().map(|edge| edge.map(|end| places[end])).filter(|[a, b]| a != b) {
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
            row.entries.values_mut().for_each(|entry| *entry *= &pivot);
            for (&column, above) in top.entries.range(i..) {
                budget.spend(ticks(&pivot))?;
                *row.entries.entry(column).or_default() -= times * above;
            }
            row.entries.values_mut().for_each(|entry| *entry /= &minors[row.age]);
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

/// For a product or a quotient of numbers as long as this.
fn ticks(n: &BigInt) -> usize {
    (1 + n.bits() as usize / 256).saturating_pow(2)
}
