//! What a logic grid can say: for each two items, whether they go together.

use crate::algebra::{Expr, Limit, NamedScale, Node, Operand, Result, ValueSet, Var, members};
use crate::puzzle::Puzzle;

/// The index of a value or a variable in the grid. The values come first.
pub type GridItem = usize;
/// A set of items, as bits.
pub type ItemSet = u128;

const ITEMS: Limit =
    Limit { most: ItemSet::BITS as u64, unit: "variables and values in a puzzle to explain" };

/// A clue with more variables than this is read one factor at a time.
pub const MOST_AT_ONCE: usize = 5;

/// How hard a puzzle is. `docs/guides/puzzles.md` defines each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Easy,
    Medium,
    Hard,
    Fiendish,
}

impl Grade {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Fiendish];

    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "fiendish"][self as usize]
    }
}

/// A statement that two items go together, or that they do not. `a` is the lower.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fact {
    pub a: GridItem,
    pub b: GridItem,
    pub same: bool,
}

impl Fact {
    /// What follows from a supposition that cannot be.
    pub const ABSURD: Self = Self { a: 0, b: 0, same: false };

    pub fn new(a: GridItem, b: GridItem, same: bool) -> Self {
        Self { a: a.min(b), b: a.max(b), same }
    }

    pub fn opposite(self) -> Self {
        Self { same: !self.same, ..self }
    }

    pub fn items(self) -> ItemSet {
        1 << self.a | 1 << self.b
    }
}

/// The empty grid, which the rules alone give.
pub struct GridLayout {
    pub items: Vec<Operand>,
    pub values: ItemSet,
    /// The values, then each rule. Everything goes with exactly one member of each.
    pub groups: Vec<ItemSet>,
    /// For each item, this holds the others in its groups and its background clues.
    pub rivals: Vec<ItemSet>,
    /// This tells whether rules are categories, so that pairing two variables is natural. In a sudoku they overlap.
    pub has_categories: bool,
    /// The clues that only say that many variables differ. Like the rules, they need no step.
    pub background: Vec<usize>,
    /// The items of each of those clues.
    background_items: Vec<ItemSet>,
}

impl GridLayout {
    pub fn new(puzzle: &Puzzle) -> Result<Self> {
        let values = puzzle.domain.listed("explaining")?;
        ITEMS.check(values.len() + puzzle.vars.len())?;
        let all_values = (0..values.len()).map(|value| 1 << value).sum();
        let items = values
            .into_iter()
            .map(Operand::Value)
            .chain(puzzle.vars.iter().cloned().map(Operand::Var))
            .collect();
        let mut layout = Self {
            items,
            values: all_values,
            groups: vec![all_values],
            rivals: Vec::new(),
            has_categories: true,
            background: Vec::new(),
            background_items: Vec::new(),
        };
        for rule in &puzzle.rules {
            let group: ItemSet =
                rule.iter().filter_map(|var| layout.item_of(var)).map(|item| 1 << item).sum();
            layout.has_categories &= layout.groups.iter().all(|&other| other == group || other & group == 0);
            layout.groups.push(group);
        }
        for (clue, expr) in puzzle.clues.iter().enumerate() {
            if let Node::Distinct(operands) = expr.node()
                && operands.len() > MOST_AT_ONCE
                && let Some(items) = layout.set_of(operands)
            {
                layout.background_items.push(items);
                layout.background.push(clue);
            }
        }
        let apart = [&layout.groups[..], &layout.background_items].concat();
        let rivals = |item: GridItem| {
            apart.iter().filter(|&group| group >> item & 1 == 1).fold(0, |all, group| all | group)
                & !(1 << item)
        };
        layout.rivals = (0..layout.items.len()).map(rivals).collect();
        Ok(layout)
    }

    /// Returns the background clue by which the fact's two items differ, where no rule says so.
    pub fn clue_that_parts(&self, fact: Fact) -> Option<usize> {
        let has_both = |items: &ItemSet| items & fact.items() == fact.items();
        if self.groups.iter().any(has_both) {
            return None;
        }
        self.background_items.iter().position(has_both).map(|at| self.background[at])
    }

    pub fn k(&self) -> usize {
        self.values.count_ones() as usize
    }

    pub fn variables(&self) -> std::ops::Range<GridItem> {
        self.k()..self.items.len()
    }

    pub fn item_of(&self, var: &Var) -> Option<GridItem> {
        self.items.iter().position(|item| item.as_var() == Some(var))
    }

    pub fn place_of(&self, operand: &Operand) -> Option<GridItem> {
        self.items.iter().position(|item| item == operand)
    }

    fn set_of(&self, operands: &[Operand]) -> Option<ItemSet> {
        operands.iter().try_fold(0, |set, operand| Some(set | 1 << self.place_of(operand)?))
    }

    /// Returns the items of a scale in the order of its numbers as written, if the puzzle has it as a rule.
    pub fn scale_items(&self, scale: &NamedScale) -> Option<Vec<GridItem>> {
        let items = scale.numbers.iter().map(|&number| self.item_of(&scale.variable(number)));
        let items: Vec<GridItem> = items.collect::<Option<_>>()?;
        let group = items.iter().fold(0, |group: ItemSet, item| group | 1 << item);
        (items.len() == self.k() && self.groups.contains(&group)).then_some(items)
    }

    /// Returns the number that a value's item stands for.
    pub fn number(&self, value: GridItem) -> i64 {
        self.items[value].as_value().unwrap_or_default()
    }

    pub fn items_of(&self, values: &ValueSet) -> ItemSet {
        let is_in =
            |&item: &GridItem| matches!(self.items[item], Operand::Value(value) if values.contains(value));
        members(self.values).filter(is_in).map(|item| 1 << item).sum()
    }

    /// Returns one δ, or 1 minus one δ.
    pub fn expr(&self, fact: Fact) -> Expr {
        let same = Expr::same(&self.items[fact.a], &self.items[fact.b]);
        if fact.same { same } else { same.complement() }
    }

    /// Returns the fact, and what it crosses out by the rules alone. This is the bookkeeping that no step spells out.
    pub fn marks(&self, fact: Fact) -> impl Iterator<Item = Fact> {
        let crossed = move |item, partner: GridItem| {
            members(if fact.same { self.rivals[partner] } else { 0 })
                .map(move |rival| Fact::new(item, rival, false))
        };
        [fact].into_iter().chain(crossed(fact.a, fact.b)).chain(crossed(fact.b, fact.a))
    }
}

/// For each item, this holds what it is known to go with, and not to.
#[derive(Clone)]
pub struct GridMarks {
    pub yes: Vec<ItemSet>,
    pub no: Vec<ItemSet>,
}

impl GridMarks {
    pub fn blank(layout: &GridLayout) -> Self {
        Self { yes: (0..layout.items.len()).map(|item| 1 << item).collect(), no: layout.rivals.clone() }
    }

    pub fn has(&self, fact: Fact) -> bool {
        (if fact.same { &self.yes } else { &self.no })[fact.a] >> fact.b & 1 == 1
    }

    pub fn set(&mut self, Fact { a, b, same }: Fact) {
        let rows = if same { &mut self.yes } else { &mut self.no };
        rows[a] |= 1 << b;
        rows[b] |= 1 << a;
    }

    /// Returns the members of the group that the item may still go with.
    pub fn options(&self, item: GridItem, group: ItemSet) -> ItemSet {
        group & !self.no[item]
    }
}
