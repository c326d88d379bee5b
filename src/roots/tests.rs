use std::f64::consts::TAU;

use num_bigint::BigInt;
use proptest::prelude::*;

use super::roots;
use crate::algebra::Poly;
use crate::algebra::testing::seeded;
use crate::budget::Budget;

fn poly(coefficients: &[i64]) -> Poly {
    Poly::new(coefficients.iter().map(|&c| c.into()))
}

fn times(a: &Poly, b: &Poly) -> Poly {
    a.times(b, &Budget::unlimited()).unwrap()
}

fn power(base: &Poly, exponent: usize) -> Poly {
    base.pow(&exponent.into(), &Budget::unlimited()).unwrap()
}

fn plus(mut a: Poly, b: &Poly) -> Poly {
    a += b;
    a
}

fn ten_to(exponent: u32) -> Poly {
    Poly::int(BigInt::from(10).pow(exponent))
}

/// Each as its real part, imaginary part and multiplicity.
fn written(poly: &Poly) -> Vec<String> {
    let found = roots(&poly.in_one_symbol().unwrap(), &Budget::unlimited()).unwrap();
    found.iter().map(|root| format!("{} {} {}", root.re, root.im, root.multiplicity)).collect()
}

/// The roots on and above the real axis are just these, to ten digits.
#[track_caller]
fn assert_roots(poly: &Poly, mut wanted: Vec<(f64, f64, usize)>) {
    let is_near = |shown: &str, truth: f64| {
        let unit = 10f64.powf(truth.abs().log10().floor() - 9.0);
        (shown.parse::<f64>().unwrap() - truth).abs() <= 0.5001 * unit
    };
    for root in roots(&poly.in_one_symbol().unwrap(), &Budget::unlimited()).unwrap() {
        let fits = |&(re, im, times): &(f64, f64, usize)| {
            is_near(&root.re.to_string(), re)
                && is_near(&root.im.to_string(), im)
                && times == root.multiplicity
        };
        let at = wanted.iter().position(fits);
        wanted.swap_remove(at.unwrap_or_else(|| panic!("{root:?} is not among {wanted:?}")));
    }
    assert_eq!(wanted, []);
}

proptest! {
    #![proptest_config(seeded(60))]
    #[test]
    fn roots_that_were_multiplied_in_are_found(
        parts in prop::collection::btree_map((-30..30i64, 0..6i64), 1..4usize, 1..8),
        divisor in prop::sample::select(vec![1, 2, 7, 1024, 1_000_003]),
    ) {
        let factor = |(re, im): (i64, i64)| match im {
            0 => poly(&[-re, divisor]),
            _ => poly(&[re * re + im * im, -2 * re * divisor, divisor * divisor]),
        };
        let whole = parts.iter().fold(poly(&[-6]), |all, (&root, &n)| times(&all, &power(&factor(root), n)));
        let scaled = |part: i64| part as f64 / divisor as f64;
        assert_roots(&whole, parts.iter().map(|(&(re, im), &n)| (scaled(re), scaled(im), n)).collect());
    }
}

#[test]
fn a_long_cycle_has_its_roots_on_a_circle() {
    let n = 200;
    let cycle = plus(power(&Poly::k_minus(1), n), &Poly::k_minus(1));
    let angles = (1..n / 2).map(|j| TAU * j as f64 / (n - 1) as f64);
    let above = angles.map(|angle| (2.0 * (angle / 2.0).sin().powi(2), angle.sin(), 1));
    assert_roots(&cycle, above.chain([(0.0, 0.0, 1), (1.0, 0.0, 1)]).collect());
}

#[test]
fn ill_conditioned_real_roots_stay_real() {
    let wilkinson = (1..=40).fold(Poly::one(), |all, n| times(&all, &poly(&[-3 * n - 1, 3])));
    assert_roots(&wilkinson, (1..=40).map(|n| (f64::from(n) + 1.0 / 3.0, 0.0, 1)).collect());
    let (mut before, mut chebyshev) = (Poly::one(), Poly::k());
    for _ in 1..60 {
        (chebyshev, before) = (plus(times(&chebyshev, &poly(&[0, 2])), &-before), chebyshev);
    }
    assert_roots(&chebyshev, (0..60).map(|j| ((TAU * f64::from(2 * j + 1) / 240.0).cos(), 0.0, 1)).collect());
}

#[test]
fn close_roots_are_told_from_a_double_one_and_from_the_axes() {
    let near_a_third = times(&power(&poly(&[-1, 3]), 2), &ten_to(100));
    assert_eq!(written(&near_a_third), ["0.3333333333 0 2"]);
    assert_eq!(written(&plus(near_a_third.clone(), &poly(&[-2]))), ["0.3333333333 0 1"; 2]);
    assert_eq!(written(&plus(near_a_third, &poly(&[9]))), ["0.3333333333 1.000000000e-50 1"]);
    let upright = times(&poly(&[2, 0, 1]), &ten_to(60));
    assert_eq!(written(&times(&upright, &poly(&[1, 2]))), ["-0.5000000000 0 1", "0 1.414213562 1"]);
    assert_eq!(written(&plus(upright, &Poly::k())), ["-5.000000000e-61 1.414213562 1"]);
}

#[test]
fn sizes_beyond_floating_point_are_no_obstacle() {
    let huge = plus(poly(&[0, 0, 1]), &times(&poly(&[-2]), &ten_to(1000)));
    let tiny = plus(times(&poly(&[0, 3]), &ten_to(700)), &poly(&[-2]));
    assert_eq!(
        written(&times(&huge, &tiny)),
        ["-1.414213562e500 0 1", "6.666666667e-701 0 1", "1.414213562e500 0 1"]
    );
}

#[test]
fn digits_are_rounded_to_the_nearest() {
    for (numerator, denominator, wanted) in [
        (10_000_000_005, 10_000_000_000, "1.000000001"),
        (-10_000_000_005, 10_000_000_000, "-1.000000001"),
        (99_999_999_994, 100_000_000_000, "0.9999999999"),
        (99_999_999_996, 100_000_000_000, "1.000000000"),
        (1, 30_000, "0.00003333333333"),
        (1, 300_000, "3.333333333e-6"),
        (2_000_000_000, 3, "666666666.7"),
        (20_000_000_000, 3, "6.666666667e9"),
        (123_456_789_012_345, 1, "123456789012345"),
    ] {
        assert_eq!(written(&poly(&[-numerator, denominator])), [format!("{wanted} 0 1")]);
    }
}

#[test]
fn primes_that_join_two_roots_do_not_mislead() {
    // The first primes for a common divisor are 2^20 + 7 and 2^20 + 13.
    let [a, b] = [1, 1 + 2 * ((1 << 20) + 7)].map(|n| poly(&[-n, 2]));
    assert_eq!(written(&times(&power(&a, 2), &b)), ["0.5000000000 0 2", "1048583.500 0 1"]);
    let like_zero = poly(&[-((1 << 20) + 7) * ((1 << 20) + 13), 2]);
    assert_eq!(written(&power(&like_zero, 2)), ["5.497662997e11 0 2"]);
}
