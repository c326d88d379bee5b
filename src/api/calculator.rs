//! The questions that need no session.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::polynomial::symbol;
use super::{Error, Graph, Polynomial};
use crate::algebra::{self, Fraction, Poly, Symbol};
use crate::budget::{Budget, Limits, Monitor, with_room};
use crate::count;

/// A graph with no more edges needs little stack. A new stack would take longer to map than it does to count.
const EDGES_OF_A_SMALL_GRAPH: usize = 66;

/// A calculator works on values directly, with no names and no history. So a call costs only its mathematics.
#[derive(Default, Clone)]
pub struct Calculator {
    limits: Limits,
    monitor: Option<Arc<dyn Monitor>>,
}

impl Calculator {
    /// Makes one whose every call is bounded, and can be timed and stopped by `monitor`.
    pub fn limited(limits: Limits, monitor: Arc<dyn Monitor>) -> Self {
        Self { limits, monitor: Some(monitor) }
    }

    /// Returns the chromatic polynomial of a graph, in k.
    pub fn chromatic(&self, graph: &Graph) -> Result<Polynomial, Error> {
        self.of_graph(graph, [Symbol::K].into(), |budget| match graph.0.looped_vertex() {
            Some(_) => Ok(Poly::zero()),
            None => count::chromatic_polynomial(&graph.0, budget),
        })
    }

    /// Returns the Tutte polynomial of a graph, in x and y.
    pub fn tutte(&self, graph: &Graph) -> Result<Polynomial, Error> {
        let symbols = ["x", "y"].map(symbol);
        let at = symbols.clone().map(Poly::symbol);
        self.of_graph(graph, symbols.into(), |budget| count::tutte(&graph.0, at, budget))
    }

    /// Returns `a + b`.
    pub fn sum(&self, a: &Polynomial, b: &Polynomial) -> Result<Polynomial, Error> {
        self.compute(&a.symbols | &b.symbols, |budget| a.fraction.plus(&b.fraction, budget))
    }

    /// Returns `a - b`.
    pub fn difference(&self, a: &Polynomial, b: &Polynomial) -> Result<Polynomial, Error> {
        self.compute(&a.symbols | &b.symbols, |budget| a.fraction.plus(&-b.fraction.clone(), budget))
    }

    /// Returns `a b`.
    pub fn product(&self, a: &Polynomial, b: &Polynomial) -> Result<Polynomial, Error> {
        self.compute(&a.symbols | &b.symbols, |budget| a.fraction.times(&b.fraction, budget))
    }

    /// Returns `base^exponent`.
    pub fn power(&self, base: &Polynomial, exponent: u64) -> Result<Polynomial, Error> {
        self.compute(base.symbols.clone(), |budget| base.fraction.pow(&exponent.into(), budget))
    }

    /// Puts a value in place of each of some symbols, all at once.
    pub fn at(&self, polynomial: &Polynomial, values: &[(&str, Polynomial)]) -> Result<Polynomial, Error> {
        let mut symbols = polynomial.symbols.clone();
        symbols.retain(|kept| values.iter().all(|(name, _)| *name != kept.name()));
        symbols.extend(values.iter().flat_map(|(_, value)| value.symbols.iter().cloned()));
        self.compute(symbols, |budget| {
            let mut result = polynomial.fraction.clone();
            // A value that has symbols goes in last, so that no other value is put into it.
            let mut waiting = Vec::new();
            for (place, (name, value)) in values.iter().enumerate() {
                let mut first = value.fraction.clone();
                if !first.is_number() {
                    let stand_in = Symbol::stand_in(place);
                    first = Poly::symbol(stand_in.clone()).into();
                    waiting.push((stand_in, &value.fraction));
                }
                result = result.substituted(&symbol(name), &first, budget)?;
            }
            for (stand_in, value) in waiting {
                result = result.substituted(&stand_in, value, budget)?;
            }
            Ok(result)
        })
    }

    fn of_graph(
        &self,
        graph: &Graph,
        symbols: BTreeSet<Symbol>,
        count: impl FnOnce(&Budget) -> algebra::Result<Poly>,
    ) -> Result<Polynomial, Error> {
        let is_small = graph.0.size() <= EDGES_OF_A_SMALL_GRAPH;
        self.compute(symbols, |budget| {
            let counted = if is_small { count(budget) } else { with_room(|| count(budget)) };
            counted.map(Fraction::from)
        })
    }

    fn compute(
        &self,
        symbols: BTreeSet<Symbol>,
        work: impl FnOnce(&Budget) -> algebra::Result<Fraction>,
    ) -> Result<Polynomial, Error> {
        let fraction = work(&Budget::new(self.limits, self.monitor.clone())).map_err(Error::of_math)?;
        Ok(Polynomial { fraction, symbols })
    }
}
