//! One side of an equation, as `Equal` and `:verify` read it.

use crate::count;
use crate::lang::{Argument, At, Evaluator, Result, Subject};

pub struct Side {
    pub subject: Subject,
    /// Whether it has k in a coefficient, or is a polynomial that was summed for every k.
    pub holds_k: bool,
    /// The sums in it hold from this k upward.
    pub least_k: i64,
}

impl Side {
    pub fn of(eval: &mut Evaluator, argument: &Argument) -> Result<Self> {
        let expression = argument.expression(eval)?;
        let subject = expression.subject().at(argument.span())?;
        eval.check_values(&subject.expr, eval.scope.domain(), argument.span());
        let valid_from = expression.notes().valid_from;
        let holds_k = count::holds_k(&subject.expr) || (subject.expr.is_arithmetic() && valid_from.is_some());
        Ok(Self { subject, holds_k, least_k: valid_from.unwrap_or(1) })
    }
}
