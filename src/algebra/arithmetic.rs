//! Works out what has no variables and no functions, with no need of an expansion.

use super::{Expr, Node, Poly, Result, Sign};
use crate::budget::Budget;

/// Returns the value of an expression that [is arithmetic](Expr::is_arithmetic).
pub fn polynomial(expr: &Expr, budget: &Budget) -> Result<Poly> {
    budget.tick()?;
    match expr.node() {
        Node::Poly(poly) => Ok(poly.clone()),
        Node::Sum(terms) => terms.iter().try_fold(Poly::zero(), |mut total, (sign, term)| {
            match (sign, polynomial(term, budget)?) {
                (Sign::Plus, term) => total += &term,
                (Sign::Minus, term) => total -= &term,
            }
            Ok(total)
        }),
        Node::Power(base, exponent) => polynomial(base, budget)?.pow(exponent, budget),
        product => product
            .children()
            .try_fold(Poly::one(), |total, factor| total.times(&polynomial(factor, budget)?, budget)),
    }
}
