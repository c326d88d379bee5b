//! A clue as the list of all the ways in which it can hold.

use std::ops::ControlFlow;

use super::facts::{Fact, GridItem, GridLayout, GridMarks, ItemSet};
use crate::algebra::{Connective, Domain, Expr, Node, Operand, Result, members};
use crate::budget::Budget;
use crate::solve::Solver;

/// A clue with more variables than this is read one factor at a time.
const MOST_AT_ONCE: usize = 5;
/// A factor that can hold in more ways than this is used only in trying every case.
const MOST_WAYS: usize = 60_000;

/// Some of a table's facts, as bits.
pub type FactSet = u128;

pub struct ClueTable {
    pub scope: Vec<GridItem>,
    /// Each variable with each value, and then each two variables, together and apart.
    pub facts: Vec<Fact>,
    /// For each way, the facts that are true in it.
    ways: Vec<FactSet>,
}

impl ClueTable {
    pub fn all_of(clue: &Expr, layout: &GridLayout, domain: &Domain, budget: &Budget) -> Result<Vec<Self>> {
        let vars = clue.variables();
        let whole = || Self::new(clue, layout, domain, budget);
        let (Node::Product(parts) | Node::Logic(Connective::And, parts)) = clue.node() else {
            return Ok(Vec::from_iter(whole()?));
        };
        if vars.len() <= MOST_AT_ONCE
            && let Some(table) = whole()?
        {
            return Ok(vec![table]);
        }
        let tables = parts.iter().map(|part| Self::all_of(part, layout, domain, budget));
        Ok(tables.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }

    fn new(clue: &Expr, layout: &GridLayout, domain: &Domain, budget: &Budget) -> Result<Option<Self>> {
        let (vars, k) = (clue.variables(), layout.k());
        let scope: Vec<GridItem> = vars.iter().filter_map(|var| layout.item_of(var)).collect();
        if scope.is_empty() || scope.len() * (k + scope.len() - 1) > FactSet::BITS as usize {
            return Ok(None);
        }
        let pairs: Vec<(usize, usize)> = (0..scope.len()).flat_map(|j| (0..j).map(move |i| (i, j))).collect();
        let placings = scope.iter().flat_map(|&var| (0..k).map(move |value| Fact::new(value, var, true)));
        let pairings =
            pairs.iter().flat_map(|&(i, j)| [true, false].map(|same| Fact::new(scope[i], scope[j], same)));
        let facts: Vec<Fact> = placings.chain(pairings).collect();
        let by_rules = facts.iter().filter(|fact| !fact.same && layout.rivals[fact.a] >> fact.b & 1 == 1);
        let expr = Expr::product(by_rules.map(|&fact| layout.expr(fact)).chain([clue.clone()]));
        let place = |value: i64| {
            layout.items[..k].iter().position(|item| *item == Operand::Value(value)).unwrap_or(0)
        };
        let mut ways = Vec::new();
        let is_complete = Solver::new(&expr, &vars, domain, budget)?.each(budget, |way| {
            let placed = way.iter().enumerate().map(|(i, &value)| i * k + place(value));
            let paired = pairs
                .iter()
                .enumerate()
                .map(|(n, &(i, j))| way.len() * k + 2 * n + usize::from(way[i] != way[j]));
            ways.push(placed.chain(paired).map(|fact| 1 << fact).sum());
            if ways.len() < MOST_WAYS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(is_complete.then_some(Self { scope, facts, ways }))
    }

    pub fn size(&self) -> usize {
        self.ways.len()
    }

    /// The items that the table speaks of: its variables, and every value.
    pub fn items(&self, layout: &GridLayout) -> ItemSet {
        self.scope.iter().fold(layout.values, |items, var| items | 1 << var)
    }

    /// The facts that give the variable a value.
    pub fn placings(&self, var: GridItem, layout: &GridLayout) -> FactSet {
        self.select(|fact| fact.b == var && fact.a < layout.k())
    }

    pub fn known_false(&self, marks: &GridMarks) -> FactSet {
        self.select(|fact| marks.has(fact.opposite()))
    }

    /// The facts that would be false if `var` went with `stranger`, which the table does not speak of.
    pub fn false_if_paired(&self, var: GridItem, stranger: GridItem, marks: &GridMarks) -> FactSet {
        let other =
            |fact: Fact| members(fact.items() & !(1 << var)).next().filter(|_| fact.items() >> var & 1 == 1);
        self.select(|fact| other(fact).is_some_and(|other| marks.has(Fact::new(other, stranger, !fact.same))))
    }

    /// The facts that are true in some way that has none of these.
    pub fn possible_without(&self, excluded: FactSet) -> FactSet {
        self.ways.iter().filter(|&way| way & excluded == 0).fold(0, |possible, way| possible | way)
    }

    /// Whether the clue and the marks leave no way for the fact to be false.
    pub fn forces(&self, fact: Fact, layout: &GridLayout, marks: &GridMarks) -> bool {
        let denied = match members(fact.items() & !self.items(layout)).next() {
            Some(stranger) => self.false_if_paired(fact.a + fact.b - stranger, stranger, marks),
            None if fact.same || fact.a >= layout.k() => self.select(|other| other == fact),
            // Were it so, the variable would have no other value.
            None => self.select(|other| other.b == fact.b && other.a < layout.k() && other.a != fact.a),
        };
        self.possible_without(self.known_false(marks) | denied) == 0
    }

    fn select(&self, wanted: impl Fn(Fact) -> bool) -> FactSet {
        self.facts.iter().rev().fold(0, |chosen, &fact| chosen << 1 | FactSet::from(wanted(fact)))
    }
}
