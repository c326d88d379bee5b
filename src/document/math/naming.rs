//! The names that stand for variables and values in what is shown.

use crate::algebra::{NamedScale, Var};
use crate::graph::{Coordinates, Places};

/// What the user calls things.
pub trait Naming {
    fn variable(&self, var: &Var) -> Option<&str>;
    fn value(&self, value: i64) -> Option<&str>;
    /// Whether a definition hides the function that is spelt so.
    fn hides(&self, function: &str) -> bool;
    /// Whether the variable's name is defined as something else.
    fn hides_variable(&self, _: &Var) -> bool {
        false
    }
    /// Returns the scale that a name stands for.
    fn scale(&self, _: &str) -> Option<NamedScale> {
        None
    }
    /// Whether its name stands for just this scale, so that `Price(x)` reads back.
    fn has_scale(&self, scale: &NamedScale) -> bool {
        self.scale(&scale.name).as_ref() == Some(scale)
    }
    /// Returns where a vertex is to be drawn.
    fn place(&self, _: &Var) -> Option<Coordinates> {
        None
    }
}

/// Function names ignore case, so another spelling reaches one that a definition hides.
pub fn function_spelling(usual: &str, naming: &dyn Naming) -> String {
    let mut spellings = [usual.into(), usual.to_lowercase()].into_iter();
    spellings.find(|spelling| !naming.hides(spelling)).unwrap_or_else(|| usual.to_uppercase())
}

/// σ's and numbers.
pub struct Bare;

impl Naming for Bare {
    fn variable(&self, _: &Var) -> Option<&str> {
        None
    }

    fn value(&self, _: i64) -> Option<&str> {
        None
    }

    fn hides(&self, _: &str) -> bool {
        false
    }
}

/// σ's and numbers, where the user's names may still hide functions.
pub struct Stripped<'a>(pub &'a dyn Naming);

impl Naming for Stripped<'_> {
    fn variable(&self, _: &Var) -> Option<&str> {
        None
    }

    fn value(&self, _: i64) -> Option<&str> {
        None
    }

    fn hides(&self, function: &str) -> bool {
        self.0.hides(function)
    }

    fn hides_variable(&self, var: &Var) -> bool {
        self.0.hides_variable(var)
    }

    fn scale(&self, name: &str) -> Option<NamedScale> {
        self.0.scale(name)
    }

    fn has_scale(&self, _: &NamedScale) -> bool {
        false
    }
}

/// These are the user's names, with the places of one graph.
pub struct Placed<'a>(pub &'a dyn Naming, pub Option<Places>);

impl Naming for Placed<'_> {
    fn variable(&self, var: &Var) -> Option<&str> {
        self.0.variable(var)
    }

    fn value(&self, value: i64) -> Option<&str> {
        self.0.value(value)
    }

    fn hides(&self, function: &str) -> bool {
        self.0.hides(function)
    }

    fn hides_variable(&self, var: &Var) -> bool {
        self.0.hides_variable(var)
    }

    fn scale(&self, name: &str) -> Option<NamedScale> {
        self.0.scale(name)
    }

    fn place(&self, var: &Var) -> Option<Coordinates> {
        self.1.as_ref()?.get(var).copied()
    }
}
