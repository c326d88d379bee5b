//! A puzzle as data for a file: a sheet to print, or clauses for another solver.

use rustc_hash::FxHashSet;

use crate::algebra::{self, Limit, Var};
use crate::budget::Budget;
use crate::builtins::counting::{Factors, HowMany};
use crate::document::{Block, Group, Naming, Piece, Sheet};
use crate::lang::{At, Evaluation, Library, Name, Nowhere, Problem, Result, State, Warning};
use crate::puzzle::cnf;
use crate::render::Clauses;
use crate::solve::Solver;
use crate::syntax::{Form, Source, Span, Syntax};

const PRINTED: Limit = Limit { most: 100_000, unit: "pairs of a variable and a value in a printed puzzle" };

/// The sheet of a name that is a product of rules and clues, without its answer.
pub fn blank_sheet(library: &'static Library, name: &Name, state: &State, budget: &Budget) -> Option<Sheet> {
    let (source, mut world) = (Source::default(), Nowhere);
    let mut eval = Evaluation::new(library, state, &source, Span::default(), budget, &mut world);
    let problem =
        eval.problem(&Syntax { form: Form::Name(name.clone()), span: Span::default() }, &[]).ok()?;
    eval.sheet(&problem, false).ok().filter(|sheet| !sheet.categories.is_empty() && !sheet.clues.is_empty())
}

impl Evaluation<'_> {
    pub fn clauses(&self, problem: &Problem) -> algebra::Result<Clauses> {
        let vars = [&problem.over[..], &problem.left_out].concat();
        let cnf = cnf(&problem.expr, &vars, &problem.domain, self.budget)?;
        let values = self.value_labels(problem, "a CNF file")?;
        Ok(Clauses {
            variables: self.group("", &vars).items,
            values,
            flags: cnf.variables,
            literals: cnf.clauses,
        })
    }

    pub fn sheet(&mut self, problem: &Problem, with_answer: bool) -> Result<Sheet> {
        let values = self.value_labels(problem, "printing a puzzle").at(problem.span)?;
        PRINTED.check(values.len().saturating_mul(problem.over.len())).at(problem.span)?;
        let factors = self.factors(problem)?;
        let (mut placed, mut categories, mut overlapping) = (FxHashSet::default(), Vec::new(), Vec::new());
        for (title, vars) in &factors.categories {
            if vars.iter().any(|var| placed.contains(var)) {
                overlapping.push(self.group(title, vars));
            } else {
                placed.extend(vars);
                categories.push(self.group(title, vars));
            }
        }
        let loose: Vec<Var> = problem.over.iter().filter(|var| !placed.contains(var)).cloned().collect();
        let clues = factors.clues.iter().map(|clue| match &clue.description {
            Some(description) => Ok(Piece::Text(description.to_string())),
            None => self.printer().math(&clue.expr).map(Piece::Math),
        });
        let name = problem.formula.as_name();
        Ok(Sheet {
            title: name.map_or("Puzzle".into(), ToString::to_string),
            description: name.and_then(|name| Some(self.scope.get(name)?.description.as_ref()?.to_string())),
            values: Group { title: String::new(), items: values },
            categories,
            overlapping,
            loose: self.group("", &loose),
            clues: clues.collect::<algebra::Result<_>>().at(problem.span)?,
            clue_names: factors.clues.iter().map(|clue| clue.name.as_deref().map(Into::into)).collect(),
            answer: if with_answer { self.answer(problem, &factors).at(problem.span)? } else { Vec::new() },
        })
    }

    fn answer(&mut self, problem: &Problem, factors: &Factors) -> algebra::Result<Vec<Block>> {
        let mut solver = Solver::new(&problem.expr, &problem.over, &problem.domain, self.budget)?;
        let Some((solution, is_unique)) = solver.first(self.budget)? else {
            self.warn(Warning::NotOneSolution("no solution"), problem.span);
            return Ok(vec![Block::text("There is no solution.")]);
        };
        let mut blocks =
            vec![Block::Table(self.legend(problem, factors, HowMany::First).by_value(&solution))];
        if !is_unique {
            self.warn(Warning::NotOneSolution("several solutions"), problem.span);
            blocks.push(Block::text("This is one of several solutions."));
        }
        Ok(blocks)
    }

    fn group(&self, title: &str, vars: &[Var]) -> Group {
        Group { title: title.into(), items: vars.iter().map(|var| self.printer().plain_name(var)).collect() }
    }

    fn value_labels(&self, problem: &Problem, purpose: &'static str) -> algebra::Result<Vec<String>> {
        let label = |value: i64| self.scope.value(value).map_or(value.to_string(), Into::into);
        Ok(problem.domain.listed(purpose)?.into_iter().map(label).collect())
    }
}
