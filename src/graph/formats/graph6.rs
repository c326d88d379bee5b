//! graph6 and sparse6: one graph a line, six bits a character.

use super::{Builder, Flaw, Result, chosen, lines};
use crate::budget::Budget;

const EXAMPLE: &str = "IheA@GUAo  or  :Fa@x^";

pub fn read<'a>(text: &str, choice: Option<usize>, budget: &'a Budget) -> Result<Builder<'a>> {
    let rows =
        || lines(text).map(|(row, line)| (without_header(row), line)).filter(|(row, _)| !row.is_empty());
    // Every line is checked, since a stray one would shift the graphs after it.
    let mut count = 0;
    for (row, line) in rows() {
        budget.spend(1 + row.len() / 64)?;
        Encoded::new(row).map_err(|flaw| flaw.on(line))?;
        count += 1;
    }
    let (row, line) = rows().nth(chosen(choice, count.max(1))?).unwrap_or(("", 1));
    let encoded = Encoded::new(row).map_err(|flaw| flaw.on(line))?;
    let mut graph = Builder::new(budget);
    graph.number(encoded.order)?;
    if encoded.is_sparse { encoded.sparse(&mut graph) } else { encoded.dense(&mut graph) }?;
    Ok(graph)
}

fn without_header(row: &str) -> &str {
    [">>graph6<<", ">>sparse6<<"].iter().find_map(|header| row.strip_prefix(header)).unwrap_or(row)
}

struct Encoded<'a> {
    is_sparse: bool,
    order: usize,
    edges: &'a [u8],
}

impl<'a> Encoded<'a> {
    fn new(row: &'a str) -> std::result::Result<Self, Flaw> {
        let (is_sparse, row) = row.strip_prefix(':').map_or((false, row), |rest| (true, rest));
        if let Some(stray) = row.matches(|c| !('?'..='~').contains(&c)).next() {
            return Err(Flaw::expected("a character from `?` to `~`", stray, EXAMPLE));
        }
        let split = match row.as_bytes() {
            [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
            [b'~', rest @ ..] => rest.split_at_checked(3),
            rest => rest.split_at_checked(1),
        };
        let (size, edges) = split.ok_or_else(|| Flaw::expected("the number of vertices", row, EXAMPLE))?;
        let order = number(bits(size));
        let wanted = (order.saturating_mul(order.saturating_sub(1)) / 2).div_ceil(6);
        if !is_sparse && edges.len() != wanted {
            return Err(Flaw::WrongLength { order, wanted, found: edges.len() });
        }
        Ok(Self { is_sparse, order, edges })
    }

    /// The upper triangle of the adjacency matrix, column by column.
    fn dense(&self, graph: &mut Builder) -> Result<()> {
        let mut bits = bits(self.edges);
        for b in 1..self.order {
            graph.budget.spend(1 + b / 64)?;
            (0..b).zip(&mut bits).filter(|&(_, bit)| bit).try_for_each(|(a, _)| graph.edge(a, b))?;
        }
        Ok(())
    }

    /// Each entry is a bit that moves on to the next vertex, then a neighbour or a later vertex to jump to.
    fn sparse(&self, graph: &mut Builder) -> Result<()> {
        let width = self.order.next_power_of_two().ilog2() as usize;
        let (mut bits, mut current) = (bits(self.edges), 0);
        for _ in 0..self.edges.len() * 6 / (1 + width) {
            current += usize::from(bits.next() == Some(true));
            let other = number(bits.by_ref().take(width));
            if current.max(other) >= self.order {
                break;
            }
            if other > current { current = other } else { graph.edge(other, current)? }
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
