//! Carries out `:export`: from the log to a document or a script, and from there to the file.

mod document;
mod script;
mod typed;

use std::path::Path;

use super::{FileError, Session, StoreError, files, store};
use crate::budget::Stop;
use crate::eval::Export;
use crate::export::{dimacs, html, html_sheet, latex, latex_sheet, markdown, svg};
use crate::outcome::Diagnostic;

impl Session {
    pub(super) fn export(&self, path: &Path, export: &Export) -> Result<(), Diagnostic> {
        if path.exists() && !path.is_file() {
            return Err(
                Diagnostic::new(format!("{} is not a file", path.display())).with_hint("choose another name")
            );
        }
        if store::is_session(path) {
            let message = format!("{} is a saved session", path.display());
            return Err(Diagnostic::new(message).with_hint("it was left as it is. Choose another name"));
        }
        let text = self.exported(export).map_err(Diagnostic::new)?;
        files::replace(path, &[text.as_bytes()]).map_err(|cause| {
            StoreError::from(FileError { verb: "write", path: path.into(), cause }).diagnostic()
        })
    }

    pub(super) fn exported(&self, export: &Export) -> Result<String, Stop> {
        let budget = self.budget();
        let document = |handout, pictures| document::document(&self.log, handout, pictures, &budget);
        let text = match export {
            Export::Script => script::script(&self.log, self.state.last_result.as_deref(), &budget)?,
            Export::Text(text) => text.clone(),
            Export::Markdown(handout) => markdown(&document(*handout, false)?),
            Export::Latex(handout) => latex(&document(*handout, false)?),
            Export::Html(handout) => html(&document(*handout, true)?),
            Export::Picture(picture) => svg(picture),
            Export::HtmlSheet(sheet) => html_sheet(sheet),
            Export::LatexSheet(sheet) => latex_sheet(sheet),
            Export::Dimacs(clauses) => dimacs(clauses, &budget)?,
        };
        budget.check().map(|()| text)
    }
}
