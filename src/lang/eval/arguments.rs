//! Converts an argument to what a function or an operator needs, or says why it is not that.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::algebra::{self, Expr, Node, Poly, Quantity, Var, expand};
use crate::graph::{Graph, GraphFactors};
use crate::lang::errors::{At, ErrorKind, EvalError, GraphError, Result};
use crate::lang::evaluator::Evaluator;
use crate::lang::frame::Argument;
use crate::lang::scope::{Formula, Resolved};
use crate::lang::value::{Expression, Style, Subject, Value};
use crate::notation::excerpt;
use crate::syntax::{Form, Span};

impl Argument<'_> {
    /// Returns the error for finding this where something else is wanted.
    pub fn misplaced(&self, wanted: &'static str) -> EvalError {
        let found = match (&self.value, &self.formula.form) {
            (Value::Undefined(name), _) => return ErrorKind::Undefined(name.clone()).at(self.span()),
            (_, Form::Name(name) | Form::Local(name)) => format!("`{}`", excerpt(name)),
            (_, Form::Sigma(n)) => format!("`σ{n}`"),
            _ => "this".into(),
        };
        ErrorKind::Wanted { wanted, found, kind: self.value.kind() }.at(self.span())
    }

    /// Converts to an expression in which a variable may stand for its value, as it does in a comparison.
    pub fn quantity(&self, eval: &Evaluator) -> Result<Expression> {
        if let Some(var) = self.value.as_variable() {
            return Ok(Expr::value_of(var).into());
        }
        let expression = self.value.to_expression(eval.budget).at(self.span())?;
        let expression = expression.ok_or_else(|| match self.value {
            Value::Fractional(_) => ErrorKind::NeedsWholeCoefficients(self.value.kind()).at(self.span()),
            _ => self.misplaced("an expression"),
        })?;
        Ok(match self.formula.as_name().and_then(|name| eval.lookup(name)) {
            Some(definition) => expression.named(eval.label(definition)),
            None => expression,
        })
    }

    pub fn expression(&self, eval: &Evaluator) -> Result<Expression> {
        if self.value.as_variable().is_some() {
            return Err(self.misplaced("an expression"));
        }
        let expression = self.quantity(eval)?;
        if expression.is_quantity() {
            return Err(self.stray_variable(eval, &expression.expr()));
        }
        Ok(expression)
    }

    /// Returns the error for arithmetic on a variable outside a comparison. Most often a name is misspelt.
    fn stray_variable(&self, eval: &Evaluator, quantity: &Expr) -> EvalError {
        if quantity.variables().is_empty() {
            let fault = algebra::MathError::NotANumber("outside a comparison, `Abs` or `Mod` by a number");
            return ErrorKind::from(fault).at(self.span());
        }
        let place = first_quantity(quantity).and_then(|var| eval.locate(var, self.formula, true));
        place.unwrap_or_else(|| self.misplaced("an expression"))
    }

    pub fn subject(&self, eval: &Evaluator) -> Result<Subject> {
        self.expression(eval)?.subject().at(self.span())
    }

    pub fn polynomial(&self, eval: &Evaluator) -> Result<Poly> {
        match self.value {
            Value::Number(n) => Ok(Poly::int(n)),
            _ => eval.work_out(&self.expression(eval)?.expr(), self.span()),
        }
    }

    /// Converts to a whole number, if it is one.
    pub fn as_integer(&self, eval: &Evaluator) -> Result<Option<BigInt>> {
        let expr = match &self.value {
            Value::Number(n) => return Ok(Some((*n).into())),
            Value::Expression(expression) => expression.expr(),
            other => match other.as_quotient() {
                Some(quotient) if quotient.denominator.is_one() => quotient.numerator.expr(),
                _ => return Ok(None),
            },
        };
        let is_constant = expr.is_arithmetic() || expr.variables().is_empty();
        Ok(if is_constant { eval.work_out(&expr, self.span())?.as_int() } else { None })
    }

    /// Converts to a whole number. `role` says in an error what the number was for.
    pub fn integer(&self, eval: &Evaluator, role: &'static str) -> Result<BigInt> {
        if let Some(n) = self.as_integer(eval)? {
            return Ok(n);
        }
        if !matches!(self.value, Value::Variable(_))
            && let Err(error) = self.split().0.expression(eval)
            && let ErrorKind::Undefined(name) = &*error.kind
        {
            let is_typed_letter = name.chars().count() == 1
                && self.formula.uses(name)
                && eval.frame.function.is_none()
                && !eval.is_in_definition();
            return Err(if is_typed_letter {
                ErrorKind::UndefinedNumber(name.clone()).at(error.span)
            } else {
                error
            });
        }
        let fault = if self.value.is_fractional() {
            ErrorKind::FractionForWhole(role)
        } else {
            ErrorKind::NotWhole(role)
        };
        Err(fault.at(self.span()))
    }

    /// Converts to a whole number that fits a machine word, as a value or an index must.
    pub fn small_integer(&self, eval: &Evaluator, role: &'static str) -> Result<i64> {
        match self.value {
            Value::Number(n) => Ok(n),
            _ => self.integer(eval, role)?.to_i64().ok_or_else(|| ErrorKind::HugeValue.at(self.span())),
        }
    }

    pub fn at_least(&self, eval: &Evaluator, role: &'static str, least: u64) -> Result<BigInt> {
        let number = self.integer(eval, role)?;
        if number < least.into() {
            return Err(ErrorKind::TooSmall(role, least).at(self.span()));
        }
        Ok(number)
    }

    /// Converts to a size. One that is too large for the machine becomes the largest there is, for a limit to refuse.
    pub fn size(&self, eval: &Evaluator, role: &'static str, least: u64) -> Result<usize> {
        Ok(self.at_least(eval, role, least)?.try_into().unwrap_or(usize::MAX))
    }

    pub fn as_text(&self) -> Option<&Arc<str>> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Converts a graph, or any product that says only that variables differ.
    pub fn graph(&self, eval: &Evaluator) -> Result<Arc<Graph>> {
        let fault = |fault| ErrorKind::Graph(fault).at(self.span());
        if let Value::Graph(graph) = &self.value {
            return Ok(graph.clone());
        }
        if self.is_bare_walk() {
            return Err(fault(GraphError::BareWalk(eval.spelling(self.span()).into())));
        }
        let Subject { expr, vars } = self.subject(eval)?;
        let factors = GraphFactors::of(&expr);
        if let Some(other) = factors.others.first() {
            return Err(fault(GraphError::NoEdgeFactor(eval.printer().expr(other).at(self.span())?)));
        }
        let graph = factors.graph(vars, eval.budget).at(self.span())?;
        let places = self.value.as_expression().and_then(|expression| expression.notes().places);
        Ok(Arc::new(Graph { places, ..graph }))
    }

    /// Converts to a vertex. As in a walk, a number n is σn.
    pub fn vertex(&self, eval: &Evaluator) -> Result<Var> {
        if self.is_bare_walk() {
            return Err(ErrorKind::Graph(GraphError::WalkForEnds).at(self.span()));
        }
        if let Some(n) = self.as_integer(eval)?.and_then(|n| n.to_u64()) {
            return Ok(Var::Sigma(n));
        }
        match &self.variables(eval)?[..] {
            [only] => Ok(only.clone()),
            _ => Err(ErrorKind::ListForVariable.at(self.span())),
        }
    }

    /// Tells whether it is typed as `a-b-c` or `1-2-3`, outside any function that takes walks.
    fn is_bare_walk(&self) -> bool {
        let Form::Sum(stops) = &self.formula.form else { return false };
        let are_all = |test: fn(&Form<Resolved>) -> bool| stops.iter().all(|(_, stop)| test(&stop.form));
        let is_quantity = self.value.as_expression().is_some_and(Expression::is_quantity);
        let is_plain = |form: &Form<Resolved>| matches!(form, Form::Name(_) | Form::Sigma(_) | Form::Int(_));
        stops.len() > 1
            && stops[1..].iter().all(|(sign, _)| *sign == algebra::Sign::Minus)
            && ((is_quantity && are_all(is_plain)) || are_all(|form| matches!(form, Form::Int(_))))
    }

    /// Converts to a value to bind or to list. An undefined name is a variable there, and arithmetic is worked out.
    pub fn settled(&self, eval: &Evaluator) -> Result<Value> {
        if let Some(vars) = self.as_sigma_range()? {
            return Value::variables(vars).at(self.span());
        }
        match &self.value {
            Value::Undefined(name) => Ok(Value::Variable(Var::Named(name.clone()))),
            Value::Expression(expression) if is_unsettled(expression) => {
                eval.worked_out(expression, self.span())
            }
            other => Ok(other.clone()),
        }
    }

    /// Converts to a value that stands by itself, as a definition or a statement. It must then lack no definition.
    pub fn whole(&self, eval: &Evaluator) -> Result<Value> {
        if let Value::Undefined(_) = self.value {
            return Err(self.misplaced("a value"));
        }
        match self.settled(eval)? {
            value if value.is_condition() && matches!(value, Value::Expression(_)) => {
                Ok(self.expression(eval)?.into())
            }
            value if value.as_quotient().is_some() => self.split().0.expression(eval).map(|_| value),
            value => Ok(value),
        }
    }
}

/// Tells whether it is arithmetic as it was written, or a result that is no more than a number.
fn is_unsettled(expression: &Expression) -> bool {
    let is_number = || {
        expression.expr().as_poly().is_some_and(|poly| poly.degree() == 0) && expression.notes().is_empty()
    };
    expression.is_arithmetic() && (expression.style() == Style::Written || is_number())
}

/// Returns the first variable that stands for its value outside any comparison.
fn first_quantity(expr: &Expr) -> Option<&Var> {
    match expr.node() {
        Node::Quantity(Quantity::Value(var)) => Some(var),
        node => node.children().find(|child| child.is_quantity()).and_then(first_quantity),
    }
}

impl Evaluator<'_> {
    /// Returns an error at the place where a variable is written as a factor or a term, perhaps in a function's body.
    fn locate(&self, var: &Var, formula: &Formula, enters_calls: bool) -> Option<EvalError> {
        let spelt = match &formula.form {
            Form::Delta(_) | Form::Comparison(..) | Form::Braces(_) | Form::Indexed(..) => return None,
            Form::Sigma(n) => Some(Value::Variable(Var::Sigma(*n))),
            Form::Name(name) if self.scope.get(name).is_none() => Some(Value::Undefined(name.clone())),
            Form::Name(name) => self.lexicon.value(name),
            _ => None,
        };
        if let Some(value) = spelt.filter(|value| value.as_variable().as_ref() == Some(var)) {
            return Some(Argument { value, formula }.misplaced("an expression"));
        }
        let mut parts = Vec::new();
        match &formula.form {
            Form::Call(Resolved::User(name, _)) => {
                let function = self.scope.function(name).filter(|_| enters_calls)?;
                let error = self.locate(var, function.body.as_ref().ok()?, false)?;
                return Some(error.in_body(name, &function.source, formula.span));
            }
            Form::Call(call) => parts.extend(call.arguments()),
            _ => formula.for_each_part(|part| parts.push(part)),
        }
        parts.into_iter().find_map(|part| self.locate(var, part, enters_calls))
    }

    /// Returns the polynomial that an expression comes to, which must have no variables left.
    pub fn work_out(&self, expr: &Expr, span: Span) -> Result<Poly> {
        if expr.is_arithmetic() {
            return algebra::polynomial(expr, self.budget).at(span);
        }
        let expansion = expand(expr, self.scope.domain(), self.budget).at(span)?;
        expansion.as_poly().ok_or_else(|| ErrorKind::NotPolynomial.at(span))
    }

    /// Returns arithmetic as one polynomial, with its notes.
    pub(super) fn worked_out(&self, arithmetic: &Expression, span: Span) -> Result<Value> {
        let polynomial = self.work_out(&arithmetic.expr(), span)?;
        let notes = arithmetic.notes();
        Ok(if notes.is_empty() {
            Value::polynomial(polynomial)
        } else {
            notes.attach(Expr::poly(polynomial)).into()
        })
    }
}
