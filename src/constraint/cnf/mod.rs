//! An expression as clauses with one model for each solution.
//!
//! This is the direct encoding: there is a Boolean variable for each variable and value. Every auxiliary one is
//! a function of those.

mod circuit;
mod number;

use std::cmp::Ordering;

use num_bigint::BigInt;

use super::factor::{Atom, Factor};
use super::model::conditions;
use super::total::{Addend, Total};
use crate::algebra::{Domain, Expr, Result, Sign, Var};
use crate::budget::Budget;
pub use circuit::Literal;
use circuit::{Circuit, FALSE, LITERALS, TRUE};
use number::BinaryNumber;

/// A factor in conjunctive normal form. Its first Boolean variables say that the first variable has each of
/// the values, and so on for the others.
pub struct Cnf {
    pub variables: usize,
    /// Each clause ends in 0.
    pub clauses: Vec<Literal>,
    /// For each optional clue, this holds a Boolean variable that makes it hold.
    pub switches: Vec<Literal>,
}

/// Encodes the expression. `vars` are all of the expression's variables, and perhaps more.
pub fn cnf(expr: &Expr, vars: &[Var], domain: &Domain, budget: &Budget) -> Result<Cnf> {
    let values = domain.listed("a CNF file")?;
    Cnf::new(vars.len(), values, &|_, _| true, &conditions(expr, vars, domain, budget)?, &[], budget)
}

impl Cnf {
    /// Encodes a problem. The `factors` always hold. Each of the `clues` is a product too. No clause but its own denial
    /// speaks of a value for which `is_open(var, place)` is false.
    pub fn new(
        vars: usize,
        values: Vec<i64>,
        is_open: &dyn Fn(usize, usize) -> bool,
        factors: &[Factor],
        clues: &[Vec<Factor>],
        budget: &Budget,
    ) -> Result<Self> {
        let variables = vars.saturating_mul(values.len());
        LITERALS.check(variables)?;
        let mut encoder = Encoder { circuit: Circuit::new(variables as Literal, budget), values, is_open };
        for var in 0..vars {
            for place in (0..encoder.values.len()).filter(|&place| !is_open(var, place)) {
                encoder.circuit.clause(&[-encoder.numbered(var, place)])?;
            }
            encoder.exactly_one(&encoder.literals_of(var))?;
        }
        for factor in factors.iter() {
            encoder.require(factor)?;
        }
        let switches = clues.iter().map(|clue| encoder.switch(clue)).collect::<Result<_>>()?;
        Ok(Self { variables: encoder.circuit.variables as usize, clauses: encoder.circuit.clauses, switches })
    }
}

struct Encoder<'a> {
    circuit: Circuit<'a>,
    values: Vec<i64>,
    is_open: &'a dyn Fn(usize, usize) -> bool,
}

impl Encoder<'_> {
    fn numbered(&self, var: usize, place: usize) -> Literal {
        (var * self.values.len() + place + 1) as Literal
    }

    fn takes(&self, var: usize, place: usize) -> Literal {
        if (self.is_open)(var, place) { self.numbered(var, place) } else { FALSE }
    }

    fn literals_of(&self, var: usize) -> Vec<Literal> {
        (0..self.values.len()).map(|place| self.takes(var, place)).collect()
    }

    fn takers(&self, vars: &[usize], place: usize) -> Vec<Literal> {
        vars.iter().map(|&var| self.takes(var, place)).collect()
    }

    fn exactly_one(&mut self, literals: &[Literal]) -> Result<()> {
        self.circuit.clause(literals)?;
        self.circuit.at_most_one(literals)
    }

    /// Adds clauses that make the factor hold, which needs no literal for the factor as a whole.
    fn require(&mut self, factor: &Factor) -> Result<()> {
        match factor {
            Factor::Atom(Atom::Distinct(vars)) => {
                for place in 0..self.values.len() {
                    let takers = self.takers(vars, place);
                    // That a rule uses every value is implied, but solvers are slow to see it.
                    if vars.len() >= self.values.len() {
                        self.circuit.clause(&takers)?;
                    }
                    self.circuit.at_most_one(&takers)?;
                }
                Ok(())
            }
            Factor::Atom(atom) => {
                for (case, holds) in self.cases(atom)? {
                    self.circuit.clause(&[-case, holds])?;
                }
                Ok(())
            }
            Factor::Any(parts) => self.literals(parts).and_then(|parts| self.circuit.clause(&parts)),
            Factor::One(parts) => self.literals(parts).and_then(|parts| self.exactly_one(&parts)),
            _ => self.literal(factor).and_then(|holds| self.circuit.clause(&[holds])),
        }
    }

    fn switch(&mut self, clue: &[Factor]) -> Result<Literal> {
        let on = self.circuit.new_variable();
        for factor in clue {
            if let Some(&[a, b]) = factor.as_distinct() {
                for place in 0..self.values.len() {
                    self.circuit.clause(&[-on, -self.takes(a, place), -self.takes(b, place)])?;
                }
            } else {
                self.literal(factor).and_then(|holds| self.circuit.clause(&[-on, holds]))?;
            }
        }
        Ok(on)
    }

    /// Returns cases of which exactly one occurs, each with whether the atom then holds.
    fn cases(&mut self, atom: &Atom) -> Result<Vec<(Literal, Literal)>> {
        let places = 0..self.values.len();
        let (var, holds): (usize, Vec<Literal>) = match *atom {
            Atom::Within(a, ref set) => {
                (a, self.values.iter().map(|&value| if set.contains(value) { TRUE } else { FALSE }).collect())
            }
            Atom::Same(a, b) => (a, self.literals_of(b)),
            Atom::Offset(a, b, by) => {
                let place = |value: &i64| self.values.binary_search(&value.checked_add(by)?).ok();
                (
                    a,
                    self.values
                        .iter()
                        .map(|value| place(value).map_or(FALSE, |at| self.takes(b, at)))
                        .collect(),
                )
            }
            Atom::Before(a, b) => {
                let mut reached = FALSE;
                let mut beyond = Vec::new();
                for place in places {
                    reached = self.circuit.or(&[reached, self.takes(b, place)])?;
                    beyond.push(-reached);
                }
                (a, beyond)
            }
            Atom::Distinct(ref vars) => {
                let shared = places.map(|place| self.circuit.several(&self.takers(vars, place)));
                let shared = shared.collect::<Result<Vec<_>>>()?;
                return Ok(vec![(TRUE, -self.circuit.or(&shared)?)]);
            }
            Atom::Compare(how, ref total) => {
                let total = self.total(total)?;
                let below = total.sign();
                let other = self.circuit.or(&total.bits)?;
                let orders = [
                    (Ordering::Less, below),
                    (Ordering::Equal, -other),
                    (Ordering::Greater, self.circuit.and(&[other, -below])?),
                ];
                let wanted: Vec<_> =
                    orders.iter().filter(|(order, _)| how.holds(*order)).map(|(_, is)| *is).collect();
                return Ok(vec![(TRUE, self.circuit.or(&wanted)?)]);
            }
        };
        Ok(self.literals_of(var).into_iter().zip(holds).collect())
    }

    fn literals(&mut self, factors: &[Factor]) -> Result<Vec<Literal>> {
        factors.iter().map(|factor| self.literal(factor)).collect()
    }

    /// Returns a literal that is true where the factor is not 0.
    fn literal(&mut self, factor: &Factor) -> Result<Literal> {
        match factor {
            Factor::Truth(truth) => Ok(if *truth { TRUE } else { FALSE }),
            Factor::Atom(atom) => {
                let cases =
                    self.cases(atom)?.into_iter().map(|(case, holds)| self.circuit.and(&[case, holds]));
                cases.collect::<Result<Vec<_>>>().and_then(|ways| self.circuit.or(&ways))
            }
            Factor::Not(inner) => Ok(-self.literal(inner)?),
            Factor::All(parts) => self.literals(parts).and_then(|parts| self.circuit.and(&parts)),
            Factor::Any(parts) => self.literals(parts).and_then(|parts| self.circuit.or(&parts)),
            Factor::One(parts) => {
                let parts = self.literals(parts)?;
                let both = [self.circuit.or(&parts)?, -self.circuit.several(&parts)?];
                self.circuit.and(&both)
            }
            Factor::NonZero(inner) => self.literal(inner),
            _ => self.number(factor).and_then(|number| self.circuit.or(&number.bits)),
        }
    }

    fn total(&mut self, total: &Total<Factor>) -> Result<BinaryNumber> {
        total.terms.iter().try_fold(
            BinaryNumber::constant(total.constant.clone())?,
            |sum, (coefficient, term)| {
                self.multiple(coefficient, term).and_then(|term| self.circuit.plus(&sum, &term))
            },
        )
    }

    fn multiple(&mut self, coefficient: &BigInt, term: &Addend<Factor>) -> Result<BinaryNumber> {
        let parts = term.parts().iter().map(|part| self.total(part)).collect::<Result<Vec<_>>>()?;
        let number = match term {
            Addend::Value(var) => {
                let multiples = self.values.iter().map(|&value| coefficient * value);
                let cases: Vec<_> = self.literals_of(*var).into_iter().zip(multiples).collect();
                return self.circuit.one_of(&cases);
            }
            Addend::Truth(condition) => BinaryNumber::truth(self.literal(condition)?),
            Addend::Product(_) => {
                parts[1..].iter().try_fold(parts[0].clone(), |all, part| self.circuit.times(&all, part))?
            }
            Addend::Power(_, exponent) => self.circuit.power(&parts[0], &(*exponent).into())?,
            Addend::Abs(_) => self.circuit.abs(&parts[0])?,
            Addend::Mod(_, modulus) => self.circuit.modulo(&parts[0], modulus)?,
        };
        self.circuit.times(&number, &BinaryNumber::constant(coefficient.clone())?)
    }

    fn number(&mut self, factor: &Factor) -> Result<BinaryNumber> {
        match factor {
            // The values are listed, so k has become a number.
            Factor::Number(poly) => BinaryNumber::constant(poly.truth_number()?),
            Factor::Sum(terms) => {
                terms.iter().try_fold(BinaryNumber::constant(0.into())?, |sum, (sign, term)| {
                    let mut term = self.number(term)?;
                    if *sign == Sign::Minus {
                        term = self.circuit.times(&term, &BinaryNumber::constant((-1).into())?)?;
                    }
                    self.circuit.plus(&sum, &term)
                })
            }
            Factor::Product(factors) => {
                factors.iter().try_fold(BinaryNumber::constant(1.into())?, |product, factor| {
                    self.number(factor).and_then(|factor| self.circuit.times(&product, &factor))
                })
            }
            Factor::Power(base, exponent) => {
                self.number(base).and_then(|base| self.circuit.power(&base, exponent))
            }
            _ => self.literal(factor).map(BinaryNumber::truth),
        }
    }
}

#[cfg(test)]
mod tests {
    use num_traits::Zero;
    use proptest::prelude::*;

    use super::*;
    use crate::algebra::testing::{
        assignments, expressions, for_cases, scales, seeded, value, variables, with_comparisons,
    };
    use crate::algebra::{Node, Operand, ValueSet};

    /// Sets the first Boolean variables, and follows unit clauses. They must contradict, or else settle every Boolean variable.
    fn extends(cnf: &Cnf, first: impl Iterator<Item = bool>) -> bool {
        let mut truth: Vec<Option<bool>> = first.map(Some).collect();
        truth.resize(cnf.variables, None);
        loop {
            let before = truth.clone();
            for clause in cnf.clauses.split(|&literal| literal == 0).filter(|clause| !clause.is_empty()) {
                let at = |literal: Literal| literal.unsigned_abs() as usize - 1;
                let mut alive = clause.iter().filter(|&&literal| truth[at(literal)] != Some(literal < 0));
                match (alive.next(), alive.next()) {
                    (None, _) => return false,
                    (Some(&only), None) => truth[at(only)] = Some(only > 0),
                    _ => {}
                }
            }
            if truth == before {
                assert!(!truth.contains(&None), "a variable is free");
                return true;
            }
        }
    }

    fn assert_one_model_for_each_solution(expr: &Expr, vars: &[Var], domain: &Domain) {
        let cnf = cnf(expr, vars, domain, &Budget::unlimited()).unwrap();
        let values = domain.listed("").unwrap();
        for at in &assignments(vars, domain) {
            let variables = vars.iter().flat_map(|var| values.iter().map(move |&value| at[var] == value));
            assert_eq!(extends(&cnf, variables), !value(expr, at, domain).is_zero(), "{expr:?} at {at:?}");
        }
    }

    proptest! {
        #![proptest_config(seeded(200))]
        #[test]
        fn models_are_solutions(expr in expressions(true), on_a_scale: bool) {
            let domain = if on_a_scale { Domain::Scale(ValueSet::of([-1, 1, 2])) } else { Domain::up_to(3) };
            assert_one_model_for_each_solution(&expr, &variables(), &domain);
        }
    }

    #[test]
    fn a_comparison_has_one_model_for_each_solution() {
        for_cases(80, (with_comparisons(), scales()), |(expr, domain)| {
            assert_one_model_for_each_solution(&expr, &expr.variables(), &domain);
        });
    }

    #[test]
    fn a_variable_takes_one_of_many_values() {
        let vars = &variables()[..2];
        let domain = Domain::up_to(12);
        let differ = Expr::new(Node::Distinct(vars.iter().cloned().map(Operand::Var).collect()));
        assert_one_model_for_each_solution(&differ, vars, &domain);
        let cnf = cnf(&Expr::one(), &vars[..1], &domain, &Budget::unlimited()).unwrap();
        for mask in 0..1u32 << 12 {
            assert_eq!(extends(&cnf, (0..12).map(|at| mask >> at & 1 == 1)), mask.count_ones() == 1);
        }
    }
}
