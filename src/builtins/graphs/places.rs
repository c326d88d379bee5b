//! `Drawn`, which gives the vertices of a graph their places in every drawing.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::operations::{name, vertex};
use crate::graph::{Coordinates, Graph};
use crate::lang::{Argument, Call, ErrorKind, EvalError, Evaluator, GraphError, Result, Value};

pub fn drawn(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let graph = call[0].graph(eval)?;
    let mut given = BTreeMap::new();
    for argument in &call.arguments[1..] {
        for place in places_in(argument) {
            let (index, coordinates) = read_place(eval, &graph, &place)?;
            if given.insert(index, coordinates).is_some() {
                return Err(fault(GraphError::PlacedTwice(name(eval, &graph.vertices[index])), &place));
            }
        }
    }
    let mut occupants = BTreeMap::new();
    for (index, vertex) in graph.vertices.iter().enumerate() {
        let earlier = || graph.places.as_ref()?.get(vertex);
        let Some(&coordinates) = given.get(&index).or_else(earlier) else {
            return Err(ErrorKind::Graph(GraphError::Unplaced(name(eval, vertex))).at(call.span));
        };
        if let Some(other) = occupants.insert(coordinates, vertex) {
            let both = [other, vertex].map(|vertex| name(eval, vertex));
            return Err(ErrorKind::Graph(GraphError::SharedPlace(both)).at(call.span));
        }
    }
    let places = occupants.into_iter().map(|(coordinates, vertex)| (vertex.clone(), coordinates));
    Ok(Value::graph(Graph { places: Some(Arc::new(places.collect())), ..Graph::clone(&graph) }))
}

/// Returns the members of a list of places, or else the argument itself.
fn places_in<'a>(argument: &'a Argument) -> Vec<Argument<'a>> {
    match argument.value.as_list() {
        Some(list) if list.items().iter().all(|item| item.as_list().is_some()) => {
            argument.members(list.items()).collect()
        }
        _ => vec![Argument { value: argument.value.clone(), formula: argument.formula }],
    }
}

/// Reads `[a, x, y]` as the index of a vertex and its coordinates.
fn read_place(eval: &Evaluator, graph: &Graph, place: &Argument) -> Result<(usize, Coordinates)> {
    let items = place.value.as_list().map_or(&[][..], |list| list.items());
    let [placed, x, y] = &Vec::from_iter(place.members(items))[..] else {
        return Err(fault(GraphError::NoPlace, place));
    };
    let coordinate = |number: &Argument| {
        let whole = number.as_integer(eval)?.and_then(|n| n.try_into().ok());
        whole.ok_or_else(|| fault(GraphError::NoCoordinate, number))
    };
    Ok((vertex(eval, graph, placed)?, [coordinate(x)?, coordinate(y)?]))
}

fn fault(error: GraphError, argument: &Argument) -> EvalError {
    ErrorKind::Graph(error).at(argument.span())
}
