//! `:explain` and `:hint`.

use super::known::known_facts;
use super::narrator::Narrator;
use crate::algebra::{Expr, Operand, members};
use crate::document::{Bare, Block, Deduction, Explanation, LogicGrid, Naming, Outcome, Printer};
use crate::lang::{At, Effect, ErrorKind, Evaluation, Invocation, Problem, Result};
use crate::notation::listing;
use crate::puzzle::{self, Entailment, Fact, Grade, GridItem, GridLayout, Inference};
use crate::solve::Solver;
use crate::syntax::Syntax;

pub fn explain(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    let problem = eval.posed(invocation)?;
    let (explanation, _) = explained(eval, &problem, &[])?;
    eval.say(Outcome::Explanation(explanation));
    Ok(())
}

pub fn hint(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    let problem = eval.posed(invocation)?;
    if let Some(known) = invocation.option("known") {
        let outcome = hint_from(eval, &problem, known)?;
        eval.say(outcome);
        return Ok(());
    }
    let (mut explanation, puzzle) = explained(eval, &problem, &[])?;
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

/// The next step for a solver who has these facts, or those of them that do not follow from the clues.
fn hint_from(eval: &mut Evaluation, problem: &Problem, written: &Syntax) -> Result<Outcome> {
    let (puzzle, span, budget) = (eval.factors(problem)?.puzzle(problem), problem.span, eval.budget);
    let layout = GridLayout::new(&puzzle).at(span)?;
    let known = known_facts(eval, written, &layout)?;
    let verdict = |facts: &[Fact]| {
        puzzle.verdict(&Expr::product(facts.iter().map(|&fact| layout.expr(fact))), budget).at(span)
    };
    if matches!(verdict(&known)?, Entailment::Never | Entailment::Sometimes) {
        let (narrator, mut said) = (Narrator::new(eval, &layout, &[]).at(span)?, Vec::new());
        for &fact in &known {
            let lead = match verdict(&[fact])? {
                Entailment::Never => "This is wrong",
                Entailment::Sometimes => "The clues leave this open",
                Entailment::Always | Entailment::NoSolution => continue,
            };
            said.push(Block::text(format!("{lead}: {}.", narrator.facts(&[fact], None))));
        }
        return Ok(Outcome::Message(said));
    }
    let (mut explanation, _) = explained(eval, problem, &known)?;
    if explanation.steps.is_empty() {
        return Ok(Outcome::message("All of that is right, and nothing more follows."));
    }
    explanation.steps.truncate(1);
    // The solver has a grid of their own.
    let (grid, remarks) = Default::default();
    Ok(Outcome::Explanation(Explanation { is_hint: true, grid, remarks, ..explanation }))
}

/// Also a checksum, by which hints know the same puzzle again.
fn explained(eval: &mut Evaluation, problem: &Problem, known: &[Fact]) -> Result<(Explanation, u32)> {
    let (factors, span, budget) = (eval.factors(problem)?, problem.span, eval.budget);
    let puzzle = factors.puzzle(problem);
    GridLayout::new(&puzzle).at(span)?;
    let mut solver = Solver::new(&problem.expr, &puzzle.vars, &puzzle.domain, budget).at(span)?;
    if !solver.is_satisfiable(budget).at(span)? {
        return Err(ErrorKind::Unsolvable.at(span));
    }
    let possible = solver.possible(budget).at(span)?;
    let puzzle::Reasoning { layout, steps, grade } =
        puzzle::explain(&puzzle, &possible, known, budget).at(span)?;
    let mut narrator = Narrator::new(eval, &layout, &factors.clues).at(span)?;
    let columns = columns(&layout);
    let column_of: Vec<GridItem> = columns.concat();
    let printed = |facts: &[Fact]| {
        facts
            .iter()
            .map(|&fact| eval.printer().expr(&layout.expr(fact)))
            .collect::<std::result::Result<_, _>>()
    };
    let mut marked = rustc_hash::FxHashSet::default();
    let mut deduction = |step: &Inference| {
        let marks = step
            .gives
            .iter()
            .flat_map(|&fact| layout.marks(fact))
            .filter(|&mark| mark.a < layout.k() && marked.insert(mark));
        Ok(Deduction {
            clues: step
                .clues
                .iter()
                .map(|&clue| eval.clue_name(&factors.clues[clue]))
                .collect::<crate::algebra::Result<_>>()?,
            uses: printed(&step.uses)?,
            gives: printed(&step.gives)?,
            marks: marks
                .filter_map(|mark| {
                    Some((mark.a, column_of.iter().position(|&var| var == mark.b)?, mark.same))
                })
                .collect(),
            pairs: step
                .gives
                .iter()
                .map(|fact| (narrator.name(fact.a).into(), narrator.name(fact.b).into(), fact.same))
                .collect(),
            passages: narrator.tell(step),
        })
    };
    let steps = steps.iter().map(&mut deduction).collect::<crate::algebra::Result<_>>().at(span)?;
    let names = |items: &[GridItem]| items.iter().map(|&item| narrator.name(item).to_owned()).collect();
    let grid = LogicGrid {
        values: names(&Vec::from_iter(0..layout.k())),
        categories: columns.iter().map(|vars| names(vars)).collect(),
    };
    let open: Vec<&str> = layout
        .variables()
        .zip(&possible)
        .filter(|(_, values)| !values.is_single())
        .map(|(var, _)| narrator.name(var))
        .collect();
    let mut remarks = Vec::from_iter((!open.is_empty()).then(|| {
        Block::text(format!(
            "Nothing more follows: there are several solutions, which differ in {}.",
            listing(&open)
        ))
    }));
    remarks.push(Block::text(format!("Grade: {}. {}", grade.name(), meaning(grade))));
    let bare = Printer { naming: &Bare, budget };
    let identity = bare.expr(&problem.expr).at(span)? + &bare.set(&problem.domain.nameable()).text();
    let explanation = Explanation { grade: grade.name(), steps, told: 0, is_hint: false, grid, remarks };
    Ok((explanation, crc32fast::hash(identity.as_bytes())))
}

/// The grid's variables: each category, and then the rest. Rules that overlap make no such grid.
fn columns(layout: &GridLayout) -> Vec<Vec<GridItem>> {
    let mut unplaced = layout.variables().fold(0u128, |all, var| all | 1 << var);
    let mut columns = Vec::new();
    for group in layout.groups.iter().copied().chain([unplaced]).filter(|_| layout.has_categories) {
        columns.extend((group & unplaced != 0).then(|| members(group & unplaced).collect()));
        unplaced &= !group;
    }
    columns
}

fn meaning(grade: Grade) -> &'static str {
    match grade {
        Grade::Easy => "Reading the clues and crossing out is enough.",
        Grade::Medium => "It needs the options of two things compared, but no supposing.",
        Grade::Hard => "It needs a supposition that soon fails.",
        Grade::Fiendish => "It needs a long supposition, or every case tried.",
    }
}

impl Evaluation<'_> {
    /// What each thing is called in a sentence, and whether that is just a number.
    pub fn names_of(&self, layout: &GridLayout) -> Vec<(String, bool)> {
        let name = |item: &Operand| match item {
            Operand::Var(var) => (self.printer().plain_name(var), false),
            Operand::Value(value) => {
                self.scope.value(*value).map_or((value.to_string(), true), |name| (name.into(), false))
            }
        };
        layout.items.iter().map(name).collect()
    }
}
