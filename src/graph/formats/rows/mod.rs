//! Rows that should each be an edge, from an edge list or a table. Any two words make an edge, so the rows are
//! also judged together: refused where they have the shape of something else, and doubted where they may have.

mod doubts;
mod shape;
mod survey;

pub use doubts::may_be_counts;
pub use survey::{Header, Row};

use self::survey::Survey;
use crate::graph::builder::Builder;
use crate::graph::error::{Error, FormatError, Result};
use crate::graph::format::{Format, Likeness};

pub fn read<'a>(
    rows: impl Iterator<Item = Result<Row<'a>>>,
    format: Format,
    header: Header,
    graph: &mut Builder,
) -> Result<()> {
    let mut survey = Survey::new(format, header, graph.budget);
    for row in rows {
        let row = row?;
        graph.row(row.ends, row.line)?;
        survey.add(row)?;
    }
    if let Some((likeness, line)) = shape::other_than_edges(&survey, |line| graph.quote(line))? {
        return Err(refusal(&graph.quote(line), likeness, format, line));
    }
    for (concern, line) in doubts::all(&survey)? {
        graph.doubt(concern, line);
    }
    Ok(())
}

pub fn refusal(row: &str, likeness: Likeness, wanted: Format, line: usize) -> Error {
    let is_itself = likeness == Likeness::Readable(wanted);
    let likeness = if is_itself { Likeness::Foreign("text of another kind") } else { likeness };
    FormatError::OtherFormat { row: row.into(), likeness, wanted }.on(line)
}
