//! Solves a puzzle as a person would: the easiest technique first, on a logic grid.
//!
//! `facts` is what a grid can say, `grid` holds the marks and their log, `techniques` fills it in, `table` is how
//! a clue is read, `suppose` gets past a standstill, and `account` keeps the deductions that the answer rests on.

mod account;
mod facts;
mod grid;
mod inference;
mod suppose;
mod table;
mod techniques;
#[cfg(test)]
mod tests;

pub use facts::{Fact, GridItem, GridLayout, ItemSet};
pub use inference::{Grade, Inference, Technique};
pub use table::ClueTable;

use super::Puzzle;
use crate::algebra::{Result, ValueSet};
use crate::budget::Budget;
use grid::{Justification, MarkedGrid};

pub struct Reasoning {
    pub layout: GridLayout,
    pub steps: Vec<Inference>,
    pub grade: Grade,
}

/// Deduces all that holds in every solution. `possible` is each variable's values in some solution.
/// The `known` facts must hold in every solution, and need no steps.
pub fn explain(puzzle: &Puzzle, possible: &[ValueSet], known: &[Fact], budget: &Budget) -> Result<Reasoning> {
    let layout = GridLayout::new(puzzle)?;
    let mut tables = Vec::new();
    for (clue, expr) in puzzle.clues.iter().enumerate() {
        tables.extend(
            ClueTable::all_of(expr, &layout, &puzzle.domain, budget)?.into_iter().map(|table| (clue, table)),
        );
    }
    let tables: Vec<_> = tables.iter().map(|(clue, table)| (*clue, table)).collect();
    let possible: Vec<ItemSet> = possible.iter().map(|values| layout.items_of(values)).collect();
    let mut grid = MarkedGrid::new(&layout, &tables);
    known.iter().for_each(|&fact| grid.conclude(fact, Justification::Supposed, Grade::Easy));
    let given = grid.log.len();
    while grid.deduce(Grade::Medium, usize::MAX, budget)? && !grid.has_reached(&possible) {
        suppose::break_standstill(&mut grid, puzzle, &possible, budget)?;
    }
    let steps = account::of_answer(&grid, given);
    let grade = steps.iter().map(|step| step.grade).max().unwrap_or(Grade::Easy);
    Ok(Reasoning { layout, steps, grade })
}

/// Whether the techniques of an easy or a medium puzzle settle every variable.
pub fn is_solved_by(
    grade: Grade,
    layout: &GridLayout,
    tables: &[(usize, &ClueTable)],
    budget: &Budget,
) -> Result<bool> {
    let mut grid = MarkedGrid::new(layout, tables);
    Ok(grid.deduce(grade, usize::MAX, budget)? && grid.is_solved())
}
