//! Puts deductions into sentences, with the puzzle's own names and descriptions.

use rustc_hash::FxHashMap;

use crate::algebra::{Result, members};
use crate::lang::{Clue, Evaluation};
use crate::notation::{excerpt, joined};
use crate::puzzle::{Fact, GridItem, GridLayout, Inference, ItemSet, Technique};

/// A subject, whether it goes with the others and whether they are numbers; the others; the steps that say so.
type Assertion = ((GridItem, bool, bool), ItemSet, Vec<usize>);

pub struct Narrator<'a> {
    layout: &'a GridLayout,
    /// Each with whether it is just a number.
    names: Vec<(String, bool)>,
    /// What each clue is called, and a sentence that quotes it.
    clues: Vec<(String, String)>,
    /// The step that gave each fact.
    sources: FxHashMap<Fact, usize>,
    told: usize,
}

impl<'a> Narrator<'a> {
    pub fn new(eval: &Evaluation, layout: &'a GridLayout, clues: &[Clue]) -> Result<Self> {
        let quoted = |clue: &Clue| {
            let formula = eval.printer().expr(&clue.expr)?;
            let formula = if formula.len() > 200 { excerpt(&formula).into_owned() } else { formula };
            let said = match &clue.description {
                Some(words) => {
                    format!("“{words}{}”", if words.ends_with(['.', '!', '?', '…', '”']) { "" } else { "." })
                }
                None => format!("{formula}."),
            };
            Ok(match &clue.name {
                Some(name) => (name.to_string(), format!("{name} says {said}")),
                None => (formula, format!("A clue says {said}")),
            })
        };
        let clues = clues.iter().map(quoted).collect::<Result<_>>()?;
        Ok(Self { layout, names: eval.names_of(layout), clues, sources: FxHashMap::default(), told: 0 })
    }

    pub fn name(&self, item: GridItem) -> &str {
        &self.names[item].0
    }

    /// The passages of the next step.
    pub fn tell(&mut self, step: &Inference) -> Vec<String> {
        let mut passages = vec![self.passage(step)];
        if let Technique::Suppose(chain) = &step.technique {
            passages.extend(chain.iter().map(|link| format!("- {}", self.passage(link))));
            let clash = chain.last().and_then(|last| last.gives.last()).filter(|&&fact| fact != Fact::ABSURD);
            let but =
                clash.map_or(String::new(), |fact| format!("But {}. ", self.denial(*fact, chain, step)));
            passages.push(format!("{but}That is impossible, so {}.", self.facts(&step.gives, None)));
        }
        self.told += 1;
        self.sources.extend(step.gives.iter().map(|&fact| (fact, self.told)));
        passages
    }

    /// The fact that the end of a chain runs into.
    fn denial(&self, fact: Fact, chain: &[Inference], step: &Inference) -> String {
        let supposed = step.gives.iter().map(|fact| fact.opposite());
        let mut known =
            step.uses.iter().chain(chain.iter().flat_map(|link| &link.gives)).copied().chain(supposed);
        let denies = |known: &Fact| self.layout.marks(*known).any(|mark| mark == fact.opposite());
        known.find(denies).map_or("the rules keep those two apart".into(), |known| self.facts(&[known], None))
    }

    fn passage(&self, step: &Inference) -> String {
        let known = |about| {
            if step.uses.is_empty() { String::new() } else { format!("{}. ", self.facts(&step.uses, about)) }
        };
        let found = |about| self.facts(&step.gives, about);
        let is_absurd = step.gives.contains(&Fact::ABSURD);
        match step.technique {
            Technique::Clue => {
                let quoted = &self.clues[step.clues[0]].1;
                match (is_absurd, step.uses.is_empty()) {
                    (true, _) => format!("{quoted} That cannot be while {}", known(None).trim_end()),
                    (false, true) => format!("{quoted} So {}.", found(None)),
                    (false, false) => format!("{quoted} We know that {}So {}.", known(None), found(None)),
                }
            }
            Technique::Link { item, via } => format!("{}So {}.", known(Some(via)), found(Some(item))),
            Technique::LastLeft { item, group } => {
                let last = if is_absurd {
                    "nothing".into()
                } else {
                    format!("only {}", self.any(step.gives[0].items() & group))
                };
                let role = if self.names[item].1 { "to be" } else { "for" };
                format!("{}That leaves {last} {role} {}.", known(Some(item)), self.name(item))
            }
            Technique::NothingInCommon([first, second]) => {
                let [a, b] = [step.gives[0].a, step.gives[0].b].map(|item| self.name(item));
                let (first, second) = (self.any(first), self.any(second));
                format!(
                    "{}That leaves {first} for {a}, but {second} for {b}. So {}.",
                    known(None),
                    found(None)
                )
            }
            Technique::Reserved { takers, taken } => {
                let [takers, taken] = [takers, taken].map(|items| joined(self.all(items), "and"));
                format!("{}So {takers} take up {taken} between them, and {}.", known(None), found(None))
            }
            Technique::Suppose(_) => {
                format!("Suppose that {}.", self.facts(&[step.gives[0].opposite()], None))
            }
            Technique::EveryCase => {
                let clues =
                    step.clues.iter().map(|&clue| self.clues[clue].0.clone()).chain(["the rules".into()]);
                let tried = self.facts(&[step.gives[0].opposite()], None);
                let clues = joined(clues.collect(), "and");
                format!(
                    "{}If {tried}, every way to go on breaks one of {clues}. So {}.",
                    known(None),
                    found(None)
                )
            }
        }
    }

    fn all(&self, items: ItemSet) -> Vec<String> {
        members(items).map(|item| self.name(item).to_owned()).collect()
    }

    fn any(&self, items: ItemSet) -> String {
        if items == 0 { "nothing".into() } else { joined(self.all(items), "or") }
    }

    /// Facts about the same thing share a clause, and each clause says which steps gave it.
    pub fn facts(&self, facts: &[Fact], about: Option<GridItem>) -> String {
        let mut clauses: Vec<Assertion> = Vec::new();
        for fact in facts {
            let usual = if fact.a < self.layout.k() { fact.b } else { fact.a };
            let subject =
                about.filter(|&item| fact.items() >> item & 1 == 1 && !self.names[item].1).unwrap_or(usual);
            let other = fact.a + fact.b - subject;
            let key = (subject, fact.same, self.names[other].1);
            let at = clauses.iter().position(|(known, ..)| *known == key).unwrap_or_else(|| {
                clauses.push((key, 0, Vec::new()));
                clauses.len() - 1
            });
            clauses[at].1 |= 1 << other;
            clauses[at].2.extend(self.sources.get(fact));
        }
        let clause = |((subject, same, is_number), others, mut sources): Assertion| {
            let verb = [["does not go with", "goes with"], ["is not", "is"]][usize::from(is_number)]
                [usize::from(same)];
            sources.sort_unstable();
            sources.dedup();
            let numbers = sources.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
            let cited = match sources.len() {
                0 => String::new(),
                1 => format!(" (step {numbers})"),
                _ => format!(" (steps {numbers})"),
            };
            format!(
                "{} {verb} {}{cited}",
                self.name(subject),
                joined(self.all(others), if same { "and" } else { "or" })
            )
        };
        let mut clauses: Vec<String> = clauses.into_iter().map(clause).collect();
        let last = clauses.pop().unwrap_or_default();
        if clauses.is_empty() { last } else { format!("{}, and {last}", clauses.join(", ")) }
    }
}
