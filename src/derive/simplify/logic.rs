//! Simplifies a call of a logic function whose value is not known.

use super::{Facts, canonical, groups, subject, union, with_set};
use crate::algebra::{Connective, Expr, Node};
use crate::derive::rewrite::Rewrite;
use crate::derive::{Detail, Rule};

pub fn shorten(connective: Connective, parts: &[Expr], facts: &Facts) -> Option<Rewrite> {
    drop_known(connective, parts, facts).or_else(|| plain(connective, parts)).or_else(|| match connective {
        Connective::Or => join_sets(parts).or_else(|| drop_repeats(parts)),
        _ => None,
    })
}

fn call(connective: Connective, parts: Vec<Expr>) -> Expr {
    match &parts[..] {
        [only] if connective != Connective::Not && only.is_boolean() => only.clone(),
        [_] if connective == Connective::Xor => Expr::new(Node::Logic(Connective::Or, parts)),
        _ => Expr::new(Node::Logic(connective, parts)),
    }
}

fn without(parts: &[Expr], gone: &[usize]) -> Vec<Expr> {
    (0..parts.len()).filter(|i| gone.binary_search(i).is_err()).map(|i| parts[i].clone()).collect()
}

fn drop_known(connective: Connective, parts: &[Expr], facts: &Facts) -> Option<Rewrite> {
    let truths = parts.iter().enumerate().filter_map(|(i, part)| Some((i, facts.truth(part)?)));
    let (known, truths): (Vec<_>, Vec<_>) = truths.unzip();
    if known.is_empty() {
        return None;
    }
    let open = without(parts, &known);
    let new = match (connective, truths.contains(&true)) {
        (Connective::Implies, true) => call(Connective::Or, open),
        (Connective::Implies, false) => call(Connective::Not, open),
        (Connective::Xor | Connective::ExactlyOne, true) => {
            call(Connective::Not, vec![call(Connective::Or, open)])
        }
        _ => call(connective, open),
    };
    Some(Rewrite::new(Rule::KnownTruth, new).marking(known))
}

/// A call that is shorter in plain algebra, where the other rules can reach it.
fn plain(connective: Connective, parts: &[Expr]) -> Option<Rewrite> {
    let new = match (connective, parts) {
        _ if !parts.iter().all(Expr::is_boolean) => return None,
        (Connective::Not, [only]) => {
            only.as_complement().cloned().unwrap_or_else(|| only.clone().complement())
        }
        (Connective::And, _) | (_, [_]) => Expr::product(parts.iter().flat_map(Expr::factors).cloned()),
        _ => return None,
    };
    Some(Rewrite::new(Rule::Unfold, new).saying(Detail::Function(connective.name())))
}

fn join_sets(parts: &[Expr]) -> Option<Rewrite> {
    let subjects = parts.iter().enumerate().filter_map(|(i, part)| Some((i, subject(part.as_delta()?)?)));
    let groups = groups(subjects);
    let mut joined = parts.to_vec();
    for group in &groups {
        let set = union(group.iter().filter_map(|&i| parts[i].as_delta()));
        joined[group[0]] = with_set(parts[group[0]].as_delta()?, Some(set));
    }
    let marked = sorted(groups.iter().flatten());
    let new = without(&joined, &sorted(groups.iter().flat_map(|group| &group[1..])));
    (!marked.is_empty()).then(|| Rewrite::new(Rule::JoinSets, call(Connective::Or, new)).marking(marked))
}

fn drop_repeats(parts: &[Expr]) -> Option<Rewrite> {
    let repeats =
        sorted(groups(parts.iter().map(canonical).enumerate()).iter().flat_map(|group| &group[1..]));
    let new = without(parts, &repeats);
    (!repeats.is_empty()).then(|| Rewrite::new(Rule::Absorb, call(Connective::Or, new)).marking(repeats))
}

fn sorted<'a>(positions: impl Iterator<Item = &'a usize>) -> Vec<usize> {
    let mut positions: Vec<_> = positions.copied().collect();
    positions.sort_unstable();
    positions
}
