//! Polynomials in k over the integers.

use std::ops::{AddAssign, Neg, SubAssign};

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};
use smallvec::SmallVec;

use super::{Limit, Result};
use crate::budget::Budget;

/// A polynomial, as its coefficients from the lowest degree up. The last is never zero.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Poly(SmallVec<[BigInt; 1]>);

impl Poly {
    pub fn new(coefficients: impl IntoIterator<Item = BigInt>) -> Self {
        let mut poly = Self(coefficients.into_iter().collect());
        poly.trim();
        poly
    }

    pub fn int(n: impl Into<BigInt>) -> Self {
        Self::new([n.into()])
    }

    pub fn zero() -> Self {
        Self::default()
    }

    pub fn one() -> Self {
        Self::int(1)
    }

    pub fn k() -> Self {
        Self::k_minus(0)
    }

    pub fn k_minus(n: impl Into<BigInt>) -> Self {
        Self::new([-n.into(), BigInt::one()])
    }

    /// c₀ + (k - r₀) (c₁ + (k - r₁) (c₂ + …)), where rⱼ is `root(j)`.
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

    /// The quotient and the remainder.
    pub fn divided_by_k_minus(&self, root: &BigInt) -> (Self, BigInt) {
        let (mut quotient, mut carried) = (self.0.clone(), BigInt::zero());
        for coefficient in quotient.iter_mut().rev() {
            let next = &carried * root + &*coefficient;
            *coefficient = std::mem::replace(&mut carried, next);
        }
        (Self::new(quotient), carried)
    }

    pub fn coefficients(&self) -> &[BigInt] {
        &self.0
    }

    /// The degree, which is 0 for every number, even for zero.
    pub fn degree(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_one(&self) -> bool {
        matches!(self.coefficients(), [only] if only.is_one())
    }

    pub fn leads_negative(&self) -> bool {
        self.0.last().is_some_and(Signed::is_negative)
    }

    pub fn as_int(&self) -> Option<BigInt> {
        (self.degree() == 0).then(|| self.0.first().cloned().unwrap_or_default())
    }

    pub fn at(&self, k: &BigInt, budget: &Budget) -> Result<BigInt> {
        check_bits(self.degree() as f64 * log2(k))?;
        self.0.iter().rev().try_fold(BigInt::zero(), |total, coefficient| {
            budget.spend(multiplication_ticks(total.bits(), k.bits()))?;
            Ok(total * k + coefficient)
        })
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self> {
        if self.is_zero() || other.is_zero() {
            return Ok(Self::zero());
        }
        let (ours, theirs) = (self.bits(), other.bits());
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

    /// The quotient, where it has whole coefficients and there is no remainder.
    pub fn divided_exactly(&self, divisor: &Self, budget: &Budget) -> Result<Option<Self>> {
        let Some(leading) = divisor.coefficients().last().filter(|_| !divisor.is_zero()) else {
            return Ok(None);
        };
        let mut rest = self.coefficients().to_vec();
        let mut quotient = vec![BigInt::ZERO; rest.len().saturating_sub(divisor.degree())];
        for (at, digit) in quotient.iter_mut().enumerate().rev() {
            budget.spend(divisor.degree() + 1)?;
            *digit = &rest[at + divisor.degree()] / leading;
            rest[at..].iter_mut().zip(divisor.coefficients()).for_each(|(left, c)| *left -= &*digit * c);
        }
        Ok(Self::new(rest).is_zero().then(|| Self::new(quotient)))
    }

    pub fn pow(&self, exponent: &BigInt, budget: &Budget) -> Result<Self> {
        // Refuse before squaring: the sum of the coefficients' sizes bounds every coefficient of a power.
        let times = exponent.to_f64().unwrap_or(f64::MAX).min(1e300);
        let bits = times * log2(&self.0.iter().map(Signed::abs).sum());
        let degree = times * self.degree() as f64;
        Limit::DEGREE.check(degree as u64)?;
        check_bits(bits)?;
        Limit::POLYNOMIAL_DIGITS.check((degree * bits * std::f64::consts::LOG10_2) as u64)?;
        if let (1.., Some(n)) = (self.degree(), exponent.to_usize().filter(|&n| n > 3)) {
            budget.reserve((degree * bits / 8.0) as usize)?;
            return self.pow_by_recurrence(n, budget);
        }
        (0..exponent.bits()).rev().try_fold(Self::one(), |power, bit| {
            let squared = power.times(&power, budget)?;
            if exponent.bit(bit) { squared.times(self, budget) } else { Ok(squared) }
        })
    }

    /// For Q = Pⁿ, P Q′ = n P′ Q gives each coefficient from the few before it, with no large products.
    fn pow_by_recurrence(&self, n: usize, budget: &Budget) -> Result<Self> {
        let zeros = self.0.iter().take_while(|c| c.is_zero()).count();
        let p = &self.0[zeros..];
        let mut q = Self::int(p[0].clone()).pow(&n.into(), budget)?.0;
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

    fn combine(&mut self, other: &Self, with: impl Fn(&mut BigInt, &BigInt)) {
        if self.0.len() < other.0.len() {
            self.0.resize(other.0.len(), BigInt::zero());
        }
        self.0.iter_mut().zip(&other.0).for_each(|(ours, theirs)| with(ours, theirs));
        self.trim();
    }
}

impl AddAssign<&Poly> for Poly {
    fn add_assign(&mut self, other: &Poly) {
        self.combine(other, |ours, theirs| *ours += theirs);
    }
}

impl SubAssign<&Poly> for Poly {
    fn sub_assign(&mut self, other: &Poly) {
        self.combine(other, |ours, theirs| *ours -= theirs);
    }
}

impl Neg for Poly {
    type Output = Poly;

    fn neg(self) -> Poly {
        Self(self.0.into_iter().map(Neg::neg).collect())
    }
}

fn log2(n: &BigInt) -> f64 {
    n.abs().to_f64().filter(|n| n.is_finite()).map_or(n.bits() as f64, |n| n.max(1.0).log2())
}

fn check_bits(bits: f64) -> Result<()> {
    Limit::DIGITS.check((bits * std::f64::consts::LOG10_2) as u64)
}

fn multiplication_ticks(a_bits: u64, b_bits: u64) -> usize {
    (1 + (a_bits / 64 + 1) * (b_bits / 64 + 1) / 32) as usize
}
