//! The graph that a product of `1 - δ` is.

use rustc_hash::FxHashSet;

use super::Graph;
use crate::algebra::{Connective, Expr, Limit, Node, Operand, Result, Var};
use crate::budget::Budget;

/// Why an expression is no graph.
#[derive(Debug)]
pub enum NoGraph {
    /// It is 0, or says that a vertex differs from itself.
    Loop,
    /// This factor says something other than that vertices differ.
    Factor(Expr),
}

impl Graph {
    /// The edges are in written order. `vertices` is sorted, and has all the variables of `expr`.
    pub fn of_product(
        expr: &Expr,
        vertices: Vec<Var>,
        budget: &Budget,
    ) -> Result<std::result::Result<Self, NoGraph>> {
        let (mut edges, mut joined) = (Vec::new(), FxHashSet::default());
        let (mut waiting, mut clique) = (vec![expr], Vec::new());
        while let Some(factor) = waiting.pop() {
            budget.tick()?;
            clique.clear();
            match factor.node() {
                Node::Product(parts) | Node::Logic(Connective::And, parts) => {
                    waiting.extend(parts.iter().rev())
                }
                Node::Power(base, exponent) => waiting.extend((exponent.bits() > 0).then_some(base)),
                Node::Poly(poly) if poly.is_zero() => return Ok(Err(NoGraph::Loop)),
                Node::Poly(poly) if poly.is_one() => {}
                Node::Delta(ekd, _) if ekd.is_one() => {}
                Node::Distinct(operands) if operands.iter().all(|operand| operand.as_var().is_some()) => {
                    clique.extend(operands.iter().filter_map(Operand::as_var));
                }
                _ => match differing(factor) {
                    Some(ends) => clique.extend(ends),
                    None => return Ok(Err(NoGraph::Factor(factor.clone()))),
                },
            }
            Limit::EDGES.check(pairs(clique.len()))?;
            let place = |vertex| vertices.partition_point(|other| other < vertex);
            for (i, &vertex) in clique.iter().enumerate() {
                budget.spend(clique.len() - i)?;
                let a = place(vertex);
                for b in clique[i + 1..].iter().map(|&other| place(other)) {
                    if a == b {
                        return Ok(Err(NoGraph::Loop));
                    }
                    edges.extend(Some([a.min(b), a.max(b)]).filter(|&edge| joined.insert(edge)));
                }
            }
            Limit::EDGES.check(edges.len())?;
        }
        Ok(Ok(Self { vertices, edges }))
    }
}

/// The ends of `1 - δ a b` or `Not(δ a b)`.
fn differing(factor: &Expr) -> Option<&[Var; 2]> {
    match factor.node() {
        Node::Logic(Connective::Not, parts) => parts.first()?.as_delta()?.as_pair(),
        _ => factor.as_edge(),
    }
}

/// Among n things.
pub(super) fn pairs(n: usize) -> u64 {
    n as u64 * (n as u64).saturating_sub(1) / 2
}
