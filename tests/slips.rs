//! Notation from paper that is legal but means something else.

mod common;

use common::{Folder, shown};
use serde_json::Value;

const PEOPLE: &str = "Values Ann, Bob, Cy; Ages = Distinct(a, b, c)\n";

/// The line, the column and the hint of each warning.
fn warnings(script: &str) -> Vec<(u64, u64, String)> {
    let records = ekd::Session::new().run(script).into_iter().map(|outcome| outcome.to_json());
    let records: Vec<Value> = records.map(|record| serde_json::from_str(&record).unwrap()).collect();
    let place = |record: &Value, field: &str| record[field].as_u64().unwrap();
    let hint = |record: &Value| record["message"].as_str().unwrap().split_once("hint: ").unwrap().1.into();
    let warnings = records.iter().filter(|record| record["kind"] == "warning");
    warnings.map(|record| (place(record, "line"), place(record, "column"), hint(record))).collect()
}

#[test]
fn a_slip_gets_one_warning_at_its_place_with_a_mend_that_runs_clean() {
    for (script, column, mend) in [
        ("δij", 1, "δ i j"),
        ("1 - δ ij", 5, "δ i j"),
        ("δᵢⱼ", 1, "δ i j"),
        ("δσ₁σ₂", 1, "δ σ1 σ2"),
        ("δ(xy)", 1, "δ x y"),
        ("δ_ij", 1, "δ i j"),
        ("2 (δ_pq)", 4, "δ p q"),
        ("δ_{pq}", 1, "δ p q"),
        ("δ_{Cat, Dog}", 1, "δ Cat Dog"),
        ("δ_p q", 1, "δ p q"),
        ("Clue = δ Cat", 8, "δ Cat {1}"),
        ("Seat = s1; δ Seat", 12, "δ Seat {1}"),
        ("SumOver(d a b d e)", 15, "δ a b d e"),
        ("δ a b d b c", 7, "δ a b δ b c"),
        ("Distinct(xyz)", 1, "Distinct(x, y, z)"),
        ("SumOver(δ i k δ k j, k)", 22, "{k}"),
        ("Count(δ i k δ k j, i, k)", 23, "{i, k}"),
        ("Clue = Before(Ann, Bob)", 8, "Before(a, Bob)"),
        (":solve Ages Offset(Ann, 3, 1)", 13, "Offset(a, 3, 1)"),
        ("Clue = Not(Ann); :solve Ages Clue", 30, "δ a {1}"),
        ("Clue = NextTo(1, 2); Count(Ages Clue)", 33, "δ a {1}"),
        (":solve Ages Bob", 13, "δ a {1}"),
    ] {
        let found = warnings(&format!("{PEOPLE}{script}"));
        let [(2, at, hint)] = found.as_slice() else { panic!("{script}: {found:?}") };
        assert_eq!((*at, hint.rsplit("  ").next().unwrap()), (column, mend), "{script}");
        let input =
            if mend.starts_with('{') { format!("SumOver(δ i k δ k j, {mend})") } else { mend.into() };
        let mended = shown(&format!("{PEOPLE}{input}"));
        assert!(!mended.contains("warning") && !mended.contains("error"), "{mended}");
    }
}

#[test]
fn a_condition_that_reads_as_on_paper_is_pointed_out() {
    for (script, column, mend) in [
        (":count (a == 1) or (a == 2)", 17, "Or(A, B)"),
        ("Clue = a != Bob and a != Cy", 17, "And(A, B)"),
        ("Count((δ a b) OR (δ b c))", 15, "Or(A, B)"),
        ("Count(Distinct(q1, q2) (q[1] < q[2]))", 7, "q[1]"),
        ("Count(Distinct(T, O) (TO > 2))", 7, "a b"),
        ("Count(j + k == 5)", 7, "`k`"),
        ("k == 3", 1, "Equal(k, 3)"),
        ("Pets = Category(x, y, z); Clue = Pets[Bob] == x", 34, "Cat == Ada"),
        ("Chromatic(Cycle(4))(3)", 1, "At(Chromatic(Cycle(4)), 3)"),
        ("Chromatic(K4)", 11, "Complete(4)"),
        ("Chromatic(Petersen)", 11, "Petersen()"),
    ] {
        let found = warnings(&format!("{PEOPLE}{script}"));
        let [(2, at, hint)] = found.as_slice() else { panic!("{script}: {found:?}") };
        assert_eq!((*at, hint.rsplit("  ").next().unwrap()), (column, mend), "{script}");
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
fn an_equation_is_pointed_to_verify() {
    for equation in ["d a b d b c = d a b e", "A = 2; A + A = 2 A", "k^2 - k = k (k - 1)"] {
        let wanted =
            format!("to check an equation, write  :verify {}", equation.trim_start_matches("A = 2; "));
        let hints: Vec<_> =
            warnings(&format!("{equation} // why")).into_iter().map(|(.., hint)| hint).collect();
        assert_eq!(hints, [wanted]);
    }
    assert_eq!(warnings("A = 2\n3 A = 5")[0], (2, 3, "to check an equation, write  :verify 3 A = 5".into()));
}

#[test]
fn a_minus_under_a_definition_is_pointed_out() {
    assert_eq!(warnings("P = k^2\n- k"), [(2, 1, "to go on with the definition, indent this line".into())]);
}

#[test]
fn what_is_meant_gets_no_warning() {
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
        "δ a {1}; S = {1}; δ a S; Row = σ1-σ3; δ Row",
        "δ a b d c; δ _x y",
        "SumOver(δ a {1} δ a b, k)",
        "SumOver(δ i k, {k}); SumOver(δ i k, {i, k}, k)",
        "Before(a, Bob); Before(1, 2); Distinct(σ1); Distinct(a)",
        "Ages And(δ a b δ b c); Ages or(δ a b, δ b c); Ages or (i in 1..2: δ a {i}); Print and(δ a b)",
        "Count(a + b == k + 1); Count(Graph(a-ab-b)); Count(j + `k` == 5)",
        "N = 2; SumOver(N Ages); :count 2 Ages",
    ] {
        assert_eq!(warnings(&format!("{PEOPLE}{script}")), [], "{script}");
    }
}

#[test]
fn the_steps_of_a_derivation_get_no_warning() {
    for start in
        ["SumOver(δ i k δ k j)", "SumOver(δ i k δ i j, i)", "SumOver(Distinct(a, b, d)), method = contract"]
    {
        let record: Value =
            serde_json::from_str(&ekd::Session::new().run(&format!(":trace {start}"))[0].to_json()).unwrap();
        for step in record["steps"].as_array().unwrap() {
            assert_eq!(warnings(step["expr"].as_str().unwrap()), [], "{step}");
        }
    }
}

#[test]
fn slips_are_few_however_many_there_are() {
    let product: String = (1..1000).map(|i| format!("δ σ{i} ")).collect();
    assert_eq!(warnings(&product).len(), 5);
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
