//! Which earlier marks a deduction rests on.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::facts::{Fact, Grade, GridMarks, ItemSet};
use super::grid::{Justification, LogEntry, MarkedGrid};
use crate::algebra::members;
use crate::sorting::Sort;

/// Any argument that is not easy counts as so many easy ones.
const EFFORT_OF_A_HARDER_ONE: usize = 6;

impl MarkedGrid<'_> {
    /// Returns the entries that give each variable its value, or else deny it those that it cannot have.
    pub fn answer(&self) -> Vec<usize> {
        let cells = self.layout.variables().flat_map(|var| {
            let marked = if self.is_placed(var) { &self.marks.yes } else { &self.marks.no };
            members(marked[var] & self.layout.values).map(move |value| (var, value))
        });
        cells.filter_map(|(var, value)| self.cause(var, value)).collect()
    }

    /// Returns the `wanted` entries and all that they rest on. It looks behind none that comes before `first`.
    pub fn needed(&self, mut wanted: Vec<usize>, first: usize) -> BTreeSet<usize> {
        let mut needed = BTreeSet::new();
        while let Some(at) = wanted.pop() {
            if needed.insert(at) && at >= first {
                wanted.extend(self.grounds(at));
            }
        }
        needed
    }

    /// Returns one entry for each argument from `first` on that the `wanted` entries need. A link is no argument.
    pub fn arguments(&self, wanted: Vec<usize>, first: usize) -> Vec<usize> {
        let mut entries = Vec::from_iter(self.needed(wanted, first).split_off(&first));
        entries.retain(|&at| !matches!(self.log[at].reason, Justification::Link { .. }));
        entries.dedup_by(|a, b| self.log[*a].reason == self.log[*b].reason);
        entries
    }

    /// Returns how much there is to do, counted in easy arguments.
    pub fn effort(&self, arguments: &[usize]) -> usize {
        let of = |entry: &LogEntry| {
            entry.chain_length() + if entry.grade == Grade::Easy { 1 } else { EFFORT_OF_A_HARDER_ONE }
        };
        arguments.iter().map(|&at| of(&self.log[at])).sum()
    }

    /// Returns the marks that just these entries of the log make.
    pub fn marks_of(&self, entries: impl IntoIterator<Item = usize>) -> GridMarks {
        let mut marks = GridMarks::blank(self.layout);
        for at in entries {
            for mark in self.layout.marks(self.log[at].fact) {
                marks.set(mark);
            }
        }
        marks
    }

    /// Returns earlier entries that this one follows from, none of which it could do without.
    pub fn grounds(&self, at: usize) -> Vec<usize> {
        let layout = self.layout;
        let fact = self.log[at].fact;
        let fewest =
            |rows, columns, suffices: &dyn Fn(&GridMarks) -> bool| self.fewest(at, rows, columns, suffices);
        match self.log[at].reason {
            Justification::Supposed => Vec::new(),
            Justification::Argued(ref argued) => argued.grounds.clone(),
            Justification::Link { item, via } => {
                [item, fact.a + fact.b - item].iter().filter_map(|&end| self.cause(end, via)).collect()
            }
            Justification::LastLeft { item, group } => {
                let left = if fact == Fact::ABSURD { 0 } else { fact.items() };
                fewest(1 << item, group, &|marks| marks.options(item, group) & !left == 0)
            }
            Justification::NothingInCommon { group } => fewest(fact.items(), group, &|marks| {
                marks.options(fact.a, group) & marks.options(fact.b, group) == 0
            }),
            Justification::Reserved { takers, taken, group } => fewest(takers, group, &|marks| {
                members(takers).all(|taker| marks.options(taker, group) & !taken == 0)
            }),
            Justification::Confined { takers, taken, group } => {
                fewest(1 << taken, group, &|marks| marks.options(taken, group) & !takers == 0)
            }
            Justification::Claimed { table, takers, taken } => {
                let table = self.tables[table].1;
                let other = fact.a + fact.b - taken;
                let mut grounds =
                    fewest(table.scope(), table.items(), &|marks| table.claims(takers, taken, marks));
                grounds.extend(fewest(1 << other, takers, &|marks| marks.options(other, takers) == 0));
                grounds
            }
            Justification::Room { tally, term } => {
                let tally = self.tallies[tally].1;
                let scope = tally.scope(layout);
                fewest(scope, scope | layout.values, &|marks| tally.forces(term, fact, layout, marks))
            }
            Justification::Clue(_) | Justification::Together(_) => {
                let Some(table) = self.table_of(&self.log[at].reason) else { return Vec::new() };
                let stranger = if fact == Fact::ABSURD { 0 } else { fact.items() & !table.items() };
                fewest(table.scope() | stranger, table.items(), &|marks| table.forces(fact, marks))
            }
        }
    }

    /// Returns some of the entries before `at` that marked these cells: enough, and none to spare.
    fn fewest(
        &self,
        at: usize,
        rows: ItemSet,
        columns: ItemSet,
        suffices: &dyn Fn(&GridMarks) -> bool,
    ) -> Vec<usize> {
        let cells = members(rows).flat_map(|a| members(columns).map(move |b| (a, b)));
        let mut kept: Vec<usize> =
            cells.filter_map(|(a, b)| self.cause(a, b)).filter(|&cause| cause < self.log[at].basis).collect();
        // The last are dropped first. One fact that two items go together often does the work of several crosses,
        // and one about these very items is nearer than one that crosses their cells out from afar. A value
        // is plainer than a pairing. What would need an argument of its own goes before all of those.
        kept.sort_on(|&cause| {
            let fact = self.log[cause].fact;
            (
                (cause + 1).saturating_sub(self.settled),
                !fact.same,
                Reverse((fact.items() & rows).count_ones()),
                fact.a >= self.layout.k(),
                Reverse(cause),
            )
        });
        kept.dedup();
        let is_enough = |&only: &usize| only < self.settled && suffices(&self.marks_of([only]));
        if self.holds_back()
            && kept.len() > 1
            && let Some(only) = kept.iter().copied().find(is_enough)
        {
            kept = vec![only];
        }
        for i in (0..kept.len()).rev() {
            if suffices(&self.marks_of(kept[..i].iter().chain(&kept[i + 1..]).copied())) {
                kept.remove(i);
            }
        }
        kept.sort_unstable();
        kept
    }
}
