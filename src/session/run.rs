//! Runs scripts, one statement at a time: evaluate, save, apply, and only then show.

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Entry, FileError, Host, Role, Session, StoreError, files};
use crate::budget::Budget;
use crate::eval::{Computed, Done, STACK_NEEDED, World, evaluate};
use crate::outcome::{Diagnostic, Ending, Outcome, Solutions};
use crate::syntax::{Clause, Reader};

/// Text to run, which may still be arriving.
#[derive(Default)]
pub struct Script {
    pub reader: Reader,
    /// Whether to go on past an error.
    pub keeps_going: bool,
    pub(super) path: Option<PathBuf>,
    /// What its paths are relative to.
    pub(super) folder: PathBuf,
}

/// How a run ended. A later variant outweighs an earlier one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Succeeded,
    Failed,
    Interrupted,
    /// `:quit`, or nobody is listening.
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

    pub fn file(path: &Path, budget: &Budget) -> Result<Self, FileError> {
        let unreadable = |cause| FileError { verb: "read", path: path.into(), cause };
        let bytes = files::read(path, budget).map_err(unreadable)?;
        if bytes.starts_with(super::store::MAGIC) {
            let cause = "it is a saved session, not a script. Open it with  :load  or  --session";
            return Err(unreadable(io::Error::other(cause)));
        }
        let script =
            Self::text(&encoding_rs::UTF_8.decode(&bytes).0).in_folder(path.parent().unwrap_or(path));
        Ok(Self { path: Some(path.into()), ..script })
    }

    pub fn keeping_going(self, keeps_going: bool) -> Self {
        Self { keeps_going, ..self }
    }

    pub fn in_folder(self, folder: &Path) -> Self {
        Self { folder: folder.into(), ..self }
    }

    pub(super) fn locate(&self, diagnostic: Diagnostic) -> Diagnostic {
        Diagnostic { file: self.path.as_ref().map(|path| path.display().to_string()), ..diagnostic }
    }
}

/// What one statement sees of the outside, and a record of it.
struct Surroundings<'a> {
    host: &'a mut dyn Host,
    folder: &'a Path,
    budget: &'a Budget,
    files: Vec<(Arc<str>, Arc<[u8]>)>,
    /// The log keeps only the first part of a streamed listing.
    streamed: Option<Outcome>,
    is_heard: bool,
}

impl World for Surroundings<'_> {
    fn read(&mut self, path: &str) -> io::Result<Arc<[u8]>> {
        if let Some((_, bytes)) = self.files.iter().find(|(name, _)| **name == *path) {
            return Ok(bytes.clone());
        }
        let bytes: Arc<[u8]> = files::read(&files::resolve(self.folder, path), self.budget)?.into();
        self.files.push((path.into(), bytes.clone()));
        Ok(bytes)
    }

    fn stream(&mut self, part: Solutions) -> ControlFlow<()> {
        self.streamed
            .get_or_insert_with(|| Outcome::Solutions(Solutions { ending: Ending::More, ..part.clone() }));
        let flow = self.host.show(&Outcome::Solutions(part));
        self.is_heard &= flow.is_continue();
        flow
    }

    fn is_interactive(&self) -> bool {
        self.host.is_interactive()
    }
}

impl Session {
    /// Runs every statement that the script's text so far completes.
    pub fn run(&mut self, script: &mut Script, host: &mut dyn Host) -> Status {
        stacker::maybe_grow(2 * STACK_NEEDED, 4 * STACK_NEEDED, || {
            let mut status = Status::Succeeded;
            while !status.stops(script.keeps_going)
                && let Some(clause) = script.reader.next(self.state.scope())
            {
                status = status.then(self.statement(&clause, script, host));
            }
            match self.journal.as_mut().map_or(Ok(()), |journal| journal.sync()) {
                Ok(()) => status,
                Err(error) => status.then(self.fail(error.diagnostic(), host)),
            }
        })
    }

    pub(super) fn statement(&mut self, clause: &Clause, script: &Script, host: &mut dyn Host) -> Status {
        let source = script.reader.source();
        let budget = &self.budget();
        let mut world = Surroundings {
            host,
            folder: &script.folder,
            budget,
            files: Vec::new(),
            streamed: None,
            is_heard: true,
        };
        let (warnings, ran) = evaluate(clause, source, &self.state, budget, &mut world);
        let Surroundings { files, streamed, is_heard, .. } = world;
        let warnings: Vec<_> =
            warnings.into_iter().map(|warning| Outcome::Warning(script.locate(warning))).collect();
        if !is_heard || show(&warnings, host) != Status::Succeeded {
            return Status::Quit { failed: false };
        }
        let Done { outcomes, effect, meaning, result, caption, request } = match ran {
            Ok(done) => done,
            Err(error) => return self.fail(script.locate(error), host),
        };
        let typed = &source.text()[clause.span.range()];
        let input = match clause.comment {
            Some(comment) => [typed, &source.text()[comment.range()]].join("  ").into(),
            None => typed.into(),
        };
        let mut entry = Entry { input, role: Role::Statement, inherited: 0, outcomes, effect, files };
        if let Some((request, span)) = request {
            return self.carry_out(request, entry, script, host).unwrap_or_else(|error| {
                self.fail(script.locate(Diagnostic { labels: vec![source.label(span, "")], ..error }), host)
            });
        }
        let to_show = entry.outcomes.len();
        entry.outcomes.extend(streamed);
        if let Err(error) = self.commit(vec![entry], result, caption) {
            return self.fail(error.diagnostic(), host);
        }
        meaning.into_iter().for_each(|(name, meaning)| self.state.remember(&name, meaning));
        self.log.last().map_or(Status::Succeeded, |entry| show(&entry.outcomes[..to_show], host))
    }

    /// Saves the entries, and only if that works lets them take effect.
    pub(super) fn commit(
        &mut self,
        entries: Vec<Entry>,
        result: Option<Arc<Computed>>,
        caption: Option<Arc<str>>,
    ) -> Result<(), StoreError> {
        if let Some(journal) = &mut self.journal {
            journal.append(&entries, result.as_ref(), caption.as_deref())?;
        }
        entries.iter().for_each(|entry| entry.apply_to(&mut self.state));
        self.state.conclude(result, caption);
        self.log.extend(entries);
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

pub(super) fn show(outcomes: &[Outcome], host: &mut dyn Host) -> Status {
    match outcomes.iter().try_for_each(|outcome| host.show(outcome)) {
        ControlFlow::Continue(()) => Status::Succeeded,
        ControlFlow::Break(()) => Status::Quit { failed: false },
    }
}
