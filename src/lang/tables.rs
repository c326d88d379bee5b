//! Shows the rows of a table a part at a time, as they come.

use super::errors::Result;
use super::evaluator::Evaluator;
use super::rows::RowStream;
use crate::budget::Stop;
use crate::document::{Ending, Outcome, ValueView};
use crate::syntax::Syntax;

impl Evaluator<'_> {
    pub fn start_table(&mut self, header: Vec<String>) {
        self.table.part.header = header;
    }

    pub fn add_row(&mut self, row: Vec<ValueView>) -> std::result::Result<(), Stop> {
        self.table.part.rows.push(row);
        self.show_due_rows()
    }

    /// Shows the rows that have waited long enough. Whatever waits for input calls this meanwhile.
    pub fn show_due_rows(&mut self) -> std::result::Result<(), Stop> {
        let Some(full) = self.table.take_due(self.world.aligns_rows(), self.budget) else { return Ok(()) };
        self.world.stream(Outcome::Rows(full)).continue_value().ok_or(Stop::Interrupted)
    }

    /// Shows the last part, also where the rows ended in an error.
    pub fn end_table(&mut self, ran: Result<()>) -> Result<()> {
        let RowStream { mut part, is_held, .. } = std::mem::take(&mut self.table);
        part.ending = Ending::Complete;
        match (part.shown_before, &ran) {
            (0, Ok(())) => self.say(Outcome::Rows(part)),
            (0, Err(_)) if part.rows.is_empty() || is_held => {}
            _ => drop(self.world.stream(Outcome::Rows(part))),
        }
        ran
    }

    /// Returns what an expression would show as a statement, with all the rows of a table in one part.
    pub fn outcome_of(&mut self, written: &Syntax) -> Result<Option<Outcome>> {
        self.table.is_held = true;
        self.show(written)?;
        Ok(self.done.outcomes.pop())
    }
}
