//! Sums a part with linear comparisons at a few small k, and finds the sum at a large k from those.
//!
//! The comparisons and the ends of the sets are walls that cut the box of all values into cells, on each of which the
//! product is constant. Past the last k at which walls meet in a corner, the cells only grow. The points in each are
//! then a polynomial in k, of no higher degree than there are variables, for each remainder of k by a period (Ehrhart).
//! By Cramer's rule, the minors of the walls' coefficients bound both that k and the period.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};
use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::{Context, Plan};
use crate::algebra::{Domain, Expansion, Poly, Result, ValueSet, binomial};
use crate::budget::Budget;
use crate::constraint::{Addend, Atom, Factor, Model, Total, VarId};

/// The most linear forms that one side of a comparison may take, through `Abs` and conditions.
const MOST_FORMS: usize = 64;
const MOST_MINORS: usize = 20_000;
/// The small sums must have at most this share of the values.
const SHARE: f64 = 0.25;

type Linear = Total<Factor>;
/// The coefficient of each variable that has one.
type Row = Vec<(VarId, i64)>;

pub fn plan<'a>(part: &'a Model<'a>, context: Context, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    let values = part.domain.nameable();
    let (Some(k), &[(low, high)]) = (part.domain.size(), values.ranges()) else { return Ok(None) };
    let n = part.vars.len();
    let size = k.to_f64().unwrap_or(f64::INFINITY);
    if !part.is_closed() || n as f64 > SHARE * size || !part.factors.iter().any(Factor::is_ordered) {
        return Ok(None);
    }
    // Past the largest number that a set can name, its end is a wall like any other.
    let top = (k == values.len().into()).then_some(high);
    let mut walls = Walls { low, top, rows: FxHashSet::default(), distances: Vec::new() };
    for factor in &part.factors {
        budget.spend(factor.size())?;
        if walls.add_factor(&rescaled(factor, part.domain, &BigInt::ZERO)).is_none() {
            return Ok(None);
        }
    }
    let Some((settled, period)) = walls.settled_and_period(n) else { return Ok(None) };
    if settled as f64 + (n + 1) as f64 * period as f64 > (SHARE * size).min(1e9) {
        return Ok(None);
    }
    let (periods, remainder) = (k - settled).div_rem(&period.into());
    let first = settled + remainder.to_i64().unwrap_or(0);
    let values = move |step: usize| ValueSet::range(low, low + (first + step as i64 * period) - 1);
    let mut cost = 0.0;
    if (n + 1) as f64 * values(n).len() as f64 > size {
        let context = Context { to_beat: context.to_beat / (n + 1) as f64, ..context };
        let domain = Domain::Scale(values(n));
        let Some(each) = context.portfolio.cost(&within(part, &domain), context, budget)? else {
            return Ok(None);
        };
        cost = each * (n + 1) as f64;
    }
    let run = move || {
        // This is Newton's forward formula. Only the last difference of each order is kept.
        let mut differences: Vec<Poly> = Vec::new();
        let mut total = Poly::zero();
        for step in 0..=n {
            let domain = Domain::Scale(values(step));
            let mut next =
                context.portfolio.sum(within(part, &domain), budget)?.as_poly().unwrap_or_default();
            for earlier in &mut differences {
                let mut difference = next.clone();
                difference -= earlier;
                *earlier = std::mem::replace(&mut next, difference);
            }
            total += &next.times(&Poly::int(binomial(&periods, &step.into(), budget)?), budget)?;
            differences.push(next);
        }
        Ok(Expansion::constant(total))
    };
    Ok(Some(Plan::new("extrapolation", cost, run)))
}

/// Returns the part on fewer values.
fn within<'a>(part: &Model, domain: &'a Domain) -> Model<'a> {
    let values = domain.nameable();
    let width = BigInt::from(values.len()) - 1;
    let factors = part
        .factors
        .iter()
        .map(|factor| rescaled(factor, part.domain, &width).map(&|var| var, &|set| set.intersect(&values)));
    Model { vars: part.vars.clone(), summed: part.summed, factors: factors.collect(), domain }
}

/// Returns the factor for values that span another `width`. The nearest multiple of the old width in a comparison's
/// constant shrinks with it, so that `a + b == k` has a wall that meets the others early.
fn rescaled(factor: &Factor, old: &Domain, width: &BigInt) -> Factor {
    let (Factor::Atom(Atom::Compare(how, total)), Some(k)) = (factor, old.size()) else {
        return factor.clone();
    };
    let Some(&(low, _)) = old.nameable().ranges().first().filter(|_| total.is_linear()) else {
        return factor.clone();
    };
    let old_width: BigInt = k - 1;
    let half: BigInt = &old_width / 2;
    let multiple = (at_lowest(total, low) + half).div_floor(&old_width);
    Factor::compare(*how, total.clone().plus(multiple * (width - old_width)))
}

/// Returns a linear total where every variable has the value `low`.
fn at_lowest(total: &Linear, low: i64) -> BigInt {
    total.value(&|_| low, &|_| false)
}

struct Walls {
    low: i64,
    top: Option<i64>,
    rows: FxHashSet<Row>,
    /// The size of each wall's constant, where values are counted from the lowest.
    distances: Vec<i64>,
}

/// These functions return `None` where something is not linear, or is too large.
impl Walls {
    fn add(&mut self, wall: &Linear) -> Option<()> {
        self.distances.push(at_lowest(wall, self.low).abs().to_i64()?);
        let row = wall.terms.iter().map(|(c, term)| term.as_value().zip(c.to_i32().map(i64::from)));
        self.rows.insert(row.collect::<Option<_>>()?);
        Some(())
    }

    fn add_factor(&mut self, factor: &Factor) -> Option<()> {
        let value = |var: &VarId| Total::of(Addend::Value(*var));
        let difference = |a, b| Total::sum([value(a), value(b).negated()]);
        match factor {
            Factor::Atom(Atom::Within(var, set)) => {
                for &(low, high) in set.ranges() {
                    self.add(&value(var).plus(-i128::from(low)))?;
                    if self.top != Some(high) {
                        self.add(&value(var).plus(-i128::from(high)))?;
                    }
                }
                Some(())
            }
            Factor::Atom(Atom::Same(a, b) | Atom::Before(a, b)) => self.add(&difference(a, b)),
            Factor::Atom(Atom::Offset(a, b, by)) => self.add(&difference(a, b).plus(*by)),
            Factor::Atom(Atom::Distinct(vars)) if vars.len() <= MOST_FORMS => {
                let mut pairs = (0..vars.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
                pairs.try_for_each(|(i, j)| self.add(&difference(&vars[i], &vars[j])))
            }
            Factor::Atom(Atom::Distinct(_)) => None,
            Factor::Atom(Atom::Compare(_, total)) => {
                self.forms(total)?.iter().try_for_each(|form| self.add(form))
            }
            _ => factor.parts().try_for_each(|part| self.add_factor(part)),
        }
    }

    /// Returns linear forms of which the total is one on each cell, and adds the walls at which it changes.
    fn forms(&mut self, total: &Total<Factor>) -> Option<Vec<Linear>> {
        let mut forms = vec![Total::number(total.constant.clone())];
        for (coefficient, term) in &total.terms {
            let mut cases = Vec::new();
            match term {
                Addend::Value(_) => cases.push(Total::of(term.clone())),
                Addend::Truth(condition) => {
                    self.add_factor(condition)?;
                    cases.extend([0, 1].map(|truth| Total::number(truth.into())));
                }
                Addend::Abs(inner) => {
                    for form in self.forms(inner)? {
                        self.add(&form)?;
                        cases.extend([form.clone().negated(), form]);
                    }
                }
                _ => return None,
            }
            if forms.len() * cases.len() > MOST_FORMS {
                return None;
            }
            let with =
                |form: &Linear, case: &Linear| Total::sum([form.clone(), case.clone().times(coefficient)]);
            forms = forms.iter().flat_map(|form| cases.iter().map(move |case| with(form, case))).collect();
        }
        Some(forms)
    }

    /// Returns a k from which the cells only grow, and the period, for n variables.
    fn settled_and_period(mut self, n: usize) -> Option<(i64, i64)> {
        let is_difference =
            |row: &Row| matches!(row[..], [] | [(_, 1 | -1)] | [(_, 1), (_, -1)] | [(_, -1), (_, 1)]);
        let mut minors = vec![1];
        // Differences alone have only the minors 0 and ±1.
        if !self.rows.iter().all(is_difference) {
            let rows = Vec::from_iter(self.rows.iter().filter(|row| !matches!(row[..], [] | [(_, 1 | -1)])));
            if n > u64::BITS as usize {
                return None;
            }
            push_minors(&rows, &FxHashMap::from_iter([(0, 1)]), &mut minors)?;
        }
        let mut period = 1i64;
        for minor in &minors {
            period = period.checked_mul(minor / minor.gcd(&period))?;
        }
        self.distances.sort_unstable();
        let distance: i128 = self.distances.iter().rev().take(n + 1).map(|&d| i128::from(d)).sum();
        let last_corner = distance.to_i64()?.checked_mul(minors.into_iter().max()?)?;
        Some((last_corner.checked_add(2)?, period))
    }
}

/// Appends the sizes of the minors that add some of these rows to those so far, whose own are `known` by their columns.
fn push_minors(rows: &[&Row], known: &FxHashMap<u64, i64>, minors: &mut Vec<i64>) -> Option<()> {
    for (at, row) in rows.iter().enumerate() {
        let mut larger = FxHashMap::<u64, i64>::default();
        for (&columns, &minor) in known {
            for &(var, coefficient) in row.iter().filter(|(var, _)| columns >> var & 1 == 0) {
                let sign = if (columns >> var).count_ones().is_multiple_of(2) { 1 } else { -1 };
                let sum = larger.entry(columns | 1 << var).or_default();
                *sum = sum.checked_add(minor.checked_mul(sign * coefficient)?)?;
            }
        }
        larger.retain(|_, minor| *minor != 0);
        for minor in larger.values() {
            minors.push(minor.checked_abs()?);
        }
        if minors.len() > MOST_MINORS {
            return None;
        }
        if !larger.is_empty() {
            push_minors(&rows[at + 1..], &larger, minors)?;
        }
    }
    Some(())
}
