//! The functions. One table drives calling, help, completion and the reference page.

mod algebra;
mod graphs;
mod table;

use std::ops::RangeInclusive;

pub use table::FUNCTIONS;

use super::Evaluation;
use super::error::{Fault, Result};
use super::names::{Computed, Symbolic};
use super::solutions::HowMany;
use crate::syntax::{Applied, Span, Syntax};

pub(super) const MANY: usize = usize::MAX;

pub struct Function {
    pub name: &'static str,
    pub usage: &'static str,
    pub about: &'static str,
    /// A script that runs by itself.
    pub example: &'static str,
    arity: RangeInclusive<usize>,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Symbolic(Symbolic),
    /// Is given as many arguments as its arity allows.
    Computes(fn(&mut Evaluation, &[Syntax], Span) -> Result<Computed>),
    Solves(HowMany),
}

pub(super) fn find(name: &str) -> Option<&'static Function> {
    FUNCTIONS.iter().find(|function| function.name.eq_ignore_ascii_case(name))
}

pub(super) fn called(Applied { name, arguments }: &Applied, span: Span) -> Result<&'static Function> {
    let function = find(&name.text).ok_or_else(|| Fault::NoSuchFunction(name.text.clone()).at(name.span))?;
    check_arity(&function.arity, arguments, function.usage, span).map(|()| function)
}

pub(super) fn check_arity(
    arity: &RangeInclusive<usize>,
    arguments: &[Syntax],
    usage: &'static str,
    span: Span,
) -> Result<()> {
    match arguments.get(*arity.end()) {
        Some(extra) => Err(Fault::Usage { problem: "this is one argument too many", usage }.at(extra.span)),
        None if arguments.len() < *arity.start() => {
            Err(Fault::Usage { problem: "an argument is missing", usage }.at(span))
        }
        None => Ok(()),
    }
}

impl Symbolic {
    pub fn name(self) -> &'static str {
        let is_it =
            |function: &&Function| matches!(function.kind, Kind::Symbolic(symbolic) if symbolic == self);
        FUNCTIONS.iter().find(is_it).map_or("", |function| function.name)
    }

    /// The function of that name, if it takes that many arguments.
    pub fn named(name: &str, arguments: usize) -> Option<Self> {
        match find(name).filter(|function| function.arity.contains(&arguments))?.kind {
            Kind::Symbolic(symbolic) => Some(symbolic),
            _ => None,
        }
    }
}
