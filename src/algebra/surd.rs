//! Values `a + b √m`, where a and b are fractions.

use std::cmp::Ordering;
use std::ops::Neg;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use super::{Fraction, MathError, Poly, Result, Symbol};
use crate::budget::Budget;

/// Squares are taken out of a root by trial division up to here. One that stays in changes only how the root is shown.
const LARGEST_TRIAL_DIVISOR: u32 = 10_000;

/// A surd is a fraction plus, perhaps, a multiple of one square root.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Surd {
    rational: Fraction,
    radical: Option<Radical>,
}

/// A radical is a coefficient that is not 0, times the root of a positive number that is no square.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Radical {
    pub coefficient: Fraction,
    pub radicand: BigInt,
}

impl Surd {
    /// Makes `a + b √m`. m must be positive and no square, unless b is 0.
    fn new(a: Fraction, b: Fraction, m: BigInt) -> Self {
        Self { rational: a, radical: (!b.is_zero()).then_some(Radical { coefficient: b, radicand: m }) }
    }

    pub fn sqrt(of: &Fraction, budget: &Budget) -> Result<Self> {
        let [numerator, denominator] = of.numbers("a square root")?;
        if numerator.is_negative() {
            return Err(MathError::NegativeRoot);
        }
        let (outside, radicand) = without_squares(numerator * &denominator, budget)?;
        let coefficient = Fraction::new(Poly::int(outside), Poly::int(denominator), budget)?;
        Ok(match radicand == 1.into() {
            true => coefficient.into(),
            false => Self::new(Fraction::int(0), coefficient, radicand),
        })
    }

    /// Returns the numerator and the denominator of a, those of b, and m.
    pub fn parts(&self) -> [Poly; 5] {
        let zero = Radical { coefficient: Fraction::int(0), radicand: 2.into() };
        let Radical { coefficient: b, radicand: m } = self.radical.as_ref().unwrap_or(&zero);
        let a = &self.rational;
        [a.numerator(), a.denominator(), b.numerator(), b.denominator(), &Poly::int(m.clone())]
            .map(Poly::clone)
    }

    /// Returns the surd that has these [`parts`](Self::parts), if there is one.
    pub fn of_parts([a_above, a_below, b_above, b_below, m]: [Poly; 5]) -> Option<Self> {
        let m = m.as_int().filter(|m| m.is_positive() && m.sqrt().pow(2) != *m)?;
        Some(Self::new(
            Fraction::of_coprime(a_above, a_below).ok()?,
            Fraction::of_coprime(b_above, b_below).ok()?,
            m,
        ))
    }

    pub fn is_number(&self) -> bool {
        self.rational.is_number() && self.radical.iter().all(|radical| radical.coefficient.is_number())
    }

    pub fn holds(&self, symbol: &Symbol) -> bool {
        self.parts().iter().any(|part| part.degree_in(symbol) > 0)
    }

    /// Tells whether the two are the same, which they never are with roots that do not mix.
    pub fn equals(&self, other: &Self, budget: &Budget) -> Result<bool> {
        match self.minus(other, budget) {
            Err(MathError::TwoRoots) => Ok(false),
            difference => Ok(difference?.as_fraction().is_some_and(Fraction::is_zero)),
        }
    }

    pub fn rational(&self) -> &Fraction {
        &self.rational
    }

    pub fn radical(&self) -> Option<&Radical> {
        self.radical.as_ref()
    }

    pub fn as_fraction(&self) -> Option<&Fraction> {
        self.radical.is_none().then_some(&self.rational)
    }

    /// Returns polynomials `[a, b, d]` for which it is `(a + b √m) / d`.
    pub fn over_one_denominator(&self, budget: &Budget) -> Result<[Poly; 3]> {
        let a = &self.rational;
        let Some(Radical { coefficient: b, .. }) = &self.radical else {
            return Ok([a.numerator().clone(), Poly::zero(), a.denominator().clone()]);
        };
        let ratio = Fraction::new(a.denominator().clone(), b.denominator().clone(), budget)?;
        Ok([
            a.numerator().times(ratio.denominator(), budget)?,
            b.numerator().times(ratio.numerator(), budget)?,
            a.denominator().times(ratio.denominator(), budget)?,
        ])
    }

    pub fn plus(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let rational = self.rational.plus(&other.rational, budget)?;
        let Some((m, [ours, theirs])) = self.common_root(other, budget)? else { return Ok(rational.into()) };
        Ok(Self::new(rational, ours.plus(&theirs, budget)?, m))
    }

    pub fn minus(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.plus(&-other.clone(), budget)
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let rational = self.rational.times(&other.rational, budget)?;
        let Some((m, [ours, theirs])) = self.common_root(other, budget)? else { return Ok(rational.into()) };
        let squared = ours.times(&theirs, budget)?.times(&Fraction::int(m.clone()), budget)?;
        let crossed =
            self.rational.times(&theirs, budget)?.plus(&other.rational.times(&ours, budget)?, budget)?;
        Ok(Self::new(rational.plus(&squared, budget)?, crossed, m))
    }

    pub fn over(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.times(&other.reciprocal(budget)?, budget)
    }

    fn reciprocal(&self, budget: &Budget) -> Result<Self> {
        if self.radical.is_none() {
            return Ok(self.rational.reciprocal()?.into());
        }
        self.conjugate().times(&self.norm(budget)?.reciprocal()?.into(), budget)
    }

    fn conjugate(&self) -> Self {
        Self { rational: self.rational.clone(), ..-self.clone() }
    }

    /// Returns `a² - m b²`.
    fn norm(&self, budget: &Budget) -> Result<Fraction> {
        Ok(self.times(&self.conjugate(), budget)?.rational)
    }

    pub fn pow(&self, exponent: &BigInt, budget: &Budget) -> Result<Self> {
        if let Some(fraction) = self.as_fraction() {
            return Ok(fraction.pow(exponent, budget)?.into());
        }
        if exponent.is_negative() {
            return self.reciprocal(budget)?.pow(&exponent.abs(), budget);
        }
        let mut power = Self::from(Fraction::int(1));
        for bit in (0..exponent.bits()).rev() {
            power = power.times(&power, budget)?;
            if exponent.bit(bit) {
                power = power.times(self, budget)?;
            }
        }
        Ok(power)
    }

    /// Returns how a number compares with 0. `purpose` says in an error what needed a number.
    pub fn sign(&self, purpose: &'static str, budget: &Budget) -> Result<Ordering> {
        let of_rational = self.rational.sign(purpose)?;
        let Some(radical) = &self.radical else { return Ok(of_rational) };
        let of_radical = radical.coefficient.sign(purpose)?;
        let is_rational_larger = self.norm(budget)?.sign(purpose)?.is_gt();
        Ok(if is_rational_larger { of_rational } else { of_radical })
    }

    pub fn compare(&self, other: &Self, budget: &Budget) -> Result<Ordering> {
        self.minus(other, budget)?.sign("telling which is larger", budget)
    }

    /// Returns the largest whole number that is not above it.
    pub fn floor(&self, budget: &Budget) -> Result<BigInt> {
        let [Some(mut a), Some(b), Some(denominator)] =
            self.over_one_denominator(budget)?.map(|part| part.as_int())
        else {
            return Err(MathError::NotANumber("rounding"));
        };
        if let Some(radical) = &self.radical {
            let root = whole_root(&(&b * &b * &radical.radicand), budget)?;
            a += if b.is_negative() { -root - 1 } else { root };
        }
        Ok(a.div_floor(&denominator))
    }

    /// Returns what is left of a number after a whole multiple of another, which is never negative.
    pub fn modulo(&self, modulus: &Self, budget: &Budget) -> Result<Self> {
        const PURPOSE: &str = "the remainder by a number";
        if !self.is_number() {
            return Err(MathError::NotANumber(PURPOSE));
        }
        let size = if modulus.sign(PURPOSE, budget)?.is_lt() { -modulus.clone() } else { modulus.clone() };
        let times = Fraction::int(self.over(&size, budget)?.floor(budget)?);
        self.minus(&size.times(&times.into(), budget)?, budget)
    }

    /// Returns its digits up to so many places after the point, as a whole number. A half is rounded away from 0.
    pub fn round_to(&self, places: u32, budget: &Budget) -> Result<BigInt> {
        if self.sign("rounding", budget)?.is_lt() {
            return Ok(-(-self.clone()).round_to(places, budget)?);
        }
        let doubled = self.times(&Fraction::int(BigInt::from(10).pow(places) * 2).into(), budget)?;
        Ok((doubled.floor(budget)? + 1) / 2)
    }

    pub fn derivative(&self, symbol: &Symbol, budget: &Budget) -> Result<Self> {
        let rational = self.rational.derivative(symbol, budget)?;
        let Some(Radical { coefficient, radicand }) = &self.radical else { return Ok(rational.into()) };
        Ok(Self::new(rational, coefficient.derivative(symbol, budget)?, radicand.clone()))
    }

    /// Puts `x` in place of the symbol.
    pub fn substituted(&self, symbol: &Symbol, x: &Self, budget: &Budget) -> Result<Self> {
        let rational = x.put_in(&self.rational, symbol, budget)?;
        let Some(radical) = &self.radical else { return Ok(rational) };
        let root = Self::new(Fraction::int(0), Fraction::int(1), radical.radicand.clone());
        rational.plus(&x.put_in(&radical.coefficient, symbol, budget)?.times(&root, budget)?, budget)
    }

    fn put_in(&self, fraction: &Fraction, symbol: &Symbol, budget: &Budget) -> Result<Self> {
        if let Some(x) = self.as_fraction() {
            return Ok(fraction.substituted(symbol, x, budget)?.into());
        }
        let numerator = self.horner(fraction.numerator(), symbol, budget)?;
        numerator.over(&self.horner(fraction.denominator(), symbol, budget)?, budget)
    }

    fn horner(&self, poly: &Poly, symbol: &Symbol, budget: &Budget) -> Result<Self> {
        let mut total = Self::from(Fraction::int(0));
        let mut above = poly.degree_in(symbol);
        for (exponent, coefficient) in poly.by_power_of(symbol).into_iter().rev() {
            total = total.times(&self.pow(&(above - exponent).into(), budget)?, budget)?;
            total = total.plus(&Fraction::from(coefficient).into(), budget)?;
            above = exponent;
        }
        total.times(&self.pow(&above.into(), budget)?, budget)
    }

    /// Returns an m, and the coefficient of √m in each of the two, unless neither has a root.
    fn common_root(&self, other: &Self, budget: &Budget) -> Result<Option<(BigInt, [Fraction; 2])>> {
        let Some(m) = self.radical.iter().chain(&other.radical).map(|radical| &radical.radicand).min() else {
            return Ok(None);
        };
        Ok(Some((m.clone(), [self.coefficient_of(m, budget)?, other.coefficient_of(m, budget)?])))
    }

    /// √n is a multiple of √m just where m n is a square.
    fn coefficient_of(&self, m: &BigInt, budget: &Budget) -> Result<Fraction> {
        let Some(Radical { coefficient, radicand }) = &self.radical else { return Ok(Fraction::int(0)) };
        if radicand == m {
            return Ok(coefficient.clone());
        }
        let product = radicand * m;
        let root = whole_root(&product, budget)?;
        if &root * &root != product {
            return Err(MathError::TwoRoots);
        }
        coefficient.times(&Fraction::new(Poly::int(root), Poly::int(m.clone()), budget)?, budget)
    }
}

fn whole_root(n: &BigInt, budget: &Budget) -> Result<BigInt> {
    budget.spend(1 + n.bits() as usize)?;
    Ok(n.sqrt())
}

/// Returns `(s, m)` with `n = s² m`, where m is 1 or no square.
fn without_squares(mut n: BigInt, budget: &Budget) -> Result<(BigInt, BigInt)> {
    let mut outside = BigInt::from(1);
    let mut inside = BigInt::from(1);
    for divisor in 2..=LARGEST_TRIAL_DIVISOR {
        if n < (divisor * divisor).into() {
            break;
        }
        let mut times = 0;
        loop {
            budget.spend(1 + n.bits() as usize / 512)?;
            if !(&n % divisor).is_zero() {
                break;
            }
            n /= divisor;
            times += 1;
        }
        outside *= BigInt::from(divisor).pow(times / 2);
        inside *= divisor.pow(times % 2);
    }
    let root = whole_root(&n, budget)?;
    Ok(if &root * &root == n { (outside * root, inside) } else { (outside, inside * n) })
}

impl From<Fraction> for Surd {
    fn from(rational: Fraction) -> Self {
        Self { rational, radical: None }
    }
}

impl Neg for Surd {
    type Output = Self;

    fn neg(self) -> Self {
        let radical = self.radical.map(|radical| Radical { coefficient: -radical.coefficient, ..radical });
        Self { rational: -self.rational, radical }
    }
}
