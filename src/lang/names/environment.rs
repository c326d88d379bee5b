//! What the bound names stand for, and who computes while they do.

use std::sync::Arc;

use super::{Computed, Lambda, Name, Object};
use crate::algebra::Var;
use crate::budget::Budget;
use crate::document::{Math, Printer};
use crate::lang::error::Result;
use crate::notation::{excerpt, quote_if_needed};
use crate::syntax::{Applied, Span};

/// An error lists no more bound names than this, and no value with more parts.
const MOST_DESCRIBED: usize = 8;

/// The value of a bound name.
#[derive(Debug, Clone)]
pub struct Local {
    pub object: Object,
    /// Variables of an expression that may not be written in it, such as a graph's lone vertices.
    pub unwritten: Vec<Var>,
    /// How a table shows it, if not by its value.
    pub label: Option<Label>,
}

#[derive(Debug, Clone)]
pub enum Label {
    /// As it was typed there.
    Typed(Span),
    Given(Math),
}

impl From<Object> for Local {
    fn from(object: Object) -> Self {
        Self { object, unwritten: Vec::new(), label: None }
    }
}

#[derive(Clone, Default)]
pub struct Environment<'a> {
    pub(super) bindings: Bindings,
    /// The function whose body is being read.
    pub function: Option<&'a Lambda>,
    /// How many calls deep that is.
    pub(super) depth: usize,
}

/// The latest first.
#[derive(Clone, Default)]
pub struct Bindings(Option<Arc<(Name, Local, Bindings)>>);

impl Bindings {
    pub fn with(self, name: &Name, local: Local) -> Self {
        Self(Some(Arc::new((name.clone(), local, self))))
    }

    fn iter(&self) -> impl Iterator<Item = (&Name, &Local)> {
        std::iter::successors(self.0.as_deref(), |(.., outer)| outer.0.as_deref())
            .map(|(name, local, _)| (name, local))
    }
}

impl Environment<'_> {
    pub fn is_empty(&self) -> bool {
        self.bindings.0.is_none()
    }

    pub fn get(&self, wanted: &str) -> Option<&Local> {
        self.locals().find(|(name, _)| ***name == *wanted).map(|(_, local)| local)
    }

    /// The latest first.
    pub fn locals(&self) -> impl Iterator<Item = (&Name, &Local)> {
        self.bindings.iter()
    }

    pub fn with(&self, bindings: Bindings) -> Self {
        Self { bindings, ..*self }
    }

    /// As in `i = 3, j = 4`, for an error.
    pub fn describe(&self, printer: Printer) -> String {
        let describe = |(name, local): (&Name, &Local)| {
            let value = match (&local.label, &local.object) {
                (Some(Label::Given(math)), _) => math.clone(),
                (_, Object::Variable(var)) => printer.variable(var),
                (_, Object::Expr(expr)) if expr.size() as usize <= MOST_DESCRIBED => {
                    printer.math(expr).ok()?
                }
                _ => return None,
            };
            Some(format!("{} = {}", quote_if_needed(name), excerpt(&value.text())))
        };
        let mut described: Vec<_> = self.locals().filter_map(describe).take(MOST_DESCRIBED).collect();
        described.reverse();
        described.join(", ")
    }
}

/// Runs the calls that were postponed.
pub trait Computer {
    fn compute(&mut self, call: &Applied, span: Span, environment: &Environment) -> Result<Arc<Computed>>;
    /// `None` where the function gives an expression.
    fn range(
        &mut self,
        call: &Applied,
        span: Span,
        environment: &Environment,
    ) -> Result<Option<Box<dyn Range>>>;
}

/// Values that are made one at a time, since there may be too many to hold.
pub trait Range {
    fn next(&mut self, budget: &Budget) -> Result<Option<Local>>;
}
