//! Drops the inferences that the answer does not need, and groups the rest into steps.

use super::facts::{Fact, GridLayout, ItemSet};
use super::inference::{Inference, LARGEST, MOST_CLUES, Premise, Step, Technique};
use crate::algebra::members;

const MOST_PRELIMINARIES: usize = 2;
const MOST_CONSEQUENCES: usize = 2;
/// Returns the inferences that the `wanted` facts need.
pub fn needed(inferences: Vec<Inference>, mut wanted: Vec<Fact>) -> Vec<Inference> {
    let mut needed = Vec::new();
    for inference in inferences.into_iter().rev() {
        if inference.gives.iter().any(|fact| wanted.contains(fact)) {
            wanted.extend(inference.uses());
            needed.push(inference);
        }
    }
    needed.reverse();
    needed
}

/// Groups inferences into steps, for a reader who starts with the facts that are `known`.
pub fn steps(inferences: Vec<Inference>, known: &[Fact], layout: &GridLayout) -> Vec<Step> {
    let mut waiting = inferences.into_iter().peekable();
    let mut steps: Vec<Step> = Vec::new();
    while let Some(next) = waiting.next() {
        let mut step =
            Step { preliminaries: Vec::new(), main: next, consequences: Vec::new(), carried: Vec::new() };
        // What a clue pairs with a thing is told with the thing's value, and is no news by itself.
        while let Some(link) =
            waiting.next_if(|link| link.is_restatement() && has_few_clues(step.parts().chain([link])))
        {
            step.consequences.push(link);
        }
        if let Some(last) = steps.last_mut().filter(|last| follows_at_once(last, &step)) {
            last.consequences.push(step.main);
            last.consequences.extend(step.consequences);
            continue;
        }
        while let Some(mut earlier) = steps.pop_if(|earlier| leads_up_to(earlier, &step)) {
            earlier.preliminaries.push(earlier.main);
            step.preliminaries.splice(..0, earlier.preliminaries);
        }
        steps.push(step);
    }
    carry_values(&mut steps, known, layout);
    steps
}

pub fn has_few_clues<'a>(parts: impl Iterator<Item = &'a Inference>) -> bool {
    let mut clues: Vec<usize> = parts.flat_map(Inference::all_clues).collect();
    clues.sort_unstable();
    clues.dedup();
    clues.len() <= MOST_CLUES
}

fn fit_together(first: &Step, second: &Step) -> bool {
    let parts = || first.parts().chain(second.parts());
    let size = |part: &Inference| part.size() + usize::from(part.gives.len() > 1);
    !parts().any(Inference::has_chains)
        && has_few_clues(parts())
        && parts().map(size).sum::<usize>() <= LARGEST
}

/// Tells whether an earlier step only makes crosses for this one, and fits into it.
fn leads_up_to(earlier: &Step, step: &Step) -> bool {
    let uses: Vec<Fact> = step.parts().flat_map(Inference::uses).collect();
    earlier.gives().iter().all(|fact| !fact.same)
        && earlier.main.gives.iter().any(|fact| uses.contains(fact))
        && earlier.parts().count() + step.preliminaries.len() <= MOST_PRELIMINARIES
        && fit_together(earlier, step)
}

/// Tells whether a step is so short, given what the one before has just found, that it belongs to that one.
fn follows_at_once(step: &Step, next: &Step) -> bool {
    let is_outright = |part: &Inference| {
        matches!(part.technique, Technique::Clue) && part.premises.is_empty() && part.gives.len() <= 2
    };
    let main = &next.main;
    let is_short = match &main.technique {
        Technique::Clue | Technique::Sum { .. } => {
            matches!(&main.premises[..], [only] if only.fact.same || only.is_taken())
        }
        _ => main.is_leftover(),
    };
    let goes_on = is_short && step.gives().iter().any(|fact| fact.same && main.uses().contains(fact));
    let are_alike = |is_of_a_kind: &dyn Fn(&Inference) -> bool| {
        step.parts().chain([main]).all(|part| part.is_restatement() || is_of_a_kind(part))
    };
    let consequences = step.consequences.iter().filter(|part| !part.is_restatement()).count();
    (goes_on || are_alike(&is_outright) || are_alike(&Inference::is_leftover))
        && main.gives.iter().all(|fact| fact.same)
        && !main.is_absurd()
        && step.main.gives.len() <= LARGEST
        && consequences < MOST_CONSEQUENCES
        && fit_together(step, next)
}

/// Gives each step the values that its pairings carry to other items.
fn carry_values(steps: &mut [Step], known: &[Fact], layout: &GridLayout) {
    let mut pairings: Vec<Fact> = known.iter().copied().filter(|fact| fact.same).collect();
    let mut placed = pairings.clone();
    for step in steps {
        pairings.extend(step.gives().into_iter().filter(|fact| fact.same));
        placed.extend(step.gives());
        for value in members(layout.values) {
            let mut thing: ItemSet = 1 << value;
            let mut told = Vec::new();
            while let Some(&link) = pairings.iter().find(|link| (link.items() & thing).count_ones() == 1) {
                let fact = Fact::new(value, (link.items() & !thing).trailing_zeros() as usize, true);
                thing |= link.items();
                told.push(link);
                if !placed.contains(&fact) {
                    placed.push(fact);
                    step.carried.push(Premise::new(fact, told.clone()));
                }
            }
        }
    }
}
