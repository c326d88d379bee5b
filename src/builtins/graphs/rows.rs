use super::{files, functions, walks};
use crate::graph::Family;
use crate::lang::{Chapter, Function, FunctionKind, MANY, Symbolic};

pub const CHAPTER: Chapter = Chapter { title: "Graphs", commands: &[], functions: FUNCTIONS };

const FUNCTIONS: &[Function] = &[
    Function {
        name: "Complete",
        usage: "Complete(n)",
        about: "The graph with every edge among σ1 to σn, as a product of 1 - δ.",
        example: "Complete(3)",
        arity: 1..=1,
        wording: None,
        kind: FunctionKind::Computes(|eval, n, span| {
            functions::sized(eval, &n[0], 0, Family::Complete, span)
        }),
    },
    Function {
        name: "Cycle",
        usage: "Cycle(n)",
        about: "The ring of σ1 to σn.",
        example: "SumOver(Cycle(5))",
        arity: 1..=1,
        wording: None,
        kind: FunctionKind::Computes(|eval, n, span| functions::sized(eval, &n[0], 3, Family::Cycle, span)),
    },
    Function {
        name: "Path",
        usage: "Path(n)",
        about: "The path through σ1 to σn.",
        example: "Path(4)",
        arity: 1..=1,
        wording: None,
        kind: FunctionKind::Computes(|eval, n, span| functions::sized(eval, &n[0], 0, Family::Path, span)),
    },
    Function {
        name: "Wheel",
        usage: "Wheel(n)",
        about: "The hub σ1, joined to a ring of σ2 to σn.",
        example: "Factor(SumOver(Wheel(5)))",
        arity: 1..=1,
        wording: None,
        kind: FunctionKind::Computes(|eval, n, span| functions::sized(eval, &n[0], 4, Family::Wheel, span)),
    },
    Function {
        name: "Grid",
        usage: "Grid(m, n)",
        about: "The grid of m rows and n columns, numbered row by row.",
        example: "SumOver(Grid(3, 3), 3)",
        arity: 2..=2,
        wording: None,
        kind: FunctionKind::Computes(|eval, sizes, span| {
            functions::two_sized(eval, sizes, Family::Grid, span)
        }),
    },
    Function {
        name: "Queens",
        usage: "Queens(m, n)",
        about: "The squares of an m by n board, joined where a queen can move.",
        example: "SumOver(Queens(3, 3), 5)",
        arity: 2..=2,
        wording: None,
        kind: FunctionKind::Computes(|eval, sizes, span| {
            functions::two_sized(eval, sizes, Family::Queens, span)
        }),
    },
    Function {
        name: "Hypercube",
        usage: "Hypercube(n)",
        about: "The cube in n dimensions, with 2^n vertices.",
        example: "SumOver(Hypercube(3))",
        arity: 1..=1,
        wording: None,
        kind: FunctionKind::Computes(|eval, n, span| {
            functions::sized(eval, &n[0], 0, Family::Hypercube, span)
        }),
    },
    Function {
        name: "Bipartite",
        usage: "Bipartite(m, n)",
        about: "Each of the first m vertices joined to each of the next n.",
        example: "Bipartite(1, 3)",
        arity: 2..=2,
        wording: None,
        kind: FunctionKind::Computes(|eval, sizes, span| {
            functions::two_sized(eval, sizes, Family::Bipartite, span)
        }),
    },
    Function {
        name: "Petersen",
        usage: "Petersen()",
        about: "The Petersen graph: the ring σ1 to σ5 around the star σ6 to σ10.",
        example: "SumOver(Petersen(), 3)",
        arity: 0..=0,
        wording: None,
        kind: FunctionKind::Computes(|eval, _, span| functions::named(eval, Family::Petersen, span)),
    },
    Function {
        name: "Graph",
        usage: "Graph(a-b-c, …)  Graph(i in 1..n: x[i]-x[i+1])  Graph(\"file\", i, \"format\")",
        about: "The graph of some walks, where a number n is σn. Or the graph in a file, or the i-th of several. \
                The format is the one named, or else the file's extension: csv, tsv, col, gr, g6, s6, dot, gv, \
                adjlist, lst, mat, mtx, gml, graphml, or else edgelist.",
        example: "Graph(a-b-c-a, c-e, f)\nSumOver(Graph(\"sessions/australia.csv\"), 3)",
        arity: 1..=MANY,
        wording: None,
        kind: FunctionKind::Computes(walks::graph),
    },
    Function {
        name: "Graphs",
        usage: "Graphs(\"file\", \"format\")",
        about: "Each graph of a file in turn, as the range of a name: G in Graphs(\"file\").",
        example: "Table(G in Graphs(\"sessions/four.g6\"): Factor(Chromatic(G)))",
        arity: 1..=2,
        wording: None,
        kind: FunctionKind::Range(files::all_in_file),
    },
    Function {
        name: "Vertices",
        usage: "Vertices(G)",
        about: "The vertices of a graph, lone ones too, as a list of variables.",
        example: "Vertices(Graph(a-b, c))\nSum(v in Vertices(Petersen()): 1)",
        arity: 1..=1,
        wording: None,
        kind: FunctionKind::Symbolic(Symbolic::Vertices),
    },
    Function {
        name: "Edges",
        usage: "Edges(G)",
        about: "The edges of a graph, as the range of two names: (a, b) in Edges(G).",
        example: "Product((a, b) in Edges(Path(3)): a < b)",
        arity: 1..=1,
        wording: None,
        kind: FunctionKind::Symbolic(Symbolic::Edges),
    },
    Function {
        name: "Chromatic",
        usage: "Chromatic(G)",
        about: "The chromatic polynomial, SumOver(G, k). It takes walks too.",
        example: "Chromatic(a-b-c-a)\nChromatic(Cycle(5))",
        arity: 1..=MANY,
        wording: Some(|question| question.says("Find the chromatic polynomial of {}.")),
        kind: FunctionKind::Computes(walks::chromatic),
    },
];
