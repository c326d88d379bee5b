//! The formats of graph files, and the names that they go by.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    EdgeList,
    Csv,
    Tsv,
    Dimacs,
    Graph6,
    Dot,
    AdjacencyList,
    Matrix,
    MatrixMarket,
    Gml,
    GraphMl,
}

/// Each name is also an extension. The first of each format is the one that messages give.
const NAMES: [(Format, &[&str]); 11] = [
    (Format::EdgeList, &["edgelist", "edges", "txt"]),
    (Format::Csv, &["csv"]),
    (Format::Tsv, &["tsv"]),
    (Format::Dimacs, &["col", "clq", "dimacs", "gr", "pace"]),
    (Format::Graph6, &["g6", "s6", "d6", "graph6", "sparse6", "digraph6"]),
    (Format::Dot, &["dot", "gv"]),
    (Format::AdjacencyList, &["adjlist", "lst"]),
    (Format::Matrix, &["mat", "matrix"]),
    (Format::MatrixMarket, &["mtx"]),
    (Format::Gml, &["gml"]),
    (Format::GraphMl, &["graphml"]),
];

/// These are the extensions of files that ekd does not read, with what each holds.
const FOREIGN: [(&str, &[&str]); 5] = [
    ("GEXF", &["gexf"]),
    ("Pajek's format", &["net", "paj"]),
    ("JSON", &["json", "cyjs"]),
    ("a workbook", &["xlsx", "xls", "ods"]),
    ("a packed file", &["gz", "bz2", "xz", "zip", "zst"]),
];

/// Names what a file holds, if its extension is that of a format which ekd does not read.
pub(super) fn foreign(path: &str) -> Option<&'static str> {
    let extension = path.rsplit_once('.')?.1.to_ascii_lowercase();
    FOREIGN.iter().find(|(_, extensions)| extensions.contains(&extension.as_str())).map(|&(kind, _)| kind)
}

impl Format {
    /// Finds a format by a name in any letter case, with or without the dot of an extension.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().trim_start_matches('.').to_ascii_lowercase();
        NAMES.iter().find(|(_, names)| names.contains(&name.as_str())).map(|&(format, _)| format)
    }

    pub fn of_path(path: &str) -> Self {
        path.rsplit_once('.').and_then(|(_, extension)| Self::named(extension)).unwrap_or(Self::EdgeList)
    }

    /// Lists one name for each format.
    pub fn names() -> String {
        NAMES.map(|(_, names)| names[0]).join(", ")
    }

    pub(super) fn name(self) -> &'static str {
        NAMES.iter().find(|&&(format, _)| format == self).map_or("", |(_, names)| names[0])
    }

    pub(super) fn description(self) -> &'static str {
        match self {
            Self::EdgeList => "an edge list",
            Self::Csv => "a CSV of edges",
            Self::Tsv => "a TSV of edges",
            Self::Dimacs => "DIMACS",
            Self::Graph6 => "graph6",
            Self::Dot => "DOT",
            Self::AdjacencyList => "an adjacency list",
            Self::Matrix => "an adjacency matrix",
            Self::MatrixMarket => "Matrix Market",
            Self::Gml => "GML",
            Self::GraphMl => "GraphML",
        }
    }
}
