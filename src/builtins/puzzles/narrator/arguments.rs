//! Puts one argument into words.

use super::passage::{Clause, Stage, text, with_citation};
use super::sums::SumInWords;
use super::teller::Narrator;
use crate::algebra::{Expr, Node};
use crate::notation::joined;
use crate::puzzle::{Fact, GridItem, Inference, ItemSet, OpenBounds, Premise, Tally, Technique};
use crate::sorting::Sort;

/// Longer lists are left to the grid.
const MOST_LISTED: usize = 6;

impl Narrator<'_> {
    /// Adds one argument to the passage.
    pub(super) fn argue(&mut self, part: &Inference) {
        match part.technique {
            Technique::Clue => self.reading(part),
            Technique::Together(ref fit) => self.together(part, fit),
            Technique::Sum { total, ref choices } => self.sum(part, total, choices),
            Technique::Room { ref tally, term, bounds } => self.room(part, tally, term, bounds),
            Technique::Link if part.is_restatement() && self.is_thing(part.gives[0].b) => self.restate(part),
            Technique::Link
                if let [only] = &part.premises[..]
                    && only.fact == part.gives[0] =>
            {
                self.carry_over(only)
            }
            Technique::Link => self.infer(&part.premises, |this| this.conclusion(&part.gives, &[])),
            Technique::Left { item, group, .. } if self.book.cells.is_some() => {
                self.passage.say(self.left_in_square(part, item, group));
            }
            Technique::Left { group, .. } if part.is_leftover() => self.leftover(part, group),
            Technique::Left { item, group, .. } => self.left(part, item, group),
            Technique::NothingInCommon(left) => self.nothing_in_common(part, left),
            Technique::Reserved { takers, taken } => self.reserved(part, takers, taken),
            Technique::Claimed { takers, taken, group } => self.claimed(part, takers, taken, group),
            Technique::EveryCase | Technique::Suppose(_) | Technique::Cases(_) => {
                let clues = part.clues.iter().map(|&clue| self.called(clue));
                let clues = joined(clues.chain(["the rules".into()]).collect(), "or");
                self.recall(&part.premises);
                let supposed = self.facts(&[part.gives[0].opposite()]);
                self.passage.say(format!("if {supposed}, every way to go on breaks {clues}"));
                self.passage.stage = Stage::Closed;
                self.conclude(&part.gives);
            }
        }
    }

    fn conclude(&mut self, facts: &[Fact]) {
        let found = self.conclusion(facts, &[]);
        self.passage.conclude(&found);
    }

    /// Returns the premises that the last sentence has not just given.
    pub(super) fn stale(&self, premises: &[Premise]) -> Vec<Premise> {
        let recent = &self.passage.recent;
        let pairings = || recent.iter().filter(|fact| fact.same);
        let topic: ItemSet = self.passage.topic.map_or(0, |topic| 1 << topic);
        let said = pairings().fold(topic, |said, fact| said | fact.items());
        let is_fresh = |premise: &&Premise| {
            let Fact { a, same, .. } = premise.fact;
            let is_renamed = match same {
                true => {
                    premise.fact.items() & !said == 0 && pairings().any(|fact| self.known.are_one(fact.a, a))
                }
                false => premise.is_taken() && pairings().any(|fact| premise.told.contains(fact)),
            };
            recent.contains(&premise.fact) || (premise.clues.is_empty() && is_renamed)
        };
        let mut stale = Vec::from_iter(premises.iter().filter(|premise| !is_fresh(premise)).cloned());
        // Of a pairing with something that the topic has just got, only the other half needs recalling.
        for premise in stale.iter_mut().filter(|premise| premise.fact.same && premise.clues.is_empty()) {
            let unsaid = premise.fact.items() & !said;
            let topic = self
                .passage
                .topic
                .filter(|&topic| self.known.are_one(topic, premise.fact.a) && self.is_thing(topic));
            if let Some(topic) = topic.filter(|_| unsaid.count_ones() == 1) {
                premise.fact = Fact::new(topic, unsaid.trailing_zeros() as usize, true);
            }
        }
        stale
    }

    /// States the premises that the last sentence has not just given.
    fn recall(&mut self, premises: &[Premise]) {
        let said = self.premises(&self.stale(premises));
        if !said.is_empty() {
            self.passage.state(&said);
        }
    }

    /// Draws a conclusion from premises. It is worded last, once the premises have set the topic.
    pub(super) fn infer(&mut self, premises: &[Premise], found: impl FnOnce(&mut Self) -> Vec<Clause>) {
        let stale = self.stale(premises);
        let was_said =
            |premise: &Premise| premise.fact.same && premise.fact.items() & !self.passage.mentioned() == 0;
        if matches!(&stale[..], [only] if was_said(only))
            && premises.len() == 1
            && self.passage.stage == Stage::Conclusion
            && !self.passage.sentences.is_empty()
        {
            let found = found(self);
            self.passage.say(format!("it also follows that {}", text(&found)));
            self.passage.stage = Stage::Closed;
            return;
        }
        if stale.is_empty() || (stale.len() == premises.len() && self.passage.stage != Stage::Condition) {
            self.recall(premises);
            let found = found(self);
            return if premises.is_empty() {
                self.passage.state(&found)
            } else {
                self.passage.conclude(&found)
            };
        }
        let known = text(&self.premises(&stale));
        let mut found = found(self);
        if self.passage.stage == Stage::Condition {
            self.passage.conclude(&with_citation(found, &format!(", since {known}")));
            self.passage.topic = None;
        } else {
            found[0].subject = format!("since {known}, {}", found[0].subject).trim_end().into();
            self.passage.state(&found);
            self.passage.stage = Stage::Conclusion;
        }
    }

    /// Adds what a clue pairs with a thing that has just got its value, unless the reader has been told.
    fn restate(&mut self, part: &Inference) {
        let Fact { a: value, b: item, .. } = part.gives[0];
        let is_due = self.passage.sentences.is_empty() || self.passage.stage == Stage::Condition;
        if self.known.are_one(value, item) && !is_due {
            return;
        }
        let mut clues = Vec::new();
        for premise in &part.premises {
            clues.extend(self.apart_from(&premise.clues, premise.fact));
        }
        let citation = self.cited(&clues, []);
        let topic = self
            .passage
            .topic
            .filter(|&topic| self.known.are_one(topic, value) && !self.book.is_owned(self.operand(topic)));
        let predicate = topic.map(|topic| self.has(topic, item) + &citation);
        match topic.zip(predicate) {
            Some((topic, predicate))
                if self.passage.stage == Stage::Leftover && self.passage.ends_with(&self.subject(topic)) =>
            {
                self.passage.append(&format!(", {} {predicate}", self.pronoun(topic)));
                self.passage.stage = Stage::Conclusion;
            }
            Some((_, predicate)) if self.passage.stage != Stage::Closed => {
                self.passage.add_predicate(&predicate)
            }
            _ => {
                let found = self.facts(&part.gives) + &citation;
                match self.passage.stage {
                    Stage::Restatement => self.passage.add_predicate(&found),
                    _ if self.passage.recent.is_empty() => self.passage.say(found),
                    _ => self.passage.conclude(&[Clause::plain(found)]),
                }
                self.passage.stage = Stage::Restatement;
            }
        }
    }

    /// States a fact that needs no argument. A cross that follows other sentences is given as it was first made, since
    /// they have said what goes with its items.
    fn carry_over(&mut self, premise: &Premise) {
        let mut premise = premise.clone();
        let follows = !matches!(self.passage.stage, Stage::Closed | Stage::Condition);
        if follows && !premise.fact.same && premise.names.iter().all(|name| name.clues.is_empty()) {
            premise.fact = Fact::new(premise.names[0].item, premise.names[1].item, false);
            premise.names.sort_on(|name| name.item);
            if premise.is_taken() || self.passage.recent.contains(&premise.fact) {
                return;
            }
            self.passage.topic = None;
            let said = text(&self.premises(&[premise]));
            return match self.passage.has_room_for(&said) {
                true => self.passage.append(&format!(", but {said}")),
                false => self.passage.say(format!("but {said}")),
            };
        }
        let said = self.premises(&[premise]);
        self.passage.state(&said);
    }

    fn reading(&mut self, part: &Inference) {
        let clue = &self.clues[part.clues[0]];
        if part.gives == [Fact::ABSURD] {
            return self.broken(part);
        }
        if let Some(all) = self.outright(clue.expr).filter(|_| part.premises.is_empty()) {
            return self.given(part, all.len());
        }
        if let Some(mut sentences) = self.speaker(part) {
            let last = sentences.pop().unwrap_or_default() + &self.cited(&part.clues, []);
            for sentence in sentences.into_iter().chain([last]) {
                self.passage.say(sentence);
            }
            self.passage.stage = Stage::Closed;
            return;
        }
        let lists = self.known.lists.len();
        self.infer(&part.premises, |this| this.conclusion(&part.gives, &part.clues));
        self.passage.listed = self.known.lists[lists..].last().map(|list| list.item);
    }

    pub(super) fn broken(&mut self, part: &Inference) {
        let clues = self.all_called(&part.clues);
        let both = if part.clues.len() > 1 { " together" } else { "" };
        let known = self.premises(&self.stale(&part.premises));
        let known = if known.is_empty() { String::new() } else { format!(", as {}", text(&known)) };
        self.passage.say(format!("there is then no way to meet {clues}{both}{known}"));
    }

    /// States facts of a clue that is just so many facts. Where they are all of it, the author's words are used.
    fn given(&mut self, part: &Inference, all: usize) {
        let clue = &self.clues[part.clues[0]];
        let named = if clue.name.is_some() { &part.clues[..] } else { &[] };
        let citation = self.cited(named, []);
        let words = match part.gives.len() {
            _ if clue.is_described && self.worth_saying(&part.gives).len() == all => clue.statement.clone(),
            ..=MOST_LISTED => {
                let found = self.conclusion(&part.gives, named);
                return self.passage.add(&found);
            }
            n if n == all => format!("fill in the {n} facts that are given outright"),
            n => format!("fill in {n} of the {all} facts that are given outright"),
        };
        // The author may have put it the other way round, so a predicate alone could not go on from it.
        let is_ours = self
            .book
            .clause(clue.expr)
            .is_some_and(|own| self.book.sentence(&own) == self.book.sentence(&words));
        let found = self.clauses(&part.gives);
        if is_ours {
            self.passage.add(&with_citation(found, &citation))
        } else {
            self.passage.say(words + &citation)
        }
    }

    /// Returns the facts of a product, unless it says anything else.
    fn outright(&self, expr: &Expr) -> Option<Vec<Fact>> {
        let mut facts = Vec::new();
        for factor in expr.factors() {
            match factor.node() {
                Node::Product(_) => facts.extend(self.outright(factor)?),
                _ if *factor == Expr::one() => {}
                _ => facts.push(self.fact(factor)?),
            }
        }
        facts.sort_unstable();
        facts.dedup();
        Some(facts)
    }

    fn sum(&mut self, part: &Inference, total: i128, choices: &[Vec<GridItem>]) {
        let cited = self.cited(&part.clues, []);
        let sums = choices.iter().map(|values| self.names(values.iter().copied()).join("+"));
        let reason = match choices.len() {
            0 => format!("nothing makes {total}{cited}"),
            1..=MOST_LISTED => format!("{total} can only be {}{cited}", joined(sums.collect(), "or")),
            ways => format!("there are {ways} ways to make {total}{cited}"),
        };
        self.argue_from(&part.premises, reason, &part.gives);
    }

    /// Gives a reason that holds as the premises do, and then what follows from it.
    fn argue_from(&mut self, premises: &[Premise], reason: String, gives: &[Fact]) {
        let known = self.premises(premises);
        if known.len() > 2 {
            self.passage.state(&known);
            self.passage.conclude(&[Clause::plain(reason)]);
        } else {
            self.passage.say(if known.is_empty() {
                reason
            } else {
                format!("as {}, {reason}", text(&known))
            });
        }
        if gives != [Fact::ABSURD] {
            self.conclude(gives);
        }
    }

    fn room(&mut self, part: &Inference, tally: &Tally, term: Option<usize>, bounds: OpenBounds) {
        let clue = part.clues[0];
        let Self { book, layout, .. } = *self;
        let sum = SumInWords {
            tally,
            layout,
            name: &|item| book.name(&layout.items[item]),
            clue: self.called(clue),
        };
        let mut premises = part.premises.clone();
        let facts: Vec<Fact> = premises.iter().map(|premise| premise.fact).collect();
        if let Some(equation) = sum.collected(&[&self.known.pairings[..], &facts].concat()) {
            premises.retain(|premise| !premise.fact.same);
            match self.equations.insert(clue, equation.clone()) {
                Some(last) if last == equation => {}
                Some(_) => {
                    self.passage.say(format!("with what is known filled in, {} says {equation}", sum.clue))
                }
                None => self.passage.say(format!("with its terms collected, {} says {equation}", sum.clue)),
            }
        }
        self.argue_from(&premises, sum.room(term, bounds, &part.gives), &part.gives);
    }
}
