//! `Table(n in 3..8: A, B)`, whose rows are shown as they come.

use std::mem::take;
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use crate::budget::Stop;
use crate::document::{Ending, Math, Outcome, Rows, Value};
use crate::lang::{At, Computed, ErrorKind, Evaluation, Label, Local, Object, Result};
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
        part.rows.push(row(eval, binder)?);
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

fn row(eval: &mut Evaluation, binder: &Binder<Call>) -> Result<Vec<Value>> {
    let ranges =
        binder.qualifiers.iter().flat_map(|qualifier| qualifier.names.iter().map(|_| &qualifier.tree));
    // The latest is first, and may hide an earlier one of its name.
    let bound_last = ranges.rev().zip(eval.environment.locals());
    let mut cells =
        bound_last.map(|(range, (_, local))| bound(eval, local, range)).collect::<Result<Vec<_>>>()?;
    cells.reverse();
    for column in &binder.body {
        let formula = eval.formula(column)?;
        cells.push(eval.cell(&formula)?);
    }
    Ok(cells)
}

/// A member of a range goes by what it was called there.
fn bound(eval: &Evaluation, local: &Local, range: &Syntax) -> Result<Value> {
    let math = match (&local.label, &local.object) {
        (Some(Label::Given(math)), _) => math.clone(),
        (Some(Label::Typed(typed)), _) => {
            let mut found = None;
            range.for_each_part(|member| found = found.or((member.span == *typed).then_some(member)));
            eval.as_typed(found.unwrap_or(range))
        }
        (None, Object::Expr(number)) => {
            let cell = eval.value(&Computed::new(number.clone(), Vec::new()), false).at(range.span)?;
            let place = number.as_poly().and_then(|poly| usize::try_from(poly.as_int()? - 1).ok());
            let declared = place.and_then(|place| eval.scope.declaration().names.get(place));
            return Ok(match declared.filter(|_| !matches!(range.form, Form::Range(_))) {
                Some(name) => Value { math: Math::Name(name.clone()), ..cell },
                None => cell,
            });
        }
        (None, Object::Variable(var)) => eval.printer().variable(var),
        (None, Object::Variables(ends)) => eval.printer().variables(ends),
        (None, Object::Text(text)) => Math::Text(text.clone()),
        (None, Object::Set(_) | Object::Edges(_) | Object::Function) => eval.as_typed(range),
    };
    Ok(math.into())
}
