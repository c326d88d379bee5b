//! Adjacency lists: a vertex and its neighbours on each line, as `a b c` or `a: b c`.

use rustc_hash::FxHashSet;

use super::counts::Tally;
use super::text::{self, data_lines, is_name, is_nauty_heading, is_sign, named_columns, value};
use crate::budget::Budget;
use crate::graph_files::builder::{Builder, Repeats};
use crate::graph_files::error::{Doubt, FormatError, Result};

/// The lines of one graph, with their numbers.
pub struct Lists<'a> {
    rows: Vec<(&'a str, usize)>,
    /// nauty ends each list with `;`, and wraps a long one over lines.
    may_wrap: bool,
}

/// Returns the graphs of the file, one at a time. The next starts at nauty's heading or, as in the House of Graphs,
/// where the first vertex and its colon come again after a blank line.
pub fn graphs<'a>(text: &'a str, budget: &'a Budget) -> impl Iterator<Item = Result<Lists<'a>>> {
    let mut lines = data_lines(text).peekable();
    std::iter::from_fn(move || {
        lines.peek()?;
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

/// Returns the vertex before a colon or an arrow, and the text after it.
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
        graph.repeats = Repeats::FromBothEnds;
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
        let is_first_bare = !is_marked || self.rows.first().is_some_and(|(row, _)| split_head(row).is_none());
        let first_line = is_first_bare.then(|| doubtful_first_line(&lists, is_marked)).flatten();
        let surname = || (!is_marked && self.separator(is_marked)(' ')).then(|| doubtful_surname(&lists))?;
        match first_line.or_else(|| doubtful_neighbour(&lists)).or_else(surname) {
            Some((doubt, line)) => graph.doubt(doubt, line),
            None => Ok(()),
        }
    }

    fn lists(&self, is_marked: bool, budget: &Budget) -> Result<Vec<List<'a>>> {
        let is_separator = self.separator(is_marked);
        let mut lists: Vec<List> = Vec::new();
        for &(row, line) in &self.rows {
            budget.spend(1 + row.len() / 8)?;
            let names = |part| names(part, is_separator, row, line);
            let (head, rest) = split_head(row).filter(|_| is_marked).unwrap_or(("", row));
            let head = names(head)?;
            let mut neighbours = names(unbracketed(rest))?;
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

fn names<'a>(part: &'a str, is_separator: fn(char) -> bool, row: &str, line: usize) -> Result<Vec<&'a str>> {
    let checked = text::fields(part, is_separator, line).map(|field| match field? {
        field if field.is_quoted || (is_name(field.text) && !is_sign(field.text)) => Ok(field.text),
        _ => Err(FormatError::expected("a vertex and its neighbours", row, "a: b c").on(line)),
    });
    checked.collect()
}

/// Finds a neighbour that may be a weight, or several vertices.
fn doubtful_neighbour(lists: &[List]) -> Option<(Doubt, usize)> {
    let heads: FxHashSet<_> = lists.iter().map(|list| list.vertex).collect();
    let has_numbered_head = heads.iter().any(|head| value(head).is_some());
    for list in lists {
        for &name in list.neighbours.iter().filter(|name| !heads.contains(*name)) {
            if value(name).is_some_and(|x| x.fract() != 0.0 || x < 0.0 || !has_numbered_head) {
                return Some((Doubt::NoName(name.into()), list.line));
            }
            if name.split([' ', ':', '(']).any(|part| heads.contains(part)) {
                return Some((Doubt::List(name.into()), list.line));
            }
        }
    }
    None
}

/// Finds a line that may start with a name of two words. The second has no line of its own, and either the two come
/// together again, or several lines start so in a file that gives other vertices a line with no neighbours.
fn doubtful_surname(lists: &[List]) -> Option<(Doubt, usize)> {
    let heads: FxHashSet<_> = lists.iter().map(|list| list.vertex).collect();
    let neighbours: FxHashSet<_> = lists.iter().flat_map(|list| &list.neighbours).copied().collect();
    let pairs: FxHashSet<_> = lists.iter().flat_map(|list| list.neighbours.windows(2)).collect();
    let is_surname = |name: &str| !heads.contains(name) && value(name).is_none() && name.chars().count() > 2;
    let mut suspects =
        lists.iter().filter(|list| list.neighbours.first().is_some_and(|name| is_surname(name)));
    let lists_all = lists.iter().any(|list| list.neighbours.is_empty() && neighbours.contains(list.vertex));
    let is_enough = lists_all && suspects.clone().count() > 1;
    let list = suspects.find(|list| is_enough || pairs.contains(&[list.vertex, list.neighbours[0]][..]))?;
    Some((Doubt::List(format!("{} {}", list.vertex, list.neighbours[0])), list.line))
}

/// Tells what a first line with no colon may be, other than a vertex and its neighbours.
fn doubtful_first_line(lists: &[List], is_marked: bool) -> Option<(Doubt, usize)> {
    let (first, below) = lists.split_first().filter(|(_, below)| !below.is_empty())?;
    let fields = || std::iter::once(first.vertex).chain(first.neighbours.iter().copied());
    let others: FxHashSet<&str> =
        below.iter().flat_map(|list| list.neighbours.iter().chain([&list.vertex])).copied().collect();
    let edges = below.iter().map(|list| list.neighbours.len()).sum();
    let largest = others.iter().filter_map(|name| name.parse().ok()).max();
    let tally = Tally { vertices: others.len(), largest, edges, first_run: edges };
    let starts_with_degree = |list: &List| {
        list.neighbours.split_first().is_some_and(|(degree, rest)| degree.parse() == Ok(rest.len()))
    };
    // NetworkX gives every vertex a line, so there a lone word among words is a vertex.
    let is_listed_alone = first.neighbours.is_empty() && others.len() == below.len() && largest.is_none();
    let is_apart = fields().all(|name| value(name).is_none() && !others.contains(name)) && !is_listed_alone;
    let doubt = if first.neighbours.len() <= 2 && tally.may_be_given_by(fields()) {
        Doubt::Counts
    } else if lists.iter().all(starts_with_degree) {
        Doubt::Degrees
    } else if is_marked || is_apart || named_columns(fields()).is_some() {
        Doubt::Header
    } else {
        return None;
    };
    Some((doubt, first.line))
}
