//! One reader for each format, and the choice among them.

mod adjacency_list;
mod declarations;
mod dimacs;
mod dot;
mod dot_tokens;
mod edge_list;
mod edge_table;
mod gml;
mod graph6;
mod graphml;
mod likeness;
mod matrix;
mod matrix_market;
mod rows;
mod table;
mod text;

use super::Graph;
use super::builder::Builder;
use super::error::{Ambiguity, Concern, Error, FormatError, Result};
use super::format::{Format, Likeness};
use crate::budget::Budget;

pub struct File<'a> {
    pub path: &'a str,
    pub bytes: &'a [u8],
    /// The format that the user named, which overrules the path's extension.
    pub format: Option<Format>,
}

/// `choice` counts from 1, and may be left out where the file holds one graph.
pub fn read(file: &File, choice: Option<usize>, budget: &Budget) -> Result<(Graph, Vec<Ambiguity>)> {
    let text = text::decode(file.bytes)?;
    let format = file.format.unwrap_or_else(|| Format::of_path(file.path));
    let read = read_as(format, &text, choice, budget);
    let is_suspect = match &read {
        Ok(graph) => graph.is_in_doubt() && matches!(format, Format::EdgeList | Format::Csv | Format::Tsv),
        Err(error) => matches!(error, Error::Malformed(..)),
    };
    if is_suspect && let Some((likeness, row, line)) = likeness::of_file(&text, budget)? {
        let is_this_format = matches!((likeness, format), (Likeness::Readable(Format::Dimacs), Format::Pace))
            || likeness == Likeness::Readable(format);
        if !is_this_format {
            return Err(FormatError::OtherFormat { row: row.into(), likeness, wanted: format }.on(line));
        }
    } else if let Err(Error::Malformed(line, _)) = read
        && file.format.is_none()
        && format.may_be_an_edge_list()
        && let Ok(mut graph) = read_as(Format::EdgeList, &text, choice, budget)
        && graph.edge_count() > 0
        && !graph.is_in_doubt()
    {
        graph.doubt(Concern::EdgeListInstead(format), line);
        return graph.finish();
    }
    read?.finish()
}

fn read_as<'a>(
    format: Format,
    text: &'a str,
    choice: Option<usize>,
    budget: &'a Budget,
) -> Result<Builder<'a>> {
    let mut builder = Builder::new(text, budget);
    let graph = &mut builder;
    let only = |read: Result<()>| read.and_then(|()| choose(std::iter::once(Ok(())), choice));
    match format {
        Format::EdgeList => only(edge_list::read(text, graph)),
        Format::Csv | Format::Tsv => only(edge_table::read(text, format, graph)),
        Format::Dimacs | Format::Pace => only(dimacs::read(text, graph)),
        Format::MatrixMarket => only(matrix_market::read(text, graph)),
        Format::Graph6 => choose(graph6::graphs(text, budget), choice)?.build(graph),
        Format::AdjacencyList => choose(adjacency_list::graphs(text, budget), choice)?.build(graph),
        Format::Matrix => choose(matrix::graphs(&matrix::Cells::new(text, budget)?), choice)?.build(graph),
        Format::Gml => choose(gml::graphs(text, budget), choice)?.build(graph),
        Format::GraphMl => choose(graphml::graphs(text, budget), choice)?.build(graph),
        Format::Dot => return choose(dot::graphs(text, budget)?, choice),
    }?;
    Ok(builder)
}

/// Goes through all the graphs, to count them and to find any fault, and keeps the chosen one.
fn choose<T>(graphs: impl Iterator<Item = Result<T>>, choice: Option<usize>) -> Result<T> {
    let (mut count, mut kept) = (0, None);
    for graph in graphs {
        let graph = graph?;
        count += 1;
        if count == choice.unwrap_or(1) {
            kept = Some(graph);
        }
    }
    if count == 0 {
        return Err(FormatError::NoGraph.on(1));
    }
    kept.filter(|_| choice.is_some() || count == 1).ok_or(Error::Choice(count))
}
