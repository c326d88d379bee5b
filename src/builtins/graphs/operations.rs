//! The functions that take graphs.

use crate::algebra::{self, Var};
use crate::builtins::polynomials::at_fractions;
use crate::count;
use crate::graph::Graph;
use crate::lang::{Argument, At, Call, ErrorKind, Evaluator, GraphError, Result, Value};

pub fn name(eval: &Evaluator, vertex: &Var) -> String {
    eval.printer().variable(vertex).text()
}

/// Returns the index of the vertex that an argument names.
pub fn vertex(eval: &Evaluator, graph: &Graph, argument: &Argument) -> Result<usize> {
    let vertex = argument.vertex(eval)?;
    graph.index_of(&vertex).ok_or_else(|| {
        let known = graph.vertices.iter().map(|vertex| name(eval, vertex)).collect();
        ErrorKind::Graph(GraphError::NoSuchVertex { wanted: name(eval, &vertex), known }).at(argument.span())
    })
}

/// Returns the indices of two vertices that must be joined, in the order in which they are named.
fn edge(eval: &Evaluator, graph: &Graph, ends: &[Argument]) -> Result<[usize; 2]> {
    let edge = [vertex(eval, graph, &ends[0])?, vertex(eval, graph, &ends[1])?];
    if graph.has_edge(edge) {
        return Ok(edge);
    }
    let neighbours = graph.neighbours_of(edge[0]).into_iter().map(|vertex| name(eval, vertex)).collect();
    let error = GraphError::NoSuchEdge { ends: graph.ends(edge).map(|end| name(eval, end)), neighbours };
    Err(ErrorKind::Graph(error).at(ends[0].span().to(ends[1].span())))
}

pub fn vertices(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    Value::variables(call[0].graph(eval)?.vertices.iter().cloned()).at(call.span)
}

/// Lists the edges in the order of the graph's product, where parallel edges stand together.
pub fn edges(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let graph = call[0].graph(eval)?;
    let mut edges = Vec::with_capacity(graph.size());
    for (edge, multiplicity) in graph.multiplicities() {
        let ends = Value::variables(graph.ends(edge).map(Var::clone)).at(call.span)?;
        edges.resize(edges.len() + multiplicity, ends);
    }
    Value::list(edges).at(call.span)
}

pub fn neighbours(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let graph = call[0].graph(eval)?;
    let vertex = vertex(eval, &graph, &call[1])?;
    Value::variables(graph.neighbours_of(vertex).into_iter().cloned()).at(call.span)
}

pub fn components(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let components = call[0].graph(eval)?.components();
    Value::list(components.into_iter().map(Value::graph).collect()).at(call.span)
}

pub fn isomorphic(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let graph = call[0].graph(eval)?;
    let other = call[1].graph(eval)?;
    Ok(Value::truth(graph.isomorphism(&other, eval.budget).at(call.span)?.is_some()))
}

pub fn simple(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    Ok(Value::graph(call[0].graph(eval)?.simple()))
}

pub fn delete(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let graph = call[0].graph(eval)?;
    if let [_, only] = &call.arguments[..] {
        let gone = vertex(eval, &graph, only)?;
        return Ok(Value::graph(graph.induced(|index| index != gone)));
    }
    let edge = edge(eval, &graph, &call.arguments[1..])?;
    Ok(Value::graph(graph.without_edge(edge)))
}

pub fn contract(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let graph = call[0].graph(eval)?;
    let edge = edge(eval, &graph, &call.arguments[1..])?;
    Ok(Value::graph(graph.contracted(edge)))
}

pub fn complement(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    call[0].graph(eval)?.complement(eval.budget).map(Value::graph).at(call.span)
}

pub fn line_graph(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    call[0].graph(eval)?.line_graph(eval.budget).map(Value::graph).at(call.span)
}

pub fn combined(
    eval: &Evaluator,
    call: &Call,
    combine: fn(&Graph, &Graph) -> algebra::Result<Graph>,
) -> Result<Value> {
    let first = call[0].graph(eval)?;
    let second = call[1].graph(eval)?;
    combine(&first, &second).map(Value::graph).at(call.span)
}

pub fn chromatic_number(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let graph = call[0].graph(eval)?;
    if let Some(index) = graph.looped_vertex() {
        return Err(ErrorKind::Graph(GraphError::Loop(name(eval, &graph.vertices[index]))).at(call[0].span()));
    }
    count::chromatic_number(&graph, eval.budget).map(Value::integer).at(call.span)
}

pub fn tutte(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let graph = call[0].graph(eval)?;
    at_fractions(eval, [&call[1], &call[2]], call.span, |at| count::tutte(&graph, at, eval.budget))
}
