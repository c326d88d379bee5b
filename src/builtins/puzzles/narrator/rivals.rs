//! Names each rival with the reason why it is out, and then what is left.

use super::knowledge::OptionList;
use super::passage::{Clause, Stage, with_citation};
use super::teller::{Narrator, in_brackets};
use crate::algebra::{Operand, members};
use crate::notation::joined;
use crate::puzzle::{Alias, Fact, GridItem, Inference, ItemSet, Premise};
use crate::sorting::Sort;

/// Where more rivals than this are plainly taken, they are not named one by one.
const MOST_TAKEN: usize = 3;
/// Where a variable has more rivals than this, they are not given a reason each.
const MOST_RIVALS: usize = 5;

/// Returns the option that a cross denies to an item.
pub fn rival(cross: &Premise, item: GridItem) -> GridItem {
    cross.fact.a + cross.fact.b - item
}

/// Returns the names under which the item and its rival were first parted.
pub fn names(cross: &Premise, item: GridItem) -> [&Alias; 2] {
    let own = usize::from(cross.fact.b == item);
    [&cross.names[own], &cross.names[1 - own]]
}

impl Narrator<'_> {
    /// Gives a thing the one option that nobody else has.
    pub(super) fn leftover(&mut self, part: &Inference, group: ItemSet) {
        let Fact { a, b, .. } = part.gives[0];
        let standing = |item: GridItem| self.book.standing(self.operand(self.best(item)));
        let mut ways =
            if standing(b) > standing(a) || !self.is_thing(b) { [[b, a], [a, b]] } else { [[a, b], [b, a]] };
        for [owner, object] in &mut ways {
            if self.is_thing(*object) {
                *owner = self.best(*owner);
            }
        }
        let possession =
            |[owner, object]: [GridItem; 2]| self.book.possession(self.operand(owner), self.operand(object));
        let turns_round = possession(ways[0]).is_none() && possession(ways[1]).is_some() && self.is_thing(b);
        let [owner, object] = ways[usize::from(turns_round && standing(ways[1][0]) >= standing(ways[0][0]))];
        let possession = possession([owner, object]);
        let who = self.subject(owner);
        let last = self.passage.sentences.last().cloned().unwrap_or_default();
        let takes_a_rival = |fact: &Fact| fact.same && self.known.thing(fact.a) & group != 0;
        let follows = self.passage.recent.iter().any(takes_a_rival) && !last.starts_with("that leaves");
        let goes_on = self.passage.stage == Stage::Leftover && !last.contains(", and ");
        match possession {
            Some(thing)
                if goes_on
                    && last.starts_with("that leaves")
                    && let Some(start) = last.strip_suffix(&format!(" for {who}")) =>
            {
                self.passage.sentences.pop();
                self.passage.sentences.push(format!("{start} and {thing} for {who}"));
                self.passage.stage = Stage::Closed;
                return;
            }
            Some(thing) if goes_on && last.contains(" is left with ") => {
                self.passage.append(&format!(", and {who} with {thing}"));
                self.passage.stage = Stage::Closed;
                return;
            }
            Some(thing) if goes_on => self.passage.append(&format!(", and {thing} for {who}")),
            Some(thing) if follows => self.passage.say(format!("that leaves {thing} for {who}")),
            // "Only asters is left" would need to know a plural from a singular.
            Some(thing) if object >= self.layout.k() => {
                self.passage.say(format!("{who} is left with {thing}"))
            }
            Some(thing) => self.passage.say(format!("only {thing} is left for {who}")),
            None => {
                let role = self.book.subject(self.operand(object));
                let lead = if follows {
                    format!("that leaves {who} as")
                } else {
                    format!("{who} is the only one left to be")
                };
                return self.passage.say(format!("{lead} {role}"));
            }
        }
        self.passage.stage = Stage::Leftover;
        self.passage.topic = Some(owner);
    }

    /// Rules out the rivals, and says what is left of the group.
    pub(super) fn left(&mut self, part: &Inference, item: GridItem, group: ItemSet) {
        let left = part.premises.iter().fold(group, |left, cross| left & !(1 << rival(cross, item)));
        let mut crosses = Vec::from_iter(&part.premises);
        let taken = crosses.iter().filter(|cross| cross.is_taken()).count();
        let is_bulk = !self.is_thing(item) && crosses.len() > MOST_RIVALS && taken < crosses.len();
        let skips_taken = (taken > MOST_TAKEN || (is_bulk && taken > 0)) && taken < crosses.len();
        crosses.retain(|cross| !(skips_taken && cross.is_taken()));
        let has_one_reason = |cross: &&Premise| {
            cross.renamings() == 0 && cross.told.is_empty() && cross.clues == part.premises[0].clues
        };
        if left.count_ones() > 1
            && crosses.iter().all(has_one_reason)
            && self.known.options(item, left) == left
        {
            let list = vec![self.each_one_of(1 << item, left)];
            self.passage.state(&with_citation(list, &self.cited(&[], crosses)));
            return self.list(item, left);
        }
        let mut name = item;
        if is_bulk {
            let said = self.in_bulk(&crosses);
            self.passage.state(&said);
        } else {
            name = self.rule_out(item, crosses);
        }
        if skips_taken {
            self.passage.say("the rest are taken".into());
        }
        // The argument may hold with options that are gone, but a reader would take those for a mistake.
        let options =
            Some(self.known.options(item, left)).filter(|open| open.count_ones() > 1).unwrap_or(left);
        let Some(first) = members(options).next() else {
            return self.passage.say(format!("that leaves nothing for {}", self.subject(name)));
        };
        let has = self.book.has_one_of(self.operand(name), &self.operands(options));
        let is_one = options.count_ones() == 1;
        let turns_round = is_one
            && self.book.is_name(self.operand(first))
            && self.book.is_someone(self.operand(name), self.operand(first));
        let found = match turns_round {
            true => self.about(first, &[], name, self.has(first, name)),
            false => self.about(name, &[], first, has),
        };
        self.passage.conclude(&[found]);
        if !is_one {
            self.list(name, options);
        }
    }

    /// Notes that the last sentence lists an item's options.
    fn list(&mut self, item: GridItem, options: ItemSet) {
        self.known.lists.push(OptionList { item, options, step: self.step });
        self.passage.listed = Some(item);
    }

    /// Says the crosses that the last sentence has not, and returns the name that it calls the item by.
    fn rule_out(&mut self, item: GridItem, mut crosses: Vec<&Premise>) -> GridItem {
        let listed = self.known.lists.last().filter(|list| self.passage.listed == Some(list.item));
        let listed = listed.copied().filter(|list| {
            self.known.are_one(list.item, item)
                && crosses.iter().all(|cross| self.group_of(rival(cross, item)) & list.options != 0)
        });
        let name = match listed {
            Some(list) => self.name_of(list.item),
            None => self.name_for(item, &crosses),
        };
        let all = crosses.len();
        let goes_on = self.passage.topic == Some(name) && self.passage.listed.is_none();
        crosses.retain(|cross| match listed {
            Some(list) => list.options >> rival(cross, item) & 1 == 1,
            None => !(goes_on && self.passage.recent.contains(&cross.fact)),
        });
        if crosses.is_empty() {
            return name;
        }
        let mut denial = self.denial(item, name, &crosses, Vec::new());
        if listed.is_some() {
            denial.subject = format!("but {}", denial.subject);
        } else if let Some((verb, rest)) = denial.predicate.split_once(" not ")
            && crosses.len() < all
            && !verb.contains(' ')
            && self.passage.stage != Stage::Condition
        {
            let [subject, predicate] = match verb {
                "is" => [denial.subject.clone(), format!("is also not {rest}")],
                _ => [format!("nor {verb} {}", denial.subject), rest.into()],
            };
            self.passage.state(&[Clause { about: None, subject, predicate }]);
            self.passage.stage = Stage::Closed;
            return name;
        }
        self.passage.state(&[denial]);
        name
    }

    /// Returns the best name for an item, unless the reasons for these crosses all know it by one other, and the best is
    /// nobody's own.
    fn name_for(&self, item: GridItem, crosses: &[&Premise]) -> GridItem {
        let best = self.best(item);
        let needed = crosses.iter().filter(|cross| !cross.is_taken()).map(|cross| names(cross, item)[0].item);
        let needed = needed.fold(0, |all: ItemSet, name| all | 1 << name) & self.known.thing(item);
        let only = members(needed).next().filter(|&name| {
            needed == 1 << name
                && self.is_thing(name)
                && self.is_thing(item)
                && !self.book.is_owned(self.operand(name))
        });
        only.filter(|_| !self.book.is_name(self.operand(best))).unwrap_or(best)
    }

    /// Says "Ada does not drink tea (the Ukrainian does, clue 4) or milk (clue 8)", of crosses in one group. Where a
    /// step has listed few options, it says "Ada drinks tea or milk (step 2), but not milk (clue 8)".
    pub(super) fn denial(
        &mut self,
        item: GridItem,
        name: GridItem,
        crosses: &[&Premise],
        mut aliases: Vec<(GridItem, String)>,
    ) -> Clause {
        let mut crosses = crosses.to_vec();
        crosses.sort_on(|cross| cross.fact);
        let rivals = crosses.iter().fold(0, |rivals: ItemSet, cross| rivals | 1 << rival(cross, item));
        let first = rivals.trailing_zeros() as usize;
        let saves = |list: &&OptionList| {
            self.known.are_one(list.item, item)
                && list.options & self.group_of(first) != 0
                && (rivals & !list.options).count_ones() >= list.options.count_ones().min(3)
        };
        let list = self.known.lists.iter().rev().find(saves).copied();
        let mut needed = Vec::from_iter(list.map(|list| (list.item, String::new())));
        let mut groups: Vec<(Vec<Operand>, String)> = Vec::new();
        for cross in
            crosses.iter().filter(|cross| list.is_none_or(|list| list.options >> rival(cross, item) & 1 == 1))
        {
            let reason = self.reason(item, name, cross, &mut needed);
            // A premise that several reasons share is given with the first.
            self.passage.said.extend(cross.because.iter().filter(|fact| !self.known.are_one(fact.a, name)));
            let option = self.operand(rival(cross, item)).clone();
            match groups.iter_mut().find(|(_, known)| *known == reason) {
                Some((options, _)) => options.push(option),
                None => groups.push((vec![option], reason)),
            }
        }
        // A reason would seem to cover any rival before it that has none.
        if let Some(at) = groups.iter().position(|(_, reason)| reason.is_empty()) {
            groups[at..].rotate_left(1);
        }
        needed.retain(|&(alias, _)| {
            !self.known.are_one(name, alias) || (1 << name | 1 << alias) & !self.passage.mentioned_before != 0
        });
        aliases.extend(needed);
        let subject = self.operand(name);
        let predicate = match list {
            None => self.book.none_of(subject, &groups),
            Some(OptionList { options, step, .. }) => {
                let has = self.book.has_one_of(subject, &self.operands(options))
                    + &in_brackets(self.sources(&[], &[step]));
                if groups.is_empty() {
                    has
                } else {
                    format!("{has}, but {}", self.book.but_none_of(subject, &groups))
                }
            }
        };
        self.about(name, &aliases, first, predicate)
    }

    /// Returns, in brackets, why a rival is out. What that needs of the subject is added to its `aliases`.
    fn reason(
        &self,
        item: GridItem,
        name: GridItem,
        cross: &Premise,
        aliases: &mut Vec<(GridItem, String)>,
    ) -> String {
        let rival = rival(cross, item);
        let [own, other] = names(cross, item);
        let [subject, option] = [name, rival].map(|item| self.operand(item));
        if cross.is_taken() {
            // The plainest sign is what the rival has of the subject's own kind. Any other needs the subject's too,
            // unless that is its value.
            let of_its_kind = members(self.known.thing(rival) & self.group_of(name)).next();
            let holder = of_its_kind.unwrap_or(other.item);
            if of_its_kind.is_none()
                && own.item >= self.layout.k()
                && self.is_thing(own.item)
                && self.is_thing(name)
            {
                aliases.push((own.item, String::new()));
            }
            let held = (holder != rival).then(|| self.book.held_by(subject, option, self.operand(holder)));
            return in_brackets(Vec::from_iter(held));
        }
        let link = self.apart_from(&own.clues, Fact::new(item, own.item, true));
        aliases.push((own.item, in_brackets(self.sources(&link, &[]))));
        let mut holders: ItemSet = 1 << other.item;
        let mut because = Vec::new();
        for &fact in &cross.because {
            if self.is_thing(fact.b) && self.known.are_one(fact.a, name) {
                aliases.extend(members(fact.items()).map(|alias| (alias, String::new())));
            } else if self.is_thing(fact.b) && self.known.are_one(fact.a, rival) {
                holders |= fact.items();
            } else if fact.items() & !self.passage.mentioned() != 0 {
                because.push(fact);
            }
        }
        let is_news = |&holder: &GridItem| !self.passage.recent.contains(&Fact::new(rival, holder, true));
        let holders = Vec::from_iter(members(holders & !(1 << rival)).filter(is_news));
        let mut clues = self.apart_from(&cross.clues, cross.fact);
        clues = self.apart_from(&clues, Fact::new(rival, other.item, true));
        clues.retain(|clue| !own.clues.contains(clue));
        let mut remarks = self.sources(&clues, &self.steps_of(cross));
        let has = joined(holders.iter().map(|&holder| self.has(rival, holder)).collect(), "and");
        if !holders.is_empty() {
            remarks.retain(|remark| remark != "above");
        }
        // These sources part the holder from the subject, and do not say who the holder is.
        if let Some(first) =
            remarks.first_mut().filter(|_| !holders.is_empty() && other.clues.is_empty() && !cross.by_rules)
        {
            *first = format!("see {first}");
        }
        match holders[..] {
            [] => {}
            [holder] => remarks.insert(0, self.book.held_by(subject, option, self.operand(holder))),
            _ if self.book.is_someone(subject, option) => remarks.insert(0, format!("who {has}")),
            _ => because.extend(holders.iter().map(|&holder| Fact::new(rival, holder, true))),
        }
        if !because.is_empty() {
            remarks.push(format!("as {}", self.facts(&because)));
        }
        in_brackets(remarks).replace(", see ", "; see ")
    }
}
