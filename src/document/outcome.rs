//! What a statement has to say.

use super::block::Block;
use super::derivation::Derivation;
use super::diagnostic::Diagnostic;
use super::exercise::Exercise;
use super::explanation::Explanation;
use super::formula::GeneralFormula;
use super::marks::Gradebook;
use super::math::{Math, Shown};
use super::piece::Piece;
use super::roots::Root;
use super::solutions::{Ending, Solutions};
use super::verification::{Score, Verification};
use super::workshop::{Minimization, Suggestions};
use crate::algebra::Powers;

#[derive(Debug, Clone, PartialEq)]
pub enum Outcome {
    Value(ValueView),
    /// What `Print` shows.
    Printed {
        pieces: Vec<Piece>,
        /// Where it shows one polynomial and nothing else.
        coefficients: Option<Coefficients>,
    },
    /// The blocks go under the derivation: a table, what was absorbed, how to see more.
    Derivation(Derivation, Vec<Block>),
    Count {
        solutions: Math,
        sum: Math,
    },
    Solutions(Solutions),
    Rows(Rows),
    Roots(Vec<Root>),
    Formula(GeneralFormula),
    Explanation(Explanation),
    /// A generated puzzle.
    Puzzle {
        grade: &'static str,
        script: String,
    },
    Minimization(Minimization),
    Suggestions(Suggestions),
    Verification(Verification),
    /// How each of several files fared under `:verify`.
    Scores(Vec<Score>),
    Marks(Gradebook),
    Exercise(Exercise),
    Message(Vec<Block>),
    Warning(Diagnostic),
    Error(Diagnostic),
    /// A result from a saved session: its JSON, and what was shown.
    Recorded {
        json: String,
        blocks: Vec<Block>,
    },
}

impl Outcome {
    pub fn message(text: impl Into<String>) -> Self {
        Self::Message(vec![Block::text(text)])
    }

    /// Where this is part of a listing that goes on: how many have been listed so far, and of what.
    pub fn listed_so_far(&self) -> Option<(usize, &'static str)> {
        match self {
            Self::Solutions(part) if part.ending == Ending::Continues => {
                Some((part.shown_before + part.rows.len(), "solutions"))
            }
            Self::Rows(part) if part.ending == Ending::Continues => {
                Some((part.shown_before + part.rows.len(), "rows"))
            }
            _ => None,
        }
    }
}

/// The rows of `Table(…)`, or some of them.
#[derive(Debug, Clone, PartialEq)]
pub struct Rows {
    /// The bound names, and then the columns as they were typed.
    pub header: Vec<String>,
    pub rows: Vec<Vec<ValueView>>,
    /// How many rows came in earlier parts.
    pub shown_before: usize,
    /// How wide each column was in those.
    pub widths: Vec<usize>,
    pub ending: Ending,
}

impl From<Math> for ValueView {
    fn from(math: Math) -> Self {
        Shown::Tree(math).into()
    }
}

impl From<Shown> for ValueView {
    fn from(math: Shown) -> Self {
        Self { math, coefficients: None, overview: None, items: None, quotient: None, factors: None }
    }
}

/// A value as it is shown.
#[derive(Debug, Clone, PartialEq)]
pub struct ValueView {
    pub math: Shown,
    /// Where it is a polynomial.
    pub coefficients: Option<Coefficients>,
    pub overview: Option<Overview>,
    /// Where it is a list.
    pub items: Option<Vec<ValueView>>,
    /// Where it is a quotient, these are its numerator and its denominator.
    pub quotient: Option<Box<[ValueView; 2]>>,
    /// Where it comes from `Factor`, these are its factors.
    pub factors: Option<Factors>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Factors {
    pub content: String,
    pub powers: Vec<FactorView>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct FactorView {
    pub math: Math,
    pub coefficients: Coefficients,
    pub multiplicity: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Coefficients {
    /// Of a polynomial in k alone, lowest degree first.
    InK(Vec<String>),
    /// Of one with other symbols, each with its powers, in the order of the text.
    OfTerms(Vec<(Powers, String)>),
}

/// What the prompt adds about a polynomial.
#[derive(Debug, Clone, PartialEq)]
pub struct Overview {
    pub factored: Option<Math>,
    /// Some k's, each with the value there.
    pub values: Vec<(Math, Math)>,
    pub remark: String,
}
