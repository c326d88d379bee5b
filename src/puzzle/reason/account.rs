//! Works back from a conclusion to the deductions that it rests on, and groups them into steps.

use std::collections::BTreeMap;

use super::facts::{Fact, GridMarks, ItemSet};
use super::grid::{Justification, MarkedGrid};
use super::inference::{Grade, Inference, Technique};
use crate::algebra::members;

/// The steps to each variable's value, or else to each value that it cannot have. The log starts with
/// so many `given` facts.
pub fn of_answer(grid: &MarkedGrid, given: usize) -> Vec<Inference> {
    let values = grid.layout.values;
    let cells = grid.layout.variables().flat_map(|var| {
        let marked = if grid.is_placed(var) { &grid.marks.yes } else { &grid.marks.no };
        members(marked[var] & values).map(move |value| (var, value))
    });
    steps(grid, cells.filter_map(|(var, value)| grid.cause(var, value)).collect(), given).0
}

/// The steps from the supposition at `start` to the absurdity that ends the log, and the earlier facts they use.
pub fn of_absurdity(grid: &MarkedGrid, start: usize) -> (Vec<Inference>, Vec<Fact>) {
    let (last, mut wanted) = (grid.log.len() - 1, Vec::new());
    wanted.extend(grid.cause(grid.log[last].fact.a, grid.log[last].fact.b).into_iter().chain([last]));
    let (steps, mut earlier) = steps(grid, wanted, start + 1);
    earlier.retain(|&fact| fact != grid.log[start].fact);
    (steps, earlier)
}

/// The deductions from `first` on that the wanted ones need, and the facts from before that.
fn steps(grid: &MarkedGrid, mut wanted: Vec<usize>, first: usize) -> (Vec<Inference>, Vec<Fact>) {
    let mut needed: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    while let Some(at) = wanted.pop() {
        needed.entry(at).or_insert_with(|| {
            let grounds = if at < first { Vec::new() } else { grounds(grid, at) };
            wanted.extend(&grounds);
            grounds
        });
    }
    let earlier = needed.range(..first).map(|(&at, _)| grid.log[at].fact).collect();
    let mut steps: Vec<Inference> = Vec::new();
    for (&at, grounds) in needed.range(first..) {
        let step = step(grid, at, grounds);
        // One reading of a clue may give its facts in any order, so look back over all that it gave.
        let same_reading = |earlier: &&Inference| {
            !step.clues.is_empty() && earlier.clues == step.clues && earlier.grade < Grade::Hard
        };
        let reading = steps.iter().rev().take_while(same_reading).count();
        let twin = (steps.len() - reading..steps.len()).find(|&i| steps[i].uses == step.uses);
        let joined = twin.or(steps.len().checked_sub(1)).map(|i| &mut steps[i]);
        match joined.filter(|last| go_together(last, &step)) {
            Some(last) => {
                last.gives.extend(step.gives);
                last.uses.extend(
                    step.uses.into_iter().filter(|fact| !last.uses.contains(fact)).collect::<Vec<_>>(),
                );
            }
            None => steps.push(step),
        }
    }
    (steps, earlier)
}

/// Whether a person would say the two in one breath.
fn go_together(first: &Inference, next: &Inference) -> bool {
    let is_alike = match (&first.technique, &next.technique) {
        (Technique::Clue, Technique::Clue) => {
            let is_about_one_item = first.gives.iter().all(|fact| fact.b == next.gives[0].b && !fact.same);
            first.clues == next.clues
                && (first.uses == next.uses
                    || (is_about_one_item && !next.uses.is_empty() && !first.uses.is_empty()))
        }
        (Technique::Link { item, via }, Technique::Link { item: same, via: too }) => {
            (item, via) == (same, too)
        }
        (Technique::Reserved { takers, .. }, Technique::Reserved { takers: same, .. }) => {
            takers == same && first.uses == next.uses
        }
        _ => false,
    };
    is_alike
        && first.grade == next.grade
        && next.gives[0] != Fact::ABSURD
        && next.uses.iter().all(|fact| !first.gives.contains(fact))
}

fn step(grid: &MarkedGrid, at: usize, grounds: &[usize]) -> Inference {
    let deduction = &grid.log[at];
    let uses: Vec<Fact> = grounds.iter().map(|&ground| grid.log[ground].fact).collect();
    let (technique, clues) = match deduction.reason {
        Justification::Argued(ref step) => return (**step).clone(),
        Justification::Clue(table) => (Technique::Clue, vec![grid.tables[table].0]),
        Justification::Link { item, via } => (Technique::Link { item, via }, Vec::new()),
        Justification::LastLeft { item, group } => (Technique::LastLeft { item, group }, Vec::new()),
        Justification::Reserved { takers, taken, .. } => (Technique::Reserved { takers, taken }, Vec::new()),
        Justification::NothingInCommon { group } => {
            let marks = marks_of(grid, grounds.iter().copied());
            (
                Technique::NothingInCommon(
                    [deduction.fact.a, deduction.fact.b].map(|item| group & !marks.no[item]),
                ),
                Vec::new(),
            )
        }
        Justification::Supposed => (Technique::Suppose(Vec::new()), Vec::new()),
    };
    Inference { technique, grade: deduction.grade, clues, uses, gives: vec![deduction.fact] }
}

fn marks_of(grid: &MarkedGrid, deductions: impl Iterator<Item = usize>) -> GridMarks {
    let mut marks = GridMarks::blank(grid.layout);
    deductions.flat_map(|at| grid.layout.marks(grid.log[at].fact)).for_each(|mark| marks.set(mark));
    marks
}

/// Earlier deductions that this one follows from, none of which it could do without.
fn grounds(grid: &MarkedGrid, at: usize) -> Vec<usize> {
    let (layout, fact) = (grid.layout, grid.log[at].fact);
    let cells = |rows: ItemSet, columns: ItemSet| {
        members(rows).flat_map(move |a| members(columns).map(move |b| (a, b)))
    };
    let fewest = |rows: ItemSet, columns: ItemSet, suffices: &dyn Fn(&GridMarks) -> bool| {
        let mut kept: Vec<usize> =
            cells(rows, columns).filter_map(|(a, b)| grid.cause(a, b)).filter(|&c| c < at).collect();
        // One fact that two items go together often does the work of several that they do not.
        kept.sort_unstable_by_key(|&cause| (!grid.log[cause].fact.same, cause));
        kept.dedup();
        for i in (0..kept.len()).rev() {
            if suffices(&marks_of(grid, kept[..i].iter().chain(&kept[i + 1..]).copied())) {
                kept.remove(i);
            }
        }
        kept.sort_unstable();
        kept
    };
    match grid.log[at].reason {
        Justification::Supposed => Vec::new(),
        Justification::Argued(ref step) => {
            step.uses.iter().filter_map(|fact| grid.cause(fact.a, fact.b)).collect()
        }
        Justification::Link { item, via } => {
            [item, fact.a + fact.b - item].iter().filter_map(|&end| grid.cause(end, via)).collect()
        }
        Justification::LastLeft { item, group } => {
            let left = if fact == Fact::ABSURD { 0 } else { fact.items() };
            fewest(1 << item, group, &|marks| group & !marks.no[item] & !left == 0)
        }
        Justification::NothingInCommon { group } => {
            fewest(fact.items(), group, &|marks| group & !marks.no[fact.a] & !marks.no[fact.b] == 0)
        }
        Justification::Reserved { takers, taken, group } => fewest(takers, group, &|marks| {
            members(takers).all(|taker| group & !marks.no[taker] & !taken == 0)
        }),
        Justification::Clue(index) => {
            let table = grid.tables[index].1;
            let variables = (table.items(layout) | fact.items()) & !layout.values;
            fewest(variables, table.items(layout), &|marks| table.forces(fact, layout, marks))
        }
    }
}
