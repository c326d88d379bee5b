use std::ops::ControlFlow;

use super::Session;
use crate::document::{Diagnostic, Ending, Outcome};

pub const TUTORIAL_IS_ELSEWHERE: &str = "Start ekd and type :tutorial at its prompt.";

/// A host is whoever is running the session.
pub trait Host {
    /// Breaks once nobody is listening any more.
    fn show(&mut self, outcome: &Outcome) -> ControlFlow<()>;
    fn is_interactive(&self) -> bool;

    /// Tells whether the rows of a table are lined up, and so are better shown several at a time.
    fn aligns_rows(&self) -> bool {
        true
    }

    /// A statement is about to run. `above` is the script's text before it.
    fn begin(&mut self, _: &Session, _above: &str, _input: &str) {}

    /// It has ended, as have any that it ran.
    fn end(&mut self, _: &Session) {}

    /// Tells whether a statement can be handed to the user to change.
    fn can_edit(&self) -> bool {
        false
    }

    /// Hands the user the statement with this number. Returns its new text, unless that comes later or never.
    fn edit(&mut self, _: &mut Session, _number: usize) -> Result<Option<String>, Diagnostic> {
        Ok(None)
    }

    /// All but the first `kept` statements have been replaced, and `told` is what there is to say of that.
    fn show_revision(&mut self, _: &Session, _kept: usize, told: &[Outcome]) -> ControlFlow<()> {
        told.iter().try_for_each(|outcome| self.show(outcome))
    }

    /// Goes on with output that was shortened.
    fn show_more(&mut self, _all: bool) -> ControlFlow<()> {
        self.show(&Outcome::message("There is no more to show."))
    }

    /// Gives the tutorial in a session that is its own.
    fn tutor(&mut self, _: Session) -> Result<(), Diagnostic> {
        let _ = self.show(&Outcome::message(TUTORIAL_IS_ELSEWHERE));
        Ok(())
    }
}

/// Keeps what is shown, with the parts of a streamed listing joined.
impl Host for Vec<Outcome> {
    fn show(&mut self, outcome: &Outcome) -> ControlFlow<()> {
        match (self.last_mut(), outcome) {
            (Some(Outcome::Solutions(so_far)), Outcome::Solutions(part))
                if so_far.ending == Ending::Continues =>
            {
                so_far.rows.extend_from_slice(&part.rows);
                so_far.ending = part.ending.clone();
                so_far.remarks = part.remarks.clone();
            }
            (Some(Outcome::Rows(so_far)), Outcome::Rows(part)) if so_far.ending == Ending::Continues => {
                so_far.rows.extend_from_slice(&part.rows);
                so_far.ending = part.ending.clone();
            }
            _ => self.push(outcome.clone()),
        }
        ControlFlow::Continue(())
    }

    fn is_interactive(&self) -> bool {
        false
    }
}
