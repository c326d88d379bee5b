//! The logic grid: for each two things, whether they go together.

use super::{Grade, Step, Table};
use crate::algebra::{Expr, Limit, Operand, Result, ValueSet, Var, members};
use crate::puzzle::Puzzle;

/// A value or a variable. The values come first.
pub type Thing = usize;
/// A set of things, as bits.
pub type Things = u128;

const THINGS: Limit =
    Limit { most: Things::BITS as u64, unit: "variables and values in a puzzle to explain" };

/// That two things go together, or that they do not. `a` is the lower.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fact {
    pub a: Thing,
    pub b: Thing,
    pub same: bool,
}

impl Fact {
    /// What follows from a supposition that cannot be.
    pub const ABSURD: Self = Self { a: 0, b: 0, same: false };

    pub fn new(a: Thing, b: Thing, same: bool) -> Self {
        Self { a: a.min(b), b: a.max(b), same }
    }

    pub fn opposite(self) -> Self {
        Self { same: !self.same, ..self }
    }

    pub fn things(self) -> Things {
        1 << self.a | 1 << self.b
    }
}

/// The empty grid, which the rules alone give.
pub struct Frame {
    pub things: Vec<Operand>,
    pub values: Things,
    /// The values, then each rule. Everything goes with exactly one member of each.
    pub groups: Vec<Things>,
    /// For each thing, the others in its groups.
    pub rivals: Vec<Things>,
    /// Whether rules are categories, so that pairing two variables is natural. In a sudoku they overlap.
    pub has_categories: bool,
}

impl Frame {
    pub fn new(puzzle: &Puzzle) -> Result<Self> {
        let values = puzzle.domain.listed("explaining")?;
        THINGS.check(values.len() + puzzle.vars.len())?;
        let all_values = (0..values.len()).map(|value| 1 << value).sum();
        let things = values
            .into_iter()
            .map(Operand::Value)
            .chain(puzzle.vars.iter().cloned().map(Operand::Var))
            .collect();
        let mut frame = Self {
            things,
            values: all_values,
            groups: vec![all_values],
            rivals: Vec::new(),
            has_categories: true,
        };
        for rule in &puzzle.rules {
            let group: Things =
                rule.iter().filter_map(|var| frame.thing_of(var)).map(|thing| 1 << thing).sum();
            frame.has_categories &= frame.groups.iter().all(|&other| other == group || other & group == 0);
            frame.groups.push(group);
        }
        let rivals = |thing: Thing| {
            frame.groups.iter().filter(|&group| group >> thing & 1 == 1).fold(0, |all, g| all | g)
                & !(1 << thing)
        };
        frame.rivals = (0..frame.things.len()).map(rivals).collect();
        Ok(frame)
    }

    pub fn k(&self) -> usize {
        self.values.count_ones() as usize
    }

    pub fn variables(&self) -> std::ops::Range<Thing> {
        self.k()..self.things.len()
    }

    pub fn thing_of(&self, var: &Var) -> Option<Thing> {
        self.things.iter().position(|thing| thing.as_var() == Some(var))
    }

    pub fn things_of(&self, values: &ValueSet) -> Things {
        let is_in =
            |&thing: &Thing| matches!(self.things[thing], Operand::Value(value) if values.contains(value));
        members(self.values).filter(is_in).map(|thing| 1 << thing).sum()
    }

    /// One δ, or 1 minus one δ.
    pub fn expr(&self, fact: Fact) -> Expr {
        let same = Expr::same(&self.things[fact.a], &self.things[fact.b]);
        if fact.same { same } else { same.complement() }
    }

    /// The fact, and what it crosses out by the rules alone. This is the bookkeeping that no step spells out.
    pub fn marks(&self, fact: Fact) -> impl Iterator<Item = Fact> {
        let crossed = move |thing, partner: Thing| {
            members(if fact.same { self.rivals[partner] } else { 0 })
                .map(move |rival| Fact::new(thing, rival, false))
        };
        [fact].into_iter().chain(crossed(fact.a, fact.b)).chain(crossed(fact.b, fact.a))
    }
}

/// For each thing, what it is known to go with, and not to.
#[derive(Clone)]
pub struct Marks {
    pub yes: Vec<Things>,
    pub no: Vec<Things>,
}

impl Marks {
    pub fn blank(frame: &Frame) -> Self {
        Self { yes: (0..frame.things.len()).map(|thing| 1 << thing).collect(), no: frame.rivals.clone() }
    }

    pub fn has(&self, fact: Fact) -> bool {
        (if fact.same { &self.yes } else { &self.no })[fact.a] >> fact.b & 1 == 1
    }

    pub fn set(&mut self, Fact { a, b, same }: Fact) {
        let rows = if same { &mut self.yes } else { &mut self.no };
        rows[a] |= 1 << b;
        rows[b] |= 1 << a;
    }
}

pub enum Reason {
    /// By its place among the board's tables.
    Clue(usize),
    /// `thing` goes with `via`, so what holds for that holds for it.
    Link {
        thing: Thing,
        via: Thing,
    },
    LastLeft {
        thing: Thing,
        group: Things,
    },
    NothingInCommon {
        group: Things,
    },
    /// As many `takers` as there are `taken`, which are all of the group that is left to them.
    Reserved {
        takers: Things,
        taken: Things,
        group: Things,
    },
    Supposed,
    /// Worked out in full when it was made.
    Argued(Box<Step>),
}

pub struct Deduction {
    pub fact: Fact,
    pub reason: Reason,
    pub grade: Grade,
}

pub struct Board<'a> {
    pub frame: &'a Frame,
    /// Each with the number of its clue.
    pub tables: &'a [(usize, &'a Table)],
    pub marks: Marks,
    pub log: Vec<Deduction>,
    /// For each marked cell, the deduction that marked it.
    causes: Vec<Option<u32>>,
    /// For each table, what was known when it last had nothing to say.
    pub exhausted: Vec<Option<u128>>,
    /// The last deduction contradicts what is known.
    pub is_absurd: bool,
}

impl<'a> Board<'a> {
    pub fn new(frame: &'a Frame, tables: &'a [(usize, &'a Table)]) -> Self {
        let (causes, exhausted) = (vec![None; frame.things.len().pow(2)], vec![None; tables.len()]);
        Self {
            frame,
            tables,
            marks: Marks::blank(frame),
            log: Vec::new(),
            causes,
            exhausted,
            is_absurd: false,
        }
    }

    /// Logs the fact unless it is known already.
    pub fn conclude(&mut self, fact: Fact, reason: Reason, grade: Grade) {
        if self.is_absurd || self.marks.has(fact) {
            return;
        }
        self.is_absurd = self.marks.has(fact.opposite());
        for mark in self.frame.marks(fact) {
            if !self.is_absurd && !self.marks.has(mark) {
                self.marks.set(mark);
                self.causes[mark.a * self.frame.things.len() + mark.b] = Some(self.log.len() as u32);
            }
        }
        self.log.push(Deduction { fact, reason, grade });
    }

    /// The deduction that marked a cell, if it is marked and not by the rules.
    pub fn cause(&self, a: Thing, b: Thing) -> Option<usize> {
        let is_marked = (self.marks.yes[a] | self.marks.no[a]) >> b & 1 == 1;
        self.causes[a.min(b) * self.frame.things.len() + a.max(b)]
            .filter(|_| is_marked)
            .map(|cause| cause as usize)
    }

    /// The members of the group that the thing may still go with.
    pub fn options(&self, thing: Thing, group: Things) -> Things {
        group & !self.marks.no[thing]
    }

    pub fn is_placed(&self, thing: Thing) -> bool {
        self.marks.yes[thing] & self.frame.values != 0
    }

    pub fn is_solved(&self) -> bool {
        self.frame.variables().all(|var| self.is_placed(var))
    }

    pub fn has_reached(&self, possible: &[Things]) -> bool {
        self.frame
            .variables()
            .zip(possible)
            .all(|(var, &possible)| self.options(var, self.frame.values) == possible)
    }

    /// Lets `explore` mark the board, and then rubs that out.
    pub fn in_pencil<T>(&mut self, explore: impl FnOnce(&mut Self) -> T) -> T {
        let (marks, exhausted, logged) = (self.marks.clone(), self.exhausted.clone(), self.log.len());
        let found = explore(self);
        self.log.truncate(logged);
        (self.marks, self.exhausted, self.is_absurd) = (marks, exhausted, false);
        found
    }
}
