//! Carries out `:export`: from the log to a document or a script, and from there to the file.

mod input;
mod script;

use std::path::Path;

use super::store::Blob;
use super::{FileKind, Role, Session, StoreError};
use crate::budget::{Budget, Stop};
use crate::handout::{HandoutEditor, LoggedStatement, Origin};
use crate::lang::{Effect, Export};

impl Session {
    pub(super) fn export(&self, path: &Path, export: &Export) -> Result<(), StoreError> {
        let budget = self.budget();
        let text = Blob::new(self.exported(export, &budget)?.into_bytes());
        self.files.write(path, FileKind::Export, &[text].into_iter().collect(), &budget)
    }

    pub(super) fn exported(&self, export: &Export, budget: &Budget) -> Result<String, Stop> {
        let text = match export {
            Export::Text(text) => text.clone(),
            Export::Script => script::script(self.log(), self.last_result(), budget)?,
            Export::Handout(format, options) => {
                self.edited(HandoutEditor::new(*format, *options, budget), budget)?
            }
        };
        budget.check().map(|()| text)
    }

    fn edited(&self, mut editor: HandoutEditor, budget: &Budget) -> Result<String, Stop> {
        for (i, entry) in self.log().iter().enumerate().filter(|(_, entry)| entry.role != Role::Run) {
            editor.add(&LoggedStatement {
                input: &entry.input,
                origin: if entry.inherited > 0 { Origin::Loaded } else { Origin::Own(entry.effect.as_ref()) },
                outcomes: &entry.outcomes(budget)?,
                is_undone: self
                    .log()
                    .get(i + 1)
                    .is_some_and(|next| matches!(next.effect, Some(Effect::Undo))),
            })?;
        }
        editor.finish()
    }
}
