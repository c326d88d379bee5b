//! A polynomial, in whichever form suits it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{AddAssign, Neg, SubAssign};

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::dense::Dense;
use super::lehmer::whole_gcd;
use super::powers::{Powers, Symbol};
use super::size::{check_polynomial, log2};
use super::sparse::Sparse;
use crate::algebra::{MathError, Result};
use crate::budget::Budget;

/// A polynomial has whole coefficients. Nothing here reads it as a number, or as a polynomial in k alone, without
/// failing where it is not one.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Poly(Storage);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Storage {
    InK(Dense),
    /// Some term has a symbol other than k, or else there are a few terms and a high degree, as in `k^900 - 1`.
    Terms(Sparse),
}

use Storage::{InK, Terms};

const FEW_TERMS: usize = 8;
const HIGH_DEGREE: usize = 64;

/// These functions make a polynomial.
impl Poly {
    /// Returns a polynomial in k, from the lowest degree up.
    pub fn new(coefficients: impl IntoIterator<Item = BigInt>) -> Self {
        Self::from_dense(Dense::new(coefficients))
    }

    pub fn int(n: impl Into<BigInt>) -> Self {
        Self::new([n.into()])
    }

    pub fn zero() -> Self {
        Self(InK(Dense::default()))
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

    pub fn symbol(symbol: Symbol) -> Self {
        Self::monomial(Powers::of(symbol, 1), BigInt::one())
    }

    pub fn monomial(powers: Powers, coefficient: BigInt) -> Self {
        Self::from_terms([(powers, coefficient)])
    }

    /// Returns the sum of the terms.
    pub fn from_terms(terms: impl IntoIterator<Item = (Powers, BigInt)>) -> Self {
        Self::from_sparse(terms.into_iter().collect())
    }

    /// Returns c₀ + (k - r₀) (c₁ + (k - r₁) (c₂ + …)), where rⱼ is `root(j)`.
    pub fn from_newton(c: Vec<BigInt>, root: impl Fn(usize) -> usize, budget: &Budget) -> Result<Self> {
        Dense::from_newton(c, root, budget).map(Self::from_dense)
    }

    fn from_dense(dense: Dense) -> Self {
        let mut terms = dense.coefficients().iter().rev().filter(|n| !n.is_zero());
        let is_sparse = dense.degree() >= HIGH_DEGREE && terms.nth(FEW_TERMS).is_none();
        let poly = Self(InK(dense));
        if is_sparse { Self(Terms(poly.sparse().into_owned())) } else { poly }
    }

    fn from_sparse(sparse: Sparse) -> Self {
        let is_sparse = || sparse.0.len() <= FEW_TERMS && sparse.0.keys().any(|p| p.degree() >= HIGH_DEGREE);
        if sparse.is_in_k() && !is_sparse() { Self(InK(by_degree(sparse))) } else { Self(Terms(sparse)) }
    }

    /// Returns all the coefficients, if it is in k alone.
    fn dense(&self) -> Option<Cow<'_, Dense>> {
        match &self.0 {
            InK(dense) => Some(Cow::Borrowed(dense)),
            Terms(sparse) => sparse.is_in_k().then(|| Cow::Owned(by_degree(sparse.clone()))),
        }
    }

    /// Returns the coefficients of both, if they are in k alone and not both sparse.
    fn dense_with<'a>(&'a self, other: &'a Self) -> Option<[Cow<'a, Dense>; 2]> {
        let is_sparse = |poly: &Self| poly.size() <= FEW_TERMS;
        match (&self.0, &other.0) {
            (InK(a), InK(b)) => Some([Cow::Borrowed(a), Cow::Borrowed(b)]),
            _ if is_sparse(self) && is_sparse(other) || other.has_symbols() => None,
            _ => Some([self.dense()?, other.dense()?]),
        }
    }

    fn sparse(&self) -> Cow<'_, Sparse> {
        match &self.0 {
            InK(_) => Cow::Owned(self.terms().map(|(powers, n)| (powers, n.clone())).collect()),
            Terms(sparse) => Cow::Borrowed(sparse),
        }
    }
}

/// These functions tell what it is made of.
impl Poly {
    /// Returns the terms that are not 0, from the highest powers down.
    pub fn terms(&self) -> impl DoubleEndedIterator<Item = (Powers, &BigInt)> + Clone {
        let (in_k, others) = match &self.0 {
            InK(dense) => (dense.coefficients(), None),
            Terms(sparse) => (&[][..], Some(&sparse.0)),
        };
        let in_k = in_k.iter().enumerate().filter(|(_, n)| !n.is_zero());
        let others = others.into_iter().flatten().map(|(powers, n)| (powers.clone(), n));
        in_k.map(|(degree, n)| (Powers::of(Symbol::K, degree), n)).chain(others).rev()
    }

    /// Returns the only term, if it has just one.
    pub fn as_monomial(&self) -> Option<(Powers, &BigInt)> {
        let mut terms = self.terms();
        terms.next().filter(|_| terms.next().is_none())
    }

    /// Returns k or another symbol, if it is just that.
    pub fn as_symbol(&self) -> Option<Symbol> {
        let (powers, n) = self.as_monomial()?;
        (n.is_one() && powers.degree() == 1).then(|| powers.factors()[0].0.clone())
    }

    /// Tells whether it has a symbol other than k.
    pub fn has_symbols(&self) -> bool {
        matches!(&self.0, Terms(sparse) if !sparse.is_in_k())
    }

    /// Returns every symbol that occurs in it, k too.
    pub fn symbols(&self) -> BTreeSet<Symbol> {
        match &self.0 {
            InK(dense) => (dense.degree() > 0).then_some(Symbol::K).into_iter().collect(),
            Terms(sparse) => sparse.0.keys().flat_map(Powers::factors).map(|(s, _)| s.clone()).collect(),
        }
    }

    /// Returns the coefficients of a polynomial in k alone, from the lowest degree up. `purpose` says in an error what
    /// needed them.
    pub fn coefficients(&self, purpose: &'static str) -> Result<Cow<'_, [BigInt]>> {
        let coefficients = if self.has_symbols() { None } else { self.in_one_symbol() };
        coefficients.ok_or_else(|| self.no_number(purpose))
    }

    /// Returns the coefficients of a polynomial in at most one symbol, whichever that is, from the lowest degree up.
    pub fn in_one_symbol(&self) -> Option<Cow<'_, [BigInt]>> {
        match &self.0 {
            InK(dense) => Some(dense.coefficients().into()),
            Terms(_) if self.symbols().len() > 1 => None,
            Terms(sparse) => Some(by_degree(sparse.clone()).coefficients().to_vec().into()),
        }
    }

    /// Returns the coefficient of each power of the symbol that occurs.
    pub fn by_power_of(&self, symbol: &Symbol) -> BTreeMap<usize, Self> {
        let mut parts = BTreeMap::<usize, Sparse>::new();
        for (powers, n) in self.terms() {
            let others = powers.map(|own, exponent| if own == symbol { 0 } else { exponent });
            parts.entry(powers.exponent(symbol)).or_default().add(others, n.clone());
        }
        parts.into_iter().map(|(exponent, part)| (exponent, Self::from_sparse(part))).collect()
    }

    /// Returns what multiplies the highest power of the symbol.
    pub fn leading_in(&self, symbol: &Symbol) -> Self {
        self.by_power_of(symbol).pop_last().map_or_else(Self::zero, |(_, lead)| lead)
    }

    /// Returns the total degree, which is 0 for every number, even for zero.
    pub fn degree(&self) -> usize {
        match &self.0 {
            InK(dense) => dense.degree(),
            Terms(sparse) => sparse.0.keys().map(Powers::degree).max().unwrap_or(0),
        }
    }

    pub fn degree_in(&self, symbol: &Symbol) -> usize {
        match &self.0 {
            InK(dense) if *symbol == Symbol::K => dense.degree(),
            InK(_) => 0,
            Terms(sparse) => sparse.0.keys().map(|powers| powers.exponent(symbol)).max().unwrap_or(0),
        }
    }

    pub fn holds_k(&self) -> bool {
        self.degree_in(&Symbol::K) > 0
    }

    /// Returns how many coefficients it keeps, as a measure of work.
    pub fn size(&self) -> usize {
        match &self.0 {
            InK(dense) => 1 + dense.degree(),
            Terms(sparse) => sparse.0.len(),
        }
    }

    pub fn is_zero(&self) -> bool {
        matches!(&self.0, InK(dense) if dense.coefficients().is_empty())
    }

    pub fn is_one(&self) -> bool {
        matches!(&self.0, InK(dense) if matches!(dense.coefficients(), [only] if only.is_one()))
    }

    pub fn leads_negative(&self) -> bool {
        match &self.0 {
            InK(dense) => dense.coefficients().last().is_some_and(Signed::is_negative),
            Terms(sparse) => sparse.0.values().next_back().is_some_and(Signed::is_negative),
        }
    }

    pub fn constant_term(&self) -> &BigInt {
        static ZERO: BigInt = BigInt::ZERO;
        match &self.0 {
            InK(dense) => dense.coefficients().first().unwrap_or(&ZERO),
            Terms(sparse) => sparse.0.get(&Powers::default()).unwrap_or(&ZERO),
        }
    }

    pub fn as_int(&self) -> Option<BigInt> {
        matches!(&self.0, InK(dense) if dense.degree() == 0).then(|| self.constant_term().clone())
    }

    /// Returns the number that it is, or else fails. `purpose` says in an error what needed a number.
    pub fn number(&self, purpose: &'static str) -> Result<BigInt> {
        self.as_int().ok_or_else(|| self.no_number(purpose))
    }

    /// Returns the number that decides whether it counts as true.
    pub fn truth_number(&self) -> Result<BigInt> {
        self.number(match self.has_symbols() {
            true => "telling whether a coefficient is 0",
            false => "telling whether a coefficient with k is 0",
        })
    }

    fn no_number(&self, purpose: &'static str) -> MathError {
        match self.symbols().into_iter().find(|symbol| *symbol != Symbol::K) {
            Some(Symbol::Named(name)) => MathError::HasSymbol(purpose, name),
            _ => MathError::NeedsNumber(purpose),
        }
    }
}

/// These functions do arithmetic.
impl Poly {
    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self> {
        match self.dense_with(other) {
            Some([a, b]) => a.times(&b, budget).map(Self::from_dense),
            None => self.sparse().times(&other.sparse(), budget).map(Self::from_sparse),
        }
    }

    pub fn pow(&self, exponent: &BigInt, budget: &Budget) -> Result<Self> {
        self.check_power(exponent, 0.0, budget)?;
        let n = exponent.to_usize().unwrap_or(usize::MAX);
        if self.degree() > 0
            && let Some((powers, coefficient)) = self.as_monomial()
        {
            let coefficient = Self::int(coefficient.clone()).pow(exponent, budget)?.number("a power")?;
            return Ok(Self::monomial(powers.map(|_, own| own * n), coefficient));
        }
        let sparse = match &self.0 {
            InK(dense) => return dense.pow(exponent, budget).map(Self::from_dense),
            Terms(sparse) => sparse.clone(),
        };
        let symbols = self.symbols();
        match symbols.first().filter(|_| symbols.len() == 1 && 2 * self.size() > self.degree()) {
            Some(only) => {
                let power = by_degree(sparse).pow(exponent, budget)?;
                let terms = power.coefficients().iter().enumerate();
                Ok(Self::from_terms(terms.map(|(degree, n)| (Powers::of(only.clone(), degree), n.clone()))))
            }
            None => Ok(Self::from_sparse(sparse.pow(n, budget)?)),
        }
    }

    /// Refuses what is as large as this power, with `more_bits` for each factor, before any of it is worked out.
    pub(super) fn check_power(&self, exponent: &BigInt, more_bits: f64, budget: &Budget) -> Result<()> {
        let n = exponent.to_f64().unwrap_or(f64::MAX).min(1e300);
        // The sum of the coefficients' sizes bounds every coefficient of a power.
        let bits = n * (log2(&self.terms().map(|(_, n)| n.abs()).sum()) + more_bits);
        let degree = n * self.degree() as f64;
        let terms = match &self.0 {
            InK(_) => degree,
            Terms(sparse) => {
                let in_a_box = self.symbols().into_iter().map(|s| 1.0 + n * self.degree_in(&s) as f64);
                let choices = (1..sparse.0.len()).map(|i| 1.0 + n / i as f64);
                in_a_box.product::<f64>().min(choices.product())
            }
        };
        // The bound on the terms is far too high for the square or the cube of a long polynomial.
        check_polynomial(degree, if n > 3.0 { terms } else { terms.min(degree) }, bits, budget)
    }

    /// Returns the quotient and the remainder of long division, in whole numbers. Division by 0 leaves everything.
    pub fn divided(&self, divisor: &Self, budget: &Budget) -> Result<(Self, Self)> {
        if let Some([a, b]) = self.dense_with(divisor) {
            let (quotient, remainder) = a.divided(&b, budget)?;
            return Ok((Self::from_dense(quotient), Self::from_dense(remainder)));
        }
        let (quotient, remainder) =
            self.sparse().into_owned().divided(divisor.sparse().into_owned(), budget)?;
        Ok((Self::from_sparse(quotient), Self::from_sparse(remainder)))
    }

    /// Returns the largest number and powers that divide them all, with the sign of the first.
    pub fn common_monomial<'a>(polys: impl IntoIterator<Item = &'a Self>, budget: &Budget) -> Result<Self> {
        let mut terms = polys.into_iter().flat_map(Self::terms);
        let Some((mut shared, first)) = terms.next() else { return Ok(Self::one()) };
        let mut content = first.abs();
        for (powers, n) in terms {
            shared = shared.shared_with(&powers);
            content = whole_gcd(n.abs(), content, budget)?;
        }
        Ok(Self::monomial(shared, if first.is_negative() { -content } else { content }))
    }

    /// Returns the quotient, if there is an exact one.
    pub fn divided_exactly(&self, divisor: &Self, budget: &Budget) -> Result<Option<Self>> {
        if self.has_symbols() || divisor.has_symbols() {
            let quotient = self.sparse().into_owned().divided_exactly(&divisor.sparse(), budget)?;
            return Ok(quotient.map(Self::from_sparse));
        }
        let (quotient, remainder) = self.divided(divisor, budget)?;
        Ok((remainder.is_zero() && !divisor.is_zero()).then_some(quotient))
    }

    pub fn derivative(&self, symbol: &Symbol) -> Self {
        if let (InK(dense), Symbol::K) = (&self.0, symbol) {
            return Self::from_dense(dense.derivative());
        }
        let once = Powers::of(symbol.clone(), 1);
        Self::from_terms(self.terms().map(|(powers, n)| (powers.without(&once), n * powers.exponent(symbol))))
    }

    /// Puts the symbol `new` in place of `old`.
    pub fn renamed(&self, old: &Symbol, new: &Symbol) -> Self {
        if old == new {
            return self.clone();
        }
        Self::from_terms(self.terms().map(|(powers, n)| {
            let exponent = powers.exponent(old);
            let others = powers.without(&Powers::of(old.clone(), exponent));
            (others.times(&Powers::of(new.clone(), exponent)), n.clone())
        }))
    }

    /// Puts a number in place of k.
    pub fn at(&self, k: &BigInt, budget: &Budget) -> Result<Self> {
        self.substituted(&Symbol::K, &Self::int(k.clone()), budget)
    }

    /// Puts `x` in place of the symbol.
    pub fn substituted(&self, symbol: &Symbol, x: &Self, budget: &Budget) -> Result<Self> {
        match (&self.0, x.as_int()) {
            _ if self.degree_in(symbol) == 0 => Ok(self.clone()),
            (InK(dense), Some(k)) => Ok(Self::int(dense.at(&k, budget)?)),
            _ => Self::series(self.by_power_of(symbol), x, budget),
        }
    }

    /// Returns the sum of each coefficient times that power of `x`, by Horner's rule.
    pub fn series(mut coefficients: BTreeMap<usize, Self>, x: &Self, budget: &Budget) -> Result<Self> {
        let Some((mut above, mut total)) = coefficients.pop_last() else { return Ok(Self::zero()) };
        x.check_power(&above.into(), 0.0, budget)?;
        if x.degree() > 0 && x.as_monomial().is_some() {
            // Horner's rule would move every term once for each power.
            total = total.times(&x.pow(&above.into(), budget)?, budget)?;
            for (exponent, coefficient) in coefficients {
                total += &coefficient.times(&x.pow(&exponent.into(), budget)?, budget)?;
            }
            return Ok(total);
        }
        for (exponent, coefficient) in coefficients.into_iter().rev().chain([(0, Self::zero())]) {
            total = match above - exponent {
                0 => total,
                1 => x.times(&total, budget)?,
                gap => x.pow(&gap.into(), budget)?.times(&total, budget)?,
            };
            total += &coefficient;
            above = exponent;
        }
        Ok(total)
    }

    /// Adds or subtracts, as `with` does for one coefficient.
    fn combine(&mut self, other: &Self, with: impl Fn(&mut BigInt, &BigInt)) {
        *self = match (std::mem::take(self), &other.0) {
            (Self(InK(mut dense)), InK(theirs)) => {
                dense.combine(theirs, with);
                Self::from_dense(dense)
            }
            (Self(InK(mut dense)), Terms(theirs)) if theirs.is_in_k() && dense.degree() >= HIGH_DEGREE => {
                dense.combine_terms(theirs.0.iter().map(|(powers, n)| (powers.degree(), n)), with);
                Self::from_dense(dense)
            }
            (ours, _) => {
                let mut sum = match ours {
                    Self(Terms(sparse)) => sparse,
                    in_k => in_k.sparse().into_owned(),
                };
                for (powers, n) in other.terms() {
                    let mut change = BigInt::ZERO;
                    with(&mut change, n);
                    sum.add(powers, change);
                }
                Self::from_sparse(sum)
            }
        };
    }
}

/// Returns a polynomial in one symbol, as if that were k.
fn by_degree(sparse: Sparse) -> Dense {
    let mut coefficients = Vec::new();
    for (powers, n) in sparse.0 {
        coefficients.resize(powers.degree(), BigInt::ZERO);
        coefficients.push(n);
    }
    Dense::new(coefficients)
}

impl Default for Poly {
    fn default() -> Self {
        Self::zero()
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

    fn neg(mut self) -> Poly {
        let coefficients: &mut dyn Iterator<Item = &mut BigInt> = match &mut self.0 {
            InK(dense) => &mut dense.0.iter_mut(),
            Terms(sparse) => &mut sparse.0.values_mut(),
        };
        for n in coefficients {
            *n = -std::mem::take(n);
        }
        self
    }
}
