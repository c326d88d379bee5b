//! What can be wrong with the arguments of a function of graphs.

use super::spelling::{did_you_mean, nearest};
use crate::graph_files::FormatError;
use crate::notation::{excerpt, listing};

#[derive(Debug, thiserror::Error)]
pub enum GraphError {
    #[error("this is not a graph: its factor `{}` is no edge", excerpt(.0))]
    NoEdgeFactor(String),
    #[error("no number of colours is enough, since `{}` has a loop", excerpt(.0))]
    Loop(String),
    #[error("graph6 cannot hold this graph's loops or parallel edges")]
    NotSimple,
    #[error("a graph belongs here, not a walk")]
    BareWalk(String),
    #[error("a vertex belongs here, not a walk")]
    WalkForEnds,
    #[error("the graph has no vertex `{}`", excerpt(wanted))]
    NoSuchVertex { wanted: String, known: Vec<String> },
    /// It lists the neighbours of the first end.
    #[error("the graph has no edge between `{}` and `{}`", excerpt(&ends[0]), excerpt(&ends[1]))]
    NoSuchEdge { ends: [String; 2], neighbours: Vec<String> },
    #[error("this is not graph6: {}", if let FormatError::NoGraph = .0 { "it is empty".into() } else { .0.to_string() })]
    NotGraph6(FormatError),
    #[error("this holds {0} graphs")]
    SeveralGraphs(usize),
    #[error("a place belongs here: a vertex and two numbers in square brackets")]
    NoPlace,
    #[error("a coordinate is a whole number of up to nine digits")]
    NoCoordinate,
    #[error("the vertex `{}` has no place", excerpt(.0))]
    Unplaced(String),
    #[error("the vertex `{}` has a place already", excerpt(.0))]
    PlacedTwice(String),
    #[error("`{}` and `{}` are in the same place", excerpt(&.0[0]), excerpt(&.0[1]))]
    SharedPlace([String; 2]),
}

impl GraphError {
    pub fn hint(&self) -> String {
        match self {
            Self::NoEdgeFactor(_) => {
                "a graph is a product of factors  1 - δ a b  such as  Graph(a-b-c)  or  Cycle(5)".into()
            }
            Self::Loop(_) => "to leave out the loops, write  ChromaticNumber(Simple(G))".into(),
            Self::NotSimple => "a .dot file keeps them all. To drop them, export  Simple(G)".into(),
            Self::BareWalk(walk) => format!("write  Graph({})", excerpt(walk)),
            Self::WalkForEnds => "give an edge as its two ends, as in  Delete(G, a, b)".into(),
            Self::NoSuchVertex { wanted, known } => match nearest(wanted, known.iter().map(String::as_str)) {
                Some(near) if !wanted.starts_with('σ') => did_you_mean(near),
                _ if known.is_empty() => "it has none at all".into(),
                _ => format!("it has {}", listing(known)),
            },
            Self::NoSuchEdge { ends: [first, _], neighbours } if neighbours.is_empty() => {
                format!("{} is on no edge", excerpt(first))
            }
            Self::NoSuchEdge { ends: [first, _], neighbours } => {
                format!("{} is joined to {}", excerpt(first), listing(neighbours))
            }
            Self::NotGraph6(_) => "copy one whole line of a .g6 file, as in  Graph6(\"IheA@GUAo\")".into(),
            Self::NoCoordinate => {
                "only proportions matter, so multiply or divide them all by one number".into()
            }
            Self::NoPlace | Self::Unplaced(_) | Self::PlacedTwice(_) | Self::SharedPlace(_) => {
                "give each vertex one place of its own, as in  Drawn(Graph(a-b), [a, 0, 0], [b, 1, 0])".into()
            }
            Self::SeveralGraphs(_) => "give one line, or put them in a file for  Graph(\"all.g6\", 1)".into(),
        }
    }
}
