//! Solutions, and how to read them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Block, Table, TableKind};

#[derive(Debug, Clone, PartialEq)]
pub struct Solutions {
    pub legend: Arc<Legend>,
    /// Each solution gives a value for each of the legend's variables.
    pub rows: Vec<Vec<i64>>,
    /// How many rows came in earlier parts of the same listing.
    pub shown_before: usize,
    pub ending: Ending,
    /// Goes under the solutions.
    pub remarks: Vec<Block>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Ending {
    /// There are no other solutions.
    Complete,
    /// There are none at all, because these clues and rules cannot all hold.
    Clash { clues: Vec<String>, rules: Vec<String> },
    /// There are others, which are not listed.
    More,
    /// Another part of this listing follows.
    Continues,
}

/// How to read the rows of [`Solutions`].
#[derive(Debug, Clone, PartialEq)]
pub struct Legend {
    pub variables: Vec<String>,
    /// What a table calls each under the title of its rule.
    pub labels: Vec<String>,
    /// The values that have names, ascending.
    pub value_names: Vec<(i64, String)>,
    /// The rules: each a title and some of the variables, by index.
    pub columns: Vec<(String, Vec<usize>)>,
    /// A table for each solution, rather than a row.
    pub tabular: bool,
    /// The row and column of each variable, where they form a grid.
    pub places: Option<Vec<[i64; 2]>>,
}

impl Legend {
    pub fn table(&self, solution: &[i64]) -> Table {
        let Some(places) = &self.places else { return self.by_value(solution) };
        let cells: BTreeMap<_, _> = places.iter().zip(solution).collect();
        let [rows, columns] =
            [0, 1].map(|axis| places.iter().map(|place| place[axis]).collect::<BTreeSet<_>>());
        let row = |&i: &i64| -> Vec<String> {
            let cell =
                |&j: &i64| cells.get(&[i, j]).map(|&&value| self.value_name(value)).unwrap_or_default();
            [i.to_string()].into_iter().chain(columns.iter().map(cell)).collect()
        };
        let header = [String::new()].into_iter().chain(columns.iter().map(i64::to_string)).collect();
        Table::new(TableKind::Ruled, header, rows.iter().map(row))
    }

    /// A row for each value and a column for each rule. Variables in no rule share a last column.
    fn by_value(&self, solution: &[i64]) -> Table {
        let mut column_of = vec![self.columns.len(); solution.len()];
        for (column, (_, members)) in self.columns.iter().enumerate() {
            members.iter().for_each(|&member| column_of[member] = column);
        }
        let count = column_of.iter().max().map_or(0, |last| last + 1);
        let mut rows: BTreeMap<i64, Vec<String>> = BTreeMap::new();
        for ((value, name), column) in solution.iter().zip(&self.labels).zip(column_of) {
            let cell = &mut rows.entry(*value).or_insert_with(|| vec![String::new(); count])[column];
            cell.push_str(if cell.is_empty() { "" } else { ", " });
            cell.push_str(name);
        }
        let titles = self.columns.iter().map(|(title, _)| title.clone());
        let titled = self.columns.iter().any(|(title, _)| !title.is_empty());
        let header = if titled { [String::new()].into_iter().chain(titles).collect() } else { Vec::new() };
        let rows = rows.into_iter().map(|(value, cells)| [vec![self.value_name(value)], cells].concat());
        Table::new(TableKind::Ruled, header, rows)
    }

    pub fn value_name(&self, value: i64) -> String {
        let at = self.value_names.binary_search_by_key(&value, |(value, _)| *value);
        at.map_or_else(|_| value.to_string(), |at| self.value_names[at].1.clone())
    }
}
