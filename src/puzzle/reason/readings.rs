//! The techniques that read one clue against the marks. Most stop at the first clue that says something new.

use super::facts::{Fact, Grade, GridItem, GridMarks};
use super::grid::{Joint, Justification, MarkedGrid};
use super::table::{ClueTable, FactSet};
use crate::algebra::members;
use crate::sorting::Sort;

/// Returns what each clue says by itself, with the index of its table. Pairings come first.
pub fn outright(blank: &MarkedGrid) -> Vec<(Fact, usize)> {
    let mut found = Vec::new();
    for (index, (_, table)) in blank
        .tables
        .iter()
        .enumerate()
        .filter(|(_, (_, table))| table.grade == Grade::Easy && table.total.is_none())
    {
        let known_false = table.known_false(&blank.marks);
        let news = news(blank, table, [known_false, table.possible_without(known_false)]);
        found.extend(news.into_iter().chain(parted(blank, table, &blank.marks)).map(|fact| (fact, index)));
    }
    found.sort_on(|(fact, _)| !fact.same);
    found
}

/// Marks what each easy clue says. Of two that make the same cross, the one with fewer items is its reason.
pub fn every_clue(grid: &mut MarkedGrid) {
    let blank = GridMarks::blank(grid.layout);
    let mut easy =
        Vec::from_iter((0..grid.tables.len()).filter(|&index| grid.tables[index].1.grade == Grade::Easy));
    easy.sort_on(|&index| grid.tables[index].1.unknowns.len());
    let mut found = Vec::new();
    for index in easy {
        let table = grid.tables[index].1;
        let reading = grid.read(index);
        let facts = news(grid, table, reading).into_iter().chain(parted(grid, table, &blank));
        found.extend(facts.map(|fact| (fact, Justification::Clue(index), Grade::Easy)));
    }
    grid.conclude_together(found);
}

/// Marks what a clue of this grade says about the items that it names. A solver looks first for one that `must_pair`
/// two.
pub fn clues(grid: &mut MarkedGrid, grade: Grade, must_pair: bool) {
    for index in 0..grid.tables.len() {
        let table = grid.tables[index].1;
        if table.grade != grade {
            continue;
        }
        let reading = grid.read(index);
        let found = news(grid, table, reading);
        if found.first().is_some_and(|&first| !must_pair || first.same || first == Fact::ABSURD) {
            return grid
                .conclude_together(found.into_iter().map(|fact| (fact, Justification::Clue(index), grade)));
        }
    }
}

/// Marks what two comparisons say together: A < X < B parts A from B, and two offsets move as one block.
pub fn together(grid: &mut MarkedGrid) {
    let read = |(index, (_, table)): (usize, &Joint)| {
        let known_false = table.known_false(&grid.marks);
        let mut found = news(grid, table, [known_false, table.possible_without(known_false)]);
        // An item's place follows from the crosses, each of which has a reason that can be told.
        found.retain(|fact| !fact.same || fact.items() & !table.scope() == 0);
        (!found.is_empty()).then_some((index, found))
    };
    // Two clues with an item in common are the plainer.
    let readings = grid.joints().iter().enumerate().filter_map(read);
    if let Some((index, found)) = readings.min_by_key(|(index, _)| grid.joints()[*index].1.unknowns.len()) {
        grid.conclude_together(
            found.into_iter().map(|fact| (fact, Justification::Together(index), Grade::Hard)),
        );
    }
}

/// Returns the new facts that a table gives. Those that pair two items come first.
fn news(grid: &MarkedGrid, table: &ClueTable, [known_false, possible]: [FactSet; 2]) -> Vec<Fact> {
    let marks = &grid.marks;
    if possible == 0 {
        return vec![Fact::ABSURD];
    }
    // What the two items' own options already show is not the clue's doing.
    let is_news = |&at: &usize| {
        let Fact { a, b, same } = table.facts[at];
        table.shared_group(at).is_none_or(|group| {
            let [first, second] = [a, b].map(|item| marks.options(item, group));
            if same { first & second != 0 } else { (first | second).count_ones() > 1 }
        })
    };
    let ruled_out =
        members(!possible & !known_false).take_while(|&at| at < table.facts.len()).filter(is_news);
    // One fact says more than several crosses.
    let placing = |unknown: usize| {
        let own = table.placings(unknown);
        let is_by_the_clue = own & !known_false != possible & own;
        let is_placed = (possible & own).count_ones() == 1 && (is_by_the_clue || grid.holds_back());
        members(possible & own).next().filter(|_| is_placed).map(|at| table.facts[at])
    };
    let placings = (0..table.unknowns.len()).filter_map(placing);
    let mut found: Vec<Fact> = placings.chain(ruled_out.map(|at| table.facts[at].opposite())).collect();
    found.retain(|&fact| !marks.has(fact));
    found.sort_on(|fact| !fact.same);
    found
}

/// Applies the rule that a term of a sum or a count must fit in what the other terms leave.
pub fn room(grid: &mut MarkedGrid) {
    let layout = grid.layout;
    let logged = grid.log.len();
    for index in 0..grid.tallies.len() {
        let tally = grid.tallies[index].1;
        if tally.is_broken(layout, &grid.marks) {
            return grid.conclude(
                Fact::ABSURD,
                Justification::Room { tally: index, term: None },
                Grade::Easy,
            );
        }
        let mut heaviest_first = Vec::from_iter(0..tally.terms.len());
        heaviest_first.sort_on(|&term| -tally.terms[term].0.abs());
        for term in heaviest_first {
            for fact in tally.demands(term, layout, &grid.marks) {
                grid.conclude(fact, Justification::Room { tally: index, term: Some(term) }, Grade::Easy);
            }
            if grid.log.len() > logged {
                return;
            }
        }
    }
}

/// Applies the rule that a variable that a clue confines to some items cannot go with anything that is none of them. It
/// is easy where the rules alone say that it is none of them.
pub fn strangers(grid: &mut MarkedGrid, grade: Grade) {
    let blank = (grade == Grade::Easy).then(|| GridMarks::blank(grid.layout));
    for index in 0..grid.tables.len() {
        let table = grid.tables[index].1;
        if table.grade > grade {
            continue;
        }
        let crosses = parted(grid, table, blank.as_ref().unwrap_or(&grid.marks));
        if !crosses.is_empty() {
            return grid.conclude_together(
                crosses.into_iter().map(|cross| (cross, Justification::Clue(index), grade)),
            );
        }
    }
}

/// Returns the new crosses between a table's items and others, of which `marks` say enough.
fn parted(grid: &MarkedGrid, table: &ClueTable, marks: &GridMarks) -> Vec<Fact> {
    let mut crosses = Vec::new();
    if table.unknowns.len() < 2 || !grid.layout.has_categories {
        return crosses;
    }
    let placed = grid.placed();
    let known_false = table.known_false(&grid.marks);
    for var in members(table.scope()) {
        let others = members(table.scope() & !(1 << var));
        let known_to = others.fold(0, |all, other| all | marks.no[other] | marks.yes[other]);
        for stranger in members(known_to & !table.items() & !grid.marks.no[var] & !placed) {
            if table.possible_without(known_false | table.false_if_paired(var, stranger, marks)) == 0 {
                crosses.push(Fact::new(var, stranger, false));
            }
        }
    }
    crosses
}

/// Applies the rule that, where a clue gives some answer to one of its items whichever way it holds, nothing that is
/// none of them can have it.
pub fn claimed(grid: &mut MarkedGrid) {
    let layout = grid.layout;
    let logged = grid.log.len();
    for index in 0..grid.tables.len() {
        let [_, possible] = grid.read(index);
        let table = grid.tables[index].1;
        for taken in members(table.items() & !table.scope()) {
            let may_take = |&item: &GridItem| {
                members(possible).any(|at| table.facts[at] == Fact::new(item, taken, true))
            };
            let takers = members(table.scope()).filter(may_take).fold(0, |takers, item| takers | 1 << item);
            let apart = if layout.has_categories { &grid.marks.no } else { &layout.rivals };
            let rivals = members(takers).fold(!takers, |common, taker| common & apart[taker]);
            let others = grid.marks.options(taken, rivals);
            if takers != 0 && others != 0 && table.claims(takers, taken, &grid.marks) {
                for other in members(others) {
                    let reason = Justification::Claimed { table: index, takers, taken };
                    grid.conclude(Fact::new(other, taken, false), reason, Grade::Medium);
                }
            }
            if grid.log.len() > logged {
                return;
            }
        }
    }
}
