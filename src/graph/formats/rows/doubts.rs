//! Rows that are edges or lone vertices as written, but may be meant as something else.

use rustc_hash::FxHashSet;

use super::survey::{Header, Row, Survey};
use crate::graph::builder::number;
use crate::graph::error::{Concern, Result};
use crate::graph::format::Format;
use crate::graph::formats::text::{is_number, is_sign, value};

/// So few words among numbers, or numbers among words, are more likely titles, totals or cells like `n/a`.
const FEW: usize = 3;

/// What the rows around a table's data are called.
const CAPTIONS: [&str; 20] = [
    "total",
    "totals",
    "subtotal",
    "grand total",
    "sum",
    "average",
    "count",
    "end",
    "eof",
    "edges",
    "edge list",
    "links",
    "arcs",
    "nodes",
    "vertices",
    "graph",
    "source",
    "target",
    "from",
    "to",
];

/// What tools write for an empty cell.
const BLANKS: [&str; 9] = ["NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None"];

type Found = Option<(Concern, usize)>;

/// At most one doubt for each line.
pub fn all(survey: &Survey) -> Result<Vec<(Concern, usize)>> {
    let mut found: Vec<(Concern, usize)> = Vec::new();
    for test in [counts, no_edges, labels, ignored_fields, header, compound, stray] {
        survey.spend()?;
        found.extend(test(survey).filter(|(_, line)| found.iter().all(|(_, taken)| taken != line)));
    }
    Ok(found)
}

/// Whether a first row may give the size of a graph that has this many edges on its other rows, and needs room
/// for `order` vertices.
pub fn may_be_counts(fields: &[&str], order: u64, edges: u64) -> bool {
    let Ok(numbers) = fields.iter().map(|field| field.parse()).collect::<std::result::Result<Vec<u64>, _>>()
    else {
        return false;
    };
    let counts_edges = |m: u64| edges > 0 && (m == edges || m.saturating_mul(2) == edges);
    match numbers[..] {
        [n] => n >= order || (n > 1 && n == edges),
        [a, b, c] if a == b && a >= order && counts_edges(c) => true,
        // A count of edges that is wrong still shows, where it is larger than any vertex.
        [n, m] | [n, m, _] => {
            (n >= order && counts_edges(m))
                || (m >= order && n == edges)
                || (n >= order && m > n && edges >= n)
        }
        _ => false,
    }
}

fn counts(survey: &Survey) -> Found {
    let first_edge = survey.rows.iter().position(Row::is_edge).filter(|_| survey.header != Header::Named)?;
    let may_count = |&at: &usize| {
        let (row, below) = (&survey.rows[at], &survey.rows[at + 1..]);
        let edges = below.iter().filter(|row| row.is_edge());
        let largest = edges.clone().flat_map(Row::names).filter_map(|name| name.parse().ok()).max();
        let own = row.names().filter(|name| survey.occurs_once(name)).count();
        let order = largest.unwrap_or(survey.uses.len().saturating_sub(own + at) as u64);

        !below.is_empty() && may_be_counts(&row.fields().collect::<Vec<_>>(), order, edges.count() as u64)
    };
    [0, first_edge].into_iter().find(may_count).map(|at| (Concern::MaybeCounts, survey.rows[at].line))
}

fn no_edges(survey: &Survey) -> Found {
    let first = survey.rows.first().filter(|_| survey.edges().next().is_none())?;
    Some((Concern::NoEdges, first.line))
}

/// The first rows give each vertex of the later ones a neighbour of its own, as a table of vertices would.
fn labels(survey: &Survey) -> Found {
    let is_labelled = |row: &&Row| !row.is_edge() || survey.occurs_once(row.ends[1]);
    let (table, below) = survey.rows.split_at(survey.rows.iter().take_while(is_labelled).count());
    let heads: FxHashSet<_> = table.iter().map(|row| row.ends[0]).collect();
    let is_covered = !below.is_empty() && below.iter().flat_map(Row::names).all(|name| heads.contains(name));
    let is_table = survey.header != Header::Named && heads.len() == table.len() && is_covered;
    table.iter().find(|row| is_table && row.is_edge()).map(|row| (Concern::MaybeLabels, row.line))
}

fn ignored_fields(survey: &Survey) -> Found {
    let wide = || survey.rows.iter().filter(|row| !row.rest.is_empty());
    let first = wide().next()?;
    let is_ragged = survey.width_count() > 1;
    let names_a_vertex = |row: &&Row| row.rest.iter().any(|field| survey.has(field));
    let row = if let Some(worded) = wide().find(|row| !row.rest.iter().all(|field| is_number(field))) {
        // Where spaces part the fields, a further word may also be the rest of a name.
        let is_label = survey.format != Format::EdgeList && !is_ragged && !survey.heads_differ();
        let is_headed = survey.header == Header::Guessed && survey.format != Format::EdgeList;
        wide().find(names_a_vertex).or((!is_label && !is_headed).then_some(worded))?
    } else if is_ragged {
        let is_numbered = |row: &&Row| row.fields().all(|field| number(field).is_some());
        wide().find(|row| names_a_vertex(row) || is_numbered(row))?
    } else {
        let repeats = |row: &Row| row.rest.iter().any(|field| row.ends.contains(field));
        let may_list = survey.heads_differ() && !wide().any(repeats);
        let may_be_other = may_list || first.width() > 4 || has_row_numbers(survey);
        let may_be_pairs = first.width() == 4 && first.rest.iter().all(|field| survey.has(field));
        ((may_be_other || may_be_pairs) && survey.rest_may_be_vertices()).then_some(first)?
    };
    Some((Concern::IgnoredFields, row.line))
}

/// Whether the first column counts the rows and the next two could be edges, other than along a path.
fn has_row_numbers(survey: &Survey) -> bool {
    let pairs = || survey.rows.windows(2);
    let follows = |a, b| number(a).is_some_and(|a| a.checked_add(1) == number(b));
    pairs().all(|pair| follows(pair[0].ends[0], pair[1].ends[0]))
        && pairs().any(|pair| pair[0].ends[1] != pair[1].ends[0])
        && survey.rows.iter().all(|row| row.rest.first() != Some(&row.ends[1]))
}

/// Words that occur only at the top: a title, or the headings of the columns.
fn header(survey: &Survey) -> Found {
    let is_apart = |row: &&Row| survey.stands_apart(row) && !row.names().any(is_number);
    let first = survey.rows.first().filter(|_| survey.header == Header::Absent && survey.rows.len() > 1)?;
    let first_edge = survey.edges().next().filter(|_| survey.edges().nth(1).is_some());
    let row = Some(first).filter(|row| !row.is_edge()).into_iter().chain(first_edge).find(is_apart)?;
    let concern =
        if row.is_edge() { Concern::MaybeHeader } else { Concern::Stray(row.names().next()?.into()) };
    Some((concern, row.line))
}

/// A name that may be a list of vertices, or a whole edge such as `a-b`.
fn compound(survey: &Survey) -> Found {
    let is_list = |name: &str| {
        let inner = name.trim_matches(['[', ']', '{', '}', '(', ')']);
        let has = |part: &str| survey.has(part.trim_matches([' ', '\'', '"']));
        (inner.contains([',', ';', '|']) && inner.split([',', ';', '|']).any(has))
            || (inner.contains(' ') && inner.split_whitespace().all(has))
            || (name.starts_with(['[', '{']) && has(inner))
    };
    let listed = survey.rows.iter().find_map(|row| Some((row.names().find(|name| is_list(name))?, row.line)));
    let is_joined = |row: &Row| {
        let mut inside = row.ends[0].chars().skip(1);
        inside.any(|c| "-–—,;:|>~".contains(c)) && survey.occurs_once(row.ends[0])
            || row.ends.iter().all(|end| end.contains('='))
    };
    let first =
        survey.edges().next().filter(|_| survey.header != Header::Named && survey.edges().all(is_joined));
    let (name, line) = listed.or(first.map(|row| (row.ends[0], row.line)))?;
    Some((Concern::Compound(name.into()), line))
}

/// A name that is out of place among the others.
fn stray(survey: &Survey) -> Found {
    let numbers = survey.uses.keys().filter(|name| is_number(name) || number(name).is_some()).count();
    let words = survey.uses.len() - numbers;
    let is_outnumbered = |name: &str| {
        let (own, others) =
            if is_number(name) || number(name).is_some() { (numbers, words) } else { (words, numbers) };
        own <= FEW && others > 2 * own
    };
    let recurring = survey.uses.iter().filter(|&(_, &uses)| uses > 1);
    let usual: FxHashSet<_> = recurring.flat_map(|(name, _)| traits(name)).collect();
    let is_unusual = |name: &str| !usual.is_empty() && traits(name).any(|mark| !usual.contains(&mark));
    let is_caption = |name: &str| {
        let word = name.trim_matches(|c: char| c.is_ascii_punctuation());
        CAPTIONS.iter().any(|caption| word.eq_ignore_ascii_case(caption))
    };
    let is_measure = |name: &str| value(name).is_some_and(|x| x.fract() != 0.0) && survey.occurs_once(name);
    survey.rows.iter().find_map(|row| {
        let is_apart = survey.stands_apart(row);
        let is_stray = |name: &&str| {
            let is_blank = BLANKS.contains(name) || is_sign(name);
            let lacks_its_source = row.ends[0].is_empty() && !is_apart;
            is_outnumbered(name)
                || is_blank
                || is_measure(name)
                || lacks_its_source
                || (is_apart && (is_caption(name) || is_unusual(name)))
                || (is_number(row.ends[1]) && survey.occurs_once(name) && is_caption(name))
        };
        Some((Concern::Stray(row.names().find(is_stray)?.into()), row.line))
    })
}

/// What sets a kind of name apart: its punctuation, `0` for digits, `a` for letters, and a space for many words.
fn traits(name: &str) -> impl Iterator<Item = char> {
    let marks = name.chars().filter_map(|c| match c {
        '.' | '\'' => None,
        '0'..='9' => Some('0'),
        _ if c.is_ascii_punctuation() => Some(c),
        _ => c.is_alphabetic().then_some('a'),
    });
    marks.chain(name.split_whitespace().nth(2).map(|_| ' '))
}
