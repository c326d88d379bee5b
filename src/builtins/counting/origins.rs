//! Where an expression came from, which its value no longer shows.

use rustc_hash::FxHashSet;

use crate::builtins::graphs;
use crate::lang::{Bound, Evaluation, Formula, Presentation};
use crate::syntax::Form;

impl Evaluation<'_> {
    /// Whether a graph goes into the formula.
    pub fn holds_graph(&self, formula: &Formula) -> bool {
        self.rests_on(formula, |call| match call {
            Bound::Computed(computed) => computed.presentation == Presentation::Graph,
            Bound::Postponed(postponed) => {
                let name = &postponed.call.name.text;
                graphs::CHAPTER.functions.iter().any(|function| function.name.eq_ignore_ascii_case(name))
            }
            _ => false,
        })
    }

    /// Whether a sum for every k goes into the formula. That is a polynomial in k, even where it comes to 0.
    pub fn holds_sum_in_k(&self, formula: &Formula) -> bool {
        self.rests_on(formula, |call| match call {
            Bound::Computed(computed) => matches!(computed.presentation, Presentation::ValidFrom(_)),
            _ => false,
        })
    }

    /// Whether the formula, or a definition that it uses, makes such a call.
    fn rests_on(&self, formula: &Formula, is_sought: impl Fn(&Bound) -> bool) -> bool {
        let mut seen = FxHashSet::default();
        let mut waiting = vec![formula];
        while let Some(formula) = waiting.pop() {
            let mut is_found = false;
            formula.walk(&mut |part| is_found |= matches!(&part.form, Form::Call(call) if is_sought(call)));
            if is_found {
                return true;
            }
            for name in formula.mentions() {
                if seen.insert(name)
                    && let Some(definition) = self.scope.get(name)
                {
                    waiting.extend(definition.lineage().map(|step| &step.body));
                }
            }
        }
        false
    }
}
