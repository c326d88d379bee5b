//! A logic grid as it is being filled in, with a log of why each mark was made.

use std::cell::OnceCell;
use std::rc::Rc;

use super::clue::ReadClue;
use super::facts::{Fact, Grade, GridItem, GridLayout, GridMarks, ItemSet};
use super::table::{ClueTable, FactSet};
use super::tally::Tally;
use crate::algebra::members;
use crate::sorting::Sort;

/// The reason why a mark was made.
#[derive(Clone, PartialEq)]
pub enum Justification {
    /// A clue gives it. This is the index of the clue's table.
    Clue(usize),
    /// Two clues give it together. This is the index of their joint table.
    Together(usize),
    /// A term of the tally with this index must fit its room, or with no term, the tally is broken.
    Room {
        tally: usize,
        term: Option<usize>,
    },
    /// In each way of the table with this index, one of the takers has the item.
    Claimed {
        table: usize,
        takers: ItemSet,
        taken: GridItem,
    },
    /// The takers are all that is left to `taken` in the group.
    Confined {
        takers: ItemSet,
        taken: GridItem,
        group: ItemSet,
    },
    /// `item` goes with `via`, so what holds for that holds for it.
    Link {
        item: GridItem,
        via: GridItem,
    },
    LastLeft {
        item: GridItem,
        group: ItemSet,
    },
    NothingInCommon {
        group: ItemSet,
    },
    /// There are as many `takers` as there are `taken`, which are all of the group that is left to them.
    Reserved {
        takers: ItemSet,
        taken: ItemSet,
        group: ItemSet,
    },
    /// It is taken as given: it was supposed, or was told before.
    Supposed,
    /// A longer argument gives it, which was worked out in full when the mark was made.
    Argued(Argued),
}

#[derive(Clone, PartialEq, Default)]
pub struct Argued {
    /// These entries of the log are its grounds.
    pub grounds: Vec<usize>,
    /// These are its clues, where it tries every case.
    pub clues: Vec<usize>,
    /// This counts the easy arguments within it.
    pub length: usize,
    /// These are the positive facts that it passes on its way.
    pub route: Vec<Fact>,
}

#[derive(Clone)]
pub struct LogEntry {
    pub fact: Fact,
    pub reason: Justification,
    pub grade: Grade,
    /// How long the log was when it was deduced.
    pub basis: usize,
}

impl LogEntry {
    pub fn chain_length(&self) -> usize {
        if let Justification::Argued(argued) = &self.reason { argued.length } else { 0 }
    }
}

/// A joint table is that of two tables, with their indices.
pub type Joint = ([usize; 2], ClueTable);

pub struct MarkedGrid<'a> {
    pub layout: &'a GridLayout,
    /// The clues' tables and tallies, each with the number of its clue.
    pub tables: Vec<(usize, &'a ClueTable)>,
    pub tallies: Vec<(usize, &'a Tally)>,
    /// The joint tables are made when they are first needed.
    joints: Rc<OnceCell<Vec<Joint>>>,
    /// The items of the scales that clues read.
    pub scaled: ItemSet,
    pub marks: GridMarks,
    pub log: Vec<LogEntry>,
    /// For each marked cell, this holds the deduction that marked it.
    causes: Vec<Option<u32>>,
    /// For each table, this holds what was known to be false when it was last read, and what was then possible.
    pub last_read: Vec<Option<[FactSet; 2]>>,
    /// This tells whether the last deduction contradicts what is known.
    pub is_absurd: bool,
    /// While the grid holds back, these entries give positive facts that are not marked, so that nothing rests on them.
    /// A fact has one for each way to it.
    held: Option<Vec<usize>>,
    /// The entries before this one cost a walkthrough nothing to rest on.
    pub settled: usize,
}

impl<'a> MarkedGrid<'a> {
    pub fn new(layout: &'a GridLayout, clues: &[&'a ReadClue]) -> Self {
        let mut sorted: Vec<(usize, &ReadClue)> = clues.iter().copied().enumerate().collect();
        sorted.retain(|(number, _)| !layout.background.contains(number));
        // Nothing that is found depends on the order in which the clues were written.
        sorted.sort_with(|(_, a), (_, b)| a.order(b));
        let numbered = || sorted.iter().copied();
        let tables =
            Vec::from_iter(numbered().flat_map(|(i, clue)| clue.tables.iter().map(move |table| (i, table))));
        let unknowns = tables.iter().flat_map(|(_, table)| &table.unknowns);
        Self {
            layout,
            tallies: numbered()
                .flat_map(|(i, clue)| clue.tallies.iter().map(move |tally| (i, tally)))
                .collect(),
            scaled: unknowns.fold(0, |scaled, unknown| scaled | unknown.group) & !layout.values,
            marks: GridMarks::blank(layout),
            log: Vec::new(),
            causes: vec![None; layout.items.len().pow(2)],
            last_read: vec![None; tables.len()],
            is_absurd: false,
            held: None,
            settled: usize::MAX,
            joints: Rc::default(),
            tables,
        }
    }

    /// Returns what the marks make false of a table's facts, and which of them can still be true.
    pub fn read(&mut self, index: usize) -> [FactSet; 2] {
        let table = self.tables[index].1;
        let known_false = table.known_false(&self.marks);
        let same = self.last_read[index].filter(|[then, _]| *then == known_false);
        *self.last_read[index]
            .insert(same.unwrap_or_else(|| [known_false, table.possible_without(known_false)]))
    }

    pub fn joints(&self) -> &[Joint] {
        self.joints.get_or_init(|| {
            let pairs = (0..self.tables.len()).flat_map(|j| (0..j).map(move |i| [i, j]));
            pairs
                .filter_map(|[i, j]| Some(([i, j], self.tables[i].1.joined(self.tables[j].1, self.layout)?)))
                .collect()
        })
    }

    /// Returns the table that a reading is of.
    pub fn table_of(&self, reason: &Justification) -> Option<&ClueTable> {
        match *reason {
            Justification::Clue(index) => Some(self.tables[index].1),
            Justification::Together(index) => Some(&self.joints()[index].1),
            _ => None,
        }
    }

    pub fn clues_of(&self, reason: &Justification) -> Vec<usize> {
        match reason {
            Justification::Clue(table) | Justification::Claimed { table, .. } => vec![self.tables[*table].0],
            Justification::Together(index) => {
                self.joints()[*index].0.map(|table| self.tables[table].0).to_vec()
            }
            Justification::Room { tally, .. } => vec![self.tallies[*tally].0],
            Justification::Argued(argued) => argued.clues.clone(),
            _ => Vec::new(),
        }
    }

    /// From now on it marks only crosses, and the pairings that the clues state.
    pub fn hold_back(&mut self) {
        self.held = Some(Vec::new());
    }

    pub fn release(&mut self) {
        self.held = None;
    }

    pub fn holds_back(&self) -> bool {
        self.held.is_some()
    }

    pub fn held(&self) -> &[usize] {
        self.held.as_deref().unwrap_or_default()
    }

    /// Tells whether a pairing of two variables is what a clue says outright, or joins two such.
    fn is_stated(&self, fact: Fact, reason: &Justification) -> bool {
        fact.a >= self.layout.k()
            && match *reason {
                Justification::Link { .. } => true,
                Justification::Clue(index) => {
                    self.tables[index].1.forces(fact, &GridMarks::blank(self.layout))
                }
                _ => false,
            }
    }

    /// Logs the fact unless it is known already.
    pub fn conclude(&mut self, fact: Fact, reason: Justification, grade: Grade) {
        let is_this = |&at: &usize| self.log[at].fact == fact && self.log[at].reason == reason;
        if self.is_absurd || self.marks.has(fact) || (fact.same && self.held().iter().any(is_this)) {
            return;
        }
        self.is_absurd = self.marks.has(fact.opposite());
        let is_held = self.held.is_some() && !self.is_absurd && fact.same && !self.is_stated(fact, &reason);
        if let Some(held) = self.held.as_mut().filter(|_| is_held) {
            held.push(self.log.len());
        }
        for mark in self.layout.marks(fact).filter(|_| !is_held) {
            if !self.is_absurd && !self.marks.has(mark) {
                self.marks.set(mark);
                self.causes[mark.a * self.layout.items.len() + mark.b] = Some(self.log.len() as u32);
            }
        }
        self.log.push(LogEntry { fact, reason, grade, basis: self.log.len() });
    }

    /// Logs facts that were all deduced at once, so that none rests on another.
    pub fn conclude_together(&mut self, found: impl IntoIterator<Item = (Fact, Justification, Grade)>) {
        let basis = self.log.len();
        for (fact, reason, grade) in found {
            self.conclude(fact, reason, grade);
        }
        for entry in self.log[basis..].iter_mut() {
            entry.basis = basis;
        }
    }

    /// Returns the same puzzle with no marks.
    pub fn blank(&self) -> Self {
        Self {
            tables: self.tables.clone(),
            tallies: self.tallies.clone(),
            marks: GridMarks::blank(self.layout),
            log: Vec::new(),
            causes: vec![None; self.causes.len()],
            last_read: self.last_read.clone(),
            joints: self.joints.clone(),
            held: None,
            is_absurd: false,
            ..*self
        }
    }

    /// Returns the deduction that marked a cell, if it is marked and not by the rules.
    pub fn cause(&self, a: GridItem, b: GridItem) -> Option<usize> {
        let is_marked = (self.marks.yes[a] | self.marks.no[a]) >> b & 1 == 1;
        self.causes[a.min(b) * self.layout.items.len() + a.max(b)]
            .filter(|_| is_marked)
            .map(|cause| cause as usize)
    }

    pub fn is_placed(&self, item: GridItem) -> bool {
        self.marks.yes[item] & self.layout.values != 0
    }

    /// Returns a link, where the fact is marked already for something that one of its items goes with.
    pub fn link_for(&self, Fact { a, b, same }: Fact) -> Option<Justification> {
        [(a, b), (b, a)].into_iter().find_map(|(item, other)| {
            let mut partners = members(self.marks.yes[item] & !(1 << item));
            partners
                .find(|&via| self.marks.has(Fact::new(via, other, same)))
                .map(|via| Justification::Link { item, via })
        })
    }

    /// Returns the values, and the variables that have one.
    pub fn placed(&self) -> ItemSet {
        members(self.layout.values).fold(0, |placed, value| placed | self.marks.yes[value])
    }

    pub fn is_solved(&self) -> bool {
        self.layout.variables().all(|var| self.is_placed(var))
    }

    pub fn has_reached(&self, possible: &[ItemSet]) -> bool {
        self.layout
            .variables()
            .zip(possible)
            .all(|(var, &possible)| self.marks.options(var, self.layout.values) == possible)
    }

    /// Lets `explore` mark the grid, and then rubs that out.
    pub fn in_pencil<T>(&mut self, explore: impl FnOnce(&mut Self) -> T) -> T {
        let marks = self.marks.clone();
        let last_read = self.last_read.clone();
        let logged = self.log.len();
        let found = explore(self);
        self.log.truncate(logged);
        self.marks = marks;
        self.last_read = last_read;
        self.is_absurd = false;
        found
    }
}
