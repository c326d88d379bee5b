//! Polynomials in any symbols, as their terms.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use num_bigint::BigInt;
use num_traits::{Euclid, One, Zero};

use super::powers::{Powers, Symbol};
use super::size::{check_bits, multiplication_ticks};
use crate::algebra::{Limit, Result};
use crate::budget::Budget;

/// A term costs this many ticks beyond its arithmetic.
const TICKS_OF_A_TERM: usize = 4;

/// Each product of powers has its coefficient. None is 0.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Sparse(pub BTreeMap<Powers, BigInt>);

impl Sparse {
    pub fn is_in_k(&self) -> bool {
        self.0.keys().all(|powers| powers.factors().iter().all(|(symbol, _)| *symbol == Symbol::K))
    }

    pub fn add(&mut self, powers: Powers, coefficient: BigInt) {
        match self.0.entry(powers) {
            Entry::Occupied(mut entry) => {
                *entry.get_mut() += coefficient;
                if entry.get().is_zero() {
                    entry.remove();
                }
            }
            Entry::Vacant(_) if coefficient.is_zero() => {}
            Entry::Vacant(entry) => drop(entry.insert(coefficient)),
        }
    }

    /// Adds `other` times one term.
    fn add_multiple(&mut self, other: &Self, powers: &Powers, times: &BigInt, budget: &Budget) -> Result<()> {
        for (theirs, coefficient) in &other.0 {
            budget.spend(TICKS_OF_A_TERM + multiplication_ticks(times.bits(), coefficient.bits()))?;
            check_bits((times.bits() + coefficient.bits()).saturating_sub(2) as f64)?;
            let product = powers.times(theirs);
            Limit::DEGREE.check(product.degree())?;
            self.add(product, times * coefficient);
        }
        Ok(())
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let mut product = Self::default();
        for (powers, coefficient) in &self.0 {
            product.add_multiple(other, powers, coefficient, budget)?;
        }
        Ok(product)
    }

    /// Raises to the power n by the binomial theorem, on the first term and the rest, so that no two long polynomials
    /// are multiplied.
    pub fn pow(mut self, n: usize, budget: &Budget) -> Result<Self> {
        let Some((powers, lead)) = self.0.pop_last() else { return Ok(self) };
        let mut total = Self::default();
        let mut rest_power = Self([(Powers::default(), BigInt::one())].into());
        let mut times = num_traits::pow(lead.clone(), n);
        for i in 0..=n {
            total.add_multiple(&rest_power, &powers.map(|_, exponent| exponent * (n - i)), &times, budget)?;
            if i == n || self.0.is_empty() {
                break;
            }
            rest_power = self.times(&rest_power, budget)?;
            times = times * (n - i) / (&lead * (i + 1));
        }
        Ok(total)
    }

    /// Returns the quotient and the remainder.
    pub fn divided(mut self, mut divisor: Self, budget: &Budget) -> Result<(Self, Self)> {
        let mut quotient = Self::default();
        let mut remainder = Self::default();
        let Some((leading, lead)) = divisor.0.pop_last() else { return Ok((quotient, self)) };
        while let Some((powers, coefficient)) = self.0.pop_last() {
            budget.spend(TICKS_OF_A_TERM + multiplication_ticks(coefficient.bits(), lead.bits()))?;
            if powers.shared_with(&leading) != leading {
                remainder.add(powers, coefficient);
                continue;
            }
            let (times, left) = coefficient.div_rem_euclid(&lead);
            self.add_multiple(&divisor, &powers.without(&leading), &-&times, budget)?;
            quotient.add(powers.without(&leading), times);
            remainder.add(powers, left);
        }
        Ok((quotient, remainder))
    }

    /// Returns the quotient if it is exact. It gives up at the first term that shows it is not.
    pub fn divided_exactly(mut self, divisor: &Self, budget: &Budget) -> Result<Option<Self>> {
        let Some((leading, lead)) = divisor.0.last_key_value() else { return Ok(None) };
        let degree = |poly: &Self| poly.0.keys().map(Powers::degree).max().unwrap_or(0);
        let highest_degree = degree(&self).saturating_sub(degree(divisor));
        let mut quotient = Self::default();
        while let Some((powers, coefficient)) = self.0.last_key_value() {
            let (times, left) = coefficient.div_rem_euclid(lead);
            let lowered = powers.without(leading);
            if !left.is_zero() || lowered.times(leading) != *powers || lowered.degree() > highest_degree {
                return Ok(None);
            }
            self.add_multiple(divisor, &lowered, &-&times, budget)?;
            quotient.add(lowered, times);
        }
        Ok(Some(quotient))
    }
}

impl FromIterator<(Powers, BigInt)> for Sparse {
    fn from_iter<I: IntoIterator<Item = (Powers, BigInt)>>(terms: I) -> Self {
        let mut sum = Self::default();
        for (powers, coefficient) in terms {
            sum.add(powers, coefficient);
        }
        sum
    }
}
