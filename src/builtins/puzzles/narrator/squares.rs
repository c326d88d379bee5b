//! Speaks of the rows, columns and boxes of a square.

use super::rivals::rival;
use super::teller::Narrator;
use crate::algebra::{Var, members};
use crate::builtins::wording::{Cells, Line};
use crate::notation::joined;
use crate::puzzle::{Fact, GridItem, Inference, ItemSet, Premise};

impl Narrator<'_> {
    /// Says what is left for a cell, or where a value can go. What the square itself rules out is there to see.
    pub(super) fn left_in_square(&self, part: &Inference, item: GridItem, group: ItemSet) -> String {
        let left = part.premises.iter().fold(group, |left, cross| left & !(1 << rival(cross, item)));
        let options = joined(self.names(members(left)), "or");
        let own = self.mention(item);
        let place = if self.is_box(group) && left != 0 { "its box".into() } else { self.group(group) };
        let conclusion = match (item < self.layout.k(), left) {
            (true, 0) => format!("{place} has no place left for {own}"),
            (false, 0) => format!("nothing is left for {own}"),
            (true, _) => format!("in {place}, only {options} can be {own}"),
            (false, _) if part.gives[0].same => format!("only {options} is left for {own}"),
            (false, _) => format!("{own} is {options}"),
        };
        let is_hidden = |cross: &&Premise| !cross.is_taken() && !self.is_filled(rival(cross, item));
        let hidden: Vec<&Premise> = part.premises.iter().filter(is_hidden).collect();
        let crosses: Vec<Fact> = hidden.iter().map(|cross| cross.fact).collect();
        let cited = self.cited(&[], hidden);
        if cited.is_empty() {
            conclusion
        } else {
            format!("{}{cited}, so {conclusion}", self.facts(&crosses))
        }
    }

    fn is_filled(&self, cell: GridItem) -> bool {
        cell >= self.layout.k() && self.known.thing(cell) & self.layout.values != 0
    }

    pub(super) fn group(&self, group: ItemSet) -> String {
        match self.line(group) {
            Some(Line::Row(i)) => format!("row {i}"),
            Some(Line::Column(j)) => format!("column {j}"),
            None if self.is_box(group) => {
                format!("the box of {}", self.names(members(group).take(1)).concat())
            }
            None => format!("the group of {}", joined(self.names(members(group)), "and")),
        }
    }

    fn cells(&self, group: ItemSet) -> impl Iterator<Item = &Var> {
        members(group).filter_map(|item| self.layout.items[item].as_var())
    }

    /// Returns the row or the column of a square that the group is the whole of.
    fn line(&self, group: ItemSet) -> Option<Line> {
        self.book.cells.as_ref()?;
        let line = Cells::line(self.cells(group))?;
        let is_longer = |other: GridItem| {
            group >> other & 1 == 0 && Cells::line(self.cells(group | 1 << other)) == Some(line)
        };
        (!self.layout.variables().any(is_longer)).then_some(line)
    }

    /// Tells whether the group is a rectangle of cells, and the only one that any of them lies in.
    fn is_box(&self, group: ItemSet) -> bool {
        let is_rectangle = |group: ItemSet| Cells::fill_a_rectangle(self.cells(group));
        let overlaps = |&other: &ItemSet| other != group && other & group != 0 && is_rectangle(other);
        self.book.cells.is_some() && is_rectangle(group) && !self.layout.groups.iter().any(overlaps)
    }

    pub(super) fn names(&self, items: impl Iterator<Item = GridItem>) -> Vec<String> {
        items.map(|item| self.book.name(&self.layout.items[item])).collect()
    }
}
