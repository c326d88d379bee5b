//! Turns what a session runs and shows into the events of cells.

use std::mem::take;
use std::ops::ControlFlow;

use super::events::{Event, Output, Reply, shortened, typeset};
use super::front_end::FrontEnd;
use super::memory::Memory;
use super::puzzle::BlankPuzzle;
use super::room::Room;
use crate::assist;
use crate::budget::Budget;
use crate::builtins::{LIBRARY, illustration};
use crate::document::{Diagnostic, Equation, Outcome};
use crate::lang::{State, StatementKind};
use crate::render::html;
use crate::session::{Entry, Host, Script, Session, Status, TUTORIAL_IS_ELSEWHERE};

/// A listing can be endless, and a page holds all that it shows.
const MOST_LISTED: usize = 5000;
/// Unfolding every name of a long script would take quadratic time.
const MOST_UNFOLDED: usize = 500;
/// A definition's picture or grid may cost only this much, since nobody asked for it.
const TICKS_FOR_UNFOLDING: u64 = 500_000;

pub struct CellWriter<'a> {
    emit: &'a mut dyn FnMut(Event),
    memory: &'a Memory,
    front_end: FrontEnd,
    /// The room is that of the cell that is open.
    room: Option<Room>,
    /// The session held this many statements when it was last seen.
    statements: usize,
    /// It held this many when the cell that is open began.
    statements_before: usize,
    /// Whether that cell's statement is of a kind that belongs in a lesson.
    suits_lesson: bool,
    /// Whether the cells are those of a revision, which is saved only as a whole.
    is_revising: bool,
    unfolded: usize,
    stopped_a_listing: bool,
}

impl<'a> CellWriter<'a> {
    pub fn new(
        emit: &'a mut dyn FnMut(Event),
        memory: &'a Memory,
        front_end: FrontEnd,
        statements: usize,
    ) -> Self {
        Self {
            emit,
            memory,
            front_end,
            room: None,
            statements,
            statements_before: statements,
            suits_lesson: false,
            is_revising: false,
            unfolded: 0,
            stopped_a_listing: false,
        }
    }

    /// Shows all but the first `skipped` statements of a session as if they had just run.
    pub fn recall(&mut self, session: &Session, skipped: usize) {
        let mut state = State::default();
        self.statements = skipped;
        for (place, entry) in session.log().iter().enumerate() {
            entry.apply_to(&mut state);
            if place >= skipped {
                self.recall_entry(entry, &state);
            }
        }
    }

    /// Tells the page of each reply that a session holds, with what is said to it.
    pub fn recall_replies(&mut self, session: &Session) {
        for (statements, text, response) in session.responses() {
            let reply = Reply {
                ruling: response.ruling,
                outputs: outputs_of_all(self.front_end, &response.outcomes),
            };
            (self.emit)(Event::Reply { statements, text, reply });
        }
    }

    pub fn begin_revision(&mut self, from: usize) {
        self.room = None;
        self.is_revising = true;
        self.statements = from;
        (self.emit)(Event::Revising { from });
    }

    pub fn begin_step(&mut self, index: usize) {
        self.close();
        (self.emit)(Event::Step { index });
    }

    pub fn end_revision(&mut self, session: &Session) {
        self.close();
        self.is_revising = false;
        self.statements = session.log().len();
        (self.emit)(Event::Revised { statements: self.statements, saved: self.memory.take_unsaved() });
        self.recall_replies(session);
    }

    /// Runs a script. To the session, a listing that was cut off looks like a listener who has left.
    pub fn run(&mut self, session: &mut Session, mut script: Script) -> Status {
        loop {
            let status = session.run(&mut script, self);
            if !(matches!(status, Status::Quit { .. }) && take(&mut self.stopped_a_listing)) {
                self.close();
                return status;
            }
        }
    }

    /// Shows one statement of the log. `state` is as it left things.
    fn recall_entry(&mut self, entry: &Entry, state: &State) {
        if entry.reply().is_some() {
            self.statements += 1;
            return;
        }
        self.open("", &entry.input, &entry.facts.kind, state);
        self.statements += 1;
        for outcome in entry.outcomes(&Budget::unlimited()).unwrap_or_default().iter() {
            self.output(outcome);
        }
        self.definition(entry, state);
        self.close();
    }

    fn open(&mut self, above: &str, input: &str, kind: &StatementKind, state: &State) {
        self.close();
        let input = shortened(input);
        let is_prose = kind.is_note() || *kind == StatementKind::Print { is_prose: true };
        let parts = assist::highlight(&input, None, state.scope());
        let colours = parts.into_iter().map(|(bytes, kind)| (bytes.start, bytes.end, kind)).collect();
        (self.emit)(Event::Begin { input, colours, preamble: shortened(&comments_ending(above)), is_prose });
        self.room = Some(Room::default());
        self.statements_before = self.statements;
        self.suits_lesson = !matches!(kind, StatementKind::Omitted | StatementKind::Marking);
    }

    pub fn close(&mut self) {
        let Some((last, whole)) = self.room.take().map(Room::finish) else { return };
        if let Some(last) = last {
            (self.emit)(Event::Output(last));
        }
        if let Some(whole) = whole {
            (self.emit)(Event::File {
                name: format!("result-{}.txt", self.statements),
                bytes: whole.into_bytes(),
            });
        }
        let mut contents = self.memory.contents();
        for path in take(&mut contents.written) {
            let bytes = contents.files.get(&path).cloned().unwrap_or_default();
            (self.emit)(Event::File { name: path.display().to_string(), bytes });
        }
        drop(contents);
        let saved = if self.is_revising { Default::default() } else { self.memory.take_unsaved() };
        let is_held = self.statements > self.statements_before;
        let is_in_lesson = is_held && self.suits_lesson;
        (self.emit)(Event::End { statements: self.statements, is_held, is_in_lesson, saved });
    }

    pub fn output(&mut self, outcome: &Outcome) {
        if self.room.is_none() {
            self.open("", "", &StatementKind::Unparsed, &State::default());
        }
        let keys = self.front_end.own_keys(outcome);
        if let Some(output) = self.room.as_mut().and_then(|room| room.admit(keys.as_ref().unwrap_or(outcome)))
        {
            (self.emit)(Event::Output(output));
        }
    }

    fn definition(&mut self, entry: &Entry, state: &State) -> Option<()> {
        let StatementKind::Definition(math) = &entry.facts.kind else { return None };
        let name = &entry.definitions().first().filter(|_| entry.inherited == 0)?.name.clone();
        let budget = &Budget::unlimited().allowing(TICKS_FOR_UNFOLDING);
        let words = LIBRARY.with(state.scope());
        self.unfolded += 1;
        let unfolds = self.unfolded <= MOST_UNFOLDED;
        let picture = unfolds.then(|| illustration(&words, name, true, budget)).flatten();
        let puzzle = (unfolds && picture.is_none()).then(|| BlankPuzzle::of(name, state, budget)).flatten();
        let has_picture = picture.is_some();
        let equation = Equation { math: math.clone(), description: entry.facts.words.clone(), picture };
        let html = typeset(|budget| html::definition(&equation, budget).ok())?;
        (self.emit)(Event::Definition { name: name.to_string(), html, has_picture, puzzle });
        Some(())
    }
}

impl Host for CellWriter<'_> {
    fn begin(&mut self, session: &Session, above: &str, input: &str) {
        self.statements = session.log().len();
        // The cell opens before its statement has run.
        let facts = session.words().describe(&shortened(input), None, &Budget::unlimited());
        self.open(above, input, &facts.kind, session.state());
    }

    fn show(&mut self, outcome: &Outcome) -> ControlFlow<()> {
        self.output(outcome);
        if let Some((found @ MOST_LISTED.., things)) = outcome.listed_so_far() {
            let count = if let Outcome::Solutions(_) = outcome { "To count them, use :count. " } else { "" };
            let advice = "To list them all, run ekd in a terminal.";
            self.output(&Outcome::message(format!("Stopped after {found} {things}. {count}{advice}")));
            self.stopped_a_listing = true;
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn end(&mut self, session: &Session) {
        let earlier = std::mem::replace(&mut self.statements, session.log().len());
        if let [entry] = &session.log()[earlier..] {
            self.definition(entry, session.state());
        }
        self.close();
    }

    fn is_interactive(&self) -> bool {
        true
    }

    fn can_edit(&self) -> bool {
        self.front_end.edits
    }

    fn edit(&mut self, _: &mut Session, statement: usize) -> Result<Option<String>, Diagnostic> {
        (self.emit)(Event::Edit { statement });
        Ok(None)
    }

    fn show_revision(&mut self, session: &Session, kept: usize, told: &[Outcome]) -> ControlFlow<()> {
        self.begin_revision(kept);
        self.recall(session, kept);
        self.end_revision(session);
        for warning in told.iter().filter(|outcome| matches!(outcome, Outcome::Warning(_))) {
            self.output(warning);
        }
        ControlFlow::Continue(())
    }

    fn tutor(&mut self, _: Session) -> Result<(), Diagnostic> {
        if self.front_end.tutors {
            (self.emit)(Event::Tutorial);
        } else {
            self.output(&Outcome::message(TUTORIAL_IS_ELSEWHERE));
        }
        Ok(())
    }
}

/// Returns what is shown in cells that belong to no notebook.
pub fn outputs_of(front_end: FrontEnd, write: impl FnOnce(&mut CellWriter)) -> Vec<Output> {
    let mut outputs = Vec::new();
    let mut keep = |event| {
        if let Event::Output(output) = event {
            outputs.push(output);
        }
    };
    // The journal's bytes are the session's alone, so these cells must not take them.
    let nothing = Memory::default();
    let mut cells = CellWriter::new(&mut keep, &nothing, front_end, 0);
    write(&mut cells);
    cells.close();
    outputs
}

pub fn outputs_of_all(front_end: FrontEnd, outcomes: &[Outcome]) -> Vec<Output> {
    outputs_of(front_end, |cells| {
        for outcome in outcomes {
            cells.output(outcome);
        }
    })
}

/// Returns the words of the comments that fill the last lines of a text.
fn comments_ending(text: &str) -> String {
    let lines = text.lines().rev().map(str::trim).filter(|line| !line.is_empty());
    let mut said: Vec<&str> =
        lines.map_while(|line| line.strip_prefix("//").or(line.strip_prefix('#'))).map(str::trim).collect();
    said.reverse();
    said.join(" ")
}
