//! What a step says after the name of its rule.

use num_bigint::BigInt;

use super::grounds::Grounds;
use crate::algebra::{Domain, Expr, Var};

/// A longer list of edges or vertices would hide the line that it belongs to.
const MOST_LISTED: usize = 6;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Detail {
    None,
    Words(&'static str),
    Function(&'static str),
    Shared(Var),
    SummedOut(Vec<Var>),
    /// In each pair, the first variable takes the place of the second.
    Renamed(Vec<[Var; 2]>),
    Edges(Vec<[Var; 2]>),
    /// For each graph, the vertices in the order in which they go, each with its number of neighbours then.
    Choices(Vec<Vec<(Var, usize)>>, Domain),
    Factor {
        number: usize,
        of: usize,
    },
    SubsetSize(usize),
    Grounds(Grounds),
    Root(BigInt),
}

impl Detail {
    /// What one step says for two places.
    pub(super) fn and(self, other: &Self) -> Self {
        match (self, other) {
            (ours, theirs) if ours == *theirs => ours,
            (Self::Edges(ours), Self::Edges(theirs)) => Self::Edges([&ours[..], theirs].concat()),
            (Self::Choices(ours, over), Self::Choices(theirs, _)) => {
                Self::Choices([&ours[..], theirs].concat(), over)
            }
            (Self::Grounds(ours), Self::Grounds(theirs)) => Self::Grounds(ours.and(theirs)),
            _ => Self::None,
        }
    }

    pub fn text(&self, variable: &dyn Fn(&Var) -> String, part: &dyn Fn(&Expr) -> String) -> Option<String> {
        // A walk writes σ7 as 7.
        let vertex = |var: &Var| match (var, variable(var)) {
            (Var::Sigma(n), name) if name == format!("σ{n}") => n.to_string(),
            (_, name) => name,
        };
        match self {
            Self::None => None,
            Self::Words(words) | Self::Function(words) => Some((*words).to_owned()),
            Self::Shared(var) => Some(format!("both have {}", variable(var))),
            Self::SummedOut(vars) => {
                (vars.len() <= MOST_LISTED).then(|| Vec::from_iter(vars.iter().map(variable)).join(", then "))
            }
            Self::Renamed(pairs) => {
                listed(pairs.iter().map(|[new, old]| format!("{} becomes {}", vertex(old), vertex(new))))
            }
            Self::Edges(edges) => listed(edges.iter().map(|[a, b]| format!("{}-{}", vertex(a), vertex(b)))),
            Self::Choices(graphs, domain) => choices(graphs, domain, &vertex),
            Self::Factor { number, of } => Some(format!("factor {number} of {of}")),
            Self::SubsetSize(size) => Some(format!("size {size}")),
            Self::Grounds(grounds) => Some(grounds.text(part)),
            Self::Root(root) => Some(format!("it is 0 at k = {root}")),
        }
    }
}

/// `a, b and c`, unless they are too many.
fn listed(items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<String> = items.take(MOST_LISTED + 1).collect();
    match &items[..] {
        [only] => Some(only.clone()),
        [others @ .., last] if items.len() <= MOST_LISTED => {
            Some(format!("{} and {last}", others.join(", ")))
        }
        _ => None,
    }
}

/// `k - 1 choices each for c and e, then k - 2 for r`, with a semicolon between graphs.
fn choices(graphs: &[Vec<(Var, usize)>], domain: &Domain, vertex: &dyn Fn(&Var) -> String) -> Option<String> {
    let (mut text, mut runs) = (String::new(), 0);
    for graph in graphs {
        for (i, run) in graph.chunk_by(|a, b| a.1 == b.1).enumerate() {
            let number = match (domain.size(), run[0].1) {
                (Some(k), taken) => (k - taken).max(0.into()).to_string(),
                (None, 0) => "k".into(),
                (None, taken) => format!("k - {taken}"),
            };
            let (joint, noun) = match (runs, i) {
                (0, _) => ("", if number == "1" { " choice" } else { " choices" }),
                (_, 0) => ("; ", ""),
                _ => (", then ", ""),
            };
            let (each, kind) = if run.len() > 1 { (" each", "vertices") } else { ("", "vertex") };
            let whom = match listed(run.iter().map(|(var, _)| vertex(var))) {
                Some(names) if names.starts_with(|c: char| c.is_ascii_digit()) => format!("{kind} {names}"),
                Some(names) => names,
                None => format!("{} of the vertices", run.len()),
            };
            let order = if run.len() > 2 && run[0].1 > 0 { " in turn" } else { "" };
            text += &format!("{joint}{number}{noun}{each} for {whom}{order}");
            runs += 1;
        }
    }
    (runs <= MOST_LISTED).then_some(text)
}
