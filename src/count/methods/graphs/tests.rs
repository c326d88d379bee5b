//! The graph methods on graphs too large for brute force, held against one another.

use std::ops::Range;

use num_bigint::BigInt;
use proptest::prelude::*;

use super::{independent, join, separators, small, sweep};
use crate::algebra::testing::{Coverage, for_cases, polynomials, symbol};
use crate::algebra::{Domain, Ekd, Expansion, Expr, Poly, ValueSet, Var};
use crate::budget::{Budget, Limits};
use crate::constraint::Model;
use crate::count::methods::plan::{Context, Planner};
use crate::count::methods::{AllMethods, matrices, patterns};
use crate::count::reduce::sum_by_parts;

fn edge(a: u64, b: u64, weight: i32) -> Expr {
    let delta = Expr::delta(Ekd::new([Var::Sigma(a), Var::Sigma(b)], None));
    if weight == -1 {
        delta.complement()
    } else {
        Expr::sum([Expr::one(), Expr::product([Expr::int(weight), delta])])
    }
}

/// The sum by one method wherever it applies, and else by patterns. `ran` records which it was.
fn preferring(method: Planner, model: Model, ran: &Coverage, budget: &Budget) -> Expansion {
    let context = Context { to_beat: f64::INFINITY, effort: 1e7, portfolio: &AllMethods };
    let sum_part = |part: &Model| {
        let plan = method(part, context, budget)?.or(patterns::plan(part, context, budget)?).unwrap();
        ran.record(plan.name);
        (plan.run)()
    };
    sum_by_parts(model, &sum_part, budget).unwrap()
}

/// The sum by one method, which must not decline.
fn by(method: Planner, expr: &Expr, over: &[Var], domain: &Domain, budget: &Budget) -> Expansion {
    let context = Context { to_beat: f64::INFINITY, effort: 1e7, portfolio: &AllMethods };
    let sum_part = |part: &Model| (method(part, context, budget)?.expect("the method declined").run)();
    sum_by_parts(Model::compile(expr, over, domain, budget).unwrap(), &sum_part, budget).unwrap()
}

fn grid(rows: u64, columns: u64) -> Expr {
    let across = (0..rows * columns).filter(|v| v % columns > 0).map(|v| edge(v - 1, v, -1));
    Expr::product(across.chain((columns..rows * columns).map(|v| edge(v - columns, v, -1))))
}

/// Sparse graphs with weights, sets and variables that remain, dense graphs, and two graphs that share an edge.
fn graphs() -> impl Strategy<Value = (Expr, Vec<Var>)> {
    let weight = prop::sample::select(vec![-1, -1, -1, -1, -1, 2, -3]);
    let edges = prop::collection::vec((0..11u64, 1..11u64, weight), 8..40);
    let pins = prop::collection::vec((0..11u64, 1..4i64), 0..3);
    let weighted = (edges, pins, 0..3usize).prop_map(|(edges, pins, left_out)| {
        let edges = edges.into_iter().map(|(a, step, weight)| edge(a, (a + step) % 11, weight));
        let pins = pins.into_iter().map(|(v, top)| Expr::within(Var::Sigma(v), ValueSet::range(1, top)));
        let expr = Expr::product(edges.chain(pins));
        let over = expr.variables().split_off(left_out);
        (expr, over)
    });
    let among = |vertices: Range<u64>, how_many: Range<usize>| {
        let pairs = vertices.clone().flat_map(|a| (vertices.start..a).map(move |b| edge(a, b, -1)));
        prop::sample::subsequence(Vec::from_iter(pairs), how_many).prop_map(Expr::product)
    };
    let glued =
        (among(0..6, 9..13), among(4..10, 9..13)).prop_map(|(a, b)| Expr::product([a, b, edge(4, 5, -1)]));
    let whole = |expr: Expr| (expr.clone(), expr.variables());
    prop_oneof![weighted, among(0..10, 24..42).prop_map(whole), glued.prop_map(whole)]
}

#[test]
fn every_method_agrees() {
    let (ran, budget) = (Coverage::default(), Budget::unlimited());
    for_cases(90, (graphs(), prop::option::of(0..14)), |((expr, over), k)| {
        let domain = k.map_or(Domain::Symbolic, Domain::up_to);
        let model = Model::compile(&expr, &over, &domain, &budget).unwrap();
        let sum = |method| preferring(method, model.clone(), &ran, &budget).to_expr(&budget).unwrap();
        let wanted = sum(patterns::plan);
        for method in [sweep::plan, independent::plan, separators::plan, join::plan] as [Planner; 4] {
            assert!(crate::count::equal(&sum(method), &wanted, &domain, &budget).unwrap());
        }
    });
    ran.assert_at_least(30, &["sweep", "independent sets"]);
    ran.assert_at_least(8, &["clique separators", "joined sides"]);
}

fn weighted_edge(a: u64, b: u64, [apart, joined]: &[Poly; 2]) -> Expr {
    let delta = Expr::delta(Ekd::new([Var::Sigma(a), Var::Sigma(b)], None));
    Expr::sum([Expr::poly(apart.clone()), Expr::product([Expr::poly(joined.clone()), delta])])
}

#[test]
fn the_sweep_takes_any_weights() {
    let (ran, budget) = (Coverage::default(), Budget::unlimited());
    let usual = [symbol("v"), Poly::int(-1), Poly::int(2), Poly::int(-200), Poly::int(1u64 << 40)];
    let weight = prop_oneof![
        prop::sample::select(usual.to_vec()).prop_map(|v| [Poly::one(), v]),
        prop::array::uniform2(polynomials()),
    ];
    let pairs = Vec::from_iter((0..7u64).flat_map(|a| (0..a).map(move |b| (a, b))));
    let edges = (prop::sample::subsequence(pairs, 5..13), prop::collection::vec(0..6usize, 13));
    let cases = (edges, prop::collection::vec(weight, 1..4), 0..3usize, prop::option::of(1..5));
    for_cases(60, cases, |((pairs, kinds), weights, left_out, k)| {
        let edges = pairs
            .iter()
            .zip(kinds)
            .map(|(&(a, b), kind)| weighted_edge(a, b, &weights[kind % weights.len()]));
        let (expr, domain) = (Expr::product(edges), k.map_or(Domain::Symbolic, Domain::up_to));
        let model = Model::compile(&expr, &expr.variables()[left_out..], &domain, &budget).unwrap();
        let [swept, wanted] = ([sweep::plan, patterns::plan] as [Planner; 2])
            .map(|method| preferring(method, model.clone(), &ran, &budget).to_expr(&budget).unwrap());
        assert!(crate::count::equal(&swept, &wanted, &domain, &budget).unwrap());
    });
    ran.assert_at_least(40, &["sweep"]);
}

#[test]
fn a_long_potts_ring_has_its_closed_form() {
    // (k + v)^n + (k - 1) v^n, whose coefficients need carries.
    let (n, v, budget) = (100, symbol("v"), Budget::unlimited());
    let ring = Expr::product((0..n).map(|i| weighted_edge(i, (i + 1) % n, &[Poly::one(), v.clone()])));
    let mut open = Poly::k();
    open += &v;
    let mut wanted = open.pow(&n.into(), &budget).unwrap();
    wanted += &v.pow(&n.into(), &budget).unwrap().times(&Poly::k_minus(1), &budget).unwrap();
    for domain in [Domain::Symbolic, Domain::up_to(3)] {
        let sum = by(sweep::plan, &ring, &ring.variables(), &domain, &budget).as_poly();
        assert_eq!(sum, domain.fix_k(wanted.clone(), &budget).ok());
    }
}

#[test]
fn carries_and_threads_change_nothing() {
    // A ladder's polynomial is k (k - 1) (k² - 3 k + 3)^(n - 1), with coefficients of some 400 bits here.
    let budget = Budget::unlimited();
    let rung = Poly::new([3, -3, 1].map(BigInt::from));
    let ladder =
        (1..150).fold(Poly::new([0, -1, 1].map(BigInt::from)), |p, _| p.times(&rung, &budget).unwrap());
    let sum = |expr: &Expr, threads| {
        let budget = Budget::new(Limits { threads: Some(threads), ..Limits::default() }, None);
        by(sweep::plan, expr, &expr.variables(), &Domain::Symbolic, &budget).as_poly().unwrap()
    };
    assert_eq!(sum(&grid(150, 2), 1), ladder);
    assert_eq!(
        rung.pow(&149.into(), &budget)
            .unwrap()
            .times(&Poly::new([0, -1, 1].map(BigInt::from)), &budget)
            .unwrap(),
        ladder
    );
    let threaded = sum(&grid(10, 10), 3);
    // OEIS A068253, times 3.
    assert_eq!(threaded.at(&3.into(), &budget).unwrap(), Poly::int(508_279_521_493_590_763_140u128));
    assert_eq!(threaded.at(&2.into(), &budget).unwrap(), Poly::int(2));
}

#[test]
fn renaming_values_keeps_the_sum_and_saves_steps() {
    let (ran, budget) = (Coverage::default(), Budget::unlimited());
    let edges = prop::collection::vec((0..11u64, 1..11u64, prop::sample::select(vec![-1, -1, 2])), 12..24);
    for_cases(40, (edges, 2..7), |(edges, k)| {
        let expr = Expr::product(edges.into_iter().map(|(a, step, weight)| edge(a, (a + step) % 11, weight)));
        let domain = Domain::up_to(k);
        let model = Model::compile(&expr, &expr.variables(), &domain, &budget).unwrap();
        let sum = |method| preferring(method, model.clone(), &ran, &budget);
        assert_eq!(sum(matrices::plan), sum(patterns::plan));
    });
    ran.assert_at_least(30, &["transfer matrices"]);
    // OEIS A068253, times 3.
    let sum = by(
        matrices::plan,
        &grid(10, 10),
        &grid(10, 10).variables(),
        &Domain::up_to(3),
        &budget.allowing(500_000),
    );
    assert_eq!(sum.as_poly(), Some(Poly::int(508_279_521_493_590_763_140u128)));
}

#[test]
fn a_small_graph_needs_no_plan() {
    let (ran, budget) = (Coverage::default(), Budget::unlimited());
    let edges = prop::collection::vec((0..12u64, 1..12u64), 0..40);
    for_cases(60, (edges, prop::option::of(0..5)), |(edges, k)| {
        let expr = Expr::product(edges.into_iter().map(|(a, step)| edge(a, (a + step) % 12, -1)));
        let (vars, domain) =
            (Vec::from_iter((0..12).map(Var::Sigma)), k.map_or(Domain::Symbolic, Domain::up_to));
        let model = Model::compile(&expr, &vars, &domain, &budget).unwrap();
        assert_eq!(
            small::sum(&model, &budget),
            Ok(Some(preferring(sweep::plan, model.clone(), &ran, &budget)))
        );
    });
}

#[test]
fn a_frontier_wider_than_one_word() {
    // The complement of a cycle on 21 vertices: its independent sets are the cycle's matchings.
    let pairs = (0..21).flat_map(|a| (a + 2..21).map(move |b| (a, b))).filter(|&pair| pair != (0, 20));
    let (expr, budget) = (Expr::product(pairs.map(|(a, b)| edge(a, b, -1))), Budget::unlimited());
    let [swept, split] = ([sweep::plan, independent::plan] as [Planner; 2])
        .map(|method| by(method, &expr, &expr.variables(), &Domain::up_to(11), &budget));
    assert_eq!(swept, split);
    assert_eq!(swept.as_poly(), Some(Poly::int(21 * (1..=11u64).product::<u64>())));
}
