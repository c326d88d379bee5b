//! The functions that compute with an expression.

use crate::algebra::{self, Domain, Expansion, Expr, Node, Operand, Poly};
use crate::eval::Evaluation;
use crate::eval::error::{At, Result};
use crate::eval::names::{Computed, Lowering, Presentation};
use crate::eval::problem::Problem;
use crate::syntax::{Span, Syntax};
use crate::{count, derive};

fn number(n: impl Into<num_bigint::BigInt>) -> Computed {
    Computed::new(Expr::int(n), Vec::new())
}

pub fn get_expression(eval: &mut Evaluation, arguments: &[Syntax], _: Span) -> Result<Computed> {
    let formula = eval.formula(&arguments[0])?;
    let mut lowering = Lowering::new(eval.scope, eval.budget);
    let subject = lowering.subject(&formula)?;
    let mut computed = Computed::new(subject.expr, subject.vars).presented(Presentation::Bare);
    computed.clues = Some(lowering.clues(&formula)?);
    Ok(computed)
}

pub fn expand(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let subject = eval.subject(&arguments[0])?;
    eval.check_values(&subject.expr, eval.scope.domain(), arguments[0].span);
    Ok(Computed::new(eval.expanded(&subject.expr, span)?, subject.vars).with_symbols_of(&subject.expr))
}

pub fn simplify(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let subject = eval.subject(&arguments[0])?;
    eval.check_values(&subject.expr, eval.scope.domain(), arguments[0].span);
    Ok(Computed::new(
        derive::simplify(&subject.expr, eval.scope.domain(), eval.budget).at(span)?,
        subject.vars,
    ))
}

pub fn terms(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let subject = eval.subject(&arguments[0])?;
    Ok(number(algebra::count_terms(&subject.expr, eval.scope.domain(), eval.budget).at(span)?))
}

pub fn equal(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let (a, b) = (eval.subject(&arguments[0])?, eval.subject(&arguments[1])?);
    eval.check_values(&a.expr, eval.scope.domain(), arguments[0].span);
    eval.check_values(&b.expr, eval.scope.domain(), arguments[1].span);
    Ok(number(u8::from(count::equal(&a.expr, &b.expr, eval.scope.domain(), eval.budget).at(span)?)))
}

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

pub fn at(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let (poly, k) = (polynomial(eval, &arguments[0])?, eval.integer(&arguments[1], "k")?);
    Ok(number(poly.at(&k, eval.budget).at(span)?))
}

pub fn factor(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let factored = algebra::factor(&polynomial(eval, &arguments[0])?, eval.budget).at(span)?;
    Ok(Computed::new(factored, Vec::new()).presented(Presentation::Factored))
}

fn polynomial(eval: &mut Evaluation, written: &Syntax) -> Result<Poly> {
    let formula = eval.formula(written)?;
    Lowering::new(eval.scope, eval.budget).polynomial(&formula)
}

impl Evaluation<'_> {
    /// A sum or a count as a result, which keeps the variables that were left out.
    pub(in crate::eval) fn summed(&self, problem: &Problem, total: &Expansion) -> Result<Computed> {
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
