//! Search with clause learning, for the questions on which backtracking meets the same dead end again and again.

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use crate::algebra::Result;
use crate::budget::Budget;
use crate::constraint::{Bits, Cnf, Literal};

/// What a choice and a conflict take, in the units of a backtracker's work.
const UNITS_FOR_A_CHOICE: u64 = 50;
const UNITS_FOR_A_CONFLICT: u64 = 2500;

/// The value of each variable, by its place in the scale.
pub type Witness = Vec<usize>;

/// A meter counts the solver's work, and is asked before each choice whether to go on.
#[derive(Default)]
struct Meter {
    budget: Option<Budget>,
    left: Cell<u64>,
}

impl Meter {
    fn spend(&self, work: u64) {
        let goes_on = self.budget.as_ref().is_some_and(|budget| budget.spend(work as usize).is_ok());
        self.left.set(if goes_on { self.left.get().saturating_sub(work) } else { 0 });
    }
}

impl Callbacks for Meter {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.spend(UNITS_FOR_A_CONFLICT);
    }

    fn stop(&self) -> bool {
        self.spend(UNITS_FOR_A_CHOICE);
        self.left.get() == 0
    }
}

/// A clause-learning solver. It keeps what it has learnt from one question to the next.
pub struct Learner {
    solver: Solver<Meter>,
    values: usize,
    switches: Vec<Literal>,
}

impl Learner {
    pub fn new(cnf: Cnf, values: usize, budget: &Budget) -> Result<Self> {
        // It is mostly asked to refute, which wants long runs.
        let options = SolverOpts { luby_restart: false, restart_inc: 1.5, ..SolverOpts::default() };
        let solver = Solver::new(options, Meter::default());
        let mut learner = Self { solver, values, switches: cnf.switches };
        learner.literal(cnf.variables.max(1) as Literal);
        for clause in cnf.clauses.split(|&literal| literal == 0).filter(|clause| !clause.is_empty()) {
            budget.spend(clause.len())?;
            learner.add(clause.iter().copied());
        }
        Ok(learner)
    }

    fn literal(&mut self, literal: Literal) -> Lit {
        Lit::new(self.solver.var_of_int(literal.unsigned_abs() - 1), literal > 0)
    }

    fn add(&mut self, clause: impl Iterator<Item = Literal>) {
        let mut clause = clause.map(|literal| self.literal(literal)).collect();
        self.solver.add_clause_reuse(&mut clause);
    }

    fn takes(&self, var: usize, value: usize) -> Literal {
        (var * self.values + value + 1) as Literal
    }

    /// Returns a solution within the domains, in which those clues hold, other than the `unwanted` one. Returns `None`
    /// if that takes more than `most_work`.
    pub fn find<B: Bits>(
        &mut self,
        domains: &[B],
        clues: &[usize],
        unwanted: Option<&Witness>,
        most_work: u64,
        budget: &Budget,
    ) -> Result<Option<Option<Witness>>> {
        let mut assumed: Vec<Literal> =
            clues.iter().filter_map(|&clue| self.switches.get(clue).copied()).collect();
        for (var, domain) in domains.iter().enumerate() {
            match domain.is_single() {
                true => assumed.push(self.takes(var, domain.lowest())),
                false => assumed.extend(
                    (0..self.values)
                        .filter(|&value| !domain.contains(value))
                        .map(|value| -self.takes(var, value)),
                ),
            }
        }
        if let Some(unwanted) = unwanted {
            let on = self.solver.num_vars() as Literal + 1;
            let differs: Vec<Literal> =
                unwanted.iter().enumerate().map(|(var, &value)| -self.takes(var, value)).collect();
            self.add(differs.into_iter().chain([-on]));
            assumed.push(on);
        }
        let assumed: Vec<Lit> = assumed.into_iter().map(|literal| self.literal(literal)).collect();
        let meter = self.solver.cb_mut();
        meter.budget = Some(budget.allowing(u64::MAX));
        meter.left.set(most_work);
        let verdict = self.solver.solve_limited(&assumed);
        budget.spend(usize::try_from(most_work - self.solver.cb().left.get()).unwrap_or(usize::MAX))?;
        budget.check()?;
        let model = self.solver.get_model();
        let value = |var: usize| {
            model[var * self.values..][..self.values].iter().position(|&truth| truth == lbool::TRUE)
        };
        Ok((verdict != lbool::UNDEF)
            .then(|| (verdict == lbool::TRUE).then(|| (0..domains.len()).filter_map(value).collect())))
    }
}

#[cfg(test)]
mod tests {
    use num_traits::Zero;

    use super::*;
    use crate::algebra::Domain;
    use crate::algebra::testing::{Coverage, assignments, expressions, for_cases, value, variables};
    use crate::constraint::conditions;

    #[test]
    fn it_finds_a_wanted_solution_just_where_there_is_one() {
        let domain = Domain::up_to(3);
        let vars = variables();
        let budget = Budget::unlimited();
        let verdicts = Coverage::default();
        let domains = proptest::collection::vec(1..8u64, vars.len());
        for_cases(120, (expressions(true), expressions(true), domains), |(rule, clue, domains)| {
            let [factors, optional] =
                [&rule, &clue].map(|expr| conditions(expr, &vars, &domain, &budget).unwrap());
            let cnf = Cnf::new(
                vars.len(),
                vec![1, 2, 3],
                &|var, value| domains[var].contains(value),
                &factors,
                &[optional],
                &budget,
            )
            .unwrap();
            let mut learner = Learner::new(cnf, 3, &budget).unwrap();
            for clues in [&[0][..], &[]] {
                let holds = |at: &&_| {
                    [&rule, &clue][..=clues.len()].iter().all(|expr| !value(expr, at, &domain).is_zero())
                };
                let all = assignments(&vars, &domain);
                let solutions = all
                    .iter()
                    .filter(holds)
                    .map(|at| Witness::from_iter(vars.iter().map(|var| at[var] as usize - 1)));
                let mut left =
                    Vec::from_iter(solutions.filter(|row| {
                        row.iter().zip(&domains).all(|(&value, domain)| domain.contains(value))
                    }));
                let mut unwanted = None;
                for _ in 0..2 {
                    let found =
                        learner.find(&domains, clues, unwanted.as_ref(), u64::MAX, &budget).unwrap().unwrap();
                    assert!(found.as_ref().map_or(left.is_empty(), |found| left.contains(found)));
                    verdicts.record(if found.is_some() { "some" } else { "none" });
                    left.retain(|row| Some(row) != found.as_ref());
                    unwanted = found.or(unwanted);
                    if unwanted.is_none() {
                        break;
                    }
                }
            }
        });
        verdicts.assert_at_least(40, &["some", "none"]);
    }
}
