//! The rules for parts that are written alike. They come before anything is multiplied out.

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::line::{integer, is_plain, product, quotient, sum};
use crate::algebra::Sign;
use crate::lang::Evaluator;
use crate::syntax::{Form, Span, Syntax};

type Term = (Sign, Syntax);

/// A power is one factor of a product. Its base is known by its text.
#[derive(Clone)]
struct Power {
    text: String,
    base: Syntax,
    exponent: BigInt,
}

/// Tells whether it is a number, a symbol, or a product of their powers.
pub fn is_monomial(part: &Syntax) -> bool {
    match &part.form {
        Form::Product(_) | Form::Power(_) => part.children().into_iter().all(is_monomial),
        Form::Sum(_) => false,
        _ => is_plain(part),
    }
}

/// Tells whether it is a sum with a term that is more than a monomial.
fn is_compound_sum(part: &Syntax) -> bool {
    matches!(&part.form, Form::Sum(terms) if !terms.iter().all(|(_, term)| is_monomial(term)))
}

/// Returns the terms with each bracket opened that holds more than a polynomial, if there is one among others.
pub fn without_brackets(terms: &[Term]) -> Option<Vec<Term>> {
    let mut opened = Vec::new();
    for (sign, term) in terms {
        match &term.form {
            Form::Sum(inner) if is_compound_sum(term) => {
                opened.extend(inner.iter().map(|(own, term)| (sign.times(*own), term.clone())));
            }
            _ => opened.push((*sign, term.clone())),
        }
    }
    (terms.len() > 1 && terms.iter().any(|(_, term)| is_compound_sum(term))).then_some(opened)
}

/// Returns the positions of the terms that cancel in pairs. Monomials are left to be added up.
pub fn cancelling(eval: &Evaluator, terms: &[Term]) -> Vec<usize> {
    let mut waiting: Vec<(usize, Sign, String)> = Vec::new();
    let mut found = Vec::new();
    for (i, (sign, term)) in terms.iter().enumerate().filter(|(_, (_, term))| !is_monomial(term)) {
        let text = eval.as_typed(term).text();
        match waiting.iter().position(|(_, other, same)| other != sign && *same == text) {
            Some(at) => found.extend([waiting.remove(at).0, i]),
            None => waiting.push((i, *sign, text)),
        }
    }
    found
}

/// Takes out the powers that all terms show, if some term has a bracket.
pub fn common_factor(eval: &Evaluator, terms: &[Term], span: Span) -> Option<Syntax> {
    if terms.len() < 2 || terms.iter().all(|(_, term)| is_monomial(term)) {
        return None;
    }
    let mut all = Vec::from_iter(terms.iter().map(|(_, term)| powers(eval, term)));
    let mut shared = Vec::new();
    for power in all[0].clone().into_iter().filter(|power| !power.base.is_integer()) {
        let exponent_in = |own: &Vec<Power>| {
            own.iter().find(|other| other.text == power.text).map(|other| other.exponent.clone())
        };
        let Some(exponent) = all.iter().map(exponent_in).min().flatten() else { continue };
        for own in all.iter_mut().flatten().filter(|own| own.text == power.text) {
            own.exponent -= &exponent;
        }
        shared.push(Power { exponent, ..power });
    }
    if shared.is_empty() {
        return None;
    }
    let rests = terms.iter().zip(all).map(|((sign, _), own)| (*sign, product(factors(own), span)));
    Some(product([factors(shared), vec![sum(rests.collect(), span)]].concat(), span))
}

/// Takes away the factors that a numerator and its denominator both show, if one of them is a product.
pub fn without_shared_factors(eval: &Evaluator, sides: &[Syntax; 2], span: Span) -> Option<Syntax> {
    let [mut above, mut below] = sides.each_ref().map(|side| powers(eval, side));
    let mut has_shared = false;
    for ours in above.iter_mut().filter(|power| power.text != "1") {
        for theirs in below.iter_mut().filter(|power| power.text == ours.text) {
            let shared = ours.exponent.clone().min(theirs.exponent.clone());
            has_shared |= !shared.is_zero();
            ours.exponent -= &shared;
            theirs.exponent -= &shared;
        }
    }
    if !has_shared || above.len() + below.len() == 2 {
        return None;
    }
    let numerator = product(factors(above), span);
    let below = factors(below);
    Some(if below.is_empty() { numerator } else { quotient(numerator, product(below, span)) })
}

/// Writes a product or a power with one power of each base, unless it is written so already.
pub fn joined_powers(eval: &Evaluator, part: &Syntax) -> Option<Syntax> {
    if let Form::Power(pair) = &part.form
        && let (Form::Quotient(sides), Form::Int(_)) = (&pair[0].form, &pair[1].form)
    {
        let raised = |side| Syntax { form: Form::Power(Box::new([side, pair[1].clone()])), span: part.span };
        let [above, below] = sides.clone().map(raised);
        return Some(quotient(above, below));
    }
    let joined = product(factors(powers(eval, part)), part.span);
    (!eval.as_typed(&joined).reads_as(&eval.as_typed(part))).then_some(joined)
}

/// Returns each number of a product, and each other base once.
fn powers(eval: &Evaluator, part: &Syntax) -> Vec<Power> {
    match &part.form {
        Form::Product(factors) => {
            let mut all: Vec<Power> = Vec::new();
            for power in factors.iter().flat_map(|factor| powers(eval, factor)) {
                match all.iter_mut().find(|known| known.text == power.text && !power.base.is_integer()) {
                    Some(known) => known.exponent += power.exponent,
                    None => all.push(power),
                }
            }
            all
        }
        Form::Power(pair) if let Form::Int(exponent) = &pair[1].form => {
            let raised = |power: Power| Power { exponent: power.exponent * exponent, ..power };
            powers(eval, &pair[0]).into_iter().map(raised).collect()
        }
        _ => vec![Power { text: eval.as_typed(part).text(), base: part.clone(), exponent: BigInt::one() }],
    }
}

fn factors(powers: Vec<Power>) -> Vec<Syntax> {
    let written = |Power { base, exponent, .. }| {
        let span = base.span;
        if exponent.is_one() {
            return base;
        }
        Syntax { form: Form::Power(Box::new([base, integer(exponent, span)])), span }
    };
    powers.into_iter().filter(|power| !power.exponent.is_zero()).map(written).collect()
}
