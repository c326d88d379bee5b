//! Decides the condition of an `If` or of a range.

use crate::algebra::{Expr, Node, Quantity, Var};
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
        let is_about_values = || self.has_delta(condition) || self.reads_as_clue(condition, &vars);
        if let Some(open) = vars.first()
            && (!is_comparison || !compares_only_variables(&expr) || is_about_values())
        {
            return Err(ErrorKind::OpenCondition(self.printer().variable(open).text()).at(span));
        }
        for (var, rank) in vars.iter().zip(1..) {
            expr = expr.given(var, rank, self.budget).at(span)?;
        }
        Ok(!self.work_out(&expr, span)?.is_zero())
    }

    /// Tells whether the condition has only variables that are typed by name, as `If(a < b, …)` has. Nobody asks which of
    /// two such names comes first, so it is meant as a clue.
    fn reads_as_clue(&self, condition: &Formula, vars: &[Var]) -> bool {
        let written = self.written_variables(condition);
        let is_written = |var: &Var| match var {
            Var::Named(_) => written.contains(var),
            Var::Indexed(indexed) => written.contains(&Var::Named(indexed.name.clone())),
            Var::Sigma(_) => !written.contains(var),
        };
        let is_picked = |part: &Formula| matches!(part.form, Form::Local(_)) || self.picks_from_a_list(part);
        vars.iter().all(is_written) && !condition.any(is_picked)
    }

    /// Tells whether a part gives a variable that is neither written out nor named.
    fn picks_from_a_list(&self, part: &Formula) -> bool {
        matches!(&part.form, Form::Indexed(base, _) if base.as_name().is_none_or(|name| self.lookup(name).is_some()))
    }

    /// Tells whether a δ is typed in the condition or passed to it, and so is about values and not about vertices.
    fn has_delta(&self, formula: &Formula) -> bool {
        let mut parts = Vec::new();
        match &formula.form {
            Form::Delta(_) => return true,
            Form::Local(name) => return self.frame.local(name).is_some_and(Value::is_condition),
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
        Node::Distinct(operands) => operands.iter().all(|operand| operand.as_var().is_some()),
        Node::Compare(_, sides) if sides.iter().all(is_variable) => true,
        // Two graphs are not compared by their vertices.
        Node::Compare(_, sides) if !sides.iter().any(Expr::is_arithmetic) => false,
        Node::Relation(..) | Node::Reading(..) | Node::Quantity(_) => false,
        node => node.children().all(compares_only_variables),
    }
}
