//! Compares an answer with a lesson's own, by asking ekd.

use std::collections::BTreeMap;

use super::lessons::Lesson;
use crate::budget::Budget;
use crate::document::{Ending, Outcome, Solutions};
use crate::lang::Effect;
use crate::notation::quote_if_needed;
use crate::session::{Entry, Script, Session};

/// What a statement came to.
pub enum Answer {
    Expression(String),
    Derivation { result: String, rules: Vec<String> },
    Solution { first: BTreeMap<String, String>, is_alone: bool },
}

pub enum Verdict {
    Right,
    Wrong(String),
}

impl Answer {
    pub fn of(entry: &Entry) -> Option<Self> {
        if let Some(Effect::Change(change)) = &entry.effect
            && let [(name, Some(_))] = change.names.as_slice()
        {
            return Some(Self::Expression(quote_if_needed(name).into()));
        }
        entry.outcomes(&Budget::unlimited()).ok()?.iter().find_map(Self::shown)
    }

    fn shown(outcome: &Outcome) -> Option<Self> {
        Some(match outcome {
            Outcome::Value(value) => Self::Expression(value.math.text()),
            Outcome::Count { solutions, .. } => Self::Expression(solutions.text()),
            Outcome::Derivation(derivation, _) => Self::Derivation {
                result: derivation.result.text(),
                rules: derivation.steps.iter().map(|step| step.rule.clone()).collect(),
            },
            Outcome::Solutions(found) => Self::Solution {
                first: first_of(found),
                is_alone: found.rows.len() == 1 && found.ending == Ending::Complete,
            },
            _ => return None,
        })
    }
}

/// Each variable with its value in the first solution.
fn first_of(found: &Solutions) -> BTreeMap<String, String> {
    let values = found.rows.first().into_iter().flatten().map(|&value| found.legend.value_name(value));
    found.legend.variables.iter().cloned().zip(values).collect()
}

pub fn judge(answer: &Answer, lesson: &Lesson, session: &mut Session) -> Verdict {
    let wrong = |why: &str| Verdict::Wrong(why.into());
    match (answer, ask(session, lesson.answer)) {
        (
            Answer::Expression(given) | Answer::Derivation { result: given, .. },
            Some(Answer::Expression(wanted)),
        ) => {
            if are_equal(session, given, &wanted) {
                return Verdict::Right;
            }
            let foreseen = lesson.mistakes.iter().find(|(mistake, _)| are_equal(session, given, mistake));
            let why =
                foreseen.map(|(_, why)| why.to_string()).or_else(|| difference(session, given, &wanted));
            wrong(why.as_deref().unwrap_or("That has another value."))
        }
        (
            Answer::Derivation { result, rules },
            Some(Answer::Derivation { result: wanted, rules: needed }),
        ) => {
            let is_traced = needed.last().is_none_or(|rule| rules.contains(rule));
            match (are_equal(session, result, &wanted), is_traced) {
                (true, true) => Verdict::Right,
                (true, false) => {
                    wrong("It ends in the right place. To see each rule, `:trace` both factors.")
                }
                (false, _) => wrong("That is the derivation of another expression."),
            }
        }
        (Answer::Solution { first, is_alone: true }, Some(Answer::Solution { first: wanted, .. }))
            if *first == wanted =>
        {
            Verdict::Right
        }
        (Answer::Solution { .. }, Some(Answer::Solution { .. })) => {
            wrong("That does not settle who has what. Is every factor in?")
        }
        (_, Some(Answer::Derivation { .. })) => {
            wrong("That gives no steps. Put `:trace` before the product.")
        }
        (_, Some(Answer::Solution { .. })) => {
            wrong("That gives no solution. Put `:solve` before the product.")
        }
        _ => wrong("This one asks for an expression, with no command before it."),
    }
}

fn are_equal(session: &mut Session, a: &str, b: &str) -> bool {
    matches!(ask(session, &format!("Equal({a}, {b})")), Some(Answer::Expression(truth)) if truth == "1")
}

/// A case that tells the two apart.
fn difference(session: &mut Session, given: &str, wanted: &str) -> Option<String> {
    let cases = [
        (format!("Not({given}) ({wanted})"), "Yours is 0 where", "but that case should count"),
        (format!("({given}) Not({wanted})"), "Yours allows", "which should give 0"),
        (format!("({given}) - ({wanted})"), "Where", "yours is neither 0 nor 1"),
    ];
    cases.into_iter().find_map(|(test, lead, fault)| {
        let Answer::Solution { first: case, .. } = ask(session, &format!("Solve({test})"))? else {
            return None;
        };
        let case: Vec<_> = case.iter().map(|(variable, value)| format!("{variable} = {value}")).collect();
        (!case.is_empty()).then(|| format!("{lead} {}, {fault}.", case.join(", ")))
    })
}

fn ask(session: &mut Session, question: &str) -> Option<Answer> {
    quietly(session, question).iter().find_map(Answer::shown)
}

/// Runs a script, and returns what it would have shown.
pub fn quietly(session: &mut Session, script: &str) -> Vec<Outcome> {
    let mut unseen = Vec::new();
    session.run(&mut Script::text(script), &mut unseen);
    unseen
}

#[cfg(test)]
mod tests {
    use super::super::lessons::LESSONS;
    use super::*;

    #[test]
    fn each_lesson_takes_its_answer_and_knows_its_mistakes() {
        for lesson in LESSONS {
            let mut session = Session::default();
            assert_eq!(quietly(&mut session, lesson.given), [], "{}", lesson.title);
            let mut reply = |text| match judge(&ask(&mut session, text).unwrap(), lesson, &mut session) {
                Verdict::Right => None,
                Verdict::Wrong(why) => Some(why),
            };
            assert_eq!(reply(lesson.answer), None);
            for (mistake, why) in lesson.mistakes {
                assert_eq!(reply(mistake).as_deref(), Some(*why));
            }
        }
    }
}
