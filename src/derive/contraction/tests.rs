//! Deletion and contraction on every small graph, and on some famous larger ones.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::{Approach, Opening, Shortcut, as_graph, trace_contraction};
use crate::algebra::testing::{Assignment, seeded, value};
use crate::algebra::{Domain, Expr, Node, Var};
use crate::budget::Budget;
use crate::derive::parts::part_at;
use crate::derive::testing::{FINE, assert_chain, assert_sound, contraction, derive, expanded, text, total};
use crate::derive::{Detail, Omitted, Rule, Trace, TraceStep, Window};
use crate::graph::{Family, Graph};

fn are_alike(a: &Graph, b: &Graph) -> bool {
    a.isomorphism(b, &Budget::unlimited()).unwrap().is_some()
}

/// One walk for each edge, and one for each vertex that has none.
fn graph(order: u64, edges: &[[u64; 2]]) -> Vec<Vec<Var>> {
    let lone =
        (1..=order).filter(|vertex| !edges.concat().contains(vertex)).map(|vertex| vec![Var::Sigma(vertex)]);
    edges.iter().map(|edge| edge.map(Var::Sigma).to_vec()).chain(lone).collect()
}

fn pairs(order: u64) -> Vec<[u64; 2]> {
    (1..=order).flat_map(|a| (a + 1..=order).map(move |b| [a, b])).collect()
}

/// One of each shape, found by adding an edge to those that have one fewer.
fn all_graphs(order: u64) -> Vec<Vec<Vec<Var>>> {
    let mut found = vec![(Vec::new(), Graph::of_walks(&graph(order, &[])))];
    let mut next = 0;
    while let Some((edges, ..)) = found.get(next).cloned() {
        for more in pairs(order).into_iter().filter(|pair| !edges.contains(pair)) {
            let edges = [&edges[..], &[more]].concat();
            let shape = Graph::of_walks(&graph(order, &edges));
            if !found.iter().any(|(_, known)| are_alike(known, &shape)) {
                found.push((edges, shape));
            }
        }
        next += 1;
    }
    found.into_iter().map(|(edges, ..)| graph(order, &edges)).collect()
}

fn chromatic(walks: &[Vec<Var>]) -> Expr {
    Expr::new(Node::Chromatic(walks.to_vec()))
}

fn traced(start: &Expr, opening: Opening, without: &[Shortcut]) -> Trace {
    let approach = Approach { opening, without: without.to_vec() };
    trace_contraction(start, &approach, &Domain::Symbolic, Window::ALL, &Budget::unlimited()).unwrap()
}

fn graphs_in(line: &Expr) -> Vec<Graph> {
    let mut graphs = Vec::new();
    line.walk(&mut |part| {
        if let Node::Chromatic(walks) = part.node() {
            graphs.push(Graph::of_walks(walks));
        }
    });
    graphs
}

fn named_edges(graph: &Graph, name: impl Fn(&Var) -> Var) -> BTreeSet<BTreeSet<Var>> {
    graph.edges.iter().map(|&edge| graph.ends(edge).into_iter().map(&name).collect()).collect()
}

/// A step changes one graph, or else collects graphs that its map makes equal.
#[track_caller]
fn assert_one_graph_a_step(trace: &Trace) {
    for step in &trace.steps {
        let line = text(&step.before);
        if step.rule != Rule::SameGraph {
            let after = graphs_in(&step.after);
            let mut changed = graphs_in(&step.before);
            changed.retain(|graph| !after.contains(graph));
            changed.dedup();
            assert!(changed.len() <= 1, "{:?} in {line}", step.rule);
            continue;
        }
        let map = if let Detail::Collected { renaming, .. } = &step.detail { &renaming[..] } else { &[] };
        let renamed = |var: &Var| map.iter().find(|[_, old]| old == var).map_or(var, |[new, _]| new).clone();
        let bracket = part_at(&step.before, &step.places[0].path).unwrap();
        let term = |&t: &usize| graphs_in(part_at(bracket, &[t]).unwrap());
        let terms: Vec<_> = step.places[0].children.iter().map(term).collect();
        let wanted: BTreeSet<_> = terms[0].iter().flat_map(|graph| named_edges(graph, Var::clone)).collect();
        for later in &terms[1..] {
            let edges: BTreeSet<_> = later.iter().flat_map(|graph| named_edges(graph, renamed)).collect();
            assert_eq!(edges, wanted, "in {line}");
        }
    }
}

/// A split leaves every factor that stood beside its graph as it was, and once.
#[track_caller]
fn assert_no_split_distributes(trace: &Trace) {
    let factors = |line: &Expr| {
        let mut count = 0;
        line.walk(&mut |part| {
            count += usize::from(matches!(part.node(), Node::Poly(_) | Node::Chromatic(_)))
        });
        count
    };
    for step in &trace.steps {
        if matches!(step.rule, Rule::DeleteAndContract | Rule::AddAndContract) {
            let split: BTreeSet<_> = step.places.iter().map(|place| &place.path).collect();
            assert_eq!(
                factors(&step.after),
                factors(&step.before) + split.len(),
                "in {}",
                text(&step.before)
            );
        }
    }
}

/// No graph is split that was split in an earlier step, under any names.
#[track_caller]
fn assert_no_work_is_repeated(trace: &Trace) {
    let mut worked: Vec<Graph> = Vec::new();
    for step in
        trace.steps.iter().filter(|step| matches!(step.rule, Rule::DeleteAndContract | Rule::AddAndContract))
    {
        let paths: BTreeSet<_> = step.places.iter().map(|place| &place.path).collect();
        let graphs = paths.into_iter().map(|path| match part_at(&step.before, path).map(Expr::node) {
            Some(Node::Chromatic(walks)) => Graph::of_walks(walks),
            other => panic!("{other:?} is marked"),
        });
        for graph in graphs {
            assert!(
                !worked.iter().any(|earlier| are_alike(earlier, &graph)),
                "again in {}",
                text(&step.before)
            );
            worked.push(graph);
        }
    }
}

#[test]
fn no_graph_on_six_vertices_takes_over_eighteen_steps() {
    let graphs = all_graphs(6);
    assert_eq!(graphs.len(), 156);
    let mut lengths = Vec::new();
    for start in graphs[1..].iter().map(|walks| chromatic(walks)) {
        let trace = derive(contraction, &start, &Domain::Symbolic, Window::ALL);
        let wanted = expanded(&start, &Domain::Symbolic);
        let coarse =
            Vec::from_iter(trace.steps.iter().map(|step| TraceStep { substeps: Vec::new(), ..step.clone() }));
        assert_chain(&coarse, &start, &|line| expanded(line, &Domain::Symbolic) == wanted);
        assert_no_work_is_repeated(&trace);
        assert_no_split_distributes(&trace);
        assert_one_graph_a_step(&trace);
        assert_eq!(trace.steps[0].rule, Rule::DeleteAndContract);
        let is_factored = matches!(trace.result.node(), Node::Product(_));
        assert!(
            is_factored != graphs_in(&start)[0].is_cycle() && trace.result.is_arithmetic(),
            "{}",
            text(&start)
        );
        lengths.push(trace.steps.len());
    }
    let most = lengths.iter().max().unwrap();
    let all: usize = lengths.iter().sum();
    assert!(*most <= 18 && all <= 7 * lengths.len(), "{lengths:?}");
}

#[test]
fn a_graph_is_split_only_if_it_has_a_ring_with_no_chord() {
    let mut by_sight = 0;
    for start in all_graphs(5).iter().map(|walks| chromatic(walks)) {
        let trace = traced(&start, Opening::Free, &[]);
        assert_sound(&trace, &start, &Domain::up_to(3));
        assert_one_graph_a_step(&trace);
        let is_work = |rule| matches!(rule, Rule::DeleteAndContract | Rule::AddAndContract | Rule::Cycle);
        by_sight += usize::from(!trace.steps.iter().any(|step| is_work(step.rule)));
    }
    // Of the 34 graphs on five vertices, 27 are chordal.
    assert_eq!(by_sight, 27);
}

#[test]
fn a_cycle_is_derived_and_not_assumed() {
    for (n, wanted) in [(4, "(k - 1)^4 + (k - 1)"), (7, "(k - 1)^7 - (k - 1)")] {
        let start = chromatic(&[(1..=n).chain([1]).map(Var::Sigma).collect()]);
        let pair = Opening::Pair([3, 2].map(Var::Sigma));
        for (opening, without) in
            [(Opening::Free, &[][..]), (pair, &[]), (Opening::BestEdge, &[Shortcut::Tree])]
        {
            let trace = traced(&start, opening, without);
            let value = expanded(&start, &Domain::Symbolic);
            let last = assert_chain(&trace.steps, &start, &|line| expanded(line, &Domain::Symbolic) == value);
            assert_eq!(last, wanted);
            assert!(trace.steps.iter().all(|step| step.rule != Rule::Cycle));
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_line_counts_the_colourings(
        walks in prop::collection::vec(prop::collection::vec((1..=5u64).prop_map(Var::Sigma), 1..7), 1..4),
        k in 2..=4u8,
    ) {
        let mut walks = walks;
        for walk in &mut walks[usize::from(k < 4)..] {
            walk.dedup();
        }
        let at_k = Expr::new(Node::SumOver(chromatic(&walks), Vec::new(), Box::new(Domain::up_to(k))));
        for (start, window) in [(chromatic(&walks), Window::ALL), (chromatic(&walks), FINE), (at_k, Window::ALL)] {
            assert_sound(&derive(contraction, &start, &Domain::Symbolic, window), &start, &Domain::up_to(k));
        }
    }

    #[test]
    fn no_first_edge_finishes_sooner(edges in prop::sample::subsequence(pairs(6), 7..12)) {
        let start = chromatic(&graph(6, &edges));
        let steps = |opening| traced(&start, opening, &[]).steps.len();
        let from_each = edges.iter().map(|edge| steps(Opening::Pair(edge.map(Var::Sigma))));
        prop_assert_eq!(Some(steps(Opening::BestEdge)), from_each.min());
    }

    #[test]
    fn any_pair_can_start_and_any_short_cuts_can_be_forbidden(
        edges in prop::sample::subsequence(pairs(5), 3..9),
        pair in prop::sample::select(pairs(5)),
        without in prop::sample::subsequence(Shortcut::ALL.to_vec(), 0..=7),
    ) {
        let start = chromatic(&graph(5, &edges));
        let trace = traced(&start, Opening::Pair(pair.map(Var::Sigma)), &without);
        let first = if edges.contains(&pair) { Rule::DeleteAndContract } else { Rule::AddAndContract };
        prop_assert_eq!(trace.steps[0].rule, first);
        let approach = Approach { opening: Opening::Free, without };
        prop_assert!(trace.steps[1..].iter().all(|step| approach.allows(step.rule)));
        prop_assert_eq!(trace.omitted, Omitted::Nothing);
        assert_sound(&trace, &start, &Domain::up_to(3));
    }
}

#[test]
fn famous_graphs_have_their_published_counts() {
    let budget = Budget::unlimited();
    // The colourings with three colours.
    for (family, wanted, most) in
        [(Family::Petersen, 120, 70), (Family::Hypercube(3), 114, 36), (Family::Wheel(7), 6, 16)]
    {
        let product = family.graph(&budget).unwrap().product(&budget).unwrap();
        let start = as_graph(&total(product, Domain::Symbolic), &budget).unwrap().unwrap();
        let trace = derive(contraction, &start, &Domain::Symbolic, Window::ALL);
        assert_eq!(value(&trace.result, &Assignment::new(), &Domain::up_to(3)), wanted.into());
        assert!(
            trace.omitted == Omitted::Nothing && trace.steps.len() <= most,
            "{} steps",
            trace.steps.len()
        );
        assert_no_work_is_repeated(&trace);
        assert_no_split_distributes(&trace);
    }
}
