//! `Roots`, which shows a table and has no value.

use crate::document::{Outcome, Root};
use crate::lang::{At, Call, ErrorKind, Evaluator, Result, Value};
use crate::roots::roots;

pub fn show(eval: &mut Evaluator, call: &Call) -> Result<()> {
    let poly = call[0].fraction(eval)?.numerator().clone();
    let misuse = |problem, usage| Err(ErrorKind::Usage { problem, usage }.at(call[0].span()));
    let Some(coefficients) = poly.in_one_symbol() else {
        return misuse("this has several symbols: put a number for all but one", "Roots(At(P, v, -1))");
    };
    if poly.is_zero() {
        return misuse("this is 0, so every number is a root", "Roots(k^2 - 2)");
    }
    let found = roots(&coefficients, eval.budget).at(call.span)?.into_iter().map(|root| Root {
        re: root.re.to_string(),
        im: (!root.im.is_zero()).then(|| root.im.to_string()),
        multiplicity: root.multiplicity,
    });
    eval.say(Outcome::Roots(found.collect()));
    Ok(())
}

pub fn as_value(_: &mut Evaluator, call: &Call) -> Result<Value> {
    let problem = "roots are only shown, since most have no exact form";
    Err(ErrorKind::Usage { problem, usage: "Roots(P)  on a line of its own" }.at(call.span))
}
