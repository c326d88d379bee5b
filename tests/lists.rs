//! Lists, and what the user's functions do with their arguments.

mod common;

use common::{refusal, shown, value};

const THETA: &str =
    "Leg(i, n) = Graph(a - x[i, 1], x[i, n - 1] - b) Graph(j in 1..n - 2: x[i, j] - x[i, j + 1])
Theta(L) = Product(i in 1..Length(L): Leg(i, L[i]))\n";

#[test]
fn a_list_keeps_its_order_and_its_repeats() {
    for (script, wanted) in [
        ("[3, 2, 2]", "[3, 2, 2]"),
        ("Sum(x in [2, 2, 3]: x)", "7"),
        ("L = [[1, 2], [3, 4]]; 10 L[2, 1] + L[1][2]", "32"),
        ("List(i in 1..3, j in 1..i: 10 i + j)", "[11, 21, 22, 31, 32, 33]"),
        ("Sum((p, q) in [[1, 2], [3, 4]]: p q)", "14"),
        ("Length([]) + Length([[]])", "1"),
        ("Position([k, k + 1, 1 + k], 1 + k)", "2"),
        ("Position([5], 6)", "0"),
        ("Max([4, 9], 7) - Min(i in 1..4: (i - 3)^2)", "9"),
        ("Coefficients(Chromatic(Cycle(4)))", "[0, -3, 6, -4, 1]"),
        ("[1, k + k] == [1, 2 k]", "1"),
        ("n = 2; L = [n, n^2]; n = 3; L", "[3, 9]"),
        ("x = {a, b, c}; Count(Product(i in 1..3: 1 - δ x[i] {1}) δ a b, 3)", "4"),
        ("Count([Cycle(3), Path(2)][1], 3)", "6"),
        ("Count(Product(r in {{a, b}, {b, c}}: Distinct(r)), 3)", "12"),
        ("A = {a, b}; B = {b, c}; Count(Product(r in {A, B}: Distinct(r)), 3)", "12"),
        ("A = {a, b}; B = {b, c}; All = {A, B}; Count(Distinct(All), 3)", "6"),
        ("Count(Distinct(x[1]-x[3]), 3)", "6"),
        ("T = If(Count(1, 1), {Red, Blue}, 0); Red = 2; δ a T", "δ a {Red, Blue}"),
        ("L = [1, 3]; Count(δ a L δ b {L, 2}, 4)", "6"),
        ("Count([a * b, c][1] == 4, 4)", "3"),
        ("Position(Neighbours(Cycle(4), 1), 4)", "2"),
        ("Position(Edges(Graph(a-b-c)), [c, b])", "2"),
        ("Position([1, δ a b {1}], δ b a {1})", "2"),
        ("G = Graph(a-b, c); P = Product(H in Components(G): H); P", "(1 - δ a b) Distinct(c)"),
    ] {
        assert_eq!(value(script), wanted, "{script}");
    }
}

/// A theta graph's colourings are counted by whether its two ends agree.
#[test]
fn theta_graphs_have_their_known_polynomial() {
    let known = "Known(L) = k Product(n in L: ((k - 1)^n + (-1)^n (k - 1)) / k) + \
                 k (k - 1) Product(n in L: ((k - 1)^n - (-1)^n) / k)\n";
    let check = "And(L in [[2, 2], [2, 2, 3], [3, 4, 5, 5]]: Chromatic(Theta(L)) == Known(L))";
    assert_eq!(value(&format!("{THETA}{known}{check}")), "1");
}

#[test]
fn a_call_is_worked_out_once_in_a_statement() {
    let fibonacci = "F(n) = If(n < 2, n, F(n - 1) + F(n - 2))\n";
    assert_eq!(value(&format!("{fibonacci}F(100)")), "354224848179261915075");
    assert_eq!(value("m = 1; F(n) = n + m; F(1); m = 5; F(1)"), "6");
}

#[test]
fn a_functions_own_variable_captures_no_argument() {
    let functions = "F(p) = SumOver(δ p a, {a}); G(p) = SumOver((1 - δ p a) δ p c, {a})\n";
    for (call, wanted) in [("F(a)", "1"), ("F(b)", "1"), ("Equal(G(a), (k - 1) δ a c)", "1")] {
        assert_eq!(value(&format!("{functions}{call}")), wanted, "{call}");
    }
    for (script, wanted) in [
        ("F(x) = SumOver(δ x[1] {1} δ y[1] {2}, {y[1]}, 3); F(y)", "δ y[1] {1}"),
        ("G = Cycle(4); W(p, q) = Count(G δ p q, Vertices(G), 3); W(σ1, σ3)", "12"),
        ("G = Graph(a-b-c); Ways(C) = Count(G C, {a, b, c}, 3); Ways(δ a c)", "6"),
        ("M(E, i) = SumOver(E, σ[i], 3); M(Path(2), 1)", "2"),
        ("W(n) = Sum(v in {a, b}: Count(δ v {1} Distinct(a, b), {a, b}, n)); W(3)", "4"),
        ("F(E) = SumOver(E, {a}); F(δ a b)", "1"),
    ] {
        assert_eq!(value(script), wanted, "{script}");
    }
    assert_eq!(value("Total(E, v) = SumOver(E, {v}); Total(1 - δ a b, a)"), "k - 1");
}

#[test]
fn vertices_compare_by_their_order_in_a_condition() {
    assert_eq!(value("Sum(p in Vertices(Path(4)), p > σ2: 1)"), "2");
    assert_eq!(value("First(p, q) = If(p < q, 1, 2); 10 First(a, b) + First(b, a)"), "12");
    assert_eq!(value("If(σ1 < σ2, 1, 2) + If(Vertices(Graph(a-b))[2] == b, 10, 20)"), "11");
    for clue in [
        "Count(If(a == b, 1, 0), 3)",
        "If(x[1] < x[2], 1, 0)",
        "A = σ1; B = σ2; If(A < B, 1, 0)",
        "F(C) = If(C, 1, 0); F(δ a b)",
        "Values 3; Price = Scale(4, 6, 8); F(p) = If(Price(p) > 5, 1, 0); F(Cat)",
    ] {
        assert!(refusal(clue).contains("Implies"), "{clue}");
    }
}

#[test]
fn a_bracket_after_a_parameter_is_read_by_what_was_passed() {
    for (script, wanted) in [
        ("Sum(n in 1..3: Chromatic(Path(n))(3))", "21"),
        ("G(x) = x(x - 1)(x - 2); G(k - 1) == Falling(k - 1, 3)", "1"),
        ("Values A, B, C; Price = Scale(4, 6, 8); G(S, p) = S(p); Count(Price * (G(Price, A) == 4))", "2"),
    ] {
        assert_eq!(value(script), wanted, "{script}");
    }
}

#[test]
fn hiding_a_built_in_that_a_function_calls_is_pointed_out() {
    assert!(shown("F(p) = Floor(p); Floor(p) = 2").contains("F still calls the built-in `Floor`"));
}

#[test]
fn working_may_hold_lists() {
    assert!(shown(":verify Max([1, 5]) [2 + 1] = 15").contains("The step holds"));
}

#[test]
fn a_group_counts_each_key() {
    insta::assert_snapshot!(shown(
        "Group(n in 3..9: Count(Cycle(n), 2))\nGroup(i in 1..3, j in 1..3: i j > 3)"
    ));
}

#[test]
fn an_index_that_means_nothing_is_refused() {
    for script in [
        "L = [1, 2]; L[3]",
        "L = [1, 2]; L[0]",
        "L = [1, 2]; L[1, 1]",
        "x = 3; δ x[1] a",
        "[1] + 1",
        "Max([])",
    ] {
        assert!(refusal(script).contains("hint: "), "{script}");
    }
    assert!(refusal("F(n) = If(n == 0, 0, [F(n - 1)]); F(200)").contains("100 levels"));
}
