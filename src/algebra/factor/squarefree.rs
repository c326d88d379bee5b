//! Splits a polynomial by how often its factors are repeated.

use crate::algebra::{Poly, Result, Symbol};
use crate::budget::Budget;

/// Returns parts with no repeated factor and none in common, each with its power, by Yun's algorithm. The polynomial
/// has a positive leading coefficient, and the symbol occurs in each of its factors.
pub fn squarefree_parts(poly: &Poly, symbol: &Symbol, budget: &Budget) -> Result<Vec<(Poly, usize)>> {
    let derivative = poly.derivative(symbol);
    let repeats = poly.gcd(&derivative, budget)?;
    // `distinct` has each factor that is still to come once. In `weighted`, the term of the product rule for each
    // of them is multiplied by the number of rounds that it has left.
    let mut distinct = poly.divided(&repeats, budget)?.0;
    let mut weighted = derivative.divided(&repeats, budget)?.0;
    let mut parts = Vec::new();
    let mut times = 0;
    while distinct.degree() > 0 {
        times += 1;
        weighted -= &distinct.derivative(symbol);
        let part = distinct.gcd(&weighted, budget)?;
        if part.degree() > 0 {
            distinct = distinct.divided(&part, budget)?.0;
            weighted = weighted.divided(&part, budget)?.0;
            parts.push((part, times));
        }
    }
    Ok(parts)
}
