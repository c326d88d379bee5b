//! From a kept value to the bytes of its attachment.

use super::pack_math::{PartWriter, set, var};
use super::stored::{self, Item, Text};
use super::wire::encode;
use crate::budget::{Budget, Stop, with_room};
use crate::graph::Places;
use crate::lang::{Brackets, Constant, Notation, Snapshot, Style, Value};

/// This is a value with each of its expressions taken apart, and each list after its items.
enum Flat<'a> {
    Expression(Snapshot),
    Quotient(Notation),
    Surd,
    Places(&'a Places),
    Other(&'a Value),
}

/// Encodes one part at a time, so that it needs little more memory than the bytes.
pub fn constant(constant: &Constant, budget: &Budget) -> Result<Vec<u8>, Stop> {
    let mut flat = Vec::new();
    flatten(constant.value(), &mut flat);
    budget.spend(flat.len())?;
    let items = stored::Presentation::Items(flat.iter().map(item).collect());
    let mut bytes = Vec::new();
    encode(&stored::Computed { vars: Vec::new(), presentation: items, clues: None }, &mut bytes);
    let mut writer = PartWriter::after(bytes, budget);
    with_room(|| {
        for entry in &flat {
            if let Flat::Expression(snapshot) = entry {
                writer.expr(&snapshot.expr)?;
                for clue in snapshot.clues.iter().flatten() {
                    writer.expr(&clue.expr)?;
                }
            }
        }
        Ok(writer.into_bytes())
    })
}

fn flatten<'a>(value: &'a Value, flat: &mut Vec<Flat<'a>>) {
    for item in value.as_list().into_iter().flat_map(|list| list.items().iter()) {
        flatten(item, flat);
    }
    let whole = match value {
        Value::Expression(expression) => Flat::Expression(expression.snapshot()),
        Value::Fractional(fractional) => {
            flat.extend(fractional.parts().iter().map(|part| Flat::Expression(part.snapshot())));
            value.as_quotient().map_or(Flat::Surd, |quotient| Flat::Quotient(quotient.notation))
        }
        Value::Graph(graph) if let Some(places) = &graph.places => {
            flat.push(Flat::Other(value));
            Flat::Places(places)
        }
        other => Flat::Other(other),
    };
    flat.push(whole);
}

fn item<'a>(flat: &'a Flat) -> Item<'a> {
    match flat {
        Flat::Expression(snapshot) => expression(snapshot),
        Flat::Quotient(notation) => Item::Quotient {
            is_factored: *notation == Notation::Factored,
            decimal_places: if let Notation::Decimal(places) = notation { Some(*places) } else { None },
        },
        Flat::Surd => Item::Surd,
        Flat::Places(places) => Item::Places(places.iter().map(|(vertex, at)| (var(vertex), *at)).collect()),
        Flat::Other(Value::Number(n)) => Item::Number(*n),
        Flat::Other(Value::Graph(graph)) => Item::Graph {
            vertices: graph.vertices.iter().map(var).collect(),
            edges: graph.edges.iter().map(|edge| edge.map(|end| end as u32)).collect(),
        },
        Flat::Other(Value::Variable(variable)) => Item::Variable(var(variable)),
        Flat::Other(Value::Undefined(name)) => Item::Undefined(Text::of(name)),
        Flat::Other(Value::Set(values)) => Item::Set(set(values)),
        Flat::Other(Value::Text(text)) => Item::Text(Text::of(text)),
        Flat::Other(list) => Item::List {
            length: list.as_list().map_or(0, |list| list.items().len() as u32),
            is_curly: list.as_list().is_some_and(|list| list.brackets() == Brackets::Curly),
        },
    }
}

fn expression(snapshot: &Snapshot) -> Item<'_> {
    let clues = snapshot.clues.as_ref().map(|clues| {
        let labels = clues.iter().map(|clue| {
            let name = clue.name.as_deref().map(Text::of);
            (stored::Clue { name, description: clue.description.as_deref().map(Text::of) }, clue.has_graph)
        });
        labels.collect()
    });
    Item::Expression {
        unwritten: snapshot.unwritten.iter().map(var).collect(),
        valid_from: snapshot.valid_from,
        has_graph: snapshot.has_graph,
        style: match snapshot.style {
            Style::Graph => stored::Style::Graph,
            Style::Bare => stored::Style::Bare,
            Style::Factored => stored::Style::Factored,
            Style::Result | Style::Written | Style::Category => stored::Style::Result,
        },
        clues,
    }
}
