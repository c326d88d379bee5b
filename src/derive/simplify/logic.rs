//! The laws of logic that go by the form of a condition alone.

use rustc_hash::{FxHashMap, FxHashSet};

use super::context::Context;
use super::shape::{all_of, arguments, as_constant, conjuncts, largest_groups, negated, not, truth_of};
use super::sum::DEEPEST_BRACKET;
use crate::algebra::Connective::{And, ExactlyOne, Iff, Implies, Not, Or, Xor};
use crate::algebra::{Expr, Node};
use crate::derive::canonical::key;
use crate::derive::detail::Detail;
use crate::derive::parts::{call, constant, groups, positions};
use crate::derive::rewrite::{Rewrite, Rewrites};
use crate::derive::rule::Rule;

fn without(parts: &[Expr], gone: &[usize]) -> Vec<Expr> {
    (0..parts.len()).filter(|i| gone.binary_search(i).is_err()).map(|i| parts[i].clone()).collect()
}

/// Shortens a call with a number among its arguments.
pub fn constants(expr: &Expr, _: &mut Context) -> Rewrites {
    let Node::Logic(connective, parts) = expr.node() else { return Ok(Vec::new()) };
    let [falses, trues] =
        [false, true].map(|truth| positions(parts, |part| as_constant(part) == Some(truth)));
    let whole = |rule, new, marked: &[usize]| Rewrite::new(rule, new).marking(marked.to_vec());
    let implication = |new, at, words| whole(Rule::Implication, new, &[at]).saying(Detail::Words(words));
    Ok(vec![match (connective, &falses[..], &trues[..]) {
        (_, [], []) => return Ok(Vec::new()),
        (And, [first, ..], _) | (Or, _, [first, ..]) => {
            whole(Rule::Domination, constant(*connective == Or), &[*first])
        }
        (And, ..) => Rewrite::removal(Rule::Identity, trues),
        (Not, ..) => Rewrite::new(Rule::KnownTruth, constant(trues.is_empty())),
        (Implies, [0, ..], _) => implication(Expr::one(), 0, "the premise is false"),
        (Implies, _, [.., 1]) => implication(Expr::one(), 1, "the conclusion is true"),
        (Implies, [], _) => implication(truth_of(&parts[1]), 0, "the premise is true"),
        (Implies, ..) => implication(not(&parts[0]), 1, "the conclusion is false"),
        (Iff, _, &[at, ..]) => {
            implication(truth_of(&parts[1 - at]), at, "this is true, so the other must be")
        }
        (Iff, &[at, ..], _) => implication(not(&parts[1 - at]), at, "this is false, so the other must be"),
        (Xor | ExactlyOne, _, [_, _, ..]) => whole(Rule::ExclusiveOr, Expr::zero(), &trues),
        (Xor | ExactlyOne, [], _) => whole(Rule::ExclusiveOr, none_of(without(parts, &trues)), &trues)
            .saying(Detail::Words("this is true, so no other may be")),
        (Or | Xor | ExactlyOne, ..) => Rewrite::removal(Rule::Identity, falses),
    }])
}

fn none_of(parts: Vec<Expr>) -> Expr {
    if parts.is_empty() { Expr::one() } else { not(&call(Or, parts)) }
}

pub fn double_negation(expr: &Expr, _: &mut Context) -> Rewrites {
    Ok(Vec::from_iter(
        negated(expr).and_then(negated).map(|inner| Rewrite::new(Rule::DoubleNegation, truth_of(inner))),
    ))
}

/// Keeps a condition once in a product, an `And` or an `Or`.
pub fn idempotence(expr: &Expr, _: &mut Context) -> Rewrites {
    let (rule, parts) = match expr.node() {
        Node::Product(factors) => (Rule::RepeatedFactor, factors),
        Node::Logic(And | Or, parts) => (Rule::Idempotence, parts),
        _ => return Ok(Vec::new()),
    };
    let counts_once = |part: &Expr| rule == Rule::Idempotence || part.is_boolean();
    let keys = parts.iter().enumerate().filter(|(_, part)| counts_once(part)).map(|(i, part)| (i, key(part)));
    let once = |group: Vec<usize>| Rewrite::of_children(rule, group.clone(), parts[group[0]].clone());
    Ok(groups(keys).into_iter().map(once).collect())
}

/// Returns the first two arguments of which one is the negation of the other.
fn opposites(parts: &[Expr]) -> Option<Vec<usize>> {
    parts.iter().find_map(negated)?;
    let places: FxHashMap<Expr, usize> = parts.iter().map(key).zip(0..).collect();
    let (i, &j) =
        parts.iter().enumerate().find_map(|(i, part)| Some((i, places.get(&key(negated(part)?))?)))?;
    Some(vec![i.min(j), i.max(j)])
}

pub fn excluded_middle(expr: &Expr, _: &mut Context) -> Rewrites {
    let Node::Logic(Or | Xor | ExactlyOne, parts) = expr.node() else { return Ok(Vec::new()) };
    Ok(Vec::from_iter(
        opposites(parts).map(|pair| Rewrite::of_children(Rule::ExcludedMiddle, pair, Expr::one())),
    ))
}

pub fn exclusive_or(expr: &Expr, _: &mut Context) -> Rewrites {
    if let Some([a, b]) = negated(expr).and_then(|inner| arguments(inner, Xor)) {
        let new = negated(a).map(|a| [a, b]).or_else(|| negated(b).map(|b| [a, b]));
        let rewrite =
            |parts: [&Expr; 2]| Rewrite::new(Rule::ExclusiveOr, call(Xor, parts.map(Expr::clone).into()));
        return Ok(Vec::from_iter(
            new.map(|parts| rewrite(parts).saying(Detail::Words("the two negations cancel"))),
        ));
    }
    let Node::Logic(connective @ (Xor | ExactlyOne), parts) = expr.node() else { return Ok(Vec::new()) };
    if let Some(twins) = groups(parts.iter().map(key).enumerate()).into_iter().next() {
        let new = match without(parts, &twins) {
            others if others.is_empty() => Expr::zero(),
            others => all_of(vec![not(&parts[twins[0]]), call(*connective, others)]),
        };
        let words = Detail::Words("if one is true, so is the other");
        return Ok(vec![Rewrite::new(Rule::ExclusiveOr, new).marking(twins).saying(words)]);
    }
    let [a, b] = &parts[..] else { return Ok(Vec::new()) };
    Ok(Vec::from_iter(negated(a).zip(negated(b)).map(|(a, b)| {
        let words = Detail::Words("negating both changes nothing");
        Rewrite::new(Rule::ExclusiveOr, call(*connective, vec![a.clone(), b.clone()])).saying(words)
    })))
}

pub fn associativity(expr: &Expr, _: &mut Context) -> Rewrites {
    let Node::Logic(connective @ (And | Or), parts) = expr.node() else { return Ok(Vec::new()) };
    let nested = positions(parts, |part| arguments(part, *connective).is_some());
    Ok(Vec::from_iter((!nested.is_empty()).then(|| {
        let opened =
            parts.iter().flat_map(|part| arguments(part, *connective).unwrap_or(std::slice::from_ref(part)));
        Rewrite::new(Rule::Associativity, call(*connective, opened.cloned().collect())).marking(nested)
    })))
}

/// Applies De Morgan's laws where they leave fewer negations.
pub fn de_morgan(expr: &Expr, _: &mut Context) -> Rewrites {
    let negations = |parts: &[Expr]| parts.iter().filter_map(negated).count();
    let flipped = |parts: &[Expr]| parts.iter().map(not).collect::<Vec<_>>();
    let new = match (negated(expr), arguments(expr, Or)) {
        (Some(inner), _) => match (arguments(inner, Or), conjuncts(inner)) {
            (Some(parts), _) if parts.len() > 1 && 2 * negations(parts) >= parts.len() => {
                all_of(flipped(parts))
            }
            (_, parts) if parts.len() > 1 && 2 * negations(parts) > parts.len() => call(Or, flipped(parts)),
            _ => return Ok(Vec::new()),
        },
        (_, Some(parts)) if parts.len() > 1 && negations(parts) == parts.len() => {
            not(&all_of(flipped(parts)))
        }
        _ => return Ok(Vec::new()),
    };
    Ok(vec![Rewrite::new(Rule::DeMorgan, new)])
}

pub fn exportation(expr: &Expr, _: &mut Context) -> Rewrites {
    let Some([first, inner]) = arguments(expr, Implies) else { return Ok(Vec::new()) };
    let Some([second, conclusion]) = arguments(inner, Implies) else { return Ok(Vec::new()) };
    let premise = all_of(vec![first.clone(), second.clone()]);
    Ok(vec![Rewrite::new(Rule::Exportation, call(Implies, vec![premise, conclusion.clone()]))])
}

/// Rewrites an implication that is negated, or has a negated premise.
pub fn implication(expr: &Expr, _: &mut Context) -> Rewrites {
    if let Some([premise, conclusion]) = negated(expr).and_then(|inner| arguments(inner, Implies)) {
        let words = Detail::Words("it fails only with a true premise and a false conclusion");
        return Ok(vec![
            Rewrite::new(Rule::Implication, all_of(vec![premise.clone(), not(conclusion)])).saying(words),
        ]);
    }
    let Some([premise, conclusion]) = arguments(expr, Implies) else { return Ok(Vec::new()) };
    Ok(Vec::from_iter(negated(premise).map(|premise| {
        match negated(conclusion) {
            Some(conclusion) => {
                Rewrite::new(Rule::Contrapositive, call(Implies, vec![conclusion.clone(), premise.clone()]))
            }
            None => Rewrite::new(Rule::Implication, call(Or, vec![premise.clone(), conclusion.clone()]))
                .saying(Detail::Words("the premise is false or the conclusion true")),
        }
    })))
}

/// Writes once a conjunct that arguments share, or a disjunct that factors share.
pub fn distributive(expr: &Expr, context: &mut Context) -> Rewrites {
    fn disjuncts(part: &Expr) -> &[Expr] {
        arguments(part, Or).unwrap_or_default()
    }
    let (parts, pieces): (_, fn(&Expr) -> &[Expr]) = match expr.node() {
        _ if context.depth >= DEEPEST_BRACKET => return Ok(Vec::new()),
        Node::Logic(Or | Xor | ExactlyOne, parts) => (parts, conjuncts),
        Node::Product(parts) | Node::Logic(And, parts) => (parts, disjuncts),
        _ => return Ok(Vec::new()),
    };
    let keys = |i: usize| pieces(&parts[i]).iter().filter(|piece| piece.is_boolean()).map(key);
    let mut rewrites = Vec::new();
    for group in largest_groups((0..parts.len()).flat_map(|i| keys(i).map(move |key| (i, key)))) {
        context.budget.spend(group.len())?;
        let sets = group.iter().map(|&i| keys(i).collect::<FxHashSet<_>>());
        let shared = sets.reduce(|all, own| &all & &own).unwrap_or_default();
        let split = |i: usize| -> (Vec<_>, Vec<_>) {
            pieces(&parts[i]).iter().cloned().partition(|piece| shared.contains(&key(piece)))
        };
        let mut common = split(group[0]).0;
        let rests = group.iter().map(|&i| split(i).1);
        let new = match expr.node() {
            Node::Logic(Xor | ExactlyOne, _) if group.len() < parts.len() => continue,
            Node::Logic(connective @ (Or | Xor | ExactlyOne), _) => {
                common.push(call(*connective, rests.map(all_of).collect()));
                all_of(common)
            }
            _ => {
                common.push(all_of(rests.map(|rest| call(Or, rest)).collect()));
                call(Or, common)
            }
        };
        rewrites.push(if group.len() == parts.len() {
            Rewrite::new(Rule::Distributive, new)
        } else {
            Rewrite::of_children(Rule::Distributive, group, new)
        });
    }
    Ok(rewrites)
}

/// Joins the implications in a product that have one premise, or else one conclusion.
pub fn join_implications(expr: &Expr, _: &mut Context) -> Rewrites {
    let parts = conjuncts(expr);
    let side = |i: usize, side: usize| arguments(&parts[i], Implies).map(|sides| &sides[side]);
    if parts.len() < 2 {
        return Ok(Vec::new());
    }
    for shared in 0..2 {
        let join = |group: Vec<usize>| {
            let same = side(group[0], shared)?.clone();
            let others = group.iter().filter_map(|&i| side(i, 1 - shared)).cloned().collect();
            let sides = if shared == 0 { vec![same, all_of(others)] } else { vec![call(Or, others), same] };
            Some(Rewrite::of_children(Rule::Distributive, group, call(Implies, sides)))
        };
        let alike = groups((0..parts.len()).filter_map(|i| Some((i, key(side(i, shared)?)))));
        if !alike.is_empty() {
            return Ok(alike.into_iter().filter_map(join).collect());
        }
    }
    Ok(Vec::new())
}

/// Unfolds a call that is shorter in plain algebra.
pub fn unfold(expr: &Expr, _: &mut Context) -> Rewrites {
    let Node::Logic(connective, parts) = expr.node() else { return Ok(Vec::new()) };
    let new = match (connective, &parts[..]) {
        _ if !parts.iter().all(Expr::is_boolean) => return Ok(Vec::new()),
        (Not, [only]) => only.clone().complement(),
        (And, _) | (_, [_]) => all_of(parts.clone()),
        _ => return Ok(Vec::new()),
    };
    Ok(vec![Rewrite::new(Rule::Unfold, new).saying(Detail::Function(connective.name()))])
}
