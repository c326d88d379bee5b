//! Argues from what a speaker says, as with knights and knaves.

use super::passage::text;
use super::teller::Narrator;
use crate::algebra::{Connective, Expr, Node};
use crate::builtins::puzzles::known::marks;
use crate::puzzle::{Fact, Inference};

impl Narrator<'_> {
    /// Says, for a clue that a claim is true just where a fact holds, as with knights and knaves: what the claim must
    /// be.
    pub(super) fn speaker(&mut self, part: &Inference) -> Option<Vec<String>> {
        let Node::Logic(Connective::Iff, sides) = self.clues[part.clues[0]].expr.node() else { return None };
        let condition = self.fact(&sides[0])?;
        let claim = self.book.clause(&sides[1])?;
        let layout = self.layout;
        let settles = |facts: &[Fact]| {
            let marks = facts.iter().flat_map(|&fact| layout.marks(fact));
            marks.filter(|mark| mark.items() == condition.items()).map(|mark| mark == condition).next()
        };
        let truth = |holds: bool| if holds { "true" } else { "false" };
        let uses: Vec<Fact> = part.premises.iter().map(|premise| premise.fact).collect();
        let others = Vec::from_iter(
            part.premises.iter().filter(|premise| settles(&[premise.fact]).is_none()).cloned(),
        );
        let known = (!others.is_empty()).then(|| text(&self.premises(&others)));
        let found = self.facts(&part.gives);
        let when = |holds: bool| self.facts(&[if holds { condition } else { condition.opposite() }]);
        Some(match (settles(&[&uses[..], &self.known.pairings].concat()), settles(&part.gives)) {
            (Some(holds), _) => {
                let conclusion = known.map_or(format!("so {found}"), |known| format!("{known}, so {found}"));
                vec![format!("{}, so it is {} that {claim}", when(holds), truth(holds)), conclusion]
            }
            (None, Some(holds)) => {
                let obstacle =
                    known.map_or("is a contradiction".into(), |known| format!("cannot be while {known}"));
                let refuted =
                    format!("if {}, it is {} that {claim}, and that {obstacle}", when(!holds), truth(!holds));
                let (own, rest): (Vec<Fact>, _) =
                    part.gives.iter().partition(|fact| settles(&[**fact]).is_some());
                let further = (!rest.is_empty())
                    .then(|| format!("then that is {}, so {}", truth(holds), self.facts(&rest)));
                [refuted, format!("so {}", self.facts(&own))].into_iter().chain(further).collect()
            }
            (None, None) => {
                let both = format!("if {}, the claim is true, and otherwise it is false", when(true));
                known.into_iter().chain([both, format!("either way, {found}")]).collect()
            }
        })
    }

    pub(super) fn fact(&self, expr: &Expr) -> Option<Fact> {
        marks(expr, self.layout)?.as_array().map(|&[only]| only)
    }
}
