//! Chooses what to say: again and again, the positive fact that is the easiest to reach from what was told.

use super::clue::ReadClue;
use super::facts::{Fact, Grade, GridLayout, ItemSet};
use super::grading::{Grading, graded};
use super::grid::{Justification, MarkedGrid};
use super::inference::{Inference, MOST_CLUES, Step, Technique};
use super::proof::Prover;
use super::readings::outright;
use super::standstill::{self, Escape, Way};
use super::steps::{has_few_clues, needed, steps};
use crate::algebra::{Result, ValueSet, members, try_map};
use crate::budget::Budget;
use crate::puzzle::Puzzle;
use crate::sorting::Sort;

/// Once a harder technique has led to a fact, so many more are tried, in case one leads to a shorter argument.
const FURTHER_TURNS: usize = 12;
/// Escapes are written out in turn, until so many of them read well or so many have been tried.
const ENOUGH_ESCAPES: usize = 3;
const MOST_ESCAPES: usize = 16;
/// An escape of more easy arguments than this cannot read well, so it is written out only where there is no other.
const LONGEST_TRIED: usize = 12;

pub struct Reasoning {
    pub layout: GridLayout,
    pub steps: Vec<Step>,
    pub grading: Grading,
}

/// An inquiry says what to explain. All its facts must hold in every solution.
#[derive(Clone, Copy, Default)]
pub struct Inquiry<'a> {
    /// These need no steps.
    pub known: &'a [Fact],
    /// Without any, all that holds in every solution is deduced.
    pub goals: &'a [Fact],
}

/// Explains the puzzle. `possible` is each variable's values in some solution.
pub fn explain(
    puzzle: &Puzzle,
    possible: &[ValueSet],
    inquiry: Inquiry,
    budget: &Budget,
) -> Result<Reasoning> {
    let layout = GridLayout::new(puzzle)?;
    let clues = try_map(&puzzle.clues, |clue| ReadClue::new(clue, &layout, &puzzle.domain, budget))?;
    let possible: Vec<ItemSet> = possible.iter().map(|values| layout.items_of(values)).collect();
    let blank = MarkedGrid::new(&layout, &Vec::from_iter(&clues));
    let grading = graded(blank.blank(), puzzle, &possible, budget)?;
    let aim = if inquiry.goals.is_empty() { Aim::Answer } else { Aim::Facts(inquiry.goals) };
    let planner = Planner {
        outright: outright(&blank),
        blank,
        puzzle,
        possible: &possible,
        grade: grading.grade,
        budget,
    };
    let steps = steps(planner.inferences(inquiry.known, aim, None)?, inquiry.known, &layout);
    Ok(Reasoning { layout, steps, grading })
}

#[derive(Clone, Copy)]
enum Aim<'a> {
    Answer,
    Facts(&'a [Fact]),
    /// A supposition is to be refuted.
    Absurdity,
}

struct Planner<'a> {
    blank: MarkedGrid<'a>,
    /// Each of these facts is what the table with this index says by itself.
    outright: Vec<(Fact, usize)>,
    puzzle: &'a Puzzle,
    possible: &'a [ItemSet],
    grade: Grade,
    budget: &'a Budget,
}

/// An account is what has been told so far.
struct Account<'r> {
    facts: Vec<Fact>,
    inferences: Vec<Inference>,
    /// Within a case or a supposition, these are the positive facts that are known to lead somewhere.
    route: Option<&'r [Fact]>,
}

impl Account<'_> {
    fn is_on_route(&self, fact: Fact) -> bool {
        self.route.is_none_or(|route| route.contains(&fact))
    }
    fn add(&mut self, inferences: Vec<Inference>) {
        for mut inference in inferences {
            if inference.contradicts.is_none() {
                inference.gives.retain(|fact| !self.facts.contains(fact));
            }
            if inference.gives.is_empty() {
                continue;
            }
            while inference.all_clues().len() > MOST_CLUES
                && let Some(apart) = inference.set_premise_apart(&[])
            {
                self.add(vec![apart]);
            }
            self.facts.extend(&inference.gives);
            self.inferences.push(inference);
        }
    }

    fn is_absurd(&self) -> bool {
        self.inferences.last().is_some_and(Inference::is_absurd)
    }
}

impl<'a> Planner<'a> {
    fn inferences(&self, known: &[Fact], aim: Aim, route: Option<&[Fact]>) -> Result<Vec<Inference>> {
        let mut account = Account { facts: known.to_vec(), inferences: Vec::new(), route };
        while !account.is_absurd() && self.go_on(&mut account, aim)? {}
        let aim = if account.is_absurd() { Aim::Absurdity } else { aim };
        let grid = self.filled(&account.facts);
        let prover = Prover::new(&grid);
        let wanted: Vec<Fact> = match aim {
            Aim::Answer => grid.answer().into_iter().flat_map(|at| prover.premise(at).told).collect(),
            Aim::Facts(goals) => {
                let causes = goals.iter().filter_map(|goal| grid.cause(goal.a, goal.b));
                causes.flat_map(|at| prover.premise(at).told).chain(goals.iter().copied()).collect()
            }
            Aim::Absurdity => account.inferences.last().map(|last| last.gives.clone()).unwrap_or_default(),
        };
        let wanted = [wanted, self.final_crosses(&account, aim)].concat();
        Ok(needed(account.inferences, wanted))
    }

    /// Returns the crosses of the variables that get no value, which the answer states.
    fn final_crosses(&self, account: &Account, aim: Aim) -> Vec<Fact> {
        let layout = self.blank.layout;
        let is_open =
            |var: usize| var.checked_sub(layout.k()).is_some_and(|var| self.possible[var].count_ones() > 1);
        let is_final =
            |fact: &Fact| matches!(aim, Aim::Answer) && !fact.same && fact.a < layout.k() && is_open(fact.b);
        account.facts.iter().copied().filter(is_final).collect()
    }

    /// Returns a grid with these facts, each under all its names.
    fn filled(&self, facts: &[Fact]) -> MarkedGrid<'a> {
        let mut grid = self.blank.blank();
        for &fact in facts {
            grid.conclude(fact, Justification::Supposed, Grade::Easy);
        }
        grid.link_all();
        grid
    }

    /// Tells one more thing, and returns whether there may be more to tell.
    fn go_on(&self, account: &mut Account, aim: Aim) -> Result<bool> {
        let (pairings, crosses): (Vec<Fact>, Vec<Fact>) = account.facts.iter().partition(|fact| fact.same);
        let mut grid = self.filled(&pairings);
        let is_told = |goal: &&Fact| {
            self.blank.marks.has(**goal)
                || account.facts.iter().any(|&fact| grid.layout.marks(fact).any(|mark| mark == **goal))
        };
        let goal = match aim {
            Aim::Answer if grid.is_solved() => return Ok(false),
            Aim::Facts(goals) if goals.iter().all(|goal| is_told(&goal)) => return Ok(false),
            Aim::Facts(goals) => goals.iter().find(|goal| !is_told(goal)).copied(),
            _ => None,
        };
        grid.hold_back();
        // The first mark in a cell is its reason. The plainest is a pairing, and then what a clue says by itself.
        for &(fact, index) in &self.outright {
            grid.conclude(fact, Justification::Clue(index), Grade::Easy);
        }
        for cross in crosses {
            grid.conclude(cross, Justification::Supposed, Grade::Easy);
        }
        self.cross_out(&mut grid, goal, account)?;
        if let Some(inferences) = easiest(&grid, goal, account) {
            account.add(inferences);
            return Ok(true);
        }
        grid.release();
        let escapes = match goal {
            _ if !grid.has_reached(self.possible) || matches!(aim, Aim::Absurdity) => {
                standstill::escapes(&mut grid, self.puzzle, self.possible, self.budget)?
            }
            Some(goal) => vec![standstill::by_every_case(&grid, self.puzzle, goal.opposite(), self.budget)?],
            None => return Ok(list_what_is_left(&grid, account)),
        };
        let mut best = self.best_to_tell(escapes, &grid, &account.facts)?;
        // A short supposition is easier to follow than long cases.
        for grade in
            [Grade::Hard, Grade::Fiendish].into_iter().filter(|&grade| grade <= self.grade.max(Grade::Hard))
        {
            if best
                .last()
                .is_some_and(|last| matches!(last.technique, Technique::Cases(_)) && !last.reads_well())
            {
                let refuted = standstill::refuted(&mut grid, self.possible, grade, self.budget)?;
                let other = self.best_to_tell(refuted, &grid, &account.facts)?;
                if other.last().is_some_and(Inference::reads_well) {
                    best = other;
                }
            }
        }
        account.add(best);
        Ok(true)
    }

    /// Makes crosses, by the easiest techniques that will do, until some positive fact or the goal follows. It looks a
    /// round further than the first fact, where there may be a shorter argument.
    fn cross_out(&self, grid: &mut MarkedGrid, goal: Option<Fact>, account: &Account) -> Result<()> {
        grid.link_all();
        grid.settled = grid.log.len();
        for round in 0.. {
            if let Some((goal, link)) = goal.and_then(|goal| Some((goal, grid.link_for(goal)?))) {
                grid.conclude(goal, link, Grade::Easy);
            }
            let is_enough = round > 1 && grid.held().iter().any(|&at| account.is_on_route(grid.log[at].fact));
            if is_enough || grid.is_absurd || goal.is_some_and(|goal| grid.marks.has(goal)) {
                break;
            }
            let logged = grid.log.len();
            grid.take_a_round(self.budget)?;
            if grid.log.len() == logged && grid.held().is_empty() {
                grid.deduce(Grade::Hard, 1, self.budget)?;
            }
            if grid.log.len() == logged {
                break;
            }
            grid.link_all();
        }
        let hardest = grid.log.iter().map(|entry| entry.grade).max().unwrap_or(Grade::Easy);
        if hardest > Grade::Easy && account.route.is_none() && goal.is_none() && !grid.held().is_empty() {
            for _ in 0..FURTHER_TURNS {
                grid.deduce(hardest, 1, self.budget)?;
                grid.link_all();
                grid.take_a_round(self.budget)?;
                grid.link_all();
            }
        }
        Ok(())
    }

    /// Writes out several escapes, and returns the one that opens up the most for what it takes to tell. One that
    /// reads well comes before any that does not.
    fn best_to_tell(
        &self,
        mut escapes: Vec<Escape>,
        grid: &MarkedGrid,
        told: &[Fact],
    ) -> Result<Vec<Inference>> {
        // After the most worthwhile come the shortest, which are the likeliest to read well.
        let first = escapes.len().min(ENOUGH_ESCAPES);
        escapes[first..].sort_on(|escape| (escape.argued.length, escape.argued.grounds.len()));
        let mut best = Vec::new();
        let mut most = (false, f64::MIN);
        let mut readable = 0;
        let tried = escapes
            .iter()
            .enumerate()
            .filter(|(at, escape)| *at == 0 || escape.argued.length <= LONGEST_TRIED);
        for (_, escape) in tried.take(MOST_ESCAPES) {
            let inferences = self.written_out(escape, grid, told)?;
            let reads_well = inferences.last().is_some_and(Inference::reads_well);
            let size = inferences.last().map_or(0, Inference::size);
            let lemmas = inferences.iter().map(Inference::size).sum::<usize>() - size;
            let merit = (
                reads_well,
                if reads_well {
                    f64::from(escape.opened + 1) / (size + lemmas / 2) as f64
                } else {
                    -(size as f64)
                },
            );
            if merit > most {
                most = merit;
                best = inferences;
            }
            readable += usize::from(reads_well);
            if readable == ENOUGH_ESCAPES {
                break;
            }
        }
        Ok(best)
    }

    /// Returns the inferences of an escape. What it needs and does not suppose comes first, as lemmas.
    fn written_out(&self, escape: &Escape, grid: &MarkedGrid, told: &[Fact]) -> Result<Vec<Inference>> {
        let fact = escape.fact;
        let prover = Prover::new(grid);
        let mut lemmas = prover.preliminaries(escape.argued.grounds.clone());
        let mut chain = |supposed, aim| self.chain(supposed, aim, &escape.argued.route, told, &mut lemmas);
        let goal = [fact];
        let (technique, clues, grounds) = match &escape.way {
            Way::EveryCase => (Technique::EveryCase, escape.argued.clues.clone(), &escape.argued.grounds[..]),
            Way::Supposition => {
                (Technique::Suppose(chain(fact.opposite(), Aim::Absurdity)?), Vec::new(), &[][..])
            }
            Way::Cases(dilemma) => {
                let mut cases = Vec::new();
                for case in dilemma.cases {
                    cases.push((case, chain(case, Aim::Facts(&goal))?));
                }
                (Technique::Cases(cases), Vec::from_iter(dilemma.clue), &dilemma.grounds[..])
            }
        };
        let premises = grounds.iter().map(|&at| prover.premise(at)).collect();
        lemmas.push(Inference { technique, clues, premises, gives: vec![fact], contradicts: None });
        Ok(lemmas)
    }

    /// Returns the steps from a supposed fact to the aim. An inference that does not rest on it joins the lemmas,
    /// and so do such premises, where there would be too many clues.
    fn chain(
        &self,
        supposed: Fact,
        aim: Aim,
        route: &[Fact],
        told: &[Fact],
        lemmas: &mut Vec<Inference>,
    ) -> Result<Vec<Step>> {
        let mut known = told.to_vec();
        known.extend(lemmas.iter().flat_map(|lemma| &lemma.gives));
        known.push(supposed);
        let mut supposing = vec![supposed];
        let mut chain = Vec::new();
        for inference in self.inferences(&known, aim, Some(route))? {
            if inference.uses().iter().any(|fact| supposing.contains(fact)) {
                supposing.extend(&inference.gives);
                chain.push(inference);
            } else {
                lemmas.push(inference);
            }
        }
        while !has_few_clues(chain.iter())
            && let Some(lemma) =
                chain.iter_mut().find_map(|inference| inference.set_premise_apart(&supposing))
        {
            lemmas.push(lemma);
        }
        Ok(steps(chain, &known, self.blank.layout))
    }
}

/// Returns the inferences that reach the goal or an absurdity, or else those of the positive fact that takes the least
/// to tell. What goes on from the last thing told comes before a fresh start, and a value before a pairing.
fn easiest(grid: &MarkedGrid, goal: Option<Fact>, account: &Account) -> Option<Vec<Inference>> {
    let mut prover = Prover::new(grid);
    let reached = goal.filter(|&goal| grid.marks.has(goal)).and_then(|goal| grid.cause(goal.a, goal.b));
    if let Some(at) = reached.or(grid.is_absurd.then(|| grid.log.len() - 1)) {
        return Some(prover.of_entry(at));
    }
    let last = account.facts.last().map_or(0, |fact| grid.marks.yes[fact.a] | grid.marks.yes[fact.b]);
    let placed = grid.placed();
    let arguments =
        grid.held().iter().map(|&at| (grid.log[at].fact, prover.is_disguised(at), prover.of_entry(at)));
    let (.., inferences) = arguments.min_by_key(|(fact, is_disguised, inferences)| {
        let mut size: usize = inferences.iter().map(|inference| inference.size() + 1).sum();
        // To place a thing leads further than to pair two that have no place, and so does a second fact.
        size += 2 * usize::from(fact.items() & placed == 0);
        size += usize::from(inferences.last().is_none_or(|last| last.gives.len() < 2));
        size += 4 * usize::from(*is_disguised);
        let clues = Vec::from_iter(inferences.iter().flat_map(Inference::all_clues));
        let is_astray = (Some(*fact) != goal, !account.is_on_route(*fact));
        (is_astray, size, clues.len(), fact.items() & last == 0, fact.a >= grid.layout.k(), clues)
    })?;
    Some(inferences)
}

/// Lists the values of one variable that has several, unless all such lists are told. Returns whether it did.
fn list_what_is_left(grid: &MarkedGrid, account: &mut Account) -> bool {
    let layout = grid.layout;
    let is_told =
        |cross: &Fact| account.facts.iter().any(|&fact| layout.marks(fact).any(|mark| mark == *cross));
    let untold = |var: usize| {
        let crosses = members(grid.marks.no[var] & layout.values & !layout.rivals[var])
            .map(|value| Fact::new(value, var, false));
        Some((var, crosses.filter(|cross| !is_told(cross)).collect::<Vec<_>>()))
            .filter(|(_, crosses)| !crosses.is_empty())
    };
    let Some((var, crosses)) = layout.variables().filter(|&var| !grid.is_placed(var)).find_map(untold) else {
        return false;
    };
    account.add(Prover::new(grid).of_options(var, layout.values, crosses));
    true
}
