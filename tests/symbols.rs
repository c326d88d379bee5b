mod common;

use common::{Folder, shown};

const POTTS: &str =
    "Symbols v, w, x, y\nPotts(G) = SumOver(Product((a, b) in Edges(G): 1 + v δ a b), Vertices(G))\n";

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (script, wanted) in cases {
        assert_eq!(shown(&format!("{POTTS}{script}")), *wanted, "{script}");
    }
}

#[test]
fn polynomials_are_written_in_order_and_read_back() {
    check(&[
        ("(1 + w + v) (k - v)", "k v + k w + k - v^2 - v w - v"),
        ("P = (2 k - v w + 1)^3; P == 8 k^3 + 12 k^2 (1 - v w) + 6 k (1 - v w)^2 + (1 - v w)^3", "1"),
        ("Symbols t10, t2, `a b`; t10 + t2 + `a b`", "`a b` + t2 + t10"),
        ("Expand((1 + v δ a b)^2)", "1 + (v^2 + 2 v) δ a b"),
        ("Simplify(v δ a b + w δ a b)", "(v + w) δ a b"),
        ("Factor(2 k^3 v - 2 k v^3)", "2 k v (k - v) (k + v)"),
        ("Factor(Potts(Path(4)) (1 - v))", "-k (v - 1) (k + v)^3"),
        ("(k^2 - v^2) / (k + v)", "k - v"),
        ("Count(1 - δ x[1] x[2], 3) x", "6 x"),
    ]);
}

#[test]
fn polynomials_are_taken_apart() {
    check(&[
        ("At(k v, v + 1); At(k v, v, k); At(x^2 y, x, y - x)", "v^2 + v\nk^2\nx^2 y - 2 x y^2 + y^3"),
        ("P = (k + v)^4; Coefficient(P, v, 1); Coefficient(P, k, 9); Coefficient(P, w, -1)", "4 k^3\n0\n0"),
        ("Degree(k^2 v^5 + w, v); Degree(k, v)", "5\n0"),
        ("Falling(v, 3); Falling(-2, 3); Falling(3, 10^30); Falling(v, 0)", "v^3 - 3 v^2 + 2 v\n-24\n0\n1"),
        (
            "Binomial(2 v, 2); Binomial(-3, 2); Binomial(3, 5); Binomial(10^20, 10^20 - 1)",
            "2 v^2 - v\n6\n0\n100000000000000000000",
        ),
    ]);
}

#[test]
fn sums_keep_their_symbols() {
    check(&[
        ("Potts(Complete(3))", "k^3 + 3 k^2 v + k v^3 + 3 k v^2"),
        ("SumOver((1 + v δ a b) (1 + w δ b c), b)", "k + v + w + v w δ a c"),
        ("G = Grid(4, 5); At(Potts(G), v, -1) == Chromatic(G)", "1"),
        // Permutations by their fixed points, and by their inversions.
        (
            "SumOver(Distinct(i in 1..4: x[i]) Product(i in 1..4: 1 + (v - 1) δ x[i] {i}), 4)",
            "v^4 + 6 v^2 + 8 v + 9",
        ),
        (
            "Coefficient(SumOver(Distinct(i in 1..12: x[i]) Product(i in 1..12: 1 + (v - 1) δ x[i] {i}), 12), v, 0)",
            "176214841",
        ),
        (
            "SumOver(Distinct(i in 1..3: x[i]) Product(i in 1..3, j in 1..3, i < j: 1 + (v - 1) (x[i] > x[j])), 3)",
            "v^3 + 2 v^2 + 2 v + 1",
        ),
        ("Equal(v δ a b, δ a b); Equal((1 + v δ a b) δ a b, (v + 1) δ a b)", "0\n1"),
    ]);
}

#[test]
fn tutte_polynomials_have_their_published_values() {
    let petersen = "x^9 + 6 x^8 + 21 x^7 + 56 x^6 + 12 x^5 y + 114 x^5 + 70 x^4 y + 170 x^4 + 30 x^3 y^2 + 170 x^3 y \
                    + 180 x^3 + 15 x^2 y^3 + 105 x^2 y^2 + 240 x^2 y + 120 x^2 + 10 x y^4 + 65 x y^3 + 171 x y^2 \
                    + 168 x y + 36 x + y^6 + 9 y^5 + 35 y^4 + 75 y^3 + 84 y^2 + 36 y";
    check(&[
        (&format!("Tutte(Petersen(), x, y) == {petersen}"), "1"),
        ("Tutte(Complete(7), 1, 1); Tutte(Grid(4, 4), 1, 1); Tutte(Complete(6), 2, 0)", "16807\n100352\n720"),
        ("Tutte(Graph(a-b-c-a, e-f, g), v, 1); Tutte(Graph(a), x, y)", "v^3 + v^2 + v\n1"),
    ]);
}

#[test]
fn json_gives_terms() {
    let out = Folder::new().output(&["--json"], "Symbols v; 3 k^2 v - 1; v - v + k");
    let terms = r#""terms":[{"powers":{"k":2,"v":1},"coefficient":"3"},{"powers":{},"coefficient":"-1"}]"#;
    let in_k = r#"{"kind":"value","text":"k","coefficients":["0","1"]}"#;
    assert_eq!(out.trim(), format!("{{\"kind\":\"value\",\"text\":\"3 k^2 v - 1\",{terms}}}\n{in_k}"));
}

#[test]
fn symbols_survive_a_session_and_a_script() {
    let (folder, probe) = (Folder::new(), "Z\nW\nExpand((v + w)^2)\nF\n");
    let work = format!("{POTTS}Z = Potts(Cycle(4))\nW = 1 + w δ a b\nF = Factor(v^2 - w^2)\n{probe}");
    let wanted = folder.output(&["--json"], &work);
    folder.output(&[], &format!("{work}:save all.ekds"));
    folder.output(&[], ":load all.ekds\n:export all.ekd");
    for opening in [":load all.ekds", ":run all.ekd"] {
        assert!(folder.output(&["--json"], &format!("{opening}\n{probe}")).ends_with(&wanted), "{opening}");
    }
    assert_eq!(folder.run(&["--replay", "all.ekds"], "").code, 0);
}

#[test]
fn symbols_are_names_like_any_other() {
    let scripts = [
        "Symbols v, w\nW = 1 + v δ a b\n:list\n:show v\nv = 2\nW\n:undo\nW",
        "Symbols v\nZ = Expand((1 + v)^2)\nZ\nv = 2\nZ",
        "Symbols v\nZ = Expand((1 + v)^2)\n:forget v\nSymbols v\nZ",
        "Symbols v\nv + 1\n:forget v\n_",
        "Symbols = 2\nSymbols 3",
        "Symbols v\n:verify (1 + v δ a b)^2 = 1 + 2 v δ a b + v^2 δ a b = 1 + 3 v δ a b",
        "Symbols v\n:trace SumOver((1 + v δ a b) (1 + v δ b c))",
        "Symbols v\n:trace Factor(k^3 v - k v^3)",
    ];
    insta::assert_snapshot!(scripts.map(|script| format!("{script}\n---\n{}", shown(script))).join("\n\n"));
}

#[test]
fn what_a_symbol_cannot_do_is_an_error() {
    let scripts = [
        "Symbols",
        "Symbols k",
        "Symbols u t",
        "Symbols u, u",
        "Symbols u[1]",
        "v = v + 1",
        "δ u v",
        "Count(1 + v δ a b, 3)",
        "Solve(1 + v δ a b, 3)",
        "Expand(Or(v, δ a b))",
        "Count(a < v, 3)",
        "SumOver(δ a b, v)",
        "2^v",
        "At(k, 2, 3)",
        "Degree(k, t)",
        "Falling(v, 10^9)",
        "(k + v + 1)^100000",
        "Roots(k + v)",
        "Tutte(1 + v δ a b, 1, 1)",
    ];
    let shown = |script| shown(&format!("Symbols v\n{script}"));
    insta::assert_snapshot!(scripts.map(shown).join("\n\n"));
}
