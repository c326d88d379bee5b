//! A long sum of products, held without a tree. Each different factor is kept once, and the terms name it by its place.

use std::sync::Arc;

use super::Sign;

/// These are terms that follow one another.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct FlatTerms {
    /// Each term has its sign and how many of the `places` are its own.
    heads: Vec<(Sign, u32)>,
    places: Vec<u32>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct FlatSum<T> {
    factors: Vec<T>,
    /// The terms come in runs, so that several parts of a sum can be made side by side and need no joining.
    runs: Arc<[FlatTerms]>,
}

impl FlatTerms {
    /// Adds the product of a coefficient, if it has one, and other factors.
    pub fn push(&mut self, sign: Sign, coefficient: Option<u32>, others: &[u32]) {
        self.heads.push((sign, u32::from(coefficient.is_some()) + others.len() as u32));
        self.places.extend(coefficient);
        self.places.extend_from_slice(others);
    }

    fn iter(&self) -> impl Iterator<Item = (Sign, &[u32])> {
        let mut places = &self.places[..];
        self.heads.iter().map_while(move |&(sign, length)| Some((sign, places.split_off(..length as usize)?)))
    }
}

impl<T> FlatSum<T> {
    /// Each of the factors must be in some term.
    pub fn new(factors: Vec<T>, runs: Vec<FlatTerms>) -> Self {
        Self { factors, runs: runs.into() }
    }

    /// Returns the same sum, with another thing in the place of each factor.
    pub fn with_factors<U>(&self, factors: Vec<U>) -> FlatSum<U> {
        FlatSum { factors, runs: self.runs.clone() }
    }

    pub fn factors(&self) -> &[T] {
        &self.factors
    }

    /// Returns the number of terms.
    pub fn len(&self) -> usize {
        self.runs.iter().map(|run| run.heads.len()).sum()
    }

    pub fn terms(&self) -> impl Iterator<Item = (Sign, impl ExactSizeIterator<Item = &T>)> {
        let terms = self.runs.iter().flat_map(FlatTerms::iter);
        terms.map(|(sign, places)| (sign, places.iter().map(|&at| &self.factors[at as usize])))
    }

    /// Adds up a measure of each factor of each term.
    pub fn total(&self, measure: impl Fn(&T) -> u64) -> u64 {
        let measures = Vec::from_iter(self.factors.iter().map(measure));
        let of_run = |run: &FlatTerms| run.places.iter().map(|&at| measures[at as usize]).sum::<u64>();
        self.runs.iter().map(of_run).sum()
    }
}
