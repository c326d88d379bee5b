//! An expression's graph, as data for a picture.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use crate::algebra::{Domain, Expr, Limit, Node, Operand, Result, Var};
use crate::budget::Budget;
use crate::document::{Naming, Picture, Printer, Tie, Vertex};
use crate::lang::{Lexicon, Subject};
use crate::notation::excerpt;
use crate::solve::Solver;

const DRAWN: Limit = Limit { most: 500, unit: "variables and factors other than edges in a picture" };
/// The graphs that are worth a picture in a handout.
const SMALL: std::ops::RangeInclusive<usize> = 3..=30;
const MOST_FACTORS_IN_SMALL: usize = 120;

pub fn picture(subject: &Subject, naming: &dyn Naming, budget: &Budget) -> Result<Picture> {
    DRAWN.check(subject.vars.len())?;
    let index = |var: &Var| subject.vars.iter().position(|known| known == var);
    let (mut edges, mut ties) = (BTreeSet::new(), Vec::new());
    let mut waiting = vec![&subject.expr];
    while let Some(factor) = waiting.pop() {
        budget.spend(subject.vars.len())?;
        if let Node::Product(factors) = factor.node() {
            waiting.extend(factors.iter().rev());
            continue;
        }
        let vertices: Vec<usize> = factor.variables().iter().filter_map(index).collect();
        if says_all_differ(factor, vertices.len()) {
            budget.spend(vertices.len().pow(2))?;
            edges.extend(
                vertices.iter().enumerate().flat_map(|(i, &b)| vertices[..i].iter().map(move |&a| (a, b))),
            );
        } else if !vertices.is_empty() {
            let label = excerpt(&Printer { naming, budget }.expr(factor)?).into();
            ties.push(Tie { label, vertices });
            DRAWN.check(subject.vars.len() + ties.len())?;
        }
    }
    let name = |var: &Var| Printer { naming, budget }.plain_name(var);
    let vertices = subject.vars.iter().map(|var| Vertex { name: name(var), value: None }).collect();
    Ok(Picture { vertices, edges: edges.into_iter().collect(), ties, values: Vec::new() })
}

/// `count` is how many variables the factor has, each counted once.
fn says_all_differ(factor: &Expr, count: usize) -> bool {
    match factor.node() {
        Node::Distinct(operands) => {
            operands.iter().map(Operand::as_var).all(|var| var.is_some()) && operands.len() == count
        }
        _ => count == 2 && factor.as_edge().is_some(),
    }
}

/// Colours the picture by the first solution. False where k is known and there is none.
pub fn colour(
    picture: &mut Picture,
    subject: &Subject,
    domain: &Domain,
    naming: &dyn Naming,
    budget: &Budget,
) -> Result<bool> {
    if domain.size().is_none() {
        return Ok(true);
    }
    let mut solution = Vec::new();
    let is_exhausted = Solver::new(&subject.expr, &subject.vars, domain, budget)?.each(budget, |first| {
        solution = first.to_vec();
        ControlFlow::Break(())
    })?;
    let used: Vec<i64> = solution.iter().copied().collect::<BTreeSet<_>>().into_iter().collect();
    picture
        .vertices
        .iter_mut()
        .zip(&solution)
        .for_each(|(vertex, value)| vertex.value = used.binary_search(value).ok());
    picture.values =
        used.iter().map(|&value| naming.value(value).map_or(value.to_string(), Into::into)).collect();
    Ok(!is_exhausted || !solution.is_empty())
}

/// A picture of a name that is a small graph. One `Distinct` says as much by itself.
pub fn illustration(lexicon: &Lexicon, name: &str, coloured: bool, budget: &Budget) -> Option<Picture> {
    let subject = lexicon.value(name)?.to_expression(budget).ok()??.subject().ok()?;
    let factors = subject.expr.factors();
    if !SMALL.contains(&subject.vars.len()) || !(2..=MOST_FACTORS_IN_SMALL).contains(&factors.len()) {
        return None;
    }
    let mut picture = picture(&subject, lexicon, budget).ok().filter(|picture| picture.ties.is_empty())?;
    if coloured {
        colour(&mut picture, &subject, lexicon.scope.domain(), lexicon, budget).ok()?;
    }
    Some(picture)
}
