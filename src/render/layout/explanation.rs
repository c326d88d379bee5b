//! Lays out an explanation: its steps, and the logic grid as they leave it.

use unicode_width::UnicodeWidthStr;

use crate::document::{Block, Explanation, LogicGrid, Table, TableKind};

/// The steps up to `end`. Where it is not shown all at once, the last step's marks stand out.
pub fn blocks(explanation: &Explanation, end: usize, marks_new: bool) -> Vec<Block> {
    let steps = &explanation.steps[..end];
    let rows = steps.iter().zip(1usize..).skip(explanation.told).flat_map(|(step, number)| {
        let numbers = [number.to_string()].into_iter().chain(std::iter::repeat(String::new()));
        numbers.zip(&step.passages).map(|(number, passage)| vec![number, passage.clone()])
    });
    let mut blocks = vec![Block::list(rows)];
    let LogicGrid { values, categories } = &explanation.grid;
    if !categories.is_empty() {
        let mut cells = vec![vec![" · "; categories.iter().map(Vec::len).sum()]; values.len()];
        for (step, number) in steps.iter().zip(1..) {
            for &(row, column, same) in &step.marks {
                let signs = if same { [" ● ", "[●]"] } else { [" ✗ ", "[✗]"] };
                cells[row][column] = signs[usize::from(marks_new && number == end)];
            }
        }
        blocks.push(Block::Table(grid(&explanation.grid, &cells)));
        blocks.push(Block::text(if marks_new {
            "● yes   ✗ no   · open   [ ] new"
        } else {
            "● yes   ✗ no   · open"
        }));
    }
    blocks.extend(explanation.remarks.iter().filter(|_| end == explanation.steps.len()).cloned());
    blocks
}

fn grid(grid: &LogicGrid, cells: &[Vec<&str>]) -> Table {
    let headings: Vec<Vec<String>> = grid.categories.iter().map(|names| abbreviated(names)).collect();
    let centred = |text: &str, heading: &str| {
        let spare = heading.width().max(3).saturating_sub(text.width());
        format!("{}{text}{}", " ".repeat(spare / 2), " ".repeat(spare - spare / 2))
    };
    let line = |first: &str, cells: &mut dyn Iterator<Item = &str>| -> Vec<String> {
        let mut category = |headings: &Vec<String>| {
            headings
                .iter()
                .zip(&mut *cells)
                .map(|(heading, cell)| centred(cell, heading))
                .collect::<Vec<_>>()
                .join(" ")
        };
        [first.to_owned()].into_iter().chain(headings.iter().map(&mut category)).collect()
    };
    let header = line("", &mut headings.iter().flatten().map(String::as_str));
    let rows = grid.values.iter().zip(cells).map(|(value, row)| line(value, &mut row.iter().copied()));
    Table::new(TableKind::Ruled, header, rows)
}

/// The start of each name: three letters, or as many as tell it from the others.
fn abbreviated(names: &[String]) -> Vec<String> {
    let shortest = |name: &String| {
        let shared = |other: &String| name.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
        let needed =
            names.iter().filter(|other| *other != name).map(|other| shared(other) + 1).fold(3, usize::max);
        name.chars().take(needed).collect()
    };
    names.iter().map(shortest).collect()
}
