//! The definition of each symbolic function in terms of EKDs.
//!
//! An expansion is not unique, so `Expand` and `:trace` agree only because both unfold here.

use super::cases::by_cases;
use super::{Connective, Domain, Ekd, Expr, Limit, Node, Operand, Relation, Result, Sign, ValueSet, Var};
use crate::budget::Budget;

/// Rewrites a call of a function one level down. `truth` gives the expression that is 1 where its argument is not 0.
pub fn definition(
    expr: &Expr,
    truth: impl Fn(&Expr) -> Result<Expr>,
    domain: &Domain,
    budget: &Budget,
) -> Result<Expr> {
    match expr.node() {
        Node::Distinct(operands) => distinct(operands, budget),
        Node::Logic(connective, parts) => {
            let truths = parts.iter().map(truth).collect::<Result<Vec<_>>>()?;
            logic(*connective, &truths)
        }
        Node::Relation(relation, operands) => related(*relation, operands, domain, budget),
        Node::Chromatic(walks) => Ok(colourings(walks)),
        Node::Compare(..) | Node::Quantity(_) => by_cases(expr, domain, budget),
        Node::Poly(_)
        | Node::Delta(..)
        | Node::Sum(_)
        | Node::Product(_)
        | Node::Power(..)
        | Node::SumOver(..) => Ok(expr.clone()),
    }
}

fn colourings(walks: &[Vec<Var>]) -> Expr {
    let edges = walks.iter().flat_map(|walk| walk.windows(2));
    let factors = edges.map(|ends| Expr::delta(Ekd::new(ends.iter().cloned(), None).tidy()).complement());
    let mut vertices = walks.concat();
    vertices.sort_unstable();
    vertices.dedup();
    Expr::new(Node::SumOver(Expr::product(factors), vertices, Box::default()))
}

fn differ(a: &Operand, b: &Operand) -> Expr {
    Expr::same(a, b).complement()
}

fn distinct(operands: &[Operand], budget: &Budget) -> Result<Expr> {
    Limit::PAIRS.check(operands.len().saturating_mul(operands.len().saturating_sub(1)) / 2)?;
    let mut factors = Vec::new();
    for (i, a) in operands.iter().enumerate() {
        budget.spend(operands.len())?;
        factors.extend(operands[i + 1..].iter().map(|b| differ(a, b)));
    }
    Ok(Expr::product(factors))
}

fn logic(connective: Connective, truths: &[Expr]) -> Result<Expr> {
    let not = |truth: &Expr| truth.as_complement().cloned().unwrap_or_else(|| truth.clone().complement());
    let all = |parts: &[Expr]| Expr::product(parts.iter().flat_map(Expr::factors).cloned());
    Ok(match (connective, truths) {
        (Connective::And, _) => all(truths),
        (Connective::Not, _) => not(&all(truths)),
        (Connective::Implies, [a, b]) => all(&[a.clone(), not(b)]).complement(),
        (Connective::Or, [a, b]) => {
            Expr::signed_sum([(Sign::Plus, a.clone()), (Sign::Plus, b.clone()), (Sign::Minus, all(truths))])
        }
        (Connective::Or | Connective::Implies, _) => Expr::product(truths.iter().map(not)).complement(),
        (Connective::Iff, _) => Expr::sum([all(truths), all(&truths.iter().map(not).collect::<Vec<_>>())]),
        (Connective::Xor | Connective::ExactlyOne, _) => {
            Limit::PAIRS.check(truths.len().saturating_mul(truths.len()))?;
            let nots: Vec<Expr> = truths.iter().map(not).collect();
            Expr::sum((0..truths.len()).map(|i| all(&[&nots[..i], &truths[i..=i], &nots[i + 1..]].concat())))
        }
    })
}

fn related(relation: Relation, operands: &[Operand], domain: &Domain, budget: &Budget) -> Result<Expr> {
    let both = |a, x, b, y| Expr::product([Expr::same(a, x), Expr::same(b, y)]);
    let before =
        |a: &Operand, b: &Operand| Expr::new(Node::Relation(Relation::Before, vec![a.clone(), b.clone()]));
    Ok(match (relation, operands) {
        (Relation::Either, [a, x, y]) => {
            Expr::product([differ(x, y), Expr::sum([Expr::same(a, x), Expr::same(a, y)])])
        }
        (Relation::Pairs, [a, b, x, y]) => {
            Expr::product([differ(a, b), Expr::sum([both(a, x, b, y), both(a, y, b, x)])])
        }
        (Relation::Between, [a, b, c]) => {
            domain.listed(relation.name())?;
            Expr::sum([[a, c], [c, a]].map(|[low, high]| Expr::product([before(low, b), before(b, high)])))
        }
        (Relation::Before | Relation::NextTo | Relation::Offset(_) | Relation::Apart(_), [a, b]) => {
            cases(relation, a, b, domain, budget)?
        }
        // With the wrong number of operands, which no input gives.
        (
            Relation::Before
            | Relation::NextTo
            | Relation::Offset(_)
            | Relation::Apart(_)
            | Relation::Between
            | Relation::Either
            | Relation::Pairs,
            _,
        ) => Expr::zero(),
    })
}

/// One case for each value of `a`, with the values of `b` that go with it.
fn cases(relation: Relation, a: &Operand, b: &Operand, domain: &Domain, budget: &Budget) -> Result<Expr> {
    let all = ValueSet::of(domain.listed(relation.name())?);
    let range = |operand: &Operand| match operand {
        Operand::Var(_) => all.clone(),
        Operand::Value(value) => ValueSet::of([*value]),
    };
    let (firsts, seconds) = (range(a), range(b));
    let mut found = Vec::new();
    for first in firsts.ints() {
        budget.spend(seconds.ranges().len())?;
        let partners = partners(relation, first).intersect(&seconds);
        if !partners.is_empty() {
            found.push((first, partners));
        }
    }
    Ok(match (a.as_var(), b.as_var()) {
        _ if found.is_empty() => Expr::zero(),
        (None, None) => Expr::one(),
        (Some(a), None) => Expr::within(a.clone(), ValueSet::of(found.iter().map(|(first, _)| *first))),
        (a, Some(b)) => Expr::sum(found.into_iter().map(|(first, partners)| {
            let first = a.map(|a| Expr::within(a.clone(), ValueSet::of([first])));
            Expr::product(first.into_iter().chain([Expr::within(b.clone(), partners)]))
        })),
    })
}

/// Every b for which a relation of two operands holds, given a.
fn partners(relation: Relation, a: i64) -> ValueSet {
    let around = |n: i64| ValueSet::of([a.checked_sub(n), a.checked_add(n)].into_iter().flatten());
    match relation {
        Relation::Before => ValueSet::new(a.checked_add(1).map(|next| (next, i64::MAX)), Vec::new()),
        Relation::NextTo => around(1),
        Relation::Apart(n) if n >= 0 => around(n),
        Relation::Offset(n) => ValueSet::of(a.checked_add(n)),
        Relation::Apart(_) | Relation::Between | Relation::Either | Relation::Pairs => ValueSet::default(),
    }
}
