//! `:count`, `:method`, `:solve` and `:solutions`.

use std::cmp::Reverse;

use super::solutions::HowMany;
use super::sums::summed;
use crate::budget::MethodUsed;
use crate::count::{sum, tally};
use crate::document::{Block, Outcome, Piece, Table, TableKind};
use crate::lang::{At, Evaluator, Invocation, Result};
use crate::sorting::Sort;

const SOLUTIONS_LISTED: usize = 1000;

pub fn count(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    let problem = eval.posed(invocation)?;
    let found = tally(&problem.expr, &problem.over, &problem.domain, eval.budget).at(problem.span)?;
    let count = summed(eval, &problem, &found.solutions)?;
    let solutions = eval.math(&count).at(problem.span)?;
    let sum = eval.math(&summed(eval, &problem, &found.sum)?).at(problem.span)?;
    eval.say(Outcome::Count { solutions, sum });
    eval.conclude(&count, problem.span)
}

pub fn method(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    if let Some(method) = invocation.word("without")? {
        eval.budget.leave_out(method);
    }
    let problem = eval.posed(invocation)?;
    // Of `Count(P, 3)` nothing is left to sum, so the methods that worked it out are the ones to show.
    if !problem.over.is_empty() {
        eval.budget.methods().clear();
    }
    let total = sum(&problem.expr, &problem.over, &problem.domain, eval.budget).at(problem.span)?;
    let mut used = std::mem::take(&mut *eval.budget.methods());
    used.sort_on(|part| (part.name, Reverse(part.variables)));
    let mut by_method: Vec<_> = used.chunk_by(|a, b| a.name == b.name).collect();
    by_method.sort_on(|parts| Reverse(parts[0].variables));
    let row = |parts: &&[MethodUsed]| {
        vec![parts[0].name.to_owned(), parts.len().to_string(), parts[0].variables.to_string()]
    };
    let header = ["method", "parts", "most variables"].map(String::from).to_vec();
    let how = match by_method.is_empty() {
        true => Block::text("The reductions alone finish this sum."),
        false => Block::Table(Table::new(TableKind::Figures, header, by_method.iter().map(row))),
    };
    eval.say(Outcome::Message(vec![
        how,
        Block::Prose(vec!["To see the sum, type  ".into(), Piece::Code("_".into())]),
    ]));
    eval.conclude(&summed(eval, &problem, &total)?, problem.span)
}

pub fn solve(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    let problem = eval.posed(invocation)?;
    eval.show_solutions(HowMany::First, &problem)
}

pub fn solutions(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    let limit = eval.amount(invocation, "limit", 0)?.unwrap_or(SOLUTIONS_LISTED);
    let problem = eval.posed(invocation)?;
    eval.show_solutions(HowMany::UpTo(limit), &problem)
}
