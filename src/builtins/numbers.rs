//! Square roots and rounding.

use num_bigint::BigInt;

use crate::algebra::{Expr, Fraction, Limit, Poly, Sign, Surd};
use crate::lang::{
    At, Call, Chapter, Evaluator, Fractional, Function, Kind, Notation, Notes, Quotient, Result, Signature,
    Value,
};
use crate::syntax::Layout;

pub const CHAPTER: Chapter = Chapter { title: "Numbers", commands: &[], functions: FUNCTIONS };

const FUNCTIONS: &[Function] = &[
    Function {
        name: "Sqrt",
        usage: "Sqrt(m)",
        about: "The exact square root of a whole number or a fraction. One value can hold the root of one number.",
        example: "Sqrt(9/4)\nPhi = (1 + Sqrt(5)) / 2\nPhi^10",
        kind: Kind::Symbolic,
        run: sqrt,
        layout: Layout::Root,
        ..Function::USUAL
    },
    Function {
        name: "Floor",
        usage: "Floor(X)",
        about: "The largest whole number that is not above X.",
        example: "Floor(-7/2)\nFloor(10 Sqrt(2))",
        kind: Kind::Symbolic,
        run: floor,
        ..Function::USUAL
    },
    Function {
        name: "Decimal",
        usage: "Decimal(X, digits)",
        about: "X rounded to so many digits after the point, and shown that way. A half is rounded away from 0.",
        example: "Decimal(2/3, 4)\nDecimal(Sqrt(2), 30)",
        signature: Signature::values(2),
        kind: Kind::Symbolic,
        run: decimal,
        ..Function::USUAL
    },
];

fn sqrt(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    Surd::sqrt(&call[0].fraction(eval)?, eval.budget).map(Value::surd).at(call[0].span())
}

fn floor(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let of = call[0].fractional(eval)?;
    if let Some(number) = of.as_surd(eval.budget).at(call.span)? {
        return number.floor(eval.budget).map(Value::integer).at(call[0].span());
    }
    // With variables, the floor of a / n is (a - Mod(a, n)) / n.
    let Quotient { numerator, denominator, .. } = of.to_quotient().at(call.span)?;
    let modulus = denominator.number("rounding").at(call[0].span())?;
    let whole = numerator.expr();
    let multiple = Expr::signed_sum([(Sign::Plus, whole.clone()), (Sign::Minus, whole.modulo(modulus))]);
    eval.over(numerator.notes().attach(multiple).into(), denominator, call.span)
}

fn decimal(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let places = call[1].size(eval, "the number of digits", 0)?;
    Limit::DIGITS.check(places).at(call[1].span())?;
    let places = places as u32;
    let scale = BigInt::from(10).pow(places);
    let digits = call[0].surd(eval)?.round_to(places, eval.budget).at(call[0].span())?;
    let rounded = Fraction::new(Poly::int(digits), Poly::int(scale), eval.budget).at(call.span)?;
    let quotient = Quotient::of_fraction(&rounded, Notes::default());
    Ok(Fractional::Quotient(Quotient { notation: Notation::Decimal(places), ..quotient }).into())
}
