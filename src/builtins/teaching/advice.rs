//! A counterexample and a mend, in words.

use crate::algebra::{self, Domain, Expr, MathError, Sign};
use crate::budget::{Budget, Stop};
use crate::compare::{Counterexample, Fault, Mend};
use crate::count::RoleOfK;
use crate::document::math::Binding;
use crate::document::{Math, Piece, Printer};
use crate::lang::filled;
use crate::syntax::Span;

/// The steps that go into naming a rule or finding a slip. The verdict needs neither.
const STEPS_FOR_ADVICE: u64 = 3_000_000;

/// What the search finds soon, if anything.
pub fn if_soon_found<T>(
    budget: &Budget,
    search: impl FnOnce(&Budget) -> algebra::Result<Option<T>>,
) -> algebra::Result<Option<T>> {
    match search(&budget.allowing(STEPS_FOR_ADVICE)) {
        Err(MathError::Stopped(stop)) if stop != Stop::OutOfSteps => Err(stop.into()),
        found => Ok(found.ok().flatten()),
    }
}

/// The start of a sentence, such as "Where a = b = 1 and c = 2, ". It gives k where that matters.
pub fn place(
    case: &Counterexample,
    holds_k: bool,
    domain: &Domain,
    role: RoleOfK,
    printer: Printer,
) -> Vec<Piece> {
    let mut groups: Vec<(i64, Vec<Math>)> = Vec::new();
    for (var, value) in &case.at {
        match groups.iter_mut().find(|(shared, _)| shared == value) {
            Some((_, group)) => group.push(printer.variable(var)),
            None => groups.push((*value, vec![printer.variable(var)])),
        }
    }
    let value = |value: i64| match case.symbols.iter().find(|(_, number)| *number == value) {
        Some((name, _)) => Math::Name(name.clone()),
        None => printer.value(value),
    };
    let k = (holds_k && (*domain == Domain::Symbolic || role == RoleOfK::Symbol || case.at.is_empty()))
        .then(|| Math::equation([Math::name("k"), Math::integer(&case.k)]));
    let equations =
        groups.into_iter().map(|(shared, group)| Math::equation(group.into_iter().chain([value(shared)])));
    let equations: Vec<Math> = k.into_iter().chain(equations).collect();
    let sentence = match equations.len() {
        0 => return Vec::new(),
        1 => "Where {}, ".into(),
        n => format!("Where {} and {{}}, ", vec!["{}"; n - 1].join(", ")),
    };
    filled(&sentence, &equations)
}

/// What to underline. A mark takes in the sign before a term where that is part of the fault.
pub fn marks(mend: &Mend) -> Vec<Span> {
    let sign =
        matches!(mend.fault, Fault::WrongSign(_) | Fault::WrongTerm(_) | Fault::ExtraTerm | Fault::Short(_));
    let mark = |place: &std::ops::Range<usize>| Span {
        start: place.start.saturating_sub(sign.into()),
        end: place.end,
    };
    mend.places.iter().map(mark).collect()
}

pub fn label(mend: &Mend, printer: Printer) -> algebra::Result<Vec<Piece>> {
    let is_marked = !mend.places.is_empty();
    let signed = |term: &Expr| -> algebra::Result<(&str, Math)> {
        Ok(match printer.math(term)? {
            math if matches!(&math, Math::Sum(terms) if terms[0].sign == Sign::Minus) => ("", math),
            math => ("+ ", math),
        })
    };
    let (sentence, math) = match &mend.fault {
        Fault::WrongSign(Sign::Plus) => return Ok(vec!["this sign should be +".into()]),
        Fault::WrongSign(Sign::Minus) => return Ok(vec!["this sign should be -".into()]),
        Fault::ExtraTerm => return Ok(vec!["this term should not be here".into()]),
        Fault::ExtraFactor => return Ok(vec!["this factor should not be here".into()]),
        Fault::WrongTerm(term) => {
            signed(term).map(|(sign, math)| (format!("this should be {sign}{{}}"), math))?
        }
        Fault::WrongPart(part) => ("this should be {}".into(), printer.math(part)?),
        Fault::WrongFactor(factor) => {
            ("this should be {}".into(), printer.math(factor)?.held_as(Binding::Product))
        }
        Fault::WrongValue(value) => ("this should come to {}".into(), printer.math(value)?),
        Fault::MissingTerm(term) => {
            let subject = if is_marked { "this bracket" } else { "this line" };
            signed(term).map(|(sign, math)| (format!("{subject} lacks the term {sign}{{}}"), math))?
        }
        Fault::MissingFactor(factor) => {
            let subject = if is_marked { "this term" } else { "this line" };
            (format!("{subject} lacks the factor {{}}"), printer.math(factor)?.held_as(Binding::Product))
        }
        Fault::Short(lack) => ("this line would hold with {} added".into(), printer.math(lack)?),
    };
    Ok(filled(&sentence, &[math]))
}
