//! How to speak of each item of a puzzle.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::Cells;
use crate::algebra::{NamedScale, Operand, ScaleKind, Var};
use crate::document::Printer;
use crate::lang::{Category, Evaluator, Problem, Result};
use crate::notation::{fill, is_indefinite_article, joined};

/// So many plain numbers in a row are given by their ends, as in "80 to 85".
const SHORTEST_RUN: usize = 4;

/// This is the rank of a person's own name, which is the highest.
const NAME: u8 = 6;

pub struct Phrasebook<'a> {
    pub printer: Printer<'a>,
    pub categories: Vec<Category>,
    /// For each item that is in one of those, this holds which.
    homes: FxHashMap<Operand, usize>,
    /// The variables that are things to match up, and do not simply have a value. Each has the number of its rule.
    things: FxHashMap<Var, usize>,
    pub cells: Option<Cells>,
    /// The user's names, which keep their case at the start of a sentence.
    names: FxHashSet<String>,
}

impl<'a> Evaluator<'a> {
    /// Makes a phrasebook. Each of the `rules` is a title and k variables that all differ.
    pub fn phrasebook(&self, problem: &Problem, rules: &[(String, Vec<Var>)]) -> Result<Phrasebook<'a>> {
        let categories: Vec<Category> =
            problem.expression.notes().categories.into_iter().map(Arc::unwrap_or_clone).collect();
        let mut homes = FxHashMap::default();
        for (at, category) in categories.iter().enumerate().rev() {
            homes.extend(category.items.iter().map(|item| (item.clone(), at)));
        }
        let vars = [&problem.over[..], &problem.left_out].concat();
        let cells = Cells::of(&vars);
        let mut things = FxHashMap::from_iter(
            rules
                .iter()
                .enumerate()
                .flat_map(|(rule, (_, vars))| vars.iter().map(move |var| (var.clone(), rule))),
        );
        if cells.is_some() || things.len() < rules.iter().map(|(_, vars)| vars.len()).sum() {
            things.clear();
        }
        let mut book = Phrasebook {
            printer: self.printer(),
            categories,
            homes,
            things,
            cells,
            names: FxHashSet::default(),
        };
        let values = self.scope.declaration().names.iter().map(ToString::to_string);
        book.names = vars.into_iter().map(|var| book.name(&Operand::Var(var))).chain(values).collect();
        Ok(book)
    }
}

impl Phrasebook<'_> {
    pub fn home(&self, item: &Operand) -> Option<&Category> {
        self.homes.get(item).map(|&at| &self.categories[at])
    }

    /// Tells whether the author gave any item a phrase.
    pub fn is_worded(&self) -> bool {
        self.categories.iter().any(|category| !category.phrases.of_items.is_empty())
    }

    pub(super) fn phrase(&self, item: &Operand, which: usize) -> Option<&str> {
        self.home(item)?.phrases.of_items.get(which).map(|phrase| &**phrase)
    }

    /// Returns the scale that an item is a number of. A name on a scale is spoken of as any other item is.
    fn scale_of(&self, item: &Operand) -> Option<&NamedScale> {
        self.home(item)?.scale.as_ref().filter(|scale| !scale.has_names())
    }

    fn is_on_a_scale(&self, item: &Operand) -> bool {
        self.scale_of(item).is_some()
    }

    /// Returns the place of a name on its scale, by which a grid lists it.
    pub fn place_of_name(&self, item: &Operand) -> Option<i64> {
        self.home(item)?.scale.as_ref().filter(|scale| scale.has_names())?.number_of(item.as_var()?)
    }

    pub fn is_number(&self, item: &Operand) -> bool {
        item.as_value().is_some_and(|value| self.printer.naming.value(value).is_none())
    }

    pub fn is_thing(&self, item: &Operand) -> bool {
        item.as_var().is_some_and(|var| self.things.contains_key(var))
    }

    pub(super) fn share_a_rule(&self, a: &Operand, b: &Operand) -> bool {
        let [a, b] = [a, b].map(|item| item.as_var().and_then(|var| self.things.get(var)));
        a.is_some() && a == b
    }

    /// Tells whether an item is spoken of as someone, and not as something that they have.
    pub fn is_person(&self, item: &Operand) -> bool {
        let describes = |phrase: &str| {
            let first = phrase.split(' ').next().unwrap_or_default().to_lowercase();
            matches!(&*first, "{}" | "the" | "a" | "an" | "whoever" | "{}'s" | "{}’s")
                && (phrase == "{}" || first != "{}")
        };
        self.phrase(item, 0).map_or_else(
            || {
                item.as_var().is_none()
                    && !self.is_number(item)
                    && (self.is_worded() || self.categories.iter().any(|home| home.scale.is_some()))
            },
            describes,
        )
    }

    /// Tells whether an item is somebody's own name. A value with no phrase is one if it is spelt like one.
    pub fn is_name(&self, item: &Operand) -> bool {
        let is_spelt_so = || {
            let name = self.name(item);
            name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
        };
        self.rank(item) == NAME
            || (item.as_value().is_some() && self.phrase(item, 0).is_none() && is_spelt_so())
    }

    /// Tells whether an item is named as something that one has. "The blue house" is, and does not drink tea.
    pub fn is_owned(&self, item: &Operand) -> bool {
        let has_it =
            |(name, has): (&str, &str)| has.contains(name) && name != "{}" && !has.starts_with("is ");
        self.is_person(item) && self.phrase(item, 0).zip(self.phrase(item, 1)).is_some_and(has_it)
    }

    /// Tells whether an item is a thing to match up that has no words but its name.
    fn is_bare(&self, item: &Operand) -> bool {
        self.is_thing(item) && self.phrase(item, 0).is_none() && !self.is_on_a_scale(item)
    }

    /// Returns what fills the `{}` of its phrases.
    pub fn name(&self, item: &Operand) -> String {
        match item {
            Operand::Value(value) => self.printer.naming.value(*value).map_or(value.to_string(), Into::into),
            Operand::Var(Var::Indexed(var)) if let Some(scale) = self.scale_of(item) => {
                scale.numeral(var.indices[0])
            }
            Operand::Var(cell) if self.cells.is_some() => {
                let [row, column] = Cells::indices(cell);
                format!("r{row}c{column}")
            }
            Operand::Var(var) => self.printer.plain_name(var),
        }
    }

    /// Returns what heads its row or column in a grid.
    pub fn label(&self, item: &Operand) -> String {
        let has_unit = self.is_on_a_scale(item) && self.phrase(item, 0).is_some() && !self.is_person(item);
        if has_unit { self.mention(item) } else { self.name(item) }
    }

    /// Writes an item as an operand of δ.
    pub fn written(&self, item: &Operand) -> String {
        let name = self.printer.operand(item).text();
        if item.as_var().is_some() { name } else { format!("{{{name}}}") }
    }

    pub(super) fn mentioning(&self, item: &Operand) -> String {
        match (self.phrase(item, 0), self.scale_of(item)) {
            (Some(phrase), _) => phrase.into(),
            (None, Some(scale)) if matches!(scale.kind, ScaleKind::Times { .. }) => {
                format!("the {{}} {}", noun(&scale.name))
            }
            (None, Some(scale)) => fill("a {} of ", &[("", &noun(&scale.name))]) + "{}",
            (None, None) => "{}".into(),
        }
    }

    /// Mentions an item, as in "the cat owner" or "£4".
    pub fn mention(&self, item: &Operand) -> String {
        fill(&self.mentioning(item), &[("", &self.name(item))])
    }

    /// Names whoever has the item, as the one that a sentence is about.
    pub fn subject(&self, item: &Operand) -> String {
        let has = self.phrase(item, 1).filter(|_| !self.is_person(item));
        match has.map(|has| fill(has, &[("", &self.name(item))])) {
            Some(has) if !has.starts_with("is ") => format!("whoever {has}"),
            _ if self.is_on_a_scale(item) && !self.is_person(item) => {
                format!("whoever has {}", self.mention(item))
            }
            _ if self.is_number(item) && self.phrase(item, 0).is_none() && !self.things.is_empty() => {
                format!("number {}", self.name(item))
            }
            _ => self.mention(item),
        }
    }

    /// Names the subject of a sentence about this object. A house is at number 2, but it is its owner who drinks tea.
    pub fn subject_with(&self, item: &Operand, object: &Operand) -> String {
        match self.is_owned(item) && object.as_var().is_some() {
            true => format!("whoever {}", self.has(object, item)),
            false => self.subject(item),
        }
    }

    /// Ranks an item. Of two items, a sentence is about the one that ranks higher.
    pub fn rank(&self, item: &Operand) -> u8 {
        match (self.is_person(item), self.phrase(item, 0), item) {
            (true, None | Some("{}"), _) => NAME,
            (_, _, Operand::Value(_)) => 0,
            (is_person, ..) if self.is_on_a_scale(item) => 1 + u8::from(is_person),
            (true, ..) if self.is_owned(item) => 4,
            (true, ..) => 5,
            (false, ..) => 3,
        }
    }

    /// Tells how good a name an item is for all that goes with it. With no phrases, a value is the best.
    pub fn standing(&self, item: &Operand) -> u8 {
        match self.rank(item) {
            _ if item.as_value().is_some() && !self.is_worded() => u8::MAX,
            _ if self.is_owned(item) || (self.is_on_a_scale(item) && !self.is_person(item)) => 0,
            rank => rank + 1,
        }
    }

    /// Returns the phrase that says of the subject that it has the object, or has not.
    pub(super) fn predicate(&self, subject: &Operand, object: &Operand, same: bool) -> String {
        let named = self.mentioning(object);
        let is_plain = self.phrase(object, 0).is_none();
        let either = |yes: &str, no: &str, rest: &str| format!("{} {rest}", if same { yes } else { no });
        match (self.phrase(object, 2 - usize::from(same)), named.strip_prefix("whoever ")) {
            (Some(own), _) => own.into(),
            (None, Some(deed)) if same => deed.into(),
            (None, Some(deed)) => format!("is not the one who {deed}"),
            _ if self.is_bare(subject) && self.is_name(object) => either("is", "is not", "{}'s"),
            _ if self.is_name(subject) && self.is_bare(object) => either("has", "does not have", &named),
            _ if self.is_person(object) || (is_plain && self.is_number(object)) => {
                either("is", "is not", &named)
            }
            _ if self.is_on_a_scale(object) => either("has", "does not have", &named),
            _ if !is_plain || self.is_thing(subject) || self.is_thing(object) => {
                either("goes with", "does not go with", &named)
            }
            _ if object.as_var().is_none() => either("is", "is not", &named),
            _ => either("equals", "differs from", &named),
        }
    }

    /// Returns a phrase with several items in its place: "keeps the cat or dog", "paid £4 or £6".
    pub(super) fn with_all(&self, phrase: &str, items: &[Operand], conjunction: &str) -> String {
        let is_plain = |item: &Operand| self.is_number(item) && self.phrase(item, 0).is_none();
        let each = |word: &str| match word.contains("{}") {
            true if word == "{}" && items.iter().all(is_plain) => joined(self.runs(items), conjunction),
            true => {
                joined(items.iter().map(|item| fill(word, &[("", &self.name(item))])).collect(), conjunction)
            }
            false => word.to_owned(),
        };
        // Each item has its own "a" or "an".
        let mut words: Vec<String> = Vec::new();
        for word in phrase.split(' ') {
            match words.last_mut().filter(|last| word.contains("{}") && is_indefinite_article(last)) {
                Some(article) => *article = format!("{article} {word}"),
                None => words.push(word.into()),
            }
        }
        words.iter().map(|word| each(word)).collect::<Vec<_>>().join(" ")
    }

    /// Names some numbers, and each long run of them by its ends.
    fn runs(&self, numbers: &[Operand]) -> Vec<String> {
        let mut names = Vec::new();
        for run in numbers.chunk_by(|a, b| a.as_value().and_then(|a| a.checked_add(1)) == b.as_value()) {
            match run {
                [first, .., last] if run.len() >= SHORTEST_RUN => {
                    names.push(format!("{} to {}", self.name(first), self.name(last)));
                }
                _ => names.extend(run.iter().map(|number| self.name(number))),
            }
        }
        names
    }

    /// Says what the subject has, as in "keeps the cat".
    pub fn has(&self, subject: &Operand, object: &Operand) -> String {
        fill(&self.predicate(subject, object, true), &[("", &self.name(object))])
    }

    /// Returns the clause with a capital and a full stop.
    pub fn sentence(&self, clause: &str) -> String {
        let first = clause.split([' ', ',', '(']).next().unwrap_or_default();
        let mut rest = clause.chars();
        let is_kept = self.names.contains(first) || first.starts_with(['δ', 'σ']) || first.contains('[');
        let initial = rest.next().map(|c| if is_kept { c.to_string() } else { c.to_uppercase().collect() });
        let stop = if clause.ends_with(['.', '!', '?', '…']) { "" } else { "." };
        format!("{}{}{stop}", initial.unwrap_or_default(), rest.as_str())
    }
}

/// Returns a scale's name inside a sentence. One in capitals stays so.
pub(super) fn noun(name: &str) -> String {
    let is_a_word = name.chars().count() > 1 && name.chars().skip(1).all(|c| !c.is_uppercase());
    if is_a_word { name.to_lowercase() } else { name.into() }
}
