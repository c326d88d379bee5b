//! The chain that is being read.

use super::clauses::Clause;
use super::passage::Condition;
use crate::syntax::paper::{Phrase, Token};

pub struct Draft {
    pub heading: Option<Phrase>,
    pub sides: Vec<Phrase>,
    pub conditions: Vec<Condition>,
    pub standing: Standing,
    /// Whether the last row that was read is one of its own.
    pub is_fresh: bool,
    /// Since its last row, words have ended in this other formula, which the next `=` may be about.
    pub rival: Option<Token>,
    pub is_remark: bool,
    pub is_introduced: bool,
}

/// This says how the first formula of a draft stands in its row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Alone,
    Stated,
    Mentioned,
}

impl Draft {
    pub fn new(sides: Vec<Phrase>, standing: Standing) -> Self {
        let conditions = Vec::new();
        let [is_fresh, is_remark, is_introduced] = [true, false, false];
        Self { heading: None, sides, conditions, standing, is_fresh, rival: None, is_remark, is_introduced }
    }

    pub fn of(Clause { sides, heading, is_remark, is_introduced, .. }: Clause, standing: Standing) -> Self {
        Self { heading, is_remark, is_introduced, ..Self::new(sides, standing) }
    }
}
