//! What can be wrong or doubtful in a graph file, and how to mend it.

use super::format::{Format, Likeness};
use crate::algebra::MathError;
use crate::budget::Stop;
use crate::notation::excerpt;

pub(super) type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    /// With its line, from 1.
    Malformed(usize, FormatError),
    /// The file holds this many graphs, and none of them was chosen.
    Choice(usize),
    Math(MathError),
}

impl From<MathError> for Error {
    fn from(error: MathError) -> Self {
        Self::Math(error)
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Self::Math(stop.into())
    }
}

#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error("this is not text in UTF-8, or in UTF-16 with a byte order mark")]
    NotText,
    #[error("the file holds no graph")]
    NoGraph,
    #[error("this `{}` is never closed", excerpt(.0))]
    Unclosed(String),
    #[error("expected {wanted}, but found {}", quoted(found))]
    Expected { wanted: &'static str, found: String, example: &'static str },
    #[error("`{}` looks like {}, not {}", excerpt(row), likeness.description(), wanted.description())]
    OtherFormat { row: String, likeness: Likeness, wanted: Format },
    #[error("it is not clear which columns hold the vertices")]
    UnclearColumns,
    #[error("there is no vertex `{}`: they are numbered 1 to {order}", excerpt(found))]
    NoSuchVertex { found: String, order: usize },
    #[error("no vertex is declared as `{}`", excerpt(.0))]
    Undeclared(String),
    #[error("the vertex `{}` is declared twice", excerpt(.0))]
    DeclaredTwice(String),
    #[error("{declared} {things} are declared here, but the file has {found}")]
    WrongCount { things: &'static str, declared: usize, found: usize },
    #[error("an adjacency matrix is square, but this has {rows} rows and {columns} columns")]
    NotSquare { rows: usize, columns: usize },
    #[error("this row has {found} entries, but the matrix has {wanted} columns")]
    RaggedRow { wanted: usize, found: usize },
    #[error("a graph of {order} vertices takes {wanted} characters after its size, but this has {found}")]
    WrongLength { order: usize, wanted: usize, found: usize },
    #[error("this is not well-formed XML ({})", .0.lines().next().unwrap_or_default())]
    Xml(String),
}

fn quoted(found: &str) -> String {
    if found.is_empty() { "nothing more".into() } else { format!("`{}`", excerpt(found)) }
}

fn naming(file: &str, format: Format) -> String {
    format!("Graph(\"{file}\", \"{}\")", format.name())
}

impl FormatError {
    pub(super) fn expected(wanted: &'static str, found: &str, example: &'static str) -> Self {
        Self::Expected { wanted, found: found.into(), example }
    }

    pub(super) fn unclosed(opening: &str) -> Self {
        Self::Unclosed(opening.into())
    }

    pub(super) fn on(self, line: usize) -> Error {
        Error::Malformed(line, self)
    }

    pub fn hint(&self, file: &str) -> String {
        match self {
            Self::NotText => "save the file as UTF-8 text; in a spreadsheet, as CSV UTF-8".into(),
            Self::NoGraph => "check that this is the right file, and the right format".into(),
            Self::Unclosed(_) => "close it, or remove it".into(),
            Self::Expected { example, .. } => format!("it should read like  {example}"),
            Self::OtherFormat { likeness: Likeness::Readable(format), .. } => {
                format!("name its format, as in  {}", naming(file, *format))
            }
            Self::OtherFormat { wanted, .. } => format!(
                "write {}, or save the graph in another format and name it, as in  {}",
                match wanted {
                    Format::Csv | Format::Tsv => "one edge a row, under the header  source,target",
                    Format::AdjacencyList => "a vertex and its neighbours on each line, like  a: b c",
                    _ => "one edge a line, like  a \"New York\"",
                },
                naming(file, Format::Gml)
            ),
            Self::UnclearColumns => "list one edge a row, under the headings  source  and  target".into(),
            Self::NoSuchVertex { .. } => "mend the edge, or the number of vertices that is declared".into(),
            Self::Undeclared(_) => "mend the name, or declare the vertex".into(),
            Self::DeclaredTwice(_) => "keep one of the two, or tell them apart".into(),
            Self::WrongCount { .. } => "the file may be cut short. If it is whole, mend this line".into(),
            Self::NotSquare { .. } | Self::RaggedRow { .. } => {
                "give each vertex one row and one column, with 0 where there is no edge".into()
            }
            Self::WrongLength { .. } => "copy the line again, whole, with one graph on each line".into(),
            Self::Xml(_) => "mend it, or export the graph again".into(),
        }
    }
}

/// A line that could be read, but perhaps not as it was meant.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{line}: {}", concern.describe(&excerpt(row)))]
pub struct Ambiguity {
    pub(super) line: usize,
    pub(super) row: String,
    pub(super) concern: Concern,
}

#[derive(Debug, PartialEq)]
pub(super) enum Concern {
    GuessedHeader,
    MaybeHeader,
    AboveHeader,
    MaybeCounts,
    MaybeDegrees,
    MaybeLabels,
    IgnoredFields,
    /// The name may be several vertices.
    Compound(String),
    Stray(String),
    LookAlikes(String, String),
    Fence,
    VertexInComment,
    Group(String),
    StoredZero,
    /// The edges that the file has, where the line declares another number.
    EdgeCount(usize),
    /// The format that the extension gives.
    EdgeListInstead(Format),
    Loop(String),
    NoEdges,
    Empty,
}

impl Concern {
    fn describe(&self, row: &str) -> String {
        let within = |name: &str| match excerpt(name) {
            name if name == row => format!("`{row}`"),
            name => format!("`{name}` in `{row}`"),
        };
        match self {
            Self::GuessedHeader => format!("`{row}` is taken as a header, not as an edge"),
            Self::MaybeHeader => format!("`{row}` is taken as part of the graph, but may be a header"),
            Self::AboveHeader => {
                format!("`{row}` names a vertex, but is skipped since it is above the header")
            }
            Self::MaybeCounts => format!("`{row}` is taken as part of the graph, but may give its size"),
            Self::MaybeDegrees => {
                format!("the second field of `{row}` is taken as a vertex, but may be a degree")
            }
            Self::MaybeLabels => format!("`{row}` is taken as an edge, but may be a vertex and its label"),
            Self::IgnoredFields => format!("`{row}` is taken as one edge, and its other fields are ignored"),
            Self::Compound(name) => format!("{} is taken as one vertex, but may be several", within(name)),
            Self::Stray(name) => format!("{} is taken as a vertex", within(name)),
            Self::LookAlikes(a, b) => format!("`{}` and `{}` are different vertices", excerpt(a), excerpt(b)),
            Self::Fence => format!("`{row}` is taken as a Markdown fence, and skipped"),
            Self::VertexInComment => format!("`{row}` is skipped as a comment, but names a vertex"),
            Self::Group(name) => format!("{} is a group, and is taken as a vertex too", within(name)),
            Self::StoredZero => format!("`{row}` has the value 0, so it is taken as no edge"),
            Self::EdgeCount(found) => {
                format!("`{row}` declares another number of edges than the file's {found}")
            }
            Self::EdgeListInstead(format) => {
                format!("this is not {}, so it is read as an edge list", format.description())
            }
            Self::Loop(name) => format!("`{row}` joins `{}` to itself, so the graph is 0", excerpt(name)),
            Self::NoEdges => format!("`{row}` is taken as a lone vertex, and the graph has no edges"),
            Self::Empty => "the graph has no vertices".into(),
        }
    }
}

impl Ambiguity {
    pub fn hint(&self, file: &str) -> String {
        const SETTLE: &str = "remove it if so. If not, put a header with  source  and  target  above it";
        match self.concern {
            Concern::GuessedHeader => "to settle it, give the file a header with  source  and  target".into(),
            Concern::MaybeHeader | Concern::MaybeCounts => SETTLE.into(),
            Concern::AboveHeader => "if it is part of the graph, move it below the header".into(),
            Concern::MaybeDegrees => {
                "remove the degrees if so. If not, put a colon after each row's vertex".into()
            }
            Concern::MaybeLabels => {
                "if the file lists its vertices first, keep only their first field".into()
            }
            Concern::IgnoredFields => format!(
                "for an adjacency list, write  {}. Otherwise quote names with spaces, and head the columns, \
                 as in  source target weight",
                naming(file, Format::AdjacencyList)
            ),
            Concern::Compound(_) => "give each edge a row, and each of its ends a field".into(),
            Concern::Stray(_) => "if it is a title, a total or a missing value, remove its row".into(),
            Concern::LookAlikes(..) => "if they are one vertex, write it one way".into(),
            Concern::Fence => "remove the fences from the file".into(),
            Concern::VertexInComment => "if this is LGL, save the graph as an edge list instead".into(),
            Concern::Group(_) => "if it only frames other vertices, ungroup them".into(),
            Concern::StoredZero => "if it is an edge, give it another value".into(),
            Concern::EdgeCount(_) => "check that the file is whole, and mend this line".into(),
            Concern::EdgeListInstead(_) => format!("to say so, write  {}", naming(file, Format::EdgeList)),
            Concern::Loop(_) => "no colouring fits a loop. If it is a slip, remove it".into(),
            Concern::NoEdges => "an edge is two names on one row, with a separator between them".into(),
            Concern::Empty => "check that this is the right file".into(),
        }
    }
}
