use std::sync::Arc;

use crate::budget::Stop;

pub type Result<T> = std::result::Result<T, MathError>;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum MathError {
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// An operation cannot be done while k is a symbol. The text names the operation, and starts the message.
    #[error("{0} needs a number for k")]
    NeedsNumber(&'static str),
    /// An operation cannot be done with a symbol other than k. The texts name the operation and the symbol.
    #[error("{0} needs a number for the symbol `{1}`")]
    HasSymbol(&'static str, Arc<str>),
    #[error("division by 0")]
    DivisionByZero,
    /// The text names an operation that no declared k will do for.
    #[error("{0} needs a number, with no k or other symbol in it")]
    NotANumber(&'static str),
    #[error("a negative number has no square root")]
    NegativeRoot,
    #[error("this mixes the square roots of two different numbers")]
    TwoRoots,
    #[error("a square root cannot stand beside variables")]
    RootBesideVariables,
    #[error("this divides by something that has variables")]
    DividedByVariables,
    #[error("variables can be compared only with fractions whose denominators are numbers")]
    UnknownSign,
    #[error("counting needs to know which value `{0}` is")]
    UnknownValue(Arc<str>),
    #[error("too large: the limit is {} {}", .0.most, .0.unit)]
    TooLarge(Limit),
}

/// Returns `None` where a budget that allows only so many steps ran out of them.
pub fn unless_out_of_steps<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(MathError::Stopped(Stop::OutOfSteps)) => Ok(None),
        other => other.map(Some),
    }
}

/// Returns `None` where a result would be past a limit. A method asks so about a case that another factor may rule
/// out, and that another method may never meet.
pub fn unless_too_large<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(MathError::TooLarge(_)) => Ok(None),
        other => other.map(Some),
    }
}

/// A limit is a stated bound on the size of something. `docs/reference/limits.md` lists them all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limit {
    pub most: u64,
    pub unit: &'static str,
}

impl Limit {
    pub const DIGITS: Self = Self { most: 500_000, unit: "digits in a number" };
    pub const DEGREE: Self = Self { most: 1_000_000, unit: "for the degree of a polynomial" };
    pub const POLYNOMIAL_DIGITS: Self = Self { most: 2_000_000_000, unit: "digits in a polynomial" };
    pub const DEPTH: Self = Self { most: 2_000, unit: "levels of nesting" };
    pub const LIST_DEPTH: Self = Self { most: 100, unit: "levels of lists within lists" };
    pub const PARTS: Self = Self { most: 20_000_000, unit: "parts in an expression, names unfolded" };
    pub const VARIABLES: Self = Self { most: 2_000_000, unit: "variables" };
    pub const PAIRS: Self = Self { most: 2_000_000, unit: "pairs of variables" };
    pub const EDGES: Self = Self { most: 2_000_000, unit: "edges in a graph" };
    pub const RANGE: Self = Self { most: 100_000_000, unit: "values in a range" };
    pub const CALLS: Self = Self { most: 5_000, unit: "calls within calls" };
    pub const LISTED_VALUES: Self = Self { most: 100_000, unit: "values where each must be tried" };

    pub fn check(self, size: impl TryInto<u64>) -> Result<()> {
        match size.try_into() {
            Ok(size) if size <= self.most => Ok(()),
            _ => Err(MathError::TooLarge(self)),
        }
    }
}
