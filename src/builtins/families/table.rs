//! `Table(n in 3..8: A, B)`, whose rows are shown as they come, and `Group`.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use crate::algebra::Limit;
use crate::document::{Math, ValueView};
use crate::lang::{At, Call, ErrorKind, Evaluator, Member, Resolved, Result, Value};
use crate::notation::quote_if_needed;
use crate::sorting::Sort;
use crate::syntax::{Binder, Span};

pub fn as_value(_: &mut Evaluator, call: &Call) -> Result<Value> {
    let usage = "Table(i in 1..5: i^2)  as a statement by itself, or for a value  List(i in 1..5: i^2)";
    Err(ErrorKind::Usage { problem: "a table is shown, and has no value", usage }.at(call.span))
}

pub fn show(eval: &mut Evaluator, call: &Call) -> Result<()> {
    let Some(binder) = call.binder else { return Ok(()) };
    eval.start_table(bound_names(binder).chain(column_titles(eval, binder)).collect());
    let ran = eval.for_each(&binder.qualifiers, &mut |eval| {
        let mut row = bound_cells(eval, &members(eval), call.span)?;
        for column in &binder.body {
            let value = eval.shown(column)?;
            row.push(eval.view(&value, false).at(column.span)?);
        }
        eval.add_row(row).at(call.span)
    });
    eval.end_table(ran)
}

/// A class is all the combinations that have one key.
struct Class {
    key: Vec<Value>,
    count: u64,
    first: Vec<Member>,
}

pub fn group(eval: &mut Evaluator, call: &Call) -> Result<()> {
    let Some(binder) = call.binder else { return Ok(()) };
    let mut classes: Vec<Class> = Vec::new();
    #[expect(clippy::mutable_key_type, reason = "what an expression caches is no part of its hash")]
    let mut places = FxHashMap::default();
    let mut size = 0;
    eval.for_each(&binder.qualifiers, &mut |eval| {
        let mut key = Vec::with_capacity(binder.body.len());
        let mut canonical = Vec::with_capacity(binder.body.len());
        for part in &binder.body {
            let value = eval.shown(part)?;
            canonical.push(value.canonical(eval.budget).at(part.span)?);
            key.push(value);
        }
        let place = *places.entry(canonical).or_insert(classes.len());
        if place == classes.len() {
            size += key.iter().map(Value::size).sum::<u64>();
            classes.push(Class { key, count: 0, first: members(eval) });
        }
        classes[place].count += 1;
        Limit::PARTS.check(size).at(call.span)
    })?;
    // Keys that are not all numbers stay in the order in which they were met.
    if classes.iter().all(|class| whole_numbers(&class.key).is_some()) {
        classes.sort_on(|class| whole_numbers(&class.key));
    }
    let firsts = bound_names(binder).map(|name| format!("first {name}"));
    eval.start_table(column_titles(eval, binder).chain(["how many".into()]).chain(firsts).collect());
    let ran = classes.into_iter().try_for_each(|Class { key, count, first }| {
        let mut row = Vec::new();
        for value in key.iter().chain([&Value::integer(count)]) {
            row.push(eval.view(value, false).at(call.span)?);
        }
        row.append(&mut bound_cells(eval, &first, call.span)?);
        eval.add_row(row).at(call.span)
    });
    eval.end_table(ran)
}

/// Returns the numbers that a key is made of, if it has nothing else.
fn whole_numbers(key: &[Value]) -> Option<Vec<BigInt>> {
    let number = |value: &Value| match value {
        Value::Number(n) => Some(BigInt::from(*n)),
        other => other.as_expression()?.expr().as_poly()?.as_int(),
    };
    key.iter().map(number).collect()
}

fn bound_names(binder: &Binder<Resolved>) -> impl Iterator<Item = String> {
    binder.qualifiers.iter().flat_map(|qualifier| &qualifier.names).map(|name| quote_if_needed(name).into())
}

fn column_titles(eval: &Evaluator, binder: &Binder<Resolved>) -> impl Iterator<Item = String> {
    binder.body.iter().map(|column| eval.transcribe(column).text())
}

fn members(eval: &Evaluator) -> Vec<Member> {
    eval.locals().iter().map(|local| local.member.clone()).collect()
}

/// A member of a range goes by what it was called there.
fn bound_cells(eval: &Evaluator, members: &[Member], span: Span) -> Result<Vec<ValueView>> {
    let cell = |member: &Member| match (&member.label, &member.value) {
        (Some(label), Value::Number(_)) => {
            Ok(ValueView { math: Math::clone(label).into(), ..eval.view(&member.value, false)? })
        }
        (Some(label), _) => Ok(label.clone().into()),
        (None, value) => eval.view(value, false),
    };
    members.iter().map(cell).collect::<crate::algebra::Result<_>>().at(span)
}
