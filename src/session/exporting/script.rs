//! A script that rebuilds the session and needs no other file.
//!
//! Statements are written as they were typed. A `:load` becomes the definitions that it left, so that
//! one `:undo` of the session may be many in the script.

use rustc_hash::FxHashSet;

use super::homework::{STAND_IN, checks_homework};
use super::input::InputWriter;
use crate::algebra::Domain;
use crate::budget::{Budget, Stop};
use crate::builtins::LIBRARY;
use crate::document::{Bare, Block, Printer};
use crate::lang::{Computed, Effect, Scope, State, evaluate};
use crate::notation::quote_if_needed;
use crate::render::layout;
use crate::session::mentions::mentions_last_result;
use crate::session::recording::Recording;
use crate::session::store::Kept;
use crate::session::{Entry, Role};
use crate::syntax::{self, Call, Form, Lexeme, Reader, Span, Statement, Syntax};

pub fn script(log: &[Entry], last_result: Option<Kept<Computed>>, budget: &Budget) -> Result<String, Stop> {
    let (mut state, mut lines) = (State::default(), Vec::<String>::new());
    let changes = log.iter().filter_map(|entry| match &entry.effect {
        Some(Effect::Change(change)) => Some(&change.names),
        _ => None,
    });
    let mut writer = InputWriter::new(changes.flatten().map(|(name, _)| name.clone()).collect(), budget);
    // For each change that can be undone or redone, how many the script makes of it.
    let (mut done, mut undone) = (Vec::new(), Vec::new());
    // After a `:load`, `_` means what no statement of the script has computed.
    let mut last_is_lost = false;
    for entry in log {
        budget.spend(entry.input.len())?;
        let is_note = LIBRARY.is_note(&entry.input);
        if checks_homework(entry) {
            lines.push(commented(STAND_IN));
            continue;
        }
        if entry.inherited > 0 || entry.role == Role::Run {
            lines.push(if is_note { entry.input.to_string() } else { commented(&entry.input) });
            continue;
        }
        let is_read = last_is_lost || !entry.files.is_empty();
        let parsed = is_read.then(|| syntax::statement(&entry.input, &LIBRARY.with(state.scope()), budget));
        let statement = parsed.flatten().map(|(statement, _)| statement);
        let input = without_files(entry, statement.as_ref(), &state, &mut writer, budget);
        entry.apply_to(&mut state);
        // Such a statement cannot be run again, so what it gave is written in its place.
        let needs_lost =
            input.as_ref().is_none_or(|input| last_is_lost && !is_note && mentions_last_result(input));
        let input = input.unwrap_or_else(|| entry.input.to_string());
        let shows_value = last_is_lost && matches!(statement, Some(Statement::Show(_)));
        let value = match shows_value || needs_lost {
            true => value(entry, &mut writer, needs_lost, budget)?,
            false => None,
        };
        let (mut changes, start) = (1, lines.len());
        match (&entry.effect, &statement) {
            (Some(Effect::Undo), _) => step(&mut done, &mut undone, ":undo", &mut lines),
            (Some(Effect::Redo), _) => step(&mut undone, &mut done, ":redo", &mut lines),
            _ if entry.role == Role::Load => {
                lines.push(commented(&entry.input));
                let statements = rebuilt(state.scope(), &mut writer, budget)?;
                changes = statements.iter().filter(|line| !line.starts_with("//")).count();
                lines.extend(statements);
                last_is_lost = true;
            }
            (Some(Effect::Change(change)), Some(Statement::Define(..) | Statement::Function(..)))
                if needs_lost =>
            {
                lines.extend(change.names.iter().flat_map(|(_, new)| new).map(|new| writer.defined(new)));
            }
            (Some(Effect::Change(_)), Some(Statement::Values(_))) if needs_lost => {
                lines.push(declared(state.scope(), budget))
            }
            (None, _) if needs_lost => lines.push(value.clone().unwrap_or_else(|| commented(&input))),
            _ if is_note => lines.push(input),
            _ => lines.push(set_apart(input)),
        }
        // A piece is a change too, which the script's `:undo` must step over.
        let pieces = writer.pieces.len();
        lines.splice(start..start, writer.pieces.drain(..));
        if let Some(Effect::Change(_)) = entry.effect {
            done.push(changes + pieces);
            undone.clear();
        } else if let Some(before) = done.last_mut() {
            *before += pieces;
        }
        last_is_lost &= !(shows_value && value.is_some());
    }
    if let Some(result) = last_result.filter(|_| last_is_lost)
        && let Some(result) = result.get(budget)?
    {
        let text = writer.computed(&result);
        lines.extend(writer.pieces.drain(..).chain([text]));
    }
    Ok(lines.iter().flat_map(|line| [line, "\n"]).collect())
}

/// Input for the value that a statement showed. Unless it `is_written`, only whether there is one matters.
fn value(
    entry: &Entry,
    writer: &mut InputWriter,
    is_written: bool,
    budget: &Budget,
) -> Result<Option<String>, Stop> {
    let shown = match entry.outcomes(budget)?.first().map(layout).unwrap_or_default().first() {
        Some(Block::Math(text)) => Some(text.to_string()),
        Some(Block::Equalities(sides)) => sides.first().map(ToString::to_string),
        _ => None,
    };
    Ok(match entry.result.as_ref().filter(|_| is_written && shown.is_some()) {
        Some(result) => result.get(budget)?.map(|result| writer.computed(&result)).or(shown),
        None => shown,
    })
}

fn step(from: &mut Vec<usize>, to: &mut Vec<usize>, command: &str, lines: &mut Vec<String>) {
    let changes = from.pop();
    lines.extend(vec![command.to_owned(); changes.unwrap_or(0)]);
    to.extend(changes);
}

fn commented(input: &str) -> String {
    input.lines().map(|line| format!("// {line}")).collect::<Vec<_>>().join("\n")
}

/// Keeps a statement from running on from the line before, or into the next.
fn set_apart(input: String) -> String {
    let tokens = Reader::whole(&input).next(&LIBRARY.with(&Scope::default())).unwrap_or_default().tokens;
    let before = if matches!(tokens.first(), Some((Lexeme::Plus, _))) { ";" } else { "" };
    let after = if matches!(tokens.last(), Some((Lexeme::Comma, _))) { "\n;" } else { "" };
    format!("{before}{input}{after}")
}

/// The statement with each call that read a file replaced by its result. `None` where one has no result by itself.
fn without_files(
    entry: &Entry,
    statement: Option<&Statement>,
    state: &State,
    writer: &mut InputWriter,
    budget: &Budget,
) -> Option<String> {
    let mut calls = Vec::new();
    if let Some(statement) = statement.filter(|_| !entry.files.is_empty()) {
        statement
            .expressions()
            .try_for_each(|written| find_calls_of_graph(written, state.scope(), &mut calls))?;
    }
    let (mut written, mut from) = (String::new(), 0);
    for call in calls {
        let mut reader = Reader::whole(&entry.input[call.range()]);
        if let Some(clause) = reader.next(&LIBRARY.with(state.scope()))
            && let (_, Ok(done)) =
                evaluate(&LIBRARY, &clause, reader.source(), state, budget, &mut Recording::new(entry, false))
            && let Some(result) = done.result
        {
            written += &format!("{}({})", &entry.input[from..call.start], writer.computed(&result));
            from = call.end;
        }
    }
    Some(written + &entry.input[from..])
}

fn find_calls_of_graph(written: &Syntax, scope: &Scope, found: &mut Vec<Span>) -> Option<()> {
    let mut parts = Vec::new();
    match &written.form {
        Form::Call(Call::Function(applied)) => {
            let (is, mut has_local) = (|name: &str| applied.name.text.eq_ignore_ascii_case(name), false);
            written.visit(&mut |part| has_local |= matches!(part.form, Form::Local(_)));
            match scope.function(&applied.name.text) {
                None if is("Graph") && !has_local => found.push(written.span),
                None if !is("Graph") && !is("Graphs") => parts.extend(&applied.arguments),
                _ => return None,
            }
        }
        _ => written.for_each_part(|part| parts.push(part)),
    }
    parts.into_iter().try_for_each(|part| find_calls_of_graph(part, scope, found))
}

/// Statements that leave just these names, each after those that it uses.
fn rebuilt(scope: &Scope, writer: &mut InputWriter, budget: &Budget) -> Result<Vec<String>, Stop> {
    let mut lines = vec![":reset".to_owned()];
    lines.extend((*scope.domain() != Domain::Symbolic).then(|| declared(scope, budget)));
    let mut seen = FxHashSet::default();
    for (name, number) in scope.declaration().names.iter().zip(1u64..) {
        match scope.get(name) {
            Some(found) if *found.source == number.to_string() && found.description.is_none() => {
                seen.insert(name);
            }
            _ => lines.push(format!(":forget {}", quote_if_needed(name))),
        }
    }
    // The names of numbers and σ's go first, since their order decides which of them is shown.
    let (aliases, others): (Vec<_>, Vec<_>) =
        scope.definitions().into_iter().partition(|d| d.alias().is_some());
    let mut waiting: Vec<_> =
        aliases.into_iter().chain(others).rev().map(|definition| (definition, false)).collect();
    while let Some((definition, is_ready)) = waiting.pop() {
        budget.spend(definition.source.len())?;
        if is_ready {
            let is_sound = scope.object(&definition.name, budget).is_some();
            let steps: Vec<_> = definition.lineage().map(|step| writer.defined(step)).collect();
            lines.append(&mut writer.pieces);
            lines.extend(steps.into_iter().rev().map(|line| if is_sound { line } else { commented(&line) }));
        } else if seen.insert(&definition.name) {
            waiting.push((definition, true));
            let used: Vec<_> = scope.uses(&definition.name).filter_map(|name| scope.get(name)).collect();
            waiting.extend(used.into_iter().rev().map(|used| (used, false)));
        }
    }
    Ok(lines)
}

fn declared(scope: &Scope, budget: &Budget) -> String {
    let names: Vec<_> = scope.declaration().names.iter().map(|name| quote_if_needed(name)).collect();
    match scope.domain() {
        Domain::Symbolic => "Values k".into(),
        Domain::UpTo(k) if names.is_empty() => format!("Values {k}"),
        Domain::UpTo(_) => format!("Values {}", names.join(", ")),
        Domain::Scale(set) => format!("Values {}", Printer { naming: &Bare, budget }.set(set)),
    }
}
