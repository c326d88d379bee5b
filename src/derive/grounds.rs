//! The other parts of a line that a step rests on.

use crate::algebra::Expr;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grounds {
    pub verdict: Verdict,
    /// Other factors and premises, which are true wherever the marked part matters.
    pub holding: Vec<Expr>,
    /// Other arguments of `Or`, which are false there.
    pub failing: Vec<Expr>,
    /// The step needs the declared values too.
    pub declared: bool,
}

/// A verdict is what the grounds show of the marked part.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Follows,
    RuledOut,
    /// It is true only where another argument of `Or` is.
    Covered,
    Given,
}

impl Grounds {
    /// Adds the grounds of another application in the same step.
    pub(super) fn and(mut self, other: &Self) -> Self {
        for (ours, theirs) in [(&mut self.holding, &other.holding), (&mut self.failing, &other.failing)] {
            let new: Vec<_> = theirs.iter().filter(|part| !ours.contains(part)).cloned().collect();
            ours.extend(new);
        }
        let verdict = if self.verdict == other.verdict { self.verdict } else { Verdict::Given };
        Self { verdict, declared: self.declared || other.declared, ..self }
    }
}
