//! Counts permutations with forbidden or weighted places, by the rook numbers of Kaplansky and Riordan.
//!
//! A variable has its usual weight at all but a few values. The differences at those are cells of a board, with a row
//! for each variable and a column for each value. Some rows put a rook on a cell, and the others share out the values
//! that are left. Rows and columns take turns, and a state says which later ones already have their rook.

use rustc_hash::FxHashMap;

use super::conditions::{Conditions, weight};
use crate::algebra::{Domain, Expansion, Poly, Result, ValueSet};
use crate::budget::Budget;
use crate::constraint::{Atom, Factor, Model, VarId};
use crate::count::methods::classes::{ValueClass, classes};
use crate::count::methods::frontier::{self, Growth};
use crate::count::methods::order::PrimalGraph;
use crate::count::methods::plan::{Context, Plan};
use crate::count::methods::transfer::{self, Link, Successors};

/// A set of places on the frontier, with one bit for each.
type SlotSet = u32;

const NAME: &str = "rook numbers";
/// The most cells in one row. Longer runs of values suit the methods that go by classes.
const MOST_CELLS: u128 = 64;
/// The largest weight of a cell. No state has more links into it than there are slots, and one more.
const HEAVIEST: u32 = transfer::HEAVIEST as u32 / (4 * SlotSet::BITS);
/// What the work is expected to cost, in nanoseconds.
const COST_OF_A_MOVE: f64 = 10.0;
const COST_OF_A_LANE: f64 = 0.3;
const GROWTH: Growth = Growth { base: 1.0, per_vertex: 2.0, per_edge: 1.0 };

/// The board on which the rooks stand. Its lines are the rows, and then the columns that have a cell.
#[derive(Default)]
struct RookBoard {
    /// The weight that each row has at most values.
    usual: Vec<i32>,
    /// The line of each value.
    columns: FxHashMap<i64, VarId>,
    /// For a row and a column, the difference from the row's usual weight.
    cells: FxHashMap<[VarId; 2], i32>,
}

/// One line's turn.
struct LineTurn {
    slot: SlotSet,
    /// The weight of staying empty, as a polynomial that counts the empty rows.
    empty: Link,
    /// Its cells in later lines.
    cells: Vec<(SlotSet, i32)>,
}

pub fn plan<'a>(part: &'a Model<'a>, context: Context, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
    let Some(board) = RookBoard::of(part, budget)? else { return Ok(None) };
    let (rows, lines) = (board.usual.len(), board.usual.len() + board.columns.len());
    let cells: Vec<&[VarId]> = board.cells.keys().map(|cell| &cell[..]).collect();
    let graph = PrimalGraph::new(lines, &cells, budget)?.filter(|_| lines <= frontier::MOST_VERTICES);
    let Some(graph) = graph else { return Ok(None) };
    let may_stay_empty = board.usual.iter().filter(|&&usual| usual != 0).count();
    let lanes = (1.0 + may_stay_empty as f64) * (1.0 + rows as f64 / 20.0);
    let branching = 1.0 + cells.len() as f64 / lines as f64 / 2.0;
    let cost = |states: f64| states * branching * (COST_OF_A_MOVE + COST_OF_A_LANE * lanes);
    let Some(order) = frontier::search(&graph, lines, &GROWTH, cost, context, budget)? else {
        return Ok(None);
    };
    let Some(turns) = board.schedule(&graph, &order.vertices) else { return Ok(None) };
    Ok(Some(Plan::new(NAME, cost(order.states), move || {
        let moves = |turn: usize, taken, from, next: &mut Successors<SlotSet>| {
            turns[turn].moves(taken, from, next);
            Ok(())
        };
        let (_, by_empty_rows) =
            transfer::run(NAME, 0, turns.len(), moves, budget)?.pop().unwrap_or_default();
        let sum = Poly::from_newton(by_empty_rows, |empty| rows - 1 - empty, budget)?;
        Ok(Expansion::constant(part.domain.fix_k(sum, budget)?))
    })))
}

impl RookBoard {
    fn of(part: &Model, budget: &Budget) -> Result<Option<Self>> {
        let Some(conditions) = Conditions::of(part, budget)?.filter(|all| all.pairs.is_empty()) else {
            return Ok(None);
        };
        let mut board = Self::default();
        for (row, factors) in conditions.alone.iter().enumerate() {
            let Some((usual, unusual)) = weights(factors, part.domain, budget)? else { return Ok(None) };
            if unusual.iter().map(|(values, _)| values.len()).sum::<u128>() > MOST_CELLS {
                return Ok(None);
            }
            board.usual.push(usual);
            for (values, weight) in unusual {
                budget.spend(values.len() as usize)?;
                for value in values.ints() {
                    let next = part.vars.len() + board.columns.len();
                    board.cells.insert([row, *board.columns.entry(value).or_insert(next)], weight - usual);
                }
            }
        }
        Ok(Some(board))
    }

    /// The turn of each line in the order, or `None` where the frontier has too few slots.
    fn schedule(&self, graph: &PrimalGraph, order: &[VarId]) -> Option<Vec<LineTurn>> {
        let mut slots = frontier::slot_bits(graph, order)?;
        let turn = |&line: &VarId| {
            let slot = std::mem::take(&mut slots[line]);
            let (constant, linear) = self.usual.get(line).map_or((1, 0), |&usual| (0, usual));
            let later = graph.neighbours(line).iter().filter(|&&other| slots[other] != 0);
            let cells = later.map(|&other| (slots[other], self.cells[&[line.min(other), line.max(other)]]));
            LineTurn { slot, empty: Link { from: 0, constant, linear }, cells: cells.collect() }
        };
        Some(order.iter().map(turn).collect())
    }
}

/// The weight that one variable has at most values, and those that it has elsewhere.
type RowWeights = (i32, Vec<(ValueSet, i32)>);

fn weights(factors: &[&Factor], domain: &Domain, budget: &Budget) -> Result<Option<RowWeights>> {
    let classes = classes(factors.iter().copied(), domain, budget)?;
    let (mut weights, mut shares) = (Vec::new(), FxHashMap::<i32, usize>::default());
    for class in &classes {
        let example = class.example();
        let test = |atom: &Atom| example.is_some_and(|value| atom.holds_where(|_| value));
        let weight = weight(factors, test, budget)?.filter(|weight| weight.unsigned_abs() <= HEAVIEST);
        let Some(weight) = weight else { return Ok(None) };
        weights.push(weight);
        let share = shares.entry(weight).or_default();
        *share = share.saturating_add(class.size_up_to(usize::MAX));
    }
    let usual = shares.into_iter().max_by_key(|&(weight, share)| (share, weight == 0, weight));
    let usual = usual.map_or(0, |(weight, _)| weight);
    let values = |class: &ValueClass| {
        let named = classes.iter().flat_map(|class| &class.values).flat_map(ValueSet::ranges).copied();
        class.values.clone().unwrap_or_else(|| domain.nameable().subtract(&ValueSet::new(named, Vec::new())))
    };
    // Values past the largest machine integer cannot be listed.
    let listed = |(class, weight): (&ValueClass, i32)| {
        Some((values(class), weight)).filter(|(values, _)| Poly::int(values.len()) == class.size)
    };
    let unusual = classes.iter().zip(weights).filter(|&(_, weight)| weight != usual);
    Ok(Some(usual).zip(unusual.map(listed).collect()))
}

impl LineTurn {
    fn moves(&self, taken: SlotSet, from: u32, next: &mut Successors<SlotSet>) {
        if taken & self.slot != 0 {
            return next.add(taken ^ self.slot, Link { from, constant: 1, linear: 0 });
        }
        if (self.empty.constant, self.empty.linear) != (0, 0) {
            next.add(taken, Link { from, ..self.empty });
        }
        for &(slot, constant) in self.cells.iter().filter(|(slot, _)| taken & slot == 0) {
            next.add(taken | slot, Link { from, constant, linear: 0 });
        }
    }
}
