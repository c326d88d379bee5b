//! Expansion in machine words, for expressions with few variables, no sets and no k.
//!
//! Anything else, and any overflow, is left to [`expand`], which gives the very same terms.

mod bonds;
mod partition;
mod sum;
mod terms;

use num_traits::ToPrimitive;

use super::expand::opened;
use super::lists::sort_by;
use super::product::in_good_order;
use super::{Domain, Ekd, Expr, Node, Result, Sign, Var, expand, try_map};
use crate::budget::Budget;
use bonds::BondLattice;
use partition::{MOST_VARIABLES, PackedTerm};
use sum::{Attempt, LikeTerms, Miss, PackedSum};
use terms::{Blocks, TermBuilder};

/// Roughly what a term takes in memory as part of an expression.
const BYTES_PER_TERM: u64 = 200;

/// The expansion, as it is written.
pub fn expanded(expr: &Expr, domain: &Domain, budget: &Budget) -> Result<Expr> {
    let vars = expr.variables();
    let Some(packed) = packed(expr, &vars, domain, budget)? else {
        return expand(expr, domain, budget)?.to_expr(budget);
    };
    budget.reserve(usize::try_from(packed.count_terms()? * BYTES_PER_TERM).unwrap_or(usize::MAX))?;
    Ok(Expr::signed_sum(match packed {
        PackedExpansion::Sum(PackedSum(terms)) if let [(PackedTerm::FINEST, n)] = terms[..] => {
            return Ok(Expr::int(n));
        }
        PackedExpansion::Sum(sum) => written(&sum, &mut TermBuilder::new(&vars), budget)?,
        PackedExpansion::Graph(bonds) => bonds.written(&mut TermBuilder::new(&vars))?,
    }))
}

/// The number of terms in the expansion. With 16 variables it can pass 2^32.
pub fn count_terms(expr: &Expr, domain: &Domain, budget: &Budget) -> Result<u64> {
    match packed(expr, &expr.variables(), domain, budget)? {
        Some(packed) => packed.count_terms(),
        None => Ok(expand(expr, domain, budget)?.len() as u64),
    }
}

enum PackedExpansion<'a> {
    Sum(PackedSum),
    Graph(BondLattice<'a>),
}

impl PackedExpansion<'_> {
    fn count_terms(&self) -> Result<u64> {
        match self {
            Self::Sum(sum) => Ok(sum.0.len() as u64),
            Self::Graph(bonds) => bonds.count_terms(),
        }
    }
}

fn packed<'a>(
    expr: &Expr,
    vars: &[Var],
    domain: &Domain,
    budget: &'a Budget,
) -> Result<Option<PackedExpansion<'a>>> {
    if !(1..=MOST_VARIABLES).contains(&vars.len()) {
        return Ok(None);
    }
    let expander = PackedExpander { vars, domain, budget };
    let attempt = expander.factors(expr).and_then(|factors| {
        // With as few edges as a tree, the terms are fewer than the blocks that would have to be tried.
        let edges = factors.iter().map(PackedSum::as_edge).collect::<Option<Vec<_>>>();
        Ok(match edges.filter(|edges| edges.len() > vars.len()) {
            Some(edges) => PackedExpansion::Graph(BondLattice::new(vars.len(), &edges, budget)?),
            None => PackedExpansion::Sum(expander.product(factors)?),
        })
    });
    match attempt {
        Ok(packed) => Ok(Some(packed)),
        Err(Miss::Unfit) => Ok(None),
        Err(Miss::Failed(error)) => Err(error),
    }
}

struct PackedExpander<'a> {
    vars: &'a [Var],
    domain: &'a Domain,
    budget: &'a Budget,
}

impl PackedExpander<'_> {
    fn sum(&self, expr: &Expr) -> Attempt<PackedSum> {
        self.budget.tick()?;
        match expr.node() {
            Node::Poly(poly) => {
                poly.as_int().and_then(|n| n.to_i64()).map(PackedSum::constant).ok_or(Miss::Unfit)
            }
            Node::Delta(Ekd { vars, set: None }, _) => {
                let place = |var| self.vars.binary_search(var).map_err(|_| Miss::Unfit);
                let join = |term: PackedTerm, var| Attempt::Ok(term.joining(place(&vars[0])?, place(var)?));
                Ok(PackedSum(vec![(vars.iter().try_fold(PackedTerm::FINEST, join)?, 1)]))
            }
            Node::Delta(..) | Node::SumOver(..) | Node::Chromatic(_) => Err(Miss::Unfit),
            Node::Sum(terms) => {
                let mut total = LikeTerms::default();
                for (sign, term) in terms {
                    let sum = self.sum(term)?;
                    total.prepare(sum.0.len(), self.budget)?;
                    for (term, n) in sum.0 {
                        total.add(term, if *sign == Sign::Minus { n.checked_neg() } else { Some(n) })?;
                    }
                }
                Ok(PackedSum(total.drain().collect()))
            }
            Node::Product(_)
            | Node::Distinct(_)
            | Node::Logic(..)
            | Node::Relation(..)
            | Node::Compare(..)
            | Node::Quantity(_) => self.product(self.factors(expr)?),
            Node::Power(base, exponent) => {
                let base = self.sum(base)?;
                (0..exponent.bits()).rev().try_fold(PackedSum::constant(1), |power, bit| {
                    let squared = power.times(&power, self.budget)?;
                    if exponent.bit(bit) { squared.times(&base, self.budget) } else { Ok(squared) }
                })
            }
        }
    }

    fn factors(&self, expr: &Expr) -> Attempt<Vec<PackedSum>> {
        try_map(&opened(expr, self.domain, self.budget)?, |factor| self.sum(factor))
    }

    fn product(&self, mut factors: Vec<PackedSum>) -> Attempt<PackedSum> {
        let total = factors.len() as u64;
        let (mut product, mut scratch) = (PackedSum::constant(1), LikeTerms::default());
        let variables = |factor: &PackedSum| -> Vec<usize> {
            factor.0.iter().flat_map(|(term, _)| term.links()).flat_map(|(a, b)| [a, b]).collect()
        };
        // Factors of one term never add a term and may remove many, so they go first.
        factors.sort_by_key(|factor| factor.0.len() > 1);
        let given = factors.iter().take_while(|factor| factor.0.len() <= 1).flat_map(variables).collect();
        for (factor, done) in in_good_order(factors, &given, variables, self.budget)?.into_iter().zip(0..) {
            if product.0.len() > 100_000 {
                self.budget.progress("expanding", done, total);
            }
            match factor.as_edge() {
                _ if done == 0 => product = factor,
                Some((a, b)) => product.separate(a, b, &mut scratch, self.budget)?,
                None => product = product.times(&factor, self.budget)?,
            }
        }
        Ok(product)
    }
}

fn written(sum: &PackedSum, terms: &mut TermBuilder, budget: &Budget) -> Result<Vec<(Sign, Expr)>> {
    let mut spellings = Vec::with_capacity(sum.0.len());
    for (at, (term, _)) in sum.0.iter().enumerate() {
        budget.tick()?;
        spellings.push(term.spelling().tagged(at));
    }
    sort_by(&mut spellings, &Ord::cmp, budget)?;
    try_map(&spellings, |spelling| {
        budget.tick()?;
        Ok(terms.term(sum.0[spelling.tag()].1, &spelling.blocks().collect::<Blocks>()))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::algebra::Operand;
    use crate::algebra::testing::{Coverage, expressions, for_cases, seeded};
    use crate::budget::{Limits, Stop};

    fn delta(vars: impl IntoIterator<Item = u64>) -> Expr {
        Expr::delta(Ekd::new(vars.into_iter().map(Var::Sigma), None))
    }

    /// The way in which the expression is expanded. Whichever it is, the result must be the general one.
    fn checked_way(expr: &Expr) -> &'static str {
        let (domain, budget) = (Domain::up_to(3), Budget::unlimited());
        let general = expand(expr, &domain, &budget).unwrap();
        assert_eq!(expanded(expr, &domain, &budget), general.to_expr(&budget));
        assert_eq!(count_terms(expr, &domain, &budget), Ok(general.len() as u64));
        match packed(expr, &expr.variables(), &domain, &budget).unwrap() {
            Some(PackedExpansion::Sum(_)) => "sum",
            Some(PackedExpansion::Graph(_)) => "graph",
            None => "general",
        }
    }

    fn is_packed(expr: &Expr) -> bool {
        checked_way(expr) != "general"
    }

    fn factors() -> impl Strategy<Value = Expr> {
        let deltas = || prop::collection::vec(1..=16u64, 1..5).prop_map(delta);
        prop_oneof![
            4 => (1..=16u64, 1..=16u64).prop_map(|(a, b)| delta([a, b]).complement()),
            1 => deltas(),
            1 => deltas().prop_map(Expr::complement),
            2 => (-3..4, deltas(), deltas()).prop_map(|(n, a, b)| Expr::sum([Expr::int(n), a, b])),
        ]
    }

    proptest! {
        #![proptest_config(seeded(150))]
        #[test]
        fn products_of_plain_deltas_give_the_general_terms(factors in prop::collection::vec(factors(), 1..9)) {
            prop_assert!(is_packed(&Expr::product(factors)));
        }

    }

    #[test]
    fn graphs_give_the_general_terms() {
        let ways = Coverage::default();
        for_cases(150, prop::collection::vec((1..=7u64, 1..=7u64), 8..22), |edges| {
            let edges = edges.into_iter().filter(|(a, b)| a != b);
            ways.record(checked_way(&Expr::product(edges.map(|(a, b)| delta([a, b]).complement()))));
        });
        ways.assert_at_least(100, &["graph"]);
    }

    #[test]
    fn any_expression_gives_the_general_terms() {
        let ways = Coverage::default();
        for_cases(300, expressions(true), |expr| ways.record(checked_way(&expr)));
        ways.assert_at_least(25, &["sum", "general"]);
    }

    #[test]
    fn a_word_holds_sixteen_variables() {
        assert!(is_packed(&Expr::sum([delta(1..=16), Expr::product((1..=8).map(|i| delta([i, 17 - i])))])));
        assert!(!is_packed(&delta(1..=17).complement()));
    }

    #[test]
    fn a_graph_has_its_terms_counted_without_making_them() {
        let distinct = Expr::new(Node::Distinct((1..=14).map(|i| Operand::Var(Var::Sigma(i))).collect()));
        let budget = Budget::new(Limits { memory: Some(1 << 30), ..Limits::default() }, None);
        // The Bell number of 14.
        assert_eq!(count_terms(&distinct, &Domain::Symbolic, &budget), Ok(190_899_322));
        assert_eq!(expanded(&distinct, &Domain::Symbolic, &budget), Err(Stop::OutOfMemory(1 << 30).into()));
    }

    #[test]
    fn a_contradiction_with_a_bare_delta_is_met_before_the_terms_grow() {
        for (n, pair) in [(16, [1, 2]), (16, [15, 16]), (30, [1, 2]), (30, [29, 30])] {
            let distinct = Expr::new(Node::Distinct((1..=n).map(|i| Operand::Var(Var::Sigma(i))).collect()));
            let (product, budget) = (Expr::product([distinct, delta(pair)]), Budget::unlimited());
            assert_eq!(count_terms(&product, &Domain::Symbolic, &budget.allowing(1_000_000)), Ok(0));
        }
    }

    #[test]
    fn an_overflow_falls_back_to_long_numbers() {
        let power = |n: u32| Expr::new(Node::Power(Expr::sum([Expr::one(), delta([1, 2])]), n.into()));
        assert!(is_packed(&power(62)));
        assert!(!is_packed(&power(64)));
        assert!(!is_packed(&Expr::product([Expr::int(i64::MIN), delta([1, 2]).complement()])));
    }
}
