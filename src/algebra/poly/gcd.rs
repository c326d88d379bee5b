//! Greatest common divisors. Each is guessed from images with fewer symbols or smaller numbers, and proved by division.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::modular::{Field, Residues};
use super::polynomial::Poly;
use super::powers::{Powers, Symbol};
use super::size::multiplication_ticks;
use crate::algebra::{Limit, MathError, Result};
use crate::budget::Budget;
use crate::sorting::Sort;

/// The first prime for images. It is so large that it seldom makes two roots fall together.
const FIRST_PRIME: u64 = 1_048_583;

impl Poly {
    /// Returns the greatest common divisor over the integers, whose leading coefficient is positive. That of 0 and 0
    /// is 0.
    pub fn gcd(&self, other: &Self, budget: &Budget) -> Result<Self> {
        if self.is_zero() || self == other {
            return Ok(other.clone().leading_positive());
        }
        if other.is_zero() {
            return Ok(self.clone().leading_positive());
        }
        let shared = Self::common_monomial([self, other], budget)?.leading_positive();
        if self.as_monomial().is_some() || other.as_monomial().is_some() {
            return Ok(shared);
        }
        let a = self.without_monomial(budget)?;
        let b = other.without_monomial(budget)?;
        primitive_gcd(&a, &b, budget)?.times(&shared, budget)
    }

    /// Returns it or its negative, whichever has a positive leading coefficient.
    pub fn leading_positive(self) -> Self {
        if self.leads_negative() { -self } else { self }
    }

    /// Divides by the [`common_monomial`](Self::common_monomial) of its terms.
    pub fn without_monomial(&self, budget: &Budget) -> Result<Self> {
        let common = Self::common_monomial([self], budget)?;
        if common.is_one() { Ok(self.clone()) } else { Ok(self.divided(&common, budget)?.0) }
    }

    /// Returns the greatest common divisor of what multiplies each power of the symbol.
    pub fn content_in(&self, symbol: &Symbol, budget: &Budget) -> Result<Self> {
        gcd_of_all(self.by_power_of(symbol).into_values().collect(), budget)
    }

    /// Returns the size of the largest coefficient.
    pub fn height(&self) -> BigInt {
        self.terms().map(|(_, n)| n.abs()).max().unwrap_or_default()
    }

    /// Returns the polynomial that becomes this one with `base` for the symbol, and whose coefficients are at most half
    /// of the base in size. The base is 3 or more.
    pub fn with_digits_as(&self, symbol: &Symbol, base: &BigInt, budget: &Budget) -> Result<Self> {
        let half: BigInt = base / 2;
        let mut terms = Vec::new();
        for (powers, n) in self.terms() {
            let mut rest = n.clone();
            let mut exponent = 0;
            while !rest.is_zero() {
                budget.spend(multiplication_ticks(rest.bits(), base.bits()))?;
                let (higher, digit) = (rest + &half).div_mod_floor(base);
                terms.push((powers.times(&Powers::of(symbol.clone(), exponent)), digit - &half));
                rest = higher;
                exponent += 1;
            }
        }
        Ok(Self::from_terms(terms))
    }
}

fn gcd_of_all(mut polys: Vec<Poly>, budget: &Budget) -> Result<Poly> {
    polys.sort_on(Poly::size);
    let mut common = Poly::zero();
    for poly in &polys {
        common = common.gcd(poly, budget)?;
        if common.is_one() {
            break;
        }
    }
    Ok(common)
}

/// Returns the greatest common divisor of two polynomials, neither of which a number or a symbol divides.
fn primitive_gcd(a: &Poly, b: &Poly, budget: &Budget) -> Result<Poly> {
    let mut symbols = a.symbols();
    symbols.extend(b.symbols());
    let symbols = Vec::from_iter(symbols);
    if let [only] = &symbols[..] {
        let in_k = modular_gcd(&a.renamed(only, &Symbol::K), &b.renamed(only, &Symbol::K), budget)?;
        return Ok(in_k.renamed(&Symbol::K, only));
    }
    for symbol in &symbols {
        let most = degree_bound(a, b, symbol, &symbols, budget)?;
        if most == 0 {
            let coefficients = [a, b].into_iter().flat_map(|poly| poly.by_power_of(symbol).into_values());
            return gcd_of_all(coefficients.collect(), budget);
        }
        // Where the bound is the degree of one of them, that one is likely to divide the other, but for its content.
        for (divisor, multiple) in [(a, b), (b, a)] {
            if divisor.degree_in(symbol) == most {
                let content = divisor.content_in(symbol, budget)?;
                let primitive = divisor.divided(&content, budget)?.0;
                if let Some(rest) = multiple.divided_exactly(&primitive, budget)? {
                    return content.gcd(&rest, budget)?.times(&primitive, budget);
                }
            }
        }
    }
    let lowest = symbols.iter().min_by_key(|symbol| a.degree_in(symbol).max(b.degree_in(symbol)));
    gcd_from_digits(a, b, lowest.expect("there are several symbols"), budget)
}

/// Returns a bound on the degree in `symbol` of every common divisor, which is nearly always reached.
fn degree_bound(a: &Poly, b: &Poly, symbol: &Symbol, symbols: &[Symbol], budget: &Budget) -> Result<usize> {
    let field = Field { prime: FIRST_PRIME };
    let lower_degree = a.degree_in(symbol).min(b.degree_in(symbol));
    if lower_degree == 0 {
        return Ok(0);
    }
    let image = |poly: &Poly| -> Result<Residues> {
        let mut sums = vec![0; poly.degree_in(symbol) + 1];
        for (powers, n) in poly.terms() {
            budget.spend(symbols.len() + n.bits() as usize / 512)?;
            let mut value = field.residue(n);
            for (other, place) in symbols.iter().zip(2..).filter(|(other, _)| *other != symbol) {
                // Any numbers give a bound. These are scattered, so that no simple factor is 0 at them.
                let number = field.power(7919, place * place * place);
                value = value * field.power(number, powers.exponent(other)) % field.prime;
            }
            sums[powers.exponent(symbol)] += value;
        }
        Ok(field.reduced(sums))
    };
    let image_of_a = image(a)?;
    if image_of_a.len() <= a.degree_in(symbol) {
        return Ok(lower_degree);
    }
    Ok(lower_degree.min(field.gcd(image_of_a, image(b)?, budget)?.len() - 1))
}

/// Puts a large number for the symbol, and reads the divisor from the digits of the images' divisor. Char, Geddes and
/// Gonnet proved that past twice the lower height, a common divisor that is found so is the greatest.
fn gcd_from_digits(a: &Poly, b: &Poly, symbol: &Symbol, budget: &Budget) -> Result<Poly> {
    let mut base: BigInt = a.height().min(b.height()) * 2 + 1001;
    loop {
        let number = Poly::int(base.clone());
        let image_of_a = a.substituted(symbol, &number, budget)?;
        let image_of_b = b.substituted(symbol, &number, budget)?;
        let multiple = image_of_a.gcd(&image_of_b, budget)?.with_digits_as(symbol, &base, budget)?;
        let guess = multiple.without_monomial(budget)?;
        if divides_both(&guess, a, b, budget)? {
            return Ok(guess);
        }
        base = (&base << (base.bits() / 2)) + 1;
    }
}

/// Returns the greatest common divisor of two polynomials in k with content 1, from its images modulo primes.
fn modular_gcd(a: &Poly, b: &Poly, budget: &Budget) -> Result<Poly> {
    let of_a = &a.coefficients("a common divisor")?;
    let of_b = &b.coefficients("a common divisor")?;
    let lead = &of_b[b.degree()];
    // The divisor or what it leaves of b, scaled to lead as b does, is known modulo `modulus`.
    let mut known: Vec<BigInt> = Vec::new();
    let mut modulus = BigInt::one();
    let mut lowest_degree = usize::MAX;
    for field in Field::all_from(FIRST_PRIME).filter(|field| field.residue(lead) != 0) {
        let image_of_b = field.image(of_b, budget)?;
        let divisor = field.gcd(field.image(of_a, budget)?, image_of_b.clone(), budget)?;
        let degree = divisor.len() - 1;
        if degree == 0 {
            return Ok(Poly::one());
        }
        // The one of the lower degree has fewer digits, and so takes fewer primes.
        let seeks_divisor = 2 * degree <= b.degree();
        let image = match seeks_divisor {
            true => field.scaled(&divisor, field.residue(lead)),
            false => field.divided(&image_of_b, &divisor, budget)?.0,
        };
        // A prime can make roots fall together, but never part them, so the lowest degree is the one to believe.
        if degree > lowest_degree {
            continue;
        }
        if degree < lowest_degree {
            lowest_degree = degree;
            known = vec![BigInt::ZERO; image.len()];
            modulus = BigInt::one();
        }
        let has_changed = take_in_image(&mut known, &modulus, &image, field, budget)?;
        modulus *= field.prime;
        if has_changed || known[0].is_zero() {
            continue;
        }
        let found = Poly::new(known.clone()).without_monomial(budget)?;
        let guess = if seeks_divisor { Some(found) } else { b.divided_exactly(&found, budget)? };
        if let Some(guess) = guess
            && divides_both(&guess, a, b, budget)?
        {
            return Ok(guess);
        }
    }
    Err(MathError::TooLarge(Limit::DIGITS))
}

/// Changes each known number by the least multiple of the modulus that gives it its residue in the image. Tells whether
/// any has changed.
fn take_in_image(
    known: &mut [BigInt],
    modulus: &BigInt,
    image: &[u64],
    field: Field,
    budget: &Budget,
) -> Result<bool> {
    let prime = field.prime as i64;
    let inverse = field.inverse(field.residue(modulus)) as i64;
    let mut has_changed = false;
    for (n, &wanted) in known.iter_mut().zip(image) {
        budget.spend(1 + modulus.bits() as usize / 512)?;
        let missing = wanted as i64 - field.residue(n) as i64;
        let times = (missing * inverse + prime / 2).rem_euclid(prime) - prime / 2;
        if times != 0 {
            *n += modulus * times;
            has_changed = true;
        }
    }
    Ok(has_changed)
}

fn divides_both(divisor: &Poly, a: &Poly, b: &Poly, budget: &Budget) -> Result<bool> {
    Ok(a.divided_exactly(divisor, budget)?.is_some() && b.divided_exactly(divisor, budget)?.is_some())
}
