//! Finds where a result that was computed again first differs from the recorded one.

use serde_json::Value;

use super::Entry;
use crate::budget::Budget;
use crate::eval::{Bound, Effect};
use crate::notation::{Bare, Printer};
use crate::outcome::Outcome;
use crate::render::json;
use crate::syntax::Form;

/// Characters quoted on each side of the first that differs.
const CONTEXT: usize = 24;

/// The rest of a sentence that starts "statement 7".
pub fn difference(recorded: &Entry, outcomes: &[Outcome], effect: Option<&Effect>) -> Option<String> {
    let (was, is) = (facts(&recorded.outcomes), facts(outcomes));
    if was.len() != is.len() {
        return Some(format!("differs: it had {} results, and now has {}", was.len(), is.len()));
    }
    let in_results = was.iter().zip(&is).find_map(|(was, is)| within("", was, is));
    // What a definition computed is a result too, though it is not shown.
    let in_definition = || {
        let (was, is) = (computed(recorded.effect.as_ref()), computed(effect));
        let (was, is) = was.into_iter().zip(is).find(|(was, is)| was != is)?;
        let printer = Printer { naming: &Bare, budget: &Budget::unlimited() };
        Some(contrast("what it computes", &printer.expr(was).ok()?, &printer.expr(is).ok()?))
    };
    in_results.or_else(in_definition)
}

/// Messages are left out: their wording is no promise, and the prompt says more than a script does.
fn facts(outcomes: &[Outcome]) -> Vec<Value> {
    let records = outcomes.iter().map(|outcome| serde_json::from_str(&json(outcome)).unwrap_or(Value::Null));
    records.filter(|record: &Value| record["kind"] != "message").collect()
}

fn computed(effect: Option<&Effect>) -> Vec<&crate::algebra::Expr> {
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
