//! Completion, hints, colours and unfinished input, as the line editor asks for them.

use std::borrow::Cow;
use std::cell::Cell;
use std::time::{Duration, Instant};

use anstyle::AnsiColor;
use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Helper};

use crate::assist::{self, Highlight};
use crate::render::{Screen, Style};
use crate::session::Session;

/// In bytes. Colours and hints redraw the whole input at each key, so longer input goes without.
const LONGEST_DECORATED: usize = 4000;
/// In bytes. Input this short is redrawn at each key, however fast the keys come.
const ALWAYS_REDRAWN: usize = 80;
/// Keys that come closer together than this are a paste that the terminal did not mark.
const FASTEST_TYPING: Duration = Duration::from_millis(25);

pub struct Assistant {
    pub session: Session,
    screen: Screen,
    /// False for the last drawing of an input, which stays on the screen.
    is_typing: Cell<bool>,
    /// When the last key was dealt with.
    last_key: Cell<Instant>,
    /// A redraw at each key of a paste would take quadratic time.
    is_pasting: Cell<bool>,
}

impl Assistant {
    pub fn new(screen: Screen) -> Self {
        Self {
            session: Session::default(),
            screen,
            is_typing: Cell::new(true),
            last_key: Cell::new(Instant::now()),
            is_pasting: Cell::new(false),
        }
    }
}

impl Helper for Assistant {}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (start, offers) = self.session.complete(&line[..cursor]);
        Ok((
            start,
            offers
                .into_iter()
                .map(|offer| Pair { display: offer.label, replacement: offer.replacement })
                .collect(),
        ))
    }
}

/// A hint that is only to be read: no key puts it in the line.
pub struct Reminder(String);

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
        // The editor asks for the hint first, at each key that changes the input.
        let pause = self.last_key.replace(Instant::now()).elapsed();
        self.is_pasting.set(line.len() > ALWAYS_REDRAWN && pause < FASTEST_TYPING);
        // Without colour a hint would pass for input.
        let is_wanted = self.screen.color && cursor == line.len() && line.len() <= LONGEST_DECORATED;
        let hint =
            (is_wanted && !self.is_pasting.get()).then(|| assist::hint(line, self.session.scope()))??;
        Some(Reminder(if self.screen.ascii { hint.replace('…', "...") } else { hint }))
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        if line.len() > LONGEST_DECORATED {
            return line.into();
        }
        let (mut colored, mut done) = (String::new(), 0);
        for (part, kind) in
            assist::highlight(line, self.is_typing.get().then_some(cursor), self.session.scope())
        {
            colored += &line[std::mem::replace(&mut done, part.end)..part.start];
            colored += &painted(colour(kind), &line[part]);
        }
        colored += &line[done..];
        self.last_key.set(Instant::now());
        colored.into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, label: &'p str, _: bool) -> Cow<'b, str> {
        painted(Style::Strong.ansi(), label).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        painted(Style::Faint.ansi(), hint).into()
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        let is_pasted = kind == CmdKind::Other && self.is_pasting.get();
        self.is_typing.set(kind != CmdKind::ForcedRefresh && !is_pasted);
        line.len() <= LONGEST_DECORATED && !is_pasted
    }
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        Ok(match assist::wants_another_line(context.input(), self.session.scope()) {
            true => ValidationResult::Incomplete,
            false => ValidationResult::Valid(None),
        })
    }
}

fn painted(style: anstyle::Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

fn colour(kind: Highlight) -> anstyle::Style {
    match kind {
        Highlight::Keyword => Style::Code.ansi().bold(),
        Highlight::Delta => Style::Marked.ansi(),
        Highlight::Name => Style::Strong.ansi(),
        Highlight::Function => Style::Rule.ansi(),
        Highlight::Number => AnsiColor::Yellow.on_default(),
        Highlight::Text => Style::Code.ansi(),
        Highlight::Comment => Style::Faint.ansi(),
        Highlight::Error => Style::Error.ansi(),
        Highlight::Bracket => Style::Rule.ansi().bold().underline(),
    }
}
