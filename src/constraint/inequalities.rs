//! Shows that linear comparisons cannot all hold, by Fourier–Motzkin elimination.
//!
//! Propagation finds that too, but round a circle such as `a < b < a` it takes one turn for each value.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use super::bits::Bits;
use super::domains::Domains;
use super::factor::{Atom, Factor};
use super::ids::VarId;
use super::network::Network;
use super::propagator::{ConstraintStatus, Propagator};
use super::total::{Addend, Total};
use crate::algebra::{Comparison, Result};
use crate::budget::Budget;

/// With more values than this, a run of as many revisions may be taking them away one by one.
const LONG_RUN: usize = 64;

/// A linear total, which is to be at most 0.
type Inequality = Total<()>;

impl<B: Bits> Propagator<B> {
    /// Looks for a contradiction among the comparisons, whenever the `revisions` of one run have doubled.
    #[inline]
    pub(super) fn goes_in_circles(
        &self,
        network: &Network<B>,
        revisions: usize,
        budget: &Budget,
    ) -> Result<bool> {
        let is_long =
            self.domains.scale.len() > LONG_RUN && revisions >= LONG_RUN + network.constraints.len();
        if !is_long || !revisions.is_power_of_two() {
            return Ok(false);
        }
        budget.spend(4 * revisions)?;
        let live = network
            .constraints
            .iter()
            .zip(&self.status)
            .filter(|(_, status)| **status == ConstraintStatus::Live);
        Ok(refutes(live.map(|(constraint, _)| &constraint.factor), &self.domains, 4 * revisions))
    }
}

/// Returns true if it finds within about `steps` that the factors have no solution in these domains.
fn refutes<'a, B: Bits>(
    factors: impl Iterator<Item = &'a Factor<B>>,
    domains: &Domains<B>,
    mut steps: usize,
) -> bool {
    let mut waiting = Vec::new();
    for factor in factors {
        push_inequalities(factor, true, domains, &mut waiting);
    }
    // For each first variable and each list of coefficients, this holds the largest constant.
    let mut rows = BTreeMap::<VarId, BTreeMap<Vec<(VarId, BigInt)>, BigInt>>::new();
    loop {
        for Total { constant, terms } in waiting.drain(..) {
            let divisor = terms.iter().fold(BigInt::ZERO, |divisor, (c, _)| divisor.gcd(c));
            if divisor.is_zero() {
                if constant.is_positive() {
                    return true;
                }
                continue;
            }
            let row =
                Vec::from_iter(terms.iter().filter_map(|(c, term)| Some((term.as_value()?, c / &divisor))));
            let constant = Integer::div_ceil(&constant, &divisor);
            let known = rows.entry(row[0].0).or_default().entry(row).or_insert_with(|| constant.clone());
            *known = constant.max(std::mem::take(known));
        }
        let Some((var, own)) = rows.pop_first() else { return false };
        let number = |value: usize| BigInt::from(domains.scale.numbers[value]);
        let mut upper = vec![value(var).plus(-number(domains.of[var].highest()))];
        let mut lower = vec![value(var).negated().plus(number(domains.of[var].lowest()))];
        for (row, constant) in own {
            let side = if row[0].1.is_positive() { &mut upper } else { &mut lower };
            side.push(Total {
                constant,
                terms: row.into_iter().map(|(var, c)| (c, Addend::Value(var))).collect(),
            });
        }
        for (above, below) in upper.iter().flat_map(|above| lower.iter().map(move |below| (above, below))) {
            let size = above.terms.len() + below.terms.len() + above.terms[0].0.bits() as usize / 16;
            let Some(left) = steps.checked_sub(size) else { return false };
            steps = left;
            waiting.push(Total::sum([
                above.clone().times(&-&below.terms[0].0),
                below.clone().times(&above.terms[0].0),
            ]));
        }
    }
}

fn value(var: VarId) -> Inequality {
    Total::of(Addend::Value(var))
}

/// Appends what must hold for the factor to have the wanted truth.
fn push_inequalities<B: Bits>(
    factor: &Factor<B>,
    wanted: bool,
    domains: &Domains<B>,
    all: &mut Vec<Inequality>,
) {
    let difference = |a: &VarId, b: &VarId| Total::sum([value(*a), value(*b).negated()]);
    let (how, total) = match factor {
        Factor::Atom(Atom::Same(a, b)) => (Comparison::Equal, difference(a, b)),
        Factor::Atom(Atom::Before(a, b)) => (Comparison::Less, difference(a, b)),
        Factor::Atom(Atom::Offset(a, b, by)) => (Comparison::Equal, difference(a, b).plus(*by)),
        Factor::Atom(Atom::Compare(how, total)) if total.is_linear() => {
            (*how, total.map(&|var| var, &|_| ()))
        }
        Factor::Not(inner) => return push_inequalities(inner, !wanted, domains, all),
        Factor::All(parts) | Factor::Any(parts) => {
            let needs_all = wanted == matches!(factor, Factor::All(_));
            let open = Vec::from_iter(parts.iter().filter(|part| domains.truth(part) != Some(!wanted)));
            if needs_all || open.len() == 1 {
                for part in open {
                    push_inequalities(part, wanted, domains, all);
                }
            }
            return;
        }
        _ => return,
    };
    match if wanted { how } else { how.opposite() } {
        Comparison::Equal => all.extend([total.clone().negated(), total]),
        Comparison::Unequal => {}
        Comparison::Less => all.push(total.plus(1)),
        Comparison::AtMost => all.push(total),
        Comparison::Greater => all.push(total.negated().plus(1)),
        Comparison::AtLeast => all.push(total.negated()),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::algebra::testing::{Coverage, for_cases};
    use crate::constraint::ValueList;

    #[test]
    fn it_refutes_only_what_has_no_solution() {
        let terms = prop::collection::vec((-2..=2i32, 0..3usize), 2..4);
        let how = prop::sample::select(&Comparison::ALL[..]);
        let factor = (0..6, how, terms, -3..4i64).prop_map(|(kind, how, terms, constant)| {
            let [a, b] = [0, 1].map(|at| terms[at].1);
            let terms = terms.iter().map(|&(c, var)| Total::of(Addend::Value(var)).times(&c.into()));
            let compared = Factor::compare(how, Total::sum(terms).plus(constant));
            match kind {
                0 => Factor::before(a, b).negated(),
                1 => Factor::offset(a, b, constant),
                2 => Factor::any([compared, Factor::before(a, b)]),
                3 => Factor::all([compared, Factor::same(a, b)]).negated(),
                _ => compared,
            }
        });
        let verdicts = Coverage::default();
        for_cases(300, prop::collection::vec(factor, 1..5), |factors: Vec<Factor>| {
            let budget = Budget::unlimited();
            let is_solution = |n: i64| {
                let test = |atom: &Atom| atom.holds_where(|var| n >> (2 * var) & 3);
                factors.iter().all(|factor| factor.holds(&test, &budget).unwrap())
            };
            let domains = Domains { of: vec![15u64; 3], scale: ValueList::new(vec![0, 1, 2, 3]) };
            let compiled = Vec::from_iter(factors.iter().map(|factor| factor.map(&|var| var, &|_| 0)));
            if refutes(compiled.iter(), &domains, 10_000) {
                assert!(!(0..64).any(is_solution));
                verdicts.record("refuted");
            }
        });
        verdicts.assert_at_least(50, &["refuted"]);
    }
}
