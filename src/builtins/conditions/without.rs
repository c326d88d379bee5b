//! `Without(P, Clue, …)`

use rustc_hash::{FxHashMap, FxHashSet};

use crate::algebra::Expr;
use crate::derive::key;
use crate::lang::{Argument, At, Call, Clue, ErrorKind, Evaluator, Expression, Name, Result, Style, Value};
use crate::syntax::Span;

/// Takes out each clue of such a name, or else each of its factors wherever it stands. The variables all stay.
pub fn without(eval: &mut Evaluator, call: &Call) -> Result<Value> {
    let whole = call[0].expression(eval)?;
    let clues = whole.clues();
    let names: FxHashSet<&Name> = clues.iter().filter_map(|clue| clue.name.as_ref()).collect();
    let mut unwanted = Vec::new();
    for argument in &call.arguments[1..] {
        gather(eval, argument, &mut unwanted)?;
    }
    let (by_name, by_factor): (Vec<_>, Vec<_>) =
        unwanted.iter().partition(|(clue, _)| clue.name.as_ref().is_some_and(|name| names.contains(name)));
    let gone: FxHashSet<&Option<Name>> = by_name.iter().map(|(clue, _)| &clue.name).collect();
    let factors = by_factor.iter().flat_map(|(clue, _)| clue.expr.factors());
    let mut is_found: FxHashMap<Expr, bool> = factors.map(|factor| (key(factor), false)).collect();
    let mut kept = Vec::new();
    for clue in &clues {
        eval.budget.spend(clue.expr.size() as usize).at(call.span)?;
        let mut left = Vec::new();
        for factor in clue.expr.factors() {
            match is_found.get_mut(&key(factor)) {
                Some(found) => *found = true,
                None => left.push(factor.clone()),
            }
        }
        if !left.is_empty() && !gone.contains(&clue.name) {
            kept.push(Clue { expr: Expr::product(left), ..clue.clone() }.to_factor());
        }
    }
    let is_missing = |factor| !is_found[&key(factor)];
    if let Some((clue, span)) = by_factor.iter().find(|(clue, _)| clue.expr.factors().iter().any(is_missing))
    {
        return Err(ErrorKind::NoSuchClue(clue.name.clone()).at(*span));
    }
    let mut notes = whole.notes();
    notes.unwritten.append(&mut whole.expr().variables());
    Ok(Expression::group(kept).noted(notes, Style::Written).into())
}

/// Adds the clues that an argument, or each item of a list, stands for.
fn gather(eval: &Evaluator, argument: &Argument, clues: &mut Vec<(Clue, Span)>) -> Result<()> {
    match &argument.value {
        Value::List(list) => {
            argument.members(list.items()).try_for_each(|member| gather(eval, &member, clues))
        }
        _ => {
            let found = argument.expression(eval)?.clues_as_factor();
            clues.extend(found.into_iter().map(|clue| (clue, argument.span())));
            Ok(())
        }
    }
}
