//! Adjacency matrices, one after another: bare, in brackets or in a table, with or without the vertices' names.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::table::Table;
use super::text::{self, data_lines, is_nauty_heading, is_number, open_brackets, value};
use crate::budget::Budget;
use crate::graph_files::builder::{Builder, Repeats};
use crate::graph_files::error::{Doubt, FormatError, Result, Surprise};

const EXAMPLE: &str = "0 1 1 0";

struct MatrixRow<'a> {
    cells: Vec<Cow<'a, str>>,
    line: usize,
}

/// The rows of a file that have something in them.
pub struct Cells<'a>(Vec<MatrixRow<'a>>);

impl<'a> Cells<'a> {
    pub fn new(text: &'a str, budget: &Budget) -> Result<Self> {
        let written = || data_lines(text).filter(|(row, _)| !is_nauty_heading(row));
        let mut rows = Vec::new();
        if written().next().is_some_and(|(row, _)| row.starts_with(['[', '{', '('])) {
            check_brackets(written())?;
            for (row, line) in written() {
                for part in row.split([']', '}', ')', ';']) {
                    rows.push(split(part, |c| c.is_whitespace() || "[{(,".contains(c), line, budget)?);
                }
            }
        } else if written().take(3).any(|(row, _)| row.contains([',', ';', '\t'])) {
            let table = Table::delimited(text, false, budget)?;
            for record in &table.rows {
                let cells: Vec<Cow<str>> = table.fields(record).map(|cell| cell.to_owned().into()).collect();
                if !cells.first().is_some_and(|first| first.starts_with(['#', '%'])) {
                    rows.push(MatrixRow { cells, line: record.line });
                }
            }
            // A separator after each row's last cell leaves a column with nothing in it.
            if rows.iter().all(|row| row.cells.last().is_some_and(|last| last.is_empty())) {
                for row in &mut rows {
                    row.cells.pop();
                }
            }
        } else {
            for (row, line) in written() {
                rows.push(split(row, char::is_whitespace, line, budget)?);
            }
        }
        rows.retain(|row| row.cells.iter().any(|cell| !cell.is_empty()));
        Ok(Self(rows))
    }
}

fn split<'a>(
    row: &'a str,
    is_separator: fn(char) -> bool,
    line: usize,
    budget: &Budget,
) -> Result<MatrixRow<'a>> {
    budget.spend(1 + row.len() / 2)?;
    let cells = text::fields(row, is_separator, line).map(|field| Ok(field?.text.into()));
    Ok(MatrixRow { cells: cells.collect::<Result<_>>()?, line })
}

fn check_brackets<'a>(rows: impl Iterator<Item = (&'a str, usize)>) -> Result<()> {
    let mut open = Vec::new();
    for (row, line) in rows {
        for bracket in row.matches(|c| "([{}])".contains(c)) {
            if open_brackets(bracket) > 0 {
                open.push((bracket, line));
            } else {
                open.pop();
            }
        }
    }
    open.pop().map_or(Ok(()), |(bracket, line)| Err(FormatError::unclosed(bracket).on(line)))
}

impl MatrixRow<'_> {
    /// A lone run of 0s and 1s has an entry for each digit.
    fn entries(&self) -> Vec<&str> {
        match &self.cells[..] {
            [bits] if bits.bytes().all(|bit| matches!(bit, b'0' | b'1')) => bits.matches(|_| true).collect(),
            cells => cells.iter().map(|cell| &**cell).collect(),
        }
    }

    fn counts_up(&self) -> bool {
        let start = self.cells.first().and_then(|cell| value(cell)).filter(|&start| start <= 1.0);
        start.is_some_and(|start| {
            self.cells.iter().zip(0..).all(|(cell, i)| value(cell) == Some(start + f64::from(i)))
        })
    }
}

pub struct Matrix<'a> {
    header: Option<&'a MatrixRow<'a>>,
    /// Whether each row starts with the name of its vertex.
    is_labelled: bool,
    rows: &'a [MatrixRow<'a>],
}

/// Returns the matrices of the file, one at a time. Each has as many rows as its first row has entries.
pub fn graphs<'a>(cells: &'a Cells) -> impl Iterator<Item = Result<Matrix<'a>>> {
    let mut rest = &cells.0[..];
    std::iter::from_fn(move || {
        (!rest.is_empty()).then(|| {
            let (matrix, after) = Matrix::take(std::mem::take(&mut rest))?;
            rest = after;
            Ok(matrix)
        })
    })
}

impl<'a> Matrix<'a> {
    fn take(mut rows: &'a [MatrixRow<'a>]) -> Result<(Self, &'a [MatrixRow<'a>])> {
        if let [size, next, ..] = rows
            && let [order] = &size.cells[..]
            && order.parse::<usize>().is_ok_and(|order| order > 1 && order == next.entries().len())
        {
            rows = &rows[1..];
        }
        let header = is_header(rows).then(|| &rows[0]);
        let body = &rows[usize::from(header.is_some())..];
        let first = body[0].entries();
        let is_labelled = (!first[0].is_empty() && !is_number(first[0]))
            || header
                .is_some_and(|header| header.cells.len() < first.len() || names_first_row(header, &body[0]));
        let order = first.len() - usize::from(is_labelled);
        if order == 0 {
            return Err(FormatError::expected("a row of numbers", first[0], EXAMPLE).on(body[0].line));
        }
        for row in body.iter().take(order) {
            let found = row.entries().len() - usize::from(is_labelled);
            if found != order {
                return Err(FormatError::RaggedRow { wanted: order, found }.on(row.line));
            }
        }
        let not_square = || FormatError::NotSquare { rows: body.len(), columns: order }.on(body[0].line);
        let (rows, after) = body.split_at_checked(order).ok_or_else(not_square)?;
        // Another matrix is set off from this one, and has enough rows.
        let last_line = rows[order - 1].line;
        let goes_on = |next: &MatrixRow| {
            let is_adjacent = next.line == last_line + 1 && rows[0].line < last_line && !is_header(after);
            next.entries().len() == first.len() && (is_adjacent || after.len() < order)
        };
        if after.first().is_some_and(goes_on) {
            return Err(not_square());
        }
        Ok((Self { header, is_labelled, rows }, after))
    }

    pub fn build(&self, graph: &mut Builder) -> Result<()> {
        graph.repeats = Repeats::FromBothEnds;
        let order = self.rows.len();
        let names: Vec<(&str, usize)> = match self.header {
            Some(header) if !(order..=order + 1).contains(&header.cells.len()) => {
                return Err(
                    FormatError::RaggedRow { wanted: order, found: header.cells.len() }.on(header.line)
                );
            }
            Some(header) => {
                header.cells[header.cells.len() - order..].iter().map(|name| (&**name, header.line)).collect()
            }
            None if self.is_labelled => self.rows.iter().map(|row| (&*row.cells[0], row.line)).collect(),
            None => graph.number(order).map(|()| Vec::new())?,
        };
        for (place, &(name, line)) in names.iter().enumerate() {
            if graph.vertex(name, line)? != place {
                return Err(FormatError::DeclaredTwice(name.into()).on(line));
            }
        }
        // Numbers that count up along the top and down the side may be names.
        let side = self.rows.iter().map(|row| &row.cells[0]);
        if self.header.is_none() && order > 2 && self.rows[0].counts_up() && side.eq(&self.rows[0].cells) {
            graph.doubt(Doubt::Header, self.rows[0].line)?;
        }
        let mut done = FxHashSet::default();
        let mut may_count_edges = true;
        let mut first_multiple = None;
        for (place, row) in self.rows.iter().enumerate() {
            graph.budget.spend(order)?;
            let entries = row.entries();
            let a = if self.is_labelled { graph.vertex(entries[0], row.line)? } else { place };
            if a >= order || !done.insert(a) {
                let flaw = if a < order { FormatError::DeclaredTwice } else { FormatError::Undeclared };
                return Err(flaw(entries[0].into()).on(row.line));
            }
            for (b, entry) in entries[usize::from(self.is_labelled)..].iter().enumerate() {
                let weight = if entry.is_empty() { Some(0.0) } else { value(entry) };
                let weight =
                    weight.ok_or_else(|| FormatError::expected("a number", entry, EXAMPLE).on(row.line))?;
                if weight != 0.0 {
                    graph.edge(a, b, row.line)?;
                }
                if weight > 1.0 {
                    first_multiple.get_or_insert(row.line);
                }
                may_count_edges &= weight >= 0.0 && weight.fract() == 0.0;
            }
        }
        if may_count_edges
            && !graph.is_format_named
            && let Some(line) = first_multiple
        {
            graph.warn(Surprise::Weight, line);
        }
        Ok(())
    }
}

/// Names that are numbers make a header too, where they repeat down the side or leave a square below.
fn is_header(rows: &[MatrixRow]) -> bool {
    let [first, next, ..] = rows else { return false };
    let names = || first.cells.iter().skip(1).filter(|cell| !cell.is_empty());
    let all_differ = names().collect::<FxHashSet<_>>().len() + 1 == first.cells.len();
    let has_words =
        names().next().is_some() && names().filter(|name| !is_number(name)).count() * 2 > names().count();
    has_words
        || (all_differ
            && (names_first_row(first, next)
                || (first.cells[0] == next.cells[0] && next.cells.len() == first.cells.len() + 1)
                || (first.counts_up() && rows.len() == first.entries().len() + 1)))
}

/// Tells whether a header has a corner, and then the name that the row starts with.
fn names_first_row(header: &MatrixRow, row: &MatrixRow) -> bool {
    !is_number(&header.cells[0]) && header.cells.get(1) == row.cells.first()
}
