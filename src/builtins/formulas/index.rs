//! Finds the name that stands for a whole number, and works a formula out at one value of it after another.

use std::collections::BTreeSet;

use crate::algebra::MathError;
use crate::budget::{Budget, Stop};
use crate::lang::{Argument, ErrorKind, EvalError, Evaluator, Formula, InProof, Local, Name, Result, Value};
use crate::syntax::{Call, Form, Syntax};

/// A formula may be undefined up to this n, as `Cycle(n)` is up to 2.
pub const LAST_START: u64 = 24;

/// This is a formula in a general n.
pub struct General {
    pub index: Name,
    pub formula: Formula,
}

impl General {
    pub fn holds_index(&self) -> bool {
        self.formula.any(|part| matches!(&part.form, Form::Local(name) if *name == self.index))
    }

    /// Works it out at n within a budget, and has `convert` make of the value what is wanted.
    pub fn at<T>(
        &self,
        n: u64,
        eval: &mut Evaluator,
        budget: &Budget,
        convert: impl FnOnce(&mut Evaluator, &Argument) -> Result<T>,
    ) -> Result<T> {
        let local = Local { name: self.index.clone(), member: Value::integer(n).into() };
        let (result, warnings) = Evaluator::scoped(
            eval.library,
            eval.state,
            eval.source,
            eval.span,
            budget,
            eval.world,
            |inner| {
                let result = inner.with_locals(None, vec![local], |inner| {
                    let value = inner.argument(&self.formula)?;
                    convert(inner, &value)
                });
                (result, std::mem::take(&mut inner.warnings))
            },
        );
        // What surprises only at the first few n, as a loop in a ring of one, is part of a general formula.
        for (warning, span) in warnings.into_iter().filter(|_| n > 4) {
            eval.warn(warning, span);
        }
        result.map_err(|error| {
            match is_undefined_at(&error)
                && !matches!(*error.kind, ErrorKind::Undefined(_) | ErrorKind::UndefinedNumber(_))
            {
                true => error.given(|| format!("{} = {n}", self.index)),
                false => error,
            }
        })
    }
}

/// Tells whether an error says that a formula has no value, and not that the work was stopped or is too large.
pub fn is_undefined_at(error: &EvalError) -> bool {
    !matches!(*error.kind, ErrorKind::Math(MathError::Stopped(_) | MathError::TooLarge(_)))
}

/// Returns the earlier error if the latest says the same, so that a fault that lasts is told at its first n.
pub fn lasting(earlier: Option<EvalError>, latest: EvalError) -> EvalError {
    earlier.filter(|earlier| earlier.kind.to_string() == latest.kind.to_string()).unwrap_or(latest)
}

/// Tells whether an error says that a term is beyond reach.
pub fn is_beyond_reach(error: &EvalError) -> bool {
    matches!(
        *error.kind,
        ErrorKind::Math(MathError::Stopped(Stop::OutOfSteps | Stop::OutOfMemory(_)) | MathError::TooLarge(_))
    )
}

/// Returns the names in an expression that are not defined, those that are called as in `n(n + 1)` too.
pub fn undefined_names(eval: &Evaluator, written: &Syntax) -> BTreeSet<Name> {
    let mut names = BTreeSet::new();
    let mut bases = Vec::new();
    written.visit(&mut |part| match &part.form {
        Form::Indexed(base, _) => bases.push(base.span),
        Form::Name(name) if !bases.contains(&part.span) => drop(names.insert(name.clone())),
        Form::Call(Call::Function(applied)) if applied.name.text.chars().count() == 1 => {
            names.insert(applied.name.text.clone());
        }
        _ => {}
    });
    names.retain(|name| eval.scope.get(name).is_none());
    names
}

/// Returns n, or else m, if it is among the undefined names.
pub fn usual_index(eval: &Evaluator, written: &Syntax) -> Option<Name> {
    let names = undefined_names(eval, written);
    ["n", "m"].into_iter().find_map(|usual| names.get(usual).cloned())
}

/// Returns the undefined names that stand where only a whole number can: in an exponent, a range or a size.
pub fn sizes_in(eval: &Evaluator, written: &Syntax) -> BTreeSet<Name> {
    let mut numbers: Vec<&Syntax> = Vec::new();
    let is_variable = |end: &Syntax| matches!(end.form, Form::Name(_) | Form::Sigma(_) | Form::Indexed(..));
    written.visit(&mut |part| match &part.form {
        Form::Power(pair) => numbers.push(&pair[1]),
        Form::Factorial(number) => numbers.push(number),
        Form::Range(ends) if !ends.iter().all(is_variable) => numbers.extend(&ends[..]),
        Form::Call(Call::Function(applied)) if let Ok(Some((function, arguments))) = eval.as_call(part) => {
            match function.in_proof {
                InProof::Path | InProof::Cycle | InProof::Wheel | InProof::Grid | InProof::Bipartite => {
                    numbers.extend(arguments)
                }
                InProof::OfDegree => numbers.extend(applied.arguments.last()),
                _ => {}
            }
        }
        _ => {}
    });
    let mut names = BTreeSet::new();
    while let Some(number) = numbers.pop() {
        match &number.form {
            Form::Name(name) if eval.scope.get(name).is_none() => drop(names.insert(name.clone())),
            Form::Sum(_) | Form::Product(_) | Form::Quotient(_) | Form::Power(_) => {
                number.for_each_part(|part| numbers.push(part))
            }
            _ => {}
        }
    }
    names
}
