//! Matrix Market: a banner, the size, and then the entries that are not 0, or else all of them column by column.

use super::text::{data_lines, lines, numbered_place};
use crate::graph_files::builder::{Builder, Repeats};
use crate::graph_files::error::{Doubt, FormatError, Result};

const BANNER: &str = "%%MatrixMarket matrix coordinate pattern symmetric";

pub fn read(text: &str, graph: &mut Builder) -> Result<()> {
    let (first, first_line) = lines(text).next().unwrap_or(("", 1));
    let banner = first.to_ascii_lowercase();
    // Some collections leave the banner out, or write it with one `%`.
    let (is_array, symmetry) =
        match banner.trim_start_matches('%').split_whitespace().take(6).collect::<Vec<_>>()[..] {
            ["matrixmarket", "matrix", form @ ("coordinate" | "array"), _, symmetry] => {
                (form == "array", symmetry)
            }
            ["matrixmarket", ..] => {
                return Err(FormatError::expected("the banner of a matrix", first, BANNER).on(first_line));
            }
            _ => (false, "general"),
        };
    let mut rows = data_lines(text);
    let (size, size_line) = rows.next().unwrap_or(("", first_line));
    let numbers: Option<Vec<usize>> = size.split_whitespace().take(4).map(|word| word.parse().ok()).collect();
    let (order, columns, listed) = match numbers.as_deref() {
        Some(&[order, columns]) if is_array => (order, columns, None),
        Some(&[order, columns, entries]) if !is_array => (order, columns, Some(entries)),
        _ => {
            let example = if is_array { "5 5" } else { "5 5 6" };
            return Err(FormatError::expected("the size of a matrix", size, example).on(size_line));
        }
    };
    if order != columns {
        return Err(FormatError::NotSquare { rows: order, columns }.on(size_line));
    }
    graph.number(order)?;
    graph.repeats = Repeats::FromBothEnds;
    let first_row = |column: usize| match symmetry {
        "general" => 0,
        "skew-symmetric" => column + 1,
        _ => column,
    };
    let stored = || (0..order).map(|column| order - first_row(column)).fold(0, usize::saturating_add);
    let declared = listed.unwrap_or_else(stored);
    let found = rows.clone().count();
    if declared != found {
        return Err(FormatError::WrongCount { things: "entries", declared, found }.on(size_line));
    }
    if !is_array {
        for (row, line) in rows {
            coordinate(row, line, order, graph)?;
        }
        return Ok(());
    }
    let places = (0..order).flat_map(|column| (first_row(column)..order).map(move |row| (row, column)));
    for ((a, b), (row, line)) in places.zip(rows) {
        graph.budget.tick()?;
        match is_zero(row.split_whitespace()) {
            Some(true) => {}
            Some(false) => graph.edge(a, b, line)?,
            None => return Err(FormatError::expected("a number", row, "1").on(line)),
        }
    }
    Ok(())
}

fn coordinate(row: &str, line: usize, order: usize, graph: &mut Builder) -> Result<()> {
    graph.budget.tick()?;
    let malformed = || FormatError::expected("a row, a column and perhaps a value", row, "2 1 0.5").on(line);
    let mut words = row.split_whitespace();
    let (a, b) = words.next().zip(words.next()).ok_or_else(malformed)?;
    let a = numbered_place(a, order, line)?;
    let b = numbered_place(b, order, line)?;
    if !is_zero(words).ok_or_else(malformed)? {
        return graph.edge(a, b, line);
    }
    // A diagonal that was cleared stays stored, and is surely no loop.
    if a != b {
        graph.doubt(Doubt::StoredZero, line)?;
    }
    Ok(())
}

/// A value has one part, or two if it is complex. A pattern has none, which stands for 1.
fn is_zero<'a>(parts: impl Iterator<Item = &'a str>) -> Option<bool> {
    let parts: Vec<f64> = parts.take(3).map(|part| part.parse().ok()).collect::<Option<_>>()?;
    (parts.len() < 3).then(|| !parts.is_empty() && parts.iter().all(|&part| part == 0.0))
}
