//! Gets past a standstill: by two cases that end alike, by a supposition that proves impossible, or failing those by
//! trying every case.

use super::facts::{Fact, Grade, ItemSet};
use super::grid::{Argued, Justification, MarkedGrid};
use crate::algebra::{Expr, Result, members};
use crate::budget::Budget;
use crate::puzzle::Puzzle;
use crate::solve::clash;
use crate::sorting::Sort;

/// Two cases take no more easy arguments than this between them.
const LONGEST_CASES: usize = 2;
/// Of the crosses that follow from one dilemma, so many are weighed.
const MOST_WEIGHED: usize = 4;
/// A supposition is hard if it fails within this many easy arguments, and fiendish if it takes more.
const LONGEST_HARD: usize = 5;
/// It takes about so many turns to find each argument among those that lead nowhere.
const TURNS_FOR_EACH: usize = 4;

/// An escape is a new fact, and the way to it.
pub struct Escape {
    pub fact: Fact,
    pub way: Way,
    pub argued: Argued,
    pub grade: Grade,
    /// This counts the crosses that the fact leads to.
    pub opened: u32,
}

impl Escape {
    /// Returns how much it opens up, for the length of its argument.
    fn worth(&self) -> f64 {
        f64::from(self.opened + 1) / (self.argued.length as f64 + 1.0).powi(2)
    }
}

pub enum Way {
    Cases(Dilemma),
    Supposition,
    EveryCase,
}

/// In a dilemma one of two facts holds, by a clue or by these entries of the log.
#[derive(Clone)]
pub struct Dilemma {
    pub cases: [Fact; 2],
    pub clue: Option<usize>,
    pub grounds: Vec<usize>,
}

/// Returns the escapes of the easiest kind that there is, the most worthwhile first. There is at least one.
pub fn escapes(
    grid: &mut MarkedGrid,
    puzzle: &Puzzle,
    possible: &[ItemSet],
    budget: &Budget,
) -> Result<Vec<Escape>> {
    let mut found = either_way(grid, budget)?;
    for grade in [Grade::Hard, Grade::Fiendish] {
        if found.is_empty() {
            found = refuted(grid, possible, grade, budget)?;
        }
    }
    if found.is_empty() {
        found.push(by_every_case(grid, puzzle, narrowest_guess(grid, possible), budget)?);
    }
    Ok(found)
}

fn ranked(mut escapes: Vec<Escape>) -> Vec<Escape> {
    escapes.sort_with(|a, b| b.worth().total_cmp(&a.worth()));
    escapes
}

fn dilemmas(grid: &MarkedGrid) -> Vec<Dilemma> {
    let layout = grid.layout;
    let mut found = Vec::new();
    for (clue, table) in
        grid.tables.iter().filter(|(_, table)| table.unknowns.len() > 1 && table.total.is_none())
    {
        let is_open = |cases: &[Fact; 2]| {
            cases.iter().all(|&case| !grid.marks.has(case) && !grid.marks.has(case.opposite()))
        };
        found.extend(table.alternatives(layout).filter(is_open).map(|cases| Dilemma {
            cases,
            clue: Some(*clue),
            grounds: Vec::new(),
        }));
    }
    // Things that go together are one thing, so one of them stands for all.
    for item in (0..layout.items.len()).filter(|&item| members(grid.marks.yes[item]).next() == Some(item)) {
        for &group in layout
            .groups
            .iter()
            .filter(|&&group| layout.has_categories || (group == layout.values) != (item < layout.k()))
        {
            if let [a, b] = Vec::from_iter(members(grid.marks.options(item, group)))[..] {
                let grounds = members(group & grid.marks.no[item])
                    .filter_map(|rival| grid.cause(item, rival))
                    .collect();
                found.push(Dilemma {
                    cases: [a, b].map(|option| Fact::new(item, option, true)),
                    clue: None,
                    grounds,
                });
            }
        }
    }
    found
}

/// Returns crosses that soon follow from both cases of some dilemma.
fn either_way(grid: &mut MarkedGrid, budget: &Budget) -> Result<Vec<Escape>> {
    let mut found = Vec::new();
    for dilemma in dilemmas(grid) {
        let before = grid.marks.clone();
        let mut common = before.no.iter().map(|known| !known).collect::<Vec<ItemSet>>();
        for case in dilemma.cases {
            following(grid, case, budget, |grid| {
                for (row, crossed) in common.iter_mut().zip(&grid.marks.no) {
                    *row &= if grid.is_absurd { 0 } else { *crossed };
                }
            })?;
        }
        let crosses = common
            .iter()
            .enumerate()
            .flat_map(|(a, &row)| members(row).filter(move |&b| a < b).map(move |b| Fact::new(a, b, false)));
        let mut arguments: Vec<(Fact, Argued)> = crosses
            .map(|cross| (cross, Argued { grounds: dilemma.grounds.clone(), ..Argued::default() }))
            .collect();
        for case in dilemma.cases.into_iter().filter(|_| common.iter().any(|&row| row != 0)) {
            let start = grid.log.len();
            following(grid, case, budget, |grid| {
                arguments.retain_mut(|(cross, argued)| {
                    let chain = chain(grid, Vec::from_iter(grid.cause(cross.a, cross.b)), start);
                    argued.grounds.extend(chain.grounds);
                    argued.route.extend(chain.route);
                    argued.length += chain.length;
                    argued.length <= LONGEST_CASES
                });
            })?;
        }
        arguments.sort_on(|(_, argued)| argued.length);
        for (fact, argued) in arguments.into_iter().take(MOST_WEIGHED) {
            let opened = opened_by(grid, fact, budget)?;
            found.push(Escape { fact, way: Way::Cases(dilemma.clone()), argued, grade: Grade::Hard, opened });
        }
    }
    Ok(ranked(found))
}

/// Shows `look` the grid a few easy arguments after a case is supposed.
fn following(
    grid: &mut MarkedGrid,
    case: Fact,
    budget: &Budget,
    look: impl FnOnce(&MarkedGrid),
) -> Result<()> {
    grid.in_pencil(|grid| {
        grid.conclude(case, Justification::Supposed, Grade::Hard);
        grid.deduce(Grade::Easy, TURNS_FOR_EACH * (LONGEST_CASES + 1), budget)?;
        look(grid);
        Ok(())
    })
}

/// Measures the way from the supposition at `start` to some entries.
fn chain(grid: &MarkedGrid, ends: Vec<usize>, start: usize) -> Argued {
    let length = grid.effort(&grid.arguments(ends.clone(), start + 1));
    let (grounds, within): (Vec<usize>, Vec<usize>) =
        grid.needed(ends, start + 1).into_iter().partition(|&at| at < start);
    let route = within.into_iter().map(|at| grid.log[at].fact).filter(|fact| fact.same).collect();
    Argued { grounds, clues: Vec::new(), length, route }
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

/// Returns the opposite of each supposition that fails within the grade.
pub fn refuted(
    grid: &mut MarkedGrid,
    possible: &[ItemSet],
    grade: Grade,
    budget: &Budget,
) -> Result<Vec<Escape>> {
    let (inside, turns, longest) = match grade {
        Grade::Hard => (Grade::Easy, TURNS_FOR_EACH * LONGEST_HARD, LONGEST_HARD),
        _ => (Grade::Medium, usize::MAX, usize::MAX),
    };
    let mut found = Vec::new();
    for supposed in suppositions(grid, possible) {
        let refuted = grid.in_pencil(|grid| -> Result<_> {
            let start = grid.log.len();
            grid.conclude(supposed, Justification::Supposed, grade);
            let is_refuted = !grid.deduce(inside, turns, budget)?;
            let last = grid.log.len() - 1;
            let contradicted = grid.cause(grid.log[last].fact.a, grid.log[last].fact.b);
            Ok(is_refuted.then(|| chain(grid, contradicted.into_iter().chain([last]).collect(), start)))
        })?;
        let Some(argued) = refuted.filter(|argued| argued.length <= longest) else { continue };
        let fact = supposed.opposite();
        let opened = opened_by(grid, fact, budget)?;
        found.push(Escape { fact, way: Way::Supposition, argued, grade, opened });
    }
    Ok(ranked(found))
}

/// Counts the crosses that easily follow from a fact.
fn opened_by(grid: &mut MarkedGrid, fact: Fact, budget: &Budget) -> Result<u32> {
    let before = crossed_out(grid);
    grid.in_pencil(|grid| {
        grid.conclude(fact, Justification::Supposed, Grade::Hard);
        grid.deduce(Grade::Easy, usize::MAX, budget)?;
        Ok(crossed_out(grid) - before)
    })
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
pub fn by_every_case(grid: &MarkedGrid, puzzle: &Puzzle, supposed: Fact, budget: &Budget) -> Result<Escape> {
    let layout = grid.layout;
    let known: Vec<usize> = (0..grid.log.len()).filter(|&at| grid.log[at].fact.a < layout.k()).collect();
    let fixed = [puzzle.rules_expr(), layout.expr(supposed)];
    let optional: Vec<Expr> =
        known.iter().map(|&at| layout.expr(grid.log[at].fact)).chain(puzzle.clues.iter().cloned()).collect();
    let needed = clash(&fixed, &optional, &puzzle.domain, budget)?.factors;
    let (uses, clues) = needed.split_at(needed.partition_point(|&i| i < known.len()));
    let argued = Argued {
        grounds: uses.iter().map(|&i| known[i]).collect(),
        clues: clues.iter().map(|i| i - known.len()).collect(),
        ..Argued::default()
    };
    Ok(Escape { fact: supposed.opposite(), way: Way::EveryCase, argued, grade: Grade::Fiendish, opened: 0 })
}
