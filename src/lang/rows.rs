//! The rows of a table that wait to be shown.

use std::mem::take;
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use crate::budget::Budget;
use crate::document::{Ending, Rows};

/// Rows wait for one another so that their columns line up, but only this many and this long.
const ROWS_IN_A_PART: usize = 1000;
const PATIENCE: Duration = Duration::from_millis(200);

/// A row stream holds the rows of a statement's table that are not shown yet.
pub struct RowStream {
    pub part: Rows,
    due: Duration,
    /// The table is wanted whole, so none of it is shown early.
    pub is_held: bool,
}

impl Default for RowStream {
    fn default() -> Self {
        let part = Rows {
            header: Vec::new(),
            rows: Vec::new(),
            shown_before: 0,
            widths: Vec::new(),
            ending: Ending::Continues,
        };
        Self { part, due: PATIENCE, is_held: false }
    }
}

impl RowStream {
    /// Returns the part so far if it has waited long enough, and leaves the start of the next.
    pub fn take_due(&mut self, is_aligned: bool, budget: &Budget) -> Option<Rows> {
        let waiting = self.part.rows.len();
        let can_wait = is_aligned && waiting < ROWS_IN_A_PART && budget.elapsed() < self.due;
        if waiting == 0 || can_wait || self.is_held {
            return None;
        }
        self.due = budget.elapsed() + PATIENCE;
        let rows = take(&mut self.part.rows);
        let full = Rows { rows, ..self.part.clone() };
        self.part.shown_before += full.rows.len();
        if is_aligned {
            let widest = |(column, title): (usize, &String)| {
                let cells = full.rows.iter().map(|row| row[column].math.text().width());
                cells.chain([title.width()]).chain(full.widths.get(column).copied()).max().unwrap_or(0)
            };
            self.part.widths = full.header.iter().enumerate().map(widest).collect();
        }
        Some(full)
    }
}
