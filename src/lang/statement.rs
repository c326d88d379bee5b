//! Runs one statement: a definition, an expression, `Print`, `Values`, `Symbols` or a command.

use super::describe::Describer;
use super::errors::{ErrorKind, Result};
use super::evaluator::{Evaluator, Library};
use super::request::{Done, Nowhere, World};
use super::scope::{Formula, State};
use super::value::Name;
use crate::algebra::MathError;
use crate::budget::{Budget, Stop};
use crate::document::Diagnostic;
use crate::notation::excerpt;
use crate::syntax::{self, Clause, Form, Source, Span, Statement, Syntax, SyntaxErrorKind};

/// A failure is the error of a statement, with the limit that stopped it if one did.
pub struct Failure {
    pub diagnostic: Box<Diagnostic>,
    pub stop: Option<Stop>,
}

/// Returns the warnings too, which are worth showing even when the statement fails.
pub fn evaluate(
    library: &'static Library,
    clause: &Clause,
    source: &Source,
    state: &State,
    budget: &Budget,
    world: &mut dyn World,
) -> (Vec<Diagnostic>, std::result::Result<Done, Failure>) {
    Evaluator::scoped(library, state, source, clause.span, budget, world, |eval| {
        let ran = eval.clause(clause);
        let warnings =
            eval.warnings.iter().map(|(warning, span)| warning.diagnostic(source, *span)).collect();
        (warnings, ran)
    })
}

/// Defines a name by a formula of values alone, and returns the warnings too. `input` is the statement that stands for
/// this in the history, and it ends in `written`, the text of the formula.
pub fn bind(
    library: &'static Library,
    name: &Name,
    body: Formula,
    input: &str,
    written: &str,
    state: &State,
    budget: &Budget,
) -> std::result::Result<(Vec<Diagnostic>, Done), Diagnostic> {
    let mut source = Source::default();
    source.push(input);
    let end = source.text().len();
    let start = end.saturating_sub(written.len());
    Evaluator::scoped(library, state, &source, Span { start: 0, end }, budget, &mut Nowhere, |eval| {
        // Nobody typed the statement, so no place in it is shown.
        let unplaced = |said| Diagnostic { labels: Vec::new(), ..said };
        let defined = eval.define_as(name, body, Span { start, end });
        defined.map_err(|error| unplaced(error.diagnostic(&source, *eval.lexicon)))?;
        let warnings =
            eval.warnings.iter().map(|(warning, span)| unplaced(warning.diagnostic(&source, *span)));
        Ok((warnings.collect(), std::mem::take(&mut eval.done)))
    })
}

impl Evaluator<'_> {
    fn clause(&mut self, clause: &Clause) -> std::result::Result<Done, Failure> {
        let text = self.source.text();
        let statement = syntax::parse(clause, text, self.lexicon, self.budget).map_err(|error| {
            let stop = if let SyntaxErrorKind::Math(MathError::Stopped(stop)) = &*error.fault {
                Some(stop.clone())
            } else {
                None
            };
            self.failure(clause, error.diagnostic(self.source), stop)
        })?;
        let comment = clause.comment_text(text);
        let describer = Describer { lexicon: self.lexicon, text, span: clause.span, budget: self.budget };
        let facts = describer.facts(&statement, comment.or(self.state.caption.as_deref()));
        self.check_prose(&statement, clause.comment);
        self.statement(statement, comment).map_err(|error| {
            let stop = if let ErrorKind::Math(MathError::Stopped(stop)) = &*error.kind {
                Some(stop.clone())
            } else {
                None
            };
            self.failure(clause, error.diagnostic(self.source, *self.lexicon), stop)
        })?;
        Ok(Done { facts, ..std::mem::take(&mut self.done) })
    }

    fn failure(&self, clause: &Clause, error: Diagnostic, stop: Option<Stop>) -> Failure {
        let stop = stop.or(self.budget.check().err());
        Failure { diagnostic: Box::new(Diagnostic { note: self.fate_of_name(clause), ..error }), stop }
    }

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
