//! Runs one statement against the names in force. It changes nothing and does no I/O: what the
//! statement wants done comes back as [`Done`].

mod commands;
mod error;
mod functions;
mod lint;
mod names;
mod picture;
mod problem;
mod sheet;
mod show;
mod slips;
mod solutions;
mod statement;

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;

#[cfg(test)]
pub use commands::topics;
pub use commands::{COMMANDS, Command, Export, Handout, find as find_command, heading, topic_names};
pub use functions::FUNCTIONS;
pub use names::{
    Bound, Change, Clue, Computed, Declaration, Definition, Effect, Formula, Meaning, Name, Object,
    Presentation, Scope, State, Symbolic,
};
pub use statement::evaluate;

use crate::budget::Budget;
use crate::notation::Printer;
use crate::outcome::{Outcome, Solutions};
use crate::syntax::{ArgumentShape, Source, Span, Vocabulary};
use error::Warning;

/// The stack that an expression nested to the limit can need, with room to spare in a debug build.
pub const STACK_NEEDED: usize = 16 << 20;

/// What a statement may ask of its surroundings while it runs.
pub trait World {
    fn read(&mut self, path: &str) -> io::Result<Arc<[u8]>>;
    /// Shows one part of a listing that is too long to hold.
    fn stream(&mut self, part: Solutions) -> ControlFlow<()>;
    /// Whether a person is at the prompt, who would like to be told more than a script would.
    fn is_interactive(&self) -> bool;
}

/// What a statement that succeeded has to show and wants changed.
#[derive(Default)]
pub struct Done {
    pub outcomes: Vec<Outcome>,
    pub effect: Option<Effect>,
    /// What a new definition was found to mean.
    pub meaning: Option<(Name, Meaning)>,
    pub result: Option<Arc<Computed>>,
    pub caption: Option<Arc<str>>,
    pub request: Option<(Request, Span)>,
}

/// A command that concerns the session as a whole.
pub enum Request {
    Export(Arc<str>, Box<Export>),
    History(Option<usize>),
    Save(Arc<str>),
    Load(Arc<str>),
    Run(Arc<str>),
    Replay(Arc<str>),
    /// The next part of shortened output, or all of it.
    More {
        all: bool,
    },
    Tutorial,
    Quit,
}

struct Evaluation<'a> {
    state: &'a State,
    scope: &'a Scope,
    source: &'a Source,
    /// The whole statement.
    span: Span,
    budget: &'a Budget,
    world: &'a mut dyn World,
    warnings: Vec<(Warning, Span)>,
    done: Done,
}

impl<'a> Evaluation<'a> {
    fn printer(&self) -> Printer<'a> {
        Printer { naming: self.scope, budget: self.budget }
    }

    fn text(&self, span: Span) -> &'a str {
        &self.source.text()[span.range()]
    }

    fn say(&mut self, outcome: Outcome) {
        self.done.outcomes.push(outcome);
    }

    fn warn(&mut self, warning: Warning, span: Span) {
        if self.warnings.iter().all(|(earlier, _)| *earlier != warning) {
            self.warnings.push((warning, span));
        }
    }

    fn change(&mut self, names: Vec<(Name, Option<Arc<Definition>>)>, declaration: Option<Declaration>) {
        self.done.effect =
            Some(Effect::Change(Change { label: self.text(self.span).into(), names, declaration }));
    }
}

impl Vocabulary for Scope {
    fn is_defined(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    fn function(&self, name: &str) -> Option<&'static str> {
        functions::find(name).map(|function| function.name)
    }

    fn shape(&self, command: &str) -> ArgumentShape {
        commands::find(command).map_or(ArgumentShape::Text, |command| command.shape)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::names::Lowering;
    use super::*;
    use crate::algebra::Domain;
    use crate::algebra::testing::{assert_same_function, expressions, seeded};
    use crate::notation::Bare;
    use crate::session::Session;
    use crate::session::testing::run;

    proptest! {
        #![proptest_config(seeded(200))]
        #[test]
        fn what_is_printed_reads_back_with_the_same_value(expr in expressions(true)) {
            let budget = Budget::unlimited();
            let text = Printer { naming: &Bare, budget: &budget }.expr(&expr).unwrap();
            let mut session = Session::default();
            prop_assert!(!run(&mut session, &format!("E = {text}")).contains("error"), "{}", text);
            let body = &session.scope().get("E").unwrap().body;
            let read = Lowering::new(session.scope(), &budget).expr(body).unwrap();
            assert_same_function(&read, &expr, &Domain::up_to(3));
        }
    }
}
