//! The commands that concern the session as a whole. Only those that it could not be rebuilt without are logged.

use std::path::Path;

use super::continuation::starts_with;
use super::run::show;
use super::{Entry, Host, Replay, Role, Script, Session, Status, StoreError};
use crate::budget::{Budget, Stop};
use crate::document::{Block, Diagnostic, Outcome};
use crate::lang::{Change, Effect, Request};
use crate::notation::{counted, excerpt};

impl Session {
    pub(super) fn carry_out(
        &mut self,
        request: Request,
        entry: Entry,
        script: &Script,
        host: &mut dyn Host,
    ) -> Result<Status, Diagnostic> {
        let files = self.files.clone();
        let resolve = |path: &str| files.resolve(&script.folder, path);
        match request {
            Request::History(last) => Ok(show(&[self.history(last).map_err(StoreError::from)?], host)),
            Request::Export(path, export) => {
                let (advice, warnings) = self.export(&resolve(&path), &export)?;
                let outcomes = entry.outcomes(&self.budget()).map_err(StoreError::from)?;
                if !outcomes.is_empty() {
                    self.commit(&[entry], &Budget::unlimited())?;
                }
                let wrote = match advice {
                    Some(advice) => format!("Wrote {path}. {advice}"),
                    None => format!("Wrote {path}."),
                };
                Ok(show(&outcomes, host).then(confirm(wrote, host)).then(show(&warnings, host)))
            }
            Request::Save(path) => {
                let told = self.save(&resolve(&path))?;
                let saved = format!("Saved {} to {path}.", counted(self.log().len(), "statement"));
                Ok(confirm(saved, host).then(show(&told, host)))
            }
            Request::Load(path) => Ok(self.load(&resolve(&path), entry, host)?),
            Request::Run(path) => {
                let script = self.script(&resolve(&path))?;
                let files = vec![(
                    path.clone(),
                    self.log.copy_of(&path, &script.reader.source().text().as_bytes().into()),
                )];
                self.run_nested(script, Entry { role: Role::Run, files, ..entry }, host)
            }
            Request::Replay(path) => {
                let opened = Replay::open(&resolve(&path), self, host.is_interactive());
                let (replay, damage) = opened.map_err(|error| error.diagnostic())?;
                Ok(show(damage.map(Outcome::Warning).as_slice(), host).then(replay.play(host)))
            }
            Request::More { all } => Ok(match host.show_more(all).is_break() {
                true => Status::Quit { failed: false },
                false => Status::Succeeded,
            }),
            Request::Tutorial => host.tutor(self.blank()).map(|()| Status::Succeeded),
            Request::Quit => Ok(Status::Quit { failed: false }),
        }
    }

    fn history(&self, last: Option<usize>) -> Result<Outcome, Stop> {
        let budget = self.budget();
        let row = |(entry, number): (&Entry, usize)| {
            let input = entry.input.split_whitespace().collect::<Vec<_>>().join(" ");
            let result =
                entry.outcomes(&budget)?.iter().flat_map(crate::render::layout).find_map(
                    |block| match block {
                        Block::Math(text) => Some(text),
                        Block::Equalities(sides) => sides.into_iter().next(),
                        _ => None,
                    },
                );
            Ok(vec![
                number.to_string(),
                result.map_or(input.clone(), |text| format!("{input}  →  {}", excerpt(&text.text()))),
            ])
        };
        let skipped = last.map_or(0, |last| self.log().len().saturating_sub(last));
        let rows: Vec<_> = self.log().iter().zip(1..).skip(skipped).map(row).collect::<Result<_, Stop>>()?;
        Ok(match rows.is_empty() {
            true => Outcome::message("Nothing has been run yet."),
            false => Outcome::Message(vec![Block::list(rows)]),
        })
    }

    fn load(&mut self, path: &Path, entry: Entry, host: &mut dyn Host) -> Result<Status, StoreError> {
        let budget = self.budget();
        let (loaded, damage) = self.read_within(path, &budget)?;
        let (names, statements) =
            (counted(loaded.scope().len(), "name"), counted(loaded.log().len(), "statement"));
        let summary = format!("Loaded {names} and {statements} from {}.", path.display());
        let load = Entry {
            role: Role::Load,
            effect: Some(Effect::Change(Change::between(entry.input.clone(), self.scope(), loaded.scope()))),
            result: loaded.last_result(),
            caption: loaded.state.caption.clone(),
            ..entry
        };
        let inherit = |entry: Entry| Entry { inherited: entry.inherited.saturating_add(1), ..entry };
        // Going back to an earlier save of this very session must not double its history.
        let history = if starts_with(self.log(), loaded.log(), &budget)? {
            Vec::new()
        } else {
            loaded.log.into_entries()
        };
        let entries: Vec<Entry> = history.into_iter().map(inherit).chain([load]).collect();
        budget.check()?;
        self.commit(&entries, &budget)?;
        Ok(show(damage.map(Outcome::Warning).as_slice(), host).then(confirm(summary, host)))
    }

    fn run_nested(
        &mut self,
        mut script: Script,
        entry: Entry,
        host: &mut dyn Host,
    ) -> Result<Status, Diagnostic> {
        let path = script.path.clone().unwrap_or_default();
        let identity = self.files.identity(&path);
        if self.running.contains(&identity) {
            return Err(
                Diagnostic::new(format!("{} runs itself", path.display())).with_hint("remove this :run")
            );
        }
        self.commit(&[entry], &Budget::unlimited())?;
        self.running.push(identity);
        let status = self.run(&mut script, host);
        self.running.pop();
        Ok(status)
    }
}

/// A script's output holds only what it asked for.
fn confirm(text: String, host: &mut dyn Host) -> Status {
    if host.is_interactive() { show(&[Outcome::message(text)], host) } else { Status::Succeeded }
}
