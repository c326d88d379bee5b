//! Operations on graphs and the roots of their polynomials, held against definitions and published values.

mod common;

use std::collections::BTreeSet;

use common::{Folder, shown};
use serde_json::{Value, json};

type Edges = BTreeSet<(usize, usize)>;

/// Returns the graph on σ1 to σ`order` in which `joins` says which vertices, counted from 0, are joined.
fn edges(order: usize, joins: impl Fn(usize, usize) -> bool) -> Edges {
    (0..order).flat_map(|b| (0..b).map(move |a| (a, b))).filter(|&(a, b)| joins(a, b)).collect()
}

fn typed(order: usize, edges: &Edges) -> String {
    let walks = edges.iter().map(|(a, b)| format!("σ{}-σ{}", a + 1, b + 1));
    format!("Graph({})", Vec::from_iter(walks.chain((1..=order).map(|n| format!("σ{n}")))).join(", "))
}

/// Returns the vertices and edges of what a call prints.
fn printed(call: &str) -> (BTreeSet<usize>, Edges) {
    let text = shown(call);
    let sigmas = |factor: &str| -> Vec<usize> {
        factor
            .split('σ')
            .skip(1)
            .map(|n| n.trim_end_matches([' ', ')']).parse::<usize>().unwrap() - 1)
            .collect()
    };
    let factors: Vec<Vec<usize>> = text.split_inclusive(')').map(sigmas).collect();
    let edges = factors.iter().filter(|ends| ends.len() == 2).map(|ends| (ends[0], ends[1]));
    assert_eq!(edges.clone().count(), edges.clone().collect::<Edges>().len(), "{text}");
    (factors.concat().into_iter().collect(), edges.collect())
}

#[test]
fn operations_give_the_graphs_of_their_definitions() {
    for seed in 0..64 {
        let g = edges(4, |a, b| seed >> (b * (b - 1) / 2 + a) & 1 == 1);
        let h = edges(3, |a, b| (seed / 3) >> (a + b - 1) & 1 == 1);
        let first = typed(4, &g);
        let second = typed(3, &h);
        let listed = Vec::from_iter(&g);
        let has = |edges: &Edges, a: usize, b: usize| edges.contains(&(a.min(b), a.max(b)));
        let is = |call: String, order: usize, joins: &dyn Fn(usize, usize) -> bool| {
            assert_eq!(printed(&call), ((0..order).collect(), edges(order, joins)), "{call}");
        };
        let beside = |a, b| has(&g, a, b) || (a >= 4 && has(&h, a - 4, b - 4));
        is(format!("Complement({first})"), 4, &|a, b| !has(&g, a, b));
        is(format!("Union({first}, {second})"), 7, &beside);
        is(format!("Join({first}, {second})"), 7, &|a, b| beside(a, b) || (a < 4 && b >= 4));
        is(format!("Box({first}, {second})"), 12, &|a, b| {
            (a / 3 == b / 3 && has(&h, a % 3, b % 3)) || (a % 3 == b % 3 && has(&g, a / 3, b / 3))
        });
        is(format!("LineGraph({first})"), g.len(), &|i, j| {
            BTreeSet::from([listed[i].0, listed[i].1, listed[j].0, listed[j].1]).len() == 3
        });
        is(format!("Delete({first}, 4)"), 3, &|a, b| has(&g, a, b));
        if has(&g, 1, 3) {
            is(format!("Delete({first}, σ4, 2)"), 4, &|a, b| has(&g, a, b) && (a, b) != (1, 3));
            is(format!("Simple(Contract({first}, 2, 4))"), 3, &|a, b| {
                has(&g, a, b) || ([a, b].contains(&1) && has(&g, a + b - 1, 3))
            });
        }
    }
}

#[test]
fn only_colliding_vertices_are_renamed_and_lone_ones_read_back() {
    for (call, wanted) in [
        ("Union(Graph(a-b), Graph(b-c))", "(1 - δ a b) (1 - δ σ1 c)"),
        ("Union(Graph(1-2), Graph(7-8))", "(1 - δ σ1 σ2) (1 - δ σ7 σ8)"),
        ("Union(Graph(0-1), Graph(0-5))", "(1 - δ σ0 σ1) (1 - δ σ2 σ3)"),
        ("Contract(Graph(a-b-c), b, a)", "1 - δ b c"),
        ("Delete(Graph(a-b-c), a, b)", "(1 - δ b c) Distinct(a)"),
        ("Complement(Distinct(a, k))", "Distinct(a) Distinct(k)"),
        ("Seat = s2; Delete(Path(2) Not(δ Seat b)^2, 1, Seat)", "(1 - δ Seat b)^2 Distinct(σ1)"),
    ] {
        assert_eq!(shown(call), wanted);
    }
    assert_eq!(shown("Chromatic(Complement((1 - δ b c) Distinct(a)))"), "k^3 - 2 k^2 + k");
    assert_eq!(shown("G = Graph(18446744073709551615); Count(Union(G, G), 3)"), "9");
}

#[test]
fn parallel_edges_and_loops_are_kept() {
    for (call, wanted) in [
        ("Contract(Cycle(3), 1, 2)", "(1 - δ σ1 σ3)^2"),
        ("Contract((1 - δ a b)^3, b, a)", "(1 - δ b b)^2"),
        ("Contract((1 - δ a a) (a != b), a, a)", "1 - δ a b"),
        ("Delete((1 - δ a b)^3, b, a)", "(1 - δ a b)^2"),
        ("Simple((1 - δ a b)^2 (c != c))", "(1 - δ a b) Distinct(c)"),
        ("Complement((1 - δ a b)^2 (1 - δ c c))", "(1 - δ a c) (1 - δ b c)"),
        ("LineGraph((1 - δ a b)^2 (1 - δ b b))", "(1 - δ σ1 σ2) (1 - δ σ1 σ3) (1 - δ σ2 σ3)"),
        ("Box(Path(2)^2, Path(1))", "(1 - δ σ1 σ2)^2"),
        ("Join(1 - δ a a, Graph(b))", "(1 - δ a a) (1 - δ a b)"),
        ("Components((a != c)^2 Distinct(b))", "[(1 - δ a c)^2, Distinct(b)]"),
        ("Length(Neighbours(Distinct(a, a, b), a))", "2"),
        ("Length(Edges(Distinct(a, b, c)^2 Distinct(a, b, e) Not(δ a b)^0))", "9"),
        ("Isomorphic((a != b)^2 (b != c), Graph(1-2-3-2))", "1"),
        ("Isomorphic((a != b)^2 (b != c)^2, Graph(1-2-3-2-3))", "0"),
        ("ChromaticNumber(Petersen()^2)", "3"),
        ("Chromatic(Grid(6, 6)^2) == Chromatic(Grid(6, 6))", "1"),
        // The bridges of Königsberg have 21 spanning trees.
        ("Tutte(Graph(n-i, n-i, s-i, s-i, n-e, s-e, i-e), 1, 1)", "21"),
    ] {
        assert_eq!(shown(call), wanted, "{call}");
    }
}

#[test]
fn chromatic_numbers_are_the_published_ones() {
    for (graph, wanted) in [
        ("Complete(0)", 0),
        ("Complete(1)", 1),
        ("Grid(20, 20)", 2),
        ("Cycle(1001)", 3),
        ("Wheel(200)", 4),
        ("Complete(70)", 70),
        ("LineGraph(Petersen())", 4),
        ("LineGraph(Complete(7))", 7),
        ("Complement(LineGraph(Complete(7)))", 5),
        ("Complement(Cycle(21))", 11),
        ("Queens(6, 6)", 7),
        ("Queens(7, 7)", 7),
        ("Join(Petersen(), Cycle(7))", 6),
    ] {
        assert_eq!(shown(&format!("Values 2; ChromaticNumber({graph})")), wanted.to_string(), "{graph}");
    }
}

#[test]
fn exported_graphs_read_back() {
    let folder = Folder::new();
    // The example in nauty's description of the format.
    folder.output(&[], ":export five.g6, Graph(0-2, 0-4, 1-3, 3-4)");
    assert_eq!(folder.read("five.g6"), "DQc\n");
    for graph in ["Complete(1)", "Petersen()", "Path(62)", "Wheel(63)", "Union(Grid(9, 9), Complete(1))"] {
        for file in ["g.g6", "g.dot"] {
            let script = format!(
                "G = {graph}\n:export {file}, G\nH = Graph(\"{file}\")\nPrint G; Print H; Count(G, 2) - Count(H, 2)"
            );
            let said = folder.output(&[], &script);
            let [.., ours, theirs, "0"] = said.lines().collect::<Vec<_>>()[..] else { panic!("{said}") };
            let factors = |line: &str| {
                BTreeSet::from_iter(
                    line.split(')')
                        .filter(|factor| factor.contains('δ'))
                        .map(|factor| factor.trim().to_owned()),
                )
            };
            assert_eq!(factors(ours), factors(theirs), "{graph} in {file}");
        }
    }
    let odd = ":export odd.dot, Graph(node-`a \"b\\`-7-`7`, lone)\nChromatic(Graph(\"odd.dot\"))";
    assert!(folder.output(&[], odd).ends_with("k^5 - 3 k^4 + 3 k^3 - k^2\n"));
}

#[test]
fn large_results_are_refused() {
    for call in [
        "Complement(Path(3000))",
        "LineGraph(Bipartite(1, 3000))",
        "Join(Path(1500), Path(1500))",
        "Box(Path(1500), Path(1500))",
        "ChromaticNumber(Distinct(σ1-σ3000))",
        "Edges(((1 - δ a b)^(10^10))^(10^10))",
        "Roots(k^2001 + 2)",
    ] {
        assert!(shown(call).contains("too large"), "{call}");
    }
}

#[test]
fn misuse_is_explained() {
    let script = [
        "Complement(δ a {1})",
        "Complement(2 Cycle(4))",
        "ChromaticNumber(1 - δ a a)",
        "ChromaticNumber(a-b-c)",
        ":export g.g6, Contract(Cycle(3), 1, 2)",
        "Neighbours(Cycle(4), 5)",
        "Isomorphic(Cycle(4), 0)",
        "Delete(Cycle(4), 1, 3)",
        "Delete(Cycle(4), a-b)",
        "Contract(Cycle(4), 1, 5)",
        "Contract(Graph(Kent-Essex), Kent, Esex)",
        "Graph6(\"IheA@GUA\")",
        "Graph6(\"\")",
        "Graph6(IheA)",
        ":export g.g6",
        "Roots(k - k)",
        "Roots(Cycle(4))",
        "R = Roots(k)",
    ];
    insta::assert_snapshot!(script.map(shown).join("\n\n"));
}

#[test]
fn roots_are_a_table_and_a_record() {
    let script = "Roots(Chromatic(Petersen())); Roots(k^2 (k + 12) (k^2 - 2) (k^2 + 1)^3); Roots(7)";
    insta::assert_snapshot!(shown(script));
    let record: Value =
        serde_json::from_str(&Folder::new().output(&["--json"], "Roots(k^2 (k^2 - 3 k + 3))")).unwrap();
    let root = |re, im, multiplicity| json!({ "re": re, "im": im, "multiplicity": multiplicity });
    let roots =
        [root("0", "0", 2), root("1.500000000", "0.8660254038", 1), root("1.500000000", "-0.8660254038", 1)];
    assert_eq!(record, json!({ "kind": "roots", "roots": roots }));
}

#[test]
fn roots_are_plotted_from_a_saved_session() {
    let folder = Folder::new();
    folder.output(&["--session", "s.ekds"], "G = Delete(Graph(a-b), a, b)\nRoots(Chromatic(Cycle(5)))");
    assert!(folder.output(&["--replay", "s.ekds"], "").contains("as it was recorded"));
    let said = folder.output(&["--session", "s.ekds"], ":export s.html\n:export s.tex\nG");
    assert!(said.ends_with("Distinct(a) Distinct(b)\n"), "{said}");
    let page = folder.read("s.html");
    let number =
        |tag: &str, name: &str| tag.split(name).nth(1).unwrap().split('"').nth(1).unwrap().parse().unwrap();
    let dots: Vec<[f64; 2]> =
        page.split("<circle").skip(1).map(|tag| [number(tag, "cx"), number(tag, "cy")]).collect();
    // The roots are 0, 1, 2, 1 + i and 1 - i.
    let unit = dots[1][0] - dots[0][0];
    let places = dots
        .iter()
        .map(|[x, y]| [x - dots[0][0], dots[0][1] - y].map(|part| (part / unit * 10.0).round() as i32));
    assert_eq!(Vec::from_iter(places), [[0, 0], [10, 0], [20, 0], [10, 10], [10, -10]]);
    assert_eq!(folder.read("s.tex").matches("circle[radius").count(), 5);
}
