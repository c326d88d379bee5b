//! The irreducible factors of a polynomial in any symbols. It takes one symbol away at a time.

use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::factorization::Factorization;
use super::linear::remove_linear_factors;
use super::recombine::nonlinear_factors;
use super::squarefree::squarefree_parts;
use crate::algebra::{Poly, Result, Symbol};
use crate::budget::Budget;
use crate::sorting::Sort;

/// How many choices of small numbers get the chance to prove a polynomial irreducible.
const SMALL_TRIALS: usize = 3;

/// Returns the content and the irreducible factors over the integers.
pub fn factorization(poly: &Poly, budget: &Budget) -> Result<Factorization> {
    let (mut found, rest) = Factorization::of_monomial(poly, budget)?;
    let mut open = vec![rest];
    while let Some(poly) = open.pop() {
        let Some(symbol) = poly.symbols().pop_first() else { continue };
        if let Some(content) = factor_without_a_symbol(&poly, budget)? {
            open.push(poly.divided(&content, budget)?.0);
            open.push(content);
            continue;
        }
        for (part, times) in squarefree_parts(&poly, &symbol, budget)? {
            let factors = match part.symbols().len() {
                1 => in_one_symbol(&part, &symbol, budget)?,
                _ => in_several_symbols(&part, budget)?,
            };
            for factor in factors {
                found.include(factor, times);
            }
        }
    }
    Ok(found)
}

/// Returns a factor in which one of the symbols does not occur, if there is one.
fn factor_without_a_symbol(poly: &Poly, budget: &Budget) -> Result<Option<Poly>> {
    for symbol in poly.symbols() {
        let content = poly.content_in(&symbol, budget)?;
        if !content.is_one() {
            return Ok(Some(content));
        }
    }
    Ok(None)
}

fn in_one_symbol(squarefree: &Poly, symbol: &Symbol, budget: &Budget) -> Result<Vec<Poly>> {
    let mut rest = squarefree.renamed(symbol, &Symbol::K);
    let mut factors = remove_linear_factors(&mut rest, budget)?;
    factors.extend(nonlinear_factors(&rest, budget)?);
    Ok(factors.iter().map(|factor| factor.renamed(&Symbol::K, symbol)).collect())
}

/// Factors a square-free polynomial, each of whose factors has all of its symbols.
fn in_several_symbols(poly: &Poly, budget: &Budget) -> Result<Vec<Poly>> {
    let mut others = Vec::from_iter(poly.symbols());
    others.sort_on(|symbol| poly.degree_in(symbol));
    let main = others.remove(0);
    let most = most_factors(poly, &main, &others, budget)?;
    if most == 1 {
        return Ok(vec![poly.clone()]);
    }
    // The coefficients of factors mostly share the digits of their product. If each factor of the image then gives a
    // factor, a base that only so many digits call for was large enough.
    let likely_bits = poly.height().bits() / most as u64 + poly.leading_in(&main).height().bits() + 8;
    let hopeful = Image::new(poly, &main, &others[0], likely_bits, budget)?;
    let count = hopeful.factors.len();
    if hopeful.factors.iter().map(|factor| factor.degree_in(&main)).sum::<usize>() == poly.degree_in(&main) {
        let factors = hopeful.true_factors(poly, 1)?;
        if factors.len() == count {
            return Ok(factors);
        }
    }
    // Mahler's measure bounds the coefficients of a factor, even when it is scaled to lead as the polynomial does.
    let norm: BigInt = poly.terms().map(|(_, n)| n.abs()).sum();
    let degrees: usize = poly.symbols().iter().map(|symbol| poly.degree_in(symbol)).sum();
    Image::new(poly, &main, &others[0], norm.bits() + degrees as u64 + 1, budget)?
        .true_factors(poly, usize::MAX)
}

/// Returns a bound on the number of factors. With numbers for the other symbols, factors may split but never join.
fn most_factors(poly: &Poly, main: &Symbol, others: &[Symbol], budget: &Budget) -> Result<usize> {
    let degree = poly.degree_in(main);
    let mut most = degree;
    for trial in 0..SMALL_TRIALS {
        if most == 1 {
            break;
        }
        let mut image = poly.clone();
        for (place, symbol) in others.iter().enumerate() {
            image =
                image.substituted(symbol, &Poly::int(2 + 3 * trial + place * (place + 4 + trial)), budget)?;
        }
        if image.degree() == degree {
            most = most.min(factorization(&image, budget)?.count());
        }
    }
    Ok(most)
}

/// A polynomial with a large number, the base, in place of one symbol.
struct Image<'a> {
    main: &'a Symbol,
    replaced: &'a Symbol,
    base: BigInt,
    /// The irreducible factors that have the main symbol, each as often as it occurs.
    factors: Vec<Poly>,
    budget: &'a Budget,
}

impl<'a> Image<'a> {
    fn new(
        poly: &Poly,
        main: &'a Symbol,
        replaced: &'a Symbol,
        bits: u64,
        budget: &'a Budget,
    ) -> Result<Self> {
        // This leaves 3 on division by 4, so it is no square, for which a factor such as `k^2 - v` would split.
        let base: BigInt = (BigInt::one() << bits) + 11;
        let image = poly.substituted(replaced, &Poly::int(base.clone()), budget)?;
        let mut factors = Vec::new();
        for (factor, times) in factorization(&image, budget)?.factors {
            if factor.degree_in(main) > 0 {
                factors.extend(std::iter::repeat_n(factor, times));
            }
        }
        Ok(Self { main, replaced, base, factors, budget })
    }

    /// Splits the polynomial by the products of up to `most` factors of the image, the fewest first.
    fn true_factors(mut self, poly: &Poly, most: usize) -> Result<Vec<Poly>> {
        let mut rest = poly.clone();
        let mut found = Vec::new();
        let mut chosen = vec![0];
        while chosen.len() <= most.min(self.factors.len() / 2) {
            let candidate = self.candidate(&rest, &chosen)?;
            let quotient = match candidate.degree_in(self.main) {
                0 => None,
                _ => rest.divided_exactly(&candidate, self.budget)?,
            };
            let Some(quotient) = quotient else {
                chosen = next_choice(chosen, self.factors.len());
                continue;
            };
            found.push(candidate);
            rest = quotient;
            for &i in chosen.iter().rev() {
                self.factors.remove(i);
            }
            chosen = (0..chosen.len()).collect();
        }
        found.push(rest);
        Ok(found)
    }

    /// Returns the only factor of `poly` that the chosen factors can be the image of. Scaled to lead as `poly` does,
    /// their product has its coefficients as digits.
    fn candidate(&self, poly: &Poly, chosen: &[usize]) -> Result<Poly> {
        let budget = self.budget;
        let mut product = Poly::one();
        for &i in chosen {
            product = product.times(&self.factors[i], budget)?;
        }
        let lead =
            poly.leading_in(self.main).substituted(self.replaced, &Poly::int(self.base.clone()), budget)?;
        let scale = lead.divided(&product.leading_in(self.main), budget)?.0;
        let multiple = product.times(&scale, budget)?.with_digits_as(self.replaced, &self.base, budget)?;
        Ok(multiple.divided(&multiple.content_in(self.main, budget)?, budget)?.0.leading_positive())
    }
}

/// Returns the next increasing list of numbers below `count`. After the last comes the first that is one longer.
fn next_choice(mut chosen: Vec<usize>, count: usize) -> Vec<usize> {
    let size = chosen.len();
    let Some(moved) = (0..size).rfind(|&i| chosen[i] + size - i < count) else { return (0..=size).collect() };
    let first = chosen[moved] + 1;
    chosen.truncate(moved);
    chosen.extend(first..first + size - moved);
    chosen
}
