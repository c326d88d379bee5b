//! The prompt.

mod pager;
mod stepper;

pub use stepper::step_through;

use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Editor, Helper, completion::Completer, highlight::Highlighter, hint::Hinter};

use crate::console::Console;
use crate::eval::Scope;
use crate::outcome::Diagnostic;
use crate::session::{Script, Session, Status};
use crate::syntax::Reader;

struct Assistant;

impl Helper for Assistant {}
impl Highlighter for Assistant {}
impl Completer for Assistant {
    type Candidate = String;
}
impl Hinter for Assistant {
    type Hint = String;
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let mut reader = Reader::default();
        reader.push(context.input());
        reader.push("\n");
        while reader.next(&Scope::default()).is_some() {}
        Ok(if reader.is_unfinished() { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

pub fn prompt(session: &mut Session, console: &mut Console) -> Result<(), Diagnostic> {
    converse(session, console, "ekd> ")
}

pub fn converse(session: &mut Session, console: &mut Console, label: &str) -> Result<(), Diagnostic> {
    let broken = |error: ReadlineError| Diagnostic::new(format!("cannot read from the terminal: {error}"));
    let config = rustyline::Config::builder().auto_add_history(true).build();
    let mut editor: Editor<Assistant, DefaultHistory> = Editor::with_config(config).map_err(broken)?;
    editor.set_helper(Some(Assistant));
    console.interactive = true;
    loop {
        console.watch.clear_progress();
        let text = match editor.readline(label) {
            Ok(text) => text,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(broken(error)),
        };
        console.watch.rearm();
        if let Status::Quit { .. } = session.run(&mut Script::text(&text).keeping_going(true), console) {
            return Ok(());
        }
    }
}
