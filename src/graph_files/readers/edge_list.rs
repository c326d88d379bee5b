//! One edge a row, as an edge list or as CSV: how the rows are split, where the header is, and what they add.

use std::borrow::Cow;

use super::edge_rules::{self, Header, Layout, Row};
use super::table::{Record, SEPARATORS, Table};
use super::text::{data_lines, is_name, is_number, named_columns, trim};
use crate::graph_files::builder::{Builder, number};
use crate::graph_files::error::{Doubt, FormatError, Result, Surprise};
use crate::graph_files::format::Format;
use crate::notation::normalize;

pub fn read(text: &str, graph: &mut Builder) -> Result<()> {
    let table = split(text, graph)?;
    let layout = match named_header(&table, graph.format) {
        Some(layout) => layout,
        None => unnamed_header(&table, graph),
    };
    let rows = add_rows(&table, &layout, graph)?;
    if rows.is_empty() {
        return Err(FormatError::NoGraph.on(1));
    }
    if graph.is_format_named {
        return Ok(());
    }
    edge_rules::check(text, &table, &layout, &rows, graph)?;
    let Some(first) = rows.iter().find(|row| row.is_edge()) else { return Ok(()) };
    // The only row of a spreadsheet may be a header with nothing below it.
    let is_heading = |cell: &str| !is_number(cell) && cell.chars().count() > 2;
    let is_alone = !table.is_spaced && table.rows.len() == 1 && table.fields(&table.rows[0]).all(is_heading);
    if layout.header != Header::Named && (is_alone || may_be_header(&table, first.index, layout.ends)) {
        graph.doubt(Doubt::Header, first.line)?;
    }
    Ok(())
}

fn split(text: &str, graph: &Builder) -> Result<Table> {
    let text = without_comments(text, graph.format);
    let is_delimited = match graph.format {
        Format::EdgeList => is_delimited(&text),
        _ => graph.is_format_named || text.contains(SEPARATORS),
    };
    if is_delimited {
        Table::delimited(&text, graph.format == Format::Tsv, graph.budget)
    } else {
        Table::spaced(&text, graph.budget)
    }
}

/// Empties the lines that are comments or Markdown fences.
fn without_comments(text: &str, format: Format) -> Cow<'_, str> {
    let is_skipped = |line: &str| match trim(line).strip_prefix(['#', '%']) {
        None => line.starts_with("```") || line.starts_with("~~~"),
        Some(_) if format == Format::EdgeList => true,
        // In CSV, `#1` may be a name and `# of seats` a heading.
        Some(rest) => !rest.contains(SEPARATORS) || (rest.starts_with(' ') && !names_columns(line)),
    };
    if !text.split('\n').any(is_skipped) {
        return text.into();
    }
    let lines: Vec<_> = text.split('\n').map(|line| if is_skipped(line) { "" } else { line }).collect();
    lines.join("\n").into()
}

fn names_columns(line: &str) -> bool {
    named_columns(line.split(SEPARATORS).map(|cell| trim(cell).trim_matches('"'))).is_some()
}

/// Tells whether an edge list has another separator than spaces.
fn is_delimited(text: &str) -> bool {
    const MARKS: [char; 3] = [',', ';', '|'];
    if !text.contains(SEPARATORS) {
        return false;
    }
    let lines = data_lines(text).map(|(line, _)| line);
    let header = lines.clone().position(names_columns);
    let lines = lines.skip(header.unwrap_or(0));
    let has_gap = |cell: &str| cell.trim().contains(char::is_whitespace);
    let has_marks = match header {
        Some(_) => lines.clone().next().is_some_and(|header| header.contains(MARKS)),
        None => text.contains(MARKS) && !lines.clone().any(|line| line.split(MARKS).any(has_gap)),
    };
    let mut spaced = lines.filter(|line| line.contains(' ')).peekable();
    has_marks || (spaced.peek().is_some() && spaced.all(|line| line.contains('\t') && !line.contains(" #")))
}

/// Finds the first row with `source` and `target`, or `from` and `to`.
fn named_header(table: &Table, format: Format) -> Option<Layout> {
    // A title may have these words too, but not above two columns.
    let heads_columns = |index: usize, ends: [usize; 2]| {
        let mut below = table.rows[index + 1..].iter().peekable();
        below.peek().is_none() || below.any(|row| row.width() > ends[0].max(ends[1]))
    };
    let mut headers = table.named_headers().take(2);
    let (index, ends) = headers.find(|&(index, ends)| !table.is_spaced || heads_columns(index, ends))?;
    let header = &table.rows[index];
    // In a flow network, `source` and `target` are vertices.
    let names = table.pick(header, ends);
    let has_one = |row: &Record| {
        let found = table.pick(row, ends);
        found != names && found.iter().any(|end| names.contains(end))
    };
    if format == Format::EdgeList && table.rows.iter().any(has_one) {
        return None;
    }
    Some(Layout::below(Header::Named, index, ends, table))
}

/// Takes the first row with two fields as the header if it can be one, and warns of that.
fn unnamed_header(table: &Table, graph: &mut Builder) -> Layout {
    let margin = table.rows.iter().filter_map(|row| table.filled(row).next()).min().unwrap_or(0);
    let absent =
        Layout { header: Header::Absent, first_row: 0, ends: [margin, margin + 1], width: margin + 2 };
    let first_pair = table.rows.iter().enumerate().find_map(|(index, row)| {
        let mut filled = table.filled(row);
        Some((index, [filled.next()?, filled.next()?]))
    });
    let Some((index, ends)) = first_pair else { return absent };
    let row = &table.rows[index];
    let is_csv = graph.format != Format::EdgeList && !table.is_spaced;
    let is_numbered = |row: &Record| table.pick(row, ends).iter().all(|end| end.is_empty() || is_number(end));
    let is_heading = |cell: &str| !is_number(cell) && !cell.contains('=') && (is_csv || is_name(cell));
    let is_header = (is_csv || (!graph.is_format_named && table.rows[index + 1..].iter().all(is_numbered)))
        && table.fields(row).all(is_heading)
        && may_be_header(table, index, ends);
    if !is_header {
        return absent;
    }
    graph.warn(Surprise::UnnamedHeader, row.line);
    Layout::below(Header::Unnamed, index, ends, table)
}

/// Tells whether a row has two words that occur nowhere else, above other edges.
fn may_be_header(table: &Table, index: usize, ends: [usize; 2]) -> bool {
    let row = &table.rows[index];
    let names = table.pick(row, ends).map(normalize);
    let Some(next) = table.rows[index + 1..].iter().find(|row| table.filled(row).nth(1).is_some()) else {
        return false;
    };
    let is_weighted = |row: &Record| table.fields(row).nth(ends[1] + 1).is_some_and(is_number);
    if names.iter().any(|name| is_number(name)) || (is_weighted(row) && is_weighted(next)) {
        return false;
    }
    // `a b` and `v1 v2` are an edge where `c` or `v3` is a vertex.
    let third = successor(&names[1]).filter(|_| successor(&names[0]).as_deref() == Some(&names[1]));
    let others = table.rows[..index].iter().chain(&table.rows[index + 1..]);
    let mut cells = others.flat_map(|row| table.fields(row)).map(normalize);
    !cells.any(|cell| names.contains(&cell) || third.as_deref() == Some(&cell))
}

/// Returns the name whose last character is the next one.
fn successor(name: &str) -> Option<String> {
    let mut name = name.to_owned();
    let next = char::from_u32(u32::from(name.pop()?) + 1)?;
    name.push(next);
    Some(name)
}

/// Adds the edges and the lone vertices, and returns the rows that have one.
fn add_rows(table: &Table, layout: &Layout, graph: &mut Builder) -> Result<Vec<Row>> {
    let header = layout.first_row.checked_sub(1).map(|index| table.pick(&table.rows[index], layout.ends));
    let mut rows = Vec::new();
    for (index, record) in table.rows.iter().enumerate().skip(layout.first_row) {
        let names = table.pick(record, layout.ends);
        // Files that were joined repeat their header.
        if names == ["", ""] || Some(names) == header {
            continue;
        }
        let mut ends = [None; 2];
        for (end, name) in ends.iter_mut().zip(names) {
            if !name.is_empty() {
                *end = Some(graph.vertex(&without_decimals(name), record.line)?);
            }
        }
        if let [Some(a), Some(b)] = ends {
            graph.edge(a, b, record.line)?;
        }
        rows.push(Row { index, line: record.line, ends });
    }
    Ok(rows)
}

/// Returns `7` for `7.0` or `7E+00`, which a data frame writes in any column that has a gap.
fn without_decimals(name: &str) -> Cow<'_, str> {
    match name.contains(['.', '+']).then(|| number(name)).flatten() {
        Some(n) => n.to_string().into(),
        None => name.into(),
    }
}
