//! Sums of terms: what is left when everything is multiplied out.

use std::collections::hash_map::Entry;

use num_bigint::BigInt;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::lists::sort_by;
use super::{Domain, Ekd, Expr, FlatSum, FlatTerms, Poly, Result, Sign, Term, ValueSet, Var};
use crate::budget::Budget;

const MOST_FREED_IN_PLACE: usize = 100_000;

/// An expansion is a sum of terms, each with its coefficient, which is never 0.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Expansion(FxHashMap<Term, Poly>);

/// This is a variable or a set that an EKD mentions.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Joined {
    Var(Var),
    Set(ValueSet),
}

impl Expansion {
    pub fn constant(poly: Poly) -> Self {
        let mut constant = Self::default();
        constant.add(Term::one(), poly);
        constant
    }

    /// Returns the product of some EKDs.
    pub fn of(ekds: impl IntoIterator<Item = Ekd>) -> Self {
        Self(Term::product(ekds).map(|term| (term, Poly::one())).into_iter().collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Returns the terms with their coefficients, in no order.
    pub fn terms(&self) -> impl Iterator<Item = (&Term, &Poly)> {
        self.0.iter()
    }

    pub fn as_poly(&self) -> Option<Poly> {
        match self.len() {
            0 => Some(Poly::zero()),
            1 => self.0.get(&Term::one()).cloned(),
            _ => None,
        }
    }

    /// Returns the variables and sets of its EKDs, with repeats. Sets count because a new one multiplies the number of
    /// terms just as a new variable does.
    pub(super) fn joined(&self) -> Vec<Joined> {
        let ekds = self.0.keys().flat_map(Term::ekds);
        let sets = ekds.clone().filter_map(|ekd| ekd.set.clone()).map(Joined::Set);
        ekds.flat_map(|ekd| &ekd.vars).cloned().map(Joined::Var).chain(sets).collect()
    }

    /// Adds a term, and combines it with a like one.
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
                budget.spend(a.ekds().len().saturating_mul(b.ekds().len()).saturating_add(1))?;
                if let Some(term) = a.times(b) {
                    product.add(term, x.times(y, budget)?);
                }
            }
        }
        Ok(product)
    }

    /// Multiplies in place. Most factors are 1 plus a few terms, and then the terms so far can stay where they
    /// are.
    pub(super) fn multiply(&mut self, mut factor: Self, budget: &Budget) -> Result<()> {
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
                going = budget.spend(1 + term.ekds().len().saturating_mul(excluded.ekds().len()) / 8);
            }
            going.is_err() || !term.implies(excluded)
        });
        Ok(going?)
    }

    fn as_negated_term(&self) -> Option<&Term> {
        let (term, coefficient) = self.0.iter().next().filter(|_| self.len() == 1)?;
        (*coefficient == Poly::int(-1)).then_some(term)
    }

    pub(super) fn pow(&self, exponent: &BigInt, budget: &Budget) -> Result<Self> {
        if let Some(poly) = self.as_poly() {
            return Ok(Self::constant(poly.pow(exponent, budget)?));
        }
        (0..exponent.bits()).rev().try_fold(Self::constant(Poly::one()), |power, bit| {
            let squared = power.times(&power, budget)?;
            if exponent.bit(bit) { squared.times(self, budget) } else { Ok(squared) }
        })
    }

    /// Returns the expansion that is 1 where this one is not 0, and 0 elsewhere.
    pub(super) fn indicator(mut self, domain: &Domain, budget: &Budget) -> Result<Self> {
        let one = || Expansion::constant(Poly::one());
        // For each value that the terms so far can add up to, the expansion that is 1 where they do.
        let mut regions: FxHashMap<BigInt, Expansion> = [(BigInt::ZERO, one())].into_iter().collect();
        for (term, coefficient) in self.0.drain() {
            let weight = domain.fix_k(coefficient, budget)?.truth_number()?;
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

    /// Applies the rule "sum out a variable", term by term. A number for k also replaces the k in coefficients.
    pub fn sum_over(&self, vars: &[Var], domain: &Domain, budget: &Budget) -> Result<Self> {
        // Each variable gives a factor k, unless it is joined to another or has a set.
        let summed = FxHashSet::from_iter(vars);
        let mut by_power = FxHashMap::<usize, Self>::default();
        for (term, coefficient) in &self.0 {
            let mut left = Vec::new();
            let mut weight = coefficient.clone();
            let mut power = vars.len();
            for ekd in term.ekds() {
                budget.spend(ekd.vars.len())?;
                let kept =
                    Ekd::new(ekd.vars.iter().filter(|var| !summed.contains(var)).cloned(), ekd.set.clone());
                power -= ekd.vars.len() - kept.vars.len();
                match &kept.set {
                    _ if !kept.vars.is_empty() => left.push(kept),
                    Some(set) => weight = weight.times(&domain.how_many_of(set)?, budget)?,
                    None => power += 1,
                }
            }
            let weight = domain.fix_k(weight, budget)?;
            by_power.entry(power).or_default().extend(Term::product(left).map(|term| (term, weight)));
        }
        by_power.into_iter().try_fold(Self::default(), |mut total, (power, part)| {
            let free = Self::constant(domain.k().pow(&power.into(), budget)?);
            total.add_all(Sign::Plus, part.times(&free, budget)?, budget).map(|()| total)
        })
    }

    /// Writes the sum out. The terms with fewer conditions come first, and then the order of their EKDs
    /// decides.
    pub fn to_expr(&self, budget: &Budget) -> Result<Expr> {
        if let Some(poly) = self.as_poly() {
            return Ok(Expr::poly(poly));
        }
        // Terms are sorted by their EKDs' places in a sorted list, since comparing the EKDs is slow.
        let mut numbers = FxHashMap::<&Ekd, u32>::default();
        let mut terms = Vec::with_capacity(self.len());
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
        for ((_, number), place) in ekds.iter().zip(0..) {
            places[*number as usize] = place;
        }
        for n in terms.iter_mut().flat_map(|(_, numbers, _)| numbers) {
            *n = places[*n as usize];
        }
        sort_by(&mut terms, &|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)), budget)?;
        let mut factors: Vec<Expr> = ekds.into_iter().map(|(ekd, _)| Expr::delta(ekd.clone())).collect();
        let mut sizes = FxHashMap::<Poly, u32>::default();
        let mut written = FlatTerms::default();
        for (_, places, coefficient) in terms {
            budget.spend(1 + places.len())?;
            let (sign, size) = match coefficient.leads_negative() {
                true => (Sign::Minus, -coefficient.clone()),
                false => (Sign::Plus, coefficient.clone()),
            };
            let size = (!size.is_one() || places.is_empty()).then(|| {
                *sizes.entry(size).or_insert_with_key(|size| {
                    factors.push(Expr::poly(size.clone()));
                    factors.len() as u32 - 1
                })
            });
            written.push(sign, size, &places);
        }
        Ok(Expr::flat(FlatSum::new(factors, vec![written])))
    }
}

/// Freeing millions of terms takes seconds, which Ctrl-C must not wait for. The thread that frees them computes
/// nothing, so the limit on threads does not count it.
impl Drop for Expansion {
    fn drop(&mut self) {
        if cfg!(not(target_family = "wasm")) && self.len() > MOST_FREED_IN_PLACE {
            let terms = std::mem::take(&mut self.0);
            // Where no thread can be started, the terms are freed here after all.
            let _ = std::thread::Builder::new().spawn(move || drop(terms));
        }
    }
}

impl Extend<(Term, Poly)> for Expansion {
    fn extend<I: IntoIterator<Item = (Term, Poly)>>(&mut self, terms: I) {
        for (term, coefficient) in terms {
            self.add(term, coefficient);
        }
    }
}
