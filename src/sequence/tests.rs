use proptest::prelude::*;

use super::*;
use crate::algebra::{Fraction, Poly, Surd, Symbol};
use crate::budget::Budget;

fn n() -> Symbol {
    Symbol::Named("n".into())
}

fn terms_of(first: u64, values: impl IntoIterator<Item = Fraction>) -> Terms {
    let mut terms = Terms::starting_at(first);
    for value in values {
        terms.push(value);
    }
    terms
}

fn fitted(terms: &Terms) -> Option<Recurrence> {
    let outline = terms.constant_outline(4).or_else(|| terms.polynomial_outline(4))?;
    terms.recurrence(outline, &n(), &Budget::unlimited()).unwrap()
}

fn value_at(powers: &[PowerTerm], at: u64) -> Surd {
    let budget = &Budget::unlimited();
    let mut total = Surd::from(Fraction::int(0));
    for PowerTerm { coefficient, base, shift } in powers {
        let coefficient = coefficient.substituted(&n(), &Fraction::int(at).into(), budget).unwrap();
        let power = base.pow(&(at as i64 + shift).into(), budget).unwrap();
        total = total.plus(&coefficient.times(&power, budget).unwrap(), budget).unwrap();
    }
    total
}

#[test]
fn fibonacci_numbers_have_the_form_of_binet() {
    let numbers = [1, 1, 2, 3, 5, 8, 13, 21, 34, 55];
    let recurrence = fitted(&terms_of(1, numbers.map(Fraction::int))).unwrap();
    assert_eq!(recurrence.coefficients, [1, 1].map(Fraction::int));
    let powers = sum_of_powers(&recurrence, &Budget::unlimited()).unwrap().unwrap();
    assert_eq!(value_at(&powers, 50), Fraction::int(12_586_269_025u64).into());
}

#[test]
fn odd_first_terms_move_the_start_and_not_the_order() {
    let recurrence = fitted(&terms_of(0, [7, -1, 1, 2, 4, 8, 16, 32, 64, 128].map(Fraction::int))).unwrap();
    assert_eq!((recurrence.from, recurrence.coefficients), (2, vec![Fraction::int(2)]));
}

#[test]
fn catalan_numbers_are_a_product_of_factorials() {
    let numbers = [1, 2, 5, 14, 42, 132, 429, 1430, 4862, 16796];
    let recurrence = fitted(&terms_of(1, numbers.map(Fraction::int))).unwrap();
    let form = product_form(&recurrence, &Budget::unlimited()).unwrap().unwrap();
    assert_eq!(value_at(&[form.power], 9), Fraction::int(1).into());
    let plain = |slope, offset| Factorial::Plain { slope, offset };
    assert_eq!(form.factorials, [(plain(2, 0), 1), (plain(1, 0), -1), (plain(1, 1), -1)]);
}

#[test]
fn terms_that_agree_only_modulo_the_prime_are_no_fit() {
    let mut values = vec![Fraction::int(1); 9];
    values.push(Fraction::int((1u64 << 62) - 56));
    let terms = terms_of(1, values);
    assert_eq!(terms.constant_outline(4).map(|outline| outline.order), Some(1));
    assert_eq!(fitted(&terms), None);
}

#[test]
fn primes_obey_nothing() {
    let primes = (2..300).filter(|n| (2..*n).all(|divisor| n % divisor != 0));
    assert_eq!(fitted(&terms_of(1, primes.map(Fraction::int))), None);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    /// Each part is c nʲ (a k + b)ⁿ.
    #[test]
    fn a_sum_of_powers_is_found_again(parts in prop::collection::vec((-3..4i32, 0..2u32, 0..2i32, -3..4i32), 1..4)) {
        let budget = &Budget::unlimited();
        let term = |at: u64| {
            let mut total = Poly::zero();
            for &(c, j, a, b) in &parts {
                let power = Poly::new([b.into(), a.into()]).pow(&at.into(), budget).unwrap();
                total += &power.times(&Poly::int(i64::from(c) * (at as i64).pow(j)), budget).unwrap();
            }
            Fraction::from(total)
        };
        let recurrence = fitted(&terms_of(1, (1..=16).map(term))).unwrap();
        let powers = sum_of_powers(&recurrence, budget).unwrap().unwrap();
        prop_assert_eq!(value_at(&powers, 31), term(31).into());
    }
}
