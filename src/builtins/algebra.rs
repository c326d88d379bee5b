//! The functions that compute with an expression.

use super::derivations;
use super::side::Side;
use crate::algebra::{self, Domain, Expr};
use crate::budget::Budget;
use crate::count::{Agreement, RoleOfK};
use crate::lang::{
    At, Call, Chapter, Evaluator, Expression, Fractional, Function, Goal, InProof, Notation, Notes, Quotient,
    Result, Signature, Snapshot, Style, Subject, Tracing, Value, Warning,
};
use crate::{derive, graph};

pub const CHAPTER: Chapter = Chapter { title: "Algebra", commands: &[], functions: FUNCTIONS };

const FUNCTIONS: &[Function] = &[
    Function {
        name: "GetExpression",
        usage: "GetExpression(E)",
        about: "E as it is now, written with σ's and numbers. Later definitions do not change it.",
        example: "Ada = 1\nCat = s1\nGetExpression(δ Cat {Ada})",
        run: get_expression,
        in_proof: InProof::Same,
        ..Function::USUAL
    },
    Function {
        name: "Expand",
        usage: "Expand(E)",
        about: "E multiplied out, as a sum of products of EKDs with no shared variables.",
        example: "Expand((1 - δ a b) (1 - δ b c))",
        run: |eval, call| rewritten(eval, call, graph::expanded),
        goal: Some(Goal::Expanded),
        trace: Tracing::Own(derivations::trace_expand),
        wording: Some(|question| question.says("Multiply out {}.")),
        in_proof: InProof::Same,
        ..Function::USUAL
    },
    Function {
        name: "Simplify",
        usage: "Simplify(E)",
        about: "E made shorter without multiplying it out.",
        example: "Simplify(δ a {1, 2, 3} (1 - δ a {3}))",
        run: |eval, call| rewritten(eval, call, derive::simplify),
        goal: Some(Goal::Simplified),
        trace: Tracing::Own(derivations::trace_simplify),
        wording: Some(|question| question.says("Simplify {}.")),
        in_proof: InProof::Same,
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
        about: "The content and all irreducible factors over the integers, in any symbols. A quotient has both parts factored.",
        example: "Factor(2 k^3 - 2 k)\nFactor(Chromatic(Grid(2, 5)))",
        run: factor,
        goal: Some(Goal::Factored),
        trace: Tracing::Own(derivations::trace_factor),
        wording: Some(|question| question.says("Factor {}.")),
        in_proof: InProof::Same,
        ..Function::USUAL
    },
];

fn get_expression(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    if call[0].value.is_fractional() {
        return call[0].whole(eval);
    }
    let expression = call[0].expression(eval)?;
    let frozen = Snapshot { style: Style::Bare, clues: Some(expression.clues()), ..expression.snapshot() };
    Ok(Expression::from(frozen).into())
}

/// Rewrites the argument's numerator, and warns of any value in it that no variable can take.
fn rewritten(eval: &mut Evaluator, call: &Call, rewrite: Rewriting) -> Result<Value> {
    if call[0].value.as_surd().is_some() {
        return Ok(call[0].value.clone());
    }
    let (numerator, denominator) = call[0].split();
    let Subject { expr, vars } = numerator.subject(eval)?;
    eval.check_values(&expr, eval.scope.domain(), call[0].span());
    let result = rewrite(&expr, eval.scope.domain(), eval.budget).at(call.span)?;
    eval.over(Expression::result(result, vars).into(), denominator, call.span)
}

type Rewriting = fn(&Expr, &Domain, &Budget) -> algebra::Result<Expr>;

fn terms(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let expr = call[0].split().0.expression(eval)?.expr();
    graph::count_terms(&expr, eval.scope.domain(), eval.budget).map(Value::integer).at(call.span)
}

fn equal(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let left = Side::of(eval, &call[0])?;
    let right = Side::of(eval, &call[1])?;
    let role = RoleOfK::between(left.holds_k, right.holds_k);
    Ok(Value::truth(match left.agreement(&right, role, eval).at(call.span)? {
        Agreement::Equal => true,
        Agreement::EqualAt(k) => {
            eval.warn(Warning::NumberForK(k), call.span);
            true
        }
        Agreement::Different => false,
    }))
}

fn factor(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    if call[0].value.as_quotient().is_some_and(|quotient| !quotient.denominator.is_one()) {
        let quotient = Quotient::of_fraction(&call[0].fraction(eval)?, Notes::default());
        return Ok(Fractional::Quotient(Quotient { notation: Notation::Factored, ..quotient }).into());
    }
    Expression::factored(&call[0].polynomial(eval)?, eval.budget).map(Value::from).at(call.span)
}
