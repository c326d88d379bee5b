//! Adjacency lists: a vertex and its neighbours on each line, as `a b c` or `a: b c`.

use rustc_hash::FxHashSet;

use super::text::{self, data_lines, is_name, is_nauty_heading, is_sign, named_columns, value};
use super::{likeness, rows};
use crate::budget::Budget;
use crate::graph::builder::Builder;
use crate::graph::error::{Concern, Error, FormatError, Result};
use crate::graph::format::{Format, Likeness};

/// The lines of one graph, with their numbers.
pub struct Lists<'a> {
    rows: Vec<(&'a str, usize)>,
    /// nauty ends each list with `;`, and wraps a long one over lines.
    may_wrap: bool,
}

/// The graphs of the file, one at a time. The next starts at nauty's heading or, as in the House of Graphs,
/// where the first vertex and its colon come again after a blank line.
pub fn graphs<'a>(text: &'a str, budget: &'a Budget) -> impl Iterator<Item = Result<Lists<'a>>> {
    let mut lines = data_lines(text).peekable();
    let mut is_first = true;
    std::iter::from_fn(move || {
        if !std::mem::take(&mut is_first) {
            lines.peek()?;
        }
        let may_wrap = lines.next_if(|(row, _)| is_nauty_heading(row)).is_some();
        let mut rows: Vec<(&str, usize)> = Vec::new();
        while let Some(row) =
            lines.next_if(|&(row, line)| !is_nauty_heading(row) && !starts_again(&rows, row, line))
        {
            if let Err(stop) = budget.tick() {
                return Some(Err(stop.into()));
            }
            rows.push(row);
        }
        Some(Ok(Lists { rows, may_wrap }))
    })
}

fn starts_again(rows: &[(&str, usize)], row: &str, line: usize) -> bool {
    let head = |row| split_head(row).map(|(head, _)| head);
    rows.last().is_some_and(|&(_, last)| line > last + 1)
        && head(row).is_some_and(|name| head(rows[0].0) == Some(name))
}

/// The vertex before a colon or an arrow, and the text after it.
fn split_head(row: &str) -> Option<(&str, &str)> {
    let quoted = row.strip_prefix('"').and_then(|rest| rest.find('"')).map_or(0, |end| end + 2);
    let marks = [":", "->", "→"]
        .into_iter()
        .filter_map(|mark| Some((quoted + row[quoted..].find(mark)?, mark.len())));
    marks.min().map(|(at, length)| (row[..at].trim_end(), &row[at + length..]))
}

struct List<'a> {
    vertex: &'a str,
    neighbours: Vec<&'a str>,
    line: usize,
}

impl<'a> Lists<'a> {
    pub fn build(&self, graph: &mut Builder) -> Result<()> {
        // A colon that only some lines have is part of a name.
        let marked = self.rows.iter().filter(|(row, _)| split_head(row).is_some()).count();
        let has_colons_in_names =
            self.rows.iter().any(|(row, _)| split_head(row).is_some_and(|(_, rest)| rest.contains(':')));
        let is_marked = self.may_wrap || (2 * marked >= self.rows.len() && !has_colons_in_names);
        let lists = self.lists(is_marked, graph.budget)?;
        let has_long_lists = lists.iter().any(|list| list.neighbours.len() > 1);
        let mut listed = FxHashSet::default();
        for &List { vertex, ref neighbours, line } in &lists {
            let a = graph.vertex(vertex, line)?;
            if !listed.insert(a) && (is_marked || has_long_lists) {
                return Err(FormatError::DeclaredTwice(vertex.into()).on(line));
            }
            for neighbour in neighbours {
                let b = graph.vertex(neighbour, line)?;
                graph.edge(a, b, line)?;
            }
        }
        let heads: FxHashSet<_> = lists.iter().map(|list| list.vertex).collect();
        let is_several =
            |name: &&&str| !heads.contains(**name) && name.split(' ').any(|word| heads.contains(word));
        if let Some((name, line)) =
            lists.iter().find_map(|list| Some((list.neighbours.iter().find(is_several)?, list.line)))
        {
            graph.doubt(Concern::Compound(name.to_string()), line);
        }
        if let Some(first) = lists.first() {
            let is_bare = split_head(self.rows[0].0).is_none() || !is_marked;
            if let Some(concern) = is_bare.then(|| doubt(&lists, is_marked, graph)).flatten() {
                graph.doubt(concern, first.line);
            }
        }
        Ok(())
    }

    fn lists(&self, is_marked: bool, budget: &Budget) -> Result<Vec<List<'a>>> {
        let is_separator = self.separator(is_marked);
        let mut lists: Vec<List> = Vec::new();
        for &(row, line) in &self.rows {
            budget.spend(1 + row.len() / 8)?;
            let names = |part| names(part, is_separator, row, line);
            let (head, rest) = split_head(row).filter(|_| is_marked).unwrap_or(("", row));
            let (head, mut neighbours) = (names(head)?, names(unbracketed(rest))?);
            if lists.is_empty() && !is_marked && named_columns(neighbours.iter().copied()).is_some() {
                return Err(refusal(row, Likeness::Readable(Format::EdgeList), line));
            }
            match (&head[..], lists.last_mut()) {
                ([], Some(last)) if self.may_wrap => last.neighbours.append(&mut neighbours),
                ([], _) if neighbours.is_empty() => {}
                ([], _) if !is_marked || neighbours.len() == 1 => {
                    lists.push(List { vertex: neighbours.remove(0), neighbours, line });
                }
                (&[vertex], _) => lists.push(List { vertex, neighbours, line }),
                _ => {
                    return Err(
                        FormatError::expected("a vertex, a colon and its neighbours", row, "a: b c").on(line)
                    );
                }
            }
        }
        Ok(lists)
    }

    /// Names may hold spaces where commas, semicolons or tabs part them.
    fn separator(&self, is_marked: bool) -> fn(char) -> bool {
        let mut rows = self.rows.iter().map(|(row, _)| row.trim_end_matches([',', ';']));
        let has_separators = |row: &str| {
            let head = split_head(row).filter(|_| is_marked).or_else(|| row.split_once('\t'));
            row.split('"').step_by(2).any(|bare| bare.contains([',', ';']))
                || head.is_some_and(|(head, _)| !head.starts_with('"') && head.trim().contains(' '))
        };
        if rows.any(has_separators) {
            |c| ",;\t".contains(c)
        } else {
            |c| c.is_whitespace() || ",;".contains(c)
        }
    }
}

fn unbracketed(list: &str) -> &str {
    let list = list.trim().trim_end_matches([',', ';']);
    let inner = |[open, close]: [char; 2]| {
        list.strip_prefix(open)?.strip_suffix(close).filter(|inner| !inner.contains(close))
    };
    [['[', ']'], ['{', '}']].into_iter().find_map(inner).unwrap_or(list)
}

/// A fraction is a weight, and so no name.
fn names<'a>(part: &'a str, is_separator: fn(char) -> bool, row: &str, line: usize) -> Result<Vec<&'a str>> {
    let checked = text::fields(part, is_separator, line).map(|field| match field? {
        field if field.is_quoted => Ok(field.text),
        field if value(field.text).is_some_and(|x| x.fract() != 0.0) => {
            Err(refusal(row, Likeness::Foreign("a list with weights"), line))
        }
        field if is_name(field.text) && !is_sign(field.text) => Ok(field.text),
        _ if row.ends_with('}') && !row.starts_with('{') => {
            Err(refusal(row, Likeness::Foreign("a list with attributes"), line))
        }
        _ => Err(refusal(row, likeness::of_row(row), line)),
    });
    checked.collect()
}

fn refusal(row: &str, likeness: Likeness, line: usize) -> Error {
    rows::refusal(row, likeness, Format::AdjacencyList, line)
}

/// What a first line with no colon may be, other than a vertex and its neighbours.
fn doubt(lists: &[List], is_marked: bool, graph: &Builder) -> Option<Concern> {
    let (first, below) = lists.split_first().filter(|(_, below)| !below.is_empty())?;
    let fields: Vec<_> = std::iter::once(first.vertex).chain(first.neighbours.iter().copied()).collect();
    let others: FxHashSet<_> =
        below.iter().flat_map(|list| list.neighbours.iter().chain([&list.vertex])).collect();
    let largest = others.iter().filter_map(|name| name.parse().ok()).max();
    let edges = graph.edge_count().saturating_sub(first.neighbours.len());
    let starts_with_degree = |list: &List| {
        list.neighbours.split_first().is_some_and(|(degree, rest)| degree.parse() == Ok(rest.len()))
    };
    if rows::may_be_counts(&fields, largest.unwrap_or(others.len() as u64), edges as u64) {
        Some(Concern::MaybeCounts)
    } else if lists.iter().all(starts_with_degree) {
        Some(Concern::MaybeDegrees)
    } else {
        let is_apart = fields.iter().all(|name| value(name).is_none() && !others.contains(name));
        (is_marked || is_apart).then_some(Concern::MaybeHeader)
    }
}
