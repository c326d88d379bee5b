//! One edge a line, with spaces between the fields.

use super::{Builder, Doubt, Flaw, Result, lines, named_columns};

pub fn read(text: &str, graph: &mut Builder) -> Result<()> {
    if let Some((flaw, line)) = other_format(text) {
        return Err(flaw.on(line));
    }
    let mut rows = lines(text).filter(|(row, _)| !row.starts_with(['#', '%'])).peekable();
    let header = rows.peek().and_then(|&(row, line)| {
        let names: Vec<_> = fields(row, line).map_while(Result::ok).collect();
        // In a flow network, `source` and `target` are vertices.
        let is_vertex =
            |&i: &usize| text.split_whitespace().filter(|word| *word == names[i]).nth(1).is_some();
        named_columns(names.iter().copied()).filter(|columns| !columns.iter().any(is_vertex))
    });
    let columns = header.unwrap_or([0, 1]);
    let (mut suspect, mut all_have_commas) = (None, true);
    for (row, line) in rows.skip(usize::from(header.is_some())) {
        let mut ends = ["", ""];
        for (i, field) in fields(row, line).enumerate().take(1 + columns[0].max(columns[1])) {
            let field = field?;
            if let Some(end) = columns.iter().position(|&column| column == i) {
                ends[end] = field;
            }
        }
        graph.row(ends, line)?;
        let is_bare = !row.starts_with('"');
        all_have_commas &=
            is_bare && (ends[0].ends_with([',', ';']) || (ends[1].is_empty() && row.contains([',', ';'])));
        let has_tabbed_names = || {
            let tabbed = row.split_once('\t');
            is_bare && tabbed.is_some_and(|(first, rest)| first.trim().contains(' ') && starts_a_name(rest))
        };
        if suspect.is_none() && has_tabbed_names() {
            suspect = Some(row);
        }
    }
    let first_row = || lines(text).map(|(row, _)| row).find(|row| !row.starts_with(['#', '%']));
    if let Some(row) = suspect.or_else(|| first_row().filter(|_| all_have_commas && header.is_none())) {
        graph.doubt(Doubt::SplitAtSpaces(row.replace('\t', " ")));
    }
    Ok(())
}

fn starts_a_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
}

/// Words and quoted names, up to a `#` that stands alone.
fn fields(mut rest: &str, line: usize) -> impl Iterator<Item = Result<&str>> {
    std::iter::from_fn(move || {
        let row = std::mem::take(&mut rest).trim_start();
        let (field, after) = match row.strip_prefix('"').map(|quoted| quoted.split_once('"')) {
            Some(Some(split)) => split,
            Some(None) => return Some(Err(Flaw::Unclosed("\"").on(line))),
            None => Some(row.split_once(char::is_whitespace).unwrap_or((row, "")))
                .filter(|(word, _)| !matches!(*word, "" | "#" | "%"))?,
        };
        rest = after;
        Some(Ok(field))
    })
}

/// Almost any text is an edge list of some graph, so the openings of other formats are refused.
fn other_format(text: &str) -> Option<(Flaw, usize)> {
    let is_comment = |row: &str| {
        let starts = ["c ", "#", "//", "/*"];
        row == "c" || starts.iter().any(|start| row.starts_with(start))
    };
    let (row, line) = lines(text).find(|(row, _)| !is_comment(row))?;
    let words: Vec<_> = row.split_whitespace().take(5).collect();
    let (format, extension) = match words[..] {
        ["p", "edge" | "edges" | "col", _, _] => ("DIMACS", Some("col")),
        ["graph" | "digraph" | "strict", ..] if row.contains('{') => ("DOT", Some("dot")),
        [word] if word.starts_with(">>graph6<<") || word.starts_with(">>sparse6<<") => ("graph6", Some("g6")),
        ["graph", "["] => ("GML", None),
        ["%%MatrixMarket", ..] => ("Matrix Market", None),
        ["*Vertices" | "*vertices", ..] => ("Pajek", None),
        ["<?xml" | "<graphml" | "<gexf", ..] => ("XML", None),
        [word, ..] if word == "{" || word.starts_with("{\"") => ("JSON", None),
        _ => return None,
    };
    Some((Flaw::OtherFormat { format, extension }, line))
}
