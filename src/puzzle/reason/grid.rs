//! A logic grid as it is being filled in, with a log of why each mark was made.

use super::clue::ReadClue;
use super::facts::{Fact, GridItem, GridLayout, GridMarks, ItemSet};
use super::inference::{Grade, Inference};
use super::table::{ClueTable, FactSet};
use super::tally::Tally;
use crate::algebra::members;

/// The reason why a mark was made.
#[derive(Clone)]
pub enum Justification {
    /// A clue gives it. This is the index of the clue's table.
    Clue(usize),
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
    Supposed,
    /// A longer argument gives it, which was worked out in full when the mark was made.
    Argued(Box<Inference>),
}

#[derive(Clone)]
pub struct LogEntry {
    pub fact: Fact,
    pub reason: Justification,
    pub grade: Grade,
    /// How long the log was when it was deduced.
    pub basis: usize,
}

pub struct MarkedGrid<'a> {
    pub layout: &'a GridLayout,
    /// The clues' tables and tallies, each with the number of its clue.
    pub tables: Vec<(usize, &'a ClueTable)>,
    pub tallies: Vec<(usize, &'a Tally)>,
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
}

impl<'a> MarkedGrid<'a> {
    pub fn new(layout: &'a GridLayout, clues: &[&'a ReadClue]) -> Self {
        let numbered = || clues.iter().enumerate().filter(|(number, _)| !layout.background.contains(number));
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

    /// Logs the fact unless it is known already.
    pub fn conclude(&mut self, fact: Fact, reason: Justification, grade: Grade) {
        if self.is_absurd || self.marks.has(fact) {
            return;
        }
        self.is_absurd = self.marks.has(fact.opposite());
        for mark in self.layout.marks(fact) {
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
