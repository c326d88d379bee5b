//! `Category` and `Scale`: rules with words for their items.

use num_bigint::BigInt;
use rustc_hash::FxHashSet;

use crate::algebra::{Limit, NamedScale, Operand};
use crate::lang::{At, Call, Category, ErrorKind, Evaluator, Expression, Result, Value};
use crate::notation::Phrases;

pub fn category(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let category = read(eval, call, false)?;
    let possible = eval.scope.domain().nameable();
    let is_value = |item: &Operand| item.as_value().is_some_and(|value| possible.contains(value));
    if !category.items.iter().all(is_value) && category.items.iter().any(|item| item.as_value().is_some()) {
        let problem = "a category lists variables, or else just the values";
        let usage = "Category(Cat, Dog, Eel)  or for other numbers  Price = Scale(4, 6, 8)";
        return Err(ErrorKind::Usage { problem, usage }.at(call.span));
    }
    Ok(Expression::of_category(category).into())
}

pub fn scale(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let misuse = |problem, usage| ErrorKind::Usage { problem, usage }.at(call.span);
    let listed = read(eval, call, true)?;
    let numbers: Option<Vec<i64>> = listed.items.iter().map(Operand::as_value).collect();
    let numbers = numbers.ok_or_else(|| {
        misuse("a scale lists whole numbers", "Scale(4, 6, 8)  or for names  Category(Cat, Dog)")
    })?;
    let name = call
        .title
        .clone()
        .ok_or_else(|| misuse("a scale needs a name of its own", "Price = Scale(4, 6, 8)"))?;
    let scale = NamedScale { name, numbers };
    let items = scale.numbers.iter().map(|&number| Operand::Var(scale.variable(number))).collect();
    Ok(Expression::of_category(Category { items, scale: Some(scale), ..listed }).into())
}

/// Reads the phrases, and one item for each value.
fn read(eval: &Evaluator, call: &Call, is_scale: bool) -> Result<Category> {
    let mut items = Vec::new();
    let mut phrases = Phrases::default();
    for argument in &call.arguments {
        match argument.as_text() {
            Some(phrase) => {
                phrases.add(phrase.clone()).map_err(|fault| ErrorKind::Phrase(fault).at(argument.span()))?
            }
            None => argument.push_operands(eval, &mut items)?,
        }
        Limit::LISTED_VALUES.check(items.len()).at(argument.span())?;
    }
    let mut seen = FxHashSet::default();
    if let Some(repeated) = items.iter().find(|item| !seen.insert(*item)) {
        return Err(ErrorKind::Repeated(eval.printer().operand(repeated).text()).at(call.span));
    }
    if let Some(k) = eval.scope.domain().size().filter(|k| *k != BigInt::from(items.len())) {
        return Err(ErrorKind::WrongLength { is_scale, given: items.len(), k }.at(call.span));
    }
    if items.is_empty() {
        let usage = "Category(Cat, Dog, \"the {} owner\")";
        return Err(ErrorKind::Usage { problem: "there are no items", usage }.at(call.span));
    }
    Ok(Category { title: call.title.clone(), items, scale: None, phrases })
}
