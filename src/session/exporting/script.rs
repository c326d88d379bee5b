//! A script that rebuilds the session and needs no other file.
//!
//! A statement is written as it was typed where that gives the same again, and else from what was recorded.
//! A `:load` becomes the definitions that it left, so that one `:undo` of the session may be many in the script.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::graphs::Inliner;
use super::homework::{STAND_IN, checks_homework};
use super::input::{InputWriter, described};
use crate::algebra::Domain;
use crate::budget::{Budget, Stop};
use crate::builtins::LIBRARY;
use crate::document::{Bare, Block, Printer};
use crate::lang::{Change, Definition, Effect, Name, Scope, State};
use crate::notation::quote_if_needed;
use crate::render::layout;
use crate::session::corrections::{is_from_faulty_release, misreading};
use crate::session::difference::computed;
use crate::session::mentions::{mentions, mentions_last_result};
use crate::session::recording::Recording;
use crate::session::shape::{define_alike, definitions, subjects};
use crate::session::store::Blob;
use crate::session::{Entry, Role, Session};
use crate::syntax::{self, Lexeme, Reader};

/// Returns the script, and the names that it does not rebuild as they are.
pub fn script(session: &Session, budget: &Budget) -> Result<(String, Vec<Name>), Stop> {
    let log = session.log();
    let defined = log.iter().flat_map(|entry| definitions(entry.effect.as_ref()));
    let graph_files = log.iter().filter(|entry| entry.role == Role::Statement && !checks_homework(entry));
    let latest: FxHashMap<_, _> = graph_files.flat_map(|entry| entry.files.clone()).collect();
    let mut script = ScriptWriter {
        session: &mut session.blank(),
        writer: InputWriter::new(defined.map(|definition| definition.name.clone()).collect(), budget),
        latest_files: &Entry { files: latest.into_iter().collect(), ..Entry::new("".into()) },
        in_functions: FxHashSet::default(),
        has_function_that_reads: false,
        lines: Vec::new(),
        changes: 0,
        last_is_lost: false,
        unwritten: Vec::new(),
        budget,
    };
    // For each change that can be undone or redone, how many the script makes of it.
    let (mut done, mut undone) = (Vec::new(), Vec::new());
    for entry in log {
        budget.spend(entry.input.len())?;
        match &entry.effect {
            _ if checks_homework(entry) => script.lines.push(commented(STAND_IN)),
            _ if LIBRARY.is_note(&entry.input) => script.lines.push(entry.input.to_string()),
            _ if entry.inherited > 0 || entry.role == Role::Run => script.lines.push(commented(&entry.input)),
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
        let changes = std::mem::take(&mut script.changes);
        if let (Some(Effect::Change(_)), 0) = (&entry.effect, entry.inherited) {
            done.push(changes);
            undone.clear();
        } else if let Some(before) = done.last_mut() {
            *before += changes;
        }
    }
    script.restore_last_result()?;
    let unwritten = script.broken().iter().map(|lost| lost.name.clone()).collect();
    Ok((script.lines.iter().flat_map(|line| [line, "\n"]).collect(), unwritten))
}

pub(super) struct ScriptWriter<'a> {
    /// As the statements so far left it.
    pub(super) session: &'a mut Session,
    pub(super) writer: InputWriter<'a>,
    /// It has the copy of each graph file that was read last, which is the one that goes into a function.
    latest_files: &'a Entry,
    /// The files that functions of the script hold.
    in_functions: FxHashSet<Arc<str>>,
    has_function_that_reads: bool,
    pub(super) lines: Vec<String>,
    /// How many of the lines for the statement in hand are a step for `:undo`.
    changes: usize,
    /// Whether `_` means what no statement of the script has computed.
    pub(super) last_is_lost: bool,
    /// The definitions that the script lacked, or could not free of a file, when it came to them.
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
            if !is_in_force
                || (lost.function().is_none() && LIBRARY.with(state.scope()).value(&lost.name).is_none())
            {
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
        let is_command = LIBRARY.command_in(&entry.input).is_some() || mentions(&entry.input, "Print");
        if is_command && mentions_last_result(&entry.input) {
            self.restore_last_result()?;
        }
        let lacks_last = self.last_is_lost && mentions_last_result(&entry.input);
        let is_function = definitions(entry.effect.as_ref()).iter().any(|new| new.function().is_some());
        let typed = match entry.files.is_empty() {
            _ if is_function || lacks_last => None,
            true => Some(entry.input.to_string()),
            false => self.without_files(entry),
        };
        match typed {
            Some(typed) if self.gives_the_same(entry, &typed)? => {
                self.push(typed, matches!(entry.effect, Some(Effect::Change(_))));
                self.last_is_lost &= entry.result.is_none();
                self.session.apply_and_check(entry, self.budget);
                Ok(())
            }
            _ => self.recorded(entry, is_command),
        }
    }

    /// Returns the statement with the graphs that it read, unless it would still need a file.
    fn without_files(&self, entry: &Entry) -> Option<String> {
        let inlined = Inliner { record: entry, state: self.session.state(), writer: &self.writer }
            .statement(&entry.input)?;
        let is_in_script = |(name, copy): &(Arc<str>, Arc<Blob>)| {
            let mut latest = self.latest_files.files.iter();
            let is_latest = latest
                .any(|(other, latest)| other == name && latest.is_same_as(copy, self.budget) == Ok(true));
            if self.in_functions.contains(name) { is_latest } else { inlined.files.contains(name) }
        };
        let calls_function =
            syntax::names(&entry.input).any(|name| self.session.scope().function(&name).is_some());
        let may_read = inlined.may_read || (calls_function && self.has_function_that_reads);
        (!may_read && entry.files.iter().all(is_in_script)).then_some(inlined.text)
    }

    /// Whether a statement of an earlier release is still accepted, and is still read as it was.
    fn gives_the_same(&self, entry: &Entry, typed: &str) -> Result<bool, Stop> {
        if !is_from_faulty_release(entry) {
            return Ok(true);
        }
        let mut world = Recording::new(entry, false);
        let is_same = match self.writer.trial(typed, self.session.state(), &mut world) {
            _ if world.streamed.0.is_some() => true,
            None => LIBRARY.command_in(typed).is_some(),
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
    fn recorded(&mut self, entry: &Entry, is_command: bool) -> Result<(), Stop> {
        let Some(Effect::Change(change)) = &entry.effect else {
            self.lines.push(commented(&entry.input));
            self.session.apply_and_check(entry, self.budget);
            self.last_is_lost |= entry.result.is_some();
            return match &entry.result {
                _ if is_command => Ok(()),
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
        match entry.outcomes(self.budget)?.first().map(layout).unwrap_or_default().first() {
            Some(Block::Math(value)) => self.push(value.to_string(), false),
            Some(Block::Equalities(sides)) if let Some(value) = sides.first() => {
                self.push(value.to_string(), false)
            }
            _ => {}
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
        let statement = match definition.function() {
            Some(function) if function.last_result.is_some() && function.body.is_ok() => {
                described(definition, &self.writer.with_result(&definition.source, function))
            }
            Some(_) => self.writer.defined(definition, state)?,
            None => return self.writer.defined(definition, state),
        };
        match (Inliner { record: self.latest_files, state, writer: &self.writer }).statement(&statement) {
            Some(inlined) => {
                self.has_function_that_reads |= inlined.may_read;
                self.in_functions.extend(inlined.files);
                Some(inlined.text)
            }
            None => {
                self.has_function_that_reads = true;
                self.unwritten.push(definition.clone());
                Some(statement)
            }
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

fn step(from: &mut Vec<usize>, to: &mut Vec<usize>, command: &str, lines: &mut Vec<String>) {
    let changes = from.pop();
    lines.extend(vec![command.to_owned(); changes.unwrap_or(0)]);
    to.extend(changes);
}

pub(super) fn commented(input: &str) -> String {
    input.lines().map(|line| format!("// {line}")).collect::<Vec<_>>().join("\n")
}

/// Keeps a statement from running on from the line before, or into the next.
fn set_apart(input: String) -> String {
    let tokens = Reader::whole(&input).next(&LIBRARY.with(&Scope::default())).unwrap_or_default().tokens;
    let before = match tokens.first() {
        Some((Lexeme::Plus, _)) => ";",
        Some((Lexeme::Minus, _)) => "\n",
        _ => "",
    };
    let after = if matches!(tokens.last(), Some((Lexeme::Comma, _))) { "\n;" } else { "" };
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
