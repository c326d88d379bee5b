//! Tells whether one session's log holds all of another's.

use super::Entry;
use super::definitions::computed;
use crate::budget::{Budget, Stop};
use crate::lang::Effect;

/// Tells whether the log starts with these very statements, results included.
pub fn starts_with(log: &[Entry], entries: &[Entry], budget: &Budget) -> Result<bool, Stop> {
    starts_with_loaded(log, entries, 0, budget)
}

/// Tells whether the log starts with these statements, or took them all in with a `:load`.
pub fn continues(log: &[Entry], entries: &[Entry], budget: &Budget) -> Result<bool, Stop> {
    let Some(first) = entries.first() else { return Ok(true) };
    for (start, entry) in log.iter().enumerate() {
        let Some(loads) = entry.inherited.checked_sub(first.inherited) else { continue };
        let starts_session = start == 0 || log[start - 1].inherited < loads;
        if starts_session && starts_with_loaded(&log[start..], entries, loads, budget)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Tells whether the log starts with these statements, as so many `:load`s leave them.
fn starts_with_loaded(log: &[Entry], entries: &[Entry], loads: u32, budget: &Budget) -> Result<bool, Stop> {
    let names = |entry: &Entry| match &entry.effect {
        Some(Effect::Change(change)) => {
            let new = change.names.iter().filter_map(|(_, new)| new.as_ref());
            let sources: Vec<_> = new.map(|new| (new.name.clone(), new.source.clone())).collect();
            Some((sources, change.declaration.clone()))
        }
        _ => None,
    };
    if entries.len() > log.len() {
        return Ok(false);
    }
    for (ours, theirs) in log.iter().zip(entries) {
        budget.spend(ours.input.len())?;
        // A load drops the effects that running the statement again would give.
        let is_effect_dropped = loads > 0 && ours.effect.is_none();
        let is_same = ours.input == theirs.input
            && ours.role == theirs.role
            && ours.inherited == theirs.inherited.saturating_add(loads)
            && (is_effect_dropped || names(ours) == names(theirs))
            && computed(ours.effect.as_ref()) == computed(theirs.effect.as_ref())
            && ours.has_results_of(theirs, budget)?;
        if !is_same {
            return Ok(false);
        }
    }
    Ok(true)
}
