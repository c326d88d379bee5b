//! Shows that linear comparisons cannot all hold, by Fourier–Motzkin elimination.
//!
//! Propagation finds that too, but round a circle such as `a < b < a` it takes one turn for each value.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};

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
/// No more choices than this are taken apart, one within another.
const MOST_CHOICES: usize = 32;

/// A linear total, which is to be at most 0.
type Inequality = Total<()>;
/// The coefficient of each variable that has one.
type Row = Vec<(VarId, BigInt)>;

/// Some inequalities that all hold, and some choices, of each of which one case does.
#[derive(Default)]
struct System {
    inequalities: Vec<Inequality>,
    choices: Vec<Vec<System>>,
}

impl<B: Bits> Propagator<B> {
    /// Looks for a contradiction among the comparisons, whenever the `revisions` of one run have doubled.
    #[inline]
    pub(super) fn goes_in_circles(
        &self,
        network: &Network<B>,
        revisions: usize,
        budget: &Budget,
    ) -> Result<bool> {
        let is_due = revisions >= LONG_RUN + network.constraints.len() && revisions.is_power_of_two();
        Ok(is_due && self.refutes_comparisons(network, 4 * revisions, budget)?)
    }

    /// Returns true if there are many values, and it finds within about `steps` that the comparisons cannot all hold.
    pub fn refutes_comparisons(&self, network: &Network<B>, steps: usize, budget: &Budget) -> Result<bool> {
        if self.domains.scale.len() <= LONG_RUN || network.asymmetric.is_empty() {
            return Ok(false);
        }
        let mut system = System::default();
        for (constraint, status) in network.constraints.iter().zip(&self.status) {
            if *status == ConstraintStatus::Live {
                budget.spend(constraint.size)?;
                system.add(&constraint.factor, true, &self.domains);
            }
        }
        Elimination { domains: &self.domains, steps, budget }.refutes(&[&system], 0)
    }
}

fn value(var: VarId) -> Inequality {
    Total::of(Addend::Value(var))
}

impl System {
    /// Adds what must hold for the factor to have the wanted truth.
    fn add<B: Bits>(&mut self, factor: &Factor<B>, wanted: bool, domains: &Domains<B>) {
        let difference = |a: &VarId, b: &VarId| Total::sum([value(*a), value(*b).negated()]);
        let (how, total) = match factor {
            Factor::Atom(Atom::Same(a, b)) => (Comparison::Equal, difference(a, b)),
            Factor::Atom(Atom::Distinct(vars)) if let [a, b] = &vars[..] => {
                (Comparison::Unequal, difference(a, b))
            }
            Factor::Atom(Atom::Before(a, b)) => (Comparison::Less, difference(a, b)),
            Factor::Atom(Atom::Offset(a, b, by)) => (Comparison::Equal, difference(a, b).plus(*by)),
            Factor::Atom(Atom::Compare(how, total)) if total.is_linear() => {
                (*how, total.map(&|var| var, &|_| ()))
            }
            Factor::Not(inner) => return self.add(inner, !wanted, domains),
            Factor::All(parts) | Factor::Any(parts) => {
                let open = Vec::from_iter(parts.iter().filter(|part| domains.truth(part) != Some(!wanted)));
                if wanted == matches!(factor, Factor::All(_)) || open.len() == 1 {
                    for part in open {
                        self.add(part, wanted, domains);
                    }
                    return;
                }
                let mut cases = Vec::new();
                for part in open {
                    let mut case = Self::default();
                    case.add(part, wanted, domains);
                    cases.push(case);
                }
                return self.choices.push(cases);
            }
            _ => return,
        };
        let opposite = total.clone().negated();
        let case = |inequality| Self { inequalities: vec![inequality], choices: Vec::new() };
        match if wanted { how } else { how.opposite() } {
            Comparison::Equal => self.inequalities.extend([total, opposite]),
            Comparison::Unequal => self.choices.push(vec![case(total.plus(1)), case(opposite.plus(1))]),
            Comparison::Less => self.inequalities.push(total.plus(1)),
            Comparison::AtMost => self.inequalities.push(total),
            Comparison::Greater => self.inequalities.push(opposite.plus(1)),
            Comparison::AtLeast => self.inequalities.push(opposite),
        }
    }
}

/// An elimination gives up, and refutes nothing more, once its `steps` are spent.
struct Elimination<'a, B> {
    domains: &'a Domains<B>,
    steps: usize,
    budget: &'a Budget,
}

impl<B: Bits> Elimination<'_, B> {
    /// Tells whether the systems contradict one another. A case of each of their first few choices is among them.
    fn refutes(&mut self, systems: &[&System], chosen: usize) -> Result<bool> {
        if self.contradict(systems.iter().flat_map(|system| system.inequalities.clone()).collect())? {
            return Ok(true);
        }
        let next = systems.iter().flat_map(|system| &system.choices).nth(chosen);
        let Some(cases) = next.filter(|_| self.steps > 0 && chosen < MOST_CHOICES) else { return Ok(false) };
        for case in cases {
            if !self.refutes(&[systems, &[case]].concat(), chosen + 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn contradict(&mut self, mut waiting: Vec<Inequality>) -> Result<bool> {
        // For each first variable and each list of coefficients, this holds the largest constant.
        let mut rows = BTreeMap::<VarId, BTreeMap<Row, BigInt>>::new();
        loop {
            for inequality in waiting.drain(..) {
                let (row, constant) = self.tightened(inequality);
                if let Some(&(first, _)) = row.first() {
                    let known = rows.entry(first).or_default().entry(row).or_insert_with(|| constant.clone());
                    *known = constant.max(std::mem::take(known));
                } else if constant.is_positive() {
                    return Ok(true);
                }
            }
            let Some((var, own)) = rows.pop_first() else { return Ok(false) };
            let mut upper = vec![value(var).plus(-self.number(self.domains.of[var].highest()))];
            let mut lower = vec![value(var).negated().plus(self.number(self.domains.of[var].lowest()))];
            for (row, constant) in own {
                let side = if row[0].1.is_positive() { &mut upper } else { &mut lower };
                side.push(Total {
                    constant,
                    terms: row.into_iter().map(|(var, c)| (c, Addend::Value(var))).collect(),
                });
            }
            for (above, below) in upper.iter().flat_map(|above| lower.iter().map(move |below| (above, below)))
            {
                let size = above.terms.len() + below.terms.len() + above.terms[0].0.bits() as usize / 16;
                self.budget.spend(size)?;
                self.steps = self.steps.saturating_sub(size);
                if self.steps == 0 {
                    return Ok(false);
                }
                waiting.push(Total::sum([
                    above.clone().times(&-&below.terms[0].0),
                    below.clone().times(&above.terms[0].0),
                ]));
            }
        }
    }

    fn number(&self, value: usize) -> BigInt {
        self.domains.scale.numbers[value].into()
    }

    /// Puts in the fixed variables, divides by what the other coefficients have in common, and rounds the constant up.
    fn tightened(&self, Total { mut constant, terms }: Inequality) -> (Row, BigInt) {
        let mut row = Row::new();
        for (var, c) in terms.into_iter().filter_map(|(c, term)| Some((term.as_value()?, c))) {
            match self.domains.of[var].is_single() {
                true => constant += c * self.number(self.domains.of[var].lowest()),
                false => row.push((var, c)),
            }
        }
        let divisor = row.iter().fold(BigInt::ZERO, |divisor, (_, c)| divisor.gcd(c)).max(BigInt::one());
        for (_, c) in &mut row {
            *c /= &divisor;
        }
        (row, Integer::div_ceil(&constant, &divisor))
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
            let domains = Domains { of: vec![15u64, 15, 4], scale: ValueList::new(vec![0, 1, 2, 3]) };
            let mut system = System::default();
            for factor in &factors {
                system.add(&factor.map(&|var| var, &|_| 0), true, &domains);
            }
            if (Elimination { domains: &domains, steps: 10_000, budget: &budget })
                .refutes(&[&system], 0)
                .unwrap()
            {
                assert!(!(32..48).any(is_solution));
                verdicts.record("refuted");
            }
        });
        verdicts.assert_at_least(50, &["refuted"]);
    }
}
