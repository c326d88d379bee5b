//! Joins clauses into sentences, so that no subject is said twice running and no sentence grows long.

use crate::builtins::wording::in_a_row;
use crate::puzzle::{Fact, GridItem, ItemSet};

/// Nothing is joined to a sentence where the two together would have more words than this.
const MOST_WORDS: usize = 30;

pub struct Clause {
    /// This is the item that the subject names, where there is just one.
    pub about: Option<GridItem>,
    pub subject: String,
    pub predicate: String,
}

impl Clause {
    pub fn plain(words: String) -> Self {
        Self { about: None, subject: String::new(), predicate: words }
    }
}

/// Puts a citation after the last of some clauses.
pub fn with_citation(mut clauses: Vec<Clause>, citation: &str) -> Vec<Clause> {
    if let Some(last) = clauses.last_mut() {
        last.predicate += citation;
    }
    clauses
}

/// Joins clauses. Those in a row about one item share their subject.
pub fn text(clauses: &[Clause]) -> String {
    let mut said = Vec::new();
    for alike in clauses.chunk_by(|a, b| a.about.is_some() && a.about == b.about) {
        let predicates = Vec::from_iter(alike.iter().map(|clause| &clause.predicate[..]));
        said.push(format!("{} {}", alike[0].subject, predicates.join(" and ")).trim_start().to_owned());
    }
    match &said[..] {
        [first, second] if [",", " and ", " or "].iter().all(|joint| !said.concat().contains(joint)) => {
            format!("{first} and {second}")
        }
        _ => in_a_row(said),
    }
}

/// A stage is what the last sentence ends with, which decides what can be joined to it.
#[derive(Clone, Copy, PartialEq, Default)]
pub enum Stage {
    #[default]
    Closed,
    /// It is "if …", and waits for the rest.
    Condition,
    Statement,
    Conclusion,
    /// It gives a value to what a clue pairs with a thing.
    Restatement,
    /// It is "… for Ada", of an option that was left over.
    Leftover,
}

#[derive(Default)]
pub struct Passage {
    /// These have no capital and no full stop yet.
    pub sentences: Vec<String>,
    pub stage: Stage,
    /// This is the item that the last clause is about.
    pub topic: Option<GridItem>,
    /// These are the facts that the last sentence gives.
    pub recent: Vec<Fact>,
    /// This is the item whose options the last sentence lists.
    pub listed: Option<GridItem>,
    /// These are the pairings that the passage has said.
    pub said: Vec<Fact>,
    /// The passage before it paired each of these items with something.
    pub mentioned_before: ItemSet,
    /// This counts the sentences that start with "so" or the like.
    pub leads: usize,
    /// This is where the last sentence has " and" before a further predicate.
    last_and: Option<usize>,
}

impl Passage {
    /// Makes way for the next passage.
    pub fn turn(&mut self) {
        *self = Self { mentioned_before: self.mentioned(), ..Self::default() };
    }

    /// Returns the items that the passage has paired with something.
    pub fn mentioned(&self) -> ItemSet {
        self.said.iter().fold(0, |items, fact| items | fact.items())
    }
    /// Starts a sentence, unless a condition waits for one.
    pub fn state(&mut self, clauses: &[Clause]) {
        if self.stage == Stage::Condition {
            self.append(&format!(", then {}", text(clauses)));
        } else {
            self.start(text(clauses));
        }
        self.end_with(Stage::Statement, clauses);
    }

    /// States one more thing, in the same sentence as a statement before it.
    pub fn add(&mut self, clauses: &[Clause]) {
        let has_two_parts =
            self.last_and.is_none() && self.sentences.last().is_some_and(|last| last.contains(" and "));
        if self.stage != Stage::Statement || has_two_parts || !self.has_room_for(&text(clauses)) {
            return self.state(clauses);
        }
        self.add_predicate(&text(clauses));
        self.end_with(Stage::Statement, &[]);
    }

    fn start(&mut self, sentence: String) {
        self.sentences.push(sentence);
        self.recent.clear();
        self.last_and = None;
    }

    pub fn say(&mut self, words: String) {
        self.state(&[Clause::plain(words)]);
    }

    /// Says what follows from the last sentence.
    pub fn conclude(&mut self, clauses: &[Clause]) {
        let Some(first) = clauses.first() else { return };
        let whole = text(clauses);
        let keeps_subject = self.topic.is_some() && clauses.iter().all(|clause| clause.about == self.topic);
        let predicate = if keeps_subject { whole[first.subject.len()..].trim_start() } else { &whole };
        let has_room = self.has_room_for(predicate);
        match self.stage {
            Stage::Condition => self.append(&format!(", then {whole}")),
            Stage::Statement if has_room && keeps_subject => {
                self.append(&format!(", and {}", therefore(predicate)))
            }
            Stage::Statement if has_room => self.append(&format!(", so {whole}")),
            Stage::Conclusion if has_room && keeps_subject && !predicate.contains(" not ") => {
                self.add_predicate(predicate)
            }
            _ => {
                let lead = self.lead();
                self.start(format!("{lead} {whole}"));
            }
        }
        self.end_with(Stage::Conclusion, clauses);
    }

    /// Says more of the topic. An "and" that then stands in the middle of a list makes way for a comma.
    pub fn add_predicate(&mut self, predicate: &str) {
        let Some(sentence) = self.sentences.last_mut() else { return };
        if let Some(at) = self.last_and {
            sentence.replace_range(at..at + " and".len(), ",");
        }
        self.last_and = Some(sentence.len());
        *sentence += &format!(" and {predicate}");
        self.stage = Stage::Conclusion;
    }

    /// Returns the word that starts a conclusion. One "so" after another reads as a stammer.
    fn lead(&mut self) -> &'static str {
        self.leads += 1;
        match (self.sentences.last(), self.leads) {
            (None, _) => "then",
            (Some(last), 3..) if last.starts_with("hence ") => "it follows that",
            (_, 3..) => "hence",
            (Some(last), _) if last.split(' ').any(|word| word == "so" || word == "therefore") => "then",
            _ => "so",
        }
    }

    pub fn ends_with(&self, words: &str) -> bool {
        self.sentences.last().is_some_and(|last| last.ends_with(words))
    }

    pub fn has_room_for(&self, more: &str) -> bool {
        self.sentences.last().is_some_and(|last| last.split(' ').chain(more.split(' ')).count() <= MOST_WORDS)
    }

    pub fn append(&mut self, more: &str) {
        if let Some(last) = self.sentences.last_mut() {
            *last += more;
        }
    }

    fn end_with(&mut self, stage: Stage, clauses: &[Clause]) {
        self.stage = stage;
        self.topic = clauses.last().and_then(|clause| clause.about);
        // After several subjects, a predicate alone could belong to any of them.
        if clauses.iter().any(|clause| clause.about != self.topic) {
            self.topic = None;
        }
        self.listed = None;
    }
}

/// Marks a predicate as a conclusion. "And so is Ada" would say that she is too.
fn therefore(predicate: &str) -> String {
    match predicate.split_once(' ') {
        Some(("is", rest)) if !rest.starts_with("not ") => format!("is therefore {rest}"),
        Some(("has", _)) => format!("therefore {predicate}"),
        _ => format!("so {predicate}"),
    }
}
