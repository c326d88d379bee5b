//! What can be wrong or doubtful in a graph file, and how to mend it.

use super::format::Format;
use crate::algebra::MathError;
use crate::budget::Stop;
use crate::notation::{NotText, excerpt};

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
    #[error("this looks like {0}, which ekd does not read")]
    Foreign(&'static str),
    #[error("the file holds no graph")]
    NoGraph,
    #[error("this `{}` is never closed", excerpt(.0))]
    Unclosed(String),
    #[error("expected {wanted}, but found {}", quoted(found))]
    Expected { wanted: &'static str, found: String, example: &'static str },
    /// The file can be read in two ways, and its format was not named.
    #[error("{}", doubt.describe(&excerpt(row)))]
    Doubtful { row: String, doubt: Doubt, format: Format },
    /// The file has a fault in its own format, and none in another.
    #[error("{flaw}")]
    OtherFormat { flaw: Box<FormatError>, format: Format },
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

fn insisting(file: &str, format: Format) -> String {
    format!("To read it as {} just as it is, write  {}", format.description(), naming(file, format))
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
            Self::NotText => NotText::HINT.into(),
            Self::Foreign(_) => "save it as GraphML, or as plain text or CSV with one edge a row".into(),
            Self::NoGraph => "check that this is the right file, and the right format".into(),
            Self::Unclosed(_) => "close it, or remove it".into(),
            Self::Expected { example, .. } => format!("it should read like  {example}"),
            Self::Doubtful { doubt, format, .. } => format!("{}. {}", doubt.mend(), insisting(file, *format)),
            Self::OtherFormat { flaw, format } => {
                let otherwise = match **flaw {
                    Self::Doubtful { format, .. } => insisting(file, format),
                    _ => format!("If not, {}", flaw.hint(file)),
                };
                format!(
                    "if the file is {}, write  {}. {otherwise}",
                    format.description(),
                    naming(file, *format)
                )
            }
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

/// What a line may be, other than what its format makes of it.
#[derive(Debug)]
pub enum Doubt {
    Header,
    AboveHeader,
    Counts,
    Stray,
    Comment,
    TwoNumberings,
    MoreVertices,
    Matrix,
    NoEdge,
    MissingEnd,
    FurtherVertices,
    RowNumber,
    Degrees,
    NoName(String),
    Blank(String),
    List(String),
    Spellings(String, String),
    Group(String),
    StoredZero,
    /// The file has this many edges, and the line declares another number.
    EdgeCount(usize),
}

impl Doubt {
    fn describe(&self, row: &str) -> String {
        let within = |name: &str| match excerpt(name) {
            name if name == row => format!("`{row}`"),
            name => format!("`{name}` in `{row}`"),
        };
        match self {
            Self::Header => format!("`{row}` may be a heading or part of the graph"),
            Self::AboveHeader => format!("`{row}` has a vertex, but is above the header"),
            Self::Counts => format!("`{row}` may be the graph's size or part of the graph"),
            Self::Stray => {
                format!("`{row}` is unlike the other rows, and may be a title, a total or a note")
            }
            Self::Comment => format!("`{row}` may be a comment or part of another format"),
            Self::TwoNumberings => format!("`{row}` says that each column has its own vertices 1, 2, …"),
            Self::MoreVertices => format!("`{row}` counts more vertices than the rows have"),
            Self::Matrix => format!("`{row}` may be a row of a matrix"),
            Self::NoEdge => format!("`{row}` is not an edge, and nor is any other row"),
            Self::MissingEnd => format!("`{row}` may be a lone vertex or an edge that lacks an end"),
            Self::FurtherVertices => format!("`{row}` has more than two fields that may be vertices"),
            Self::RowNumber => format!("`{row}` may start with a vertex or with the number of the row"),
            Self::Degrees => format!("the second field of `{row}` may be a neighbour or a degree"),
            Self::NoName(name) => format!("{} does not look like a vertex", within(name)),
            Self::Blank(name) => format!("{} may be a vertex or a missing value", within(name)),
            Self::List(name) => format!("{} may be one vertex or several", within(name)),
            Self::Spellings(a, b) => format!("{} may be the vertex `{}` or another", within(b), excerpt(a)),
            Self::Group(name) => format!("{} may be a vertex or only a frame around others", within(name)),
            Self::StoredZero => format!("`{row}` may be an edge of weight 0 or no edge"),
            Self::EdgeCount(found) => {
                format!("`{row}` declares another number of edges than the file's {found}")
            }
        }
    }

    fn mend(&self) -> &'static str {
        match self {
            Self::Header => "if it is a heading, remove it",
            Self::AboveHeader => "move it below the header, or remove it",
            Self::Counts => "if it is the size, remove it, and give each vertex that is on no edge a line",
            Self::Stray => "if it is no part of the graph, remove it",
            Self::Comment | Self::Matrix | Self::NoEdge => "give each edge a row, with a field for each end",
            Self::NoName(_) | Self::List(_) => {
                "write one name in each field, in double quotes if it has spaces or commas"
            }
            Self::TwoNumberings => "tell the two sides apart, as in  a1 b1",
            Self::MoreVertices => "give each vertex that is on no edge a line",
            Self::MissingEnd => "fill in the other end, or put a lone vertex first in its row",
            Self::FurtherVertices | Self::RowNumber => {
                "head every column, with  source  and  target  above the ends, and quote names that have spaces"
            }
            Self::Degrees => "if these are degrees, remove them",
            Self::Blank(_) => "if it is missing, leave its field empty",
            Self::Spellings(..) => "if they are one vertex, write it one way",
            Self::Group(_) => "if it is only a frame, ungroup its vertices",
            Self::StoredZero => "if it is an edge, give it another value",
            Self::EdgeCount(_) => "check that the file is whole, and mend this line",
        }
    }
}

/// A line that is read as its format says, with a result that may surprise.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{line}: `{}` {surprise}", excerpt(row))]
pub struct Ambiguity {
    pub(super) line: usize,
    pub(super) row: String,
    pub(super) surprise: Surprise,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum Surprise {
    #[error("is taken as a header, not as an edge")]
    UnnamedHeader,
    #[error("joins `{}` to itself, so the graph has no colouring", excerpt(.0))]
    Loop(String),
    #[error("has an entry above 1, which is read as the weight of one edge")]
    Weight,
}

impl Ambiguity {
    pub fn hint(&self, file: &str) -> String {
        match self.surprise {
            Surprise::UnnamedHeader => {
                format!("to settle it, give {file} a header with  source  and  target")
            }
            Surprise::Loop(_) => "if the loop is a slip, remove it".into(),
            Surprise::Weight => "for parallel edges, write an edge list with a row for each".into(),
        }
    }
}
