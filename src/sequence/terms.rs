//! The terms of a sequence, and the search for a recurrence that fits them.

use super::recurrence::Recurrence;
use super::{linear, modular};
use crate::algebra::{Fraction, Poly, Powers, Result, Symbol};
use crate::budget::Budget;

/// A recurrence whose coefficients hold n may fail at so many first terms.
const MOST_SKIPPED: usize = 2;

/// These are the values of a sequence for one n after another.
pub struct Terms {
    first: u64,
    values: Vec<Fraction>,
    residues: Vec<u64>,
}

/// An outline is the size of a recurrence whose coefficients are not yet known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outline {
    pub order: usize,
    /// The coefficients have this degree in n.
    pub degree: usize,
    /// So many terms come before those that it starts from.
    pub skipped: usize,
}

impl Outline {
    pub const HIGHEST_ORDER_WITH_N: usize = 5;
    pub const HIGHEST_DEGREE: usize = 6;

    fn unknowns(self) -> usize {
        (self.order + 1) * (self.degree + 1)
    }

    /// Returns how many terms it takes to find the coefficients, the skipped ones too.
    pub fn terms_to_fit(self) -> usize {
        self.skipped + self.order + self.unknowns() - 1
    }

    /// Returns the unknowns in order, each as how far back its term lies and its power of n.
    fn columns(self) -> impl Iterator<Item = (usize, usize)> {
        (0..=self.order).flat_map(move |back| (0..=self.degree).map(move |power| (back, power)))
    }
}

impl Terms {
    pub fn starting_at(first: u64) -> Self {
        Self { first, values: Vec::new(), residues: Vec::new() }
    }

    pub fn push(&mut self, value: Fraction) {
        self.residues.push(modular::residue(&value));
        self.values.push(value);
    }

    pub fn first(&self) -> u64 {
        self.first
    }

    /// Returns the n of the term that would come next.
    pub fn end(&self) -> u64 {
        self.first + self.values.len() as u64
    }

    pub fn values(&self) -> &[Fraction] {
        &self.values
    }

    /// Returns the outline of the shortest recurrence with constant coefficients, if `spare` more terms bear it out.
    pub fn constant_outline(&self, spare: usize) -> Option<Outline> {
        let modular::Shortest { order, skipped } = modular::shortest(&self.residues);
        let outline = Outline { order, degree: 0, skipped };
        (self.values.len() >= 2 * (order + skipped) + spare).then_some(outline)
    }

    /// Does the same for coefficients that are polynomials in n. A lower order comes before a lower degree.
    pub fn polynomial_outline(&self, spare: usize) -> Option<Outline> {
        for order in 1..=Outline::HIGHEST_ORDER_WITH_N {
            for degree in 1..=Outline::HIGHEST_DEGREE {
                let outlines = (0..=MOST_SKIPPED).map(|skipped| Outline { order, degree, skipped });
                let mut possible =
                    outlines.filter(|outline| self.values.len() >= outline.terms_to_fit() + spare);
                if let Some(outline) = possible.find(|outline| self.deciding_terms(*outline).is_some()) {
                    return Some(outline);
                }
            }
        }
        None
    }

    /// Returns the positions of terms whose equations decide the coefficients, if all the equations have just one solution.
    fn deciding_terms(&self, outline: Outline) -> Option<Vec<usize>> {
        let start = outline.skipped + outline.order;
        let equation = |position: usize| {
            let n = self.first + position as u64;
            let entry = |(back, power): (usize, usize)| {
                modular::times(self.residues[position - back], modular::power(n, power as u64))
            };
            outline.columns().map(entry).collect()
        };
        let rows = modular::independent_rows((start..self.values.len()).map(equation));
        (rows.len() + 1 == outline.unknowns()).then(|| rows.iter().map(|row| start + row).collect())
    }

    /// Returns the recurrence with this outline, if every term that is not skipped obeys it exactly.
    pub fn recurrence(
        &self,
        outline: Outline,
        index: &Symbol,
        budget: &Budget,
    ) -> Result<Option<Recurrence>> {
        let Some(positions) = self.deciding_terms(outline) else { return Ok(None) };
        let mut rows: Vec<Vec<Poly>> = Vec::new();
        for position in positions {
            let n = Poly::int(self.first + position as u64);
            let window = linear::cleared(&self.values[position - outline.order..=position], budget)?;
            let entry = |(back, power): (usize, usize)| {
                window[outline.order - back].times(&n.pow(&power.into(), budget)?, budget)
            };
            rows.push(outline.columns().map(entry).collect::<Result<_>>()?);
        }
        if let Some(guess) = linear::guess_null_vector(&rows, budget)?
            && let Some(recurrence) = self.checked(outline, &guess, index, budget)?
        {
            return Ok(Some(recurrence));
        }
        self.checked(outline, &linear::null_vector(rows, budget)?, index, budget)
    }

    /// Returns the recurrence that has these values for its unknowns, if the terms obey it.
    fn checked(
        &self,
        outline: Outline,
        solution: &[Poly],
        index: &Symbol,
        budget: &Budget,
    ) -> Result<Option<Recurrence>> {
        let mut multipliers = vec![Poly::zero(); outline.order + 1];
        for ((back, power), coefficient) in outline.columns().zip(solution) {
            let monomial = Poly::monomial(Powers::of(index.clone(), power), 1.into());
            multipliers[back] += &coefficient.times(&monomial, budget)?;
        }
        let Some(skipped) = self.check(&multipliers, outline.skipped, index, budget)? else {
            return Ok(None);
        };
        let Some(starts) = self.values.get(skipped..skipped + outline.order) else { return Ok(None) };
        let coefficient =
            |multiplier: &Poly| Fraction::new(-multiplier.clone(), multipliers[0].clone(), budget);
        Ok(Some(Recurrence {
            index: index.clone(),
            from: self.first + skipped as u64,
            coefficients: multipliers[1..].iter().map(coefficient).collect::<Result<_>>()?,
            starts: starts.to_vec(),
        }))
    }

    /// Checks that Σ pⱼ(n) a(n - j) is 0 throughout. Returns how many terms to skip so that p₀(n) is never 0.
    fn check(
        &self,
        multipliers: &[Poly],
        mut skipped: usize,
        index: &Symbol,
        budget: &Budget,
    ) -> Result<Option<usize>> {
        let order = multipliers.len() - 1;
        for position in skipped + order..self.values.len() {
            let n = Poly::int(self.first + position as u64);
            let window = linear::cleared(&self.values[position - order..=position], budget)?;
            let mut total = Poly::zero();
            for (multiplier, term) in multipliers.iter().zip(window.iter().rev()) {
                total += &multiplier.substituted(index, &n, budget)?.times(term, budget)?;
            }
            if !total.is_zero() {
                return Ok(None);
            }
            if multipliers[0].substituted(index, &n, budget)?.is_zero() {
                skipped = position + 1 - order;
            }
        }
        Ok((skipped + order < self.values.len()).then_some(skipped))
    }
}
