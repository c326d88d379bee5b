use num_bigint::BigInt;
use proptest::prelude::*;

use super::{Factorization, factor_rank, factorization, school_factorization};
use crate::algebra::testing::{seeded, symbol};
use crate::algebra::{Poly, Powers, Symbol};
use crate::budget::Budget;
use crate::document::{Bare, Printer};

fn poly(coefficients: &[i64]) -> Poly {
    Poly::new(coefficients.iter().map(|&c| c.into()))
}

fn product(factors: &[(Poly, usize)]) -> Poly {
    let budget = Budget::unlimited();
    let power = |(factor, times): &(Poly, usize)| factor.pow(&(*times).into(), &budget).unwrap();
    factors.iter().fold(Poly::one(), |product, factor| product.times(&power(factor), &budget).unwrap())
}

/// Multiplies irreducible polynomials with positive leading coefficients, and expects to get just those back.
#[track_caller]
fn assert_finds(factors: Vec<(Poly, usize)>) {
    let budget = Budget::unlimited();
    let mut wanted = Factorization { content: BigInt::from(-6), factors: Vec::new() };
    for (factor, times) in &factors {
        wanted.include(factor.without_monomial(&budget).unwrap(), *times);
    }
    let whole = product(&wanted.factors).times(&Poly::int(-6), &budget).unwrap();
    assert_eq!(factorization(&whole, &budget).unwrap(), wanted);
}

/// Returns polynomials that Eisenstein's criterion proves irreducible, with the prime 2.
fn eisenstein() -> impl Strategy<Value = Poly> {
    (-40..40i64, prop::collection::vec(-40..40i64, 0..7), 0..4i64).prop_map(|(constant, middle, lead)| {
        let middle = middle.into_iter().map(|n| 2 * n);
        poly(&Vec::from_iter([4 * constant + 2].into_iter().chain(middle).chain([2 * lead + 1])))
    })
}

/// Returns polynomials in k, v and w that the criterion proves irreducible, with the prime v.
fn eisenstein_in_symbols() -> impl Strategy<Value = Poly> {
    let terms = prop::collection::vec((prop::array::uniform3(0..3usize), -9..9i32), 0..4);
    (1..4usize, 0..2usize, terms).prop_map(|(degree, in_lead, others)| {
        let powers = |[k, v, w]: [usize; 3]| {
            let named = |name: &str, exponent| Powers::of(Symbol::Named(name.into()), exponent);
            Powers::of(Symbol::K, k).times(&named("v", v)).times(&named("w", w))
        };
        let mut terms = vec![(powers([degree, 0, in_lead]), 1.into()), (powers([0, 1, 0]), 1.into())];
        for ([k, v, w], n) in others {
            terms.push((powers([k % degree, v + 1, w + 1]), n.into()));
        }
        Poly::from_terms(terms)
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn irreducible_factors_come_back(factors in prop::collection::vec((eisenstein(), 1..3usize), 1..5)) {
        assert_finds(factors);
    }

    #[test]
    fn factors_that_split_modulo_every_prime_come_back(
        parts in prop::collection::vec((2..4usize, -5..6i64, 1..3i64), 1..4),
    ) {
        let moved = |(primes, shift, scale): (usize, i64, i64)| {
            let whole = swinnerton_dyer(&[2, 3, 5][..primes]);
            (whole.substituted(&Symbol::K, &poly(&[shift, scale]), &Budget::unlimited()).unwrap(), 1)
        };
        assert_finds(parts.into_iter().map(moved).collect());
    }

    #[test]
    fn factors_in_several_symbols_come_back(
        factors in prop::collection::vec((eisenstein_in_symbols(), 1..3usize), 1..4),
        in_k in eisenstein(),
    ) {
        assert_finds([factors, vec![(in_k, 1)]].concat());
    }

    #[test]
    fn roots_that_fall_together_modulo_small_primes_are_found(
        roots in prop::collection::vec((1..4i64, -2..3i64, 0..9u32, 1..4i64, 1..4usize), 0..5),
    ) {
        let factor = |(near, far, power, lead, times)| {
            (Poly::new([BigInt::from(223_092_870).pow(power) * far + near, BigInt::from(lead)]), times)
        };
        assert_finds(roots.into_iter().map(factor).chain([(poly(&[3, -3, 1]), 1)]).collect());
    }
}

#[test]
fn powers_less_one_split_into_cyclotomic_polynomials() {
    let budget = Budget::unlimited();
    let mut cyclotomic: Vec<Poly> = Vec::new();
    for n in 1..=72usize {
        let divisors = (1..n).filter(|d| n % d == 0);
        let mut factors = Vec::from_iter(divisors.map(|d| (cyclotomic[d - 1].clone(), 1)));
        let whole =
            Poly::from_terms([(Powers::of(Symbol::K, n), 1.into()), (Powers::default(), (-1).into())]);
        cyclotomic.push(whole.divided(&product(&factors), &budget).unwrap().0);
        factors.push((cyclotomic[n - 1].clone(), 1));
        assert_finds(factors);
    }
}

/// Returns the polynomial whose roots are the sums of the square roots of these primes, with every choice of signs. It
/// is irreducible, but has only factors of degree 1 and 2 modulo any prime.
fn swinnerton_dyer(primes: &[i64]) -> Poly {
    let budget = Budget::unlimited();
    let root = Symbol::Named("r".into());
    let mut found = Poly::k();
    for &prime in primes {
        let shifted = |by: Poly| {
            let mut sum = Poly::k();
            sum += &by;
            (found.substituted(&Symbol::K, &sum, &budget).unwrap(), 1)
        };
        let even = product(&[shifted(symbol("r")), shifted(-symbol("r"))]);
        let by_square = even.by_power_of(&root).into_iter().map(|(exponent, part)| (exponent / 2, part));
        found = Poly::series(by_square.collect(), &Poly::int(prime), &budget).unwrap();
    }
    found
}

#[test]
fn many_factors_modulo_every_prime_are_no_obstacle() {
    assert_eq!(swinnerton_dyer(&[2, 3]), poly(&[1, 0, -10, 0, 1]));
    assert_finds(vec![(swinnerton_dyer(&[2, 3, 5, 7, 11]), 1)]);
    assert_finds(vec![(swinnerton_dyer(&[2, 3, 5, 7]), 1), (swinnerton_dyer(&[2, 3, 5, 11]), 1)]);
    // Here one column of the lattice rules out several rows at once.
    let eighth = swinnerton_dyer(&[2, 3, 5]);
    let moved = eighth.substituted(&Symbol::K, &poly(&[5, 2]), &Budget::unlimited()).unwrap();
    assert_finds(vec![(eighth, 1), (moved, 1)]);
    assert_finds((1..300).map(|n| (Poly::k_minus(n), 1)).collect());
}

#[test]
fn factors_come_in_the_usual_order() {
    let budget = Budget::unlimited();
    for (coefficients, wanted) in [
        (&[0, -3, 6, -4, 1][..], "k (k - 1) (k^2 - 3 k + 3)"),
        (&[0, -2, 0, 2], "2 k (k - 1) (k + 1)"),
        (&[0, 0, -1, 2, -1], "-k^2 (k - 1)^2"),
        (&[-1, 1, 1, 1, 2], "(k + 1) (2 k - 1) (k^2 + 1)"),
        (&[-12], "-12"),
        (&[], "0"),
    ] {
        let found = factorization(&poly(coefficients), &budget).unwrap();
        assert_eq!(Factorization::of_expr(&found.expr()).as_ref(), Some(&found));
        assert!(found.factors.is_sorted_by_key(|(factor, _)| factor_rank(factor)));
        assert_eq!(Printer { naming: &Bare, budget: &budget }.expr(&found.expr()).unwrap(), wanted);
    }
}

#[test]
fn school_methods_take_a_power_for_the_unknown_and_go_no_further() {
    let budget = Budget::unlimited();
    for (coefficients, wanted) in [
        (&[-4, 0, 0, 0, 1][..], "(k^2 - 2) (k^2 + 2)"),
        (&[1, 0, 2, 0, 1], "(k^2 + 1)^2"),
        (&[6, 0, 5, 0, 1], "(k^2 + 2) (k^2 + 3)"),
        (&[8, 0, 0, 0, 0, 0, 1], "(k^2 + 2) (k^4 - 2 k^2 + 4)"),
        (&[-1, 0, 0, 0, 0, 0, 1], "(k - 1) (k + 1) (k^2 - k + 1) (k^2 + k + 1)"),
        (&[0, 4, 0, 0, 0, 1], "k (k^4 + 4)"),
        (&[9, -18, 15, -6, 1], "k^4 - 6 k^3 + 15 k^2 - 18 k + 9"),
    ] {
        let found = school_factorization(&poly(coefficients), &budget).unwrap();
        assert_eq!(Printer { naming: &Bare, budget: &budget }.expr(&found.expr()).unwrap(), wanted);
    }
}
