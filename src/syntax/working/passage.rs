//! What a text of working holds.

use num_bigint::BigInt;

use crate::syntax::paper::{Phrase, Token};

#[derive(Default)]
pub struct Work {
    /// Each passage stands with the question that it answers.
    pub passages: Vec<(Option<Question>, Passage)>,
    /// These lines were read as words alone.
    pub prose: Vec<usize>,
    /// These lines give a letter a value, as "with k = 3" does.
    pub conditions: Vec<usize>,
}

#[derive(Clone, PartialEq)]
pub struct Question {
    /// This is its numbering, as it was typed.
    pub label: String,
    /// A part, such as `(b)`, has the number of its question.
    pub number: Option<usize>,
}

pub enum Passage {
    /// This is `Values` or `Symbols`.
    Declaration(Phrase),
    Chain(Chain),
    /// No `=` links this formula to another.
    Lone(Phrase),
    /// A sentence ends in this formula, as in "The answer is 9".
    Statement(Phrase),
    /// This formula stands among words, in no chain.
    Mention(Mention),
    /// The line of this number holds only words.
    Words(usize),
    /// The line of this number ends in words that may change what came before, as "Double that" does.
    Revision(usize),
}

pub struct Mention {
    pub formula: Phrase,
    /// Whether it is part of a reason or a reference, as the 3 of "by Theorem 3" is.
    pub is_remark: bool,
    /// Whether the words before it state it, as "there are" does.
    pub is_stated: bool,
}

pub struct Chain {
    /// The chain gives this new name to what it works out.
    pub name: Option<Token>,
    /// A heading says what is worked out, in a way that has no value.
    pub heading: Option<Phrase>,
    /// A chain with a name or a heading may have only one side.
    pub sides: Vec<Phrase>,
    pub conditions: Vec<Condition>,
    /// `e` stands for the edge that is spelt so.
    pub edge: Option<String>,
    /// Whether it stands in the reason for a step of another chain.
    pub is_aside: bool,
    /// Whether words or brackets mark it as a reason.
    pub is_remark: bool,
}

impl Chain {
    /// Makes a chain of one formula.
    pub fn of(formula: Phrase) -> Self {
        Self {
            name: None,
            heading: None,
            sides: vec![formula],
            conditions: Vec::new(),
            edge: None,
            is_aside: false,
            is_remark: false,
        }
    }

    /// Returns its heading or its name.
    pub fn subject(&self) -> Option<String> {
        self.heading.as_ref().map(Phrase::text).or(self.name.as_ref().map(|name| name.text().into()))
    }
}

/// A condition is "with k = 3".
#[derive(Clone)]
pub struct Condition {
    pub letter: String,
    pub value: BigInt,
    /// On a line between two chains, it may be about the other one.
    pub is_certain: bool,
}
