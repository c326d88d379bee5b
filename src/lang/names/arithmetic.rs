//! Numbers, polynomials, and comparisons of them and of variables.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use super::{Computed, Formula, Lowering, Object, Presentation, Subject};
use crate::algebra::{self, Comparison, Expr, Limit, MathError, Node, Poly, Quotient, Sign, Symbol, expand};
use crate::lang::error::{At, ErrorKind, Result};
use crate::lang::misreading::Misreading;
use crate::notation::excerpt;
use crate::syntax::{Form, Span};

impl<'a> Lowering<'a> {
    fn work_out(&self, expr: &Expr, span: Span) -> Result<Poly> {
        if expr.is_arithmetic() {
            return algebra::polynomial(expr, self.budget).at(span);
        }
        let expansion = expand(expr, self.scope.domain(), self.budget).at(span)?;
        expansion.as_poly().ok_or_else(|| ErrorKind::NotPolynomial.at(span))
    }

    /// Arithmetic as one polynomial.
    pub(super) fn worked_out(&self, expr: Expr, span: Span) -> Result<Expr> {
        if expr.as_poly().is_some() { Ok(expr) } else { self.work_out(&expr, span).map(Expr::poly) }
    }

    pub fn polynomial(&mut self, formula: &'a Formula) -> Result<Poly> {
        let (expr, _) = self.apart(|apart| apart.comparing(false, |inside| inside.expr(formula)))?;
        self.work_out(&expr, formula.span)
    }

    /// `role` says in an error what the number was for.
    pub fn integer(&mut self, formula: &'a Formula, role: &'static str) -> Result<BigInt> {
        if let Form::Int(n) = &formula.form {
            return Ok(n.clone());
        }
        let (object, _) = self.apart(|apart| apart.comparing(false, |inside| inside.object(formula)))?;
        self.whole_number(&object, formula.span)?.ok_or_else(|| ErrorKind::NotWhole(role).at(formula.span))
    }

    fn whole_number(&self, object: &Object, span: Span) -> Result<Option<BigInt>> {
        Ok(match object {
            Object::Expr(expr) if is_constant(expr) => self.work_out(expr, span)?.as_int(),
            _ => None,
        })
    }

    /// Whether a condition is other than 0.
    pub(super) fn holds(&mut self, condition: &'a Formula) -> Result<bool> {
        let (expr, _) = self.apart(|apart| apart.comparing(false, |inside| inside.expr(condition)))?;
        match expr.variables().first().filter(|_| !expr.is_arithmetic()) {
            Some(var) => {
                Err(ErrorKind::OpenCondition(self.printer().variable(var).text()).at(condition.span))
            }
            None => Ok(!self.work_out(&expr, condition.span)?.is_zero()),
        }
    }

    /// Reads where a variable stands for its value, and an undefined name is one, or else where it does not.
    pub fn comparing<T>(&mut self, compares: bool, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.compares, compares);
        let result = read(self);
        self.compares = outer;
        result
    }

    pub(super) fn comparison(
        &mut self,
        first: &'a Formula,
        rest: &'a [(Comparison, Formula)],
    ) -> Result<Expr> {
        self.comparing(true, |inside| {
            let (mut left, mut links) = (inside.expr(first)?, Vec::with_capacity(rest.len()));
            for (how, side) in rest {
                let right = inside.expr(side)?;
                links.push(inside.compare(*how, left, right.clone(), first.span.to(side.span))?);
                left = right;
            }
            Ok(Expr::product(links))
        })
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

    pub(super) fn note_validity(&mut self, computed: &Computed) {
        if let Presentation::ValidFrom(least) = computed.presentation {
            self.valid_from = self.valid_from.max(least);
        }
    }

    /// A result to keep, with its arithmetic worked out.
    pub fn result(&self, Subject { expr, vars }: Subject, span: Span) -> Result<Computed> {
        let expr = if expr.is_arithmetic() { self.worked_out(expr, span)? } else { expr };
        Ok(Computed::new(expr, vars).presented(self.validity()))
    }

    /// How to present a result of what has been read.
    pub fn validity(&self) -> Presentation {
        if self.valid_from > 1 { Presentation::ValidFrom(self.valid_from) } else { Presentation::Plain }
    }

    /// The polynomial that was just read, with `value` in place of k. A sum is refused at a k where it does not hold.
    pub fn at_k(&self, polynomial: &Poly, value: &Poly, span: Span) -> Result<Poly> {
        if value.as_int().is_some_and(|n| n.is_positive() && n < self.valid_from.into()) {
            return Err(ErrorKind::Misread(Misreading::BelowValidity(self.valid_from)).at(span));
        }
        polynomial.substituted(&Symbol::K, value, self.budget).at(span)
    }

    /// Reads `P(3)` where the parser could not know that P is a polynomial. `value` is that of `factor`.
    pub(super) fn as_call_of_polynomial(
        &mut self,
        factor: &Formula,
        value: &Expr,
        bracket: &'a Formula,
    ) -> Result<Option<Expr>> {
        if factor.span.end != bracket.span.start || factor.span.range().is_empty() || !value.is_arithmetic() {
            return Ok(None);
        }
        let name = match &factor.form {
            Form::Name(name) | Form::Local(name) => excerpt(name).into(),
            Form::Call(_) => "P".to_owned(),
            _ => return Ok(None),
        };
        let polynomial = self.work_out(value, factor.span)?;
        if polynomial.as_int().is_some() || polynomial.as_symbol().is_some() {
            return Ok(None);
        }
        let span = factor.span.to(bracket.span);
        let is_number = match &bracket.form {
            Form::Sum(terms) => matches!(terms[..], [(_, Formula { form: Form::Int(_), .. })]),
            form => matches!(form, Form::Int(_)),
        };
        let is_bound = matches!(factor.form, Form::Local(_))
            || (factor.as_name().is_some() && self.environment.function.is_some());
        // A definition is stored without its places, and would not read the same again.
        if is_number && polynomial.holds_k() && self.within.is_none() {
            let number = self.polynomial(bracket)?;
            return Ok(Some(Expr::poly(self.at_k(&polynomial, &number, span)?)));
        }
        match is_number || (is_bound && polynomial.holds_k()) {
            true => Err(ErrorKind::Misread(Misreading::CallOrProduct(name)).at(span)),
            false => Ok(None),
        }
    }

    /// Only the factors that are numbers or polynomials are divided.
    pub(super) fn quotient(&mut self, [above, below]: &'a [Formula; 2], span: Span) -> Result<Expr> {
        let whole = self.expr(above)?;
        let (constant, others): (Vec<_>, Vec<_>) = whole.factors().iter().cloned().partition(is_constant);
        let divisor = self.expr(below)?;
        if !is_constant(&divisor) || constant.is_empty() {
            return Err(ErrorKind::DividedVariables.at(span));
        }
        let (dividend, divisor) =
            (self.work_out(&Expr::product(constant), span)?, self.work_out(&divisor, span)?);
        let quotient = match dividend.quotient(&divisor, self.budget).at(span)? {
            Quotient::Exact(quotient) => Expr::poly(quotient),
            Quotient::Remainder(rest) => {
                let remainder = excerpt(&self.printer().expr(&Expr::poly(rest)).at(span)?).into();
                return Err(ErrorKind::Remainder(remainder).at(span));
            }
        };
        Ok(Expr::product([quotient].into_iter().chain(others)))
    }

    pub(super) fn factorial(&mut self, of: &'a Formula, span: Span) -> Result<Expr> {
        match self.integer(of, "the n of n!")? {
            n if n.is_negative() => Err(ErrorKind::TooSmall("the n of n!", 0).at(of.span)),
            n => Poly::int(n.clone()).falling(&n, self.budget).map(Expr::poly).at(span),
        }
    }

    /// Applies `of_number`, or else `of_quantity` to what has variables.
    fn numeric(
        &mut self,
        argument: &'a Formula,
        of_number: impl FnOnce(BigInt) -> BigInt,
        of_quantity: impl FnOnce(Expr) -> Expr,
    ) -> Result<Expr> {
        let expr = self.expr(argument)?;
        match self.whole_number(&Object::Expr(expr.clone()), argument.span)? {
            Some(n) => Ok(Expr::int(of_number(n))),
            None if is_constant(&expr) && !self.compares => {
                Err(ErrorKind::NotWhole("this").at(argument.span))
            }
            None => Ok(of_quantity(expr)),
        }
    }

    pub(super) fn abs(&mut self, argument: &'a Formula) -> Result<Expr> {
        self.numeric(argument, |n| n.abs(), Expr::abs)
    }

    pub(super) fn modulo(&mut self, argument: &'a Formula, modulus: &'a Formula) -> Result<Expr> {
        match self.integer(modulus, "the n of Mod(a, n)")?.abs() {
            n if n.is_zero() => Err(MathError::DivisionByZero).at(modulus.span),
            n => self.numeric(argument, |a| a.mod_floor(&n), |a| Expr::modulo(a, n.clone())),
        }
    }

    /// Whole numbers are added as they come, so that a long range takes no room.
    pub(super) fn sum(&mut self, arguments: &'a [Formula]) -> Result<Expr> {
        let (mut number, mut terms, mut size) = (BigInt::ZERO, Vec::new(), 0);
        self.each(arguments, |inside, part| {
            let term = inside.expr(part)?;
            match term.as_poly().and_then(Poly::as_int) {
                Some(n) => number += n,
                None => {
                    size += u64::from(term.size());
                    terms.push((Sign::Plus, term));
                }
            }
            Limit::PARTS.check(size).at(part.span)
        })?;
        let sign = if number.is_negative() { Sign::Minus } else { Sign::Plus };
        terms.extend((!number.is_zero()).then(|| (sign, Expr::int(number.abs()))));
        Ok(Expr::signed_sum(terms))
    }

    /// Likewise they are multiplied as they come.
    pub(super) fn product(&mut self, arguments: &'a [Formula]) -> Result<Expr> {
        let (mut number, mut factors, mut size) = (Poly::one(), Vec::new(), 0);
        self.each(arguments, |inside, part| {
            for factor in inside.expr(part)?.factors() {
                match factor.as_poly().filter(|poly| poly.as_int().is_some()) {
                    Some(n) => number = number.times(n, inside.budget).at(part.span)?,
                    None => {
                        size += u64::from(factor.size());
                        factors.push(factor.clone());
                    }
                }
            }
            Limit::PARTS.check(size).at(part.span)
        })?;
        Ok(Expr::product((!number.is_one()).then(|| Expr::poly(number)).into_iter().chain(factors)))
    }
}

fn is_constant(expr: &Expr) -> bool {
    expr.is_arithmetic() || expr.variables().is_empty()
}
