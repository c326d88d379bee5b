//! What people write with another meaning is read as they mean it, or refused. What ekd prints reads back.

mod common;

use common::{Folder, outcomes, shown, value};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const PEOPLE: &str = "Values Ann, Bob, Cy; Ages = Distinct(a, b, c)\n";

#[test]
fn what_has_one_meaning_on_paper_has_it_here() {
    for (script, meant) in [
        ("δij", "δ i j"),
        ("1 - δᵢⱼ", "1 - δ i j"),
        ("δσ₁σ₂", "δ σ1 σ2"),
        ("2 δ_pq δ_qr", "2 δ p q δ q r"),
        ("δ_{pq}δ_{q,r}", "δ p q δ q r"),
        ("δ_(x1x2)", "δ x1 x2"),
        ("δ_{Cat, Dog}", "δ Cat Dog"),
        ("δ_{ij} k", "δ i j * k"),
        ("Same(i, j) = δij; Same(x, y)", "δ x y"),
        ("δab c", "δ ab c"),
        ("δCat {1}", "δ Cat {Ann}"),
        ("Count(δ a b Abs(a - c) == 1)", "4"),
        ("Count(δ a b not(δ b c))", "6"),
        ("SumOver(δ a b Chromatic(Path(1)), 3)", "9"),
        ("P = Chromatic(Cycle(4)); P(-1)", "14"),
        ("P = k (k - 1); P(4) / P(3) + P(3)^2", "38"),
        ("P = k + 1; Q = P(2); P = k + 2; Q", "3"),
        ("Sum = k + 1; Sum(2)", "3"),
        ("P = k + 1; F(n) = n P(2); F(5)", "15"),
        ("F(P) = P(2); F(k + 1) + F(5)", "13"),
        ("Chromatic(Cycle(4))(3)", "18"),
        ("k^2; _(3)", "9"),
        ("P = 3; P(2)^2", "12"),
        ("Count(Distinct(a + 1))", "3"),
        ("Sum(n in 3..4: (-1)^n Chromatic(Cycle(3)))", "0"),
        ("k == 3", "1"),
        ("k^2 == 3 k", "0"),
        ("Chromatic(Cycle(3)) == 6", "1"),
        ("Count(δ a b (k == 4), 4)", "4"),
        ("Values k; X = k - 3 == 0; Values 3; X", "1"),
        ("Values k; At(SumOver(δ a {5}), 5) + At(SumOver(δ a {5}), -1)", "2"),
    ] {
        assert_eq!(value(&format!("{PEOPLE}{script}")), meant, "{script}");
    }
}

#[test]
fn what_has_two_meanings_is_refused_at_its_place_with_a_mend() {
    for (script, column, mend) in [
        ("1 - δ ij", 5, "δ i j"),
        ("Clue = δ Cat", 8, "δ(Cat)"),
        ("Count(δi,j)", 7, "δ(i)"),
        ("δijδjl", 1, "δ(ijδjl)"),
        ("δ_p q", 1, "δ i j {1}"),
        ("δ_ij {1}", 1, "δ i j {1}"),
        ("SumOver(d a b d e)", 15, "δ a b d e"),
        ("Count(c d e == 6)", 9, "d * e"),
        ("δ a b d b c", 7, "δ a b δ b c"),
        ("Distinct(xyz)", 1, "δ(xyz)"),
        ("P = k + 1; P(k + 1)", 12, "P * (…)"),
        ("F(P) = P(k + 1); F(k^2)", 18, "At(P, …)"),
        ("Symbols x; p = x + 1; p(3)", 23, "At(p, …)"),
        ("Count(a mod 2 == 0)", 9, "Mod(a, n)"),
        ("Count(a div 2 == 0)", 9, "a / b"),
        ("Count(not a == b)", 7, "Not(A)"),
        ("Count(if a == 1 then b == 2)", 7, "Implies(A, B)"),
        (":count (a == 1) or (a == 2)", 17, "Or(A, B)"),
        ("Clue = a != Bob and a != Cy", 17, "And(A, B)"),
        ("Count((δ a b) OR (δ b c))", 15, "Or(A, B)"),
        ("Count(δ a b or δ b c)", 13, "Or(A, B)"),
        ("Count(δ a b Not (δ b c))", 13, "Not(A)"),
        ("n = 7; half = n // 2", 17, "Floor(a / n)"),
        ("F(n, m) = n (n + 1)//(2 m)", 20, "Floor(a / n)"),
        ("k (k - 1) / k (k - 1)", 15, "A / (B C)"),
        ("d a b d b c = d a b e", 13, ":verify d a b d b c = d a b e"),
        ("k^2 - k = k (k - 1)", 9, ":verify k^2 - k = k (k - 1)"),
        ("Chromatic(G) = k^2", 1, "A == B"),
        ("G = Cycle(3); Count(G) = 6", 15, "A == B"),
        ("k δ i k", 1, "`k`"),
        ("SumOver(δ i k δ k j, k)", 22, "SumOver(E, {k})"),
        ("Count(j + k == 5)", 7, "j + `k`"),
        ("Chromatic(Complete(1) + Cycle(4))", 11, "Join(G, H)"),
        ("Chromatic(Cycle(3) × Path(2))", 11, "Box(G, H)"),
        ("G = Cycle(4); Chromatic(G - x)", 25, "Delete(G, a, b)"),
        ("n = 3; Graph(1-2-n)", 18, "σ[n]"),
        ("Chromatic(K4)", 11, "Complete(4)"),
        ("Chromatic(Petersen)", 11, "Petersen()"),
        ("Chromatic(x-y-z-x, 3)", 20, "σ3"),
        ("Chromatic(1-2-3-1, 3)", 20, "σ3"),
        ("Chromatic(x-y, k)", 16, "`k`"),
        ("Graph(xy, yz)", 7, "x-y, y-z"),
        ("H = Category(red, tan, fair); P = Category(red, blue, green); Count(H P)", 69, "RedHair"),
        ("Clue = Before(Ann, Bob)", 8, "Before(Cat, Ben)"),
        ("Clue = Ann < Bob; :solve Ages Clue", 8, "Age(Ada) < Age(Ben)"),
        ("Count(Ages (Ann != Bob))", 12, "Before(Cat, Ben)"),
        (":solve Ages Bob", 8, "Before(Cat, Ben)"),
        ("M = Category(Jan, Feb, Mar); Count(M(a) < M(b))", 36, "M = Scale(…)"),
        ("Count(Ages(x) < Ages(Bob))", 7, "Scale"),
        ("Price = Scale(4, 6, 8); Count(Price (a) == 4)", 31, "Price * (…)"),
        ("Price = Scale(4, 6, 8); Count(Price(a) == 4, 5)", 31, "Values 3"),
        ("Pets = Category(x, y, z); Clue = Pets[Bob] == x", 34, "Cat == Ada"),
        ("Count(Distinct(q1, q2) (q[1] < q[2]))", 7, "q[1]"),
        ("Count(Distinct(T, O) (TO > 2))", 7, "10 a + b"),
        ("Values 1,500, 2,250", 8, "1500"),
        ("Values 1,500", 8, "1, 500"),
        ("δ a {1,000}", 6, "1000"),
        ("Values k; At(SumOver(δ a {5}), 2)", 11, "SumOver(E, 2)"),
        ("Values k; P = SumOver(δ a {5} (1 - δ a b)); Q = 2 P; Q(4)", 54, "SumOver(E, 2)"),
    ] {
        let records = outcomes(&format!("{PEOPLE}{script}"));
        let [error] = &records[..] else { panic!("{script}: {records:?}") };
        let hint = error["message"].as_str().unwrap().split_once("hint: ").unwrap().1;
        assert_eq!(error["kind"], "error", "{script}");
        assert_eq!((&error["line"], &error["column"]), (&2.into(), &column.into()), "{script}: {error}");
        assert!(hint.contains(mend), "{script}: {hint}");
    }
}

#[test]
fn a_refused_equation_defines_nothing() {
    let ran = Folder::new().run(&["--keep-going"], "A = 2\n3 A = 5\nA");
    assert_eq!((ran.code, ran.out.as_str()), (1, "2\n"));
}

#[test]
fn a_minus_under_a_definition_is_refused() {
    assert!(shown("P = k^2\n- k").contains("indent this line"));
}

#[test]
fn what_is_plain_gets_no_error_and_no_warning() {
    for script in [
        "Fred = 1 Harry = 2",
        "A = δ a b B = δ b c",
        "1; A = 2",
        "1\n  A = 2",
        "Print 1 A = 2",
        "\"Why\" A = 2",
        "A = 2\n-A",
        "A = 2\n\n- A",
        "A = 2\n  - 1",
        "δ a {1}; S = {1}; δ a S; Row = σ1-σ3; δ Row; δ(ab)",
        "δ a b d c; δ _x y; δ CA OR NV; δ Times Post δ x y; δ a `or` δ b c",
        "SumOver(δ a {1} δ a b, k)",
        "SumOver(δ i k, {k}); SumOver(δ i k, {i, k}, k); k δ i `k`; Chromatic(j-k) / k",
        "Before(a, Bob); Before(1, 2); Distinct(σ1); Distinct(a)",
        "Ages And(δ a b δ b c); Ages or(δ a b, δ b c); Ages or (i in 1..2: δ a {i}); Print and(δ a b)",
        "Count(a + b == k + 1); Count(Graph(a-ab-b)); Count(j + `k` == 5); Count(`j` + k == 5)",
        "Count(young middle old == 6); Count(2 times == 4); not (a == b)",
        "N = 2; SumOver(N Ages); :count N Ages (N > 1)",
        "6  // 6\n7 // seven days\nC = 1 - δ a b // 3\nD = (1 - δ a b) // 4\nE = 5; // 5\nF = 6 # 6",
        "12 / 2 * 3; 12 / (2 * 3); P = k + 1; P (k - 1); k(k - 1)",
        "Values 100,200,300; δ x[1,100] x[2,100] {100}; Values 1,2, 3; Grid(1,100)",
        "Chromatic(1-2, 3); Chromatic(x); Chromatic(`C4`); Graph(x-y, σ3); Chromatic(Ages δ x y)",
        "People = Category(Ann, Bob, Cy); Pets = Category(x, y, z); Count(People Pets Pets(1 - δ x a))",
        "Distinct(p) = 5",
    ] {
        let records = outcomes(&format!("{PEOPLE}{script}"));
        assert!(records.iter().all(|record| record.get("message").is_none()), "{script}: {records:?}");
    }
}

#[test]
fn an_error_names_what_was_probably_meant() {
    for (script, mend) in [
        (":solve a + b == 4, a < b", "conditions are multiplied"),
        (":solve a + b = 4", "A == B"),
        ("Clue = a = Ann", "A == B"),
        ("G = p-q-r-p", "Graph(a-b-c-a)"),
        ("x(x - 1)", "Symbols x"),
        ("Chromatic(Cycle(4), 3)", "Count(G, 3)"),
        ("Chromatic(\"map.dot\")", "Graph(\"edges.csv\")"),
        ("Graph(map.dot)", "in quotes"),
    ] {
        let said = shown(&format!("{PEOPLE}{script}")).split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(said.contains("error") && said.contains(mend), "{script}: {said}");
    }
}

#[test]
fn a_session_that_is_named_like_a_script_is_saved_with_a_warning() {
    let ran = Folder::new().run(&[], "A = 1\n:save work.ekd\n:load work.ekd");
    assert!(ran.code == 0 && ran.err.contains(":export"), "{}", ran.err);
}

#[test]
fn a_graph_is_printed_with_its_lone_vertices() {
    for (graph, vertices) in [
        ("Path(1)", 1),
        ("Bipartite(0, 3)", 3),
        ("Graph(a-b, Hobart)", 3),
        ("Graph(a-b, c) (1 - δ a e)", 4),
        ("GetExpression(Graph(a-b, c))", 3),
    ] {
        assert_eq!(
            value(&format!("Degree(Chromatic({}), k)", value(graph))),
            vertices.to_string(),
            "{graph}"
        );
    }
}

#[test]
fn each_line_of_a_derivation_reads_back() {
    for (names, start) in [
        ("", "SumOver(δ i k δ k j)"),
        ("", "SumOver((1 - δ i k) (1 - δ i j), i)"),
        ("", "SumOver(δ Cat Dog δ Eel Eel)"),
        ("", "SumOver(Distinct(a, b, d)), method = contract"),
        ("", "Chromatic(WA-SA-NT, TA), edge = WA-SA"),
        ("", "Chromatic(j-k), edge = j-k"),
        ("", "Chromatic(12-23), edge = 12-23"),
        ("", "Chromatic(a-b, σ3), edge = a-b"),
        ("G = Graph(G-H-1-G); H = 2", "Chromatic(G), method = contract"),
    ] {
        let record = outcomes(&format!("{names}\n:trace {start}")).pop().unwrap();
        let result = record["result"].as_str().unwrap();
        for step in record["steps"].as_array().unwrap() {
            let line = step["expr"].as_str().unwrap();
            assert_eq!(value(&format!("{names}\nEqual({line}, {result})")), "1", "{start}: {line}");
        }
    }
}

/// Names that mean something else somewhere.
const AWKWARD: [&str; 16] = [
    "d", "k", "j", "or", "OR", "Not", "mod", "sum", "Table", "ab", "delta", "symbols", "ans", "s1", "x", "in",
];

/// An expression over three such names, each in back quotes.
fn awkward() -> impl Strategy<Value = (String, &'static str)> {
    let factors = select(
        &[
            "(α * β * γ == 4)",
            "(α * (β + 1) > γ)",
            "(α + k == β)",
            "(α + β == 4)",
            "δ(α, β) δ(β, γ)",
            "δ(α, β, γ, α, β)",
            "δ(α)",
            "δ(α, β) (1 - δ(β, γ))",
            "Distinct(α)",
            "Before(α, β)",
            "Before(1, 2)",
            "(k + 1)",
        ][..],
    );
    let names = [select(&AWKWARD[..]), select(&AWKWARD[..]), select(&AWKWARD[..])];
    (prop::collection::vec(factors, 1..4), names).prop_map(|(factors, [a, b, c])| {
        let quoted = |word: &str| match word {
            "α" => format!("`{a}`"),
            "β" => format!("`{b}`"),
            "γ" => format!("`{c}`"),
            other => other.into(),
        };
        (factors.join(" * ").split_inclusive(|_| true).map(quoted).collect(), a)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_printed_reads_back_whatever_is_defined(
        (written, name) in awkward(),
        later in select(&["", "2", "δ p q", "{1, 2}", "σ1..σ3"][..]),
    ) {
        let hiding = if later.is_empty() || name == "k" { String::new() } else { format!("`{name}` = {later}") };
        let script = format!("Values Ann, Bob, Cy\nP = GetExpression({written})\n{hiding}\n");
        let printed = value(&format!("{script}P * 2"));
        prop_assert_eq!(value(&format!("{script}SumOver({printed}) == 2 SumOver(P)")), "1", "{}", printed);
    }
}

#[test]
fn a_copied_prompt_is_skipped() {
    for (script, wanted) in [
        ("ekd> Z = 5\nekd> Z + 1", "6"),
        ("Z = 5\n  ekd> Z\nekd>\ntry> ekd> Z Z", "5\n25"),
        ("ekd> Z = (5 +\n     1)\n       2\nekd> Z", "12"),
        ("ekd> 2 * 3\n  6\nekd> :count δ a b, 2", "6\n6\n  2 solutions"),
        ("ekd = 4\nekd\nPrint \"ekd> \" ekd", "4\nekd>  4"),
    ] {
        assert_eq!(shown(script), wanted, "{script}");
        assert_eq!(Folder::new().output(&[], script).trim_end(), wanted, "{script}");
    }
}

#[test]
fn a_call_of_a_hidden_function_is_no_product() {
    assert!(common::refusal("Cycle = Complete(5); Count(Cycle(4), 5)").contains("CYCLE(…)"));
    assert!(common::refusal("Path = δ a b; n = 2; Path(n)").contains("a call or a product"));
    assert_eq!(value("Cycle = Complete(5); Count(CYCLE(4), 5)"), "260");
    assert_eq!(value("Path = 7; Path(2) + Path (2)"), "28");
}
