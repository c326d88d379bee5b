//! The kinds of clue that magazines print, drawn so that they are true of a solution.

use super::random::Random;
use crate::algebra::{Expr, Node, Operand, Relation};
use crate::puzzle::reason::{Fact, GridItem, GridLayout};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClueForm {
    Same(GridItem, GridItem),
    Differ(GridItem, GridItem),
    /// The second is the first plus this much.
    Offset(GridItem, GridItem, i64),
    Before(GridItem, GridItem),
    Either(GridItem, [GridItem; 2]),
    Neither(GridItem, [GridItem; 2]),
    Pairs([GridItem; 2], [GridItem; 2]),
    AllDiffer([GridItem; 3]),
}

/// The number of tries at one kind before another is drawn.
const TRIES: usize = 200;

impl ClueForm {
    pub fn expr(self, layout: &GridLayout) -> Expr {
        let operands = |items: &[GridItem]| {
            items.iter().map(|&item| layout.items[item].clone()).collect::<Vec<Operand>>()
        };
        let relation = |relation, items: &[GridItem]| Expr::new(Node::Relation(relation, operands(items)));
        let differ = |a, b| layout.expr(Fact::new(a, b, false));
        match self {
            Self::Same(a, b) => layout.expr(Fact::new(a, b, true)),
            Self::Differ(a, b) => differ(a, b),
            Self::Offset(a, b, by) => relation(Relation::Offset(by), &[a, b]),
            Self::Before(a, b) => relation(Relation::Before, &[a, b]),
            Self::Either(a, [x, y]) => relation(Relation::Either, &[a, x, y]),
            Self::Neither(a, [x, y]) => Expr::product([differ(a, x), differ(a, y)]),
            Self::Pairs([a, b], [x, y]) => relation(Relation::Pairs, &[a, b, x, y]),
            Self::AllDiffer(items) => Expr::new(Node::Distinct(operands(&items))),
        }
    }

    /// Draws a clue that is true of `solution`, which has a value for each item. `None` where the kind that
    /// was drawn does not fit this puzzle.
    pub fn draw(layout: &GridLayout, solution: &[i64], has_order: bool, random: &mut Random) -> Option<Self> {
        let kind = random.below(100);
        (0..TRIES).find_map(|_| {
            let [a, b, x, y] =
                [layout.k(), 0, 0, 0].map(|first| first + random.below(layout.items.len() - first));
            // Weak clues are drawn more often than magazines print them, because more of them turn out spare.
            let clue = match kind {
                0..19 if has_order => Self::Offset(a, b, solution[b].checked_sub(solution[a])?),
                19..30 if has_order => Self::Before(a, b),
                30..52 => Self::Differ(a, x),
                52..63 => Self::Same(a, x),
                63..75 => Self::Pairs([a, b], [x, y]),
                75..87 => Self::Either(a, [x, y]),
                87..96 => Self::AllDiffer([a, b, x]),
                96.. => Self::Neither(a, [x, y]),
                _ => return None,
            };
            clue.is_true_and_natural(layout, solution).then_some(clue)
        })
    }

    /// A natural clue names nothing twice, and says nothing that the rules do.
    fn is_true_and_natural(self, layout: &GridLayout, solution: &[i64]) -> bool {
        let may_pair = |a: GridItem, b: GridItem| a != b && layout.rivals[a] >> b & 1 == 0;
        let differ = |a: GridItem, b: GridItem| may_pair(a, b) && solution[a] != solution[b];
        let holds = |relation: Relation, items: &[GridItem]| {
            relation.holds(&items.iter().map(|&t| solution[t]).collect::<Vec<_>>())
        };
        // That k variables differ would be read as a rule.
        let is_rule =
            |items: &[GridItem]| items.len() == layout.k() && items.iter().all(|&item| item >= layout.k());
        match self {
            Self::Same(a, b) => may_pair(a, b) && solution[a] == solution[b],
            Self::Differ(a, b) => differ(a, b) && !is_rule(&[a, b]),
            Self::Offset(a, b, _) | Self::Before(a, b) => b >= layout.k() && solution[a] < solution[b],
            Self::Either(a, [x, y]) => {
                may_pair(a, x) && may_pair(a, y) && holds(Relation::Either, &[a, x, y])
            }
            Self::Neither(a, [x, y]) => {
                differ(a, x) && differ(a, y) && solution[x] != solution[y] && layout.k() > 2
            }
            Self::Pairs([a, b], [x, y]) => {
                [a, b].iter().all(|&one| may_pair(one, x) && may_pair(one, y))
                    && holds(Relation::Pairs, &[a, b, x, y])
            }
            Self::AllDiffer([a, b, c]) => {
                differ(a, b) && differ(a, c) && differ(b, c) && !is_rule(&[a, b, c])
            }
        }
    }
}
