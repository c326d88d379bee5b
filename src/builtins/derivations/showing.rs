//! Runs a method, and writes its steps out with the user's names.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::details::in_words;
use super::subsets::Tabulator;
use crate::algebra::{self, Domain, Expr, Node};
use crate::budget::Budget;
use crate::derive::{self, Declined, Grain, Omitted, Rule, Trace, TraceStep, Window};
use crate::document::{Block, Derivation, Math, Outcome, Piece, Placed, Printer, Step, Table};
use crate::lang::{
    At, ErrorKind, Evaluator, Expression, Function, Invocation, Kind, Result, Subject, Tracing, Value,
    WalkError, Warning,
};
use crate::notation::listing;
use crate::syntax::{Call, Form, Syntax};

const STEPS_SHOWN: usize = 200;

pub type Method<'a> = &'a dyn Fn(&Expr, &Domain, Window, &Budget) -> algebra::Result<Trace>;

/// What to derive from, as it was typed and as it was understood.
pub struct Start<'a> {
    pub written: &'a Syntax,
    /// The body is what is derived from or summed, as it was typed and as its value. Walks have none.
    pub body: Option<(&'a Syntax, Expression)>,
    pub subject: Subject,
}

pub fn window(eval: &mut Evaluator, invocation: &Invocation) -> Result<Window> {
    Ok(Window {
        from: eval.amount(invocation, "from", 1)?.unwrap_or(1),
        steps: eval.amount(invocation, "steps", 1)?.unwrap_or(STEPS_SHOWN),
        grain: if invocation.word("detail")? == Some("full") { Grain::Fine } else { Grain::Coarse },
    })
}

pub fn show(eval: &mut Evaluator, invocation: &Invocation, start: &Start, method: Method) -> Result<()> {
    let window = window(eval, invocation)?;
    let (shown, below) = run(eval, start, method, window)?;
    eval.say(Outcome::Derivation(shown, below));
    Ok(())
}

/// Derives, and makes the result the last one. The first steps lead from the input to what the method starts from.
///
/// The blocks go under the derivation.
pub fn run(
    eval: &mut Evaluator,
    start: &Start,
    method: Method,
    mut window: Window,
) -> Result<(Derivation, Vec<Block>)> {
    let span = start.written.span;
    let naming = Placed(eval.lexicon, start.body.as_ref().and_then(|(_, body)| body.notes().places));
    let printer = Printer { naming: &naming, budget: eval.budget };
    let expr = derive::flatten(&start.subject.expr, eval.budget).at(span)?;
    let mut shown = Derivation::from(printer.math(&expr).at(span)?);
    let openings = openings(eval, start, &shown.start)?;
    let opened = openings.len();
    let first_line = shown.start.clone();
    if let Some((_, typed)) = openings.first() {
        shown.start = typed.clone();
    }
    for (i, (rule, before)) in openings.iter().enumerate().skip(window.from - 1).take(window.steps) {
        let after = openings.get(i + 1).map_or(&first_line, |(_, next)| next);
        shown.push(before.clone().marked_if(true), Step::new(i + 1, rule.name(), after.clone()));
    }
    window.steps -= shown.steps.len();
    window.from = window.from.saturating_sub(opened).max(1);

    let derived = method(&expr, eval.scope.domain(), window, eval.budget).at(span)?;
    derived.declined.map(|why| say_declined(eval, start, why)).transpose()?;
    let last = push_steps(&mut shown, &derived.steps, opened, printer).at(span)?;
    if opened == 0 {
        start_as_typed(eval, start, &mut shown);
    }
    shown.result = printer.math(&derived.result).at(span)?;
    shown.complete = derived.omitted == Omitted::Nothing && last == shown.steps.len();

    let mut below = Vec::from_iter(comment(eval, start, &derived, &mut shown)?);
    if let Some((table, legend)) = table_of_subsets(eval, start, &derived)? {
        // The table goes with the first step that takes a figure from it.
        let first = |rule: Rule| shown.steps.iter().position(|step| step.rule == rule.name());
        let reader = first(Rule::AddUpSubsets).or(first(Rule::IncludeAndExclude));
        match reader.map(|at| &mut shown.steps[at]) {
            Some(step) => {
                if !step.detail.is_empty() && !legend.is_empty() {
                    step.detail.push(", where ".into());
                }
                step.detail.extend(legend);
                step.table = Some(table);
            }
            None if legend.is_empty() => below.push(Block::Table(table)),
            None => below.extend([Block::Table(table), Block::Prose(legend)]),
        }
    }
    below.extend(what_is_left_out(derived.omitted, last));
    let is_sum = matches!(expr.node(), Node::SumOver(..) | Node::Chromatic(_));
    // Whatever form a method ends in, the last result is what the sum itself gives.
    let result = if is_sum { eval.expanded(&derived.result, span)? } else { derived.result };
    eval.conclude(&Expression::result(result, start.subject.vars.clone()).into(), span)?;
    Ok((shown, below))
}

/// Returns the rules that lead from the input to the first line of a method, each with the line that it applies to.
fn openings(eval: &Evaluator, start: &Start, first_line: &Math) -> Result<Vec<(Rule, Math)>> {
    let mut openings = Vec::new();
    let mut written = start.written.clone();
    let is_count = matches!(eval.as_call(&written)?, Some((Function { trace: Tracing::Count(_), .. }, _)));
    if is_count && matches!(first_line, Math::Summation(_) | Math::Chromatic(_)) {
        openings.push((Rule::CountAsSum, eval.as_typed(&written)));
        if !start.body.as_ref().is_some_and(|(_, body)| body.expr().is_boolean()) {
            return Ok(openings);
        }
        if let Form::Call(Call::Function(applied)) = &mut written.form {
            applied.name.text = eval.printer().function("SumOver");
        }
    }
    if let Some(rule) = what_is_hidden(eval, start, first_line) {
        openings.push((rule, eval.as_typed(&written)));
    }
    Ok(openings)
}

/// Puts a call such as `Grid(2, 3)` above the graph that it gives. That is another spelling, and no step.
fn start_as_typed(eval: &Evaluator, start: &Start, shown: &mut Derivation) {
    let call = start.body.as_ref().and_then(|(body, _)| eval.as_call(body).ok()?);
    let typed = eval.as_typed(start.written);
    if call.is_some_and(|(function, _)| function.kind != Kind::Symbolic)
        && !typed.reads_as(&shown.start)
        && let Some(first) = shown.steps.first_mut().filter(|first| first.before.is_none())
    {
        first.before = Some(std::mem::replace(&mut shown.start, typed));
    }
}

/// Returns the rule that opens the input, if it has a defined name, a range or a sum that the first line no longer shows.
fn what_is_hidden(eval: &Evaluator, start: &Start, line: &Math) -> Option<Rule> {
    let mut shown = FxHashSet::default();
    line.walk(&mut |part| shown.extend(if let Math::Name(name) = part { Some(name) } else { None }));
    let is_hidden = |name: &Arc<str>| eval.scope.get(name).is_some() && !shown.contains(name);
    let mut waiting = Vec::from_iter(start.body.as_ref().map(|(written, _)| *written));
    let mut found = None;
    while let Some(part) = waiting.pop() {
        if matches!(part.form, Form::Binder(_)) {
            found = Some(Rule::WriteOut);
        }
        match (&part.form, eval.as_call(part)) {
            (Form::Name(name), _) if is_hidden(name) => return Some(Rule::UnfoldNames),
            (_, Ok(Some((Function { trace: Tracing::Sum { .. } | Tracing::Count(_), .. }, _)))) => {
                found = found.or(Some(Rule::Evaluate));
            }
            // What computes is not unfolded, but worked out.
            (_, Ok(Some((function, _)))) if function.kind != Kind::Symbolic => {}
            (Form::Call(Call::Function(applied)), _) if is_hidden(&applied.name.text) => {
                return Some(Rule::UnfoldNames);
            }
            (Form::Call(Call::Function(applied)), _) => waiting.extend(&applied.arguments),
            _ => part.for_each_part(|inner| waiting.push(inner)),
        }
    }
    found
}

/// Returns the table of inclusion and exclusion with its legend, if that was the method.
fn table_of_subsets(
    eval: &mut Evaluator,
    start: &Start,
    derived: &Trace,
) -> Result<Option<(Table, Vec<Piece>)>> {
    if derived.subsets.is_empty() {
        return Ok(None);
    }
    let span = start.written.span;
    let mut mentions = Vec::new();
    start.written.visit(&mut |part| {
        if matches!(&part.form, Form::Name(name) if eval.scope.get(name).is_some()) {
            mentions.push(part);
        }
    });
    let mut names = Vec::new();
    for mention in mentions {
        if let Value::Expression(named) = eval.read(mention, |argument, _| Ok(argument.value.clone()))? {
            names.push((eval.as_typed(mention), derive::flatten(&named.expr(), eval.budget).at(span)?));
        }
    }
    let (vars, over) = match start.subject.expr.node() {
        Node::SumOver(_, vars, over) => (&vars[..], &**over),
        _ => (&[][..], &Domain::Symbolic),
    };
    let tabulator = Tabulator { printer: eval.printer(), vars, over, names: &names };
    tabulator.table(&derived.subsets).map(Some).at(span)
}

fn say_declined(eval: &mut Evaluator, start: &Start, why: Declined) -> Result<()> {
    let (method, wanted) = match why {
        Declined::NoSuchEdge => return Err(ErrorKind::Walk(WalkError::NoSuchEdge).at(eval.span)),
        Declined::NoEdges => ("deletion and contraction", "an edge `1 - δ a b` with a summed end"),
        Declined::NothingExcluded => ("inclusion and exclusion", "of the form `1 - X`, `a != b` or `Or(…)`"),
    };
    eval.warn(Warning::MethodDeclined { method, wanted }, start.written.span);
    Ok(())
}

/// Numbers the steps on from `last`, and gives the number of the last.
fn push_steps(
    shown: &mut Derivation,
    steps: &[TraceStep],
    mut last: usize,
    printer: Printer,
) -> algebra::Result<usize> {
    for step in steps {
        last += step.skipped + 1;
        let mut written = Step::new(last, step.rule.name(), printer.math(&step.after)?);
        written.detail = in_words(&step.detail, printer)?;
        if !step.substeps.is_empty() {
            let mut fine = Derivation::from(written.after.clone());
            push_steps(&mut fine, &step.substeps, 0, printer)?;
            written.opened = Some(fine);
        }
        shown.push(printer.marked(&step.before, &step.places)?, written);
    }
    Ok(last)
}

/// Says which clues turned out to add nothing: beside the result, or else in a block.
fn comment(
    eval: &Evaluator,
    start: &Start,
    derived: &Trace,
    shown: &mut Derivation,
) -> Result<Option<Block>> {
    let printer = eval.printer();
    let span = start.written.span;
    let Some((_, expression)) = &start.body else { return Ok(None) };
    let clues = expression.clues();
    let mut named = Vec::new();
    for clue in &clues {
        if let Some(name) = &clue.name {
            named.push((name.to_string(), printer.math(&clue.expr).at(span)?));
        }
    }
    shown.remark = (named.len() == clues.len()).then(|| redundancy(&named, &shown.result)).flatten();
    let mut absorbed = Vec::new();
    let drops_factors = |step: &&TraceStep| {
        matches!(step.rule, Rule::Absorb | Rule::Absorption | Rule::Transitivity)
            && step.places.iter().all(|place| place.path.is_empty())
            && step.before.factors().len() > 1
            && step.after != Expr::zero()
    };
    for step in derived.steps.iter().filter(drops_factors) {
        absorbed
            .extend(printer.marked(&step.before, &step.places).at(span)?.marked_parts().into_iter().cloned());
    }
    Ok(what_was_absorbed(absorbed, &named).filter(|_| shown.remark.is_none()))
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

/// `last` is the number of the last step shown.
pub fn what_is_left_out(omitted: Omitted, last: usize) -> Option<Block> {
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

pub fn advice(text: String, input: String) -> Block {
    Block::Prose(vec![Piece::Text(text + "  "), Piece::Code(input)])
}
