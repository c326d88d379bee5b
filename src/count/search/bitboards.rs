//! Counts by search where few variables are open and only groups are left.
//!
//! A position is one board for each value: a word with a bit for each variable that may take it. Boards carry
//! no names, so sorting them gives the cache a key that holds under any renaming of the values.

use std::hash::{BuildHasher, Hash};

use num_traits::{PrimInt, WrappingSub};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::limits::{CACHE_BYTES, Halt, Haltable};
use crate::algebra::members;
use crate::budget::Budget;

pub const MOST_VALUES: usize = 16;
/// A component with fewer variables than this is not worth a look for values that have a single place.
const FEWEST_TO_SCAN: u32 = 20;
/// What a position costs, in the steps of a general search: this much, and this much more for each open variable.
const STEPS: (u64, u64) = (10, 2);

pub trait Bitboard: PrimInt + WrappingSub + Hash {
    fn bit(at: usize) -> Self {
        Self::one() << at
    }

    fn without_lowest(self) -> Self {
        self & self.wrapping_sub(&Self::one())
    }

    fn lowest(self) -> Self {
        self ^ self.without_lowest()
    }
}

impl Bitboard for u64 {}
impl Bitboard for u128 {}

/// A list-colouring problem: each variable has a bit set of values, and the members of each group all differ.
pub struct ListColouring {
    pub domains: Vec<u64>,
    pub groups: Vec<Vec<usize>>,
    /// Whether to fill the variables in their order, and not the smallest domain first.
    pub in_order: bool,
}

impl ListColouring {
    /// The number of colourings, or `None` where it does not fit in 128 bits.
    pub fn count<B: Bitboard>(&self, most_work: u64, budget: &Budget) -> Haltable<Option<u128>> {
        let board = |vars: &[usize]| vars.iter().fold(B::zero(), |board, &var| board | B::bit(var));
        let mut neighbours = vec![B::zero(); self.domains.len()];
        for group in &self.groups {
            let all = board(group);
            group.iter().for_each(|&var| neighbours[var] = neighbours[var] | all & !B::bit(var));
        }
        let (mut boards, mut open) = ([B::zero(); MOST_VALUES], B::zero());
        for (var, domain) in self.domains.iter().enumerate() {
            members(*domain).for_each(|value| boards[value] = boards[value] | B::bit(var));
            open = open | B::bit(var);
        }
        let mut search = BitboardSearch {
            neighbours,
            groups: self.groups.iter().filter(|group| group.len() > 2).map(|group| board(group)).collect(),
            in_order: self.in_order,
            cache: FxHashMap::default(),
            keys: Vec::new(),
            positions: 0,
            work_left: most_work,
            overflowed: false,
            budget,
        };
        let count = search.product(&mut boards, open);
        if search.overflowed { Ok(None) } else { count.map(Some) }
    }
}

struct BitboardSearch<'a, B> {
    neighbours: Vec<B>,
    groups: Vec<B>,
    in_order: bool,
    /// By the hash of a position: where its boards lie in `keys`, and its count.
    cache: FxHashMap<u64, ([u32; 2], [u64; 2])>,
    keys: Vec<B>,
    positions: u64,
    work_left: u64,
    overflowed: bool,
    budget: &'a Budget,
}

/// The variables that are on at least one board, at least two, and so on.
fn tally<B: Bitboard, const N: usize>(boards: &[B]) -> [B; N] {
    boards.iter().fold([B::zero(); N], |on, &board| {
        std::array::from_fn(|i| on[i] | if i == 0 { board } else { on[i - 1] & board })
    })
}

impl<B: Bitboard> BitboardSearch<'_, B> {
    /// The count of a position, as that of its components.
    fn product(&mut self, boards: &mut [B], open: B) -> Haltable<u128> {
        self.positions += 1;
        let steps = STEPS.0 + STEPS.1 * u64::from(open.count_ones());
        self.work_left = self.work_left.checked_sub(steps).ok_or(Halt::TooCostly)?;
        let Some(mut open) = self.propagate(boards, open) else { return Ok(0) };
        let mut product = 1u128;
        while !open.is_zero() && product != 0 {
            let component = self.component(boards, open);
            open = open ^ component;
            let count = self.sum(boards, component)?;
            product = self.checked(product.checked_mul(count))?;
        }
        Ok(product)
    }

    fn checked(&mut self, count: Option<u128>) -> Haltable<u128> {
        self.overflowed |= count.is_none();
        count.ok_or(Halt::TooCostly)
    }

    /// Takes off the boards each variable that has one value left. Returns the rest, or `None` on a contradiction.
    fn propagate(&self, boards: &mut [B], mut open: B) -> Option<B> {
        loop {
            let [one, two] = tally(boards);
            let single = one & !two;
            if one != open {
                return None;
            }
            if single.is_zero()
                && (open.count_ones() < FEWEST_TO_SCAN || !self.place_lonely_values(boards)?)
            {
                return Some(open);
            }
            open = open ^ single;
            for board in boards.iter_mut() {
                let fixed = *board & single;
                let taken = members(fixed).fold(B::zero(), |taken, var| taken | self.neighbours[var]);
                if !(taken & fixed).is_zero() {
                    return None;
                }
                *board = *board & !(taken | fixed);
            }
        }
    }

    /// In a group with no value to spare, one that fits in a single place must go there. True if one did.
    fn place_lonely_values(&self, boards: &mut [B]) -> Option<bool> {
        let [open] = tally(boards);
        for group in self.groups.iter().map(|&group| group & open).filter(|group| !group.is_zero()) {
            let (mut values, mut lonely) = (0, B::zero());
            for places in boards.iter().map(|&board| board & group) {
                values += u32::from(!places.is_zero());
                lonely = lonely | if places.without_lowest().is_zero() { places } else { B::zero() };
            }
            if values < group.count_ones() {
                return None;
            }
            if values == group.count_ones() && !lonely.is_zero() {
                let var = lonely.lowest();
                let value = boards.iter().position(|&board| board & group == var)?;
                boards.iter_mut().for_each(|board| *board = *board & !var);
                boards[value] = boards[value] | var;
                return Some(true);
            }
        }
        Some(false)
    }

    /// The variables that compete for values with the first open one, directly or through others.
    fn component(&self, boards: &[B], open: B) -> B {
        let (mut reached, mut waiting) = (open.lowest(), open.lowest());
        while !waiting.is_zero() && reached != open {
            let var = waiting.lowest();
            let with = |all: B, &board: &B| all | if (board & var).is_zero() { B::zero() } else { board };
            let new = boards.iter().fold(B::zero(), with) & self.neighbours[var.trailing_zeros() as usize];
            waiting = waiting ^ var | new & !reached;
            reached = reached | new;
        }
        reached
    }

    fn sum(&mut self, boards: &[B], open: B) -> Haltable<u128> {
        let (mut own, mut values) = ([B::zero(); MOST_VALUES], 0);
        for &board in boards {
            own[values] = board & open;
            values += usize::from(!(board & open).is_zero());
        }
        if open.without_lowest().is_zero() {
            return Ok(values as u128);
        }
        own[..values].sort_unstable();
        let boards = &own[..values];
        let hash = FxBuildHasher.hash_one(boards);
        if let Some(&([from, to], [low, high])) = self.cache.get(&hash)
            && self.keys[from as usize..to as usize] == *boards
        {
            return Ok(u128::from(high) << 64 | u128::from(low));
        }
        let (var, mut total, mut value) = (self.choice(boards, open), 0u128, 0);
        for alike in boards.chunk_by(|a, b| a == b) {
            if !(alike[0] & var).is_zero() {
                let mut next = own;
                next[..values].iter_mut().for_each(|board| *board = *board & !var);
                next[value] = alike[0];
                let count = self.product(&mut next[..values], open)?.checked_mul(alike.len() as u128);
                total = self.checked(count.and_then(|count| count.checked_add(total)))?;
            }
            value += alike.len();
        }
        self.remember(hash, boards, total)?;
        Ok(total)
    }

    /// The first of the variables with the fewest values.
    fn choice(&self, boards: &[B], open: B) -> B {
        if self.in_order {
            return open.lowest();
        }
        let [_, _, three, four] = tally(boards);
        [open & !three, open & !four].into_iter().find(|vars| !vars.is_zero()).unwrap_or(open).lowest()
    }

    fn remember(&mut self, hash: u64, boards: &[B], count: u128) -> crate::algebra::Result<()> {
        self.budget.spend(8)?;
        let bytes = 2 * (size_of_val(self.keys.as_slice()) + 32 * self.cache.len());
        if bytes > CACHE_BYTES || self.budget.reserve(bytes).is_err() {
            self.cache.clear();
            self.keys.clear();
        }
        let from = self.keys.len() as u32;
        self.keys.extend_from_slice(boards);
        self.cache.insert(hash, ([from, self.keys.len() as u32], [count as u64, (count >> 64) as u64]));
        if self.cache.len().is_multiple_of(1 << 14) {
            self.budget.progress("searching", self.positions, 0);
        }
        Ok(())
    }
}
