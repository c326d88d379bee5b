//! The school rules for fractions of whole numbers and of polynomials.

use num_traits::{One, Signed};

use super::likeness::is_monomial;
use super::line::{factors_of, integer, is_plain, product, quotient, retyped, sum};
use crate::algebra::{Poly, Sign, factorization};
use crate::derive::Rule;
use crate::lang::Evaluator;
use crate::syntax::{Form, Span, Syntax};

/// Nobody factors a polynomial of a higher degree by hand.
const HIGHEST_DEGREE: usize = 40;

/// A side is a numerator or a denominator: a product of powers of polynomials that are multiplied out.
struct Side {
    written: Syntax,
    value: Poly,
    is_factored: bool,
}

/// A ratio is a fraction as it is written, or a side over 1. Its denominator leads with a positive term.
struct Ratio {
    sign: Sign,
    above: Side,
    below: Side,
}

/// Returns the rule for a sum, a product or a quotient of fractions, and what it gives.
pub fn combined(eval: &mut Evaluator, part: &Syntax) -> Option<(Rule, Syntax)> {
    let mut fractions = Fractions { eval, span: part.span };
    match &part.form {
        Form::Sum(terms) => fractions.added(terms),
        Form::Product(factors) => fractions.multiplied(factors),
        Form::Quotient(pair) if pair.iter().any(is_fraction) => fractions.divided(pair),
        Form::Quotient(pair) => fractions.with_other_signs(pair).or_else(|| fractions.cancelled(part)),
        _ => None,
    }
}

/// Tells whether it is a quotient with letters in it that has nothing to cancel.
pub fn is_reduced(eval: &mut Evaluator, part: &Syntax) -> bool {
    let budget = eval.budget;
    Fractions { eval, span: part.span }.ratio(part).is_some_and(|Ratio { above, below, .. }| {
        above.value.degree() + below.value.degree() > 0
            && !below.value.is_one()
            && above.value.gcd(&below.value, budget).is_ok_and(|shared| shared.is_one())
    })
}

/// Factors a product of polynomials, if one of them has factors.
pub fn factored_further(eval: &mut Evaluator, part: &Syntax) -> Option<Syntax> {
    let mut fractions = Fractions { eval, span: part.span };
    let has_bracket = matches!(part.form, Form::Product(_)) && !is_monomial(part);
    let side = fractions.side(part).filter(|side| has_bracket && !side.is_factored)?;
    fractions.factored(&side.value)
}

fn without_sign(part: &Syntax) -> (Sign, &Syntax) {
    match &part.form {
        Form::Sum(terms) if let [(sign, size)] = &terms[..] => (*sign, size),
        _ => (Sign::Plus, part),
    }
}

fn is_fraction(part: &Syntax) -> bool {
    matches!(without_sign(part).1.form, Form::Quotient(_))
}

struct Fractions<'e, 'a> {
    eval: &'e mut Evaluator<'a>,
    span: Span,
}

impl Fractions<'_, '_> {
    fn added(&mut self, terms: &[(Sign, Syntax)]) -> Option<(Rule, Syntax)> {
        let mut ratios = self.ratios(&Vec::from_iter(terms.iter().map(|(_, term)| term)))?;
        for (ratio, (sign, _)) in ratios.iter_mut().zip(terms) {
            ratio.sign = ratio.sign.times(*sign);
        }
        let first = &ratios[0].below;
        let mut numerators = Vec::new();
        if ratios.iter().all(|ratio| ratio.below.value == first.value) {
            numerators.extend(ratios.iter().map(|ratio| (ratio.sign, ratio.above.written.clone())));
            return Some((
                Rule::CommonDenominator,
                quotient(sum(numerators, self.span), first.written.clone()),
            ));
        }
        if ratios.iter().any(|ratio| !ratio.below.is_factored) {
            let mut terms = Vec::new();
            for ratio in &ratios {
                terms.push((ratio.sign, self.over(ratio.above.written.clone(), &ratio.below.value)?));
            }
            return Some((Rule::Factor, sum(terms, self.span)));
        }
        let budget = self.eval.budget;
        let mut common = Poly::one();
        for ratio in &ratios {
            let missing = self.divide(&ratio.below.value, &common.gcd(&ratio.below.value, budget).ok()?)?;
            common = common.times(&missing, budget).ok()?;
        }
        for ratio in &ratios {
            let missing = self.divide(&common, &ratio.below.value)?;
            let numerator = match ratio.above.value.as_int().zip(missing.as_int()) {
                Some((above, missing)) => integer(above * missing, self.span),
                None => self.product(&[&ratio.above.written, &self.factored(&missing)?]),
            };
            numerators.push((ratio.sign, numerator));
        }
        Some((Rule::CommonDenominator, self.over(sum(numerators, self.span), &common)?))
    }

    fn multiplied(&mut self, factors: &[Syntax]) -> Option<(Rule, Syntax)> {
        let ratios = self.ratios(&Vec::from_iter(factors))?;
        let sign = ratios.iter().fold(Sign::Plus, |sign, ratio| sign.times(ratio.sign));
        if let [left, right] = &ratios[..]
            && let Some(size) =
                self.without_denominator(left, right).or_else(|| self.without_denominator(right, left))
        {
            return Some((Rule::Cancel, sum(vec![(sign, size)], self.span)));
        }
        let above = self.product(&Vec::from_iter(ratios.iter().map(|ratio| &ratio.above.written)));
        let below = self.product(&Vec::from_iter(ratios.iter().map(|ratio| &ratio.below.written)));
        Some((Rule::MultiplyFractions, sum(vec![(sign, quotient(above, below))], self.span)))
    }

    /// Multiplies a fraction by a factor that its denominator divides.
    fn without_denominator(&self, factor: &Ratio, fraction: &Ratio) -> Option<Syntax> {
        if !factor.below.value.is_one() || !factor.above.is_factored || !fraction.below.is_factored {
            return None;
        }
        let rest = self.factored(&self.divide(&factor.above.value, &fraction.below.value)?)?;
        Some(self.product(&[&rest, &fraction.above.written]))
    }

    fn divided(&mut self, [dividend, divisor]: &[Syntax; 2]) -> Option<(Rule, Syntax)> {
        let Ratio { sign, above, below } = self.ratios(&[dividend, divisor])?.pop()?;
        let size = if above.value.is_one() { below.written } else { quotient(below.written, above.written) };
        let inverse = sum(vec![(sign, size)], self.span);
        Some((Rule::InvertAndMultiply, product(vec![dividend.clone(), inverse], self.span)))
    }

    /// Makes a denominator such as `1 - k` lead with a positive term.
    fn with_other_signs(&mut self, [above, below]: &[Syntax; 2]) -> Option<(Rule, Syntax)> {
        let Form::Sum(terms) = &below.form else { return None };
        let value = self.polynomial(below).filter(Poly::leads_negative)?;
        if value.degree() == 0
            || value.terms().count() != terms.len()
            || !terms.iter().all(|(_, term)| is_monomial(term))
        {
            return None;
        }
        let opposite = retyped(self.eval, &self.eval.printer().polynomial(&-value).ok()?, self.span)?;
        let (sign, size) = without_sign(above);
        let turned = (sign.times(Sign::Minus), quotient(size.clone(), opposite));
        Some((Rule::ChangeSigns, sum(vec![turned], self.span)))
    }

    /// Factors a quotient of polynomials that share a factor, or takes that factor out of one that is factored.
    fn cancelled(&mut self, part: &Syntax) -> Option<(Rule, Syntax)> {
        let Ratio { sign, above, below } = self.ratio(part)?;
        let shared = above.value.gcd(&below.value, self.eval.budget).ok()?;
        if shared.is_one() || above.value.is_zero() || above.value.degree() + below.value.degree() == 0 {
            return None;
        }
        let (rule, cancelled) = match above.is_factored && below.is_factored {
            true => (Rule::LowestTerms, shared),
            false => (Rule::Factor, Poly::one()),
        };
        let numerator = self.factored(&self.divide(&above.value, &cancelled)?)?;
        let size = self.over(numerator, &self.divide(&below.value, &cancelled)?)?;
        Some((rule, sum(vec![(sign, size)], self.span)))
    }

    /// Reads all the parts, if they are several and at least one is a fraction.
    fn ratios(&mut self, parts: &[&Syntax]) -> Option<Vec<Ratio>> {
        if parts.len() < 2 || !parts.iter().any(|part| is_fraction(part)) {
            return None;
        }
        let all: Vec<Ratio> = parts.iter().map(|part| self.ratio(part)).collect::<Option<_>>()?;
        all.iter().any(|ratio| !ratio.below.value.is_one()).then_some(all)
    }

    fn ratio(&mut self, part: &Syntax) -> Option<Ratio> {
        let (outer, size) = without_sign(part);
        let one = integer(1.into(), self.span);
        let [above, below] =
            if let Form::Quotient(pair) = &size.form { pair.each_ref() } else { [size, &one] };
        let (inner, above) = without_sign(above);
        let below = self.side(below).filter(|below| !below.value.leads_negative())?;
        Some(Ratio { sign: outer.times(inner), above: self.side(above)?, below })
    }

    fn side(&mut self, written: &Syntax) -> Option<Side> {
        let value = self.polynomial(written)?;
        let mut is_factored = true;
        for factor in factors_of(written) {
            let base = if let Form::Power(pair) = &factor.form { &pair[0] } else { factor };
            let poly = self.polynomial(base)?;
            if !self.eval.printer().polynomial(&poly).ok()?.reads_as(&self.eval.as_typed(base)) {
                return None;
            }
            let found = factorization(&poly, self.eval.budget).ok()?;
            is_factored &= found.count() == 0 || (found.count() == 1 && found.content.abs().is_one());
        }
        Some(Side { written: written.clone(), value, is_factored })
    }

    fn polynomial(&mut self, written: &Syntax) -> Option<Poly> {
        if !is_plain(written) {
            return None;
        }
        let poly = self.eval.read(written, |argument, eval| argument.polynomial(eval)).ok()?;
        (poly.degree() <= HIGHEST_DEGREE).then_some(poly)
    }

    fn divide(&self, poly: &Poly, divisor: &Poly) -> Option<Poly> {
        poly.divided_exactly(divisor, self.eval.budget).ok()?
    }

    fn factored(&self, poly: &Poly) -> Option<Syntax> {
        let found = factorization(poly, self.eval.budget).ok()?;
        retyped(self.eval, &self.eval.printer().math(&found.expr()).ok()?, self.span)
    }

    /// Puts a numerator over a factored denominator, unless that is 1.
    fn over(&self, numerator: Syntax, denominator: &Poly) -> Option<Syntax> {
        Some(if denominator.is_one() { numerator } else { quotient(numerator, self.factored(denominator)?) })
    }

    /// Writes products side by side, with the numbers first and without any 1.
    fn product(&self, parts: &[&Syntax]) -> Syntax {
        let mut numbers = Vec::new();
        let mut others = Vec::new();
        for factor in parts.iter().flat_map(|part| factors_of(part)) {
            match &factor.form {
                Form::Int(n) if n.is_one() => {}
                Form::Int(_) => numbers.push(factor.clone()),
                _ => others.push(factor.clone()),
            }
        }
        product([numbers, others].concat(), self.span)
    }
}
