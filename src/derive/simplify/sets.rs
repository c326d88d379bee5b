//! The laws that make one EKD of several, or work on its set.

use rustc_hash::FxHashMap;

use super::context::Context;
use super::shape::{denied, subject, with_set};
use crate::algebra::{Connective, DisjointSets, Ekd, Expr, Node, ValueSet, Var};
use crate::derive::detail::Detail;
use crate::derive::parts::groups;
use crate::derive::rewrite::{Rewrite, Rewrites};
use crate::derive::rule::Rule;

/// Returns the factors of a product that are EKDs, with their positions.
fn deltas(expr: &Expr) -> impl Iterator<Item = (usize, &Ekd)> {
    let factors = if let Node::Product(factors) = expr.node() { &factors[..] } else { &[] };
    factors.iter().enumerate().filter_map(|(i, factor)| Some((i, factor.as_delta()?)))
}

fn merged(rule: Rule, factors: &[Expr], group: Vec<usize>) -> Rewrite {
    let ekds: Vec<&Ekd> = group.iter().filter_map(|&i| factors[i].as_delta()).collect();
    let shared = if let [a, b] = ekds[..] { a.shared_variable(b).cloned() } else { None };
    Rewrite::of_children(rule, group, Expr::delta(Ekd::merge_all(&ekds)))
        .saying(shared.map_or(Detail::None, Detail::Shared))
}

pub fn merge(expr: &Expr, _: &mut Context) -> Rewrites {
    if deltas(expr).nth(1).is_none() {
        return Ok(Vec::new());
    }
    let mut linked = DisjointSets::new(expr.factors().len());
    let mut holders = FxHashMap::default();
    for (i, ekd) in deltas(expr) {
        for var in &ekd.vars {
            linked.unite(i, *holders.entry(var).or_insert(i));
        }
    }
    let groups = groups(deltas(expr).map(|(i, _)| (i, linked.find(i))));
    Ok(groups.into_iter().map(|group| merged(Rule::Merge, expr.factors(), group)).collect())
}

pub fn same_single_value(expr: &Expr, _: &mut Context) -> Rewrites {
    let values =
        deltas(expr).filter_map(|(i, ekd)| Some((i, ekd.set.as_ref().filter(|set| set.is_single())?)));
    Ok(groups(values).into_iter().map(|group| merged(Rule::SameSingleValue, expr.factors(), group)).collect())
}

/// Makes one EKD of `δ a S (1 - δ a T)`.
pub fn subtract(expr: &Expr, _: &mut Context) -> Rewrites {
    let factors = expr.factors();
    let denials = factors.iter().enumerate().filter_map(|(i, factor)| Some((i, denied(factor)?)));
    let mut denials = denials.filter(|(_, ekd)| ekd.set.is_some()).peekable();
    if denials.peek().is_none() {
        return Ok(Vec::new());
    }
    let with_sets = deltas(expr).filter(|(_, ekd)| ekd.set.is_some());
    let homes: FxHashMap<&Var, usize> =
        with_sets.flat_map(|(i, ekd)| ekd.vars.iter().map(move |var| (var, i))).collect();
    let mut spent = std::collections::BTreeMap::<usize, Vec<usize>>::new();
    for (i, ekd) in denials {
        let home =
            homes.get(&ekd.vars[0]).filter(|home| ekd.vars.iter().all(|var| homes.get(var) == Some(home)));
        if let Some(&home) = home {
            spent.entry(home).or_default().push(i);
        }
    }
    let rewrite = |(home, mut group): (usize, Vec<usize>)| {
        let ekd = factors[home].as_delta()?;
        let ruled_out = union(group.iter().filter_map(|&i| denied(&factors[i])));
        group.insert(group.partition_point(|&i| i < home), home);
        Some(Rewrite::of_children(
            Rule::SubtractSets,
            group,
            with_set(ekd, Some(ekd.set.as_ref()?.subtract(&ruled_out))),
        ))
    };
    Ok(spent.into_iter().filter_map(rewrite).collect())
}

fn union<'a>(ekds: impl Iterator<Item = &'a Ekd> + Clone) -> ValueSet {
    let sets = ekds.filter_map(|ekd| ekd.set.as_ref());
    let symbols = sets.clone().flat_map(ValueSet::symbols).cloned().collect();
    ValueSet::new(sets.flat_map(ValueSet::ranges).copied(), symbols)
}

/// Returns the EKDs that `read` finds among the parts, in groups that differ only in their sets.
fn alike(parts: &[Expr], read: fn(&Expr) -> Option<&Ekd>) -> impl Iterator<Item = (Vec<usize>, Vec<&Ekd>)> {
    let groups = groups(parts.iter().enumerate().filter_map(|(i, part)| Some((i, subject(read(part)?)?))));
    groups
        .into_iter()
        .map(move |group| (group.clone(), group.iter().filter_map(|&i| read(&parts[i])).collect()))
}

/// Joins the sets of cases. Where just one case may be true, they must not overlap.
pub fn join_cases(expr: &Expr, _: &mut Context) -> Rewrites {
    let Node::Logic(connective @ (Connective::Or | Connective::Xor | Connective::ExactlyOne), parts) =
        expr.node()
    else {
        return Ok(Vec::new());
    };
    let join = |(group, ekds): (_, Vec<&Ekd>)| {
        let all = union(ekds.iter().copied());
        let is_disjoint =
            ekds.iter().filter_map(|ekd| ekd.set.as_ref()).map(ValueSet::len).sum::<u128>() == all.len();
        (*connective == Connective::Or || is_disjoint)
            .then(|| Rewrite::of_children(Rule::JoinSets, group, with_set(ekds[0], Some(all))))
    };
    Ok(alike(parts, Expr::as_delta).filter_map(join).collect())
}

/// Makes of `(1 - δ a S) (1 - δ a T)` one factor that rules out both sets.
pub fn join_denials(expr: &Expr, _: &mut Context) -> Rewrites {
    let Node::Product(factors) = expr.node() else { return Ok(Vec::new()) };
    let join = |(group, ekds): (_, Vec<&Ekd>)| {
        Rewrite::of_children(
            Rule::JoinSets,
            group,
            with_set(ekds[0], Some(union(ekds.iter().copied()))).complement(),
        )
    };
    Ok(alike(factors, denied).map(join).collect())
}

/// Drops values that are not declared, and a set that has them all.
pub fn trim(expr: &Expr, context: &mut Context) -> Rewrites {
    let Some(ekd @ Ekd { set: Some(set), .. }) = expr.as_delta() else { return Ok(Vec::new()) };
    let Some(declared) = &context.declared else { return Ok(Vec::new()) };
    let rewrite = |new, words| Rewrite::new(Rule::DeclaredValues, new).saying(Detail::Words(words));
    Ok(Vec::from_iter(match set.intersect(declared) {
        all if all == *declared && ekd.vars.len() == 1 => Some(rewrite(Expr::one(), "the set has them all")),
        all if all == *declared => {
            Some(rewrite(with_set(ekd, None), "the set has them all").marking(vec![0]))
        }
        none if none.is_empty() => Some(rewrite(Expr::zero(), "the set has none of them")),
        same if same == *set => None,
        some => Some(rewrite(with_set(ekd, Some(some)), "no other can occur").marking(vec![0])),
    }))
}

/// Writes `1 - δ a S` as the EKD of the other values.
pub fn other_values(expr: &Expr, context: &mut Context) -> Rewrites {
    Ok(Vec::from_iter(denied(expr).filter(|ekd| ekd.vars.len() == 1).and_then(|ekd| {
        let others = context.declared.as_ref()?.subtract(ekd.set.as_ref()?);
        Some(Rewrite::new(Rule::DeclaredValues, with_set(ekd, Some(others))))
    })))
}
