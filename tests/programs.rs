//! Functions, ranges, indexed variables and tables.

mod common;

use common::{Folder, shown};
use serde_json::Value;

const RING: &str = "Ring(n) = Graph(i in 1..n: x[i] - x[Mod(i, n) + 1])\n";

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (script, wanted) in cases {
        assert_eq!(shown(script), *wanted, "{script}");
    }
}

fn records(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn published_sequences() {
    check(&[
        (
            "D(n) = Count(Distinct(i in 1..n: x[i]) Product(i in 1..n: x[i] != i), n); Print D(1), D(4), D(7)",
            "0 9 1854",
        ),
        ("C(n) = If(n == 0, 1, Sum(i in 0..n - 1: C(i) C(n - 1 - i))); C(8)", "1430"),
        (
            "Even(n) = If(n == 0, 1, Odd(n - 1)); Odd(n) = If(n == 0, 0, Even(n - 1)); Print Even(10), Odd(10)",
            "1 0",
        ),
        (
            "Phi(n) = Sum(i in 1..n, And(d in 2..n, Mod(n, d) == 0: Mod(i, d)): 1); Print Phi(1), Phi(36)",
            "1 12",
        ),
        ("T(n) = If(n < 1, 0, n + T(n - 1)); T(3000)", "4501500"),
        (
            "Wheels(n) = Graph(i in 1..n: 0 - i, i - (Mod(i, n) + 1)); Chromatic(Wheels(5)) == Chromatic(Wheel(6))",
            "1",
        ),
        ("Count(Product((a, b) in Edges(Path(4)): a < b), 6)", "15"),
    ]);
}

#[test]
fn arithmetic() {
    check(&[
        ("Print 0!, 2^3!, 3!^2, -3!, 20! / 18!", "1 64 36 -6 380"),
        ("5 / 2 * 6", "15"),
        ("(k^3 - 1) / (k - 1) + 1", "k^2 + k + 2"),
        ("6 δ a b / 3", "2 δ a b"),
        ("Print Mod(-7, 3), Mod(7, -3), Abs(-2)", "2 1 2"),
        ("Print 1 < 2 <= 2, 3 > 2 > 2, 1 + 1 == 2, 2 ≠ 2", "1 0 1 0"),
    ]);
}

#[test]
fn a_bound_name_hides_any_other_and_only_in_its_scope() {
    check(&[
        ("Sum(k in 1..3: k) + k", "k + 6"),
        ("F(n, k) = n^k; F(2, 3)", "8"),
        ("i = 2; Sum(i in 1..i: i) i", "6"),
        ("i = Sum(i in 1..3: i); i", "6"),
        ("F(n) = n + 1; n = F(3); n", "4"),
        ("G() = i; i = 5; Sum(i in 1..2: G())", "10"),
        ("Sum(d in 1..2, s1 in 3..3, Count in 2..2: d s1 Count(1 + 1)^2)", "72"),
        ("F(a) = δ a b; F(b)", "δ b b"),
        ("F(p) = Sum(a in 1..2: δ p {a}); F(a)", "δ a {1} + δ a {2}"),
    ]);
}

#[test]
fn new_words_change_no_earlier_script() {
    check(&[
        ("in = 2; for = 3; Sum = 4; If = 5; Print for in Sum If(2), And(for in Sum)", "240 1"),
        ("δ Ann Table (1 - δ a b)", "δ Ann Table (1 - δ a b)"),
        ("δ for a in", "δ for a in"),
        ("Table(n) = n + 1; Table(2)", "3"),
    ]);
}

#[test]
fn arguments_of_every_kind() {
    check(&[
        ("In(x, S) = δ x S; In(a, {1..3})", "δ a {1, 2, 3}"),
        ("Is(x, v) = δ x {v}; Is(Cat, Ada)", "δ Cat {Ada}"),
        (
            "All(L) = Distinct(L); All(σ1-σ3) All({a, b}) All(y[1]..y[2])",
            "Distinct(σ1, σ2, σ3) Distinct(a, b) Distinct(y[1], y[2])",
        ),
        (
            "Row(x, n) = Distinct(i in 1..n: x[i]); Row(y, 2) Row(z[7], 2)",
            "Distinct(y[1], y[2]) Distinct(z[7,1], z[7,2])",
        ),
        ("L = {a, σ4}; δ L[1] L[2] s[5] x[-1]", "δ a σ4 σ5 x[-1]"),
        ("Big(t) = t > 5; Count(Big(a + b), 3)", "1"),
        ("Gap(p, q) = Abs(p - q); Count(Gap(σ1, σ2) == 2, 3)", "2"),
        ("P(G, q) = SumOver(G, q); Print P(Path(2), k), \"and\", P(Graph(a-b, c), 3)", "k^2 - k and 18"),
        ("N(G) = Count(G, 2); Count(N(Graph(a, b)) δ c {1}, 5)", "1"),
        ("F(n) = Factor(Chromatic(Complete(n))); F(3)", "k (k - 1) (k - 2)"),
        ("Say(n) = If(Count(Cycle(n), 2), \"even\", \"odd\"); Print Say(4), Say(5)", "even odd"),
        ("Chromatic(Path(2)); F(n) = At(_, n); 7; F(3)", "k^2 - k\n7\n6"),
        ("Pets = Distinct(Cat, Dog); Values 2; Or(p in Pets: δ p {1})", "Or(δ Cat {1}, δ Dog {1})"),
    ]);
}

#[test]
fn empty_ranges() {
    check(&[
        ("Print Sum(i in 1..0: 1), Product(i in {}: 0), And(i in 1..0: 0), Or(i in 1..0: 1)", "0 1 1 0"),
        ("Print ExactlyOne(i in 1..0: 1), Distinct(i in 1..0: x[i]), Graph(i in 1..0: i)", "0 1 1"),
        ("Sum(i in 1..0: 1 / 0) + If(0, Count(Cycle(1)), 2)", "2"),
    ]);
}

#[test]
fn definitions_follow_functions_and_ranges_unless_they_compute() {
    check(&[
        ("F(n) = n; P = F(2); F(n) = 2 n; P", "4"),
        ("A = 1; B = A; F(n) = n + B; P = F(1); P; A = 2; P; :undo\nP", "2\n3\n2"),
        ("n = 1; P = Product(i in 1..n: δ x[i] a); n = 2; P", "δ x[1] a δ x[2] a"),
        ("n = 3; F(m) = Count(Cycle(m), 3); P = F(n); n = 4; Print P, F(n)", "6 18"),
        ("F(n) = If(n, n F(n - 1), 1); F = F(3); F", "6"),
        ("G = Graph(a-b, c); Same(H) = H; P = Same(G); Count(P, 2)", "4"),
    ]);
}

#[test]
fn layout() {
    check(&[
        ("A = 2\n  F(n) = n +\n    A\nF(1)", "3"),
        ("Sum(i in 1..3:\n  i) + Sum(i in 1..3\n  : i) + Sum(i in 1..3:i)", "18"),
        ("A = 1 <\n2\nA", "1"),
        ("`my f`(`a b`) = `a b` + 1; `my f`(1)", "2"),
    ]);
}

#[test]
fn errors_give_the_place_the_cause_and_the_mend() {
    let scripts = [
        "1 / 0",
        "12 / 2 k",
        "2 / a == b",
        "Half(n) = (n / 2)!\nTwice(n) = 2 Half(n)\nSum(i in 2..5: Twice(i))",
        "F(n) = Count(Cycle(n), 3)\nF(2)",
        "F(n) = n + Typo\nF(1)",
        "F(n) = F(n + 1)\nF(0)",
        "F(n) = n\nF(1, 2)",
        "F(n) = n\nF",
        "F(0) = 1",
        "F(a, a) = 1",
        "F(n) = Cycle(n, n)",
        "A = 1\nF(n) = n + A\nA = F(1)",
        "F(n) = δ a {n}\nP = F(1)\nF(n) = Cycle(n)\nP",
        "If(n = 0, 1, 2)",
        "If(a == 1, 1, 2)",
        "Sum(i in 1..10^12: i)",
        "Sum(i in 1..3, i)",
        "Sum(δ a b)",
        "Sum(i in 5: i)",
        "Sum((a, b) in 1..3: a)",
        "Not(i in 1..3: i)",
        "Count(i in 1..3: i)",
        "1 + Table(i in 1..3: i)",
        "Edges(δ a {1})",
        "x[k]",
        "x[1] + x[2]",
        "x[1] = 3",
        "Abs(δ a b)",
        "(10^9)!",
        "for i in range(3): i",
        "[i^2 for i in range(3)]",
        "7 % 2",
        "def f(n): n",
        "Chromatic(G) = k^2",
        "Sum(i in 1..3: 1) = 3",
    ];
    let shown: Vec<_> = scripts
        .iter()
        .map(|script| format!("> {}\n{}", script.replace('\n', "\n> "), shown(script)))
        .collect();
    insta::assert_snapshot!(shown.join("\n\n"));
}

#[test]
fn a_table_has_a_line_for_each_row() {
    let folder = Folder::new();
    let script = "Table(i in 1..2500: i^2)";
    let rows = records(&folder.output(&["--json", "-e", script], ""));
    assert_eq!(rows.len(), 2500);
    assert!(rows.iter().zip(1u64..).all(|(row, i)| row["cells"][1]["text"] == (i * i).to_string().as_str()));
    let text = folder.output(&["-e", script], "");
    assert_eq!(text.lines().count(), 2501);
    assert_eq!(text.lines().last().unwrap().split_whitespace().collect::<Vec<_>>(), ["2500", "6250000"]);

    assert_eq!(shown("Table(i in 1..1, i in 5..5: i)"), "  i  i  i\n  1  5  5");
    let ran = folder.run(&["-e", "Table(i in {2, 4, 5}: (i / 2)!)"], "");
    assert_eq!((ran.code, ran.out.lines().count()), (1, 3), "{}", ran.out);
    assert!(ran.err.contains("i = 5"), "{}", ran.err);
}

#[test]
fn every_graph_of_a_file_in_any_format() {
    let folder = Folder::new();
    folder.write("all.g6", "\u{feff}>>graph6<<B?\r\n\r\nBw\r\n");
    folder.write("all.dot", "graph { a; b; c }\ngraph { a -- b -- c -- a }");
    folder.write("none.g6", "");
    folder.write("bad.g6", "Bw\nnot a graph\n");
    for (file, label) in [("all.g6", "Graph6(\"Bw\")"), ("all.dot", "Graph(\"all.dot\", 2)")] {
        let rows =
            records(&folder.output(&["--json"], &format!("Table(G in Graphs(\"{file}\"): Count(G, 3))")));
        let counts: Vec<_> = rows.iter().map(|row| row["cells"][1]["text"].as_str().unwrap()).collect();
        assert_eq!((counts, rows[1]["cells"][0]["text"].as_str()), (vec!["27", "6"], Some(label)));
    }
    assert_eq!(folder.output(&[], "Sum(G in Graphs(\"none.g6\"): 1)"), "0\n");
    let ran = folder.run(&[], "Table(G in Graphs(\"bad.g6\"): 1)");
    assert!(ran.out.is_empty() && ran.err.contains("bad.g6:2"), "{}", ran.err);
}

#[test]
fn it_all_survives_saving_exporting_and_replaying() {
    let folder = Folder::new();
    folder.write("two.g6", "B?\nBw\n");
    let work = format!(
        "{RING}P = 3\nScaled(n) = P(n + 1)!  // A product, and no call.\nChromatic(Path(3))\nLast(n) = At(_, n)\nn = 3\n\
         Live = Product(i in 1..n, i != 2: x[i] <= n! / 3) Differ(a, b)\nV = If(Count(Ring(3), 2), a, Vertices(Ring(3)))\n\
         Total = Sum(G in Graphs(\"two.g6\"): Count(G, 3))\nTable(i in 1..1200: i)\nTable(G in Graphs(\"two.g6\"): Count(G, 2))\n"
    )
    .replace("n = 3\n", "n = 3\nDiffer(p, q) = 1 - δ p q\n");
    let probe = "n = 4\nPrint Scaled(2), Last(3), Live, V, Total, Chromatic(Ring(4))";
    let last =
        |script: &str| folder.output(&[], &format!("{script}\n{probe}")).lines().last().unwrap().to_owned();
    let wanted = last(&format!("{work}:save all.ekds\n:export all.ekd"));
    assert!(
        wanted.starts_with("18 12 (x[1] <= 8) (x[3] <= 8) (x[4] <= 8) (1 - δ a b) {x[1], x[2], x[3]} 33"),
        "{wanted}"
    );
    std::fs::remove_file(folder.path("two.g6")).unwrap();
    assert_eq!(last(":load all.ekds\n:export again.ekd"), wanted);
    assert_eq!(last(":run all.ekd"), wanted);
    assert_eq!(last(":run again.ekd"), wanted);
    folder.output(&["--replay", "all.ekds"], "");
}

#[test]
fn homework_may_use_the_new_forms() {
    let holds = |chain: &str| {
        records(&Folder::new().output(&["--json"], &format!(":verify {chain}")))[0]["holds"] == true
    };
    assert!(holds("4!=24 = 5! / 5 = Product(i in 1..4: i)"));
    assert!(holds("δ x[1] x[2] [1 - δ x[1] x[2]] = 0"));
    assert!(holds("k[k - 1] = k^2 - k"));
    assert!(holds("(a != b) = 1 - δ a b"));
    assert!(!holds("δ x[1] x[2] = δ x[1] x[3]"));
}

#[test]
fn distinct_takes_arithmetic() {
    let queens = "Q(n) = Count(Distinct(i in 1..n: q[i]) Distinct(i in 1..n: q[i] + i) Distinct(i in 1..n: q[i] - i), n)";
    // OEIS A000170.
    assert_eq!(shown(&format!("{queens}\nPrint Q(4), Q(6), Q(8)")), "2 4 92");
    assert_eq!(shown("Values 4; D = Distinct(2 a, b, 3); Equal(D, (2 a != b) (b != 3))"), "1");
    assert!(shown("Distinct(a b c)").contains("side by side"));
}
