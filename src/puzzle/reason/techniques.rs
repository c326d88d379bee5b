//! The techniques that need no supposing, in the order in which a person tries them.

use super::facts::{Fact, GridItem, GridMarks, ItemSet};
use super::grid::{Justification, MarkedGrid};
use super::inference::Grade;
use crate::algebra::{Result, members};
use crate::budget::Budget;

type ApplyTechnique = fn(&mut MarkedGrid);

const TECHNIQUES: [(Grade, ApplyTechnique); 9] = [
    (Grade::Easy, |grid| links(grid, true)),
    (Grade::Easy, |grid| last_left(grid, false)),
    (Grade::Easy, clues),
    (Grade::Easy, |grid| links(grid, false)),
    (Grade::Easy, |grid| last_left(grid, true)),
    (Grade::Easy, |grid| strangers(grid, Grade::Easy)),
    (Grade::Medium, nothing_in_common),
    (Grade::Medium, |grid| strangers(grid, Grade::Medium)),
    (Grade::Medium, reserved),
];

impl MarkedGrid<'_> {
    /// Applies the easiest technique that gives anything, up to `turns` times. False where that ends in absurdity.
    pub fn deduce(&mut self, hardest: Grade, turns: usize, budget: &Budget) -> Result<bool> {
        let cost: usize =
            self.layout.items.len() + self.tables.iter().map(|(_, table)| table.size() / 64).sum::<usize>();
        for _ in 0..turns {
            budget.spend(cost)?;
            let logged = self.log.len();
            let mut allowed = TECHNIQUES.iter().filter(|(grade, _)| *grade <= hardest);
            let gives_something = |(_, technique): &(Grade, ApplyTechnique)| {
                technique(self);
                self.log.len() > logged
            };
            if !allowed.any(gives_something) || self.is_absurd {
                break;
            }
        }
        Ok(!self.is_absurd)
    }

    /// The items that are still worth pairing with this one. Two that have their values say nothing new.
    fn worth_pairing(&self, item: GridItem, placed: ItemSet) -> ItemSet {
        match (item < self.layout.k(), self.layout.has_categories) {
            (true, _) => ItemSet::MAX,
            (false, false) => self.layout.values,
            (false, true) if placed >> item & 1 == 1 => !placed | self.layout.values,
            (false, true) => ItemSet::MAX,
        }
    }

    fn placed(&self) -> ItemSet {
        members(self.layout.values).fold(0, |placed, value| placed | self.marks.yes[value])
    }
}

fn links(grid: &mut MarkedGrid, same: bool) {
    let placed = grid.placed();
    for item in 0..grid.layout.items.len() {
        for via in members(grid.marks.yes[item] & !(1 << item)) {
            let rows = if same { &grid.marks.yes } else { &grid.marks.no };
            for other in members(rows[via] & !rows[item] & grid.worth_pairing(item, placed)) {
                grid.conclude(Fact::new(item, other, same), Justification::Link { item, via }, Grade::Easy);
            }
        }
    }
}

/// Pairs an item with the last option that it has in some group. `across` pairs a variable with a category of
/// variables, rather than with the values.
fn last_left(grid: &mut MarkedGrid, across: bool) {
    let (layout, placed) = (grid.layout, grid.placed());
    for &group in layout.groups.iter().filter(|_| !across || layout.has_categories) {
        for item in 0..layout.items.len() {
            let is_across = item >= layout.k() && group != layout.values;
            let options = grid.options(item, group);
            if is_across != across || grid.marks.yes[item] & group != 0 || options.count_ones() > 1 {
                continue;
            }
            match members(options).next() {
                Some(last) if grid.worth_pairing(item, placed) >> last & 1 == 0 => {}
                last => {
                    let fact = last.map_or(Fact::ABSURD, |last| Fact::new(item, last, true));
                    grid.conclude(fact, Justification::LastLeft { item, group }, Grade::Easy);
                }
            }
        }
    }
}

/// Reads the first clue that has something new to say about the items that it names.
fn clues(grid: &mut MarkedGrid) {
    let (logged, values) = (grid.log.len(), grid.layout.values);
    for (index, (_, table)) in grid.tables.iter().enumerate() {
        let known_false = table.known_false(&grid.marks);
        if grid.exhausted[index].replace(known_false) == Some(known_false) {
            continue;
        }
        let possible = table.possible_without(known_false);
        let mut ruled_out: Vec<Fact> =
            members(!possible & !known_false).map_while(|i| table.facts.get(i).copied()).collect();
        // What the two variables' own options already show is not the clue's doing.
        let options = |var| grid.options(var, values);
        ruled_out.retain(|&Fact { a, b, same }| match same {
            _ if values >> a & 1 == 1 => true,
            true => options(a) & options(b) != 0,
            false => (options(a) | options(b)).count_ones() > 1,
        });
        // One fact says more than several crosses. But where the variable's own crosses and one more leave
        // a single value, that one cross is the smaller step.
        let placing = |&var: &GridItem| {
            let own = table.placings(var, grid.layout);
            let is_direct = || (table.possible_without(known_false & !own) & own).count_ones() == 1;
            let is_placed =
                (possible & own).count_ones() == 1 && (options(var).count_ones() != 2 || is_direct());
            members(possible & own).next().filter(|_| is_placed).map(|i| table.facts[i])
        };
        let placings = table.scope.iter().filter_map(placing);
        let mut found: Vec<Fact> = placings.chain(ruled_out.into_iter().map(Fact::opposite)).collect();
        found.sort_by_key(|fact| !fact.same);
        for fact in if possible == 0 { vec![Fact::ABSURD] } else { found } {
            grid.conclude(fact, Justification::Clue(index), Grade::Easy);
        }
        if grid.log.len() > logged {
            return;
        }
    }
}

/// A variable that a clue confines to some items cannot go with anything that is none of them.
/// It is easy where the rules alone say that it is none of them.
fn strangers(grid: &mut MarkedGrid, grade: Grade) {
    let (layout, logged) = (grid.layout, grid.log.len());
    let blank = (grade == Grade::Easy).then(|| GridMarks::blank(layout));
    for (index, (_, table)) in grid.tables.iter().enumerate().filter(|(_, (_, table))| table.scope.len() > 1)
    {
        let (known_false, spoken_of) = (table.known_false(&grid.marks), table.items(layout));
        for var in members(spoken_of & !grid.placed()) {
            let marks = blank.as_ref().unwrap_or(&grid.marks);
            let known_to = table
                .scope
                .iter()
                .filter(|&&other| other != var)
                .fold(0, |all, &other| all | marks.no[other] | marks.yes[other]);
            let open = known_to & !spoken_of & !grid.marks.no[var] & !grid.placed();
            let fails = |&stranger: &GridItem| {
                table.possible_without(known_false | table.false_if_paired(var, stranger, marks)) == 0
            };
            for stranger in members(open).filter(fails).collect::<Vec<_>>() {
                grid.conclude(Fact::new(var, stranger, false), Justification::Clue(index), grade);
            }
        }
        if grid.log.len() > logged {
            return;
        }
    }
}

/// Two items whose options in some group do not meet cannot go together.
fn nothing_in_common(grid: &mut MarkedGrid) {
    let (layout, logged, placed) = (grid.layout, grid.log.len(), grid.placed());
    for &group in &layout.groups {
        for a in (0..layout.items.len()).filter(|a| group >> a & 1 == 0) {
            let later =
                members(grid.worth_pairing(a, placed) & !grid.marks.no[a] & !group & ItemSet::MAX << a << 1);
            for b in later.take_while(|&b| b < layout.items.len()) {
                if grid.options(a, group) & grid.options(b, group) == 0 {
                    grid.conclude(
                        Fact::new(a, b, false),
                        Justification::NothingInCommon { group },
                        Grade::Medium,
                    );
                }
            }
            if grid.log.len() > logged {
                return;
            }
        }
    }
}

/// Two rivals with the same two options between them, or three with three, leave those to no other rival.
fn reserved(grid: &mut MarkedGrid) {
    let (layout, logged) = (grid.layout, grid.log.len());
    let pairs = layout.groups.iter().flat_map(|&own| layout.groups.iter().map(move |&group| (own, group)));
    let natural = |&(own, group): &(ItemSet, ItemSet)| {
        own != group && (layout.has_categories || (own | group) & layout.values != 0)
    };
    for size in [2, 3] {
        for (own, group) in pairs.clone().filter(natural) {
            let few: Vec<GridItem> =
                members(own).filter(|&m| (2..=size).contains(&grid.options(m, group).count_ones())).collect();
            for takers in subsets(&few, size) {
                let taken = members(takers).fold(0, |taken, taker| taken | grid.options(taker, group));
                for other in members(own & !takers).filter(|_| taken.count_ones() <= size) {
                    for option in members(grid.options(other, taken)) {
                        let reason = Justification::Reserved { takers, taken, group };
                        grid.conclude(Fact::new(other, option, false), reason, Grade::Medium);
                    }
                }
                if grid.log.len() > logged {
                    return;
                }
            }
        }
    }
}

fn subsets(items: &[GridItem], size: u32) -> Vec<ItemSet> {
    let with_first = |(i, first): (usize, &GridItem)| {
        let first = 1 << first;
        subsets(&items[i + 1..], size - 1).into_iter().map(move |rest| rest | first)
    };
    if size == 0 { vec![0] } else { items.iter().enumerate().flat_map(with_first).collect() }
}
