//! Pulls the content and every linear factor such as `k - n` or `k + 2 v` out of a polynomial.
//!
//! An integer root is also a root modulo any prime, and Newton's method lifts it from there. A prime fails
//! only where two roots fall together modulo it, and then the next is tried.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{Expr, Node, Poly, Powers, Result, Sign, Symbol};
use crate::budget::Budget;

/// The first modulus. It exceeds the roots of most chromatic polynomials, and its residues are quick to try.
const FIRST_PRIME: u64 = 1009;

/// Returns the polynomial as a product: the content, then `k` and other symbols, each `k - n`, each `k + n`, the other
/// linear factors, and last what is left.
pub fn factor(poly: &Poly, budget: &Budget) -> Result<Expr> {
    if poly.degree() == 0 {
        return Ok(Expr::poly(poly.clone()));
    }
    let common = Poly::common_monomial([poly], budget)?;
    let mut rest = poly.divided(&common, budget)?.0;
    let mut linear = match rest.has_symbols() {
        true => remove_linear_factors(&mut rest, budget)?,
        false => {
            let mut f = rest.coefficients("factoring")?.to_vec();
            let roots = remove_roots(&mut f, budget)?;
            rest = Poly::new(f);
            roots.into_iter().map(|(root, times)| (Poly::k_minus(root), times)).collect()
        }
    };
    let mut content = BigInt::one();
    if let Some((powers, n)) = common.as_monomial() {
        content = n.abs();
        linear.extend(powers.factors().iter().map(|(symbol, times)| (Poly::symbol(symbol.clone()), *times)));
    }
    linear.sort_by_cached_key(|(base, _)| linear_rank(base));
    let linear = linear.into_iter().map(|(base, times)| match times {
        1 => Expr::poly(base),
        _ => Expr::new(Node::Power(Expr::poly(base), times.into())),
    });
    let content = (!content.is_one()).then(|| Expr::int(content));
    let rest = (rest.degree() > 0).then(|| Expr::poly(rest));
    let product = Expr::product(content.into_iter().chain(linear).chain(rest));
    Ok(Expr::signed_sum([(if poly.leads_negative() { Sign::Minus } else { Sign::Plus }, product)]))
}

/// Returns where a linear factor stands among the others.
pub fn linear_rank(base: &Poly) -> impl Ord + use<> {
    let terms = base.terms().map(|(powers, n)| (Reverse(powers), n.is_positive(), n.abs()));
    (base.as_monomial().is_none(), base.symbols().len(), terms.collect::<Vec<_>>())
}

/// Divides by each linear factor in which some symbol has the coefficient 1 or -1, and says how often.
///
/// With huge numbers for the other symbols, such a factor is an integer root, whose digits are its coefficients.
fn remove_linear_factors(rest: &mut Poly, budget: &Budget) -> Result<Vec<(Poly, usize)>> {
    let mut found = Vec::new();
    for symbol in rest.symbols() {
        let others: Vec<Symbol> = rest.symbols().into_iter().filter(|other| *other != symbol).collect();
        // A factor's coefficients each divide one of the product's.
        let base: BigInt =
            (rest.terms().map(|(_, n)| n.abs()).max().unwrap_or_default() * 2 + 2) * (others.len() + 1);
        let mut image = rest.clone();
        let mut place = BigInt::one();
        for other in &others {
            place *= &base;
            // With the bare powers, a factor such as `w - v^2` would vanish.
            image = image.substituted(other, &Poly::int(&place + 1), budget)?;
        }
        let image = image.divided(&Poly::common_monomial([&image], budget)?, budget)?.0;
        let Some(f) = image.in_one_symbol().filter(|f| f.len() > 1) else { continue };
        for (root, most) in remove_roots(&mut f.into_owned(), budget)? {
            let divisor = with_root(&symbol, &others, root, &base);
            let mut times = 0;
            while times < most
                && let Some(quotient) = rest.divided_exactly(&divisor, budget)?
            {
                *rest = quotient;
                times += 1;
            }
            if times > 0 {
                found.push((divisor, times));
            }
        }
    }
    Ok(found)
}

/// Returns the linear factor that has this root for `symbol`, where the nth of the `others` is `base^n + 1`.
fn with_root(symbol: &Symbol, others: &[Symbol], mut root: BigInt, base: &BigInt) -> Poly {
    let half: BigInt = base / 2;
    let mut digit = || {
        let (higher, digit) = (&root + &half).div_mod_floor(base);
        root = higher;
        digit - &half
    };
    let mut constant = digit();
    let mut terms = vec![(Powers::of(symbol.clone(), 1), BigInt::one())];
    for other in others {
        let coefficient = digit();
        constant -= &coefficient;
        terms.push((Powers::of(other.clone(), 1), -coefficient));
    }
    terms.push((Powers::default(), -constant));
    let factor = Poly::from_terms(terms);
    if factor.leads_negative() { -factor } else { factor }
}

/// Divides by every `k - n`, and says how often. `f` has content 1 and no root at 0.
pub fn remove_roots(f: &mut Vec<BigInt>, budget: &Budget) -> Result<BTreeMap<BigInt, usize>> {
    let mut roots = BTreeMap::new();
    let mut bits_of_primes = 0;
    for p in (FIRST_PRIME..).filter(|&n| (2..=n.isqrt()).all(|d| n % d != 0)) {
        let root_bits = root_bits(f);
        let reach = (p / 2).min(1 << root_bits.min(32)) as i64;
        let mut residues = reduce(f, p, budget)?;
        let mut in_doubt = false;
        for residue in (0..=reach).flat_map(|n| [n, -n]).skip(1) {
            let mut times = 0;
            while divide_modulo(&mut residues, residue.rem_euclid(p as i64) as u64, p, budget)? {
                times += 1;
            }
            let mut candidate = Some(BigInt::from(residue));
            while times > 0 {
                let Some(root) = candidate.take() else { break };
                let small = root == residue.into();
                while divide(f, &root, budget)? {
                    *roots.entry(root.clone()).or_default() += 1;
                    times -= 1;
                }
                if small && times > 0 {
                    candidate =
                        lift(f, residue, times, p, root_bits, budget)?.filter(|lifted| *lifted != root);
                }
            }
            in_doubt |= times > 1;
        }
        // Every prime that hides a root divides one number, a derivative at that root, so few can.
        bits_of_primes += u64::from(p.ilog2());
        let height = f.iter().map(BigInt::bits).max().unwrap_or(0);
        if !in_doubt || bits_of_primes > height + f.len() as u64 * (root_bits + 3) {
            break;
        }
    }
    Ok(roots)
}

fn ticks(n: &BigInt) -> usize {
    1 + n.bits() as usize / 64
}

/// Returns a bound on the bits of an integer root, by Fujiwara's bound and because a root divides the constant term.
fn root_bits(f: &[BigInt]) -> u64 {
    let ratios = f.iter().rev().zip(0..).skip(1).map(|(coefficient, i)| coefficient.bits().div_ceil(i));
    (ratios.max().unwrap_or(0) + 1).min(f[0].bits())
}

fn reduce(f: &[BigInt], p: u64, budget: &Budget) -> Result<Vec<u64>> {
    let modulus = BigInt::from(p);
    let residue = |c: &BigInt| {
        budget.spend(ticks(c))?;
        Ok(c.mod_floor(&modulus).to_u64().unwrap_or(0))
    };
    f.iter().map(residue).collect()
}

/// Divides by `k - root` modulo p, if that leaves no remainder.
fn divide_modulo(f: &mut Vec<u64>, root: u64, p: u64, budget: &Budget) -> Result<bool> {
    budget.spend(f.len() / 8)?;
    if f.len() < 2 || f.iter().rev().fold(0, |total, c| (total * root + c) % p) != 0 {
        return Ok(false);
    }
    for i in (1..f.len()).rev() {
        f[i - 1] = (f[i - 1] + f[i] * root) % p;
    }
    f.remove(0);
    Ok(true)
}

/// Divides by `k - root`, if that leaves no remainder. From the constant term up, a wrong root fails early.
fn divide(f: &mut Vec<BigInt>, root: &BigInt, budget: &Budget) -> Result<bool> {
    if root.is_zero() {
        return Ok(false);
    }
    let mut quotient = Vec::new();
    let mut carried = BigInt::zero();
    for coefficient in &f[..f.len() - 1] {
        budget.spend(ticks(coefficient) * ticks(root))?;
        let (next, remainder) = (carried - coefficient).div_rem(root);
        if !remainder.is_zero() {
            return Ok(false);
        }
        quotient.push(next.clone());
        carried = next;
    }
    let exact = f.last() == Some(&carried);
    if exact {
        *f = quotient;
    }
    Ok(exact)
}

/// Returns the only integer that can be a root of `f`, `times` over, with this residue modulo p. Such a root is a
/// simple root of a derivative, where Newton's method converges.
fn lift(
    f: &[BigInt],
    residue: i64,
    times: usize,
    p: u64,
    bits: u64,
    budget: &Budget,
) -> Result<Option<BigInt>> {
    let mut binomial = BigInt::one();
    let mut derivative = Vec::new();
    for (i, coefficient) in f.iter().skip(times - 1).enumerate() {
        budget.spend(ticks(coefficient) * ticks(&binomial))?;
        derivative.push(coefficient * &binomial);
        binomial = binomial * (times + i) / (i + 1);
    }
    let mut root = BigInt::from(residue);
    let mut modulus = BigInt::from(p);
    // The inverse of the slope is refined alongside the root, which spares a long division of its own.
    let mut inverse: Option<BigInt> = None;
    while modulus.bits() <= bits + 1 {
        let wider = &modulus * &modulus;
        let mut value = BigInt::zero();
        let mut slope = BigInt::zero();
        for coefficient in derivative.iter().rev() {
            budget.spend(ticks(&wider).saturating_mul(ticks(&wider).max(ticks(coefficient))))?;
            slope = (slope * &root + &value).mod_floor(&wider);
            value = (value * &root + coefficient).mod_floor(&wider);
        }
        inverse = match inverse {
            Some(rough) => Some((&rough * (BigInt::from(2) - slope * &rough)).mod_floor(&modulus)),
            None => slope.modinv(&modulus),
        };
        let Some(inverse) = &inverse else { return Ok(None) };
        root = (root - value * inverse).mod_floor(&wider);
        modulus = wider;
    }
    Ok(Some(if &root * 2 > modulus { root - modulus } else { root }))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::algebra::testing::seeded;
    use crate::algebra::{Domain, expand};
    use crate::document::{Bare, Printer};

    fn poly(coefficients: &[i64]) -> Poly {
        Poly::new(coefficients.iter().map(|&c| c.into()))
    }

    /// Multiplies `rest` by each `k - root`, and expects to get just those back.
    #[track_caller]
    fn assert_finds(mut roots: Vec<BigInt>, rest: Poly) {
        let budget = Budget::unlimited();
        let whole =
            roots.iter().fold(rest, |p, root| p.times(&Poly::k_minus(root.clone()), &budget).unwrap());
        let factored = factor(&whole, &budget).unwrap();
        assert_eq!(expand(&factored, &Domain::Symbolic, &budget).unwrap().as_poly(), Some(whole));
        let mut found = Vec::new();
        for part in factored.factors() {
            let (base, times) = match part.node() {
                Node::Power(base, times) => (base, times.to_usize().unwrap()),
                _ => (part, 1),
            };
            if let [constant, lead] = base.as_poly().unwrap().coefficients("a test").unwrap() {
                found.extend(std::iter::repeat_n(-constant, if lead.is_one() { times } else { 0 }));
            }
        }
        roots.sort();
        found.sort();
        assert_eq!(found, roots);
    }

    proptest! {
        #![proptest_config(seeded(100))]
        #[test]
        fn every_integer_root_is_found(
            roots in prop::collection::vec((-3..4i64, -2..3i64, 0..9u32, 1..4usize), 0..5),
            rest in prop::sample::select(vec![vec![6], vec![-1, 2], vec![3, -3, 1], vec![4, 0, -4, 0, 1]]),
        ) {
            // Roots that differ by multiples of the first primes fall together there.
            let root = |near, far, power| BigInt::from(1009 * 1013).pow(power) * far + near;
            let roots = roots.into_iter().flat_map(|(near, far, power, times)| vec![root(near, far, power); times]);
            assert_finds(roots.collect(), poly(&rest));
        }
    }

    #[test]
    fn high_degrees_and_repeats_without_integer_roots_are_no_obstacle() {
        assert_finds((0..300).map(BigInt::from).collect(), poly(&[1, 0, 1]));
        // (k^2 - 2) (k^2 - 3) (k^2 - 6) has a root modulo every prime.
        let everywhere = poly(&[-36, 0, 36, 0, -11, 0, 1]);
        assert_finds(vec![7.into()], everywhere.times(&everywhere, &Budget::unlimited()).unwrap());
    }

    proptest! {
            #![proptest_config(seeded(60))]
            #[test]
            fn linear_factors_in_several_symbols_are_found(
                factors in prop::collection::vec((prop::array::uniform4(-3..4i32), 0..3usize), 1..4),
                rest in crate::algebra::testing::polynomials().prop_filter("0", |rest| !rest.is_zero()),
            ) {
                let budget = Budget::unlimited();
                let symbols = [Symbol::K, Symbol::Named("v".into()), Symbol::Named("w".into())];
                let mut whole = rest;
                for &(mut coefficients, unit) in &factors {
                    coefficients[unit] = 1;
                    let powers = symbols.iter().map(|symbol| Powers::of(symbol.clone(), 1)).chain([Powers::default()]);
                    whole = whole.times(&Poly::from_terms(powers.zip(coefficients.map(BigInt::from))), &budget)?;
                }
    let factored = factor(&whole, &budget)?;
    let mut linear = 0;
                prop_assert_eq!(expand(&factored, &Domain::Symbolic, &budget)?.as_poly(), Some(whole));
                factored.walk(&mut |part| match part.node() {
                    Node::Power(_, times) => linear += times.to_usize().unwrap() - 1,
                    _ => linear += usize::from(part.as_poly().is_some_and(|poly| poly.degree() == 1)),
                });
                prop_assert!(linear >= factors.len(), "{factored:?}");
            }
        }

    #[test]
    fn factors_come_in_the_usual_order() {
        let budget = Budget::unlimited();
        for (coefficients, wanted) in [
            (&[0, -3, 6, -4, 1][..], "k (k - 1) (k^2 - 3 k + 3)"),
            (&[0, -2, 0, 2], "2 k (k - 1) (k + 1)"),
            (&[0, 0, -1, 2, -1], "-k^2 (k - 1)^2"),
            (&[-12], "-12"),
            (&[], "0"),
        ] {
            let factored = factor(&poly(coefficients), &budget).unwrap();
            assert_eq!(Printer { naming: &Bare, budget: &budget }.expr(&factored).unwrap(), wanted);
        }
    }
}
