//! The narrator, and how it speaks of things, facts and their sources.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::knowledge::Knowledge;
use super::passage::Passage;
use crate::algebra::{Expr, Operand, Result, members};
use crate::builtins::wording::Phrasebook;
use crate::lang::Clue;
use crate::notation::joined;
use crate::puzzle::{Fact, GridItem, GridLayout, ItemSet, Premise};

pub(super) struct ToldClue<'a> {
    pub expr: &'a Expr,
    /// A clue with no name is cited by what it says.
    pub name: Option<&'a str>,
    /// These are its words, without their full stop.
    pub statement: String,
    pub is_described: bool,
}

pub struct Narrator<'a> {
    pub(super) book: &'a Phrasebook<'a>,
    pub(super) layout: &'a GridLayout,
    pub(super) clues: Vec<ToldClue<'a>>,
    pub(super) known: Knowledge,
    /// This is the number of the step that is being told, and 0 before the first.
    pub(super) step: usize,
    pub(super) passage: Passage,
    /// This has each sum as it was last written out.
    pub(super) equations: FxHashMap<usize, String>,
}

impl<'a> Narrator<'a> {
    pub fn new(book: &'a Phrasebook, layout: &'a GridLayout, clues: &'a [Clue]) -> Result<Self> {
        let told = |clue: &'a Clue| {
            let described = clue.description.as_deref().map(|words| words.trim_end_matches('.').to_owned());
            let words = described.clone().or_else(|| book.clause(&clue.expr));
            let statement = words.map_or_else(|| book.formula(&clue.expr), Ok)?;
            Ok(ToldClue {
                expr: &clue.expr,
                name: clue.name.as_deref(),
                statement,
                is_described: described.is_some(),
            })
        };
        let clues = clues.iter().map(told).collect::<Result<_>>()?;
        Ok(Self {
            book,
            layout,
            clues,
            known: Knowledge::new(layout),
            step: 0,
            passage: Passage::default(),
            equations: FxHashMap::default(),
        })
    }

    /// Takes some facts as known to the reader.
    pub fn learn(&mut self, facts: &[Fact]) {
        let Self { book, layout, known, step, .. } = self;
        for &fact in facts.iter().filter(|&&fact| fact != Fact::ABSURD) {
            if !fact.same {
                known.sources.entry(fact).or_insert(*step);
            }
            known.add(fact, |item| {
                let operand = &layout.items[item];
                (book.standing(operand), Reverse(book.subject(operand).split(' ').count()))
            });
        }
    }

    /// Returns a sentence for each thing of the answer, where the puzzle matches things up.
    pub fn answer(&self) -> Vec<String> {
        let sentence = |value: GridItem| {
            let name = self.known.name(value);
            let thing = self.known.thing(value);
            let others = self.layout.groups.iter().flat_map(|group| members(thing & group & !(1 << name)));
            let has: Vec<String> =
                others.map(|other| self.book.has(self.operand(name), self.operand(other))).collect();
            let plain = || {
                format!(
                    "{} {}",
                    if self.book.is_name(self.operand(name)) { "has" } else { "goes with" },
                    joined(members(thing & !(1 << name)).map(|item| self.mention(item)).collect(), "and")
                )
            };
            let said = if self.book.is_worded() { joined(has, "and") } else { plain() };
            self.book.sentence(&format!("{} {said}", self.subject(name)))
        };
        let is_matching = self.layout.groups.len() > 2
            || (self.layout.groups.len() == 2 && !self.book.is_number(self.operand(0)));
        let has_things = is_matching && self.layout.variables().all(|var| self.is_thing(var));
        members(self.layout.values).filter(|_| has_things).map(sentence).collect()
    }

    pub(super) fn operand(&self, item: GridItem) -> &Operand {
        &self.layout.items[item]
    }

    pub(super) fn operands(&self, items: ItemSet) -> Vec<Operand> {
        members(items).map(|item| self.operand(item).clone()).collect()
    }

    /// Tells whether an item is one of those that the puzzle matches up, and not a variable that simply has a value.
    pub(super) fn is_thing(&self, item: GridItem) -> bool {
        self.layout.has_categories && (item < self.layout.k() || self.book.is_thing(self.operand(item)))
    }

    /// Returns the item that names an item's thing best.
    pub(super) fn best(&self, item: GridItem) -> GridItem {
        let name = self.known.name(item);
        if self.is_thing(item) && self.is_thing(name) { name } else { item }
    }

    pub(super) fn subject(&self, item: GridItem) -> String {
        self.book.subject(self.operand(item))
    }

    pub(super) fn mention(&self, item: GridItem) -> String {
        self.book.mention(self.operand(item))
    }

    /// Leaves out each cross that one of the other facts makes, which goes without saying.
    pub(super) fn worth_saying(&self, facts: &[Fact]) -> Vec<Fact> {
        let is_implied = |fact: Fact| {
            facts.iter().any(|&other| other != fact && self.layout.marks(other).any(|mark| mark == fact))
        };
        facts.iter().copied().filter(|&fact| !is_implied(fact)).collect()
    }

    pub fn facts(&self, facts: &[Fact]) -> String {
        let mut pairings = Vec::new();
        for fact in self.worth_saying(facts) {
            let pairing = (self.operand(fact.a).clone(), self.operand(fact.b).clone(), fact.same);
            if !pairings.contains(&pairing) {
                pairings.push(pairing);
            }
        }
        self.book.facts(&pairings)
    }

    /// Returns what a clue is called: "clue 5", its name, or else its words.
    pub(super) fn called(&self, clue: usize) -> String {
        let ToldClue { name, statement, .. } = &self.clues[clue];
        match (name, self.number(clue)) {
            (_, Some(number)) => format!("clue {number}"),
            (Some(name), _) => (*name).into(),
            (None, _) => format!("“{statement}”"),
        }
    }

    /// Returns what some clues are called: "clues 3 and 5".
    pub(super) fn all_called(&self, clues: &[usize]) -> String {
        let numbers: Option<Vec<u64>> = clues.iter().map(|&clue| self.number(clue)).collect();
        let each = || joined(clues.iter().map(|&clue| self.called(clue)).collect(), "and");
        numbers.and_then(|numbers| numbered("clue", numbers)).unwrap_or_else(each)
    }

    fn number(&self, clue: usize) -> Option<u64> {
        self.clues[clue].name?.strip_prefix("Clue")?.parse().ok()
    }

    /// Returns, in brackets, some clues and the sources of some premises.
    pub(super) fn cited<'p>(
        &self,
        clues: &[usize],
        premises: impl IntoIterator<Item = &'p Premise>,
    ) -> String {
        let mut clues = clues.to_vec();
        let mut steps = Vec::new();
        for premise in premises {
            clues.extend(self.apart_from(&premise.clues, premise.fact));
            steps.extend(self.steps_of(premise));
        }
        // What the same step has said needs no reference.
        steps.retain(|&step| step != self.step);
        in_brackets(self.sources(&clues, &steps))
    }

    /// Leaves out a clue with no name that is just this fact, since to cite it would be to say the fact again.
    pub(super) fn apart_from(&self, clues: &[usize], fact: Fact) -> Vec<usize> {
        let says_it = |clue: &ToldClue| clue.name.is_none() && self.fact(clue.expr) == Some(fact);
        clues.iter().copied().filter(|&clue| !says_it(&self.clues[clue])).collect()
    }

    /// Returns the steps that made a premise's crosses. A pairing is on the grid for all to see, and needs no step.
    pub(super) fn steps_of(&self, premise: &Premise) -> Vec<usize> {
        premise.told.iter().filter_map(|fact| self.known.sources.get(fact).copied()).collect()
    }

    /// Lists some clues and some steps.
    pub(super) fn sources(&self, clues: &[usize], steps: &[usize]) -> Vec<String> {
        let mut clues = clues.to_vec();
        clues.sort_unstable();
        clues.dedup();
        let numbers = clues.iter().filter_map(|&clue| self.number(clue)).collect();
        let mut sources = Vec::from_iter(numbered("clue", numbers));
        for clue in clues.into_iter().filter(|&clue| self.number(clue).is_none()) {
            sources.push(self.clues[clue].name.unwrap_or(&self.clues[clue].statement).into());
        }
        let earlier = steps.iter().filter(|step| (1..self.step).contains(step));
        sources.extend(numbered("step", earlier.map(|&step| step as u64).collect()));
        if steps.contains(&0) {
            sources.push("already known".into());
        } else if sources.is_empty() && steps.contains(&self.step) {
            sources.push("above".into());
        }
        sources
    }
}

pub(super) fn in_brackets(remarks: Vec<String>) -> String {
    if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join(", ")) }
}

/// Returns "clue 3" or "clues 3 and 7".
fn numbered(noun: &str, mut numbers: Vec<u64>) -> Option<String> {
    numbers.sort_unstable();
    numbers.dedup();
    let plural = if numbers.len() > 1 { "s" } else { "" };
    (!numbers.is_empty())
        .then(|| format!("{noun}{plural} {}", joined(numbers.iter().map(u64::to_string).collect(), "and")))
}
