use super::{families, files, operations, places, walks};
use crate::builtins::derivations;
use crate::graph::{Family, Graph};
use crate::lang::{Chapter, Function, InProof, Kind, MANY, Signature, Takes, Tracing};
use crate::syntax::Layout;

pub const CHAPTER: Chapter = Chapter { title: "Graphs", commands: &[], functions: FUNCTIONS };

const FUNCTIONS: &[Function] = &[
    Function {
        name: "Complete",
        usage: "Complete(n)",
        about: "The graph with every edge among σ1 to σn, as a product of 1 - δ.",
        example: "Complete(3)",
        run: |eval, call| families::sized(eval, call, 0, Family::Complete),
        ..Function::USUAL
    },
    Function {
        name: "Cycle",
        usage: "Cycle(n)",
        about: "The ring of σ1 to σn.",
        example: "SumOver(Cycle(5))",
        run: |eval, call| families::sized(eval, call, 3, Family::Cycle),
        in_proof: InProof::Cycle,
        ..Function::USUAL
    },
    Function {
        name: "Path",
        usage: "Path(n)",
        about: "The path through σ1 to σn.",
        example: "Path(4)",
        run: |eval, call| families::sized(eval, call, 0, Family::Path),
        in_proof: InProof::Path,
        ..Function::USUAL
    },
    Function {
        name: "Wheel",
        usage: "Wheel(n)",
        about: "The hub σ1, joined to a ring of σ2 to σn.",
        example: "Factor(SumOver(Wheel(5)))",
        run: |eval, call| families::sized(eval, call, 4, Family::Wheel),
        in_proof: InProof::Wheel,
        ..Function::USUAL
    },
    Function {
        name: "Grid",
        usage: "Grid(m, n)",
        about: "The grid of m rows and n columns, numbered row by row.",
        example: "SumOver(Grid(3, 3), 3)",
        signature: Signature::values(2),
        run: |eval, call| families::two_sized(eval, call, Family::Grid),
        in_proof: InProof::Grid,
        ..Function::USUAL
    },
    Function {
        name: "Queens",
        usage: "Queens(m, n)",
        about: "The squares of an m by n board, joined where a queen can move.",
        example: "SumOver(Queens(3, 3), 5)",
        signature: Signature::values(2),
        run: |eval, call| families::two_sized(eval, call, Family::Queens),
        ..Function::USUAL
    },
    Function {
        name: "Hypercube",
        usage: "Hypercube(n)",
        about: "The cube in n dimensions, with 2^n vertices.",
        example: "SumOver(Hypercube(3))",
        run: |eval, call| families::sized(eval, call, 0, Family::Hypercube),
        ..Function::USUAL
    },
    Function {
        name: "Bipartite",
        usage: "Bipartite(m, n)",
        about: "Each of the first m vertices joined to each of the next n.",
        example: "Bipartite(1, 3)",
        signature: Signature::values(2),
        run: |eval, call| families::two_sized(eval, call, Family::Bipartite),
        in_proof: InProof::Bipartite,
        ..Function::USUAL
    },
    Function {
        name: "Petersen",
        usage: "Petersen()",
        about: "The Petersen graph: the ring σ1 to σ5 around the star σ6 to σ10.",
        example: "SumOver(Petersen(), 3)",
        signature: Signature::values(0),
        run: |eval, call| families::named(eval, call, Family::Petersen),
        ..Function::USUAL
    },
    Function {
        name: "Graph",
        usage: "Graph(a-b-c, …)  Graph(i in 1..n: x[i]-x[i+1])  Graph(\"file\", i, \"format\")",
        about: "The graph of some walks, where a number n is σn. Or the graph in a file, or the i-th of several. \
                The format is the one named, or else the file's extension: csv, tsv, col, gr, g6, s6, dot, gv, \
                adjlist, lst, mat, mtx, gml, graphml, or else edgelist.",
        example: "Graph(a-b-c-a, c-e, f)\nSumOver(Graph(\"sessions/australia.csv\"), 3)",
        signature: Signature::items(Takes::WalksOrFile),
        kind: Kind::Reads,
        run: walks::graph,
        layout: Layout::Graph,
        in_proof: InProof::Walks,
        ..Function::USUAL
    },
    Function {
        name: "Drawn",
        usage: "Drawn(G, [a, x, y], …)",
        about: "G with each vertex at its place in every drawing, x to the right and y upward. \
                A list of such places will do too.",
        example: "G = Drawn(Graph(a-b-c-a), [a, 0, 0], [b, 4, 0], [c, 2, 3])\n:export triangle.svg, G",
        signature: Signature::of(Takes::Values, 2..=MANY),
        run: places::drawn,
        layout: Layout::FirstArgument,
        ..Function::USUAL
    },
    Function {
        name: "Graphs",
        usage: "Graphs(\"file\", \"format\")",
        about: "Each graph of a file in turn, as the range of a name: G in Graphs(\"file\").",
        example: "Table(G in Graphs(\"sessions/four.g6\"): Factor(Chromatic(G)))",
        signature: Signature::of(Takes::Values, 1..=2),
        kind: Kind::Reads,
        run: files::list,
        stream: Some(files::stream),
        ..Function::USUAL
    },
    Function {
        name: "Vertices",
        usage: "Vertices(G)",
        about: "The vertices of a graph, lone ones too, as a list of variables.",
        example: "Vertices(Graph(a-b, c))\nSum(v in Vertices(Petersen()): 1)",
        kind: Kind::Symbolic,
        run: operations::vertices,
        layout: Layout::Variables,
        ..Function::USUAL
    },
    Function {
        name: "Edges",
        usage: "Edges(G)",
        about: "The edges of a graph, with parallel edges and loops, as a list of pairs: (a, b) in Edges(G).",
        example: "Product((a, b) in Edges(Path(3)): a < b)",
        kind: Kind::Symbolic,
        run: operations::edges,
        in_proof: InProof::Edges,
        ..Function::USUAL
    },
    Function {
        name: "Neighbours",
        usage: "Neighbours(G, a)",
        about: "The vertices that are joined to a, each once, as a list. A loop makes a its own neighbour.",
        example: "Neighbours(Petersen(), 1)",
        signature: Signature::values(2),
        kind: Kind::Symbolic,
        run: operations::neighbours,
        layout: Layout::Variables,
        ..Function::USUAL
    },
    Function {
        name: "Components",
        usage: "Components(G)",
        about: "The connected components, as a list of graphs in the order of their first vertices.",
        example: "Components(Graph(a-b, c-e-f, g))",
        run: operations::components,
        ..Function::USUAL
    },
    Function {
        name: "Isomorphic",
        usage: "Isomorphic(G, H)",
        about: "1 if the graphs differ only in the names of their vertices, and otherwise 0. Parallel edges and loops count.",
        example: "Isomorphic(Complement(LineGraph(Complete(5))), Petersen())",
        signature: Signature::values(2),
        run: operations::isomorphic,
        ..Function::USUAL
    },
    Function {
        name: "Simple",
        usage: "Simple(G)",
        about: "The graph without its loops, and with one of each set of parallel edges.",
        example: "Simple(Contract(Complete(4), 1, 2))",
        run: operations::simple,
        ..Function::USUAL
    },
    Function {
        name: "Graph6",
        usage: "Graph6(\"text\")",
        about: "The graph that a line of graph6 or sparse6 spells, on σ1, σ2 and so on.",
        example: "Count(Graph6(\"IheA@GUAo\"), 3)",
        run: files::from_graph6,
        ..Function::USUAL
    },
    Function {
        name: "Chromatic",
        usage: "Chromatic(G)",
        about: "The chromatic polynomial, SumOver(G, k). It takes walks too.",
        example: "Chromatic(a-b-c-a)\nChromatic(Cycle(5))",
        signature: Signature::items(Takes::WalksOrGraph),
        run: walks::chromatic,
        trace: Tracing::Sum { trace: derivations::trace_chromatic, unworked: walks::unworked },
        layout: Layout::Chromatic,
        wording: Some(|question| question.says("Find the chromatic polynomial of {}.")),
        in_proof: InProof::Colourings,
        ..Function::USUAL
    },
    Function {
        name: "Tutte",
        usage: "Tutte(G, X, Y)",
        about: "The Tutte polynomial of a graph, at any numbers, symbols or polynomials X and Y. Parallel edges and loops count.",
        example: "Tutte(Petersen(), 1, 1)\nSymbols x, y\nTutte(Cycle(4), x, y)",
        signature: Signature::values(3),
        run: operations::tutte,
        wording: Some(|question| question.says("Find the Tutte polynomial of {} at {} and {}.")),
        in_proof: InProof::Tutte,
        ..Function::USUAL
    },
    Function {
        name: "ChromaticNumber",
        usage: "ChromaticNumber(G)",
        about: "The least number of colours with which the graph can be coloured.",
        example: "ChromaticNumber(Queens(5, 5))",
        run: operations::chromatic_number,
        wording: Some(|question| question.says("Find the chromatic number of {}.")),
        ..Function::USUAL
    },
    Function {
        name: "Delete",
        usage: "Delete(G, a, b) or Delete(G, a)",
        about: "The graph with one edge fewer between a and b, or without the vertex a. A number n is σn.",
        example: "Delete(Graph(a-b-c-a), a, b)\nDelete(Wheel(5), 1)",
        signature: Signature::of(Takes::Values, 2..=3),
        run: operations::delete,
        in_proof: InProof::Edit,
        ..Function::USUAL
    },
    Function {
        name: "Contract",
        usage: "Contract(G, a, b)",
        about: "The graph with one edge between a and b shrunk to one vertex, which is a. Other edges are all kept, and may become parallel edges or loops.",
        example: "Contract(Graph(a-b-c-e-a), a, b)",
        signature: Signature::values(3),
        run: operations::contract,
        in_proof: InProof::Edit,
        ..Function::USUAL
    },
    Function {
        name: "Complement",
        usage: "Complement(G)",
        about: "The simple graph on the same vertices, which joins two where G does not.",
        example: "Complement(Graph(a-b-c-e))",
        run: operations::complement,
        ..Function::USUAL
    },
    Function {
        name: "LineGraph",
        usage: "LineGraph(G)",
        about: "The simple graph with a vertex for each edge of G, joined where two edges meet.",
        example: "ChromaticNumber(LineGraph(Petersen()))",
        run: operations::line_graph,
        ..Function::USUAL
    },
    Function {
        name: "Union",
        usage: "Union(G, H)",
        about: "The two graphs side by side. A vertex of H whose name is taken becomes a new σ.",
        example: "Union(Path(2), Path(3))",
        signature: Signature::values(2),
        run: |eval, call| operations::combined(eval, call, Graph::union),
        in_proof: InProof::Union,
        ..Function::USUAL
    },
    Function {
        name: "Join",
        usage: "Join(G, H)",
        about: "The union, with an edge from each vertex of G to each of H.",
        example: "Equal(Join(Complete(1), Cycle(5)), Wheel(6))",
        signature: Signature::values(2),
        run: |eval, call| operations::combined(eval, call, Graph::join),
        in_proof: InProof::Join,
        ..Function::USUAL
    },
    Function {
        name: "Box",
        usage: "Box(G, H)",
        about: "The Cartesian product: a copy of H for each vertex of G, numbered copy by copy.",
        example: "Equal(Box(Path(3), Path(4)), Grid(3, 4))",
        signature: Signature::values(2),
        run: |eval, call| operations::combined(eval, call, Graph::cartesian),
        in_proof: InProof::Box,
        ..Function::USUAL
    },
];
