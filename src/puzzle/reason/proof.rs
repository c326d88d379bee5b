//! Works back from a mark to the facts that were told before, and puts what lies between as inferences.

use std::cell::RefCell;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::facts::{Fact, GridItem, GridMarks, ItemSet};
use super::fit::Fit;
use super::grid::{Justification, MarkedGrid};
use super::inference::{Alias, Inference, Premise, Technique};
use crate::algebra::members;

/// A clue's reading stands beside the rival that it rules out, if it needs only pairings that were told, and no
/// more than this.
const MOST_IN_PASSING: usize = 2;

/// A question asks what is left of a group for an item, once these rivals are out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Question {
    item: GridItem,
    group: ItemSet,
    rivals: ItemSet,
}

/// A prover has a grid whose log starts with the facts that were told.
pub struct Prover<'a> {
    grid: &'a MarkedGrid<'a>,
    grounds: RefCell<FxHashMap<usize, Vec<usize>>>,
    /// These readings of a clue are given in passing, and are no inferences of their own.
    in_passing: BTreeSet<usize>,
}

impl<'a> Prover<'a> {
    pub fn new(grid: &'a MarkedGrid) -> Self {
        Self { grid, grounds: RefCell::default(), in_passing: BTreeSet::new() }
    }

    /// Tells whether an entry is a last option in the guise of a reading, which is plainer with its rivals named. Its
    /// clue only parts items, or its grounds leave the clue one option at most to rule out.
    pub fn is_disguised(&self, at: usize) -> bool {
        let entry = &self.grid.log[at];
        let grounds = self.grounds(at).len();
        self.grid.table_of(&entry.reason).filter(|_| grounds > 0).is_some_and(|table| {
            let marks = self.marks(&[at]);
            let mut own = table
                .unknowns
                .iter()
                .filter(|unknown| entry.fact.items() & !unknown.group == 1 << unknown.item);
            own.any(|unknown| {
                let options = marks.options(unknown.item, unknown.group).count_ones() as usize;
                options <= grounds.min(2) || table.only_parts(self.grid.layout)
            })
        })
    }

    /// Returns the inferences that end in an entry.
    pub fn of_entry(&mut self, at: usize) -> Vec<Inference> {
        let entry = &self.grid.log[at];
        let clashes = self.grid.is_absurd && at + 1 == self.grid.log.len() && entry.fact != Fact::ABSURD;
        let contradicted = self.grid.cause(entry.fact.a, entry.fact.b).filter(|_| clashes);
        let grounds = [self.grounds(at), Vec::from_iter(contradicted)].concat();
        self.in_passing.clear();
        if !self.questions(at).is_empty() || self.is_reading(at) {
            self.choose_in_passing(&grounds);
        }
        let mut inferences = self.preliminaries(grounds);
        inferences.extend(self.inferences(&self.with_alike(at)));
        if let Some(main) = inferences.last_mut().filter(|_| clashes) {
            let by_rules = Premise::new(entry.fact.opposite(), Vec::new());
            main.contradicts = Some(contradicted.map_or(by_rules, |other| self.premise(other)));
        }
        inferences
    }

    /// Returns the inferences that end in what is left of a group for an item.
    pub fn of_options(&mut self, item: GridItem, group: ItemSet, gives: Vec<Fact>) -> Vec<Inference> {
        let question = Question { item, group, rivals: group & self.grid.marks.no[item] };
        self.choose_in_passing(&self.crosses(question));
        let mut inferences = self.preliminaries(self.crosses(question));
        inferences.push(self.left(question, gives));
        inferences
    }

    /// Chooses the readings that stand beside the rivals that these entries rule out.
    fn choose_in_passing(&mut self, crosses: &[usize]) {
        let arguments = self.arguments(crosses.to_vec());
        let is_needed_elsewhere =
            |at: usize| arguments.iter().any(|&other| self.arguments(self.grounds(other)).contains(&at));
        let is_told_pairing = |at: usize| self.grid.log[at].fact.same && self.sourced(at).clues.is_empty();
        let is_short = |at: usize| {
            let grounds = self.grounds(at);
            self.is_reading(at)
                && !self.grid.log[at].fact.same
                && grounds.len() <= MOST_IN_PASSING
                && grounds.into_iter().all(is_told_pairing)
        };
        self.in_passing =
            arguments.iter().copied().filter(|&at| is_short(at) && !is_needed_elsewhere(at)).collect();
    }

    pub fn premise(&self, at: usize) -> Premise {
        let Fact { a, b, same } = self.grid.log[at].fact;
        if same { self.sourced(at) } else { self.cross(a, b) }
    }

    /// Returns an entry's fact, with the clues and the told facts that it comes from.
    fn sourced(&self, at: usize) -> Premise {
        let entry = &self.grid.log[at];
        if !self.goes_without_argument(at) {
            return Premise::new(entry.fact, vec![entry.fact]);
        }
        let mut premise =
            Premise { clues: self.grid.clues_of(&entry.reason), ..Premise::new(entry.fact, Vec::new()) };
        for ground in self.grounds(at) {
            let mut inner = self.sourced(ground);
            premise.clues.append(&mut inner.clues);
            premise.told.append(&mut inner.told);
        }
        premise
    }

    /// Returns the questions of what is left that an entry rests on.
    fn questions(&self, at: usize) -> Vec<Question> {
        let entry = &self.grid.log[at];
        let (items, group) = match entry.reason {
            Justification::LastLeft { item, group } => {
                let kept = if entry.fact.same { entry.fact.items() } else { 0 };
                return vec![Question { item, group, rivals: group & !kept }];
            }
            Justification::NothingInCommon { group } => (entry.fact.items(), group),
            Justification::Reserved { takers, group, .. } => (takers, group),
            _ => return Vec::new(),
        };
        let is_crossed = |item, rival| {
            self.grid.marks.no[item] >> rival & 1 == 1
                && self.grid.cause(item, rival).is_none_or(|cause| cause < entry.basis)
        };
        let needed = self.grid.marks_of(self.grid.grounds(at));
        // A list with an option that is plainly gone would be taken for a mistake.
        let is_plain =
            |item, rival| self.grid.cause(item, rival).is_some_and(|cause| cause < self.grid.settled);
        let rivals = |item: GridItem| {
            members(group)
                .filter(|&rival| {
                    (needed.no[item] >> rival & 1 == 1 || is_plain(item, rival)) && is_crossed(item, rival)
                })
                .map(|rival| 1 << rival)
                .sum()
        };
        members(items).map(|item| Question { item, group, rivals: rivals(item) }).collect()
    }

    /// Returns the entries that rule out the rivals.
    fn crosses(&self, question: Question) -> Vec<usize> {
        members(question.rivals).filter_map(|rival| self.grid.cause(question.item, rival)).collect()
    }

    fn grounds(&self, at: usize) -> Vec<usize> {
        if let Some(known) = self.grounds.borrow().get(&at) {
            return known.clone();
        }
        // Each rival has its own reason, though one fact may rule out several.
        let grounds = match &self.questions(at)[..] {
            [] => self.grid.grounds(at),
            questions => questions.iter().flat_map(|&question| self.crosses(question)).collect(),
        };
        self.grounds.borrow_mut().insert(at, grounds.clone());
        grounds
    }

    fn is_reading(&self, at: usize) -> bool {
        matches!(self.grid.log[at].reason, Justification::Clue(index) if self.grid.tables[index].1.total.is_none())
    }

    /// Tells whether an entry is a link, or what one clue says by itself.
    fn goes_without_argument(&self, at: usize) -> bool {
        match self.grid.log[at].reason {
            Justification::Link { .. } => true,
            _ if self.is_reading(at) && self.grounds(at).is_empty() => true,
            _ => self.in_passing.contains(&at),
        }
    }

    /// Returns the entries that need an argument and were not told, among these and all that they rest on.
    fn arguments(&self, mut waiting: Vec<usize>) -> Vec<usize> {
        let mut seen = BTreeSet::new();
        while let Some(at) = waiting.pop() {
            if seen.insert(at) {
                waiting.extend(self.grounds(at));
            }
        }
        let is_argument = |&at: &usize| {
            self.grid.log[at].reason != Justification::Supposed && !self.goes_without_argument(at)
        };
        seen.into_iter().filter(is_argument).collect()
    }

    /// Returns the inferences that some entries need.
    pub fn preliminaries(&self, wanted: Vec<usize>) -> Vec<Inference> {
        let mut inferences: Vec<Inference> = Vec::new();
        let mut arguments = self.arguments(wanted);
        while let Some(&first) = arguments.first() {
            let is_told =
                |at: usize| inferences.iter().any(|earlier| earlier.gives.contains(&self.grid.log[at].fact));
            let is_ready = |at: usize| self.arguments(self.grounds(at)).into_iter().all(is_told);
            let reason = &self.grid.log[first].reason;
            let stands_alone =
                matches!(reason, Justification::Together(_) | Justification::NothingInCommon { .. });
            let is_alike =
                |at: &usize| !stands_alone && self.grid.log[*at].reason == *reason && is_ready(*at);
            let batch: Vec<usize> =
                arguments.iter().copied().filter(|at| *at == first || is_alike(at)).collect();
            let mut said = self.inferences(&batch);
            if let Some(last) = said.last_mut() {
                self.round_off(&batch, &mut last.gives);
                arguments.retain(|&at| !last.gives.contains(&self.grid.log[at].fact));
            }
            inferences.append(&mut said);
        }
        inferences
    }

    /// Adds the other crosses that a reading makes for the same items, so that what is left can be listed.
    fn round_off(&self, batch: &[usize], gives: &mut Vec<Fact>) {
        let Justification::Clue(index) = self.grid.log[batch[0]].reason else { return };
        let table = self.grid.tables[index].1;
        let marks = self.marks(batch);
        for unknown in &table.unknowns {
            let crosses = members(unknown.group).map(|answer| Fact::new(unknown.item, answer, false));
            let crosses: Vec<Fact> = crosses.filter(|&cross| !marks.has(cross)).collect();
            if crosses.iter().any(|cross| gives.contains(cross)) {
                let is_new = |cross: &Fact| !gives.contains(cross) && table.forces(*cross, &marks);
                gives.extend(crosses.into_iter().filter(is_new).collect::<Vec<_>>());
            }
        }
    }

    /// Returns an entry, and the others that its clue gives from the same premises.
    fn with_alike(&self, at: usize) -> Vec<usize> {
        let log = &self.grid.log;
        if self.grid.is_absurd || !log[at].fact.same || !matches!(log[at].reason, Justification::Clue(_)) {
            return vec![at];
        }
        let clues = self.grid.clues_of(&log[at].reason);
        let is_of_the_clue = |other: usize| {
            self.is_reading(at) && self.is_reading(other) && self.grid.clues_of(&log[other].reason) == clues
        };
        let is_alike = |&other: &usize| {
            other != at
                && (log[other].reason == log[at].reason || is_of_the_clue(other))
                && self.grounds(other).iter().all(|ground| self.grounds(at).contains(ground))
        };
        [at].into_iter().chain(self.grid.held().iter().copied().filter(is_alike)).collect()
    }

    fn marks(&self, batch: &[usize]) -> GridMarks {
        self.grid.marks_of(batch.iter().flat_map(|&at| self.grounds(at)))
    }

    /// Returns the argument for some entries that are alike. Where that compares options, each list of them that
    /// was not told comes first.
    fn inferences(&self, batch: &[usize]) -> Vec<Inference> {
        let mut main = self.inference(batch);
        if !matches!(main.technique, Technique::NothingInCommon(_) | Technique::Reserved { .. }) {
            return vec![main];
        }
        let mut inferences = Vec::new();
        main.premises.clear();
        let mut questions: Vec<Question> = batch.iter().flat_map(|&at| self.questions(at)).collect();
        questions.sort_unstable();
        questions.dedup();
        for question in questions {
            let crosses = members(question.rivals).map(|rival| Fact::new(question.item, rival, false));
            let list = self.left(question, crosses.collect());
            let is_evident = |cross: &Premise| {
                cross.clues.is_empty() && !(cross.by_rules && self.grid.layout.has_categories)
            };
            if list.premises.iter().all(is_evident) {
                main.premises.extend(list.premises);
            } else {
                main.premises.extend(list.gives.iter().map(|&fact| Premise::new(fact, vec![fact])));
                inferences.push(list);
            }
        }
        inferences.push(main);
        inferences
    }

    /// Returns one argument for some entries that are alike.
    fn inference(&self, batch: &[usize]) -> Inference {
        let grid = self.grid;
        let first = &grid.log[batch[0]];
        let gives = batch.iter().map(|&at| grid.log[at].fact).collect();
        let technique = match first.reason {
            Justification::LastLeft { .. } => return self.left(self.questions(batch[0])[0], gives),
            Justification::Clue(index) if let Some(total) = grid.tables[index].1.total => {
                Technique::Sum { total, choices: grid.tables[index].1.choices(&self.marks(batch)) }
            }
            Justification::Link { .. } if !first.fact.same && grid.marks.has(first.fact) => {
                let premises = vec![self.premise(batch[0])];
                return Inference {
                    technique: Technique::Link,
                    clues: Vec::new(),
                    premises,
                    gives,
                    contradicts: None,
                };
            }
            Justification::Clue(_) => Technique::Clue,
            Justification::Together(index) => {
                let tables = grid.joints()[index].0.map(|table| grid.tables[table].1);
                Technique::Together(Fit::of(tables, first.fact, grid.layout, &self.marks(batch)))
            }
            Justification::Room { tally, term } => {
                let tally = grid.tallies[tally].1;
                let bounds = match term {
                    Some(term) => tally.room(term, grid.layout, &self.marks(batch)),
                    None => tally.reach(None, grid.layout, &self.marks(batch)).map(|ends| ends.map(Some)),
                };
                Technique::Room { tally: tally.clone(), term, bounds: bounds.unwrap_or_default() }
            }
            Justification::Claimed { takers, taken, .. } => Technique::Claimed { takers, taken, group: None },
            Justification::Confined { takers, taken, group } => {
                Technique::Claimed { takers, taken, group: Some(group) }
            }
            Justification::Reserved { takers, taken, .. } => Technique::Reserved { takers, taken },
            Justification::NothingInCommon { group } => Technique::NothingInCommon(
                [first.fact.a, first.fact.b].map(|item| self.marks(batch).options(item, group)),
            ),
            Justification::Link { .. } | Justification::Supposed | Justification::Argued(_) => {
                Technique::Link
            }
        };
        let grounds: BTreeSet<usize> =
            batch.iter().flat_map(|&at| self.grounds(at)).flat_map(|at| self.in_full(at)).collect();
        let premises = grounds
            .iter()
            .map(|&ground| self.as_cross(ground, batch).unwrap_or_else(|| self.premise(ground)))
            .collect();
        Inference { technique, clues: grid.clues_of(&first.reason), premises, gives, contradicts: None }
    }

    /// Returns an entry, and if a clue denies its item a value outright, the other values that the clue denies it.
    fn in_full(&self, at: usize) -> Vec<usize> {
        let grid = self.grid;
        let entry = &grid.log[at];
        let is_outright = |at: usize| {
            at < grid.settled && !grid.log[at].fact.same && self.is_reading(at) && self.grounds(at).is_empty()
        };
        if entry.fact.a >= grid.layout.k() || !is_outright(at) {
            return vec![at];
        }
        let causes = members(grid.layout.values).filter_map(|value| grid.cause(value, entry.fact.b));
        causes.filter(|&other| grid.log[other].reason == entry.reason && is_outright(other)).collect()
    }

    /// Returns the one cross that a reading needs of a pairing, where that is about other things than the clue is.
    fn as_cross(&self, ground: usize, batch: &[usize]) -> Option<Premise> {
        let grid = self.grid;
        let pairing = grid.log[ground].fact;
        let table = grid.table_of(&grid.log[batch[0]].reason).filter(|_| grid.layout.has_categories)?;
        if !pairing.same || pairing.items() & table.scope() != 0 {
            return None;
        }
        let others =
            grid.marks_of(batch.iter().flat_map(|&at| self.grounds(at)).filter(|&other| other != ground));
        let suffices = |cross: &Fact| {
            let mut marks = others.clone();
            marks.set(*cross);
            batch.iter().all(|&at| table.forces(grid.log[at].fact, &marks))
        };
        let is_its_own =
            |cross: &Fact| cross.items() & table.scope() != 0 && grid.cause(cross.a, cross.b) == Some(ground);
        let cross = grid.layout.marks(pairing).filter(is_its_own).find(suffices)?;
        Some(self.cross(cross.a, cross.b))
    }

    fn left(&self, Question { item, group, rivals }: Question, gives: Vec<Fact>) -> Inference {
        let premises = members(rivals).map(|rival| self.cross(item, rival)).collect();
        let layout = self.grid.layout;
        let has_one = |item: GridItem, kind: ItemSet| self.grid.marks.yes[item] & kind != 0;
        let mut kinds = layout
            .groups
            .iter()
            .copied()
            .filter(|&kind| layout.has_categories && has_one(item, kind))
            .peekable();
        let is_last =
            kinds.peek().is_none() || kinds.any(|kind| members(rivals).all(|rival| has_one(rival, kind)));
        Inference {
            technique: Technique::Left { item, group, is_last },
            clues: Vec::new(),
            premises,
            gives,
            contradicts: None,
        }
    }

    /// Follows the links from a cross back to the mark that it was carried over from.
    fn cross(&self, a: GridItem, b: GridItem) -> Premise {
        let grid = self.grid;
        let fact = Fact::new(a, b, false);
        let mut premise = Premise::new(fact, Vec::new());
        if let Some(sourced) = grid.cause(a, b).map(|at| self.sourced(at)) {
            premise.clues = sourced.clues;
            premise.told = sourced.told;
        }
        let mut ends = [fact.a, fact.b];
        while let Some(at) = grid.cause(ends[0], ends[1]) {
            let entry = &grid.log[at];
            let (from, to) = match entry.reason {
                _ if entry.fact.same && ends.contains(&entry.fact.a) => (entry.fact.a, entry.fact.b),
                _ if entry.fact.same => (entry.fact.b, entry.fact.a),
                Justification::Link { item, via } => (item, via),
                _ if self.in_passing.contains(&at) => {
                    premise.because =
                        self.grounds(at).into_iter().map(|ground| grid.log[ground].fact).collect();
                    break;
                }
                _ => break,
            };
            ends[usize::from(ends[1] == from)] = to;
        }
        premise.by_rules = grid.cause(ends[0], ends[1]).is_none();
        for (name, item) in premise.names.iter_mut().zip(ends) {
            let clues = grid.cause(name.item, item).map_or(Vec::new(), |link| self.sourced(link).clues);
            *name = Alias { item, clues };
        }
        premise
    }
}
