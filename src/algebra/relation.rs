//! The relations, each defined once. Unfolding, solving, counting, printing and storing all read [`Definition`].

use super::ValueSet;

/// A relation is a named condition on a fixed number of operands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Relation {
    Before,
    NextTo,
    Offset(i64),
    Apart(i64),
    Between,
    Either,
    Pairs,
}

/// A link is a simple condition on two of a relation's operands, which go by their positions.
#[derive(Debug, Clone, Copy)]
pub enum Link {
    Same(usize, usize),
    Less(usize, usize),
    /// The second is the first plus the relation's distance.
    Plus(usize, usize),
}

/// This is the whole definition of a relation.
pub struct Definition {
    pub name: &'static str,
    /// The arity is the number of operands.
    pub arity: usize,
    /// This tells whether a call gives the distance, after the operands.
    pub takes_distance: bool,
    pub distance: i64,
    /// The truth function takes the operands' values and the distance.
    truth: fn(&[i64], i64) -> bool,
    /// The cases give the meaning in simpler terms: every link of some case holds, and the operands of the guard
    /// differ. With more than two operands, no two cases can then hold at once.
    pub cases: &'static [&'static [Link]],
    pub guard: Option<(usize, usize)>,
    /// These pairs of operands differ wherever a relation of more than two holds.
    pub unequal: &'static [(usize, usize)],
}

impl Relation {
    /// Returns every relation, with this distance for those that take one.
    pub fn all(distance: i64) -> [Self; 7] {
        use Relation::*;
        [Before, NextTo, Offset(distance), Apart(distance), Between, Either, Pairs]
    }

    pub fn named(name: &str, distance: i64) -> Option<Self> {
        Self::all(distance).into_iter().find(|relation| relation.name() == name)
    }

    #[inline]
    pub const fn definition(self) -> Definition {
        use Link::*;
        const BINARY: Definition = Definition {
            name: "",
            arity: 2,
            takes_distance: false,
            distance: 0,
            truth: |_, _| false,
            cases: &[],
            guard: None,
            unequal: &[],
        };
        match self {
            Self::Before => Definition {
                name: "Before",
                truth: |values, _| matches!(values, [a, b] if a < b),
                cases: &[&[Less(0, 1)]],
                ..BINARY
            },
            Self::NextTo => {
                Definition { name: "NextTo", takes_distance: false, ..Self::Apart(1).definition() }
            }
            Self::Offset(distance) => Definition {
                name: "Offset",
                takes_distance: true,
                distance,
                truth: |values, n| matches!(values, [a, b] if a.checked_add(n) == Some(*b)),
                cases: &[&[Plus(0, 1)]],
                ..BINARY
            },
            Self::Apart(distance) => Definition {
                name: "Apart",
                takes_distance: true,
                distance,
                truth: |values, n| matches!(values, [a, b] if u64::try_from(n) == Ok(a.abs_diff(*b))),
                cases: if distance < 0 { &[] } else { &[&[Plus(0, 1)], &[Plus(1, 0)]] },
                ..BINARY
            },
            Self::Between => Definition {
                name: "Between",
                arity: 3,
                truth: |values, _| matches!(values, [a, b, c] if (a < b && b < c) || (c < b && b < a)),
                cases: &[&[Less(0, 1), Less(1, 2)], &[Less(2, 1), Less(1, 0)]],
                unequal: &[(0, 1), (1, 2), (0, 2)],
                ..BINARY
            },
            Self::Either => Definition {
                name: "Either",
                arity: 3,
                truth: |values, _| matches!(values, [a, x, y] if x != y && (a == x || a == y)),
                cases: &[&[Same(0, 1)], &[Same(0, 2)]],
                guard: Some((1, 2)),
                unequal: &[(1, 2)],
                ..BINARY
            },
            Self::Pairs => Definition {
                name: "Pairs",
                arity: 4,
                truth: |values, _| matches!(values, [a, b, x, y] if a != b && ([a, b] == [x, y] || [a, b] == [y, x])),
                cases: &[&[Same(0, 2), Same(1, 3)], &[Same(0, 3), Same(1, 2)]],
                guard: Some((0, 1)),
                unequal: &[(0, 1), (2, 3)],
                ..BINARY
            },
        }
    }

    pub fn name(self) -> &'static str {
        self.definition().name
    }

    /// Returns the distance that a call gives after the operands, if it gives one.
    pub fn written_distance(self) -> Option<i64> {
        let definition = self.definition();
        definition.takes_distance.then_some(definition.distance)
    }

    /// Tells whether it reads values as numbers, and so needs to know them all.
    pub fn is_ordered(self) -> bool {
        let definition = self.definition();
        let mut links = definition.cases.iter().copied().flatten();
        definition.takes_distance || links.any(|link| !matches!(link, Link::Same(..)))
    }

    /// Tells whether it holds for these values of its operands.
    #[inline]
    pub fn holds(self, values: &[i64]) -> bool {
        let definition = self.definition();
        (definition.truth)(values, definition.distance)
    }

    /// Returns every b for which a relation of two operands holds of a and b.
    pub fn partners(self, a: i64) -> ValueSet {
        let Definition { cases, distance, .. } = self.definition();
        let range = |link: &Link| match link {
            Link::Same(..) => Some((a, a)),
            Link::Less(0, _) => Some((a.checked_add(1)?, i64::MAX)),
            Link::Less(..) => Some((i64::MIN, a.checked_sub(1)?)),
            Link::Plus(0, _) => a.checked_add(distance).map(|b| (b, b)),
            Link::Plus(..) => a.checked_sub(distance).map(|b| (b, b)),
        };
        let common = |case: &&[Link]| {
            case.iter().try_fold((i64::MIN, i64::MAX), |(low, high), link| {
                range(link).map(|(least, most)| (low.max(least), high.min(most)))
            })
        };
        ValueSet::new(cases.iter().filter_map(common), Vec::new())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::testing::{assert_same_function, assignments, variables};
    use crate::algebra::{Domain, Expr, Node, Operand, unfold};
    use crate::budget::Budget;

    #[test]
    fn each_definition_agrees_with_its_truth_function() {
        let domain = Domain::Scale(ValueSet::of([i64::MIN, -1, 0, 1, 3, i64::MAX]));
        for relation in [i64::MIN, -1, 0, 2, i64::MAX].into_iter().flat_map(Relation::all) {
            let Definition { arity, unequal, .. } = relation.definition();
            let vars = &variables()[..arity];
            let call = Expr::new(Node::Relation(relation, vars.iter().cloned().map(Operand::Var).collect()));
            assert_same_function(&unfold(&call, &domain, &Budget::unlimited()).unwrap(), &call, &domain);
            for assignment in assignments(vars, &domain) {
                let values: Vec<i64> = assignment.into_values().collect();
                let differ = unequal.iter().all(|&(i, j)| values[i] != values[j]);
                assert!(differ || !relation.holds(&values), "{relation:?} at {values:?}");
            }
        }
    }
}
