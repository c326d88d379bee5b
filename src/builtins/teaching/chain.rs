//! Judges each link of one chain.

use super::advice::{self, if_soon_found};
use super::induction::{self, GeneralLine};
use super::line::{Line, LineReader};
use super::slip::{self, Slip};
use crate::algebra;
use crate::budget::{Budget, Stop};
use crate::compare;
use crate::count::{Agreement, RoleOfK};
use crate::derive::Rule;
use crate::document::{Diagnostic, Finding, JudgedLine, Link, Math, Verdict, Verification};
use crate::lang::{At, Evaluator, Name, filled};
use crate::syntax::{Chain, Clause, Form, Syntax};

/// The chain as it is judged, and the reason for each line that could not be.
///
/// Each line has so many `steps`, where that is given. A line is compared with the last one that could be read.
pub fn judge(
    line_reader: &mut LineReader,
    chain: &Chain,
    steps: Option<u64>,
    budget: &Budget,
) -> Result<(Verification, Vec<Diagnostic>), Stop> {
    let source = line_reader.source;
    let (mut lines, mut links, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    let mut earlier: Option<Earlier> = None;
    let mut general = None;
    let index = induction::index(
        line_reader,
        chain,
        steps.map(|steps| budget.allowing(steps)).as_ref().unwrap_or(budget),
    );
    for (i, clause) in chain.lines.iter().enumerate() {
        let rationed = steps.map(|steps| budget.allowing(steps));
        let (own, number) = (rationed.as_ref().unwrap_or(budget), source.line_at(clause.span.start));
        let judged = match &index {
            Some(index) => next_in_general(line_reader, clause, i, index, &mut general, own),
            None => next(line_reader, clause, i, &mut earlier, own),
        };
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

/// Judges the line at this place in a chain, and makes it the one that the next is held against.
fn next(
    line_reader: &mut LineReader,
    clause: &Clause,
    place: usize,
    earlier: &mut Option<Earlier>,
    budget: &Budget,
) -> Result<(JudgedLine, Finding), Diagnostic> {
    let line = line_reader.line(clause, budget)?;
    let judged = line_reader.with(clause, budget, |eval| match &earlier {
        Some(earlier) => link(eval, earlier, place, &line).at(clause.span),
        None => Ok(first(eval, place, &line.written)),
    });
    let follows = judged.as_ref().is_ok_and(|(line, _)| line.verdict == Verdict::Holds);
    match earlier {
        Some(earlier) => earlier.advance((place, line), follows),
        None => *earlier = Some(Earlier { above: (place, line), with_k: None }),
    }
    judged
}

/// Does the same in a chain with a general n. A link in which neither line holds n is an ordinary one.
fn next_in_general(
    line_reader: &mut LineReader,
    clause: &Clause,
    place: usize,
    index: &Name,
    earlier: &mut Option<(usize, GeneralLine)>,
    budget: &Budget,
) -> Result<(JudgedLine, Finding), Diagnostic> {
    let line = GeneralLine::read(line_reader, clause, index, budget)?;
    let judged = line_reader.with(clause, budget, |eval| match &earlier {
        Some((at, above)) if above.holds_index() || line.holds_index() => {
            line.link(eval, above, called(*at, place))
        }
        Some((at, above)) => {
            let earlier = Earlier { above: (*at, Line::read(eval, &above.written)?), with_k: None };
            let line = Line::read(eval, &line.written)?;
            link(eval, &earlier, place, &line).at(clause.span)
        }
        None => Ok(first(eval, place, &line.written)),
    });
    *earlier = Some((place, line));
    judged
}

/// Returns the verdict on the first line that can be read.
fn first(eval: &Evaluator, place: usize, written: &Syntax) -> (JudgedLine, Finding) {
    let verdict = if place == 0 { Verdict::Given } else { Verdict::Unchecked };
    (plain(verdict, eval.as_typed(written)), Finding::Unchecked("no line above it can be read".into()))
}

/// Returns what the line at one place is called, as seen from a later place.
fn called(earlier: usize, later: usize) -> &'static str {
    if earlier + 1 == later { "line above" } else { "last line that can be read" }
}

fn plain(verdict: Verdict, math: Math) -> JudgedLine {
    JudgedLine { verdict, math, label: Vec::new(), note: Vec::new() }
}

/// The lines that the next one is held against.
struct Earlier {
    /// The last line that could be read, with its place in the chain.
    above: (usize, Line),
    /// The last line before that one to hold k, if that one does not and every link since has held. Without it,
    /// `k^2 = 9 = 3 k` would pass for an identity.
    with_k: Option<Line>,
}

impl Earlier {
    /// Moves on to the next line, given whether that follows.
    fn advance(&mut self, next: (usize, Line), follows: bool) {
        let (_, last) = std::mem::replace(&mut self.above, next);
        if !follows || self.above.1.side.holds_k {
            self.with_k = None;
        } else if last.side.holds_k {
            self.with_k = Some(last);
        }
    }
}

fn link(
    eval: &Evaluator,
    earlier: &Earlier,
    place: usize,
    line: &Line,
) -> algebra::Result<(JudgedLine, Finding)> {
    let (at, above) = &earlier.above;
    let (label, finding) = match above.side.agreement(
        &line.side,
        RoleOfK::between(above.side.holds_k, line.side.holds_k),
        eval,
    )? {
        Agreement::Different => return slip(eval, above, called(*at, place), line),
        Agreement::Equal => {
            let rule = rule(eval, above, line)?;
            (Vec::from_iter(rule.map(Into::into)), Finding::Holds(rule))
        }
        Agreement::EqualAt(k) => {
            let equation = Math::equation([Math::name("k"), Math::integer(&k)]);
            (filled("with {}", &[equation]), Finding::HoldsAt(k.to_string()))
        }
    };
    if let Some(with_k) = earlier.with_k.as_ref().filter(|_| line.side.holds_k)
        && with_k.side.agreement(&line.side, RoleOfK::Symbol, eval)? == Agreement::Different
    {
        return slip(eval, with_k, "last line that holds k", line);
    }
    Ok((JudgedLine { label, ..plain(Verdict::Holds, eval.as_typed(&line.written)) }, finding))
}

/// Says where a line differs from one above it, which is `called` so.
fn slip(eval: &Evaluator, above: &Line, called: &str, line: &Line) -> algebra::Result<(JudgedLine, Finding)> {
    let domain = eval.scope.domain();
    let printer = eval.printer();
    let role = RoleOfK::between(above.side.holds_k, line.side.holds_k);
    let Slip { note, case } = slip::between(eval, [&above.side, &line.side], called, None)?;
    let mend = match above.has_fractions || line.has_fractions {
        true => None,
        false => {
            if_soon_found(eval.budget, |budget| compare::mend(&above.part, &line.part, domain, role, budget))?
        }
    };
    let marks = mend.as_ref().map(advice::marks).unwrap_or_default();
    let judged = JudgedLine {
        verdict: Verdict::Fails,
        math: eval.lexicon.transcribing(&marks, |transcriber| transcriber.syntax(&line.written)),
        label: mend.map(|mend| advice::label(&mend, printer)).transpose()?.unwrap_or_default(),
        note,
    };
    Ok((judged, Finding::Fails(case)))
}

fn rule(eval: &Evaluator, above: &Line, line: &Line) -> algebra::Result<Option<&'static str>> {
    if above.has_fractions || line.has_fractions {
        return Ok(None);
    }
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
pub fn names(eval: &Evaluator, written: &Syntax) -> usize {
    let mut found = 0;
    written.visit(&mut |part| {
        let Form::Name(name) = &part.form else { return };
        let is_value = eval.scope.get(name).is_some_and(|definition| definition.alias().is_some());
        found += usize::from(
            !is_value
                && eval
                    .lexicon
                    .value(name)
                    .is_some_and(|value| value.is_arithmetic() || value.is_condition()),
        );
    });
    found
}
