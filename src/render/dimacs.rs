//! DIMACS CNF, for SAT solvers and model counters.

use std::fmt::Write;

use super::typeset::legible;
use crate::budget::{Budget, Stop};

pub struct Clauses {
    /// The first flags pair each of these with each value in turn.
    pub variables: Vec<String>,
    pub values: Vec<String>,
    pub flags: usize,
    /// Each clause ends in 0.
    pub literals: Vec<i32>,
}

pub fn dimacs(clauses: &Clauses, budget: &Budget) -> Result<String, Stop> {
    let one_line = |name: &String| legible(name).collect::<String>().replace('\n', " ");
    let values: Vec<String> = clauses.values.iter().map(one_line).collect();
    let mut text =
        String::from("c One model for each solution. Flags not named here follow from those that are.\n");
    for (row, variable) in clauses.variables.iter().map(one_line).enumerate() {
        for (value, flag) in values.iter().zip(row * values.len() + 1..) {
            budget.spend(variable.len() + value.len())?;
            let _ = writeln!(text, "c {flag} {variable} = {value}");
        }
    }
    let count = clauses.literals.iter().filter(|&&literal| literal == 0).count();
    let _ = writeln!(text, "p cnf {} {count}", clauses.flags);
    for &literal in &clauses.literals {
        budget.tick()?;
        let _ = write!(text, "{literal}{}", if literal == 0 { '\n' } else { ' ' });
    }
    Ok(text)
}
