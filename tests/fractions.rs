//! Fractions, decimals and square roots.

mod common;

use common::{Folder, refusal, shown, value};
use num_integer::Integer;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PHI: &str = "Phi = (1 + Sqrt(5)) / 2\n";

#[test]
fn values_are_the_published_ones() {
    for (script, wanted) in [
        ("Sum(i in 1..10: 1/i)", "7381/2520"),
        ("10! Sum(i in 0..10: (-1)^i / i!)", "1334961"),
        ("Product(i in 2..9: 1 - 1/i^2)", "5/9"),
        ("B(n) = If(n == 0, 1, -Sum(j in 0..n - 1: Binomial(n + 1, j) B(j)) / (n + 1)); B(12)", "-691/2730"),
        ("Binomial(1/2, 4)", "-5/128"),
        ("Coefficients(Binomial(k, 3))", "[0, 1/3, -1/2, 1/6]"),
        ("(Phi^30 - (1 - Phi)^30) / Sqrt(5)", "832040"),
        ("Decimal(Phi, 20)", "1.61803398874989484820"),
        ("Decimal(-1/8, 2)", "-0.13"),
        ("Decimal(2, 2)", "2.00"),
        ("Count(Cycle(Decimal(2.6, 0)), 3)", "6"),
        ("Floor(-Sqrt(2)) + 10 Floor(Phi^5)", "108"),
        ("Sqrt(2 * 10007^2 * 10009) == 10007 Sqrt(20018)", "1"),
        ("Sqrt(2) == Sqrt(3)", "0"),
        ("Max(1/2, 2/3, Sqrt(2)/3)", "2/3"),
        ("Abs(1 - Sqrt(2)) + Abs(-1/2)", "(-1 + 2 Sqrt(2)) / 2"),
        ("Tutte(Cycle(3), 1/2, Sqrt(2))", "(3 + 4 Sqrt(2)) / 4"),
        ("R = 1 / (k - 1); R(3)", "1/2"),
        ("At(1 / (k - 1), 1 / k)", "-k / (k - 1)"),
        ("Values 3; SumOver(δ a b / k^2)", "1/3"),
        ("Values 3; (k + 1) / k == 4/3", "1"),
        ("Values 3; 1 / k == k / 9", "0"),
        ("Count(Distinct(Floor(a / 2), b / 3, c), 3)", "16"),
        ("6 δ a b / 2", "3 δ a b"),
        ("Factor((k^2 - 1) / (2 k^2 + 4 k))", "(k - 1) (k + 1) / (2 k (k + 2))"),
    ] {
        assert_eq!(value(&format!("{PHI}{script}")), wanted, "{script}");
    }
}

#[test]
fn what_has_no_exact_value_is_refused() {
    for (script, cause) in [
        ("0^-1", "division by 0"),
        ("SumOver(δ a b / (k - 1), 1)", "division by 0"),
        ("Count(δ a b / (k - 2), 2)", "division by 0"),
        ("Values 3; Equal(1 / (k - 3), 5)", "division by 0"),
        ("Count(a / b == 2, 4)", "has variables"),
        ("δ a b^-1", "has variables"),
        ("Count(a / k < 1, 4)", "denominators are numbers"),
        ("Sqrt(2) + Sqrt(3)", "two different numbers"),
        ("Sqrt(2) δ a b", "beside variables"),
        ("Sqrt(k)", "needs a number"),
        ("2^0.5", "Sqrt(m)"),
        ("δ a {1.5}", "whole number"),
        ("Cycle(n / 2)", "`n` is not defined"),
        ("R = 1 / k; R(k + 1)", "At(R"),
        ("Degree(1 / k, k)", "denominator"),
        (":trace SumOver(δ a b / 2)", "whole coefficients"),
        ("Decimal(1/3, 10^9)", "too large"),
        ("At(SumOver(δ a {5}) / 2, 2)", "SumOver(E, 2)"),
    ] {
        assert!(refusal(script).contains(cause), "{script}: {}", refusal(script));
    }
}

#[test]
fn working_with_fractions_is_checked() {
    insta::assert_snapshot!(shown(&format!(
        "{PHI}:verify 1/2 + 1/3 = 3/6 + 2/6 = 2/5
:verify 1/(k - 1) - 1/k = 1/(k (k - 1)) = 1/k^2
:verify Phi^2 = Phi + 1 = Phi + 2
:verify δ a b / 2 + δ a b / 2 = δ a b = δ a b / 3"
    )));
}

#[test]
fn values_are_saved_and_typeset() {
    let folder = Folder::new();
    let kept = "L = GetExpression(1/3)\nM = List(n in 1..1: Count(Path(n), 1) / 3, Decimal(2/3, 2), Sqrt(8) - k, δ a b / 2)\n";
    let shown = folder.output(&[], &format!("{kept}L\nM\n:save all.ekds\n:export all.ekd"));
    assert!(shown.starts_with("1/3\n[1/3, 0.67, -k + 2 Sqrt(2), δ a b / 2]\n"), "{shown}");
    assert!(shown.starts_with(&folder.output(&[], ":load all.ekds\nL\nM")));
    assert!(shown.starts_with(&folder.output(&["all.ekd"], "")));
    assert_eq!(folder.output(&[], ":latex (1 + Sqrt(5)) / 2").trim(), r"\frac{1 + \sqrt{5}}{2}");
    assert!(ekd::Session::new().run("Sqrt(5)")[0].to_html().contains("√</mo><mrow class=\"radicand\"><mn>5"));
}

fn lowest_terms(numerator: i64, denominator: i64) -> String {
    let shared = numerator.gcd(&denominator) * denominator.signum();
    match denominator / shared {
        1 => (numerator / shared).to_string(),
        below => format!("{}/{below}", numerator / shared),
    }
}

fn divisors() -> impl Strategy<Value = i64> {
    prop_oneof![-6..0i64, 1..7i64]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn weighted_sums_agree_with_brute_force([p, q, r] in prop::array::uniform3(-4..5i64), [m, n] in prop::array::uniform2(divisors())) {
        let expression = format!("(({p}) δ a b / ({m}) + ({q}) / k) (δ b {{1}} / ({n}) - ({r}))");
        let pairs = || (1..=3).flat_map(|a| (1..=3).map(move |b| (a, b)));
        let total = pairs().map(|(a, b)| (3 * p * i64::from(a == b) + q * m) * (i64::from(b == 1) - r * n)).sum();
        let wanted = lowest_terms(total, 3 * m * n);
        prop_assert_eq!(&value(&format!("SumOver({expression}, {{a, b}}, 3)")), &wanted);
        prop_assert_eq!(&value(&format!("At(SumOver({expression}, {{a, b}}), 3)")), &wanted);
        for printed in [value(&expression), value(&format!("Expand({expression})"))] {
            prop_assert_eq!(value(&format!("Equal({printed}, {expression})")), "1");
        }
        let below = pairs().filter(|&(a, b)| (a * n - (b + p * n) * m) * (m * n).signum() < 0).count();
        prop_assert_eq!(value(&format!("Count(a / ({m}) < b / ({n}) + ({p}), 3)")), below.to_string());
    }

    #[test]
    fn surds_agree_with_floating_point([a, b, c] in prop::array::uniform3(-9..10i32), d in 1..9i32, m in prop::sample::select(vec![2, 3, 8, 12, 45])) {
        let surd = format!("((({a}) + ({b}) Sqrt({m})) / (({c}) + {d} Sqrt({m})))^3");
        let root = f64::from(m).sqrt();
        let wanted = ((f64::from(a) + f64::from(b) * root) / (f64::from(c) + f64::from(d) * root)).powi(3);
        let found: f64 = value(&format!("Decimal({surd}, 12)")).parse()?;
        prop_assert!((found - wanted).abs() <= 1e-9 * wanted.abs().max(1.0), "{found} for {wanted}");
        prop_assert_eq!(value(&format!("{} == {surd}", value(&surd))), "1");
    }
}
