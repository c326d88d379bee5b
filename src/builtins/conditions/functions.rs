//! The code of `Distinct`, the connectives and the relations.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use crate::algebra::{self, Comparison, Connective, Expr, Limit, Node, Operand, Relation, Var};
use crate::budget::Budget;
use crate::lang::{Argument, At, Call, ErrorKind, Evaluator, Misreading, Notes, Result, Value};
use crate::notation::{excerpt, is_short};
use crate::syntax::Form;

pub fn logic(eval: &mut Evaluator, call: &Call, connective: Connective) -> Result<Value> {
    let mut notes = Notes::default();
    let mut parts = Vec::new();
    let mut size = 0;
    call.for_each(eval, |eval, argument| {
        let part = notes.absorb(&argument.expression(eval)?);
        size += u64::from(part.size());
        parts.push(part);
        Limit::PARTS.check(size).at(argument.span())
    })?;
    let truth = |part: &Expr| Some(!part.as_poly()?.as_int()?.is_zero());
    // A test over a range is answered, and not listed.
    let whole = match parts.iter().map(truth).collect::<Option<Vec<bool>>>() {
        Some(truths) if call.binder.is_some() => Expr::int(u8::from(connective.holds(&truths))),
        _ => Expr::new(Node::Logic(connective, parts)),
    };
    eval.finish(notes.attach(whole), call.span)
}

pub fn relation(eval: &Evaluator, call: &Call, relation: Relation, related: &[Argument]) -> Result<Value> {
    let mut operands = Vec::with_capacity(related.len());
    for (known, argument) in related.iter().enumerate() {
        argument.push_operands(eval, &mut operands)?;
        if operands.len() != known + 1 {
            return Err(ErrorKind::ListForVariable.at(argument.span()));
        }
    }
    refuse_only_values(eval, call, related)?;
    Ok(Expr::new(Node::Relation(relation, operands)).into())
}

/// Runs a relation whose last argument is a distance.
pub fn at_distance(eval: &Evaluator, call: &Call, apart: fn(i64) -> Relation) -> Result<Value> {
    let distance = call[2].small_integer(eval, "a value")?;
    relation(eval, call, apart(distance), &call.arguments[..2])
}

/// Refuses `Before(Ada, Ben)`. With bare numbers alone, it is someone trying the function out.
fn refuse_only_values(eval: &Evaluator, call: &Call, related: &[Argument]) -> Result<()> {
    let is_value = |argument: &Argument| {
        argument.value.is_arithmetic() && matches!(argument.formula.form, Form::Name(_) | Form::Int(_))
    };
    let is_named = |argument: &Argument| argument.formula.as_name().is_some();
    if related.iter().all(is_value) && related.iter().any(is_named) && !eval.is_in_definition() {
        return Err(ErrorKind::Misread(Misreading::OnlyValues).at(call.span));
    }
    Ok(())
}

pub fn distinct(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    refuse_only_values(eval, call, &call.arguments)?;
    if let [only @ Argument { value: Value::Undefined(name), .. }] = &call.arguments[..]
        && !(is_short(name) || eval.is_quoted(only.formula) || eval.is_in_definition())
    {
        return Err(ErrorKind::Misread(Misreading::LoneDistinct(excerpt(name).into())).at(call.span));
    }
    let is_difference = |argument: &&Argument| matches!(argument.dashed_ends(), Some([Var::Indexed(_), _]));
    if call.arguments.len() > 1
        && let Some(dashed) = call.arguments.iter().find(is_difference)
    {
        return Err(ErrorKind::Misread(Misreading::RangeOrDifference).at(dashed.span()));
    }
    let mut notes = Notes::default();
    let mut operands = Vec::new();
    let mut quantities = Vec::new();
    call.for_each(eval, |eval, argument| {
        let Err(fault) = argument.push_operands(eval, &mut operands) else { return Ok(()) };
        let (numerator, denominator) = argument.split();
        let is_misplaced = matches!(*fault.kind, ErrorKind::Wanted { .. }) || argument.value.is_fractional();
        match (&numerator.value, denominator.as_int()) {
            (Value::Expression(quantity), Some(denominator)) if quantity.is_quantity() && is_misplaced => {
                quantities.push((notes.absorb(quantity), denominator));
                Limit::PAIRS.check(quantities.len().pow(2) / 2).at(argument.span())
            }
            _ => Err(fault),
        }
    })?;
    let whole = match (operands.is_empty(), quantities.is_empty()) {
        (true, true) => Expr::one(),
        (false, true) => Expr::new(Node::Distinct(operands)),
        (_, false) => all_differ(operands, quantities, eval.budget).at(call.span)?,
    };
    eval.finish(notes.attach(whole), call.span)
}

/// Writes `Distinct(a + 1, b + 2, c)` as `!=` for each pair. Each quantity comes with its denominator.
fn all_differ(
    operands: Vec<Operand>,
    mut quantities: Vec<(Expr, BigInt)>,
    budget: &Budget,
) -> algebra::Result<Expr> {
    for operand in operands {
        let value = match operand {
            Operand::Var(var) => Expr::value_of(var),
            Operand::Value(value) => Expr::int(value),
        };
        quantities.push((value, BigInt::one()));
    }
    let common = quantities.iter().fold(BigInt::one(), |common, (_, denominator)| common.lcm(denominator));
    let cleared = |(numerator, denominator): (Expr, BigInt)| match denominator == common {
        true => numerator,
        false => Expr::product([Expr::int(&common / denominator), numerator]),
    };
    let sides: Vec<Expr> = quantities.into_iter().map(cleared).collect();
    if let [only] = &sides[..] {
        return Ok(Expr::product(only.variables().into_iter().map(Expr::lone)));
    }
    let size: u64 = sides.iter().map(|side| u64::from(side.size())).sum();
    Limit::PARTS.check(size.saturating_mul(sides.len() as u64))?;
    let mut factors = Vec::new();
    for (position, left) in sides.iter().enumerate() {
        for right in &sides[position + 1..] {
            factors.push(Expr::compare(Comparison::Unequal, left.clone(), right.clone(), budget)?);
        }
    }
    Ok(Expr::product(factors))
}
