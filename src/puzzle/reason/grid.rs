//! A logic grid as it is being filled in, with a log of why each mark was made.

use super::facts::{Fact, GridItem, GridLayout, GridMarks, ItemSet};
use super::inference::{Grade, Inference};
use super::table::ClueTable;

/// Why a mark was made.
pub enum Justification {
    /// A clue gives it. This is the index of the clue's table.
    Clue(usize),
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
    /// As many `takers` as there are `taken`, which are all of the group that is left to them.
    Reserved {
        takers: ItemSet,
        taken: ItemSet,
        group: ItemSet,
    },
    Supposed,
    /// A longer argument gives it, which was worked out in full when the mark was made.
    Argued(Box<Inference>),
}

pub struct LogEntry {
    pub fact: Fact,
    pub reason: Justification,
    pub grade: Grade,
}

pub struct MarkedGrid<'a> {
    pub layout: &'a GridLayout,
    /// The clues' tables, each with the number of its clue.
    pub tables: &'a [(usize, &'a ClueTable)],
    pub marks: GridMarks,
    pub log: Vec<LogEntry>,
    /// For each marked cell, the deduction that marked it.
    causes: Vec<Option<u32>>,
    /// For each table, what was known when it last had nothing to say.
    pub exhausted: Vec<Option<u128>>,
    /// Whether the last deduction contradicts what is known.
    pub is_absurd: bool,
}

impl<'a> MarkedGrid<'a> {
    pub fn new(layout: &'a GridLayout, tables: &'a [(usize, &'a ClueTable)]) -> Self {
        let (causes, exhausted) = (vec![None; layout.items.len().pow(2)], vec![None; tables.len()]);
        Self {
            layout,
            tables,
            marks: GridMarks::blank(layout),
            log: Vec::new(),
            causes,
            exhausted,
            is_absurd: false,
        }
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
        self.log.push(LogEntry { fact, reason, grade });
    }

    /// The deduction that marked a cell, if it is marked and not by the rules.
    pub fn cause(&self, a: GridItem, b: GridItem) -> Option<usize> {
        let is_marked = (self.marks.yes[a] | self.marks.no[a]) >> b & 1 == 1;
        self.causes[a.min(b) * self.layout.items.len() + a.max(b)]
            .filter(|_| is_marked)
            .map(|cause| cause as usize)
    }

    /// The members of the group that the item may still go with.
    pub fn options(&self, item: GridItem, group: ItemSet) -> ItemSet {
        group & !self.marks.no[item]
    }

    pub fn is_placed(&self, item: GridItem) -> bool {
        self.marks.yes[item] & self.layout.values != 0
    }

    pub fn is_solved(&self) -> bool {
        self.layout.variables().all(|var| self.is_placed(var))
    }

    pub fn has_reached(&self, possible: &[ItemSet]) -> bool {
        self.layout
            .variables()
            .zip(possible)
            .all(|(var, &possible)| self.options(var, self.layout.values) == possible)
    }

    /// Lets `explore` mark the grid, and then rubs that out.
    pub fn in_pencil<T>(&mut self, explore: impl FnOnce(&mut Self) -> T) -> T {
        let (marks, exhausted, logged) = (self.marks.clone(), self.exhausted.clone(), self.log.len());
        let found = explore(self);
        self.log.truncate(logged);
        (self.marks, self.exhausted, self.is_absurd) = (marks, exhausted, false);
        found
    }
}
