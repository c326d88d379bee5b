//! Runs a method, and writes its steps out with the user's names.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::details::in_words;
use super::subsets;
use crate::algebra::{self, Domain, Expr, Node};
use crate::budget::Budget;
use crate::derive::{self, Declined, Grain, Omitted, Rule, Trace, TraceStep, Window};
use crate::document::{Block, Derivation, Math, Outcome, Piece, Printer, Step};
use crate::lang::{
    At, ErrorKind, Evaluator, Expression, Invocation, Kind, Result, Subject, Tracing, WalkError, Warning,
};
use crate::notation::listing;
use crate::syntax::{Call, Form, Syntax};

const STEPS_SHOWN: usize = 200;
pub const UNFOLD_NAMES: &str = "unfold names";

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

/// Derives, and makes the result the last one. Where the input names expressions, step 1 unfolds them.
///
/// The blocks go under the derivation.
pub fn run(
    eval: &mut Evaluator,
    start: &Start,
    method: Method,
    mut window: Window,
) -> Result<(Derivation, Vec<Block>)> {
    let (printer, span) = (eval.printer(), start.written.span);
    let expr = derive::flatten(&start.subject.expr, eval.budget).at(span)?;
    let mut shown = Derivation::from(printer.math(&expr).at(span)?);
    let unfolded = usize::from(hides_names(eval, start, &shown.start));
    if unfolded == 1 && window.from == 1 {
        shown.push(
            eval.as_typed(start.written).marked_if(true),
            Step::new(1, UNFOLD_NAMES, shown.start.clone()),
        );
        window.steps -= 1;
    } else {
        window.from -= unfolded;
    }

    let derived = method(&expr, eval.scope.domain(), window, eval.budget).at(span)?;
    derived.declined.map(|why| say_declined(eval, start, why)).transpose()?;
    let last = push_steps(&mut shown, &derived.steps, unfolded, printer).at(span)?;
    shown.result = printer.math(&derived.result).at(span)?;
    shown.complete = derived.omitted == Omitted::Nothing && last == shown.steps.len();

    let mut below = Vec::from_iter(comment(eval, start, &derived, &mut shown)?);
    if !derived.subsets.is_empty() {
        let table = subsets::table(&derived.subsets, printer).at(span)?;
        match shown.steps.iter_mut().find(|step| step.rule == Rule::IncludeAndExclude.name()) {
            Some(step) => step.table = Some(table),
            None => below.push(Block::Table(table)),
        }
    }
    below.extend(what_is_left_out(derived.omitted, last));
    let is_sum = matches!(expr.node(), Node::SumOver(..) | Node::Chromatic(_));
    if !is_sum && shown.steps.is_empty() && counts(eval, start.written) {
        below.push(advice("To see how a sum is worked out:".into(), ":trace SumOver(…)".into()));
    }
    // Whatever form a method ends in, the last result is what the sum itself gives.
    let result = if is_sum { eval.expanded(&derived.result, span)? } else { derived.result };
    eval.conclude(&Expression::result(result, start.subject.vars.clone()).into(), span)?;
    Ok((shown, below))
}

/// Whether the input has a defined name that the first line no longer shows.
fn hides_names(eval: &Evaluator, start: &Start, line: &Math) -> bool {
    let mut shown = FxHashSet::default();
    line.walk(&mut |part| shown.extend(if let Math::Name(name) = part { Some(name) } else { None }));
    let is_hidden = |name: &Arc<str>| eval.scope.get(name).is_some() && !shown.contains(name);
    let mut waiting = Vec::from_iter(start.body.as_ref().map(|(written, _)| *written));
    while let Some(part) = waiting.pop() {
        match (&part.form, eval.as_call(part)) {
            (Form::Name(name), _) if is_hidden(name) => return true,
            // What computes is not unfolded, but worked out.
            (_, Ok(Some((function, _)))) if function.kind != Kind::Symbolic => {}
            (Form::Call(Call::Function(applied)), _) if is_hidden(&applied.name.text) => return true,
            (Form::Call(Call::Function(applied)), _) => waiting.extend(&applied.arguments),
            _ => part.for_each_part(|inner| waiting.push(inner)),
        }
    }
    false
}

/// Whether the input is a call that computes a sum without showing it.
fn counts(eval: &Evaluator, written: &Syntax) -> bool {
    let function = eval.as_call(written).ok().flatten().map(|(function, _)| function);
    function.is_some_and(|function| matches!(function.trace, Tracing::Count | Tracing::Sum { .. }))
}

fn say_declined(eval: &mut Evaluator, start: &Start, why: Declined) -> Result<()> {
    let (method, wanted) = match why {
        Declined::NoSuchEdge => return Err(ErrorKind::Walk(WalkError::NoSuchEdge).at(eval.span)),
        Declined::NoEdges => ("deletion and contraction", "an edge `1 - δ a b` with a summed end"),
        Declined::NothingExcluded => ("inclusion and exclusion", "of the form `1 - X`"),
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
    let (printer, span) = (eval.printer(), start.written.span);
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
