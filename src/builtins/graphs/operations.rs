//! The functions that take graphs.

use super::functions::product;
use crate::algebra::{self, Expr, Var};
use crate::builtins::algebra::polynomial;
use crate::count;
use crate::document::Math;
use crate::graph::{self, Graph};
use crate::lang::{At, Computed, ErrorKind, Evaluation, Formula, GraphError, Object, Result};
use crate::syntax::{Form, Span, Syntax};

/// An argument that must be a graph with no loop.
pub fn graph_argument(eval: &mut Evaluation, written: &Syntax) -> Result<Graph> {
    let formula = eval.formula(written)?;
    eval.lowering().graph(&formula).map_err(|error| match is_walk(eval, &formula) {
        true => ErrorKind::Graph(GraphError::BareWalk(eval.text(written.span).into())).at(written.span),
        false => error,
    })
}

/// Whether it is vertices with dashes between them.
fn is_walk(eval: &Evaluation, formula: &Formula) -> bool {
    matches!(&formula.form, Form::Sum(stops) if stops.len() > 1 && stops.iter().all(|(_, stop)| vertex(eval, stop).is_ok()))
}

/// As in a walk, a number n is σn.
fn vertex(eval: &Evaluation, formula: &Formula) -> Result<Var> {
    let lowering = || eval.lowering();
    if let Ok(n) = lowering().integer(formula, "a vertex")
        && let Ok(n) = n.try_into()
    {
        return Ok(Var::Sigma(n));
    }
    match &lowering().variables(formula)?[..] {
        [only] => Ok(only.clone()),
        _ => Err(ErrorKind::ListForVariable.at(formula.span)),
    }
}

fn place(eval: &mut Evaluation, graph: &Graph, written: &Syntax) -> Result<usize> {
    let formula = eval.formula(written)?;
    let vertex = vertex(eval, &formula).map_err(|error| match is_walk(eval, &formula) {
        true => ErrorKind::Graph(GraphError::WalkForEnds).at(written.span),
        false => error,
    })?;
    graph.place_of(&vertex).ok_or_else(|| {
        let name = |vertex| eval.printer().variable(vertex).text();
        let (wanted, known) = (name(&vertex), graph.vertices.iter().map(name).collect());
        ErrorKind::Graph(GraphError::NoSuchVertex { wanted, known }).at(written.span)
    })
}

fn edge(eval: &mut Evaluation, graph: &Graph, ends: &[Syntax]) -> Result<[usize; 2]> {
    let edge = [place(eval, graph, &ends[0])?, place(eval, graph, &ends[1])?];
    if graph.joins(edge) {
        return Ok(edge);
    }
    let name = |&place: &usize| eval.printer().variable(&graph.vertices[place]).text();
    let neighbours = graph.neighbours()[edge[0]].iter().map(name).collect();
    let error = GraphError::NoSuchEdge { ends: edge.each_ref().map(name), neighbours };
    Err(ErrorKind::Graph(error).at(ends[0].span.to(ends[1].span)))
}

pub fn delete(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let graph = graph_argument(eval, &arguments[0])?;
    let rest = match &arguments[1..] {
        [vertex] => place(eval, &graph, vertex).map(|place| graph.without_vertex(place)),
        ends => edge(eval, &graph, ends).map(|edge| graph.without_edge(edge)),
    };
    product(eval, rest?, span)
}

pub fn contract(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let graph = graph_argument(eval, &arguments[0])?;
    let edge = edge(eval, &graph, &arguments[1..])?;
    product(eval, graph.contracted(edge), span)
}

pub fn complement(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let graph = graph_argument(eval, &arguments[0])?;
    product(eval, graph.complement(eval.budget).at(span)?, span)
}

pub fn line_graph(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let graph = graph_argument(eval, &arguments[0])?;
    product(eval, graph.line_graph(eval.budget).at(span)?, span)
}

pub fn combined(
    eval: &mut Evaluation,
    arguments: &[Syntax],
    combine: fn(Graph, Graph) -> algebra::Result<Graph>,
    span: Span,
) -> Result<Computed> {
    let (first, second) = (graph_argument(eval, &arguments[0])?, graph_argument(eval, &arguments[1])?);
    product(eval, combine(first, second).at(span)?, span)
}

pub fn chromatic_number(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let least = graph_argument(eval, &arguments[0])?.chromatic_number(eval.budget).at(span)?;
    Ok(Computed::new(Expr::int(least), Vec::new()))
}

pub fn tutte(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let graph = graph_argument(eval, &arguments[0])?;
    let at = [polynomial(eval, &arguments[1])?, polynomial(eval, &arguments[2])?];
    let value = count::tutte(graph.vertices.len(), &graph.edges, at, eval.budget).at(span)?;
    Ok(Computed::new(Expr::poly(value), Vec::new()))
}

pub fn from_graph6(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let (formula, at) = (eval.formula(&arguments[0])?, arguments[0].span);
    let Ok(Object::Text(text)) = eval.lowering().object(&formula) else {
        let (problem, usage) = ("graph6 text belongs here, in quotes", "Graph6(\"IheA@GUAo\")");
        return Err(ErrorKind::Usage { problem, usage }.at(at));
    };
    let graph = graph::read_graph6(&text, eval.budget).map_err(|error| match error {
        graph::Error::Malformed(_, flaw) => ErrorKind::Graph(GraphError::NotGraph6(flaw)).at(at),
        graph::Error::Choice(count) => ErrorKind::Graph(GraphError::SeveralGraphs(count)).at(at),
        graph::Error::Math(error) => ErrorKind::Math(error).at(span),
    })?;
    product(eval, graph, span)
}

/// A σ with no name goes by its number.
pub fn dot(eval: &mut Evaluation, written: &Syntax) -> Result<String> {
    let graph = graph_argument(eval, written)?;
    let name = |vertex: &Var| match eval.printer().variable(vertex) {
        Math::Sigma(n) => n.to_string(),
        Math::Name(name) => name.to_string(),
        other => other.text(),
    };
    graph.dot(name, eval.budget).at(written.span)
}
