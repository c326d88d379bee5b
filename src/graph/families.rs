//! The graphs that have names, on σ1, σ2, …

use super::multigraph::Graph;
use crate::algebra::{Limit, Result};
use crate::budget::Budget;

#[derive(Debug, Clone, Copy)]
pub enum Family {
    Complete(usize),
    Cycle(usize),
    Path(usize),
    /// The hub comes first.
    Wheel(usize),
    /// The sizes are the rows and the columns. Vertices are numbered row by row.
    Grid(usize, usize),
    Queens(usize, usize),
    Hypercube(usize),
    Bipartite(usize, usize),
    Petersen,
}

impl Family {
    pub fn graph(self, budget: &Budget) -> Result<Graph> {
        let order = self.order();
        Limit::VARIABLES.check(order)?;
        let mut edges = Vec::new();
        for a in 0..order {
            let later = self.later_neighbours(a);
            budget.spend(1 + later.len())?;
            edges.extend(later.into_iter().map(|b| [a, b]));
            Limit::EDGES.check(edges.len())?;
        }
        Ok(Graph::numbered(order, edges))
    }

    /// Returns the number of vertices, or `usize::MAX` if there are more.
    fn order(self) -> usize {
        match self {
            Self::Complete(n) | Self::Cycle(n) | Self::Path(n) | Self::Wheel(n) => n,
            Self::Grid(m, n) | Self::Queens(m, n) => m.saturating_mul(n),
            Self::Hypercube(n) => 2usize.saturating_pow(n.try_into().unwrap_or(u32::MAX)),
            Self::Bipartite(m, n) => m.saturating_add(n),
            Self::Petersen => 10,
        }
    }

    /// Returns the neighbours of a vertex that come after it, with vertices counted from 0.
    fn later_neighbours(self, a: usize) -> Vec<usize> {
        let mut found = match self {
            Self::Complete(n) => (a + 1..n).collect(),
            Self::Cycle(n) if a == 0 => vec![1, n - 1],
            Self::Wheel(n) if a == 0 => (1..n).collect(),
            Self::Wheel(n) if a == 1 => vec![2, n - 1],
            Self::Cycle(_) | Self::Wheel(_) | Self::Path(_) => vec![a + 1],
            Self::Grid(_, n) if a % n == n - 1 => vec![a + n],
            Self::Grid(_, n) => vec![a + 1, a + n],
            Self::Queens(m, n) => {
                let below = m - 1 - a / n;
                let left = a % n;
                let right = n - 1 - left;
                let moves = [(1, right), (n - 1, below.min(left)), (n, below), (n + 1, below.min(right))];
                moves.into_iter().flat_map(|(step, most)| (1..=most).map(move |i| a + i * step)).collect()
            }
            Self::Hypercube(n) => (0..n).map(|bit| a ^ (1 << bit)).collect(),
            Self::Bipartite(m, n) if a < m => (m..m + n).collect(),
            Self::Bipartite(..) => Vec::new(),
            Self::Petersen if a < 5 => vec![(a + 1) % 5, (a + 4) % 5, a + 5],
            Self::Petersen => vec![5 + (a + 2) % 5, 5 + (a + 3) % 5],
        };
        let later = a + 1..self.order();
        found.retain(|b| later.contains(b));
        found
    }
}
