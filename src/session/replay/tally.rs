//! What a replay found, and how it says what it did not check.

use crate::notation::{counted, joined};

/// A finding is what came of running a statement again, where that is no failure.
pub enum Finding {
    Same,
    /// The text says what was not recorded, and so not checked.
    SameInPart(&'static str),
    /// The text says why, as the end of a sentence.
    Unchecked(&'static str),
    /// It is unchecked for this reason, and the replay goes on from what was recorded.
    Recorded(&'static str),
    /// An earlier release accepted it, and this is the error now.
    Refused(String),
    /// The text says what an earlier release got wrong.
    Corrected(&'static str),
}

impl Finding {
    pub fn remark(&self) -> Option<String> {
        match self {
            Self::Same => None,
            Self::SameInPart(gap) => {
                Some(format!("The session does not hold {gap}, so this was checked in part."))
            }
            Self::Unchecked(why) | Self::Recorded(why) => Some(format!("This was not checked, since {why}.")),
            Self::Refused(error) => Some(format!("This is shown as recorded. It is now refused: {error}.")),
            Self::Corrected(fault) => Some(format!(
                "This is shown as recorded. An earlier release's result was corrected: {fault}."
            )),
        }
    }
}

/// A tally says how many statements of a replay came out in each way.
#[derive(Default)]
pub struct Tally {
    pub played: usize,
    pub differing: usize,
    /// It includes the two below.
    unchecked: usize,
    refused: usize,
    corrected: usize,
    partial: usize,
}

impl Tally {
    pub fn add(&mut self, finding: &Finding) {
        self.unchecked += usize::from(!matches!(finding, Finding::Same | Finding::SameInPart(_)));
        match finding {
            Finding::SameInPart(_) => self.partial += 1,
            Finding::Refused(_) => self.refused += 1,
            Finding::Corrected(_) => self.corrected += 1,
            Finding::Same | Finding::Unchecked(_) | Finding::Recorded(_) => {}
        }
    }

    /// Says how many results were not checked, if there are any.
    pub fn gaps(&self) -> Option<String> {
        let results = |n: usize| format!("{} {}", counted(n, "result"), if n == 1 { "was" } else { "were" });
        let kinds = [(self.refused, "now refused"), (self.corrected, "corrected")];
        let kinds: Vec<_> =
            kinds.iter().filter(|(n, _)| *n > 0).map(|(n, kind)| format!("{n} {kind}")).collect();
        let kinds = if kinds.is_empty() { String::new() } else { format!(" ({})", kinds.join(", ")) };
        let mut gaps = Vec::new();
        if self.unchecked > 0 {
            gaps.push(format!("{} not checked{kinds}", results(self.unchecked)));
        }
        if self.partial > 0 {
            gaps.push(format!("{} checked only in part", results(self.partial)));
        }
        (!gaps.is_empty()).then(|| joined(gaps, "and"))
    }
}
