//! A polynomial in k, kept as the product that the choices made it.

use num_bigint::BigInt;
use num_traits::Signed;

use crate::algebra::{Domain, Expr, Node, Poly, Result, Sign, school_factorization};
use crate::budget::Budget;
use crate::derive::detail::Detail;
use crate::derive::rule::Rule;
use crate::sorting::Sort;

#[derive(Debug, Clone, PartialEq)]
pub struct Factored {
    pub sign: Sign,
    /// Numbers as they arose, then k, k - 1 and so on, then higher degrees. No base is 1 or leads negative.
    powers: Vec<(Poly, usize)>,
}

impl Factored {
    pub fn unit(sign: Sign) -> Self {
        Self { sign, powers: Vec::new() }
    }

    /// `(k - taken)^times`: the choices for so many vertices. Where k is too small a number, there are none.
    pub fn choices(taken: usize, times: usize, over: &Domain) -> Self {
        let base =
            over.size().map_or_else(|| Poly::k_minus(taken), |k| Poly::int((k - taken).max(BigInt::ZERO)));
        Self::unit(Sign::Plus).with(base, times)
    }

    pub fn of(poly: &Poly, budget: &Budget) -> Result<Self> {
        let found = school_factorization(poly, budget)?;
        let sign = if found.content.is_negative() { Sign::Minus } else { Sign::Plus };
        let number = Self::unit(sign).with(Poly::int(found.content.abs()), 1);
        Ok(found.factors.into_iter().fold(number, |all, (base, times)| all.with(base, times)))
    }

    fn with(mut self, base: Poly, times: usize) -> Self {
        if times == 0 || base.is_one() || self.is_zero() {
            return self;
        }
        match self.powers.iter_mut().find(|(known, _)| *known == base && base.degree() > 0) {
            _ if base.is_zero() => self.powers = vec![(base, 1)],
            Some((_, known)) => *known += times,
            None => self.powers.push((base, times)),
        }
        self.powers.sort_on(|(base, _)| {
            (base.degree(), base.symbols(), (base.degree() > 0).then(|| base.constant_term().abs()))
        });
        self
    }

    pub fn times(&self, other: &Self) -> Self {
        let signed = Self { sign: self.sign.times(other.sign), ..self.clone() };
        other.powers.iter().fold(signed, |all, (base, times)| all.with(base.clone(), *times))
    }

    pub fn is_zero(&self) -> bool {
        self.powers.first().is_some_and(|(base, _)| base.is_zero())
    }

    fn exponent(&self, base: &Poly) -> usize {
        self.powers.iter().find(|(known, _)| known == base).map_or(0, |(_, times)| *times)
    }

    /// The total degree.
    pub fn degree(&self) -> usize {
        self.powers.iter().map(|(base, times)| base.degree() * times).sum()
    }

    /// Returns the factors that all show, where each has at most one number.
    pub fn shared_by(all: &[Self]) -> Self {
        let mut shared = Self::unit(Sign::Plus);
        for (base, _) in all.iter().take(1).flat_map(|first| &first.powers) {
            shared = shared.with(base.clone(), all.iter().map(|each| each.exponent(base)).min().unwrap_or(0));
        }
        shared
    }

    /// Returns the sum of the terms, each without the shared factors.
    pub fn total(terms: &[Self], shared: &Self, budget: &Budget) -> Result<Poly> {
        let mut total = Poly::zero();
        for term in terms {
            total += &term.without(shared).value(budget)?;
        }
        Ok(total)
    }

    /// Without some of its own factors.
    pub fn without(&self, shared: &Self) -> Self {
        let lowered = self.powers.iter().map(|(base, times)| (base.clone(), times - shared.exponent(base)));
        lowered.fold(Self::unit(self.sign), |all, (base, times)| all.with(base, times))
    }

    /// With one number in place of all its numbers.
    pub fn with_one_number(&self, budget: &Budget) -> Result<Self> {
        let (numbers, with_k) = self.powers.iter().cloned().partition(|(base, _)| base.degree() == 0);
        let number = Self { sign: Sign::Plus, powers: numbers }.value(budget)?;
        Ok(Self { sign: self.sign, powers: with_k }.with(number, 1))
    }

    pub fn value(&self, budget: &Budget) -> Result<Poly> {
        let unit = if self.sign == Sign::Plus { Poly::one() } else { -Poly::one() };
        self.powers
            .iter()
            .try_fold(unit, |all, (base, times)| all.times(&base.pow(&(*times).into(), budget)?, budget))
    }

    /// Without the sign.
    pub fn factors(&self) -> Vec<Expr> {
        let power = |(base, times): &(Poly, usize)| match (Expr::poly(base.clone()), *times) {
            (base, 1) => base,
            (base, times) => Expr::new(Node::Power(base, times.into())),
        };
        self.powers.iter().map(power).collect()
    }

    /// Tells whether it is a number or one polynomial, so that nothing in it is left to multiply.
    pub fn is_plain(&self) -> bool {
        matches!(self.powers[..], [] | [(_, 1)])
    }

    /// Writes the terms as a sum. The first keeps its brackets, as in `(k - 1) - 1`, by being a product of one factor.
    pub fn sum(terms: &[Self]) -> Expr {
        let mut terms = Vec::from_iter(terms.iter().map(Self::written));
        if let [(Sign::Plus, first), _, ..] = &mut terms[..]
            && first.as_poly().is_some_and(|poly| poly.degree() > 0 && poly.as_symbol().is_none())
        {
            *first = Expr::new(Node::Product(vec![first.clone()]));
        }
        Expr::signed_sum(terms)
    }

    /// Returns the rule that finds these factors in their product, and what it rests on.
    pub fn found_by(&self) -> Result<(Rule, Detail)> {
        let brackets = self.powers.iter().filter(|(base, _)| base.as_monomial().is_none());
        if brackets.map(|(_, times)| times).sum::<usize>() == 1 {
            return Ok((Rule::CommonFactor, Detail::None));
        }
        Ok((Rule::Factor, Detail::roots(self.powers.iter().map(|(base, _)| base))?))
    }

    pub fn multiplied_out(&self, budget: &Budget) -> Result<Self> {
        let size = Self { sign: Sign::Plus, ..self.clone() }.value(budget)?;
        Ok(Self::unit(self.sign).with(size, 1))
    }

    pub fn written(&self) -> (Sign, Expr) {
        (self.sign, Expr::product(self.factors()))
    }
}
