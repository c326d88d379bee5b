//! An exported script rebuilds its session, with no other file.

mod common;

use common::Folder;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const FILES: [(&str, &str); 3] =
    [("p.txt", "a b\nb c\n"), ("e.txt", "A B\nB n\nk d\nalone\n"), ("three.g6", "B?\nBg\nBw\n")];

/// Statements that hide, capture or outlive one another's names.
const STATEMENTS: &[&str] = &[
    "Values 3",
    "Values Ada, Ben",
    "Values 2, 4, 6",
    "Symbols v",
    "A = 2",
    "b = 1",
    "a = σ1",
    "n = 3 // 2 more",
    "B = 1 - δ x y",
    "P = δ a b",
    "P = P (1 - δ b c)  // Built up.",
    "P = Simplify(d * x == 4)",
    "P = GetExpression(a + b == 4)",
    "P = Expand(δ a b {Ada} δ c {1, 2})",
    "Q = Distinct(a, b, c) B",
    "Q = SumOver(P, {a}, 3) + B",
    "Q = Factor(Chromatic(G))",
    "Q = _",
    "Q = Expand((1 + v δ a b)^2)",
    "B = δ x y {1}  // A clue.\nP = δ a {2}\nQ = GetExpression(B P δ e f)\nB = δ x {2}",
    "P = Without(Q, B)",
    "Cat = Scale(4, 6, 8)",
    "P = Cat(a) + Cat[4] < x[1] + 6",
    "Q = Simplify(P (x[2] != 2))",
    "x = {1, 2}",
    "P = δ a x",
    "Distinct(p) = 5",
    "Graph(p) = p",
    "GetExpression = 4",
    "G = Graph(a-b, c)",
    "G = graph(\"e.txt\")",
    "G = (graph(\"three.g6\", 2)) B",
    "F(n) = Count(graph(\"e.txt\"), n); F(2)",
    "F(n) = Chromatic(graph(\"three.g6\", n)); F(1)",
    "F(n) = n Sum(H in Graphs(\"three.g6\"): Count(H, n)); F(1)",
    "Files = [\"@/e.txt\", \"@/p.txt\"]",
    "G = graph(Files[2])",
    "Q = Sum(i in 1..2: Count(graph(Files[i]), 3))",
    "F(n) = Chromatic(graph(Files[n])); F(1); F(2)",
    "L = [graph(\"e.txt\"), [1, \"a\"], Expand(δ a b δ b c)]",
    "L = List(H in Graphs(\"three.g6\"): Chromatic(H))",
    "L = _",
    "L",
    "F(a) = a _",
    "Q = F(2)",
    "Count(graph(\"e.txt\"), 2)",
    "P",
    "- 5",
    "Print _",
    "\"A caption.\"",
    ":note A note",
    ":forget B",
    ":forget b",
    ":undo",
    ":redo",
    ":reset",
    ":save @/s.ekds",
    ":load @/s.ekds",
    ":save @/t.ekds; :load @/t.ekds",
    ":save @/t.ekds; :load @/t.ekds",
];

/// What is asked afterwards, with changes in between that a kept result must not follow.
const PROBES: &str = "Count(_, 3); c = 2; Ada = 1; Count(P, 3); SumOver(Q, 3); SumOver(G, 3); SumOver(F(2), 3); A; n; Length(L); Count(L[3], 3); Count(Without(Q, B), 3)";

fn answers(session: &mut ekd::Session) -> Vec<String> {
    let answer = |probe| match session.run(probe).pop().filter(|last| !last.is_warning()) {
        Some(outcome) if outcome.is_error() => "an error".into(),
        last => last.map(|outcome| outcome.to_string()).unwrap_or_default(),
    };
    PROBES.split("; ").map(answer).collect()
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]
    #[test]
    fn any_session_is_rebuilt(statements in prop::collection::vec(prop::sample::select(STATEMENTS), 1..24)) {
        let folder = Folder::new();
        let place = folder.path("").display().to_string();
        let mut session = ekd::Session::new();
        for (name, content) in FILES {
            folder.write(name, content);
        }
        for statement in statements {
            let with_paths = statement.replace("(\"", "(\"@/").replace('@', &place);
            session.run(&with_paths);
        }
        let told = session.run(&format!(":export {place}/out.ekd"));
        let script = folder.read("out.ekd");
        let wanted = answers(&mut session);
        drop(folder);
        let mut rebuilt = ekd::Session::new();
        let errors: Vec<_> = rebuilt.run(&script).into_iter().filter(ekd::Outcome::is_error).collect();
        prop_assert!(errors.is_empty(), "{}\n{script}", errors[0]);
        prop_assert_eq!(answers(&mut rebuilt), wanted, "{:?}\n{}", told, script);
    }
}

#[test]
fn no_statement_that_read_a_graph_is_dropped() {
    let folder = Folder::new();
    for (name, content) in FILES {
        folder.write(name, content);
    }
    let work = "A = 3\nF(n) = Count(Graph(\"e.txt\"), n)\n:count F(2) δ a b, 2\nPrint \"It is\", F(3)\n\
        :verify Chromatic(Graph(\"three.g6\", 3)) = k (k - 1) (k - 2)\n\
        Table(i in 1..3: Count(Graph(\"three.g6\", i), 3))\nG = Graph(\"e.txt\")\nG\n";
    let results = |output: String| {
        let records = output.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let facts =
            |record: serde_json::Value| ["text", "sum", "holds", "cells"].map(|field| record[field].clone());
        records.filter(|record| record["kind"] != "warning").map(facts).collect::<Vec<_>>()
    };
    let wanted = results(folder.output(&["--json"], &format!("{work}:export out.ekd")));
    assert_eq!(wanted.len(), 7);
    assert_eq!(results(Folder::new().output(&["--json"], &folder.read("out.ekd"))), wanted);
}

#[test]
fn what_cannot_be_rebuilt_is_named() {
    let work =
        "F(n) = Count(Graph(\"unread.txt\"), n)\nA = δ a b\nB = A A\n:forget A\n:save s.ekds\n:load s.ekds";
    let ran = Folder::new().run(&[], &format!("{work}\n:export out.ekd"));
    assert!(ran.code == 0 && ran.err.contains("out.ekd cannot rebuild F and B"), "{}", ran.err);
}

#[test]
fn a_kept_result_keeps_its_symbols_and_its_unnamed_values() {
    let again = "\n:save s.ekds\n:load s.ekds\n:export out.ekd";
    let ran = Folder::new().run(&[], &format!("Symbols v\nZ = SumOver(1 + v δ a b)\nv = 2{again}"));
    assert!(ran.err.contains("out.ekd cannot rebuild Z"), "{}", ran.err);

    let folder = Folder::new();
    folder.run(&[], &format!("S = {{Red, Blue}}\nT = If(Count(1, 1), S, S)\nRed = 2{again}"));
    assert_eq!(folder.output(&["out.ekd", "-e", "Blue = 1; Count(δ a T, 3)"], ""), "2\n");
}
