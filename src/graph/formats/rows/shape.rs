//! Rows that each pass for an edge, but together are plainly something else.

use super::survey::{Header, Row, Survey};
use crate::graph::error::Result;
use crate::graph::format::Format;
use crate::graph::format::Likeness::{self, Foreign, Readable};
use crate::graph::formats::likeness;
use crate::graph::formats::text::{is_number, value};

/// What the rows are instead, and the line that shows it.
pub fn other_than_edges(
    survey: &Survey,
    quote: impl Fn(usize) -> String,
) -> Result<Option<(Likeness, usize)>> {
    if survey.header == Header::Named {
        return Ok(None);
    }
    survey.spend()?;
    if let Some(row) = unsplit(survey) {
        return Ok(Some((likeness::of_row(&quote(row.line)), row.line)));
    }
    for test in [matrix, adjacency_list, other_columns, sentence] {
        survey.spend()?;
        if let Some(found) = test(survey) {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// Where there is no edge at all, a name that is not one plain word is a row with another separator.
fn unsplit<'a>(survey: &'a Survey) -> Option<&'a Row<'a>> {
    let is_bits =
        |name: &str| name.len() == survey.rows.len() && name.bytes().all(|b| matches!(b, b'0' | b'1'));
    let is_word = |name: &str| name.chars().all(|c| c.is_alphanumeric() || "_.'".contains(c));
    let all_bits = survey.rows.len() > 2 && survey.rows.iter().all(|row| is_bits(row.ends[0]));
    let mut rows = survey.rows.iter();
    survey.edges().next().is_none().then(|| rows.find(|row| all_bits || !row.names().all(is_word)))?
}

fn matrix(survey: &Survey) -> Option<(Likeness, usize)> {
    let width = survey.rows.last()?.width();
    let last =
        |count| survey.rows.len().checked_sub(count).filter(|&above| above <= 3).map(|at| &survey.rows[at..]);
    // The last rows, less any labels in front, are a square of numbers: symmetric, or 0 along the diagonal.
    let is_square = |labels: usize| {
        let order = width - labels;
        let rows = last(order).filter(|rows| order > 2 && rows.iter().all(|row| row.width() == width))?;
        let entries = |row: &Row| row.fields().skip(labels).map(value).collect::<Option<Vec<_>>>();
        let cells = rows.iter().map(entries).collect::<Option<Vec<_>>>()?;
        let is_symmetric = || (0..order).all(|i| (0..i).all(|j| cells[i][j] == cells[j][i]));
        // Three weighted edges can be symmetric by chance.
        ((0..order).all(|i| cells[i][i] == 0.0) || (order > 3 && is_symmetric())).then_some(&rows[0])
    };
    if let Some(row) = is_square(0).or_else(|| is_square(1)) {
        return Some((Readable(Format::Matrix), row.line));
    }
    let is_bit = |field| matches!(value(field), Some(0.0 | 1.0));
    let mut wide = survey.rows.iter().filter(|row| row.width() > 2);
    let all_bits =
        wide.clone().nth(2).is_some() && survey.edges().skip(1).all(|row| row.fields().all(is_bit));
    let likeness =
        if wide.clone().count() % width == 0 { Readable(Format::Matrix) } else { Foreign("a matrix") };
    wide.next().filter(|_| all_bits).map(|row| (likeness, row.line))
}

/// Weights and labels are not row after row of other vertices, nor a long run after a file's only edge.
fn adjacency_list(survey: &Survey) -> Option<(Likeness, usize)> {
    let row = survey.edges().find(|row| row.width() > 4 || (row.width() > 2 && survey.rows.len() > 1))?;
    let all_differ = |row: &Row| {
        let mut seen = rustc_hash::FxHashSet::default();
        row.fields().all(|field| seen.insert(field))
    };
    let wide = || survey.edges().filter(|row| !row.rest.is_empty());
    // One further field on every row is as likely a weight.
    let is_unlike_weights = survey.width_count() > 1 || row.width() > 3;
    let lists_neighbours =
        survey.width_count() > 2 || (is_unlike_weights && wide().count() > 1 && wide().all(all_differ));
    let likeness = match survey.rows.len() {
        1 if !all_differ(row) => Foreign("many edges on one line"),
        _ if lists_neighbours && survey.heads_differ() && survey.rest_may_be_vertices() => {
            Readable(Format::AdjacencyList)
        }
        2 if row.width() > 4 && survey.width_count() == 1 && survey.rest_may_be_vertices() => {
            Foreign("one end of each edge, above a row of the other ends")
        }
        _ if survey.width_count() > 1 && survey.heads_differ() && mostly_names_vertices(survey) => {
            Readable(Format::AdjacencyList)
        }
        _ => return None,
    };
    Some((likeness, row.line))
}

/// Whether the third field is a word that is a vertex, in at least two rows and half of those that have one.
fn mostly_names_vertices(survey: &Survey) -> bool {
    let thirds = || survey.rows.iter().filter_map(|row| row.rest.first());
    let vertices = thirds().filter(|field| !is_number(field) && survey.has(field)).count();
    vertices > 1 && 2 * vertices >= thirds().count()
}

/// A row number, a tag or a verb stands where an end should, as in `1 Ash Birch`, `e 1 2` or `Ash borders Birch`.
fn other_columns(survey: &Survey) -> Option<(Likeness, usize)> {
    let first = survey.edges().next().filter(|_| survey.edges().all(|row| !row.rest.is_empty()))?;
    // In a star, too, one column never changes. But then no name comes twice in the other.
    let is_tag = |column: usize| {
        survey.edges().all(|row| row.ends[column] == first.ends[column])
            && survey.edges().filter(|row| !survey.occurs_once(row.ends[1 - column])).count() > 2
            && survey.edges().any(|row| survey.has(row.rest[0]))
    };
    let likeness = match survey.heads_differ() && !is_number(first.ends[0]) && !is_tag(1) {
        true => Readable(Format::AdjacencyList),
        false => Foreign("an edge whose ends are not its first two fields"),
    };
    (mostly_names_vertices(survey) || is_tag(0) || is_tag(1)).then_some((likeness, first.line))
}

/// A run of words that are no vertices, which ends in a full stop or has no name in common with another row.
fn sentence(survey: &Survey) -> Option<(Likeness, usize)> {
    let is_sentence = |row: &&Row| {
        let words = row.rest.iter().filter(|field| !is_number(field) && !survey.has(field)).count();
        let has_full_stop = row.rest.last().is_some_and(|word| word.ends_with(['.', ':']));
        let is_label = survey.rows.len() > 1 && row.names().all(|name| !survey.occurs_once(name));
        (words > 1 && has_full_stop && !is_label) || (words > 2 && survey.stands_apart(row))
    };
    let row = survey.rows.iter().filter(|_| survey.format == Format::EdgeList).find(is_sentence)?;
    Some((Foreign("a sentence or a title"), row.line))
}
