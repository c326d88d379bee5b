//! The greatest common divisor of two whole numbers, by Lehmer's method.
//!
//! The library's method takes a pass over the numbers for each bit, and cannot be stopped. This one takes a pass for
//! about 30 bits.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::size::multiplication_ticks;
use crate::algebra::Result;
use crate::budget::Budget;

const LEADING_BITS: u64 = 62;

/// Returns the greatest common divisor of two numbers that are not negative.
pub fn whole_gcd(mut a: BigInt, mut b: BigInt, budget: &Budget) -> Result<BigInt> {
    if a < b {
        std::mem::swap(&mut a, &mut b);
    }
    while !b.is_zero() && a.bits() > LEADING_BITS {
        let shift = a.bits() - LEADING_BITS;
        let leading = |n: &BigInt| (n >> shift).to_i64().unwrap_or_default();
        let [[p, q], [r, s]] = certain_steps(leading(&a), leading(&b));
        if q == 0 {
            budget.spend(multiplication_ticks(a.bits() - b.bits(), b.bits()))?;
            a %= &b;
            std::mem::swap(&mut a, &mut b);
        } else {
            budget.spend(4 * multiplication_ticks(LEADING_BITS, a.bits()))?;
            let next = &a * r + &b * s;
            a = a * p + b * q;
            b = next;
        }
    }
    budget.tick()?;
    Ok(a.gcd(&b))
}

/// Returns the matrix of those steps of Euclid's algorithm that the leading bits of two numbers decide.
fn certain_steps(mut a: i64, mut b: i64) -> [[i64; 2]; 2] {
    let mut rows = [[1, 0], [0, 1]];
    loop {
        let [[p, q], [r, s]] = rows;
        if b + r == 0 || b + s == 0 || (a + p) / (b + r) != (a + q) / (b + s) {
            return rows;
        }
        let quotient = (a + p) / (b + r);
        rows = [[r, s], [p - quotient * r, q - quotient * s]];
        let rest = a - quotient * b;
        a = std::mem::replace(&mut b, rest);
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::Sign;
    use proptest::prelude::*;

    use super::*;
    use crate::algebra::testing::seeded;

    fn numbers() -> impl Strategy<Value = BigInt> {
        let bytes = prop::collection::vec(prop_oneof![any::<u8>(), Just(0), Just(255)], 0..40);
        bytes.prop_map(|bytes| BigInt::from_bytes_le(Sign::Plus, &bytes))
    }

    proptest! {
        #![proptest_config(seeded(3000))]
        #[test]
        fn it_agrees_with_the_binary_method(a in numbers(), b in numbers(), shared in numbers()) {
            for [a, b] in [[&a * &shared, &b * &shared], [a.clone(), &a + &b]] {
                prop_assert_eq!(whole_gcd(a.clone(), b.clone(), &Budget::unlimited())?, a.gcd(&b));
            }
        }
    }
}
