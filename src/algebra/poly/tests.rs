use num_bigint::BigInt;
use proptest::prelude::*;

use super::{Poly, Powers, Symbol};
use crate::algebra::testing::{polynomials, seeded, symbol, value_of_poly};
use crate::algebra::{Limit, MathError};
use crate::budget::Budget;

fn at_5(poly: &Poly) -> BigInt {
    value_of_poly(poly, &5.into())
}

fn high_powers() -> impl Strategy<Value = Poly> {
    let term = (0..100usize, -2..3).prop_map(|(degree, n)| (Powers::of(Symbol::K, degree), BigInt::from(n)));
    prop::collection::vec(term, 0..14).prop_map(Poly::from_terms)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn arithmetic_agrees_with_that_of_values(a in polynomials(), b in polynomials(), n in 0..6usize) {
        let budget = Budget::unlimited();
        let mut sum = a.clone();
        sum += &b;
        prop_assert_eq!(at_5(&sum), at_5(&a) + at_5(&b));
        sum -= &b;
        prop_assert_eq!(&sum, &a);
        prop_assert_eq!(at_5(&a.times(&b, &budget)?), at_5(&a) * at_5(&b));
        prop_assert_eq!(at_5(&a.pow(&n.into(), &budget)?), num_traits::pow(at_5(&a), n));
        prop_assert_eq!(at_5(&a.substituted(&Symbol::K, &b, &budget)?), value_of_poly(&a, &at_5(&b)));
        prop_assert_eq!(at_5(&a.falling(&n.into(), &budget)?), (0..n).map(|i| at_5(&a) - i).product());
    }

    #[test]
    fn a_few_high_powers_have_one_form(a in high_powers(), b in high_powers()) {
        let budget = Budget::unlimited();
        let product = a.times(&b, &budget)?;
        let mut sum = product.clone();
        sum += &a;
        let mut back = sum.clone();
        back -= &product;
        prop_assert_eq!(&back, &a);
        prop_assert_eq!(at_5(&sum), at_5(&a) * (at_5(&b) + 1));
        prop_assert_eq!(a.pow(&2.into(), &budget)?, a.times(&a, &budget)?);
        prop_assert_eq!(product.divided_exactly(&b, &budget)?, (!b.is_zero()).then_some(a));
        for poly in [sum.derivative(&Symbol::K), sum, product] {
            prop_assert!(!poly.has_symbols());
            prop_assert_eq!(&Poly::new(poly.coefficients("this")?.to_vec()), &poly);
        }
    }

    #[test]
    fn a_common_factor_is_in_the_gcd(a in polynomials(), b in polynomials(), common in polynomials()) {
        let budget = Budget::unlimited();
        // Whatever a and b are, a b + 1 has no factor in common with a.
        let mut coprime = a.times(&b, &budget)?;
        coprime += &Poly::one();
        let gcd = a.times(&common, &budget)?.gcd(&coprime.times(&common, &budget)?, &budget)?;
        prop_assert_eq!(gcd, common.leading_positive());
    }

    #[test]
    fn derivatives_follow_the_product_rule(a in polynomials(), b in polynomials()) {
        let budget = Budget::unlimited();
        for symbol in [Symbol::K, Symbol::Named("v".into())] {
            prop_assert!(Poly::symbol(symbol.clone()).derivative(&symbol).is_one());
            let mut sum = a.derivative(&symbol).times(&b, &budget)?;
            sum += &b.derivative(&symbol).times(&a, &budget)?;
            prop_assert_eq!(a.times(&b, &budget)?.derivative(&symbol), sum);
        }
    }

    #[test]
    fn division_undoes_multiplication(a in polynomials(), b in polynomials()) {
        let budget = Budget::unlimited();
        if b.is_zero() {
            prop_assert_eq!(a.divided_exactly(&b, &budget), Ok(None));
        } else {
            prop_assert_eq!(a.times(&b, &budget)?.divided_exactly(&b, &budget)?, Some(a.clone()));
            let (quotient, mut whole) = a.divided(&b, &budget)?;
            whole += &quotient.times(&b, &budget)?;
            prop_assert_eq!(whole, a);
        }
    }
}

#[test]
fn a_symbol_is_no_number() {
    let v = symbol("v");
    let budget = Budget::unlimited();
    assert_eq!(v.as_int(), None);
    assert_eq!(v.number("this"), Err(MathError::HasSymbol("this", "v".into())));
    assert!(v.coefficients("this").is_err());
    assert_eq!(v.at(&3.into(), &budget), Ok(v));
    assert_eq!(Poly::int(7).divided_exactly(&Poly::int(2), &budget), Ok(None));
}

#[test]
fn binomials_follow_pascals_rule() {
    let choose =
        |x: i32, r: i32| Poly::int(super::binomial(&x.into(), &r.into(), &Budget::unlimited()).unwrap());
    for (x, r) in (-6..9).flat_map(|x| (0..9).map(move |r| (x, r))).chain([(5000, 2400)]) {
        let mut sum = choose(x - 1, r - 1);
        sum += &choose(x - 1, r);
        assert_eq!(choose(x, r), sum);
    }
    assert_eq!(choose(52, 5), Poly::int(2_598_960));
}

#[test]
fn what_is_too_large_is_refused_before_it_is_begun() {
    let budget = Budget::unlimited();
    let large = BigInt::from(1_000_000_000);
    let mut sum = symbol("v");
    sum += &symbol("w");
    sum += &Poly::k();
    let too_many_digits = Err(MathError::TooLarge(Limit::DIGITS));
    assert_eq!(Poly::int(large.clone()).falling(&large, &budget), too_many_digits);
    assert_eq!(
        super::binomial(&2_000_000.into(), &1_000_000.into(), &budget),
        Err(MathError::TooLarge(Limit::DIGITS))
    );
    assert_eq!(Poly::k().falling(&large, &budget), Err(MathError::TooLarge(Limit::DEGREE)));
    assert_eq!(sum.pow(&100_000.into(), &budget), Err(MathError::TooLarge(Limit::POLYNOMIAL_DIGITS)));
}

#[test]
fn a_long_sum_of_powers_takes_a_few_steps_for_each() {
    let budget = Budget::unlimited().allowing(1_000_000);
    let mut sum = Poly::zero();
    for i in 0..10_000 {
        sum += &Poly::int(2).times(&Poly::k().pow(&i.into(), &budget).unwrap(), &budget).unwrap();
    }
    assert_eq!(sum, Poly::new(vec![BigInt::from(2); 10_000]));
}
