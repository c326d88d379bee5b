//! Reads, changes and shows a line, which is a tree as a user would type it.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::Signed;

use crate::algebra::Sign;
use crate::builtins::derivations::subsets::factors;
use crate::document::Math;
use crate::document::math::Binding;
use crate::lang::Evaluator;
use crate::notation::quote_if_needed;
use crate::syntax::{self, Call, Form, Span, Syntax};

/// A path leads from a line to one of its parts, by the positions that [`Syntax::children`] gives.
pub type Path = Vec<usize>;

pub fn part_at<'a>(line: &'a Syntax, path: &[usize]) -> &'a Syntax {
    path.iter().fold(line, |part, &at| part.children()[at])
}

pub fn size(line: &Syntax) -> usize {
    let mut size = 0;
    line.visit(&mut |_| size += 1);
    size
}

/// Tells whether it is made of whole numbers, names, k and `+ - * ^` alone.
pub fn is_plain(part: &Syntax) -> bool {
    match &part.form {
        Form::Int(_) | Form::K | Form::Name(_) | Form::Call(Call::LastResult) => true,
        Form::Sum(_) | Form::Product(_) | Form::Power(_) | Form::List(_) => {
            part.children().into_iter().all(is_plain)
        }
        _ => false,
    }
}

/// Tells whether it is plain, or a quotient of two plain parts.
pub fn is_ratio(part: &Syntax) -> bool {
    match &part.form {
        Form::Sum(terms) if let [(_, only)] = &terms[..] => is_ratio(only),
        Form::Quotient(pair) => pair.iter().all(is_plain),
        _ => is_plain(part),
    }
}

pub fn replace(whole: &mut Syntax, path: &[usize], new: Syntax) {
    *path.iter().fold(whole, |part, &at| part.children_mut().swap_remove(at)) = new;
}

/// Writes `(-1) / 6` as `-1/6`, and `2 + (-3)` as `2 - 3`.
pub fn gather_signs(whole: &mut Syntax) {
    let negated = |part: &Syntax| match &part.form {
        Form::Sum(terms) if let [(Sign::Minus, size)] = &terms[..] => Some(size.clone()),
        _ => None,
    };
    for part in whole.children_mut() {
        gather_signs(part);
    }
    match &mut whole.form {
        Form::Quotient(pair) if let Some(size) = negated(&pair[0]) => {
            whole.form = Form::Sum(vec![(Sign::Minus, quotient(size, pair[1].clone()))]);
        }
        Form::Sum(terms) => {
            for term in terms.iter_mut().filter(|(sign, _)| *sign == Sign::Plus) {
                if let Some(size) = negated(&term.1) {
                    *term = (Sign::Minus, size);
                }
            }
        }
        _ => {}
    }
}

/// Drops the brackets around each product in a product.
pub fn flatten_products(whole: &mut Syntax) {
    for part in whole.children_mut() {
        flatten_products(part);
    }
    if let Form::Product(factors) = &mut whole.form {
        *factors = factors.iter().flat_map(factors_of).cloned().collect();
    }
}

pub fn factors_of(part: &Syntax) -> &[Syntax] {
    if let Form::Product(factors) = &part.form { factors } else { std::slice::from_ref(part) }
}

pub fn integer(n: BigInt, span: Span) -> Syntax {
    let digits = Syntax { form: Form::Int(n.abs()), span };
    if n.is_negative() { Syntax { form: Form::Sum(vec![(Sign::Minus, digits)]), span } } else { digits }
}

/// Returns the sum of the terms. No terms give 0, and one gives itself.
pub fn sum(mut terms: Vec<(Sign, Syntax)>, span: Span) -> Syntax {
    match terms[..] {
        [] => integer(0.into(), span),
        [(Sign::Plus, _)] => terms.remove(0).1,
        _ => Syntax { form: Form::Sum(terms), span },
    }
}

/// Returns the product of the factors. No factors give 1, and one gives itself.
pub fn product(mut factors: Vec<Syntax>, span: Span) -> Syntax {
    match factors.len() {
        0 => integer(1.into(), span),
        1 => factors.remove(0),
        _ => Syntax { form: Form::Product(factors), span },
    }
}

pub fn quotient(above: Syntax, below: Syntax) -> Syntax {
    Syntax { span: above.span, form: Form::Quotient(Box::new([above, below])) }
}

/// Returns the tree that a reader gets by typing the formula. All its parts lie at `span`.
pub fn retyped(eval: &Evaluator, math: &Math, span: Span) -> Option<Syntax> {
    let mut typed = syntax::formula(&math.text(), eval.lexicon, eval.budget)?;
    place(&mut typed, span);
    Some(typed)
}

pub fn place(whole: &mut Syntax, span: Span) {
    whole.span = span;
    if let Form::Call(Call::Function(applied)) = &mut whole.form {
        applied.name.span = span;
    }
    for part in whole.children_mut() {
        place(part, span);
    }
}

/// Shows a line, with the given formulas in the place of some parts. Paths lead only through arithmetic and calls.
pub fn shown(eval: &Evaluator, whole: &Syntax, instead: &[(&[usize], Math)]) -> Math {
    match instead {
        [] => return eval.as_typed(whole),
        [([], math), ..] => return math.clone(),
        _ => {}
    }
    let mut inner = Vec::new();
    for (i, part) in whole.children().into_iter().enumerate() {
        let within = instead.iter().filter(|(path, _)| path[0] == i);
        inner.push(shown(eval, part, &Vec::from_iter(within.map(|(path, math)| (&path[1..], math.clone())))));
    }
    match (&whole.form, &inner[..]) {
        (Form::Sum(terms), _) => Math::sum(terms.iter().map(|(sign, _)| *sign).zip(inner)),
        (Form::Product(_), _) => Math::product(inner.iter().flat_map(factors)),
        (Form::List(_), _) => Math::SquareBrackets(inner.into()),
        (Form::Power(_), [base, exponent]) => Math::power(base.clone(), exponent.clone()),
        (Form::Factorial(_), [n]) => Math::Factorial(Arc::new(n.clone().held_as(Binding::Atom))),
        (Form::Quotient(_), [above, below]) => {
            Math::quotient(above.clone().held_as(Binding::Product), below.clone())
        }
        (Form::Comparison(_, rest), [first, others @ ..]) => {
            Math::comparison(first.clone(), rest.iter().map(|(how, _)| *how).zip(others.iter().cloned()))
        }
        (Form::Call(Call::Function(applied)), _) => match eval.as_typed(whole) {
            Math::Root(root) => Math::root(&root.function, inner.remove(0)),
            _ => Math::call(&quote_if_needed(&applied.name.text), inner),
        },
        _ => eval.as_typed(whole),
    }
}
