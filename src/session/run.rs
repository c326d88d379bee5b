//! Runs scripts, one statement at a time: evaluate, save, apply, and only then show.

use std::cell::{Cell, RefCell};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::listing::ListingStart;
use super::store::{Kept, MAGIC};
use super::surroundings::{HeldFiles, Surroundings};
use super::{Entry, FileError, Host, Session, StoreError};
use crate::budget::{Budget, STACK_NEEDED};
use crate::builtins::LIBRARY;
use crate::document::{Diagnostic, Exercise, Outcome};
use crate::lang::{Done, Effect, Origin, evaluate};
use crate::notation::decode;
use crate::syntax::{self, Clause, Reader};

/// A script is text to run, which may still be arriving.
#[derive(Default)]
pub struct Script {
    pub reader: Reader,
    /// Whether to go on past an error.
    pub keeps_going: bool,
    pub(super) path: Option<PathBuf>,
    /// Its paths are relative to this folder.
    pub(super) folder: PathBuf,
    /// It has set this many exercises with each source.
    exercises: RefCell<FxHashMap<u32, u32>>,
    /// Where it stands for a statement that is revised, it has that one's files, and the origin for its exercise.
    held: HeldFiles,
    origin: Cell<Option<Origin>>,
}

/// A status says how a run ended. A later variant outweighs an earlier one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Succeeded,
    Failed,
    Interrupted,
    /// The user typed `:quit`, or nobody is listening.
    Quit {
        failed: bool,
    },
}

impl Status {
    pub fn then(self, later: Self) -> Self {
        match later {
            Self::Quit { failed } => Self::Quit { failed: failed || self.has_failed() },
            _ => self.max(later),
        }
    }

    pub fn has_failed(self) -> bool {
        !matches!(self, Self::Succeeded | Self::Quit { failed: false })
    }

    pub fn stops(self, keeps_going: bool) -> bool {
        self > if keeps_going { Self::Failed } else { Self::Succeeded }
    }
}

impl Script {
    pub fn text(text: &str) -> Self {
        Self { reader: Reader::whole(text), ..Self::default() }
    }

    pub fn keeping_going(self, keeps_going: bool) -> Self {
        Self { keeps_going, ..self }
    }

    pub fn in_folder(self, folder: &Path) -> Self {
        Self { folder: folder.into(), ..self }
    }

    pub(super) fn revising(self, held: HeldFiles, origin: Option<Origin>) -> Self {
        Self { held, origin: origin.into(), ..self }
    }

    pub(super) fn locate(&self, diagnostic: Diagnostic) -> Diagnostic {
        let own = || self.path.as_ref().map(|path| path.display().to_string());
        Diagnostic { file: diagnostic.file.or_else(own), ..diagnostic }
    }
}

impl Session {
    /// Reads a script's file.
    pub fn script(&self, path: &Path) -> Result<Script, Diagnostic> {
        let unreadable = |cause| Diagnostic::new(FileError { verb: "read", path: path.into(), cause });
        let bytes = self.files.read(path, &self.budget()).map_err(unreadable)?;
        if bytes.starts_with(MAGIC) {
            let cause = "it is a saved session, not a script. Open it with  :load  or  --session";
            return Err(unreadable(io::Error::other(cause)));
        }
        let text = decode(&bytes)
            .map_err(|error| Diagnostic { file: Some(path.display().to_string()), ..error.into() })?;
        let script = Script::text(&text).in_folder(path.parent().unwrap_or(path));
        Ok(Script { path: Some(path.into()), ..script })
    }

    /// Runs every statement that the script's text so far completes.
    pub fn run(&mut self, script: &mut Script, host: &mut dyn Host) -> Status {
        stacker::maybe_grow(2 * STACK_NEEDED, 4 * STACK_NEEDED, || {
            let mut status = Status::Succeeded;
            while !status.stops(script.keeps_going)
                && let Some(clause) = script.reader.next(&self.words())
            {
                status = status.then(self.statement(&clause, script, host));
            }
            match self.log.sync() {
                Ok(()) => status,
                Err(error) => status.then(self.fail(error.diagnostic(), host)),
            }
        })
    }

    /// Makes sure, before the session is left, that its file still holds it.
    pub fn close(&mut self, host: &mut dyn Host) -> Status {
        let saved = self.log.mend_journal(&Budget::unlimited()).and_then(|()| self.log.sync());
        let status = self.warn_of_saving(host);
        saved.map_or_else(|error| status.then(self.fail(error.diagnostic(), host)), |()| status)
    }

    pub(super) fn statement(&mut self, clause: &Clause, script: &Script, host: &mut dyn Host) -> Status {
        let text = script.reader.source().text();
        let end = clause.comment.map_or(clause.span.end, |comment| comment.end.max(clause.span.end));
        host.begin(self, &text[..clause.span.start], &text[clause.span.start..end]);
        let status = self.carry_out_statement(clause, script, host);
        // What Ctrl-C cuts short here is taken up after the next statement.
        let _ = self.log.tidy(&*self.files, &Budget::new(Default::default(), self.monitor.clone()));
        let status = status.then(self.warn_of_saving(host));
        host.end(self);
        status
    }

    fn warn_of_saving(&mut self, host: &mut dyn Host) -> Status {
        show(&self.log.warnings.drain(..).map(Outcome::Warning).collect::<Vec<_>>(), host)
    }

    fn carry_out_statement(&mut self, clause: &Clause, script: &Script, host: &mut dyn Host) -> Status {
        let source = script.reader.source();
        let budget = &self.budget();
        let typed = &source.text()[clause.span.range()];
        if let Err(stop) = self.prepare_for(typed, budget) {
            return self.fail(StoreError::from(stop).diagnostic(), host);
        }
        let folder = &script.folder;
        let files = &*self.files;
        let mut world = Surroundings {
            held: &script.held,
            host,
            folder,
            files,
            last_read: &mut self.last_read,
            budget,
            read: Vec::new(),
            pipes: FxHashMap::default(),
            withheld: FxHashSet::default(),
            streamed: ListingStart::default(),
            is_heard: true,
        };
        let (warnings, ran) = evaluate(&LIBRARY, clause, source, &self.state, budget, &mut world);
        let Surroundings { read, withheld, streamed, is_heard, .. } = world;
        let warnings: Vec<_> =
            warnings.into_iter().map(|warning| Outcome::Warning(script.locate(warning))).collect();
        if !is_heard || show(&warnings, host) != Status::Succeeded {
            return Status::Quit { failed: false };
        }
        let Done { facts, mut outcomes, effect, value, result, caption, request } = match ran {
            Ok(done) => done,
            Err(failure) => return self.fail(script.locate(*failure.diagnostic), host),
        };
        let input: Arc<str> = match clause.comment {
            Some(comment) => [typed, &source.text()[comment.range()]].join("  ").into(),
            None => typed.into(),
        };
        let effect = match &outcomes[..] {
            [Outcome::Exercise(exercise)] => {
                Some(Effect::Exercise(input.clone(), self.origin(exercise, script)))
            }
            _ => effect,
        };
        // Outcomes can be large, so they are copied only where the session keeps less than is shown.
        let unabridged = (!withheld.is_empty()).then(|| outcomes.clone());
        outcomes.retain(|outcome| quoted_file(outcome).is_none_or(|file| !withheld.contains(file)));
        let to_show = outcomes.len();
        let entry = Entry {
            facts: facts.into(),
            effect,
            caption,
            result: result.map(Kept::Live),
            shown: Kept::of(outcomes.into_iter().chain(streamed.0).collect()),
            files: read.iter().map(|(name, bytes)| (name.clone(), self.log.copy_of(name, bytes))).collect(),
            ..Entry::new(input)
        };
        if let Some((request, span)) = request.filter(|(request, _)| self.takes_up(request)) {
            let place = source.label(span, "");
            return self.carry_out(request, entry, script, &place, host).unwrap_or_else(|error| {
                let labels = if error.labels.is_empty() { vec![place] } else { error.labels };
                self.fail(script.locate(Diagnostic { labels, ..error }), host)
            });
        }
        // An answer that was found within the limits is not thrown away for the time that saving it takes.
        if let Err(error) = self.commit(std::slice::from_ref(&entry), &Budget::unlimited()) {
            return self.fail(error.diagnostic(), host);
        }
        if let Some((name, value)) = value {
            self.state.remember(&name, value);
        }
        match unabridged {
            Some(outcomes) => show(&outcomes, host),
            None => show(&entry.outcomes(budget).unwrap_or_default()[..to_show], host),
        }
    }

    /// Returns the source of an exercise that is in no file. It goes by its question, its answer and the names in them.
    pub(super) fn source_of(&self, exercise: &Exercise) -> u32 {
        let mut source = crc32fast::Hasher::new();
        let text = format!("{}\n{}", exercise.asked(), exercise.answer.text());
        source.update(text.as_bytes());
        for definition in syntax::names(&text).filter_map(|name| self.scope().get(&name)) {
            source.update(definition.source.as_bytes());
        }
        source.finalize()
    }

    fn origin(&self, exercise: &Exercise, script: &Script) -> Origin {
        if let Some(origin) = script.origin.take() {
            return origin;
        }
        let source = match &script.path {
            Some(path) => crc32fast::hash(self.files.identity(path).as_os_str().as_encoded_bytes()),
            None => self.source_of(exercise),
        };
        let mut exercises = script.exercises.borrow_mut();
        let place = exercises.entry(source).and_modify(|place| *place += 1).or_default();
        Origin { source, place: *place }
    }

    /// Saves the entries, and only if that works lets them take effect.
    pub(super) fn commit(&mut self, entries: &[Entry], budget: &Budget) -> Result<(), StoreError> {
        self.log.append(entries, budget)?;
        for entry in entries {
            self.apply(entry);
        }
        Ok(())
    }

    pub(super) fn fail(&self, error: Diagnostic, host: &mut dyn Host) -> Status {
        self.failure().then(show(&[Outcome::Error(error)], host))
    }

    pub(super) fn failure(&self) -> Status {
        let interrupted = self.monitor.as_ref().is_some_and(|monitor| monitor.interrupted());
        if interrupted { Status::Interrupted } else { Status::Failed }
    }
}

/// Returns the file whose text an outcome may quote.
fn quoted_file(outcome: &Outcome) -> Option<&str> {
    match outcome {
        Outcome::Verification(chain) => chain.file.as_deref(),
        Outcome::Warning(warning) => warning.file.as_deref(),
        _ => None,
    }
}

pub(super) fn show(outcomes: &[Outcome], host: &mut dyn Host) -> Status {
    for outcome in outcomes {
        if host.show(outcome).is_break() {
            return Status::Quit { failed: false };
        }
    }
    Status::Succeeded
}
