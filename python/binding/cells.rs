//! A session as the Jupyter kernel uses it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ekd::{Event, FrontEnd, Limits, Output, OutputKind, Ruling};
use pyo3::prelude::*;

use crate::session::Session;

const KEYS: &[(&str, &str)] = &[
    ("Shift-Enter", "Runs the cell."),
    ("Tab", "Completes a name, command, option or file."),
    ("\\delta Tab", "Types δ. Likewise \\sigma, \\cap, \\cup and \\setminus."),
    ("Shift-Tab", "Explains the name, function or command at the cursor."),
    ("Escape I I", "Stops the computation. Every name is kept."),
];

/// One thing that a cell shows.
#[pyclass(frozen, get_all, module = "ekd._native")]
pub struct Shown {
    kind: &'static str,
    text: String,
    html: String,
}

impl From<Output> for Shown {
    fn from(output: Output) -> Self {
        let kind = match output.kind {
            OutputKind::Result if output.is_plain => "text",
            OutputKind::Result => "result",
            OutputKind::Exercise => "exercise",
            OutputKind::Error => "error",
            _ => "other",
        };
        Self { kind, html: ekd::embedded(&output.html, &output.text), text: output.text }
    }
}

#[pyclass(frozen, module = "ekd._native")]
pub struct Cells {
    session: Session,
    /// The latest exercise was set by the last of so many statements.
    statements: AtomicUsize,
}

#[pymethods]
impl Cells {
    #[new]
    fn new() -> Self {
        let mut jupyter = FrontEnd::default();
        jupyter.keys = KEYS;
        Self {
            session: Session::of(ekd::Session::new().shown_in(jupyter), Limits::usual()),
            statements: 0.into(),
        }
    }

    /// Runs a cell up to its first error, and calls `show` with each thing as it comes.
    fn enter(&self, py: Python<'_>, text: &str, show: Py<PyAny>) -> PyResult<()> {
        let send = |shown: Shown| self.session.watch.call_back(|py| show.call1(py, (shown,)).map(drop));
        let mut is_exercise = false;
        let mut hear = |event| match event {
            Event::Output(output) => {
                is_exercise = output.kind == OutputKind::Exercise;
                send(output.into());
            }
            // The cell's own source shows a definition, so only a drawing adds anything.
            Event::Definition { name, html, has_picture: true, .. } => {
                let text = format!("[a drawing of {name}]");
                send(Shown { kind: "other", html: ekd::embedded(&html, &text), text });
            }
            Event::End { statements, .. } if std::mem::take(&mut is_exercise) => {
                self.statements.store(statements, Relaxed);
            }
            _ => {}
        };
        self.session.work(py, |session| session.enter(text, &mut hear))
    }

    /// Judges a reply to the latest exercise, and returns whether that is still open.
    fn reply(&self, py: Python<'_>, text: &str, show: &Bound<'_, PyAny>) -> PyResult<bool> {
        let statements = self.statements.load(Relaxed);
        let reply = self.session.work(py, |session| session.reply(statements, text, &mut drop))?;
        let Some(reply) = reply else { return Ok(false) };
        for output in reply.outputs {
            show.call1((Shown::from(output),))?;
        }
        Ok(!matches!(reply.ruling, Ruling::Right | Ruling::Skipped | Ruling::Quit))
    }

    /// Returns the character at which the last word starts, and what may take its place.
    fn complete(&self, py: Python<'_>, before: &str) -> PyResult<(usize, Vec<String>)> {
        let (start, offers) = self.session.work(py, |session| session.complete(before))?;
        Ok((before[..start].chars().count(), offers.into_iter().map(|offer| offer.replacement).collect()))
    }

    /// Explains what is at the cursor. The text is empty where there is nothing to say.
    fn help(&self, py: Python<'_>, before: &str, after: &str) -> PyResult<String> {
        let said = self.session.work(py, |session| session.help(&[before, after].concat(), before.len()))?;
        Ok(Vec::from_iter(said.iter().map(ToString::to_string)).join("\n"))
    }

    fn wants_another_line(&self, py: Python<'_>, text: &str) -> PyResult<bool> {
        self.session.work(py, |session| session.wants_another_line(text))
    }
}
