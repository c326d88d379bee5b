//! Makes a puzzle with one solution, no spare clue and a given grade.
//!
//! True clues are added until the grade's techniques finish the puzzle, and taken away while they still do.
//! If a clue is then spare, or the grade is wrong, a few clues are dropped and the round is run again.

mod clue;
mod random;
mod sentence;
mod themes;

pub use clue::ClueForm;
pub use random::Random;
pub use sentence::Phrasing;
pub use themes::{LARGEST_SIZE, MOST_CATEGORIES, Scenario};

use super::Puzzle;
use super::reason::{self, ClueTable, Grade, GridLayout};
use crate::algebra::{Expr, Operand, Result, ValueSet};
use crate::budget::Budget;
use crate::solve::Solver;

const ROUNDS: usize = 1500;
/// After this many rounds, the clues that the puzzle came with may be spare.
const ROUNDS_SPARING_NONE: usize = 150;
/// One solution may not allow the grade, so another is drawn after this many.
const ROUNDS_FOR_A_SOLUTION: usize = 60;

#[derive(Clone, Copy)]
pub struct PuzzleRequest {
    /// The grade that the puzzle must have, or `None` for any.
    pub grade: Option<Grade>,
    pub seed: u64,
    /// Whether "before" and "one more than" mean anything for these values.
    pub has_order: bool,
}

pub struct Generated {
    pub layout: GridLayout,
    pub clues: Vec<ClueForm>,
    pub grade: Grade,
}

struct DrawnClue {
    /// The clue's form, or `None` for a clue that the puzzle came with.
    clue: Option<ClueForm>,
    expr: Expr,
    /// The clue's tables. They are made only for the grades whose techniques must finish the puzzle.
    tables: Vec<ClueTable>,
}

struct Generator<'a> {
    base: &'a Puzzle,
    layout: &'a GridLayout,
    request: PuzzleRequest,
    random: Random,
    /// The value of each item.
    solution: Vec<i64>,
    /// The clues so far. The puzzle's own come first.
    clues: Vec<DrawnClue>,
    budget: &'a Budget,
}

/// Adds clues to a puzzle that has a solution. `None` where no puzzle of that grade turns up.
pub fn generate(base: &Puzzle, request: PuzzleRequest, budget: &Budget) -> Result<Option<Generated>> {
    let layout = GridLayout::new(base)?;
    let random = Random(request.seed);
    let mut generator =
        Generator { base, layout: &layout, request, random, solution: Vec::new(), clues: Vec::new(), budget };
    for expr in &base.clues {
        generator.add(None, expr.clone())?;
    }
    for round in 0..ROUNDS {
        budget.progress("trying sets of clues", round as u64, ROUNDS as u64);
        if round % ROUNDS_FOR_A_SOLUTION == 0 {
            generator.draw_solution()?;
        }
        generator.complete()?;
        let first_checked = if round < ROUNDS_SPARING_NONE { 0 } else { base.clues.len() };
        let spare = generator.spare(first_checked)?;
        if spare.is_none()
            && let Some(grade) = generator.grade()?
        {
            let clues = generator.clues.iter().filter_map(|drawn| drawn.clue).collect();
            return Ok(Some(Generated { layout, clues, grade }));
        }
        generator.unsettle(spare);
    }
    Ok(None)
}

impl Generator<'_> {
    fn techniques(&self) -> Option<Grade> {
        self.request.grade.filter(|&grade| grade <= Grade::Medium)
    }

    fn add(&mut self, clue: Option<ClueForm>, expr: Expr) -> Result<()> {
        let tables =
            self.techniques().map(|_| ClueTable::all_of(&expr, self.layout, &self.base.domain, self.budget));
        self.clues.push(DrawnClue { clue, tables: tables.transpose()?.unwrap_or_default(), expr });
        Ok(())
    }

    /// Gives each variable in turn a random value that leaves a solution, and starts again from the puzzle's own clues.
    fn draw_solution(&mut self) -> Result<()> {
        let (base, values) = (self.base, self.base.domain.listed("generating")?);
        let placings = base
            .vars
            .iter()
            .flat_map(|var| values.iter().map(|&value| Expr::within(var.clone(), ValueSet::of([value]))));
        let mut solver = Solver::with_clues(
            &base.expr(),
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

    /// A solver for the solutions other than the intended one, in which each clue can be switched on.
    fn rivals(&self) -> Result<Solver> {
        let placed = self
            .layout
            .variables()
            .map(|var| Expr::same(&self.layout.items[var], &Operand::Value(self.solution[var])));
        let others = Expr::product([self.base.rules_expr(), Expr::product(placed).complement()]);
        let clues: Vec<Expr> = self.clues.iter().map(|drawn| drawn.expr.clone()).collect();
        Solver::with_clues(&others, &clues, &self.base.vars, &self.base.domain, self.budget)
    }

    fn finish(&self, clues: &[usize], rivals: &mut Solver) -> Result<bool> {
        rivals.switch_on(clues);
        let tables = || {
            clues
                .iter()
                .flat_map(|&i| self.clues[i].tables.iter().map(move |table| (i, table)))
                .collect::<Vec<_>>()
        };
        let is_unique = !rivals.is_satisfiable(self.budget)?;
        self.techniques()
            .filter(|_| is_unique)
            .map_or(Ok(is_unique), |grade| reason::is_solved_by(grade, self.layout, &tables(), self.budget))
    }

    /// Adds clues until they finish the puzzle, and then takes away each that they can do without.
    fn complete(&mut self) -> Result<()> {
        let mut rivals = self.rivals()?;
        while !self.finish(&Vec::from_iter(0..self.clues.len()), &mut rivals)? {
            for _ in 0..2 + self.base.vars.len() / 5 {
                if let Some(clue) =
                    ClueForm::draw(self.layout, &self.solution, self.request.has_order, &mut self.random)
                {
                    self.add(Some(clue), clue.expr(self.layout))?;
                }
            }
            rivals = self.rivals()?;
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
        Ok(())
    }

    /// A clue that only makes the puzzle easier: without it, the solution is still the only one.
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

    /// The grade of the present clues, if the request accepts it.
    fn grade(&self) -> Result<Option<Grade>> {
        let puzzle = Puzzle {
            clues: self.clues.iter().map(|drawn| drawn.expr.clone()).collect(),
            ..self.base.clone()
        };
        let possible: Vec<ValueSet> =
            self.layout.variables().map(|var| ValueSet::of([self.solution[var]])).collect();
        let grade = reason::explain(&puzzle, &possible, &[], self.budget)?.grade;
        Ok(self.request.grade.is_none_or(|wanted| wanted == grade).then_some(grade))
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
