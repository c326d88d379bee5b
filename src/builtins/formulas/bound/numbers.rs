//! The rules for arithmetic.

use super::affine::{Affine, Position};
use super::analysis::Analysis;
use super::growth::Growth;
use super::meaning::Meaning;
use crate::algebra::{Fraction, Sign, Surd};
use crate::lang::{Formula, Value};

impl Analysis<'_, '_> {
    pub fn growth_of(&mut self, formula: &Formula) -> Option<Growth> {
        let meaning = self.meaning(formula)?;
        self.growth(&meaning)
    }

    pub fn growth(&mut self, meaning: &Meaning) -> Option<Growth> {
        match meaning {
            Meaning::Fixed(value) => self.constant(value).map(|_| Growth::CONSTANT),
            Meaning::Index(position) => position.as_affine().map(|_| Growth::Polynomial(1)),
            Meaning::Number(growth) => Some(*growth),
            _ => None,
        }
    }

    /// Returns a fixed number or polynomial, and notes whether it divides by a symbol.
    pub fn constant(&mut self, value: &Value) -> Option<Surd> {
        let constant = self.read(value, |value, eval| value.surd(eval))?;
        let [.., denominator] = constant.over_one_denominator(self.eval.budget).ok()?;
        self.has_poles |= denominator.degree() > 0;
        Some(constant)
    }

    pub fn signed_sum(&mut self, terms: &[(Sign, Formula)]) -> Option<Meaning> {
        let mut parts = Vec::new();
        let mut index = Some(Position::from(Affine::default()));
        for (sign, term) in terms {
            let part = self.meaning(term)?;
            let signed =
                self.position(&part).and_then(|part| part.times(if *sign == Sign::Plus { 1 } else { -1 }));
            index = index.zip(signed).and_then(|(total, term)| total.plus(term));
            parts.push(part);
        }
        index.map(Meaning::Index).or_else(|| self.sum(&parts))
    }

    pub fn sum(&mut self, terms: &[Meaning]) -> Option<Meaning> {
        match self.combine(terms, Growth::plus) {
            Some(growth) => Some(Meaning::Number(growth)),
            None => self.factors(terms)?.merged().map(Meaning::Factors),
        }
    }

    fn combine(&mut self, parts: &[Meaning], operation: fn(Growth, Growth) -> Growth) -> Option<Growth> {
        let growths: Vec<Growth> = parts.iter().map(|part| self.growth(part)).collect::<Option<_>>()?;
        Some(growths.into_iter().reduce(operation).unwrap_or(Growth::CONSTANT))
    }

    pub fn product_of(&mut self, factors: &[Formula]) -> Option<Meaning> {
        let parts: Vec<Meaning> = factors.iter().map(|factor| self.meaning(factor)).collect::<Option<_>>()?;
        self.product(&parts)
    }

    pub fn product(&mut self, factors: &[Meaning]) -> Option<Meaning> {
        if let Some(index) = self.multiple_of_index(factors) {
            return Some(Meaning::Index(index));
        }
        match self.combine(factors, Growth::times) {
            Some(growth) => Some(Meaning::Number(growth)),
            None => self.factors(factors).map(Meaning::Factors),
        }
    }

    fn multiple_of_index(&self, factors: &[Meaning]) -> Option<Position> {
        let mut product = Position::from(Affine::number(1)?);
        for factor in factors {
            let factor = self.position(factor)?;
            product = match factor.as_number() {
                Some(number) => product.times(number)?,
                None => factor.times(product.as_number()?)?,
            };
        }
        Some(product)
    }

    /// Reads `A(B)`, which is a product where A is a whole number, and may be a polynomial's value elsewhere.
    pub fn touching(&mut self, pair: &[Formula; 2]) -> Option<Meaning> {
        self.affine_of(&pair[0])?;
        self.product_of(pair)
    }

    pub fn quotient(&mut self, [above, below]: &[Formula; 2]) -> Option<Meaning> {
        let dividend = self.meaning(above)?;
        let divisor = self.meaning(below)?;
        let reciprocal = self.reciprocal(&divisor)?;
        match self.growth(&dividend) {
            Some(growth) => Some(Meaning::Number(growth.times(reciprocal))),
            None => self.factors(&[dividend, divisor]).map(Meaning::Factors),
        }
    }

    /// The reciprocal of a sequence of order 1 has order 1 too.
    fn reciprocal(&mut self, divisor: &Meaning) -> Option<Growth> {
        if let Meaning::Fixed(value) = divisor {
            self.has_poles |= !self.constant(value)?.is_number();
            return Some(Growth::CONSTANT);
        }
        self.has_poles = true;
        // A term after the first is not 0 only if the ratio is not, and then no later term is.
        self.from += 1;
        self.growth(divisor).filter(|growth| growth.order() == 1)
    }

    pub fn power(&mut self, [base, exponent]: &[Formula; 2]) -> Option<Meaning> {
        let base = self.meaning(base)?;
        let exponent = self.affine_of(exponent)?;
        let growth = match (exponent.as_number(), &base) {
            (None, Meaning::Fixed(value)) => self.geometric(value, exponent)?,
            (None, _) => return None,
            (Some(times), _) if times < 0 => self.reciprocal(&base)?,
            (Some(times), _) => match self.growth(&base) {
                Some(growth) => growth.power(times.unsigned_abs()),
                None if times == 0 => return None,
                None => return self.factors(&[base]).map(Meaning::Factors),
            },
        };
        Some(Meaning::Number(growth))
    }

    pub fn geometric(&mut self, base: &Value, exponent: Affine) -> Option<Growth> {
        let base = self.constant(base).filter(|base| !base.as_fraction().is_some_and(Fraction::is_zero))?;
        if !base.is_number() && self.require(exponent, 0).is_none() {
            self.has_poles = true;
        }
        Some(Growth::GEOMETRIC)
    }

    pub fn of_degree(&mut self, x: &Formula, degree: &Formula) -> Option<Meaning> {
        let degree = self.integer_of(degree)?.try_into().ok()?;
        Some(Meaning::Number(self.growth_of(x)?.in_polynomial(degree)))
    }

    /// Reads `At(P, v, X)`, where one of P and X is fixed.
    pub fn substitution(&mut self, polynomial: &Formula, symbol: &[Formula], x: &Formula) -> Option<Meaning> {
        if !symbol.iter().all(|symbol| self.is_fixed(symbol)) {
            return None;
        }
        let polynomial = self.meaning(polynomial)?;
        let growth = self.growth(&polynomial).filter(|_| !self.has_poles)?;
        let is_x_fixed = self.is_fixed(x);
        let x = self.growth_of(x)?;
        Some(Meaning::Number(match (&polynomial, growth) {
            (Meaning::Fixed(value), _) => {
                x.in_polynomial(self.read(value, |value, eval| value.polynomial(eval))?.degree() as u64)
            }
            _ if !is_x_fixed => return None,
            (_, Growth::Polynomial(_)) => growth,
            // A base may become 0.
            _ => Growth::Recurrent(growth.order()),
        }))
    }

    pub fn remainder(&mut self, dividend: &Formula, modulus: &Formula) -> Option<Meaning> {
        let parts = [self.meaning(dividend)?, self.meaning(modulus)?];
        let [Some(dividend), Some(modulus)] = parts.each_ref().map(|part| self.position(part)) else {
            return self.factors(&parts)?.merged().map(|weave| Meaning::Factors(weave.ordered()));
        };
        let remainder = Some([dividend.as_affine()?, modulus.as_affine()?]);
        Some(Meaning::Index(Position { plain: Affine::default(), remainder }))
    }
}
