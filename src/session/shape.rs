//! Tells whether two definitions were read in the same way.

use crate::budget::Budget;
use crate::document::Math;
use crate::lang::{Constant, Definition, Effect, Resolved, Subject};
use crate::syntax::Transcriber;

/// Whether the bodies are alike in all but what their functions computed.
pub fn have_same_shape(one: &Definition, other: &Definition) -> bool {
    let shape = |definition: &Definition| Transcriber::PLAIN.tree(&definition.body, &shape_of_call);
    one.name == other.name && shape(one) == shape(other)
}

/// Whether two effects define the same names, with bodies of the same shape.
pub fn define_alike(one: Option<&Effect>, other: Option<&Effect>) -> bool {
    let (one, other) = (definitions(one), definitions(other));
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

pub fn subjects(constant: &Constant, budget: &Budget) -> Vec<Subject> {
    constant.subjects(budget).unwrap_or_default()
}

fn shape_of_call(transcriber: &Transcriber, call: &Resolved) -> Math {
    match call {
        Resolved::Constant(_) => Math::call("", Vec::new()),
        Resolved::Builtin(function, arguments) => {
            transcriber.call(&format!("{function:?}"), arguments, &shape_of_call)
        }
        Resolved::User(name, arguments) => transcriber.call(&format!("`{name}`"), arguments, &shape_of_call),
        Resolved::Touching(pair) => transcriber.touching(pair, &shape_of_call),
        Resolved::Function(_) => transcriber.call("=", call.arguments(), &shape_of_call),
    }
}
