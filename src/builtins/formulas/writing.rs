//! Writes recurrences, closed forms and generating functions as a textbook would.

use crate::algebra::{Fraction, Poly, Result, Sign, Surd, Symbol, factorization, try_map};
use crate::document::math::{Binder, Binding, Operator};
use crate::document::{Math, Printer};
use crate::lang::Name;
use crate::sequence::{Factorial, PowerTerm, ProductForm, Recurrence, product_form, sum_of_powers};

#[derive(Clone, Copy)]
pub struct Writer<'a> {
    pub printer: Printer<'a>,
    pub index: &'a Name,
}

/// A generating function with more parts than this has its numerator and its denominator on lines of their own.
const LARGEST_QUOTIENT: usize = 60;

/// A series is a generating function, as a quotient of two polynomials in x.
pub struct Series {
    x: Math,
    numerator: Math,
    denominator: Math,
}

impl Series {
    pub fn quotient(&self) -> Math {
        if self.denominator == Math::integer(1) {
            return self.numerator.clone();
        }
        Math::quotient(self.numerator.clone(), self.denominator.clone())
    }

    /// Returns the lines that show it. A long quotient cannot be broken where it is typeset.
    pub fn lines(&self) -> Vec<Math> {
        let quotient = self.quotient();
        if quotient.is_within(LARGEST_QUOTIENT) {
            return vec![quotient];
        }
        let [above, below] = ["N", "D"].map(|name| Math::call(name, vec![self.x.clone()]));
        vec![
            Math::quotient(above.clone(), below.clone()),
            Math::equation([above, self.numerator.clone()]),
            Math::equation([below, self.denominator.clone()]),
        ]
    }
}

/// A term is a signed quotient of two products.
struct Term {
    sign: Sign,
    above: Vec<Math>,
    below: Vec<Math>,
}

impl Term {
    fn unsigned(self) -> Math {
        let product = |mut factors: Vec<Math>| match factors.len() {
            0 => Math::integer(1),
            1 => factors.remove(0),
            _ => Math::product(factors),
        };
        if self.below.is_empty() {
            product(self.above)
        } else {
            Math::quotient(product(self.above), product(self.below))
        }
    }
}

/// Adds terms up. One that is itself a sum loses its brackets.
fn sum(terms: Vec<Term>) -> Math {
    let mut signed = Vec::new();
    for term in terms {
        match (term.sign, term.unsigned()) {
            (Sign::Plus, Math::Sum(inner)) => {
                signed.extend(inner.iter().map(|one| (one.sign, one.math.clone())))
            }
            other => signed.push(other),
        }
    }
    match &signed[..] {
        [] => Math::integer(0),
        [(Sign::Plus, only)] => only.clone(),
        _ => Math::sum(signed),
    }
}

impl Writer<'_> {
    pub fn n(&self) -> Math {
        Math::Name(self.index.clone())
    }

    fn symbol(&self) -> Symbol {
        Symbol::Named(self.index.clone())
    }

    fn n_plus(&self, offset: i64) -> Result<Math> {
        self.printer.polynomial(&Factorial::linear(1, offset, &self.symbol()))
    }

    /// Returns the factors of a polynomial, without its sign.
    fn factors(&self, poly: &Poly) -> Result<Vec<Math>> {
        let positive = if poly.leads_negative() { -poly.clone() } else { poly.clone() };
        if positive.is_one() {
            return Ok(Vec::new());
        }
        try_map(factorization(&positive, self.printer.budget)?.expr().factors(), |factor| {
            self.printer.math(factor)
        })
    }

    fn multiple(&self, fraction: &Fraction) -> Result<Term> {
        Ok(Term {
            sign: if fraction.numerator().leads_negative() { Sign::Minus } else { Sign::Plus },
            above: self.factors(fraction.numerator())?,
            below: self.factors(fraction.denominator())?,
        })
    }

    pub fn factored(&self, fraction: &Fraction) -> Result<Math> {
        Ok(sum(vec![self.multiple(fraction)?]))
    }

    fn a(&self, at: Math) -> Math {
        Math::call(if &**self.index == "a" { "b" } else { "a" }, vec![at])
    }

    /// Writes `a(3) = …` for each value, from the n of the first.
    pub fn terms(&self, first: u64, values: &[Fraction]) -> Result<Vec<Math>> {
        let equation = |(n, value): (u64, &Fraction)| {
            Ok(Math::equation([self.a(Math::integer(n)), self.factored(value)?]))
        };
        (first..).zip(values).map(equation).collect()
    }

    /// Writes `a(n) = …`.
    pub fn law(&self, recurrence: &Recurrence) -> Result<Math> {
        let mut terms = Vec::new();
        for (back, c) in (1..).zip(&recurrence.coefficients).filter(|(_, c)| !c.is_zero()) {
            let mut term = self.multiple(c)?;
            term.above.push(self.a(self.n_plus(-back)?));
            terms.push(term);
        }
        Ok(Math::equation([self.a(self.n()), sum(terms)]))
    }

    pub fn closed_form(&self, recurrence: &Recurrence) -> Result<Option<Math>> {
        let budget = self.printer.budget;
        if let Some(powers) = sum_of_powers(recurrence, budget)? {
            return Ok(Some(sum(try_map(&powers, |power| self.power(power))?)));
        }
        product_form(recurrence, budget)?.map(|product| self.product(&product)).transpose()
    }

    fn power(&self, PowerTerm { coefficient, base, shift }: &PowerTerm) -> Result<Term> {
        let mut term = match coefficient.as_fraction() {
            Some(fraction) => self.multiple(fraction)?,
            None => self.multiple_of_root(coefficient)?,
        };
        let exponent = self.n_plus(*shift)?;
        let power = |base| Math::power(base, exponent.clone());
        let Some(fraction) = base.as_fraction() else {
            term.above.push(power(self.printer.surd(base)?));
            return Ok(term);
        };
        match fraction.numerator() {
            one if one.is_one() => {}
            sign if *sign == Poly::int(-1) => term.above.insert(0, power(Math::integer(-1))),
            other => term.above.push(power(self.base(other)?)),
        }
        if !fraction.denominator().is_one() {
            term.below.push(power(self.base(fraction.denominator())?));
        }
        Ok(term)
    }

    fn multiple_of_root(&self, surd: &Surd) -> Result<Term> {
        let [a, b, denominator] = surd.over_one_denominator(self.printer.budget)?;
        let is_negative = if a.is_zero() { b.leads_negative() } else { a.leads_negative() };
        let scale = Fraction::from(if is_negative { -denominator.clone() } else { denominator.clone() });
        Ok(Term {
            sign: if is_negative { Sign::Minus } else { Sign::Plus },
            above: vec![self.printer.surd(&surd.times(&scale.into(), self.printer.budget)?)?],
            below: self.factors(&denominator)?,
        })
    }

    /// Writes a polynomial so that it starts with a plus sign if it can, as in `3 - k`.
    fn base(&self, poly: &Poly) -> Result<Math> {
        Ok(match self.printer.polynomial(poly)? {
            Math::Sum(terms)
                if poly.leads_negative() && terms.last().is_some_and(|last| last.sign == Sign::Plus) =>
            {
                Math::Sum(terms.iter().rev().cloned().collect())
            }
            other => other,
        })
    }

    fn product(&self, ProductForm { power, factorials }: &ProductForm) -> Result<Math> {
        let mut term = self.power(power)?;
        for (factorial, exponent) in factorials {
            let mut factor = self.factorial(factorial)?;
            if exponent.abs() > 1 {
                factor = Math::power(factor, Math::integer(exponent.abs()));
            }
            if *exponent > 0 { &mut term.above } else { &mut term.below }.push(factor);
        }
        Ok(sum(vec![term]))
    }

    fn factorial(&self, factorial: &Factorial) -> Result<Math> {
        let printer = self.printer;
        Ok(match factorial {
            Factorial::Plain { slope, offset } => {
                let top = printer.polynomial(&Factorial::linear(*slope, *offset, &self.symbol()))?;
                Math::Factorial(top.held_as(Binding::Atom).into())
            }
            Factorial::Falling(top) => {
                Math::call(&printer.function("Falling"), vec![printer.polynomial(top)?, self.n()])
            }
            Factorial::Product { from, factor } => {
                let name = unused_name(["i", "j"], &|name| {
                    name != &**self.index && factor.degree_in(&Symbol::Named(name.into())) == 0
                });
                let body = factor.renamed(&self.symbol(), &Symbol::Named(name.as_str().into()));
                let range = Math::Range([Math::integer(from), self.n()].into());
                Math::Binder(
                    Binder {
                        function: printer.function("Product"),
                        qualifiers: vec![Math::infix(Math::name(&name), Operator::In, range)],
                        body: vec![printer.polynomial(&body)?],
                    }
                    .into(),
                )
            }
        })
    }

    /// Writes the sum of a(n) xⁿ over all n from the recurrence's first. `is_free` tells which names x may have.
    pub fn generating_function(
        &self,
        recurrence: &Recurrence,
        is_free: &dyn Fn(&str) -> bool,
    ) -> Result<Option<Series>> {
        let Some([numerator, denominator]) = recurrence.generating_function(self.printer.budget)? else {
            return Ok(None);
        };
        let x = Math::name(&unused_name(["x", "z"], &|name| name != &**self.index && is_free(name)));
        Ok(Some(Series {
            numerator: self.series(&numerator, &x, recurrence.from)?,
            denominator: self.series(&denominator, &x, 0)?,
            x,
        }))
    }

    /// Writes a polynomial in x from its lowest power up, which is `first`.
    fn series(&self, coefficients: &[Poly], x: &Math, first: u64) -> Result<Math> {
        let mut terms = Vec::new();
        for (power, c) in (first..).zip(coefficients).filter(|(_, c)| !c.is_zero()) {
            let mut term = self.multiple(&c.clone().into())?;
            match power {
                0 => {}
                1 => term.above.push(x.clone()),
                _ => term.above.push(Math::power(x.clone(), Math::integer(power))),
            }
            terms.push(term);
        }
        Ok(sum(terms))
    }
}

/// Returns the first of the usual names that is free, or else the first of them with a number after it.
fn unused_name(usual: [&str; 2], is_free: &dyn Fn(&str) -> bool) -> String {
    let numbered = (1..).map(|number| format!("{}{number}", usual[0]));
    usual.map(String::from).into_iter().chain(numbered).find(|name| is_free(name)).unwrap_or_default()
}
