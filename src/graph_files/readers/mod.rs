//! One reader for each format, and the choice among them.

mod adjacency_list;
mod counts;
mod declarations;
mod dimacs;
mod dot;
mod dot_tokens;
mod edge_list;
mod edge_rules;
mod gml;
mod graph6;
mod graphml;
mod matrix;
mod matrix_market;
mod style;
mod table;
mod text;

use std::sync::Arc;

pub use graph6::Feed;

use super::builder::Builder;
use super::error::{Ambiguity, Doubt, Error, FormatError, Result};
use super::format::{Format, foreign};
use crate::budget::Budget;
use crate::graph::Graph;

pub struct File<'a> {
    pub path: &'a str,
    pub bytes: &'a [u8],
    /// The format that the user named, which overrules the path's extension.
    pub format: Option<Format>,
}

/// A graph, and the warnings about its file.
pub type Reading = (Graph, Vec<Ambiguity>);

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Only,
    /// From 1.
    Number(usize),
    All,
}

/// Reads one graph. `choice` counts from 1, and may be left out where the file holds one graph.
fn read(file: &File, choice: Option<usize>, budget: &Budget) -> Result<Reading> {
    let chosen = read_chosen(file, choice.map_or(Choice::Only, Choice::Number), budget)?;
    chosen.into_iter().next().ok_or(Error::Choice(0))
}

/// Reads every graph of a file. A graph6 file may hold millions, so its lines are checked now and decoded as they are asked for.
pub fn read_all(file: &File, budget: &Budget) -> Result<Collection> {
    if file.format() != Format::Graph6 {
        return read_chosen(file, Choice::All, budget).map(Collection::Decoded);
    }
    let text = text::decode(file.bytes)?;
    if !text.trim().is_empty() {
        read_chosen(file, Choice::Number(1), budget)?;
    }
    let mut feed = Feed::default();
    feed.push(text.as_bytes())?;
    feed.close();
    Ok(Collection::Encoded(feed))
}

/// The long file of graphs that was read last, so that each further graph from it costs only its own line.
#[derive(Debug, Default)]
pub struct Bookmark(Option<(Arc<[u8]>, graph6::Lines)>);

impl Bookmark {
    /// Does as [`read`] does. `bytes` are the file's, and are known again by their address.
    pub fn read(
        &mut self,
        file: &File,
        bytes: &Arc<[u8]>,
        choice: Option<usize>,
        budget: &Budget,
    ) -> Result<Reading> {
        let Some(number) = choice.filter(|_| file.format() == Format::Graph6) else {
            return read(file, choice, budget);
        };
        if let Some((_, lines)) = self.0.as_ref().filter(|(known, _)| Arc::ptr_eq(known, bytes))
            && let Some(graph) = lines.plain(number, budget)?
        {
            return Ok((graph, Vec::new()));
        }
        let reading = read(file, choice, budget)?;
        self.0 = Some((bytes.clone(), graph6::Lines::new(text::decode(bytes)?.into_owned())));
        Ok(reading)
    }
}

pub enum Collection {
    Decoded(Vec<Reading>),
    Encoded(Feed),
}

impl File<'_> {
    fn format(&self) -> Format {
        self.format.unwrap_or_else(|| Format::of_path(self.path))
    }
}

fn read_chosen(file: &File, choice: Choice, budget: &Budget) -> Result<Vec<Reading>> {
    let kind = foreign(file.path).filter(|_| file.format.is_none());
    match (read_text(file, choice, budget), kind) {
        (Err(Error::Malformed(line, _)), Some(kind)) => Err(FormatError::Foreign(kind).on(line)),
        (graphs, _) => graphs,
    }
}

fn read_text(file: &File, choice: Choice, budget: &Budget) -> Result<Vec<Reading>> {
    let text = text::decode(file.bytes)?;
    match read_as(file.format(), file.format.is_some(), &text, choice, budget) {
        Err(Error::Malformed(line, flaw)) => {
            Err(with_other_format(flaw, file.format(), &text, budget).on(line))
        }
        graphs => graphs?.into_iter().map(Builder::finish).collect(),
    }
}

/// Adds to a fault the first other format in which the whole text can be read, for the hint to name.
fn with_other_format(flaw: FormatError, tried: Format, text: &str, budget: &Budget) -> FormatError {
    use Format::*;
    let mut others = vec![Dimacs, Dot, GraphMl, Gml, MatrixMarket, Graph6, EdgeList, Csv];
    // Nearly any text can be read as an adjacency list.
    if let FormatError::Doubtful {
        doubt: Doubt::FurtherVertices | Doubt::NoName(_) | Doubt::List(_), ..
    } = flaw
    {
        others.push(AdjacencyList);
    }
    others.push(Matrix);
    let reads = |&format: &Format| {
        // Any run of short rows can be read as several tiny matrices.
        let choice = if format == Matrix { Choice::Only } else { Choice::Number(1) };
        format != tried && read_as(format, false, text, choice, budget).is_ok()
    };
    match others.into_iter().find(reads) {
        Some(format) => FormatError::OtherFormat { flaw: flaw.into(), format },
        None => flaw,
    }
}

/// Reads one line of any of nauty's formats.
pub fn read_graph6(text: &str, budget: &Budget) -> Result<Graph> {
    let only = read_as(Format::Graph6, true, text, Choice::Only, budget)?.pop().ok_or(Error::Choice(0))?;
    only.finish().map(|(graph, _)| graph)
}

fn read_as<'a>(
    format: Format,
    is_format_named: bool,
    text: &'a str,
    choice: Choice,
    budget: &'a Budget,
) -> Result<Vec<Builder<'a>>> {
    let built = |build: &dyn Fn(&mut Builder<'a>) -> Result<()>| {
        let mut builder = Builder::new(text, format, is_format_named, budget);
        build(&mut builder).map(|()| builder)
    };
    let only =
        |build: &dyn Fn(&mut Builder<'a>) -> Result<()>| choose(std::iter::once(built(build)), choice, Ok);
    match format {
        Format::EdgeList | Format::Csv | Format::Tsv => only(&|graph| edge_list::read(text, graph)),
        Format::Dimacs => only(&|graph| dimacs::read(text, graph)),
        Format::MatrixMarket => only(&|graph| matrix_market::read(text, graph)),
        Format::Graph6 => {
            choose(graph6::graphs(text, budget), choice, |found| built(&|graph| found.build(graph)))
        }
        Format::AdjacencyList => {
            choose(adjacency_list::graphs(text, budget), choice, |found| built(&|graph| found.build(graph)))
        }
        Format::Matrix => choose(matrix::graphs(&matrix::Cells::new(text, budget)?), choice, |found| {
            built(&|graph| found.build(graph))
        }),
        Format::Gml => choose(gml::graphs(text, budget), choice, |found| built(&|graph| found.build(graph))),
        Format::GraphMl => {
            choose(graphml::graphs(text, budget), choice, |found| built(&|graph| found.build(graph)))
        }
        Format::Dot => choose(dot::graphs(text, budget)?, choice, Ok),
    }
}

/// Goes through all the graphs, to count them and to find any fault, and builds the chosen ones.
fn choose<T, U>(
    graphs: impl Iterator<Item = Result<T>>,
    choice: Choice,
    build: impl FnMut(T) -> Result<U>,
) -> Result<Vec<U>> {
    let mut count = 0;
    let mut kept = Vec::new();
    for graph in graphs {
        let graph = graph?;
        count += 1;
        if choice == Choice::All || choice == Choice::Number(count) || (choice == Choice::Only && count == 1)
        {
            kept.push(graph);
        }
    }
    match count {
        0 => Err(FormatError::NoGraph.on(1)),
        _ if kept.is_empty() || (choice == Choice::Only && count > 1) => Err(Error::Choice(count)),
        _ => kept.into_iter().map(build).collect(),
    }
}
