//! `Sum`, `Product`, `Mod` and `Abs`.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use crate::algebra::{Expr, Limit, MathError, Poly, Sign};
use crate::lang::{Argument, At, Call, Evaluator, Notes, Result, Value};

/// Adds whole numbers as they come, so that a long range takes no room.
pub fn sum(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let mut notes = Notes::default();
    let mut number = BigInt::ZERO;
    let mut terms = Vec::new();
    let mut size = 0;
    call.for_each(eval, |eval, argument| {
        if let Value::Number(n) = argument.value {
            number += n;
            return Ok(());
        }
        let term = notes.absorb(&argument.quantity(eval)?);
        match term.as_poly().and_then(Poly::as_int) {
            Some(n) => number += n,
            None => {
                size += u64::from(term.size());
                terms.push((Sign::Plus, term));
            }
        }
        Limit::PARTS.check(size).at(argument.span())
    })?;
    if !number.is_zero() {
        let sign = if number.is_negative() { Sign::Minus } else { Sign::Plus };
        terms.push((sign, Expr::int(number.abs())));
    }
    eval.finish(notes.attach(Expr::signed_sum(terms)), call.span)
}

/// Multiplies whole numbers as they come, likewise.
pub fn product(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let mut notes = Notes::default();
    let mut number = Poly::one();
    let mut factors = Vec::new();
    let mut size = 0;
    call.for_each(eval, |eval, argument| {
        for factor in notes.absorb(&argument.quantity(eval)?).factors() {
            match factor.as_poly().filter(|poly| poly.as_int().is_some()) {
                Some(n) => number = number.times(n, eval.budget).at(argument.span())?,
                None => {
                    size += u64::from(factor.size());
                    factors.push(factor.clone());
                }
            }
        }
        Limit::PARTS.check(size).at(argument.span())
    })?;
    if !number.is_one() {
        factors.insert(0, Expr::poly(number));
    }
    eval.finish(notes.attach(Expr::product(factors)), call.span)
}

pub fn abs(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    numeric(eval, &call[0], |n| n.abs(), Expr::abs)
}

pub fn modulo(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let modulus = call[1].integer(eval, "the n of Mod(a, n)")?.abs();
    if modulus.is_zero() {
        return Err(MathError::DivisionByZero).at(call[1].span());
    }
    numeric(eval, &call[0], |n| n.mod_floor(&modulus), |quantity| quantity.modulo(modulus.clone()))
}

/// Applies `of_number` to a whole number, and `of_quantity` to anything else, which must then stand in a comparison.
fn numeric(
    eval: &Evaluator,
    argument: &Argument,
    of_number: impl FnOnce(BigInt) -> BigInt,
    of_quantity: impl FnOnce(Expr) -> Expr,
) -> Result<Value> {
    if let Some(n) = argument.as_integer(eval)? {
        return Ok(Value::integer(of_number(n)));
    }
    let mut notes = Notes::default();
    let quantity = notes.absorb(&argument.quantity(eval)?);
    eval.finish(notes.attach(of_quantity(quantity)), argument.span())
}
