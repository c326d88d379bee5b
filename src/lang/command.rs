//! Running a command, and reading its options.

use std::sync::Arc;

use super::errors::{ErrorKind, Result};
use super::eval::Problem;
use super::evaluator::{Evaluator, Invocation};
use super::library::check_arity;
use crate::syntax::{Argument, Form, Spanned, Syntax};

impl Evaluator<'_> {
    pub fn command(&mut self, name: &Spanned, given: Vec<Argument>) -> Result<()> {
        let command = self
            .library
            .command(&name.text)
            .ok_or_else(|| ErrorKind::NoSuchCommand(name.text.clone()).at(name.span))?;
        let mut invocation = Invocation { command, arguments: Vec::new(), options: Vec::new() };
        for Argument { option, value } in given {
            let Some(option) = option else {
                invocation.arguments.push(value);
                continue;
            };
            match command.options.iter().find(|(known, _)| known.eq_ignore_ascii_case(&option.text)) {
                Some((known, _)) if invocation.option(known).is_none() => {
                    invocation.options.push((known, value))
                }
                Some(_) => return Err(ErrorKind::Repeated(option.text.to_string()).at(option.span)),
                None => return Err(ErrorKind::NoSuchOption(option.text, command.usage).at(option.span)),
            }
        }
        check_arity(&command.arity, &invocation.arguments, command.usage, self.span)?;
        (command.run)(self, &invocation)
    }

    /// Reads `E, vars, k`, where the last two may also be given as options.
    pub fn posed(&mut self, invocation: &Invocation) -> Result<Problem> {
        let options = ["vars", "k"].into_iter().filter_map(|name| invocation.option(name));
        let rest: Vec<Syntax> = invocation.arguments[1..].iter().chain(options).cloned().collect();
        self.problem(&invocation.arguments[0], &rest)
    }

    /// Reads an option that is a number or `all`.
    pub fn amount(
        &mut self,
        invocation: &Invocation,
        option: &'static str,
        least: u64,
    ) -> Result<Option<usize>> {
        let amount = |value: &Syntax| match &value.form {
            Form::Name(word) if word.eq_ignore_ascii_case("all") => Ok(usize::MAX),
            _ => self.read(value, |amount, eval| amount.size(eval, option, least)),
        };
        invocation.option(option).map(amount).transpose()
    }
}

impl Invocation {
    pub fn option(&self, name: &str) -> Option<&Syntax> {
        self.options.iter().find(|(option, _)| *option == name).map(|(_, value)| value)
    }

    /// Reads an option that is one of the words that the table lists for it.
    pub fn word(&self, option: &'static str) -> Result<Option<&'static str>> {
        let Some(value) = self.option(option) else { return Ok(None) };
        let words =
            self.command.options.iter().find(|(name, _)| *name == option).map_or(&[][..], |(_, words)| words);
        let found = match &value.form {
            Form::Name(given) | Form::Text(given) => {
                words.iter().find(|word| word.eq_ignore_ascii_case(given))
            }
            _ => None,
        };
        found
            .map(|word| Some(*word))
            .ok_or_else(|| ErrorKind::BadOption(option, words.join(" or ")).at(value.span))
    }

    /// Returns the first argument of a command that takes a file's name or plain text.
    pub fn text(&self) -> Option<Arc<str>> {
        match &self.arguments.first()?.form {
            Form::Text(text) => Some(text.clone()),
            _ => None,
        }
    }
}
