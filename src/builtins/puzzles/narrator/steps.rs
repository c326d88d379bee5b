//! Tells a step: as one passage, or where it supposes something, as a passage for each case or each link.

use std::mem::take;

use super::passage::{Stage, text};
use super::teller::Narrator;
use crate::puzzle::{Fact, Inference, Premise, Step, Technique};

impl Narrator<'_> {
    /// Returns the passages of the next step.
    pub fn tell(&mut self, step: &Step) -> Vec<String> {
        self.step += 1;
        self.passage.turn();
        self.passages(step)
    }

    fn passages(&mut self, step: &Step) -> Vec<String> {
        let passages = match &step.main.technique {
            Technique::Cases(cases) => self.cases(&step.main, cases),
            Technique::Suppose(steps) => self.supposition(step.main.gives[0], steps),
            _ => {
                self.go_through(step);
                return vec![self.finish()];
            }
        };
        self.learn(&step.gives());
        take(&mut self.passage);
        passages
    }

    /// Adds a step's arguments to the passage.
    fn go_through(&mut self, step: &Step) {
        for part in step.parts() {
            self.argue(part);
            self.take_in(&part.gives);
            self.passage.recent.extend(&part.gives);
        }
        if let Some(contradicted) = &step.main.contradicts {
            let clash = self.clash(contradicted);
            self.passage.say(format!("but {clash}"));
        }
    }

    /// Takes the sentences so far. What the last of them gave is still fresh.
    fn finish(&mut self) -> String {
        self.passage.stage = Stage::Closed;
        let sentences = take(&mut self.passage.sentences);
        sentences.iter().map(|sentence| self.book.sentence(sentence)).collect::<Vec<_>>().join(" ")
    }

    fn clash(&mut self, contradicted: &Premise) -> String {
        self.passage.topic = None;
        match self.layout.clue_that_parts(contradicted.fact) {
            _ if !(contradicted.told.is_empty() && contradicted.clues.is_empty()) => {
                text(&self.premises(std::slice::from_ref(contradicted)))
            }
            Some(clue) => format!("{} keeps those two apart", self.called(clue)),
            None => "the rules keep those two apart".into(),
        }
    }

    /// Starts a passage in which a fact has just been supposed.
    fn suppose(&mut self, fact: Fact) {
        take(&mut self.passage);
        self.take_in(&[fact]);
        self.passage.recent.push(fact);
    }

    fn cases(&mut self, part: &Inference, cases: &[(Fact, Vec<Step>)]) -> Vec<String> {
        let [a, b] = [cases[0].0, cases[1].0].map(Fact::items);
        let item = (a & b).trailing_zeros() as usize;
        let either = self.book.either(self.operand(item), &self.operands(a ^ b));
        let listed = self.known.list_within(item, a ^ b).filter(|_| part.clues.is_empty());
        let citation =
            listed.map_or(self.cited(&part.clues, &part.premises), |_| self.cited_for(item, a ^ b, &[]));
        let mut passages = vec![self.book.sentence(&(either + &citation))];
        let outside = self.known.clone();
        let mut leads = 0;

        for (case, steps) in cases.iter().filter(|(_, steps)| !steps.is_empty()) {
            self.suppose(*case);
            self.passage.leads = leads;
            self.passage.sentences.push(format!("if {}", self.facts(&[*case])));
            self.passage.stage = Stage::Condition;
            for step in steps {
                self.go_through(step);
            }
            leads = self.passage.leads;
            passages.push(format!("- {}", self.finish()));
            self.known = outside.clone();
        }
        // A case that is plainly against the cross needs no argument.
        for (case, _) in cases.iter().filter(|(_, steps)| steps.is_empty()) {
            passages.push(format!("- Otherwise, {}.", self.facts(&[*case])));
        }
        passages.push(format!("Either way, {}.", self.facts(&part.gives)));
        passages
    }

    fn supposition(&mut self, found: Fact, steps: &[Step]) -> Vec<String> {
        let outside = self.known.clone();
        let mut passages = vec![format!("Suppose that {}.", self.facts(&[found.opposite()]))];
        self.suppose(found.opposite());
        for step in steps {
            self.passage.leads = 0;
            passages.extend(self.passages(step).into_iter().map(|link| format!("- {link}")));
        }
        passages.push(format!("That cannot be, so {}.", self.facts(&[found])));
        self.known = outside;
        passages
    }
}
