//! From entries of the log, in the order of their telling, to the steps of an explanation.

use super::grid::{Justification, MarkedGrid};
use super::inference::{Inference, Step, Technique};

const MOST_IN_A_STEP: usize = 4;

/// Some entries of the log that are told together, each with its grounds.
pub type EntryBatch = Vec<(usize, Vec<usize>)>;

/// Groups the inferences into steps. A step goes on while it needs no other clue.
pub fn steps(grid: &MarkedGrid, order: &[EntryBatch]) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    for next in order.iter().map(|batch| inference(grid, batch)) {
        let Some(Step(parts)) = steps.last_mut() else {
            steps.push(Step(vec![next]));
            continue;
        };
        let is_same_clue =
            parts[0].clues == next.clues && next.clues.len() == 1 && parts[0].grade == next.grade;
        let has_room = parts.len() < MOST_IN_A_STEP && !matches!(next.technique, Technique::Suppose(_));
        match (parts.last_mut(), &next.technique) {
            (Some(last @ Inference { technique: Technique::Link, .. }), Technique::Link) => {
                let new =
                    next.uses.iter().filter(|fact| !last.uses.contains(fact) && !last.gives.contains(fact));
                last.uses.extend(new.copied().collect::<Vec<_>>());
                last.gives.extend(next.gives);
            }
            (_, Technique::Link) => parts.push(next),
            _ if has_room && (next.technique.is_bookkeeping() || is_same_clue) => parts.push(next),
            _ => steps.push(Step(vec![next])),
        }
    }
    steps
}

/// Returns one argument for some entries that are alike, each with its grounds.
pub fn inference(grid: &MarkedGrid, entries: &[(usize, Vec<usize>)]) -> Inference {
    let first = &grid.log[entries[0].0];
    let mut grounds: Vec<usize> = entries.iter().flat_map(|(_, grounds)| grounds.iter().copied()).collect();
    grounds.sort_unstable();
    grounds.dedup();
    let marks = || grid.marks_of(grounds.iter().copied());
    let uses = grounds.iter().map(|&ground| grid.log[ground].fact).collect();
    let (technique, clue) = match first.reason {
        Justification::Argued(ref argument) => return Inference { uses, ..(**argument).clone() },
        Justification::Clue(index) => {
            let (clue, table) = grid.tables[index];
            let sum = table.total.map(|total| Technique::Sum { total, choices: table.choices(&marks()) });
            (sum.unwrap_or(Technique::Clue), Some(clue))
        }
        Justification::Room { tally, term } => {
            let (clue, tally) = grid.tallies[tally];
            let bounds = match term {
                Some(term) => tally.room(term, grid.layout, &marks()),
                None => tally.reach(None, grid.layout, &marks()).map(|ends| ends.map(Some)),
            };
            (Technique::Room { tally: tally.clone(), term, bounds: bounds.unwrap_or_default() }, Some(clue))
        }
        Justification::Claimed { table, takers, .. } => {
            let taken = entries.iter().fold(0, |all, (at, _)| match grid.log[*at].reason {
                Justification::Claimed { taken, .. } => all | 1 << taken,
                _ => all,
            });
            (Technique::Claimed { takers, taken, group: None }, Some(grid.tables[table].0))
        }
        Justification::Confined { takers, taken, group } => {
            (Technique::Claimed { takers, taken: 1 << taken, group: Some(group) }, None)
        }
        Justification::Link { .. } => (Technique::Link, None),
        Justification::LastLeft { item, group } => (Technique::LastLeft { item, group }, None),
        Justification::Reserved { takers, taken, .. } => (Technique::Reserved { takers, taken }, None),
        Justification::NothingInCommon { group } => {
            let left = [first.fact.a, first.fact.b].map(|item| marks().options(item, group));
            (Technique::NothingInCommon(left), None)
        }
        Justification::Supposed => (Technique::Suppose(Vec::new()), None),
    };
    Inference {
        technique,
        grade: first.grade,
        clues: Vec::from_iter(clue),
        uses,
        gives: entries.iter().map(|(at, _)| grid.log[*at].fact).collect(),
    }
}
