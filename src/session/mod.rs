//! A session: the names in force, the log of statements that made them, and its file.

mod autosave;
mod difference;
mod entry;
mod exporting;
mod files;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod polled;
mod recording;
mod replay;
mod requests;
mod run;
mod store;
#[cfg(test)]
pub mod testing;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use autosave::{Autosaves, state_folder};
pub use entry::{Entry, Role};
pub use files::{FileError, resolve};
pub use replay::{Replay, Scene};
pub use run::{Script, Status};
pub use store::StoreError;

use crate::budget::{Budget, Limits, Monitor};
use crate::eval::{Scope, State};
use crate::outcome::{Diagnostic, Ending, Outcome};
use store::Journal;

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

#[derive(Default)]
pub struct Session {
    state: State,
    log: Vec<Entry>,
    /// Where each statement is saved before its result is shown.
    journal: Option<Journal>,
    limits: Limits,
    monitor: Option<Arc<dyn Monitor>>,
    /// The scripts that are running, outermost first.
    running: Vec<PathBuf>,
}

impl Session {
    pub fn limited(self, limits: Limits, monitor: Arc<dyn Monitor>) -> Self {
        Self { limits, monitor: Some(monitor), ..self }
    }

    /// An empty session with the same limits.
    pub fn blank(&self) -> Self {
        Self { limits: self.limits, monitor: self.monitor.clone(), ..Self::default() }
    }

    /// Reads a saved session. The warning says what was lost from a damaged file.
    pub fn read(path: &Path) -> Result<(Self, Option<Diagnostic>), StoreError> {
        let saved = store::read(path)?;
        Ok((Self::restored(saved.contents), saved.damage.map(|damage| damage.diagnostic())))
    }

    /// Opens or creates a session's file, and keeps it saved from now on.
    pub fn attach(path: &Path) -> Result<(Self, Option<Diagnostic>), StoreError> {
        let (journal, saved) = Journal::open(path)?;
        let session = Self { journal: Some(journal), ..Self::restored(saved.contents) };
        Ok((session, saved.damage.map(|damage| damage.diagnostic())))
    }

    fn restored(contents: store::Contents) -> Self {
        let mut state = State::default();
        contents.log.iter().for_each(|entry| entry.apply_to(&mut state));
        state.conclude(contents.last_result, contents.caption);
        Self { state, log: contents.log, ..Self::default() }
    }

    pub fn save(&self, path: &Path) -> Result<(), StoreError> {
        match &self.journal {
            Some(journal) if journal.is_at(path) => Ok(()),
            _ => store::save(path, &self.log, self.state.last_result.as_ref(), self.state.caption.as_deref()),
        }
    }

    pub fn scope(&self) -> &Scope {
        self.state.scope()
    }

    pub fn log(&self) -> &[Entry] {
        &self.log
    }

    fn budget(&self) -> Budget {
        Budget::new(self.limits, self.monitor.clone())
    }
}
