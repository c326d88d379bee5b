//! Reads arguments as fractions, and compares them.

use crate::algebra::{self, Comparison, Expr, Fraction, MathError, Poly, Surd, Symbol};
use crate::lang::errors::{At, ErrorKind, Misreading, Result, Warning};
use crate::lang::evaluator::Evaluator;
use crate::lang::frame::Argument;
use crate::lang::value::{Fractional, Notes, Quotient, Value};
use crate::syntax::Span;

impl<'f> Argument<'f> {
    /// Converts to a term of arithmetic with fractions, in which a variable may stand for its value.
    pub fn fractional(&self, eval: &Evaluator) -> Result<Fractional> {
        if let Value::Fractional(fractional) = &self.value {
            return Ok(Fractional::clone(fractional));
        }
        let expression = self.quantity(eval)?;
        let expr = expression.expr();
        if expr.is_arithmetic() || !expr.variables().is_empty() {
            return Ok(expression.into());
        }
        Ok(expression.notes().attach(Expr::poly(eval.work_out(&expr, self.span())?)).into())
    }

    /// Takes off any denominator, so that what is left can go where whole coefficients are needed.
    pub fn split(&self) -> (Self, Poly) {
        match self.value.as_quotient() {
            Some(Quotient { numerator, denominator, .. }) => {
                (Self { value: numerator.clone().into(), formula: self.formula }, denominator.clone())
            }
            None => (Self { value: self.value.clone(), formula: self.formula }, Poly::one()),
        }
    }

    /// Converts to a quotient of polynomials.
    pub fn fraction(&self, eval: &Evaluator) -> Result<Fraction> {
        let (numerator, denominator) = self.split();
        let polynomial = numerator.polynomial(eval)?;
        match numerator.value.is_arithmetic() {
            true => Fraction::of_coprime(polynomial, denominator).at(self.span()),
            false => Fraction::new(polynomial, denominator, eval.budget).at(self.span()),
        }
    }

    /// Converts to a quotient of polynomials that may hold a square root.
    pub fn surd(&self, eval: &Evaluator) -> Result<Surd> {
        match self.value.as_surd() {
            Some(surd) => Ok(surd.clone()),
            None => self.fraction(eval).map(Surd::from),
        }
    }

    /// Puts `x` in place of a symbol. A sum is refused at a k for which it does not hold.
    pub fn at(&self, eval: &Evaluator, symbol: &Symbol, x: &Surd, span: Span) -> Result<Value> {
        let whole = x.as_fraction().and_then(Fraction::as_poly).and_then(Poly::as_int);
        if let (Symbol::K, Some(least), Some(k)) = (symbol, self.value.valid_from(), whole)
            && (1.into()..least.into()).contains(&k)
        {
            return Err(ErrorKind::Misread(Misreading::BelowValidity(least)).at(span));
        }
        self.surd(eval)?.substituted(symbol, x, eval.budget).map(Value::surd).at(span)
    }
}

impl Evaluator<'_> {
    /// Returns a value over a denominator.
    pub fn over(&self, value: Value, denominator: Poly, span: Span) -> Result<Value> {
        match value.to_expression(self.budget).at(span)? {
            Some(numerator) if !denominator.is_one() => {
                Ok(Fractional::Quotient(Quotient::new(numerator, denominator, self.budget).at(span)?).into())
            }
            _ => Ok(value),
        }
    }

    /// Compares two sides, of which one has a denominator or a root.
    pub(super) fn compare_fractions(
        &mut self,
        how: Comparison,
        sides: &[Argument],
        notes: &mut Notes,
        span: Span,
    ) -> Result<Expr> {
        let sides = algebra::try_map(sides, |side| side.fractional(self))?;
        if let Ok(quotients) = algebra::try_map(&sides, Fractional::to_quotient)
            && quotients.iter().all(|quotient| quotient.denominator.degree() == 0)
        {
            let common = Quotient::common_denominator(&quotients, self.budget).at(span)?;
            let left = notes.absorb(&quotients[0].cleared(&common, self.budget).at(span)?);
            let right = notes.absorb(&quotients[1].cleared(&common, self.budget).at(span)?);
            return self.compare(how, left, right, span);
        }
        let has_root = sides.iter().any(|side| matches!(side, Fractional::Surd(_)));
        let fault = if has_root { MathError::RootBesideVariables } else { MathError::UnknownSign };
        let constant = |side: &Fractional| side.as_surd(self.budget)?.ok_or(fault.clone());
        let mut sides = algebra::try_map(&sides, constant).at(span)?;
        if let Some(k) = self.scope.domain().size()
            && sides[0].holds(&Symbol::K) != sides[1].holds(&Symbol::K)
        {
            let number = Surd::from(Fraction::int(k.clone()));
            sides = algebra::try_map(&sides, |side| side.substituted(&Symbol::K, &number, self.budget))
                .at(span)?;
            self.warn(Warning::NumberForK(k), span);
        }
        let holds = match how {
            Comparison::Equal | Comparison::Unequal => {
                sides[0].equals(&sides[1], self.budget).at(span)? == (how == Comparison::Equal)
            }
            _ => how.holds(sides[0].compare(&sides[1], self.budget).at(span)?),
        };
        Ok(Expr::int(u8::from(holds)))
    }
}
