//! The one form for all expressions that are equal but for order.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::parts::map_children;
use crate::algebra::{Connective, Expr, Node, Operand, Relation, Sign, Var};
use crate::sorting::Sort;

/// Returns the expression with one fixed order wherever order means nothing: among terms, factors, variables,
/// edges, and the arguments of a symmetric function. The order is for comparing, and not for showing.
pub fn canonical(expr: &Expr) -> Expr {
    match expr.node() {
        Node::Poly(_) => expr.clone(),
        Node::Delta(ekd, _) if ekd.vars.is_sorted_by(|a, b| a < b) => expr.clone(),
        Node::Delta(ekd, formula) => Expr::new(Node::Delta(ekd.clone().tidy(), formula.clone())),
        Node::Distinct(operands) => Expr::new(Node::Distinct(sorted_operands(operands))),
        Node::Relation(relation @ (Relation::NextTo | Relation::Apart(_)), operands) => {
            Expr::new(Node::Relation(*relation, sorted_operands(operands)))
        }
        Node::Sum(terms) => {
            let terms = terms.iter().map(|(sign, term)| (*sign, canonical(term))).collect();
            // Added terms go first, so that `1 - X` keeps its form.
            Expr::signed_sum(sorted(terms, |(sign, term)| (*sign == Sign::Minus, term.size())))
        }
        Node::Product(factors) => {
            let mut flat = Vec::new();
            for factor in factors {
                flat.extend_from_slice(canonical(factor).factors());
            }
            Expr::product(sorted(flat, Expr::size))
        }
        Node::Logic(connective, arguments) if *connective != Connective::Implies => {
            let arguments = arguments.iter().map(canonical).collect();
            Expr::new(Node::Logic(*connective, sorted(arguments, Expr::size)))
        }
        Node::Chromatic(walks) => Expr::new(Node::Chromatic(vertices_and_edges(walks))),
        _ => map_children(expr, canonical),
    }
}

/// Returns the canonical form of the plainest spelling, by which a condition is known when it occurs again.
pub fn key(expr: &Expr) -> Expr {
    if has_other_spelling(expr) { canonical(&respelt(expr)) } else { canonical(expr) }
}

fn has_other_spelling(expr: &Expr) -> bool {
    match expr.node() {
        Node::Delta(_, formula) => formula.is_some(),
        Node::Logic(Connective::And | Connective::Not, _) => true,
        node => node.children().any(has_other_spelling),
    }
}

/// Works out sets, and writes `And` as a product and `Not(X)` as `1 - X` where that is the same.
fn respelt(expr: &Expr) -> Expr {
    match expr.node() {
        Node::Delta(ekd, Some(_)) => Expr::delta(ekd.clone()),
        Node::Logic(Connective::And, arguments) if arguments.iter().all(Expr::is_boolean) => {
            Expr::product(arguments.iter().map(respelt))
        }
        Node::Logic(Connective::Not, arguments) if arguments[0].is_boolean() => {
            respelt(&arguments[0]).complement()
        }
        _ => map_children(expr, respelt),
    }
}

/// Sorts by rank, and then by hash. Only ties are hashed, so that a deep part is not hashed again at each
/// level.
fn sorted<T: Hash, R: Ord>(mut parts: Vec<T>, rank: impl Fn(&T) -> R) -> Vec<T> {
    parts.sort_on(&rank);
    for ties in parts.chunk_by_mut(|a, b| rank(a) == rank(b)) {
        ties.sort_on(|part| FxBuildHasher.hash_one(part));
    }
    parts
}

fn sorted_operands(operands: &[Operand]) -> Vec<Operand> {
    sorted(operands.to_vec(), Operand::as_value)
}

/// Returns each vertex and each edge once, as a walk of its own.
fn vertices_and_edges(walks: &[Vec<Var>]) -> Vec<Vec<Var>> {
    let mut all = Vec::new();
    for walk in walks {
        for piece in walk.chunks(1).chain(walk.windows(2)) {
            let mut ends = piece.to_vec();
            ends.sort_unstable();
            all.push(ends);
        }
    }
    all.sort_unstable();
    all.dedup();
    all
}
