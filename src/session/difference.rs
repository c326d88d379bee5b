//! Finds where a result that was computed again first differs from the recorded one.

use serde_json::{Value, json};

use super::Entry;
use super::mentions::mentions;
use super::store::Release;
use crate::algebra::{Domain, Expr};
use crate::budget::{Budget, Stop};
use crate::count;
use crate::document::{Bare, Outcome, Printer};
use crate::lang::{Bound, Computed, Effect};
use crate::render;
use crate::syntax::Form;

/// Characters quoted on each side of the first that differs.
const CONTEXT: usize = 24;

/// The kinds of result that stay the same between releases, and the fields of each that do.
const PROMISED: [(&str, &[&str]); 7] = [
    ("value", &["text", "coefficients", "terms"]),
    ("count", &["solutions", "sum"]),
    ("solutions", &["solutions", "complete"]),
    ("row", &["cells"]),
    ("roots", &["roots"]),
    ("verification", &["holds"]),
    ("minimize", &["redundant", "greedy", "largest"]),
];
/// The steps that a replay spends on whether two forms mean the same, before it lets them pass.
const STEPS_FOR_MEANING: u64 = 20_000_000;

/// What a statement gave when it was run again.
#[derive(Default)]
pub struct Rerun {
    pub outcomes: Vec<Outcome>,
    pub effects: Vec<Effect>,
    pub result: Option<std::sync::Arc<Computed>>,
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

    /// The rest of a sentence that starts "statement 7".
    pub fn difference(&self, rerun: &Rerun) -> Result<Option<String>, Stop> {
        let (mut was, mut is) = (facts(self.shown), facts(&rerun.outcomes));
        let simplifies = self.is_across_releases() && mentions(&self.recorded.input, "Simplify");
        let derives = self.is_across_releases() && was.iter().any(|fact| fact["kind"] == "derivation");
        if self.is_across_releases() {
            let is_proved = was.iter().chain(&is).all(|fact| fact["proved"] != false);
            [was, is] = [was, is]
                .map(|all| all.iter().filter_map(|fact| promised(fact, simplifies, is_proved)).collect());
        }
        if was.len() != is.len() {
            return Ok(Some(format!("differs: it had {} results, and now has {}", was.len(), is.len())));
        }
        if let found @ Some(_) = was.iter().zip(&is).find_map(|(was, is)| within("", was, is)) {
            return Ok(found);
        }
        if let (true, Some(was), Some(is)) = (simplifies || derives, &self.recorded.result, &rerun.result)
            && let Some(was) = was.get(self.budget)?
            && !self.mean_the_same(&was.expr, &is.expr)
        {
            return self.contrast("its result", &was.expr, &is.expr);
        }
        // What a definition computed is a result too, though it is not shown.
        let mut pairs =
            computed(self.recorded.effect.as_ref()).into_iter().zip(computed(rerun.effects.last()));
        match pairs.find(|(was, is)| was != is && !(simplifies && self.mean_the_same(was, is))) {
            Some((was, is)) => self.contrast("what it computes", was, is),
            None => Ok(None),
        }
    }

    fn mean_the_same(&self, was: &Expr, is: &Expr) -> bool {
        was == is
            || count::equal(was, is, self.domain, &self.budget.allowing(STEPS_FOR_MEANING)).unwrap_or(true)
    }

    fn contrast(&self, place: &str, was: &Expr, is: &Expr) -> Result<Option<String>, Stop> {
        let printer = Printer { naming: &Bare, budget: self.budget };
        let [was, is] = [was, is].map(|expr| printer.expr(expr).unwrap_or_default());
        self.budget.check().map(|()| Some(contrast(place, &was, &is)))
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

/// What is left of a record without all that may improve: a simplified form, and a search that was cut short.
fn promised(fact: &Value, simplifies: bool, is_proved: bool) -> Option<Value> {
    let (kind, fields) = PROMISED.iter().find(|(kind, _)| fact["kind"] == *kind)?;
    let mut kept = json!({ "kind": kind });
    for field in fields.iter().filter(|field| is_proved && !(simplifies && **field == "text")) {
        if let Some(value) = fact.get(field) {
            kept[field] = value.clone();
        }
    }
    Some(kept)
}

/// The results that an effect's definitions hold.
pub fn computed(effect: Option<&Effect>) -> Vec<&Expr> {
    let mut found = Vec::new();
    if let Some(Effect::Change(change)) = effect {
        for definition in change.names.iter().filter_map(|(_, definition)| definition.as_ref()) {
            definition.body.walk(&mut |part| {
                if let Form::Call(Bound::Computed(computed)) = &part.form {
                    found.push(&computed.expr);
                }
            });
        }
    }
    found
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
