//! One reader for each format. The file's extension chooses among them.

mod dimacs;
mod dot;
mod dot_tokens;
mod edge_list;
mod graph6;
mod table;

use super::builder::Builder;
use super::error::Result;
use super::{Doubt, Error, Flaw, Graph};
use crate::budget::Budget;

/// `choice` counts from 1, and may be left out where the file holds one graph.
pub fn read(path: &str, bytes: &[u8], choice: Option<usize>, budget: &Budget) -> Result<(Graph, Vec<Doubt>)> {
    let (mut text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if let Some(at) = text.find('\0') {
        return Err(Flaw::NotText.on(1 + line_ends(&text[..at])));
    }
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase();
    let only = |read: &dyn Fn(&str, &mut Builder) -> Result<()>| {
        let mut graph = Builder::new(budget);
        chosen(choice, 1)?;
        read(&text, &mut graph).map(|()| graph)
    };
    match extension.as_str() {
        "csv" | "tsv" => only(&|text, graph| table::read(text, extension == "tsv", graph)),
        "col" | "clq" | "dimacs" => only(&dimacs::read),
        "g6" | "s6" | "graph6" | "sparse6" => graph6::read(&text, choice, budget),
        "dot" | "gv" => dot::read(&text, choice, budget),
        _ => only(&edge_list::read),
    }?
    .finish()
}

/// The place of the chosen graph among `count`, from 0.
fn chosen(choice: Option<usize>, count: usize) -> Result<usize> {
    let choice = choice.or((count == 1).then_some(1));
    choice.filter(|i| (1..=count).contains(i)).map(|i| i - 1).ok_or(Error::Choice(count))
}

/// The lines that are not blank, trimmed, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    text.split('\n').map(trim).zip(1..).filter(|(line, _)| !line.is_empty())
}

fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || crate::notation::is_ignored(c))
}

fn line_ends(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

/// The columns that a header names as the two ends of an edge.
fn named_columns<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> Option<[usize; 2]> {
    let column = |name| fields.clone().position(|field| field.eq_ignore_ascii_case(name));
    [["source", "target"], ["from", "to"]].into_iter().find_map(|[a, b]| Some([column(a)?, column(b)?]))
}
