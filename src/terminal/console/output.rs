//! Results go to standard output. Errors and warnings go to standard error, unless all is JSON.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::Arc;

use anstream::{AutoStream, ColorChoice};

use super::Watch;
use super::line_reader::LineReader;
use crate::document::{Diagnostic, Outcome};
use crate::render::{self, Screen};
use crate::session::{Host, Session};

const NARROWEST: usize = 20;

/// How the user asked for output to look.
#[derive(Debug, Clone, Copy)]
pub struct Manner {
    pub json: bool,
    pub ascii: bool,
    /// `None` leaves it to the stream and to `NO_COLOR`.
    pub color: Option<bool>,
}

/// Gives the tutorial. It is handed in, because it is built on the console.
pub type Tutor = fn(Session, &mut Console) -> Result<(), Diagnostic>;

pub struct Console {
    pub manner: Manner,
    pub watch: Arc<Watch>,
    pub interactive: bool,
    pub tutor: Tutor,
    lines: LineReader,
}

impl Console {
    pub fn new(manner: Manner, watch: Arc<Watch>, tutor: Tutor) -> Self {
        Self { manner, watch, tutor, interactive: false, lines: LineReader::default() }
    }

    /// Asked anew each time, because windows change size.
    pub fn screen(&self, for_errors: bool) -> Screen {
        let (size, automatic) = match for_errors {
            true => (terminal_size::terminal_size_of(io::stderr()), AutoStream::choice(&io::stderr())),
            false => (terminal_size::terminal_size_of(io::stdout()), AutoStream::choice(&io::stdout())),
        };
        let columns = size
            .map(|(width, _)| usize::from(width.0))
            .or_else(|| std::env::var("COLUMNS").ok()?.parse().ok());
        Screen {
            columns: columns.unwrap_or(Screen::PIPE.columns).max(NARROWEST),
            wraps_values: size.is_some(),
            ascii: self.manner.ascii,
            color: self.manner.color.unwrap_or(automatic != ColorChoice::Never),
        }
    }

    /// The screen that input is typed on, wherever results go.
    pub fn input_screen(&self) -> Screen {
        self.screen(!io::stdout().is_terminal())
    }

    /// See [`LineReader::read`].
    pub fn read_line(&mut self, label: &str) -> io::Result<Option<String>> {
        self.lines.read(label, &self.watch)
    }

    /// The height of the window, where results go to one.
    pub fn rows(&self) -> Option<usize> {
        terminal_size::terminal_size_of(io::stdout()).map(|(_, height)| usize::from(height.0))
    }

    pub fn print(&mut self, text: &str) -> ControlFlow<()> {
        let mut outlet = self.watch.outlet();
        outlet.write(text);
        if self.interactive {
            outlet.flush();
        }
        if outlet.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl Host for Console {
    fn show(&mut self, outcome: &Outcome) -> ControlFlow<()> {
        self.watch.clear_progress();
        if self.manner.json {
            return render::write_json(outcome, self.manner.ascii, |text| self.print(text));
        }
        let is_diagnostic = matches!(outcome, Outcome::Error(_) | Outcome::Warning(_));
        let screen = self.screen(is_diagnostic);
        if !is_diagnostic {
            return render::write_text(outcome, screen, |text| self.print(text));
        }
        let text = screen.text(screen.lines(outcome));
        self.watch.outlet().flush();
        // With standard error gone there is nowhere to say so.
        let _ = AutoStream::always(io::stderr()).write_all(text.as_bytes());
        ControlFlow::Continue(())
    }

    fn is_interactive(&self) -> bool {
        self.interactive
    }

    fn aligns_rows(&self) -> bool {
        !self.manner.json
    }

    fn tutor(&mut self, session: Session) -> Result<(), Diagnostic> {
        (self.tutor)(session, self)
    }
}
