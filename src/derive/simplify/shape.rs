//! Reads and writes conditions, whether they are spelt with logic functions or with `1 - X` and products.

use std::cmp::Reverse;
use std::hash::{BuildHasher, Hash};

use num_traits::Zero;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::algebra::{Comparison, Connective, Ekd, Expr, Node, Relation, Sign, ValueSet};

pub fn constant(truth: bool) -> Expr {
    Expr::int(u8::from(truth))
}

/// Whether a number counts as true.
pub fn as_constant(expr: &Expr) -> Option<bool> {
    Some(!expr.as_poly()?.as_int()?.is_zero())
}

pub fn arguments(expr: &Expr, wanted: Connective) -> Option<&[Expr]> {
    match expr.node() {
        Node::Logic(connective, parts) if *connective == wanted => Some(parts),
        _ => None,
    }
}

/// The X of `Not(X)`, or of `1 - X` where X is 0 or 1.
pub fn negated(expr: &Expr) -> Option<&Expr> {
    match arguments(expr, Connective::Not) {
        Some(parts) => parts.first(),
        None => expr.as_complement().filter(|inner| !inner.is_arithmetic() && inner.is_boolean()),
    }
}

/// For `a < b` and its like: the call of `Before` that it asserts, or else denies.
pub fn as_before(expr: &Expr) -> Option<(Expr, bool)> {
    let Node::Compare(how, [left, right]) = expr.node() else { return None };
    let (a, b) = (left.as_operand()?, right.as_operand()?);
    let (operands, asserts) = match how {
        Comparison::Less => ([a, b], true),
        Comparison::Greater => ([b, a], true),
        Comparison::AtLeast => ([a, b], false),
        Comparison::AtMost => ([b, a], false),
        Comparison::Equal | Comparison::Unequal => return None,
    };
    Some((Expr::new(Node::Relation(Relation::Before, operands.into())), asserts))
}

/// The EKD of `1 - δ`.
pub fn denied(expr: &Expr) -> Option<&Ekd> {
    negated(expr)?.as_delta()
}

/// The parts that are all true just where it is.
pub fn conjuncts(expr: &Expr) -> &[Expr] {
    arguments(expr, Connective::And).unwrap_or(expr.factors())
}

/// 1 where `expr` is not 0.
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
    match parts.iter().all(Expr::is_boolean) {
        true => Expr::product(parts.iter().flat_map(Expr::factors).cloned()),
        false => call(Connective::And, parts),
    }
}

/// The call, or what it comes to where too few arguments are left.
pub fn call(connective: Connective, parts: Vec<Expr>) -> Expr {
    match &parts[..] {
        [] => constant(connective.holds(&[])),
        [only] if connective != Connective::Not && only.is_boolean() => only.clone(),
        [_] if connective == Connective::Xor => Expr::new(Node::Logic(Connective::Or, parts)),
        _ => Expr::new(Node::Logic(connective, parts)),
    }
}

pub fn with_set(ekd: &Ekd, set: Option<ValueSet>) -> Expr {
    Expr::delta(Ekd { vars: ekd.vars.clone(), set })
}

/// The variables of an EKD that has a set. EKDs with the same can have their sets joined.
pub fn subject(ekd: &Ekd) -> Option<Ekd> {
    ekd.set.as_ref().map(|_| Ekd::new(ekd.vars.iter().cloned(), None).tidy())
}

/// The same for expressions that differ only in spelling, or in an order that means nothing.
#[derive(Clone, PartialEq, Eq)]
pub struct Key {
    hash: u64,
    form: Expr,
}

impl Hash for Key {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl Key {
    pub fn of(expr: &Expr) -> Self {
        let leaf = |form: Expr| Self { hash: FxBuildHasher.hash_one(&form), form };
        let sorted = |operands: &[_]| {
            let mut operands = operands.to_vec();
            operands.sort_by_cached_key(|operand| FxBuildHasher.hash_one(operand));
            operands
        };
        match expr.node() {
            Node::Delta(ekd, None) if ekd.vars.is_sorted_by(|a, b| a < b) => leaf(expr.clone()),
            Node::Delta(ekd, _) => leaf(Expr::delta(ekd.clone().tidy())),
            Node::Distinct(operands) => leaf(Expr::new(Node::Distinct(sorted(operands)))),
            Node::Relation(relation @ (Relation::NextTo | Relation::Apart(_)), operands) => {
                leaf(Expr::new(Node::Relation(*relation, sorted(operands))))
            }
            Node::Product(factors) => Self::of_product(factors),
            Node::Logic(Connective::And, parts) if parts.iter().all(Expr::is_boolean) => {
                Self::of_product(parts)
            }
            Node::Logic(Connective::Not, parts) if parts[0].is_boolean() => {
                Self::of(&parts[0].clone().complement())
            }
            Node::Logic(how, parts) => {
                let keys = Self::of_each(parts, *how != Connective::Implies);
                Self::above(how, keys, |parts| Expr::new(Node::Logic(*how, parts)))
            }
            Node::Sum(terms) => {
                let mut keys: Vec<_> = terms.iter().map(|(sign, term)| (*sign, Self::of(term))).collect();
                keys.sort_by_key(|(sign, key)| (key.hash, *sign == Sign::Plus));
                let (signs, keys): (Vec<_>, Vec<_>) = keys.into_iter().unzip();
                Self::above(&signs, keys, |terms| Expr::signed_sum(signs.iter().copied().zip(terms)))
            }
            _ => leaf(expr.clone()),
        }
    }

    pub fn of_product(factors: &[Expr]) -> Self {
        match factors {
            [only] => Self::of(only),
            _ => Self::above((), Self::of_each(factors, true), Expr::product),
        }
    }

    fn of_each(parts: &[Expr], commute: bool) -> Vec<Self> {
        let mut keys: Vec<_> = parts.iter().map(Self::of).collect();
        if commute {
            keys.sort_by_key(|key| key.hash);
        }
        keys
    }

    fn above(kind: impl Hash, keys: Vec<Self>, join: impl FnOnce(Vec<Expr>) -> Expr) -> Self {
        let hash = FxBuildHasher.hash_one((kind, &keys));
        Self { hash, form: join(keys.into_iter().map(|key| key.form).collect()) }
    }
}

/// The positions that share a key, for each key that several have, in the order of their first.
pub fn groups<K: Hash + Eq>(keyed: impl IntoIterator<Item = (usize, K)>) -> Vec<Vec<usize>> {
    let (mut firsts, mut groups) = (FxHashMap::default(), FxHashMap::<usize, Vec<usize>>::default());
    for (i, key) in keyed {
        let first = *firsts.entry(key).or_insert(i);
        if first != i {
            let group = groups.entry(first).or_insert_with(|| vec![first]);
            group.extend((group.last() != Some(&i)).then_some(i));
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_unstable();
    groups
}

/// As [`groups`], where a position may have several keys. It goes with the key that most positions have.
pub fn largest_groups<K: Hash + Eq>(keyed: impl IntoIterator<Item = (usize, K)>) -> Vec<Vec<usize>> {
    let mut holders = FxHashMap::<K, Vec<usize>>::default();
    for (i, key) in keyed {
        let group = holders.entry(key).or_default();
        group.extend((group.last() != Some(&i)).then_some(i));
    }
    let mut candidates: Vec<_> = holders.into_values().filter(|group| group.len() > 1).collect();
    candidates.sort_unstable_by(|a, b| (Reverse(a.len()), a).cmp(&(Reverse(b.len()), b)));
    let (mut taken, mut groups) = (rustc_hash::FxHashSet::default(), Vec::new());
    for mut group in candidates {
        group.retain(|i| !taken.contains(i));
        if group.len() > 1 {
            taken.extend(group.iter().copied());
            groups.push(group);
        }
    }
    groups.sort_unstable();
    groups
}
