//! Substituting into polynomials, taking them apart, and making the usual ones.

use num_traits::ToPrimitive;

use super::algebra::polynomial;
use super::roots;
use crate::algebra::{Expr, Poly, Symbol};
use crate::lang::{At, Chapter, Computed, ErrorKind, Evaluation, Function, FunctionKind, Result};
use crate::syntax::{Span, Syntax};

pub const CHAPTER: Chapter = Chapter { title: "Polynomials", commands: &[], functions: FUNCTIONS };

const FUNCTIONS: &[Function] = &[
    Function {
        name: "At",
        usage: "At(P, X)  At(P, v, X)",
        about: "The polynomial P with X, a number or any polynomial, in place of k or of the symbol v.",
        example: "At(k (k - 1)^2, -1)\nAt(k (k - 1)^2, k + 1)\nSymbols v\nAt(k + v^2, v, 3)",
        arity: 2..=3,
        wording: Some(|question| match question.arguments.len() {
            2 => question.says("Find the value of {} at {}."),
            _ => question.says("Find {} where {} is {}."),
        }),
        kind: FunctionKind::Computes(at),
    },
    Function {
        name: "Coefficient",
        usage: "Coefficient(P, v, i)",
        about: "What multiplies v^i in the polynomial P, where v is k or a symbol.",
        example: "Coefficient((k - 1)^5, k, 2)",
        arity: 3..=3,
        wording: Some(|question| question.says("In {}, find the coefficient of {} to the power {}.")),
        kind: FunctionKind::Computes(coefficient),
    },
    Function {
        name: "Degree",
        usage: "Degree(P, v)",
        about: "The highest power of v in the polynomial P, where v is k or a symbol. It is 0 where P has no v.",
        example: "Degree(Chromatic(Petersen()), k)",
        arity: 2..=2,
        wording: Some(|question| question.says("Find the degree of {} in {}.")),
        kind: FunctionKind::Computes(degree),
    },
    Function {
        name: "Roots",
        usage: "Roots(P)",
        about: "Shows all complex roots of a polynomial in one symbol, with their multiplicities. Integers are exact, \
                and the others are right to 10 digits. Handouts and the browser plot them.",
        example: "Roots(Chromatic(Wheel(6)))",
        arity: 1..=1,
        wording: Some(|question| question.says("Find the roots of {}.")),
        kind: FunctionKind::Shows { alone: roots::show, within: roots::as_value },
    },
    Function {
        name: "Falling",
        usage: "Falling(X, n)",
        about: "X (X - 1) … (X - n + 1), for a number or a polynomial X.",
        example: "Falling(k, 3)\nFalling(10, 3)",
        arity: 2..=2,
        wording: None,
        kind: FunctionKind::Computes(falling),
    },
    Function {
        name: "Binomial",
        usage: "Binomial(n, r)",
        about: "The ways to choose r of n things. n may be negative, or a polynomial where that leaves no fraction.",
        example: "Binomial(10, 3)\nBinomial(2 k, 2)",
        arity: 2..=2,
        wording: None,
        kind: FunctionKind::Computes(binomial),
    },
];

fn at(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let formula = eval.formula(&arguments[0])?;
    let mut lowering = eval.lowering();
    let poly = lowering.polynomial(&formula)?;
    let replaced = if arguments.len() == 3 { symbol(eval, &arguments[1])? } else { Symbol::K };
    let x = polynomial(eval, &arguments[arguments.len() - 1])?;
    match replaced {
        Symbol::K => lowering.at_k(&poly, &x, span).map(result),
        other => {
            Ok(result(poly.substituted(&other, &x, eval.budget).at(span)?).presented(lowering.validity()))
        }
    }
}

fn coefficient(eval: &mut Evaluation, arguments: &[Syntax], _: Span) -> Result<Computed> {
    let (poly, symbol) = (polynomial(eval, &arguments[0])?, symbol(eval, &arguments[1])?);
    let power = eval.integer(&arguments[2], "the power")?.to_usize();
    Ok(result(power.and_then(|power| poly.by_power_of(&symbol).remove(&power)).unwrap_or_else(Poly::zero)))
}

fn degree(eval: &mut Evaluation, arguments: &[Syntax], _: Span) -> Result<Computed> {
    let (poly, symbol) = (polynomial(eval, &arguments[0])?, symbol(eval, &arguments[1])?);
    Ok(result(Poly::int(poly.degree_in(&symbol))))
}

fn falling(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let x = polynomial(eval, &arguments[0])?;
    let n = eval.at_least(&arguments[1], "the number of factors", 0)?;
    x.falling(&n, eval.budget).map(result).at(span)
}

fn binomial(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let (n, r) = (polynomial(eval, &arguments[0])?, eval.integer(&arguments[1], "the number chosen")?);
    n.binomial(&r, eval.budget).at(span)?.map(result).ok_or_else(|| ErrorKind::FractionalBinomial.at(span))
}

fn symbol(eval: &mut Evaluation, written: &Syntax) -> Result<Symbol> {
    polynomial(eval, written)?.as_symbol().ok_or_else(|| ErrorKind::NotASymbol.at(written.span))
}

fn result(poly: Poly) -> Computed {
    Computed::new(Expr::poly(poly), Vec::new())
}
