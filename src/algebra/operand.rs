//! What a δ or a relation compares: a variable, or a value.

use super::Var;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Operand {
    Var(Var),
    Value(i64),
}

impl Operand {
    pub fn as_var(&self) -> Option<&Var> {
        match self {
            Self::Var(var) => Some(var),
            Self::Value(_) => None,
        }
    }

    pub fn as_value(&self) -> Option<i64> {
        match self {
            Self::Var(_) => None,
            Self::Value(value) => Some(*value),
        }
    }
}
