//! Factors written out as tables, for the methods that try each value in turn.

use num_bigint::BigInt;
use smallvec::smallvec;

use crate::algebra::Result;
use crate::budget::Budget;
use crate::constraint::{Factor, VarId};

/// The most entries of a table.
const LARGEST_TABLE: f64 = 1e5;
/// What the work is expected to cost, in nanoseconds.
const COST_OF_A_TABLE: f64 = 1500.0;
const COST_OF_AN_ATOM: f64 = 60.0;

/// The same product with each `Distinct` as its pairs, which have far smaller tables.
pub fn pair_by_pair(factors: &[Factor]) -> impl Iterator<Item = Factor> {
    factors.iter().flat_map(|factor| {
        let group = factor.as_distinct().unwrap_or_default();
        let pairs = (0..group.len()).flat_map(move |i| (0..i).map(move |j| smallvec![group[j], group[i]]));
        pairs.map(Factor::distinct).chain(group.is_empty().then(|| factor.clone()))
    })
}

/// The nanoseconds that a factor's table takes. Infinite where it is too large.
pub fn cost(factor: &Factor, k: usize) -> f64 {
    let entries = (k as f64).powi(factor.scope().len() as i32);
    if entries > LARGEST_TABLE {
        f64::INFINITY
    } else {
        COST_OF_A_TABLE + COST_OF_AN_ATOM * factor.size() as f64 * entries
    }
}

/// The factor at each choice of `values` for `vars`, of which the first changes fastest. The others are `pinned`.
pub fn entries(
    factor: &Factor,
    vars: &[VarId],
    values: &[i64],
    pinned: impl Fn(VarId) -> i64,
    budget: &Budget,
) -> Result<Vec<BigInt>> {
    let k = values.len();
    let entry = |index: usize| {
        budget.spend(factor.size())?;
        let value = |var: VarId| match vars.iter().position(|&other| other == var) {
            Some(place) => values[index / k.pow(place as u32) % k],
            None => pinned(var),
        };
        factor.value(&|atom| atom.holds_where(value), budget)?.number("a table")
    };
    (0..k.pow(vars.len() as u32)).map(entry).collect()
}
