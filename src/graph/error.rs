//! What can be wrong or doubtful in a graph file, and how to mend it.

use crate::algebra::MathError;
use crate::budget::Stop;
use crate::notation::excerpt;

pub(super) type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    /// With its line, from 1.
    Malformed(usize, Flaw),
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
pub enum Flaw {
    #[error("this is not text in UTF-8 or UTF-16")]
    NotText,
    #[error("this `{0}` is never closed")]
    Unclosed(&'static str),
    #[error("expected {wanted}, but found {}", quoted(found))]
    Expected { wanted: &'static str, found: String, example: &'static str },
    #[error("this looks like {format}, not an edge list")]
    OtherFormat { format: &'static str, extension: Option<&'static str> },
    #[error("it is not clear which columns hold the vertices")]
    UnclearColumns,
    #[error("there is no vertex `{}`: they are numbered 1 to {order}", excerpt(found))]
    NoSuchVertex { found: String, order: usize },
    #[error("{declared} edges are declared here, but the file has {found}")]
    MissingEdges { declared: usize, found: usize },
    #[error("a graph of {order} vertices takes {wanted} characters after its size, but this has {found}")]
    WrongLength { order: usize, wanted: usize, found: usize },
}

fn quoted(found: &str) -> String {
    if found.is_empty() { "nothing more".into() } else { format!("`{}`", excerpt(found)) }
}

impl Flaw {
    pub(super) fn expected(wanted: &'static str, found: &str, example: &'static str) -> Self {
        Self::Expected { wanted, found: found.into(), example }
    }

    pub(super) fn on(self, line: usize) -> Error {
        Error::Malformed(line, self)
    }

    pub fn hint(&self) -> String {
        match self {
            Self::NotText => "save the file as UTF-8 text; in a spreadsheet, as CSV UTF-8".into(),
            Self::Unclosed(_) => "close it, or remove it".into(),
            Self::Expected { example, .. } => format!("it should read like  {example}"),
            Self::OtherFormat { extension: Some(extension), .. } => {
                format!("the extension gives the format, so end the file's name in  .{extension}")
            }
            Self::OtherFormat { .. } => "save it as an edge list, CSV, DIMACS, graph6, sparse6 or DOT".into(),
            Self::UnclearColumns => "list one edge a row, under the headings  source  and  target".into(),
            Self::NoSuchVertex { .. } => "mend the edge, or the number of vertices on the `p` line".into(),
            Self::MissingEdges { .. } => {
                "the file may be cut short. If it is whole, mend the `p` line".into()
            }
            Self::WrongLength { .. } => "copy the line again, whole, with one graph on each line".into(),
        }
    }
}

/// Where the file could be read, but perhaps not as it was meant.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Doubt {
    #[error("`{}` is taken as a header, not as an edge", excerpt(.0))]
    GuessedHeader(String),
    #[error("`{}` and `{}` are different vertices", excerpt(.0), excerpt(.1))]
    LookAlikes(String, String),
    #[error("`{}` is split at spaces, as every row of an edge list is", excerpt(.0))]
    SplitAtSpaces(String),
    #[error("{declared} edges are declared, but the file has {found}")]
    EdgeCount { declared: usize, found: usize },
    #[error("`{}` is taken as a vertex", excerpt(.0))]
    Stray(String),
    #[error("the graph has no vertices")]
    Empty,
}

impl Doubt {
    pub fn hint(&self) -> &'static str {
        match self {
            Self::GuessedHeader(_) => "to settle it, give the file the header  source,target",
            Self::LookAlikes(..) => "if they are one vertex, write it one way",
            Self::SplitAtSpaces(_) => "to split at commas, semicolons or tabs, end the file's name in  .csv",
            Self::EdgeCount { .. } => "check that the file is whole, and mend the `p` line",
            Self::Stray(_) => "if it is a title, a total or a missing value, remove its row",
            Self::Empty => "check that this is the right file",
        }
    }
}
