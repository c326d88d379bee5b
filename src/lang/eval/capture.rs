//! Keeps the variables that a function's body sums over apart from those of its arguments.
//!
//! A variable is the body's own where a sum lists it, the summand has it written out, and no defined name in the sum
//! holds it. Where an argument has a variable of that name too, that one goes by another name during the sum.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::algebra::Var;
use crate::lang::errors::{At, Result};
use crate::lang::evaluator::Evaluator;
use crate::lang::frame::Local;
use crate::lang::scope::Formula;
use crate::lang::value::{Renaming, Value};
use crate::syntax::{Form, Span};

/// Each key is a [`stem`], and its value is the stem that takes its place.
type NewNames = FxHashMap<Var, Var>;

/// Returns the `x` of `x[1]`, and any other variable as it is.
fn stem(var: &Var) -> Var {
    match var {
        Var::Indexed(indexed) => Var::Named(indexed.name.clone()),
        other => other.clone(),
    }
}

fn stems<'v>(values: impl IntoIterator<Item = &'v Value>) -> FxHashSet<Var> {
    let mut found = FxHashSet::default();
    for value in values {
        value.gather_variables(&mut found);
    }
    found.iter().map(stem).collect()
}

impl Evaluator<'_> {
    /// Evaluates a sum in a function's body, whose arguments are `E, vars, k`.
    pub(super) fn without_capture(
        &mut self,
        arguments: &[Formula],
        span: Span,
        sum: impl FnOnce(&mut Self) -> Result<Value>,
    ) -> Result<Value> {
        let names = self.names_apart(arguments, span)?;
        if names.is_empty() {
            return sum(self);
        }
        let result = self.with_renamed_locals(&names, span, sum)?;
        let back = names.into_iter().map(|(old, new)| (new, old)).collect();
        self.renamed(&result, &back, span)
    }

    /// Returns the stems of the variables that are written out in a formula.
    pub(super) fn written_variables(&self, formula: &Formula) -> FxHashSet<Var> {
        let mut found = FxHashSet::default();
        formula.walk(&mut |part| match &part.form {
            Form::Sigma(n) => found.extend([Var::Sigma(*n)]),
            Form::Name(name) if self.lookup(name).is_none() => found.extend([Var::Named(name.clone())]),
            _ => {}
        });
        found
    }

    fn names_apart(&mut self, arguments: &[Formula], span: Span) -> Result<NewNames> {
        let (summand, lists) = arguments.split_at(1);
        let mut shared = self.written_variables(&summand[0]);
        if shared.is_empty() || lists.iter().all(|list| self.written_variables(list).is_empty()) {
            return Ok(NewNames::default());
        }
        let count = self.frame.function.as_ref().map_or(0, |function| function.parameters.len());
        let passed = stems(self.frame.locals.iter().take(count).map(|local| &local.member.value));
        shared.retain(|var| passed.contains(var));
        if shared.is_empty() {
            return Ok(NewNames::default());
        }
        let defined = self.variables_of_names(arguments);
        let mut names = NewNames::default();
        for var in shared.difference(&defined) {
            let mut name = self.printer().plain_name(var) + "′";
            while passed.contains(&Var::named(&name)) {
                name.push('′');
            }
            names.insert(var.clone(), Var::named(&name));
        }
        // A variable that is listed by way of an argument, as in `Vertices(G)`, is renamed with that argument.
        let listed = self.with_renamed_locals(&names, span, |eval| {
            let mut listed = FxHashSet::default();
            for list in lists {
                listed.extend(eval.argument(list)?.variables(eval).unwrap_or_default().iter().map(stem));
            }
            Ok(listed)
        })?;
        names.retain(|var, _| listed.contains(var));
        Ok(names)
    }

    /// Returns the stems of the variables that the defined names in some formulas hold.
    fn variables_of_names(&self, formulas: &[Formula]) -> FxHashSet<Var> {
        let mut values = Vec::new();
        for formula in formulas {
            formula.walk(&mut |part| values.extend(part.as_name().and_then(|name| self.lexicon.value(name))));
        }
        stems(&values)
    }

    fn with_renamed_locals<T>(
        &mut self,
        names: &NewNames,
        span: Span,
        run: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut locals: Vec<Local> = self.frame.locals.clone();
        for local in &mut locals {
            local.member.value = self.renamed(&local.member.value, names, span)?;
        }
        let outer = std::mem::replace(&mut self.frame.locals, locals);
        let result = run(self);
        self.frame.locals = outer;
        result
    }

    fn renamed(&self, value: &Value, names: &NewNames, span: Span) -> Result<Value> {
        let variable = &|var: &Var| match (var, names.get(&stem(var))) {
            (Var::Indexed(indexed), Some(Var::Named(new))) => {
                Var::indexed(new.clone(), indexed.indices.iter().copied())
            }
            (_, new) => new.unwrap_or(var).clone(),
        };
        Renaming { variable, number: &|_| None, budget: self.budget }.value(value).at(span)
    }
}
