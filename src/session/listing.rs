//! What a session keeps of a listing that is too long to hold: its start.

use crate::document::{Ending, Outcome, Rows, Solutions};

/// This many rows of a table are kept, however its parts fell.
const ROWS_KEPT: usize = 1000;

#[derive(Default)]
pub struct ListingStart(pub Option<Outcome>);

impl ListingStart {
    /// Returns whether it has room for more.
    pub fn take_in(&mut self, part: &Outcome) -> bool {
        let start = self.0.get_or_insert_with(|| match part {
            Outcome::Solutions(part) => {
                Outcome::Solutions(Solutions { ending: Ending::More, ..part.clone() })
            }
            Outcome::Rows(part) => {
                Outcome::Rows(Rows { rows: Vec::new(), ending: Ending::Complete, ..part.clone() })
            }
            other => other.clone(),
        });
        let (Outcome::Rows(start), Outcome::Rows(part)) = (start, part) else { return false };
        let room = ROWS_KEPT - start.rows.len();
        start.rows.extend(part.rows.iter().take(room).cloned());
        if part.rows.len() > room {
            start.ending = Ending::More;
        }
        start.ending == Ending::Complete
    }
}
