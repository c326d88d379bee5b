//! What a function's row says about its arguments and about when it runs.

use std::ops::RangeInclusive;

/// This is the upper end of an arity that has none.
pub const MANY: usize = usize::MAX;

pub struct Signature {
    pub arity: RangeInclusive<usize>,
    pub takes: Takes,
    pub binder: TakesBinder,
}

/// This says how the evaluator turns a call's arguments into values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Values,
    /// An undefined name among them is a variable.
    Operands,
    /// They are `E, vars, k`. In a function's body, the listed variables are the body's own.
    Problem,
    /// They are walks such as `a-b-c`, unless the first is the name of a file.
    WalksOrFile,
    /// They are walks, unless there is just one and it is a graph.
    WalksOrGraph,
    /// They are a condition and two branches, of which the function gets the one that is taken.
    Branches,
    /// The one argument is the name of a variable, whatever that name is defined as.
    Name,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TakesBinder {
    Never,
    Optionally,
    Always,
}

/// This says what a definition keeps of a call.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The definition keeps the call, and follows the names in it.
    Symbolic,
    /// The definition keeps the result.
    Computes,
    /// The definition keeps the result, which may come from a file.
    Reads,
}

impl Signature {
    pub const BINDER: Self = Self { arity: 1..=MANY, takes: Takes::Values, binder: TakesBinder::Always };
    pub const PROBLEM: Self = Self::of(Takes::Problem, 1..=MANY);

    pub const fn of(takes: Takes, arity: RangeInclusive<usize>) -> Self {
        Self { arity, takes, binder: TakesBinder::Never }
    }

    pub const fn values(count: usize) -> Self {
        Self::of(Takes::Values, count..=count)
    }

    pub const fn operands(count: usize) -> Self {
        Self::of(Takes::Operands, count..=count)
    }

    /// Takes one or more arguments, or a binder whose body gives them.
    pub const fn items(takes: Takes) -> Self {
        Self { arity: 1..=MANY, takes, binder: TakesBinder::Optionally }
    }
}
