//! The techniques that need no supposing, in the order in which a person tries them.

use super::Grade;
use super::board::{Board, Fact, Reason, Thing, Things};
use crate::algebra::{Result, members};
use crate::budget::Budget;

type Technique = fn(&mut Board);

const TECHNIQUES: [(Grade, Technique); 9] = [
    (Grade::Easy, |board| links(board, true)),
    (Grade::Easy, |board| last_left(board, false)),
    (Grade::Easy, clues),
    (Grade::Easy, |board| links(board, false)),
    (Grade::Easy, |board| last_left(board, true)),
    (Grade::Easy, |board| strangers(board, Grade::Easy)),
    (Grade::Medium, nothing_in_common),
    (Grade::Medium, |board| strangers(board, Grade::Medium)),
    (Grade::Medium, reserved),
];

impl Board<'_> {
    /// Applies the easiest technique that gives anything, up to `turns` times. False where that ends in absurdity.
    pub fn deduce(&mut self, hardest: Grade, turns: usize, budget: &Budget) -> Result<bool> {
        let cost: usize =
            self.frame.things.len() + self.tables.iter().map(|(_, table)| table.size() / 64).sum::<usize>();
        for _ in 0..turns {
            budget.spend(cost)?;
            let logged = self.log.len();
            let mut allowed = TECHNIQUES.iter().filter(|(grade, _)| *grade <= hardest);
            let gives_something = |(_, technique): &(Grade, Technique)| {
                technique(self);
                self.log.len() > logged
            };
            if !allowed.any(gives_something) || self.is_absurd {
                break;
            }
        }
        Ok(!self.is_absurd)
    }

    /// The things that are still worth pairing with this one. Two that have their values say nothing new.
    fn worth_pairing(&self, thing: Thing, placed: Things) -> Things {
        match (thing < self.frame.k(), self.frame.has_categories) {
            (true, _) => Things::MAX,
            (false, false) => self.frame.values,
            (false, true) if placed >> thing & 1 == 1 => !placed | self.frame.values,
            (false, true) => Things::MAX,
        }
    }

    fn placed(&self) -> Things {
        members(self.frame.values).fold(0, |placed, value| placed | self.marks.yes[value])
    }
}

fn links(board: &mut Board, same: bool) {
    let placed = board.placed();
    for thing in 0..board.frame.things.len() {
        for via in members(board.marks.yes[thing] & !(1 << thing)) {
            let rows = if same { &board.marks.yes } else { &board.marks.no };
            for other in members(rows[via] & !rows[thing] & board.worth_pairing(thing, placed)) {
                board.conclude(Fact::new(thing, other, same), Reason::Link { thing, via }, Grade::Easy);
            }
        }
    }
}

/// `across` pairs a variable with a category of variables, rather than with the values.
fn last_left(board: &mut Board, across: bool) {
    let (frame, placed) = (board.frame, board.placed());
    for &group in frame.groups.iter().filter(|_| !across || frame.has_categories) {
        for thing in 0..frame.things.len() {
            let is_across = thing >= frame.k() && group != frame.values;
            let options = board.options(thing, group);
            if is_across != across || board.marks.yes[thing] & group != 0 || options.count_ones() > 1 {
                continue;
            }
            match members(options).next() {
                Some(last) if board.worth_pairing(thing, placed) >> last & 1 == 0 => {}
                last => {
                    let fact = last.map_or(Fact::ABSURD, |last| Fact::new(thing, last, true));
                    board.conclude(fact, Reason::LastLeft { thing, group }, Grade::Easy);
                }
            }
        }
    }
}

/// Reads the first clue that has something new to say about the things that it names.
fn clues(board: &mut Board) {
    let (logged, values) = (board.log.len(), board.frame.values);
    for (index, (_, table)) in board.tables.iter().enumerate() {
        let known_false = table.known_false(&board.marks);
        if board.exhausted[index].replace(known_false) == Some(known_false) {
            continue;
        }
        let possible = table.possible_without(known_false);
        let mut ruled_out: Vec<Fact> =
            members(!possible & !known_false).map_while(|i| table.facts.get(i).copied()).collect();
        // What the two variables' own options already show is not the clue's doing.
        let options = |var| board.options(var, values);
        ruled_out.retain(|&Fact { a, b, same }| match same {
            _ if values >> a & 1 == 1 => true,
            true => options(a) & options(b) != 0,
            false => (options(a) | options(b)).count_ones() > 1,
        });
        // One fact says more than several crosses. But where the variable's own crosses and one more leave
        // a single value, that one cross is the smaller step.
        let placing = |&var: &Thing| {
            let own = table.placings(var, board.frame);
            let is_direct = || (table.possible_without(known_false & !own) & own).count_ones() == 1;
            let is_placed =
                (possible & own).count_ones() == 1 && (options(var).count_ones() != 2 || is_direct());
            members(possible & own).next().filter(|_| is_placed).map(|i| table.facts[i])
        };
        let placings = table.scope.iter().filter_map(placing);
        let mut found: Vec<Fact> = placings.chain(ruled_out.into_iter().map(Fact::opposite)).collect();
        found.sort_by_key(|fact| !fact.same);
        for fact in if possible == 0 { vec![Fact::ABSURD] } else { found } {
            board.conclude(fact, Reason::Clue(index), Grade::Easy);
        }
        if board.log.len() > logged {
            return;
        }
    }
}

/// A variable that a clue confines to some things cannot go with anything that is none of them.
/// It is easy where the rules alone say that it is none of them.
fn strangers(board: &mut Board, grade: Grade) {
    let (frame, logged) = (board.frame, board.log.len());
    let blank = (grade == Grade::Easy).then(|| super::board::Marks::blank(frame));
    for (index, (_, table)) in board.tables.iter().enumerate().filter(|(_, (_, table))| table.scope.len() > 1)
    {
        let (known_false, spoken_of) = (table.known_false(&board.marks), table.things(frame));
        for var in members(spoken_of & !board.placed()) {
            let marks = blank.as_ref().unwrap_or(&board.marks);
            let known_to = table
                .scope
                .iter()
                .filter(|&&other| other != var)
                .fold(0, |all, &other| all | marks.no[other] | marks.yes[other]);
            let open = known_to & !spoken_of & !board.marks.no[var] & !board.placed();
            let fails = |&stranger: &Thing| {
                table.possible_without(known_false | table.false_if_paired(var, stranger, marks)) == 0
            };
            for stranger in members(open).filter(fails).collect::<Vec<_>>() {
                board.conclude(Fact::new(var, stranger, false), Reason::Clue(index), grade);
            }
        }
        if board.log.len() > logged {
            return;
        }
    }
}

/// Two things whose options in some group do not meet cannot go together.
fn nothing_in_common(board: &mut Board) {
    let (frame, logged, placed) = (board.frame, board.log.len(), board.placed());
    for &group in &frame.groups {
        for a in (0..frame.things.len()).filter(|a| group >> a & 1 == 0) {
            let later =
                members(board.worth_pairing(a, placed) & !board.marks.no[a] & !group & Things::MAX << a << 1);
            for b in later.take_while(|&b| b < frame.things.len()) {
                if board.options(a, group) & board.options(b, group) == 0 {
                    board.conclude(Fact::new(a, b, false), Reason::NothingInCommon { group }, Grade::Medium);
                }
            }
            if board.log.len() > logged {
                return;
            }
        }
    }
}

/// Two rivals with the same two options between them, or three with three, leave those to no other rival.
fn reserved(board: &mut Board) {
    let (frame, logged) = (board.frame, board.log.len());
    let pairs = frame.groups.iter().flat_map(|&own| frame.groups.iter().map(move |&group| (own, group)));
    let natural = |&(own, group): &(Things, Things)| {
        own != group && (frame.has_categories || (own | group) & frame.values != 0)
    };
    for size in [2, 3] {
        for (own, group) in pairs.clone().filter(natural) {
            let few: Vec<Thing> = members(own)
                .filter(|&m| (2..=size).contains(&board.options(m, group).count_ones()))
                .collect();
            for takers in subsets(&few, size) {
                let taken = members(takers).fold(0, |taken, taker| taken | board.options(taker, group));
                for other in members(own & !takers).filter(|_| taken.count_ones() <= size) {
                    for option in members(board.options(other, taken)) {
                        let reason = Reason::Reserved { takers, taken, group };
                        board.conclude(Fact::new(other, option, false), reason, Grade::Medium);
                    }
                }
                if board.log.len() > logged {
                    return;
                }
            }
        }
    }
}

fn subsets(things: &[Thing], size: u32) -> Vec<Things> {
    let with_first = |(i, first): (usize, &Thing)| {
        let first = 1 << first;
        subsets(&things[i + 1..], size - 1).into_iter().map(move |rest| rest | first)
    };
    if size == 0 { vec![0] } else { things.iter().enumerate().flat_map(with_first).collect() }
}
