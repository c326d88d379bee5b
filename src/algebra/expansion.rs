//! Sums of terms: what is left when everything is multiplied out.

use std::collections::hash_map::Entry;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::lists::sort_by;
use super::product::{in_good_order, opened};
use super::{Domain, Ekd, Expr, MathError, Node, Poly, Result, Sign, Term, ValueSet, Var};
use crate::budget::Budget;

const MOST_FREED_IN_PLACE: usize = 100_000;

/// Each term with its coefficient, which is never 0.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Expansion(FxHashMap<Term, Poly>);

#[derive(PartialEq, Eq, Hash)]
enum Joined {
    Var(Var),
    Set(ValueSet),
}

/// Multiplies everything out. The domain matters only to the order and logic functions.
pub fn expand(expr: &Expr, domain: &Domain, budget: &Budget) -> Result<Expansion> {
    budget.tick()?;
    match expr.node() {
        Node::Poly(poly) => Ok(Expansion::constant(poly.clone())),
        Node::Delta(ekd, _) => Ok(Expansion::of([ekd.clone()])),
        Node::Sum(terms) => terms.iter().try_fold(Expansion::default(), |mut total, (sign, term)| {
            total.add_all(*sign, expand(term, domain, budget)?, budget)?;
            Ok(total)
        }),
        Node::Product(_) | Node::Distinct(_) | Node::Logic(..) | Node::Relation(..) => {
            multiplied_out(&opened(expr, domain, budget)?, domain, budget)
        }
        Node::Power(base, exponent) => expand(base, domain, budget)?.pow(exponent, budget),
        Node::SumOver(body, vars, over) => expand(body, over, budget)?.sum_over(vars, over, budget),
    }
}

fn multiplied_out(factors: &[Expr], domain: &Domain, budget: &Budget) -> Result<Expansion> {
    // Bare EKDs never add a term and may remove many, so they go first.
    let mut product = Expansion::of(factors.iter().filter_map(Expr::as_delta).cloned());
    let others = factors.iter().filter(|factor| factor.as_delta().is_none());
    let mut others = others.map(|factor| expand(factor, domain, budget)).collect::<Result<Vec<_>>>()?;
    if others.len() > 2 {
        others = in_good_order(others, &product.joined().into_iter().collect(), Expansion::joined, budget)?;
    }
    // A number or a polynomial would only make each step's arithmetic longer.
    others.sort_by_key(|factor| factor.as_poly().is_some_and(|poly| !poly.is_zero()));
    let total = others.len() as u64;
    for (factor, done) in others.into_iter().zip(0..) {
        if product.len() > 1000 {
            budget.progress("expanding", done, total);
        }
        product.multiply(factor, budget)?;
    }
    Ok(product)
}

/// The expansion that is 1 where `expr` is not 0, and 0 elsewhere.
pub(super) fn indicator(expr: &Expr, domain: &Domain, budget: &Budget) -> Result<Expansion> {
    let one = || Expansion::constant(Poly::one());
    // For each value that the terms so far can add up to, the expansion that is 1 where they do.
    let mut regions: FxHashMap<BigInt, Expansion> = [(BigInt::ZERO, one())].into_iter().collect();
    for (term, coefficient) in expand(expr, domain, budget)?.0.drain() {
        let weight = match (coefficient.as_int(), domain.size()) {
            (Some(weight), _) => weight,
            (None, Some(k)) => coefficient.at(&k, budget)?,
            (None, None) => return Err(MathError::NeedsNumber("telling whether a coefficient with k is 0")),
        };
        let term = Expansion([(term, Poly::one())].into_iter().collect());
        for (value, mut region) in std::mem::take(&mut regions).into_iter().filter(|(_, r)| r.len() > 0) {
            let inside = region.times(&term, budget)?;
            region.add_all(Sign::Minus, inside.clone(), budget)?;
            regions.entry(&value + &weight).or_default().add_all(Sign::Plus, inside, budget)?;
            regions.entry(value).or_default().add_all(Sign::Plus, region, budget)?;
        }
    }
    let mut nonzero = one();
    nonzero.add_all(Sign::Minus, regions.remove(&BigInt::ZERO).unwrap_or_default(), budget)?;
    Ok(nonzero)
}

impl Expansion {
    pub fn constant(poly: Poly) -> Self {
        let mut constant = Self::default();
        constant.add(Term::one(), poly);
        constant
    }

    /// The product of some EKDs.
    pub fn of(ekds: impl IntoIterator<Item = Ekd>) -> Self {
        Self(Term::product(ekds).map(|term| (term, Poly::one())).into_iter().collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn as_poly(&self) -> Option<Poly> {
        match self.len() {
            0 => Some(Poly::zero()),
            1 => self.0.get(&Term::one()).cloned(),
            _ => None,
        }
    }

    /// What its EKDs join, with repeats. A new set multiplies the number of terms just as a new variable does.
    fn joined(&self) -> Vec<Joined> {
        let ekds = self.0.keys().flat_map(Term::ekds);
        let sets = ekds.clone().filter_map(|ekd| ekd.set.clone()).map(Joined::Set);
        ekds.flat_map(|ekd| &ekd.vars).cloned().map(Joined::Var).chain(sets).collect()
    }

    /// The rule "like terms".
    pub fn add(&mut self, term: Term, coefficient: Poly) {
        match self.0.entry(term) {
            Entry::Occupied(mut entry) => {
                *entry.get_mut() += &coefficient;
                if entry.get().is_zero() {
                    entry.remove();
                }
            }
            Entry::Vacant(_) if coefficient.is_zero() => {}
            Entry::Vacant(entry) => drop(entry.insert(coefficient)),
        }
    }

    pub fn add_all(&mut self, sign: Sign, mut other: Self, budget: &Budget) -> Result<()> {
        for (term, coefficient) in other.0.extract_if(|_, _| true) {
            budget.tick()?;
            self.add(term, if sign == Sign::Minus { -coefficient } else { coefficient });
        }
        Ok(())
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let mut product = Self::default();
        for (a, x) in &self.0 {
            for (b, y) in &other.0 {
                budget.spend(1 + a.ekds().len() * b.ekds().len())?;
                if let Some(term) = a.times(b) {
                    product.add(term, x.times(y, budget)?);
                }
            }
        }
        Ok(product)
    }

    /// Most factors are 1 plus a little, and then the terms so far can stay where they are.
    fn multiply(&mut self, mut factor: Self, budget: &Budget) -> Result<()> {
        if !factor.0.get(&Term::one()).is_some_and(Poly::is_one) {
            *self = self.times(&factor, budget)?;
            return Ok(());
        }
        factor.0.remove(&Term::one());
        if let Some(excluded) = factor.as_negated_term() {
            self.exclude(excluded, budget)?;
        }
        self.add_all(Sign::Plus, self.times(&factor, budget)?, budget)
    }

    /// Drops the terms that `1 - excluded` would cancel, which saves making their opposites.
    fn exclude(&mut self, excluded: &Term, budget: &Budget) -> Result<()> {
        let mut going = Ok(());
        self.0.retain(|term, _| {
            if going.is_ok() {
                going = budget.spend(1 + term.ekds().len() * excluded.ekds().len() / 8);
            }
            going.is_err() || !term.implies(excluded)
        });
        Ok(going?)
    }

    fn as_negated_term(&self) -> Option<&Term> {
        let (term, coefficient) = self.0.iter().next().filter(|_| self.len() == 1)?;
        (*coefficient == Poly::int(-1)).then_some(term)
    }

    fn pow(&self, exponent: &BigInt, budget: &Budget) -> Result<Self> {
        if let Some(poly) = self.as_poly() {
            return Ok(Self::constant(poly.pow(exponent, budget)?));
        }
        (0..exponent.bits()).rev().try_fold(Self::constant(Poly::one()), |power, bit| {
            let squared = power.times(&power, budget)?;
            if exponent.bit(bit) { squared.times(self, budget) } else { Ok(squared) }
        })
    }

    /// The rule "sum out a variable", term by term. A number for k also replaces the k in coefficients.
    pub fn sum_over(&self, vars: &[Var], domain: &Domain, budget: &Budget) -> Result<Self> {
        let mut total = Self::default();
        for (term, coefficient) in &self.0 {
            let (mut ekds, mut weight) = (term.ekds().cloned().collect::<Vec<_>>(), coefficient.clone());
            for var in vars {
                budget.spend(1 + ekds.len())?;
                let factor = match ekds.iter().position(|ekd| ekd.vars.contains(var)) {
                    None => Poly::k(),
                    Some(at) if ekds[at].vars.len() > 1 => {
                        ekds[at].vars.retain(|other| other != var);
                        continue;
                    }
                    Some(at) => ekds.remove(at).set.map_or(Ok(Poly::k()), |set| domain.how_many_of(&set))?,
                };
                weight = weight.times(&factor, budget)?;
            }
            let weight = domain.fix_k(weight, budget)?;
            total.extend(Term::product(ekds).map(|term| (term, weight)));
        }
        Ok(total)
    }

    /// The terms with fewer conditions come first, and then the order of their EKDs decides.
    pub fn to_expr(&self, budget: &Budget) -> Result<Expr> {
        if let Some(poly) = self.as_poly() {
            return Ok(Expr::poly(poly));
        }
        // Terms are sorted by their EKDs' places in a sorted list, since comparing the EKDs is slow.
        let (mut numbers, mut terms) = (FxHashMap::<&Ekd, u32>::default(), Vec::with_capacity(self.len()));
        for (term, coefficient) in &self.0 {
            budget.spend(1 + term.ekds().len())?;
            let mut number = |ekd| {
                let next = numbers.len() as u32;
                *numbers.entry(ekd).or_insert(next)
            };
            terms.push((
                term.rank(),
                term.ekds().map(&mut number).collect::<SmallVec<[u32; 8]>>(),
                coefficient,
            ));
        }
        let mut ekds: Vec<_> = numbers.into_iter().collect();
        sort_by(&mut ekds, &Ord::cmp, budget)?;
        let mut places = vec![0; ekds.len()];
        ekds.iter().zip(0..).for_each(|((_, number), place)| places[*number as usize] = place);
        terms.iter_mut().flat_map(|(_, numbers, _)| numbers).for_each(|n| *n = places[*n as usize]);
        sort_by(&mut terms, &|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)), budget)?;
        let deltas: Vec<Expr> = ekds.into_iter().map(|(ekd, _)| Expr::delta(ekd.clone())).collect();
        let mut written = Vec::with_capacity(terms.len());
        for (_, places, coefficient) in terms {
            budget.spend(1 + places.len())?;
            let (sign, size) = match coefficient.leads_negative() {
                true => (Sign::Minus, -coefficient.clone()),
                false => (Sign::Plus, coefficient.clone()),
            };
            let size = (!size.is_one()).then(|| Expr::poly(size));
            let ekds = places.iter().map(|&place| deltas[place as usize].clone());
            written.push((sign, Expr::product(size.into_iter().chain(ekds))));
        }
        Ok(Expr::signed_sum(written))
    }
}

/// Freeing millions of terms takes seconds, which Ctrl-C must not wait for.
impl Drop for Expansion {
    fn drop(&mut self) {
        if self.len() > MOST_FREED_IN_PLACE {
            let terms = std::mem::take(&mut self.0);
            // Where no thread can be started, the terms are freed here after all.
            let _ = std::thread::Builder::new().spawn(move || drop(terms));
        }
    }
}

impl Extend<(Term, Poly)> for Expansion {
    fn extend<I: IntoIterator<Item = (Term, Poly)>>(&mut self, terms: I) {
        terms.into_iter().for_each(|(term, coefficient)| self.add(term, coefficient));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::algebra::Operand;
    use crate::algebra::testing::{assert_same_function, expressions, seeded};

    fn expanded(expr: &Expr, domain: &Domain) -> Expr {
        let budget = Budget::unlimited();
        expand(expr, domain, &budget).unwrap().to_expr(&budget).unwrap()
    }

    proptest! {
        #![proptest_config(seeded(200))]
        #[test]
        fn expanding_keeps_the_value(expr in expressions(true)) {
            let domain = Domain::up_to(3);
            assert_same_function(&expanded(&expr, &domain), &expr, &domain);
        }

        #[test]
        fn the_order_of_factors_does_not_matter(expr in expressions(true)) {
            let backwards = Expr::product(expr.factors().iter().rev().cloned());
            prop_assert_eq!(expanded(&backwards, &Domain::up_to(3)), expanded(&expr, &Domain::up_to(3)));
        }

        #[test]
        fn summing_out_agrees_with_adding_up(expr in expressions(true)) {
            let domain = Domain::up_to(3);
            let sum = Expr::new(Node::SumOver(expr, vec![Var::named("a"), Var::named("c")], domain.clone().into()));
            assert_same_function(&expanded(&sum, &domain), &sum, &domain);
        }
    }

    #[test]
    fn given_values_keep_a_large_distinct_small() {
        let distinct = Expr::new(Node::Distinct((1..=20).map(|i| Operand::Var(Var::Sigma(i))).collect()));
        let given = (1..=18).map(|i| Expr::within(Var::Sigma(i), ValueSet::of([i as i64])));
        let product = Expr::product(given.chain([distinct]));
        // Each open variable stands alone or joins a given one, or else the two join each other.
        assert_eq!(expand(&product, &Domain::Symbolic, &Budget::unlimited()).unwrap().len(), 19 * 19 + 1);
    }

    #[test]
    fn distinct_has_a_bell_number_of_terms() {
        for (n, bell) in [(1, 1), (2, 2), (3, 5), (4, 15), (5, 52), (6, 203), (7, 877)] {
            let distinct = Expr::new(Node::Distinct((1..=n).map(|i| Operand::Var(Var::Sigma(i))).collect()));
            assert_eq!(expand(&distinct, &Domain::Symbolic, &Budget::unlimited()).unwrap().len(), bell);
        }
    }
}
