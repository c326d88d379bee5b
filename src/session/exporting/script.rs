//! A script that rebuilds the session and needs no other file.
//!
//! A statement is written as it was typed where that gives the same again, and else from what was recorded.
//! A `:load` becomes the definitions that it left, so that one `:undo` of the session may be many in the script.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::graphs::Inliner;
use super::input::{InputWriter, Replacements, described};
use crate::algebra::Domain;
use crate::budget::{Budget, Stop};
use crate::builtins::LIBRARY;
use crate::document::{Bare, Printer};
use crate::lang::{
    Change, Definition, Effect, FileCall, Formula, Kind, Name, Resolved, Scope, State, StatementKind,
};
use crate::notation::quote_if_needed;
use crate::session::corrections::{is_from_faulty_release, misreading};
use crate::session::definitions::{computed, define_alike, subjects};
use crate::session::numbers::Numbers;
use crate::session::recording::Recording;
use crate::session::store::Blob;
use crate::session::{Entry, Role, Session};
use crate::syntax::{Form, Lexeme, lexemes};

/// This stands for a statement that checked homework, whose file names and comment may name a student.
pub const HOMEWORK: &str = ":verify \"…\"";

/// A rebuilding is the lines of the script.
pub struct Rebuilding {
    /// Each statement of the log has its lines, which may be none.
    pub by_statement: Vec<Vec<String>>,
    /// The ending gives `_` its meaning, where no statement has.
    pub ending: Vec<String>,
    /// The script does not rebuild these names as they are.
    pub unwritten: Vec<Name>,
}

impl Rebuilding {
    pub fn text(&self) -> String {
        self.by_statement.iter().flatten().chain(&self.ending).flat_map(|line| [line, "\n"]).collect()
    }
}

pub fn script(session: &Session, budget: &Budget) -> Result<Rebuilding, Stop> {
    let log = session.log();
    let mut defined = FxHashSet::default();
    let mut latest = BTreeMap::new();
    for entry in log {
        defined.extend(entry.definitions().iter().map(|definition| definition.name.clone()));
        if entry.role == Role::Statement
            && !matches!(entry.facts.kind, StatementKind::Homework | StatementKind::Marking)
        {
            latest.extend(entry.files.iter().cloned());
        }
    }
    let mut script = ScriptWriter {
        session: &mut session.blank(),
        writer: InputWriter::new(defined, budget),
        latest_files: &Entry { files: latest.into_iter().collect(), ..Entry::new("".into()) },
        in_functions: FxHashMap::default(),
        lines: Vec::new(),
        changes: 0,
        last_is_lost: false,
        unwritten: Vec::new(),
        budget,
    };
    // These say, for each change that can be undone or redone, how many the script makes of it.
    let mut done = Vec::new();
    let mut undone = Vec::new();
    let numbers = Numbers::of(session);
    let mut by_statement = Vec::new();
    for (place, entry) in log.iter().enumerate() {
        budget.spend(entry.input.len())?;
        match &entry.effect {
            _ if matches!(entry.facts.kind, StatementKind::Marking | StatementKind::Reply(_)) => {}
            _ if numbers.replaced.contains(&place) => script.lines.push(commented(&entry.input)),
            _ if entry.facts.kind == StatementKind::Homework => script.lines.push(commented(HOMEWORK)),
            _ if entry.facts.kind.is_note() => script.lines.push(entry.input.to_string()),
            _ if entry.inherited > 0 || entry.role == Role::Run => script.lines.push(commented(&entry.input)),
            None if entry.facts.kind == StatementKind::Omitted && entry.result.is_none() => {}
            Some(Effect::Undo) => {
                step(&mut done, &mut undone, ":undo", &mut script.lines);
                script.session.apply(entry);
            }
            Some(Effect::Redo) => {
                step(&mut undone, &mut done, ":redo", &mut script.lines);
                script.session.apply(entry);
            }
            _ if entry.role == Role::Load => script.load(entry)?,
            _ => {
                let broken = script.broken();
                script.stand_in_for_forgotten(entry, &broken);
                script.statement(entry)?;
                script.revive(&broken);
            }
        }
        by_statement.push(std::mem::take(&mut script.lines));
        let changes = std::mem::take(&mut script.changes);
        if entry.inherited == 0 && matches!(entry.effect, Some(Effect::Change(_))) {
            done.push(changes);
            undone.clear();
        } else if let Some(before) = done.last_mut() {
            *before += changes;
        }
    }
    script.restore_last_result()?;
    let unwritten = script.broken().iter().map(|lost| lost.name.clone()).collect();
    Ok(Rebuilding { by_statement, ending: script.lines, unwritten })
}

pub(super) struct ScriptWriter<'a> {
    /// The session is as the statements so far left it.
    pub(super) session: &'a mut Session,
    pub(super) writer: InputWriter<'a>,
    /// It has the copy of each graph file that was read last, which is the one that goes into a function.
    latest_files: &'a Entry,
    /// Functions of the script name these files. Each says whether the functions hold its graphs.
    in_functions: FxHashMap<Arc<str>, bool>,
    pub(super) lines: Vec<String>,
    /// This many of the lines for the statement in hand are a step for `:undo`.
    changes: usize,
    /// Whether `_` means what no statement of the script has computed.
    pub(super) last_is_lost: bool,
    /// The script lacked these definitions, or could not free them of a file, when it came to them.
    unwritten: Vec<Arc<Definition>>,
    pub(super) budget: &'a Budget,
}

impl ScriptWriter<'_> {
    /// Adds a statement, after the pieces that it needs.
    pub(super) fn push(&mut self, statement: String, is_change: bool) {
        self.changes += self.writer.pieces.len() + usize::from(is_change);
        self.lines.append(&mut self.writer.pieces);
        self.lines.push(set_apart(statement));
    }

    /// Returns those of the unwritten definitions that are in force, and that nothing has mended.
    fn broken(&self) -> Vec<Arc<Definition>> {
        let scope = self.session.scope();
        let is_broken = |lost: &&Arc<Definition>| {
            scope.get(&lost.name).is_some_and(|now| Arc::ptr_eq(now, lost))
                && (lost.function().is_some() || LIBRARY.with(scope).value(&lost.name).is_none())
        };
        self.unwritten.iter().filter(is_broken).cloned().collect()
    }

    /// Gives `:forget` something to forget, where the script lacks the definition.
    fn stand_in_for_forgotten(&mut self, entry: &Entry, broken: &[Arc<Definition>]) {
        let Some(Effect::Change(Change { names, declaration: None, .. })) = &entry.effect else { return };
        for lost in broken {
            if names.iter().any(|(name, new)| *name == lost.name && new.is_none()) {
                self.push(format!("{} = 0", quote_if_needed(&lost.name)), true);
            }
        }
    }

    /// Writes the definitions that were broken, and that the last statement has mended.
    fn revive(&mut self, broken: &[Arc<Definition>]) {
        for lost in broken.iter().filter(|lost| lost.function().is_none()) {
            let state = self.session.state();
            let is_in_force = state.scope().get(&lost.name).is_some_and(|now| Arc::ptr_eq(now, lost));
            if !is_in_force || LIBRARY.with(state.scope()).value(&lost.name).is_none() {
                continue;
            }
            let live = if lost.earlier.is_none() { self.writer.defined(lost, state) } else { None };
            if let Some(statement) = live.or_else(|| self.writer.defined_as_value(lost, state, state)) {
                self.push(statement, true);
            }
        }
    }

    fn statement(&mut self, entry: &Entry) -> Result<(), Stop> {
        self.session.prepare_for(&entry.input, self.budget)?;
        let facts = &entry.facts;
        if facts.uses_last_result && is_command(entry) {
            self.restore_last_result()?;
        }
        let is_function = entry.definitions().iter().any(|new| new.function().is_some());
        let typed = if (facts.uses_last_result && self.last_is_lost)
            || (is_function && !facts.file_calls.is_empty())
        {
            None
        } else if entry.files.is_empty() {
            Some(entry.input.to_string())
        } else {
            self.without_files(entry)
        };
        match typed {
            Some(typed) if self.gives_the_same(entry, &typed)? => {
                self.push(typed, matches!(entry.effect, Some(Effect::Change(_))));
                self.last_is_lost &= entry.result.is_none();
                self.session.apply_and_check(entry, self.budget);
                Ok(())
            }
            _ => self.recorded(entry),
        }
    }

    /// Returns the statement with the graphs that it read, unless it would still need a file.
    fn without_files(&self, entry: &Entry) -> Option<String> {
        let inliner =
            Inliner { record: entry, text: &entry.input, state: self.session.state(), writer: &self.writer };
        let inlined = inliner.statement(&entry.facts.file_calls)?;
        let is_in_script = |(name, copy): &(Arc<str>, Arc<Blob>)| {
            let Some(&is_held) = self.in_functions.get(name) else { return inlined.files.contains(name) };
            let latest = self.latest_files.files.iter().find(|(other, _)| other == name);
            is_held && latest.is_some_and(|(_, latest)| latest.is_same_as(copy, self.budget) == Ok(true))
        };
        entry.files.iter().all(is_in_script).then_some(inlined.text)
    }

    /// Tells whether a statement of an earlier release is still accepted, and is still read as it was.
    fn gives_the_same(&self, entry: &Entry, typed: &str) -> Result<bool, Stop> {
        if !is_from_faulty_release(entry) {
            return Ok(true);
        }
        let mut world = Recording::new(entry, false);
        let is_same = match self.writer.trial(typed, self.session.state(), &mut world) {
            _ if world.streamed.0.is_some() => true,
            None => is_command(entry),
            Some(Err(_)) => return Ok(false),
            Some(Ok(done)) => {
                let recorded =
                    entry.result.as_ref().map(|result| result.get(self.budget)).transpose()?.flatten();
                define_alike(entry.effect.as_ref(), done.effect.as_ref())
                    && computed(entry.effect.as_ref()) == computed(done.effect.as_ref())
                    && recorded
                        .zip(done.result)
                        .is_none_or(|(was, is)| subjects(&was, self.budget) == subjects(&is, self.budget))
            }
        };
        Ok(is_same || misreading(entry, self.session.scope(), self.budget).is_none())
    }

    /// Writes what a statement did in place of the statement.
    fn recorded(&mut self, entry: &Entry) -> Result<(), Stop> {
        let Some(Effect::Change(change)) = &entry.effect else {
            self.lines.push(commented(&entry.input));
            self.session.apply_and_check(entry, self.budget);
            self.last_is_lost |= entry.result.is_some();
            return match &entry.result {
                _ if is_command(entry) => Ok(()),
                Some(_) => self.restore_last_result(),
                None => self.show_again(entry),
            };
        };
        let (None, [(_, Some(definition))]) = (&change.declaration, &change.names[..]) else {
            self.session.apply_and_check(entry, self.budget);
            self.push(declared(self.session.scope(), self.budget), true);
            return Ok(());
        };
        let before = std::mem::take(&mut self.session.state);
        let statement = self.defined(definition, &before);
        let has_earlier = before.scope().get(&definition.name).is_some();
        self.session.state = before;
        self.session.apply_and_check(entry, self.budget);
        let state = self.session.state();
        let statement = statement.or_else(|| self.writer.defined_as_value(definition, state, state));
        self.push_definition(statement, definition, has_earlier);
        Ok(())
    }

    /// Writes the value that a statement showed, where the file holds only its text.
    fn show_again(&mut self, entry: &Entry) -> Result<(), Stop> {
        if let Some(value) = entry.shown_value(self.budget)? {
            self.push(value.text(), false);
        }
        Ok(())
    }

    fn restore_last_result(&mut self) -> Result<(), Stop> {
        if std::mem::take(&mut self.last_is_lost)
            && let Some(result) = self.session.last_result()
            && let Some(result) = result.get(self.budget)?
        {
            let shown = self.writer.shown(result.value(), self.session.state());
            self.push(shown, false);
        }
        Ok(())
    }

    /// Returns a statement that makes the definition after `state`, if there is one.
    pub(super) fn defined(&mut self, definition: &Arc<Definition>, state: &State) -> Option<String> {
        let Some(function) = definition.function() else { return self.writer.defined(definition, state) };
        let inliner =
            Inliner { record: self.latest_files, text: function.source.text(), state, writer: &self.writer };
        let mut replacements = Replacements::default();
        let mut needs_file = false;
        for call in file_calls(function.body.as_ref().ok()?) {
            if let Some(inlined) = inliner.call(&call) {
                replacements.insert(call.file.start, inlined.text);
                for file in inlined.files {
                    self.in_functions.entry(file).or_insert(true);
                }
            } else if let Some(file) = call.name {
                self.in_functions.insert(file, false);
                needs_file = true;
            }
        }
        if needs_file {
            self.unwritten.push(definition.clone());
        }
        if replacements.is_empty() {
            self.writer.defined(definition, state)
        } else {
            self.writer.transcribed(definition, state, &replacements)
        }
    }

    /// Adds a definition. Where there is no statement for it, no earlier meaning of the name may stay in its place.
    pub(super) fn push_definition(
        &mut self,
        statement: Option<String>,
        definition: &Arc<Definition>,
        has_earlier: bool,
    ) {
        match statement {
            Some(statement) => self.push(statement, true),
            None => {
                self.lines.push(commented(&described(definition, &definition.source)));
                self.unwritten.push(definition.clone());
                if has_earlier {
                    self.push(format!(":forget {}", quote_if_needed(&definition.name)), true);
                }
            }
        }
    }
}

/// Tells whether a statement is a command or `Print`, which no value can stand for.
fn is_command(entry: &Entry) -> bool {
    use StatementKind::{Caption, Declaration, Definition, Expression, Unparsed};
    !matches!(entry.facts.kind, Caption | Declaration | Definition(_) | Expression | Unparsed)
}

/// Returns the calls in a function's body that may read a file.
fn file_calls(body: &Formula) -> Vec<FileCall> {
    let mut calls = Vec::new();
    body.walk(&mut |part| {
        if let Form::Call(Resolved::Builtin(id, arguments)) = &part.form
            && LIBRARY.row(*id).kind == Kind::Reads
            && let Some(call) = FileCall::new(part.span, arguments, LIBRARY.row(*id).stream.is_some(), true)
        {
            calls.push(call);
        }
    });
    calls
}

/// Moves one change from the undo stack to the redo stack, or back, with as many commands as it takes in the script.
fn step(from: &mut Vec<usize>, to: &mut Vec<usize>, command: &str, lines: &mut Vec<String>) {
    if let Some(changes) = from.pop() {
        lines.extend(vec![command.to_owned(); changes]);
        to.push(changes);
    }
}

pub(super) fn commented(input: &str) -> String {
    input.lines().map(|line| format!("// {line}")).collect::<Vec<_>>().join("\n")
}

/// Keeps a statement from running on from the line before, or into the next.
fn set_apart(input: String) -> String {
    let is_token =
        |lexeme: &Lexeme| !matches!(lexeme, Lexeme::LineEnd | Lexeme::Comment | Lexeme::BlockComment);
    let tokens: Vec<Lexeme> = lexemes(&input, 0).map(|(lexeme, _)| lexeme).filter(is_token).collect();
    let before = match tokens.first() {
        Some(Lexeme::Plus) => ";",
        Some(Lexeme::Minus) => "\n",
        _ => "",
    };
    let after = if tokens.last() == Some(&Lexeme::Comma) { "\n;" } else { "" };
    format!("{before}{input}{after}")
}

pub(super) fn declared(scope: &Scope, budget: &Budget) -> String {
    let names: Vec<_> = scope.declaration().names.iter().map(|name| quote_if_needed(name)).collect();
    match scope.domain() {
        Domain::Symbolic => "Values k".into(),
        Domain::UpTo(k) if names.is_empty() => format!("Values {k}"),
        Domain::UpTo(_) => format!("Values {}", names.join(", ")),
        Domain::Scale(set) => format!("Values {}", Printer { naming: &Bare, budget }.set(set)),
    }
}
