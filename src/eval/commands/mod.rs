//! The commands. One table drives dispatch, help, completion and the reference page.

mod counting;
mod derive;
mod explain;
mod export;
mod generate;
mod help;
mod names;
mod session;
mod table;
mod workshop;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use export::{Export, Handout, heading};
pub use help::topic_names;
#[cfg(test)]
pub use help::topics;
pub use table::COMMANDS;

use super::Evaluation;
use super::error::{Fault, Result};
use super::functions::check_arity;
use super::problem::Problem;
use crate::syntax::{Argument, ArgumentShape, Form, Spanned, Syntax};

pub struct Command {
    pub name: &'static str,
    pub usage: &'static str,
    pub about: &'static str,
    /// A script that runs by itself.
    pub example: &'static str,
    pub group: &'static str,
    pub shape: ArgumentShape,
    /// Each option's name, and the words that it can be set to, if it takes words.
    pub options: &'static [(&'static str, &'static [&'static str])],
    arity: RangeInclusive<usize>,
    /// Is given as many arguments as its arity allows.
    run: fn(&mut Evaluation, &Invocation) -> Result<()>,
}

struct Invocation {
    command: &'static Command,
    arguments: Vec<Syntax>,
    options: Vec<(&'static str, Syntax)>,
}

pub fn find(name: &str) -> Option<&'static Command> {
    let name = match name.to_ascii_lowercase().as_str() {
        "q" | "exit" => "quit",
        "h" | "?" | "" => "help",
        _ => name,
    };
    COMMANDS.iter().find(|command| command.name.eq_ignore_ascii_case(name))
}

impl Evaluation<'_> {
    pub(super) fn command(&mut self, name: &Spanned, given: Vec<Argument>) -> Result<()> {
        let command =
            find(&name.text).ok_or_else(|| Fault::NoSuchCommand(name.text.clone()).at(name.span))?;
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
                Some(_) => return Err(Fault::Repeated(option.text.to_string()).at(option.span)),
                None => return Err(Fault::NoSuchOption(option.text, command.usage).at(option.span)),
            }
        }
        check_arity(&command.arity, &invocation.arguments, command.usage, self.span)?;
        (command.run)(self, &invocation)
    }

    /// `E, vars, k`, where the last two may also be given as options.
    fn posed(&mut self, invocation: &Invocation) -> Result<Problem> {
        let options = ["vars", "k"].into_iter().filter_map(|name| invocation.option(name));
        let rest: Vec<Syntax> = invocation.arguments[1..].iter().chain(options).cloned().collect();
        let problem = self.problem(&invocation.arguments[0], &rest)?;
        self.check_clues(&problem.formula, &problem.expr, |clue| clue.name.is_some());
        Ok(problem)
    }

    /// An option that is a number or `all`.
    fn amount(&mut self, invocation: &Invocation, option: &'static str, least: u64) -> Result<Option<usize>> {
        let amount = |value: &Syntax| match &value.form {
            Form::Name(word) if word.eq_ignore_ascii_case("all") => Ok(usize::MAX),
            _ => self.size(value, option, least),
        };
        invocation.option(option).map(amount).transpose()
    }
}

impl Invocation {
    fn option(&self, name: &str) -> Option<&Syntax> {
        self.options.iter().find(|(option, _)| *option == name).map(|(_, value)| value)
    }

    /// An option that is one of the words that the table lists for it.
    fn word(&self, option: &'static str) -> Result<Option<&'static str>> {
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
            .ok_or_else(|| Fault::BadOption(option, words.join(" or ")).at(value.span))
    }

    /// The first argument, for a command that takes a file's name or plain text.
    fn text(&self) -> Option<Arc<str>> {
        match &self.arguments.first()?.form {
            Form::Text(text) => Some(text.clone()),
            _ => None,
        }
    }
}
