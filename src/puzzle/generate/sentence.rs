//! A sentence for each clue that says exactly what its formula says.

use super::ClueForm;
use crate::puzzle::reason::GridItem;

/// How to speak of one item.
#[derive(Clone)]
pub struct ItemPhrases {
    /// "the parrot's keeper"
    pub subject: String,
    /// "keeps the parrot"
    pub affirmed: String,
    /// "does not keep the parrot"
    pub denied: String,
}

/// Templates hold `{a}`, `{b}`, `{c}` for items and `{n}` for a distance.
pub struct Phrasing {
    pub items: Vec<ItemPhrases>,
    pub before: &'static str,
    pub offset: &'static str,
    /// What distances are measured in, if anything.
    pub unit: Option<&'static str>,
    pub neither: &'static str,
    pub all_differ: &'static str,
}

impl Phrasing {
    /// For a puzzle of which only the names are known. A value with no name is a number.
    pub fn plain(names: &[String], is_number: impl Fn(GridItem) -> bool) -> Self {
        let words = |(item, name): (GridItem, &String)| {
            let [affirm, deny] =
                if is_number(item) { ["is", "is not"] } else { ["goes with", "does not go with"] };
            ItemPhrases {
                subject: name.clone(),
                affirmed: format!("{affirm} {name}"),
                denied: format!("{deny} {name}"),
            }
        };
        Self {
            items: names.iter().enumerate().map(words).collect(),
            before: "{a} is lower than {b}",
            offset: "{b} is exactly {n} higher than {a}",
            unit: None,
            neither: "{a} goes with neither {b} nor {c}",
            all_differ: "No two of {a}, {b} and {c} go together",
        }
    }

    pub fn sentence(&self, clue: ClueForm) -> String {
        let words = |item: GridItem| &self.items[item];
        let subject = |item| &words(item).subject;
        let filled = |template: &str, items: &[GridItem], distance: &str| -> String {
            let fill = |(i, piece): (usize, &'_ str)| match piece {
                _ if i % 2 == 0 => piece.to_owned(),
                "n" => distance.to_owned(),
                _ => ["a", "b", "c"]
                    .iter()
                    .zip(items)
                    .filter(|(slot, _)| **slot == piece)
                    .map(|(_, &t)| subject(t).as_str())
                    .collect(),
            };
            template.split(['{', '}']).enumerate().map(fill).collect()
        };
        let text = match clue {
            ClueForm::Same(a, b) => format!("{} {}", subject(a), words(b).affirmed),
            ClueForm::Differ(a, b) => format!("{} {}", subject(a), words(b).denied),
            ClueForm::Offset(a, b, by) => filled(self.offset, &[a, b], &self.distance(by)),
            ClueForm::Before(a, b) => filled(self.before, &[a, b], ""),
            ClueForm::Either(a, [x, y]) => {
                format!("{} either {} or {}, but not both", subject(a), words(x).affirmed, words(y).affirmed)
            }
            ClueForm::Neither(a, [x, y]) => filled(self.neither, &[a, x, y], ""),
            ClueForm::Pairs([a, b], [x, y]) => {
                format!(
                    "Of {} and {}, one {} and the other {}",
                    subject(a),
                    subject(b),
                    words(x).affirmed,
                    words(y).affirmed
                )
            }
            ClueForm::AllDiffer(items) => filled(self.all_differ, &items, ""),
        };
        text.strip_prefix("the ").map_or(text.clone(), |rest| format!("The {rest}")) + "."
    }

    fn distance(&self, by: i64) -> String {
        let word = (1..).zip(["one", "two", "three", "four", "five", "six", "seven"]).find(|(n, _)| *n == by);
        match self.unit.zip(word) {
            Some((unit, (_, word))) => format!("{word} {unit}{}", if by == 1 { "" } else { "s" }),
            None => by.to_string(),
        }
    }
}
