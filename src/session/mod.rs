//! A session: the names in force, and the log of statements that made them.
//!
//! It does no I/O and has no clock. A front end passes in [`Files`], a [`Journal`], a [`Monitor`] and a [`Host`].

mod difference;
mod exporting;
mod files;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod log;
mod recording;
mod replay;
mod requests;
mod run;
mod saving;
mod store;
#[cfg(test)]
pub mod testing;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

pub use files::{FileKind, Files, Journal};
pub use replay::{Replay, Scene};
pub use run::{Script, Status};
pub use store::{
    Batch, Entry, FileError, HEADER_SIZE, MAGIC, Role, Source, StoreError, Unreadable, check_header, failed,
    header, unless_lost,
};

use crate::budget::{Budget, Limits, Monitor, Stop};
use crate::eval::{Computed, Scope, State};
use crate::outcome::{Diagnostic, Ending, Outcome};
use crate::syntax::lexemes;
use files::NoFiles;
use log::Log;
use store::Kept;

/// Whoever is running the session.
pub trait Host {
    /// Breaks once nobody is listening any more.
    fn show(&mut self, outcome: &Outcome) -> ControlFlow<()>;
    fn is_interactive(&self) -> bool;

    /// Goes on with output that was shortened.
    fn show_more(&mut self, _all: bool) -> ControlFlow<()> {
        self.show(&Outcome::message("There is no more to show."))
    }

    /// Gives the tutorial in a session that is its own.
    fn tutor(&mut self, _: Session) -> Result<(), Diagnostic> {
        let _ = self.show(&Outcome::message("Start ekd and type :tutorial at its prompt."));
        Ok(())
    }
}

/// Keeps what is shown, with the parts of a streamed listing joined.
impl Host for Vec<Outcome> {
    fn show(&mut self, outcome: &Outcome) -> ControlFlow<()> {
        match (self.last_mut(), outcome) {
            (Some(Outcome::Solutions(so_far)), Outcome::Solutions(part))
                if so_far.ending == Ending::Continues =>
            {
                so_far.rows.extend_from_slice(&part.rows);
                (so_far.ending, so_far.remarks) = (part.ending.clone(), part.remarks.clone());
            }
            _ => self.push(outcome.clone()),
        }
        ControlFlow::Continue(())
    }

    fn is_interactive(&self) -> bool {
        false
    }
}

pub struct Session {
    state: State,
    /// What `_` stands for, where that is stored and no statement has asked for it yet.
    unread_result: Option<Kept<Computed>>,
    log: Log,
    files: Arc<dyn Files>,
    limits: Limits,
    monitor: Option<Arc<dyn Monitor>>,
    /// The scripts that are running, outermost first.
    running: Vec<PathBuf>,
}

/// An empty session that can reach no file.
impl Default for Session {
    fn default() -> Self {
        Self::with_files(Arc::new(NoFiles))
    }
}

impl Session {
    pub fn with_files(files: Arc<dyn Files>) -> Self {
        Self {
            state: State::default(),
            unread_result: None,
            log: Log::default(),
            files,
            limits: Limits::default(),
            monitor: None,
            running: Vec::new(),
        }
    }

    pub fn limited(self, limits: Limits, monitor: Arc<dyn Monitor>) -> Self {
        Self { limits, monitor: Some(monitor), ..self }
    }

    /// An empty session with the same files and limits.
    pub fn blank(&self) -> Self {
        Self { limits: self.limits, monitor: self.monitor.clone(), ..Self::with_files(self.files.clone()) }
    }

    pub fn scope(&self) -> &Scope {
        self.state.scope()
    }

    pub fn log(&self) -> &[Entry] {
        self.log.entries()
    }

    fn budget(&self) -> Budget {
        Budget::new(self.limits, self.monitor.clone())
    }

    fn apply(&mut self, entry: &Entry) {
        entry.apply_to(&mut self.state);
        if entry.inherited == 0 {
            self.conclude(entry.result.clone(), entry.caption.clone());
        }
    }

    /// Ends a statement. One with no result leaves `_` as it was.
    fn conclude(&mut self, result: Option<Kept<Computed>>, caption: Option<Arc<str>>) {
        self.state.conclude(None, caption);
        match result {
            Some(Kept::Live(computed)) => {
                (self.state.last_result, self.unread_result) = (Some(computed), None)
            }
            Some(stored) => (self.state.last_result, self.unread_result) = (None, Some(stored)),
            None => {}
        }
    }

    fn last_result(&self) -> Option<Kept<Computed>> {
        self.unread_result.clone().or_else(|| self.state.last_result.clone().map(Kept::Live))
    }

    /// Decodes a stored `_` for the first statement that may use it.
    fn prepare_for(&mut self, input: &str, budget: &Budget) -> Result<(), Stop> {
        if let Some(stored) = self.unread_result.as_ref().filter(|_| mentions_last_result(input)) {
            (self.state.last_result, self.unread_result) = (stored.get(budget)?, None);
        }
        Ok(())
    }
}

fn mentions_last_result(input: &str) -> bool {
    mentions(input, "_") || mentions(input, "ans")
}

fn mentions(input: &str, word: &str) -> bool {
    lexemes(input, 0).any(|(_, span)| input[span.range()].eq_ignore_ascii_case(word))
}

fn counted(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}
