use unicode_width::UnicodeWidthStr;

use super::{explanation, marks, roots, verification, workshop};
use crate::document::{Block, Ending, Math, Outcome, Piece, Rows, Solutions, Table, TableKind, ValueView};

pub fn layout(outcome: &Outcome) -> Vec<Block> {
    match outcome {
        Outcome::Value(shown) => value(shown),
        Outcome::Printed { pieces, .. } => vec![Block::Line(pieces.clone())],
        Outcome::Derivation(derivation, below) => {
            [&[Block::Derivation(derivation.clone())], &below[..]].concat()
        }
        Outcome::Count { solutions, sum } => count(solutions, sum),
        Outcome::Solutions(found) => solutions(found),
        Outcome::Rows(part) => rows(part),
        Outcome::Roots(found) => roots::blocks(found),
        Outcome::Formula(found) => found.blocks.clone(),
        Outcome::Explanation(told) => explanation::blocks(told, told.steps.len(), told.is_hint),
        Outcome::Puzzle { script, .. } => vec![Block::Code(script.clone())],
        Outcome::Minimization(found) => workshop::minimization(found),
        Outcome::Suggestions(found) => workshop::suggestions(found),
        Outcome::Verification(chain) => verification::verification(chain),
        Outcome::Scores(scores) => verification::scores(scores),
        Outcome::Marks(book) => marks::blocks(book),
        Outcome::Exercise(exercise) => {
            let lead = match exercise.marks {
                1 => "Exercise: ".into(),
                marks => format!("Exercise ({marks} marks): "),
            };
            vec![Block::Prose([&[lead.into()], &exercise.question[..]].concat())]
        }
        Outcome::Message(blocks) | Outcome::Recorded { blocks, .. } => blocks.clone(),
        Outcome::Warning(diagnostic) | Outcome::Error(diagnostic) => vec![Block::text(&diagnostic.message)],
    }
}

fn value(value: &ValueView) -> Vec<Block> {
    let Some(overview) = &value.overview else { return vec![Block::Math(value.math.tree())] };
    let mut blocks =
        vec![Block::Equalities([value.math.tree()].into_iter().chain(overview.factored.clone()).collect())];
    let (mut ks, mut values) = (vec![Piece::Math(Math::name("k"))], vec!["value".into()]);
    for (k, value) in overview.values.iter().cloned() {
        ks.push(k.into());
        values.push(Piece::Math(value));
    }
    blocks.extend(
        (ks.len() > 1).then(|| Block::Table(Table::new(TableKind::Figures, Vec::new(), [ks, values]))),
    );
    blocks.extend((!overview.remark.is_empty()).then(|| Block::text(&overview.remark)));
    blocks
}

fn count(solutions: &Math, sum: &Math) -> Vec<Block> {
    let noun = if *solutions == Math::integer(1) { " solution" } else { " solutions" };
    let mut blocks = vec![Block::Prose(vec![solutions.clone().into(), noun.into()])];
    if sum != solutions {
        let why = ": the expression is not 1 at every solution.";
        blocks.push(Block::Prose(vec!["The sum is ".into(), sum.clone().into(), why.into()]));
    }
    blocks
}

fn rows(part: &Rows) -> Vec<Block> {
    let header = if part.shown_before == 0 { part.header.clone() } else { Vec::new() };
    let cells = part.rows.iter().map(|row| row.iter().map(|cell| cell.math.tree()).collect::<Vec<_>>());
    let table = Table { least_widths: part.widths.clone(), ..Table::new(TableKind::Records, header, cells) };
    let mut blocks = Vec::from_iter((!part.rows.is_empty()).then_some(Block::Table(table)));
    match (part.shown_before + part.rows.len(), &part.ending) {
        (0, _) => blocks.push(Block::text("The table has no rows.")),
        (kept, Ending::More) => blocks.push(Block::text(format!("These are its first {kept} rows."))),
        _ => {}
    }
    blocks
}

fn solutions(found: &Solutions) -> Vec<Block> {
    let numbered = found.rows.iter().zip(found.shown_before + 1..);
    let mut blocks = Vec::new();
    if found.legend.tabular {
        for (row, number) in numbered {
            if found.shown_before + found.rows.len() > 1 {
                blocks.push(Block::heading(format!("Solution {number}")));
            }
            blocks.push(Block::Table(found.legend.table(row)));
        }
    } else if !found.rows.is_empty() {
        // Every part of a long listing must come out equally wide, so the widths come from the legend.
        let widest = found.legend.value_names.iter().map(|(_, name)| name.width()).max().unwrap_or(1);
        let padded = |text: String| format!("{}{text}", " ".repeat(widest.saturating_sub(text.width())));
        let row = |(row, number): (&Vec<i64>, usize)| -> Vec<String> {
            let values = row.iter().map(|&value| padded(found.legend.value_name(value)));
            [number.to_string()].into_iter().chain(values).collect()
        };
        let header = [String::new()].into_iter().chain(found.legend.variables.iter().cloned()).collect();
        blocks.push(Block::Table(Table::new(TableKind::Figures, header, numbered.map(row))));
    }
    blocks.extend(found.remarks.iter().cloned());
    blocks
}
