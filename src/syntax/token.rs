//! The tokens that the grammar reads. Each has one meaning, whatever stands around it.

use std::sync::Arc;

use super::{Call, Form};
use crate::algebra::{Comparison, SetOp, Sign};

#[derive(Debug, Clone)]
pub enum Token {
    Leaf(Form<Call>),
    /// A name after a δ.
    Operand(Form<Call>),
    Parameters(Vec<Arc<str>>),
    /// Names with the `in` after them.
    Binds(Vec<Arc<str>>),
    Comparison(Comparison),
    Text(Arc<str>),
    Function(Arc<str>),
    /// A name with the `=` after it.
    Defines(Arc<str>),
    Command(Arc<str>),
    Sign(Sign),
    SetOp(SetOp),
    Print,
    Values,
    Symbols,
    Delta,
    DeltaWithOperands,
    /// The `{` that opens a δ's set.
    DeltaBrace,
    /// The `(` around a δ's set.
    DeltaOpen,
    Times,
    Over,
    Factorial,
    Colon,
    /// The `[` that touches what it indexes.
    OpenIndex,
    OpenList,
    CloseIndex,
    Caret,
    Comma,
    Dots,
    Open,
    Close,
    OpenBrace,
    CloseBrace,
}
