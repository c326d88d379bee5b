//! Divides a session's script into the cells of a Jupyter notebook.

use super::script::Rebuilding;
use crate::budget::{Budget, Stop};
use crate::document::Marker;
use crate::handout::gives_answers_away;
use crate::lang::{Facts, StatementKind};
use crate::render::jupyter::Cell;
use crate::render::markdown_line;
use crate::session::{Entry, Role};

/// A folded cell still shows its first line.
const COVER: &str = "// Run this cell. It is folded because it holds an answer.";

/// Notes become Markdown, and a code cell ends with the first statement that shows something.
/// Exercises and what would give their answers away are folded.
pub fn cells(log: &[Entry], script: &Rebuilding, budget: &Budget) -> Result<Vec<Cell>, Stop> {
    let secrets = gives_answers_away(&Vec::from_iter(log.iter().map(|entry| &*entry.input)));
    let mut cells = Vec::new();
    let mut is_open = false;
    let mut last_marker = None;
    for ((entry, lines), is_secret) in log.iter().zip(&script.by_statement).zip(secrets) {
        let kind = &entry.facts.kind;
        if lines.is_empty() || entry.role == Role::Run || (entry.inherited > 0 && !kind.is_note()) {
            continue;
        }
        if kind.is_note() {
            add_note(&mut cells, &entry.facts, &mut last_marker, budget)?;
            continue;
        }
        let folds = is_secret || *kind == StatementKind::Exercise;
        let text = lines.join("\n");
        match cells.last_mut() {
            Some(Cell::Code { source, is_folded }) if is_open && *is_folded == folds => {
                *source += &format!("\n{text}")
            }
            _ if folds => cells.push(Cell::Code { source: format!("{COVER}\n{text}"), is_folded: true }),
            _ => cells.push(Cell::Code { source: text.trim_start().into(), is_folded: false }),
        }
        is_open = matches!(
            kind,
            StatementKind::Definition(_) | StatementKind::Declaration | StatementKind::Caption
        );
    }
    if !script.ending.is_empty() {
        cells.push(Cell::Code { source: script.ending.join("\n"), is_folded: false });
    }
    Ok(cells)
}

/// Adds a note to the Markdown cell in hand. A heading starts another, and the items of one list stay together.
fn add_note(
    cells: &mut Vec<Cell>,
    facts: &Facts,
    last_marker: &mut Option<Marker>,
    budget: &Budget,
) -> Result<(), Stop> {
    let previous = last_marker.take();
    let mut gap = "\n\n";
    let lead = match facts.kind {
        StatementKind::Heading(level) => format!("{} ", "#".repeat(level.min(6))),
        StatementKind::Item(marker) => {
            *last_marker = Some(marker);
            if previous.is_some_and(|previous| marker.follows(previous)) {
                gap = if marker == Marker::Quote { "\n>\n" } else { "\n" };
            }
            marker.text()
        }
        _ => String::new(),
    };
    let line = lead + &markdown_line(&facts.words, budget)?;
    match cells.last_mut() {
        Some(Cell::Markdown(text)) if !matches!(facts.kind, StatementKind::Heading(_)) => {
            *text += &format!("{gap}{line}")
        }
        _ => cells.push(Cell::Markdown(line)),
    }
    Ok(())
}
