//! What follows from what: the one question behind spare clues and guesses.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Puzzle;
use crate::algebra::{Connective, Expr, Node, Result, Var};
use crate::budget::Budget;
use crate::solve::{Solver, clash};

/// With more clues than this beside one, the same few seldom come up again.
const MOST_NEAR: usize = 8;

/// A compiled solver, in which each clue can be switched on or denied.
pub struct ImplicationSolver {
    solver: Solver,
    /// For each clue, this holds the others that share a variable with it, if they are few.
    near: Vec<Vec<usize>>,
    /// This tells for a clue and some of those, whether they imply it.
    known: FxHashMap<(usize, Vec<usize>), bool>,
}

impl ImplicationSolver {
    pub fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Self> {
        let switches: Vec<Expr> =
            puzzle.clues.iter().cloned().chain(puzzle.clues.iter().map(denial)).collect();
        let solver =
            Solver::with_clues(&puzzle.rules_expr(), &switches, &puzzle.vars, &puzzle.domain, budget)?;
        Ok(Self { solver, near: few_neighbours(&puzzle.clues), known: FxHashMap::default() })
    }

    pub fn near(&self, clue: usize) -> &[usize] {
        &self.near[clue]
    }

    /// Tells whether the rules and the `given` clues imply the clue.
    pub fn implies(&mut self, given: &[usize], clue: usize, budget: &Budget) -> Result<bool> {
        budget.spend(1 + given.len())?;
        let key = (clue, Vec::from_iter(self.near[clue].iter().copied().filter(|near| given.contains(near))));
        if !key.1.is_empty() {
            let is_implied = match self.known.get(&key) {
                Some(known) => *known,
                None => self.refutes_denial(&key.1, clue, budget)?,
            };
            self.known.insert(key, is_implied);
            if is_implied {
                return Ok(true);
            }
        }
        self.refutes_denial(given, clue, budget)
    }

    fn refutes_denial(&mut self, given: &[usize], clue: usize, budget: &Budget) -> Result<bool> {
        self.solver.switch_on(&[given, &[self.near.len() + clue]].concat());
        Ok(!self.solver.is_satisfiable(budget)?)
    }
}

/// Returns for each clue the others that share a variable with it, or none where those are many.
fn few_neighbours(clues: &[Expr]) -> Vec<Vec<usize>> {
    let scopes = Vec::from_iter(clues.iter().map(Expr::variables));
    let mut clues_of = FxHashMap::<&Var, Vec<usize>>::default();
    for (clue, scope) in scopes.iter().enumerate() {
        for var in scope {
            clues_of.entry(var).or_default().push(clue);
        }
    }
    let near = |(clue, scope): (usize, &Vec<Var>)| {
        let mut near =
            BTreeSet::from_iter(scope.iter().flat_map(|var| clues_of[var].iter().take(MOST_NEAR + 2)));
        near.remove(&clue);
        if near.len() <= MOST_NEAR { near.into_iter().copied().collect() } else { Vec::new() }
    };
    scopes.iter().enumerate().map(near).collect()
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
