//! `:explain` and `:hint`.

use std::collections::BTreeSet;

use super::board::Board;
use super::known::known_facts;
use super::narrator::Narrator;
use crate::algebra::{self, Expr, try_map};
use crate::document::{Bare, Block, Deduction, Explanation, Outcome, Printer};
use crate::lang::{At, Effect, ErrorKind, Evaluator, Invocation, Problem, Result};
use crate::notation::listing;
use crate::puzzle::{self, Entailment, Fact, Grade, Grading, GridItem, GridLayout, Inquiry, Reasoning, Step};
use crate::solve::Solver;
use crate::syntax::Syntax;

pub fn explain(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    let problem = eval.posed(invocation)?;
    let outcome = match invocation.option("why") {
        Some(fact) => why(eval, &problem, fact)?,
        None => Outcome::Explanation(explained(eval, &problem, Inquiry::default())?),
    };
    eval.say(outcome);
    Ok(())
}

/// Only the steps that lead to some facts, or to the opposite of those that are wrong.
fn why(eval: &mut Evaluator, problem: &Problem, written: &Syntax) -> Result<Outcome> {
    let (mut goals, mut said) = (Vec::new(), Vec::new());
    for Judged { fact, verdict, words, .. } in judged(eval, problem, written)? {
        goals.extend(match verdict {
            Entailment::Never => Some(fact.opposite()),
            Entailment::Sometimes => None,
            Entailment::Always | Entailment::NoSolution => Some(fact),
        });
        said.extend(objection(verdict, &words));
    }
    if goals.is_empty() && !said.is_empty() {
        return Ok(Outcome::Message(said));
    }
    let explanation = explained(eval, problem, Inquiry { goals: &goals, known: &[] })?;
    if explanation.steps.is_empty() || goals.is_empty() {
        said.push(Block::text(settled_outright(eval, problem, &goals)?));
        return Ok(Outcome::Message(said));
    }
    Ok(Outcome::Explanation(Explanation { remarks: said, ..explanation }))
}

/// Says what gives these facts, which take no step.
fn settled_outright(eval: &Evaluator, problem: &Problem, facts: &[Fact]) -> Result<String> {
    let factors = eval.factors(problem)?;
    let layout = GridLayout::new(&factors.puzzle(problem)).at(problem.span)?;
    let clues =
        Vec::from_iter(BTreeSet::from_iter(facts.iter().filter_map(|&fact| layout.clue_that_parts(fact))));
    if clues.is_empty() {
        return Ok("The rules alone settle that.".into());
    }
    let names = try_map(&clues, |&clue| eval.clue_name(&factors.clues[clue])).at(problem.span)?;
    Ok(format!("That takes no step, given {}.", listing(&names)))
}

pub fn hint(eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
    let problem = eval.posed(invocation)?;
    if let Some(known) = invocation.option("known") {
        let outcome = hint_from(eval, &problem, known)?;
        eval.say(outcome);
        return Ok(());
    }
    let mut explanation = explained(eval, &problem, Inquiry::default())?;
    let puzzle = checksum(eval, &problem).at(problem.span)?;
    explanation.told = eval.state.hints_given(puzzle).min(explanation.steps.len());
    if let Some(left @ 1..) = explanation.steps.len().checked_sub(explanation.told + 1) {
        let steps = if left == 1 { "1 step is".into() } else { format!("{left} steps are") };
        explanation.remarks = vec![Block::text(format!("{steps} left. Ask again for the next."))];
        explanation.steps.truncate(explanation.told + 1);
    }
    explanation.is_hint = true;
    eval.say(Outcome::Explanation(explanation));
    eval.done.effect = Some(Effect::Hint(puzzle));
    Ok(())
}

/// By this, hints know the same puzzle again.
fn checksum(eval: &Evaluator, problem: &Problem) -> algebra::Result<u32> {
    let bare = Printer { naming: &Bare, budget: eval.budget };
    let identity = bare.expr(&problem.expr)? + &bare.set(&problem.domain.nameable()).text();
    Ok(crc32fast::hash(identity.as_bytes()))
}

/// The next step for a solver who has these facts, or those of them that do not follow from the clues.
fn hint_from(eval: &mut Evaluator, problem: &Problem, written: &Syntax) -> Result<Outcome> {
    let facts = judged(eval, problem, written)?;
    let objections: Vec<Block> =
        facts.iter().filter_map(|fact| objection(fact.verdict, &fact.words)).collect();
    if !objections.is_empty() {
        return Ok(Outcome::Message(objections));
    }
    let known: Vec<Fact> = facts.iter().map(|judged| judged.fact).collect();
    let mut explanation = explained(eval, problem, Inquiry { known: &known, goals: &[] })?;
    if explanation.steps.is_empty() {
        let placed: BTreeSet<_> = facts.iter().filter_map(|fact| fact.places).collect();
        return Ok(Outcome::message(if placed.len() == problem.over.len() {
            "All of that is right, and the puzzle is solved."
        } else {
            "All of that is right, and nothing more follows about any variable's value."
        }));
    }
    explanation.steps.truncate(1);
    // The solver has a grid of their own.
    let (grid, remarks) = Default::default();
    Ok(Outcome::Explanation(Explanation { is_hint: true, grid, remarks, ..explanation }))
}

struct Judged {
    fact: Fact,
    verdict: Entailment,
    /// The fact gives this variable its value.
    places: Option<GridItem>,
    words: String,
}

/// The facts of a product, each with whether it follows from the puzzle.
fn judged(eval: &mut Evaluator, problem: &Problem, written: &Syntax) -> Result<Vec<Judged>> {
    let (factors, span, budget) = (eval.factors(problem)?, problem.span, eval.budget);
    let (puzzle, book) = (factors.puzzle(problem), eval.phrasebook(problem, &factors.categories)?);
    let layout = GridLayout::new(&puzzle).at(span)?;
    let facts = known_facts(eval, written, &layout)?;
    let narrator = Narrator::new(&book, &layout, &[]).at(span)?;
    let verdict = |facts: &[Fact]| {
        puzzle.verdict(&Expr::product(facts.iter().map(|&fact| layout.expr(fact))), budget).at(span)
    };
    let all_follow = matches!(verdict(&facts)?, Entailment::Always);
    try_map(&facts, |&fact| {
        let verdict = if all_follow { Entailment::Always } else { verdict(&[fact])? };
        let places = (fact.same && fact.a < layout.k()).then_some(fact.b);
        Ok(Judged { fact, verdict, places, words: narrator.facts(&[fact]) })
    })
}

fn objection(verdict: Entailment, fact: &str) -> Option<Block> {
    match verdict {
        Entailment::Never => Some(Block::text(format!("It is wrong to say that {fact}."))),
        Entailment::Sometimes => Some(Block::text(format!("The clues leave this open: {fact}."))),
        Entailment::Always | Entailment::NoSolution => None,
    }
}

pub fn explained(eval: &Evaluator, problem: &Problem, inquiry: Inquiry) -> Result<Explanation> {
    let (factors, span, budget) = (eval.factors(problem)?, problem.span, eval.budget);
    let (puzzle, book) = (factors.puzzle(problem), eval.phrasebook(problem, &factors.categories)?);
    GridLayout::new(&puzzle).at(span)?;
    let mut solver = Solver::new(&problem.expr, &puzzle.vars, &puzzle.domain, budget).at(span)?;
    if !solver.is_satisfiable(budget).at(span)? {
        return Err(ErrorKind::Unsolvable.at(span));
    }
    let possible = solver.possible(budget).at(span)?;
    let Reasoning { layout, steps, grading } =
        puzzle::explain(&puzzle, &possible, inquiry, budget).at(span)?;
    let mut narrator = Narrator::new(&book, &layout, &factors.clues).at(span)?;
    narrator.learn(inquiry.known);
    let mut board = Board::new(&book, &layout, &steps);
    let printed = |facts: Vec<Fact>| try_map(&facts, |&fact| book.printer.expr(&layout.expr(fact)));
    let written = |item| book.written(&layout.items[item]);
    let deduction = |step: &Step| {
        let mut clues = [step.clues(), layout.background.clone()].concat();
        clues.sort_unstable();
        clues.dedup();
        Ok(Deduction {
            clues: try_map(&clues, |&clue| eval.clue_name(&factors.clues[clue]))?,
            uses: printed(step.uses())?,
            gives: printed(step.gives())?,
            marks: board.marks(step),
            pairs: step.gives().iter().map(|fact| (written(fact.a), written(fact.b), fact.same)).collect(),
            passages: narrator.tell(step),
        })
    };
    let told = steps.iter().map(deduction).collect::<algebra::Result<_>>().at(span)?;
    let open = layout.variables().zip(&possible).filter(|(_, values)| !values.is_single());
    let open: Vec<String> = open.map(|(var, _)| book.mention(&layout.items[var])).collect();
    let several = format!(
        "There are several solutions, which differ in {}. No more values can be ruled out.",
        listing(&open)
    );
    let grade = grading.grade;
    let mut remarks = if !open.is_empty() {
        vec![several]
    } else if inquiry.goals.is_empty() {
        narrator.answer()
    } else {
        Vec::new()
    };
    remarks.push(format!("Grade: {}. {}", grade.name(), meaning(grading)));
    let remarks = remarks.into_iter().map(Block::text).collect();
    Ok(Explanation { grade: grade.name(), steps: told, told: 0, is_hint: false, grid: board.grid(), remarks })
}

fn meaning(Grading { grade, by_technique, guesses }: Grading) -> String {
    let needs = match by_technique {
        Grade::Easy => "Reading the clues and crossing out is enough",
        Grade::Medium => "It needs options compared, or one short look ahead",
        Grade::Hard if !guesses => "It needs clues read together, or two cases that end alike",
        Grade::Hard => "It needs supposing, and each supposition soon fails",
        Grade::Fiendish => "It needs a long supposition, or every case tried",
    };
    format!("{needs}{}.", if grade > by_technique { ", and there is a great deal to do" } else { "" })
}
