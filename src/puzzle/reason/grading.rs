//! How hard a puzzle is, by the techniques that it needs and how much there is to do.

use super::clue::ReadClue;
use super::facts::{Grade, GridLayout, ItemSet};
use super::grid::{Justification, MarkedGrid};
use super::standstill::{self, Way};
use crate::algebra::{Result, ValueSet, try_map};
use crate::budget::Budget;
use crate::puzzle::Puzzle;

/// Any solver takes one look ahead in passing, if it is no longer than this.
const SHORT: usize = 4;

/// A puzzle that needs cases or a supposition more often than this is fiendish.
const MOST_STANDSTILLS: usize = 4;

#[derive(Debug, Clone, Copy)]
pub struct Grading {
    pub grade: Grade,
    /// A long puzzle is harder than its techniques.
    pub by_technique: Grade,
    /// Whether it needs a supposition.
    pub guesses: bool,
}

/// Grades the puzzle. `possible` is each variable's values in some solution.
pub fn grade(puzzle: &Puzzle, possible: &[ValueSet], budget: &Budget) -> Result<Grading> {
    let layout = GridLayout::new(puzzle)?;
    let clues = try_map(&puzzle.clues, |clue| ReadClue::new(clue, &layout, &puzzle.domain, budget))?;
    let possible: Vec<ItemSet> = possible.iter().map(|values| layout.items_of(values)).collect();
    graded(MarkedGrid::new(&layout, &Vec::from_iter(&clues)), puzzle, &possible, budget)
}

pub(super) fn graded(
    mut grid: MarkedGrid,
    puzzle: &Puzzle,
    possible: &[ItemSet],
    budget: &Budget,
) -> Result<Grading> {
    let mut guesses = false;
    while grid.deduce(Grade::Hard, usize::MAX, budget)? && !grid.has_reached(possible) {
        let escape = standstill::escapes(&mut grid, puzzle, possible, budget)?.swap_remove(0);
        guesses |= !matches!(escape.way, Way::Cases(_));
        grid.conclude(escape.fact, Justification::Argued(escape.argued), escape.grade);
    }
    let arguments = grid.arguments(grid.answer(), 0);
    let grades = || arguments.iter().map(|&at| grid.log[at].grade);
    let hard: Vec<usize> =
        arguments.iter().copied().filter(|&at| grid.log[at].grade > Grade::Medium).collect();
    let by_technique = match hard[..] {
        [only] if grid.log[only].grade == Grade::Hard && grid.log[only].chain_length() <= SHORT => {
            Grade::Medium
        }
        _ => grades().max().unwrap_or(Grade::Easy),
    };
    let standstills =
        arguments.iter().filter(|&&at| matches!(grid.log[at].reason, Justification::Argued(_))).count();
    let by_length = match grid.effort(&arguments) {
        _ if standstills > MOST_STANDSTILLS => Grade::Fiendish,
        ..140 => Grade::Easy,
        140..170 => Grade::Medium,
        170..400 => Grade::Hard,
        _ => Grade::Fiendish,
    };
    Ok(Grading { grade: by_technique.max(by_length), by_technique, guesses })
}

/// Tells whether the techniques of an easy or a medium puzzle settle every variable.
pub fn is_solved_by(grade: Grade, layout: &GridLayout, clues: &[&ReadClue], budget: &Budget) -> Result<bool> {
    let mut grid = MarkedGrid::new(layout, clues);
    Ok(grid.deduce(grade, usize::MAX, budget)? && grid.is_solved())
}
