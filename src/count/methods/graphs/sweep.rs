//! Sums a graph's vertices out one at a time in the EKD basis.
//!
//! What has been summed so far is an expansion over the frontier, so a state is a term: which of the frontier's
//! vertices are joined by δ's. A vertex's edges are multiplied in only when it is summed. A term that joins the
//! ends of a waiting `1 - δ` is bound to vanish and is never made, which leaves a grid about 3^n states, not 4^n.
//!
//! An edge may be any factor `a + b δ` with small integers. Vertices that are not summed, or that other factors
//! speak of, stay on the frontier to the end, and those factors are multiplied in afterwards.

use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::frontier;
use super::skeleton::Skeleton;
use super::transfer::{self, Link, Successors};
use crate::algebra::{Ekd, Expansion, Expr, Poly, Result, Term};
use crate::budget::Budget;
use crate::count::formula::{Atom, Formula};
use crate::count::methods::Plan;
use crate::count::model::Model;

/// For each slot of the frontier, five bits that name the lowest slot in its block.
type Partition = u128;
const SLOTS: usize = 25;
const SLOT_BITS: usize = 5;
const LABEL: Partition = (1 << SLOT_BITS) - 1;

/// Weights at one vertex, and a number for k, may multiply a row by this much. A larger k is put in afterwards.
const HEAVIEST: i32 = 1 << 14;
const LARGEST_K: i32 = 1 << 10;
/// Each partial order in the search holds a byte for every vertex.
const MOST_VERTICES: usize = 30_000;
/// In nanoseconds.
const COST_OF_A_STATE: f64 = 60.0;
const COST_OF_A_LANE: f64 = 0.6;
const COST_OF_A_TERM: f64 = 10_000.0;

/// What an edge is worth where its ends differ, and where they are equal.
#[derive(Clone, Copy)]
struct Weight {
    apart: i32,
    together: i32,
}

const DIFFER: Weight = Weight { apart: 1, together: 0 };

/// One vertex's turn.
struct Turn {
    slot: usize,
    /// Its neighbours that are not yet summed.
    edges: Vec<(usize, Weight)>,
    /// The slots in use, as bits.
    live: u32,
    /// For each slot, the slots that it has a waiting edge to and so may not join.
    rivals: [u32; SLOTS],
}

struct Schedule {
    turns: Vec<Turn>,
    /// The vertices on the frontier at the end, with their slots.
    kept: Vec<(usize, usize)>,
}

pub fn plan<'a>(part: &'a Model<'a>, to_beat: f64, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    if part.vars.len() > MOST_VERTICES {
        return Ok(None);
    }
    let is_edge = |factor: &Formula| factor.as_distinct().is_some() || weight(factor, budget).is_some();
    let skeleton =
        Skeleton::new(part, is_edge, budget)?.filter(|skeleton| skeleton.ids.len() - skeleton.plain < SLOTS);
    let Some(skeleton) = skeleton else { return Ok(None) };
    let k = part.domain.size().and_then(|k| k.to_i32()).filter(|&k| k <= LARGEST_K);
    let vertices = skeleton.plain as f64;
    let lanes = if k.is_some() { 1.0 } else { vertices / 2.0 } * (1.0 + vertices / 80.0);
    let branching = (skeleton.graph.edges() as f64 / vertices).max(1.0).powi(2) / 2.0;
    let cost = |states: f64| states * branching * (COST_OF_A_STATE + COST_OF_A_LANE * lanes);
    let order =
        frontier::search(&skeleton.graph, skeleton.plain, |states| cost(states).min(to_beat), budget)?;
    let Some(schedule) = schedule(&skeleton, &order.vertices, budget) else { return Ok(None) };
    let cost = cost(order.states) + COST_OF_A_TERM * (3f64.powi(schedule.kept.len() as i32) - 1.0);
    Ok(Some(Plan::new(NAME, cost, move || sum(part, &skeleton, &schedule, k, budget))))
}

const NAME: &str = "sweep";

fn weight(factor: &Formula, budget: &Budget) -> Option<Weight> {
    let mut only_compares = factor.scope().len() == 2;
    factor.for_each_atom(&mut |atom| only_compares &= matches!(atom, Atom::Same(..) | Atom::Distinct(_)));
    let value = |equal: bool| {
        let value = factor.value(&|atom| matches!(atom, Atom::Same(..)) == equal, budget).ok()?;
        value.as_int()?.to_i32().filter(|value| value.unsigned_abs() <= HEAVIEST as u32)
    };
    only_compares.then(|| Some(Weight { apart: value(false)?, together: value(true)? }))?
}

/// Gives each vertex a slot while it is on the frontier. `None` where they run out, or weights are too large.
fn schedule(skeleton: &Skeleton, order: &[usize], budget: &Budget) -> Option<Schedule> {
    let mut weights: FxHashMap<(usize, usize), Weight> = FxHashMap::default();
    if skeleton.edges.iter().any(|edge| edge.as_distinct().is_none()) {
        for edge in &skeleton.edges {
            let (more, scope) = (weight(edge, budget).unwrap_or(DIFFER), edge.scope());
            for (a, b) in
                scope.iter().flat_map(|a| scope.iter().map(move |b| (*a, *b))).filter(|(a, b)| a != b)
            {
                let ends = (skeleton.vertices[a], skeleton.vertices[b]);
                let Weight { apart, together } =
                    weights.entry(ends).or_insert(Weight { apart: 1, together: 1 });
                (*apart, *together) = (apart.checked_mul(more.apart)?, together.checked_mul(more.together)?);
            }
        }
    }
    let weight = |a: usize, b: usize| weights.get(&(a, b)).copied().unwrap_or(DIFFER);
    let (mut slots, mut summed) = (vec![None::<usize>; skeleton.ids.len()], vec![false; skeleton.ids.len()]);
    let (mut live, mut rivals, mut turns) = (0u32, [0u32; SLOTS], Vec::new());
    for &vertex in order {
        let waiting = || skeleton.graph.neighbours(vertex).iter().copied().filter(|&other| !summed[other]);
        for new in [vertex].into_iter().chain(waiting()) {
            if slots[new].is_none() {
                let slot = Some(live.trailing_ones() as usize).filter(|&slot| slot < SLOTS)?;
                for &other in
                    skeleton.graph.neighbours(new).iter().filter(|&&other| weight(new, other).together == 0)
                {
                    if let Some(rival) = slots[other] {
                        rivals[slot] |= 1u32 << rival;
                        rivals[rival] |= 1 << slot;
                    }
                }
                (slots[new], live) = (Some(slot), live | 1 << slot);
            }
        }
        let edges: Vec<_> =
            waiting().filter_map(|other| Some((slots[other]?, weight(vertex, other)))).collect();
        let size =
            |weight: Weight| (f64::from(weight.apart).abs() + f64::from(weight.together).abs()).max(1.0);
        let heaviness: f64 = edges.iter().map(|(_, weight)| size(*weight)).product();
        let slot = slots[vertex].take().filter(|_| heaviness <= f64::from(HEAVIEST))?;
        (summed[vertex], live, rivals[slot]) = (true, live & !(1 << slot), 0);
        rivals.iter_mut().for_each(|rivals| *rivals &= live);
        turns.push(Turn { slot, edges, live, rivals });
    }
    let kept = slots.into_iter().enumerate().filter_map(|(vertex, slot)| Some((vertex, slot?))).collect();
    Some(Schedule { turns, kept })
}

fn sum(
    part: &Model,
    skeleton: &Skeleton,
    schedule: &Schedule,
    k: Option<i32>,
    budget: &Budget,
) -> Result<Expansion> {
    let apart = (0..SLOTS).fold(0, |partition, slot| partition | (slot as Partition) << (SLOT_BITS * slot));
    let moves = |turn: usize, state, from, next: &mut Successors<Partition>| {
        schedule.turns[turn].moves(state, from, k, next, budget)
    };
    let mut swept = Expansion::default();
    for (partition, coefficients) in transfer::run(NAME, apart, schedule.turns.len(), moves, budget)? {
        let var = |vertex: usize| part.vars[skeleton.ids[vertex]].clone();
        let leader = |slot| {
            schedule.kept.iter().find(|(_, other)| *other == label(partition, slot)).map(|(v, _)| var(*v))
        };
        let joins = schedule
            .kept
            .iter()
            .map(|&(vertex, slot)| Ekd::new([var(vertex)].into_iter().chain(leader(slot)), None));
        // Rows are in powers of k - 1, whose coefficients are much smaller.
        let coefficient = part.domain.fix_k(Poly::from_newton(coefficients, |_| 1, budget)?, budget)?;
        swept.extend(Term::product(joins).map(|term| (term, coefficient)));
    }
    if skeleton.is_whole() {
        return Ok(swept);
    }
    let is_kept = |id: &usize| skeleton.vertices[*id] >= skeleton.plain;
    let waiting = skeleton.edges.iter().filter_map(|&edge| match edge.as_distinct() {
        Some(group) => Some(Formula::distinct(group.iter().copied().filter(is_kept).collect())),
        None => edge.scope().iter().all(is_kept).then(|| edge.clone()),
    });
    let rest =
        waiting.chain(skeleton.others.iter().copied().cloned()).map(|factor| factor.to_expr(&part.vars));
    let over: Vec<_> = (0..part.summed).filter(is_kept).map(|id| part.vars[id].clone()).collect();
    let product = Expr::product(rest.chain([swept.to_expr(budget)?]));
    crate::count::sum(&product, &over, part.domain, budget)
}

fn label(partition: Partition, slot: usize) -> usize {
    (partition >> (SLOT_BITS * slot) & LABEL) as usize
}

/// Some slots of the frontier that are joined.
#[derive(Clone, Copy, Default)]
struct Block {
    slots: u32,
    rivals: u32,
    /// A 1 in the label of each slot.
    ones: Partition,
}

impl Block {
    fn with(self, other: Self) -> Self {
        Self {
            slots: self.slots | other.slots,
            rivals: self.rivals | other.rivals,
            ones: self.ones | other.ones,
        }
    }

    /// The partition with these slots as one block.
    fn written_into(self, partition: Partition) -> Partition {
        partition & !(self.ones * LABEL) | (self.ones * Partition::from(self.slots.trailing_zeros()))
    }
}

/// The terms that one state gives as the vertex's edges are multiplied out.
struct Branching<'a> {
    rest: Partition,
    from: u32,
    /// The multiplier of `rest` itself.
    unchanged: Link,
    /// The blocks that the vertex has edges to, with what those edges weigh together.
    blocks: &'a [(Block, Weight)],
    next: &'a mut Successors<Partition>,
}

impl Turn {
    fn moves(
        &self,
        state: Partition,
        from: u32,
        k: Option<i32>,
        next: &mut Successors<Partition>,
        budget: &Budget,
    ) -> Result<()> {
        // Block 0 is what is left of the vertex's own. `places` finds a block by its label.
        let mut blocks = smallvec::SmallVec::<[(Block, Weight); 8]>::new();
        let mut places = [u8::MAX; 1 << SLOT_BITS];
        for &(slot, weight) in [(self.slot, Weight { apart: 1, together: 1 })].iter().chain(&self.edges) {
            let place = &mut places[label(state, slot)];
            match blocks.get_mut(usize::from(*place)) {
                Some((_, all)) => {
                    *all =
                        Weight { apart: all.apart * weight.apart, together: all.together * weight.together }
                }
                None => {
                    *place = blocks.len() as u8;
                    blocks.push((Block::default(), weight));
                }
            }
        }
        let mut unseen = self.live;
        while unseen != 0 {
            let slot = unseen.trailing_zeros() as usize;
            unseen &= unseen - 1;
            if let Some((block, _)) = blocks.get_mut(usize::from(places[label(state, slot)])) {
                *block = block.with(Block {
                    slots: 1 << slot,
                    rivals: self.rivals[slot],
                    ones: 1 << (SLOT_BITS * slot),
                });
            }
        }
        let (own, inner) = blocks[0];
        let alone = Block { slots: 1 << self.slot, rivals: 0, ones: 1 << (SLOT_BITS * self.slot) };
        let rest = own.written_into(alone.written_into(state));
        let mut branching = Branching {
            rest,
            from,
            unchanged: Link { from, constant: 0, linear: 0 },
            blocks: &blocks[1..],
            next,
        };
        budget.spend((1 << blocks.len()) >> 4)?;
        branching.branch(0, own, inner.together, k);
        let Branching { unchanged, .. } = branching;
        if unchanged.constant != 0 || unchanged.linear != 0 {
            next.add(rest, unchanged);
        }
        Ok(())
    }
}

impl Branching<'_> {
    /// Each block's edges are `apart + (together - apart) δ`: the vertex stays away from it, or joins it.
    fn branch(&mut self, at: usize, joined: Block, times: i32, k: Option<i32>) {
        if times == 0 {
            return;
        }
        if let Some(&(block, weight)) = self.blocks.get(at) {
            self.branch(at + 1, joined, times * weight.apart, k);
            if block.slots & joined.rivals == 0 {
                self.branch(at + 1, joined.with(block), times * (weight.together - weight.apart), k);
            }
        } else if joined.slots == 0 {
            // A vertex that is joined to nothing sums to k, which is x + 1.
            self.unchanged.constant += times * k.unwrap_or(1);
            self.unchanged.linear += if k.is_none() { times } else { 0 };
        } else {
            match joined.written_into(self.rest) {
                same if same == self.rest => self.unchanged.constant += times,
                state => self.next.add(state, Link { from: self.from, constant: times, linear: 0 }),
            }
        }
    }
}
