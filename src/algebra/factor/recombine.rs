//! Finds which factors modulo a prime power multiply to factors over the integers, by van Hoeij's method.
//!
//! For a factor g of f, the polynomial f g′ / g has small coefficients, and is the sum of those of g's modular factors.
//! So the zeros and ones that choose them make a short vector in a lattice. The lattice shrinks as it takes in one
//! coefficient after another, but always holds every such vector. Modular factors that none of its vectors tells apart
//! therefore belong to one irreducible factor, and if their product divides f, it is that factor.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use super::hensel::{Ring, least_residue, lift};
use super::lattice::short_rows;
use super::modulo_prime::factors_modulo_a_prime;
use crate::algebra::{Dense, Limit, Poly, Result};
use crate::budget::Budget;
use crate::sorting::Sort;

const DEGREE: Limit = Limit {
    most: 2_000,
    unit: "for the degree of what is left to factor, without linear and repeated factors",
};

/// The bits of each coefficient that the lattice takes in at first, beside one for each modular factor.
const FIRST_WIDTH: u64 = 32;

/// Returns the irreducible factors of a polynomial in k. It has no linear or repeated factor, content 1 and a positive
/// leading coefficient.
pub fn nonlinear_factors(poly: &Poly, budget: &Budget) -> Result<Vec<Poly>> {
    if poly.degree() < 4 {
        return Ok(vec![poly.clone()]);
    }
    DEGREE.check(poly.degree())?;
    let f = dense(poly)?;
    let (field, modular) = factors_modulo_a_prime(f.coefficients(), budget)?;
    if modular.len() == 1 {
        return Ok(vec![poly.clone()]);
    }
    // f g′ / g is a sum of f / (k - root) over g's roots. A coefficient of that is a sum of f's own, each times a power
    // of the root or of its inverse, whichever is the smaller.
    let small_bits = (poly.height() * poly.size() * poly.size()).bits();
    let mut width = FIRST_WIDTH + modular.len() as u64;
    let mut bits = small_bits + width + f.coefficients()[f.degree()].bits();
    loop {
        let exponent = (bits as f64 / (field.prime as f64).log2()) as usize + 2;
        let mut search = Search {
            rest: poly.clone(),
            modular: lift(&f, &modular, field, exponent, budget)?,
            ring: Ring::new(field, exponent),
            budget,
        };
        let mut factors = search.remove_single_factors()?;
        if let Some(others) = search.by_lattice(&f, width)? {
            factors.extend(others);
            return Ok(factors);
        }
        width *= 2;
        bits *= 2;
    }
}

fn dense(poly: &Poly) -> Result<Dense> {
    Ok(Dense::new(poly.coefficients("factoring")?.iter().cloned()))
}

struct Search<'a> {
    /// What is left to factor.
    rest: Poly,
    /// Its factors in the ring.
    modular: Vec<Dense>,
    ring: Ring,
    budget: &'a Budget,
}

impl Search<'_> {
    /// Takes out the factors that stay irreducible modulo the prime, but leaves at least one.
    fn remove_single_factors(&mut self) -> Result<Vec<Poly>> {
        let mut factors = Vec::new();
        for i in (0..self.modular.len()).rev() {
            if self.modular.len() > 1
                && let Some((factor, quotient)) = self.divide(&self.rest, &[i])?
            {
                factors.push(factor);
                self.rest = quotient;
                self.modular.remove(i);
            }
        }
        Ok(factors)
    }

    /// Returns the factors of the rest, which divides `f`, or `None` if they take more digits. The modulus exceeds the
    /// small coefficients by `width` bits or more.
    fn by_lattice(&self, f: &Dense, width: u64) -> Result<Option<Vec<Poly>>> {
        let count = self.modular.len();
        if count == 1 {
            return Ok(Some(vec![self.rest.clone()]));
        }
        let derivatives = self.logarithmic_derivatives(f)?;
        let mut lattice = Choices::new(count);
        for degree in (0..f.degree() - 1).rev() {
            let leading_bits = |derivative: &Dense| {
                let coefficient = derivative.coefficients().get(degree).unwrap_or(&BigInt::ZERO).clone();
                ((coefficient << width) + &self.ring.modulus / 2u8).div_floor(&self.ring.modulus)
            };
            let column = Vec::from_iter(derivatives.iter().map(leading_bits));
            if !lattice.take_in(&column, width, self.budget)? {
                continue;
            }
            let groups = lattice.groups();
            if groups.len() <= lattice.rows.len()
                && let Some(factors) = self.factors_from(groups)?
            {
                return Ok(Some(factors));
            }
        }
        Ok(None)
    }

    /// Returns f g′ / g for each modular factor g.
    fn logarithmic_derivatives(&self, f: &Dense) -> Result<Vec<Dense>> {
        let of_factor = |g: &Dense| {
            let cofactor = self.ring.divided(f, g, self.budget)?.0;
            self.ring.times(&cofactor, &g.derivative(), self.budget)
        };
        self.modular.iter().map(of_factor).collect()
    }

    /// Returns the product of each group, if each divides the rest.
    fn factors_from(&self, mut groups: Vec<Vec<usize>>) -> Result<Option<Vec<Poly>>> {
        // The group of the highest degree would take the most digits, and it is what the others leave.
        groups.sort_on(|group| group.iter().map(|&i| self.modular[i].degree()).sum::<usize>());
        groups.pop();
        let mut rest = self.rest.clone();
        let mut factors = Vec::new();
        for group in &groups {
            let Some((factor, quotient)) = self.divide(&rest, group)? else { return Ok(None) };
            factors.push(factor);
            rest = quotient;
        }
        factors.push(rest);
        Ok(Some(factors))
    }

    /// Returns the factor that these modular factors make and the quotient by it, if they make one.
    fn divide(&self, poly: &Poly, group: &[usize]) -> Result<Option<(Poly, Poly)>> {
        let mut product = Dense::new(poly.coefficients("factoring")?.last().cloned());
        for &i in group {
            product = self.ring.times(&product, &self.modular[i], self.budget)?;
        }
        let factor = Poly::new(product.0).without_monomial(self.budget)?;
        // One value rules out nearly every wrong product, whose quotient would have huge coefficients.
        let value = |poly: &Poly| poly.at(&3.into(), self.budget)?.number("factoring");
        let degree: usize = group.iter().map(|&i| self.modular[i].degree()).sum();
        if factor.degree() != degree || !value(poly)?.is_multiple_of(&value(&factor)?) {
            return Ok(None);
        }
        Ok(poly.divided_exactly(&factor, self.budget)?.map(|quotient| (factor, quotient)))
    }
}

/// A lattice that holds the choice of modular factors for each true factor. A row has a multiple of `unit` for each
/// modular factor, and then its sum in each column that was taken in.
struct Choices {
    count: usize,
    /// The most that a true factor's sum in a column can be, with the rounding of its terms.
    unit: usize,
    rows: Vec<Vec<BigInt>>,
}

impl Choices {
    fn new(count: usize) -> Self {
        let unit = count / 2 + 2;
        let row = |i| (0..count).map(|j| BigInt::from(if i == j { unit } else { 0 })).collect();
        Self { count, unit, rows: (0..count).map(row).collect() }
    }

    /// Keeps only the choices whose sum in this column is small modulo 2^width. Tells whether the column had any news.
    fn take_in(&mut self, column: &[BigInt], width: u64, budget: &Budget) -> Result<bool> {
        let modulus = BigInt::one() << width;
        let mut sums = Vec::new();
        for row in &self.rows {
            budget.spend(column.len())?;
            let sum: BigInt = row.iter().zip(column).map(|(times, entry)| times * entry).sum();
            sums.push(least_residue(&(sum / self.unit), &modulus));
        }
        if sums.iter().all(|sum| sum.bits() < width / 2) {
            return Ok(false);
        }
        let mut wrap = vec![BigInt::ZERO; self.rows[0].len()];
        wrap.push(modulus);
        let bound = BigInt::from(self.unit * self.unit) * wrap.len();
        let mut rows = vec![wrap];
        for (mut row, sum) in self.rows.drain(..).zip(sums) {
            row.push(sum);
            rows.push(row);
        }
        self.rows = short_rows(rows, &bound, budget)?;
        Ok(true)
    }

    /// Groups the modular factors that no row tells apart.
    fn groups(&self) -> Vec<Vec<usize>> {
        let mut groups = BTreeMap::<Vec<&BigInt>, Vec<usize>>::new();
        for i in 0..self.count {
            groups.entry(self.rows.iter().map(|row| &row[i]).collect()).or_default().push(i);
        }
        groups.into_values().collect()
    }
}
