//! The functions that make a graph's product of `1 - δ`.

use crate::graph::{Family, Graph};
use crate::lang::{At, Computed, Evaluation, Presentation, Result};
use crate::syntax::{Span, Syntax};

/// A family with one size, which is at least `least`.
pub fn sized(
    eval: &mut Evaluation,
    n: &Syntax,
    least: u64,
    family: fn(usize) -> Family,
    span: Span,
) -> Result<Computed> {
    let n = eval.size(n, "n", least)?;
    named(eval, family(n), span)
}

/// A family with two sizes.
pub fn two_sized(
    eval: &mut Evaluation,
    sizes: &[Syntax],
    family: fn(usize, usize) -> Family,
    span: Span,
) -> Result<Computed> {
    let (m, n) = (eval.size(&sizes[0], "m", 0)?, eval.size(&sizes[1], "n", 0)?);
    named(eval, family(m, n), span)
}

pub fn named(eval: &mut Evaluation, family: Family, span: Span) -> Result<Computed> {
    product(eval, family.graph(eval.budget).at(span)?, span)
}

pub fn product(eval: &Evaluation, graph: Graph, span: Span) -> Result<Computed> {
    let product = graph.product(eval.budget).at(span)?;
    let graph = graph.sorted();
    Ok(Computed::new(product, graph.vertices).presented(Presentation::Graph))
}
