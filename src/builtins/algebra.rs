//! The functions that compute with an expression.

use crate::algebra::{self, Expr, Poly};
use crate::count::{Agreement, RoleOfK};
use crate::lang::{
    At, Chapter, Computed, Evaluation, Formula, Function, FunctionKind, Presentation, Result, Subject,
    Warning,
};
use crate::syntax::{Span, Syntax};
use crate::{count, derive};

pub const CHAPTER: Chapter = Chapter { title: "Algebra", commands: &[], functions: FUNCTIONS };

const FUNCTIONS: &[Function] = &[
    Function {
        name: "GetExpression",
        usage: "GetExpression(E)",
        about: "E as it is now, written with σ's and numbers. Later definitions do not change it.",
        example: "Ada = 1\nCat = s1\nGetExpression(δ Cat {Ada})",
        arity: 1..=1,
        wording: None,
        kind: FunctionKind::Computes(get_expression),
    },
    Function {
        name: "Expand",
        usage: "Expand(E)",
        about: "E multiplied out, as a sum of products of EKDs with no shared variables.",
        example: "Expand((1 - δ a b) (1 - δ b c))",
        arity: 1..=1,
        wording: Some(|question| question.says("Multiply out {}.")),
        kind: FunctionKind::Computes(expand),
    },
    Function {
        name: "Simplify",
        usage: "Simplify(E)",
        about: "E made shorter without multiplying it out.",
        example: "Simplify(δ a {1, 2, 3} (1 - δ a {3}))",
        arity: 1..=1,
        wording: Some(|question| question.says("Simplify {}.")),
        kind: FunctionKind::Computes(simplify),
    },
    Function {
        name: "Terms",
        usage: "Terms(E)",
        about: "The number of terms in the expansion of E.",
        example: "Terms(Distinct(σ1-σ5))",
        arity: 1..=1,
        wording: Some(|question| question.says("How many terms has the expansion of {}?")),
        kind: FunctionKind::Computes(terms),
    },
    Function {
        name: "Equal",
        usage: "Equal(A, B)",
        about: "1 if A and B are the same function: on the declared values, or else for every k. Where both hold k, it stays a symbol.",
        example: "Equal(δ a {1, 2}, δ a {1} + δ a {2})",
        arity: 2..=2,
        wording: Some(|question| question.says("Are {} and {} the same function?")),
        kind: FunctionKind::Computes(equal),
    },
    Function {
        name: "Factor",
        usage: "Factor(P)",
        about: "A polynomial with its content and every linear factor such as (k - n) or (k + 2 v) pulled out.",
        example: "Factor(2 k^3 - 2 k)",
        arity: 1..=1,
        wording: Some(|question| question.says("Factor {}.")),
        kind: FunctionKind::Computes(factor),
    },
];

fn get_expression(eval: &mut Evaluation, arguments: &[Syntax], _: Span) -> Result<Computed> {
    let formula = eval.formula(&arguments[0])?;
    let mut lowering = eval.lowering();
    let subject = lowering.subject(&formula)?;
    let mut computed = Computed::new(subject.expr, subject.vars).presented(Presentation::Bare);
    computed.clues = Some(lowering.clues(&formula)?);
    Ok(computed)
}

fn expand(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let subject = eval.subject(&arguments[0])?;
    eval.check_values(&subject.expr, eval.scope.domain(), arguments[0].span);
    Ok(Computed::new(eval.expanded(&subject.expr, span)?, subject.vars).with_symbols_of(&subject.expr))
}

fn simplify(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let subject = eval.subject(&arguments[0])?;
    eval.check_values(&subject.expr, eval.scope.domain(), arguments[0].span);
    Ok(Computed::new(
        derive::simplify(&subject.expr, eval.scope.domain(), eval.budget).at(span)?,
        subject.vars,
    ))
}

fn terms(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let subject = eval.subject(&arguments[0])?;
    Ok(number(algebra::count_terms(&subject.expr, eval.scope.domain(), eval.budget).at(span)?))
}

fn equal(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let a = Side::read(eval, &arguments[0])?;
    let b = Side::read(eval, &arguments[1])?;
    let role = RoleOfK::between(a.holds_k, b.holds_k);
    let found = count::agreement(role, &a.subject.expr, &b.subject.expr, eval.scope.domain(), eval.budget);
    Ok(number(match found.at(span)? {
        Agreement::Equal => 1,
        Agreement::EqualAt(k) => {
            eval.warn(Warning::NumberForK(k), span);
            1
        }
        Agreement::Different => 0,
    }))
}

/// One side of an equation.
pub struct Side {
    pub formula: Formula,
    pub subject: Subject,
    /// Whether it has k in a coefficient, or is a polynomial that was summed for every k.
    pub holds_k: bool,
}

impl Side {
    pub fn read(eval: &mut Evaluation, written: &Syntax) -> Result<Self> {
        let formula = eval.formula(written)?;
        let subject = eval.lowering().subject(&formula)?;
        eval.check_values(&subject.expr, eval.scope.domain(), written.span);
        let holds_k =
            count::holds_k(&subject.expr) || (subject.expr.is_arithmetic() && eval.holds_sum_in_k(&formula));
        Ok(Self { formula, subject, holds_k })
    }
}

fn factor(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<Computed> {
    let factored = algebra::factor(&polynomial(eval, &arguments[0])?, eval.budget).at(span)?;
    Ok(Computed::new(factored, Vec::new()).presented(Presentation::Factored))
}

pub fn polynomial(eval: &mut Evaluation, written: &Syntax) -> Result<Poly> {
    let formula = eval.formula(written)?;
    eval.lowering().polynomial(&formula)
}

fn number(n: impl Into<num_bigint::BigInt>) -> Computed {
    Computed::new(Expr::int(n), Vec::new())
}
