//! `Sum`, `Product`, `Mod` and `Abs`.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use crate::algebra::{self, Expr, Limit, MathError, Poly, Sign};
use crate::budget::Budget;
use crate::lang::{Argument, At, Call, ErrorKind, Evaluator, Expression, Fractional, Notes, Result, Value};
use crate::syntax::Span;

/// Adds whole numbers as they come, so that a long range takes no room.
pub fn sum(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let mut notes = Notes::default();
    let mut number = BigInt::ZERO;
    let mut terms = Vec::new();
    let mut size = 0;
    let mut fractions = Fractions::new(Fractional::sum);
    call.for_each(eval, |eval, argument| {
        if argument.value.is_fractional() {
            return fractions.push(eval, argument);
        }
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
    fractions.finish(eval, notes.attach(Expr::signed_sum(terms)), call.span)
}

/// Multiplies whole numbers as they come, likewise.
pub fn product(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let mut notes = Notes::default();
    let mut number = Poly::one();
    let mut factors = Vec::new();
    let mut size = 0;
    let mut fractions = Fractions::new(Fractional::product);
    call.for_each(eval, |eval, argument| {
        if argument.value.is_fractional() {
            return fractions.push(eval, argument);
        }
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
    fractions.finish(eval, notes.attach(Expr::product(factors)), call.span)
}

type Combine = fn(&[Fractional], &Budget) -> algebra::Result<Fractional>;

/// These are the terms of a sum, or the factors of a product, that have denominators or roots.
struct Fractions {
    combine: Combine,
    /// The constants are combined in pairs, and then pairs of pairs, so that few steps have long numbers.
    constants: Vec<Fractional>,
    constants_met: u64,
    others: Vec<Fractional>,
    size: u64,
}

impl Fractions {
    fn new(combine: Combine) -> Self {
        Self { combine, constants: Vec::new(), constants_met: 0, others: Vec::new(), size: 0 }
    }

    fn push(&mut self, eval: &Evaluator, argument: &Argument) -> Result<()> {
        let next = argument.fractional(eval)?;
        if !next.is_constant() {
            self.size += argument.value.size();
            self.others.push(next);
            return Limit::PARTS.check(self.size).at(argument.span());
        }
        self.constants.push(next);
        self.constants_met += 1;
        for _ in 0..self.constants_met.trailing_zeros() {
            let pair = self.constants.split_off(self.constants.len() - 2);
            self.constants.push((self.combine)(&pair, eval.budget).at(argument.span())?);
        }
        Ok(())
    }

    /// Combines them with what all the others came to.
    fn finish(mut self, eval: &Evaluator, whole: Expression, span: Span) -> Result<Value> {
        if !self.constants.is_empty() {
            self.constants.reverse();
            self.others.push((self.combine)(&self.constants, eval.budget).at(span)?);
        }
        if self.others.is_empty() {
            return eval.finish(whole, span);
        }
        self.others.insert(0, whole.into());
        (self.combine)(&self.others, eval.budget).map(Value::from).at(span)
    }
}

pub fn abs(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    if let Some(surd) = call[0].value.as_surd() {
        let is_negative = surd.sign("Abs", eval.budget).at(call.span)?.is_lt();
        return Ok(Value::surd(if is_negative { -surd.clone() } else { surd.clone() }));
    }
    let (numerator, denominator) = call[0].split();
    denominator.number("Abs").at(call.span)?;
    eval.over(numeric(eval, &numerator, |n| n.abs(), Expr::abs)?, denominator, call.span)
}

pub fn modulo(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let is_whole = !call[0].value.is_fractional() && call[1].as_integer(eval)?.is_some();
    if !is_whole && is_constant(eval, &call[0])? && is_constant(eval, &call[1])? {
        return remainder(eval, call);
    }
    // The remainder of a / d by n is that of a by n d, over d.
    let (dividend, denominator) = call[0].split();
    let scale = denominator.as_int().ok_or_else(|| ErrorKind::QuotientForPolynomial.at(call[0].span()))?;
    let modulus = call[1].integer(eval, "the n of Mod(a, n)")?.abs() * scale;
    if modulus.is_zero() {
        return Err(MathError::DivisionByZero).at(call[1].span());
    }
    let left =
        numeric(eval, &dividend, |n| n.mod_floor(&modulus), |quantity| quantity.modulo(modulus.clone()))?;
    eval.over(left, denominator, call.span)
}

fn is_constant(eval: &Evaluator, argument: &Argument) -> Result<bool> {
    Ok(argument.fractional(eval)?.is_constant())
}

/// Returns the remainder of one number by another, where one is not whole, or else that of long division.
fn remainder(eval: &Evaluator, call: &Call) -> Result<Value> {
    let modulus = call[1].surd(eval)?;
    if modulus.is_number() {
        return call[0].surd(eval)?.modulo(&modulus, eval.budget).map(Value::surd).at(call.span);
    }
    let dividend = call[0].fraction(eval)?;
    let divisor = call[1].fraction(eval)?;
    let Some(symbol) = divisor.numerator().symbols().pop_first() else {
        return Err(ErrorKind::QuotientForPolynomial.at(call[1].span()));
    };
    for (i, fraction) in [&dividend, &divisor].into_iter().enumerate() {
        if fraction.denominator().degree_in(&symbol) > 0 {
            return Err(ErrorKind::QuotientForPolynomial.at(call[i].span()));
        }
    }
    dividend.remainder(divisor.numerator(), eval.budget).map(Value::fraction).at(call.span)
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
