//! What `:formula` found.

use super::block::Block;
use super::math::Math;

/// This is an expression for every whole number n, from some n on.
#[derive(Debug, Clone, PartialEq)]
pub struct GeneralFormula {
    /// This is the name that stands for n.
    pub index: String,
    /// The closed form holds from this n on, and the recurrence starts from the terms there.
    pub from: u64,
    pub is_proved: bool,
    /// This is the last n whose term was worked out.
    pub checked_to: u64,
    /// These multiply the term before, the one before that, and so on.
    pub coefficients: Vec<Math>,
    pub starts: Vec<Math>,
    pub closed: Option<Math>,
    /// This is the generating function.
    pub series: Option<Math>,
    /// These say all of it to a reader.
    pub blocks: Vec<Block>,
}
