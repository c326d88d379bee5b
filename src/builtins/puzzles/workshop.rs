//! `:minimize`, `:suggest` and `:check`.

use std::collections::BTreeSet;

use num_traits::ToPrimitive;

use crate::algebra::{self, Expr};
use crate::builtins::counting::Factors;
use crate::document::{Block, Minimization, Outcome, Spare, Suggestion, Suggestions};
use crate::lang::{At, Clue, ErrorKind, Evaluator, Invocation, Problem, Result};
use crate::notation::excerpt;
use crate::puzzle::{self, Entailment, Puzzle};
use crate::solve::Solver;
use crate::syntax::{Form, Syntax};

pub fn minimize(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    let problem = eval.posed(invocation)?;
    problem.domain.listed("minimizing").at(problem.span)?;
    let factors = eval.factors(&problem)?;
    if let Some(written) = invocation.option("why") {
        return why(eval, &problem, &factors, written);
    }
    let keep = invocation
        .option("keep")
        .map(|written| chosen(eval, &factors, written))
        .transpose()?
        .unwrap_or_default();
    // The search may use up the time, so all that needs the budget comes before it.
    let names = factors.clues.iter().map(|clue| eval.clue_name(clue));
    let names = names.collect::<algebra::Result<Vec<_>>>().at(problem.span)?;
    let found = puzzle::minimize(&factors.puzzle(&problem), &keep, eval.budget).at(problem.span)?;
    let name = |clue: &usize| names[*clue].clone();
    let spare = |clue: &usize| Spare {
        name: name(clue),
        is_greedy: found.greedy.binary_search(clue).is_ok(),
        in_largest: found.largest.iter().map(|set| set.binary_search(clue).is_ok()).collect(),
    };
    eval.say(Outcome::Minimization(Minimization {
        clues: names.len(),
        redundant: found.redundant.iter().map(spare).collect(),
        sets: found.largest.len(),
        has_more: found.has_more,
        proved: found.proved,
        needed: found
            .needed
            .iter()
            .map(|(clue, left)| (name(clue), left.as_ref().map(ToString::to_string)))
            .collect(),
        kept: keep.iter().map(name).collect(),
        untried: found.untried.iter().map(name).collect(),
        solutions: found.solutions.as_ref().map(ToString::to_string),
    }));
    Ok(())
}

/// The numbers of the clues that are meant by a name, a group's name, a factor, or a list of those.
fn chosen(eval: &mut Evaluator, factors: &Factors, written: &Syntax) -> Result<BTreeSet<usize>> {
    let items = if let Form::Braces(items) = &written.form { items } else { std::slice::from_ref(written) };
    let mut numbers = BTreeSet::new();
    for item in items {
        let name = if let Form::Name(name) = &item.form { Some(name.clone()) } else { None };
        let mut take = |is_meant: &dyn Fn(&Clue) -> bool| {
            numbers.extend((0..factors.clues.len()).filter(|&at| is_meant(&factors.clues[at])));
            factors.clues.iter().chain(&factors.rules).any(is_meant)
        };
        if name.is_some() && take(&|clue| clue.name == name) {
            continue;
        }
        for part in eval.expression(item)?.clues() {
            eval.budget.spend(factors.clues.len()).at(item.span)?;
            if !take(&|clue| {
                if part.name.is_some() { clue.name == part.name } else { clue.expr == part.expr }
            }) {
                return Err(ErrorKind::NoSuchClue(part.name.or(name)).at(item.span));
            }
        }
    }
    Ok(numbers)
}

fn why(eval: &mut Evaluator, problem: &Problem, factors: &Factors, written: &Syntax) -> Result<()> {
    let asked = chosen(eval, factors, written)?;
    if asked.is_empty() {
        return Err(ErrorKind::BadOption("why", "a clue, as rules are never removed".into()).at(written.span));
    }
    let (puzzle, book) = (factors.puzzle(problem), eval.phrasebook(problem, &factors.categories)?);
    let mut blocks = Vec::new();
    for clue in asked {
        let name = eval.clue_name(&factors.clues[clue]).at(written.span)?;
        let name = excerpt(&name);
        let reason = puzzle.reason_for(clue, eval.budget).at(problem.span)?;
        let rules = if puzzle.rules.is_empty() { "" } else { "the rules and " };
        blocks.push(Block::text(match reason.as_ref().map(Vec::len) {
            None => format!("{name} is needed: it does not follow from the other clues."),
            Some(0) if puzzle.rules.is_empty() => format!("{name} always holds."),
            Some(0) => format!("{name} follows from the rules alone."),
            Some(1) => format!("{name} follows from {rules}this clue:"),
            Some(n) => format!("{name} follows from {rules}these {n} clues, and it takes all of them:"),
        }));
        if let Some(reason) = reason.filter(|reason| !reason.is_empty()) {
            let clues = reason.into_iter().map(|other| &factors.clues[other]);
            blocks.push(Block::Table(eval.clue_table(&book, clues).at(problem.span)?));
        }
    }
    eval.say(Outcome::Message(blocks));
    Ok(())
}

pub fn suggest(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    let problem = eval.posed(invocation)?;
    problem.domain.listed("suggesting clues").at(problem.span)?;
    let factors = eval.factors(&problem)?;
    let (puzzle, book) = (factors.puzzle(&problem), eval.phrasebook(&problem, &factors.categories)?);
    let intended = intended(eval, invocation, &puzzle)?;
    let found = puzzle::suggest(&puzzle, intended.as_ref().map(|(_, solution)| &solution[..]), eval.budget)
        .at(problem.span)?;
    let standing = match found.solutions.to_u8() {
        Some(0) => vec![Block::text(
            "There is no solution, so no further clue can help. To see what clashes, use  :solve",
        )],
        Some(1) => vec![Block::text("There is one solution already, so no further clue is needed.")],
        _ => eval.standing(
            &format!("There are {} solutions.", found.solutions),
            &book,
            &puzzle.vars,
            &found.possible,
        ),
    };
    let clues = algebra::try_map(&found.clues, |(idea, left)| {
        let expr = idea.expr(&puzzle);
        let text = book.sentence(&book.clause(&expr).unwrap_or_default());
        book.printer.math(&expr).map(|expr| Suggestion { expr, text, solutions: left.to_string() })
    });
    let clues = clues.at(problem.span)?;
    let solutions = found.solutions.to_string();
    eval.say(Outcome::Suggestions(Suggestions { solutions, standing, clues, tried_all: found.tried_all }));
    Ok(())
}

/// The facts of the option `answer`, and the first solution that has them.
pub fn intended(
    eval: &mut Evaluator,
    invocation: &Invocation,
    puzzle: &Puzzle,
) -> Result<Option<(Expr, Vec<i64>)>> {
    let Some(written) = invocation.option("answer") else { return Ok(None) };
    let facts = about(eval, puzzle, written)?;
    let both = Expr::product([puzzle.expr(), facts.clone()]);
    let first = Solver::new(&both, &puzzle.vars, &puzzle.domain, eval.budget)
        .and_then(|mut solver| solver.first(eval.budget));
    let (solution, _) = first.at(written.span)?.ok_or_else(|| ErrorKind::NoSuchAnswer.at(written.span))?;
    Ok(Some((facts, solution)))
}

/// An expression in the puzzle's variables.
fn about(eval: &mut Evaluator, puzzle: &Puzzle, written: &Syntax) -> Result<Expr> {
    let subject = eval.read(written, |argument, eval| argument.subject(eval))?;
    eval.check_values(&subject.expr, &puzzle.domain, written.span);
    match subject.vars.iter().find(|var| puzzle.vars.binary_search(var).is_err()) {
        Some(stranger) => Err(ErrorKind::NotInPuzzle(eval.printer().plain_name(stranger)).at(written.span)),
        None => Ok(subject.expr),
    }
}

pub fn check(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    let options = ["vars", "k"].into_iter().filter_map(|name| invocation.option(name));
    let rest: Vec<Syntax> = invocation.arguments[2..].iter().chain(options).cloned().collect();
    let (problem, written) = (eval.problem(&invocation.arguments[0], &rest)?, &invocation.arguments[1]);
    problem.domain.listed("checking a guess").at(problem.span)?;
    let puzzle = eval.factors(&problem)?.puzzle(&problem);
    let guess = about(eval, &puzzle, written)?;
    eval.say(Outcome::message(match puzzle.verdict(&guess, eval.budget).at(written.span)? {
        Entailment::Always => "Yes. That holds in every solution.",
        Entailment::Never => "No. That holds in no solution.",
        Entailment::Sometimes => "The clues leave that open. It holds in some solutions, but not in all.",
        Entailment::NoSolution => {
            "The puzzle has no solution, so there is nothing to check. To see what clashes, use  :solve"
        }
    }));
    Ok(())
}
