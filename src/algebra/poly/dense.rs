//! Polynomials in one symbol, as all their coefficients.

use num_bigint::BigInt;
use num_traits::{Euclid, One, ToPrimitive, Zero};
use smallvec::SmallVec;

use super::size::{check_bits, log2, multiplication_ticks};
use crate::algebra::{Limit, Result};
use crate::budget::Budget;

/// The coefficients run from the lowest degree up. The last is never zero.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Dense(pub SmallVec<[BigInt; 1]>);

impl Dense {
    pub fn new(coefficients: impl IntoIterator<Item = BigInt>) -> Self {
        let mut poly = Self(coefficients.into_iter().collect());
        poly.trim();
        poly
    }

    pub fn from_newton(mut c: Vec<BigInt>, root: impl Fn(usize) -> usize, budget: &Budget) -> Result<Self> {
        for i in (0..c.len().saturating_sub(1)).rev() {
            budget.spend((c.len() - i) * (1 + c[i + 1].bits() as usize / 1024))?;
            for j in i + 1..c.len() {
                let (lower, higher) = c.split_at_mut(j);
                match root(i) {
                    1 => lower[j - 1] -= &higher[0],
                    root => lower[j - 1] -= &higher[0] * root,
                }
            }
        }
        Ok(Self::new(c))
    }

    pub fn coefficients(&self) -> &[BigInt] {
        &self.0
    }

    /// Returns the degree, which is 0 for every number, even for zero.
    pub fn degree(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    pub fn at(&self, k: &BigInt, budget: &Budget) -> Result<BigInt> {
        check_bits(self.degree() as f64 * log2(k))?;
        self.0.iter().rev().try_fold(BigInt::zero(), |total, coefficient| {
            budget.spend(multiplication_ticks(total.bits(), k.bits()))?;
            Ok(total * k + coefficient)
        })
    }

    pub fn derivative(&self) -> Self {
        Self::new(self.0.iter().enumerate().skip(1).map(|(power, n)| n * power))
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self> {
        if self.0.is_empty() || other.0.is_empty() {
            return Ok(Self::default());
        }
        let ours = self.bits();
        let theirs = other.bits();
        let degree = self.degree() + other.degree();
        Limit::DEGREE.check(degree)?;
        check_bits((ours + theirs - 2) as f64)?;
        let mut product: SmallVec<_> = smallvec::smallvec![BigInt::zero(); degree + 1];
        for (i, a) in self.0.iter().enumerate().filter(|(_, a)| !a.is_zero()) {
            for (sum, b) in product[i..].iter_mut().zip(&other.0) {
                budget.spend(multiplication_ticks(a.bits(), b.bits()))?;
                *sum += a * b;
            }
        }
        Ok(Self(product))
    }

    /// Returns the quotient and the remainder.
    pub fn divided(&self, divisor: &Self, budget: &Budget) -> Result<(Self, Self)> {
        let Some((lead, lower)) = divisor.0.split_last() else { return Ok((Self::default(), self.clone())) };
        let mut rest = self.0.to_vec();
        let mut quotient = vec![BigInt::ZERO; rest.len().saturating_sub(lower.len())];
        for (at, digit) in quotient.iter_mut().enumerate().rev() {
            let top = &mut rest[at + lower.len()];
            budget.spend(multiplication_ticks(top.bits(), lead.bits()))?;
            check_bits(top.bits() as f64 - 2.0)?;
            if lead.is_one() {
                *digit = std::mem::take(top);
            } else {
                (*digit, *top) = top.div_rem_euclid(lead);
            }
            for (left, c) in rest[at..].iter_mut().zip(lower).take_while(|_| !digit.is_zero()) {
                budget.spend(multiplication_ticks(digit.bits(), c.bits()))?;
                *left -= &*digit * c;
            }
        }
        Ok((Self::new(quotient), Self::new(rest)))
    }

    pub fn pow(&self, exponent: &BigInt, budget: &Budget) -> Result<Self> {
        if self.degree() > 0
            && let Some(n @ 4..) = exponent.to_usize()
        {
            return self.pow_by_recurrence(n, budget);
        }
        (0..exponent.bits()).rev().try_fold(Self::new([BigInt::one()]), |power, bit| {
            let squared = power.times(&power, budget)?;
            if exponent.bit(bit) { squared.times(self, budget) } else { Ok(squared) }
        })
    }

    /// Raises to the power n. For Q = Pⁿ, P Q′ = n P′ Q gives each coefficient from the few before it, with no large
    /// products.
    fn pow_by_recurrence(&self, n: usize, budget: &Budget) -> Result<Self> {
        let zeros = self.0.iter().take_while(|c| c.is_zero()).count();
        let p = &self.0[zeros..];
        let mut q = Self::new([p[0].clone()]).pow(&n.into(), budget)?.0;
        for i in 1..=(p.len() - 1) * n {
            let mut total = BigInt::zero();
            for j in 1..p.len().min(i + 1) {
                budget.spend(multiplication_ticks(p[j].bits(), q[i - j].bits()))?;
                total += &q[i - j] * (&p[j] * ((j * (n + 1)) as i64 - i as i64));
            }
            q.push(total / (&p[0] * i));
        }
        q.insert_many(0, std::iter::repeat_n(BigInt::zero(), zeros * n));
        Ok(Self(q))
    }

    fn bits(&self) -> u64 {
        self.0.iter().map(BigInt::bits).max().unwrap_or(0)
    }

    fn trim(&mut self) {
        while self.0.last().is_some_and(Zero::is_zero) {
            self.0.pop();
        }
    }

    pub fn combine(&mut self, other: &Self, with: impl Fn(&mut BigInt, &BigInt)) {
        self.combine_terms(other.0.iter().enumerate().rev(), with);
    }

    /// Changes the coefficient of each of those degrees.
    pub fn combine_terms<'a>(
        &mut self,
        terms: impl Iterator<Item = (usize, &'a BigInt)>,
        with: impl Fn(&mut BigInt, &BigInt),
    ) {
        for (degree, theirs) in terms {
            if self.0.len() <= degree {
                self.0.resize(degree + 1, BigInt::ZERO);
            }
            with(&mut self.0[degree], theirs);
        }
        self.trim();
    }
}
