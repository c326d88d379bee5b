//! The other parts of a line that a step rests on.

use crate::algebra::Expr;

/// More would hide the line. In full detail, each application names its own.
const MOST_NAMED: usize = 6;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grounds {
    pub verdict: Verdict,
    /// Other factors and premises, which are true wherever the marked part matters.
    pub holding: Vec<Expr>,
    /// Other arguments of `Or`, which are false there.
    pub failing: Vec<Expr>,
    /// Whether the declared values are needed too.
    pub declared: bool,
}

/// What the grounds show of the marked part.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Follows,
    RuledOut,
    /// It is true only where another argument of `Or` is.
    Covered,
    Given,
}

impl Grounds {
    /// With those of another application in the same step.
    pub(super) fn and(mut self, other: &Self) -> Self {
        for (ours, theirs) in [(&mut self.holding, &other.holding), (&mut self.failing, &other.failing)] {
            let new: Vec<_> = theirs.iter().filter(|part| !ours.contains(part)).cloned().collect();
            ours.extend(new);
        }
        let verdict = if self.verdict == other.verdict { self.verdict } else { Verdict::Given };
        Self { verdict, declared: self.declared || other.declared, ..self }
    }

    pub(super) fn text(&self, part: &dyn Fn(&Expr) -> String) -> String {
        let declared = self.declared.then(|| "the declared values".to_owned());
        let (holding, failing) = (list(&self.holding, declared, part), list(&self.failing, None, part));
        let fail = if self.failing.len() == 1 { "is false" } else { "are false" };
        let cases = match self.verdict {
            Verdict::Covered => format!("adds nothing to {failing}"),
            Verdict::Follows => format!("true where {failing} {fail}"),
            Verdict::RuledOut | Verdict::Given => format!("it matters only where {failing} {fail}"),
        };
        match self.verdict {
            _ if holding.is_empty() => cases,
            _ if !failing.is_empty() => format!("{cases}, given {holding}"),
            Verdict::Follows => format!("follows from {holding}"),
            Verdict::RuledOut => format!("ruled out by {holding}"),
            Verdict::Covered | Verdict::Given => format!("given {holding}"),
        }
    }
}

fn list(parts: &[Expr], last: Option<String>, part: &dyn Fn(&Expr) -> String) -> String {
    let mut items: Vec<String> = parts.iter().take(MOST_NAMED).map(part).collect();
    items.extend((parts.len() > MOST_NAMED).then(|| format!("{} more", parts.len() - MOST_NAMED)));
    items.extend(last);
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
