//! Values with a denominator or a square root.
//!
//! An [`Expr`] has whole coefficients, and so has everything that counts. A denominator stays outside it, here, and
//! only code that asks for a fraction is ever given one.

use num_bigint::BigInt;
use num_traits::Signed;

use super::{Expression, Notes};
use crate::algebra::{self, Expr, Fraction, MathError, Node, Poly, Result, Sign, Surd, try_map};
use crate::budget::Budget;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Fractional {
    Quotient(Quotient),
    /// It has a root, or else it would be a quotient.
    Surd(Surd),
}

/// A quotient is an expression over a polynomial. No factor of that divides all the expression's coefficients, and it
/// leads with a positive coefficient. An arithmetic numerator is worked out, unless the denominator is 1.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Quotient {
    pub numerator: Expression,
    pub denominator: Poly,
    pub notation: Notation,
}

/// A notation says how a quotient of polynomials is shown by itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Notation {
    Plain,
    Factored,
    /// It is a number that has no more than so many decimal places.
    Decimal(u32),
}

impl Quotient {
    /// Divides, and cancels what it can.
    pub fn new(numerator: Expression, denominator: Poly, budget: &Budget) -> Result<Self> {
        if denominator.is_zero() {
            return Err(MathError::DivisionByZero);
        }
        numerator.check_limits()?;
        let expr = numerator.expr();
        if expr.is_arithmetic() {
            let fraction = Fraction::new(algebra::polynomial(&expr, budget)?, denominator, budget)?;
            return Ok(Self::of_fraction(&fraction, numerator.notes()));
        }
        let terms = terms(&expr, budget)?;
        let mut shared = denominator.clone();
        for term in &terms {
            shared = shared.gcd(&term.coefficient, budget)?;
        }
        if denominator.leads_negative() {
            shared = -shared;
        }
        if shared.is_one() {
            return Ok(Self { numerator, denominator, notation: Notation::Plain });
        }
        let terms = try_map(&terms, |term| term.divided(&shared, budget))?;
        Ok(Self {
            numerator: numerator.notes().attach(Expr::signed_sum(terms)),
            denominator: denominator.divided(&shared, budget)?.0,
            notation: Notation::Plain,
        })
    }

    pub fn of_fraction(fraction: &Fraction, notes: Notes) -> Self {
        Self {
            numerator: notes.attach(Expr::poly(fraction.numerator().clone())),
            denominator: fraction.denominator().clone(),
            notation: Notation::Plain,
        }
    }

    /// Returns it as a fraction, if it has no variables.
    pub fn as_fraction(&self, budget: &Budget) -> Result<Option<Fraction>> {
        if !self.numerator.is_arithmetic() {
            return Ok(None);
        }
        let numerator = algebra::polynomial(&self.numerator.expr(), budget)?;
        Fraction::of_coprime(numerator, self.denominator.clone()).map(Some)
    }

    /// Returns what it comes to once it is multiplied by a multiple of its denominator.
    pub fn cleared(&self, multiple: &Poly, budget: &Budget) -> Result<Expression> {
        let (scale, _) = multiple.divided(&self.denominator, budget)?;
        if scale.is_one() {
            return Ok(self.numerator.clone());
        }
        let notes = self.numerator.notes();
        let terms = terms(&self.numerator.expr(), budget)?;
        Ok(notes.attach(Expr::signed_sum(try_map(&terms, |term| term.scaled(&scale, budget))?)))
    }

    /// Returns the least common multiple of the denominators.
    pub fn common_denominator(quotients: &[Self], budget: &Budget) -> Result<Poly> {
        let mut common = Poly::one();
        for quotient in quotients {
            let ratio = Fraction::new(quotient.denominator.clone(), common.clone(), budget)?;
            common = common.times(ratio.numerator(), budget)?;
        }
        Ok(common)
    }
}

impl Fractional {
    pub fn of_surd(surd: Surd, notes: Notes) -> Self {
        match surd.as_fraction() {
            Some(fraction) => Self::Quotient(Quotient::of_fraction(fraction, notes)),
            None => Self::Surd(surd),
        }
    }

    pub fn numerator(&self) -> Option<&Expression> {
        match self {
            Self::Quotient(quotient) => Some(&quotient.numerator),
            Self::Surd(_) => None,
        }
    }

    /// Returns the expressions that it is made of: a quotient's two, or a surd's five.
    pub fn parts(&self) -> Vec<Expression> {
        match self {
            Self::Quotient(quotient) => {
                vec![quotient.numerator.clone(), Expr::poly(quotient.denominator.clone()).into()]
            }
            Self::Surd(surd) => surd.parts().map(|part| Expr::poly(part).into()).into(),
        }
    }

    /// Tells whether it has no variables.
    pub fn is_constant(&self) -> bool {
        self.numerator().is_none_or(Expression::is_arithmetic)
    }

    /// Returns it as a surd, if it is constant.
    pub fn as_surd(&self, budget: &Budget) -> Result<Option<Surd>> {
        Ok(match self {
            Self::Quotient(quotient) => quotient.as_fraction(budget)?.map(Surd::from),
            Self::Surd(surd) => Some(surd.clone()),
        })
    }

    pub fn to_quotient(&self) -> Result<Quotient> {
        match self {
            Self::Quotient(quotient) => Ok(quotient.clone()),
            Self::Surd(_) => Err(MathError::RootBesideVariables),
        }
    }

    pub fn negated(&self, budget: &Budget) -> Result<Self> {
        Self::product(&[Expression::from(Expr::int(-1)).into(), self.clone()], budget)
    }

    pub fn sum(terms: &[Self], budget: &Budget) -> Result<Self> {
        if let Some(sum) = Self::fold(terms, 0, Surd::plus, budget)? {
            return Ok(sum);
        }
        let quotients = try_map(terms, Self::to_quotient)?;
        let common = Quotient::common_denominator(&quotients, budget)?;
        let mut notes = Notes::default();
        let mut spliced = Vec::new();
        for quotient in &quotients {
            let cleared = notes.absorb(&quotient.cleared(&common, budget)?);
            match cleared.node() {
                Node::Sum(terms) => spliced.extend_from_slice(terms),
                Node::Poly(poly) if poly.is_zero() => {}
                _ => spliced.push(Summand::of(Sign::Plus, &cleared, budget)?.written()),
            }
        }
        Quotient::new(notes.attach(Expr::signed_sum(spliced)), common, budget).map(Self::Quotient)
    }

    pub fn product(factors: &[Self], budget: &Budget) -> Result<Self> {
        if let Some(product) = Self::fold(factors, 1, Surd::times, budget)? {
            return Ok(product);
        }
        let mut numerators = Vec::new();
        let mut denominator = Poly::one();
        for factor in factors {
            let factor = factor.to_quotient()?;
            denominator = denominator.times(&factor.denominator, budget)?;
            if factor.numerator != Expr::one().into() {
                numerators.push(factor.numerator);
            }
        }
        Quotient::new(Expression::product(numerators), denominator, budget).map(Self::Quotient)
    }

    /// Raises it to a power, which may be negative only where it is constant.
    pub fn pow(&self, exponent: &BigInt, budget: &Budget) -> Result<Self> {
        let notes = notes_of(std::slice::from_ref(self));
        if let Some(surd) = self.as_surd(budget)? {
            return Ok(Self::of_surd(surd.pow(exponent, budget)?, notes));
        }
        if exponent.is_negative() {
            return Err(MathError::DividedByVariables);
        }
        let Quotient { numerator, denominator, .. } = self.to_quotient()?;
        let power = Expr::new(Node::Power(numerator.expr(), exponent.clone()));
        Quotient::new(notes.attach(power), denominator.pow(exponent, budget)?, budget).map(Self::Quotient)
    }

    /// Combines the values, starting from a number, if they are all constant.
    fn fold(
        values: &[Self],
        start: i32,
        combine: fn(&Surd, &Surd, &Budget) -> Result<Surd>,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        if !values.iter().all(Self::is_constant) {
            return Ok(None);
        }
        let mut total = Surd::from(Fraction::int(start));
        for value in values {
            if let Some(surd) = value.as_surd(budget)? {
                total = combine(&total, &surd, budget)?;
            }
        }
        Ok(Some(Self::of_surd(total, notes_of(values))))
    }
}

impl From<Expression> for Fractional {
    fn from(numerator: Expression) -> Self {
        Self::Quotient(Quotient { numerator, denominator: Poly::one(), notation: Notation::Plain })
    }
}

fn notes_of(values: &[Fractional]) -> Notes {
    let mut notes = Notes::default();
    for numerator in values.iter().filter_map(Fractional::numerator) {
        notes.gather(numerator);
    }
    notes
}

/// A summand is a coefficient times factors that are more than arithmetic.
struct Summand {
    coefficient: Poly,
    others: Vec<Expr>,
}

/// Returns the terms of a sum, or the expression as one term.
fn terms(expr: &Expr, budget: &Budget) -> Result<Vec<Summand>> {
    match expr.node() {
        Node::Sum(terms) if !expr.is_arithmetic() => {
            try_map(terms, |(sign, term)| Summand::of(*sign, term, budget))
        }
        _ => Ok(vec![Summand::of(Sign::Plus, expr, budget)?]),
    }
}

impl Summand {
    fn of(sign: Sign, expr: &Expr, budget: &Budget) -> Result<Self> {
        let (constants, others): (Vec<_>, _) = expr.factors().iter().cloned().partition(Expr::is_arithmetic);
        let size = algebra::polynomial(&Expr::product(constants), budget)?;
        Ok(Self { coefficient: if sign == Sign::Minus { -size } else { size }, others })
    }

    fn scaled(&self, scale: &Poly, budget: &Budget) -> Result<(Sign, Expr)> {
        Ok(Self { coefficient: self.coefficient.times(scale, budget)?, others: self.others.clone() }
            .written())
    }

    fn divided(&self, divisor: &Poly, budget: &Budget) -> Result<(Sign, Expr)> {
        let (coefficient, _) = self.coefficient.divided(divisor, budget)?;
        Ok(Self { coefficient, others: self.others.clone() }.written())
    }

    fn written(self) -> (Sign, Expr) {
        let (sign, size) = match self.coefficient.leads_negative() {
            true => (Sign::Minus, -self.coefficient),
            false => (Sign::Plus, self.coefficient),
        };
        let mut factors = self.others;
        if !size.is_one() {
            factors.insert(0, Expr::poly(size));
        }
        (sign, Expr::product(factors))
    }
}
