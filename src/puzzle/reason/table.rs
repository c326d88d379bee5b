//! A clue as the list of all the ways in which it can hold.

use std::cell::OnceCell;
use std::ops::ControlFlow;

use super::facts::{Fact, Grade, GridItem, GridLayout, GridMarks, ItemSet};
use crate::algebra::{Domain, Expr, Node, Operand, Result, ValueSet, Var, members};
use crate::budget::Budget;
use crate::solve::Solver;
use crate::sorting::Sort;

/// A clue that can hold in more ways than this has no table.
const MOST_WAYS: usize = 60_000;

/// Two clues are read together only if each has so few ways, and they have so few unknowns between them.
const MOST_WAYS_TO_JOIN: usize = 60;
const MOST_JOINED: usize = 4;

/// A set of a table's facts, as bits.
pub type FactSet = u128;

/// What a clue asks of an item: which value goes with it, or which number of a scale.
#[derive(Clone, PartialEq)]
pub struct Unknown {
    pub item: GridItem,
    answers: Vec<GridItem>,
    pub group: ItemSet,
}

pub struct ClueTable {
    pub unknowns: Vec<Unknown>,
    /// The facts are each unknown with each of its answers, and then each two with the same answers, together and
    /// apart.
    pub facts: Vec<Fact>,
    /// For each of those twos, this holds its unknowns.
    pairs: Vec<[usize; 2]>,
    /// For each way, this holds the facts that are true in it.
    ways: Vec<FactSet>,
    /// What the unknowns add up to, where the clue says so.
    pub total: Option<i128>,
    /// How hard it is to read.
    pub grade: Grade,
    /// Whether it depends on the order of the answers.
    compares: bool,
    alternatives: OnceCell<Option<[Fact; 2]>>,
}

impl ClueTable {
    /// Lists the ways in which the clue holds. Returns `None` where the table would be too large.
    pub fn new(clue: &Expr, layout: &GridLayout, domain: &Domain, budget: &Budget) -> Result<Option<Self>> {
        let mut unknowns = Vec::new();
        let k = layout.k();
        let mut compares = false;
        clue.walk(&mut |part| {
            compares |= part.node().is_ordered() || matches!(part.node(), Node::Reading(..))
        });
        let clue = without_readings(clue, layout, &mut unknowns);
        let mut vars: Vec<Var> = (0..unknowns.len()).map(stand_in).collect();
        for var in clue.variables() {
            if let Some(item) = layout.item_of(&var) {
                unknowns.push(Unknown { item, answers: (0..k).collect(), group: layout.values });
                vars.push(var);
            }
        }
        let Some(mut table) = Self::empty(unknowns, k) else { return Ok(None) };
        let Self { unknowns, pairs, .. } = &table;
        let rivals =
            pairs.iter().filter(|&&[i, j]| layout.rivals[unknowns[i].item] >> unknowns[j].item & 1 == 1);
        let by_rules =
            rivals.map(|pair| Expr::new(Node::Distinct(pair.map(|i| Operand::Var(vars[i].clone())).into())));
        let expr = Expr::product(by_rules.chain([clue]));
        let mut ways = Vec::new();
        let is_complete = Solver::new(&expr, &vars, domain, budget)?.each(budget, |way| {
            let place = |value: i64| layout.place_of(&Operand::Value(value)).unwrap_or(0);
            ways.push(table.way(&Vec::from_iter(way.iter().map(|&value| place(value)))));
            if ways.len() < MOST_WAYS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        table.ways = ways;
        table.ways.sort_unstable();
        table.compares = compares;
        Ok(is_complete.then_some(table))
    }

    /// Makes a table with no ways, unless its facts would be too many.
    fn empty(unknowns: Vec<Unknown>, k: usize) -> Option<Self> {
        let pairs = (0..unknowns.len()).flat_map(|j| (0..j).map(move |i| [i, j]));
        let pairs = Vec::from_iter(pairs.filter(|&[i, j]| unknowns[i].answers == unknowns[j].answers));
        if unknowns.is_empty() || unknowns.len() * k + 2 * pairs.len() > FactSet::BITS as usize {
            return None;
        }
        let placings = unknowns
            .iter()
            .flat_map(|own| own.answers.iter().map(|&answer| Fact::new(own.item, answer, true)));
        let pairing = |&[i, j]: &[usize; 2]| {
            [true, false].map(|same| Fact::new(unknowns[i].item, unknowns[j].item, same))
        };
        let facts = placings.chain(pairs.iter().flat_map(pairing)).collect();
        Some(Self {
            unknowns,
            facts,
            pairs,
            ways: Vec::new(),
            total: None,
            grade: Grade::Easy,
            compares: false,
            alternatives: OnceCell::new(),
        })
    }

    /// Returns the facts that are true where each unknown has the answer at this place.
    fn way(&self, places: &[usize]) -> FactSet {
        let k = self.k();
        let placed = places.iter().enumerate().map(|(i, place)| i * k + place);
        let paired = (0..)
            .zip(&self.pairs)
            .map(|(n, &[i, j])| places.len() * k + 2 * n + usize::from(places[i] != places[j]));
        placed.chain(paired).map(|fact| 1 << fact).sum()
    }

    /// Returns the table of two short comparisons along one axis, read together. In a square they must share a cell.
    pub fn joined(&self, other: &Self, layout: &GridLayout) -> Option<Self> {
        let axis = &self.unknowns[0].answers;
        let is_apt = |table: &Self| {
            table.compares
                && table.size() <= MOST_WAYS_TO_JOIN
                && table.unknowns.len() > 1
                && table.unknowns.iter().all(|unknown| unknown.answers == *axis)
        };
        if !(is_apt(self) && is_apt(other) && (layout.has_categories || self.scope() & other.scope() != 0)) {
            return None;
        }
        let mut unknowns = self.unknowns.clone();
        unknowns.extend(other.unknowns.iter().filter(|unknown| !self.unknowns.contains(unknown)).cloned());
        let mut joint =
            Self::empty(unknowns, self.k()).filter(|joint| joint.unknowns.len() <= MOST_JOINED)?;
        let own = |table: &Self, way: FactSet| {
            Vec::from_iter(members(way).take(table.unknowns.len()).map(|at| at % self.k()))
        };
        let homes: Vec<usize> = other
            .unknowns
            .iter()
            .filter_map(|unknown| joint.unknowns.iter().position(|known| known == unknown))
            .collect();
        let by_rules = joint.known_false(&GridMarks::blank(layout));
        for (&first, &second) in
            self.ways.iter().flat_map(|first| other.ways.iter().map(move |second| (first, second)))
        {
            let mut places = own(self, first);
            let theirs = own(other, second);
            places.extend(
                homes
                    .iter()
                    .zip(&theirs)
                    .filter(|(home, _)| **home >= self.unknowns.len())
                    .map(|(_, place)| *place),
            );
            let agrees = homes.iter().zip(&theirs).all(|(&home, &place)| places[home] == place);
            if agrees && joint.way(&places) & by_rules == 0 {
                joint.ways.push(joint.way(&places));
            }
        }
        Some(joint)
    }

    /// Returns what tells it from any other table.
    pub fn content(&self) -> (&[Fact], &[FactSet]) {
        (&self.facts, &self.ways)
    }

    /// Returns two pairings of one item, of which the clue by itself says that one holds.
    pub fn alternatives(&self, layout: &GridLayout) -> Option<[Fact; 2]> {
        *self.alternatives.get_or_init(|| self.find_alternatives(layout))
    }

    /// Tells whether it does no more than keep some items apart.
    pub fn only_parts(&self, layout: &GridLayout) -> bool {
        !self.compares && self.total.is_none() && self.alternatives(layout).is_none()
    }

    fn find_alternatives(&self, layout: &GridLayout) -> Option<[Fact; 2]> {
        let blank = GridMarks::blank(layout);
        let open: Vec<Fact> =
            self.facts.iter().copied().filter(|&fact| fact.same && !self.forces(fact, &blank)).collect();
        let pairs = open.iter().enumerate().flat_map(|(i, &b)| open[..i].iter().map(move |&a| [a, b]));
        pairs
            .filter(|[a, b]| a.items() & b.items() != 0)
            .find(|cases| self.possible_without(self.select(|fact| cases.contains(&fact))) == 0)
    }

    /// Returns, for a table of this item and one other, that other and the places of both in each way.
    pub fn seen_from(&self, item: GridItem) -> Option<(GridItem, Vec<[usize; 2]>)> {
        let own = self
            .unknowns
            .iter()
            .position(|unknown| unknown.item == item)
            .filter(|_| self.unknowns.len() == 2)?;
        let place =
            |way: FactSet, unknown| (way & self.placings(unknown)).trailing_zeros() as usize % self.k();
        let mut ways = Vec::from_iter(self.ways.iter().map(|&way| [place(way, own), place(way, 1 - own)]));
        ways.sort_on(|&way| way);
        Some((self.unknowns[1 - own].item, ways))
    }

    /// Returns the answers of all the unknowns, where the marks leave just one way.
    pub fn only_way(&self, marks: &GridMarks) -> Option<Vec<Fact>> {
        let possible = self.possible_without(self.known_false(marks));
        let answers = members(possible).take_while(|&at| at < self.unknowns.len() * self.k());
        Some(Vec::from_iter(answers.map(|at| self.facts[at])))
            .filter(|answers| answers.len() == self.unknowns.len())
    }

    pub fn size(&self) -> usize {
        self.ways.len()
    }

    fn k(&self) -> usize {
        self.unknowns[0].answers.len()
    }

    /// Returns the items of its unknowns.
    pub fn scope(&self) -> ItemSet {
        self.unknowns.iter().fold(0, |items, unknown| items | 1 << unknown.item)
    }

    /// Returns the items that its facts speak of.
    pub fn items(&self) -> ItemSet {
        self.unknowns.iter().fold(self.scope(), |items, unknown| items | unknown.group)
    }

    /// Returns the facts that answer the unknown of that number.
    pub fn placings(&self, unknown: usize) -> FactSet {
        FactSet::MAX >> (FactSet::BITS as usize - self.k()) << (unknown * self.k())
    }

    /// Returns, for a fact about two unknowns, the group of their answers.
    pub fn shared_group(&self, fact: usize) -> Option<ItemSet> {
        let [first, _] = self.pairs[fact.checked_sub(self.unknowns.len() * self.k())? / 2];
        Some(self.unknowns[first].group)
    }

    pub fn known_false(&self, marks: &GridMarks) -> FactSet {
        self.select(|fact| marks.has(fact.opposite()))
    }

    /// Returns the facts that would be false if `var` went with `stranger`, which the table does not speak of.
    pub fn false_if_paired(&self, var: GridItem, stranger: GridItem, marks: &GridMarks) -> FactSet {
        let other =
            |fact: Fact| members(fact.items() & !(1 << var)).next().filter(|_| fact.items() >> var & 1 == 1);
        self.select(|fact| other(fact).is_some_and(|other| marks.has(Fact::new(other, stranger, !fact.same))))
    }

    /// Returns the facts that are true in some way that has none of these.
    pub fn possible_without(&self, excluded: FactSet) -> FactSet {
        self.ways.iter().filter(|&way| way & excluded == 0).fold(0, |possible, way| possible | way)
    }

    /// Tells whether the clue and the marks leave no way for the fact to be false.
    pub fn forces(&self, fact: Fact, marks: &GridMarks) -> bool {
        let own = self.select(|other| other == fact);
        let denied = match members(fact.items() & !self.items()).next() {
            _ if fact == Fact::ABSURD => 0,
            Some(stranger) => self.false_if_paired(fact.a + fact.b - stranger, stranger, marks),
            None if own != 0 => own,
            // Were it so, its unknown would have no other answer.
            None => members(self.select(|other| other == fact.opposite()))
                .fold(0, |denied, at| denied | self.placings(at / self.k()) & !(1 << at)),
        };
        self.possible_without(self.known_false(marks) | denied) == 0
    }

    /// Tells whether one of the `takers` goes with `taken` in every way that is left.
    pub fn claims(&self, takers: ItemSet, taken: GridItem, marks: &GridMarks) -> bool {
        let gives =
            |fact: Fact| fact.same && members(takers).any(|taker| fact == Fact::new(taker, taken, true));
        self.possible_without(self.known_false(marks) | self.select(gives)) == 0
    }

    /// Returns the different choices of values that are left, whichever unknown has which. Each is ascending.
    pub fn choices(&self, marks: &GridMarks) -> Vec<Vec<GridItem>> {
        let known_false = self.known_false(marks);
        let placings = self.unknowns.len() * self.k();
        let choice = |way: &FactSet| {
            let mut values =
                Vec::from_iter(members(*way).take_while(|&at| at < placings).map(|at| at % self.k()));
            values.sort_unstable();
            values
        };
        let mut choices = Vec::from_iter(self.ways.iter().filter(|&way| way & known_false == 0).map(choice));
        choices.sort_unstable();
        choices.dedup();
        choices
    }

    fn select(&self, wanted: impl Fn(Fact) -> bool) -> FactSet {
        self.facts.iter().rev().fold(0, |chosen, &fact| chosen << 1 | FactSet::from(wanted(fact)))
    }
}

/// Returns a variable that no input can name.
fn stand_in(unknown: usize) -> Var {
    Var::indexed("".into(), [unknown as i64])
}

/// Returns the clue with an unknown for each `Price(x)`. Its stand-in takes the i-th value for the scale's i-th number.
fn without_readings(clue: &Expr, layout: &GridLayout, unknowns: &mut Vec<Unknown>) -> Expr {
    if let Node::Reading(scale, of) = clue.node()
        && let Some((item, answers)) = layout.place_of(of).zip(layout.scale_items(scale))
    {
        let unknown = Unknown { item, group: answers.iter().map(|answer| 1 << answer).sum(), answers };
        let at = unknowns.iter().position(|known| *known == unknown).unwrap_or(unknowns.len());
        if at == unknowns.len() {
            unknowns.push(unknown);
        }
        return Expr::sum(scale.numbers.iter().enumerate().map(|(i, &number)| {
            Expr::product([Expr::int(number), Expr::within(stand_in(at), ValueSet::of([layout.number(i)]))])
        }));
    }
    Expr::new(clue.node().map(|part| without_readings(part, layout, unknowns)))
}
