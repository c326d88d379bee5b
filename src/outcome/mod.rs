//! What a statement has to say, as plain data. Expressions are text in ekd's notation.

mod block;
mod diagnostic;
mod explanation;

use std::ops::Range;
use std::sync::Arc;

pub use block::{Block, Piece, Table, TableKind};
pub use diagnostic::{Diagnostic, Label};
pub use explanation::{Deduction, Explanation, LogicGrid};

#[derive(Debug, Clone, PartialEq)]
pub enum Outcome {
    Value(Value),
    /// What `Print` shows.
    Printed {
        pieces: Vec<Piece>,
        /// Where it shows one polynomial and nothing else.
        coefficients: Option<Vec<String>>,
    },
    Derivation(Derivation),
    Count {
        solutions: String,
        sum: String,
    },
    Solutions(Solutions),
    Explanation(Explanation),
    /// A generated puzzle.
    Puzzle {
        grade: &'static str,
        script: String,
    },
    Message(Vec<Block>),
    Warning(Diagnostic),
    Error(Diagnostic),
    /// A result from a saved session: its line of JSON, and what was shown.
    Recorded {
        json: String,
        blocks: Vec<Block>,
    },
}

impl Outcome {
    pub fn message(text: impl Into<String>) -> Self {
        Self::Message(vec![Block::text(text)])
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Value {
    pub text: Arc<str>,
    /// Of a polynomial in k, lowest degree first.
    pub coefficients: Option<Vec<String>>,
    /// What the prompt adds about a polynomial.
    pub portrait: Option<Portrait>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Portrait {
    pub factored: Option<String>,
    /// Some k's, each with the value there.
    pub values: Vec<(String, String)>,
    pub remark: String,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Derivation {
    pub start: String,
    pub steps: Vec<Step>,
    pub result: String,
    /// False where steps were left out.
    pub complete: bool,
    /// A sentence to go beside the result.
    pub remark: Option<String>,
    /// Goes under the derivation: a table, what was absorbed, how to see more.
    pub appendix: Vec<Block>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Step {
    /// From 1. It jumps where steps were left out.
    pub number: usize,
    pub rule: String,
    pub detail: Option<String>,
    /// The line that the rule applies to, where that is not the one above because steps were left out.
    pub before: Option<String>,
    /// Byte ranges in the line that the rule applies to.
    pub marks: Vec<Range<usize>>,
    /// The whole expression after the step.
    pub expr: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Solutions {
    pub legend: Arc<Legend>,
    /// Each solution gives a value for each of the legend's variables.
    pub rows: Vec<Vec<i64>>,
    /// How many rows came in earlier parts of the same listing.
    pub shown_before: usize,
    pub ending: Ending,
    /// Goes under the solutions.
    pub remarks: Vec<Block>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Ending {
    /// There are no other solutions.
    Complete,
    /// There are none at all, because these clues cannot all hold.
    Clash(Vec<String>),
    /// There are others, which are not listed.
    More,
    /// Another part of this listing follows.
    Continues,
}

/// How to read the rows of [`Solutions`].
#[derive(Debug, Clone, PartialEq)]
pub struct Legend {
    pub variables: Vec<String>,
    /// The values that have names, ascending.
    pub value_names: Vec<(i64, String)>,
    /// The rules: each a title and some of the variables, by index.
    pub columns: Vec<(String, Vec<usize>)>,
    /// A table for each solution, rather than a row.
    pub tabular: bool,
}

impl Legend {
    pub fn value_name(&self, value: i64) -> String {
        let at = self.value_names.binary_search_by_key(&value, |(value, _)| *value);
        at.map_or_else(|_| value.to_string(), |at| self.value_names[at].1.clone())
    }
}
