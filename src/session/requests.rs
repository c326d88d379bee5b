//! The commands that concern the session as a whole. Only those that it could not be rebuilt without are logged.

use std::path::Path;

use super::run::show;
use super::{Entry, Host, Replay, Role, Script, Session, Status, files};
use crate::eval::{Change, Effect, Request};
use crate::notation::excerpt;
use crate::outcome::{Block, Diagnostic, Outcome, Table, TableKind};

impl Session {
    pub(super) fn carry_out(
        &mut self,
        request: Request,
        entry: Entry,
        script: &Script,
        host: &mut dyn Host,
    ) -> Result<Status, Diagnostic> {
        let resolve = |path: &str| files::resolve(&script.folder, path);
        match request {
            Request::History(last) => Ok(show(&[self.history(last)], host)),
            Request::Export(path, export) => {
                self.export(&resolve(&path), &export)?;
                let outcomes = entry.outcomes.clone();
                if !outcomes.is_empty() {
                    self.commit(vec![entry], None, None).map_err(|error| error.diagnostic())?;
                }
                Ok(show(&outcomes, host).then(confirm(format!("Wrote {path}."), host)))
            }
            Request::Save(path) => {
                self.save(&resolve(&path)).map_err(|error| error.diagnostic())?;
                Ok(confirm(format!("Saved {} to {path}.", counted(self.log.len(), "statement")), host))
            }
            Request::Load(path) => self.load(&resolve(&path), entry, host),
            Request::Run(path) => {
                let script = Script::file(&resolve(&path), &self.budget()).map_err(Diagnostic::new)?;
                let files = vec![(path, script.reader.source().text().as_bytes().into())];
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

    fn history(&self, last: Option<usize>) -> Outcome {
        let row = |(entry, number): (&Entry, usize)| {
            let input = entry.input.split_whitespace().collect::<Vec<_>>().join(" ");
            let result =
                entry.outcomes.iter().flat_map(crate::render::layout).find_map(|block| match block {
                    Block::Math(text) => Some(text),
                    Block::Equalities(sides) => sides.into_iter().next(),
                    _ => None,
                });
            vec![
                number.to_string(),
                result.map_or(input.clone(), |text| format!("{input}  →  {}", excerpt(&text))),
            ]
        };
        let skipped = last.map_or(0, |last| self.log.len().saturating_sub(last));
        let rows: Vec<_> = self.log.iter().zip(1..).skip(skipped).map(row).collect();
        match rows.is_empty() {
            true => Outcome::message("Nothing has been run yet."),
            false => Outcome::Message(vec![Block::Table(Table {
                kind: TableKind::List,
                header: Vec::new(),
                rows,
            })]),
        }
    }

    fn load(&mut self, path: &Path, entry: Entry, host: &mut dyn Host) -> Result<Status, Diagnostic> {
        let (loaded, damage) = Self::read(path).map_err(|error| error.diagnostic())?;
        let change = Change::between(entry.input.clone(), self.scope(), loaded.scope());
        let names = counted(loaded.scope().len(), "name");
        let summary =
            format!("Loaded {names} and {} from {}.", counted(loaded.log.len(), "statement"), path.display());
        // Going back to an earlier save of this very session must not double its history.
        let same = |(ours, theirs): (&Entry, &Entry)| {
            (&ours.input, ours.inherited) == (&theirs.input, theirs.inherited)
        };
        let is_ours = loaded.log.len() <= self.log.len() && self.log.iter().zip(&loaded.log).all(same);
        let inherit = |entry: Entry| Entry {
            inherited: entry.inherited.saturating_add(1),
            effect: entry.effect.filter(|_| entry.role == Role::Load),
            ..entry
        };
        let mut entries: Vec<Entry> = loaded.log.into_iter().filter(|_| !is_ours).map(inherit).collect();
        entries.push(Entry { role: Role::Load, effect: Some(Effect::Change(change)), ..entry });
        self.commit(entries, loaded.state.last_result, loaded.state.caption)
            .map_err(|error| error.diagnostic())?;
        Ok(show(damage.map(Outcome::Warning).as_slice(), host).then(confirm(summary, host)))
    }

    fn run_nested(
        &mut self,
        mut script: Script,
        entry: Entry,
        host: &mut dyn Host,
    ) -> Result<Status, Diagnostic> {
        let path = script.path.clone().unwrap_or_default();
        let identity = path.canonicalize().unwrap_or(path.clone());
        if self.running.contains(&identity) {
            return Err(
                Diagnostic::new(format!("{} runs itself", path.display())).with_hint("remove this :run")
            );
        }
        self.commit(vec![entry], None, None).map_err(|error| error.diagnostic())?;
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

pub fn counted(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}
