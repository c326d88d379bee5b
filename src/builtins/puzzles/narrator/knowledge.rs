//! What the reader has been told so far.

use rustc_hash::FxHashMap;

use crate::algebra::members;
use crate::puzzle::{Fact, GridItem, GridLayout, ItemSet};

#[derive(Clone)]
pub struct Knowledge {
    /// Each item has all that it is known to go with, which is one thing.
    things: Vec<ItemSet>,
    /// Each item has the one by which its thing is called.
    names: Vec<GridItem>,
    crosses: Vec<ItemSet>,
    pub pairings: Vec<Fact>,
    /// Each cross has the number of the step that made it.
    pub sources: FxHashMap<Fact, usize>,
    pub lists: Vec<OptionList>,
}

/// An option list is what a step said was left for an item, under the name that it used.
#[derive(Clone, Copy)]
pub struct OptionList {
    pub item: GridItem,
    pub options: ItemSet,
    pub step: usize,
}

impl Knowledge {
    pub fn new(layout: &GridLayout) -> Self {
        let items = 0..layout.items.len();
        Self {
            things: items.clone().map(|item| 1 << item).collect(),
            names: items.collect(),
            crosses: layout.rivals.clone(),
            pairings: Vec::new(),
            sources: FxHashMap::default(),
            lists: Vec::new(),
        }
    }

    /// Adds a fact. Of two things that turn out to be one, `merit` says which has the better name.
    pub fn add<M: Ord>(&mut self, fact: Fact, merit: impl Fn(GridItem) -> M) {
        let Fact { a, b, same } = fact;
        if !same {
            self.crosses[a] |= 1 << b;
            self.crosses[b] |= 1 << a;
            return;
        }
        let thing = self.things[a] | self.things[b];
        // A name that the reader has met already stays, unless the other is better.
        let worth = |item: &GridItem| (merit(self.names[*item]), self.things[*item].count_ones());
        let name = self.names[std::cmp::max_by_key(b, a, worth)];
        for item in members(thing) {
            self.things[item] = thing;
            self.names[item] = name;
        }
        self.pairings.push(fact);
    }

    pub fn thing(&self, item: GridItem) -> ItemSet {
        self.things[item]
    }

    pub fn are_one(&self, a: GridItem, b: GridItem) -> bool {
        self.things[a] >> b & 1 == 1
    }

    /// Returns the first step that parted the things of two items, unless what they have parts them plainly.
    pub fn step_that_parts(&self, a: GridItem, b: GridItem, layout: &GridLayout) -> Option<usize> {
        if members(self.things[a]).any(|own| layout.rivals[own] & self.things[b] != 0) {
            return None;
        }
        let crosses = members(self.things[a])
            .flat_map(|own| members(self.things[b]).map(move |other| Fact::new(own, other, false)));
        crosses.filter_map(|cross| self.sources.get(&cross).copied()).min()
    }

    /// Returns the last list for an item's thing whose options are all among these.
    pub fn list_within(&self, item: GridItem, options: ItemSet) -> Option<OptionList> {
        let mut lists = self.lists.iter().rev();
        lists.find(|list| self.are_one(list.item, item) && list.options & !options == 0).copied()
    }

    pub fn name(&self, item: GridItem) -> GridItem {
        self.names[item]
    }

    /// Returns the members of a group that an item may still go with.
    pub fn options(&self, item: GridItem, group: ItemSet) -> ItemSet {
        let crossed = members(self.things[item]).fold(0, |all, own| all | self.crosses[own]);
        members(group).filter(|&option| self.things[option] & crossed == 0).map(|option| 1 << option).sum()
    }
}
