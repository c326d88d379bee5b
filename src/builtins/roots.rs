//! `Roots`, which shows a table and has no value, and `CountRoots`.

use num_bigint::BigInt;

use crate::algebra::{MathError, Poly};
use crate::document::{Outcome, Root};
use crate::lang::{Argument, At, Call, ErrorKind, Evaluator, Result, Value};
use crate::roots::{count_roots, roots};

pub fn show(eval: &mut Evaluator, call: &Call) -> Result<()> {
    let coefficients = coefficients(eval, &call[0], ["Roots(At(P, v, -1))", "Roots(k^2 - 2)"])?;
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

pub fn count(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let usages = ["CountRoots(At(P, v, -1), 0, 3)", "CountRoots(k^2 - 2, 0, 3)"];
    let poly = Poly::new(coefficients(eval, &call[0], usages)?);
    let end = |argument: &Argument| match argument.surd(eval)? {
        number if number.is_number() => Ok(number),
        _ => Err(MathError::NotANumber("an end of the interval")).at(argument.span()),
    };
    count_roots(&poly, &end(&call[1])?, &end(&call[2])?, eval.budget).map(Value::integer).at(call.span)
}

/// Reads a polynomial in one symbol that is not 0, or the numerator of a quotient. The usages are for the two errors.
fn coefficients(eval: &Evaluator, argument: &Argument, usages: [&'static str; 2]) -> Result<Vec<BigInt>> {
    let fraction = argument.fraction(eval)?;
    let misuse = |problem, usage| Err(ErrorKind::Usage { problem, usage }.at(argument.span()));
    match fraction.numerator().in_one_symbol() {
        None => misuse("this has several symbols: put a number for all but one", usages[0]),
        Some(_) if fraction.is_zero() => misuse("this is 0, so every number is a root", usages[1]),
        Some(coefficients) => Ok(coefficients.into_owned()),
    }
}
