//! Gets past a standstill: by a supposition that soon proves impossible, or failing that by trying every case.

use super::Grade;
use super::account::{Step, Technique, of_absurdity};
use super::board::{Board, Fact, Reason, Things};
use crate::algebra::{Expr, Result, members};
use crate::budget::Budget;
use crate::count::clash;
use crate::puzzle::Puzzle;

/// A supposition is hard if it fails within this many easy steps, and fiendish if it takes more.
const LONGEST_HARD: usize = 5;
/// Turns in which to find those steps among the ones that lead nowhere.
const TURNS_FOR_HARD: usize = 4 * LONGEST_HARD;

pub fn break_standstill(
    board: &mut Board,
    puzzle: &Puzzle,
    possible: &[Things],
    budget: &Budget,
) -> Result<()> {
    let suppositions = suppositions(board, possible);
    let step = match best(board, &suppositions, Grade::Hard, budget)? {
        Some(step) => Some(step),
        None => best(board, &suppositions, Grade::Fiendish, budget)?,
    };
    let step = step.map_or_else(|| every_case(board, puzzle, possible, budget), Ok)?;
    board.conclude(step.gives[0], Reason::Argued(Box::new(step.clone())), step.grade);
    Ok(())
}

/// The open cells that are worth a try: those of a variable and a value, and those that a clue speaks of.
fn suppositions(board: &Board, possible: &[Things]) -> Vec<Fact> {
    let frame = board.frame;
    let possible = |thing: usize| thing.checked_sub(frame.k()).map_or(1 << thing, |var| possible[var]);
    let placings =
        frame.variables().flat_map(|var| members(frame.values).map(move |value| Fact::new(value, var, true)));
    let pairings = board
        .tables
        .iter()
        .flat_map(|(_, table)| &table.facts)
        .filter(|fact| fact.a >= frame.k() && fact.same);
    let mut found: Vec<Fact> = Vec::new();
    for fact in placings
        .chain(pairings.copied())
        .filter(|&fact| !board.marks.has(fact) && !board.marks.has(fact.opposite()))
    {
        let (a, b) = (possible(fact.a), possible(fact.b));
        let wrong =
            if a & b == 0 { Some(fact) } else { ((a | b).count_ones() == 1).then(|| fact.opposite()) };
        found.extend(wrong.filter(|wrong| !found.contains(wrong)));
    }
    found
}

/// The supposition whose failure opens up the most for its length.
fn best(board: &mut Board, suppositions: &[Fact], grade: Grade, budget: &Budget) -> Result<Option<Step>> {
    let (inside, turns, longest) = match grade {
        Grade::Hard => (Grade::Easy, TURNS_FOR_HARD, LONGEST_HARD),
        _ => (Grade::Medium, usize::MAX, usize::MAX),
    };
    let mut best: Option<(f64, Step)> = None;
    for &supposed in suppositions {
        let refuted = board.in_pencil(|board| -> Result<_> {
            let start = board.log.len();
            board.conclude(supposed, Reason::Supposed, grade);
            Ok((!board.deduce(inside, turns, budget)?).then(|| of_absurdity(board, start)))
        })?;
        let Some((chain, uses)) = refuted.filter(|(chain, _)| chain.len() <= longest) else { continue };
        let opened = board.in_pencil(|board| -> Result<_> {
            board.conclude(supposed.opposite(), Reason::Supposed, grade);
            board.deduce(Grade::Easy, usize::MAX, budget)?;
            Ok(crossed_out(board))
        })? - crossed_out(board);
        let worth = f64::from(opened + 1) / (chain.len() as f64 + 1.0).powi(2);
        if best.as_ref().is_none_or(|(most, _)| worth > *most) {
            let mut clues: Vec<usize> = chain.iter().flat_map(|step| step.clues.iter().copied()).collect();
            clues.sort_unstable();
            clues.dedup();
            best = Some((
                worth,
                Step {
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

fn crossed_out(board: &Board) -> u32 {
    members(board.frame.values).map(|value| board.marks.no[value].count_ones()).sum()
}

/// Rules out a value of the variable with the fewest left, from as few clues and facts as will do.
fn every_case(board: &Board, puzzle: &Puzzle, possible: &[Things], budget: &Budget) -> Result<Step> {
    let frame = board.frame;
    let options = |var| board.options(var, frame.values);
    let wrong = frame
        .variables()
        .zip(possible)
        .flat_map(|(var, possible)| members(options(var) & !possible).map(move |value| (value, var)));
    let supposed = wrong
        .min_by_key(|&(_, var)| options(var).count_ones())
        .map_or(Fact::ABSURD, |(value, var)| Fact::new(value, var, true));
    let known: Vec<Fact> =
        board.log.iter().map(|deduction| deduction.fact).filter(|fact| fact.a < frame.k()).collect();
    let fixed = [puzzle.rules_expr(), frame.expr(supposed)];
    let optional: Vec<Expr> =
        known.iter().map(|&fact| frame.expr(fact)).chain(puzzle.clues.iter().cloned()).collect();
    let needed = clash(&fixed, &optional, &puzzle.domain, budget)?;
    let (uses, clues) = needed.split_at(needed.partition_point(|&i| i < known.len()));
    Ok(Step {
        technique: Technique::EveryCase,
        grade: Grade::Fiendish,
        clues: clues.iter().map(|i| i - known.len()).collect(),
        uses: uses.iter().map(|&i| known[i]).collect(),
        gives: vec![supposed.opposite()],
    })
}
