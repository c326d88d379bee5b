//! What follows from what: the one question behind spare clues and guesses.

use super::Puzzle;
use crate::algebra::{Connective, Expr, Node, Result};
use crate::budget::Budget;
use crate::solve::{Solver, clash};

/// A compiled solver, in which each clue can be switched on or denied.
pub struct ImplicationSolver {
    solver: Solver,
    clues: usize,
}

impl ImplicationSolver {
    pub fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Self> {
        let switches: Vec<Expr> =
            puzzle.clues.iter().cloned().chain(puzzle.clues.iter().map(denial)).collect();
        let solver =
            Solver::with_clues(&puzzle.rules_expr(), &switches, &puzzle.vars, &puzzle.domain, budget)?;
        Ok(Self { solver, clues: puzzle.clues.len() })
    }

    /// Tells whether the rules and the `given` clues imply the clue.
    pub fn implies(&mut self, given: &[usize], clue: usize, budget: &Budget) -> Result<bool> {
        budget.spend(1 + given.len())?;
        self.solver.switch_on(&[given, &[self.clues + clue]].concat());
        Ok(!self.solver.is_satisfiable(budget)?)
    }
}

fn denial(expr: &Expr) -> Expr {
    Expr::new(Node::Logic(Connective::Not, vec![expr.clone()]))
}

/// The solutions of a puzzle in which a guess holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Entailment {
    Always,
    Sometimes,
    Never,
    NoSolution,
}

impl Puzzle {
    pub fn verdict(&self, guess: &Expr, budget: &Budget) -> Result<Entailment> {
        let cases = [guess.clone(), denial(guess)];
        let mut solver = Solver::with_clues(&self.expr(), &cases, &self.vars, &self.domain, budget)?;
        let mut occurs = |case| {
            solver.switch_on(&[case]);
            solver.is_satisfiable(budget)
        };
        Ok(match (occurs(0)?, occurs(1)?) {
            (true, false) => Entailment::Always,
            (true, true) => Entailment::Sometimes,
            (false, true) => Entailment::Never,
            (false, false) => Entailment::NoSolution,
        })
    }

    /// Returns a minimal set of other clues that imply this one, unless all of them together do not.
    pub fn reason_for(&self, clue: usize, budget: &Budget) -> Result<Option<Vec<usize>>> {
        let others: Vec<usize> = (0..self.clues.len()).filter(|&other| other != clue).collect();
        if !ImplicationSolver::new(self, budget)?.implies(&others, clue, budget)? {
            return Ok(None);
        }
        let optional: Vec<Expr> = others.iter().map(|&other| self.clues[other].clone()).collect();
        let needed =
            clash(&[self.rules_expr(), denial(&self.clues[clue])], &optional, &self.domain, budget)?.factors;
        Ok(Some(needed.into_iter().map(|at| others[at]).collect()))
    }
}
