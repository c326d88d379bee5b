mod common;

use common::{Folder, outcomes, refusal, shown, value};
use serde_json::json;

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (script, wanted) in cases {
        assert_eq!(value(&format!("Symbols v, w\n{script}")), *wanted, "{script}");
    }
}

#[test]
fn every_factor_is_irreducible() {
    check(&[
        ("Factor(Chromatic(Grid(2, 5)))", "k (k - 1) (k^2 - 3 k + 3)^4"),
        ("Factor(k^4 + 4)", "(k^2 - 2 k + 2) (k^2 + 2 k + 2)"),
        ("Factor(k^4 - 10 k^2 + 1)", "k^4 - 10 k^2 + 1"),
        ("Factor(4 - 36 v^2)", "-4 (3 v - 1) (3 v + 1)"),
        ("Factor(k^3 + v^3 + w^3 - 3 k v w)", "(k + v + w) (k^2 - k v - k w + v^2 - v w + w^2)"),
        ("Factor(k^4 + 4 v^4)", "(k^2 - 2 k v + 2 v^2) (k^2 + 2 k v + 2 v^2)"),
        ("Factor(Tutte(Graph(a-b-c-a, c-e-f-c, f-g), v, w))", "v (v^2 + v + w)^2"),
        ("Factor(Chromatic(Path(500)))", "k (k - 1)^499"),
    ]);
}

#[test]
fn a_cycle_has_a_factor_for_each_divisor() {
    // With x = 1 - k, the chromatic polynomial of Cycle(n) is ±x (x^(n - 1) - 1).
    for n in [13, 61, 97, 101] {
        let divisors = (1..n).filter(|d| (n - 1) % d == 0).count();
        let found = outcomes(&format!("Factor(Chromatic(Cycle({n})))")).remove(0);
        assert_eq!(found["factors"].as_array().unwrap().len(), divisors + 1, "{n}");
    }
}

#[test]
fn json_lists_the_factors() {
    let found = outcomes("Factor(-6 k^3 - 12 k^2 - 6 k)").remove(0);
    assert_eq!(found["content"], "-6");
    let wanted = json!([
        {"text": "k", "coefficients": ["0", "1"], "multiplicity": 1},
        {"text": "k + 1", "coefficients": ["1", "1"], "multiplicity": 2},
    ]);
    assert_eq!(found["factors"], wanted);
    let quotient = outcomes("Factor(k / (2 k^2 + 4 k + 2))").remove(0);
    assert_eq!(quotient["numerator"]["factors"][0], wanted[0]);
    assert_eq!(quotient["denominator"]["factors"][0], wanted[1]);
}

#[test]
fn common_divisors_keep_the_content() {
    check(&[
        ("Gcd(-12, 18)", "6"),
        ("Gcd(0, 0)", "0"),
        ("Gcd(0, 1 - k)", "k - 1"),
        ("Gcd(6 k^2 - 6, 4 k + 4)", "2 k + 2"),
        ("Gcd(k^30 - 1, k^42 - 1)", "k^6 - 1"),
        ("Gcd(k^6 - v^6, k^4 - v^4)", "k^2 - v^2"),
        ("Gcd(1/4, 5/6) == 1/12", "1"),
    ]);
}

#[test]
fn remainders_are_those_of_long_division() {
    check(&[
        ("Mod(Chromatic(Petersen()), k - 3)", "120"),
        ("Mod(k^10, k^2 - k - 1)", "55 k + 34"),
        ("Mod(k^3, 2 k^2 - 1) == k / 2", "1"),
        ("Mod(k^2 / 3, k / 2 - 1) == 4/3", "1"),
        ("Mod(k^2 + v, v k + w) == w^2 / v^2 + v", "1"),
        ("Mod(k v^2, v - 2)", "4 k"),
        ("Mod(-7/2, -3/2)", "1"),
        ("Mod(Sqrt(5), 1) == Sqrt(5) - 2", "1"),
        ("Mod(-1, 5)", "4"),
        ("Count(Mod(Floor(a / 2), 2) == 0, 4)", "2"),
        ("Count(Mod(a / 3, 2) < 1, 12)", "6"),
    ]);
}

#[test]
fn derivatives_take_quotients_and_roots() {
    check(&[
        ("Derivative(k^3 v + v^2)", "3 k^2 v"),
        ("Derivative(k^3 v + v^2, v)", "k^3 + 2 v"),
        ("Derivative(7)", "0"),
        ("Derivative(k / (k + 1)) == 1 / (k + 1)^2", "1"),
        ("Derivative(Sqrt(2) k^2 + k) == 2 Sqrt(2) k + 1", "1"),
    ]);
}

#[test]
fn roots_are_counted_once_with_the_upper_end_only() {
    // Every second point is a root.
    let points = ["-3/2", "-Sqrt(2)", "-1", "0", "1/3", "1/2", "1", "Sqrt(2)", "1.41422", "Sqrt(3)", "10^30"];
    for (i, above) in points.iter().enumerate() {
        for (j, up_to) in points.iter().enumerate() {
            let wanted = (i + 1..=j).filter(|place| place % 2 == 1).count();
            let script =
                format!("CountRoots(k^2 (k^2 - 2)^3 (k^2 - 3) (k - 1/2) (k^2 + 1), {above}, {up_to})");
            assert_eq!(value(&script), wanted.to_string(), "{script}");
        }
    }
    // Mignotte's polynomial has two roots within 10^-20 of 1/100.
    assert_eq!(value("CountRoots(k^20 - 2 (100 k - 1)^2, 1/100 - 10^(-20), 1/100 + 10^(-20))"), "2");
}

#[test]
fn what_has_no_answer_is_refused() {
    for (script, wanted) in [
        ("Factor(k^2001 + k + 1)", "the limit is 2000"),
        ("Mod(k, 0)", "division by 0"),
        ("Mod(1/2, 0)", "division by 0"),
        ("Mod(k, 3)", "needs a number"),
        ("Mod(k / 2, 3)", "needs a number"),
        ("Mod(1 / k, k - 1)", "not a polynomial"),
        ("Degree(Petersen(), 1)", "Neighbours"),
        ("Derivative(v^2)", "say which symbol"),
        ("CountRoots(0, 0, 1)", "every number is a root"),
        ("CountRoots(k - v, 0, 1)", "several symbols"),
        ("CountRoots(k, 0, k)", "needs a number"),
    ] {
        let message = refusal(&format!("Symbols v\n{script}"));
        assert!(message.contains(wanted), "{script}: {message}");
    }
}

#[test]
fn a_trace_names_only_what_school_methods_miss() {
    let last_detail = |poly: &str| {
        let trace = outcomes(&format!(":trace Factor({poly})")).remove(0);
        assert_eq!(trace["result"], value(&format!("Factor({poly})")));
        trace["steps"].as_array().unwrap().last().unwrap()["detail"].as_str().unwrap_or_default().to_string()
    };
    assert_eq!(last_detail("k^5 + 4 k"), "school methods do not reach k^2 - 2 k + 2 and k^2 + 2 k + 2");
    assert_eq!(last_detail("Expand(k (k^2 - 3 k + 3)^4)"), "school methods do not reach k^2 - 3 k + 3");
    for poly in ["k^4 - 4", "k^4 + 5 k^2 + 6", "k^6 - 1", "k^50 - 2 k^49", "(k^2 + 2) (k^2 + 1)"] {
        assert!(!last_detail(poly).contains("school"), "{poly}");
    }
    assert!(shown(":trace Factor(6 k^2 - 5 k + 1)").contains("it is 0 where k is 1/2"));
}

#[test]
fn an_exercise_asks_for_no_more_than_school_methods() {
    let is_right = |poly: &str, reply: &str| {
        let exercise = format!(":exercise \"Factor it.\", Factor({poly})");
        let said = Folder::new().run(&["--step", "-e", &exercise], &format!("{reply}\nquit\n")).out;
        assert_ne!(said.contains("Right."), said.contains("more factors to give"), "{said}");
        said.contains("Right.")
    };
    assert!(is_right("k^5 + 4 k", "k (k^4 + 4)"));
    assert!(is_right("k^5 + 4 k", "k (k^2 + 2 k + 2) (k^2 - 2 k + 2)"));
    assert!(!is_right("k^5 - 4 k", "k (k^4 - 4)"));
    assert!(!is_right("k^4 + 4", "4 + k^4"));
}
