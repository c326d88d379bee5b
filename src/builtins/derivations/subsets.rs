//! The table of inclusion and exclusion.

use crate::algebra::{Expr, Node, Result, try_map};
use crate::derive::{SubsetKind, SubsetRow};
use crate::document::{Math, Piece, Printer, Table, TableKind};
use crate::notation::joined;

/// An example with more characters than this would crowd out the figures.
const LONGEST_EXAMPLE: usize = 32;

/// A row for each kind of subset, or for each size where the kinds are not known.
pub fn table(rows: &[SubsetRow], printer: Printer) -> Result<Table> {
    let kinds = Vec::from_iter(rows.iter().filter_map(|row| row.kind.as_ref()));
    let mut examples = try_map(&kinds, |kind| example(kind, printer))?;
    if examples.iter().any(|example| example.text().chars().count() > LONGEST_EXAMPLE) {
        examples = kinds.iter().map(|kind| by_number(&kind.factors)).collect();
    }
    let mut examples = examples.into_iter();
    let mut cells: Vec<Vec<Piece>> = Vec::new();
    for row in rows {
        let mut line = vec![Math::integer(row.size).into(), Math::integer(&row.subsets).into()];
        if let Some((kind, example)) = row.kind.as_ref().zip(examples.next()) {
            line.extend([
                if row.size == 0 { "none".into() } else { example },
                printer.math(&kind.each)?.into(),
            ]);
        }
        line.push(printer.math(&row.contribution)?.into());
        cells.push(line);
    }
    let header: &[&str] = match kinds.is_empty() {
        true => &["size", "subsets", "together"],
        false => &["size", "subsets", "such as", "each gives", "together"],
    };
    Ok(Table::new(TableKind::Ruled, header.iter().map(|&title| title.into()).collect(), cells))
}

/// Edges are shown as walks, in which a reader sees the cycles.
fn example(kind: &SubsetKind, printer: Printer) -> Result<Piece> {
    let graph = kind.walks.clone().map(|walks| Expr::new(Node::Chromatic(walks)));
    Ok(match printer.math(graph.as_ref().unwrap_or(&kind.example))? {
        Math::Chromatic(graph) => {
            let walk = |walk: &Vec<Math>| Vec::from_iter(walk.iter().map(Math::text)).join("-");
            Vec::from_iter(graph.walks.iter().map(walk)).join(", ").into()
        }
        math => math.into(),
    })
}

/// `factors 2 and 4`, or `factors 2 to 6`.
fn by_number(factors: &[usize]) -> Piece {
    let run = |run: &[usize]| match run {
        [first, _, .., last] => vec![format!("{} to {}", first + 1, last + 1)],
        _ => run.iter().map(|factor| (factor + 1).to_string()).collect(),
    };
    let runs: Vec<String> = factors.chunk_by(|a, b| a + 1 == *b).flat_map(run).collect();
    format!("factor{} {}", if factors.len() == 1 { "" } else { "s" }, joined(runs, "and")).into()
}
