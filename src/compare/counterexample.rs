//! The first case in which two expressions differ.

use std::sync::Arc;

use num_bigint::BigInt;

use crate::algebra::{Domain, Expr, Poly, Result, ValueSet, Var};
use crate::budget::Budget;
use crate::count::{self, Numbered, RoleOfK};

#[derive(Debug, PartialEq)]
pub struct Counterexample {
    pub k: BigInt,
    /// A value for each variable, in their order.
    pub at: Vec<(Var, i64)>,
    /// The numbers that were given to values known only by name.
    pub symbols: Vec<(Arc<str>, i64)>,
    pub values: [Poly; 2],
}

/// Returns the case with the least k, and then the first values for `vars`. The sides must differ.
///
/// An open k starts at `least_k` or at the largest value named, as it does in every sum.
pub fn counterexample(
    [a, b]: [&Expr; 2],
    vars: &[Var],
    domain: &Domain,
    role: RoleOfK,
    least_k: i64,
    budget: &Budget,
) -> Result<Counterexample> {
    if role == RoleOfK::Number || *domain == Domain::Symbolic {
        return first_case([a, b], vars, domain, least_k, budget);
    }
    let sides = [&count::with_stand_in(a, budget)?, &count::with_stand_in(b, budget)?];
    let case = first_case(sides, vars, domain, least_k, budget)?;
    // Variables take the declared values, so k is no less than the number of those.
    let mut k = if vars.is_empty() { BigInt::from(least_k.max(1)) } else { case.k.clone() };
    loop {
        budget.check()?;
        let [left, right] = &case.values;
        let values = [count::at_stand_in(left, &k, budget)?, count::at_stand_in(right, &k, budget)?];
        if values[0] != values[1] {
            return Ok(Counterexample { k, values, ..case });
        }
        k += 1;
    }
}

/// Returns the first case, with the number of values for k.
fn first_case(
    [a, b]: [&Expr; 2],
    vars: &[Var],
    domain: &Domain,
    least_k: i64,
    budget: &Budget,
) -> Result<Counterexample> {
    let mut sides = [a.clone(), b.clone()];
    let mut domain = domain.clone();
    let mut symbols = Vec::new();
    if domain == Domain::Symbolic {
        let Numbered { sides: numbered, numbers, largest } = Numbered::of(a, b, budget)?;
        let mut k = BigInt::from(largest.max(least_k).max(1));
        while count::equal_at_k(&numbered[0], &numbered[1], &Domain::UpTo(k.clone()), budget)? {
            budget.check()?;
            k += 1;
        }
        sides = numbered;
        domain = Domain::UpTo(k);
        symbols = numbers.into_iter().collect();
    }
    let mut at = Vec::new();
    let mut fixed = Vec::new();
    let given = |fixed: &[Expr], side: &Expr| Expr::product(fixed.iter().chain(side.factors()).cloned());
    for var in vars {
        let differs_up_to = |high: i64| {
            let fixed = [
                &fixed[..],
                &[Expr::within(var.clone(), ValueSet::range(i64::MIN, high).intersect(&domain.nameable()))],
            ]
            .concat();
            Ok(!count::equal_at_k(&given(&fixed, &sides[0]), &given(&fixed, &sides[1]), &domain, budget)?)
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
    Ok(Counterexample { k: domain.size().unwrap_or_default(), at, symbols, values })
}

/// Returns the least of the values that is high enough, which the last one is.
fn least(values: &ValueSet, is_enough: impl Fn(i64) -> Result<bool>) -> Result<i64> {
    let ends = values.ranges().first().zip(values.ranges().last());
    let (mut low, mut high) = ends.map_or((1, 1), |(first, last)| (first.0, last.1));
    // It is most often the first.
    let mut tried = low;
    while low < high {
        if is_enough(tried)? {
            high = tried;
        } else {
            low = tried + 1;
        }
        tried = low.saturating_add_unsigned(low.abs_diff(high) / 2);
    }
    Ok(low)
}
