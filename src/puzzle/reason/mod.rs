//! Solves a puzzle as a person would: the easiest technique first, on a logic grid.
//!
//! `facts` is what a grid can say, and `grid` holds the marks and their log. `techniques` and `readings` fill it in,
//! from each `clue` as a `table` or a `tally`, and `suppose` gets past a standstill. `account` then orders
//! the deductions that the answer rests on, which `grounds` finds, and `steps` groups them.

mod account;
mod clue;
mod facts;
mod grid;
mod grounds;
mod inference;
mod readings;
mod steps;
mod suppose;
mod table;
mod tally;
mod techniques;
#[cfg(test)]
mod tests;

pub use clue::ReadClue;
pub use facts::{Fact, GridItem, GridLayout, ItemSet};
pub use inference::{Grade, Inference, Step, Technique};
pub use tally::{OpenBounds, Summand, Tally};

use super::Puzzle;
use crate::algebra::{Result, ValueSet, try_map};
use crate::budget::Budget;
use grid::{Justification, MarkedGrid};

pub struct Reasoning {
    pub layout: GridLayout,
    pub steps: Vec<Step>,
    pub grade: Grade,
}

/// What to explain. All its facts must hold in every solution.
#[derive(Clone, Copy, Default)]
pub struct Inquiry<'a> {
    /// These need no steps.
    pub known: &'a [Fact],
    /// Without any, all that holds in every solution is deduced.
    pub goals: &'a [Fact],
}

/// Explains the puzzle. `possible` is each variable's values in some solution.
pub fn explain(
    puzzle: &Puzzle,
    possible: &[ValueSet],
    inquiry: Inquiry,
    budget: &Budget,
) -> Result<Reasoning> {
    let layout = GridLayout::new(puzzle)?;
    let clues = try_map(&puzzle.clues, |clue| ReadClue::new(clue, &layout, &puzzle.domain, budget))?;
    let possible: Vec<ItemSet> = possible.iter().map(|values| layout.items_of(values)).collect();
    let mut grid = MarkedGrid::new(&layout, &Vec::from_iter(&clues));
    for &fact in inquiry.known {
        grid.conclude(fact, Justification::Supposed, Grade::Easy);
    }
    let given = grid.log.len();
    readings::givens(&mut grid);
    let is_done = |grid: &mut MarkedGrid| {
        // The techniques do not trouble to pair two variables that have their values.
        for &goal in inquiry.goals {
            if let Some(link) = grid.link_for(goal) {
                grid.conclude(goal, link, Grade::Easy);
            }
        }
        grid.has_reached(&possible)
            || (!inquiry.goals.is_empty() && inquiry.goals.iter().all(|&goal| grid.marks.has(goal)))
    };
    while grid.deduce(Grade::Medium, usize::MAX, budget)? && !is_done(&mut grid) {
        suppose::break_standstill(&mut grid, puzzle, &possible, budget)?;
    }
    for &goal in inquiry.goals {
        if !grid.marks.has(goal) {
            suppose::refute_by_every_case(&mut grid, puzzle, goal.opposite(), budget)?;
        }
    }
    let steps = account::steps_to(&grid, inquiry.goals, given);
    Ok(Reasoning { grade: Grade::of(&steps), layout, steps })
}

/// Tells whether the techniques of an easy or a medium puzzle settle every variable.
pub fn is_solved_by(grade: Grade, layout: &GridLayout, clues: &[&ReadClue], budget: &Budget) -> Result<bool> {
    let mut grid = MarkedGrid::new(layout, clues);
    Ok(grid.deduce(grade, usize::MAX, budget)? && grid.is_solved())
}
