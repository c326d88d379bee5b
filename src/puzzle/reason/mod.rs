//! Solves a puzzle as a person would: the easiest technique first, on a logic grid.
//!
//! `board` is the grid and its log of deductions, `techniques` fills it in, `table` is how a clue is read,
//! `suppose` gets past a standstill, and `account` keeps the deductions that the answer rests on.

mod account;
mod board;
mod suppose;
mod table;
mod techniques;
#[cfg(test)]
mod tests;

pub use account::{Step, Technique};
pub use board::{Fact, Frame, Thing, Things};
pub use table::Table;

use super::Puzzle;
use crate::algebra::{Result, ValueSet};
use crate::budget::Budget;
use board::Board;

/// Named after the hardest technique that is needed. `docs/puzzles.md` defines each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Easy,
    Medium,
    Hard,
    Fiendish,
}

impl Grade {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Fiendish];

    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "fiendish"][self as usize]
    }
}

pub struct Explanation {
    pub frame: Frame,
    pub steps: Vec<Step>,
    pub grade: Grade,
}

/// Deduces all that holds in every solution. `possible` is each variable's values in some solution.
pub fn explain(puzzle: &Puzzle, possible: &[ValueSet], budget: &Budget) -> Result<Explanation> {
    let frame = Frame::new(puzzle)?;
    let mut tables = Vec::new();
    for (clue, expr) in puzzle.clues.iter().enumerate() {
        tables.extend(
            Table::all_of(expr, &frame, &puzzle.domain, budget)?.into_iter().map(|table| (clue, table)),
        );
    }
    let tables: Vec<_> = tables.iter().map(|(clue, table)| (*clue, table)).collect();
    let possible: Vec<Things> = possible.iter().map(|values| frame.things_of(values)).collect();
    let mut board = Board::new(&frame, &tables);
    while board.deduce(Grade::Medium, usize::MAX, budget)? && !board.has_reached(&possible) {
        suppose::break_standstill(&mut board, puzzle, &possible, budget)?;
    }
    let steps = account::of_answer(&board);
    let grade = steps.iter().map(|step| step.grade).max().unwrap_or(Grade::Easy);
    Ok(Explanation { frame, steps, grade })
}

/// Whether the techniques of an easy or a medium puzzle settle every variable.
pub fn is_solved_by(
    grade: Grade,
    frame: &Frame,
    tables: &[(usize, &Table)],
    budget: &Budget,
) -> Result<bool> {
    let mut board = Board::new(frame, tables);
    Ok(board.deduce(grade, usize::MAX, budget)? && board.is_solved())
}
