//! Words the premises and the conclusion of an argument, with the subject that the passage has reached.

use std::cmp::Reverse;
use std::mem::take;

use super::knowledge::OptionList;
use super::passage::{Clause, with_citation};
use super::rivals::{names, rival};
use super::teller::{Narrator, in_brackets};
use crate::algebra::members;
use crate::notation::joined;
use crate::puzzle::{Fact, GridItem, ItemSet, Premise};
use crate::sorting::Sort;

/// Each of these items has one of these options.
type Shortlist = (ItemSet, ItemSet);

impl Narrator<'_> {
    /// Returns the topic, if the reader has just been told that it is this item.
    fn as_topic(&self, item: GridItem) -> Option<GridItem> {
        let is_alias = |topic: GridItem| {
            self.is_thing(item)
                && self.known.are_one(topic, item)
                && self.passage.mentioned() >> item & 1 == 1
        };
        self.passage
            .topic
            .filter(|&topic| topic == item || (is_alias(topic) && !self.book.is_owned(self.operand(topic))))
    }

    /// Returns the name for an item: the topic, or else somebody's own name, or else the item itself.
    pub(super) fn name_of(&self, item: GridItem) -> GridItem {
        let own = Some(self.best(item)).filter(|&name| self.book.is_name(self.operand(name)));
        self.as_topic(item).or(own).unwrap_or(item)
    }

    pub(super) fn has(&self, subject: GridItem, object: GridItem) -> String {
        self.book.has(self.operand(subject), self.operand(object))
    }

    pub(super) fn pronoun(&self, item: GridItem) -> &'static str {
        let item = self.operand(item);
        let is_someone = self.book.is_person(item)
            || self.book.is_name(item)
            || self.book.subject(item).starts_with("whoever ");
        if is_someone && !self.book.is_owned(item) { "who" } else { "which" }
    }

    /// Makes a clause about `name` and something like `object`. It recalls the aliases that the passage has not
    /// given, each with its citation: "Ada, who keeps the cat (clue 2), …".
    pub(super) fn about(
        &mut self,
        name: GridItem,
        aliases: &[(GridItem, String)],
        object: GridItem,
        predicate: String,
    ) -> Clause {
        let mut subject = self.book.subject_with(self.operand(name), self.operand(object));
        let mut recalled = Vec::new();

        for (alias, citation) in aliases {
            let is_said = self.as_topic(*alias) == Some(name)
                || self.passage.said.contains(&Fact::new(name, *alias, true));
            if *alias != name && !is_said {
                recalled.push(self.has(name, *alias) + citation);
                self.take_in(&[Fact::new(name, *alias, true)]);
            }
        }
        if !recalled.is_empty() {
            let pronoun = if subject.starts_with("whoever ") { "who" } else { self.pronoun(name) };
            subject = format!("{subject}, {pronoun} {},", joined(recalled, "and"));
        }
        let is_whole = !self.book.is_owned(self.operand(name)) || object < self.layout.k();
        Clause { about: is_whole.then_some(name), subject, predicate }
    }

    /// Takes some facts as just said.
    pub(super) fn take_in(&mut self, facts: &[Fact]) {
        self.learn(facts);
        self.passage.said.extend(facts.iter().filter(|fact| fact.same));
    }

    /// Words facts. Those about the topic come first.
    pub(super) fn clauses(&mut self, facts: &[Fact]) -> Vec<Clause> {
        let facts = self.worth_saying(facts);
        if !facts.iter().all(|fact| self.is_thing(fact.a) && self.is_thing(fact.b)) {
            return vec![Clause::plain(self.facts(&facts))];
        }
        let merit = |item: GridItem, other: GridItem| {
            let is_topic = self.as_topic(item).is_some_and(|topic| {
                let yields_to_a_name = facts.len() > 1 && self.book.is_name(self.operand(other));
                let cannot_have_it = other >= self.layout.k() && self.book.is_owned(self.operand(topic));
                !(self.known.are_one(topic, other) || yields_to_a_name || cannot_have_it)
            });
            let facts = facts.iter().filter(|fact| fact.items() >> item & 1 == 1).count();
            (is_topic, facts, self.book.rank(self.operand(item)))
        };
        let mut claims: Vec<(GridItem, ItemSet, bool)> = Vec::new();
        for &Fact { a, b, same } in &facts {
            let [subject, object] = if merit(b, a) > merit(a, b) { [b, a] } else { [a, b] };
            let group = self.group_of(object);
            match claims
                .iter_mut()
                .find(|claim| (claim.0, claim.2) == (subject, false) && !same && claim.1 & group != 0)
            {
                Some((_, objects, _)) => *objects |= 1 << object,
                None => claims.push((subject, 1 << object, same)),
            }
        }
        claims.sort_on(|&(subject, ..)| self.as_topic(subject).is_none());
        let mut clauses: Vec<Clause> = Vec::new();
        for (subject, objects, same) in claims {
            let object = objects.trailing_zeros() as usize;
            let name = Some(self.name_of(subject)).filter(|&name| name != object).unwrap_or(subject);
            let predicate = match same {
                true => self.has(name, object),
                false => self.book.none_of(self.operand(name), &[(self.operands(objects), String::new())]),
            };
            if !clauses.iter().any(|clause| clause.about == Some(name) && clause.predicate == predicate) {
                clauses.push(self.about(name, &[(subject, String::new())], object, predicate));
            }
        }
        clauses
    }

    /// Returns the first group that an item is in.
    pub(super) fn group_of(&self, item: GridItem) -> ItemSet {
        self.layout.groups.iter().copied().find(|group| group >> item & 1 == 1).unwrap_or(1 << item)
    }

    /// Words what some clues give, with what is left for an item in place of its crosses where that is short.
    pub(super) fn conclusion(&mut self, facts: &[Fact], clues: &[usize]) -> Vec<Clause> {
        let (lists, rest) =
            self.shortlists(&self.distinct(facts), |left, crosses| crosses > 1 && left <= crosses + 1);
        let mut clauses = if rest.is_empty() { Vec::new() } else { self.clauses(&rest) };
        let mut steps = Vec::new();
        for (items, options) in lists {
            for item in members(items) {
                let group = self.group_of(options.trailing_zeros() as usize);
                let earlier =
                    members(group & !options).filter(|&out| !facts.contains(&Fact::new(item, out, false)));
                steps.extend(earlier.filter_map(|out| self.known.step_that_parts(item, out, self.layout)));
                self.known.lists.push(OptionList { item, options, step: self.step });
            }
            clauses.push(self.each_one_of(items, options));
        }
        steps.retain(|&step| step != self.step);
        with_citation(clauses, &in_brackets(self.sources(clues, &steps)))
    }

    /// Leaves out each pairing that says what another does, of the same things under other names.
    fn distinct(&self, facts: &[Fact]) -> Vec<Fact> {
        let mut known = self.known.clone();
        let mut distinct: Vec<Fact> = Vec::new();
        let mut facts = facts.to_vec();
        // A clue speaks of two things that go together, and the value of the one is that of the other.
        facts.sort_on(|fact| fact.a < self.layout.k());
        for fact in facts {
            if !(fact.same && known.are_one(fact.a, fact.b)) || distinct.is_empty() {
                // Two things that get the same value are said to be one.
                let twin = distinct
                    .iter()
                    .find(|twin| twin.same && fact.same && twin.a == fact.a && self.is_thing(twin.b));
                distinct.push(
                    twin.filter(|_| self.is_thing(fact.b))
                        .map_or(fact, |twin| Fact::new(twin.b, fact.b, true)),
                );
                known.add(fact, |_| 0);
            }
        }
        distinct
    }

    /// Splits facts into lists of options and the rest. `prefers_list` is given how many options are left for an item,
    /// and how many crosses it has.
    fn shortlists(&self, facts: &[Fact], prefers_list: fn(u32, u32) -> bool) -> (Vec<Shortlist>, Vec<Fact>) {
        let mut rest = self.worth_saying(facts);
        let mut lists: Vec<Shortlist> = Vec::new();
        let crossed = |rest: &[Fact], item: GridItem, group: ItemSet| {
            let crosses = rest.iter().filter(|fact| !fact.same && fact.items() >> item & 1 == 1);
            crosses.fold(0, |all: ItemSet, fact| all | fact.items() & !(1 << item)) & group
        };
        loop {
            let rows = (0..self.layout.items.len())
                .flat_map(|item| self.layout.groups.iter().map(move |&group| (item, group)));
            let candidates = rows.filter_map(|(item, group)| {
                let crossed = Some(crossed(&rest, item, group)).filter(|&crossed| crossed != 0)?;
                let left = self.known.options(item, group) & !crossed;
                let is_natural = self.layout.has_categories || group == self.layout.values;
                // A thing's list must follow from these facts alone, or an option would seem to be forgotten.
                let is_natural = is_natural && (!self.is_thing(item) || left == group & !crossed);
                let is_open = left.count_ones() > 1
                    && !rest.iter().any(|fact| fact.same && fact.items() >> item & 1 == 1);
                (is_natural && is_open && prefers_list(left.count_ones(), crossed.count_ones()))
                    .then_some((item, crossed, left))
            });
            let worth = |&(item, crossed, left): &(GridItem, ItemSet, ItemSet)| {
                (crossed.count_ones(), self.book.rank(self.operand(item)), Reverse(left.count_ones()))
            };
            let Some((item, crossed, left)) = candidates.max_by_key(worth) else { return (lists, rest) };
            match lists.iter_mut().find(|(_, same)| *same == left) {
                Some((items, _)) => *items |= 1 << item,
                None => lists.push((1 << item, left)),
            }
            rest.retain(|fact| fact.same || fact.items() & !crossed != 1 << item);
        }
    }

    /// Says that each of some items has one of these options.
    pub(super) fn each_one_of(&mut self, items: ItemSet, options: ItemSet) -> Clause {
        let first = items.trailing_zeros() as usize;
        let name = if items.count_ones() == 1 { self.name_of(first) } else { first };
        let has = self.book.has_one_of(self.operand(name), &self.operands(options));
        let mut subjects: Vec<String> = members(items).map(|item| self.subject(item)).collect();
        if subjects.len() == 1 {
            return self.about(name, &[(first, String::new())], options.trailing_zeros() as usize, has);
        }
        Clause::plain(match self.is_thing(first) {
            true => {
                format!("{} {has}, and the same goes for {}", subjects.remove(0), joined(subjects, "and"))
            }
            false => format!("each of {} {has}", joined(subjects, "and")),
        })
    }

    /// Words crosses with one citation for them all, as suits the many values of a cell or a letter.
    pub(super) fn in_bulk(&mut self, crosses: &[&Premise]) -> Vec<Clause> {
        let facts = Vec::from_iter(crosses.iter().map(|cross| cross.fact));
        let (lists, rest) = self.shortlists(&facts, |left, crosses| left < crosses);
        let mut clauses = if rest.is_empty() { Vec::new() } else { self.clauses(&rest) };
        clauses.extend(lists.into_iter().map(|(items, left)| self.each_one_of(items, left)));
        with_citation(clauses, &self.cited(&[], crosses.iter().copied()))
    }

    /// Joins two clauses that deny the same option for the same reason. The second is about `name`.
    fn neither(&self, [first, second]: [Clause; 2], name: GridItem, option: GridItem) -> Clause {
        let denial = self.book.none_of(self.operand(name), &[(self.operands(1 << option), String::new())]);
        let reason = second.predicate.strip_prefix(&denial).unwrap_or_default();
        Clause::plain(format!(
            "neither {} nor {} {}{reason}",
            first.subject,
            second.subject,
            self.has(name, option)
        ))
    }

    /// Cites the step that listed an item's options, or else the sources of the premises about it.
    pub(super) fn cited_for(&self, item: GridItem, options: ItemSet, premises: &[Premise]) -> String {
        match self.known.list_within(item, options).map(|list| list.step) {
            Some(step) if step == self.step => String::new(),
            Some(step) => in_brackets(self.sources(&[], &[step])),
            None => self.cited(&[], premises.iter().filter(|premise| premise.fact.items() >> item & 1 == 1)),
        }
    }

    /// Words the premises of an argument, each with its own source.
    pub(super) fn premises(&mut self, premises: &[Premise]) -> Vec<Clause> {
        let (pairings, mut crosses): (Vec<&Premise>, Vec<&Premise>) =
            premises.iter().partition(|premise| premise.fact.same);
        let mut clauses = Vec::new();
        for alike in pairings.chunk_by(|a, b| a.clues.is_empty() && b.clues.is_empty()) {
            let facts = Vec::from_iter(alike.iter().map(|premise| premise.fact));
            clauses.extend(with_citation(self.clauses(&facts), &self.cited(&[], alike.iter().copied())));
            self.take_in(&facts);
        }
        if crosses.iter().any(|cross| !self.is_thing(cross.fact.b)) {
            clauses.extend(self.in_bulk(&take(&mut crosses)));
        }
        while let Some(first) = crosses.first().map(|cross| cross.fact) {
            let row = |item: GridItem| {
                let group = self.group_of(first.a + first.b - item);
                move |cross: &&Premise| cross.fact.items() & !group == 1 << item || cross.fact == first
            };
            let merit = |&item: &GridItem| {
                (crosses.iter().copied().filter(row(item)).count(), self.book.rank(self.operand(item)))
            };
            let item = std::cmp::max_by_key(first.b, first.a, merit);
            let (own, rest): (Vec<&Premise>, _) = crosses.iter().copied().partition(row(item));
            crosses = rest;
            let name = self.name_of(item);
            // What a thing has is plainer than what it therefore has not.
            if let [only] = own[..]
                && only.is_taken()
                && names(only, item)[1].item == rival(only, item)
            {
                clauses.extend(self.clauses(&[Fact::new(item, names(only, item)[0].item, true)]));
                continue;
            }
            let denial = self.denial(item, name, &own, vec![(item, String::new())]);
            match clauses.pop_if(|last| {
                own.len() == 1 && !last.subject.is_empty() && last.predicate == denial.predicate
            }) {
                Some(last) => clauses.push(self.neither([last, denial], name, first.a + first.b - item)),
                None => clauses.push(denial),
            }
        }
        clauses
    }
}
