//! Sums over a graph whose vertices come in few sets of twins, such as a complete multipartite graph.
//!
//! Twins have the same neighbours and the same weights, so it matters only how many of each set share a colour, and
//! not which. All edges must be alike. A colouring is then worth y to the number of edges within its colours, where y
//! stands for what an edge is worth there.

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::kinds;
use super::skeleton::Skeleton;
use super::weights::{PairValues, is_edge, pairs};
use crate::algebra::{Expansion, Poly, Result, Symbol, binomial, unless_too_large};
use crate::budget::Budget;
use crate::constraint::{Factor, Model};
use crate::count::methods::classes::{ValueClass, classes};
use crate::count::methods::order::PrimalGraph;
use crate::count::methods::plan::{Context, Plan};

const MOST_VERTICES: usize = 300;
const MOST_SETS: usize = 20;
/// What the work is expected to cost, in nanoseconds.
const COST_OF_A_PRODUCT: f64 = 100.0;
const COST_OF_A_WORD: f64 = 2.0;
const COST_OF_A_TERM: f64 = 300.0;

/// A set of twins.
struct Twins {
    members: Vec<usize>,
    /// The factors on one member alone.
    alone: Vec<Factor>,
}

/// Some vertices of each set. Its index has their numbers as its digits.
struct Selection {
    counts: Vec<usize>,
    edges: usize,
}

struct TwinSum<'a> {
    part: &'a Model<'a>,
    sets: Vec<Twins>,
    edge: PairValues,
    /// Pascal's triangle.
    binomials: Vec<Vec<BigInt>>,
    selections: Vec<Selection>,
    budget: &'a Budget,
}

pub fn plan<'a>(part: &'a Model<'a>, context: Context, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    let suits = |factor: &Factor| is_edge(factor) || factor.scope().len() == 1 && !factor.is_ordered();
    if part.vars.len() > MOST_VERTICES || !part.is_closed() || !part.factors.iter().all(suits) {
        return Ok(None);
    }
    let edges = part.with_factors(part.factors.iter().filter(|factor| is_edge(factor)).cloned());
    let Some(skeleton) = Skeleton::new(&edges, is_edge, budget)? else { return Ok(None) };
    let Some(sets) = twins(part, &skeleton.graph) else { return Ok(None) };
    let Some(pairs) = unless_too_large(pairs(&skeleton, budget))? else { return Ok(None) };
    let edge = pairs.values().next().cloned().unwrap_or([Poly::one(), Poly::zero()]);
    if pairs.values().any(|other| *other != edge) {
        return Ok(None);
    }
    let classes = classes(part.factors.iter(), part.domain, budget)?;
    let n = part.vars.len() as f64;
    let sizes = || sets.iter().map(|set| set.members.len() as f64);
    let splits: f64 = sizes().map(|size| (size + 1.0) * (size + 2.0) / 2.0).product();
    let terms = if number_for_y(&edge).is_some() { 1.0 } else { skeleton.graph.edges() as f64 / 4.0 };
    let product = COST_OF_A_PRODUCT + COST_OF_A_WORD * terms * n / 16.0;
    let cost = splits * (product * n / 6.0 + COST_OF_A_TERM * terms * (classes.len().max(1) - 1) as f64);
    if cost >= context.to_beat.min(1e13) {
        return Ok(None);
    }
    let graph = skeleton.graph;
    Ok(Some(Plan::new("twins", cost, move || {
        TwinSum::new(part, &graph, sets, edge, budget)?.total(&classes).map(Expansion::constant)
    })))
}

/// Returns the sets of twins, unless there are too many.
fn twins(part: &Model, graph: &PrimalGraph) -> Option<Vec<Twins>> {
    let mut alone = vec![Vec::new(); graph.len()];
    for factor in part.factors.iter().filter(|factor| !is_edge(factor)) {
        alone[factor.scope()[0]].push(factor.renamed(&|_| 0));
    }
    let mut sets: Vec<Twins> = Vec::new();
    for (vertex, alone) in alone.into_iter().enumerate() {
        let besides = |own, other| graph.neighbours(own).iter().filter(move |&&third| third != other);
        let is_twin = |set: &Twins| {
            besides(vertex, set.members[0]).eq(besides(set.members[0], vertex)) && set.alone == alone
        };
        match sets.iter().position(is_twin) {
            Some(at) => sets[at].members.push(vertex),
            None if sets.len() == MOST_SETS => return None,
            None => sets.push(Twins { members: vec![vertex], alone }),
        }
    }
    Some(sets)
}

/// Returns what an edge is worth within a colour, if that is a number and it is worth 1 elsewhere.
fn number_for_y([apart, together]: &PairValues) -> Option<BigInt> {
    together.as_int().filter(|_| apart.is_one())
}

impl<'a> TwinSum<'a> {
    fn new(
        part: &'a Model,
        graph: &PrimalGraph,
        sets: Vec<Twins>,
        edge: PairValues,
        budget: &'a Budget,
    ) -> Result<Self> {
        let mut selections = vec![Selection { counts: Vec::new(), edges: 0 }];
        for set in &sets {
            let is_joined =
                |other: &Twins| graph.adjacent(other.members[0], set.members[set.members.len() - 1]);
            let earlier = std::mem::take(&mut selections);
            for count in 0..=set.members.len() {
                let within = if is_joined(set) { count * count.saturating_sub(1) / 2 } else { 0 };
                for Selection { counts, edges } in &earlier {
                    budget.spend(sets.len())?;
                    let joined = counts.iter().zip(&sets).filter(|(_, other)| is_joined(other));
                    let edges = edges + within + count * joined.map(|(theirs, _)| theirs).sum::<usize>();
                    selections.push(Selection { counts: [&counts[..], &[count]].concat(), edges });
                }
            }
        }
        let largest = sets.iter().map(|set| set.members.len()).max().unwrap_or(0);
        let row = |n: usize| (0..=n).map(|r| binomial(&n.into(), &r.into(), budget)).collect();
        let binomials = (0..=largest).map(row).collect::<Result<_>>()?;
        Ok(Self { part, sets, edge, binomials, selections, budget })
    }

    /// Returns the index of each part of a selection, with the number of ways to choose it. Where it `has_first`, a part
    /// holds the first vertex.
    fn parts(&self, whole: usize, mut has_first: bool) -> Vec<(usize, BigInt)> {
        let mut parts = vec![(0, BigInt::one())];
        let mut stride = 1;
        for (&count, set) in self.selections[whole].counts.iter().zip(&self.sets) {
            if count > 0 {
                let forced = usize::from(std::mem::take(&mut has_first));
                let earlier = std::mem::take(&mut parts);
                for (choices, taken) in self.binomials[count - forced].iter().zip(forced..) {
                    parts.extend(earlier.iter().map(|(part, ways)| (part + taken * stride, ways * choices)));
                }
            }
            stride *= set.members.len() + 1;
        }
        parts
    }

    /// Returns how many bits any number of ways to split the vertices fits in.
    fn digit_bits(&self) -> usize {
        1 + (1..=self.part.vars.len()).map(|n| (n as f64).log2()).sum::<f64>().ceil() as usize
    }

    /// Returns for each selection and each j up to `most`, the worth of its splits into j blocks. Unless y is a number,
    /// it is such a large power of 2 that the coefficients of its powers can be read off as digits.
    fn splits(&self, most: usize) -> Result<Vec<Vec<BigInt>>> {
        let y = number_for_y(&self.edge);
        let bits = self.digit_bits();
        let mut splits = vec![vec![BigInt::one()]];
        for whole in 1..self.selections.len() {
            let blocks = most.min(self.selections[whole].counts.iter().sum());
            let mut own = vec![BigInt::ZERO; blocks + 1];
            for (block, mut ways) in self.parts(whole, true) {
                let mut shift = self.selections[block].edges * bits;
                if let Some(y) = &y {
                    let power =
                        Poly::int(y.clone()).pow(&self.selections[block].edges.into(), self.budget)?;
                    ways *= power.constant_term();
                    shift = 0;
                }
                for (sum, rest) in own[1..].iter_mut().zip(&splits[whole - block]) {
                    self.budget.spend(1 + sum.bits() as usize / 1024)?;
                    if !rest.is_zero() && !ways.is_zero() {
                        *sum += (rest * &ways) << shift;
                    }
                }
            }
            splits.push(own);
        }
        Ok(splits)
    }

    /// Returns the worth of all colourings of a selection with the values of one class, given its splits.
    fn in_class(&self, selection: usize, splits: &[BigInt], class: &ValueClass, y: &Symbol) -> Result<Poly> {
        let budget = self.budget;
        let mut total = Poly::zero();
        for (blocks, worth) in splits.iter().enumerate().rev() {
            let mut choices = class.size.clone();
            choices -= &Poly::int(blocks);
            total = total.times(&choices, budget)?;
            total += &match number_for_y(&self.edge) {
                Some(_) => Poly::int(worth.clone()),
                None => Poly::new(digits(worth.clone(), self.digit_bits())).renamed(&Symbol::K, y),
            };
        }
        for (set, &count) in self.sets.iter().zip(&self.selections[selection].counts) {
            if !set.alone.is_empty() {
                total =
                    total.times(&class.weight(&set.alone, budget)?.pow(&count.into(), budget)?, budget)?;
            }
        }
        Ok(total)
    }

    /// Returns the sum, in which the classes of values share out the vertices.
    fn total(&self, classes: &[ValueClass]) -> Result<Poly> {
        let y = Symbol::stand_in("edge");
        let all = self.selections.len() - 1;
        let most = classes.iter().map(|class| class.size_up_to(self.part.vars.len())).max();
        let splits = self.splits(most.unwrap_or(0))?;
        // For each selection, this holds the worth of its colourings with the classes so far.
        let mut sums = vec![Poly::zero(); all + 1];
        sums[0] = Poly::one();
        for (at, class) in classes.iter().enumerate() {
            let mut own = vec![None; all + 1];
            let first = if at + 1 == classes.len() { all } else { 0 };
            for whole in (first..=all).rev() {
                let mut sum = Poly::zero();
                for (taken, ways) in self.parts(whole, false) {
                    self.budget.tick()?;
                    if !sums[whole - taken].is_zero() {
                        let worth = match &mut own[taken] {
                            Some(known) => known,
                            unknown => unknown.insert(self.in_class(taken, &splits[taken], class, &y)?),
                        };
                        let others = sums[whole - taken].times(&Poly::int(ways), self.budget)?;
                        sum += &others.times(worth, self.budget)?;
                    }
                }
                sums[whole] = sum;
            }
        }
        let edges = self.selections[all].edges;
        let mut by_power = vec![Poly::zero(); edges + 1];
        for (power, coefficient) in sums[all].by_power_of(&y) {
            by_power[power] = coefficient;
        }
        kinds::total(&by_power, &self.edge, edges, self.budget)
    }
}

/// Returns the digits of a number that is not negative, in base 2 to the `bits`, from the lowest up.
fn digits(mut number: BigInt, bits: usize) -> Vec<BigInt> {
    let mask = (BigInt::one() << bits) - 1;
    let mut digits = Vec::new();
    while !number.is_zero() {
        digits.push(&number & &mask);
        number >>= bits;
    }
    digits
}
