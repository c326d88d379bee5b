//! Random graphs for tests.

use proptest::prelude::*;

use super::multigraph::{Graph, edge_between};

/// Draws a graph on σ1, σ2, …, in which any two ends are as likely as any others.
pub fn multigraphs(most_vertices: usize, most_edges: usize) -> impl Strategy<Value = Graph> {
    (1..=most_vertices).prop_flat_map(move |order| {
        let edges = (0..order, 0..order).prop_map(|(a, b)| edge_between(a, b));
        prop::collection::vec(edges, 0..=most_edges).prop_map(move |edges| Graph::numbered(order, edges))
    })
}
