//! Gets past a standstill: by a supposition that soon proves impossible, or failing that by trying every case.

use super::account::of_absurdity;
use super::facts::{Fact, ItemSet};
use super::grid::{Justification, MarkedGrid};
use super::inference::{Grade, Inference, Step, Technique, effort};
use crate::algebra::{Expr, Result, members};
use crate::budget::Budget;
use crate::puzzle::Puzzle;
use crate::solve::clash;

/// A supposition is hard if it fails within this many easy arguments, and fiendish if it takes more.
const LONGEST_HARD: usize = 5;
/// The number of turns in which to find those among the ones that lead nowhere.
const TURNS_FOR_HARD: usize = 4 * LONGEST_HARD;

pub fn break_standstill(
    grid: &mut MarkedGrid,
    puzzle: &Puzzle,
    possible: &[ItemSet],
    budget: &Budget,
) -> Result<()> {
    let suppositions = suppositions(grid, possible);
    let step = match best(grid, &suppositions, Grade::Hard, budget)? {
        Some(step) => Some(step),
        None => best(grid, &suppositions, Grade::Fiendish, budget)?,
    };
    match step {
        Some(step) => grid.conclude(step.gives[0], Justification::Argued(Box::new(step.clone())), step.grade),
        None => refute_by_every_case(grid, puzzle, narrowest_guess(grid, possible), budget)?,
    }
    Ok(())
}

/// Returns the open cells that are worth a try: those of a variable and a value, and those that a clue speaks of.
fn suppositions(grid: &MarkedGrid, possible: &[ItemSet]) -> Vec<Fact> {
    let layout = grid.layout;
    let possible = |item: usize| item.checked_sub(layout.k()).map_or(1 << item, |var| possible[var]);
    // Things that go together are one thing, so one of them stands for all.
    let placings = layout
        .variables()
        .filter(|&var| members(grid.marks.yes[var]).next() == Some(var))
        .flat_map(|var| members(layout.values).map(move |value| Fact::new(value, var, true)));
    let pairings = grid
        .tables
        .iter()
        .flat_map(|(_, table)| &table.facts)
        .filter(|fact| fact.a >= layout.k() && fact.same && fact.a != fact.b);
    let mut found: Vec<Fact> = Vec::new();
    for fact in placings
        .chain(pairings.copied())
        .filter(|&fact| !grid.marks.has(fact) && !grid.marks.has(fact.opposite()))
    {
        let a = possible(fact.a);
        let b = possible(fact.b);
        let wrong =
            if a & b == 0 { Some(fact) } else { ((a | b).count_ones() == 1).then(|| fact.opposite()) };
        found.extend(wrong.filter(|wrong| !found.contains(wrong)));
    }
    found
}

/// Returns the supposition whose failure opens up the most for its length.
fn best(
    grid: &mut MarkedGrid,
    suppositions: &[Fact],
    grade: Grade,
    budget: &Budget,
) -> Result<Option<Inference>> {
    let (inside, turns, longest) = match grade {
        Grade::Hard => (Grade::Easy, TURNS_FOR_HARD, LONGEST_HARD),
        _ => (Grade::Medium, usize::MAX, usize::MAX),
    };
    let mut best: Option<(f64, Inference)> = None;
    for &supposed in suppositions {
        let refuted = grid.in_pencil(|grid| -> Result<_> {
            let start = grid.log.len();
            grid.conclude(supposed, Justification::Supposed, grade);
            Ok((!grid.deduce(inside, turns, budget)?).then(|| of_absurdity(grid, start)))
        })?;
        let Some((chain, uses)) = refuted.filter(|(chain, _)| effort(chain) <= longest) else { continue };
        let opened = grid.in_pencil(|grid| -> Result<_> {
            grid.conclude(supposed.opposite(), Justification::Supposed, grade);
            grid.deduce(Grade::Easy, usize::MAX, budget)?;
            Ok(crossed_out(grid))
        })? - crossed_out(grid);
        let worth = f64::from(opened + 1) / (effort(&chain) as f64 + 1.0).powi(2);
        if best.as_ref().is_none_or(|(most, _)| worth > *most) {
            let clues = Step(chain.iter().flat_map(|Step(parts)| parts.clone()).collect()).clues();
            best = Some((
                worth,
                Inference {
                    technique: Technique::Suppose(chain),
                    grade,
                    clues,
                    uses,
                    gives: vec![supposed.opposite()],
                },
            ));
        }
    }
    Ok(best.map(|(_, step)| step))
}

fn crossed_out(grid: &MarkedGrid) -> u32 {
    members(grid.layout.values).map(|value| grid.marks.no[value].count_ones()).sum()
}

/// Returns a wrong value of the variable with the fewest left.
fn narrowest_guess(grid: &MarkedGrid, possible: &[ItemSet]) -> Fact {
    let layout = grid.layout;
    let options = |var| grid.marks.options(var, layout.values);
    let wrong = layout
        .variables()
        .zip(possible)
        .flat_map(|(var, possible)| members(options(var) & !possible).map(move |value| (value, var)));
    wrong
        .min_by_key(|&(_, var)| options(var).count_ones())
        .map_or(Fact::ABSURD, |(value, var)| Fact::new(value, var, true))
}

/// Denies a fact that holds in no solution, from as few clues and facts as will do.
pub fn refute_by_every_case(
    grid: &mut MarkedGrid,
    puzzle: &Puzzle,
    supposed: Fact,
    budget: &Budget,
) -> Result<()> {
    let layout = grid.layout;
    let known: Vec<Fact> =
        grid.log.iter().map(|deduction| deduction.fact).filter(|fact| fact.a < layout.k()).collect();
    let fixed = [puzzle.rules_expr(), layout.expr(supposed)];
    let optional: Vec<Expr> =
        known.iter().map(|&fact| layout.expr(fact)).chain(puzzle.clues.iter().cloned()).collect();
    let needed = clash(&fixed, &optional, &puzzle.domain, budget)?.factors;
    let (uses, clues) = needed.split_at(needed.partition_point(|&i| i < known.len()));
    let argument = Inference {
        technique: Technique::EveryCase,
        grade: Grade::Fiendish,
        clues: clues.iter().map(|i| i - known.len()).collect(),
        uses: uses.iter().map(|&i| known[i]).collect(),
        gives: vec![supposed.opposite()],
    };
    grid.conclude(supposed.opposite(), Justification::Argued(Box::new(argument)), Grade::Fiendish);
    Ok(())
}
