//! Compares definitions: how they were read, and what they computed.

use crate::algebra::Expr;
use crate::budget::Budget;
use crate::document::Math;
use crate::lang::{Constant, Definition, Effect, Resolved, Subject, Value};
use crate::syntax::Transcriber;

/// Tells whether the bodies are alike in all but what their functions computed.
pub fn have_same_shape(one: &Definition, other: &Definition) -> bool {
    let shape = |definition: &Definition| Transcriber::PLAIN.tree(&definition.body, &shape_of_call);
    one.name == other.name && shape(one) == shape(other)
}

/// Tells whether two effects define the same names, with bodies of the same shape.
pub fn define_alike(one: Option<&Effect>, other: Option<&Effect>) -> bool {
    let one = definitions(one);
    let other = definitions(other);
    one.len() == other.len() && one.iter().zip(other).all(|(one, other)| have_same_shape(one, other))
}

/// Returns the definitions that an effect makes.
pub fn definitions(effect: Option<&Effect>) -> Vec<&Definition> {
    match effect {
        Some(Effect::Change(change)) => change.names.iter().filter_map(|(_, new)| new.as_deref()).collect(),
        _ => Vec::new(),
    }
}

/// Returns the expressions that a definition's functions computed. A budget that runs out leaves some out.
pub fn results_in(definition: &Definition, budget: &Budget) -> Vec<Subject> {
    let mut found = Vec::new();
    definition.body.walk(&mut |part| {
        found.extend(part.as_constant().into_iter().flat_map(|constant| subjects(constant, budget)));
    });
    found
}

/// Returns the results that an effect's definitions hold.
pub fn computed(effect: Option<&Effect>) -> Vec<Expr> {
    let results =
        definitions(effect).into_iter().flat_map(|definition| results_in(definition, &Budget::unlimited()));
    results.map(|result| result.expr).collect()
}

pub fn subjects(constant: &Constant, budget: &Budget) -> Vec<Subject> {
    constant.subjects(budget).unwrap_or_default()
}

fn shape_of_call(transcriber: &Transcriber, call: &Resolved) -> Math {
    match call {
        Resolved::Constant(constant) => shape_of_value(constant.value()),
        Resolved::Builtin(function, arguments) => {
            transcriber.call(&format!("{function:?}"), arguments, &shape_of_call)
        }
        Resolved::User(name, arguments) => transcriber.call(&format!("`{name}`"), arguments, &shape_of_call),
        Resolved::Touching(pair) => transcriber.touching(pair, &shape_of_call),
        Resolved::Function(_) => transcriber.call("=", call.arguments(), &shape_of_call),
    }
}

/// Returns all of a value but its expressions, which are compared by themselves.
fn shape_of_value(value: &Value) -> Math {
    match value {
        Value::List(list) => Math::SquareBrackets(list.items().iter().map(shape_of_value).collect()),
        Value::Text(text) => Math::Text(text.clone()),
        Value::Set(set) => Math::Verbatim(format!("{set:?}").into()),
        _ => Math::call("", Vec::new()),
    }
}
