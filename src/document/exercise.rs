use std::sync::Arc;

use super::math::Math;
use super::piece::Piece;

/// A question in a lesson. Only the question is shown until it has been answered.
#[derive(Debug, Clone, PartialEq)]
pub struct Exercise {
    pub question: Vec<Piece>,
    pub answer: Math,
    /// Empty where there is none, as is `remark`.
    pub hint: Vec<Piece>,
    /// What to take from the answer.
    pub remark: Vec<Piece>,
    /// The statement that set it, against which a reply is judged.
    pub statement: Arc<str>,
}
