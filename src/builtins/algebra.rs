//! The functions that compute with an expression.

use super::derivations;
use super::side::Side;
use crate::algebra;
use crate::count::{Agreement, RoleOfK};
use crate::graph;
use crate::lang::{
    At, Call, Chapter, Evaluator, Expression, Function, Goal, Notes, Result, Signature, Snapshot, Style,
    Subject, Tracing, Value, Warning,
};
use crate::{count, derive};

pub const CHAPTER: Chapter = Chapter { title: "Algebra", commands: &[], functions: FUNCTIONS };

const FUNCTIONS: &[Function] = &[
    Function {
        name: "GetExpression",
        usage: "GetExpression(E)",
        about: "E as it is now, written with σ's and numbers. Later definitions do not change it.",
        example: "Ada = 1\nCat = s1\nGetExpression(δ Cat {Ada})",
        run: get_expression,
        ..Function::USUAL
    },
    Function {
        name: "Expand",
        usage: "Expand(E)",
        about: "E multiplied out, as a sum of products of EKDs with no shared variables.",
        example: "Expand((1 - δ a b) (1 - δ b c))",
        run: expand,
        goal: Some(Goal::Expanded),
        trace: Tracing::Own(derivations::trace_expand),
        wording: Some(|question| question.says("Multiply out {}.")),
        ..Function::USUAL
    },
    Function {
        name: "Simplify",
        usage: "Simplify(E)",
        about: "E made shorter without multiplying it out.",
        example: "Simplify(δ a {1, 2, 3} (1 - δ a {3}))",
        run: simplify,
        goal: Some(Goal::Simplified),
        trace: Tracing::Own(derivations::trace_simplify),
        wording: Some(|question| question.says("Simplify {}.")),
        ..Function::USUAL
    },
    Function {
        name: "Terms",
        usage: "Terms(E)",
        about: "The number of terms in the expansion of E.",
        example: "Terms(Distinct(σ1-σ5))",
        run: terms,
        wording: Some(|question| question.says("How many terms has the expansion of {}?")),
        ..Function::USUAL
    },
    Function {
        name: "Equal",
        usage: "Equal(A, B)",
        about: "1 if A and B are the same function: on the declared values, or else for every k. Where both hold k, it stays a symbol.",
        example: "Equal(δ a {1, 2}, δ a {1} + δ a {2})",
        signature: Signature::values(2),
        run: equal,
        wording: Some(|question| question.says("Are {} and {} the same function?")),
        ..Function::USUAL
    },
    Function {
        name: "Factor",
        usage: "Factor(P)",
        about: "A polynomial with its content and every linear factor such as (k - n) or (k + 2 v) pulled out.",
        example: "Factor(2 k^3 - 2 k)",
        run: factor,
        goal: Some(Goal::Factored),
        trace: Tracing::Own(derivations::trace_factor),
        wording: Some(|question| question.says("Factor {}.")),
        ..Function::USUAL
    },
];

fn get_expression(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let expression = call[0].expression(eval)?;
    let frozen = Snapshot { style: Style::Bare, clues: Some(expression.clues()), ..expression.snapshot() };
    Ok(Expression::from(frozen).into())
}

/// Reads the argument, and warns of any value in it that no variable can take.
fn subject(eval: &mut Evaluator, call: &Call) -> Result<Subject> {
    let subject = call[0].subject(eval)?;
    eval.check_values(&subject.expr, eval.scope.domain(), call[0].span());
    Ok(subject)
}

fn expand(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let Subject { expr, vars } = subject(eval, call)?;
    Ok(Expression::result(eval.expanded(&expr, call.span)?, vars).into())
}

fn simplify(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let Subject { expr, vars } = subject(eval, call)?;
    let simplified = derive::simplify(&expr, eval.scope.domain(), eval.budget).at(call.span)?;
    Ok(Expression::result(simplified, vars).into())
}

fn terms(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let expr = call[0].expression(eval)?.expr();
    graph::count_terms(&expr, eval.scope.domain(), eval.budget).map(Value::integer).at(call.span)
}

fn equal(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let left = Side::of(eval, &call[0])?;
    let right = Side::of(eval, &call[1])?;
    let role = RoleOfK::between(left.holds_k, right.holds_k);
    let found =
        count::agreement(role, &left.subject.expr, &right.subject.expr, eval.scope.domain(), eval.budget);
    Ok(Value::truth(match found.at(call.span)? {
        Agreement::Equal => true,
        Agreement::EqualAt(k) => {
            eval.warn(Warning::NumberForK(k), call.span);
            true
        }
        Agreement::Different => false,
    }))
}

fn factor(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let factored = algebra::factor(&call[0].polynomial(eval)?, eval.budget).at(call.span)?;
    Ok(Expression::from(factored).noted(Notes::default(), Style::Factored).into())
}
