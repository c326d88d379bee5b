//! `:formula`, and `:verify` in a general n.

mod common;

use common::{Folder, shown};
use serde_json::Value;

fn records(script: &str) -> Vec<Value> {
    let ran = Folder::new().run(&["--json"], script);
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn last(script: &str) -> Value {
    records(script).pop().unwrap()
}

fn formula(before: &str, of: &str) -> Value {
    last(&format!("{before}\n:formula {of}"))
}

/// Holds a formula's first terms, recurrence and closed form against the expression itself, at its start and at `far`.
#[track_caller]
fn check_against_terms(before: &str, of: &str, found: &Value, far: u64) {
    let texts = |field: &str| -> Vec<&str> {
        found[field].as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
    };
    let from = found["from"].as_u64().unwrap();
    let far = far.max(found["checked"].as_u64().unwrap() + 3);
    let mut law = String::from("0");
    for (back, coefficient) in (1..).zip(texts("recurrence")) {
        law += &format!(" + ({coefficient}) * Truth(n - {back})");
    }
    let mut script = format!("{before}\nTruth(n) = {of}\n");
    for (n, start) in (from..).zip(texts("starts")) {
        script += &format!("Truth({n}) == {start}\n");
    }
    for n in [from + texts("starts").len() as u64, far, far + 1] {
        script += &format!("n = {n}\nTruth(n) == {law}\n");
        if let Some(closed) = found["closed"].as_str() {
            script += &format!("Truth(n) == {closed}\n");
        }
    }
    for record in records(&script).iter().filter(|record| record["kind"] != "warning") {
        assert_eq!(record["text"], "1", "{script}\n{record}");
    }
}

#[test]
fn the_published_forms_are_found_and_proved() {
    let mobius = "Graph(i in 1..2 n: x[i] - x[Mod(i, 2 n) + 1]) Graph(i in 1..n: x[i] - x[i + n])";
    let shared = "(k^2 - 3 k + 3)^n + (k - 1) (3 - k)^n";
    for (graph, closed) in [
        ("Path(n)", "k (k - 1)^(n - 1)".into()),
        ("Cycle(n)", "(k - 1)^n + (-1)^n (k - 1)".into()),
        ("Grid(2, n)", "k (k - 1) (k^2 - 3 k + 3)^(n - 1)".into()),
        ("Box(Cycle(n), Path(2))", format!("{shared} + (k - 1) (1 - k)^n + k^2 - 3 k + 1")),
        (mobius, format!("{shared} - (k - 1) (1 - k)^n - 1")),
    ] {
        let found = formula("", &format!("Chromatic({graph})"));
        assert_eq!((found["closed"].as_str(), found["proved"].as_bool()), (Some(&closed[..]), Some(true)));
    }
}

#[test]
fn each_rule_proves_what_far_terms_bear_out() {
    let before = "Symbols v\nRing(G, j) = Box(Cycle(j), G)\nEdge(a, b) = 1 - δ a b";
    for of in [
        "n(n + 1) / 2",
        "(n + 2^n)^2 - k^(2 n - 3) / 3^n",
        "((1 + Sqrt(5))^n - (1 - Sqrt(5))^n) / (2^n Sqrt(5))",
        "Binomial(n + k, 3)",
        "Sum(i in 7..n: i)",
        "Sum(i in 1..n, j in i..2 n: i j)",
        "Sum(i in 0..n: k^i 2^(n - i))",
        "Sum(i in 3..n: Chromatic(Cycle(i)))",
        "Product(i in 4..n: k - 1)",
        "At(Chromatic(Wheel(n)), 4) + At(Chromatic(Cycle(4)), n)",
        "Count(Cycle(4) δ σ1 {6}, n)",
        "Chromatic(Cycle(n)) / Chromatic(Path(n))",
        "Chromatic(Ring(Path(2), n + 1))",
        "Chromatic(Union(Cycle(n), Path(2 n)))",
        "Chromatic(Join(Path(n), Cycle(4)))",
        "Chromatic(Bipartite(3, n))",
        "Count(Box(Wheel(n), Path(2)), 4)",
        "Count(Grid(n, 5), 3)",
        "Chromatic(Delete(Wheel(n), 1, n))",
        "Chromatic(Contract(Cycle(n), 1, 2))",
        "SumOver(Cycle(n) δ σ1 σ4)",
        "Tutte(Wheel(n), 1, 1)",
        "SumOver(Product((a, b) in Edges(Cycle(n)): 1 + v δ a b))",
        "SumOver(Product(i in 1..n: Edge(x[i], x[Mod(i, n) + 1]) (1 + v δ x[i] {1})), 3)",
        "Count(And(i in 1..n: Abs(x[i] - x[i + 1]) <= 1), 3)",
        "Chromatic(i in 1..n, j in 1..2: x[i, j] - x[i + 1, j], x[i, 1] - x[i, 2])",
        "Chromatic(i in 1..n: (2 i - 1) - (2 i) - (2 i + 1) - (2 i - 1))",
        "Chromatic(Box(Graph(i in 1..n: x[i] - x[i + 1]), Path(2)))",
    ] {
        let found = formula(before, of);
        assert_eq!(found["proved"], true, "{of}: {found}");
        check_against_terms(before, of, &found, 25);
    }
}

/// Each of these looks regular for as long as anyone would check, and then is not.
#[test]
fn a_pattern_that_breaks_late_is_not_proved() {
    let long = format!("L = [{}a]", "b, c, e, ".repeat(200));
    for (before, of) in [
        ("", "If(n < 900, 2^n, 0)"),
        ("", "Mod(n, 900)"),
        ("", "Abs(n - 900)"),
        ("", "n + (n == 900)"),
        ("", "0^(900 - n)"),
        ("", "Binomial(n, 900)"),
        ("", "Sum(i in 900..n: 1)"),
        ("", "Sum(i in n..900: 1)"),
        ("", "Sum(i in 1..n, i < 900: 1)"),
        ("", "At((k - 1)^(900 - n), 1)"),
        ("", "Chromatic(Path(n) Graph(1-900))"),
        ("", "Chromatic(Graph(i in 1..n: x[i] - x[i + 900]))"),
        ("", "Chromatic(Graph(i in 1..n: x[i] - x[Mod(i, 900) + 1]))"),
        ("", "Chromatic(Graph(i in 1..n: x[i] - x[1800 - i]))"),
        ("", "Chromatic(Graph(i in 1..n: x[i] - x[2 i + 900]))"),
        ("", "Chromatic(Graph(i in 1..n: x[i, 900] - x[900, i]))"),
        ("", "Count(Product(i in 1..n: 1 - δ x[i] {i + 1000}), 1900)"),
        ("", "SumOver(Product(i in 1..n: If(x[i] < x[900], 1, 2) - δ x[i] y))"),
        (&long[..], "Chromatic(Graph(i in 1..n: L[i] - y[i]))"),
        ("Cycle(j) = Path(If(j < 900, j, 1))", "Chromatic(Cycle(n))"),
        ("F(j) = If(j == 900, 0, j)", "F(n)"),
    ] {
        let found = formula(before, of);
        assert_ne!(found["proved"], true, "{of}: {found}");
    }
}

#[test]
fn a_pattern_that_breaks_early_holds_from_there() {
    let found = formula("", "Sum(i in 60..n: 1)");
    assert_eq!(
        (&found["from"], &found["closed"], &found["proved"]),
        (&59.into(), &"n - 59".into(), &true.into())
    );
    let of = "Count(Path(n) Graph(1-21), 2)";
    check_against_terms("", of, &formula("", of), 90);
}

#[test]
fn declared_values_are_those_of_the_count() {
    let before = "Values 1990, 1994, 1998";
    let of = "Count(Product(i in 1..n: x[i] <= x[i + 1]))";
    let found = formula(before, of);
    assert_eq!((&found["closed"], &found["proved"]), (&"(n + 2) (n + 3) / 2".into(), &true.into()));
}

/// This is xorshift, so that the families are the same in every run.
struct Random(u64);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 8) as usize % end
    }

    fn pick(&mut self, choices: &[&str]) -> String {
        choices[self.below(choices.len())].into()
    }

    fn factor(&mut self, places: &[&str]) -> String {
        let forms = [
            "(1 - δ A B)",
            "(1 - δ A B)",
            "(1 + δ A B)",
            "(2 - δ A B {1})",
            "(1 + (A < B))",
            "Or(A != B, δ A {2})",
        ];
        self.pick(&forms).replace('A', &self.pick(places)).replace('B', &self.pick(places))
    }

    fn graph(&mut self) -> String {
        let growing = self.pick(&[
            "Path(n)",
            "Cycle(n + 1)",
            "Wheel(n)",
            "Bipartite(1, n)",
            "Delete(Cycle(n), 2)",
            "Contract(Path(n) Graph(1-n), 2, 3)",
            "Graph(i in 1..n: x[i] - x[i + 1], x[i + 1] - x[1])",
            "Graph(i in 2..n: x[i] - x[i + 2], x[n] - y[i])",
        ]);
        let operation = self.pick(&[
            "Box(G, Path(2))",
            "Join(G, Path(3))",
            "Join(Graph(p, q), G)",
            "Union(G, Cycle(n))",
            "Join(Union(G, Path(2)), Path(1))",
        ]);
        operation.replace("G,", &format!("{growing},")).replace(" G)", &format!(" {growing})"))
    }

    fn family(&mut self) -> String {
        let moving = [
            "x[i]",
            "x[i]",
            "x[i + 1]",
            "x[i + 1]",
            "x[i - 1]",
            "y[i]",
            "y[i + 1]",
            "x[Mod(i, n) + 1]",
            "x[Mod(i + 1, n + 1)]",
            "x[i + n]",
            "h",
            "x[n]",
            "z[2 i]",
            "z[2 i + 3]",
        ];
        let mut product = String::new();
        for _ in 0..1 + self.below(2) {
            let range = self.pick(&["1..n", "1..n", "2..n - 1", "0..n + 2", "4..n", "1..2 n"]);
            product += &format!("Product(i in {range}: {}) ", self.factor(&moving));
        }
        product + &self.factor(&["x[1]", "x[5]", "x[n]", "x[n - 3]", "y[n + 1]", "x[2 n]", "h", "g"])
    }
}

/// Checks each random formula that is called proved, which most must be. `FORMULA_CASES` asks for more of them.
fn check_random(make: fn(&mut Random) -> String, far: u64) {
    let mut random = Random(0x2545_f491_4f6c_dd1d);
    let cases = std::env::var("FORMULA_CASES").map_or(24, |cases| cases.parse().unwrap());
    let mut proved = 0;
    for _ in 0..cases {
        let of = make(&mut random);
        let found = formula("", &of);
        assert_ne!(found["kind"], "error", "{of}: {found}");
        if found["proved"] == true {
            check_against_terms("", &of, &found, far);
            proved += 1;
        }
    }
    assert!(proved > cases / 2, "only {proved} were proved");
}

#[test]
fn random_products_are_proved_only_where_far_terms_agree() {
    check_random(|random| format!("SumOver({}, {})", random.family(), 2 + random.below(2)), 60);
}

#[test]
fn random_graphs_are_proved_only_where_far_terms_agree() {
    check_random(|random| format!("Chromatic({})", random.graph()), 20);
}

#[test]
fn coefficients_hold_n_where_they_must() {
    for (of, closed) in [
        ("Chromatic(Complete(n))", Some("Falling(k, n)")),
        ("Binomial(2 n, n) / (n + 1)", Some("(2 n)! / (n! (n + 1)!)")),
        ("Product(i in 1..n: k + i)", Some("Falling(k + n, n)")),
        ("1 / (n (n + 1))", Some("1 / (n (n + 1))")),
        ("Product(i in 1..n: 3 i + 1)", Some("4 Product(i in 2..n: 3 i + 1)")),
        ("Sum(i in 1..n: 1 / i)", None),
        ("n! Sum(i in 0..n: (-1)^i / i!)", None),
    ] {
        let found = formula("", of);
        assert_eq!((found["closed"].as_str(), found["proved"].as_bool()), (closed, Some(false)), "{of}");
        check_against_terms("", of, &found, 60);
    }
}

#[test]
fn the_generating_function_has_the_terms_for_coefficients() {
    let found = formula("", "Count(Grid(3, n), 3), from = 0");
    let series = found["generating"].as_str().unwrap();
    let script = format!(
        "Symbols x\nS = ({series}) - Sum(n in {}..9: Count(Grid(3, n), 3) x^n)\nAt(S / x^10, x, 0) == Count(Grid(3, 10), 3)",
        found["from"]
    );
    assert_eq!(last(&script)["text"], "1");
}

#[test]
fn what_is_shown() {
    insta::assert_snapshot!(shown(
        ":formula Chromatic(Wheel(n))\n:formula Count(Grid(4, m), 3)\n:formula Count(Complete(n), 3)\n\
         F(n) = If(n < 2, n, F(n - 1) + F(n - 2))\n:formula F(j), from = 0\n:formula n^n"
    ));
}

#[test]
fn mistakes_name_their_mend() {
    for (script, mend) in [
        ("Chromatic(Cycle(n))", ":formula"),
        ("Chromatic(Cycle(p))", ":formula"),
        ("n(n + 1)", ":formula"),
        ("Sum(i in 1..n: i)", ":formula"),
        ("If(n < 3, 1, 2)", ":formula"),
        ("Symbols n\nCycle(n)", ":formula"),
        ("n = 4\n:formula Chromatic(Cycle(n))", ":forget n"),
        (":formula Chromatic(Grid(m, n))", "only one name"),
        (":formula Cycle(n)", "SumOver"),
        (":formula x^n", "Symbols x"),
        (":formula Chromatic(Cycle(n)), from = 1", "where n = 1"),
    ] {
        let message = last(script)["message"].to_string();
        assert!(message.contains(mend) && !message.contains("Symbols n"), "{script}: {message}");
    }
}

#[test]
fn a_link_in_a_general_n_is_proved_or_checked_or_fails_first_somewhere() {
    let holds =
        |proved: bool, from: u64| serde_json::json!({ "holds": true, "proved": proved, "from": from });
    let fails = |n: u64| serde_json::json!({ "holds": false, "n": n });
    for (chain, wanted) in [
        ("Chromatic(Cycle(n)) = Chromatic(Path(n)) - Chromatic(Cycle(n - 1))", holds(true, 4)),
        ("n(n + 1)/2 + (n + 1) = (n + 1)(n + 2)/2", holds(true, 1)),
        ("Sum(i in 1..j: i^3) = Sum(i in 1..j: i)^2", holds(true, 1)),
        ("Sum(i in 3..n: 1) = n - 2", holds(true, 2)),
        ("Sum(i in 1..n: i * i!) = (n + 1)! - 1", holds(false, 1)),
        ("Cycle(n) = Path(n) (1 - δ σ1 σ[n])", holds(false, 3)),
        ("If(n < 900, n, 0) = n", holds(false, 1)),
        ("Chromatic(Cycle(n)) = (k - 1)^n - (k - 1)", fails(4)),
        ("Sum(i in 0..4: Binomial(n - 1, i)) = 2^(n - 1)", fails(6)),
        ("Sum(i in 100..n: 1) = 0", fails(100)),
    ] {
        let link = &last(&format!(":verify {chain}"))["links"][0];
        for (field, value) in wanted.as_object().unwrap() {
            assert_eq!(&link[field], value, "{chain}: {link}");
        }
    }
}

#[test]
fn the_colon_of_a_binder_ends_no_words() {
    for chain in ["Sum(i in 1..3: 2) = 6", "Sum(i in 1..3:i) = 6", "So we have: Sum(i in 1..3: 2) = 6"] {
        assert_eq!(last(&format!(":verify {chain}"))["holds"], true, "{chain}");
    }
}

#[test]
fn variables_called_n_and_m_stay_variables() {
    let link = &last(":verify δ n m δ m a = δ n m a")["links"][0];
    assert_eq!((&link["holds"], &link["proved"]), (&true.into(), &Value::Null));
}

#[test]
fn a_number_for_k_is_named_in_a_general_link() {
    let link = &last("Values 3\n:verify Count(Path(n)) = k (k - 1)^(n - 1)")["links"][0];
    assert_eq!((&link["proved"], &link["k"]), (&true.into(), &"3".into()));
}
