//! One edge a row, in CSV or TSV.

use super::likeness;
use super::rows::{self, Header, Row};
use super::table::{Record, Table};
use super::text::{is_fence, is_number, open_brackets, value};
use crate::graph::builder::Builder;
use crate::graph::error::{Concern, FormatError, Result};
use crate::graph::format::{Format, Likeness};
use crate::notation::normalize;

/// Where the edges are in a table.
struct Layout {
    header: Header,
    first_row: usize,
    columns: [usize; 2],
    /// How many columns are accounted for.
    width: usize,
}

pub fn read(text: &str, format: Format, graph: &mut Builder) -> Result<()> {
    let mut table = Table::new(text, format == Format::Tsv, graph.budget)?;
    let mut records = std::mem::take(&mut table.rows);
    for fence in records.extract_if(.., |record| is_fence(table.pick(record, [0, 1])[0])) {
        graph.doubt(Concern::Fence, fence.line);
    }
    table.rows = records;
    let Layout { header, first_row, columns, width } = layout(&table, format, graph)?;
    let (above, body) = table.rows.split_at(first_row);
    let row = |record: &Record| {
        let rest = table.fields(record).skip(width).filter(|field| !field.is_empty()).collect();
        Row { line: record.line, ends: table.pick(record, columns), rest }
    };
    // A separator between brackets has cut a tuple or a list in two.
    let is_cut = |record: &&Record| {
        table.pick(record, columns).iter().any(|end| open_brackets(end) > 0)
            && (header != Header::Named || !row(record).rest.is_empty())
    };
    if let Some(record) = body.iter().find(is_cut) {
        let written = graph.quote(record.line);
        return Err(rows::refusal(&written, likeness::of_row(&written), format, record.line));
    }
    rows::read(body.iter().map(|record| Ok(row(record))), format, header, graph)?;
    let titles = &above[..first_row.saturating_sub(1)];
    if let Some(record) =
        titles.iter().find(|record| table.fields(record).take(width).any(|cell| graph.has(cell)))
    {
        graph.doubt(Concern::AboveHeader, record.line);
    }
    if let Some((name, line)) = total(&table, body, columns) {
        graph.doubt(Concern::Stray(name.into()), line);
    }
    Ok(())
}

fn layout(table: &Table, format: Format, graph: &mut Builder) -> Result<Layout> {
    if let Some((at, columns)) = table.named_header() {
        let width = table.filled(&table.rows[at]).last().map_or(0, |last| last + 1);
        return Ok(Layout { header: Header::Named, first_row: at + 1, columns, width });
    }
    let margin = table.rows.iter().filter_map(|row| table.filled(row).next()).min().unwrap_or(0);
    let plain =
        Layout { header: Header::Absent, first_row: 0, columns: [margin, margin + 1], width: margin + 2 };
    let first_pair = table.rows.iter().enumerate().find_map(|(at, row)| {
        let mut filled = table.filled(row);
        Some((at, row, [filled.next()?, filled.next()?]))
    });
    let Some((at, row, columns)) = first_pair else { return Ok(plain) };
    let names = table.pick(row, columns).map(normalize);
    let occurs_again = table.rows.iter().enumerate().any(|(other, row)| {
        let labels_a_row = other > at && table.pick(row, plain.columns)[0] == names[0];
        labels_a_row
            || (other != at && table.pick(row, columns).iter().any(|end| names.contains(&normalize(end))))
    });
    let is_heading = |name: &str| !is_number(name) && open_brackets(name) == 0;
    if !occurs_again && names[0] != names[1] && names.iter().all(|name| is_heading(name)) {
        graph.doubt(Concern::GuessedHeader, row.line);
        return Ok(Layout { header: Header::Guessed, first_row: at + 1, columns, width: columns[1] + 1 });
    }
    // An empty corner belongs to a matrix, or to a data frame's index.
    if columns[0] == margin {
        Ok(plain)
    } else if table.rows[at + 1..].iter().filter_map(|row| table.fields(row).nth(margin)).take(2).eq(&names)
        && table.filled(row).count()
            == table.rows[at + 1..].iter().filter_map(|row| table.filled(row).next()).count()
    {
        Err(rows::refusal(&graph.quote(row.line), Likeness::Readable(Format::Matrix), format, row.line))
    } else {
        Err(FormatError::UnclearColumns.on(row.line))
    }
}

/// A last row with one name and an amount, where the rows of edges have their weights.
fn total<'a>(table: &'a Table, body: &[Record], columns: [usize; 2]) -> Option<(&'a str, usize)> {
    let last = body.iter().rfind(|record| table.filled(record).next().is_some())?;
    let mut amounts = table.fields(last).skip(1 + columns[0].max(columns[1])).filter_map(value);
    match table.pick(last, columns) {
        [name, ""] | ["", name] if !name.is_empty() && amounts.any(|amount| amount != 0.0) => {
            Some((name, last.line))
        }
        _ => None,
    }
}
