//! Makes the body of a definition: each part that computes does so now, and a constant takes its place.

use rustc_hash::FxHashSet;

use crate::algebra::try_map;
use crate::lang::errors::{At, Result};
use crate::lang::evaluator::Evaluator;
use crate::lang::scope::{Formula, Resolved, WordRole};
use crate::lang::signature::{Kind, Takes};
use crate::lang::value::{Constant, Style, Value};
use crate::syntax::{Form, Span, Syntax};

impl Evaluator<'_> {
    /// Resolves a part of the statement, and computes what it holds once and for all.
    pub fn formula(&mut self, written: &Syntax) -> Result<Formula> {
        let formula = self.resolve(written)?;
        if self.may_compute(&formula) { self.kept(&formula) } else { Ok(formula) }
    }

    fn kept(&mut self, formula: &Formula) -> Result<Formula> {
        formula.map_calls(&mut |call, span| self.kept_call(call, span))
    }

    /// A call stays live where only its arguments compute. Under a binder or an `If` they cannot be kept by themselves.
    fn kept_call(&mut self, call: &Resolved, span: Span) -> Result<Resolved> {
        let is_lazy = match call {
            Resolved::Builtin(id, arguments) => {
                self.library.row(*id).signature.takes == Takes::Branches
                    || Formula::binder(arguments).is_some()
            }
            Resolved::Touching(_) => true,
            _ => false,
        };
        let waits_to_compute = is_lazy && call.arguments().iter().any(|argument| self.may_compute(argument));
        if waits_to_compute || self.computes(call, &mut FxHashSet::default()) {
            return self.constant_for(call, span).map(Resolved::Constant);
        }
        Ok(match call {
            Resolved::Builtin(id, arguments) if !is_lazy => {
                Resolved::Builtin(*id, try_map(arguments, |argument| self.kept(argument))?)
            }
            Resolved::User(name, arguments) => {
                Resolved::User(name.clone(), try_map(arguments, |argument| self.kept(argument))?)
            }
            other => other.clone(),
        })
    }

    fn constant_for(&mut self, call: &Resolved, span: Span) -> Result<std::sync::Arc<Constant>> {
        let value = match self.call(call, span)? {
            Value::Expression(arithmetic)
                if arithmetic.is_arithmetic() && arithmetic.style() == Style::Written =>
            {
                self.worked_out(&arithmetic, span)?
            }
            other => other,
        };
        Constant::new(&value).at(span)
    }

    /// Tells whether evaluating the formula could reach a function that computes.
    fn may_compute(&self, formula: &Formula) -> bool {
        self.reaches_computing(formula, &mut FxHashSet::default())
    }

    fn reaches_computing(&self, formula: &Formula, entered: &mut FxHashSet<String>) -> bool {
        formula.any(|part| matches!(&part.form, Form::Call(call) if self.computes(call, entered)))
    }

    /// Tells whether the call itself may compute, whatever its arguments do.
    fn computes(&self, call: &Resolved, entered: &mut FxHashSet<String>) -> bool {
        match call {
            Resolved::Builtin(id, _) => self.library.row(*id).kind != Kind::Symbolic,
            Resolved::User(name, _) => match self.scope.function(name).map(|function| &function.body) {
                Some(Ok(body)) if entered.insert(name.to_string()) => {
                    crate::budget::with_room(|| self.reaches_computing(body, entered))
                }
                Some(_) => false,
                None => self.lexicon.role(name) == Some(WordRole::Polynomial),
            },
            Resolved::Touching(_) | Resolved::Constant(_) | Resolved::Function(_) => false,
        }
    }
}
