//! The techniques that need no supposing, in the order in which a person tries them.

use super::facts::{Fact, Grade, GridItem, ItemSet};
use super::grid::{Justification, MarkedGrid};
use super::readings::{claimed, clues, every_clue, room, strangers, together};
use crate::algebra::{Result, members};
use crate::budget::Budget;

type ApplyTechnique = fn(&mut MarkedGrid);

const TECHNIQUES: [(Grade, ApplyTechnique); 16] = [
    (Grade::Easy, |grid| links(grid, true, grid.placed())),
    (Grade::Easy, |grid| last_left(grid, false)),
    (Grade::Easy, |grid| links(grid, false, grid.placed())),
    (Grade::Easy, |grid| clues(grid, Grade::Easy, true)),
    (Grade::Easy, |grid| last_left(grid, true)),
    (Grade::Easy, |grid| clues(grid, Grade::Easy, false)),
    (Grade::Easy, room),
    (Grade::Easy, |grid| strangers(grid, Grade::Easy)),
    (Grade::Medium, |grid| clues(grid, Grade::Medium, true)),
    (Grade::Medium, |grid| clues(grid, Grade::Medium, false)),
    (Grade::Medium, claimed),
    (Grade::Medium, confined),
    (Grade::Medium, nothing_in_common),
    (Grade::Medium, |grid| strangers(grid, Grade::Medium)),
    (Grade::Medium, reserved),
    (Grade::Hard, together),
];

impl MarkedGrid<'_> {
    /// Applies the easiest technique that gives anything, up to `turns` times. Returns false where that ends in
    /// absurdity.
    pub fn deduce(&mut self, hardest: Grade, turns: usize, budget: &Budget) -> Result<bool> {
        let cost = self.cost_of_a_turn();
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

    /// Takes each last option, and reads all the easy clues against the same marks. So what a round finds rests on
    /// as few earlier rounds as it can.
    pub fn take_a_round(&mut self, budget: &Budget) -> Result<()> {
        budget.spend(self.cost_of_a_turn())?;
        last_left(self, false);
        last_left(self, true);
        every_clue(self);
        Ok(())
    }

    fn cost_of_a_turn(&self) -> usize {
        self.layout.items.len() + self.tables.iter().map(|(_, table)| table.size() / 64).sum::<usize>()
    }

    /// Carries each mark across to all that goes with its items.
    pub fn link_all(&mut self) {
        let mut logged = usize::MAX;
        while logged != self.log.len() {
            logged = self.log.len();
            links(self, true, 0);
            links(self, false, self.placed());
        }
    }

    /// Returns the items that are still worth pairing with this one. Two that have their values say nothing new, but to
    /// a clue that reads a scale.
    fn worth_pairing(&self, item: GridItem, placed: ItemSet) -> ItemSet {
        match (item < self.layout.k(), self.layout.has_categories) {
            (true, _) => ItemSet::MAX,
            (false, false) if self.scaled >> item & 1 == 0 => self.layout.values | self.scaled,
            (false, true) if (placed & !self.scaled) >> item & 1 == 1 => {
                !placed | self.layout.values | self.scaled
            }
            (false, _) => ItemSet::MAX,
        }
    }
}

/// Carries pairings, or crosses, across to what goes with their items. Two items that are both `placed` are left alone.
fn links(grid: &mut MarkedGrid, same: bool, placed: ItemSet) {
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
    let layout = grid.layout;
    let placed = grid.placed();
    // Things that go together are one thing, so the others wait for the links to carry this over.
    let mut waiting: ItemSet = 0;
    for &group in layout.groups.iter().filter(|_| !across || layout.has_categories) {
        for item in 0..layout.items.len() {
            let is_across = item >= layout.k() && group != layout.values;
            let options = grid.marks.options(item, group);
            if is_across != across || grid.marks.yes[item] & group != 0 || options.count_ones() > 1 {
                continue;
            }
            match members(options).next() {
                Some(last) if grid.worth_pairing(item, placed) >> last & 1 == 0 => {}
                _ if (options | 1 << item) & waiting != 0 && !grid.holds_back() => {}
                last => {
                    waiting |= grid.marks.yes[item] | last.map_or(0, |last| grid.marks.yes[last]);
                    let fact = last.map_or(Fact::ABSURD, |last| Fact::new(item, last, true));
                    grid.conclude(fact, Justification::LastLeft { item, group }, Grade::Easy);
                }
            }
        }
    }
}

/// Applies the rule that, where an item's options in one group all lie in another, the rest of that other cannot have
/// it.
fn confined(grid: &mut MarkedGrid) {
    let layout = grid.layout;
    let logged = grid.log.len();
    for &group in layout.groups.iter().skip(1).filter(|_| !layout.has_categories) {
        for taken in members(layout.values) {
            let takers = grid.marks.options(taken, group);
            let rivals = members(takers).fold(!group, |common, taker| common & layout.rivals[taker]);
            for other in members(grid.marks.options(taken, rivals)).filter(|_| takers.count_ones() > 1) {
                let reason = Justification::Confined { takers, taken, group };
                grid.conclude(Fact::new(other, taken, false), reason, Grade::Medium);
            }
            if grid.log.len() > logged {
                return;
            }
        }
    }
}

/// Applies the rule that two items whose options in some group do not meet cannot go together.
fn nothing_in_common(grid: &mut MarkedGrid) {
    let layout = grid.layout;
    let logged = grid.log.len();
    let placed = grid.placed();
    for &group in &layout.groups {
        for a in (0..layout.items.len()).filter(|a| group >> a & 1 == 0) {
            let later =
                members(grid.worth_pairing(a, placed) & !grid.marks.no[a] & !group & ItemSet::MAX << a << 1);
            for b in later.take_while(|&b| b < layout.items.len()) {
                let is_told = grid.marks.yes[b] & grid.marks.no[a] != 0;
                if !is_told && grid.marks.options(a, group) & grid.marks.options(b, group) == 0 {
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

/// Applies the rule that two rivals with the same two options between them, or three with three, leave those to no
/// other rival.
fn reserved(grid: &mut MarkedGrid) {
    let layout = grid.layout;
    let logged = grid.log.len();
    let pairs = layout.groups.iter().flat_map(|&own| layout.groups.iter().map(move |&group| (own, group)));
    let natural = |&(own, group): &(ItemSet, ItemSet)| {
        own != group && (layout.has_categories || (own | group) & layout.values != 0)
    };
    for size in [2, 3] {
        for (own, group) in pairs.clone().filter(natural) {
            let few: Vec<GridItem> = members(own)
                .filter(|&m| (2..=size).contains(&grid.marks.options(m, group).count_ones()))
                .collect();
            for takers in subsets(&few, size) {
                let taken = members(takers).fold(0, |taken, taker| taken | grid.marks.options(taker, group));
                for other in members(own & !takers).filter(|_| taken.count_ones() <= size) {
                    for option in members(grid.marks.options(other, taken)) {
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
