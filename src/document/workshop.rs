//! What the puzzle workshop tells an author. Clues go by their names.

use super::{Block, Math};

#[derive(Debug, Clone, PartialEq)]
pub struct Minimization {
    /// How many clues the puzzle has.
    pub clues: usize,
    pub redundant: Vec<Spare>,
    /// How many of the largest removable sets are listed. At least one, which may be empty.
    pub sets: usize,
    /// There are further sets as large.
    pub has_more: bool,
    pub proved: bool,
    /// Each with the number of solutions without it, where that is known.
    pub needed: Vec<(String, Option<String>)>,
    pub kept: Vec<String>,
    pub untried: Vec<String>,
    pub solutions: Option<String>,
}

/// A clue that can go alone.
#[derive(Debug, Clone, PartialEq)]
pub struct Spare {
    pub name: String,
    /// It goes when the clues are tried in written order.
    pub is_greedy: bool,
    /// For each of the largest sets, whether it is a member.
    pub in_largest: Vec<bool>,
}

impl Minimization {
    pub fn names(&self, wanted: impl Fn(&Spare) -> bool) -> Vec<&str> {
        self.redundant.iter().filter(|spare| wanted(spare)).map(|spare| &*spare.name).collect()
    }

    pub fn largest(&self) -> Vec<Vec<&str>> {
        (0..self.sets).map(|set| self.names(|spare| spare.in_largest[set])).collect()
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Suggestions {
    pub solutions: String,
    /// What is settled and what is open.
    pub standing: Vec<Block>,
    pub clues: Vec<Suggestion>,
    pub tried_all: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Suggestion {
    pub expr: Math,
    pub text: String,
    /// How many it would leave.
    pub solutions: String,
}
