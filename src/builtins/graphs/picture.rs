//! An expression's graph, as data for a picture.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use crate::algebra::{Domain, Limit, Result, Var};
use crate::budget::Budget;
use crate::document::{Naming, Picture, Placed, Printer, Tie, Vertex};
use crate::graph::GraphFactors;
use crate::lang::{Lexicon, Subject};
use crate::notation::excerpt;
use crate::solve::Solver;

const DRAWN: Limit = Limit { most: 500, unit: "variables and factors other than edges in a picture" };
const DRAWN_EDGES: Limit = Limit { most: 125_000, unit: "edges in a picture" };
/// A graph with fewer vertices is worth a picture in a handout only if its author drew it.
const FEWEST_VERTICES: usize = 3;
const MOST_VERTICES_IN_SMALL: usize = 30;
const MOST_FACTORS_IN_SMALL: usize = 120;

pub fn picture(subject: &Subject, naming: &dyn Naming, budget: &Budget) -> Result<Picture> {
    DRAWN.check(subject.vars.len())?;
    let printer = Printer { naming, budget };
    let factors = GraphFactors::of(&subject.expr);
    DRAWN_EDGES.check(factors.edge_count())?;
    let mut graph = factors.graph(subject.vars.clone(), budget)?;
    graph.edges.sort_unstable();
    let mut ties = Vec::new();
    for factor in factors.others {
        budget.spend(factor.size() as usize)?;
        let vertices: Vec<usize> = factor.variables().iter().filter_map(|var| graph.index_of(var)).collect();
        if !vertices.is_empty() {
            ties.push(Tie { label: excerpt(&printer.expr(factor)?).into(), vertices });
            DRAWN.check(graph.order() + ties.len())?;
        }
    }
    let vertex = |var: &Var| Vertex { name: printer.plain_name(var), value: None };
    let edges = graph.edges.iter().map(|&[a, b]| (a, b)).collect();
    let vertices = graph.vertices.iter().map(vertex).collect();
    // The boxes of other factors have no places, so a picture with any is laid out anew.
    let places =
        graph.vertices.iter().map(|var| naming.place(var)).collect::<Option<_>>().filter(|_| ties.is_empty());
    Ok(Picture { vertices, edges, ties, values: Vec::new(), places: places.unwrap_or_default() })
}

/// Colours the picture by the first solution. Returns false where k is known and there is none.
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
    for (vertex, value) in picture.vertices.iter_mut().zip(&solution) {
        vertex.value = used.binary_search(value).ok();
    }
    picture.values =
        used.iter().map(|&value| naming.value(value).map_or(value.to_string(), Into::into)).collect();
    Ok(!is_exhausted || !solution.is_empty())
}

/// Returns a picture of a name that is a small graph. One `Distinct` says as much by itself.
pub fn illustration(lexicon: &Lexicon, name: &str, coloured: bool, budget: &Budget) -> Option<Picture> {
    let expression = lexicon.value(name)?.to_expression(budget).ok()??;
    let subject = expression.subject().ok()?;
    let naming = Placed(lexicon, expression.notes().places);
    let factors = subject.expr.factors();
    let is_trivial = naming.1.is_none() && (subject.vars.len() < FEWEST_VERTICES || factors.len() < 2);
    if is_trivial || subject.vars.len() > MOST_VERTICES_IN_SMALL || factors.len() > MOST_FACTORS_IN_SMALL {
        return None;
    }
    let mut picture = picture(&subject, &naming, budget).ok().filter(|picture| picture.ties.is_empty())?;
    if coloured {
        colour(&mut picture, &subject, lexicon.scope.domain(), lexicon, budget).ok()?;
    }
    Some(picture)
}
