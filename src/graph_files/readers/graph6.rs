//! graph6, sparse6 and digraph6: one graph a line, six bits a character.

use std::cell::OnceCell;

use super::text::{lines, trim};
use crate::algebra::Limit;
use crate::budget::Budget;
use crate::graph::Graph;
use crate::graph_files::builder::Builder;
use crate::graph_files::error::{Ambiguity, Error, FormatError, Result};
use crate::graph_files::format::Format;

const EXAMPLE: &str = "IheA@GUAo  or  :Fa@x^";
/// This stops a read of a device that never ends a line.
const LINE: Limit = Limit { most: 256 << 20, unit: "bytes in a line" };

/// Returns the graphs of the file undecoded. Each is checked, since a stray line would shift those after it.
pub fn graphs<'a>(text: &'a str, budget: &'a Budget) -> impl Iterator<Item = Result<Encoded<'a>>> {
    let rows = lines(text).map(|(row, line)| (without_header(row), line)).filter(|(row, _)| !row.is_empty());
    rows.map(|(row, line)| {
        budget.spend(1 + row.len() / 64)?;
        Encoded::new(row, line).map_err(|flaw| flaw.on(line))
    })
}

/// A text of which every line has been checked.
#[derive(Debug)]
pub struct Lines {
    text: String,
    /// Where each graph's line starts. It is filled when a graph is first asked for by its number.
    starts: OnceCell<Vec<usize>>,
}

impl Lines {
    pub(super) fn new(text: String) -> Self {
        Self { text, starts: OnceCell::new() }
    }

    /// Returns the graph of that number, from 1, unless there is none or there is something to say about it.
    pub fn plain(&self, number: usize, budget: &Budget) -> Result<Option<Graph>> {
        let starts = self.starts.get_or_init(|| {
            let rows = lines(&self.text).map(|(row, _)| without_header(row)).filter(|row| !row.is_empty());
            rows.map(|row| row.as_ptr().addr() - self.text.as_ptr().addr()).collect()
        });
        let Some(&start) = number.checked_sub(1).and_then(|at| starts.get(at)) else { return Ok(None) };
        let line = self.text[start..].split(['\n', '\r']).next().unwrap_or_default();
        Ok(decoded(line, budget)?.filter(|(_, warnings)| warnings.is_empty()).map(|(graph, _)| graph))
    }
}

/// A feed takes text in pieces of any size, and gives a graph for each whole line. It keeps only what it has not given.
#[derive(Default)]
pub struct Feed {
    bytes: Vec<u8>,
    /// The next line starts here.
    start: usize,
    /// No line ends between the start and here.
    searched: usize,
    lines_given: usize,
}

impl Feed {
    pub fn push(&mut self, bytes: &[u8]) -> Result<()> {
        self.bytes.drain(..self.start);
        self.searched -= self.start;
        self.start = 0;
        LINE.check(self.searched)?;
        self.bytes.extend(bytes);
        Ok(())
    }

    /// Ends the last line.
    pub fn close(&mut self) {
        self.bytes.push(b'\n');
    }

    /// Returns the next graph with its line, unless more text must come first.
    pub fn next(&mut self, budget: &Budget) -> Result<Option<(Graph, &str)>> {
        while let Some(length) = self.bytes[self.searched..].iter().position(|byte| b"\r\n".contains(byte)) {
            let end = self.searched + length;
            let number = self.lines_given + 1;
            let line =
                str::from_utf8(&self.bytes[self.start..end]).map_err(|_| FormatError::NotText.on(number))?;
            self.lines_given += usize::from(self.bytes[end] == b'\n');
            self.start = end + 1;
            self.searched = self.start;
            budget.tick()?;
            match decoded(line, budget) {
                Ok(None) => {}
                Ok(Some((graph, _))) => return Ok(Some((graph, without_header(trim(line))))),
                Err(Error::Malformed(_, flaw)) => return Err(flaw.on(number)),
                Err(other) => return Err(other),
            }
        }
        self.searched = self.bytes.len();
        Ok(None)
    }
}

fn decoded(line: &str, budget: &Budget) -> Result<Option<(Graph, Vec<Ambiguity>)>> {
    let Some(encoded) = graphs(line, budget).next() else { return Ok(None) };
    let mut builder = Builder::new(line, Format::Graph6, true, budget);
    encoded?.build(&mut builder)?;
    builder.finish().map(Some)
}

fn without_header(row: &str) -> &str {
    [">>graph6<<", ">>sparse6<<", ">>digraph6<<"]
        .iter()
        .find_map(|header| row.strip_prefix(header))
        .unwrap_or(row)
}

#[derive(Clone, Copy)]
enum Encoding {
    /// graph6: the upper triangle of the adjacency matrix, column by column.
    Triangle,
    /// digraph6: the whole matrix, row by row.
    Square,
    Sparse,
}

impl Encoding {
    fn bit_count(self, order: usize) -> Option<usize> {
        match self {
            Self::Triangle => Some(order.saturating_mul(order.saturating_sub(1)) / 2),
            Self::Square => Some(order.saturating_mul(order)),
            Self::Sparse => None,
        }
    }
}

pub struct Encoded<'a> {
    layout: Encoding,
    order: usize,
    edges: &'a [u8],
    line: usize,
}

impl<'a> Encoded<'a> {
    fn new(row: &'a str, line: usize) -> std::result::Result<Self, FormatError> {
        let (layout, row) = match row.as_bytes() {
            [b':', ..] => (Encoding::Sparse, &row[1..]),
            [b'&', ..] => (Encoding::Square, &row[1..]),
            _ => (Encoding::Triangle, row),
        };
        if let Some(stray) = row.matches(|c| !('?'..='~').contains(&c)).next() {
            return Err(FormatError::expected("a character from `?` to `~`", stray, EXAMPLE));
        }
        let split = match row.as_bytes() {
            [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
            [b'~', rest @ ..] => rest.split_at_checked(3),
            rest => rest.split_at_checked(1),
        };
        let (size, edges) =
            split.ok_or_else(|| FormatError::expected("the number of vertices", row, EXAMPLE))?;
        let order = number(bits(size));
        match layout.bit_count(order).map(|bits| bits.div_ceil(6)) {
            Some(wanted) if wanted != edges.len() => {
                Err(FormatError::WrongLength { order, wanted, found: edges.len() })
            }
            _ => Ok(Self { layout, order, edges, line }),
        }
    }

    pub fn build(&self, graph: &mut Builder) -> Result<()> {
        graph.number(self.order)?;
        match self.layout {
            Encoding::Triangle => self.dense(graph, |vertex| vertex),
            Encoding::Square => self.dense(graph, |_| self.order),
            Encoding::Sparse => self.sparse(graph),
        }
    }

    /// Each vertex has a bit for each of the first `width(vertex)` vertices.
    fn dense(&self, graph: &mut Builder, width: impl Fn(usize) -> usize) -> Result<()> {
        let mut bits = bits(self.edges);
        for b in 0..self.order {
            graph.budget.spend(1 + width(b) / 64)?;
            for a in 0..width(b) {
                if bits.next() == Some(true) {
                    graph.edge(a, b, self.line)?;
                }
            }
        }
        Ok(())
    }

    /// Each entry is a bit that moves on to the next vertex, then a neighbour or a later vertex to jump to.
    fn sparse(&self, graph: &mut Builder) -> Result<()> {
        let width = self.order.next_power_of_two().ilog2() as usize;
        let mut bits = bits(self.edges);
        let mut current = 0;
        for _ in 0..self.edges.len() * 6 / (1 + width) {
            current += usize::from(bits.next() == Some(true));
            let other = number(bits.by_ref().take(width));
            if current.max(other) >= self.order {
                break;
            }
            if other > current { current = other } else { graph.edge(other, current, self.line)? }
        }
        Ok(())
    }
}

fn bits(characters: &[u8]) -> impl Iterator<Item = bool> {
    characters.iter().flat_map(|c| (0..6).rev().map(move |bit| (c - b'?') >> bit & 1 == 1))
}

fn number(bits: impl Iterator<Item = bool>) -> usize {
    bits.fold(0, |n: usize, bit| n.saturating_mul(2) | usize::from(bit))
}
