//! The graph families and graph files, held against edges that are listed by hand or by definition.

mod common;

use common::{Folder, Ran, shown};

const SQUARE: &str = "k^4 - 4 k^3 + 6 k^2 - 3 k";

fn with_file(name: &str, content: impl AsRef<[u8]>, script: &str) -> Ran {
    let folder = Folder::new();
    folder.write(name, content);
    let mut ran = folder.run(&["-e", &script.replace("FILE", &format!("\"{name}\""))], "");
    // Long messages are wrapped.
    ran.err = ran.err.split_whitespace().collect::<Vec<_>>().join(" ");
    ran
}

/// Returns each factor as `a b`, in the order of the product.
fn edges(product: &str) -> Vec<&str> {
    product.split("(1 - δ ").skip(1).map(|factor| factor.trim_end().trim_end_matches(')')).collect()
}

#[test]
fn families_have_the_edges_of_their_definitions() {
    type Joins = fn(usize, usize) -> bool;
    let families: [(&str, usize, Joins); 9] = [
        ("Complete(5)", 5, |_, _| true),
        ("Path(5)", 5, |a, b| b - a == 1),
        ("Cycle(5)", 5, |a, b| b - a == 1 || b - a == 4),
        ("Wheel(6)", 6, |a, b| a == 0 || b - a == 1 || b - a == 4),
        ("Grid(3, 4)", 12, |a, b| b / 4 - a / 4 + (a % 4).abs_diff(b % 4) == 1),
        ("Queens(3, 4)", 12, |a, b| {
            let down = b / 4 - a / 4;
            let across = (a % 4).abs_diff(b % 4);
            down == 0 || across == 0 || down == across
        }),
        ("Queens(4, 1)", 4, |_, _| true),
        ("Hypercube(4)", 16, |a, b| (a ^ b).count_ones() == 1),
        ("Bipartite(2, 3)", 5, |a, b| a < 2 && b >= 2),
    ];
    for (family, order, joins) in families {
        let pairs =
            (0..order).flat_map(|a| (a + 1..order).map(move |b| (a, b))).filter(|&(a, b)| joins(a, b));
        let wanted: Vec<_> = pairs.map(|(a, b)| format!("σ{} σ{}", a + 1, b + 1)).collect();
        assert_eq!(edges(&shown(family)), wanted, "{family}");
    }
    assert_eq!(shown("SumOver(Petersen(), 3); SumOver(Bipartite(0, 2)); SumOver(Grid(3, 0))"), "120\nk^2\n1");
}

#[test]
fn absurd_sizes_are_refused() {
    for family in ["Complete(10^5)", "Path(10^30)", "Hypercube(64)", "Grid(2^32, 2^32)", "Queens(999, 999)"] {
        assert!(shown(family).contains("the limit is 2000000"), "{family}");
    }
    assert!(shown("Cycle(2)").contains("at least 3"));
}

#[test]
fn every_format_reads_a_square() {
    for (name, content) in [
        ("plain.txt", "# a ring\rw x 0.5\rx\ty {}\r\ry z # last but one\rz w\rx w\rw # again"),
        ("quoted.txt", "\"from\" \"to\"\n\"St Ives\" x\nx y\ny z\nz \"St Ives\"\n"),
        ("flow.txt", "source target\ntarget y\ny z\nz source\n"),
        ("titled.CSV", "\u{feff}Roads, 2020;;\r\n;;\r\nkm;To;From\r\n1,5;w;x\r\n2;x;y\r\n3;y;z\r\n4;z;w\r\n"),
        ("spaced.csv", "w, \"x, jr\"\n\"x, jr\", y\ny, z\nz, w"),
        ("margin.csv", ",,\n,1,2\n,2,3\n,3,4\n,4,1\n"),
        ("excel.csv", "sep=|\nfrom|to|note\nw|x|\"a\nnote\"\nx|y\ny|z\nz|w\n"),
        ("accents.tsv", "é, e\tx₁\nx1\ty\ny\tz\nz\te\u{301}, e\n"),
        ("twice.col", "c ring\np edge 4 5\ne 1 2\ne 2 1\nn 1 9\ne 2 3\ne 3 4\ne 4 1\n"),
        ("ring.g6", ">>graph6<<Cl\n"),
        ("ring.s6", ":CoKN\n"),
        (
            "chain.gv",
            "strict digraph \"a\" + \"b\" { node [label=<<i>}</i>>]; w:n -> -1.5 -> \"y\" -> z -> w }",
        ),
        ("ring.d6", "&CO`_\n"),
        ("signs.txt", "(0,1) C++ {'weight': 2}\nC++ Baden-Baden {}\nBaden-Baden O-\nO- (0,1)\n"),
        ("weights.txt", "1 2 5\n2 3 7\n3 4 1\n4 1 2\n"),
        ("headed.txt", "source target kind\n1 2 3\n2 3 4\n3 4 1\n4 1 2\n"),
        ("pace.GR", "c ring\np tw 4 4\n1 2\n2 3\n3 4\n4 1\n"),
        ("arcs.gr", "p sp 4 4\na 1 2 9\na 2 3 9\na 3 4 9\na 4 1 9\n"),
        ("ring.adjlist", "# by a tool\nw x z\nx y\ny z\nz\n"),
        ("named.lst", "St Ives: x, z\nx: St Ives\ny: x, z\nz:\n"),
        ("nauty.lst", "\nGraph 1, order 4.\n  0 : 1\n   3;\n  1 : 0 2;\n  2 : 1 3;\n  3 : 0 2;\n"),
        ("sized.mat", "4\n0101\n1010\n0101\n1010\n"),
        ("braces.mat", "{{0, 1, 0, 1}, {1, 0, 1, 0},\n {0, 1, 0, 1}, {1, 0, 1, 0}}"),
        ("sheet.mat", ";St Ives;x;y;z\nSt Ives;;0,5;;2\nx;;;1;\ny;;;;1\nz;;;;\n"),
        ("frame.mat", ",0,1,2,3\n0,0,1,0,1\n1,1,0,1,0\n2,0,1,0,1\n3,1,0,1,0\n"),
        (
            "listed.mtx",
            "%%MatrixMarket matrix coordinate real symmetric\n%\n4 4 5\n1 1 0\n2 1 .5\n3 2 1\n4 3 1\n4 1 1\n",
        ),
        ("half.mtx", "%%MatrixMarket matrix array integer symmetric\n4 4\n0\n1\n0\n1\n0\n1\n0\n0\n1\n0\n"),
        ("skew.mtx", "%%MatrixMarket matrix array real skew-symmetric\n4 4\n-1\n0\n1\n1\n0\n1\n"),
        ("commas.txt", "w, x\nx, y\ny, z\nz, w\n"),
        ("sheet.txt", "Roads of 2020\n\nFROM\tTO\nSt Ives\tx\nx\ty\ny\tz\nz\tSt Ives\n"),
        ("spaces.csv", "w x\nx y\ny z\nz w\n"),
        ("arrows.txt", "1 -> 2\n2 -> 3\n3 -- 4\n4 - 1\n"),
        ("curly.txt", "“St Ives” x\nx y\ny z\nz “St Ives”\n"),
        ("floats.csv", "1,2.0\n2,3.0\n3,4.0\n4,1.0\n"),
        ("fenced.csv", "```csv\n# a ring\nw,x,road\nx,y,road\ny,z,rail\nz,w,road\n```\n"),
        ("joined.csv", "from,to\nw,x\nx,y\nfrom,to\ny,z\nz,w\n"),
        (
            "konect.txt",
            "% sym weighted\n% 4 4 4\n1 2 1 1600000001\n2 3 2 1600000002\n3 4 1 1600000007\n4 1 1 1600000009\n",
        ),
        (
            "scopes.dot",
            "graph { subgraph p { subgraph s { w } -- x } subgraph q { subgraph s { y } -- z } w -- z; x -- y }",
        ),
        ("again.dot", "graph { subgraph s { w } /* x -- z */ subgraph s { y } -- x, z }"),
    ] {
        let ran = with_file(name, content, "SumOver(Graph(FILE))");
        assert_eq!((ran.out.trim(), ran.err.as_str()), (SQUARE, ""), "{name}");
    }
}

#[test]
fn a_repeated_edge_is_parallel_unless_it_is_given_from_both_ends() {
    let gml = "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] edge [ source 1 target 2 ] ]";
    let graphml = r#"<graphml><graph><node id="a"/><node id="b"/>
        <edge source="a" target="b"/><edge source="b" target="a"/></graph></graphml>"#;
    for (name, content, size) in [
        ("twice.txt", "a b\na b\nb c\n", 3),
        ("one-reversed.txt", "a b\nb a\nb c\n", 3),
        ("all-reversed.txt", "a b\nb a\nb c\nc b\n", 2),
        ("twice-reversed.txt", "a b\na b\nb a\nb a\nb c\nc b\nc c\n", 4),
        ("plain.dot", "graph { a -- b -- a -- c }", 3),
        ("strict.dot", "strict graph { a -- b -- a -- c; a -- c; c -- c -- c }", 3),
        ("arcs.dot", "digraph { a -> b -> a -> c -> a }", 2),
        ("counted.col", "p edge 3 3\ne 1 2\ne 1 2\ne 2 3\n", 3),
        ("uncounted.col", "p edge 3 2\ne 1 2\ne 1 2\ne 2 3\n", 2),
        ("some-ends.lst", "a: b c\nb: a\nc:\n", 2),
        ("twice.lst", "a: b b c\nb: a a\nc: a\n", 3),
        ("sparse.s6", ":A_\n", 3),
        ("weights.mat", "0 2 1\n2 0 0\n0 0 0\n", 2),
        ("general.mtx", "%%MatrixMarket matrix coordinate pattern general\n3 3 3\n1 2\n2 1\n1 3\n", 2),
        ("twice.gml", gml, 2),
        ("reversed.graphml", graphml, 1),
    ] {
        let ran = with_file(name, content, "Length(Edges(Graph(FILE)))");
        assert_eq!(ran.out.trim(), size.to_string(), "{name}: {}", ran.err);
        assert_eq!(ran.err.contains("weight of one edge"), name == "weights.mat", "{name}");
    }
}

#[test]
fn faults_are_placed() {
    for (name, content, line) in [
        ("latin.csv", &b"from,to\n\nb,Jos\xe9\n"[..], 3),
        ("latin.dot", b"graph {\n// Jos\xe9\n}", 2),
        ("dash.dot", "graph {\na – b\n}".as_bytes(), 2),
        ("open.csv", b"from,to\n\na,\"b\nb,c", 3),
        ("swallowed.csv", b"from,to,note\na,b,\"one\nb,c,\"two\"\n", 2),
        ("matrix.csv", b",a,b\na,0,1\nb,1,0\n", 1),
        ("open.txt", b"a b\n\"c d\n", 2),
        ("dimacs.txt", b"p edge 2 1\ne 1 2\n", 1),
        ("cut.col", b"c\np edge 4 3\ne 1 2\ne 2 3\n", 2),
        ("high.col", b"p edge 2 1\ne 1 3\n", 2),
        ("second.g6", b"Cl\nC\n", 2),
        ("huge.g6", b"~~~~~~~~\n", 1),
        ("hyphen.dot", b"graph {\na-b -- c }", 2),
        ("bracket.dot", b"graph {\na [color=red\nb -- c\n}", 2),
        ("twice.lst", b"1: 2\n2: 3\n1: 3\n", 3),
        ("counted.adjlist", b"1 2\n2 {}\n3 {}\n", 2),
        ("ragged.mat", b"0 1 1\n1 0\n1 0 0\n", 2),
        ("open.mat", b"\n[[0, 1],\n [1, 0]\n", 2),
        ("wide.mtx", b"%%MatrixMarket matrix coordinate pattern general\n2 3 1\n1 3\n", 2),
        ("cut.mtx", b"%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 3\n", 2),
        ("open.gml", b"graph [\nnode [ id 1\nnode [ id 2 ]\n]", 2),
        ("quote.gml", b"graph [\nnode [ id 1 label \"a ]\nnode [ id 2 label \"b\" ]\n]", 2),
        ("unknown.gml", b"graph [ node [ id 1 ]\nedge [ source 1 target 2 ] ]", 2),
        ("open.graphml", b"<graphml><graph>\n<node id='a'>\n</graph></graphml>", 2),
        ("quote.graphml", b"<graphml><graph>\n<node id='a/>\n<node id='b'/></graph></graphml>", 2),
        ("hyper.graphml", b"<graphml><graph>\n<hyperedge/></graph></graphml>", 2),
        ("comment.dot", b"graph { a }\n/* b\n", 2),
    ] {
        let ran = with_file(name, content, "Graph(FILE)");
        assert!(ran.code == 1 && ran.err.contains(&format!("{name}:{line}: ")), "{name}: {}", ran.err);
    }
}

#[test]
fn an_unnamed_header_and_a_hidden_vertex_get_a_warning() {
    for (name, content, warning) in [
        ("own.csv", "Timetable\nExam,Clash\na,b\n", "own.csv:2: `Exam,Clash` is taken as a header"),
        ("frame.csv", ",u,v\n0,1,2\n", "frame.csv:1: `,u,v` is taken as a header"),
        ("own.txt", "u v\n1 2\n", "own.txt:1: `u v` is taken as a header"),
        ("defined.txt", "Art Law\n", "`Art`"),
    ] {
        let ran = with_file(name, content, "Art = 3; SumOver(Graph(FILE))");
        assert!(ran.out == "k^2 - k\n" && ran.err.contains(warning), "{name}: {}", ran.err);
    }
}

#[test]
fn a_first_edge_with_its_own_vertices_is_no_header() {
    for (name, content) in
        [("g.txt", "a b\nc d\n"), ("g.csv", "v1,v2\nv3,v4\n"), ("g.csv", "Ann,Bob,2\nCy,Di,7\n")]
    {
        let ran = with_file(name, content, "Count(Graph(FILE), 3)");
        assert_eq!((ran.out.as_str(), ran.err.as_str()), ("36\n", ""), "{content}");
    }
}

/// Each file has its number of 3-colourings when it is taken just as it is written.
#[test]
fn a_file_with_two_readings_is_refused_until_its_format_is_named() {
    for (format, content, message, colourings) in [
        ("edgelist", "3 2\n1 2\n2 3\n", ":1: `3 2` may be the graph's size", 12),
        ("edgelist", "3 2\n1 2\n2 3\n1\n1 3\n", ":1: `3 2` may be the graph's size", 6),
        ("csv", "3\n0,1\n1,2\n", ":1: `3` may be the graph's size", 36),
        ("edgelist", "u v\na b\nb c\n", ":1: `u v` may be a heading", 72),
        ("csv", "Town,Neighbour\n", ":1: `Town,Neighbour` may be a heading", 6),
        ("edgelist", "1 2 3\n2 3\n", ":1: `1 2 3` has more than two fields", 12),
        ("edgelist", "1 2 3\n2 3 4\n3 4 1\n4 1 2\n", ":1: `1 2 3` has more than two fields", 18),
        ("edgelist", "a b\nNew York a\n", ":2: `New York a` has more than two fields", 36),
        ("edgelist", "Ann likes Tea\nAnn hates Milk\n", ":1: `Ann likes Tea` has more", 12),
        ("edgelist", "Ann Lee E1\nAnn Lee E2\nBob Ray E1\n", ":1: `Ann Lee E1` has more", 36),
        ("adjlist", "Ann Lee E1\nBob Ray E1\nE1\n", ":1: `Ann Lee` in `Ann Lee E1` may be one vertex", 48),
        ("adjlist", "Rome New York\nNew York\n", ":2: `New York` may be one vertex", 6),
        ("edgelist", "from to\n1 7 8\n2 8 9\n", ":2: `1 7 8` has more than two fields", 36),
        ("csv", "0,4,5\n1,4,9\n2,5,9\n", ":1: `0,4,5` may start with a vertex or with the number", 72),
        ("edgelist", "0 1 1\n1 0 0\n1 0 0\n", ":1: `0 1 1` may be a row of a matrix", 6),
        ("edgelist", "1 Ash\n2 Elm\n#\n1 2\n", ":1: `Ash` in `1 Ash` does not look like a vertex", 24),
        ("edgelist", "a b\nb c\nEND\n", ":3: `END` is unlike the other rows", 36),
        ("csv", "Roads\na,b\nb,c\nc,a\n", ":1: `Roads` is unlike the other rows", 18),
        ("csv", "from,to,km\na,b,1\nb,c,2\nSumme,,3\n", ":4: `Summe,,3` is unlike the other rows", 36),
        ("csv", "from,to\na,b\nb,c\n(2 rows)\n", ":4: `(2 rows)` is unlike the other rows", 36),
        ("csv", "from,to\na,b\n,c\n", ":3: `,c` may be a lone vertex or an edge", 18),
        ("csv", "a,b\nfrom,to\nb,c\n", ":1: `a,b` has a vertex, but is above the header", 6),
        ("csv", "from,to\na,b;c\nb,c\n", ":2: `b;c` in `a,b;c` may be one vertex or several", 36),
        (
            "csv",
            "from,to\nLaw,Maths\nmaths.,Art\n",
            ":3: `maths.` in `maths.,Art` may be the vertex `Maths`",
            36,
        ),
        ("edgelist", "1 2\n02 3\n", ":2: `02` in `02 3` may be the vertex `2`", 36),
        ("edgelist", "1 2\n2 3\n3 NA\n", ":3: `NA` in `3 NA` may be a vertex or a missing value", 24),
        ("edgelist", "a 0.5\nb 0.5\n", ":1: `0.5` in `a 0.5` does not look like a vertex", 12),
        ("edgelist", "a-b\nb-c\n", ":1: `a-b` is not an edge", 9),
        ("edgelist", "# Nodes: 3 Edges: 1\n1 2\n", ":1: `# Nodes: 3 Edges: 1` counts more", 6),
        ("edgelist", "% bip\n1 2\n2 1\n", ":1: `% bip` says", 6),
        ("edgelist", "%bip\tweighted\n1 2\n2 1\n", "says that each column", 6),
        ("edgelist", "% bip unweighted\n1 2\n2 1\n", ":1: `% bip unweighted` says", 6),
        ("edgelist", "# a\nb 1\n# b\nc 1\n", ":3: `# b` may be a comment", 12),
        ("adjlist", "3 2\n1 2\n2 3\n", ":1: `3 2` may be the graph's size", 12),
        ("adjlist", "a 2 b c\nb 1 c\n", ":1: the second field of `a 2 b c`", 24),
        ("adjlist", "a: b 3\nb: a 3\n", ":1: `3` in `a: b 3` does not look like a vertex", 6),
        ("col", "p edge 3 4\ne 1 2\ne 2 3\n", ":1: `p edge 3 4` declares another number", 12),
        ("mtx", "3 3 2\n1 2 1\n2 3 0\n", ":3: `2 3 0` may be an edge of weight 0", 18),
        ("mat", "0 1 2\n1 0 1\n2 1 0\n", ":1: `0 1 2` may be a heading", 6),
        (
            "gml",
            "graph [\nnode [ id 1 isGroup 1 ]\n]",
            ":2: `1` in `node [ id 1 isGroup 1 ]` may be a vertex",
            3,
        ),
    ] {
        let name = format!("g.{format}");
        let named = format!("Graph(\"{name}\", \"{format}\")");
        let ran = with_file(&name, content, "Graph(FILE)");
        assert!(
            ran.code == 1 && ran.err.contains(message) && ran.err.contains(&named),
            "{content}: {}",
            ran.err
        );
        let ran = with_file(&name, content, &format!("Count({named}, 3)"));
        assert_eq!((ran.out, ran.err), (format!("{colourings}\n"), String::new()), "{content}");
    }
}

#[test]
fn the_hint_names_a_format_that_reads_the_file() {
    for (name, content, format) in [
        ("g.txt", "St Ives,x\nx,y\ny,z\nz,St Ives\n", "csv"),
        ("g.txt", "1: 2 4\n3: 2 4\n", "adjlist"),
        ("g.csv", "w;x;z\nx;y\ny;z\n", "adjlist"),
        ("g.txt", "0 1 0 1\n1 0 1 0\n0 1 0 1\n1 0 1 0\n", "mat"),
        ("g.csv", ",w,x,y,z\nw,0,4,0,2\nx,4,0,3,0\ny,0,3,0,5\nz,2,0,5,0\n", "mat"),
        ("g.txt", "Cl\n", "g6"),
        ("g.txt", "p tw 4 4\n1 2\n2 3\n3 4\n4 1\n", "col"),
        ("g.txt", "4 4 4\n1 2\n2 3\n3 4\n4 1\n", "mtx"),
        ("g.txt", "graph G\n{\nw -- x -- y -- z -- w\n}\n", "dot"),
        ("g.gr", "w x\nx y\ny z\nz w\n", "edgelist"),
    ] {
        let named = format!("Graph(\"{name}\", \"{format}\")");
        let ran = with_file(name, content, "Graph(FILE)");
        assert!(ran.code == 1 && ran.err.contains(&named), "{content}: {}", ran.err);
        assert_eq!(with_file(name, content, &format!("SumOver({named})")).out.trim(), SQUARE, "{content}");
    }
}

#[test]
fn a_format_that_is_not_read_is_named() {
    assert!(with_file("g.net", "*Vertices 2\n*Edges\n1 2\n", "Graph(FILE)").err.contains("Pajek"));
    assert!(with_file("g.txt.GZ", b"\x1f\x8b\x08\0", "Graph(FILE)").err.contains("a packed file"));
    assert_eq!(with_file("g.net", "a b\nb c\n", "Count(Graph(FILE), 3)").out, "12\n");
}

#[test]
fn other_notations_are_refused() {
    for content in [
        "",
        "a borders b\na borders c\nb borders c\n",
        "1 Ash Elm\n2 Elm Fir\n3 Fir Ash\n",
        "e 1 2\ne 1 3\ne 2 3\ne 2 4\n",
        "20 1 2\n40 2 3\n40 1 3\n",
        "1 1 2 2 3\n2 3 3 4 4\n",
        "1 2 1 3 2 3\n",
        "0 5 7 8\n5 0 2 9\n7 2 0 inf\n8 9 inf 0\n",
        "1 2\n2 3\n0 0\n",
        "*Vertices 2\n*Edges\n1 2\n",
        "[(1, 2), (2, 3)]\n",
        "{1: [2, 3], 2: [3]}\n",
        "{1 <-> 2, 2 <-> 3}\n",
        "(0, 0) (1, 0) {}\n",
        "(1,2)\n(2,3)\n",
        "| from | to |\n|---|---|\n| a | b |\n",
        "Ann sits next to Bob.\n",
    ] {
        for name in ["g.txt", "g.csv"] {
            let ran = with_file(name, content, "Graph(FILE)");
            assert!(ran.code == 1 && ran.err.contains(&format!("{name}:")), "{name}: {content}: {}", ran.out);
        }
    }
}

#[test]
fn a_loop_is_quoted_in_every_format() {
    for (name, content, row) in [
        ("g.txt", "a b\nb b\n", "b b"),
        ("g.csv", "from,to\nb,b\n", "b,b"),
        ("g.col", "p edge 2 1\ne 2 2\n", "e 2 2"),
        ("g.s6", "\n:Af\n", ":Af"),
        ("g.dot", "graph {\na -- a\n}", "a -- a"),
        ("g.lst", "1: 2\n2: 1 2\n", "2: 1 2"),
        ("g.mat", "0 1\n1 1\n", "1 1"),
        ("g.mtx", "2 2 1\n2 2\n", "2 2"),
        ("g.gml", "graph [ node [ id 1 ]\nedge [ source 1 target 1 ]\n]", "edge [ source 1 target 1 ]"),
        (
            "g.graphml",
            "<graphml><graph><node id='a'/>\n<edge source='a' target='a'/>\n</graph></graphml>",
            "<edge source='a' target='a'/>",
        ),
    ] {
        let ran = with_file(name, content, "Chromatic(Graph(FILE))");
        assert!(
            ran.out == "0\n" && ran.err.contains(&format!("{name}:2: `{row}` joins")),
            "{name}: {}",
            ran.err
        );
    }
}

#[test]
fn labels_name_nodes_where_each_has_its_own() {
    let gml = |a, b| {
        format!(
            "Creator \"x\" graph [ edge [ source 7 target 8 ] node [ id 7 label \"{a}\" graphics [ id 9 ] ] node [ id 8 label \"{b}\" ] ]"
        )
    };
    let graphml = |[a, b]: [&str; 2], key: &str, [open, close]: [&str; 2]| {
        let node =
            |id, label| format!("<node id='{id}'><data key='{key}'>{open}{label}{close}</data></node>");
        let (nodes, edge) =
            (node(a, "Caf&#233;") + &node(b, "Inn"), format!("<edge source='{a}' target='{b}'/>"));
        format!(
            "<?xml version='1.0'?><graphml><key id='d0' attr.name='name'/><graph>{nodes}{edge}</graph></graphml>"
        )
    };
    for (name, content, edge) in [
        ("g.gml", gml("Caf&#233;", "Inn"), "Café Inn"),
        ("g.gml", gml("Inn", "Inn"), "σ7 σ8"),
        ("g.graphml", graphml(["n0", "n1"], "d0", ["", ""]), "Café Inn"),
        (
            "g.graphml",
            graphml(["n0", "n1"], "d6", ["<y:Shape><y:NodeLabel>", "</y:NodeLabel></y:Shape>"]),
            "Café Inn",
        ),
        ("g.graphml", graphml(["7", "8"], "label", ["", ""]), "Café Inn"),
        ("g.graphml", graphml(["7", "8"], "d0", ["", ""]), "σ7 σ8"),
    ] {
        assert_eq!(with_file(name, &content, "Graph(FILE)").out, format!("1 - δ {edge}\n"), "{content}");
    }
}

#[test]
fn a_last_argument_names_the_format() {
    assert_eq!(with_file("g.csv", "Cl\n", "SumOver(Graph(FILE, \"g6\"))").out.trim(), SQUARE);
    assert_eq!(with_file("g", "C?\nCl\n", "F = \".G6\"; SumOver(Graph(FILE, 2, F))").out.trim(), SQUARE);
    for (call, message) in [
        ("Graph(FILE, \"pajek\")", "the formats are edgelist, csv"),
        ("Graph(FILE, g6)", "in quotes"),
        ("Graph(FILE, \"g6\", 1)", "comes last"),
    ] {
        assert!(with_file("g", "Cl\n", call).err.contains(message), "{call}");
    }
}

#[test]
fn vertices_are_variables_and_never_merge() {
    let ran = with_file(
        "names.txt",
        "s7 7\n07 s8\n09 Seat\nalone\n",
        "Seat = s1; Graph(FILE, \"edgelist\"); SumOver(_, 2)",
    );
    assert_eq!(ran.out, "(1 - δ σ7 `s7`) (1 - δ σ8 `07`) (1 - δ Seat σ9) δ(alone)\n16\n");
    assert!(
        with_file("clash.txt", "from to\nSeat 7\n", "Seat = s7; Graph(FILE)").err.contains("another vertex")
    );
}

#[test]
fn one_of_several_graphs_is_chosen() {
    for (name, content) in [
        ("two.lst", "1: 2\n2: 1\n\n1: 2 4\n2: 1 3\n3: 2 4\n4: 1 3\n"),
        ("two.mat", "0 1\n1 0\n\n0 1 0 1\n1 0 1 0\n0 1 0 1\n1 0 1 0\n"),
        ("two.g6", "C?\nCl\n"),
        ("two.dot", "graph { a } graph { a -- b -- c -- d -- a }"),
    ] {
        assert_eq!(with_file(name, content, "SumOver(Graph(FILE, 2))").out.trim(), SQUARE);
        for call in ["Graph(FILE)", "Graph(FILE, -1)", "Graph(FILE, 3)"] {
            assert!(with_file(name, content, call).err.contains("holds 2 graphs"), "{call}");
        }
    }
}

#[test]
fn sessions_replay_and_export_without_the_file() {
    let folder = Folder::new();
    folder.write("map.csv", "from,to\nNew York,7\n7,k\nd,s7\nalone,\n");
    let script =
        "File = \"map.csv\"\nG = Graph(File)  // the map\nSumOver(G)\nSumOver(graph(\"map.csv\", 1), 3)";
    let results = folder.output(&["--session", "map.ekds", "-e", script], "");
    assert_eq!(results, "k^6 - 3 k^5 + 3 k^4 - k^3\n216\n");
    std::fs::remove_file(folder.path("map.csv")).unwrap();
    assert!(folder.output(&["--replay", "map.ekds"], "").contains("as it was recorded"));
    folder.output(&["--session", "map.ekds", "-e", ":export again.ekd"], "");
    assert_eq!(folder.output(&["again.ekd"], ""), results);
}

#[test]
fn an_expansion_is_written_as_its_trace_ends() {
    for graph in ["Wheel(4)", "Path(3) (2 - δ σ1 σ9 a)"] {
        let record = |script: String| -> serde_json::Value {
            serde_json::from_str(&ekd::Session::new().run(&script)[0].to_json()).unwrap()
        };
        assert_eq!(record(format!("Expand({graph})"))["text"], record(format!(":trace {graph}"))["result"]);
    }
}

#[test]
fn a_table_of_lone_vertices_is_told_from_edges_in_one_column() {
    let folder = Folder::new();
    folder.write("lone.csv", "source,target\n\"Room 1, east\",\n\"Room 2, east\",\n");
    folder.write("pasted.csv", "source,target\n\"a,b\",\n\"b,c\",\n");
    assert_eq!(folder.output(&[], "Chromatic(Graph(\"lone.csv\"))").trim(), "k^2");
    assert!(folder.run(&[], "Graph(\"pasted.csv\")").err.contains("is not an edge"));
}
