//! Writes a comparison as the plainest formula that says the same, since more methods suit those.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::formula::{Atom, Formula};
use super::ids::VarId;
use super::total::{Term, Total};
use crate::algebra::{Comparison, Domain, Result, ValueSet};
use crate::budget::Budget;

/// The formula that holds where the total compares so with 0.
pub fn compared(how: Comparison, total: Total<Formula>, domain: &Domain, budget: &Budget) -> Result<Formula> {
    let formula = match how {
        Comparison::Equal => zero(total, domain),
        Comparison::Unequal => zero(total, domain).negated(),
        Comparison::Less => at_most_zero(total.plus(1), domain),
        Comparison::AtMost => at_most_zero(total, domain),
        Comparison::Greater => at_most_zero(total, domain).negated(),
        Comparison::AtLeast => at_most_zero(total.plus(1), domain).negated(),
    };
    let Formula::Atom(atom @ Atom::Compare(..)) = &formula else { return Ok(formula) };
    let [var] = formula.scope()[..] else { return Ok(formula) };
    let mut values = domain.listed(Comparison::NAME)?;
    let (size, mut going) = (formula.size(), Ok(()));
    values.retain(|&value| {
        going = going.clone().and_then(|()| budget.spend(size));
        going.is_ok() && atom.holds_where(|_| value)
    });
    going?;
    Ok(within(var, ValueSet::of(values), domain))
}

fn zero(total: Total<Formula>, domain: &Domain) -> Formula {
    let (total, is_exact) = reduced(total);
    let constant = total.constant.to_i64();
    match (&total.terms[..], as_difference(&total), constant) {
        _ if !is_exact => Formula::Truth(false),
        (_, Some((a, b)), Some(by)) => Formula::offset(a, b, by),
        ([(sign, Term::Value(a))], ..) if let Some(value) = (-sign * &total.constant).to_i64() => {
            within(*a, ValueSet::of([value]), domain)
        }
        ([(sign, Term::Abs(inner))], ..) if inner.is_linear() => {
            let size = -sign * &total.constant;
            let cases = [-&size, size.clone()].map(|shift| zero(inner.clone().plus(shift), domain));
            if size.is_negative() { Formula::Truth(false) } else { Formula::any(cases) }
        }
        _ => Formula::compare(Comparison::Equal, total),
    }
}

fn at_most_zero(total: Total<Formula>, domain: &Domain) -> Formula {
    let (total, _) = reduced(total);
    let up_to = |var, high| within(var, ValueSet::range(i64::MIN, high), domain);
    match (&total.terms[..], as_difference(&total), total.constant.to_i64().filter(|&n| n != i64::MIN)) {
        (_, Some((a, b)), Some(1)) => Formula::before(a, b),
        (_, Some((a, b)), Some(0)) => Formula::before(b, a).negated(),
        ([(sign, Term::Value(a))], _, Some(n)) if sign.is_positive() => up_to(*a, -n),
        ([(_, Term::Value(a))], _, Some(n)) => up_to(*a, n - 1).negated(),
        _ => Formula::compare(Comparison::AtMost, total),
    }
}

/// Divides by what the coefficients have in common, and rounds the constant up. Says whether that was exact.
fn reduced(mut total: Total<Formula>) -> (Total<Formula>, bool) {
    let divisor =
        total.terms.iter().fold(BigInt::zero(), |divisor, (c, _)| divisor.gcd(c)).max(BigInt::one());
    let is_exact = total.constant.is_multiple_of(&divisor);
    total.constant = Integer::div_ceil(&total.constant, &divisor);
    total.terms.iter_mut().for_each(|(coefficient, _)| *coefficient /= &divisor);
    (total, is_exact)
}

/// The two variables, if the terms are `a - b`.
fn as_difference(total: &Total<Formula>) -> Option<(VarId, VarId)> {
    let [(c, Term::Value(a)), (d, Term::Value(b))] = &total.terms[..] else { return None };
    (c + d).is_zero().then(|| if c.is_positive() { (*a, *b) } else { (*b, *a) })
}

fn within(var: VarId, set: ValueSet, domain: &Domain) -> Formula {
    Formula::within(var, set.intersect(&domain.nameable()))
}
