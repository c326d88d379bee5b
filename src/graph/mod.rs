//! Graphs: the named families, and the files that other tools write. Bytes in, vertices and edges out.

mod builder;
mod error;
mod families;
mod format;
mod formats;

pub use error::{Ambiguity, Error, FormatError};
pub use families::Family;
pub use format::Format;
pub use formats::{File, read};

use crate::algebra::{Ekd, Expr, Result, Var};
use crate::budget::Budget;

/// Roughly what the factor `1 - δ a b` takes in memory.
const BYTES_PER_FACTOR: usize = 400;

pub struct Graph {
    /// All different.
    pub vertices: Vec<Var>,
    /// Each once, as places in `vertices`.
    edges: Vec<[usize; 2]>,
}

impl Graph {
    /// The product of `1 - δ` over the edges.
    pub fn product(&self, budget: &Budget) -> Result<Expr> {
        if self.edges.iter().any(|[a, b]| a == b) {
            return Ok(Expr::zero());
        }
        budget.reserve(self.edges.len() * BYTES_PER_FACTOR)?;
        let mut factors = Vec::with_capacity(self.edges.len());
        for edge in &self.edges {
            budget.tick()?;
            let [a, b] = edge.map(|end| &self.vertices[end]);
            factors.push(Expr::delta(Ekd::new([a.min(b).clone(), a.max(b).clone()], None)).complement());
        }
        Ok(Expr::product(factors))
    }
}
