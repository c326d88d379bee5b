//! What a comparison holds against 0: its left side less its right.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Pow, Signed, ToPrimitive, Zero};

use super::ids::VarId;
use crate::algebra::{Expr, Node, Var};
use crate::sorting::Sort;

/// A number plus multiples of some terms. `C` is a condition.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Total<C> {
    pub constant: BigInt,
    /// No coefficient is 0. The values of variables come first, ascending and each once.
    pub terms: Vec<(BigInt, Addend<C>)>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Addend<C> {
    Value(VarId),
    /// This is 1 where the condition holds, and else 0.
    Truth(C),
    Product(Vec<Total<C>>),
    Power(Total<C>, u32),
    Abs(Total<C>),
    Mod(Total<C>, BigInt),
}

impl<C> Total<C> {
    pub fn number(constant: BigInt) -> Self {
        Self { constant, terms: Vec::new() }
    }

    pub fn of(term: Addend<C>) -> Self {
        Self { constant: BigInt::zero(), terms: vec![(BigInt::one(), term)] }
    }

    fn new(constant: BigInt, mut terms: Vec<(BigInt, Addend<C>)>) -> Self {
        terms.sort_on(|(_, term)| term.as_value().unwrap_or(VarId::MAX));
        terms.dedup_by(|next, kept| {
            let is_alike = next.1.as_value().is_some_and(|var| kept.1.as_value() == Some(var));
            if is_alike {
                kept.0 += &next.0;
            }
            is_alike
        });
        terms.retain(|(coefficient, _)| !coefficient.is_zero());
        Self { constant, terms }
    }

    pub fn sum(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut constant = BigInt::zero();
        let mut terms = Vec::new();
        for part in parts {
            constant += part.constant;
            terms.extend(part.terms);
        }
        Self::new(constant, terms)
    }

    pub fn product(factors: Vec<Self>) -> Self {
        let (numbers, mut others): (Vec<_>, Vec<_>) = factors.into_iter().partition(|f| f.terms.is_empty());
        let rest = match others.len() {
            0 | 1 => others.pop().unwrap_or(Self::number(BigInt::one())),
            _ => Self::of(Addend::Product(others)),
        };
        rest.times(&numbers.into_iter().map(|number| number.constant).product())
    }

    pub fn times(self, scale: &BigInt) -> Self {
        let terms = self.terms.into_iter().map(|(coefficient, term)| (coefficient * scale, term));
        Self::new(self.constant * scale, terms.collect())
    }

    pub fn negated(mut self) -> Self {
        for (coefficient, _) in &mut self.terms {
            *coefficient = -std::mem::take(coefficient);
        }
        Self { constant: -self.constant, terms: self.terms }
    }

    pub fn plus(self, number: impl Into<BigInt>) -> Self {
        Self { constant: self.constant + number.into(), ..self }
    }

    /// Turns it into a number, if it is one term that has only numbers in it.
    pub fn worked_out(self) -> Self {
        let is_number = |term: &Addend<C>| {
            !term.parts().is_empty() && term.parts().iter().all(|part| part.terms.is_empty())
        };
        match &self.terms[..] {
            [(_, only)] if is_number(only) => Self::number(self.value(&|_| 0, &|_| false)),
            _ => self,
        }
    }

    /// Tells whether each term is the value of a variable.
    pub fn is_linear(&self) -> bool {
        self.terms.iter().all(|(_, term)| term.as_value().is_some())
    }

    /// Tells whether it is `A + B x` for this variable x, where its conditions are fixed.
    pub fn is_linear_in(&self, var: VarId) -> bool {
        self.terms.iter().all(|(_, term)| {
            let mut parts = term.parts().iter().filter(|part| part.holds_value(var));
            match (term, parts.next(), parts.next()) {
                (Addend::Product(_), Some(only), None) => only.is_linear_in(var),
                (_, first, _) => first.is_none(),
            }
        })
    }

    /// Tells whether the variable's value stands in it, outside its conditions.
    pub fn holds_value(&self, var: VarId) -> bool {
        self.any(|term| term.as_value() == Some(var))
    }

    /// Tells whether some term passes the test, however deep it lies. Conditions are not entered.
    pub fn any(&self, test: impl Fn(&Addend<C>) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |term| found |= test(term));
        found
    }

    /// Tells whether its terms are variables that are all added once, or all taken away once.
    pub fn is_plain(&self) -> bool {
        self.is_linear() && self.terms.iter().all(|(c, _)| c.magnitude().is_one() && *c == self.terms[0].0)
    }

    /// Returns the same total with other variables and conditions.
    pub fn map<D>(&self, var: &dyn Fn(VarId) -> VarId, condition: &dyn Fn(&C) -> D) -> Total<D> {
        self.with_values(&|a| Total::of(Addend::Value(var(a))), condition)
    }

    /// Returns the same total with another in the place of a variable's value. Conditions stay as they are.
    pub fn substituted(&self, var: VarId, new: &Self) -> Self
    where
        C: Clone,
    {
        self.with_values(&|a| if a == var { new.clone() } else { Self::of(Addend::Value(a)) }, &C::clone)
    }

    fn with_values<D>(&self, value: &dyn Fn(VarId) -> Total<D>, condition: &dyn Fn(&C) -> D) -> Total<D> {
        let map = |part: &Self| part.with_values(value, condition);
        let term = |term: &Addend<C>| match term {
            Addend::Value(a) => value(*a),
            Addend::Truth(truth) => Total::of(Addend::Truth(condition(truth))),
            Addend::Product(factors) => Total::of(Addend::Product(factors.iter().map(map).collect())),
            Addend::Power(base, exponent) => Total::of(Addend::Power(map(base), *exponent)),
            Addend::Abs(inner) => Total::of(Addend::Abs(map(inner))),
            Addend::Mod(inner, modulus) => Total::of(Addend::Mod(map(inner), modulus.clone())),
        };
        Total::sum(self.terms.iter().map(|(c, old)| term(old).times(c))).plus(self.constant.clone())
    }

    /// Visits each term, and then the terms inside it. Conditions are not entered.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Addend<C>)) {
        for (_, term) in &self.terms {
            term.walk(visit);
        }
    }

    /// Returns its exact value, given that of each variable and each condition.
    pub fn value(&self, var: &dyn Fn(VarId) -> i64, holds: &dyn Fn(&C) -> bool) -> BigInt {
        let of = |part: &Self| part.value(var, holds);
        let term = |term: &Addend<C>| match term {
            Addend::Value(a) => var(*a).into(),
            Addend::Truth(condition) => u8::from(holds(condition)).into(),
            Addend::Product(factors) => factors.iter().map(of).product(),
            Addend::Power(base, exponent) => of(base).pow(*exponent),
            Addend::Abs(inner) => of(inner).abs(),
            Addend::Mod(inner, modulus) => of(inner).mod_floor(modulus),
        };
        self.terms.iter().fold(self.constant.clone(), |total, (c, each)| total + c * term(each))
    }

    /// Returns a bound on the binary logarithm of its size, given one for each variable.
    pub fn bits(&self, of_a_value: f64) -> f64 {
        let of = |part: &Self| part.bits(of_a_value);
        let log = |n: &BigInt| {
            n.abs().to_f64().filter(|n| n.is_finite()).map_or(n.bits() as f64, |n| n.max(1.0).log2())
        };
        let term = |term: &Addend<C>| match term {
            Addend::Value(_) => of_a_value,
            Addend::Truth(_) => 0.0,
            Addend::Product(factors) => factors.iter().map(of).sum(),
            Addend::Power(base, exponent) => of(base) * f64::from(*exponent),
            Addend::Abs(inner) => of(inner),
            Addend::Mod(_, modulus) => log(modulus),
        };
        let largest =
            self.terms.iter().map(|(c, each)| log(c) + term(each)).fold(log(&self.constant), f64::max);
        largest + ((self.terms.len() + usize::from(!self.constant.is_zero())).max(1) as f64).log2()
    }

    pub fn to_expr(&self, vars: &[Var], condition: &dyn Fn(&C) -> Expr) -> Expr {
        let of = |part: &Self| part.to_expr(vars, condition);
        let term = |term: &Addend<C>| match term {
            Addend::Value(a) => Expr::value_of(vars[*a].clone()),
            Addend::Truth(truth) => condition(truth),
            Addend::Product(factors) => Expr::product(factors.iter().map(of)),
            Addend::Power(base, exponent) => Expr::new(Node::Power(of(base), (*exponent).into())),
            Addend::Abs(inner) => of(inner).abs(),
            Addend::Mod(inner, modulus) => of(inner).modulo(modulus.clone()),
        };
        let terms = self.terms.iter().map(|(c, each)| Expr::product([Expr::int(c.clone()), term(each)]));
        Expr::sum(terms.chain([Expr::int(self.constant.clone())]))
    }
}

impl<C> Addend<C> {
    pub fn as_value(&self) -> Option<VarId> {
        if let Self::Value(var) = self { Some(*var) } else { None }
    }

    pub fn parts(&self) -> &[Total<C>] {
        match self {
            Self::Value(_) | Self::Truth(_) => &[],
            Self::Product(factors) => factors,
            Self::Power(part, _) | Self::Abs(part) | Self::Mod(part, _) => std::slice::from_ref(part),
        }
    }

    /// Visits this term and then each inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        for part in self.parts().iter() {
            part.walk(visit);
        }
    }
}
