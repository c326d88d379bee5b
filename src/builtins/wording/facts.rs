//! Facts about two items, several to a sentence.

use super::phrasebook::Phrasebook;
use crate::algebra::{Comparison, Connective, Expr, Node, Operand};
use crate::notation::joined;
use crate::sorting::Sort;

const PREPOSITIONS: [&str; 6] = ["with", "on", "in", "at", "from", "to"];

/// A pair of items, and whether they go together.
pub type Pairing = (Operand, Operand, bool);

/// The same is said of each subject.
struct Claim<'a> {
    subjects: Vec<&'a Operand>,
    objects: Vec<Operand>,
    same: bool,
}

/// Returns what an expression denies.
pub(super) fn denied(expr: &Expr) -> Option<&Expr> {
    match expr.node() {
        Node::Logic(Connective::Not, parts) => parts.first(),
        _ => expr.as_complement().filter(|inner| inner.is_boolean()),
    }
}

pub fn as_fact(expr: &Expr) -> Option<Pairing> {
    if let Some(inner) = denied(expr) {
        return as_fact(inner).map(|(a, b, same)| (a, b, !same));
    }
    match expr.node() {
        Node::Delta(ekd, _) => match (&ekd.vars[..], &ekd.set) {
            ([a, b], None) => Some((Operand::Var(a.clone()), Operand::Var(b.clone()), true)),
            ([a], Some(set)) if set.is_single() => {
                Some((Operand::Var(a.clone()), Operand::Value(set.ints().next()?), true))
            }
            _ => None,
        },
        Node::Compare(how @ (Comparison::Equal | Comparison::Unequal), [left, right]) => {
            let Node::Reading(scale, of) = left.node() else { return None };
            let number = right.as_operand()?.as_value()?;
            scale
                .numbers
                .contains(&number)
                .then(|| (of.clone(), Operand::Var(scale.variable(number)), *how == Comparison::Equal))
        }
        Node::Distinct(operands) if let [a, b] = &operands[..] => Some((a.clone(), b.clone(), false)),
        _ => None,
    }
}

impl Phrasebook<'_> {
    /// Words some facts. Those about the same item share a clause.
    pub fn facts(&self, facts: &[Pairing]) -> String {
        let mut clauses = Vec::<Vec<String>>::new();
        let mut last_subject = None;
        for claim in self.claims(facts) {
            let differs = self.predicate(claim.subjects[0], &claim.objects[0], false).starts_with("differs");
            let conjunction = if claim.same || differs { "and" } else { "or" };
            let say = |same| {
                self.with_all(
                    &self.predicate(claim.subjects[0], &claim.objects[0], same),
                    &claim.objects,
                    conjunction,
                )
            };
            let has = say(true);
            let said = say(claim.same);
            let called = |item: &&Operand| {
                if has.starts_with("goes with") {
                    self.mention(item)
                } else {
                    self.subject_with(item, &claim.objects[0])
                }
            };
            let subjects: Vec<String> = claim.subjects.iter().map(called).collect();
            let only = Some(claim.subjects[0]).filter(|_| subjects.len() == 1);
            let clause = match (&subjects[..], clauses.last_mut()) {
                ([_], Some(last)) if only == last_subject => {
                    last.push(said);
                    continue;
                }
                ([subject], _) => format!("{subject} {said}"),
                _ if claim.same => {
                    format!("{} {}", joined(subjects, "and"), plural(&has).unwrap_or_default())
                }
                ([first, second], _) => format!("neither {first} nor {second} {has}"),
                _ => format!("none of {} {has}", joined(subjects, "and")),
            };
            clauses.push(vec![clause]);
            last_subject = only;
        }
        let whole = |said: Vec<String>| if said.len() > 2 { in_a_row(said) } else { said.join(" and ") };
        in_a_row(clauses.into_iter().map(whole).collect())
    }

    fn claims<'f>(&self, facts: &'f [Pairing]) -> Vec<Claim<'f>> {
        let weight = |item: &Operand| {
            (self.rank(item), facts.iter().filter(|(a, b, _)| a == item || b == item).count())
        };
        let mut claims: Vec<Claim> = Vec::new();
        for (a, b, same) in facts {
            let (subject, object) = if weight(b) > weight(a) { (b, a) } else { (a, b) };
            let saying = |object| self.predicate(subject, object, *same);
            let takes = |claim: &&mut Claim| {
                (claim.same, &claim.subjects[..]) == (*same, &[subject])
                    && self.predicate(subject, &claim.objects[0], *same) == saying(object)
            };
            match claims.iter_mut().find(takes) {
                Some(claim) => claim.objects.push(object.clone()),
                None => {
                    claims.push(Claim { subjects: vec![subject], objects: vec![object.clone()], same: *same })
                }
            }
        }
        let mut merged: Vec<Claim> = Vec::new();
        for mut claim in claims {
            claim.objects.sort_on(Operand::as_value);
            let has = |claim: &Claim| self.predicate(claim.subjects[0], &claim.objects[0], true);
            let can_share = !claim.same || plural(&has(&claim)).is_some();
            let is_alike = |earlier: &&mut Claim| {
                can_share
                    && (earlier.same, &earlier.objects) == (claim.same, &claim.objects)
                    && has(earlier) == has(&claim)
            };
            match merged.iter_mut().find(is_alike) {
                Some(earlier) => earlier.subjects.extend(claim.subjects),
                None => {
                    let after = merged.iter().rposition(|earlier| earlier.subjects == claim.subjects);
                    merged.insert(after.map_or(merged.len(), |at| at + 1), claim);
                }
            }
        }
        merged
    }

    /// Says "Ada keeps the cat, dog or eel", for options of one category.
    pub fn one_of(&self, subject: &Operand, options: &[Operand]) -> String {
        format!("{} {}", self.subject(subject), self.has_one_of(subject, options))
    }

    pub fn has_one_of(&self, subject: &Operand, options: &[Operand]) -> String {
        let has = |first| self.with_all(&self.predicate(subject, first, true), options, "or");
        options.first().map_or("has nothing left".into(), has)
    }

    /// Says "does not keep the cat (…) or the dog or eel (…)", with some words after each group of one category.
    pub fn none_of(&self, subject: &Operand, groups: &[(Vec<Operand>, String)]) -> String {
        let Some(first) = groups.first().and_then(|(items, _)| items.first()) else { return String::new() };
        let (verb, object) = verb_and_object(&self.predicate(subject, first, false));
        let mut listed: Vec<String> = Vec::new();
        for (items, after) in groups {
            listed.push(self.with_all(&object, items, "or") + after);
        }
        let last = listed.pop().unwrap_or_default();
        let has_lists = groups.iter().any(|(items, _)| items.len() > 1);
        let list = match listed.is_empty() {
            true => last,
            false => format!("{}{} or {last}", listed.join(", "), if has_lists { "," } else { "" }),
        };
        format!("{verb} {list}").trim_start().into()
    }

    /// Says the same without its verb, as in "not on floor 2 (…) or 4 (…)", to follow a list of options.
    pub fn but_none_of(&self, subject: &Operand, groups: &[(Vec<Operand>, String)]) -> String {
        let denial = self.none_of(subject, groups);
        let (verb, _) = verb_and_object(&self.predicate(subject, &groups[0].0[0], false));
        let words: Vec<&str> = verb.split(' ').collect();
        let kept = match words[..] {
            _ if let Some(preposition) = words.iter().rposition(|word| PREPOSITIONS.contains(word)) => {
                preposition
            }
            ["is" | "was", "not", ..] => 2,
            [_, "not", _, ..] => 3,
            _ => return denial,
        };
        format!("not {}", denial.splitn(kept + 1, ' ').last().unwrap_or_default())
    }

    /// Names an item as something that the subject has, as in "the zebra". It returns nothing for a person.
    pub fn possession(&self, subject: &Operand, item: &Operand) -> Option<String> {
        let (verb, object) = verb_and_object(&self.predicate(subject, item, true));
        let item_is_number = self.is_number(item);
        let noun = verb
            .rsplit_once(' ')
            .map(|(_, last)| last)
            .filter(|last| object == "{}" && item_is_number && !PREPOSITIONS.contains(last));
        let name = self.with_all(&object, std::slice::from_ref(item), "or");
        (verb != "is" || item_is_number && self.phrase(item, 0).is_none())
            .then(|| noun.map_or(name.clone(), |noun| format!("{noun} {name}")))
    }

    /// Says who has an item that the subject has not: "the Ukrainian does", of a person "who drinks tea", and where
    /// the holder could not be the subject, "which goes with the green house".
    pub fn held_by(&self, subject: &Operand, item: &Operand, holder: &Operand) -> String {
        let denial = self.predicate(subject, item, false);
        if self.is_someone(subject, item) {
            return if self.is_name(holder) {
                format!("{} is", self.mention(holder))
            } else {
                format!("who {}", self.has(item, holder))
            };
        }
        let is_unit = self.subject(holder).starts_with("whoever ");
        let is_place = self.is_owned(holder) && !(self.is_owned(subject) && item.as_value().is_some());
        match denial.split_once(" not ") {
            Some((verb, _))
                if !verb.contains(' ')
                    && !is_unit
                    && !is_place
                    && denial == self.predicate(holder, item, false) =>
            {
                format!("{} {verb}", self.subject(holder))
            }
            _ if self.is_name(item) => self.facts(&[(holder.clone(), item.clone(), true)]),
            _ => {
                let has = self.possession(subject, holder).filter(|_| is_unit);
                format!("which goes with {}", has.unwrap_or_else(|| self.mention(holder)))
            }
        }
    }

    /// Tells whether an item is spoken of as someone whom the subject may be.
    pub fn is_someone(&self, subject: &Operand, item: &Operand) -> bool {
        self.is_person(item) && self.predicate(subject, item, true) == format!("is {}", self.mentioning(item))
    }

    /// Says "Ada keeps either the cat or the dog", with `words` for "either" and "or".
    pub(super) fn alternatives(&self, subject: &Operand, options: &[Operand], words: [&str; 2]) -> String {
        let has = |option: &Operand| self.has(subject, option);
        let predicates: Vec<String> = options.iter().map(has).collect();
        let mut first = predicates[0].split_inclusive(' ');
        let verb = first.next().unwrap_or_default().to_owned();
        let is_preposition = |word: &&str| PREPOSITIONS.contains(&word.trim_end());
        let stems =
            [verb.clone() + first.next().filter(is_preposition).unwrap_or_default(), verb, String::new()];
        let shared = |stem: &&String| {
            predicates.iter().all(|predicate| predicate.len() > stem.len() && predicate.starts_with(*stem))
        };
        let stem = stems.iter().find(shared).cloned().unwrap_or_default();
        let rests = predicates.iter().map(|predicate| predicate[stem.len()..].to_owned()).collect();
        format!("{} {stem}{} {}", self.subject(subject), words[0], joined(rests, words[1]))
    }
}

/// Splits "does not keep the {}" before its item, or before the article of that.
fn verb_and_object(phrase: &str) -> (String, String) {
    let words: Vec<&str> = phrase.split(' ').collect();
    let place = words.iter().position(|word| word.contains("{}")).unwrap_or(0);
    let article = words[..place].iter().rposition(|word| ["the", "a", "an", "whoever"].contains(word));
    let (verb, object) = words.split_at(article.unwrap_or(place));
    (verb.join(" "), object.join(" "))
}

/// Makes a phrase plural. Only ekd's own verbs, and being somewhere, can be made so.
fn plural(predicate: &str) -> Option<String> {
    let (verb, rest) = predicate.split_once(' ')?;
    match verb {
        "is" if !rest.contains(' ')
            || ["at ", "in ", "on ", "from "].iter().any(|place| rest.starts_with(place)) =>
        {
            Some(format!("are {rest}"))
        }
        "goes" => Some(format!("go {rest}")),
        _ => None,
    }
}

/// Joins clauses as `A`, `A, and B`, `A, B, and C`.
pub fn in_a_row(mut clauses: Vec<String>) -> String {
    let last = clauses.pop().unwrap_or_default();
    if clauses.is_empty() { last } else { format!("{}, and {last}", clauses.join(", ")) }
}
