//! Calls of the user's own functions.

use std::mem::{replace, take};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::environment::Bindings;
use super::{Bound, Computed, Environment, Formula, Lambda, Local, Lowering, Name, Object, Postponed};
use crate::algebra::{Expr, Limit, Var};
use crate::budget::with_room;
use crate::lang::error::{At, ErrorKind, Result};
use crate::syntax::{Form, Span};

impl<'a> Lowering<'a> {
    /// In a function's body, its own name means that function whatever has been defined since.
    fn function(&self, name: &str) -> Option<&'a Lambda> {
        self.environment.function.filter(|own| *own.name == *name).or_else(|| self.lookup(name)?.function())
    }

    pub(super) fn call(&mut self, name: &Name, arguments: &'a [Formula], span: Span) -> Result<Object> {
        if self.function(name).is_none()
            && let Some(scale) = self.scale(name, span)?
        {
            return self.reading(&scale, arguments, span).map(Object::Expr);
        }
        let definition = self.lookup(name);
        if let ([number], None, Some(_)) = (arguments, self.function(name), definition)
            && let Object::Expr(polynomial) = self.apart(|apart| apart.name(name, span))?.0
            && let Some(polynomial) = polynomial.as_poly().filter(|poly| poly.holds_k())
        {
            let number = self.polynomial(number)?;
            return Ok(Object::Expr(Expr::poly(self.at_k(polynomial, &number, span)?)));
        }
        let function = self.function(name).ok_or_else(|| match definition {
            Some(_) => ErrorKind::NotAFunction(name.clone()).at(span),
            None => ErrorKind::NoSuchFunction(name.clone()).at(span),
        })?;
        if let Some(refusal) = &function.refusal {
            return Err(ErrorKind::Refused(refusal.clone()).at(span).inside(name, span));
        }
        // What a caller means is forgotten along with what the function does, so that must be known.
        definition.map(|definition| self.meaning(definition, span)).transpose()?;
        if arguments.len() != function.parameters.len() {
            let (head, wanted) = (function.head(), function.parameters.len());
            return Err(ErrorKind::Arity { head, wanted, given: arguments.len() }.at(span));
        }
        let mut bindings = Bindings::default();
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            bindings = bindings.with(parameter, self.argument(argument)?);
        }
        let depth = self.environment.depth + 1;
        if Limit::CALLS.check(depth).is_err() {
            return Err(ErrorKind::Runaway.at(span));
        }
        let inner = Environment { bindings, function: Some(function), depth };
        let outer = (replace(&mut self.environment, inner), self.within.take());
        let result = with_room(|| self.object(&function.body)).map_err(|error| {
            error.given(|| self.environment.describe(self.printer())).in_body(
                &function.name,
                &function.source,
                span,
            )
        });
        (self.environment, self.within) = outer;
        result
    }

    /// A value to bind. An undefined name in it is a variable, as in a comparison, where it may end up.
    pub(super) fn argument(&mut self, formula: &'a Formula) -> Result<Local> {
        if self.lists_variables(formula)? {
            return Ok(Object::Variables(self.variables(formula)?.into()).into());
        }
        let (object, unwritten) =
            self.apart(|apart| apart.comparing(true, |inside| inside.object(formula)))?;
        let object = match object {
            Object::Expr(expr) if expr.is_arithmetic() => Object::Expr(self.worked_out(expr, formula.span)?),
            other => other,
        };
        Ok(Local { object, unwritten: unwritten.into_iter().collect(), label: None })
    }

    /// Reads something whose variables do not become those of the result, and returns the unwritten ones.
    pub(super) fn apart<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, FxHashSet<Var>)> {
        let outer = take(&mut self.unwritten);
        let result = self.deeply(read);
        let inner = replace(&mut self.unwritten, outer);
        Ok((result?, inner))
    }

    pub(super) fn local(&mut self, name: &Name, span: Span) -> Result<Object> {
        let local = self.environment.get(name).ok_or_else(|| ErrorKind::Undefined(name.clone()).at(span))?;
        self.unwritten.extend(local.unwritten.iter().cloned());
        Ok(local.object.clone())
    }

    pub(super) fn compute(&mut self, postponed: &Postponed, span: Span) -> Result<Expr> {
        let computer = self.computer.as_mut().ok_or_else(|| ErrorKind::NowComputes.at(span))?;
        let computed = computer.compute(&postponed.call, span, &self.environment)?;
        self.note_validity(&computed);
        let expr = self.renamed(&computed, &computed.expr).at(span);
        self.latest = Some(computed);
        expr
    }

    /// The result that a postponed call computed last, if it is this expression.
    pub fn computed_as(&self, expr: &Expr) -> Option<&Arc<Computed>> {
        self.latest.as_ref().filter(|latest| latest.expr == *expr)
    }

    /// Whether working the formula out could reach a call that computes.
    pub fn may_compute(&self, formula: &'a Formula) -> bool {
        let (mut waiting, mut seen, mut found) = (vec![formula], FxHashSet::default(), false);
        while let Some(formula) = waiting.pop() {
            formula.walk(&mut |part| match &part.form {
                Form::Call(Bound::Postponed(_)) => found = true,
                Form::Call(Bound::Call(name, _)) if seen.insert(name) => match self.function(name) {
                    Some(function) => waiting.push(&function.body),
                    None => found |= self.lookup(name).is_some_and(|polynomial| !polynomial.is_scale()),
                },
                _ => {}
            });
        }
        found
    }
}
