//! Counts the points that meet some comparisons of a few variables, at a large k.
//!
//! Each equation that can be solved for a variable is put into the others. Of the variables that are left, one in which
//! all is linear has an interval of values, so only the rest are tried value by value.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::plan::{Context, Plan};
use crate::algebra::{Comparison, Ekd, Expansion, Poly, Result, Term, ValueSet};
use crate::budget::Budget;
use crate::constraint::{Addend, Atom, Factor, Model, Total, VarId};

const MOST_VARIABLES: usize = 12;
/// Solving stops before the comparisons have more terms than this.
const MOST_TERMS: usize = 1000;
/// What the work is expected to cost, in nanoseconds. Small sums are left to methods that write shorter results.
const COST_TO_START: f64 = 2e6;
const COST_OF_A_TERM: f64 = 40.0;
const COST_OF_AN_UNSUMMED_POINT: f64 = 2000.0;

struct System {
    /// Each total compares so with 0.
    comparisons: Vec<(Comparison, Total<Factor>)>,
    /// These are the values of each variable. One that was solved for has just 0, and so has a spare one at the end.
    values: Vec<ValueSet>,
}

pub fn plan<'a>(part: &'a Model<'a>, _: Context, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    let Some(mut system) = System::of(part) else { return Ok(None) };
    while system.size() < MOST_TERMS && system.solve_for_one_of(part.summed).is_some() {
        budget.spend(system.size())?;
    }
    let spare = part.vars.len();
    let is_linear = |var: &VarId| system.comparisons.iter().all(|(_, total)| total.is_linear_in(*var));
    let last =
        (0..part.summed).filter(is_linear).max_by_key(|&var| system.values[var].len()).unwrap_or(spare);
    let points = |vars: &[VarId]| vars.iter().map(|&var| system.values[var].len() as f64).product::<f64>();
    let tried = Vec::from_iter((0..part.summed).filter(|&var| var != last));
    let unsummed = Vec::from_iter(part.summed..spare);
    let of_a_sum = COST_OF_A_TERM * system.size() as f64 * points(&tried);
    let cost = COST_TO_START + points(&unsummed) * (COST_OF_AN_UNSUMMED_POINT + of_a_sum);
    Ok(Some(Plan::new("substitution", cost, move || {
        let mut sum = Expansion::default();
        system.for_each_point(&unsummed, &mut vec![0; spare + 1], &mut |point| {
            let mut count = BigInt::ZERO;
            system.for_each_point(&tried, point, &mut |point| {
                budget.spend(system.size())?;
                count += system.choices_for(last, point);
                Ok(())
            })?;
            let pinned = |&var: &VarId| Ekd::new([part.vars[var].clone()], Some(ValueSet::of([point[var]])));
            sum.extend(Term::product(unsummed.iter().map(pinned)).map(|term| (term, Poly::int(count))));
            Ok(budget.tick()?)
        })?;
        Ok(sum)
    })))
}

impl System {
    /// Returns `None` unless each factor is a set for one variable, or compares numbers alone.
    fn of(part: &Model) -> Option<Self> {
        let all = part.domain.nameable();
        let suits = part.vars.len() <= MOST_VARIABLES && part.factors.iter().any(Factor::is_ordered);
        part.domain.size().filter(|k| suits && *k == all.len().into())?;
        let mut system = Self { comparisons: Vec::new(), values: vec![all; part.vars.len()] };
        system.values.push(ValueSet::of([0]));
        for factor in &part.factors {
            match factor {
                Factor::Atom(atom) => system.add(atom, true)?,
                Factor::Not(inner) if let Factor::Atom(atom) = &**inner => system.add(atom, false)?,
                _ => return None,
            }
        }
        Some(system)
    }

    fn add(&mut self, atom: &Atom, holds: bool) -> Option<()> {
        let value = |var: &VarId| Total::of(Addend::Value(*var));
        let difference = |a, b| Total::sum([value(a), value(b).negated()]);
        let (how, total) = match atom {
            Atom::Within(var, set) if set.symbols().is_empty() => {
                let values = &mut self.values[*var];
                *values = if holds { values.intersect(set) } else { values.subtract(set) };
                return Some(());
            }
            Atom::Distinct(vars) if holds => {
                let pairs =
                    vars.iter().enumerate().flat_map(|(at, a)| vars[..at].iter().map(move |b| (a, b)));
                self.comparisons.extend(pairs.map(|(a, b)| (Comparison::Unequal, difference(a, b))));
                return Some(());
            }
            Atom::Same(a, b) => (Comparison::Equal, difference(a, b)),
            Atom::Before(a, b) => (Comparison::Less, difference(a, b)),
            Atom::Offset(a, b, by) => (Comparison::Equal, difference(a, b).plus(*by)),
            Atom::Compare(how, total) if !total.any(|term| matches!(term, Addend::Truth(_))) => {
                (*how, (**total).clone())
            }
            _ => return None,
        };
        self.comparisons.push((if holds { how } else { how.opposite() }, total));
        Some(())
    }

    fn size(&self) -> usize {
        let terms = self.comparisons.iter().flat_map(|(_, total)| &total.terms);
        1 + terms.map(|(_, term)| term.size()).sum::<usize>()
    }

    /// Solves an equation for one of the first so many variables, whose values must be one range.
    fn solve_for_one_of(&mut self, summed: usize) -> Option<()> {
        let (at, var, low, high, solution) = (0..summed).find_map(|var| {
            let &[(low, high)] = self.values[var].ranges() else { return None };
            let mut equations =
                self.comparisons.iter().enumerate().filter(|(_, (how, _))| *how == Comparison::Equal);
            equations.find_map(|(at, (_, total))| Some((at, var, low, high, solved_for(var, total)?)))
        })?;
        self.comparisons.remove(at);
        for (_, total) in &mut self.comparisons {
            *total = total.substituted(var, &solution);
        }
        self.comparisons.push((Comparison::AtLeast, solution.clone().plus(-i128::from(low))));
        self.comparisons.push((Comparison::AtMost, solution.plus(-i128::from(high))));
        self.values[var] = ValueSet::of([0]);
        Some(())
    }

    fn for_each_point(
        &self,
        vars: &[VarId],
        point: &mut [i64],
        visit: &mut dyn FnMut(&mut [i64]) -> Result<()>,
    ) -> Result<()> {
        let Some((&var, rest)) = vars.split_first() else { return visit(point) };
        for value in self.values[var].ints() {
            point[var] = value;
            self.for_each_point(rest, point, visit)?;
        }
        Ok(())
    }

    /// Counts the values of a variable in which all is linear, where the others are as at the point.
    fn choices_for(&self, var: VarId, point: &[i64]) -> u128 {
        let (mut low, mut high) = (BigInt::from(i64::MIN), BigInt::from(i64::MAX));
        let mut vetoed = Vec::new();
        for (how, total) in &self.comparisons {
            let at =
                |own: i64| total.value(&|other| if other == var { own } else { point[other] }, &|_| false);
            let start = at(0);
            let slope = at(1) - &start;
            if slope.is_zero() {
                if how.holds(start.cmp(&BigInt::ZERO)) {
                    continue;
                }
                return 0;
            }
            let how = if slope.is_positive() { *how } else { how.mirrored() };
            let (root, remainder) = (-start).div_mod_floor(&slope);
            if remainder.is_zero() && !how.holds(Ordering::Equal) {
                vetoed.extend(root.to_i64());
            }
            if !how.holds(Ordering::Less) {
                low = low.max(&root + u8::from(!remainder.is_zero()));
            }
            if !how.holds(Ordering::Greater) {
                high = high.min(root);
            }
        }
        match (low.to_i64(), high.to_i64()) {
            (Some(low), Some(high)) if low <= high => {
                self.values[var].intersect(&ValueSet::range(low, high)).subtract(&ValueSet::of(vetoed)).len()
            }
            _ => 0,
        }
    }
}

/// Returns what the variable is where the total is 0, if it is added or taken away once and stands nowhere else.
fn solved_for(var: VarId, total: &Total<Factor>) -> Option<Total<Factor>> {
    let at =
        total.terms.iter().position(|(c, term)| term.as_value() == Some(var) && c.magnitude().is_one())?;
    let mut rest = total.clone();
    let (sign, _) = rest.terms.remove(at);
    (!rest.holds_value(var)).then(|| rest.times(&-sign))
}
