//! What `:simplify` and `:trace Factor` make of textbook cases, and by which rules.

mod common;

use common::{Folder, shown};

/// Returns the conditions that A, B and C stand for share no variable.
fn spelt(text: &str) -> String {
    let letter = |text: String, (letter, delta)| text.replace(letter, delta);
    [("$A", "δ p q"), ("$B", "δ r s"), ("$C", "δ t u")].into_iter().fold(text.to_owned(), letter)
}

/// Returns each row is an expression, its result, and a rule on the way, or none if there is no step.
#[track_caller]
fn assert_derives(function: &str, rows: &[(&str, &str, &str)]) {
    let script: String =
        rows.iter().map(|(start, ..)| format!(":trace {function}({})\n", spelt(start))).collect();
    let output = Folder::new().output(&["--json"], &format!("Values 3\n{script}"));
    let records = output.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let records: Vec<_> = records.filter(|record| record["kind"] == "derivation").collect();
    assert_eq!(records.len(), rows.len());
    let wrong = rows.iter().zip(&records).filter_map(|((start, result, rule), record)| {
        let rules: Vec<_> = record["steps"].as_array().unwrap().iter().map(|step| &step["rule"]).collect();
        let is_named =
            if rule.is_empty() { rules.is_empty() } else { rules.iter().any(|name| *name == rule) };
        (record["result"] != spelt(result) || !is_named)
            .then(|| format!("{start} gave {} by {rules:?}", record["result"]))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_laws_of_logic_hold_in_either_spelling() {
    assert_derives(
        "Simplify",
        &[
            ("Or($A, Not($A))", "1", "excluded middle"),
            ("Xor($A, 1 - $A)", "1", "excluded middle"),
            ("ExactlyOne($A, $B, 1 - $A)", "1 - $B", "excluded middle"),
            ("And($A, Not($A))", "0", "contradiction"),
            ("$B $A (1 - $A)", "0", "contradiction"),
            ("Not(1 - $A)", "$A", "double negation"),
            ("Or($A $B, And($B, $A))", "$A $B", "idempotence"),
            ("Or($A, $A $B)", "$A", "absorption"),
            ("$A * Or($B, $A)", "$A", "absorption"),
            ("Or($A, (1 - $A) $B)", "Or($A, $B)", "absorption"),
            ("1 - (1 - $A) (1 - $B)", "Or($A, $B)", "De Morgan"),
            ("Not(Or(Not($A), Not($B)))", "$A $B", "De Morgan"),
            ("(1 - $A) (1 - $B)", "(1 - $A) (1 - $B)", ""),
            ("Or($A $B, $C $A)", "$A * Or($B, $C)", "distributive law"),
            ("Or($A, $B) Or($A, $C)", "Or($A, $B $C)", "distributive law"),
            ("Or($A $B, (1 - $A) $C, $B $C)", "Or($A $B, (1 - $A) $C)", "consensus"),
            ("Xor($A, $A)", "0", "exclusive or"),
            ("Not(Xor($A, Not($B)))", "Xor($A, $B)", "exclusive or"),
            ("Xor($A, Xor($B, $A))", "$B", "truth table"),
            ("Implies($A $B, Or($A, $C))", "1", "implication"),
            ("Implies($A, Implies($B, $A))", "1", "exportation"),
            ("Implies($A * Implies($A, $B), $B)", "1", "modus ponens"),
            ("Implies(Implies($A, $B) Implies($B, $C), Implies($A, $C))", "1", "modus ponens"),
            ("Implies(Implies(Implies($A, $B), $A), $A)", "1", "truth table"),
            ("Implies($A, $B) Not($B)", "(1 - $A) (1 - $B)", "modus tollens"),
            ("Not(Implies($A, $B))", "$A (1 - $B)", "implication"),
            ("$A + $B - $A $B", "Or($A, $B)", "definition"),
            ("$A $B + $A (1 - $B)", "$A", "complement pair"),
            ("1 - $A - $B + $A $B", "(1 - $A) (1 - $B)", "common factor"),
        ],
    );
}

#[test]
fn equality_order_and_sets() {
    assert_derives(
        "Simplify",
        &[
            ("Implies(δ a b δ b c, δ a c)", "1", "transitivity"),
            ("δ a b δ b c (1 - δ a c)", "0", "transitivity"),
            ("Before(a, b) Before(b, c) Before(c, a)", "0", "transitivity"),
            ("Before(a, b) Before(b, a)", "0", "asymmetry"),
            ("Between(a, b, a)", "0", "irreflexivity"),
            ("Or(Before(a, b), δ a b, Before(b, a))", "1", "trichotomy"),
            ("NextTo(b, a) Before(a, b) Offset(a, b, 1)", "Offset(a, b, 1)", "absorb"),
            ("δ a {1} δ b {2} (1 - δ a b)", "δ a {1} δ b {2}", "absorb"),
            ("1 - δ a {1}", "δ a {2, 3}", "use the declared values"),
            ("δ a {1} + δ a {2} + δ a {3}", "1", "join sets"),
            ("δ a {1, 2} (1 - δ a {2}) (1 - δ b c)", "δ a {1} (1 - δ b c)", "subtract sets"),
            ("δ a b δ c {1} + δ a b δ c {2}", "δ a b δ c {1, 2}", "common factor"),
            ("δ a b (δ a b + δ a c (1 - δ a b))", "δ a b", "contradiction"),
            ("(1 - δ a b) (1 - δ b a)^3", "1 - δ a b", "repeated factor"),
        ],
    );
}

#[test]
fn polynomials_keep_their_factors() {
    assert_derives(
        "Simplify",
        &[
            ("k (k - 1)^2 - k (k - 1)", "k (k - 1) (k - 2)", "common factor"),
            ("k (k - 1) (k - 2)", "k (k - 1) (k - 2)", ""),
            ("k^2 - 1", "k^2 - 1", ""),
            ("(k - 1)^4 + (k - 1)", "k (k - 1) (k^2 - 3 k + 3)", "multiply out"),
            ("(k + 1)^2 - (k - 1)^2", "4 k", "like terms"),
            ("(k - 1) k (k - 1) * 2", "2 k (k - 1)^2", "laws of exponents"),
            ("(k - 1)^100000 + 1", "(k - 1)^100000 + 1", ""),
        ],
    );
    assert_derives(
        "Factor",
        &[
            ("k^3 - 3 k^2 + 2 k", "k (k - 1) (k - 2)", "factor theorem"),
            ("2 k^4 - 2 k^2", "2 k^2 (k - 1) (k + 1)", "difference of squares"),
            ("-k^3 + 2 k^2 - k", "-k (k - 1)^2", "perfect square"),
            ("k^2 + 1", "k^2 + 1", ""),
            ("(1 - k)^3", "-(k - 1)^3", "laws of exponents"),
        ],
    );
}

#[test]
fn a_step_names_every_factor_that_it_needs() {
    let page = shown("Values 3\n:trace Simplify(Distinct(a, b, c) δ a {1} δ b {2} δ f g (1 - δ c e))");
    let page = page.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        page.contains("known value: given Distinct(a, b, c), δ a {1}, δ b {2} and the declared values"),
        "{page}"
    );
}

#[test]
fn a_step_opens_into_single_applications() {
    let steps = |option: &str| {
        let script = spelt(&format!(":simplify Not(Not($A)) + Not(Not($B)){option}"));
        shown(&script).matches("double negation").count()
    };
    assert_eq!([steps(""), steps(", detail = full")], [1, 2]);
}
