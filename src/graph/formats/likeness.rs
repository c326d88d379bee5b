//! Names the likely cause, once a reader has found fault with a file. No file is accepted on what is said here.

use super::graph6;
use super::text::{data_lines, is_name, is_nauty_heading, is_number, is_sign, lines, open_brackets};
use crate::budget::Budget;
use crate::graph::error::Result;
use crate::graph::format::Format;
use crate::graph::format::Likeness::{self, Foreign, Readable};

/// How many lines may come before the one that gives a format away.
const OPENING: usize = 200;

/// What the opening of a file shows it to be, with the line that shows it and its number.
pub fn of_file<'a>(text: &'a str, budget: &Budget) -> Result<Option<(Likeness, &'a str, usize)>> {
    let opening: Vec<_> = lines(text).take(OPENING).collect();
    budget.spend(opening.iter().map(|(row, _)| row.len()).sum())?;
    for (at, &(row, line)) in opening.iter().enumerate() {
        if let Some(likeness) = signature(row, opening.get(at + 1).map_or("", |next| next.0), text) {
            return Ok(Some((likeness, row, line)));
        }
    }
    // nauty's notes start with `>`, and come along where both of its outputs are kept.
    let is_graph6 = |row: &str| graph6::is_exact(row) || row.starts_with(">A ") || row.starts_with(">Z ");
    let first =
        data_lines(text).next().filter(|_| data_lines(text).take(OPENING).all(|(row, _)| is_graph6(row)));
    Ok(first.map(|(row, line)| (Readable(Format::Graph6), row, line)))
}

fn signature(row: &str, next: &str, text: &str) -> Option<Likeness> {
    let words: Vec<_> = row.split_whitespace().take(5).map(str::to_lowercase).collect();
    let opens = |bracket| row.contains(bracket) || next.starts_with(bracket);
    Some(match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["p", problem, n, m]
            if problem.chars().count() > 1 && !is_number(problem) && is_number(n) && is_number(m) =>
        {
            Readable(Format::Dimacs)
        }
        ["graph[", ..] | ["graph", "[", "node" | "directed", ..] if !text.contains('{') => {
            Readable(Format::Gml)
        }
        ["graph"] | ["graph", "["] if opens('[') => Readable(Format::Gml),
        ["graph" | "digraph" | "strict" | "graph{" | "digraph{", ..] if opens('{') && !row.contains("{}") => {
            Readable(Format::Dot)
        }
        ["%%matrixmarket" | "%matrixmarket", ..] => Readable(Format::MatrixMarket),
        ["<graphml" | "<graphml>", ..] => Readable(Format::GraphMl),
        ["<?xml", ..] if text.contains("<graphml") => Readable(Format::GraphMl),
        ["<gexf", ..] => Foreign("GEXF"),
        ["*vertices" | "*network", ..] => Foreign("Pajek"),
        ["leda.graph"] => Foreign("LEDA"),
        ["section", "graph" | "comment"] => Foreign("SteinLib"),
        [first, ..] if first.starts_with("{\"") || (first == "{" && next.starts_with('"')) => Foreign("JSON"),
        _ if is_nauty_heading(row) => {
            Readable(if next.contains(':') { Format::AdjacencyList } else { Format::Matrix })
        }
        _ => return None,
    })
}

/// What a row that is no edge seems to be.
pub fn of_row(row: &str) -> Likeness {
    let words: Vec<_> = row.split_whitespace().collect();
    let mut entries = row.split(|c: char| !c.is_alphanumeric()).filter(|entry| !entry.is_empty());
    let has_head = row.split_once(':').is_some_and(|(head, rest)| is_name(head.trim()) && !rest.is_empty());
    if row.starts_with('<') {
        Foreign("XML")
    } else if row.starts_with('|') {
        Foreign("a Markdown table")
    } else if row.starts_with('(') && row.contains(") (") {
        Foreign("names with spaces and no quotes")
    } else if row.bytes().filter(u8::is_ascii_digit).count() > 2 && entries.all(is_bits) {
        Readable(Format::Matrix)
    } else if row.contains(['(', '[', '{']) || open_brackets(row) != 0 {
        Foreign("code or data in brackets")
    } else if row.ends_with(['.', ':']) || row.starts_with("//") {
        Foreign("a sentence or a title")
    } else if has_head {
        Readable(Format::AdjacencyList)
    } else if words.iter().any(|word| is_sign(word) && !word.contains([',', ';'])) {
        Foreign("names joined by signs")
    } else if row.trim_end_matches([',', ';']).contains([',', ';']) {
        Readable(Format::Csv)
    } else if words.len() == 2 && words.iter().all(|word| is_name(word)) {
        Readable(Format::EdgeList)
    } else if words.len() == 1 {
        Foreign("names joined by signs")
    } else {
        Foreign("text of another kind")
    }
}

fn is_bits(entry: &str) -> bool {
    entry.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}
