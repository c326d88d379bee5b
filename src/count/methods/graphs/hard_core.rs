//! Sums over the independent sets of a graph, with any weights on its vertices: the hard-core model.
//!
//! Some of a variable's values make it occupied, and each factor on two variables says that they are not both so. At
//! most one vertex of a clique is occupied, so a turn takes a whole clique. A state is the set of later vertices that
//! are still free, and in a dense graph or a line graph few of those arise.

use std::cell::Cell;

use super::kinds::{Kinds, Worths};
use crate::algebra::{Expansion, MathError, Poly, Result, unless_too_large};
use crate::budget::{Budget, Stop};
use crate::constraint::{Bits, Factor, Model, VarId, WideBits};
use crate::count::methods::classes::{ValueClass, classes};
use crate::count::methods::transfer::{self, Link, RisingLink, Successors};

pub const NAME: &str = "hard core";
const MOST_VERTICES: usize = 4096;
const MOST_CLASSES: usize = 8;
const LARGEST_FACTOR: usize = 100;
/// With more powers of t than this, rows would be mostly empty.
const MOST_LAYERS: f64 = 8192.0;
/// What the work is expected to cost, in nanoseconds.
const COST_OF_A_MOVE: f64 = 30.0;
const COST_OF_A_WORD: f64 = 1.0;

/// A set of classes of values, with one bit for each.
type ClassSet = u8;

pub struct HardCore {
    neighbours: Vec<Vec<VarId>>,
    kinds: Kinds,
    /// The power of t that each vertex gives where it is occupied.
    rises: Vec<u32>,
}

impl HardCore {
    /// Returns the part as such a graph, if it is one.
    pub fn of(part: &Model, budget: &Budget) -> Result<Option<Self>> {
        let may_suit = |factor: &Factor| factor.as_distinct().is_none() && factor.size() <= LARGEST_FACTOR;
        if !part.is_closed() || !(2..=MOST_VERTICES).contains(&part.vars.len()) {
            return Ok(None);
        }
        let has_few_values = part.domain.size().is_some_and(|k| k <= MOST_CLASSES.into());
        if !part.factors.iter().all(|factor| may_suit(factor) && (has_few_values || !factor.is_ordered())) {
            return Ok(None);
        }
        Ok(unless_too_large(Self::read(part, budget))?.flatten())
    }

    fn read(part: &Model, budget: &Budget) -> Result<Option<Self>> {
        let classes = classes(part.factors.iter(), part.domain, budget)?;
        let mut neighbours = vec![Vec::new(); part.vars.len()];
        let mut alone = vec![Vec::new(); part.vars.len()];
        let mut occupying = vec![None; part.vars.len()];
        for factor in &part.factors {
            let scope = factor.scope();
            let [a, b] = match scope[..] {
                [a, b] => [a, b],
                [var] => {
                    alone[var].push(factor.renamed(&|_| 0));
                    continue;
                }
                _ => return Ok(None),
            };
            let Some([ours, theirs]) = forbidden(factor, a, &classes, budget)? else { return Ok(None) };
            if *occupying[a].get_or_insert(ours) != ours || *occupying[b].get_or_insert(theirs) != theirs {
                return Ok(None);
            }
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        let mut items: Vec<Worths> = Vec::new();
        for (var, factors) in alone.iter().enumerate() {
            if var > 0 && *factors == alone[var - 1] && occupying[var] == occupying[var - 1] {
                items.push(items[var - 1].clone());
                continue;
            }
            let mut worths = Worths::default();
            for (at, class) in classes.iter().enumerate() {
                let is_occupying = occupying[var].is_some_and(|set| set >> at & 1 == 1);
                worths[usize::from(is_occupying)] +=
                    &class.weight(factors, budget)?.times(&class.size, budget)?;
            }
            items.push(worths);
        }
        let kinds = Kinds::of(items.iter()).filter(|kinds| kinds.layers() <= MOST_LAYERS);
        Ok(kinds.map(|kinds| {
            let rises = items.iter().map(|item| kinds.rise(item)).collect();
            Self { neighbours, kinds, rises }
        }))
    }

    /// Returns the sum, if it is found within `allowance`, which is roughly in nanoseconds.
    pub fn sum(&self, allowance: f64, budget: &Budget) -> Result<Option<Expansion>> {
        let sum = if self.rises.len() <= 64 { Self::layers::<u64> } else { Self::layers::<WideBits> };
        let left = Cell::new(allowance);
        match sum(self, &left, budget) {
            Err(MathError::Stopped(Stop::OutOfSteps)) if left.get() < 0.0 => Ok(None),
            layers => Ok(Some(Expansion::constant(self.kinds.put_into(layers?, budget)?))),
        }
    }

    /// Returns the coefficient of each power of t. Each move is paid for from what is `left`.
    fn layers<B: Bits>(&self, left: &Cell<f64>, budget: &Budget) -> Result<Vec<Poly>> {
        let n = self.rises.len();
        let set = |vertices: &Vec<VarId>| {
            let mut set = B::none(n);
            for &vertex in vertices {
                set.insert_range(vertex, vertex + 1);
            }
            set
        };
        let neighbours: Vec<B> = self.neighbours.iter().map(set).collect();
        let pay = |cost: f64| {
            left.set(left.get() - cost);
            if left.get() < 0.0 { Err(Stop::OutOfSteps.into()) } else { Ok(()) }
        };
        let cliques = cliques(&neighbours, pay, budget)?;
        let cost = COST_OF_A_MOVE + COST_OF_A_WORD * (n as f64 / 8.0 + self.kinds.layers() / 8.0);
        let moves = |turn: usize, free: B, from, next: &mut Successors<B, RisingLink>| {
            let link = |rise| RisingLink { link: Link { from, constant: 1, linear: 0 }, rise };
            let own = free.clone().and(&cliques[turn]);
            let later = free.minus(&own);
            for vertex in own.values() {
                next.add(later.clone().minus(&neighbours[vertex]), link(self.rises[vertex]));
                pay(cost)?;
            }
            next.add(later, link(0));
            pay(cost)
        };
        let last = transfer::run_in_layers(NAME, B::range(n, 0, n), cliques.len(), moves, budget)?;
        Ok(last.into_iter().flat_map(|(_, layers)| layers).map(Poly::new).collect())
    }
}

/// Returns the classes for `first` and for the other variable, if the factor is 0 just where both lie in theirs, and
/// else 1.
fn forbidden(
    factor: &Factor,
    first: VarId,
    classes: &[ValueClass],
    budget: &Budget,
) -> Result<Option<[ClassSet; 2]>> {
    if classes.len() > MOST_CLASSES {
        return Ok(None);
    }
    budget.spend(factor.size() * classes.len())?;
    let mut sets: [ClassSet; 2] = [0, 0];
    let mut zeros = 0;
    for (i, ours) in classes.iter().enumerate() {
        for (j, theirs) in classes.iter().enumerate() {
            let truth = |are_equal| -> Result<Option<bool>> {
                let test = |atom: &_| {
                    ValueClass::test(atom, |var| if var == first { ours } else { theirs }, are_equal)
                };
                if factor.is_boolean() {
                    return factor.holds(&test, budget).map(Some);
                }
                let value = factor.value(&test, budget)?;
                Ok((value.is_zero() || value.is_one()).then(|| value.is_one()))
            };
            let Some(holds) = truth(i == j)? else { return Ok(None) };
            if i == j && !ours.size.is_one() && truth(false)? != Some(holds) {
                return Ok(None);
            }
            if !holds {
                sets = [sets[0] | 1 << i, sets[1] | 1 << j];
                zeros += 1;
            }
        }
    }
    Ok((zeros > 0 && zeros == sets[0].count_ones() * sets[1].count_ones()).then_some(sets))
}

/// Splits the vertices into cliques, in an order that keeps few of those that are left beside those that are done.
fn cliques<B: Bits>(neighbours: &[B], pay: impl Fn(f64) -> Result<()>, budget: &Budget) -> Result<Vec<B>> {
    let n = neighbours.len();
    let mut left = B::range(n, 0, n);
    let mut reached = B::none(n);
    let mut cliques = Vec::new();
    while !left.is_empty() {
        let unreached = left.clone().minus(&reached);
        let beside = left.clone().and(&reached);
        let shared = |vertex: &usize, set: &B| neighbours[*vertex].clone().and(set).len();
        let starts = if beside.is_empty() { &left } else { &beside };
        budget.spend(starts.len() * (1 + n / 512))?;
        pay(starts.len() as f64 * (COST_OF_A_MOVE + COST_OF_A_WORD * n as f64 / 32.0))?;
        let mut next =
            starts.values().min_by_key(|vertex| (shared(vertex, &unreached), shared(vertex, &left)));
        let mut open = left.clone();
        let mut clique = B::none(n);
        while let Some(vertex) = next {
            clique.flip(vertex);
            reached = reached.or(&neighbours[vertex]);
            open = open.and(&neighbours[vertex]);
            next = open.values().max_by_key(|vertex| (shared(vertex, &open), n - shared(vertex, &unreached)));
        }
        left = left.minus(&clique);
        cliques.push(clique);
    }
    Ok(cliques)
}
