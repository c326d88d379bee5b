//! Finds the rows of the library.

use std::ops::RangeInclusive;

use super::errors::{ErrorKind, Result};
use super::evaluator::{Command, Function, Lexicon, Library};
use super::scope::{FunctionId, Scope};
use crate::syntax::{Lexeme, Span, Syntax, lexemes};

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
        self.function_id(name).map(|id| self.row(id))
    }

    pub fn function_id(&self, name: &str) -> Option<FunctionId> {
        self.0.iter().enumerate().find_map(|(chapter, rows)| {
            let row = rows.functions.iter().position(|function| function.name.eq_ignore_ascii_case(name))?;
            Some(FunctionId { chapter, row })
        })
    }

    pub fn row(&self, id: FunctionId) -> &'static Function {
        &self.0[id.chapter].functions[id.row]
    }

    /// Returns the command that a statement starts with.
    pub fn command_in(&self, input: &str) -> Option<&'static Command> {
        let (Lexeme::Command, name) = lexemes(input, 0).next()? else { return None };
        self.command(&input[name.start + 1..name.end])
    }

    pub fn with<'a>(&'static self, scope: &'a Scope) -> Lexicon<'a> {
        Lexicon { library: self, scope, budget: None }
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
