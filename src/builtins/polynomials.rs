//! Substituting into polynomials, taking them apart, and making the usual ones.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::roots;
use crate::algebra::{self, Fraction, Poly, Surd, Symbol, try_map};
use crate::lang::{
    Argument, At, Call, Chapter, ErrorKind, Evaluator, Function, InProof, Result, Signature, Takes, Value,
};
use crate::syntax::Span;

pub const CHAPTER: Chapter = Chapter { title: "Polynomials", commands: &[], functions: FUNCTIONS };

const FUNCTIONS: &[Function] = &[
    Function {
        name: "At",
        usage: "At(P, X)  At(P, v, X)",
        about: "The polynomial P with X, which is any number, polynomial or quotient, in place of k or of the symbol v.",
        example: "At(k (k - 1)^2, -1)\nAt(k (k - 1)^2, k + 1)\nSymbols v\nAt(k + v^2, v, 3)",
        signature: Signature::of(Takes::Values, 2..=3),
        run: at,
        wording: Some(|question| match question.arguments.len() {
            2 => question.says("Find the value of {} at {}."),
            _ => question.says("Find {} where {} is {}."),
        }),
        in_proof: InProof::Substitution,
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
        name: "Derivative",
        usage: "Derivative(P)  Derivative(P, v)",
        about: "The derivative of a polynomial or a quotient, by k or by the symbol v.",
        example: "Derivative(k (k - 1)^2)\nSymbols v\nDerivative(k / (k + v), v)",
        signature: Signature::of(Takes::Values, 1..=2),
        run: derivative,
        wording: Some(|question| match question.arguments.len() {
            1 => question.says("Differentiate {}."),
            _ => question.says("Differentiate {} with respect to {}."),
        }),
        ..Function::USUAL
    },
    Function {
        name: "Gcd",
        usage: "Gcd(P, Q)",
        about: "The greatest common divisor of numbers or polynomials, with their common content. Its first term is \
                positive.",
        example: "Gcd(12, 18)\nGcd(Chromatic(Cycle(5)), Chromatic(Complete(4)))",
        signature: Signature::values(2),
        run: gcd,
        wording: Some(|question| question.says("Find the greatest common divisor of {} and {}.")),
        ..Function::USUAL
    },
    Function {
        name: "CountRoots",
        usage: "CountRoots(P, a, b)",
        about: "How many different real roots x a polynomial in one symbol has with a < x ≤ b. The count is exact, and \
                the ends may be fractions or hold a square root.",
        example: "CountRoots(Chromatic(Bipartite(2, 3)), 1, 2)\nCountRoots(k^2 - 2, 0, Sqrt(2))",
        signature: Signature::values(3),
        run: roots::count,
        wording: Some(|question| {
            question.says("How many different real roots has {} above {} and up to {}?")
        }),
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
        in_proof: InProof::OfDegree,
        ..Function::USUAL
    },
    Function {
        name: "Binomial",
        usage: "Binomial(n, r)",
        about: "The ways to choose r of n things. n may also be negative, a fraction or a polynomial.",
        example: "Binomial(10, 3)\nBinomial(k, 2)",
        signature: Signature::values(2),
        run: binomial,
        in_proof: InProof::OfDegree,
        ..Function::USUAL
    },
];

fn at(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let replaced = if call.arguments.len() == 3 { symbol(eval, &call[1])? } else { Symbol::K };
    call[0].at(eval, &replaced, &call[call.arguments.len() - 1].surd(eval)?, call.span)
}

fn coefficient(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let symbol = symbol(eval, &call[1])?;
    let polynomial = polynomial_in(eval, &call[0], &symbol)?;
    let mut by_power = polynomial.numerator().by_power_of(&symbol);
    let power = call[2].integer(eval, "the power")?.to_usize();
    let found = power.and_then(|power| by_power.remove(&power)).unwrap_or_else(Poly::zero);
    eval.over(Value::polynomial(found), polynomial.denominator().clone(), call.span)
}

fn coefficients(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let polynomial = call[0].fraction(eval)?;
    if polynomial.denominator().degree() > 0 {
        return Err(ErrorKind::QuotientForPolynomial.at(call[0].span()));
    }
    let Some(coefficients) = polynomial.numerator().in_one_symbol() else {
        let problem = "this has several symbols, so say whose powers are meant";
        let usage = "List(i in 0..Degree(P, v): Coefficient(P, v, i))";
        return Err(ErrorKind::Usage { problem, usage }.at(call[0].span()));
    };
    let divided =
        |n: &BigInt| eval.over(Value::integer(n.clone()), polynomial.denominator().clone(), call.span);
    let mut items = try_map(&coefficients, divided)?;
    if items.is_empty() {
        items.push(Value::Number(0));
    }
    Value::list(items).at(call.span)
}

fn degree(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    if matches!(call[0].value, Value::Graph(_)) {
        let problem = "this is a graph, and `Degree` is for polynomials. For a vertex, count its neighbours";
        return Err(ErrorKind::Usage { problem, usage: "Length(Neighbours(G, a))" }.at(call[0].span()));
    }
    let symbol = symbol(eval, &call[1])?;
    Ok(Value::integer(polynomial_in(eval, &call[0], &symbol)?.numerator().degree_in(&symbol)))
}

fn derivative(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let function = call[0].surd(eval)?;
    let by = match call.arguments.get(1) {
        Some(argument) => symbol(eval, argument)?,
        None if function.is_number() || function.holds(&Symbol::K) => Symbol::K,
        None => {
            let problem = "this has no k, so say which symbol is meant";
            return Err(ErrorKind::Usage { problem, usage: "Derivative(P, v)" }.at(call[0].span()));
        }
    };
    function.derivative(&by, eval.budget).map(Value::surd).at(call.span)
}

fn gcd(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    call[0].fraction(eval)?.gcd(&call[1].fraction(eval)?, eval.budget).map(Value::fraction).at(call.span)
}

fn falling(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let factors = call[1].at_least(eval, "the number of factors", 0)?;
    at_fractions(eval, [&call[0]], call.span, |[start]| start.falling(&factors, eval.budget))
}

fn binomial(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let chosen = call[1].integer(eval, "the number chosen")?;
    if let Some(all) = call[0].as_integer(eval)? {
        return algebra::binomial(&all, &chosen, eval.budget).map(Value::integer).at(call.span);
    }
    if chosen.is_negative() {
        return call[0].surd(eval).map(|_| Value::Number(0));
    }
    let ordered = falling(eval, call)?;
    let orders = Poly::int(chosen.clone()).falling(&chosen, eval.budget).at(call.span)?;
    let ordered = Argument { value: ordered, formula: call[0].formula }.surd(eval)?;
    ordered.over(&Fraction::from(orders).into(), eval.budget).map(Value::surd).at(call.span)
}

/// Applies a function of polynomials to arguments that may be fractions or surds. A symbol stands in for each of those.
pub fn at_fractions<const N: usize>(
    eval: &Evaluator,
    arguments: [&Argument; N],
    span: Span,
    function: impl FnOnce([Poly; N]) -> algebra::Result<Poly>,
) -> Result<Value> {
    let mut polynomials = [(); N].map(|()| Poly::zero());
    let mut stand_ins = Vec::new();
    for (i, argument) in arguments.into_iter().enumerate() {
        if argument.value.is_fractional() {
            let symbol = Symbol::stand_in(i);
            polynomials[i] = Poly::symbol(symbol.clone());
            stand_ins.push((symbol, argument.surd(eval)?));
        } else {
            polynomials[i] = argument.polynomial(eval)?;
        }
    }
    let mut result = Surd::from(Fraction::from(function(polynomials).at(span)?));
    for (symbol, value) in &stand_ins {
        result = result.substituted(symbol, value, eval.budget).at(span)?;
    }
    Ok(Value::surd(result))
}

/// Reads a polynomial in one symbol, whose coefficients may be quotients in the others.
fn polynomial_in(eval: &Evaluator, argument: &Argument, symbol: &Symbol) -> Result<Fraction> {
    let fraction = argument.fraction(eval)?;
    if fraction.denominator().degree_in(symbol) > 0 {
        return Err(ErrorKind::QuotientForPolynomial.at(argument.span()));
    }
    Ok(fraction)
}

fn symbol(eval: &Evaluator, argument: &Argument) -> Result<Symbol> {
    argument.polynomial(eval)?.as_symbol().ok_or_else(|| ErrorKind::NotASymbol.at(argument.span()))
}
