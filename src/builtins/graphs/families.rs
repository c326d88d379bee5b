//! The functions that make the graphs with names.

use crate::graph::Family;
use crate::lang::{At, Call, Evaluator, Result, Value};

/// Makes a graph of a family with one size, which is at least `least`.
pub fn sized(eval: &Evaluator, call: &Call, least: u64, family: fn(usize) -> Family) -> Result<Value> {
    named(eval, call, family(call[0].size(eval, "n", least)?))
}

pub fn two_sized(eval: &Evaluator, call: &Call, family: fn(usize, usize) -> Family) -> Result<Value> {
    named(eval, call, family(call[0].size(eval, "m", 0)?, call[1].size(eval, "n", 0)?))
}

pub fn named(eval: &Evaluator, call: &Call, family: Family) -> Result<Value> {
    family.graph(eval.budget).map(Value::graph).at(call.span)
}
