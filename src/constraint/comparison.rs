//! Writes a comparison as the plainest factor that says the same, since more methods suit those.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::factor::{Atom, Factor};
use super::ids::VarId;
use super::total::{Addend, Total};
use crate::algebra::{Comparison, Domain, Result, ValueSet};
use crate::budget::Budget;

/// Returns the factor that holds where the total compares so with 0.
pub fn compared(how: Comparison, total: Total<Factor>, domain: &Domain, budget: &Budget) -> Result<Factor> {
    let factor = match how {
        Comparison::Equal => zero(total, domain),
        Comparison::Unequal => zero(total, domain).negated(),
        Comparison::Less => at_most_zero(total.plus(1), domain),
        Comparison::AtMost => at_most_zero(total, domain),
        Comparison::Greater => at_most_zero(total, domain).negated(),
        Comparison::AtLeast => at_most_zero(total.plus(1), domain).negated(),
    };
    let Factor::Atom(atom @ Atom::Compare(..)) = &factor else { return Ok(factor) };
    let [var] = factor.scope()[..] else { return Ok(factor) };
    let size = factor.size();
    let mut values = Vec::new();
    for value in domain.listed(Comparison::NAME)? {
        budget.spend(size)?;
        if atom.holds_where(|_| value) {
            values.push(value);
        }
    }
    Ok(within(var, ValueSet::of(values), domain))
}

fn zero(total: Total<Factor>, domain: &Domain) -> Factor {
    let (total, is_exact) = reduced(total);
    let constant = total.constant.to_i64();
    match (&total.terms[..], as_difference(&total), constant) {
        _ if !is_exact => Factor::Truth(false),
        (_, Some((a, b)), Some(by)) => Factor::offset(a, b, by),
        ([(sign, Addend::Value(a))], ..) => {
            within(*a, ValueSet::of((-sign * &total.constant).to_i64()), domain)
        }
        ([(sign, Addend::Abs(inner))], ..) if inner.is_linear() => {
            let size = -sign * &total.constant;
            let cases = [-&size, size.clone()].map(|shift| zero(inner.clone().plus(shift), domain));
            if size.is_negative() { Factor::Truth(false) } else { Factor::any(cases) }
        }
        // Two remainders are equal where the difference leaves none.
        ([(c, Addend::Mod(a, m)), (d, Addend::Mod(b, n))], _, Some(0)) if m == n && (c + d).is_zero() => {
            let difference = Total::sum([a.clone(), b.clone().negated()]);
            Factor::compare(Comparison::Equal, Total::of(Addend::Mod(difference, m.clone())).worked_out())
        }
        _ => Factor::compare(Comparison::Equal, total),
    }
}

fn at_most_zero(total: Total<Factor>, domain: &Domain) -> Factor {
    let (total, _) = reduced(total);
    let up_to = |var, high: BigInt| match high.min(i64::MAX.into()).to_i64() {
        Some(high) => within(var, ValueSet::range(i64::MIN, high), domain),
        None => Factor::Truth(false),
    };
    match (&total.terms[..], as_difference(&total), total.constant.to_i64()) {
        (_, Some((a, b)), Some(1)) => Factor::before(a, b),
        (_, Some((a, b)), Some(0)) => Factor::before(b, a).negated(),
        ([(sign, Addend::Value(a))], ..) if sign.is_positive() => up_to(*a, -&total.constant),
        ([(_, Addend::Value(a))], ..) => up_to(*a, &total.constant - 1).negated(),
        _ => Factor::compare(Comparison::AtMost, total),
    }
}

/// Divides by what the coefficients have in common, and rounds the constant up. Says whether that was exact.
fn reduced(mut total: Total<Factor>) -> (Total<Factor>, bool) {
    let divisor =
        total.terms.iter().fold(BigInt::zero(), |divisor, (c, _)| divisor.gcd(c)).max(BigInt::one());
    let is_exact = total.constant.is_multiple_of(&divisor);
    total.constant = Integer::div_ceil(&total.constant, &divisor);
    for (coefficient, _) in &mut total.terms {
        *coefficient /= &divisor;
    }
    (total, is_exact)
}

/// Returns the two variables, if the terms are `a - b`.
fn as_difference(total: &Total<Factor>) -> Option<(VarId, VarId)> {
    let [(c, Addend::Value(a)), (d, Addend::Value(b))] = &total.terms[..] else { return None };
    (c + d).is_zero().then(|| if c.is_positive() { (*a, *b) } else { (*b, *a) })
}

fn within(var: VarId, set: ValueSet, domain: &Domain) -> Factor {
    Factor::within(var, set.intersect(&domain.nameable()))
}
