//! Why two comparisons give together what neither gives alone.

use super::facts::{Fact, GridItem, GridLayout, GridMarks};
use super::table::ClueTable;

/// A fit is what two clues do to the two items of a fact.
#[derive(Debug, Clone)]
pub enum Fit {
    /// They measure the same gap, from each of these items.
    SameGap([GridItem; 2]),
    /// They put them on opposite sides of this item.
    Sides(GridItem),
    /// They put them at different distances from this item.
    Distances(GridItem),
    /// Were the fact false, the clue at this place would give these facts, and the other could not hold.
    CrowdedOut(usize, Vec<Fact>),
    /// Were the fact false, they could not both hold.
    NoRoom,
}

impl Fit {
    /// Finds the plainest reason why the tables and the marks give a fact.
    pub fn of(tables: [&ClueTable; 2], fact: Fact, layout: &GridLayout, marks: &GridMarks) -> Self {
        if let Some(fit) = (0..2).find_map(|at| by_gaps([tables[at], tables[1 - at]], fact, marks)) {
            return fit;
        }
        let mut supposed = marks.clone();
        for mark in layout.marks(fact.opposite()) {
            supposed.set(mark);
        }
        let first = usize::from(tables[0].scope() & fact.items() == 0);
        for at in [first, 1 - first] {
            let mut forced = tables[at].only_way(&supposed).unwrap_or_default();
            forced.retain(|&answer| !supposed.has(answer));
            if !forced.is_empty() {
                return Self::CrowdedOut(at, forced);
            }
        }
        Self::NoRoom
    }
}

/// Compares how the first table places one of the fact's items with how the second places the other.
fn by_gaps([first, second]: [&ClueTable; 2], fact: Fact, marks: &GridMarks) -> Option<Fit> {
    let (x, from_x) = first.seen_from(fact.a)?;
    let (y, from_y) = second.seen_from(fact.b)?;
    let gaps = [&from_x, &from_y].map(|ways| common(ways, |gap| gap));
    if from_x == from_y && gaps[0].is_some() && marks.has(Fact::new(x, y, fact.same)) {
        return Some(Fit::SameGap([x, y]));
    }
    if fact.same || !marks.has(Fact::new(x, y, true)) {
        return None;
    }
    if common(&from_x, isize::signum)? * common(&from_y, isize::signum)? < 0 {
        return Some(Fit::Sides(x));
    }
    (gaps[0]? != gaps[1]?).then_some(Fit::Distances(x))
}

/// Returns a measure of the gap between two places, if it is the same in all the ways.
fn common(ways: &[[usize; 2]], measure: fn(isize) -> isize) -> Option<isize> {
    let mut gaps = ways.iter().map(|&[own, other]| measure(own as isize - other as isize));
    gaps.next().filter(|&first| gaps.all(|gap| gap == first))
}
