//! Chooses the blocks that show each kind of outcome.

use std::collections::BTreeMap;

use super::markup::width;
use crate::outcome::{Block, Legend, Outcome, Piece, Solutions, Table, TableKind, Value};

pub fn layout(outcome: &Outcome) -> Vec<Block> {
    match outcome {
        Outcome::Value(shown) => value(shown),
        Outcome::Printed { pieces, .. } => vec![Block::Line(pieces.clone())],
        Outcome::Derivation(derivation) => vec![Block::Derivation(derivation.clone())],
        Outcome::Count { solutions, sum } => count(solutions, sum),
        Outcome::Solutions(found) => solutions(found),
        Outcome::Explanation(told) => super::explanation::blocks(told, told.steps.len(), told.is_hint),
        Outcome::Puzzle { script, .. } => vec![Block::Code(script.clone())],
        Outcome::Message(blocks) | Outcome::Recorded { blocks, .. } => blocks.clone(),
        Outcome::Warning(diagnostic) | Outcome::Error(diagnostic) => vec![Block::text(&diagnostic.message)],
    }
}

fn value(value: &Value) -> Vec<Block> {
    let Some(portrait) = &value.portrait else { return vec![Block::Math(value.text.clone())] };
    let sides = [value.text.clone()].into_iter().chain(portrait.factored.as_deref().map(Into::into));
    let (ks, values): (Vec<_>, Vec<_>) = portrait.values.iter().cloned().unzip();
    let rows = vec![[vec!["k".into()], ks].concat(), [vec!["value".into()], values].concat()];
    let table = Table { kind: TableKind::Figures, header: Vec::new(), rows };
    let mut blocks = vec![Block::Equalities(sides.collect())];
    blocks.extend((!portrait.values.is_empty()).then_some(Block::Table(table)));
    blocks.extend((!portrait.remark.is_empty()).then(|| Block::text(&portrait.remark)));
    blocks
}

fn count(solutions: &str, sum: &str) -> Vec<Block> {
    let noun = if solutions == "1" { " solution" } else { " solutions" };
    let mut blocks = vec![Block::Prose(vec![Piece::Math(solutions.into()), Piece::Text(noun.into())])];
    if sum != solutions {
        blocks.push(Block::Prose(vec![
            Piece::Text("The sum is ".into()),
            Piece::Math(sum.into()),
            Piece::Text(": the expression is not 1 at every solution.".into()),
        ]));
    }
    blocks
}

fn solutions(found: &Solutions) -> Vec<Block> {
    let numbered = found.rows.iter().zip(found.shown_before + 1..);
    let mut blocks = Vec::new();
    if found.legend.tabular {
        for (row, number) in numbered {
            if found.shown_before + found.rows.len() > 1 {
                blocks.push(Block::Heading(format!("Solution {number}")));
            }
            blocks.push(Block::Table(by_value(&found.legend, row)));
        }
    } else if !found.rows.is_empty() {
        // Every part of a long listing must come out equally wide, so the widths come from the legend.
        let widest = found.legend.value_names.iter().map(|(_, name)| width(name)).max().unwrap_or(1);
        let padded = |text: String| format!("{}{text}", " ".repeat(widest.saturating_sub(width(&text))));
        let row = |(row, number): (&Vec<i64>, usize)| {
            let values = row.iter().map(|&value| padded(found.legend.value_name(value)));
            [number.to_string()].into_iter().chain(values).collect()
        };
        let header = [String::new()].into_iter().chain(found.legend.variables.iter().cloned()).collect();
        blocks.push(Block::Table(Table {
            kind: TableKind::Figures,
            header,
            rows: numbered.map(row).collect(),
        }));
    }
    blocks.extend(found.remarks.iter().cloned());
    blocks
}

/// A row for each value and a column for each rule. Variables in no rule share a last column.
fn by_value(legend: &Legend, solution: &[i64]) -> Table {
    let mut column_of = vec![legend.columns.len(); solution.len()];
    for (column, (_, members)) in legend.columns.iter().enumerate() {
        members.iter().for_each(|&member| column_of[member] = column);
    }
    let count = column_of.iter().max().map_or(0, |last| last + 1);
    let mut rows: BTreeMap<i64, Vec<String>> = BTreeMap::new();
    for ((value, name), column) in solution.iter().zip(&legend.variables).zip(column_of) {
        let cell = &mut rows.entry(*value).or_insert_with(|| vec![String::new(); count])[column];
        cell.push_str(if cell.is_empty() { "" } else { ", " });
        cell.push_str(name);
    }
    let titles = legend.columns.iter().map(|(title, _)| title.clone());
    let titled = legend.columns.iter().any(|(title, _)| !title.is_empty());
    Table {
        kind: TableKind::Ruled,
        header: if titled { [String::new()].into_iter().chain(titles).collect() } else { Vec::new() },
        rows: rows
            .into_iter()
            .map(|(value, cells)| [vec![legend.value_name(value)], cells].concat())
            .collect(),
    }
}
