//! Evaluates `+ - * / ^ !` and comparisons.
//!
//! In a statement, arithmetic stays as it was written, so that a derivation can start from it. Where names are bound
//! it is worked out at once: nobody wrote `3 - 1` where `n - 1` stands, so nobody wants to see it.

use num_traits::Signed;
use smallvec::SmallVec;

use crate::algebra::{Comparison, Expr, Node, Poly, Quotient, Sign};
use crate::lang::errors::{At, ErrorKind, Misreading, Result};
use crate::lang::evaluator::Evaluator;
use crate::lang::frame::Argument;
use crate::lang::scope::Formula;
use crate::lang::value::{Expression, Notes, Value};
use crate::notation::excerpt;
use crate::syntax::{Form, Span};

type Operands<'f> = SmallVec<[Argument<'f>; 3]>;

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
        let (factor, bracket) = (&operands[0], &operands[1]);
        if !matches!(&factor.value, Value::Expression(expression) if expression.is_arithmetic()) {
            return self.multiply(&operands, span);
        }
        let polynomial = factor.polynomial(self)?;
        if polynomial.as_int().is_some() || polynomial.as_symbol().is_some() {
            return self.multiply(&operands, span);
        }
        if polynomial.holds_k() && bracket.formula.is_integer() {
            return factor.at_k(self, &bracket.polynomial(self)?, span);
        }
        let name = if let Form::Local(name) = &factor.formula.form { excerpt(name) } else { "P".into() };
        Err(ErrorKind::Misread(Misreading::CallOrProduct(name.into())).at(span))
    }

    pub(super) fn power(&mut self, [base, exponent]: &[Formula; 2], span: Span) -> Result<Value> {
        let times = self.argument(exponent)?.integer(self, "an exponent")?;
        if times.is_negative() {
            return Err(ErrorKind::NegativeExponent.at(exponent.span));
        }
        let base = self.argument(base)?;
        if let (true, Value::Number(n), Ok(times)) =
            (self.frame.is_bound(), &base.value, u32::try_from(&times))
            && let Some(power) = n.checked_pow(times)
        {
            return Ok(Value::Number(power));
        }
        let mut notes = Notes::default();
        let base = notes.absorb(&base.quantity(self)?);
        self.finish(notes.attach(Expr::new(Node::Power(base, times))), span)
    }

    /// Divides the factors that are numbers or polynomials, and leaves the others.
    pub(super) fn quotient(&mut self, [above, below]: &[Formula; 2], span: Span) -> Result<Value> {
        let mut notes = Notes::default();
        let (above, below) = (self.argument(above)?, self.argument(below)?);
        let whole = notes.absorb(&above.quantity(self)?);
        let divisor = notes.absorb(&below.quantity(self)?);
        let is_constant = |expr: &Expr| expr.is_arithmetic() || expr.variables().is_empty();
        let (constant, others): (Vec<_>, Vec<_>) = whole.factors().iter().cloned().partition(is_constant);
        if !is_constant(&divisor) || constant.is_empty() {
            above.expression(self).and(below.expression(self))?;
            return Err(ErrorKind::DividedVariables.at(span));
        }
        let dividend = self.work_out(&Expr::product(constant), span)?;
        let quotient = match dividend.quotient(&self.work_out(&divisor, span)?, self.budget).at(span)? {
            Quotient::Exact(quotient) => Expr::poly(quotient),
            Quotient::Remainder(rest) => {
                let remainder = excerpt(&self.printer().expr(&Expr::poly(rest)).at(span)?).into();
                return Err(ErrorKind::Remainder(remainder).at(span));
            }
        };
        self.finish(notes.attach(Expr::product([quotient].into_iter().chain(others))), span)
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
            let left = notes.absorb(&pair[0].quantity(self)?);
            let right = notes.absorb(&pair[1].quantity(self)?);
            factors.push(self.compare(how, left, right, span)?);
        }
        notes.valid_from = None;
        self.finish(notes.attach(Expr::product(factors)), span)
    }

    /// Evaluates a side of a comparison, where an undefined name is a variable.
    fn side<'f>(&mut self, side: &'f Formula) -> Result<Argument<'f>> {
        self.argument(side).map_err(|error| match (&*error.kind, &side.form) {
            (ErrorKind::Undefined(_), Form::Quotient(pair))
                if pair.iter().any(|part| part.span == error.span) =>
            {
                ErrorKind::DividedVariables.at(side.span)
            }
            _ => error,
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
    fn compare(&self, how: Comparison, left: Expr, right: Expr, span: Span) -> Result<Expr> {
        if left.is_arithmetic() && right.is_arithmetic() {
            let sides = [self.work_out(&left, span)?, self.work_out(&right, span)?];
            let is_against_number =
                sides[0].holds_k() != sides[1].holds_k() && !sides.iter().any(Poly::has_symbols);
            if is_against_number && (self.scope.domain().size().is_some() || sides.contains(&Poly::k())) {
                return Ok(Expr::new(Node::Compare(how, [left, right])));
            }
        }
        Expr::compare(how, left, right, self.budget).at(span)
    }
}
