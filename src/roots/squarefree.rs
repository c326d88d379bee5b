//! Splits a polynomial by greatest common divisors, which are found modulo primes and checked by division.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use crate::algebra::{Dense, Poly, Result};
use crate::budget::Budget;

/// Factors with no repeated root and none in common, each with its power. 0 is no root.
pub fn factors(poly: &Dense, budget: &Budget) -> Result<Vec<(Dense, usize)>> {
    let derivative = Dense::new(poly.coefficients().iter().enumerate().skip(1).map(|(power, c)| c * power));
    // `distinct` has each root that is still to come once, and `repeats` has the rest.
    let Shared { common: mut repeats, rests: [mut distinct, _] } = shared(poly, &derivative, budget)?;
    let mut factors = Vec::new();
    while distinct.degree() > 0 {
        let Shared { common, rests: [last_seen, fewer] } = shared(&distinct, &repeats, budget)?;
        factors.push((last_seen, factors.len() + 1));
        (distinct, repeats) = (common, fewer);
    }
    Ok(factors)
}

/// The factor with each root x for which -x is a root too, and the factor with the others. 0 is no root.
pub fn split_by_symmetry(poly: &Dense, budget: &Budget) -> Result<(Dense, Dense)> {
    let terms = poly.coefficients().iter().enumerate();
    let mirrored = Dense::new(terms.map(|(power, c)| if power % 2 == 1 { -c } else { c.clone() }));
    let Shared { common, rests: [rest, _] } = shared(poly, &mirrored, budget)?;
    Ok((common, rest))
}

struct Shared {
    /// With content 1.
    common: Dense,
    /// Each of the two, divided by it.
    rests: [Dense; 2],
}

/// `a` has no root at 0.
fn shared(a: &Dense, b: &Dense, budget: &Budget) -> Result<Shared> {
    let nothing = || Shared { common: Dense::new([BigInt::one()]), rests: [a.clone(), b.clone()] };
    if a.degree() == 0 || b.degree() == 0 {
        return Ok(nothing());
    }
    let leads = [a, b].map(|poly| &poly.coefficients()[poly.degree()]);
    // The divisor, scaled to lead as `a` does, is known modulo `modulus`.
    let (mut known, mut modulus) = (Vec::new(), BigInt::one());
    let mut p: u64 = 1 << 31;
    loop {
        p += 1;
        if (2..=p.isqrt()).any(|d| p.is_multiple_of(d)) || leads.iter().any(|lead| residue(lead, p) == 0) {
            continue;
        }
        let image = gcd_modulo(reduced(a, p, budget)?, reduced(b, p, budget)?, p, budget)?;
        if image.len() == 1 {
            return Ok(nothing());
        }
        // A prime can make roots fall together, but never part them, so the lowest degree is the one to believe.
        if known.is_empty() || image.len() < known.len() {
            (known, modulus) = (vec![BigInt::ZERO; image.len()], BigInt::one());
        } else if image.len() > known.len() {
            continue;
        }
        let scale = residue(leads[0], p) * inverse(image[image.len() - 1], p) % p;
        let (step, mut is_steady) = (inverse(residue(&modulus, p), p), true);
        for (coefficient, wanted) in known.iter_mut().zip(image) {
            let times = (wanted * scale % p + p - residue(coefficient, p)) % p * step % p;
            *coefficient += &modulus * (times as i64 - if times > p / 2 { p as i64 } else { 0 });
            is_steady &= times == 0;
        }
        modulus *= p;
        if is_steady && !known[0].is_zero() {
            let common = Dense::new(primitive(&known, budget)?);
            let [(a, left_of_a), (b, left_of_b)] = [a.divided(&common, budget)?, b.divided(&common, budget)?];
            if left_of_a.coefficients().is_empty() && left_of_b.coefficients().is_empty() {
                return Ok(Shared { common, rests: [a, b] });
            }
        }
    }
}

/// Divided by their greatest common divisor. The first and the last are not 0.
pub fn primitive(coefficients: &[BigInt], budget: &Budget) -> Result<Vec<BigInt>> {
    let poly = Poly::new(coefficients.iter().cloned());
    let content = Poly::common_monomial([&poly], budget)?;
    Ok(poly.divided(&content, budget)?.0.coefficients("finding roots")?.to_vec())
}

fn residue(n: &BigInt, p: u64) -> u64 {
    n.mod_floor(&p.into()).to_u64().unwrap_or(0)
}

fn inverse(n: u64, p: u64) -> u64 {
    (n as i64).extended_gcd(&(p as i64)).x.rem_euclid(p as i64) as u64
}

fn reduced(poly: &Dense, p: u64, budget: &Budget) -> Result<Vec<u64>> {
    let reduce = |c: &BigInt| {
        budget.spend(1 + c.bits() as usize / 512)?;
        Ok(residue(c, p))
    };
    poly.coefficients().iter().map(reduce).collect()
}

/// Euclid's algorithm, on coefficients whose last is not 0.
fn gcd_modulo(mut a: Vec<u64>, mut b: Vec<u64>, p: u64, budget: &Budget) -> Result<Vec<u64>> {
    while let Some(&lead) = b.last() {
        let minus_inverse = p - inverse(lead, p);
        while let Some(offset) = a.len().checked_sub(b.len()) {
            budget.spend(1 + b.len() / 16)?;
            let times = a[a.len() - 1] * minus_inverse % p;
            a[offset..].iter_mut().zip(&b).for_each(|(ours, theirs)| *ours = (*ours + times * theirs) % p);
            while a.pop_if(|last| last.is_zero()).is_some() {}
        }
        (a, b) = (b, a);
    }
    Ok(a)
}
