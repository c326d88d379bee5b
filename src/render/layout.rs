//! Chooses the blocks that show each kind of outcome.

use super::markup::width;
use super::workshop;
use crate::outcome::{Block, Outcome, Piece, Solutions, Table, TableKind, Value};

pub fn layout(outcome: &Outcome) -> Vec<Block> {
    match outcome {
        Outcome::Value(shown) => value(shown),
        Outcome::Printed { pieces, .. } => vec![Block::Line(pieces.clone())],
        Outcome::Derivation(derivation) => vec![Block::Derivation(derivation.clone())],
        Outcome::Count { solutions, sum } => count(solutions, sum),
        Outcome::Solutions(found) => solutions(found),
        Outcome::Explanation(told) => super::explanation::blocks(told, told.steps.len(), told.is_hint),
        Outcome::Puzzle { script, .. } => vec![Block::Code(script.clone())],
        Outcome::Minimization(found) => workshop::minimization(found),
        Outcome::Suggestions(found) => workshop::suggestions(found),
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
            blocks.push(Block::Table(found.legend.by_value(row)));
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
