//! A category of numbers, such as prices.

use std::sync::Arc;

use super::Var;

/// This is a scale such as `Price = Scale(4, 6, 8)`, whose variables are `Price[4]`, `Price[6]` and `Price[8]`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct NamedScale {
    pub name: Arc<str>,
    pub numbers: Vec<i64>,
}

impl NamedScale {
    /// A message calls one by this name.
    pub const NAME: &str = "a scale";

    pub fn variable(&self, number: i64) -> Var {
        Var::indexed(self.name.clone(), [number])
    }

    pub fn variables(&self) -> impl Iterator<Item = Var> {
        self.numbers.iter().map(|&number| self.variable(number))
    }
}
