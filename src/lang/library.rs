//! Finding the rows of the library by name.

use std::ops::RangeInclusive;

use super::error::{ErrorKind, Result};
use super::evaluation::{Command, Function, FunctionKind, Library};
use super::names::{Object, Scope, Symbolic};
use super::question::InHandout;
use crate::budget::Budget;
use crate::syntax::{Applied, ArgumentShape, Lexeme, NameKind, Span, Syntax, Vocabulary, lexemes};

impl Library {
    pub fn commands(&self) -> impl Iterator<Item = &'static Command> + Clone + use<> {
        self.0.iter().flat_map(|chapter| chapter.commands)
    }

    pub fn functions(&self) -> impl Iterator<Item = &'static Function> + Clone + use<> {
        self.0.iter().flat_map(|chapter| chapter.functions)
    }

    pub fn command(&self, name: &str) -> Option<&'static Command> {
        let name = match name.to_ascii_lowercase().as_str() {
            "q" | "exit" => "quit",
            "h" | "?" | "" => "help",
            _ => name,
        };
        self.commands().find(|command| command.name.eq_ignore_ascii_case(name))
    }

    pub fn function(&self, name: &str) -> Option<&'static Function> {
        self.functions().find(|function| function.name.eq_ignore_ascii_case(name))
    }

    /// The function of a call, if the call has as many arguments as it takes.
    pub fn called(&self, Applied { name, arguments }: &Applied, span: Span) -> Result<&'static Function> {
        let unknown = || ErrorKind::NoSuchFunction(name.text.clone()).at(name.span);
        let function = self.function(&name.text).ok_or_else(unknown)?;
        check_arity(&function.arity, arguments, function.usage, span).map(|()| function)
    }

    pub fn symbolic_name(&self, wanted: Symbolic) -> &'static str {
        let is_it =
            |function: &&Function| matches!(function.kind, FunctionKind::Symbolic(own) if own == wanted);
        self.functions().find(is_it).map_or("", |function| function.name)
    }

    /// The symbolic function of that name, if it takes that many arguments.
    pub fn symbolic(&self, name: &str, arguments: usize) -> Option<Symbolic> {
        match self.function(name).filter(|function| function.arity.contains(&arguments))?.kind {
            FunctionKind::Symbolic(symbolic) => Some(symbolic),
            _ => None,
        }
    }

    /// Whether a statement is prose for the reader, and so is shown only as its text.
    pub fn is_note(&self, input: &str) -> bool {
        self.command_in(input).is_some_and(|row| matches!(row.in_handout, InHandout::Note))
    }

    /// Whether a lesson shows what a statement says, and not the statement.
    pub fn is_shown_without_input(&self, input: &str) -> bool {
        self.command_in(input)
            .is_some_and(|row| matches!(row.in_handout, InHandout::Note | InHandout::Exercise))
    }

    /// The command that a statement starts with.
    pub fn command_in(&self, input: &str) -> Option<&'static Command> {
        let (Lexeme::Command, name) = lexemes(input, 0).next()? else { return None };
        self.command(&input[name.start + 1..name.end])
    }

    pub fn with<'a>(&'static self, scope: &'a Scope) -> Lexicon<'a> {
        Lexicon { library: self, scope }
    }
}

pub fn check_arity(
    arity: &RangeInclusive<usize>,
    arguments: &[Syntax],
    usage: &'static str,
    span: Span,
) -> Result<()> {
    match arguments.get(*arity.end()) {
        Some(extra) => {
            Err(ErrorKind::Usage { problem: "this is one argument too many", usage }.at(extra.span))
        }
        None if arguments.len() < *arity.start() => {
            Err(ErrorKind::Usage { problem: "an argument is missing", usage }.at(span))
        }
        None => Ok(()),
    }
}

/// Every word that has a meaning: the library's and the user's.
#[derive(Clone, Copy)]
pub struct Lexicon<'a> {
    pub library: &'static Library,
    pub scope: &'a Scope,
}

impl Lexicon<'_> {
    pub fn kind_of(&self, name: &str, budget: &Budget) -> NameKind {
        match self.scope.object(name, budget) {
            Some(Object::Set(_)) => NameKind::Set,
            Some(Object::Expr(_) | Object::Text(_) | Object::Edges(_)) => NameKind::Expression,
            Some(Object::Function) => NameKind::Function,
            None if self.is_defined(name) => NameKind::Expression,
            Some(Object::Variable(_) | Object::Variables(_)) | None => NameKind::Variable,
        }
    }
}

impl Vocabulary for Lexicon<'_> {
    fn is_defined(&self, name: &str) -> bool {
        self.scope.get(name).is_some()
    }

    fn is_own_function(&self, name: &str) -> bool {
        self.scope.function(name).is_some()
    }

    fn is_scale(&self, name: &str) -> bool {
        self.scope.is_scale(name)
    }

    fn is_polynomial(&self, name: &str) -> bool {
        let Some(Object::Expr(expr)) = self.scope.object(name, &Budget::unlimited()) else { return false };
        expr.as_poly().is_some_and(|poly| poly.holds_k() && poly.as_symbol().is_none())
    }

    fn function(&self, name: &str) -> Option<&'static str> {
        self.library.function(name).map(|function| function.name)
    }

    fn shape(&self, command: &str) -> ArgumentShape {
        self.library.command(command).map_or(ArgumentShape::Text, |command| command.shape)
    }
}
