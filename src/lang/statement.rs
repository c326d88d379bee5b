//! Runs one statement: a definition, an expression, `Print`, `Values`, `Symbols` or a command.

use super::errors::Result;
use super::evaluator::{Evaluator, Library};
use super::request::{Done, World};
use super::scope::State;
use crate::budget::Budget;
use crate::document::Diagnostic;
use crate::notation::excerpt;
use crate::syntax::{self, Clause, Form, Source, Statement, Syntax};

/// Returns the warnings too, which are worth showing even when the statement fails.
pub fn evaluate(
    library: &'static Library,
    clause: &Clause,
    source: &Source,
    state: &State,
    budget: &Budget,
    world: &mut dyn World,
) -> (Vec<Diagnostic>, std::result::Result<Done, Diagnostic>) {
    Evaluator::scoped(library, state, source, clause.span, budget, world, |eval| {
        let ran = match syntax::parse(clause, source.text(), eval.lexicon, budget) {
            Ok(statement) => eval
                .statement(statement, clause.comment_text(source.text()))
                .map_err(|error| error.diagnostic(source, *eval.lexicon)),
            Err(error) => Err(error.diagnostic(source)),
        };
        let warnings =
            eval.warnings.iter().map(|(warning, span)| warning.diagnostic(source, *span)).collect();
        let done = match ran {
            Ok(()) => Ok(std::mem::take(&mut eval.done)),
            Err(error) => Err(Diagnostic { note: eval.fate_of_name(clause), ..error }),
        };
        (warnings, done)
    })
}

impl Evaluator<'_> {
    fn statement(&mut self, statement: Statement, comment: Option<&str>) -> Result<()> {
        match statement {
            Statement::Define(name, body) => self.define(&name, &body, comment),
            Statement::Function(name, parameters, body) => {
                self.define_function(&name, &parameters, &body, comment)
            }
            Statement::Show(Syntax { form: Form::Text(text), .. }) => {
                self.done.caption = Some(text);
                Ok(())
            }
            Statement::Show(shown) => self.show(&shown),
            Statement::Print(items) => self.print(&items),
            Statement::Values(items) => self.declare_values(&items),
            Statement::Symbols(items) => self.declare_symbols(&items),
            Statement::Command(name, arguments) => self.command(&name, arguments),
        }
    }

    /// Says what became of the name that a failed statement was to define.
    fn fate_of_name(&self, clause: &Clause) -> Option<String> {
        let name = self.text(clause.defines()?);
        let fate = if self.scope.get(name).is_some() { "left as it was" } else { "not defined" };
        Some(format!("{} was {fate}.", excerpt(name)))
    }
}
