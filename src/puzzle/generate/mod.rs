//! Makes a puzzle with one solution, no spare clue and a given grade.
//!
//! True clues are added until the grade's techniques finish the puzzle, and taken away while they still do.
//! If a clue is then spare, or the grade is wrong, a few clues are dropped and the round is run again. So they are if
//! the walkthrough is hard to follow, a few times.

mod clue;
mod random;

pub use clue::ClueKind;
pub use random::Random;

use super::Puzzle;
use super::reason::{self, Grade, Grading, GridLayout, Inquiry, ItemSet, ReadClue, Step};
use crate::algebra::{Expr, NamedScale, Operand, Result, ValueSet};
use crate::budget::Budget;
use crate::solve::Solver;
use clue::{Axis, Drawing};

const ROUNDS: usize = 1500;
/// After this many rounds, the clues that the puzzle came with may be spare, and two clues may name the same two items.
const STRICT_ROUNDS: usize = 150;
/// A puzzle is taken at once if its walkthrough has no more strain than this. Otherwise, the best of so many is.
const LITTLE_STRAIN: usize = 3;
const MOST_COMPARED: usize = 4;
/// Larger puzzles than this take longer to find, so fewer of them are compared.
const USUAL_VARIABLES: usize = 20;
/// One solution may not allow the grade, so another is drawn after this many.
const ROUNDS_FOR_A_SOLUTION: usize = 60;
/// Clues are added a few at a time. If so many lots do not finish the puzzle, the round is given up.
const MOST_LOTS: usize = 60;
/// So many such rounds in a row show that these kinds of clue cannot finish it.
const MOST_FAILURES: usize = 10;

#[derive(Clone, Copy)]
pub struct PuzzleRequest<'a> {
    /// The grade that the puzzle must have, or `None` for any.
    pub grade: Option<Grade>,
    /// This tells whether a solver may need a supposition.
    pub may_guess: bool,
    pub seed: u64,
    pub kinds: &'a [ClueKind],
    /// This tells whether "before" and "one more than" mean anything for the values.
    pub has_order: bool,
    pub scales: &'a [NamedScale],
    /// What must hold in the solution.
    pub answer: &'a Expr,
}

pub struct Generated {
    pub clues: Vec<Expr>,
    pub grade: Grade,
}

struct DrawnClue {
    expr: Expr,
    /// The items that it names.
    items: ItemSet,
    /// It is read only for the grades whose techniques must finish the puzzle.
    read: ReadClue,
}

struct Generator<'a> {
    base: &'a Puzzle,
    layout: &'a GridLayout,
    request: PuzzleRequest<'a>,
    axes: Vec<Axis>,
    random: Random,
    /// The value of each item.
    solution: Vec<i64>,
    /// The clues so far. The puzzle's own come first.
    clues: Vec<DrawnClue>,
    budget: &'a Budget,
}

/// Adds clues to a puzzle that has a solution. Returns `None` where no puzzle of that grade turns up.
pub fn generate(base: &Puzzle, request: PuzzleRequest, budget: &Budget) -> Result<Option<Generated>> {
    let layout = GridLayout::new(base)?;
    let random = Random(request.seed);
    let scales = request.scales.iter().filter_map(|scale| Axis::of_scale(scale, &layout));
    let axes = request.has_order.then(|| Axis::of_values(&layout)).into_iter().chain(scales).collect();
    let mut generator = Generator {
        base,
        layout: &layout,
        request,
        axes,
        random,
        solution: Vec::new(),
        clues: Vec::new(),
        budget,
    };
    for expr in &base.clues {
        let vars = expr.variables();
        let items = vars.iter().filter_map(|var| layout.item_of(var)).map(|item| 1 << item);
        generator.add(expr.clone(), if vars.len() <= 4 { items.sum() } else { 0 })?;
    }
    let mut failures = 0;
    let mut found = Vec::new();
    let compared =
        (MOST_COMPARED * USUAL_VARIABLES.pow(3) / base.vars.len().max(USUAL_VARIABLES).pow(3)).max(1);
    for round in 0..ROUNDS {
        budget.progress("trying sets of clues", round as u64, ROUNDS as u64);
        if round % ROUNDS_FOR_A_SOLUTION == 0 {
            generator.draw_solution()?;
        }
        if !generator.complete(round < STRICT_ROUNDS)? {
            generator.clues.truncate(base.clues.len());
            failures += 1;
            if failures > MOST_FAILURES && round >= STRICT_ROUNDS + MOST_FAILURES {
                break;
            }
            continue;
        }
        failures = 0;
        let first_checked = if round < STRICT_ROUNDS { 0 } else { base.clues.len() };
        let spare = generator.spare(first_checked)?;
        if spare.is_none()
            && let Some((grade, strain)) = generator.assess()?
        {
            let clues = generator.clues[base.clues.len()..].iter().map(|drawn| drawn.expr.clone()).collect();
            found.push((strain, Generated { clues, grade }));
        }
        let is_good = found.last().is_some_and(|&(strain, _)| strain <= LITTLE_STRAIN);
        if is_good || found.len() == compared || (round >= STRICT_ROUNDS && !found.is_empty()) {
            break;
        }
        generator.unsettle(spare);
    }
    Ok(found.into_iter().min_by_key(|&(strain, _)| strain).map(|(_, best)| best))
}

impl Generator<'_> {
    fn techniques(&self) -> Option<Grade> {
        self.request.grade.filter(|&grade| grade <= Grade::Medium)
    }

    fn add(&mut self, expr: Expr, items: ItemSet) -> Result<()> {
        let read =
            self.techniques().map(|_| ReadClue::new(&expr, self.layout, &self.base.domain, self.budget));
        self.clues.push(DrawnClue { read: read.transpose()?.unwrap_or_default(), expr, items });
        Ok(())
    }

    /// Gives each variable in turn a random value that leaves a solution, and starts again from the puzzle's own clues.
    fn draw_solution(&mut self) -> Result<()> {
        let base = self.base;
        let values = self.base.domain.listed("generating")?;
        let placings = base
            .vars
            .iter()
            .flat_map(|var| values.iter().map(|&value| Expr::within(var.clone(), ValueSet::of([value]))));
        let mut solver = Solver::with_clues(
            &Expr::product([base.expr(), self.request.answer.clone()]),
            &placings.collect::<Vec<_>>(),
            &base.vars,
            &base.domain,
            self.budget,
        )?;
        let mut chosen = Vec::new();
        for var in 0..base.vars.len() {
            for value in self.random.shuffled(0..values.len()) {
                chosen.truncate(var);
                chosen.push(var * values.len() + value);
                solver.switch_on(&chosen);
                if solver.is_satisfiable(self.budget)? {
                    break;
                }
            }
        }
        self.solution = values
            .iter()
            .copied()
            .chain(chosen.iter().map(|placing| values[placing % values.len()]))
            .collect();
        self.clues.truncate(base.clues.len());
        Ok(())
    }

    /// Makes a solver for the solutions other than the intended one, in which each clue can be switched on.
    fn rivals(&self) -> Result<Solver> {
        let placed = self
            .layout
            .variables()
            .map(|var| Expr::same(&self.layout.items[var], &Operand::Value(self.solution[var])));
        let others = Expr::product([self.base.rules_expr(), Expr::product(placed).complement()]);
        let clues: Vec<Expr> = self.clues.iter().map(|drawn| drawn.expr.clone()).collect();
        Solver::with_clues(&others, &clues, &self.base.vars, &self.base.domain, self.budget)
    }

    /// Tells whether these clues finish the puzzle. What techniques finish has one solution, so the solver is asked
    /// only where there are none to try.
    fn finish(&self, clues: &[usize], rivals: &mut Option<Solver>) -> Result<bool> {
        if let Some(grade) = self.techniques() {
            let read: Vec<&ReadClue> = clues.iter().map(|&i| &self.clues[i].read).collect();
            return reason::is_solved_by(grade, self.layout, &read, self.budget);
        }
        let rivals = match rivals {
            Some(rivals) => rivals,
            None => rivals.insert(self.rivals()?),
        };
        rivals.switch_on(clues);
        Ok(!rivals.is_satisfiable(self.budget)?)
    }

    /// Adds clues until they finish the puzzle, and then takes away each that they can do without. Returns false if
    /// they never do. Where it `is_strict`, no clue says half of what another does.
    fn complete(&mut self, is_strict: bool) -> Result<bool> {
        let mut rivals = None;
        let mut lots = 0..MOST_LOTS;
        while !self.finish(&Vec::from_iter(0..self.clues.len()), &mut rivals)? {
            if lots.next().is_none() {
                return Ok(false);
            }
            for _ in 0..2 + self.base.vars.len() / 5 {
                let layout = self.layout;
                let solution = &self.solution;
                let kinds = self.request.kinds;
                let admits = |items: ItemSet| {
                    let repeats = |drawn: &DrawnClue| {
                        drawn.items == items || (is_strict && (drawn.items & items).count_ones() > 1)
                    };
                    !self.clues.iter().any(repeats)
                };
                if let Some((clue, items)) =
                    (Drawing { layout, solution, kinds, axes: &self.axes }).draw(admits, &mut self.random)
                {
                    self.add(clue, items)?;
                    rivals = None;
                }
            }
        }
        let mut kept = Vec::from_iter(0..self.clues.len());
        for tried in self.random.shuffled(self.base.clues.len()..self.clues.len()) {
            let without: Vec<usize> = kept.iter().copied().filter(|&i| i != tried).collect();
            if self.finish(&without, &mut rivals)? {
                kept = without;
            }
        }
        let mut places = 0..;
        self.clues.retain(|_| places.next().is_some_and(|place| kept.contains(&place)));
        Ok(true)
    }

    /// Finds a clue that only makes the puzzle easier: without it, the solution is still the only one.
    fn spare(&self, first: usize) -> Result<Option<usize>> {
        let mut rivals = self.rivals()?;
        for tried in (first..self.clues.len()).rev() {
            rivals.switch_on(&(0..self.clues.len()).filter(|&i| i != tried).collect::<Vec<_>>());
            if !rivals.is_satisfiable(self.budget)? {
                return Ok(Some(tried));
            }
        }
        Ok(None)
    }

    /// Returns the grade of the present clues and the strain of their walkthrough, if the request accepts them. A
    /// fiendish puzzle is meant to be a strain, so it has none.
    fn assess(&self) -> Result<Option<(Grade, usize)>> {
        let puzzle = Puzzle {
            clues: self.clues.iter().map(|drawn| drawn.expr.clone()).collect(),
            ..self.base.clone()
        };
        let possible: Vec<ValueSet> =
            self.layout.variables().map(|var| ValueSet::of([self.solution[var]])).collect();
        let Grading { grade, guesses, .. } = reason::grade(&puzzle, &possible, self.budget)?;
        if self.request.grade.is_some_and(|wanted| wanted != grade) || (guesses && !self.request.may_guess) {
            return Ok(None);
        }
        if grade == Grade::Fiendish && self.request.may_guess {
            return Ok(Some((grade, 0)));
        }
        let steps = reason::explain(&puzzle, &possible, Inquiry::default(), self.budget)?.steps;
        let is_allowed = self.request.may_guess || !steps.iter().any(Step::supposes);
        Ok(is_allowed.then(|| (grade, steps.iter().map(Step::strain).sum())))
    }

    /// Drops the spare clue, or else two at random.
    fn unsettle(&mut self, spare: Option<usize>) {
        let own = self.base.clues.len();
        match spare.filter(|&spare| spare >= own) {
            Some(spare) => drop(self.clues.remove(spare)),
            None => {
                for _ in 0..2.min(self.clues.len() - own) {
                    self.clues.remove(own + self.random.below(self.clues.len() - own));
                }
            }
        }
    }
}
