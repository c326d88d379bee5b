//! Says where two lines differ.

use super::advice;
use crate::algebra::Result;
use crate::builtins::side::{Difference, Side};
use crate::count::RoleOfK;
use crate::document::{Case, Math, Piece};
use crate::lang::{Evaluator, Name, filled};

/// A slip is the first case in which a line differs from one above it, with a sentence about that.
pub struct Slip {
    pub note: Vec<Piece>,
    pub case: Case,
}

/// Finds the slip between a line above, which is `called` so, and one below. In a general n, they are taken at `general`.
pub fn between(
    eval: &Evaluator,
    [above, below]: [&Side; 2],
    called: &str,
    general: Option<(&Name, u64)>,
) -> Result<Slip> {
    let printer = eval.printer();
    let role = RoleOfK::between(above.holds_k, below.holds_k);
    let Difference { case, values, holds_k } = above.difference(below, role, eval)?;
    let mut note = Vec::new();
    if let Some((index, n)) = general {
        note = filled("For {}, ", &[Math::equation([Math::Name(index.clone()), Math::integer(n)])]);
    }
    let mut place = advice::place(&case, holds_k, eval.scope.domain(), role, printer);
    if let Some(Piece::Text(word)) = place.first_mut().filter(|_| general.is_some()) {
        *word = word.to_lowercase();
    }
    note.append(&mut place);
    let article = if note.is_empty() { "The" } else { "the" };
    note.extend(filled(&format!("{article} {called} is {{}} and this one is {{}}."), &values));
    let case = Case {
        n: general.map(|(_, n)| n),
        k: case.k.to_string(),
        at: case.at.iter().map(|(var, value)| (printer.variable(var).text(), *value)).collect(),
        values: values.map(|value| value.text()),
    };
    Ok(Slip { note, case })
}
