//! One edge a line, with spaces between the fields.

use super::likeness;
use super::rows::{self, Header, Row};
use super::text::{self, Field, data_lines, is_fence, is_name, is_number, is_sign, lines, named_columns};
use crate::graph::builder::Builder;
use crate::graph::error::{Concern, Error, Result};
use crate::graph::format::{Format, Likeness};

pub fn read(text: &str, graph: &mut Builder) -> Result<()> {
    let written = || data_lines(text).filter(|(row, _)| !is_fence(row));
    if let Some((_, line)) = data_lines(text).find(|(row, _)| is_fence(row)) {
        graph.doubt(Concern::Fence, line);
    }
    let (header, columns, width) = header(written(), graph)?;
    let rows = written().skip(usize::from(header != Header::Absent));
    let rows = rows.map(|(row, line)| parse(row, line, columns, width));
    rows::read(rows, Format::EdgeList, header, graph)?;
    if let Some(line) = vertex_in_comment(text, graph) {
        graph.doubt(Concern::VertexInComment, line);
    }
    if let Some(line) = tgf_label(text).filter(|_| header == Header::Absent) {
        graph.doubt(Concern::MaybeLabels, line);
    }
    let has_spaced_name = |row: &str| {
        let cells = row.split('\t').take(2);
        cells.clone().all(|cell| !is_number(cell)) && cells.into_iter().any(|cell| cell.trim().contains(' '))
    };
    if graph.is_in_doubt()
        && written().all(|(row, _)| row.contains('\t'))
        && let Some((row, line)) =
            written().find(|(row, _)| !row.contains(['"', '#']) && has_spaced_name(row))
    {
        return Err(refusal(&row.replace('\t', " "), Likeness::Readable(Format::Tsv), line));
    }
    Ok(())
}

/// The kind of header, the columns of an edge's ends, and how many columns are accounted for.
fn header<'a>(
    mut rows: impl Iterator<Item = (&'a str, usize)> + Clone,
    graph: &mut Builder,
) -> Result<(Header, [usize; 2], usize)> {
    let (row, line) = rows.next().unwrap_or(("", 1));
    let names: Vec<_> = fields(row, line).map_while(Result::ok).map(|field| field.text).collect();
    graph.budget.spend(names.len())?;
    // In a flow network, `source` and `target` are vertices.
    let is_vertex =
        |&i: &usize| rows.clone().any(|(row, _)| row.split_whitespace().any(|word| word == names[i]));
    if let Some(columns) =
        named_columns(names.iter().copied()).filter(|columns| !columns.iter().any(is_vertex))
    {
        return Ok((Header::Named, columns, names.len()));
    }
    let is_numbered = |(row, _): (&str, _)| row.split_whitespace().take(2).all(is_number);
    let is_heading = |name: &&str| is_name(name) && !is_number(name);
    if names.len() > 1
        && names.iter().all(is_heading)
        && rows.clone().nth(1).is_some()
        && rows.all(is_numbered)
    {
        graph.doubt(Concern::GuessedHeader, line);
        return Ok((Header::Guessed, [0, 1], 2));
    }
    Ok((Header::Absent, [0, 1], 2))
}

fn fields(row: &str, line: usize) -> impl Iterator<Item = Result<Field<'_>>> {
    text::fields(row, char::is_whitespace, line)
}

fn parse(written: &str, line: usize, columns: [usize; 2], width: usize) -> Result<Row<'_>> {
    let mut row = Row { line, ends: ["", ""], rest: Vec::new() };
    let (mut is_whole, mut has_sign) = (true, false);
    for (column, field) in fields(written, line).enumerate() {
        // What follows the ends is free text, where a quote may stand for inches.
        let is_past_ends = column > columns[0].max(columns[1]);
        let field =
            if is_past_ends { field.unwrap_or(Field { text: "\"", is_quoted: false }) } else { field? };
        if let Some(end) = columns.iter().position(|&wanted| wanted == column) {
            row.ends[end] = field.text;
            is_whole &= field.is_quoted || is_name(field.text);
            has_sign |= !field.is_quoted && is_sign(field.text);
        } else if is_past_ends && opens_attributes(field.text) && written.contains('}') {
            break;
        } else if column >= width {
            row.rest.push(field.text);
        }
    }
    if is_whole && (!has_sign || row.rest.is_empty()) {
        Ok(row)
    } else {
        Err(refusal(written, likeness::of_row(written), line))
    }
}

/// NetworkX writes an edge's attributes as a dictionary.
fn opens_attributes(field: &str) -> bool {
    field == "{}" || field.starts_with("{'") || field.starts_with("{\"")
}

fn refusal(row: &str, likeness: Likeness, line: usize) -> Error {
    rows::refusal(row, likeness, Format::EdgeList, line)
}

/// TGF numbers its vertices from 1, each perhaps with a label, and has a lone `#` above the edges.
fn tgf_label(text: &str) -> Option<usize> {
    let numbered = lines(text)
        .zip(1..)
        .take_while(|((row, _), i)| row.split_whitespace().next() == Some(&i.to_string()));
    let (after, _) = lines(text).nth(numbered.clone().count())?;
    numbered
        .filter(|_| after == "#")
        .find(|((row, _), _)| row.contains(char::is_whitespace))
        .map(|((_, line), _)| line)
}

/// LGL writes `# a` above the neighbours of a, which need not be written again.
fn vertex_in_comment(text: &str, graph: &Builder) -> Option<usize> {
    let mut pairs = lines(text).zip(lines(text).skip(1));
    let found = pairs.find(|((comment, _), (next, _))| {
        comment.strip_prefix("# ").is_some_and(|name| {
            graph.has(name) && !next.starts_with('#') && next.split_whitespace().all(|word| word != name)
        })
    });
    found.map(|((_, line), _)| line)
}
