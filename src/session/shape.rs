//! Tells whether two definitions were read in the same way.

use crate::document::Math;
use crate::lang::{Bound, Computed, Definition, Effect};
use crate::syntax::{Call, Form, Syntax, Transcriber};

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

/// Returns what a definition's functions computed.
pub fn results_in(definition: &Definition) -> Vec<&Computed> {
    let mut found = Vec::new();
    definition.body.walk(&mut |part| {
        if let Form::Call(Bound::Computed(computed)) = &part.form {
            found.push(&**computed);
        }
    });
    found
}

fn shape_of_call(transcriber: &Transcriber, call: &Bound) -> Math {
    match call {
        Bound::Computed(_) => Math::call("", Vec::new()),
        Bound::Variable(var) => Math::name(&format!("{var:?}")),
        Bound::Symbolic(function, arguments) => {
            transcriber.call(&format!("{function:?}"), arguments, &shape_of_call)
        }
        Bound::Call(name, arguments) => transcriber.call(&format!("`{name}`"), arguments, &shape_of_call),
        Bound::Function(function) => transcriber.tree(&function.body, &shape_of_call),
        Bound::Postponed(postponed) => {
            let form = Form::Call(Call::Function(postponed.call.clone().into()));
            transcriber.syntax(&Syntax { form, span: postponed.call.name.span })
        }
    }
}
