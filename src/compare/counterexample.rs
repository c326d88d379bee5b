//! The first case in which two expressions differ.

use std::sync::Arc;

use num_bigint::BigInt;

use crate::algebra::{Domain, Expr, Poly, Result, ValueSet, Var};
use crate::budget::Budget;
use crate::count::{self, Numbered};

#[derive(Debug, PartialEq)]
pub struct Counterexample {
    pub k: BigInt,
    /// A value for each variable, in their order.
    pub at: Vec<(Var, i64)>,
    /// The numbers that were given to values known only by name.
    pub symbols: Vec<(Arc<str>, i64)>,
    pub values: [Poly; 2],
}

/// The case with the least k, and then the first values for `vars`, or `None` where the two are equal.
///
/// An open k starts at `least_k` or at the largest value named, as it does in every sum.
pub fn counterexample(
    [a, b]: [&Expr; 2],
    vars: &[Var],
    domain: &Domain,
    least_k: i64,
    budget: &Budget,
) -> Result<Option<Counterexample>> {
    if count::equal(a, b, domain, budget)? {
        return Ok(None);
    }
    let (mut sides, mut domain, mut symbols) = ([a.clone(), b.clone()], domain.clone(), Vec::new());
    if domain == Domain::Symbolic {
        let Numbered { sides: numbered, numbers, largest } = Numbered::of(a, b, budget)?;
        let mut k = BigInt::from(largest.max(least_k).max(1));
        while count::equal(&numbered[0], &numbered[1], &Domain::UpTo(k.clone()), budget)? {
            budget.check()?;
            k += 1;
        }
        (sides, domain, symbols) = (numbered, Domain::UpTo(k), numbers.into_iter().collect());
    }
    let (mut at, mut fixed) = (Vec::new(), Vec::new());
    let given = |fixed: &[Expr], side: &Expr| Expr::product(fixed.iter().chain(side.factors()).cloned());
    for var in vars {
        let differs_up_to = |high: i64| {
            let fixed = [
                &fixed[..],
                &[Expr::within(var.clone(), ValueSet::range(i64::MIN, high).intersect(&domain.nameable()))],
            ]
            .concat();
            Ok(!count::equal(&given(&fixed, &sides[0]), &given(&fixed, &sides[1]), &domain, budget)?)
        };
        let value = least(&domain.nameable(), differs_up_to)?;
        fixed.push(Expr::within(var.clone(), ValueSet::of([value])));
        at.push((var.clone(), value));
    }
    let value = |side: &Expr| -> Result<Poly> {
        let sum = count::sum(&given(&fixed, side), vars, &domain, budget)?.as_poly().unwrap_or_default();
        domain.fix_k(sum, budget)
    };
    let values = [value(&sides[0])?, value(&sides[1])?];
    Ok(Some(Counterexample { k: domain.size().unwrap_or_default(), at, symbols, values }))
}

/// The least of the values that is high enough, which the last one is.
fn least(values: &ValueSet, is_enough: impl Fn(i64) -> Result<bool>) -> Result<i64> {
    let ends = values.ranges().first().zip(values.ranges().last());
    let (mut low, mut high) = ends.map_or((1, 1), |(first, last)| (first.0, last.1));
    // It is most often the first.
    let mut tried = low;
    while low < high {
        (low, high) = if is_enough(tried)? { (low, tried) } else { (tried + 1, high) };
        tried = low.saturating_add_unsigned(low.abs_diff(high) / 2);
    }
    Ok(low)
}
