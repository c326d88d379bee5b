//! What can be wrong, or probably wrong, with a graph that is typed as walks.

use std::sync::Arc;

use crate::notation::{excerpt, quote_if_needed};

#[derive(Debug, thiserror::Error)]
pub enum WalkError {
    #[error("in a walk, one `-` stands between a vertex and the next")]
    NotOneDash { mend: String },
    #[error("these vertices stand side by side")]
    SideBySide,
    #[error("this is no vertex")]
    NoVertex,
    #[error("`{}` is an expression, but a walk belongs here", excerpt(.0))]
    Expression(Arc<str>),
    #[error("this is not one edge")]
    NotOneEdge,
    #[error("the graph has no such edge")]
    NoSuchEdge,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum WalkSlip {
    #[error("this is a loop, so the graph has no colourings")]
    Loop,
    #[error("each of these is one vertex, so the graph has no edges")]
    NoDashes { mend: String },
    #[error("`{}` is not defined, so this is a graph of one vertex", excerpt(.0))]
    OneVertex(Arc<str>),
    #[error("this is a vertex with no edges, and not the number of colours")]
    NotColours,
}

impl WalkError {
    pub fn hint(&self) -> String {
        match self {
            Self::NotOneDash { mend } => format!("write  {}", excerpt(mend)),
            Self::SideBySide => {
                "put - between the ends of an edge, and a comma between walks, as in  a-b-c, b-e".into()
            }
            Self::NoVertex => "a vertex is a name or a number, as in  Graph(a-b-c-a, c-1).  To count with 3 colours, write  Count(G, 3)".into(),
            Self::Expression(name) => {
                let name = quote_if_needed(name);
                format!(
                    "write  Chromatic({0})  or, for a number of colours,  SumOver({0}, 3)",
                    excerpt(&name)
                )
            }
            Self::NotOneEdge => "give its two ends, as in  edge = a-b".into(),
            Self::NoSuchEdge => "name two vertices that are joined, or leave the option out".into(),
        }
    }
}

impl WalkSlip {
    pub fn hint(&self) -> String {
        match self {
            Self::Loop => "no vertex differs from itself. Check whether it is typed twice".into(),
            Self::NoDashes { mend } => format!("for edges, write  {}", excerpt(mend)),
            Self::OneVertex(name) if let Some(call) = usual_graph(name) => {
                format!("for the graph of that name, write  {call}")
            }
            Self::OneVertex(_) => "define it first. The name of a file goes in quotes".into(),
            Self::NotColours => "for a number of colours, write  SumOver(Graph(a-b-c), 3)".into(),
        }
    }
}

/// The call for a name that books give a graph, such as `K4` or `C_5`.
fn usual_graph(name: &str) -> Option<String> {
    if name.eq_ignore_ascii_case("petersen") {
        return Some("Petersen()".into());
    }
    let families = [('K', "Complete"), ('C', "Cycle"), ('P', "Path"), ('W', "Wheel"), ('Q', "Hypercube")];
    families.into_iter().find_map(|(letter, family)| {
        let n: u16 = name.strip_prefix(letter)?.trim_start_matches('_').parse().ok()?;
        Some(format!("{family}({n})"))
    })
}
