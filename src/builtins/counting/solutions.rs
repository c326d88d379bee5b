//! Finding solutions and saying what they are.

use std::ops::ControlFlow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::factors::Factors;
use crate::algebra::{self, Ekd, Expr, Limit, Operand, ValueSet, Var, unless_out_of_steps};
use crate::budget::Stop;
use crate::builtins::wording::{Cells, Phrasebook};
use crate::document::{Block, Ending, Legend, Math, Outcome, Piece, Solutions, Table, TableKind};
use crate::lang::{At, Call, Clue, Evaluator, Expression, Problem, Result, Value};
use crate::notation::{listing, quote_if_needed};
use crate::solve::Solver;
use crate::sorting::Sort;

/// A longer listing is shown in parts of this size as it is found.
const ROWS_IN_A_PART: usize = 1000;
/// What each of the extras of `:solve` may take once it has its verdict: the first solution in order, what is open,
/// and a minimal clash.
pub(super) const STEPS_FOR_AN_EXTRA: u64 = 150_000_000;

#[derive(Debug, Clone, Copy)]
pub enum HowMany {
    First,
    UpTo(usize),
}

/// `Solve` and `Iterate` as statements.
pub fn show(eval: &mut Evaluator, how_many: HowMany, call: &Call) -> Result<()> {
    let problem = eval.pose(&call[0], &call.arguments[1..])?;
    eval.show_solutions(how_many, &problem)
}

impl Evaluator<'_> {
    /// A clue goes by its name, or else by what it says.
    pub fn clue_name(&self, clue: &Clue) -> algebra::Result<String> {
        clue.name.as_ref().map_or_else(|| self.printer().expr(&clue.expr), |name| Ok(name.to_string()))
    }

    pub fn legend(
        &self,
        problem: &Problem,
        puzzle: &Factors,
        book: &Phrasebook,
        how_many: HowMany,
    ) -> Arc<Legend> {
        let mut unplaced: FxHashMap<&Var, usize> = problem.over.iter().zip(0..).collect();
        let mut columns = Vec::new();
        for (title, vars) in &puzzle.categories {
            if vars.iter().all(|var| unplaced.contains_key(var)) {
                columns.push((title.clone(), vars.iter().filter_map(|var| unplaced.remove(var)).collect()));
            }
        }
        let values = problem.domain.nameable();
        let ends = values.ranges().first().zip(values.ranges().last());
        let places =
            Cells::of(&problem.over).map(|_| problem.over.iter().map(Cells::indices).collect::<Vec<_>>());
        let label = |var: &Var| match book.home(&Operand::Var(var.clone())) {
            Some(_) => book.label(&Operand::Var(var.clone())),
            None => self.printer().plain_name(var),
        };
        Arc::new(Legend {
            variables: problem.over.iter().map(|var| self.printer().plain_name(var)).collect(),
            labels: problem.over.iter().map(label).collect(),
            value_names: ends
                .map(|(first, last)| self.scope.value_names(first.0, last.1))
                .unwrap_or_default(),
            tabular: matches!(how_many, HowMany::First) || columns.len() > 1 || places.is_some(),
            places,
            columns,
        })
    }

    pub fn show_solutions(&mut self, how_many: HowMany, problem: &Problem) -> Result<()> {
        let mut solver =
            Solver::new(&problem.expr, &problem.over, &problem.domain, self.budget).at(problem.span)?;
        let puzzle = self.factors(problem)?;
        let book = self.phrasebook(problem, &puzzle.categories)?;
        let legend = self.legend(problem, &puzzle, &book, how_many);
        let mut found = Solutions {
            legend,
            rows: Vec::new(),
            shown_before: 0,
            ending: Ending::Complete,
            remarks: Vec::new(),
        };
        match how_many {
            HowMany::First => self.first_solution(problem, &puzzle, &book, &mut solver, &mut found),
            HowMany::UpTo(limit) => self.list_solutions(limit, &mut solver, &mut found),
        }
        .at(problem.span)?;
        if found.shown_before > 0 {
            let _ = self.world.stream(Outcome::Solutions(found));
        } else {
            self.conclude(&as_expression(problem, &found.rows).into(), problem.span)?;
            self.say(Outcome::Solutions(found));
        }
        Ok(())
    }

    fn first_solution(
        &self,
        problem: &Problem,
        puzzle: &Factors,
        book: &Phrasebook,
        solver: &mut Solver,
        found: &mut Solutions,
    ) -> algebra::Result<()> {
        let Some((solution, is_unique)) = solver.any(self.budget)? else {
            return self.name_clash(puzzle, &problem.domain, book, found);
        };
        found.rows.push(solution);
        if is_unique {
            let mut remark = vec![Piece::Text("This is the only solution.".into())];
            if let (Some(name), true) = (problem.expression.name(), problem.domain == *self.scope.domain()) {
                remark.extend([
                    Piece::Text(" To see why:  ".into()),
                    Piece::Code(format!(":explain {}", quote_if_needed(name))),
                ]);
            }
            found.remarks.push(Block::Prose(remark));
            return Ok(());
        }
        found.ending = Ending::More;
        let extra = || self.budget.allowing(STEPS_FOR_AN_EXTRA);
        let lead = match unless_out_of_steps(solver.least(&extra()))?.flatten() {
            Some(first) => {
                found.rows = vec![first];
                "This is the first of several solutions."
            }
            None => "This is one of several solutions. Finding the first in order was cut short.",
        };
        found.remarks = match unless_out_of_steps(solver.possible(&extra()))? {
            Some(possible) => self.standing(lead, book, &problem.over, &possible),
            None => vec![Block::text(format!("{lead} Working out what they all share was cut short."))],
        };
        Ok(())
    }

    /// What is settled and what is open, given the values that each variable can take.
    pub fn standing(&self, lead: &str, book: &Phrasebook, vars: &[Var], possible: &[ValueSet]) -> Vec<Block> {
        let (mut settled, mut open) = (Vec::new(), Vec::new());
        for (var, values) in vars.iter().zip(possible) {
            let (item, shown) =
                (Operand::Var(var.clone()), Math::List(self.printer().members(values)).text());
            let name =
                if book.home(&item).is_some() { book.mention(&item) } else { self.printer().plain_name(var) };
            match values.ints().next().filter(|_| values.is_single()) {
                Some(value) if book.is_worded() => {
                    settled.push(book.facts(&[(item, Operand::Value(value), true)]))
                }
                Some(_) => settled.push(format!("{name} is {shown}")),
                None => open.push(vec![name, shown]),
            }
        }
        let summary = match settled.is_empty() {
            true => format!("{lead} Nothing is settled."),
            false => format!("{lead} In all of them, {}.", listing(&settled)),
        };
        let header = vec!["still open".into(), "can be".into()];
        vec![Block::text(summary), Block::Table(Table::new(TableKind::List, header, open))]
    }

    /// A row for each clue: its name, and what it says. Under a sentence goes the formula, in case the two differ.
    pub fn clue_table<'c>(
        &self,
        book: &Phrasebook,
        clues: impl Iterator<Item = &'c Clue>,
    ) -> algebra::Result<Table> {
        let mut rows = Vec::new();
        for clue in clues {
            let sentence =
                (clue.description.is_some() || book.is_worded()).then(|| book.said(clue)).flatten();
            let formula = clue.name.as_ref().map(|_| book.formula(&clue.expr)).transpose()?;
            let mut says = sentence.into_iter().chain(formula);
            rows.push(vec![self.clue_name(clue)?, says.next().unwrap_or_default()]);
            rows.extend(says.map(|formula| vec![String::new(), formula]));
        }
        Ok(Table::new(TableKind::List, Vec::new(), rows))
    }

    fn list_solutions(
        &mut self,
        limit: usize,
        solver: &mut Solver,
        found: &mut Solutions,
    ) -> algebra::Result<()> {
        let mut is_heard = true;
        let searched = solver.each(self.budget, |solution| {
            if found.shown_before + found.rows.len() == limit {
                return ControlFlow::Break(());
            }
            if found.rows.len() == ROWS_IN_A_PART {
                let rows = std::mem::take(&mut found.rows);
                is_heard = self
                    .world
                    .stream(Outcome::Solutions(Solutions {
                        rows,
                        ending: Ending::Continues,
                        ..found.clone()
                    }))
                    .is_continue();
                found.shown_before += ROWS_IN_A_PART;
            }
            found.rows.push(solution.to_vec());
            if is_heard { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let is_complete = searched.as_ref().is_ok_and(|&to_the_end| to_the_end);
        found.ending = if is_complete { Ending::Complete } else { Ending::More };
        if searched.is_err() && found.shown_before > 0 {
            let _ = self.world.stream(Outcome::Solutions(found.clone()));
        }
        searched?;
        found.remarks.push(Block::text(match (found.shown_before + found.rows.len(), is_complete) {
            (0, true) => "There is no solution.".into(),
            (1, true) => "This is the only solution.".into(),
            (n, true) => format!("There are {n} solutions in all."),
            (n, false) => {
                format!("There are more solutions. To see further, add  limit = {}", n.max(1) * 10)
            }
        }));
        if is_heard { Ok(()) } else { Err(Stop::Interrupted.into()) }
    }
}

/// Runs `Solve` or `Iterate` inside an expression.
pub fn as_value(eval: &mut Evaluator, how_many: HowMany, call: &Call) -> Result<Value> {
    let span = call.span;
    let problem = eval.pose(&call[0], &call.arguments[1..])?;
    let mut solver = Solver::new(&problem.expr, &problem.over, &problem.domain, eval.budget).at(span)?;
    let mut rows = Vec::new();
    if let HowMany::First = how_many {
        rows.extend(solver.first(eval.budget).at(span)?.map(|(solution, _)| solution));
    } else {
        let fits = |rows: &Vec<_>| Limit::PARTS.check(rows.len() * (1 + problem.over.len()));
        let collect = |solution: &[i64]| {
            rows.push(solution.to_vec());
            if fits(&rows).is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        solver.each(eval.budget, collect).and(fits(&rows)).at(span)?;
    }
    Ok(as_expression(&problem, &rows).into())
}

/// The expression that is 1 at these solutions and 0 elsewhere.
pub fn as_expression(problem: &Problem, rows: &[Vec<i64>]) -> Expression {
    let pinned = |row: &Vec<i64>| {
        let mut by_value: Vec<(i64, &Var)> = row.iter().copied().zip(&problem.over).collect();
        by_value.sort_on(|(value, _)| *value);
        let delta = |same: &[(i64, &Var)]| {
            Ekd::new(same.iter().map(|(_, var)| (*var).clone()), Some(ValueSet::of([same[0].0])))
        };
        Expr::product(by_value.chunk_by(|a, b| a.0 == b.0).map(delta).map(Expr::delta))
    };
    Expression::result(Expr::sum(rows.iter().map(pinned)), problem.over.clone())
}
