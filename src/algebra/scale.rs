//! A category of numbers, such as prices, and the number that goes with something.

use std::sync::Arc;

use num_traits::ToPrimitive;

use super::{Expr, Node, Operand, Var};

/// A scale such as `Price = Scale(4, 6, 8)`, whose variables are `Price[4]`, `Price[6]` and `Price[8]`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NamedScale {
    pub name: Arc<str>,
    pub numbers: Vec<i64>,
}

impl NamedScale {
    pub fn variable(&self, number: i64) -> Var {
        Var::indexed(self.name.clone(), [number])
    }

    /// Returns `Price(x)`, which is `4 δ x Price[4] + 6 δ x Price[6] + 8 δ x Price[8]`.
    pub fn reading(&self, of: &Operand) -> Expr {
        Expr::sum(self.numbers.iter().map(|&number| {
            Expr::product([Expr::int(number), Expr::same(of, &Operand::Var(self.variable(number)))])
        }))
    }
}

impl Node {
    /// Returns the scale and the x of a `Price(x)`.
    pub fn as_reading(&self) -> Option<(NamedScale, Operand)> {
        let Self::Sum(terms) = self else { return None };
        let [_, delta] = terms.first()?.1.factors() else { return None };
        let ekd = delta.as_delta()?;
        let (of, name) = match (&ekd.vars[..], &ekd.set) {
            ([of, Var::Indexed(mark)], None) => (Operand::Var(of.clone()), &mark.name),
            ([Var::Indexed(mark)], Some(value)) => (Operand::Value(value.ints().next()?), &mark.name),
            _ => return None,
        };
        let number = |term: &Expr| term.factors()[0].as_poly()?.as_int()?.to_i64();
        let numbers = terms.iter().map(|(_, term)| number(term)).collect::<Option<_>>()?;
        let scale = NamedScale { name: name.clone(), numbers };
        (scale.reading(&of).node() == self).then_some((scale, of))
    }
}
