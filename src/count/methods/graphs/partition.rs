//! The states of a sweep, packed into one word, and the moves between them.

use std::hash::Hash;

use num_traits::{PrimInt, WrappingMul};
use smallvec::SmallVec;

use super::multiplier::{EdgeWeight, Multiplier};
use crate::count::methods::transfer::Successors;

/// The widest frontier.
pub const SLOTS: usize = <u128 as Partition>::SLOTS;

/// For each slot of the frontier, a label: the lowest slot in its block. A set of slots has a 1 in each label.
pub trait Partition: PrimInt + WrappingMul + Hash + From<u8> {
    const LABEL_BITS: usize;
    const SLOTS: usize;
    const EVERY_SLOT: Self;

    fn slot(slot: usize) -> Self {
        Self::one() << (Self::LABEL_BITS * slot)
    }

    fn all_apart() -> Self {
        (0..Self::SLOTS).fold(Self::zero(), |labels, slot| labels | Self::slot(slot).labelled(slot))
    }

    /// For a set of slots, the word with this label in each.
    fn labelled(self, label: usize) -> Self {
        self.wrapping_mul(&(label as u8).into())
    }

    fn lowest(self) -> usize {
        self.trailing_zeros() as usize / Self::LABEL_BITS
    }

    fn label(self, slot: usize) -> usize {
        let label = self >> (Self::LABEL_BITS * slot) & Self::one().labelled((1 << Self::LABEL_BITS) - 1);
        label.to_usize().unwrap_or_default()
    }

    /// The set of slots in the same block as this one.
    fn block_of(self, slot: usize) -> Self {
        let differences = self ^ Self::EVERY_SLOT.labelled(self.label(slot));
        !(0..Self::LABEL_BITS).fold(Self::zero(), |any, bit| any | differences >> bit) & Self::EVERY_SLOT
    }

    /// The partition with this set of slots as one block.
    fn joining(self, slots: Self) -> Self {
        self & !slots.labelled((1 << Self::LABEL_BITS) - 1) | slots.labelled(slots.lowest())
    }
}

impl Partition for u64 {
    const LABEL_BITS: usize = 4;
    const SLOTS: usize = 16;
    const EVERY_SLOT: Self = Self::MAX / 15;
}

impl Partition for u128 {
    const LABEL_BITS: usize = 5;
    const SLOTS: usize = 25;
    const EVERY_SLOT: Self = (Self::MAX >> 3) / 31;
}

/// What the powers of x in a row stand for.
#[derive(Clone, Copy, PartialEq)]
pub enum Basis {
    /// There are none, since k is this number.
    Number(i32),
    /// Powers of k - 1, whose coefficients are much smaller for colourings.
    KMinusOne,
    /// Powers of k, which count the finished parts. Those tell how often two parts were joined, so t need only
    /// count the δ's that close a cycle. All edges must rise by 1.
    Cycles,
}

/// One vertex's turn to be summed.
pub struct SweepTurn {
    pub slot: usize,
    /// The vertex's edges to neighbours that are not yet summed, each by the neighbour's slot.
    pub edges: Vec<(usize, EdgeWeight)>,
    /// For each slot, as bits, the slots that it has a waiting `1 - δ` with and so may not join.
    pub rivals: [u32; SLOTS],
}

impl SweepTurn {
    pub fn slots_needed(&self) -> usize {
        1 + self.edges.iter().fold(self.slot, |highest, (slot, _)| highest.max(*slot))
    }
}

/// A turn, ready to be applied to states.
pub struct Transitions<P, W> {
    slot: usize,
    /// The slot of each edge's other end, and its weight.
    edges: Vec<(usize, BlockWeight<W>)>,
    basis: Basis,
    rivals: [P; SLOTS],
    have_rivals: P,
}

/// What some edges are worth where their ends differ, and where they are equal.
#[derive(Clone)]
struct BlockWeight<W> {
    apart: i32,
    together: W,
}

struct FrontierBlock<P, W> {
    slots: P,
    rivals: P,
    /// The weight of all the vertex's edges into the block.
    weight: BlockWeight<W>,
}

/// The terms that one state gives as the vertex's edges are multiplied out.
struct Branching<'a, P, W: Multiplier> {
    from: u32,
    /// The state without the vertex.
    rest: P,
    /// The multiplier of `rest` itself is `constant + linear · x`.
    constant: W,
    linear: W,
    basis: Basis,
    next: &'a mut Successors<P, W::Move>,
}

impl<P: Partition, W: Multiplier> Transitions<P, W> {
    pub fn new(turn: &SweepTurn, basis: Basis) -> Self {
        let set = |has: &dyn Fn(usize) -> bool| {
            (0..P::SLOTS).filter(|&slot| has(slot)).fold(P::zero(), |set, slot| set | P::slot(slot))
        };
        let rivals =
            turn.rivals.map(|bits| if bits == 0 { P::zero() } else { set(&|slot| bits >> slot & 1 == 1) });
        let weight = |edge: EdgeWeight| BlockWeight { apart: edge.apart, together: W::together(edge) };
        let edges = turn.edges.iter().map(|&(slot, edge)| (slot, weight(edge))).collect();
        Self { slot: turn.slot, edges, basis, rivals, have_rivals: set(&|slot| turn.rivals[slot] != 0) }
    }

    fn block(&self, slots: P, weight: BlockWeight<W>) -> FrontierBlock<P, W> {
        let (mut rivals, mut unseen) = (P::zero(), slots & self.have_rivals);
        while !unseen.is_zero() {
            rivals = rivals | self.rivals[unseen.lowest()];
            unseen = unseen & (unseen - P::one());
        }
        FrontierBlock { slots, rivals, weight }
    }

    /// Adds the links that leave a state, and says how many ticks of work that was.
    #[inline]
    pub fn add(&self, state: P, from: u32, next: &mut Successors<P, W::Move>) -> usize {
        let vertex = P::slot(self.slot);
        let mut own =
            self.block(state.block_of(self.slot) ^ vertex, BlockWeight { apart: 1, together: W::number(1) });
        let mut others = SmallVec::<[FrontierBlock<P, W>; 8]>::new();
        for (slot, weight) in &self.edges {
            match std::iter::once(&mut own)
                .chain(&mut others)
                .find(|block| !(block.slots & P::slot(*slot)).is_zero())
            {
                Some(FrontierBlock { weight: all, .. }) => {
                    (all.apart, all.together) =
                        (all.apart * weight.apart, all.together.times(&weight.together));
                }
                None => others.push(self.block(state.block_of(*slot), weight.clone())),
            }
        }
        let rest = state.joining(vertex).joining(own.slots);
        let (constant, linear) = (W::number(0), W::number(0));
        let mut branching = Branching { from, rest, constant, linear, basis: self.basis, next };
        branching.branch(&others, own.slots, own.rivals, own.weight.together);
        let Branching { constant, linear, .. } = branching;
        W::links(from, &constant, &linear, |link| next.add(rest, link));
        (1 << others.len()) >> 4
    }
}

impl<P: Partition, W: Multiplier> Branching<'_, P, W> {
    /// A block's edges are `apart + (together - apart) δ`: the vertex stays away from it, or joins it.
    fn branch(&mut self, blocks: &[FrontierBlock<P, W>], joined: P, rivals: P, mut times: W) {
        for (i, FrontierBlock { slots, rivals: theirs, weight }) in blocks.iter().enumerate() {
            let mut gain = weight.together.clone();
            gain.add_multiple(&W::number(weight.apart), -1);
            if self.basis == Basis::Cycles {
                gain.lower();
            }
            let joining = times.times(&gain);
            if !joining.is_zero() && (*slots & rivals).is_zero() {
                self.branch(&blocks[i + 1..], joined | *slots, rivals | *theirs, joining);
            }
            times = times.times(&W::number(weight.apart));
        }
        if joined.is_zero() {
            // A vertex that is joined to nothing sums to k.
            let (constant, linear) = match self.basis {
                Basis::Number(k) => (k, 0),
                Basis::KMinusOne => (1, 1),
                Basis::Cycles => (0, 1),
            };
            self.constant.add_multiple(&times, constant);
            self.linear.add_multiple(&times, linear);
        } else if !times.is_zero() {
            match self.rest.joining(joined) {
                same if same == self.rest => self.constant.add_multiple(&times, 1),
                state => W::links(self.from, &times, &W::number(0), |link| self.next.add(state, link)),
            }
        }
    }
}
