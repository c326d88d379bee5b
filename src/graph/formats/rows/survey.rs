//! The rows of a file, and what is known of them as a whole.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::budget::Budget;
use crate::graph::builder::{self, number};
use crate::graph::error::Result;
use crate::graph::format::Format;

pub struct Row<'a> {
    pub line: usize,
    /// An end is empty where the row has none.
    pub ends: [&'a str; 2],
    /// The further fields, less those that a header names.
    pub rest: Vec<&'a str>,
}

impl<'a> Row<'a> {
    pub fn is_edge(&self) -> bool {
        self.ends.iter().all(|end| !end.is_empty())
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.ends.into_iter().filter(|end| !end.is_empty())
    }

    pub fn fields(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.names().chain(self.rest.iter().copied())
    }

    pub fn width(&self) -> usize {
        self.names().count() + self.rest.len()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Header {
    /// It says which columns hold the ends.
    Named,
    Guessed,
    Absent,
}

pub struct Survey<'a, 'b> {
    pub format: Format,
    pub header: Header,
    pub budget: &'b Budget,
    /// Those with at least one name.
    pub rows: Vec<Row<'a>>,
    /// How often each vertex is an end, however its name is spelt.
    pub uses: FxHashMap<Cow<'a, str>, usize>,
}

impl<'a, 'b> Survey<'a, 'b> {
    pub fn new(format: Format, header: Header, budget: &'b Budget) -> Self {
        Self { format, header, budget, rows: Vec::new(), uses: FxHashMap::default() }
    }

    pub fn add(&mut self, row: Row<'a>) -> Result<()> {
        self.budget.spend(1 + row.rest.len())?;
        row.names().for_each(|name| *self.uses.entry(builder::name(name)).or_default() += 1);
        if row.names().next().is_some() {
            self.rows.push(row);
        }
        Ok(())
    }

    /// Counts one pass over the rows.
    pub fn spend(&self) -> Result<()> {
        Ok(self.budget.spend(self.rows.len())?)
    }

    pub fn edges(&self) -> impl Iterator<Item = &Row<'a>> + Clone {
        self.rows.iter().filter(|row| row.is_edge())
    }

    pub fn has(&self, name: &str) -> bool {
        self.uses.contains_key(&*builder::name(name))
    }

    pub fn occurs_once(&self, name: &str) -> bool {
        self.uses.get(&*builder::name(name)) == Some(&1)
    }

    /// Whether no other row has a name of this one.
    pub fn stands_apart(&self, row: &Row) -> bool {
        row.names().all(|name| self.occurs_once(name))
    }

    /// Whether each edge starts with another name, as each row of an adjacency list does.
    pub fn heads_differ(&self) -> bool {
        let mut seen = FxHashSet::default();
        self.edges().all(|row| seen.insert(row.ends[0]))
    }

    /// How many different widths the edges have.
    pub fn width_count(&self) -> usize {
        self.edges().map(Row::width).collect::<FxHashSet<_>>().len()
    }

    pub fn further_fields(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().flat_map(|row| row.rest.iter().copied())
    }

    /// Whether the further fields are all vertices, or carry on their numbering without a gap.
    pub fn rest_may_be_vertices(&self) -> bool {
        let is_one_run = || {
            let mut numbers = FxHashSet::default();
            let mut names = self.rows.iter().flat_map(Row::fields);
            names.all(|name| number(name).map(|n| numbers.insert(n)).is_some())
                && numbers
                    .iter()
                    .max()
                    .zip(numbers.iter().min())
                    .is_some_and(|(a, b)| a - b < numbers.len() as u64)
        };
        self.further_fields().all(|field| self.has(field)) || is_one_run()
    }
}
