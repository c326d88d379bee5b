//! Reads one input at a time, with history, and with help from the names in force.

mod complete;
mod highlight;
mod hint;
mod typed;

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Cmd, ColorMode, CompletionType, Config, Context, Helper, KeyCode, KeyEvent, Modifiers};

use crate::console::Console;
use crate::outcome::{Diagnostic, Outcome, Piece};
use crate::render::{Screen, Style};
use crate::session::{Host, Session, state_folder};

const HISTORY_LENGTH: usize = 10_000;
/// In bytes. Every start reads the history, so a huge paste stays out of it.
const LONGEST_REMEMBERED: usize = 1 << 16;
/// In bytes. Colours and hints redraw the whole input at each key, so longer input goes without.
const LONGEST_DECORATED: usize = 4000;

type Terminal = rustyline::Editor<Assistant, FileHistory>;

pub struct Editor {
    /// `None` where standard input is no terminal.
    terminal: Option<Terminal>,
    screen: Screen,
    history_file: Option<PathBuf>,
}

impl Editor {
    pub fn open(screen: Screen) -> Result<Self, Diagnostic> {
        if !io::stdin().is_terminal() {
            return Ok(Self { terminal: None, screen, history_file: None });
        }
        let mut terminal = terminal(screen).map_err(unreadable)?;
        let history_file = state_folder().map(|folder| folder.join("history"));
        // The prompt works without a history.
        let _ = history_file.as_ref().map(|file| terminal.load_history(file));
        Ok(Self { terminal: Some(terminal), screen, history_file })
    }

    /// The next input, or `None` at its end. Ctrl-C gives an empty one.
    pub fn read(
        &mut self,
        session: &mut Session,
        label: &str,
        console: &mut Console,
    ) -> Result<Option<String>, Diagnostic> {
        let Some(terminal) = &mut self.terminal else { return read_piped(label, console) };
        // The terminal owns its assistant, so the session moves in for as long as the typing takes.
        let mut trade = |terminal: &mut Terminal| {
            terminal
                .helper_mut()
                .into_iter()
                .for_each(|assistant| std::mem::swap(&mut assistant.session, session))
        };
        trade(terminal);
        let typed = terminal.readline(label);
        trade(terminal);
        match typed {
            Ok(text) => {
                if text.len() <= LONGEST_REMEMBERED {
                    let _ = terminal.add_history_entry(text.trim_end());
                    let _ = self.history_file.as_ref().map(|file| terminal.append_history(file));
                }
                Ok(Some(text))
            }
            Err(ReadlineError::Interrupted) => Ok(Some(String::new())),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                let warning = Diagnostic::new("the line was dropped, because it is not UTF-8");
                let _ = console.show(&Outcome::Warning(warning.with_hint("set the terminal to UTF-8")));
                Ok(Some(String::new()))
            }
            Err(ReadlineError::Eof) => Ok(None),
            Err(error) => Err(unreadable(error)),
        }
    }

    /// Forgets the rest of a paste. Only a new terminal is rid of what the old one has read ahead.
    pub fn drop_typed_ahead(&mut self) {
        if let Some(old) = &mut self.terminal
            && let Ok(mut new) = terminal(self.screen)
        {
            std::mem::swap(old.history_mut(), new.history_mut());
            *old = new;
        }
    }
}

fn terminal(screen: Screen) -> rustyline::Result<Terminal> {
    let config = Config::builder()
        .max_history_size(HISTORY_LENGTH)?
        .completion_type(CompletionType::List)
        .completion_show_all_if_ambiguous(true)
        .color_mode(if screen.color { ColorMode::Forced } else { ColorMode::Disabled });
    let mut terminal = Terminal::with_config(config.build())?;
    terminal.set_helper(Some(Assistant { session: Session::default(), screen, is_typing: Cell::new(true) }));
    terminal.bind_sequence(KeyEvent(KeyCode::Enter, Modifiers::ALT), Cmd::Newline);
    Ok(terminal)
}

/// Echoes the line, so that the output reads as a dialogue.
fn read_piped(label: &str, console: &mut Console) -> Result<Option<String>, Diagnostic> {
    let line = console.watch.while_idle(|| io::stdin().lines().next()).transpose().map_err(unreadable)?;
    if let Some(line) = line.as_ref().filter(|_| !console.manner.json) {
        let _ = console.show(&Outcome::Printed {
            pieces: vec![Piece::Text(format!("{label}{line}"))],
            coefficients: None,
        });
    }
    Ok(line)
}

fn unreadable(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("cannot read the input: {error}"))
}

struct Assistant {
    session: Session,
    screen: Screen,
    /// False for the last drawing of an input, which stays on the screen.
    is_typing: Cell<bool>,
}

impl Helper for Assistant {}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        Ok(complete::complete(&line[..cursor], self.session.scope()))
    }
}

/// A hint that is only to be read: no key puts it in the line.
struct Reminder(String);

impl Hint for Reminder {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Assistant {
    type Hint = Reminder;

    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<Reminder> {
        // Without colour a hint would pass for input.
        let is_wanted = self.screen.color && cursor == line.len() && line.len() <= LONGEST_DECORATED;
        let hint = is_wanted.then(|| hint::hint(line, self.session.scope()))??;
        Some(Reminder(if self.screen.ascii { hint.replace('…', "...") } else { hint }))
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        if line.len() > LONGEST_DECORATED {
            return line.into();
        }
        highlight::highlight(line, self.is_typing.get().then_some(cursor), self.session.scope()).into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, label: &'p str, _: bool) -> Cow<'b, str> {
        highlight::painted(Style::Strong.ansi(), label).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        highlight::painted(Style::Faint.ansi(), hint).into()
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        self.is_typing.set(kind != CmdKind::ForcedRefresh);
        line.len() <= LONGEST_DECORATED
    }
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        // One empty line is not enough to give up, because pasted text has them inside statements.
        let gives_up = context.input().ends_with("\n\n");
        Ok(match !gives_up && typed::is_unfinished(context.input(), self.session.scope()) {
            true => ValidationResult::Incomplete,
            false => ValidationResult::Valid(None),
        })
    }
}
