//! `Roots`, which shows a table and has no value.

use super::algebra::polynomial;
use crate::document::{Outcome, Root};
use crate::lang::{At, Computed, ErrorKind, Evaluation, Result};
use crate::roots::roots;
use crate::syntax::{Span, Syntax};

pub fn show(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<()> {
    let poly = polynomial(eval, &arguments[0])?;
    let misuse = |problem, usage| Err(ErrorKind::Usage { problem, usage }.at(arguments[0].span));
    let Some(coefficients) = poly.in_one_symbol() else {
        return misuse("this has several symbols: put a number for all but one", "Roots(At(P, v, -1))");
    };
    if poly.is_zero() {
        return misuse("this is 0, so every number is a root", "Roots(k^2 - 2)");
    }
    let found = roots(&coefficients, eval.budget).at(span)?.into_iter().map(|root| Root {
        re: root.re.to_string(),
        im: (!root.im.is_zero()).then(|| root.im.to_string()),
        multiplicity: root.multiplicity,
    });
    eval.say(Outcome::Roots(found.collect()));
    Ok(())
}

pub fn as_value(_: &mut Evaluation, _: &[Syntax], span: Span) -> Result<Computed> {
    let (problem, usage) =
        ("roots are only shown, since ekd computes with whole numbers", "Roots(P)  on a line of its own");
    Err(ErrorKind::Usage { problem, usage }.at(span))
}
