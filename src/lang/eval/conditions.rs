//! Decides the condition of an `If` or of a range.

use crate::algebra::{Expr, Node, Quantity};
use crate::lang::errors::{At, ErrorKind, Result};
use crate::lang::evaluator::Evaluator;
use crate::lang::scope::{Formula, Resolved};
use crate::lang::signature::Kind;
use crate::lang::value::{Style, Value};
use crate::syntax::Form;

impl Evaluator<'_> {
    /// Tells whether a condition is other than 0. Vertices in it compare by their order.
    pub(super) fn holds(&mut self, condition: &Formula) -> Result<bool> {
        let span = condition.span;
        let argument = self.argument(condition)?;
        if let Value::Number(n) = argument.value {
            return Ok(n != 0);
        }
        let expression = argument.expression(self)?;
        let mut expr = expression.expr();
        let vars = expr.variables();
        let is_comparison = expression.name().is_none() && expression.style() == Style::Written;
        if let Some(open) = vars.first()
            && !(is_comparison && compares_only_variables(&expr) && !self.has_delta(condition))
        {
            return Err(ErrorKind::OpenCondition(self.printer().variable(open).text()).at(span));
        }
        for (var, rank) in vars.iter().zip(1..) {
            expr = expr.given(var, rank, self.budget).at(span)?;
        }
        Ok(!self.work_out(&expr, span)?.is_zero())
    }

    /// Tells whether a δ is typed in the condition itself, and so is about values and not about vertices.
    fn has_delta(&self, formula: &Formula) -> bool {
        let mut parts = Vec::new();
        match &formula.form {
            Form::Delta(_) => return true,
            Form::Call(Resolved::Builtin(id, arguments)) if self.library.row(*id).kind == Kind::Symbolic => {
                parts.extend(arguments)
            }
            _ => formula.for_each_part(|part| parts.push(part)),
        }
        parts.into_iter().any(|part| self.has_delta(part))
    }
}

/// Tells whether each variable is only compared with another.
fn compares_only_variables(expr: &Expr) -> bool {
    let is_variable = |side: &Expr| matches!(side.node(), Node::Quantity(Quantity::Value(_)));
    match expr.node() {
        Node::Delta(ekd, _) => ekd.set.is_none(),
        node @ (Node::Distinct(_) | Node::Reading(..)) => {
            node.operands().iter().all(|operand| operand.as_var().is_some())
        }
        Node::Compare(_, sides) if sides.iter().all(is_variable) => true,
        // Two graphs are not compared by their vertices.
        Node::Compare(_, sides) if !sides.iter().any(Expr::is_arithmetic) => false,
        Node::Relation(..) | Node::Quantity(_) => false,
        node => node.children().all(compares_only_variables),
    }
}
