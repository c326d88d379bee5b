//! The states of a sweep, packed into one word, and the moves between them.

use std::hash::Hash;

use num_traits::{PrimInt, WrappingMul};
use smallvec::SmallVec;

use crate::count::methods::transfer::{Link, Successors};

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

/// What an edge is worth where its ends differ, and where they are equal.
#[derive(Clone, Copy)]
pub struct EdgeWeight {
    pub apart: i32,
    pub together: i32,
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
pub struct Transitions<'a, P> {
    turn: &'a SweepTurn,
    k: Option<i32>,
    rivals: [P; SLOTS],
    have_rivals: P,
}

#[derive(Clone, Copy)]
struct FrontierBlock<P> {
    slots: P,
    rivals: P,
    /// The weight of all the vertex's edges into the block.
    weight: EdgeWeight,
}

/// The terms that one state gives as the vertex's edges are multiplied out.
struct Branching<'a, P> {
    /// The state without the vertex.
    rest: P,
    /// The multiplier of `rest` itself.
    unchanged: Link,
    k: Option<i32>,
    next: &'a mut Successors<P>,
}

impl<'a, P: Partition> Transitions<'a, P> {
    pub fn new(turn: &'a SweepTurn, k: Option<i32>) -> Self {
        let set = |has: &dyn Fn(usize) -> bool| {
            (0..P::SLOTS).filter(|&slot| has(slot)).fold(P::zero(), |set, slot| set | P::slot(slot))
        };
        let rivals =
            turn.rivals.map(|bits| if bits == 0 { P::zero() } else { set(&|slot| bits >> slot & 1 == 1) });
        Self { turn, k, rivals, have_rivals: set(&|slot| turn.rivals[slot] != 0) }
    }

    fn block(&self, slots: P, weight: EdgeWeight) -> FrontierBlock<P> {
        let (mut rivals, mut unseen) = (P::zero(), slots & self.have_rivals);
        while !unseen.is_zero() {
            rivals = rivals | self.rivals[unseen.lowest()];
            unseen = unseen & (unseen - P::one());
        }
        FrontierBlock { slots, rivals, weight }
    }

    /// Adds the links that leave a state, and says how many ticks of work that was.
    #[inline]
    pub fn add(&self, state: P, from: u32, next: &mut Successors<P>) -> usize {
        let vertex = P::slot(self.turn.slot);
        let mut own =
            self.block(state.block_of(self.turn.slot) ^ vertex, EdgeWeight { apart: 1, together: 1 });
        let mut others = SmallVec::<[FrontierBlock<P>; 8]>::new();
        for &(slot, weight) in &self.turn.edges {
            match std::iter::once(&mut own)
                .chain(&mut others)
                .find(|block| !(block.slots & P::slot(slot)).is_zero())
            {
                Some(FrontierBlock { weight: all, .. }) => {
                    *all = EdgeWeight {
                        apart: all.apart * weight.apart,
                        together: all.together * weight.together,
                    };
                }
                None => others.push(self.block(state.block_of(slot), weight)),
            }
        }
        let rest = state.joining(vertex).joining(own.slots);
        let mut branching =
            Branching { rest, unchanged: Link { from, constant: 0, linear: 0 }, k: self.k, next };
        branching.branch(&others, own.slots, own.rivals, own.weight.together);
        let Branching { unchanged, .. } = branching;
        if unchanged.constant != 0 || unchanged.linear != 0 {
            next.add(rest, unchanged);
        }
        (1 << others.len()) >> 4
    }
}

impl<P: Partition> Branching<'_, P> {
    /// A block's edges are `apart + (together - apart) δ`: the vertex stays away from it, or joins it.
    fn branch(&mut self, blocks: &[FrontierBlock<P>], joined: P, rivals: P, mut times: i32) {
        for (i, FrontierBlock { slots, rivals: theirs, weight }) in blocks.iter().enumerate() {
            let joining = times * (weight.together - weight.apart);
            if joining != 0 && (*slots & rivals).is_zero() {
                self.branch(&blocks[i + 1..], joined | *slots, rivals | *theirs, joining);
            }
            times *= weight.apart;
        }
        if joined.is_zero() {
            // A vertex that is joined to nothing sums to k, which is x + 1.
            self.unchanged.constant += times * self.k.unwrap_or(1);
            self.unchanged.linear += if self.k.is_none() { times } else { 0 };
        } else if times != 0 {
            match self.rest.joining(joined) {
                same if same == self.rest => self.unchanged.constant += times,
                state => self.next.add(state, Link { constant: times, linear: 0, ..self.unchanged }),
            }
        }
    }
}
