//! Carries out `:export`: from the log to a document or a script, and from there to the file.

mod graphs;
mod homework;
mod input;
mod loaded;
mod script;
mod seal;

use std::path::Path;
use std::sync::Arc;

use super::files::{Writing, displaced};
use super::store::{Blob, ByteSource, failed};
use super::{Entry, FileKind, Role, Session, StoreError};
use crate::budget::{Budget, Stop};
use crate::document::{Diagnostic, Outcome};
use crate::handout::{HandoutEditor, LoggedStatement, Origin};
use crate::lang::{Effect, Export, HandoutOptions, Name};
use crate::notation::listing;
use crate::render;
use homework::{STAND_IN, checks_homework};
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
        let mut warnings =
            Vec::from_iter(kept.map(|kept| displaced(path, "may hold work of your own", &kept)));
        if matches!(export, Export::Handout(_, options) if options.answers)
            && self.log().iter().any(checks_homework)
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
            Export::Script => script::script(self, budget)?,
            Export::Handout(format, options) => {
                (self.edited(HandoutEditor::new(*format, *options, budget), *options, budget)?, Vec::new())
            }
        };
        budget.check().map(|()| exported)
    }

    fn edited(
        &self,
        mut editor: HandoutEditor,
        options: HandoutOptions,
        budget: &Budget,
    ) -> Result<String, Stop> {
        for (i, entry) in self.log().iter().enumerate().filter(|(_, entry)| entry.role != Role::Run) {
            let is_homework = checks_homework(entry);
            if is_homework && !options.answers {
                continue;
            }
            editor.add(&LoggedStatement {
                input: if is_homework { STAND_IN } else { &entry.input },
                origin: if entry.inherited > 0 { Origin::Loaded } else { Origin::Own(entry.effect.as_ref()) },
                outcomes: &if is_homework { marks(entry, budget)? } else { entry.outcomes(budget)? },
                is_undone: self
                    .log()
                    .get(i + 1)
                    .is_some_and(|next| matches!(next.effect, Some(Effect::Undo))),
            })?;
        }
        editor.finish()
    }
}

/// Returns the verdicts on homework without the warnings, which may quote a file that holds no working.
fn marks(entry: &Entry, budget: &Budget) -> Result<Arc<[Outcome]>, Stop> {
    let is_warning = |outcome: &Outcome| {
        serde_json::from_str::<serde_json::Value>(&render::json(outcome))
            .is_ok_and(|json| json["kind"] == "warning")
    };
    Ok(entry.outcomes(budget)?.iter().filter(|outcome| !is_warning(outcome)).cloned().collect())
}
