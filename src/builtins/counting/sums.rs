//! `SumOver` and `Count`.

use crate::algebra::{Domain, Expansion, Node, Operand};
use crate::count;
use crate::lang::{At, Computed, Evaluation, Presentation, Problem, Result};
use crate::syntax::{Span, Syntax};

pub fn sum_over(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let problem = eval.problem(&arguments[0], &arguments[1..])?;
    let total = count::sum(&problem.expr, &problem.over, &problem.domain, eval.budget).at(span)?;
    eval.summed(&problem, &total)
}

pub fn count(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let problem = eval.problem(&arguments[0], &arguments[1..])?;
    let total = count::count(&problem.expr, &problem.over, &problem.domain, eval.budget).at(span)?;
    eval.summed(&problem, &total)
}

impl Evaluation<'_> {
    /// A sum or a count as a result, which keeps the variables that were left out.
    pub fn summed(&self, problem: &Problem, total: &Expansion) -> Result<Computed> {
        let computed = Computed::new(total.to_expr(self.budget).at(problem.span)?, problem.left_out.clone());
        if problem.domain != Domain::Symbolic {
            return Ok(computed);
        }
        let mut largest = 1;
        problem.expr.walk(&mut |part| match part.node() {
            Node::Delta(ekd, _) => {
                largest = ekd
                    .set
                    .iter()
                    .filter_map(|set| set.ranges().last())
                    .fold(largest, |most, top| most.max(top.1));
            }
            Node::Distinct(operands) | Node::Relation(_, operands) => {
                for operand in operands {
                    if let Operand::Value(value) = operand {
                        largest = largest.max(*value);
                    }
                }
            }
            _ => {}
        });
        Ok(computed.presented(Presentation::ValidFrom(largest)))
    }
}
