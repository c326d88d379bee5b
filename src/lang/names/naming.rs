//! The names that a scope gives to what is shown.

use super::definition::Alias;
use super::{Lowering, Scope};
use crate::algebra::{NamedScale, Var};
use crate::budget::Budget;
use crate::document::Naming;
use crate::syntax::Span;

impl Naming for Scope {
    fn variable(&self, var: &Var) -> Option<&str> {
        match var {
            Var::Sigma(n) => self.name_of(Alias::Sigma(*n)),
            Var::Named(_) | Var::Indexed(_) => None,
        }
    }

    fn value(&self, value: i64) -> Option<&str> {
        self.value_name(value)
    }

    fn hides(&self, function: &str) -> bool {
        self.get(function).is_some()
    }

    fn hides_variable(&self, var: &Var, budget: &Budget) -> bool {
        match var {
            Var::Sigma(_) => false,
            Var::Named(name) => self.get(name).is_some(),
            Var::Indexed(indexed) => match self.get(&indexed.name) {
                Some(scale) if scale.is_scale() => {
                    let scale = Lowering::of_names(self, budget).scale(&indexed.name, Span::default());
                    !matches!((scale, &indexed.indices[..]), (Ok(Some(scale)), [number]) if scale.numbers.contains(number))
                }
                Some(definition) => !definition.is_symbol(),
                None => false,
            },
        }
    }

    fn has_scale(&self, scale: &NamedScale, budget: &Budget) -> bool {
        let defined = Lowering::of_names(self, budget).scale(&scale.name, Span::default());
        defined.is_ok_and(|defined| defined.as_ref() == Some(scale))
    }
}
