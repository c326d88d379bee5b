//! Substituting into polynomials, taking them apart, and making the usual ones.

use num_traits::ToPrimitive;

use super::roots;
use crate::algebra::{Poly, Symbol};
use crate::lang::{
    Argument, At, Call, Chapter, ErrorKind, Evaluator, Function, Result, Signature, Takes, Value,
};

pub const CHAPTER: Chapter = Chapter { title: "Polynomials", commands: &[], functions: FUNCTIONS };

const FUNCTIONS: &[Function] = &[
    Function {
        name: "At",
        usage: "At(P, X)  At(P, v, X)",
        about: "The polynomial P with X, a number or any polynomial, in place of k or of the symbol v.",
        example: "At(k (k - 1)^2, -1)\nAt(k (k - 1)^2, k + 1)\nSymbols v\nAt(k + v^2, v, 3)",
        signature: Signature::of(Takes::Values, 2..=3),
        run: at,
        wording: Some(|question| match question.arguments.len() {
            2 => question.says("Find the value of {} at {}."),
            _ => question.says("Find {} where {} is {}."),
        }),
        ..Function::USUAL
    },
    Function {
        name: "Coefficient",
        usage: "Coefficient(P, v, i)",
        about: "What multiplies v^i in the polynomial P, where v is k or a symbol.",
        example: "Coefficient((k - 1)^5, k, 2)",
        signature: Signature::values(3),
        run: coefficient,
        wording: Some(|question| question.says("In {}, find the coefficient of {} to the power {}.")),
        ..Function::USUAL
    },
    Function {
        name: "Coefficients",
        usage: "Coefficients(P)",
        about: "The list of the coefficients of a polynomial in one symbol, lowest degree first.",
        example: "Coefficients(Chromatic(Cycle(4)))",
        run: coefficients,
        wording: Some(|question| question.says("List the coefficients of {}, lowest degree first.")),
        ..Function::USUAL
    },
    Function {
        name: "Degree",
        usage: "Degree(P, v)",
        about: "The highest power of v in the polynomial P, where v is k or a symbol. It is 0 where P has no v.",
        example: "Degree(Chromatic(Petersen()), k)",
        signature: Signature::values(2),
        run: degree,
        wording: Some(|question| question.says("Find the degree of {} in {}.")),
        ..Function::USUAL
    },
    Function {
        name: "Roots",
        usage: "Roots(P)",
        about: "Shows all complex roots of a polynomial in one symbol, with their multiplicities. Integers are exact, \
                and the others are right to 10 digits. Handouts and the browser plot them.",
        example: "Roots(Chromatic(Wheel(6)))",
        run: roots::as_value,
        show: Some(roots::show),
        wording: Some(|question| question.says("Find the roots of {}.")),
        ..Function::USUAL
    },
    Function {
        name: "Falling",
        usage: "Falling(X, n)",
        about: "X (X - 1) … (X - n + 1), for a number or a polynomial X.",
        example: "Falling(k, 3)\nFalling(10, 3)",
        signature: Signature::values(2),
        run: falling,
        ..Function::USUAL
    },
    Function {
        name: "Binomial",
        usage: "Binomial(n, r)",
        about: "The ways to choose r of n things. n may be negative, or a polynomial where that leaves no fraction.",
        example: "Binomial(10, 3)\nBinomial(2 k, 2)",
        signature: Signature::values(2),
        run: binomial,
        ..Function::USUAL
    },
];

fn at(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let replaced = if call.arguments.len() == 3 { symbol(eval, &call[1])? } else { Symbol::K };
    let value = call[call.arguments.len() - 1].polynomial(eval)?;
    match replaced {
        Symbol::K => call[0].at_k(eval, &value, call.span),
        other => call[0]
            .polynomial(eval)?
            .substituted(&other, &value, eval.budget)
            .map(Value::polynomial)
            .at(call.span),
    }
}

fn coefficient(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let mut by_power = call[0].polynomial(eval)?.by_power_of(&symbol(eval, &call[1])?);
    let power = call[2].integer(eval, "the power")?.to_usize();
    Ok(Value::polynomial(power.and_then(|power| by_power.remove(&power)).unwrap_or_else(Poly::zero)))
}

fn coefficients(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let polynomial = call[0].polynomial(eval)?;
    let Some(coefficients) = polynomial.in_one_symbol() else {
        let problem = "this has several symbols, so say whose powers are meant";
        let usage = "List(i in 0..Degree(P, v): Coefficient(P, v, i))";
        return Err(ErrorKind::Usage { problem, usage }.at(call[0].span()));
    };
    let mut items: Vec<Value> = coefficients.iter().cloned().map(Value::integer).collect();
    if items.is_empty() {
        items.push(Value::Number(0));
    }
    Value::list(items).at(call.span)
}

fn degree(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    Ok(Value::integer(call[0].polynomial(eval)?.degree_in(&symbol(eval, &call[1])?)))
}

fn falling(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let start = call[0].polynomial(eval)?;
    let factors = call[1].at_least(eval, "the number of factors", 0)?;
    start.falling(&factors, eval.budget).map(Value::polynomial).at(call.span)
}

fn binomial(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let all = call[0].polynomial(eval)?;
    let chosen = call[1].integer(eval, "the number chosen")?;
    let ways = all.binomial(&chosen, eval.budget).at(call.span)?;
    ways.map(Value::polynomial).ok_or_else(|| ErrorKind::FractionalBinomial.at(call.span))
}

fn symbol(eval: &Evaluator, argument: &Argument) -> Result<Symbol> {
    argument.polynomial(eval)?.as_symbol().ok_or_else(|| ErrorKind::NotASymbol.at(argument.span()))
}
