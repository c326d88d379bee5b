//! `:expand`, `:trace` and `:simplify`: derivations, written out with the user's names.

use std::sync::Arc;

use super::Invocation;
use crate::algebra::{self, Domain, Expr, Node, Var};
use crate::budget::Budget;
use crate::count::trace_search;
use crate::derive::{self, Omitted, Window};
use crate::eval::Evaluation;
use crate::eval::error::{At, Fault, Result};
use crate::eval::functions;
use crate::eval::names::Computed;
use crate::eval::solutions::as_expression;
use crate::outcome::{Block, Derivation, Outcome, Step};
use crate::syntax::{Call, Form, Syntax};

const STEPS_SHOWN: usize = 200;

type Method = fn(&Expr, &Domain, Window, &Budget) -> algebra::Result<derive::Derivation>;

pub fn expand(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    of_expression(eval, invocation, &invocation.arguments[0], derive::expand_steps)
}

pub fn simplify(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    of_expression(eval, invocation, &invocation.arguments[0], derive::trace_simplify)
}

pub fn trace(eval: &mut Evaluation, invocation: &Invocation) -> Result<()> {
    let written = &invocation.arguments[0];
    let (function, arguments) = match &written.form {
        Form::Call(Call::Function(name, arguments)) => {
            (functions::called(name, arguments, written.span)?.name, &arguments[..])
        }
        _ => ("", &[][..]),
    };
    if let Some(method) = invocation.option("method").filter(|_| function != "SumOver") {
        let usage = ":trace SumOver(E), method = contract";
        return Err(Fault::Usage { problem: "only a sum has a method", usage }.at(method.span));
    }
    match function {
        "SumOver" => {
            let method = match invocation.word("method")? {
                Some("contract") => derive::trace_contraction,
                Some("subsets") => derive::trace_subsets,
                _ => derive::trace,
            };
            let problem = eval.problem(&arguments[0], &arguments[1..])?;
            let sum = Expr::new(Node::SumOver(problem.expr, problem.over, Box::new(problem.domain.clone())));
            let derived =
                method(&sum, &problem.domain, window(eval, invocation)?, eval.budget).at(written.span)?;
            show(eval, written, &sum, derived, problem.left_out)
        }
        "Simplify" => of_expression(eval, invocation, &arguments[0], derive::trace_simplify),
        "Expand" => of_expression(eval, invocation, &arguments[0], derive::trace),
        "Solve" => search(eval, written, arguments),
        _ => of_expression(eval, invocation, written, derive::trace),
    }
}

fn window(eval: &mut Evaluation, invocation: &Invocation) -> Result<Window> {
    let from = eval.amount(invocation, "from", 1)?.unwrap_or(1);
    Ok(Window { from, steps: eval.amount(invocation, "steps", 1)?.unwrap_or(STEPS_SHOWN) })
}

fn of_expression(
    eval: &mut Evaluation,
    invocation: &Invocation,
    written: &Syntax,
    method: Method,
) -> Result<()> {
    let subject = eval.subject(written)?;
    let derived =
        method(&subject.expr, eval.scope.domain(), window(eval, invocation)?, eval.budget).at(written.span)?;
    show(eval, written, &subject.expr, derived, subject.vars)
}

// TODO(derive): start from the text as typed, with an "unfold names" step where it names expressions; the remark
// "This is C19, so C19a adds nothing to it."; what was absorbed; the table of subsets; how to see steps left out.
fn show(
    eval: &mut Evaluation,
    written: &Syntax,
    start: &Expr,
    derived: derive::Derivation,
    vars: Vec<Var>,
) -> Result<()> {
    let printer = eval.printer();
    let mut shown = Derivation { start: printer.expr(start).at(written.span)?, ..Derivation::default() };
    let mut number = 0;
    for step in &derived.steps {
        number += step.skipped + 1;
        let (before, marks) = printer.marked(&step.before, &step.place).at(written.span)?;
        shown.steps.push(Step {
            number,
            rule: step.rule.name().into(),
            detail: step.detail.text(&|var| printer.variable(var)),
            before: (step.skipped > 0).then_some(before),
            marks,
            expr: printer.expr(&step.after).at(written.span)?,
        });
    }
    shown.result = printer.expr(&derived.result).at(written.span)?;
    shown.complete = derived.omitted == Omitted::Nothing && number == derived.steps.len();
    eval.say(Outcome::Derivation(shown));
    eval.done.result = Some(Arc::new(Computed::new(derived.result, vars)));
    Ok(())
}

// TODO(derive): each value tried is a step, whose line keeps the value: `Solve(P (1 - δ a {1}), vars, k)` where it
// leaves no solution, `Solve(P δ a {2}, vars, k)` where it leaves some, and last the solution as a product of δ's.
fn search(eval: &mut Evaluation, written: &Syntax, arguments: &[Syntax]) -> Result<()> {
    let problem = eval.problem(&arguments[0], &arguments[1..])?;
    let trials = trace_search(&problem.expr, &problem.over, &problem.domain, eval.budget).at(written.span)?;
    let printer = eval.printer();
    let kept: Vec<i64> =
        trials.iter().filter(|trial| trial.solutions != 0.into()).map(|trial| trial.value).collect();
    let result = as_expression(
        &problem,
        Vec::from_iter((kept.len() == problem.over.len()).then_some(kept)).as_slice(),
    );
    let line = |trial: &crate::count::Trial| {
        Block::text(format!(
            "{} = {}: {}",
            printer.variable(&trial.var),
            printer.value(trial.value),
            trial.solutions
        ))
    };
    eval.say(Outcome::Derivation(Derivation {
        start: eval.text(written.span).into(),
        result: printer.expr(&result.expr).at(written.span)?,
        complete: true,
        appendix: trials.iter().map(line).collect(),
        ..Derivation::default()
    }));
    eval.done.result = Some(Arc::new(result));
    Ok(())
}
