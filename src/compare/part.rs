//! A line as it was written.

use std::ops::Range;

use crate::algebra::{Expr, Node, Sign};

/// A line, or a term or a factor of one.
pub struct Part {
    /// The expression with its sums and graphs not yet worked out.
    pub form: Expr,
    pub value: Expr,
    /// The bytes in which it was written.
    pub place: Range<usize>,
    /// The terms of a sum or the factors of a product, in the order of `form`. Anything else has none.
    pub parts: Vec<Part>,
}

impl Part {
    /// Returns its terms, or else itself.
    pub fn terms(&self) -> Vec<(Sign, &Self)> {
        match self.form.node() {
            Node::Sum(terms) if !self.parts.is_empty() => {
                terms.iter().map(|(sign, _)| *sign).zip(&self.parts).collect()
            }
            _ => vec![(Sign::Plus, self)],
        }
    }

    /// Returns its factors, or else itself.
    pub fn factors(&self) -> &[Self] {
        let is_product = matches!(self.form.node(), Node::Product(_)) && !self.parts.is_empty();
        if is_product { &self.parts } else { std::slice::from_ref(self) }
    }

    pub fn is_sum(&self) -> bool {
        matches!(self.form.node(), Node::Sum(_)) && !self.parts.is_empty()
    }

    /// Visits this part and then each within it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        for part in &self.parts {
            part.walk(visit);
        }
    }
}
