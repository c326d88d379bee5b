//! Products and isomorphisms, held against brute force and against graphs that are known to differ.

use proptest::prelude::*;

use super::testing::multigraphs;
use super::{Family, Graph, GraphFactors, edge_between};
use crate::algebra::testing::seeded;
use crate::budget::Budget;

fn mapped(graph: &Graph, images: &[usize]) -> Graph {
    Graph::numbered(
        graph.order(),
        graph.edges.iter().map(|&[a, b]| edge_between(images[a], images[b])).collect(),
    )
}

/// Tells whether the graphs are isomorphic, checks the map, and allows only so many steps.
fn are_isomorphic(graph: &Graph, other: &Graph) -> bool {
    let Some(images) = graph.isomorphism(other, &Budget::unlimited().allowing(20_000_000)).unwrap() else {
        return false;
    };
    assert_eq!(mapped(graph, &images), Graph::numbered(other.order(), other.edges.clone()));
    true
}

fn some_permutation_maps(graph: &Graph, other: &Graph, images: &mut Vec<usize>) -> bool {
    if images.len() == graph.order() {
        return mapped(graph, images) == *other;
    }
    (0..graph.order()).any(|image| {
        if images.contains(&image) {
            return false;
        }
        images.push(image);
        let is_found = some_permutation_maps(graph, other, images);
        images.pop();
        is_found
    })
}

/// Renumbers the vertices by their cubes modulo a prime.
fn shuffled(graph: &Graph) -> Graph {
    let mut images: Vec<usize> = (0..graph.order()).collect();
    images.sort_by_key(|&vertex| (vertex as u64 + 50).pow(3) % 10_007);
    mapped(graph, &images)
}

fn joining(order: usize, joins: impl Fn(usize, usize) -> bool) -> Graph {
    let pairs = (0..order).flat_map(|b| (0..b).map(move |a| [a, b]));
    Graph::numbered(order, pairs.filter(|&[a, b]| joins(a, b)).collect())
}

/// Returns the strongly regular graph that joins cells with the same row, column or entry in a group's table.
fn latin_square(side: usize, entry: fn(usize, usize) -> usize) -> Graph {
    let of = |cell: usize| entry(cell / side, cell % side) % side;
    joining(side * side, |a, b| a / side == b / side || a % side == b % side || of(a) == of(b))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_graph_is_read_back_from_its_product(graph in multigraphs(6, 12)) {
        let budget = Budget::unlimited();
        let product = graph.product(&budget)?;
        let factors = GraphFactors::of(&product);
        prop_assert!(factors.others.is_empty());
        prop_assert_eq!(factors.graph(graph.vertices.clone(), &budget)?, graph);
    }

    #[test]
    fn isomorphism_agrees_with_trying_every_map(graph in multigraphs(6, 9), i in 0..9usize, j in 0..9usize) {
        // Two edges that swap ends leave every degree as it was.
        let mut edges = graph.edges.clone();
        if i < j && j < edges.len() {
            let [a, b] = edges[i];
            let [c, d] = edges[j];
            edges[i] = edge_between(a, d);
            edges[j] = edge_between(c, b);
        }
        let other = shuffled(&Graph::numbered(graph.order(), edges));
        prop_assert_eq!(are_isomorphic(&graph, &other), some_permutation_maps(&graph, &other, &mut Vec::new()));
    }
}

#[test]
fn strongly_regular_graphs_are_told_apart() {
    let budget = Budget::unlimited();
    let shrikhande = latin_square(4, |a, b| a + b).complement(&budget).unwrap();
    let rooks = latin_square(4, |a, b| a ^ b).complement(&budget).unwrap();
    let cone = |parts: &[&Graph]| {
        let union = parts.iter().fold(Graph::numbered(0, Vec::new()), |all, part| all.union(part).unwrap());
        union.join(&Graph::numbered(1, Vec::new())).unwrap()
    };
    for [graph, other] in [
        [shrikhande.clone(), rooks.clone()],
        [latin_square(16, |a, b| a + b), latin_square(16, |a, b| a ^ b)],
        [shrikhande.cartesian(&shrikhande).unwrap(), shrikhande.cartesian(&rooks).unwrap()],
        [cone(&[&shrikhande, &shrikhande, &rooks, &rooks]), cone(&[&shrikhande, &rooks, &rooks, &rooks])],
    ] {
        assert!(!are_isomorphic(&graph, &other) && !are_isomorphic(&other, &graph));
        assert!(are_isomorphic(&graph, &shuffled(&graph)) && are_isomorphic(&other, &shuffled(&other)));
    }
}

#[test]
fn large_symmetric_graphs_take_few_steps() {
    let budget = Budget::unlimited();
    for family in
        [Family::Hypercube(9), Family::Complete(200), Family::Bipartite(1, 5000), Family::Cycle(5000)]
    {
        let graph = family.graph(&budget).unwrap();
        assert!(are_isomorphic(&graph, &shuffled(&graph)), "{family:?}");
    }
    let paley = joining(197, |a, b| (1..197).any(|root| root * root % 197 == b - a));
    assert!(are_isomorphic(&paley, &paley.complement(&budget).unwrap()));
}
