//! One statement while it runs, and the rows of the library that it calls.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::error::Result;
use super::names::{
    Change, Computed, Declaration, Definition, Effect, Environment, Name, Range, Scope, State, Symbolic,
};
use super::question::{InHandout, Wording};
use super::request::{Done, World};
use super::warning::Warning;
use crate::budget::Budget;
use crate::document::{Outcome, Printer};
use crate::syntax::{ArgumentShape, Source, Span, Syntax};

/// An arity with no upper end.
pub const MANY: usize = usize::MAX;

pub struct Evaluation<'a> {
    pub library: &'static Library,
    pub state: &'a State,
    pub scope: &'a Scope,
    pub environment: Environment<'a>,
    pub source: &'a Source,
    /// The whole statement, or the call where that was postponed.
    pub span: Span,
    pub budget: &'a Budget,
    pub world: &'a mut dyn World,
    pub warnings: Vec<(Warning, Span)>,
    pub done: Done,
}

/// The commands and functions. One row of it drives dispatch, help, completion, the reference and handouts.
pub struct Library(pub &'static [Chapter]);

/// The rows on one subject.
pub struct Chapter {
    pub title: &'static str,
    pub commands: &'static [Command],
    pub functions: &'static [Function],
}

pub struct Command {
    pub name: &'static str,
    pub usage: &'static str,
    pub about: &'static str,
    /// A script that runs by itself.
    pub example: &'static str,
    pub shape: ArgumentShape,
    /// Each option's name, and the words that it can be set to, if it takes words.
    pub options: &'static [(&'static str, &'static [&'static str])],
    pub arity: RangeInclusive<usize>,
    pub in_handout: InHandout,
    /// It is given as many arguments as the arity allows.
    pub run: fn(&mut Evaluation, &Invocation) -> Result<()>,
}

/// A command with its arguments.
pub struct Invocation {
    pub command: &'static Command,
    pub arguments: Vec<Syntax>,
    pub options: Vec<(&'static str, Syntax)>,
}

pub struct Function {
    pub name: &'static str,
    pub usage: &'static str,
    pub about: &'static str,
    /// A script that runs by itself.
    pub example: &'static str,
    pub arity: RangeInclusive<usize>,
    /// Without it, a handout asks for the call to be worked out.
    pub wording: Option<Wording>,
    pub kind: FunctionKind,
}

/// The code of a function. It is given as many arguments as the arity allows, and the place of the whole call.
pub type Body<T> = fn(&mut Evaluation, &[Syntax], Span) -> Result<T>;

#[derive(Clone, Copy)]
pub enum FunctionKind {
    Symbolic(Symbolic),
    Computes(Body<Computed>),
    /// As a statement by itself it shows more than its value.
    Shows {
        alone: Body<()>,
        within: Body<Computed>,
    },
    /// It stands only as the range of a binder.
    Range(Body<Box<dyn Range>>),
    /// Its argument is the name of a variable, whatever that name is defined as.
    Quotes,
}

impl<'a> Evaluation<'a> {
    pub fn new(
        library: &'static Library,
        state: &'a State,
        source: &'a Source,
        span: Span,
        budget: &'a Budget,
        world: &'a mut dyn World,
    ) -> Self {
        let (scope, warnings, done) = (state.scope(), Vec::new(), Done::default());
        Self {
            library,
            state,
            scope,
            environment: Environment::default(),
            source,
            span,
            budget,
            world,
            warnings,
            done,
        }
    }

    pub fn printer(&self) -> Printer<'a> {
        Printer { naming: self.scope, budget: self.budget }
    }

    pub fn text(&self, span: Span) -> &'a str {
        &self.source.text()[span.range()]
    }

    pub fn say(&mut self, outcome: Outcome) {
        self.done.outcomes.push(outcome);
    }

    pub fn warn(&mut self, warning: Warning, span: Span) {
        if self.warnings.iter().all(|(earlier, _)| *earlier != warning) {
            self.warnings.push((warning, span));
        }
    }

    pub fn change(&mut self, names: Vec<(Name, Option<Arc<Definition>>)>, declaration: Option<Declaration>) {
        self.done.effect =
            Some(Effect::Change(Change { label: self.text(self.span).into(), names, declaration }));
    }
}
