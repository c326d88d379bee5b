//! Carries out `:export`: from the log to a document or a script, and from there to the file.

mod graphs;
mod input;
mod jupyter;
mod loaded;
mod script;
mod seal;

use std::path::Path;
use std::sync::Arc;

use super::files::{Writing, displaced};
use super::numbers::Numbers;
use super::store::{Blob, ByteSource, failed};
use super::{Entry, FileKind, Role, Session, StoreError};
use crate::budget::{Budget, Stop};
use crate::document::{Diagnostic, Outcome};
use crate::handout::{HandoutBuilder, LoggedStatement, gives_answers_away};
use crate::lang::{Effect, Export, HandoutFormat, HandoutOptions, Name, StatementKind};
use crate::notation::listing;
use crate::render;
pub(super) use input::InputWriter;
use script::HOMEWORK;
use seal::Seal;

impl Session {
    /// Writes the file, and returns any advice on how to use it and the warnings about it.
    pub(super) fn export(
        &mut self,
        path: &Path,
        export: &Export,
    ) -> Result<(Option<&'static str>, Vec<Outcome>), StoreError> {
        let budget = &self.budget();
        let (mut text, unwritten) = self.exported(export, budget)?;
        let advice = render::latex::advice(&text);
        let seal = Seal::for_file(path);
        if let Some(seal) = &seal {
            seal.add_to(&mut text);
        }
        let blob = Blob::new(text.into_bytes());
        let digest = blob.digest();
        let is_own = |old: Arc<dyn ByteSource>| match &seal {
            Some(seal) => seal.is_unbroken(&old, budget),
            None => {
                let size = old.size()?;
                let mut is_known = false;
                for known in [Some(&digest), self.unsealed.get(path)].into_iter().flatten() {
                    is_known |= known.0 == size && seal::starts_with(&old, *known, budget)?;
                }
                Ok(is_known)
            }
        };
        let writing = Writing {
            kind: FileKind::Export,
            bytes: &[blob].into_iter().collect(),
            is_replaceable: &|old| is_own(old).map_err(failed("read", path)),
        };
        let kept = self.files.write(path, &writing, budget)?;
        if seal.is_none() {
            self.unsealed.insert(path.into(), digest);
        }
        let mut warnings = Vec::new();
        if let Some(kept) = kept {
            warnings.push(displaced(path, "may hold work of your own", &kept));
        }
        if matches!(export, Export::Handout(_, options) if options.answers)
            && self.log().iter().any(|entry| entry.facts.kind == StatementKind::Homework)
        {
            let warning = Diagnostic::new(format!("{} shows the homework that was checked", path.display()));
            warnings.push(warning.with_hint("a worksheet, with  answers = no,  leaves it out"));
        }
        if !unwritten.is_empty() {
            let warning =
                Diagnostic::new(format!("{} cannot rebuild {}", path.display(), listing(&unwritten)));
            warnings.push(
                warning.with_hint(
                    "such a definition is an error now, or needs a file that is not in the script",
                ),
            );
        }
        Ok((advice, warnings.into_iter().map(Outcome::Warning).collect()))
    }

    /// Returns the text, and the names that a script does not rebuild.
    pub(super) fn exported(&self, export: &Export, budget: &Budget) -> Result<(String, Vec<Name>), Stop> {
        let exported = match export {
            Export::Text(text) => (text.clone(), Vec::new()),
            Export::Script => {
                let script = script::script(self, budget)?;
                (script.text(), script.unwritten)
            }
            Export::Jupyter => {
                let script = script::script(self, budget)?;
                (render::jupyter::notebook(&jupyter::cells(self.log(), &script, budget)?), script.unwritten)
            }
            Export::Handout(format, options) => (self.handout(*format, *options, budget)?, Vec::new()),
        };
        budget.check()?;
        Ok(exported)
    }

    fn handout(
        &self,
        format: HandoutFormat,
        options: HandoutOptions,
        budget: &Budget,
    ) -> Result<String, Stop> {
        let numbers = Numbers::of(self);
        let secrets = gives_answers_away(&Vec::from_iter(self.log().iter().map(|entry| &*entry.input)));
        let mut builder = HandoutBuilder::new(format, options, !numbers.by_place.is_empty(), budget);
        if let Some(title) = &self.title {
            builder.set_title(title);
        }
        for (place, entry) in self.log().iter().enumerate() {
            let is_homework = entry.facts.kind == StatementKind::Homework;
            if entry.role == Role::Run
                || (is_homework && !options.answers)
                || numbers.replaced.contains(&place)
            {
                continue;
            }
            let next = self.log().get(place + 1);
            builder.add(&LoggedStatement {
                input: if is_homework { HOMEWORK } else { &entry.input },
                facts: &entry.facts,
                effect: entry.effect.as_ref(),
                outcomes: &if is_homework { marks(entry, budget)? } else { entry.outcomes(budget)? },
                is_secret: secrets[place] && !options.answers,
                number: numbers.by_place.get(&place).copied(),
                is_loaded: entry.inherited > 0,
                is_undone: next.is_some_and(|next| matches!(next.effect, Some(Effect::Undo))),
            })?;
        }
        builder.finish()
    }
}

/// Returns the verdicts on homework. The warnings claim nothing, and may quote a file that holds no working.
fn marks(entry: &Entry, budget: &Budget) -> Result<Arc<[Outcome]>, Stop> {
    let outcomes = entry.outcomes(budget)?;
    let marks =
        outcomes.iter().zip(entry.claims(&outcomes, budget)?).filter(|(_, claims)| !claims.is_empty());
    Ok(marks.map(|(outcome, _)| outcome.clone()).collect())
}
