//! Words the arguments that compare: two clues with each other, or the options of several items.

use super::passage::{Clause, Stage, text, with_citation};
use super::teller::Narrator;
use crate::algebra::members;
use crate::notation::joined;
use crate::puzzle::{Fact, Fit, GridItem, Inference, ItemSet, Premise};

impl Narrator<'_> {
    pub(super) fn together(&mut self, part: &Inference, fit: &Fit) {
        let fact = part.gives[0];
        if fact == Fact::ABSURD {
            return self.broken(part);
        }
        let mut recalled = self.premises(&self.stale(&part.premises));
        let known = match recalled.len() {
            0 => String::new(),
            1 => format!(", as {}", text(&recalled)),
            _ => {
                recalled[0].subject = format!("remember that {}", recalled[0].subject).trim_end().into();
                self.passage.state(&recalled);
                String::new()
            }
        };
        let clues = match part.clues[..] {
            [one, other] if one == other => format!("the parts of {}", self.called(one)),
            _ => self.all_called(&part.clues),
        };
        let [a, b] = [fact.a, fact.b].map(|item| self.subject(item));
        let supposed = self.facts(&[fact.opposite()]);
        let reason = match *fit {
            Fit::SameGap([x, y]) if self.known.are_one(x, y) => {
                format!("{clues} say the same of {a} as of {b}")
            }
            Fit::SameGap([x, y]) => {
                let [x, y] = [x, y].map(|item| self.subject(item));
                format!("{clues} give the same gap from {x} to {a} as from {y} to {b}")
            }
            Fit::Sides(x) => format!("{clues} put {a} and {b} on opposite sides of {}", self.subject(x)),
            Fit::Distances(x) => {
                format!("{clues} put {a} and {b} at different distances from {}", self.subject(x))
            }
            Fit::CrowdedOut(first, ref forced) => {
                let forced = self.facts(forced) + &self.cited(&part.clues[first..=first], []);
                format!(
                    "if {supposed}, then {forced}, which leaves no room for {}",
                    self.called(part.clues[1 - first])
                )
            }
            Fit::NoRoom => format!("if {supposed}, {clues} cannot both hold"),
        };
        self.passage.say(reason + &known);
        if !known.is_empty() || matches!(fit, Fit::CrowdedOut(..) | Fit::NoRoom) {
            self.passage.stage = Stage::Closed;
        }
        let found = self.clauses(&part.gives);
        self.passage.conclude(&found);
    }

    pub(super) fn nothing_in_common(&mut self, part: &Inference, left: [ItemSet; 2]) {
        let Fact { a, b, .. } = part.gives[0];
        let mut lists = Vec::new();
        let mut names = Vec::new();
        for (item, options) in [(a, left[0]), (b, left[1])] {
            let name = self.known.list_within(item, options).map_or(item, |list| list.item);
            names.push(name);
            if self.passage.listed != Some(name) {
                let open =
                    Some(self.known.options(item, options)).filter(|&open| open != 0).unwrap_or(options);
                let list = vec![self.each_one_of(1 << name, open)];
                lists.push(text(&with_citation(list, &self.cited_for(item, options, &part.premises))));
            }
        }
        let last = lists.pop().unwrap_or_default();
        self.passage.say(lists.pop().map_or(format!("but {last}"), |first| format!("{first}, but {last}")));
        let found = self.clauses(&[Fact::new(names[0], names[1], false)]);
        self.passage.conclude(&found);
    }

    pub(super) fn claimed(
        &mut self,
        part: &Inference,
        takers: ItemSet,
        taken: GridItem,
        group: Option<ItemSet>,
    ) {
        let places = joined(self.names(members(takers)), "or");
        let own = self.mention(taken);
        let others = part.gives.iter().fold(0, |others: ItemSet, fact| others | fact.items()) & !(1 << taken);
        let (parted, premises): (Vec<Premise>, Vec<Premise>) = part
            .premises
            .iter()
            .cloned()
            .partition(|premise| group.is_none() && premise.fact.items() & others != 0);
        if let Some(group) = group {
            let citation = self.cited(&[], &premises);
            self.passage.say(format!("in {}, {own} can only be at {places}{citation}", self.group(group)));
        } else {
            self.infer(&premises, |this| {
                let first = takers.trailing_zeros() as usize;
                let claim = match this.is_thing(first) {
                    true if takers & !this.group_of(first) == 0 => this.each_one_of(1 << taken, takers),
                    true => Clause::plain(this.book.either(this.operand(taken), &this.operands(takers))),
                    false => Clause::plain(format!("{places} is {own}")),
                };
                with_citation(vec![claim], &this.cited(&part.clues, []))
            });
        }
        if !parted.is_empty() {
            self.passage.topic = None;
            let mut said = self.premises(&parted);
            said[0].subject = format!("but {}", said[0].subject).trim_end().into();
            self.passage.state(&said);
        }
        let found = self.clauses(&part.gives);
        self.passage.conclude(&found);
    }

    pub(super) fn reserved(&mut self, part: &Inference, takers: ItemSet, taken: ItemSet) {
        let listed = self
            .known
            .lists
            .last()
            .filter(|list| self.passage.listed == Some(list.item) && list.options == taken);
        let said = listed.and_then(|list| members(takers & self.known.thing(list.item)).next());
        let mut others = Vec::new();
        for taker in members(takers).filter(|&taker| Some(taker) != said) {
            let citation = self.cited_for(taker, taken, &part.premises);
            if said.is_none() && taker == takers.trailing_zeros() as usize {
                let first = vec![self.each_one_of(1 << taker, taken)];
                self.passage.state(&with_citation(first, &citation));
            } else {
                let name = self.known.list_within(taker, taken).map_or(taker, |list| list.item);
                others.push(self.subject(name) + &citation);
            }
        }
        self.passage.say(format!("the same goes for {}", joined(others, "and")));
        let all = if taken.count_ones() == 2 { "both" } else { "all three" };
        self.passage.say(format!("between them they take {all}"));
        if part.gives.len() > 2 {
            return self.passage.append(", which rules those out for the others");
        }
        let found = self.clauses(&part.gives);
        self.passage.conclude(&found);
    }
}
