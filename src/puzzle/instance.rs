use num_bigint::BigInt;

use crate::algebra::{Domain, Expr, Node, Operand, Result, Var};
use crate::budget::Budget;
use crate::count::count;

/// A puzzle has variables, the rules that make groups of them differ, and clues.
#[derive(Clone)]
pub struct Puzzle {
    /// The variables, sorted.
    pub vars: Vec<Var>,
    pub domain: Domain,
    /// Each rule is k variables that all differ.
    pub rules: Vec<Vec<Var>>,
    pub clues: Vec<Expr>,
}

impl Puzzle {
    pub fn rules_expr(&self) -> Expr {
        let distinct =
            |rule: &Vec<Var>| Expr::new(Node::Distinct(rule.iter().cloned().map(Operand::Var).collect()));
        Expr::product(self.rules.iter().map(distinct))
    }

    pub fn count(&self, budget: &Budget) -> Result<BigInt> {
        let solutions = count(&self.expr(), &self.vars, &self.domain, budget)?;
        solutions.as_poly().unwrap_or_default().number("counting solutions")
    }

    pub fn expr(&self) -> Expr {
        Expr::product(self.rules_expr().factors().iter().chain(&self.clues).cloned())
    }
}
