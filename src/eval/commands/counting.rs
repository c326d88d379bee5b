//! `:count`, `:solve` and `:solutions`.

use std::sync::Arc;

use super::Invocation;
use crate::count::tally;
use crate::eval::Evaluation;
use crate::eval::error::{At, Result};
use crate::eval::solutions::HowMany;
use crate::outcome::Outcome;

const SOLUTIONS_LISTED: usize = 1000;

pub fn count(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    let problem = eval.posed(invocation)?;
    let found = tally(&problem.expr, &problem.over, &problem.domain, eval.budget).at(problem.span)?;
    let (count, sum) = (eval.summed(&problem, &found.solutions)?, eval.summed(&problem, &found.sum)?);
    let [solutions, sum] = [&count, &sum].map(|total| eval.printer().expr(&total.expr).at(problem.span));
    eval.say(Outcome::Count { solutions: solutions?, sum: sum? });
    eval.done.result = Some(Arc::new(count));
    Ok(())
}

pub fn solve(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    let problem = eval.posed(invocation)?;
    eval.show_solutions(HowMany::First, &problem)
}

pub fn solutions(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    let limit = eval.amount(invocation, "limit", 0)?.unwrap_or(SOLUTIONS_LISTED);
    let problem = eval.posed(invocation)?;
    eval.show_solutions(HowMany::UpTo(limit), &problem)
}
