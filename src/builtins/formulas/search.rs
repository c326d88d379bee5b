//! Works out terms until a recurrence is proved, or fits, or the work runs out.

use super::bound::{Bound, bound};
use super::index::{General, LAST_START, is_beyond_reach, is_undefined_at, lasting};
use crate::algebra::{Fraction, Symbol, unless_out_of_steps};
use crate::lang::{Argument, At, ErrorKind, Evaluator, Result, Value};
use crate::sequence::{Outline, Recurrence, Terms};

/// Without a proof in view, no more terms than this are worked out.
const MOST_TERMS: usize = 48;
/// A recurrence counts as fitted once it has foretold so many terms.
pub const SPARE_TERMS: usize = 5;
/// These are the steps for the terms of a proof, for the terms of a fit, and for further checks of a fit.
const STEPS_TO_PROVE: u64 = 600_000_000;
const STEPS_TO_FIT: u64 = 50_000_000;
const STEPS_TO_CHECK: u64 = 5_000_000;

/// A search is the terms that were worked out, with the recurrence that they obey.
pub struct Search {
    pub terms: Terms,
    pub bound: Option<Bound>,
    pub found: Option<Found>,
    /// Whether the terms stop because the next one is too much work.
    pub is_cut_short: bool,
}

pub struct Found {
    pub recurrence: Recurrence,
    pub standing: Standing,
}

pub enum Standing {
    Proved(Bound),
    /// The coefficients came from the terms up to this n.
    Fitted(u64),
}

/// Returns the steps that the terms may take in all, given whether they could make a proof.
pub fn steps(could_prove: bool) -> u64 {
    if could_prove { STEPS_TO_PROVE } else { STEPS_TO_FIT }
}

/// Searches from `from`, or else from the first n above 0 after which the formula is defined.
pub fn search(eval: &mut Evaluator, general: &General, from: Option<u64>) -> Result<Search> {
    let budget = eval.budget;
    let bound = bound(eval, general);
    let first = from.unwrap_or(1);
    let in_reach = bound.filter(|bound| bound.is_in_reach(first));
    let needed = budget.allowing(steps(in_reach.is_some()));
    let spare = budget.allowing(STEPS_TO_CHECK);
    let mut terms = Terms::starting_at(first);
    let mut first_fault = None;
    let mut is_cut_short = false;
    let mut fits = false;
    loop {
        let n = terms.end();
        match general.at(n, eval, if fits { &spare } else { &needed }, term) {
            Ok(value) => terms.push(value),
            Err(error) if is_beyond_reach(&error) && !terms.values().is_empty() => {
                if fits && outline(&terms).is_none() {
                    fits = false;
                    continue;
                }
                is_cut_short = true;
                break;
            }
            Err(error) if is_undefined_at(&error) && from.is_none() => {
                let fault = lasting(first_fault.take().filter(|_| terms.values().is_empty()), error);
                if n >= LAST_START {
                    return Err(fault);
                }
                first_fault = Some(fault);
                terms = Terms::starting_at(n + 1);
                continue;
            }
            Err(error) => return Err(error),
        }
        match in_reach {
            Some(bound) if let Some(outline) = outline_for_proof(&terms, bound) => {
                let recurrence = terms.recurrence(outline, &general.symbol(), budget).at(eval.span)?;
                let found =
                    recurrence.map(|recurrence| Found { recurrence, standing: Standing::Proved(bound) });
                return Ok(Search { terms, bound: Some(bound), found, is_cut_short });
            }
            Some(bound) if terms.end() <= 2 * (bound.from.max(terms.first()) + bound.order + 1) => {}
            _ if terms.values().len() >= MOST_TERMS => break,
            _ => fits = fits || outline(&terms).is_some(),
        }
    }
    let mut found = None;
    if let Some(outline) = outline(&terms) {
        let recurrence = terms.recurrence(outline, &general.symbol(), &budget.allowing(STEPS_TO_PROVE));
        let last = terms.first() + (outline.terms_to_fit().max(outline.skipped + 1) - 1) as u64;
        found = unless_out_of_steps(recurrence)
            .at(eval.span)?
            .flatten()
            .map(|recurrence| Found { recurrence, standing: Standing::Fitted(last) });
    }
    Ok(Search { terms, bound, found, is_cut_short })
}

impl General {
    fn symbol(&self) -> Symbol {
        Symbol::Named(self.index.clone())
    }
}

fn term(eval: &mut Evaluator, value: &Argument) -> Result<Fraction> {
    let refusal = |problem, usage| ErrorKind::Usage { problem, usage }.at(value.span());
    let has_variables = match value.split().0.value {
        Value::Expression(expression) => {
            !expression.is_quantity() && !expression.expr().variables().is_empty()
        }
        other => matches!(other, Value::Graph(_)),
    };
    if has_variables {
        return Err(refusal(
            "this has variables, and a formula is for a number or a polynomial",
            ":formula SumOver(…)",
        ));
    }
    let fraction = value.surd(eval)?.as_fraction().cloned();
    fraction.ok_or_else(|| {
        refusal("this has a square root in its value", ":formula  for each of a and b in a + b Sqrt(m)")
    })
}

fn outline(terms: &Terms) -> Option<Outline> {
    terms.constant_outline(SPARE_TERMS).or_else(|| terms.polynomial_outline(SPARE_TERMS))
}

/// Returns the outline of the shortest recurrence, once there are enough terms to prove it.
///
/// What a recurrence of order r leaves over is a combination of shifts of the sequence, so it obeys the recurrence of
/// order B that the sequence does. Where it is 0 for B values of n in a row, it is 0 for ever. That takes B + r terms.
fn outline_for_proof(terms: &Terms, bound: Bound) -> Option<Outline> {
    let outline = terms.constant_outline(0)?;
    let start = bound.from.max(terms.first() + outline.skipped as u64);
    (terms.end() >= start + bound.order + outline.order as u64).then_some(outline)
}
