//! Judges a reply to an exercise.

use super::advice::{self, if_soon_found};
use super::chain::names;
use super::exercise::{Key, as_shown, computing_function, is_worked_out};
use super::line::{Line, LineReader};
use super::paper::Names;
use crate::algebra::{self, Expr, Node, try_map};
use crate::budget::Budget;
use crate::builtins::side::Difference;
use crate::count::{self, Agreement, RoleOfK};
use crate::derive::{self, Rule, Window, canonical};
use crate::document::{Diagnostic, Exercise, Math, Piece};
use crate::lang::{At, Evaluator, Function, Goal, Library, Nowhere, State, Warning, filled};
use crate::syntax::{
    self, Call, Chain, Doubt, Form, Layout, Passage, Reader, Setting, Source, Span, Statement, Syntax,
};

const STEPS_FOLLOWED: usize = 40;

pub enum Judgement {
    Right,
    /// Says why not.
    Wrong(Vec<Piece>),
}

pub struct Ruled {
    pub judgement: Judgement,
    /// Whether the reply means the same as the answer, in whatever form.
    pub has_value: bool,
}

/// `state` has the names as they were where the exercise was set. The error is a reply that cannot be read.
pub fn judge(
    exercise: &Exercise,
    reply: &str,
    library: &'static Library,
    state: &State,
    budget: &Budget,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Judgement, Diagnostic> {
    Examiner::new(exercise, library, state, budget)?.judge(reply, budget, warnings)
}

/// An examiner has the key to one exercise.
pub struct Examiner<'a> {
    pub exercise: &'a Exercise,
    pub library: &'static Library,
    pub state: &'a State,
    key: Key,
    /// These are the formulas of the question itself.
    given: Vec<Line>,
}

impl<'a> Examiner<'a> {
    pub fn new(
        exercise: &'a Exercise,
        library: &'static Library,
        state: &'a State,
        budget: &Budget,
    ) -> Result<Self, Diagnostic> {
        let key = key(&exercise.statement, library, state, budget)?;
        let mut examiner = Self { exercise, library, state, key, given: Vec::new() };
        for formula in examiner.key.question.clone().split('$').skip(1).step_by(2) {
            let Ok(chain) = examiner.chain(&format!("${formula}$"), budget) else { continue };
            let translated = examiner.names().translate(&chain, budget);
            let mut reader = LineReader {
                library,
                state,
                translation: &translated.translation,
                world: &mut Nowhere,
                warnings: &mut Vec::new(),
            };
            examiner
                .given
                .extend(translated.readings.iter().filter_map(|reading| reader.line(reading, budget).ok()));
        }
        Ok(examiner)
    }

    /// Judges a typed reply. As on paper, it may start with `=` or with the steps that lead to it.
    pub fn judge(
        &self,
        reply: &str,
        budget: &Budget,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Judgement, Diagnostic> {
        let chain = self.chain(reply.trim_end_matches('.'), budget)?;
        Ok(self.rule(&chain, chain.sides.len() - 1, budget, warnings)?.judgement)
    }

    /// Judges one side of a chain as a reply.
    pub fn rule(
        &self,
        chain: &Chain,
        side: usize,
        budget: &Budget,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Ruled, Diagnostic> {
        let translated = self.names().translate(chain, budget);
        let reading = &translated.readings[side];
        let Self { library, state, key, given, .. } = self;
        let mut reader = LineReader {
            library,
            state,
            translation: &translated.translation,
            world: &mut Nowhere,
            warnings,
        };
        let written = reader.expression(reading, &[], budget)?;
        let helper = reader
            .with(&reading.clause, budget, |eval| Ok(left_to_ekd(eval, &written, &key.answer.written)))?;
        let reply = match (reader.line(reading, budget), &helper) {
            (Ok(reply), _) => reply,
            (Err(_), Some(why)) => {
                return Ok(Ruled { judgement: Judgement::Wrong(vec![why.clone().into()]), has_value: false });
            }
            (Err(fault), None) => return Err(fault),
        };
        let ruled = reader.with(&reading.clause, budget, |eval| {
            let agreement = reply.side.agreement(&key.answer.side, role(key), eval).at(written.span)?;
            let fault = match helper {
                Some(why) => Some(vec![why.into()]),
                None => fault(eval, &reply, &agreement, key, given).at(written.span)?,
            };
            Ok(Ruled {
                judgement: fault.map_or(Judgement::Right, Judgement::Wrong),
                has_value: agreement != Agreement::Different,
            })
        })?;
        // A reply is one formula, so a comparison in it is no claim.
        match reading.doubts.iter().find(|(doubt, _)| *doubt != Doubt::Comparison) {
            Some((doubt, cause)) if !ruled.has_value => Err(doubt.diagnostic(cause)),
            _ => Ok(ruled),
        }
    }

    fn names(&self) -> Names<'_> {
        Names {
            library: self.library,
            given: self.state.scope(),
            state: self.state,
            question: &self.exercise.statement,
        }
    }

    /// Reads a text that is one formula or one chain.
    fn chain(&self, text: &str, budget: &Budget) -> Result<Chain, Diagnostic> {
        let mut source = Source::default();
        source.push(text);
        let whole = Span { start: 0, end: source.text().len() };
        let work =
            syntax::work(&source, whole, Setting::Inline, &self.library.with(self.state.scope()), budget);
        let mut passages = work.map_err(Diagnostic::new)?.passages;
        passages.retain(|(_, passage)| !matches!(passage, Passage::Mention(_)));
        match passages.pop().filter(|_| passages.is_empty()) {
            Some((_, Passage::Chain(chain))) => Ok(chain),
            Some((_, Passage::Lone(formula) | Passage::Statement(formula))) => Ok(Chain::of(formula)),
            _ => {
                let refusal =
                    Diagnostic::new("a reply is one expression").with_hint("write  hint  for a nudge");
                Err(Diagnostic { labels: vec![source.label(whole, "")], ..refusal })
            }
        }
    }
}

/// Reads the key from the statement that set an exercise.
fn key(
    statement: &str,
    library: &'static Library,
    state: &State,
    budget: &Budget,
) -> Result<Key, Diagnostic> {
    let words = library.with(state.scope());
    let mut reader = Reader::whole(statement);
    let clause = reader.next(&words).unwrap_or_default();
    let source = reader.source();
    let arguments = match syntax::parse(&clause, source.text(), &words, budget)
        .map_err(|error| error.diagnostic(source))?
    {
        Statement::Command(_, arguments) => arguments,
        _ => Vec::new(),
    };
    let arguments: Vec<Syntax> = arguments
        .into_iter()
        .filter(|argument| argument.option.is_none())
        .map(|argument| argument.value)
        .collect();
    Evaluator::scoped(library, state, source, clause.span, budget, &mut Nowhere, |eval| {
        Key::read(eval, &arguments)
    })
    .map_err(|error| error.diagnostic(source, words))
}

/// The value of a polynomial at the declared k is not that polynomial.
fn role(key: &Key) -> RoleOfK {
    if key.answer.side.holds_k { RoleOfK::Symbol } else { RoleOfK::Number }
}

/// Says so where a reply has ekd do the work. It may hold names and graphs only where the answer itself does.
fn left_to_ekd(eval: &Evaluator, reply: &Syntax, answer: &Syntax) -> Option<String> {
    let is_written = !is_worked_out(eval, answer);
    let (mut has_graphs, mut helper) = (false, None);
    let is_drawn = |function: &Function| function.layout == Layout::Chromatic;
    answer
        .visit(&mut |part| has_graphs |= is_written && computing_function(eval, part).is_some_and(is_drawn));
    let allows_graphs = has_graphs && !matches!(reply.form, Form::Call(_));
    let allows_names = is_written && names(eval, answer) > 0;
    reply.visit(&mut |part| {
        let found = match &part.form {
            Form::Call(Call::LastResult) => Some("the last result".into()),
            Form::Name(name) if !allows_names && names(eval, part) > 0 => Some(format!("the name {name}")),
            _ => computing_function(eval, part)
                .filter(|function| !(allows_graphs && is_drawn(function)))
                .map(|function| function.name.into()),
        };
        helper = helper.take().or(found);
    });
    helper.map(|helper| format!("That leaves the work to ekd. Write it out yourself, without {helper}."))
}

fn fault(
    eval: &mut Evaluator,
    reply: &Line,
    agreement: &Agreement,
    key: &Key,
    given: &[Line],
) -> algebra::Result<Option<Vec<Piece>>> {
    let answer = &key.answer;
    let domain = eval.scope.domain();
    let role = role(key);
    let case = match agreement {
        Agreement::Equal => None,
        Agreement::EqualAt(k) => {
            eval.warn(Warning::NumberForK(k.clone()), reply.written.span);
            None
        }
        Agreement::Different => Some(reply.side.difference(&answer.side, role, eval)?),
    };
    let form = bare(&reply.part.form);
    let typed = eval.as_typed(&reply.written);
    let has_form_of = |line: &Line| -> algebra::Result<bool> {
        if reply.has_fractions || line.has_fractions {
            return Ok(typed.reads_as(&as_shown(eval, line)?));
        }
        Ok(form == bare(&line.part.form))
    };
    if case.is_none() && has_form_of(answer)? {
        return Ok(None);
    }
    for (mistake, why) in &key.mistakes {
        // A foreseen mistake with the right value is one of form.
        let is_it = match case {
            Some(_) => reply.side.agreement(&mistake.side, role, eval)? != Agreement::Different,
            None => has_form_of(mistake)?,
        };
        if is_it {
            return Ok(Some(why.clone()));
        }
    }
    let Some(Difference { case, values, holds_k }) = case else {
        let is_restated =
            try_map(given, has_form_of)?.contains(&true) || is_quoted(eval, reply, &key.question);
        let why = match is_restated {
            true => Some("That is the question's own expression. Work it out.".into()),
            false => unfinished(eval, reply, answer)?,
        };
        return Ok(why.map(|why| vec![why.into()]));
    };
    let place = advice::place(&case, holds_k, domain, role, eval.printer());
    // The right value would give away an answer that is just a number.
    Ok(Some(match [reply.side.is_number(eval)?, answer.side.is_number(eval)?] {
        [false, true] => vec!["The answer is a plain number.".into()],
        [true, false]
            if !answer.has_fractions
                && answer.side.subject.expr.is_arithmetic()
                && count::holds_k(&answer.side.subject.expr) =>
        {
            filled("The answer is a polynomial in {}, and not a plain number.", &[Math::name("k")])
        }
        [_, is_given_away] if is_given_away || place.is_empty() => {
            filled("The answer is not {}.", &values[..1])
        }
        _ => [place, filled("yours is {} and the answer is {}.", &values)].concat(),
    }))
}

/// In order, and without a factor of 1, a term of 0 or an exponent of 1 on the whole.
fn bare(form: &Expr) -> Expr {
    let is = |part: &Expr, n: i64| part.as_poly().and_then(algebra::Poly::as_int) == Some(n.into());
    let trimmed = match form.node() {
        Node::Sum(terms) => Expr::signed_sum(terms.iter().filter(|(_, term)| !is(term, 0)).cloned()),
        Node::Product(factors) => Expr::product(factors.iter().filter(|factor| !is(factor, 1)).cloned()),
        Node::Power(base, exponent) if *exponent == 1.into() => base.clone(),
        _ => form.clone(),
    };
    if trimmed == *form { canonical(form) } else { bare(&trimmed) }
}

/// Whether a question that has no dollar signs spells out the reply, if that is more than a number.
fn is_quoted(eval: &Evaluator, reply: &Line, question: &str) -> bool {
    let squeezed = |text: &str| -> String {
        let words = text.split_inclusive(|c: char| !c.is_alphanumeric());
        let words = words.map(|word| if ["d ", "delta "].contains(&word) { "δ" } else { word });
        words.flat_map(str::chars).filter(|c| !c.is_whitespace() && *c != '*').collect()
    };
    !question.contains('$')
        && (reply.has_fractions || !reply.part.parts.is_empty())
        && squeezed(question).contains(&squeezed(&eval.as_typed(&reply.written).text()))
}

/// Says what is left to do, where the answer is an expansion, a factored form or a simplified one.
fn unfinished(eval: &Evaluator, reply: &Line, answer: &Line) -> algebra::Result<Option<String>> {
    let (form, wanted) = (&reply.part.form, &answer.side.subject.expr);
    let left = match computing_function(eval, &answer.written).and_then(|function| function.goal) {
        Some(_) if reply.has_fractions => Some("it needs no fractions".into()),
        Some(Goal::Expanded) if form.is_arithmetic() => {
            has_brackets(form).then(|| "it is not multiplied out".into())
        }
        Some(Goal::Expanded) => if_soon_found(eval.budget, |budget| {
            let window = Window { steps: STEPS_FOLLOWED, ..Window::ALL };
            let steps =
                derive::trace(&derive::flatten(form, budget)?, eval.scope.domain(), window, budget)?.steps;
            let mut rules = steps.iter().map(|step| step.rule);
            let rule = rules.find(|rule| ![Rule::PutInOrder, Rule::Arithmetic, Rule::One].contains(rule));
            Ok(rule.map(|rule| format!("there is a step left: {}", rule.name())))
        })?,
        Some(Goal::Factored) => {
            let has_more = factors(form) < factors(wanted) && can_go_on(form, eval.budget)?;
            has_more.then(|| "it has more factors to give".into())
        }
        Some(Goal::Simplified) => (conditions(form) > conditions(wanted)).then(|| "it can be shorter".into()),
        _ => None,
    };
    Ok(left.map(|left: String| format!("That has the right value, but {left}.")))
}

fn has_brackets(form: &Expr) -> bool {
    let mut found = false;
    form.walk(&mut |part| found |= part.node().children().any(|inner| matches!(inner.node(), Node::Sum(_))));
    found
}

/// Tells whether factoring has not begun, or school methods split a factor further. No more is asked of a reply.
fn can_go_on(form: &Expr, budget: &Budget) -> algebra::Result<bool> {
    if factors(form) < 2 || !form.is_arithmetic() {
        return Ok(true);
    }
    for base in form.bases() {
        if algebra::school_factorization(&algebra::polynomial(base, budget)?, budget)?.count() > factors(base)
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The factors that are no numbers, each as often as it occurs.
fn factors(form: &Expr) -> usize {
    match form.node() {
        Node::Product(parts) => parts.iter().map(factors).fold(0, usize::saturating_add),
        Node::Power(base, exponent) => {
            factors(base).saturating_mul(exponent.try_into().unwrap_or(usize::MAX))
        }
        Node::Sum(terms) if terms.len() == 1 => factors(&terms[0].1),
        Node::Poly(poly) if poly.as_monomial().is_some() => poly.degree(),
        _ => 1,
    }
}

fn conditions(form: &Expr) -> usize {
    let mut found = 0;
    form.walk(&mut |part| {
        found += usize::from(matches!(
            part.node(),
            Node::Delta(..) | Node::Distinct(_) | Node::Relation(..) | Node::Reading(..) | Node::Compare(..)
        ));
    });
    found
}
