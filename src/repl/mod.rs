//! The prompt: `editor` reads, the session runs, and `overflow` keeps what it shows to a screen or two.

mod editor;
mod overflow;
mod pager;
mod stepper;
mod tutorial;
mod walkthrough;

use std::ops::ControlFlow;

use crate::console::{Console, terminal};
use crate::outcome::{Diagnostic, Outcome};
use crate::render::{Line, Style};
use crate::session::{Host, Script, Session, Status};
use editor::Editor;
use overflow::Overflow;
use pager::Pager;
pub use stepper::step_through;

/// Greets the user, and runs what they type until they leave.
pub fn prompt(session: &mut Session, console: &mut Console) -> Result<(), Diagnostic> {
    if !console.manner.json {
        let title = Line::of(Style::Strong, concat!("ekd ", env!("CARGO_PKG_VERSION")));
        let ways = Line::of(Style::Plain, "Try ").then(Style::Code, ":tutorial").then(Style::Plain, " or ");
        let ways = ways.then(Style::Code, ":help").then(Style::Plain, ". Ctrl-D leaves.");
        terminal::tell(&console.input_screen().text([title, ways]));
    }
    converse(session, console, "ekd> ")
}

/// Runs what is typed after `label`, until `:quit` or Ctrl-D.
pub fn converse(session: &mut Session, console: &mut Console, label: &str) -> Result<(), Diagnostic> {
    Prompt::within(console, |prompt| {
        while let Some(text) = prompt.read(session, label)? {
            if prompt.enter(session, &text).is_break() {
                break;
            }
        }
        Ok(())
    })
}

/// The tutorial, for a `:tutorial` that was not typed at the prompt.
pub fn tutor(session: Session, console: &mut Console) -> Result<(), Diagnostic> {
    Prompt::within(console, |prompt| prompt.tutor(session))
}

/// The console as a person uses it.
struct Prompt<'a> {
    console: &'a mut Console,
    editor: Editor,
    overflow: Overflow,
    /// Whether what is running has one line, which needs no number.
    is_one_line: bool,
    is_tutoring: bool,
}

impl Prompt<'_> {
    fn within(
        console: &mut Console,
        talk: impl FnOnce(&mut Prompt) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let editor = Editor::open(console.input_screen())?;
        let was_interactive = std::mem::replace(&mut console.interactive, true);
        let ended = talk(&mut Prompt {
            console,
            editor,
            overflow: Overflow::default(),
            is_one_line: true,
            is_tutoring: false,
        });
        console.interactive = was_interactive;
        ended
    }

    /// The next input, or `None` at its end.
    fn read(&mut self, session: &mut Session, label: &str) -> Result<Option<String>, Diagnostic> {
        self.console.watch.clear_progress();
        let text = self.editor.read(session, label, self.console);
        self.console.watch.rearm();
        text
    }

    /// Runs each statement, past errors. Breaks where the user wants to leave.
    fn enter(&mut self, session: &mut Session, text: &str) -> ControlFlow<()> {
        self.is_one_line = !text.trim().contains('\n');
        let mut script = Script::text(text).keeping_going(true);
        loop {
            let status = session.run(&mut script, self);
            match status {
                // To the session, a listing that was cut off looks like a listener who has left.
                Status::Quit { .. } if self.overflow.stopped_a_listing() => continue,
                Status::Quit { .. } => return ControlFlow::Break(()),
                Status::Interrupted => self.editor.drop_typed_ahead(),
                Status::Succeeded | Status::Failed => {}
            }
            return ControlFlow::Continue(());
        }
    }

    fn placed(&self, diagnostic: &Diagnostic) -> Diagnostic {
        let mut diagnostic = diagnostic.clone();
        if self.is_one_line && diagnostic.file.is_none() && !self.console.manner.json {
            diagnostic.labels.iter_mut().for_each(|label| label.line = 0);
        }
        diagnostic
    }
}

impl Host for Prompt<'_> {
    fn show(&mut self, outcome: &Outcome) -> ControlFlow<()> {
        match outcome {
            Outcome::Error(error) => {
                self.overflow.end_listing(self.console)?;
                self.console.show(&Outcome::Error(self.placed(error)))
            }
            Outcome::Warning(warning) => self.console.show(&Outcome::Warning(self.placed(warning))),
            Outcome::Explanation(explanation)
                if !explanation.is_hint
                    && explanation.steps.len() > 1
                    && self.is_one_line
                    && let Some(pager) = Pager::at_terminal(self.console) =>
            {
                walkthrough::walk_through(explanation, pager, self.console)
            }
            _ => self.overflow.show(outcome, self.console),
        }
    }

    fn is_interactive(&self) -> bool {
        true
    }

    fn show_more(&mut self, all: bool) -> ControlFlow<()> {
        self.overflow.show_more(all, self.console)
    }

    fn tutor(&mut self, mut session: Session) -> Result<(), Diagnostic> {
        if std::mem::replace(&mut self.is_tutoring, true) {
            return Err(Diagnostic::new("this is the tutorial").with_hint("type quit to leave it"));
        }
        let ended = tutorial::teach(&mut session, self);
        self.is_tutoring = false;
        ended
    }
}
