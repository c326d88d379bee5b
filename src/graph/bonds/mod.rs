//! Expands a small graph, a product of `1 - δ a b` alone, with nothing to multiply out.
//!
//! Anything else is left to [`expand`], which gives the very same terms.

mod lattice;
mod terms;

use super::product::GraphFactors;
use crate::algebra::{Domain, Expr, Result, Var, expand};
use crate::budget::Budget;
use lattice::{BondLattice, MOST_VERTICES};

/// A term takes roughly this much memory in a tree, which any later use of the expansion may make.
const BYTES_PER_TERM: u64 = 200;

/// Returns the expansion, as it is written.
pub fn expanded(expr: &Expr, domain: &Domain, budget: &Budget) -> Result<Expr> {
    let vars = expr.variables();
    let Some(bonds) = lattice(expr, &vars, budget)? else {
        return expand(expr, domain, budget)?.to_expr(budget);
    };
    budget.reserve(usize::try_from(bonds.count_terms()? * BYTES_PER_TERM).unwrap_or(usize::MAX))?;
    bonds.written(&vars)
}

/// Returns the number of terms in the expansion. With 16 variables it can pass 2^32.
pub fn count_terms(expr: &Expr, domain: &Domain, budget: &Budget) -> Result<u64> {
    match lattice(expr, &expr.variables(), budget)? {
        Some(bonds) => bonds.count_terms(),
        None => Ok(expand(expr, domain, budget)?.len() as u64),
    }
}

/// Returns the lattice of an expression that is a small graph with no loop.
fn lattice<'a>(expr: &Expr, vars: &[Var], budget: &'a Budget) -> Result<Option<BondLattice<'a>>> {
    if !(2..=MOST_VERTICES).contains(&vars.len()) {
        return Ok(None);
    }
    let mut factors = GraphFactors::of(expr);
    if !factors.others.is_empty() {
        return Ok(None);
    }
    for clique in &mut factors.cliques {
        clique.multiplicity = clique.multiplicity.min(1);
    }
    let graph = factors.graph(vars.to_vec(), budget)?;
    // With fewer edges than a tree, the terms are far fewer than the blocks that would have to be tried.
    if graph.looped_vertex().is_some() || graph.size() + 1 < graph.order() {
        return Ok(None);
    }
    BondLattice::new(&graph, budget).map(Some)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::algebra::testing::{Coverage, expressions, for_cases};
    use crate::algebra::{Ekd, Node, Operand};
    use crate::budget::{Limits, Stop};

    fn delta(vars: [u64; 2]) -> Expr {
        Expr::delta(Ekd::new(vars.map(Var::Sigma), None))
    }

    fn distinct(n: u64) -> Expr {
        Expr::new(Node::Distinct((1..=n).map(|i| Operand::Var(Var::Sigma(i))).collect()))
    }

    /// Returns the way in which the expression is expanded. Whichever it is, the result must be the general one.
    fn checked_way(expr: &Expr) -> &'static str {
        let domain = Domain::up_to(3);
        let budget = Budget::unlimited();
        let general = expand(expr, &domain, &budget).unwrap();
        assert_eq!(expanded(expr, &domain, &budget), general.to_expr(&budget));
        assert_eq!(count_terms(expr, &domain, &budget), Ok(general.len() as u64));
        lattice(expr, &expr.variables(), &budget).unwrap().map_or("general", |_| "graph")
    }

    #[test]
    fn graphs_give_the_general_terms() {
        let ways = Coverage::default();
        for_cases(200, (prop::collection::vec([1..=7u64, 1..=7u64], 1..22), 0..8), |(edges, loops)| {
            let edges = edges.into_iter().filter(|[a, b]| a != b || loops == 0);
            ways.record(checked_way(&Expr::product(edges.map(|ends| delta(ends).complement()))));
        });
        ways.assert_at_least(100, &["graph"]);
        ways.assert_at_least(10, &["general"]);
    }

    #[test]
    fn any_expression_gives_the_general_terms() {
        let ways = Coverage::default();
        for_cases(300, expressions(true), |expr| ways.record(checked_way(&expr)));
        ways.assert_at_least(1, &["graph", "general"]);
    }

    #[test]
    fn a_graph_has_its_terms_counted_without_making_them() {
        let budget = Budget::new(Limits { memory: Some(1 << 30), ..Limits::default() }, None);
        // The Bell number of 14.
        assert_eq!(count_terms(&distinct(14), &Domain::Symbolic, &budget), Ok(190_899_322));
        assert_eq!(
            expanded(&distinct(14), &Domain::Symbolic, &budget),
            Err(Stop::OutOfMemory(1 << 30).into())
        );
    }

    #[test]
    fn a_contradiction_with_a_bare_delta_is_met_before_the_terms_grow() {
        for (n, pair) in [(16, [1, 2]), (16, [15, 16]), (30, [1, 2]), (30, [29, 30])] {
            let product = Expr::product([distinct(n), delta(pair)]);
            let budget = Budget::unlimited();
            assert_eq!(count_terms(&product, &Domain::Symbolic, &budget.allowing(1_000_000)), Ok(0));
        }
    }
}
