//! One side of an equation, as `Equal` and `:verify` read it.

use crate::algebra::{self, Domain, Expr, Fraction, MathError, Poly, Surd, Symbol};
use crate::compare::{self, Counterexample};
use crate::count::{self, Agreement, RoleOfK};
use crate::document::Math;
use crate::lang::{Argument, At, Evaluator, Result, Subject, Value};

pub struct Side {
    /// This is the numerator, in which a symbol stands in for any square root.
    pub subject: Subject,
    denominator: Poly,
    /// This is the whole side, where it has a square root.
    surd: Option<Surd>,
    /// Whether it has k in a coefficient, or is a polynomial that was summed for every k.
    pub holds_k: bool,
    /// The sums in it hold from this k upward.
    pub least_k: i64,
}

/// A difference is the first case in which two sides differ, with what each of them is there.
pub struct Difference {
    pub case: Counterexample,
    pub values: [Math; 2],
    /// Whether k is written anywhere in either side.
    pub holds_k: bool,
}

impl Side {
    pub fn of(eval: &mut Evaluator, argument: &Argument) -> Result<Self> {
        let span = argument.span();
        let surd = argument.value.as_surd().cloned();
        let (numerator, denominator) = match &surd {
            Some(surd) => {
                let (numerator, denominator) = with_symbol_for_root(surd, eval).at(span)?;
                (Argument { value: Value::polynomial(numerator), ..*argument }, denominator)
            }
            None => argument.split(),
        };
        let subject = numerator.subject(eval)?;
        eval.check_values(&subject.expr, eval.scope.domain(), span);
        let valid_from = argument.value.valid_from();
        let is_sum_for_every_k = subject.expr.is_arithmetic() && valid_from.is_some();
        let holds_k = count::holds_k(&subject.expr) || denominator.holds_k() || is_sum_for_every_k;
        Ok(Self { subject, denominator, surd, holds_k, least_k: valid_from.unwrap_or(1) })
    }

    pub fn agreement(&self, other: &Self, role: RoleOfK, eval: &Evaluator) -> algebra::Result<Agreement> {
        if let (Some(ours), Some(theirs)) = (&self.surd, &other.surd)
            && ours.equals(theirs, eval.budget)?
        {
            return Ok(Agreement::Equal);
        }
        let domain = eval.scope.domain();
        for side in [self, other] {
            if role == RoleOfK::Number && domain.fix_k(side.denominator.clone(), eval.budget)?.is_zero() {
                return Err(MathError::DivisionByZero);
            }
        }
        count::agreement(
            role,
            &self.times(&other.denominator),
            &other.times(&self.denominator),
            domain,
            eval.budget,
        )
    }

    /// Finds where it differs from the other side, as it must somewhere.
    pub fn difference(&self, other: &Self, role: RoleOfK, eval: &Evaluator) -> algebra::Result<Difference> {
        let budget = eval.budget;
        let mut vars = [&self.subject.vars[..], &other.subject.vars].concat();
        vars.sort_unstable();
        vars.dedup();
        // Both are multiplied by the square of both denominators, so that they agree wherever one is not defined.
        let both = self.denominator.times(&other.denominator, budget)?;
        let sides = [
            &self.times(&both.times(&other.denominator, budget)?),
            &other.times(&both.times(&self.denominator, budget)?),
        ];
        let least_k = self.least_k.max(other.least_k);
        let case = compare::counterexample(sides, &vars, eval.scope.domain(), role, least_k, budget)?;
        let scale = Domain::UpTo(case.k.clone()).fix_k(both.times(&both, budget)?, budget)?;
        let values =
            [self.value(&case.values[0], &scale, eval)?, other.value(&case.values[1], &scale, eval)?];
        let mut holds_k = false;
        for side in sides {
            side.walk(&mut |part| holds_k |= part.as_poly().is_some_and(Poly::holds_k));
        }
        Ok(Difference { case, values, holds_k })
    }

    /// Tells whether it is a number, whole or not.
    pub fn is_number(&self, eval: &Evaluator) -> algebra::Result<bool> {
        let numerator = &self.subject.expr;
        Ok(match &self.surd {
            Some(surd) => surd.is_number(),
            None if numerator.is_arithmetic() => {
                algebra::polynomial(numerator, eval.budget)?.degree() + self.denominator.degree() == 0
            }
            None => false,
        })
    }

    pub fn math(&self, eval: &Evaluator) -> algebra::Result<Math> {
        match &self.surd {
            Some(surd) => eval.printer().surd(surd),
            None => eval.printer().over(eval.printer().math(&self.subject.expr)?, &self.denominator),
        }
    }

    /// Returns the numerator times a polynomial.
    fn times(&self, scale: &Poly) -> Expr {
        let numerator = self.subject.expr.clone();
        if scale.is_one() { numerator } else { Expr::product([Expr::poly(scale.clone()), numerator]) }
    }

    /// Writes a value that this side takes, given a multiple of that value.
    fn value(&self, multiple: &Poly, scale: &Poly, eval: &Evaluator) -> algebra::Result<Math> {
        let mut value = Surd::from(Fraction::new(multiple.clone(), scale.clone(), eval.budget)?);
        if let Some(radical) = self.surd.as_ref().and_then(Surd::radical) {
            let root = Surd::sqrt(&Fraction::int(radical.radicand.clone()), eval.budget)?;
            value = value.substituted(&Symbol::stand_in(&radical.radicand), &root, eval.budget)?;
        }
        eval.printer().surd(&value)
    }
}

/// Returns the numerator and the denominator of a surd, with a symbol in place of its root.
fn with_symbol_for_root(surd: &Surd, eval: &Evaluator) -> algebra::Result<(Poly, Poly)> {
    let [mut numerator, coefficient, denominator] = surd.over_one_denominator(eval.budget)?;
    if let Some(radical) = surd.radical() {
        numerator += &coefficient.times(&Poly::symbol(Symbol::stand_in(&radical.radicand)), eval.budget)?;
    }
    Ok((numerator, denominator))
}
