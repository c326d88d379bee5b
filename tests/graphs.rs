//! The graph families and graph files, held against edges that are listed by hand or by definition.

mod common;

use common::{Folder, Ran, shown};

const SQUARE: &str = "k^4 - 4 k^3 + 6 k^2 - 3 k";

fn with_file(name: &str, content: impl AsRef<[u8]>, script: &str) -> Ran {
    let folder = Folder::new();
    folder.write(name, content);
    folder.run(&["-e", &script.replace("FILE", &format!("\"{name}\""))], "")
}

/// Each factor as `a b`, in the order of the product.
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
            let (down, across) = (b / 4 - a / 4, (a % 4).abs_diff(b % 4));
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
        ("excel.csv", "sep=|\nw|x|\"a\nnote\"\nx|y\ny|z\nz|w\n"),
        ("accents.tsv", "é, e\tx₁\nx1\ty\ny\tz\nz\te\u{301}, e\n"),
        ("twice.col", "c ring\np edge 4 5\ne 1 2\ne 2 1\nn 1 9\ne 2 3\ne 3 4\ne 4 1\n"),
        ("ring.g6", ">>graph6<<Cl\n"),
        ("ring.s6", ":CoKN\n"),
        (
            "chain.gv",
            "strict digraph \"a\" + \"b\" { node [label=<<i>}</i>>]; w:n -> -1.5 -> \"y\" -> z -> w }",
        ),
        ("again.dot", "graph { subgraph s { w } /* x -- z */ subgraph s { y } -- x, z }"),
    ] {
        let ran = with_file(name, content, "SumOver(Graph(FILE))");
        assert_eq!((ran.out.trim(), ran.err.as_str()), (SQUARE, ""), "{name}");
    }
}

#[test]
fn faults_are_placed() {
    for (name, content, line) in [
        ("latin.csv", &b"from,to\n\nb,Jos\xe9\n"[..], 3),
        ("open.csv", b"from,to\n\na,\"b\nb,c", 3),
        ("swallowed.csv", b"from,to,note\na,b,\"one\nb,c,\"two\"\n", 2),
        ("matrix.csv", b",a,b\na,0,1\nb,1,0\n", 1),
        ("open.txt", b"a b\n\"c d\n", 2),
        ("dimacs.txt", b"c hello\np edge 2 1\ne 1 2\n", 2),
        ("cut.col", b"c\np edge 4 3\ne 1 2\ne 2 3\n", 2),
        ("high.col", b"p edge 2 1\ne 1 3\n", 2),
        ("second.g6", b"Cl\nC\n", 2),
        ("huge.g6", b"~~~~~~~~\n", 1),
        ("hyphen.dot", b"graph {\na-b -- c }", 2),
        ("bracket.dot", b"graph {\na [color=red\nb -- c\n}", 2),
        ("comment.dot", b"graph { a }\n/* b\n", 2),
    ] {
        let ran = with_file(name, content, "Graph(FILE)");
        assert!(ran.code == 1 && ran.err.contains(&format!("{name}:{line}: ")), "{name}: {}", ran.err);
    }
}

#[test]
fn guesses_get_a_warning() {
    for (name, content, warning) in [
        ("own.csv", "Exam,Clash\na,b\n", "`Exam,Clash`"),
        ("floats.csv", "1,2.0\n2,3.0\n", "`2` and `2.0`"),
        ("case.csv", "from,to\nLaw,Maths\nmaths.,Latin\n", "`Maths` and `maths.`"),
        ("title.csv", "Roads\na,b\nb,c\nc,a\n", "`Roads`"),
        ("gap.txt", "1 2\n2 3\n3 n/a\n", "`n/a`"),
        ("commas.txt", "a,b\nb,c\n", "`a,b`"),
        ("tabs.txt", "New York\tOhio\n", "`New York Ohio`"),
        ("empty.txt", "", "no vertices"),
        ("defined.txt", "Art Law\n", "`Art`"),
    ] {
        let ran = with_file(name, content, "Art = 3; SumOver(Graph(FILE))");
        assert!(ran.code == 0 && ran.err.contains(warning), "{name}: {}", ran.err);
    }
}

#[test]
fn vertices_are_variables_and_never_merge() {
    let ran =
        with_file("names.txt", "s7 7\n07 s8\n09 Seat\nalone\n", "Seat = s1; Graph(FILE); SumOver(_, 2)");
    assert_eq!(ran.out, "(1 - δ σ7 `s7`) (1 - δ σ8 `07`) (1 - δ Seat σ9)\n16\n");
    assert!(with_file("clash.txt", "Seat 7\n", "Seat = s7; Graph(FILE)").err.contains("another vertex"));
}

#[test]
fn one_of_several_graphs_is_chosen() {
    for (name, content) in
        [("two.g6", "C?\nCl\n"), ("two.dot", "graph { a } graph { a -- b -- c -- d -- a }")]
    {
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
