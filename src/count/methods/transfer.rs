//! Carries one polynomial for each state through a sequence of sparse linear steps, exactly.
//!
//! A table is one flat array of 64-bit lanes. A coefficient is Σ lane·2^(32 i) over a few lanes, which are
//! added with no carries, so a row is added to another as a plain vector. Before each step the largest lane
//! and the step's weight prove that no lane can overflow; if they cannot, the carries are made first.
//!
//! A polynomial in x may have a second variable t. Its row then has one layer for each power of t.

use std::hash::Hash;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::threads::share;
use crate::algebra::{Expansion, Limit, Poly, Result};
use crate::budget::Budget;

const DIGIT_BITS: u32 = 32;
/// A lane's magnitude stays at most 2 to this.
const LANE_BITS: u32 = 62;
/// Making carries adds a lane unless the top one has this many bits to spare, so that it is seldom needed.
const SPARE_BITS: u32 = 8;
/// Lanes added in one piece of work, and the fewest pieces that are worth a thread.
const PIECE: usize = 1 << 16;
const PIECES_FOR_THREADS: usize = 8;
/// What one link costs beyond its lanes, in lanes.
const LINK_OVERHEAD: usize = 16;
/// The most that the multipliers of all links into one state may add up to.
pub const HEAVIEST: u64 = 1 << (LANE_BITS - DIGIT_BITS);
const WEIGHT: Limit = Limit { most: HEAVIEST, unit: "ways to reach one state of a count" };
const LINKS: Limit = Limit { most: u32::MAX as u64, unit: "moves in one step of a count" };

/// State `from` of the old table, times `constant + linear · x`.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub from: u32,
    pub constant: i32,
    pub linear: i32,
}

/// A link that also multiplies by `t^rise`.
#[derive(Clone, Copy, Default)]
pub struct RisingLink {
    pub link: Link,
    pub rise: u32,
}

/// Either kind of link. A count with no t pays nothing for it.
pub trait Move: Copy + Default + Sync {
    const RISES: bool;
    fn link(&self) -> &Link;
    fn rise(&self) -> usize;
}

impl Move for Link {
    const RISES: bool = false;

    fn link(&self) -> &Link {
        self
    }

    fn rise(&self) -> usize {
        0
    }
}

impl Move for RisingLink {
    const RISES: bool = true;

    fn link(&self) -> &Link {
        &self.link
    }

    fn rise(&self) -> usize {
        self.rise as usize
    }
}

/// For each power of t, the coefficients of the powers of x.
pub type Layers = Vec<Vec<BigInt>>;

/// The states of the next table, as a method finds them.
pub struct Successors<K, M = Link> {
    numbers: FxHashMap<K, u32>,
    states: Vec<K>,
    links: Vec<(u32, M)>,
}

impl<K: Clone + Eq + Hash, M> Successors<K, M> {
    #[inline]
    pub fn add(&mut self, state: K, link: M) {
        let number = *self.numbers.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.states.len() as u32 - 1
        });
        self.links.push((number, link));
    }
}

/// Starts from the polynomial 1 in state `start`, and returns the last states with their coefficients.
///
/// `moves(step, state, number, successors)` adds the links that leave a state. It runs one step ahead of
/// the arithmetic, which other threads do meanwhile.
pub fn run<K: Copy + Eq + Hash>(
    task: &str,
    start: K,
    steps: usize,
    moves: impl Fn(usize, K, u32, &mut Successors<K>) -> Result<()>,
    budget: &Budget,
) -> Result<Vec<(K, Vec<BigInt>)>> {
    let last = run_in_layers(task, start, steps, moves, budget)?;
    Ok(last.into_iter().flat_map(|(state, mut layers)| layers.pop().map(|only| (state, only))).collect())
}

/// Like [`run`], with either kind of link.
pub fn run_in_layers<K: Clone + Eq + Hash, M: Move>(
    task: &str,
    start: K,
    steps: usize,
    moves: impl Fn(usize, K, u32, &mut Successors<K, M>) -> Result<()>,
    budget: &Budget,
) -> Result<Vec<(K, Layers)>> {
    let mut next = Successors { numbers: FxHashMap::default(), states: vec![start], links: Vec::new() };
    let mut states = Vec::new();
    let mut prepare = |number: usize, step: &mut TransferMatrix<M>| {
        if number == steps {
            return Ok(());
        }
        std::mem::swap(&mut states, &mut next.states);
        next.numbers.clear();
        next.states.clear();
        next.links.clear();
        for (state, from) in states.drain(..).zip(0..) {
            let before = next.links.len();
            moves(number, state, from, &mut next)?;
            budget.spend(next.links.len() - before)?;
        }
        step.gather(&next.links, next.states.len(), budget)
    };
    let (mut step, mut upcoming) = (TransferMatrix::default(), TransferMatrix::default());
    let mut table =
        StateVector { lanes: vec![1], layers: 1, heights: vec![1], coefficients: 1, digits: 1, bits: 1 };
    let mut spare = StateVector::default();
    prepare(0, &mut step)?;
    for number in 0..steps {
        if table.bits + step.weight_bits > LANE_BITS {
            table.carry_into(&mut spare, step.weight_bits, budget)?;
            std::mem::swap(&mut table, &mut spare);
        }
        let pieces = step.links.len().saturating_mul(table.width() + LINK_OVERHEAD) / PIECE;
        let mut helpers = 0;
        if pieces >= PIECES_FOR_THREADS {
            budget.progress(task, number as u64, steps as u64);
            helpers = (budget.threads() - 1).min(pieces / 2);
        }
        table.step_into(
            &mut spare,
            &step,
            (pieces, helpers),
            || prepare(number + 1, &mut upcoming),
            budget,
        )?;
        std::mem::swap(&mut table, &mut spare);
        std::mem::swap(&mut step, &mut upcoming);
    }
    let coefficient =
        |lanes: &[i64]| lanes.iter().rev().fold(BigInt::ZERO, |high, &lane| (high << DIGIT_BITS) + lane);
    let layer = |layer: &[i64]| {
        budget.spend(layer.len() * table.digits)?;
        Ok(layer.chunks(table.digits).map(coefficient).collect())
    };
    let row = |row: &[i64]| row.chunks(table.layer_width()).map(layer).collect::<Result<Layers>>();
    next.states
        .into_iter()
        .zip(table.lanes.chunks(table.width()))
        .map(|(state, lanes)| Ok((state, row(lanes)?)))
        .collect()
}

/// The sum over all the last states, for a method that counts at one k.
pub fn total<K>(last: Vec<(K, Vec<BigInt>)>) -> Expansion {
    Expansion::constant(Poly::int(last.into_iter().flat_map(|(_, sums)| sums).sum::<BigInt>()))
}

/// The links into each new state, side by side.
#[derive(Default)]
struct TransferMatrix<M> {
    /// State i has the links from `starts[i]` to `starts[i + 1]`.
    starts: Vec<u32>,
    links: Vec<M>,
    /// No state's multipliers add up to more than 2 to this.
    weight_bits: u32,
    raises_degree: bool,
}

impl<M: Move> TransferMatrix<M> {
    fn gather(&mut self, links: &[(u32, M)], states: usize, budget: &Budget) -> Result<()> {
        LINKS.check(links.len())?;
        reset(&mut self.starts, states + 2, budget)?;
        self.starts.fill(0);
        reset(&mut self.links, links.len(), budget)?;
        for some in links.chunks(PIECE) {
            budget.check()?;
            some.iter().for_each(|(to, _)| self.starts[*to as usize + 2] += 1);
        }
        (2..states + 2).for_each(|i| self.starts[i] += self.starts[i - 1]);
        for some in links.chunks(PIECE) {
            budget.check()?;
            for (to, link) in some {
                let at = &mut self.starts[*to as usize + 1];
                self.links[*at as usize] = *link;
                *at += 1;
            }
        }
        self.starts.pop();
        let size = |link: &M| {
            u64::from(link.link().constant.unsigned_abs()) + u64::from(link.link().linear.unsigned_abs())
        };
        let weight =
            (0..states).map(|state| self.links_into(state).iter().map(size).sum::<u64>()).max().unwrap_or(0);
        self.weight_bits = weight.next_power_of_two().ilog2();
        self.raises_degree = self.links.iter().any(|link| link.link().linear != 0);
        WEIGHT.check(weight)
    }

    #[inline]
    fn links_into(&self, state: usize) -> &[M] {
        &self.links[self.starts[state] as usize..self.starts[state + 1] as usize]
    }
}

/// The polynomial of every state after some steps.
#[derive(Default)]
struct StateVector {
    /// The lanes, ordered by state, then layer, then coefficient, then digit.
    lanes: Vec<i64>,
    layers: usize,
    /// Where links rise, how many layers each state uses. The others are 0.
    heights: Vec<usize>,
    coefficients: usize,
    digits: usize,
    /// No lane's magnitude is more than 2 to this.
    bits: u32,
}

impl StateVector {
    fn width(&self) -> usize {
        self.layers * self.layer_width()
    }

    fn layer_width(&self) -> usize {
        self.coefficients * self.digits
    }

    /// Fills `new`, with `helpers` more threads, while this thread first does `meanwhile`.
    fn step_into<M: Move>(
        &self,
        new: &mut Self,
        step: &TransferMatrix<M>,
        (pieces, helpers): (usize, usize),
        meanwhile: impl FnOnce() -> Result<()>,
        budget: &Budget,
    ) -> Result<()> {
        (new.coefficients, new.digits) = (self.coefficients + usize::from(step.raises_degree), self.digits);
        let states = step.starts.len() - 1;
        new.heights.clear();
        for state in (0..states).take_while(|_| M::RISES) {
            budget.tick()?;
            let height = |link: &M| self.heights[link.link().from as usize] + link.rise();
            new.heights.push(step.links_into(state).iter().map(height).fold(1, usize::max));
        }
        new.layers = new.heights.iter().copied().fold(1, usize::max);
        budget.reserve(new.layers.saturating_mul(new.layer_width()))?;
        let (width, layer_width) = (new.width(), new.layer_width());
        reset(&mut new.lanes, states.saturating_mul(width), budget)?;
        let rows_in_piece = states / (pieces + 1) + 1;
        let bits = AtomicU32::new(0);
        share(
            new.lanes.chunks_mut(rows_in_piece * width).enumerate(),
            helpers,
            meanwhile,
            |(piece, rows)| {
                budget.check()?;
                rows.fill(0);
                for (row, state) in rows.chunks_exact_mut(width).zip(piece * rows_in_piece..) {
                    match M::RISES {
                        true => self.combine_layers(step.links_into(state), row, layer_width),
                        false => self.combine(step.links_into(state), row),
                    }
                }
                bits.fetch_max(magnitude_bits(rows.iter()), Relaxed);
                Ok(())
            },
        )?;
        new.bits = bits.into_inner();
        Ok(())
    }

    fn combine(&self, links: &[impl Move], row: &mut [i64]) {
        let (width, links) = (self.layer_width(), links.iter().map(Move::link));
        if let [sum] = row {
            // A number for k makes rows of one lane, and then the loops below would cost more than the sums.
            *sum = links.map(|link| self.lanes[link.from as usize] * i64::from(link.constant)).sum();
            return;
        }
        for link in links {
            let old = &self.lanes[link.from as usize * width..][..width];
            add_multiple(row, old, link.constant);
            add_multiple(&mut row[self.digits..], old, link.linear);
        }
    }

    fn combine_layers(&self, links: &[impl Move], row: &mut [i64], new_width: usize) {
        let old_width = self.layer_width();
        for link in links {
            let (&Link { from, constant, linear }, row) = (link.link(), &mut row[link.rise() * new_width..]);
            let old = &self.lanes[from as usize * self.width()..][..self.heights[from as usize] * old_width];
            if new_width == old_width {
                add_multiple(row, old, constant);
                continue;
            }
            for (layer, old) in row.chunks_exact_mut(new_width).zip(old.chunks_exact(old_width)) {
                add_multiple(layer, old, constant);
                add_multiple(&mut layer[self.digits..], old, linear);
            }
        }
    }

    /// The same numbers with room for a step: all digits but the top one are below 2^32.
    fn carry_into(&self, new: &mut Self, weight_bits: u32, budget: &Budget) -> Result<()> {
        let top_bits = magnitude_bits(self.lanes.iter().skip(self.digits - 1).step_by(self.digits));
        let grows = top_bits.max(DIGIT_BITS) + 1 + weight_bits + SPARE_BITS > LANE_BITS;
        (new.coefficients, new.digits) = (self.coefficients, self.digits + usize::from(grows));
        new.layers = self.layers;
        new.heights.clone_from(&self.heights);
        Limit::DIGITS.check(self.digits * 9)?;
        reset(&mut new.lanes, self.lanes.len() / self.digits * new.digits, budget)?;
        for (old, new) in self.lanes.chunks(PIECE * self.digits).zip(new.lanes.chunks_mut(PIECE * new.digits))
        {
            budget.check()?;
            for (old, new) in
                old.chunks_exact(self.digits).zip(new.chunks_exact_mut(self.digits + usize::from(grows)))
            {
                let (top, mut carry) = (new.len() - 1, 0);
                for (digit, lane) in new[..top].iter_mut().zip(old) {
                    carry += lane;
                    *digit = i64::from(carry as i32);
                    carry = (carry - *digit) >> DIGIT_BITS;
                }
                new[top] = carry + old.get(top).unwrap_or(&0);
            }
        }
        new.bits = if grows { DIGIT_BITS } else { top_bits.max(DIGIT_BITS) + 1 };
        Ok(())
    }
}

#[inline]
fn add_multiple(sum: &mut [i64], lanes: &[i64], times: i32) {
    let pairs = sum.iter_mut().zip(lanes);
    match times {
        0 => {}
        1 => pairs.for_each(|(sum, lane)| *sum += lane),
        -1 => pairs.for_each(|(sum, lane)| *sum -= lane),
        _ => pairs.for_each(|(sum, lane)| *sum += lane * i64::from(times)),
    }
}

/// The highest bit in which a lane differs from its neighbour bit is where its sign bits start.
fn magnitude_bits<'a>(lanes: impl Iterator<Item = &'a i64>) -> u32 {
    lanes.fold(1, |all, lane| all | (lane ^ (lane << 1)) as u64).ilog2()
}

/// Gives a buffer a new length and unspecified contents, asking the budget before and while it grows.
fn reset<T: Clone + Default>(buffer: &mut Vec<T>, length: usize, budget: &Budget) -> Result<()> {
    budget.reserve(length.saturating_sub(buffer.capacity()).saturating_mul(size_of::<T>()))?;
    buffer.truncate(length);
    buffer.reserve_exact(length - buffer.len());
    while buffer.len() < length {
        buffer.resize(length.min(buffer.len() + 16 * PIECE), T::default());
        budget.check()?;
    }
    Ok(())
}
