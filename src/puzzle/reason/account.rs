//! Works back from a conclusion to the deductions that it rests on, and groups them into steps.

use std::collections::BTreeMap;

use super::Grade;
use super::board::{Board, Fact, Marks, Reason, Thing, Things};
use crate::algebra::members;

/// The rules, the clues and what it uses imply what it gives.
#[derive(Debug, Clone)]
pub struct Step {
    pub technique: Technique,
    pub grade: Grade,
    pub clues: Vec<usize>,
    pub uses: Vec<Fact>,
    pub gives: Vec<Fact>,
}

#[derive(Debug, Clone)]
pub enum Technique {
    Clue,
    Link {
        thing: Thing,
        via: Thing,
    },
    LastLeft {
        thing: Thing,
        group: Things,
    },
    /// What is left to each of the two things.
    NothingInCommon([Things; 2]),
    Reserved {
        takers: Things,
        taken: Things,
    },
    /// The opposite of what the step gives leads, by these steps, to something that cannot be.
    Suppose(Vec<Step>),
    EveryCase,
}

/// The steps to each variable's value, or else to each value that it cannot have.
pub fn of_answer(board: &Board) -> Vec<Step> {
    let values = board.frame.values;
    let cells = board.frame.variables().flat_map(|var| {
        let marked = if board.is_placed(var) { &board.marks.yes } else { &board.marks.no };
        members(marked[var] & values).map(move |value| (var, value))
    });
    steps(board, cells.filter_map(|(var, value)| board.cause(var, value)).collect(), 0).0
}

/// The steps from the supposition at `start` to the absurdity that ends the log, and the earlier facts they use.
pub fn of_absurdity(board: &Board, start: usize) -> (Vec<Step>, Vec<Fact>) {
    let (last, mut wanted) = (board.log.len() - 1, Vec::new());
    wanted.extend(board.cause(board.log[last].fact.a, board.log[last].fact.b).into_iter().chain([last]));
    let (steps, mut earlier) = steps(board, wanted, start + 1);
    earlier.retain(|&fact| fact != board.log[start].fact);
    (steps, earlier)
}

/// The deductions from `first` on that the wanted ones need, and the facts from before that.
fn steps(board: &Board, mut wanted: Vec<usize>, first: usize) -> (Vec<Step>, Vec<Fact>) {
    let mut needed: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    while let Some(at) = wanted.pop() {
        needed.entry(at).or_insert_with(|| {
            let grounds = if at < first { Vec::new() } else { grounds(board, at) };
            wanted.extend(&grounds);
            grounds
        });
    }
    let earlier = needed.range(..first).map(|(&at, _)| board.log[at].fact).collect();
    let mut steps: Vec<Step> = Vec::new();
    for (&at, grounds) in needed.range(first..) {
        let step = step(board, at, grounds);
        // One reading of a clue may give its facts in any order, so look back over all that it gave.
        let same_reading = |earlier: &&Step| {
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
fn go_together(first: &Step, next: &Step) -> bool {
    let is_alike = match (&first.technique, &next.technique) {
        (Technique::Clue, Technique::Clue) => {
            let is_about_one_thing = first.gives.iter().all(|fact| fact.b == next.gives[0].b && !fact.same);
            first.clues == next.clues
                && (first.uses == next.uses
                    || (is_about_one_thing && !next.uses.is_empty() && !first.uses.is_empty()))
        }
        (Technique::Link { thing, via }, Technique::Link { thing: same, via: too }) => {
            (thing, via) == (same, too)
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

fn step(board: &Board, at: usize, grounds: &[usize]) -> Step {
    let deduction = &board.log[at];
    let uses: Vec<Fact> = grounds.iter().map(|&ground| board.log[ground].fact).collect();
    let (technique, clues) = match deduction.reason {
        Reason::Argued(ref step) => return (**step).clone(),
        Reason::Clue(table) => (Technique::Clue, vec![board.tables[table].0]),
        Reason::Link { thing, via } => (Technique::Link { thing, via }, Vec::new()),
        Reason::LastLeft { thing, group } => (Technique::LastLeft { thing, group }, Vec::new()),
        Reason::Reserved { takers, taken, .. } => (Technique::Reserved { takers, taken }, Vec::new()),
        Reason::NothingInCommon { group } => {
            let marks = marks_of(board, grounds.iter().copied());
            (
                Technique::NothingInCommon(
                    [deduction.fact.a, deduction.fact.b].map(|thing| group & !marks.no[thing]),
                ),
                Vec::new(),
            )
        }
        Reason::Supposed => (Technique::Suppose(Vec::new()), Vec::new()),
    };
    Step { technique, grade: deduction.grade, clues, uses, gives: vec![deduction.fact] }
}

fn marks_of(board: &Board, deductions: impl Iterator<Item = usize>) -> Marks {
    let mut marks = Marks::blank(board.frame);
    deductions.flat_map(|at| board.frame.marks(board.log[at].fact)).for_each(|mark| marks.set(mark));
    marks
}

/// Earlier deductions that this one follows from, none of which it could do without.
fn grounds(board: &Board, at: usize) -> Vec<usize> {
    let (frame, fact) = (board.frame, board.log[at].fact);
    let cells = |rows: Things, columns: Things| {
        members(rows).flat_map(move |a| members(columns).map(move |b| (a, b)))
    };
    let fewest = |rows: Things, columns: Things, suffices: &dyn Fn(&Marks) -> bool| {
        let mut kept: Vec<usize> =
            cells(rows, columns).filter_map(|(a, b)| board.cause(a, b)).filter(|&c| c < at).collect();
        // One fact that two things go together often does the work of several that they do not.
        kept.sort_unstable_by_key(|&cause| (!board.log[cause].fact.same, cause));
        kept.dedup();
        for i in (0..kept.len()).rev() {
            if suffices(&marks_of(board, kept[..i].iter().chain(&kept[i + 1..]).copied())) {
                kept.remove(i);
            }
        }
        kept.sort_unstable();
        kept
    };
    match board.log[at].reason {
        Reason::Supposed => Vec::new(),
        Reason::Argued(ref step) => step.uses.iter().filter_map(|fact| board.cause(fact.a, fact.b)).collect(),
        Reason::Link { thing, via } => {
            [thing, fact.a + fact.b - thing].iter().filter_map(|&end| board.cause(end, via)).collect()
        }
        Reason::LastLeft { thing, group } => {
            let left = if fact == Fact::ABSURD { 0 } else { fact.things() };
            fewest(1 << thing, group, &|marks| group & !marks.no[thing] & !left == 0)
        }
        Reason::NothingInCommon { group } => {
            fewest(fact.things(), group, &|marks| group & !marks.no[fact.a] & !marks.no[fact.b] == 0)
        }
        Reason::Reserved { takers, taken, group } => fewest(takers, group, &|marks| {
            members(takers).all(|taker| group & !marks.no[taker] & !taken == 0)
        }),
        Reason::Clue(index) => {
            let table = board.tables[index].1;
            let variables = (table.things(frame) | fact.things()) & !frame.values;
            fewest(variables, table.things(frame), &|marks| table.forces(fact, frame, marks))
        }
    }
}
