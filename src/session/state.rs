//! What a session holds.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::files::{Files, LastRead, NoFiles};
use super::log::Log;
use super::store::{Entry, Kept};
use crate::assist::{self, Completion};
use crate::budget::{Budget, Limits, Monitor, Stop};
use crate::builtins::LIBRARY;
use crate::lang::{Change, Constant, Effect, Lexicon, Scope, State, uses_last_result};

pub struct Session {
    pub(super) state: State,
    /// This is what `_` stands for, where that is stored and no statement has asked for it yet.
    pub(super) unread_result: Option<Kept<Constant>>,
    pub(super) log: Log,
    pub(super) files: Arc<dyn Files>,
    pub(super) last_read: LastRead,
    /// These are the length and checksum of each export that has no seal, since its format has no comments.
    pub(super) unsealed: FxHashMap<PathBuf, (u64, u32)>,
    pub(super) limits: Limits,
    pub(super) monitor: Option<Arc<dyn Monitor>>,
    /// These scripts are running, outermost first.
    pub(super) running: Vec<PathBuf>,
    pub(super) purpose: Purpose,
    /// Handouts have this title, or else their first heading.
    pub title: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Work,
    /// A script is being stepped through, and the steps that were shown must stay true.
    Stepping,
    /// Statements are running again for a revision, so none writes a file.
    Draft,
}

/// The default session is empty, and can reach no file.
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
            last_read: LastRead::default(),
            unsealed: FxHashMap::default(),
            running: Vec::new(),
            purpose: Purpose::Work,
            title: None,
        }
    }

    pub fn limited(self, limits: Limits, monitor: Arc<dyn Monitor>) -> Self {
        Self { limits, monitor: Some(monitor), ..self }
    }

    /// Returns an empty session with the same files and limits.
    pub fn blank(&self) -> Self {
        Self { limits: self.limits, monitor: self.monitor.clone(), ..Self::with_files(self.files.clone()) }
    }

    /// Returns a session to try things in, with the names as the first so many statements left them.
    pub fn as_of(&self, statements: usize) -> Self {
        let mut scratch = self.blank();
        let entries = &self.log()[..statements.min(self.log().len())];
        // A statement that came with a `:load` had the names of the session that it came from.
        let level = entries.last().map_or(0, |entry| entry.inherited);
        let start = entries.iter().rposition(|entry| entry.inherited < level).map_or(0, |before| before + 1);
        for entry in entries[start..].iter().filter(|entry| entry.inherited == level) {
            scratch.apply(&Entry { inherited: 0, ..entry.clone() });
        }
        scratch
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn scope(&self) -> &Scope {
        self.state.scope()
    }

    pub fn words(&self) -> Lexicon<'_> {
        LIBRARY.with(self.scope())
    }

    pub fn log(&self) -> &[Entry] {
        self.log.entries()
    }

    /// Returns where the word that ends the text starts, and the words or files that may take its place.
    pub fn complete(&self, text: &str) -> (usize, Vec<Completion>) {
        let list =
            |folder: &str| self.files.list(&self.files.resolve(Path::new(""), folder)).unwrap_or_default();
        assist::complete(text, self.scope(), &list)
    }

    /// Lets statements reach other files, and returns those that they reached until now.
    pub fn replace_files(&mut self, files: Arc<dyn Files>) -> Arc<dyn Files> {
        std::mem::replace(&mut self.files, files)
    }

    /// Returns the budget for one statement.
    pub fn budget(&self) -> Budget {
        Budget::new(self.limits, self.monitor.clone())
    }

    pub(super) fn apply(&mut self, entry: &Entry) {
        entry.apply_to(&mut self.state);
        if entry.inherited == 0 {
            self.conclude(entry.result.clone(), entry.caption.clone());
        }
    }

    /// Applies an entry in a session in which the next statement will be run again.
    pub(super) fn apply_and_check(&mut self, entry: &Entry, budget: &Budget) {
        if let Some(effect) = &entry.effect {
            apply_checked(&mut self.state, effect.clone(), budget);
        }
        self.conclude(entry.result.clone(), entry.caption.clone());
    }

    /// Ends a statement. One with no result leaves `_` as it was.
    pub(super) fn conclude(&mut self, result: Option<Kept<Constant>>, caption: Option<Arc<str>>) {
        self.state.conclude(None, caption);
        let Some(result) = result else { return };
        self.state.last_result = None;
        self.unread_result = None;
        match result {
            Kept::Live(constant) => self.state.last_result = Some(constant),
            stored => self.unread_result = Some(stored),
        }
    }

    pub(super) fn last_result(&self) -> Option<Kept<Constant>> {
        self.unread_result.clone().or_else(|| self.state.last_result.clone().map(Kept::Live))
    }

    /// Decodes a stored `_` for the first statement that may use it.
    pub(super) fn prepare_for(&mut self, input: &str, budget: &Budget) -> Result<(), Stop> {
        if let Some(stored) = self.unread_result.as_ref().filter(|_| uses_last_result(input)) {
            self.state.last_result = stored.get(budget)?;
            self.unread_result = None;
        }
        Ok(())
    }
}

/// Applies a recorded effect, and keeps what its definition means, as running the statement would have.
/// Without that, each `P = P * Clue` that is run after it would look at all the earlier ones.
pub fn apply_checked(state: &mut State, effect: Effect, budget: &Budget) {
    let defined = match &effect {
        Effect::Change(Change { names, declaration: None, .. })
            if let [(name, Some(definition))] = &names[..] =>
        {
            let lexicon = Lexicon { budget: Some(budget), ..LIBRARY.with(state.scope()) };
            lexicon.value_of(definition).map(|value| (name.clone(), value))
        }
        _ => None,
    };
    state.apply(effect);
    if let Some((name, value)) = defined {
        state.remember(&name, value);
    }
}
