//! Clauses, and gates whose outputs are functions of their inputs, so that they add no models.

use rustc_hash::FxHashMap;

use crate::algebra::{Limit, Result};
use crate::budget::Budget;

/// The number of a Boolean variable, or its negative for the negation, as in DIMACS.
pub type Literal = i32;
pub const TRUE: Literal = Literal::MAX;
pub const FALSE: Literal = -TRUE;

pub const LITERALS: Limit = Limit { most: 50_000_000, unit: "literals in a CNF file" };
/// Up to this many literals exclude one another pair by pair, with no further Boolean variables.
const MOST_PAIRED: usize = 20;

pub struct Circuit<'a> {
    pub variables: Literal,
    /// The literals of all clauses. Each clause ends in 0.
    pub clauses: Vec<Literal>,
    conjunctions: FxHashMap<Vec<Literal>, Literal>,
    budget: &'a Budget,
}

impl<'a> Circuit<'a> {
    pub fn new(variables: Literal, budget: &'a Budget) -> Self {
        Self { variables, clauses: Vec::new(), conjunctions: FxHashMap::default(), budget }
    }

    pub fn new_variable(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }

    pub fn clause(&mut self, literals: &[Literal]) -> Result<()> {
        self.budget.spend(1 + literals.len())?;
        if literals.iter().all(|&literal| literal == FALSE) {
            // Not every solver reads an empty clause.
            let variable = self.new_variable();
            self.clauses.extend([variable, 0, -variable, 0]);
        } else if !literals.contains(&TRUE) {
            self.clauses.extend(literals.iter().filter(|&&literal| literal != FALSE).chain(&[0]));
        }
        LITERALS.check(self.clauses.len())
    }

    pub fn and(&mut self, inputs: &[Literal]) -> Result<Literal> {
        self.budget.spend(1 + inputs.len())?;
        let mut inputs: Vec<Literal> = inputs.iter().copied().filter(|&input| input != TRUE).collect();
        inputs.sort_unstable();
        inputs.dedup();
        match inputs[..] {
            [] => return Ok(TRUE),
            [only] | [only @ FALSE, ..] => return Ok(only),
            _ if let Some(&known) = self.conjunctions.get(&inputs) => return Ok(known),
            _ => {}
        }
        let output = self.new_variable();
        for &input in inputs.iter() {
            self.clause(&[-output, input])?;
        }
        self.clause(&[opposites(&inputs), vec![output]].concat())?;
        self.conjunctions.insert(inputs, output);
        Ok(output)
    }

    pub fn or(&mut self, inputs: &[Literal]) -> Result<Literal> {
        Ok(-self.and(&opposites(inputs))?)
    }

    pub fn xor(&mut self, a: Literal, b: Literal) -> Result<Literal> {
        let either = self.or(&[a, b])?;
        let both = self.and(&[a, b])?;
        self.and(&[either, -both])
    }

    /// Returns a literal that is true where two or more of the inputs hold.
    pub fn several(&mut self, inputs: &[Literal]) -> Result<Literal> {
        let mut earlier = FALSE;
        let mut seconds = Vec::new();
        for &input in inputs {
            seconds.push(self.and(&[earlier, input])?);
            earlier = self.or(&[earlier, input])?;
        }
        self.or(&seconds)
    }

    pub fn at_most_one(&mut self, inputs: &[Literal]) -> Result<()> {
        let inputs = Vec::from_iter(inputs.iter().copied().filter(|&input| input != FALSE));
        let mut earlier = FALSE;
        for (at, &input) in inputs.iter().enumerate() {
            if inputs.len() <= MOST_PAIRED {
                for &other in inputs[..at].iter() {
                    self.clause(&[-other, -input])?;
                }
            } else {
                self.clause(&[-earlier, -input])?;
                earlier = self.or(&[earlier, input])?;
            }
        }
        Ok(())
    }
}

fn opposites(literals: &[Literal]) -> Vec<Literal> {
    literals.iter().map(|literal| -literal).collect()
}
