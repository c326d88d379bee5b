//! Judges each link of one chain.

use super::advice::{self, if_soon_found};
use super::line::{Desk, Line};
use crate::algebra;
use crate::budget::{Budget, Stop};
use crate::compare::{self, Counterexample};
use crate::derive::Rule;
use crate::document::{Case, Diagnostic, Finding, JudgedLine, Link, Math, Verdict, Verification};
use crate::lang::{At, Evaluation, Object, filled};
use crate::syntax::{Chain, Form, Syntax};

/// The chain as it is judged, and the reason for each line that could not be.
///
/// Each line has so many `steps`, where that is given. A line is compared with the last one that could be read.
pub fn judge(
    desk: &mut Desk,
    chain: &Chain,
    steps: Option<u64>,
    budget: &Budget,
) -> Result<(Verification, Vec<Diagnostic>), Stop> {
    let source = desk.source;
    let (mut lines, mut links, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    let mut above: Option<(usize, Line)> = None;
    for (i, clause) in chain.lines.iter().enumerate() {
        let rationed = steps.map(|steps| budget.allowing(steps));
        let (own, number) = (rationed.as_ref().unwrap_or(budget), source.line_at(clause.span.start));
        let judged = desk.line(clause, own).and_then(|line| {
            let judged = desk.with(clause, own, |eval| match &above {
                Some((at, above)) => link(eval, above, &line, at + 1 == i).at(clause.span),
                None => {
                    let verdict = if i == 0 { Verdict::Given } else { Verdict::Unchecked };
                    let finding = Finding::Unchecked("no line above it can be read".into());
                    Ok((plain(verdict, eval.as_typed(&line.written)), finding))
                }
            });
            above = Some((i, line));
            judged
        });
        let (line, finding) = match judged {
            Ok(judged) => judged,
            Err(fault) => {
                budget.check()?;
                let typed = clause.tokens.first().map_or("", |_| &source.text()[clause.span.range()]);
                let math = Math::Verbatim(typed.split_whitespace().collect::<Vec<_>>().join(" ").into());
                let note = vec![format!("Line {number} is not checked: {}.", fault.message).into()];
                let finding = Finding::Unchecked(fault.message.clone());
                faults.push(fault);
                (JudgedLine { note, ..plain(Verdict::Unchecked, math) }, finding)
            }
        };
        lines.push(line);
        links.extend((i > 0).then_some(Link { line: number, finding }));
    }
    let verification = Verification {
        file: None,
        question: chain.question.map(|span| source.text()[span.range()].trim().into()),
        line: chain.lines.first().map_or(0, |first| source.line_at(first.span.start)),
        is_titled: false,
        lines,
        links,
        closing: Vec::new(),
    };
    Ok((verification, faults))
}

fn plain(verdict: Verdict, math: Math) -> JudgedLine {
    JudgedLine { verdict, math, label: Vec::new(), note: Vec::new() }
}

fn link(
    eval: &Evaluation,
    above: &Line,
    line: &Line,
    is_next: bool,
) -> algebra::Result<(JudgedLine, Finding)> {
    let (sides, domain) = ([&above.subject.expr, &line.subject.expr], eval.scope.domain());
    let least_k = above.least_k.max(line.least_k);
    let Some(case) =
        compare::counterexample(sides, &above.variables_with(line), domain, least_k, eval.budget)?
    else {
        let rule = rule(eval, above, line)?;
        let label = Vec::from_iter(rule.map(Into::into));
        return Ok((
            JudgedLine { label, ..plain(Verdict::Holds, eval.as_typed(&line.written)) },
            Finding::Holds(rule),
        ));
    };
    let printer = eval.printer();
    let mend = if_soon_found(eval.budget, |budget| compare::mend(&above.part, &line.part, domain, budget))?;
    let marks = mend.as_ref().map(advice::marks).unwrap_or_default();
    let mut note = advice::place(&case, sides, domain, printer);
    let sentence = format!(
        "{} {} is {{}} and this one is {{}}.",
        if note.is_empty() { "The" } else { "the" },
        if is_next { "line above" } else { "last line that can be read" }
    );
    let values = advice::values(&case, printer)?;
    note.extend(filled(&sentence, &values));
    let judged = JudgedLine {
        verdict: Verdict::Fails,
        math: eval.transcribing(&marks, |transcriber| transcriber.syntax(&line.written)),
        label: mend.map(|mend| advice::label(&mend, printer)).transpose()?.unwrap_or_default(),
        note,
    };
    let Counterexample { k, at, .. } = case;
    let at = at.iter().map(|(var, value)| (printer.variable(var).text(), *value)).collect();
    Ok((judged, Finding::Fails(Case { k: k.to_string(), at, values: values.map(|value| value.text()) })))
}

fn rule(eval: &Evaluation, above: &Line, line: &Line) -> algebra::Result<Option<&'static str>> {
    let search =
        |budget: &Budget| compare::rule(&above.part.form, &line.part.form, eval.scope.domain(), budget);
    Ok(match if_soon_found(eval.budget, search)? {
        Some(Rule::PutInOrder) if names(eval, &above.written) > names(eval, &line.written) => {
            Some("unfold names")
        }
        // The lines differ only in names or in a call that is worked out at once.
        Some(Rule::PutInOrder) if above.part.form == line.part.form => None,
        Some(Rule::PutInOrder) if names(eval, &above.written) < names(eval, &line.written) => None,
        rule => rule.map(Rule::name),
    })
}

/// How many names of expressions it holds. A name for a value is none.
pub fn names(eval: &Evaluation, written: &Syntax) -> usize {
    let mut found = 0;
    written.visit(&mut |part| {
        let Form::Name(name) = &part.form else { return };
        let is_value = eval.scope.get(name).is_some_and(|definition| definition.alias().is_some());
        found +=
            usize::from(!is_value && matches!(eval.scope.object(name, eval.budget), Some(Object::Expr(_))));
    });
    found
}
