//! Reads and writes conditions, whether they are spelt with logic functions or with `1 - X` and products.

use std::cmp::Reverse;
use std::hash::Hash;

use num_traits::Zero;
use rustc_hash::FxHashSet;

use crate::algebra::{Comparison, Connective, Ekd, Expr, Node, Relation, ValueSet};
use crate::derive::parts::{call, groups};
use crate::sorting::Sort;

/// Returns whether a number counts as true.
pub fn as_constant(expr: &Expr) -> Option<bool> {
    Some(!expr.as_poly()?.as_int()?.is_zero())
}

pub fn arguments(expr: &Expr, wanted: Connective) -> Option<&[Expr]> {
    match expr.node() {
        Node::Logic(connective, parts) if *connective == wanted => Some(parts),
        _ => None,
    }
}

/// Returns the X of `Not(X)`, or of `1 - X` where X is 0 or 1.
pub fn negated(expr: &Expr) -> Option<&Expr> {
    match arguments(expr, Connective::Not) {
        Some(parts) => parts.first(),
        None => expr.as_complement().filter(|inner| !inner.is_arithmetic() && inner.is_boolean()),
    }
}

/// Returns the call of `Before` that `a < b` or its like asserts, or else denies.
pub fn as_before(expr: &Expr) -> Option<(Expr, bool)> {
    let Node::Compare(how, [left, right]) = expr.node() else { return None };
    let a = left.as_operand()?;
    let b = right.as_operand()?;
    let (operands, asserts) = match how {
        Comparison::Less => ([a, b], true),
        Comparison::Greater => ([b, a], true),
        Comparison::AtLeast => ([a, b], false),
        Comparison::AtMost => ([b, a], false),
        Comparison::Equal | Comparison::Unequal => return None,
    };
    Some((Expr::new(Node::Relation(Relation::Before, operands.into())), asserts))
}

/// Returns the EKD of `1 - δ`.
pub fn denied(expr: &Expr) -> Option<&Ekd> {
    negated(expr)?.as_delta()
}

/// Returns the parts that are all true just where it is.
pub fn conjuncts(expr: &Expr) -> &[Expr] {
    arguments(expr, Connective::And).unwrap_or(expr.factors())
}

/// Returns the condition that `expr` is not 0.
pub fn truth_of(expr: &Expr) -> Expr {
    call(Connective::Or, vec![expr.clone()])
}

pub fn not(expr: &Expr) -> Expr {
    match negated(expr) {
        Some(inner) => truth_of(inner),
        None if expr.is_boolean() => expr.clone().complement(),
        None => call(Connective::Not, vec![expr.clone()]),
    }
}

pub fn all_of(parts: Vec<Expr>) -> Expr {
    if parts.iter().all(Expr::is_boolean) {
        Expr::product(parts.iter().flat_map(Expr::factors).cloned())
    } else {
        call(Connective::And, parts)
    }
}

pub fn with_set(ekd: &Ekd, set: Option<ValueSet>) -> Expr {
    Expr::delta(Ekd { vars: ekd.vars.clone(), set })
}

/// Returns the variables of an EKD that has a set. EKDs with the same can have their sets joined.
pub fn subject(ekd: &Ekd) -> Option<Ekd> {
    ekd.set.as_ref().map(|_| Ekd::new(ekd.vars.iter().cloned(), None).tidy())
}

/// Returns groups as [`groups`] does, where a position may have several keys. It goes with the key that most
/// have.
pub fn largest_groups<K: Hash + Eq>(keyed: impl IntoIterator<Item = (usize, K)>) -> Vec<Vec<usize>> {
    let mut candidates = groups(keyed);
    candidates.sort_on(|group| Reverse(group.len()));
    let mut taken = FxHashSet::default();
    let mut chosen = Vec::new();
    for mut group in candidates {
        group.retain(|i| !taken.contains(i));
        if group.len() > 1 {
            taken.extend(group.iter().copied());
            chosen.push(group);
        }
    }
    chosen.sort_unstable();
    chosen
}
