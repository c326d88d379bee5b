//! The stored type of a claim, and the claims of the results that versions 1 and 2 kept only as JSON.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::session::claims::{Claim, Field, listed_terms};

#[derive(Serialize, Deserialize)]
pub struct StoredClaim<'a> {
    field: &'a str,
    text: &'a str,
    coefficients: Option<&'a str>,
}

impl<'a> StoredClaim<'a> {
    pub fn of(claim: &'a Claim) -> Self {
        Self { field: claim.field.name(), text: &claim.text, coefficients: claim.coefficients.as_deref() }
    }

    pub fn read(self) -> Option<Claim> {
        let (field, _) = Field::NAMES.into_iter().find(|(_, name)| *name == self.field)?;
        Some(Claim { field, text: self.text.into(), coefficients: self.coefficients.map(Into::into) })
    }
}

/// Returns the claims in the JSON that version 1 or 2 stored, which has a record on each line.
pub fn migrate(json: &str) -> Vec<Claim> {
    let records = json.lines().filter_map(|line| serde_json::from_str(line).ok());
    records.flat_map(|record| of_record(&record)).collect()
}

fn of_record(record: &Value) -> Vec<Claim> {
    let field = |name: &str| text(&record[name]);
    let each = |name: &str, claim: &dyn Fn(&Value) -> Claim| Vec::from_iter(items(&record[name]).map(claim));
    let advice = |first: &str, list: &str, member: &str| {
        [
            vec![Field::Advice.claim(field(first))],
            each(list, &|item| Field::Advice.claim(text(&item[member]))),
        ]
        .concat()
    };
    match field("kind") {
        "value" => vec![value(Field::Value, record)],
        "derivation" => vec![Field::Result.claim(field("result"))],
        "count" => vec![Field::Count.claim(field("solutions")), Field::Sum.claim(field("sum"))],
        "solutions" => {
            let mut claims = each("solutions", &|row| {
                Claim::solution(
                    members(row).filter_map(|(name, value)| Some((&**name, value.as_i64()?))).collect(),
                )
            });
            claims.push(Claim::ending(record["complete"] == true));
            if let Some(clues) = record.get("clash") {
                claims.push(Field::Clash.claim(texts(clues).join(", ")));
            }
            claims
        }
        "row" => each("cells", &|cell| value(Field::Cell, cell)),
        "roots" => each("roots", &|root| {
            let multiplicity = root["multiplicity"].as_u64().unwrap_or_default() as usize;
            Claim::root(text(&root["re"]), text(&root["im"]), multiplicity)
        }),
        "verification" => each("links", &|link| Claim::verdict(link["holds"] == true)),
        "minimize" => {
            let sets = [&record["redundant"], &record["greedy"]].into_iter().chain(items(&record["largest"]));
            sets.map(|names| Claim::removable(&texts(names), record["proved"] != false)).collect()
        }
        "explanation" => advice("grade", "steps", "text"),
        "suggestions" => advice("solutions", "clues", "expr"),
        "puzzle" => vec![Field::Advice.claim(field("script"))],
        "message" => vec![Claim::words(field("text"))],
        _ => Vec::new(),
    }
}

fn value(field: Field, record: &Value) -> Claim {
    let in_k = record.get("coefficients").map(|all| texts(all).join(", "));
    let of_terms = record.get("terms").map(|terms| {
        listed_terms(items(terms).map(|term| {
            let powers = members(&term["powers"]).map(|(symbol, exponent)| format!("{symbol}^{exponent}"));
            (text(&term["coefficient"]), powers.collect())
        }))
    });
    Claim { field, text: text(&record["text"]).into(), coefficients: in_k.or(of_terms) }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn texts(list: &Value) -> Vec<&str> {
    items(list).map(text).collect()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}
