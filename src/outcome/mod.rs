//! What a statement has to say, as plain data. Expressions are text in ekd's notation.

mod block;
mod diagnostic;
mod explanation;
mod workshop;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

pub use block::{Block, Piece, Table, TableKind};
pub use diagnostic::{Diagnostic, Label};
pub use explanation::{Deduction, Explanation, LogicGrid};
pub use workshop::{Minimization, Spare, Suggestion, Suggestions};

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
    Minimization(Minimization),
    Suggestions(Suggestions),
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
    /// A row for each value and a column for each rule. Variables in no rule share a last column.
    pub fn by_value(&self, solution: &[i64]) -> Table {
        let mut column_of = vec![self.columns.len(); solution.len()];
        for (column, (_, members)) in self.columns.iter().enumerate() {
            members.iter().for_each(|&member| column_of[member] = column);
        }
        let count = column_of.iter().max().map_or(0, |last| last + 1);
        let mut rows: BTreeMap<i64, Vec<String>> = BTreeMap::new();
        for ((value, name), column) in solution.iter().zip(&self.variables).zip(column_of) {
            let cell = &mut rows.entry(*value).or_insert_with(|| vec![String::new(); count])[column];
            cell.push_str(if cell.is_empty() { "" } else { ", " });
            cell.push_str(name);
        }
        let titles = self.columns.iter().map(|(title, _)| title.clone());
        let titled = self.columns.iter().any(|(title, _)| !title.is_empty());
        Table {
            kind: TableKind::Ruled,
            header: if titled { [String::new()].into_iter().chain(titles).collect() } else { Vec::new() },
            rows: rows
                .into_iter()
                .map(|(value, cells)| [vec![self.value_name(value)], cells].concat())
                .collect(),
        }
    }

    pub fn value_name(&self, value: i64) -> String {
        let at = self.value_names.binary_search_by_key(&value, |(value, _)| *value);
        at.map_or_else(|_| value.to_string(), |at| self.value_names[at].1.clone())
    }
}
