//! Gives the variables of a value other names, and its unnumbered values their numbers.

use super::{Expression, Fractional, Quotient, Value};
use crate::algebra::{Ekd, Expr, Node, Result, ValueSet, Var};
use crate::budget::Budget;

pub struct Renaming<'a> {
    pub variable: &'a dyn Fn(&Var) -> Var,
    pub number: &'a dyn Fn(&str) -> Option<i64>,
    pub budget: &'a Budget,
}

impl Renaming<'_> {
    pub fn value(&self, value: &Value) -> Result<Value> {
        Ok(match value {
            Value::Variable(var) => Value::Variable((self.variable)(var)),
            Value::Undefined(name) => match (self.variable)(&Var::Named(name.clone())) {
                _ if let Some(number) = (self.number)(name) => Value::Number(number),
                Var::Named(name) => Value::Undefined(name),
                other => Value::Variable(other),
            },
            Value::Set(set) => Value::Set(self.set(set)),
            Value::List(list) => Value::List(list.try_map(|item| self.value(item))?),
            _ if let Some(quotient) = value.as_quotient() => {
                let numerator = self.expression(&quotient.numerator)?;
                Fractional::Quotient(Quotient { numerator, ..quotient.clone() }).into()
            }
            // Two vertices may become one, so a graph is renamed as its product.
            other => match other.to_expression(self.budget)? {
                Some(expression) if !matches!(other, Value::Number(_)) => {
                    self.expression(&expression)?.into()
                }
                _ => other.clone(),
            },
        })
    }

    fn expression(&self, expression: &Expression) -> Result<Expression> {
        let mut snapshot = expression.snapshot();
        snapshot.expr = self.expr(&snapshot.expr)?;
        for var in &mut snapshot.unwritten {
            *var = (self.variable)(var);
        }
        for clue in snapshot.clues.iter_mut().flatten() {
            clue.expr = self.expr(&clue.expr)?;
        }
        Ok(snapshot.into())
    }

    fn expr(&self, expr: &Expr) -> Result<Expr> {
        Ok(self.numbered(expr)?.map_variables(&self.variable))
    }

    fn numbered(&self, expr: &Expr) -> Result<Expr> {
        self.budget.tick()?;
        Ok(Expr::new(match expr.node() {
            Node::Delta(ekd, _) => {
                let set = ekd.set.as_ref().map(|set| self.set(set));
                Node::Delta(Ekd { set, ..ekd.clone() }, None)
            }
            other => other.try_map(|part| self.numbered(part))?,
        }))
    }

    fn set(&self, set: &ValueSet) -> ValueSet {
        let mut ranges = set.ranges().to_vec();
        let mut unnumbered = Vec::new();
        for name in set.symbols() {
            match (self.number)(name) {
                Some(number) => ranges.push((number, number)),
                None => unnumbered.push(name.clone()),
            }
        }
        ValueSet::new(ranges, unnumbered)
    }
}
