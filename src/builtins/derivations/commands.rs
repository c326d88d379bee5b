//! `:expand`, `:trace` and `:simplify`: derivations, written out with the user's names.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::algebra::{self, Domain, Expr, Node, ValueSet};
use crate::budget::Budget;
use crate::builtins::counting::as_expression;
use crate::count::trace_search;
use crate::derive::{self, Omitted, Rule, SubsetRow, Window};
use crate::document::{Block, Derivation, Math, Outcome, Piece, Printer, Step, Table, TableKind};
use crate::lang::{At, Computed, ErrorKind, Evaluation, Formula, Invocation, Lowering, Result, Subject};
use crate::notation::listing;
use crate::syntax::{Call, Form, Syntax};

const STEPS_SHOWN: usize = 200;
/// `:simplify` is asked for its result, so it shows its steps only where they are this few.
const STEPS_OF_A_SUMMARY: usize = 8;

type Method = fn(&Expr, &Domain, Window, &Budget) -> algebra::Result<derive::Derivation>;

/// What to derive from, as it was typed and as it was understood.
struct Start<'a> {
    written: &'a Syntax,
    formula: Formula,
    subject: Subject,
}

pub fn expand(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    of_expression(eval, invocation, &invocation.arguments[0], derive::expand_steps)
}

pub fn simplify(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    let written = &invocation.arguments[0];
    if !invocation.options.is_empty() {
        return of_expression(eval, invocation, written, derive::trace_simplify);
    }
    let start = start(eval, written)?;
    let (mut shown, mut below) = run(eval, &start, derive::trace_simplify, Window::ALL)?;
    if shown.steps.len() > STEPS_OF_A_SUMMARY {
        let count = std::mem::take(&mut shown.steps).len();
        shown.complete = false;
        below.push(advice(format!("To see the {count} steps:"), ":trace Simplify(…)".into()));
    } else if shown.complete && shown.steps.last().is_none_or(|step| step.rule == UNFOLD_NAMES) {
        shown.remark = Some("No rule makes this shorter.".into());
    }
    eval.say(Outcome::Derivation(shown, below));
    Ok(())
}

pub fn trace(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    let written = &invocation.arguments[0];
    let (function, arguments) = match &written.form {
        Form::Call(Call::Function(applied)) => {
            (eval.library.called(applied, written.span)?.name, &applied.arguments[..])
        }
        _ => ("", &[][..]),
    };
    if let Some(method) = invocation.option("method").filter(|_| function != "SumOver") {
        let usage = ":trace SumOver(E), method = contract";
        return Err(ErrorKind::Usage { problem: "only a sum has a method", usage }.at(method.span));
    }
    match function {
        "SumOver" => {
            let method = match invocation.word("method")? {
                Some("contract") => derive::trace_contraction,
                Some("subsets") => derive::trace_subsets,
                _ => derive::trace,
            };
            let problem = eval.problem(&arguments[0], &arguments[1..])?;
            let expr = Expr::new(Node::SumOver(problem.expr, problem.over, Box::new(problem.domain)));
            let start = Start {
                written,
                formula: problem.formula,
                subject: Subject { expr, vars: problem.left_out },
            };
            show(eval, invocation, &start, method)
        }
        "Simplify" => of_expression(eval, invocation, &arguments[0], derive::trace_simplify),
        "Expand" => of_expression(eval, invocation, &arguments[0], derive::trace),
        "Solve" => search(eval, invocation, arguments),
        _ => of_expression(eval, invocation, written, derive::trace),
    }
}

fn window(eval: &mut Evaluation, invocation: &Invocation) -> Result<Window> {
    let from = eval.amount(invocation, "from", 1)?.unwrap_or(1);
    Ok(Window { from, steps: eval.amount(invocation, "steps", 1)?.unwrap_or(STEPS_SHOWN) })
}

fn start<'a>(eval: &mut Evaluation, written: &'a Syntax) -> Result<Start<'a>> {
    let formula = eval.formula(written)?;
    let subject = Lowering::new(eval.scope, eval.budget).subject(&formula)?;
    eval.check_values(&subject.expr, eval.scope.domain(), written.span);
    Ok(Start { written, formula, subject })
}

fn of_expression(
    eval: &mut Evaluation,
    invocation: &Invocation,
    written: &Syntax,
    method: Method,
) -> Result<()> {
    let start = start(eval, written)?;
    show(eval, invocation, &start, method)
}

fn show(eval: &mut Evaluation, invocation: &Invocation, start: &Start, method: Method) -> Result<()> {
    let window = window(eval, invocation)?;
    let (shown, below) = run(eval, start, method, window)?;
    eval.say(Outcome::Derivation(shown, below));
    Ok(())
}

const UNFOLD_NAMES: &str = "unfold names";

/// Derives, and makes the result the last one. Where the input names expressions, step 1 unfolds them.
///
/// The blocks go under the derivation.
fn run(
    eval: &mut Evaluation,
    start: &Start,
    method: Method,
    mut window: Window,
) -> Result<(Derivation, Vec<Block>)> {
    let (printer, span) = (eval.printer(), start.written.span);
    let expr = derive::flatten(&start.subject.expr, eval.budget).at(span)?;
    let mut shown = Derivation::from(printer.math(&expr).at(span)?);
    let mut names_shown = FxHashSet::default();
    shown
        .start
        .walk(&mut |part| names_shown.extend(if let Math::Name(name) = part { Some(name) } else { None }));
    let unfolds = start
        .formula
        .mentions()
        .iter()
        .any(|name| eval.scope.get(name).is_some() && !names_shown.contains(name));
    let mut number = usize::from(unfolds);
    if unfolds && window.from == 1 {
        let unfolded = Step::new(number, UNFOLD_NAMES, shown.start.clone());
        shown.push(eval.as_typed(start.written).marked_if(true), unfolded);
        window.steps -= 1;
    } else {
        window.from -= number;
    }

    let derived = method(&expr, eval.scope.domain(), window, eval.budget).at(span)?;
    let mut absorbed = Vec::new();
    for step in &derived.steps {
        let before = printer.marked(&step.before, std::slice::from_ref(&step.place)).at(span)?;
        let after = printer.math(&step.after).at(span)?;
        // Gathering `k^2` and `- k` into one polynomial is no step to a reader.
        if step.after == derived.result && step.skipped == 0 && before.reads_as(&after) {
            break;
        }
        number += step.skipped + 1;
        if step.rule == Rule::Absorb {
            absorbed.extend(before.marked_parts().into_iter().cloned());
        }
        let detail = step.detail.text(&|var| printer.variable(var).text());
        shown.push(before, Step { detail, ..Step::new(number, step.rule.name(), after) });
    }
    shown.result = printer.math(&derived.result).at(span)?;
    shown.complete = derived.omitted == Omitted::Nothing && number == shown.steps.len();

    let clues = Lowering::new(eval.scope, eval.budget).clues(&start.formula)?;
    let mut named = Vec::new();
    for clue in &clues {
        if let Some(name) = &clue.name {
            named.push((name.to_string(), printer.math(&clue.expr).at(span)?));
        }
    }
    shown.remark = (named.len() == clues.len()).then(|| redundancy(&named, &shown.result)).flatten();
    let mut below = Vec::from_iter(what_was_absorbed(absorbed, &named).filter(|_| shown.remark.is_none()));
    below.extend(table_of_subsets(&derived.table, printer).at(span)?);
    below.extend(what_is_left_out(derived.omitted, number));
    if let Form::Call(Call::Function(applied)) = &start.written.form
        && shown.steps.is_empty()
        && ["Count", "SumOver"].iter().any(|counts| applied.name.text.eq_ignore_ascii_case(counts))
    {
        below.push(advice("To see how a sum is worked out:".into(), ":trace SumOver(…)".into()));
    }
    eval.done.result = Some(Arc::new(Computed::new(derived.result, start.subject.vars.clone())));
    Ok((shown, below))
}

/// Says so where a product of clues, each with its formula, comes to just one of them.
fn redundancy(clues: &[(String, Math)], result: &Math) -> Option<String> {
    let (kept, _) = clues.iter().find(|(_, math)| math.reads_as(result))?;
    let others: Vec<_> = clues.iter().map(|(name, _)| name).filter(|&name| name != kept).collect();
    let verb = if others.len() == 1 { "adds" } else { "add" };
    (!others.is_empty()).then(|| format!("This is {kept}, so {} {verb} nothing to it.", listing(&others)))
}

/// A part that is a whole clue goes by the clue's name.
fn what_was_absorbed(parts: Vec<Math>, clues: &[(String, Math)]) -> Option<Block> {
    let mut pieces = Vec::new();
    for part in parts {
        let bare = if let Math::Bracketed(inner) = &part { inner } else { &part };
        let name = clues.iter().find(|(_, math)| math.reads_as(bare)).map(|(name, _)| name.clone());
        pieces.push(Piece::Text(if pieces.is_empty() { "Absorbed: " } else { ", " }.into()));
        pieces.push(name.map_or(Piece::Math(part), Piece::Text));
    }
    (!pieces.is_empty()).then_some(Block::Prose(pieces))
}

fn table_of_subsets(rows: &[SubsetRow], printer: Printer) -> algebra::Result<Option<Block>> {
    let row = |row: &SubsetRow| {
        Ok(vec![Math::integer(row.size), Math::integer(&row.subsets), printer.math(&row.contribution)?])
    };
    let rows = rows.iter().map(row).collect::<algebra::Result<Vec<_>>>()?;
    let header = ["size", "subsets", "contribution"].map(String::from).to_vec();
    Ok((!rows.is_empty()).then(|| Block::Table(Table::new(TableKind::List, header, rows))))
}

/// `last` is the number of the last step shown.
fn what_is_left_out(omitted: Omitted, last: usize) -> Option<Block> {
    let count = match omitted {
        Omitted::Nothing => return None,
        Omitted::TooLong(0) => {
            return Some(Block::text(
                "The lines are too long to show, so the rest was computed without steps.",
            ));
        }
        Omitted::Steps(1) => "1 more step is".into(),
        Omitted::Steps(steps) => format!("{steps} more steps are"),
        Omitted::MoreThan(steps) | Omitted::TooLong(steps) => format!("Over {steps} more steps are"),
    };
    Some(advice(format!("{count} left out. To see them, add"), format!("from = {}, steps = all", last + 1)))
}

fn advice(text: String, input: String) -> Block {
    Block::Prose(vec![Piece::Text(text + "  "), Piece::Code(input)])
}

/// Each value tried is a step. It adds a factor that leaves the first solution as it is.
fn search(eval: &mut Evaluation, invocation: &Invocation, arguments: &[Syntax]) -> Result<()> {
    let span = invocation.arguments[0].span;
    let window = window(eval, invocation)?;
    let problem = eval.problem(&arguments[0], &arguments[1..])?;
    let trials = trace_search(&problem.expr, &problem.over, &problem.domain, eval.budget).at(span)?;
    let printer = eval.printer();
    let puzzle = match &arguments[0].form {
        Form::Name(name) => vec![Math::Name(name.clone())],
        _ => problem
            .expr
            .factors()
            .iter()
            .map(|factor| printer.math(factor))
            .collect::<algebra::Result<_>>()
            .at(span)?,
    };
    let scope: Vec<Math> = arguments[1..].iter().map(|argument| eval.as_typed(argument)).collect();
    let line = |known: &[Expr]| -> algebra::Result<Math> {
        let known = known.iter().map(|factor| printer.math(factor)).collect::<algebra::Result<Vec<_>>>()?;
        let product = Math::product(puzzle.iter().cloned().chain(known));
        Ok(Math::call(
            &printer.function("Solve"),
            [product].into_iter().chain(scope.iter().cloned()).collect(),
        ))
    };

    let (mut shown, mut below) = (Derivation::from(line(&[]).at(span)?), Vec::new());
    let (mut known, mut values, mut failed) = (Vec::new(), Vec::new(), Vec::new());
    let wanted = window.from..window.from.saturating_add(window.steps);
    for (trial, number) in trials.iter().zip(1..) {
        let before = (number == window.from && number > 1).then(|| line(&known)).transpose().at(span)?;
        known.truncate(values.len());
        if trial.solutions == 0.into() {
            failed.push(trial.value);
            known.push(Expr::within(trial.var.clone(), ValueSet::of(failed.iter().copied())).complement());
        } else {
            failed.clear();
            values.push(trial.value);
            known.push(Expr::within(trial.var.clone(), ValueSet::of([trial.value])));
        }
        if wanted.contains(&number) {
            let (var, value) = (printer.variable(&trial.var), printer.value(trial.value));
            let noun = if trial.solutions == 1.into() { "solution" } else { "solutions" };
            let detail = Some(format!("{var} = {value} leaves {} {noun}", trial.solutions));
            shown.steps.push(Step {
                detail,
                before,
                ..Step::new(number, "try a value", line(&known).at(span)?)
            });
        }
    }
    let solved = values.len() == problem.over.len();
    let result = as_expression(&problem, Vec::from_iter(solved.then_some(values)).as_slice());
    shown.result = printer.math(&result.expr).at(span)?;
    shown.complete = shown.steps.len() == trials.len();
    let last = shown.steps.last().map_or(0, |step| step.number);
    if last < trials.len() {
        below.extend(what_is_left_out(Omitted::Steps(trials.len() - last), last));
    } else {
        let rule = if solved { "read off the solution" } else { "no value is left" };
        shown.steps.push(Step::new(last + 1, rule, shown.result.clone()));
    }
    eval.say(Outcome::Derivation(shown, below));
    eval.done.result = Some(Arc::new(result));
    Ok(())
}
