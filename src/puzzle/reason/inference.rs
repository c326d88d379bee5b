//! The steps of an explanation, and how hard each is.

use super::facts::{Fact, GridItem, ItemSet};

/// One step of an explanation. The puzzle's rules, these `clues` and the facts that it `uses` imply the facts
/// that it `gives`.
#[derive(Debug, Clone)]
pub struct Inference {
    pub technique: Technique,
    pub grade: Grade,
    pub clues: Vec<usize>,
    pub uses: Vec<Fact>,
    pub gives: Vec<Fact>,
}

#[derive(Debug, Clone)]
pub enum Technique {
    Clue,
    Link {
        item: GridItem,
        via: GridItem,
    },
    LastLeft {
        item: GridItem,
        group: ItemSet,
    },
    /// What is left to each of the two items.
    NothingInCommon([ItemSet; 2]),
    Reserved {
        takers: ItemSet,
        taken: ItemSet,
    },
    /// The opposite of what the step gives leads, by these steps, to something that cannot be.
    Suppose(Vec<Inference>),
    EveryCase,
}

/// How hard a puzzle is, by the hardest technique that is needed. `docs/puzzles.md` defines each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Easy,
    Medium,
    Hard,
    Fiendish,
}

impl Grade {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Fiendish];

    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "fiendish"][self as usize]
    }
}
