//! The functions that take graphs.

use std::sync::Arc;

use crate::algebra::{self, Var};
use crate::count;
use crate::document::Math;
use crate::graph::{self, Graph};
use crate::lang::{Argument, At, Call, ErrorKind, Evaluator, GraphError, Result, Value};

/// Returns a copy of a graph, to make another from.
fn owned(eval: &Evaluator, argument: &Argument) -> Result<Graph> {
    argument.graph(eval).map(Arc::unwrap_or_clone)
}

fn place(eval: &Evaluator, graph: &Graph, argument: &Argument) -> Result<usize> {
    let vertex = argument.vertex(eval)?;
    graph.place_of(&vertex).ok_or_else(|| {
        let name = |vertex| eval.printer().variable(vertex).text();
        let error = GraphError::NoSuchVertex {
            wanted: name(&vertex),
            known: graph.vertices.iter().map(name).collect(),
        };
        ErrorKind::Graph(error).at(argument.span())
    })
}

fn edge(eval: &Evaluator, graph: &Graph, ends: &[Argument]) -> Result<[usize; 2]> {
    let edge = [place(eval, graph, &ends[0])?, place(eval, graph, &ends[1])?];
    if graph.joins(edge) {
        return Ok(edge);
    }
    let name = |&place: &usize| eval.printer().variable(&graph.vertices[place]).text();
    let neighbours = graph.neighbours()[edge[0]].iter().map(name).collect();
    let error = GraphError::NoSuchEdge { ends: edge.each_ref().map(name), neighbours };
    Err(ErrorKind::Graph(error).at(ends[0].span().to(ends[1].span())))
}

pub fn vertices(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    Value::variables(call[0].graph(eval)?.vertices.iter().cloned()).at(call.span)
}

pub fn edges(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let graph = call[0].graph(eval)?;
    let mut edges = Vec::with_capacity(graph.edges.len());
    for mut ends in graph.edges() {
        ends.sort_unstable();
        edges.push(Value::variables(ends).at(call.span)?);
    }
    Value::list(edges).at(call.span)
}

pub fn delete(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let graph = owned(eval, &call[0])?;
    let rest = match &call.arguments[1..] {
        [vertex] => place(eval, &graph, vertex).map(|place| graph.without_vertex(place)),
        ends => edge(eval, &graph, ends).map(|edge| graph.without_edge(edge)),
    };
    rest.map(Value::graph)
}

pub fn contract(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let graph = owned(eval, &call[0])?;
    let edge = edge(eval, &graph, &call.arguments[1..])?;
    Ok(Value::graph(graph.contracted(edge)))
}

pub fn complement(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    owned(eval, &call[0])?.complement(eval.budget).map(Value::graph).at(call.span)
}

pub fn line_graph(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    owned(eval, &call[0])?.line_graph(eval.budget).map(Value::graph).at(call.span)
}

pub fn combined(
    eval: &Evaluator,
    call: &Call,
    combine: fn(Graph, Graph) -> algebra::Result<Graph>,
) -> Result<Value> {
    combine(owned(eval, &call[0])?, owned(eval, &call[1])?).map(Value::graph).at(call.span)
}

pub fn chromatic_number(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    call[0].graph(eval)?.chromatic_number(eval.budget).map(Value::integer).at(call.span)
}

pub fn tutte(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let graph = call[0].graph(eval)?;
    let at = [call[1].polynomial(eval)?, call[2].polynomial(eval)?];
    count::tutte(graph.vertices.len(), &graph.edges, at, eval.budget).map(Value::polynomial).at(call.span)
}

pub fn from_graph6(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let at = call[0].span();
    let Some(text) = call[0].as_text() else {
        let usage = "Graph6(\"IheA@GUAo\")";
        return Err(ErrorKind::Usage { problem: "graph6 text belongs here, in quotes", usage }.at(at));
    };
    graph::read_graph6(text, eval.budget).map(Value::graph).map_err(|error| match error {
        graph::Error::Malformed(_, flaw) => ErrorKind::Graph(GraphError::NotGraph6(flaw)).at(at),
        graph::Error::Choice(count) => ErrorKind::Graph(GraphError::SeveralGraphs(count)).at(at),
        graph::Error::Math(error) => ErrorKind::Math(error).at(call.span),
    })
}

/// Writes a graph as DOT. A σ with no name goes by its number.
pub fn dot(graph: &Argument, eval: &mut Evaluator) -> Result<String> {
    let name = |vertex: &Var| match eval.printer().variable(vertex) {
        Math::Sigma(n) => n.to_string(),
        Math::Name(name) => name.to_string(),
        other => other.text(),
    };
    graph.graph(eval)?.dot(name, eval.budget).at(graph.span())
}
