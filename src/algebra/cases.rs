//! Writes a comparison in EKDs, with a case for each value of each variable in turn.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::evaluate::ConstantFolder;
use super::{Comparison, Domain, Expr, Limit, Result, ValueSet, Var};
use crate::budget::{Budget, with_stack};

/// Returns the same function of the domain's values, with no EKDs but those of one variable. Values that leave the same
/// to be said of the later variables share a case.
pub fn by_cases(expr: &Expr, domain: &Domain, budget: &Budget) -> Result<Expr> {
    let values = domain.listed(Comparison::NAME)?;
    let mut cases = Cases {
        values: &values,
        domain,
        budget,
        outcomes: FxHashMap::default(),
        seen: FxHashMap::default(),
        written: Vec::new(),
    };
    let whole = cases.outcome(ConstantFolder { known: None, domain, budget }.value(expr)?)?;
    Ok(cases.written.swap_remove(whole))
}

/// Returns the value of what has no variable left. Only a symbol in it can have kept it from becoming one number.
fn number(expr: &Expr) -> Result<BigInt> {
    match expr.as_poly() {
        Some(poly) => poly.number(Comparison::NAME),
        None => expr.node().children().try_fold(BigInt::ZERO, |_, part| number(part)),
    }
}

/// This is a function of some variables. Those that it refers to go by their numbers.
#[derive(PartialEq, Eq, Hash)]
enum Outcome {
    Number(BigInt),
    Split(Var, Vec<(ValueSet, usize)>),
}

struct Cases<'a> {
    values: &'a [i64],
    domain: &'a Domain,
    budget: &'a Budget,
    /// Each different outcome has a number.
    outcomes: FxHashMap<Outcome, usize>,
    /// The outcome of each expression that was met is kept, since many choices leave the same total.
    seen: FxHashMap<Expr, usize>,
    written: Vec<Expr>,
}

impl Cases<'_> {
    fn outcome(&mut self, expr: Expr) -> Result<usize> {
        self.budget.spend(expr.size() as usize)?;
        if let Some(&known) = self.seen.get(&expr) {
            return Ok(known);
        }
        let outcome = match expr.variables().into_iter().next() {
            Some(var) => with_stack(|| self.split(&expr, var))?,
            None => self.numbered(Outcome::Number(number(&expr)?))?,
        };
        self.seen.insert(expr, outcome);
        Ok(outcome)
    }

    fn split(&mut self, expr: &Expr, var: Var) -> Result<usize> {
        let mut alike: FxHashMap<usize, Vec<i64>> = FxHashMap::default();
        for &value in self.values {
            let folder =
                ConstantFolder { known: Some((&var, value)), domain: self.domain, budget: self.budget };
            alike.entry(self.outcome(folder.value(expr)?)?).or_default().push(value);
        }
        let mut cases: Vec<_> =
            alike.into_iter().map(|(rest, values)| (ValueSet::of(values), rest)).collect();
        cases.sort_unstable();
        if let [(_, always)] = cases[..] { Ok(always) } else { self.numbered(Outcome::Split(var, cases)) }
    }

    fn numbered(&mut self, outcome: Outcome) -> Result<usize> {
        if let Some(&known) = self.outcomes.get(&outcome) {
            return Ok(known);
        }
        let written = match &outcome {
            Outcome::Number(n) => Expr::int(n.clone()),
            Outcome::Split(var, cases) => Expr::sum(cases.iter().filter_map(|(values, rest)| {
                let case = Expr::within(var.clone(), values.clone());
                let rest = &self.written[*rest];
                match rest.as_poly() {
                    Some(poly) if poly.is_zero() => None,
                    Some(poly) if poly.is_one() => Some(case),
                    _ => Some(Expr::product([case].into_iter().chain(rest.factors().iter().cloned()))),
                }
            })),
        };
        Limit::PARTS.check(written.size())?;
        Limit::DEPTH.check(written.depth())?;
        self.written.push(written);
        self.outcomes.insert(outcome, self.written.len() - 1);
        Ok(self.written.len() - 1)
    }
}
