//! `Table(n in 3..8: A, B)`, whose rows are shown as they come.

use std::mem::take;
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use crate::budget::Stop;
use crate::document::{Ending, Math, Outcome, Rows, Value};
use crate::lang::{At, ErrorKind, Evaluation, Formula, Label, Name, Object, Result};
use crate::notation::quote_if_needed;
use crate::syntax::{Binder, Call, Form, Span, Syntax};

/// Rows wait for one another so that their columns line up, but only this many and this long.
const ROWS_IN_A_PART: usize = 1000;
const PATIENCE: Duration = Duration::from_millis(200);

pub fn show(eval: &mut Evaluation, arguments: &[Syntax], span: Span) -> Result<()> {
    let binder = Syntax::binder(arguments).ok_or_else(|| ErrorKind::NoBinder("Table").at(span))?;
    let names = binder.qualifiers.iter().flat_map(|qualifier| &qualifier.names);
    let columns = binder.body.iter().map(|column| eval.as_typed(column).text());
    let header = names.map(|name| quote_if_needed(name).into()).chain(columns).collect();
    let mut part =
        Rows { header, rows: Vec::new(), shown_before: 0, widths: Vec::new(), ending: Ending::Continues };
    let mut due = PATIENCE;
    let ran = eval.for_each(binder, |eval| {
        part.rows.push(row(eval, binder, span)?);
        if eval.world.aligns_rows() && part.rows.len() < ROWS_IN_A_PART && eval.budget.elapsed() < due {
            return Ok(());
        }
        due = eval.budget.elapsed() + PATIENCE;
        let full = move_on(&mut part, eval.world.aligns_rows());
        eval.world.stream(Outcome::Rows(full)).continue_value().ok_or(Stop::Interrupted).at(span)
    });
    part.ending = Ending::Complete;
    match (part.shown_before, &ran) {
        (0, Ok(())) => eval.say(Outcome::Rows(part)),
        (0, Err(_)) if part.rows.is_empty() => {}
        // The rows that came before an error are shown too.
        _ => drop(eval.world.stream(Outcome::Rows(part))),
    }
    ran
}

/// Returns the part so far, and leaves the start of the next.
fn move_on(part: &mut Rows, is_aligned: bool) -> Rows {
    let rows = take(&mut part.rows);
    let full = Rows { rows, ..part.clone() };
    part.shown_before += full.rows.len();
    if is_aligned {
        let widest = |(i, title): (usize, &String)| {
            let cells = full.rows.iter().map(|row| row[i].math.text().width());
            cells.chain([title.width()]).chain(full.widths.get(i).copied()).max().unwrap_or(0)
        };
        part.widths = full.header.iter().enumerate().map(widest).collect();
    }
    full
}

fn row(eval: &mut Evaluation, binder: &Binder<Call>, span: Span) -> Result<Vec<Value>> {
    let mut cells = Vec::new();
    for qualifier in &binder.qualifiers {
        for name in &qualifier.names {
            cells.push(bound(eval, name, &qualifier.tree, span)?);
        }
    }
    for column in &binder.body {
        let formula = eval.formula(column)?;
        cells.push(eval.cell(&formula)?);
    }
    Ok(cells)
}

/// A member of a range goes by what it was called there.
fn bound(eval: &mut Evaluation, name: &Name, range: &Syntax, span: Span) -> Result<Value> {
    let local = eval.environment.get(name);
    let mut cell = match local.and_then(|local| local.label.as_ref()) {
        Some(Label::Given(math)) => return Ok(math.clone().into()),
        Some(Label::Typed(typed)) => {
            let mut found = None;
            range.for_each_part(|member| found = found.or((member.span == *typed).then_some(member)));
            return Ok(eval.as_typed(found.unwrap_or(range)).into());
        }
        None if let Some(Object::Variable(var)) = local.map(|local| &local.object) => {
            return Ok(eval.printer().variable(var).into());
        }
        None => eval.cell(&Formula { form: Form::Local(name.clone()), span })?,
    };
    let is_named = |name: &Name| eval.scope.declaration().names.contains(name);
    if let (Math::Number(digits), false) = (&cell.math, matches!(range.form, Form::Range(_)))
        && let Ok(Math::Name(name)) = digits.parse().map(|value| eval.printer().value(value))
        && is_named(&name)
    {
        cell.math = Math::Name(name);
    }
    Ok(cell)
}
