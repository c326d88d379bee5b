//! Evaluates names, and the constants that definitions keep.

use std::sync::Arc;

use crate::algebra::Var;
use crate::budget::with_room;
use crate::lang::errors::{At, ErrorKind, Result};
use crate::lang::evaluator::Evaluator;
use crate::lang::frame::{Frame, Local};
use crate::lang::scope::{Alias, Definition, Lambda};
use crate::lang::value::{Constant, Label, Name, Renaming, Value};
use crate::syntax::Span;

impl Evaluator<'_> {
    /// Returns the definition that a name has in the formula in hand.
    pub(super) fn lookup(&self, name: &str) -> Option<&Arc<Definition>> {
        match &self.frame.definition {
            Some(own) if *own.name == *name => own.earlier.as_ref(),
            _ => self.in_force(name),
        }
    }

    fn in_force(&self, name: &str) -> Option<&Arc<Definition>> {
        self.supposed.iter().find(|new| *new.name == *name).or_else(|| self.scope.get(name))
    }

    /// Returns the label of a defined name. The earlier P of `P = P * Clue` has none.
    pub(super) fn label(&self, definition: &Definition) -> Option<Label> {
        let is_earlier = self.frame.definition.as_ref().is_some_and(|own| own.name == definition.name);
        let label = Label { name: definition.name.clone(), description: definition.description.clone() };
        (!is_earlier).then_some(label)
    }

    pub(super) fn name(&mut self, name: &Name, span: Span) -> Result<Value> {
        match self.lookup(name).cloned() {
            None => Ok(Value::Undefined(name.clone())),
            Some(function) if function.function().is_some() => {
                Err(ErrorKind::function_as_value(name).at(span))
            }
            Some(definition) => self.value_of(&definition, span),
        }
    }

    pub(super) fn local(&self, name: &Name, span: Span) -> Result<Value> {
        self.frame.local(name).cloned().ok_or_else(|| ErrorKind::Undefined(name.clone()).at(span))
    }

    /// Returns the value of a definition that has been made. A fault in it is shown at `span`, where its name stands.
    pub fn value_of(&mut self, definition: &Arc<Definition>, span: Span) -> Result<Value> {
        let cache = self.scope.cache(definition).filter(|_| self.supposed.is_empty());
        let known = match cache {
            Some(cache) => cache.get().map(Box::as_ref),
            None => self.memo.definitions.get(&Arc::as_ptr(definition)),
        };
        if let Some(value) = known {
            return Ok(value.clone());
        }
        let is_earlier = self.frame.definition.as_ref().is_some_and(|own| own.name == definition.name);
        let names = self.frame.names + usize::from(!is_earlier);
        // A cycle is refused when it is defined, unless a function hides it.
        if names > 1 + self.scope.len() + self.supposed.len() {
            return Err(ErrorKind::Cycle(vec![definition.name.clone(); 2]).at(span));
        }
        let frame = Frame { is_in_definition: true, calls: self.frame.calls, names, ..Frame::default() };
        let value = self.body_of(definition, frame).map_err(|error| error.inside(&definition.name, span))?;
        match cache {
            Some(cache) => drop(cache.set(value.clone().into())),
            None => drop(self.memo.definitions.insert(Arc::as_ptr(definition), value.clone())),
        }
        Ok(value)
    }

    /// Evaluates the body of a definition in a frame of its own.
    pub(in crate::lang) fn body_of(&mut self, definition: &Arc<Definition>, frame: Frame) -> Result<Value> {
        let frame = Frame { definition: Some(definition.clone()), ..frame };
        self.in_frame(frame, |eval| eval.argument(&definition.body)?.whole(eval))
    }

    /// Runs with just these names bound, as in the body of the function, if one is given.
    pub fn with_locals<T>(
        &mut self,
        function: Option<Arc<Lambda>>,
        locals: Vec<Local>,
        run: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.in_frame(Frame { locals, function, ..Frame::default() }, run)
    }

    /// A chain of names is as long as the script that defines it, so the stack grows as it must.
    pub(super) fn in_frame<T>(&mut self, frame: Frame, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.frame, frame);
        let result = with_room(|| run(self));
        self.frame = outer;
        result
    }

    /// Returns a kept value, in which a name that was undefined follows any σ or number that it has been given since.
    pub(super) fn constant(&self, constant: &Constant, span: Span) -> Result<Value> {
        let names = constant.free_names();
        let is_lost =
            |symbol: &&Name| !self.in_force(symbol).is_some_and(|definition| definition.is_symbol());
        if let Some(lost) = names.symbols.iter().find(is_lost) {
            return Err(ErrorKind::LostSymbol(lost.clone()).at(span));
        }
        let alias = |name: &str| self.in_force(name).and_then(|definition| definition.alias());
        if names.undefined.iter().all(|name| alias(name).is_none()) {
            return Ok(constant.value().clone());
        }
        let variable = &|var: &Var| match var {
            Var::Named(name) if let Some(Alias::Sigma(n)) = alias(name) => Var::Sigma(n),
            _ => var.clone(),
        };
        let number = &|name: &str| match alias(name) {
            Some(Alias::Int(n)) => Some(n),
            _ => None,
        };
        Renaming { variable, number, budget: self.budget }.value(constant.value()).at(span)
    }
}
