//! What k is where two expressions are compared on declared values: a symbol, or the number of those values.

use num_bigint::BigInt;

use super::equal::equal_at_k;
use crate::algebra::{Domain, Expr, Node, Poly, Result, Symbol, unless_out_of_steps};
use crate::budget::Budget;

/// What may go into finding out whether sides that agree at the declared k agree at every other too.
const STEPS_FOR_EVERY_K: u64 = 20_000_000;

/// What k is in the coefficients of two sides. Within a condition it is always the number of values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RoleOfK {
    Symbol,
    Number,
}

impl RoleOfK {
    /// Returns its role, given whether each side holds k.
    pub fn between(first: bool, second: bool) -> Self {
        if first && second { Self::Symbol } else { Self::Number }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Agreement {
    Equal,
    /// The sides are equal once this number is put for k.
    EqualAt(BigInt),
    Different,
}

/// Whether the two agree at all values of the domain. Where both hold k it stays a symbol.
pub fn equal(a: &Expr, b: &Expr, domain: &Domain, budget: &Budget) -> Result<bool> {
    equal_with(RoleOfK::between(holds_k(a), holds_k(b)), a, b, domain, budget)
}

fn equal_with(role: RoleOfK, a: &Expr, b: &Expr, domain: &Domain, budget: &Budget) -> Result<bool> {
    if role == RoleOfK::Number || *domain == Domain::Symbolic {
        equal_at_k(a, b, domain, budget)
    } else if a.is_arithmetic() && b.is_arithmetic() {
        equal_at_k(a, b, &Domain::Symbolic, budget)
    } else {
        equal_at_k(&with_stand_in(a, budget)?, &with_stand_in(b, budget)?, domain, budget)
    }
}

/// Tells whether the two agree, and whether the verdict needed a number for k.
pub fn agreement(role: RoleOfK, a: &Expr, b: &Expr, domain: &Domain, budget: &Budget) -> Result<Agreement> {
    if !equal_with(role, a, b, domain, budget)? {
        return Ok(Agreement::Different);
    }
    let Some(k) = domain.size().filter(|_| a != b) else { return Ok(Agreement::Equal) };
    if has_k_in_a_condition(a) || has_k_in_a_condition(b) {
        return Ok(Agreement::EqualAt(k));
    }
    if role == RoleOfK::Symbol || !(holds_k(a) || holds_k(b)) {
        return Ok(Agreement::Equal);
    }
    let for_every_k = equal_with(RoleOfK::Symbol, a, b, domain, &budget.allowing(STEPS_FOR_EVERY_K));
    Ok(match unless_out_of_steps(for_every_k)? {
        Some(true) => Agreement::Equal,
        Some(false) | None => Agreement::EqualAt(k),
    })
}

/// Whether a coefficient holds k.
pub fn holds_k(expr: &Expr) -> bool {
    match expr.node() {
        Node::Poly(poly) => poly.holds_k(),
        node => is_ring_operation(node) && node.children().any(holds_k),
    }
}

fn has_k_in_a_condition(expr: &Expr) -> bool {
    let node = expr.node();
    node.children().any(|part| has_k_in_a_condition(part) || (!is_ring_operation(node) && holds_k(part)))
}

fn is_ring_operation(node: &Node) -> bool {
    matches!(node, Node::Sum(_) | Node::Product(_) | Node::Power(..))
}

/// Returns the expression with another symbol for the k of its coefficients, so that no domain fixes it.
pub fn with_stand_in(expr: &Expr, budget: &Budget) -> Result<Expr> {
    budget.tick()?;
    Ok(match expr.node() {
        Node::Poly(poly) if poly.holds_k() => {
            Expr::poly(poly.substituted(&Symbol::K, &Poly::symbol(Symbol::stand_in("k")), budget)?)
        }
        node if is_ring_operation(node) => Expr::new(node.try_map(|part| with_stand_in(part, budget))?),
        _ => expr.clone(),
    })
}

/// Returns the polynomial with a number for the symbol that [`with_stand_in`] put in.
pub fn at_stand_in(poly: &Poly, k: &BigInt, budget: &Budget) -> Result<Poly> {
    poly.substituted(&Symbol::stand_in("k"), &Poly::int(k.clone()), budget)
}
