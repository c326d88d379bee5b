//! The kinds of clue that magazines print, drawn so that they are true of a solution.

use super::random::Random;
use crate::algebra::{Comparison, Expr, NamedScale, Node, Operand, Relation};
use crate::puzzle::reason::{Fact, GridItem, GridLayout, ItemSet};
use crate::sorting::Sort;

/// The number of tries at one kind before another is drawn.
const TRIES: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClueKind {
    Offset,
    Before,
    Differ,
    Same,
    Pairs,
    Either,
    Distinct,
    Neither,
}

impl ClueKind {
    /// Each with its name and its weight. Weak clues are drawn more often than magazines print them, because more
    /// of them turn out spare.
    pub const ALL: [(Self, &'static str, usize); 8] = [
        (Self::Offset, "offset", 19),
        (Self::Before, "before", 11),
        (Self::Differ, "differ", 22),
        (Self::Same, "same", 11),
        (Self::Pairs, "pairs", 12),
        (Self::Either, "either", 12),
        (Self::Distinct, "distinct", 9),
        (Self::Neither, "neither", 4),
    ];

    pub fn needs_order(self) -> bool {
        matches!(self, Self::Offset | Self::Before)
    }
}

/// A measure by which items can be compared: the values, or a scale.
pub struct Axis {
    scale: Option<NamedScale>,
    /// The axis's own items, each with its number.
    marks: Vec<(GridItem, i64)>,
}

impl Axis {
    pub fn of_values(layout: &GridLayout) -> Self {
        Self { scale: None, marks: (0..layout.k()).map(|value| (value, layout.number(value))).collect() }
    }

    pub fn of_scale(scale: &NamedScale, layout: &GridLayout) -> Option<Self> {
        let marks = layout.scale_items(scale)?.into_iter().zip(scale.numbers.iter().copied()).collect();
        Some(Self { scale: Some(scale.clone()), marks })
    }
}

pub struct Drawing<'a> {
    pub layout: &'a GridLayout,
    /// The value of each item.
    pub solution: &'a [i64],
    pub kinds: &'a [ClueKind],
    pub axes: &'a [Axis],
}

impl Drawing<'_> {
    /// Draws a true clue with the items that it names, which `admits` must accept. Returns `None` where none turned up.
    pub fn draw(&self, admits: impl Fn(ItemSet) -> bool, random: &mut Random) -> Option<(Expr, ItemSet)> {
        let wanted = ClueKind::ALL.into_iter().filter(|(kind, ..)| self.kinds.contains(kind));
        let possible = wanted.filter(|(kind, ..)| !kind.needs_order() || !self.axes.is_empty());
        let urn: Vec<ClueKind> =
            possible.flat_map(|(kind, _, weight)| std::iter::repeat_n(kind, weight)).collect();
        let kind = *urn.get(random.below(urn.len()))?;
        (0..TRIES).find_map(|_| {
            let all = self.layout.items.len();
            let items = [self.layout.k(), 0, 0, 0].map(|first| first + random.below(all - first));
            let named = match kind {
                ClueKind::Pairs => &items[..],
                ClueKind::Either | ClueKind::Neither | ClueKind::Distinct => &items[..3],
                _ => &items[..2],
            };
            let set = named.iter().fold(0, |set: ItemSet, item| set | 1 << item);
            let axis = self.axes.get(random.below(self.axes.len()));
            let is_fresh = set.count_ones() as usize == named.len() && admits(set);
            Some((is_fresh.then(|| self.clue(kind, named, axis))??, set))
        })
    }

    /// Returns the clue, if it is true and says nothing that the rules do.
    fn clue(&self, kind: ClueKind, items: &[GridItem], axis: Option<&Axis>) -> Option<Expr> {
        let layout = self.layout;
        let solution = self.solution;
        let may_pair = |a: GridItem, b: GridItem| layout.rivals[a] >> b & 1 == 0;
        let differ = |a: GridItem, b: GridItem| may_pair(a, b) && solution[a] != solution[b];
        let fact = |a, b, same| layout.expr(Fact::new(a, b, same));
        let operands = || items.iter().map(|&item| layout.items[item].clone()).collect();
        let related = |relation: Relation| {
            let values: Vec<i64> = items.iter().map(|&item| solution[item]).collect();
            relation.holds(&values).then(|| Expr::new(Node::Relation(relation, operands())))
        };
        // That k variables differ would be read as a rule.
        let is_rule = items.len() == layout.k() && items.iter().all(|&item| item >= layout.k());
        match (kind, items) {
            (ClueKind::Same, &[a, b]) if solution[a] == solution[b] => Some(fact(a, b, true)),
            (ClueKind::Differ, &[a, b]) if differ(a, b) && !is_rule => Some(fact(a, b, false)),
            (ClueKind::Offset | ClueKind::Before, &[a, b]) => self.comparison(kind, [a, b], axis?),
            (ClueKind::Either, &[a, x, y]) if may_pair(a, x) && may_pair(a, y) => related(Relation::Either),
            // Two of three rivals denied is the third affirmed.
            (ClueKind::Neither, &[a, x, y]) if layout.k() > 2 + usize::from(!may_pair(x, y)) => {
                let is_true = differ(a, x) && differ(a, y) && solution[x] != solution[y];
                is_true.then(|| Expr::product([fact(a, x, false), fact(a, y, false)]))
            }
            (ClueKind::Pairs, &[a, b, x, y])
                if [a, b].iter().all(|&one| may_pair(one, x) && may_pair(one, y)) =>
            {
                related(Relation::Pairs)
            }
            (ClueKind::Distinct, &[a, b, c]) if differ(a, b) && differ(a, c) && differ(b, c) && !is_rule => {
                Some(Expr::new(Node::Distinct(operands())))
            }
            _ => None,
        }
    }

    fn comparison(&self, kind: ClueKind, pair: [GridItem; 2], axis: &Axis) -> Option<Expr> {
        let number = |item: GridItem| {
            let mark = axis.marks.iter().find(|(mark, _)| self.solution[*mark] == self.solution[item]);
            mark.filter(|(mark, _)| *mark != item)
                .map(|&(_, number)| (number, self.layout.items[item].clone()))
        };
        let mut both: [(i64, Operand); 2] = [number(pair[0])?, number(pair[1])?];
        both.sort_on(|(number, _)| *number);
        let [(least, low), (most, high)] = both;
        let by = most.checked_sub(least).filter(|&by| by > 0)?;
        Some(Expr::new(match (&axis.scale, kind) {
            (None, ClueKind::Before) => Node::Relation(Relation::Before, vec![low, high]),
            (None, _) => Node::Relation(Relation::Offset(by), vec![low, high]),
            (Some(scale), ClueKind::Before) => {
                Node::Compare(Comparison::Less, [scale.reading(&low), scale.reading(&high)])
            }
            (Some(scale), _) => {
                let raised = Expr::sum([scale.reading(&low), Expr::int(by)]);
                Node::Compare(Comparison::Equal, [scale.reading(&high), raised])
            }
        }))
    }
}
