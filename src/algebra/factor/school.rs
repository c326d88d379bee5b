//! The factors that a person finds by hand: what all terms share, the factor theorem, and the same with a power such
//! as k² taken for the unknown, which gives differences of squares and perfect squares.

use num_integer::Integer;

use super::complete::factorization;
use super::factorization::Factorization;
use super::linear::remove_linear_factors;
use super::squarefree::squarefree_parts;
use crate::algebra::{Poly, Powers, Result, Symbol};
use crate::budget::Budget;

/// Returns the factors that school methods reach. What they cannot split stays multiplied out.
pub fn school_factorization(poly: &Poly, budget: &Budget) -> Result<Factorization> {
    let (mut found, rest) = Factorization::of_monomial(poly, budget)?;
    let mut open = vec![(rest, 1)];
    while let Some((poly, times)) = open.pop() {
        let split = match split_in_powers(&poly, budget)? {
            None => by_factor_theorem(&poly, budget)?,
            split => split,
        };
        match split {
            Some(split) => open.extend(split.factors.into_iter().map(|(part, own)| (part, own * times))),
            None => found.include(poly, times),
        }
    }
    Ok(found)
}

/// Splits once by the factor theorem, with powers of the symbols for the unknowns. No number or symbol divides the
/// polynomial, and its leading coefficient is positive.
pub fn split_in_powers(poly: &Poly, budget: &Budget) -> Result<Option<Factorization>> {
    // For k^4 + 5 k^2 + 6 the unknown is k^2, the highest power that will do. For a difference of squares or a sum of
    // cubes it is the square root or the cube root of that.
    for root in 1..=3 {
        let unknown = |symbol: &Symbol| {
            let shared =
                poly.terms().fold(0, |shared: usize, (powers, _)| shared.gcd(&powers.exponent(symbol)));
            Powers::of(symbol.clone(), if shared % root == 0 { shared / root } else { shared })
        };
        let unknowns =
            poly.symbols().iter().fold(Powers::default(), |all, symbol| all.times(&unknown(symbol)));
        let lowered = with_exponents(poly, &|symbol, exponent| exponent / unknowns.exponent(symbol));
        if lowered != *poly
            && let Some(split) = by_factor_theorem(&lowered, budget)?
        {
            let mut raised = Factorization::one();
            for (part, times) in &split.factors {
                raised.include(
                    with_exponents(part, &|symbol, exponent| exponent * unknowns.exponent(symbol)),
                    *times,
                );
            }
            return Ok(Some(raised));
        }
    }
    Ok(None)
}

fn with_exponents(poly: &Poly, new: &dyn Fn(&Symbol, usize) -> usize) -> Poly {
    Poly::from_terms(poly.terms().map(|(powers, n)| (powers.map(new), n.clone())))
}

/// Returns each factor that has degree 1 in some symbol, and what is left, if that splits the polynomial.
fn by_factor_theorem(poly: &Poly, budget: &Budget) -> Result<Option<Factorization>> {
    let mut linear = Vec::new();
    let mut others = Vec::new();
    if let [symbol] = &Vec::from_iter(poly.symbols())[..] {
        for (mut part, times) in squarefree_parts(&poly.renamed(symbol, &Symbol::K), &Symbol::K, budget)? {
            for factor in remove_linear_factors(&mut part, budget)? {
                linear.push((factor.renamed(&Symbol::K, symbol), times));
            }
            others.push((part.renamed(&Symbol::K, symbol), times));
        }
    } else {
        let is_linear = |factor: &Poly| factor.symbols().iter().any(|symbol| factor.degree_in(symbol) == 1);
        (linear, others) =
            factorization(poly, budget)?.factors.into_iter().partition(|(factor, _)| is_linear(factor));
    }
    if linear.first().is_none_or(|(factor, _)| factor == poly) {
        return Ok(None);
    }
    let mut rest = Poly::one();
    for (factor, times) in others {
        rest = rest.times(&factor.pow(&times.into(), budget)?, budget)?;
    }
    let mut split = Factorization::one();
    for (factor, times) in linear {
        split.include(factor, times);
    }
    split.include(rest, 1);
    Ok(Some(split))
}
