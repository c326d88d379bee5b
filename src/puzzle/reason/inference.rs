//! The steps of an explanation, and how hard they are.

use super::facts::{Fact, GridItem, ItemSet};
use super::tally::{OpenBounds, Tally};

/// An argument. The puzzle's rules, these `clues` and the facts that it `uses` imply the facts that it `gives`.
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
    /// The choices of values that make the total.
    Sum {
        total: i128,
        choices: Vec<Vec<GridItem>>,
    },
    /// What the other terms leave for one of them. With no term, the least and the most that all can come to.
    Room {
        tally: Tally,
        term: Option<usize>,
        bounds: OpenBounds,
    },
    /// What holds for one thing holds for all that goes with it.
    Link,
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
    /// However the clue or the group works out, the takers have each of the items among them.
    Claimed {
        takers: ItemSet,
        taken: ItemSet,
        group: Option<ItemSet>,
    },
    /// The opposite of what it gives leads, by these steps, to something that cannot be.
    Suppose(Vec<Step>),
    EveryCase,
}

impl Technique {
    /// Tells whether it only fills in what the marks so far show.
    pub fn is_bookkeeping(&self) -> bool {
        matches!(self, Self::Link | Self::LastLeft { .. })
    }
}

/// An argument, and what follows from it at once.
#[derive(Debug, Clone)]
pub struct Step(pub Vec<Inference>);

impl Step {
    pub fn clues(&self) -> Vec<usize> {
        let mut clues: Vec<usize> = self.0.iter().flat_map(|part| part.clues.iter().copied()).collect();
        clues.sort_unstable();
        clues.dedup();
        clues
    }

    pub fn gives(&self) -> Vec<Fact> {
        self.0.iter().flat_map(|part| part.gives.iter().copied()).collect()
    }

    /// Returns the facts that it takes from earlier steps.
    pub fn uses(&self) -> Vec<Fact> {
        let own = self.gives();
        let mut uses = Vec::new();
        for &fact in self.0.iter().flat_map(|part| &part.uses) {
            if !own.contains(&fact) && !uses.contains(&fact) {
                uses.push(fact);
            }
        }
        uses
    }
}

/// Returns how much there is to do, counted in easy arguments.
pub fn effort(steps: &[Step]) -> usize {
    const OF_A_HARDER_ONE: usize = 6;
    let of = |part: &Inference| match &part.technique {
        Technique::Link => 0,
        Technique::Suppose(chain) => OF_A_HARDER_ONE + effort(chain),
        _ if part.grade == Grade::Easy => 1,
        _ => OF_A_HARDER_ONE,
    };
    steps.iter().flat_map(|step| &step.0).map(of).sum()
}

/// How hard a puzzle is. `docs/puzzles.md` defines each.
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

    /// Returns the grade of the hardest technique. One short look ahead, which any solver takes in passing, is only
    /// medium.
    pub fn by_technique(steps: &[Step]) -> Self {
        const SHORT: usize = 4;
        let parts = || steps.iter().flat_map(|step| &step.0);
        match &Vec::from_iter(parts().filter(|part| part.grade > Self::Medium))[..] {
            [Inference { technique: Technique::Suppose(chain), grade: Self::Hard, .. }]
                if effort(chain) <= SHORT =>
            {
                Self::Medium
            }
            _ => parts().map(|part| part.grade).max().unwrap_or(Self::Easy),
        }
    }

    /// Grades the steps. A long puzzle is harder than its techniques.
    pub fn of(steps: &[Step]) -> Self {
        Self::by_technique(steps).max(match effort(steps) {
            ..140 => Self::Easy,
            140..170 => Self::Medium,
            170..400 => Self::Hard,
            _ => Self::Fiendish,
        })
    }
}
