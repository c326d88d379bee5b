//! Finds where a result that was computed again first differs from the recorded one.

use serde_json::{Value, json};

use super::Entry;
use super::mentions::mentions;
use super::shape::{definitions, results_in, subjects};
use super::store::Release;
use crate::algebra::{Domain, Expr};
use crate::budget::{Budget, Stop};
use crate::count;
use crate::document::{Bare, Outcome, Printer};
use crate::lang::{Constant, Effect};
use crate::render;

/// Characters quoted on each side of the first that differs.
const CONTEXT: usize = 24;

/// The kinds of result that stay the same between releases, and the fields of each that do.
const PROMISED: [(&str, &[&str]); 7] = [
    ("value", &["coefficients", "terms", "text"]),
    ("count", &["solutions", "sum"]),
    ("solutions", &["solutions", "complete", "clash"]),
    ("row", &["cells"]),
    ("roots", &["roots"]),
    ("verification", &["holds", "links"]),
    ("minimize", &["redundant", "greedy", "largest"]),
];
/// The steps that a replay spends on whether two forms mean the same, before it leaves that unchecked.
const STEPS_FOR_MEANING: u64 = 20_000_000;

pub const MAY_IMPROVE: &str = "such results may improve between releases";

/// What a statement gave when it was run again.
#[derive(Default)]
pub struct Rerun {
    pub outcomes: Vec<Outcome>,
    pub effects: Vec<Effect>,
    pub result: Option<std::sync::Arc<Constant>>,
    /// Says what was not recorded, where only a part could be run again.
    pub gap: Option<&'static str>,
}

pub enum Agreement {
    Same,
    /// Says why not, as the end of a sentence.
    Unchecked(&'static str),
    Differs(Difference),
}

pub struct Difference {
    /// The field of the JSON record that differs, or nothing where it is not one field.
    pub field: &'static str,
    /// What that field holds now.
    pub now: String,
    /// The rest of a sentence that starts "statement 7".
    pub words: String,
}

impl Agreement {
    fn differing(words: String) -> Self {
        Self::Differs(Difference { field: "", now: String::new(), words })
    }

    /// Returns the worse of the two, or the first of two that are as bad.
    fn and(self, other: Self) -> Self {
        match (&self, &other) {
            (Self::Same, _) | (Self::Unchecked(_), Self::Differs(_)) => other,
            _ => self,
        }
    }
}

pub struct Comparison<'a> {
    pub recorded: &'a Entry,
    /// What it showed then.
    pub shown: &'a [Outcome],
    pub domain: &'a Domain,
    pub budget: &'a Budget,
}

impl Comparison<'_> {
    /// Another release may take other steps, and end in another form of the same result.
    pub fn is_across_releases(&self) -> bool {
        self.recorded.release != Release::this()
    }

    /// Whether all that it showed is free to change, as the puzzle that a seed gives is.
    pub fn promises_nothing(&self) -> bool {
        let is_free = |record: &Value| {
            ["puzzle", "explanation", "suggestions"].iter().any(|kind| record["kind"] == *kind)
        };
        self.is_across_releases() && !self.shown.is_empty() && records(self.shown).iter().all(is_free)
    }

    /// Whether `_` may now stand for another form than it did.
    pub fn changes_form(&self, rerun: &Rerun) -> bool {
        let forms = |outcomes| -> Vec<_> {
            records(outcomes)
                .iter()
                .map(|record| [record["text"].clone(), record["result"].clone()])
                .collect()
        };
        forms(self.shown) != forms(&rerun.outcomes)
    }

    pub fn agreement(&self, rerun: &Rerun) -> Result<Agreement, Stop> {
        let (was, is) = (facts(self.shown), facts(&rerun.outcomes));
        let mut agreement = Agreement::Same;
        if was.is_empty() && is.is_empty() {
            let is_answer = self.recorded.effect.is_none() && rerun.effects.is_empty();
            if is_answer && records(self.shown) != records(&rerun.outcomes) {
                agreement = Agreement::Unchecked("it is in words, which are not what they were");
            }
        } else if was.len() != is.len() && !self.promises_nothing() {
            let words = format!("differs: it had {} results, and now has {}", was.len(), is.len());
            return Ok(Agreement::differing(words));
        }
        for (was, is) in was.iter().zip(&is) {
            agreement = agreement.and(match within("", was, is) {
                None => Agreement::Same,
                Some(_) if self.is_across_releases() => self.as_promised(was, is, rerun)?,
                Some(words) => Agreement::differing(words),
            });
        }
        // What a definition computed is a result too, though it is not shown.
        for (was, is) in
            computed(self.recorded.effect.as_ref()).into_iter().zip(computed(rerun.effects.last()))
        {
            agreement = agreement.and(self.of_expressions("what it computes", &was, &is)?);
        }
        Ok(agreement)
    }

    /// Compares two records that are not the same in what one release promises the next.
    fn as_promised(&self, was: &Value, is: &Value, rerun: &Rerun) -> Result<Agreement, Stop> {
        let is_expression = was["kind"] == "value" || was["kind"] == "derivation";
        let are_polynomials =
            ["coefficients", "terms"].iter().any(|field| was.get(field).and(is.get(field)).is_some());
        if is_expression
            && !are_polynomials
            && let (Some(recorded), Some(now)) = (&self.recorded.result, &rerun.result)
            && let Some(recorded) = recorded.get(self.budget)?
        {
            let mut agreement = Agreement::Same;
            for (was, is) in subjects(&recorded, self.budget).iter().zip(subjects(now, self.budget)) {
                agreement = agreement.and(self.of_expressions("its result", &was.expr, &is.expr)?);
            }
            return Ok(agreement);
        }
        if was["kind"] == "derivation" && was["result"] == is["result"] {
            return Ok(Agreement::Same);
        }
        let may_improve = was["proved"] == false
            || is["proved"] == false
            || (is_expression && !are_polynomials && mentions(&self.recorded.input, "Simplify"));
        let Some((_, fields)) = PROMISED.iter().find(|(kind, _)| was["kind"] == *kind && !may_improve) else {
            return Ok(Agreement::Unchecked(MAY_IMPROVE));
        };
        for &field in fields.iter().filter(|field| was.get(field).is_some()) {
            let [was, is] = [was, is].map(|record| promised(field, &record[field]));
            if !(are_polynomials && field == "text")
                && let Some(words) = within(&format!("its {field}"), &was, &is)
            {
                return Ok(Agreement::Differs(Difference { field, now: strings_in(&is), words }));
            }
        }
        Ok(Agreement::Same)
    }

    /// Another release may give the same value in another form.
    fn of_expressions(&self, place: &str, was: &Expr, is: &Expr) -> Result<Agreement, Stop> {
        if was == is {
            return Ok(Agreement::Same);
        }
        if self.is_across_releases() {
            match count::equal(was, is, self.domain, &self.budget.allowing(STEPS_FOR_MEANING)) {
                Ok(true) => return Ok(Agreement::Same),
                Ok(false) => {}
                Err(_) => {
                    self.budget.check()?;
                    return Ok(Agreement::Unchecked("it has another form now, which could not be compared"));
                }
            }
        }
        let printer = Printer { naming: &Bare, budget: self.budget };
        let [was, is] = [was, is].map(|expr| printer.expr(expr).unwrap_or_default());
        self.budget.check()?;
        Ok(Agreement::differing(contrast(place, &was, &is)))
    }
}

fn records(outcomes: &[Outcome]) -> Vec<Value> {
    let read = |json: String| {
        Vec::from_iter(json.lines().map(|line| serde_json::from_str(line).unwrap_or(Value::Null)))
    };
    outcomes.iter().map(render::json).flat_map(read).collect()
}

/// Messages and warnings are left out: their wording is no promise, and the prompt says more than a script does.
fn facts(outcomes: &[Outcome]) -> Vec<Value> {
    records(outcomes)
        .into_iter()
        .filter(|record| record["kind"] != "message" && record["kind"] != "warning")
        .collect()
}

/// Returns a field without all that may improve: the advice on a link, and how a polynomial in a table is written.
fn promised(field: &str, value: &Value) -> Value {
    let part = |item: &Value| match field {
        "links" => json!({ "holds": item["holds"] }),
        "cells" if item.get("coefficients").is_some() => json!({ "coefficients": item["coefficients"] }),
        _ => item.clone(),
    };
    value.as_array().map_or_else(|| value.clone(), |items| items.iter().map(part).collect())
}

/// Returns a field's text, or that of its cells.
fn strings_in(value: &Value) -> String {
    let cells = value.as_array().into_iter().flatten().map(|cell| &cell["text"]);
    cells.chain([value]).filter_map(Value::as_str).collect::<Vec<_>>().join(" ")
}

/// The results that an effect's definitions hold.
pub fn computed(effect: Option<&Effect>) -> Vec<Expr> {
    let budget = Budget::unlimited();
    definitions(effect)
        .into_iter()
        .flat_map(|definition| results_in(definition, &budget))
        .map(|result| result.expr)
        .collect()
}

/// Fields that only the newer record has are no difference.
fn within(place: &str, was: &Value, is: &Value) -> Option<String> {
    match (was, is) {
        _ if was == is => None,
        (Value::Object(fields), Value::Object(_)) => {
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_by_key(|(name, _)| !matches!(name.as_str(), "text" | "result"));
            let inner = |name: &str| {
                if place.is_empty() { format!("its {name}") } else { format!("{place}, {name}") }
            };
            fields.into_iter().find_map(|(name, was)| within(&inner(name), was, &is[name]))
        }
        (Value::Array(was), Value::Array(is)) => (0..was.len().max(is.len())).find_map(|i| {
            let [was, is] = [was, is].map(|items| items.get(i).unwrap_or(&Value::Null));
            within(&format!("{place}, number {}", i + 1), was, is)
        }),
        _ => {
            let [was, is] = [was, is].map(|value| match value {
                Value::String(text) => text.clone(),
                Value::Null => "nothing".into(),
                other => other.to_string(),
            });
            Some(contrast(place, &was, &is))
        }
    }
}

fn contrast(place: &str, was: &str, is: &str) -> String {
    let same = was.chars().zip(is.chars()).take_while(|(a, b)| a == b).count();
    let from = same.saturating_sub(CONTEXT);
    let [was, is] = [was, is].map(|text| {
        let mut rest = text.chars().skip(from);
        let shown: String = rest.by_ref().take(2 * CONTEXT).collect();
        format!("{}{shown}{}", if from > 0 { "…" } else { "" }, if rest.next().is_some() { "…" } else { "" })
    });
    format!("differs in {place}: it was `{was}` and is now `{is}`")
}
