//! A rule with words for its items, as `Category` and `Scale` make one.

use super::Name;
use crate::algebra::{Expr, NamedScale, Node, Operand};
use crate::notation::Phrases;

#[derive(Debug, Clone)]
pub struct Category {
    /// The title is the name whose whole definition this is.
    pub title: Option<Name>,
    /// The items are all variables, or else they are the values themselves.
    pub items: Vec<Operand>,
    pub scale: Option<NamedScale>,
    pub phrases: Phrases,
}

impl Category {
    pub fn is_of_values(&self) -> bool {
        self.items.iter().all(|item| item.as_var().is_none())
    }

    /// Returns the rule that its items all differ.
    pub fn rule(&self) -> Expr {
        if self.is_of_values() { Expr::one() } else { Expr::new(Node::Distinct(self.items.clone())) }
    }
}
