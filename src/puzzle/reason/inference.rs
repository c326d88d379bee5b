//! The arguments of an explanation, and the steps that they make.

use super::facts::{Fact, GridItem, ItemSet};
use super::fit::Fit;
use super::tally::{OpenBounds, Tally};

/// A step reads well with no more clues than this, and up to this size.
pub const MOST_CLUES: usize = 6;
pub const LARGEST: usize = 14;
/// A reader cannot hold more premises against one clue than fit in this size.
const LARGEST_READING: usize = 10;
/// Two cases, and a supposition, are set out on several lines, and may be larger.
const LARGEST_CASES: usize = 21;
const LARGEST_SUPPOSITION: usize = 44;

/// An inference is one argument. The rules, its clues and its premises imply the facts that it gives.
#[derive(Debug, Clone)]
pub struct Inference {
    pub technique: Technique,
    pub clues: Vec<usize>,
    pub premises: Vec<Premise>,
    pub gives: Vec<Fact>,
    /// In a supposition, what it gives may contradict this.
    pub contradicts: Option<Premise>,
}

/// A premise needs no argument: it is what these clues and these earlier facts say, perhaps of something under
/// another name.
#[derive(Debug, Clone)]
pub struct Premise {
    pub fact: Fact,
    pub clues: Vec<usize>,
    pub told: Vec<Fact>,
    /// A cross was first made between these names of the fact's two items.
    pub names: [Alias; 2],
    /// This tells whether the rules alone part those names.
    pub by_rules: bool,
    /// Or else a clue parts them, given these facts.
    pub because: Vec<Fact>,
}

/// An alias is an item that goes with another, by these clues or by what was told.
#[derive(Debug, Clone)]
pub struct Alias {
    pub item: GridItem,
    pub clues: Vec<usize>,
}

#[derive(Debug, Clone)]
pub enum Technique {
    /// It reads one clue.
    Clue,
    /// It reads two comparisons together.
    Together(Fit),
    /// These choices of values make the total.
    Sum {
        total: i128,
        choices: Vec<Vec<GridItem>>,
    },
    /// The other terms leave these bounds for one. With no term, they are the least and the most that all can come to.
    Room {
        tally: Tally,
        term: Option<usize>,
        bounds: OpenBounds,
    },
    /// What holds for one thing holds for all that goes with it.
    Link,
    /// Its premises rule out rivals, and the rest of the group is left for the item.
    Left {
        item: GridItem,
        group: ItemSet,
        /// This tells whether the rivals are all held by things of one kind, of which the item is the last.
        is_last: bool,
    },
    /// This is what is left to each of the two items.
    NothingInCommon([ItemSet; 2]),
    Reserved {
        takers: ItemSet,
        taken: ItemSet,
    },
    /// However the clue or the group works out, one of the takers has the item.
    Claimed {
        takers: ItemSet,
        taken: GridItem,
        group: Option<ItemSet>,
    },
    /// One of two facts holds, and the steps from each lead to what it gives.
    Cases(Vec<(Fact, Vec<Step>)>),
    /// The opposite of what it gives leads, by these steps, to something that cannot be.
    Suppose(Vec<Step>),
    EveryCase,
}

impl Premise {
    pub fn new(fact: Fact, told: Vec<Fact>) -> Self {
        let names = [fact.a, fact.b].map(|item| Alias { item, clues: Vec::new() });
        Self { fact, clues: Vec::new(), told, names, by_rules: false, because: Vec::new() }
    }

    /// Tells whether it is a cross only because one of its items is plainly somebody else's.
    pub fn is_taken(&self) -> bool {
        self.by_rules && self.clues.is_empty()
    }

    /// Counts the items that it needs under another name.
    pub fn renamings(&self) -> usize {
        usize::from(self.names[0].item != self.fact.a) + usize::from(self.names[1].item != self.fact.b)
    }
}

impl Inference {
    fn all_premises(&self) -> impl Iterator<Item = &Premise> {
        self.premises.iter().chain(&self.contradicts)
    }

    /// Tells whether it gives an item the one option that nobody else has.
    pub fn is_leftover(&self) -> bool {
        matches!(self.technique, Technique::Left { is_last: true, .. })
            && self.gives[0].same
            && self.premises.iter().all(Premise::is_taken)
    }

    /// Tells whether it only gives a value to what a clue pairs with the thing that has it.
    pub fn is_restatement(&self) -> bool {
        matches!(self.technique, Technique::Link)
            && self.gives[0].same
            && self.premises.len() > 1
            && !self.is_absurd()
    }

    pub fn is_absurd(&self) -> bool {
        self.contradicts.is_some() || self.gives == [Fact::ABSURD]
    }

    /// Returns how much it takes to tell, in phrases of about four words.
    pub fn size(&self) -> usize {
        let is_list = matches!(self.technique, Technique::Left { .. });
        let mut taken = 0;
        let mut premises = 0;
        let mut reasons = Vec::new();
        for premise in self.all_premises() {
            // Crosses share a reason only where they are about one item.
            let reason = (&premise.clues, &premise.because, (!is_list).then_some(premise.fact.b));
            if premise.fact.same {
                premises += 2;
            } else if premise.is_taken() {
                taken += 1;
            } else if premise.renamings() > 0 || !reasons.contains(&reason) {
                premises += 1 + premise.renamings() + 2 * premise.because.len();
                reasons.push(reason);
            }
        }
        premises += taken.min(4);
        let mut chains = 0;
        for (_, steps) in self.chains() {
            // Cases are read in one breath, so there each premise counts, even where it shares its reason.
            let size = |part: &Self| part.size() + part.premises.len() / 2;
            chains += 2 + steps.iter().flat_map(Step::parts).map(size).sum::<usize>();
        }
        match self.technique {
            _ if self.is_restatement() => 1,
            _ if self.is_leftover() => 2,
            Technique::Clue if self.premises.is_empty() && self.gives[0].same => 1,
            Technique::Link => premises,
            Technique::Clue => 2 + premises + taken + reasons.len(),
            Technique::Left { .. } => 3 + premises,
            Technique::Together(Fit::NoRoom) => LARGEST + 1 + premises,
            Technique::Together(_) => 8 + 2 * premises,
            Technique::Reserved { .. } => 8,
            Technique::NothingInCommon(_) => 6,
            _ => 5 + premises + chains,
        }
    }

    /// Takes out the premise that cites the most clues and uses nothing `supposed`, and returns it as an inference of
    /// its own.
    pub fn set_premise_apart(&mut self, supposed: &[Fact]) -> Option<Self> {
        let stands_alone = |premise: &Premise| premise.told.iter().all(|fact| !supposed.contains(fact));
        let cited =
            self.premises.iter_mut().filter(|premise| !premise.clues.is_empty() && stands_alone(premise));
        let premise = cited.max_by_key(|premise| premise.clues.len())?;
        let fact = premise.fact;
        let apart = std::mem::replace(premise, Premise::new(fact, vec![fact]));
        Some(Self {
            technique: Technique::Link,
            clues: Vec::new(),
            premises: vec![apart],
            gives: vec![fact],
            contradicts: None,
        })
    }

    /// Returns each fact that it supposes, with the steps from there.
    fn chains(&self) -> Vec<(Fact, &[Step])> {
        match &self.technique {
            Technique::Cases(cases) => cases.iter().map(|(fact, steps)| (*fact, &steps[..])).collect(),
            Technique::Suppose(steps) => vec![(self.gives[0].opposite(), &steps[..])],
            _ => Vec::new(),
        }
    }

    /// Tells whether a reader can take it in as one argument.
    pub fn reads_well(&self) -> bool {
        let is_absurd = |(_, steps): &(Fact, Vec<Step>)| steps.iter().any(|step| step.main.is_absurd());
        let largest = match &self.technique {
            Technique::Cases(cases) if cases.iter().any(is_absurd) => 0,
            Technique::Cases(_) => LARGEST_CASES,
            Technique::Suppose(_) => LARGEST_SUPPOSITION,
            Technique::Clue => LARGEST_READING,
            _ => LARGEST,
        };
        self.size() <= largest && self.all_clues().len() <= MOST_CLUES
    }

    pub fn has_chains(&self) -> bool {
        !self.chains().is_empty()
    }

    /// Returns its own clues, and those of its premises and its chains.
    pub fn all_clues(&self) -> Vec<usize> {
        let mut clues = self.clues.clone();
        clues.extend(self.all_premises().flat_map(|premise| &premise.clues));
        clues.extend(self.chains().into_iter().flat_map(|(_, steps)| steps).flat_map(Step::clues));
        clues.sort_unstable();
        clues.dedup();
        clues
    }

    /// Returns the facts that it takes from earlier inferences.
    pub fn uses(&self) -> Vec<Fact> {
        let mut uses: Vec<Fact> =
            self.all_premises().flat_map(|premise| premise.told.iter().copied()).collect();
        for (supposed, steps) in self.chains() {
            let mut own = vec![supposed];
            for step in steps {
                uses.extend(step.uses().into_iter().filter(|fact| !own.contains(fact)));
                own.extend(step.gives());
            }
        }
        uses
    }
}

/// A step answers one question.
#[derive(Debug, Clone)]
pub struct Step {
    /// These make the crosses that the main argument needs.
    pub preliminaries: Vec<Inference>,
    pub main: Inference,
    pub consequences: Vec<Inference>,
    /// These values go without saying, since each is that of something that its item goes with.
    pub carried: Vec<Premise>,
}

impl Step {
    pub fn parts(&self) -> impl Iterator<Item = &Inference> {
        self.preliminaries.iter().chain([&self.main]).chain(&self.consequences)
    }

    pub fn clues(&self) -> Vec<usize> {
        let mut clues: Vec<usize> = self.parts().flat_map(Inference::all_clues).collect();
        clues.sort_unstable();
        clues.dedup();
        clues
    }

    /// Returns how much it tries a reader: not at all if it reads well and ends in a positive fact.
    pub fn strain(&self) -> usize {
        let finds_nothing = self.gives().iter().all(|fact| !fact.same);
        let unreadable = self.parts().filter(|part| !part.reads_well()).count();
        usize::from(finds_nothing)
            + usize::from(self.main.has_chains())
            + 4 * (unreadable + 2 * usize::from(self.supposes()))
    }

    pub fn supposes(&self) -> bool {
        matches!(self.main.technique, Technique::Suppose(_))
    }

    pub fn gives(&self) -> Vec<Fact> {
        let said = self.parts().flat_map(|part| part.gives.iter().copied());
        said.chain(self.carried.iter().map(|premise| premise.fact)).collect()
    }

    /// Returns the facts that it takes from earlier steps.
    pub fn uses(&self) -> Vec<Fact> {
        let mut own = Vec::new();
        let mut uses = Vec::new();
        for part in self.parts() {
            uses.extend(part.uses().into_iter().filter(|fact| !own.contains(fact)));
            own.extend(&part.gives);
        }
        uses.extend(self.carried.iter().flat_map(|premise| &premise.told).filter(|fact| !own.contains(fact)));
        uses.sort_unstable();
        uses.dedup();
        uses
    }
}
