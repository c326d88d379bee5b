//! Takes the steps: the first rule that is due, at every place where it is.

use super::line::{
    flatten_products, gather_signs, integer, is_plain, is_ratio, part_at, replace, retyped, shown, size,
};
use super::opening::MOST_TERMS;
use super::rules::{Finder, Move, has_cancelling_terms, is_number_like};
use crate::builtins::derivations::showing::{advice, what_is_left_out, window};
use crate::derive::{Omitted, Rule, Window};
use crate::document::{Block, Derivation, Math, Outcome, Step};
use crate::lang::{At, Evaluator, InProof, Invocation, Result, Tracing, Value};
use crate::syntax::Syntax;

/// Where several rules are due, the first of these goes. Any other rule comes before them.
const TEACHING_ORDER: [Rule; 14] = [
    Rule::Arithmetic,
    Rule::WriteOut,
    Rule::Unfold,
    Rule::Substitute,
    Rule::Evaluate,
    Rule::Factorial,
    Rule::Power,
    Rule::Multiply,
    Rule::CommonFactor,
    Rule::Divide,
    Rule::LowestTerms,
    Rule::MultiplyFractions,
    Rule::CommonDenominator,
    Rule::MultiplyOut,
];
/// A call with a derivation of its own shows it, if that has so few steps and so few such calls wait.
const MOST_INNER_STEPS: usize = 12;
const MOST_INNER_DERIVATIONS: usize = 3;
/// Steps end before a line with more parts.
const LONGEST_LINE: usize = 1000;

/// Tells whether it is worked out part by part, and not by the algebra of EKDs.
pub fn goes_by_parts(written: &Syntax, value: &Value) -> bool {
    match value {
        Value::List(list) => list.items().iter().all(is_number_like),
        _ => is_number_like(value) && !(value.is_arithmetic() && is_plain(written)),
    }
}

pub fn trace_by_parts(eval: &mut Evaluator, invocation: &Invocation, value: &Value) -> Result<()> {
    let line = invocation.arguments[0].clone();
    let span = line.span;
    let window = window(eval, invocation)?;
    let mut result = eval.math(value).at(span)?;
    let warnings = eval.warnings.len();
    let mut work = Work { shown: Derivation::from(eval.as_typed(&line)), line, below: Vec::new() };
    work.take_steps(eval, invocation)?;
    // What was typed has had its warnings, and the later lines are not the user's.
    eval.warnings.truncate(warnings);
    if size(&work.line) <= LONGEST_LINE && is_ratio(&work.line) {
        result = eval.as_typed(&work.line);
    }
    if !work.shown.last_line().reads_as(&result) {
        work.push(
            eval.as_typed(&work.line).marked_if(true),
            Step::new(0, Rule::Evaluate.name(), result.clone()),
        );
    }
    let Work { mut shown, mut below, .. } = work;
    shown.result = result;
    if shown.steps.is_empty() {
        shown.remark = Some("There is nothing to work out.".into());
    }
    below.extend(keep_window(&mut shown, window));
    eval.say(Outcome::Derivation(shown, below));
    eval.conclude(value, span)
}

/// Drops the steps outside the window, and returns what to say of any that follow it.
fn keep_window(shown: &mut Derivation, window: Window) -> Option<Block> {
    let all = shown.steps.len();
    let skipped = (window.from - 1).min(all);
    let before = shown.steps.drain(..skipped).next_back().map(|step| step.after);
    shown.steps.truncate(window.steps);
    if let Some(first) = shown.steps.first_mut() {
        first.before = before;
    }
    shown.complete = shown.steps.len() == all;
    let last = shown.steps.last().map_or(0, |step| step.number);
    if last < all { what_is_left_out(Omitted::Steps(all - last), last) } else { None }
}

/// This is a derivation so far, with its last line and the blocks to go under it.
struct Work {
    shown: Derivation,
    line: Syntax,
    below: Vec<Block>,
}

impl Work {
    fn take_steps(&mut self, eval: &mut Evaluator, invocation: &Invocation) -> Result<()> {
        let mut finder = Finder::default();
        while size(&self.line) <= LONGEST_LINE {
            let mut moves = finder.due(eval, &self.line)?;
            let rank = |found: &&Move| TEACHING_ORDER.iter().position(|&rule| rule == found.rule);
            let Some(first) = moves.iter().min_by_key(rank) else { break };
            let rule = first.rule;
            let function = first.function.clone();
            moves.retain(|found| found.rule == rule && found.function == function);
            if rule == Rule::Unfold {
                finder.unfolded.extend(function.clone());
            }
            if rule == Rule::Evaluate && self.derive_call(eval, invocation, &moves)? {
                continue;
            }
            let paths = Vec::from_iter(moves.iter().flat_map(Move::marked_paths));
            let marked = |path| eval.as_typed(part_at(&self.line, path)).marked_if(true);
            let marks = Vec::from_iter(paths.iter().map(|path| (&path[..], marked(path))));
            let before = shown(eval, &self.line, &marks);
            for found in moves {
                replace(&mut self.line, &found.path, found.result);
            }
            gather_signs(&mut self.line);
            flatten_products(&mut self.line);
            let detail = Vec::from_iter(function.map(Into::into));
            self.push(before, Step { detail, ..Step::new(0, rule.name(), eval.as_typed(&self.line)) });
        }
        Ok(())
    }

    /// Numbers a step and adds it, unless a reader would see no change.
    fn push(&mut self, before: Math, step: Step) {
        if !before.reads_as(&step.after) {
            self.shown.push(before, Step { number: self.shown.steps.len() + 1, ..step });
        }
    }

    /// Says how to see the steps for a call that was only evaluated. One such hint is enough.
    fn point_to(&mut self, eval: &Evaluator, call: &Syntax) {
        if self.below.is_empty() {
            self.below.push(advice(
                "To see one part worked out:".into(),
                format!(":trace {}", eval.as_typed(call)),
            ));
        }
    }

    /// Returns the derivation of a call if it has a short one and may show it, and else notes what is left out.
    fn derivation_of(
        &mut self,
        eval: &mut Evaluator,
        invocation: &Invocation,
        found: &Move,
        may_show: bool,
    ) -> Result<Option<Derivation>> {
        let call = part_at(&self.line, &found.path).clone();
        let Some((function, arguments)) = eval.as_call(&call)? else {
            let definition = found.function.as_ref().and_then(|name| eval.scope.get(name));
            if definition.is_some_and(|own| own.function().is_some()) && !found.path.is_empty() {
                self.point_to(eval, &call);
            }
            return Ok(None);
        };
        if self.below.is_empty() && matches!(function.in_proof, InProof::Sum | InProof::Product) {
            self.below.push(Block::text(format!("A range is written out only up to {MOST_TERMS} terms.")));
        }
        let (Tracing::Own(trace) | Tracing::Count(trace) | Tracing::Sum { trace, .. }) = function.trace
        else {
            return Ok(None);
        };
        let options = vec![("steps", integer(MOST_INNER_STEPS.into(), call.span))];
        let request = Invocation { command: invocation.command, arguments: vec![call.clone()], options };
        let is_derived = may_show && trace(eval, &request, arguments).is_ok();
        match eval.done.outcomes.pop_if(|_| is_derived) {
            Some(Outcome::Derivation(inner, _)) if inner.complete && !inner.steps.is_empty() => {
                Ok(Some(inner))
            }
            _ => {
                self.point_to(eval, &call);
                Ok(None)
            }
        }
    }

    /// Takes the steps of the shortest of the calls' own derivations within the line. Returns whether it did.
    ///
    /// They end early where terms cancel, and where a sum has become algebra, since the rest of the line bears on that.
    fn derive_call(&mut self, eval: &mut Evaluator, invocation: &Invocation, calls: &[Move]) -> Result<bool> {
        let mut derived = Vec::new();
        for found in calls {
            let inner = self.derivation_of(eval, invocation, found, calls.len() <= MOST_INNER_DERIVATIONS)?;
            derived.extend(inner.map(|inner| (&found.path[..], inner)));
        }
        let Some((path, inner)) = derived.into_iter().min_by_key(|(_, inner)| inner.steps.len()) else {
            return Ok(false);
        };
        let call = part_at(&self.line, path).clone();
        let parts = inner.steps.iter().map(|step| retyped(eval, &step.after, call.span));
        let Some(parts) = parts.collect::<Option<Vec<_>>>() else { return Ok(false) };
        let is_sum =
            eval.as_call(&call)?.is_some_and(|(function, _)| !matches!(function.trace, Tracing::Own(_)));
        let outer = self.line.clone();
        let within = |math: &Math| shown(eval, &outer, &[(path, math.clone())]);
        let mut before = within(inner.steps[0].before.as_ref().unwrap_or(&inner.start));
        self.push(
            within(&eval.as_typed(&call).marked_if(true)),
            Step::new(0, Rule::WriteOut.name(), before.clone()),
        );
        for (step, part) in inner.steps.into_iter().zip(parts) {
            let after = within(&step.after);
            self.push(before, Step { after: after.clone(), before: None, opened: None, ..step });
            before = after;
            let is_algebra = is_sum && is_plain(&part);
            replace(&mut self.line, path, part);
            if is_algebra || has_cancelling_terms(eval, &self.line) {
                break;
            }
        }
        flatten_products(&mut self.line);
        Ok(true)
    }
}
