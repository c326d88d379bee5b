//! The definition of each symbolic function in terms of EKDs.
//!
//! An expansion is not unique, so `Expand` and `:trace` agree only because both unfold here.

use super::cases::by_cases;
use super::{
    Connective, Domain, Ekd, Expr, Limit, Link, Node, Operand, Relation, Result, Sign, ValueSet, Var,
    unfold_reading,
};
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
        Node::Reading(scale, of) => Ok(unfold_reading(scale, of)),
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
    if let [a, b] = operands {
        return by_first_operand(relation, a, b, domain, budget);
    }
    if relation.is_ordered() {
        domain.listed(relation.name())?;
    }
    let definition = relation.definition();
    let call = |simpler, i: usize, j: usize| {
        Expr::new(Node::Relation(simpler, vec![operands[i].clone(), operands[j].clone()]))
    };
    let link = |link: &Link| match *link {
        Link::Same(i, j) => Expr::same(&operands[i], &operands[j]),
        Link::Less(i, j) => call(Relation::Before, i, j),
        Link::Plus(i, j) => call(Relation::Offset(definition.distance), i, j),
    };
    let guard = definition.guard.map(|(i, j)| differ(&operands[i], &operands[j]));
    let cases = Expr::sum(definition.cases.iter().map(|case| Expr::product(case.iter().map(link))));
    Ok(Expr::product(guard.into_iter().chain([cases])))
}

/// Writes one case for each value of `a`, with the values of `b` that go with it.
fn by_first_operand(
    relation: Relation,
    a: &Operand,
    b: &Operand,
    domain: &Domain,
    budget: &Budget,
) -> Result<Expr> {
    let all = ValueSet::of(domain.listed(relation.name())?);
    let range = |operand: &Operand| match operand {
        Operand::Var(_) => all.clone(),
        Operand::Value(value) => ValueSet::of([*value]),
    };
    let firsts = range(a);
    let seconds = range(b);
    let mut found = Vec::new();
    for first in firsts.ints() {
        budget.spend(seconds.ranges().len())?;
        let partners = relation.partners(first).intersect(&seconds);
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
