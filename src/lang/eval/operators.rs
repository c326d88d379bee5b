//! Evaluates `+ - * / ^ !` and comparisons.
//!
//! In a statement, arithmetic stays as it was written, so that a derivation can start from it. Where names are bound
//! it is worked out at once: nobody wrote `3 - 1` where `n - 1` stands, so nobody wants to see it.

use num_bigint::BigInt;
use num_traits::Signed;
use smallvec::SmallVec;

use super::scales::{refuse_number_for_date, refuse_number_for_time};
use crate::algebra::{Comparison, Expr, MathError, Node, Poly, Sign, Symbol, try_map};
use crate::lang::errors::{At, ErrorKind, Misreading, Result};
use crate::lang::evaluator::Evaluator;
use crate::lang::frame::Argument;
use crate::lang::scope::{Formula, Resolved};
use crate::lang::value::{Expression, Fractional, Notes, Value};
use crate::notation::excerpt;
use crate::syntax::{Form, Span};

type Operands<'f> = SmallVec<[Argument<'f>; 3]>;

fn has_fractions(operands: &[Argument]) -> bool {
    operands.iter().any(|operand| operand.value.is_fractional())
}

/// Tells whether a factor and its bracket can only be a product, as `x(x - 1)` and `x(x - 1)(2)` are.
fn is_product([factor, bracket]: &[Formula; 2]) -> bool {
    match &factor.form {
        Form::Local(name) => bracket.any(|part| matches!(&part.form, Form::Local(same) if same == name)),
        form => matches!(form, Form::Call(Resolved::Touching(_))),
    }
}

impl Evaluator<'_> {
    /// Holds a new expression to the limits, and works it out if it is arithmetic on bound names.
    pub fn finish(&self, expression: Expression, span: Span) -> Result<Value> {
        expression.check_limits().at(span)?;
        if self.frame.is_bound() && expression.is_arithmetic() {
            return self.worked_out(&expression, span);
        }
        Ok(expression.into())
    }

    fn operands<'f>(&mut self, formulas: impl Iterator<Item = &'f Formula>) -> Result<Operands<'f>> {
        formulas.map(|formula| self.argument(formula)).collect()
    }

    fn fractionals(&self, operands: &[Argument]) -> Result<Vec<Fractional>> {
        try_map(operands, |operand| operand.fractional(self))
    }

    pub(super) fn sum(&mut self, terms: &[(Sign, Formula)], span: Span) -> Result<Value> {
        let operands = self.operands(terms.iter().map(|(_, term)| term))?;
        let signs = || terms.iter().map(|(sign, _)| *sign);
        let add = |total: i64, (sign, term): (Sign, &Argument)| match (sign, &term.value) {
            (Sign::Plus, Value::Number(n)) => total.checked_add(*n),
            (Sign::Minus, Value::Number(n)) => total.checked_sub(*n),
            _ => None,
        };
        if self.frame.is_bound()
            && let Some(total) = signs().zip(&operands).try_fold(0, add)
        {
            return Ok(Value::Number(total));
        }
        if has_fractions(&operands) {
            let mut signed = self.fractionals(&operands)?;
            for (term, _) in signed.iter_mut().zip(signs()).filter(|(_, sign)| *sign == Sign::Minus) {
                *term = term.negated(self.budget).at(span)?;
            }
            return Fractional::sum(&signed, self.budget).map(Value::from).at(span);
        }
        let mut signed = Vec::with_capacity(terms.len());
        for (sign, term) in signs().zip(&operands) {
            signed.push((sign, term.quantity(self)?));
        }
        self.finish(Expression::sum(signed), span)
    }

    pub(super) fn product(&mut self, factors: &[Formula], span: Span) -> Result<Value> {
        let operands = self.operands(factors.iter())?;
        self.multiply(&operands, span)
    }

    fn multiply(&self, operands: &[Argument], span: Span) -> Result<Value> {
        let multiply = |total: i64, factor: &Argument| match factor.value {
            Value::Number(n) => total.checked_mul(n),
            _ => None,
        };
        if self.frame.is_bound()
            && let Some(total) = operands.iter().try_fold(1, multiply)
        {
            return Ok(Value::Number(total));
        }
        if has_fractions(operands) {
            return Fractional::product(&self.fractionals(operands)?, self.budget).map(Value::from).at(span);
        }
        let mut factors = Vec::with_capacity(operands.len());
        let mut size = 0u64;
        for operand in operands {
            let factor = operand.quantity(self)?;
            size = size.saturating_add(factor.size());
            factors.push(factor);
        }
        // The factors are counted first, since plain ones are copied into their product.
        crate::algebra::Limit::PARTS.check(size).at(span)?;
        self.finish(Expression::product(factors), span)
    }

    /// Evaluates `P(3)`, which is the value of a polynomial in k, and a product for what is no polynomial.
    pub(super) fn touching(&mut self, pair: &[Formula; 2], span: Span) -> Result<Value> {
        let operands = self.operands(pair.iter())?;
        if is_product(pair) {
            return self.multiply(&operands, span);
        }
        let factor = &operands[0];
        let bracket = &operands[1];
        if matches!(bracket.value, Value::Number(_) | Value::Variable(_) | Value::Undefined(_))
            && let Some(reading) = self.reading(&factor.value, &pair[1..], span)?
        {
            return Ok(reading);
        }
        let could_be_called = factor.value.as_function_of_symbols(self.budget).at(span)?.is_some();
        let is_constant = could_be_called || factor.value.is_arithmetic();
        if is_constant && bracket.formula.is_integer() && factor.surd(self)?.holds(&Symbol::K) {
            return factor.at(self, &Symbol::K, &bracket.surd(self)?, span);
        }
        if !could_be_called {
            return self.multiply(&operands, span);
        }
        let name = if let Form::Local(name) = &factor.formula.form { excerpt(name) } else { "P".into() };
        Err(ErrorKind::Misread(Misreading::CallOrProduct(name.into())).at(span))
    }

    pub(super) fn power(&mut self, [base, exponent]: &[Formula; 2], span: Span) -> Result<Value> {
        let times = self.argument(exponent)?.integer(self, "an exponent")?;
        let base = self.argument(base)?;
        if times.is_negative() || base.value.is_fractional() {
            return self.fractional_power(&base, &times, span).map(Value::from);
        }
        if self.frame.is_bound()
            && let Value::Number(n) = base.value
            && let Ok(times) = u32::try_from(&times)
            && let Some(power) = n.checked_pow(times)
        {
            return Ok(Value::Number(power));
        }
        let mut notes = Notes::default();
        let base = notes.absorb(&base.quantity(self)?);
        self.finish(notes.attach(Expr::new(Node::Power(base, times))), span)
    }

    fn fractional_power(&self, base: &Argument, times: &BigInt, span: Span) -> Result<Fractional> {
        let fractional = base.fractional(self)?;
        if times.is_negative() && !fractional.is_constant() {
            // Most often a name in a divisor is misspelt, or not yet defined.
            base.split().0.expression(self)?;
        }
        fractional.pow(times, self.budget).at(span)
    }

    pub(super) fn quotient(&mut self, pair: &[Formula; 2], span: Span) -> Result<Value> {
        let operands = self.operands(pair.iter())?;
        if let (Value::Number(above), Value::Number(below)) = (&operands[0].value, &operands[1].value)
            && above.checked_rem(*below) == Some(0)
        {
            return Ok(Value::Number(above / below));
        }
        let factors =
            [operands[0].fractional(self)?, self.fractional_power(&operands[1], &(-1).into(), span)?];
        Fractional::product(&factors, self.budget).map(Value::from).at(span)
    }

    pub(super) fn factorial(&mut self, of: &Formula, span: Span) -> Result<Value> {
        let n = self.argument(of)?.at_least(self, "the n of n!", 0)?;
        Poly::int(n.clone()).falling(&n, self.budget).map(Value::polynomial).at(span)
    }

    pub(super) fn comparison(
        &mut self,
        first: &Formula,
        rest: &[(Comparison, Formula)],
        span: Span,
    ) -> Result<Value> {
        let sides = [first].into_iter().chain(rest.iter().map(|(_, side)| side));
        let sides: Operands = sides.map(|side| self.side(side)).collect::<Result<_>>()?;
        let links = || rest.iter().map(|(how, _)| *how).zip(sides.windows(2));
        let mut decided = Some(true);
        for (how, pair) in links() {
            decided = decided.zip(self.decide(how, &pair[0], &pair[1])?).map(|(so_far, next)| so_far && next);
        }
        if let Some(holds) = decided {
            return Ok(Value::truth(holds));
        }
        let mut notes = Notes::default();
        let mut factors = Vec::with_capacity(rest.len());
        for (how, pair) in links() {
            for (side, other) in [(&pair[0], &pair[1]), (&pair[1], &pair[0])] {
                refuse_number_for_time(side, other, self.budget)?;
                refuse_number_for_date(side, other)?;
            }
            if has_fractions(pair) {
                factors.push(self.compare_fractions(how, pair, &mut notes, span)?);
                continue;
            }
            let left = notes.absorb(&pair[0].quantity(self)?);
            let right = notes.absorb(&pair[1].quantity(self)?);
            factors.push(self.compare(how, left, right, span)?);
        }
        notes.valid_from = None;
        self.finish(notes.attach(Expr::product(factors)), span)
    }

    /// Evaluates a side of a comparison, where an undefined name in a divisor is a variable.
    fn side<'f>(&mut self, side: &'f Formula) -> Result<Argument<'f>> {
        self.argument(side).map_err(|error| {
            let is_divisor = |part: &Formula| matches!(&part.form, Form::Quotient(pair) if pair[1].any(|name| name.span == error.span));
            match *error.kind {
                ErrorKind::Undefined(_) if side.any(is_divisor) => ErrorKind::Math(MathError::DividedByVariables).at(error.span),
                _ => error,
            }
        })
    }

    /// Compares two numbers, two lists or two strings, which needs no expression.
    fn decide(&self, how: Comparison, left: &Argument, right: &Argument) -> Result<Option<bool>> {
        match (&left.value, &right.value) {
            (Value::Number(a), Value::Number(b)) => Ok(Some(how.holds(a.cmp(b)))),
            (Value::List(_), Value::List(_)) | (Value::Text(_), Value::Text(_))
                if matches!(how, Comparison::Equal | Comparison::Unequal) =>
            {
                let canonical = |side: &Argument| side.value.canonical(self.budget).at(side.span());
                Ok(Some((canonical(left)? == canonical(right)?) == (how == Comparison::Equal)))
            }
            _ => Ok(None),
        }
    }

    /// Where only one side holds k, k is the number of values, if there is one. Plain `k` always needs one.
    pub(super) fn compare(&self, how: Comparison, left: Expr, right: Expr, span: Span) -> Result<Expr> {
        if left.is_arithmetic() && right.is_arithmetic() {
            let sides = [self.work_out(&left, span)?, self.work_out(&right, span)?];
            let is_against_number =
                sides[0].holds_k() != sides[1].holds_k() && !sides.iter().any(Poly::has_symbols);
            if is_against_number && (self.scope.domain().size().is_some() || sides.contains(&Poly::k())) {
                return Ok(Expr::new(Node::Compare(how, [left, right])));
            }
        }
        let [left, right] = self.with_numbers_for_names([left, right], span)?;
        Expr::compare(how, left, right, self.budget).at(span)
    }
}
