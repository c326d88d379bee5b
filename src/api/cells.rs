//! A session as a notebook: its cells, their revision, asides, and replies to exercises.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Error, Session};
use crate::budget::Budget;
use crate::document::Outcome;
use crate::notebook::{
    BlankPuzzle, CellWriter, Event, FrontEnd, Memory, Output, Reply, outputs_of, outputs_of_all,
};
use crate::session::{self, Attempt, Draft, Ruling, Script};

/// A step of a revision is a statement that is run again, a new text, or a text in a statement's place.
#[derive(Debug, Clone, Deserialize)]
pub struct Step {
    /// Statements count from 1.
    pub statement: Option<usize>,
    /// Without a text, the statement stays as it is.
    pub text: Option<String>,
}

impl Session {
    /// Says how the front end that shows its cells works.
    #[must_use]
    pub fn shown_in(self, front_end: FrontEnd) -> Self {
        Self { front_end, ..self }
    }

    /// Returns the puzzle that a name stands for after so many statements, with its clues as they then are.
    ///
    /// It is as in [`Event::Definition`].
    pub fn puzzle(&self, statements: usize, name: &str) -> Option<impl Serialize + use<>> {
        BlankPuzzle::of(&name.into(), self.core.as_of(statements).state(), &Budget::unlimited())
    }

    /// Gives a cell for each statement that the session holds, and then its replies.
    pub fn recall(&self, emit: &mut dyn FnMut(Event)) {
        let mut cells = CellWriter::new(emit, &self.memory, self.front_end, 0);
        cells.recall(&self.core, 0);
        if let Some(damage) = &self.damage {
            cells.output(&Outcome::Warning(damage.clone()));
        }
        cells.close();
        cells.recall_replies(&self.core);
    }

    /// Runs what was typed, as at a prompt.
    pub fn enter(&mut self, text: &str, emit: &mut dyn FnMut(Event)) {
        self.run_in_cells(Script::text(text).keeping_going(self.front_end.keeps_going), emit);
    }

    /// Runs one of the files, up to its first error.
    pub fn enter_file(&mut self, name: &str, emit: &mut dyn FnMut(Event)) -> Result<(), Error> {
        let script = self.core.script(Path::new(name)).map_err(Error::of)?;
        self.run_in_cells(script, emit);
        Ok(())
    }

    fn run_in_cells(&mut self, script: Script, emit: &mut dyn FnMut(Event)) {
        CellWriter::new(emit, &self.memory, self.front_end, self.core.log().len())
            .run(&mut self.core, script);
    }

    /// Keeps the first `from` statements, and takes the steps in place of the rest, past their errors.
    pub fn revise(&mut self, from: usize, steps: &[Step], emit: &mut dyn FnMut(Event)) -> Result<(), Error> {
        self.core.check_start(from).map_err(Error::new)?;
        let steps = steps.iter().map(|step| self.step(step, from)).collect::<Result<Vec<_>, _>>()?;
        let mut cells = CellWriter::new(emit, &self.memory, self.front_end, from);
        cells.begin_revision(from);
        let mut draft = Draft::new(&self.core, from);
        for (index, step) in steps.iter().enumerate() {
            cells.begin_step(index);
            draft.take(step, &mut cells, |session, script, cells| {
                cells.run(session, script.keeping_going(true))
            });
        }
        let revised = draft.finish();
        self.core.revise(from, "the last edit", revised).map_err(Error::of_store)?;
        cells.end_revision(&self.core);
        Ok(())
    }

    fn step(&self, step: &Step, from: usize) -> Result<session::Step, Error> {
        let place = match step.statement {
            Some(number) if number <= from || number > self.core.log().len() => {
                return Err(Error::new(format!("statement {number} is not among those that are revised")));
            }
            number => number.map(|number| number - 1),
        };
        Ok(match (place, step.text.as_deref()) {
            (Some(place), None) => session::Step::Again(place),
            (replaces, text) => session::Step::New { text: text.unwrap_or_default().into(), replaces },
        })
    }

    /// Gives handouts a title. With an empty one they take their first heading.
    pub fn set_title(&mut self, title: &str) {
        self.core.title = Some(title.trim().to_owned()).filter(|title| !title.is_empty());
    }

    /// Makes asides start from the names as so many statements left them.
    pub fn set_aside(&mut self, statements: usize) {
        self.scratch = Some(self.core.as_of(statements));
    }

    /// Runs text without changing the session.
    pub fn aside(&mut self, text: &str) -> Vec<Output> {
        let scratch = self.scratch.get_or_insert_with(|| self.core.blank());
        run_aside(scratch, &self.memory, self.front_end, text)
    }

    /// Judges a reply to the exercise that the last of so many statements set. A command in its place is an aside.
    pub fn reply(&mut self, statements: usize, text: &str, emit: &mut dyn FnMut(Event)) -> Option<Reply> {
        let exercise = self.core.log().get(statements.checked_sub(1)?)?.exercise()?;
        let mut names = self.core.as_of(statements);
        let number = names.state().latest_exercise()?;
        let mut response = Attempt::new(exercise, number, &self.core).reply(text, &names);
        if let Some(reply) = response.reply.take() {
            match self.core.record(reply) {
                Ok(()) => emit(Event::Saved {
                    statements: self.core.log().len(),
                    saved: self.memory.take_unsaved(),
                }),
                Err(error) => response.outcomes.push(Outcome::Error(error.into())),
            }
        }
        let outputs = match response.ruling {
            Ruling::Command => run_aside(&mut names, &self.memory, self.front_end, text),
            _ => outputs_of_all(self.front_end, &response.outcomes),
        };
        Some(Reply { ruling: response.ruling, outputs })
    }

    /// Returns the bytes of a file with the student's replies, for `:mark`.
    pub fn hand_in(&self) -> Result<Vec<u8>, Error> {
        self.core.hand_in().map_err(Error::of_store)
    }

    /// Returns the bytes that a `:save` or an `:export` would write. It is an aside where `is_aside`.
    pub fn download(&mut self, command: &str, is_aside: bool) -> Result<Vec<u8>, Error> {
        let files = self.memory.contents().files.clone();
        let mut shown = Vec::new();
        let session = match is_aside {
            true => self.scratch.get_or_insert_with(|| self.core.blank()),
            false => &mut self.core,
        };
        let own_files = session.replace_files(self.memory.clone());
        session.run(&mut Script::text(command), &mut shown);
        session.replace_files(own_files);
        let mut contents = self.memory.contents();
        let mut after = std::mem::replace(&mut contents.files, files);
        std::mem::take(&mut contents.written).pop().and_then(|path| after.remove(&path)).ok_or_else(|| {
            match shown.pop() {
                Some(Outcome::Error(error)) => Error::of(error),
                _ => Error::new("nothing was written"),
            }
        })
    }
}

/// Returns the name for a student's file of replies, which is how `:mark` knows whose they are.
pub fn hand_in_name(student: &str) -> String {
    let is_barred = |c: char| c.is_whitespace() || c.is_control() || r#"/\:*?"<>|.~$"#.contains(c);
    let words: Vec<&str> = student.split(is_barred).filter(|word| !word.is_empty()).collect();
    let name = if words.is_empty() { "replies".into() } else { words.join(" ") };
    format!("{name}.ekds")
}

fn run_aside(
    scratch: &mut session::Session,
    memory: &Arc<Memory>,
    front_end: FrontEnd,
    text: &str,
) -> Vec<Output> {
    scratch.replace_files(memory.clone());
    memory.contents().is_read_only = true;
    let outputs = outputs_of(front_end, |cells| _ = scratch.run(&mut Script::text(text), cells));
    memory.contents().is_read_only = false;
    outputs
}
