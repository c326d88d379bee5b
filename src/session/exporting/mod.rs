//! Carries out `:export`: from the log to a document or a script, and from there to the file.

mod document;
mod input;
mod script;
mod typed;

use std::path::Path;

use super::store::Blob;
use super::{FileKind, Session, StoreError};
use crate::budget::{Budget, Stop};
use crate::eval::Export;
use crate::export::{dimacs, html, html_sheet, latex, latex_sheet, markdown, svg};

impl Session {
    pub(super) fn export(&self, path: &Path, export: &Export) -> Result<(), StoreError> {
        let budget = self.budget();
        let text = Blob::new(self.exported(export, &budget)?.into_bytes());
        self.files.write(path, FileKind::Export, &[text].into_iter().collect(), &budget)
    }

    pub(super) fn exported(&self, export: &Export, budget: &Budget) -> Result<String, Stop> {
        let document = |handout, pictures| document::document(self.log(), handout, pictures, budget);
        let text = match export {
            Export::Script => script::script(self.log(), self.last_result(), budget)?,
            Export::Text(text) => text.clone(),
            Export::Markdown(handout) => markdown(&document(*handout, false)?),
            Export::Latex(handout) => latex(&document(*handout, false)?),
            Export::Html(handout) => html(&document(*handout, true)?),
            Export::Picture(picture) => svg(picture),
            Export::HtmlSheet(sheet) => html_sheet(sheet),
            Export::LatexSheet(sheet) => latex_sheet(sheet),
            Export::Dimacs(clauses) => dimacs(clauses, budget)?,
        };
        budget.check().map(|()| text)
    }
}
