//! Recognises a part whose variables all differ, and sorts its other factors.

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use crate::algebra::{Result, ValueSet, unless_too_large};
use crate::budget::Budget;
use crate::constraint::{Atom, Factor, Model, VarId};

pub fn suits(part: &Model, budget: &Budget) -> Result<bool> {
    Ok(Conditions::of(part, budget)?.is_some())
}

/// What a part says besides that its variables differ.
pub struct Conditions<'a> {
    /// For each variable, the factors that speak of it alone.
    pub alone: Vec<Vec<&'a Factor>>,
    /// The factors of each pair of variables, whose lower number comes first. They ask only which comes first,
    /// and whether the two are neighbours.
    pub pairs: FxHashMap<[VarId; 2], Vec<&'a Factor>>,
}

impl<'a> Conditions<'a> {
    /// Sorts the part's factors. Gives `None` unless one group holds every variable, all are summed, and the
    /// other factors are of these two kinds.
    pub fn of(part: &'a Model, budget: &Budget) -> Result<Option<Self>> {
        let is_whole = |factor: &Factor| factor.as_distinct().is_some_and(|all| all.len() == part.vars.len());
        if !part.is_numeric() || !part.factors.iter().any(is_whole) {
            return Ok(None);
        }
        let mut conditions = Self { alone: vec![Vec::new(); part.vars.len()], pairs: FxHashMap::default() };
        let step = step(&part.domain.nameable());
        for factor in part.factors.iter().filter(|factor| !is_whole(factor)) {
            budget.spend(factor.size())?;
            match factor.scope()[..] {
                [var] => conditions.alone[var].push(factor),
                [a, b] if goes_by_order(factor, step) => {
                    conditions.pairs.entry([a, b]).or_default().push(factor)
                }
                _ => return Ok(None),
            }
        }
        Ok(Some(conditions))
    }
}

/// How far apart neighbouring values are, or 0 if that varies.
fn step(values: &ValueSet) -> u64 {
    let gap = |pair: &[(i64, i64)]| pair[0].0.abs_diff(pair[1].0);
    match values.ranges() {
        [] | [_] => 1,
        all if all.iter().all(|(low, high)| low == high)
            && all.windows(2).all(|pair| gap(pair) == gap(all)) =>
        {
            gap(all)
        }
        _ => 0,
    }
}

fn goes_by_order(factor: &Factor, step: u64) -> bool {
    let mut suits = true;
    factor.for_each_atom(&mut |atom| match atom {
        Atom::Within(..) | Atom::Compare(..) => suits = false,
        Atom::Offset(_, _, by) => suits &= by.unsigned_abs() <= step,
        Atom::Same(..) | Atom::Distinct(_) | Atom::Before(..) => {}
    });
    suits
}

/// The product of the factors, given each atom's truth. `None` unless it is a small whole number.
pub fn weight(factors: &[&Factor], test: impl Fn(&Atom) -> bool, budget: &Budget) -> Result<Option<i32>> {
    let mut product = Some(1i32);
    for factor in factors {
        budget.spend(factor.size())?;
        let value = unless_too_large(factor.value(&test, budget))?.and_then(|value| value.as_int()?.to_i32());
        product = product.zip(value).and_then(|(product, value)| product.checked_mul(value));
    }
    Ok(product)
}
